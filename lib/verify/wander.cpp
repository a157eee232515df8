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

} // namespace

void wander(Inquiry& inquiry, const Candidates& candidates, const std::function<void(const Playthrough&)>& remember) {
    constexpr int most_fruitless_games = 3;
    const Model& model = inquiry.model;
    const std::size_t patience = 100 + 3 * model.sites.size();
    // The rest of the budget is for the proofs.
    const std::uint64_t last_state =
        inquiry.states() + std::min<std::uint64_t>(inquiry.settings.max_states / 4, 10 * patience);
    Wanderer wanderer(model, candidates);
    for (int fruitless = 0; fruitless < most_fruitless_games; ++fruitless) {
        Playthrough play(model);
        wanderer.forget();
        std::optional<Playthrough> last_menu;
        bool has_news = false;
        for (std::size_t idle = 0; idle < patience && !play.is_over(); ++idle) {
            if (inquiry.open_questions() == 0 || inquiry.states() >= last_state || !inquiry.spend() ||
                model.slots.pooled_bytes() > most_search_bytes / 2) {
                return;
            }
            const bool is_menu = is_at_menu(model, play);
            if (is_menu) {
                last_menu = play;
            }
            if (inquiry.note(play, play.advance(wanderer))) {
                if (is_menu) {
                    // An option that is on offer now, and is passed over, may be hard to come to again.
                    remember(*last_menu);
                }
                has_news = true;
                fruitless = -1;
                idle = 0;
            }
            // Quitting a story that can be started only once would throw away all that this game has opened.
            if (play.is_over() && last_menu) {
                play = *last_menu;
            }
            if (const SpotId spot = has_news ? play.spot() : none<SpotId>; spot != none<SpotId> && model.is_hub(spot)) {
                remember(play);
                has_news = false;
            }
        }
    }
}

} // namespace plotc::verify
