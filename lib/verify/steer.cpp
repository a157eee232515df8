// Turns counts into a playthrough. Counts say which steps to take but not when, so this keeps walking to the nearest
// that is still due and open. Counts ignore guards too, so if all that is due is locked, it first plans for the locks.
#include "verify/counting.hpp"
#include "verify/router.hpp"

namespace plotc::verify {
namespace {

class Pilot {
  public:
    Pilot(Inquiry& inquiry, const Net& net, Playthrough& play, const std::function<bool(std::size_t)>& may_work)
        : inquiry_(inquiry), model_(inquiry.model), net_(net), play_(play), may_work_(may_work),
          router_(
              inquiry,
              [this](EdgeId id) {
                  return net_.has(id) && net_.level_of(model_.edges[id].to) >= lowest_level_ &&
                         std::ranges::count(model_.edges[id].goals, Goal::Is::Faults, &Goal::is) == 0;
              },
              [this](EdgeId id) { return net_.accounts.is_quiet(id); }, may_work) {}

    bool pursue(const Target& target, int depth) {
        constexpr int most_plans = 8;
        constexpr int deepest = 6;
        std::optional<Plan> plan = plan_for(target);
        for (int count = 0; count < most_plans && plan; ++count) {
            const std::size_t moves = play_.history().size();
            follow(*plan, target.spot);
            for (std::size_t due = SIZE_MAX; depth < deepest && !plan->empty() && plan->size() < due;) {
                due = plan->size();
                if (unlock(*plan, depth)) {
                    follow(*plan, target.spot);
                }
            }
            if (plan->empty() || level_for(*plan) == net_.level_of(target.spot)) {
                router_.walk(play_, route_to(target.spot).value_or(Route()));
            }
            if (play_.spot() == target.spot && fits(play_, target.region)) {
                return true;
            }
            plan = play_.history().size() > moves ? plan_for(target) : std::nullopt;
        }
        return false;
    }

  private:
    std::optional<Plan> plan_for(const Target& target) {
        // A longer playthrough would be of no use to its reader, and would take the work of every other question.
        constexpr std::int64_t most_repeats = 100'000;
        const std::optional<Plan> plan =
            play_.spot() == none<SpotId> ? std::nullopt : net_.plan(play_, target, may_work_);
        return plan && std::ranges::all_of(*plan, [](const auto& due) { return due.second <= most_repeats; })
                   ? plan
                   : std::nullopt;
    }

    /// From below this level, flow could not come back for all that is due.
    std::uint32_t level_for(const Plan& plan) const {
        std::uint32_t level = 0;
        for (const auto& [edge, count] : plan) {
            level = std::max(level, net_.level_of(model_.edges[edge].to));
        }
        return level;
    }

    std::optional<Route> route_to(SpotId spot) {
        lowest_level_ = net_.level_of(spot);
        return play_.spot() == spot ? Route()
                                    : router_.find(play_, [&](EdgeId id) { return model_.edges[id].to == spot; });
    }

    /// Leaves in `plan` what it could not take. It takes back a choice from which it cannot get `home`.
    void follow(Plan& plan, SpotId home) {
        std::optional<Playthrough> before_choice;
        std::vector<EdgeId> since_choice;
        std::set<EdgeId> shunned;
        while (may_work_(1 + plan.size() / 8)) {
            lowest_level_ = level_for(plan);
            const std::optional<Route> route =
                router_.find(play_, [&](EdgeId id) { return plan.contains(id) && !shunned.contains(id); });
            if (!route && (since_choice.empty() || route_to(home))) {
                return;
            }
            if (!route) {
                play_ = before_choice.value_or(play_);
                shunned.insert(since_choice.front());
                for (const EdgeId id : std::exchange(since_choice, {})) {
                    ++plan[id];
                }
                continue;
            }
            if (!before_choice ||
                std::ranges::any_of(*route, [&](EdgeId id) { return model_.edges[id].member != none<StepId>; })) {
                before_choice = play_;
                since_choice.clear();
            }
            if (!router_.walk(play_, *route)) {
                shunned.insert(route->back());
                continue;
            }
            since_choice.push_back(route->back());
            if (--plan[route->back()] == 0) {
                plan.erase(route->back());
            }
        }
    }

    /// What must hold at a junction, for flow to get from there to `edge` and take it.
    std::optional<Target> lock_on(EdgeId edge) {
        constexpr int furthest = 64;
        std::vector<Target> ways;
        for (Region& region : inquiry_.solver.before(model_.edges[edge], {})) {
            take_dice(model_, region);
            ways.push_back({model_.edges[edge].from, std::move(region)});
        }
        for (int distance = 0; distance < furthest && !ways.empty(); ++distance) {
            Target way = std::move(ways.back());
            ways.pop_back();
            if (net_.is_junction(way.spot)) {
                return way;
            }
            append(ways, step_back(inquiry_, net_, way));
        }
        return std::nullopt;
    }

    /// Opens at once the locks that nothing in `plan` has the key to, or failing that the first.
    bool unlock(const Plan& whole, int depth) {
        Plan plan = whole;
        std::erase_if(plan, [&, level = level_for(whole)](const auto& due) {
            return net_.level_of(model_.edges[due.first].from) < level;
        });
        std::set<SlotId> planned;
        for (const auto& [edge, count] : plan) {
            for (const Effect& effect : model_.edges[edge].effects) {
                planned.insert(effect.slot);
            }
        }
        std::optional<Target> first;
        Region all;
        for (const auto& [edge, count] : plan) {
            const std::optional<Target> lock = lock_on(edge);
            if (!lock || fits(play_, lock->region)) {
                continue;
            }
            first = first ? first : lock;
            for (const Limit& limit : lock->region.limits) {
                if (!planned.contains(limit.slot) && !fits(play_, {{limit}})) {
                    all = inquiry_.solver.with(std::move(all), limit.slot, limit.values);
                }
            }
        }
        if (!first) {
            return false;
        }
        const Target together{first->spot, std::move(all)};
        return (!together.region.limits.empty() && pursue(together, depth + 1)) || pursue(*first, depth + 1);
    }

    Inquiry& inquiry_;
    const Model& model_;
    const Net& net_;
    Playthrough& play_;
    const std::function<bool(std::size_t)>& may_work_;
    std::uint32_t lowest_level_ = 0;
    Router router_;
};

} // namespace

bool steer(Inquiry& inquiry, const Net& net, Playthrough& play, const Target& target,
           const std::function<bool(std::size_t)>& may_work) {
    return Pilot(inquiry, net, play, may_work).pursue(target, 0);
}

} // namespace plotc::verify
