// A witness as a test. A witness names each number that the dice gave, where a test can only name a seed, so before
// each event that needs dice this looks for a seed that leads to it.
#include "base/failure.hpp"
#include "driver/test_recorder.hpp"

namespace plotc {
namespace {

using verify::Move;

struct Roll {
    std::int32_t low = 0;
    std::int32_t high = 0;
    std::int32_t number = 0;
};

/// It gives the witness's numbers, and notes the range that each was drawn from.
class LoadedDice final : public Host {
  public:
    LoadedDice(Take& take, std::span<const std::int32_t> numbers) : take_(take), numbers_(numbers) {}

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        const std::int32_t number = rolls.size() < numbers_.size() ? numbers_[rolls.size()] : low;
        return rolls.emplace_back(Roll{low, high, std::clamp(number, low, high)}).number;
    }
    Value call(FunctionId function, std::span<const Value> arguments) override {
        return take_.call(function, arguments);
    }

    std::vector<Roll> rolls;

  private:
    Take& take_;
    std::span<const std::int32_t> numbers_;
};

bool gives_rolls(SplitMix64 dice, std::span<const Roll> rolls) {
    return std::ranges::all_of(rolls,
                               [&](const Roll& roll) { return dice.between(roll.low, roll.high) == roll.number; });
}

/// By ids, since shuffled words may differ.
bool is_same_event(const Event& one, const Event& other) {
    if (one.index() != other.index()) {
        return false;
    }
    if (const auto* line = std::get_if<Line>(&one)) {
        return line->id == std::get<Line>(other).id;
    }
    if (const auto* command = std::get_if<Command>(&one)) {
        return command->id == std::get<Command>(other).id;
    }
    const auto* menu = std::get_if<Menu>(&one);
    return menu == nullptr ||
           std::ranges::equal(menu->options, std::get<Menu>(other).options, {}, &Line::id, &Line::id);
}

class WitnessRecorder {
  public:
    explicit WitnessRecorder(const Bundle& bundle) : bundle_(bundle), recorder_(bundle) {}

    void hear(const Move& move) {
        if (recorder_.has_stopped()) {
            return;
        }
        switch (move.is) {
        case Move::Is::Start: recorder_.start({bundle_.entries[move.subject].link}); break;
        case Move::Is::Choose: recorder_.choose(static_cast<std::size_t>(as<std::int32_t>(move.value))); break;
        case Move::Is::Roll: numbers_.push_back(as<std::int32_t>(move.value)); break;
        case Move::Is::Set:
            if (const VariableId id{move.subject}; recorder_.take().state.variables[id] != move.value) {
                recorder_.set({id, none<FunctionId>, move.value});
            }
            break;
        case Move::Is::Answer:
            if (const FunctionId id{move.subject}; recorder_.take().results[id] != move.value) {
                recorder_.set({none<VariableId>, id, move.value});
            }
            break;
        case Move::Is::Stop:
        case Move::Is::Patch: break;
        }
    }

    void hear(const Event& event) {
        const auto* menu = std::get_if<Menu>(&event);
        if (recorder_.has_stopped() || (menu != nullptr && menu->options.empty())) {
            return;
        }
        if (const auto* fault = std::get_if<Faulted>(&event)) {
            recorder_.stop_short("the story then has a fault: " + fault->message);
        } else if (steer_to(event)) {
            recorder_.play_one_event();
        } else {
            recorder_.stop_short("a test cannot make the game and the dice do what the witness has them do next");
        }
        numbers_.clear();
    }

    RecordedTest finish() && { return std::move(recorder_).finish(); }

  private:
    bool leads_to(const Event& event, std::optional<std::uint64_t> seed) const {
        Take trial = recorder_.take();
        if (seed) {
            trial.seed(*seed);
        }
        return is_same_event(trial.next(), event);
    }

    std::vector<Roll> wanted_rolls() const {
        Take trial = recorder_.take();
        LoadedDice dice(trial, numbers_);
        advance(bundle_, trial.state, dice);
        return std::move(dice.rolls);
    }

    /// The very numbers are best, since a variable may keep one. Where they are too unlikely, as with Yarn's
    /// `random()`, any that lead the same way will do.
    bool steer_to(const Event& event) {
        constexpr std::uint64_t most_seeds_drawn = 1U << 22U;
        constexpr std::uint64_t most_seeds_played = 2000;
        const std::vector<Roll> rolls = wanted_rolls();
        if (gives_rolls(recorder_.take().dice, rolls) && leads_to(event, std::nullopt)) {
            return true;
        }
        std::uint64_t seed = 0;
        while (seed < most_seeds_drawn && !gives_rolls(SplitMix64(seed), rolls)) {
            ++seed;
        }
        if (!leads_to(event, seed) || seed == most_seeds_drawn) {
            for (seed = 0; !leads_to(event, seed); ++seed) {
                if (seed == most_seeds_played || rolls.empty()) {
                    return false;
                }
            }
        }
        recorder_.seed(seed);
        return true;
    }

    const Bundle& bundle_;
    TestRecorder recorder_;
    std::vector<std::int32_t> numbers_; ///< That the dice have given since the last event.
};

} // namespace

RecordedTest record_witness(const Bundle& bundle, const verify::Witness& witness) {
    if (!witness.save.empty()) {
        throw Failure("this witness begins with a save, and a test begins with a new game", "leave out --record");
    }
    WitnessRecorder recorder(bundle);
    verify::replay(bundle, witness,
                   {[&](const Event& event) { recorder.hear(event); },
                    [&](const Move& move, const std::string&) { recorder.hear(move); }});
    return std::move(recorder).finish();
}

} // namespace plotc
