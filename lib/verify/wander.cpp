// Random play, with a taste for what it has not tried. Its dice are seeded, so a story always gives the same report.
// Chance seldom comes to the far corners of a large story, so each game ends by walking to what is still open.
#include "plotc/player.hpp"
#include "verify/router.hpp"
#include "verify/survey.hpp"

namespace plotc::verify {
namespace {

class Wanderer final : public Decider {
  public:
    Wanderer(const Model& model, const Candidates& candidates)
        : model_(model), candidates_(candidates), taken_(model.bundle.steps.size() + model.bundle.entries.size()) {}

    std::size_t pick(std::span<const std::uint32_t> open, bool is_entry) override {
        const auto count = [&](std::size_t i) -> std::uint32_t& {
            return taken_[open[i] + (is_entry ? model_.bundle.steps.size() : 0)];
        };
        const std::size_t first = dice_.next() % open.size();
        std::size_t best = first;
        for (std::size_t i = dice_.next() % 4 == 0 ? open.size() : 1; i < open.size(); ++i) {
            best = count((first + i) % open.size()) < count(best) ? (first + i) % open.size() : best;
        }
        ++count(best);
        return best;
    }

    std::int32_t roll(std::int32_t low, std::int32_t high) override { return dice_.between(low, high); }

    Value supply(const Input& input) override {
        const std::vector<double>& numbers = candidates_.of(input).numbers;
        const Type& type = type_of(model_, input);
        if (type.kind == Kind::Set) {
            const std::int32_t quarters = dice_.between(0, 4);
            return candidates_.of(input).subset(type, [&] { return dice_.between(1, 4) <= quarters; });
        }
        return numbers.empty() ? zero_of(type) : model_.slots.value_of(numbers[dice_.next() % numbers.size()], type);
    }

    bool breaks_in(Move::Is /*move*/, std::uint32_t /*steps*/) override { return dice_.next() % 4 == 0; }

    void forget() { std::ranges::fill(taken_, 0); }

  private:
    const Model& model_;
    const Candidates& candidates_;
    std::vector<std::uint32_t> taken_;
    SplitMix64 dice_{1};
};

bool is_at_menu(const Model& model, const Playthrough& play) {
    return !play.state().stack.empty() && model.bundle.steps[play.state().stack.back().step].action == Action::Menu;
}

class Games {
  public:
    Games(Inquiry& inquiry, const Candidates& candidates, const std::function<void(const Playthrough&)>& remember)
        : inquiry_(inquiry), model_(inquiry.model), remember_(remember), wanderer_(model_, candidates),
          patience_(100 + 3 * model_.sites.size()),
          // The rest of the budget is for the proofs.
          last_state_(inquiry.states() + inquiry.settings.max_states / 8) {}

    /// Gives whether it found anything new.
    bool play_one() {
        Playthrough play(model_);
        std::optional<Playthrough> last_menu;
        wanderer_.forget();
        bool has_found = false;
        bool has_news = false;
        for (std::size_t idle = 0; idle < patience_ && !play.is_over() && may_go_on(); ++idle) {
            const bool is_menu = is_at_menu(model_, play);
            // Copying the state would take most of a long game's time.
            const bool keeps_menu = is_menu && (can_be_over_ || has_open_option(play));
            if (keeps_menu) {
                last_menu = play;
            }
            if (is_menu) {
                // A menu of a thousand options takes as long as a hundred other steps.
                const std::size_t extra = model_.site_in(play.state())->outcomes.size() / 8;
                idle += extra;
                inquiry_.spend(extra);
            }
            if (inquiry_.note(play, play.advance(wanderer_))) {
                if (keeps_menu) {
                    // An option that is on offer now, and is passed over, may be hard to come to again.
                    remember_(*last_menu);
                }
                has_found = has_news = true;
                idle = 0;
            }
            // Quitting a story that can be started only once would throw away all that this game has opened.
            if (play.is_over() && last_menu) {
                play = *last_menu;
            }
            if (const SpotId spot = has_news ? play.spot() : none<SpotId>;
                spot != none<SpotId> && model_.is_hub(spot)) {
                remember_(play);
                has_news = false;
            }
        }
        return run_errands(play) || has_found;
    }

  private:
    bool has_open_goal(const std::vector<Goal>& goals) const {
        return std::ranges::any_of(goals, [&](Goal goal) { return inquiry_.answer(goal) == Question::Answer::Open; });
    }

    bool has_open_option(const Playthrough& play) const {
        return std::ranges::any_of(model_.site_in(play.state())->outcomes,
                                   [&](const Outcome& outcome) { return has_open_goal(outcome.goals); });
    }

    /// Gives whether it found anything new.
    bool run_errands(Playthrough& play) {
        constexpr std::size_t edges_per_state = 64;
        constexpr int most_failures = 20;
        const std::size_t open = inquiry_.open_questions();
        const std::uint64_t last_state = inquiry_.states() + inquiry_.settings.max_states / 8;
        const auto any_edge = [](EdgeId /*id*/) { return true; };
        Router router(inquiry_, any_edge, any_edge, [&](std::size_t work) {
            return inquiry_.spend(1 + work / edges_per_state) && inquiry_.states() < last_state;
        });
        std::set<EdgeId> tried;
        for (int failures = 0; failures < most_failures && inquiry_.open_questions() > 0 && !play.is_over();) {
            const std::optional<Route> route = router.find(
                play, [&](EdgeId id) { return has_open_goal(model_.edges[id].goals) && !tried.contains(id); });
            if (!route) {
                break;
            }
            // A route is open as it is found, but a step on it may close a later one, or open another way.
            const std::size_t before = inquiry_.open_questions();
            if (!router.walk(play, *route) && inquiry_.open_questions() == before && ++failures % 4 == 0) {
                tried.insert(route->back());
            }
            failures = inquiry_.open_questions() < before ? 0 : failures;
        }
        return inquiry_.open_questions() < open;
    }

    bool may_go_on() {
        return inquiry_.open_questions() > 0 && inquiry_.states() < last_state_ &&
               model_.slots.pooled_bytes() < most_search_bytes / 2 && inquiry_.spend();
    }

    Inquiry& inquiry_;
    const Model& model_;
    const std::function<void(const Playthrough&)>& remember_;
    Wanderer wanderer_;
    bool can_be_over_ = std::ranges::all_of(model_.bundle.entries, &Entry::once);
    std::size_t patience_;
    std::uint64_t last_state_;
};

} // namespace

void wander(Inquiry& inquiry, const Candidates& candidates, const std::function<void(const Playthrough&)>& remember) {
    constexpr int most_fruitless_games = 3;
    Games games(inquiry, candidates, remember);
    for (int fruitless = 0; fruitless < most_fruitless_games;) {
        fruitless = games.play_one() ? 0 : fruitless + 1;
    }
}

} // namespace plotc::verify
