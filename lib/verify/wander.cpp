// Random play, with a taste for what it has not tried. Its dice are seeded, so a story always gives the same report.
#include "plotc/player.hpp"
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
        const Type& type = type_of(model_.bundle, input);
        return numbers.empty() ? zero_of(type) : model_.slots.value_of(numbers[dice_.next() % numbers.size()], type);
    }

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

/// The numbers that open questions need to be higher (1) or lower (-1) than they start.
std::set<std::pair<SlotId, int>> find_ambitions(Inquiry& inquiry) {
    std::set<std::pair<SlotId, int>> ambitions;
    for (const auto& [goal, question] : inquiry.questions) {
        if (question.answer != Question::Answer::Open) {
            continue;
        }
        for (const EdgeId id : question.edges) {
            for (const Region& region : inquiry.solver.before(inquiry.model.edges[id], {})) {
                for (const Limit& limit : region.limits) {
                    const Slot& slot = inquiry.model.slots[limit.slot];
                    if (slot.is_stored() && slot.type.is_number() && !limit.values.has(slot.first)) {
                        ambitions.emplace(limit.slot, limit.values.low > slot.first ? 1 : -1);
                    }
                }
            }
        }
        if (!inquiry.spend(inquiry.solver.take_work() / 32)) {
            break;
        }
    }
    return ambitions;
}

class Games {
  public:
    Games(Inquiry& inquiry, const Candidates& candidates, const std::function<void(const Playthrough&)>& remember)
        : inquiry_(inquiry), model_(inquiry.model), remember_(remember), wanderer_(model_, candidates),
          patience_(100 + 3 * model_.sites.size()) {}

    /// The rest of the budget is for the proofs.
    void allow_more() {
        last_state_ = inquiry_.states() + std::min<std::uint64_t>(inquiry_.settings.max_states / 8, 10 * patience_);
    }

    /// Gives whether it found anything new. With a `direction`, it takes back each choice that moves `slot` the other
    /// way, and so comes to thresholds that chance alone would miss.
    bool play_one(SlotId slot, int direction) {
        Playthrough play(model_);
        std::optional<Playthrough> last_menu;
        wanderer_.forget();
        bool has_found = false;
        bool has_news = false;
        for (std::size_t idle = 0; idle < patience_ && !play.is_over() && may_go_on(); ++idle) {
            const bool is_menu = is_at_menu(model_, play);
            if (is_menu) {
                last_menu = play;
            }
            const double before = direction != 0 ? play.read(slot).value_or(0) : 0;
            if (inquiry_.note(play, play.advance(wanderer_))) {
                if (is_menu) {
                    // An option that is on offer now, and is passed over, may be hard to come to again.
                    remember_(*last_menu);
                }
                has_found = has_news = true;
                idle = 0;
            }
            const double gain = direction != 0 ? (play.read(slot).value_or(0) - before) * direction : 0;
            idle = gain > 0 ? idle / 2 : idle;
            has_news |= gain > 0;
            // Quitting a story that can be started only once would throw away all that this game has opened.
            if ((play.is_over() || gain < 0) && last_menu) {
                play = *last_menu;
            }
            if (const SpotId spot = has_news ? play.spot() : none<SpotId>;
                spot != none<SpotId> && model_.is_hub(spot)) {
                remember_(play);
                has_news = false;
            }
        }
        return has_found;
    }

  private:
    bool may_go_on() {
        return inquiry_.open_questions() > 0 && inquiry_.states() < last_state_ &&
               model_.slots.pooled_bytes() < most_search_bytes / 2 && inquiry_.spend();
    }

    Inquiry& inquiry_;
    const Model& model_;
    const std::function<void(const Playthrough&)>& remember_;
    Wanderer wanderer_;
    std::size_t patience_;
    std::uint64_t last_state_ = 0;
};

} // namespace

void wander(Inquiry& inquiry, const Candidates& candidates, const std::function<void(const Playthrough&)>& remember) {
    constexpr int most_fruitless_games = 3;
    constexpr int most_ambitious_games = 6;
    Games games(inquiry, candidates, remember);
    games.allow_more();
    for (int fruitless = 0; fruitless < most_fruitless_games;) {
        fruitless = games.play_one(none<SlotId>, 0) ? 0 : fruitless + 1;
    }
    int played = 0;
    for (const auto& [slot, direction] : find_ambitions(inquiry)) {
        if (++played <= most_ambitious_games) {
            games.allow_more();
            games.play_one(slot, direction);
        }
    }
}

} // namespace plotc::verify
