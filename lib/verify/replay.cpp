#include "base/failure.hpp"
#include "plotc/yarn.hpp"
#include "sema/conventions.hpp"
#include "verify/witness.hpp"

#include <set>

namespace plotc::verify {
namespace {

class Replayer final : public Host {
  public:
    Replayer(const Bundle& bundle, const Witness& witness, const Audience& audience)
        : bundle_(bundle), witness_(witness), audience_(audience), state_(searched_state(bundle)) {}

    State run() {
        bool has_faulted = false;
        bool was_empty = false;
        for (std::uint32_t idle = 0; next_ < witness_.moves.size() || tick_ < witness_.ticks; ++idle) {
            const std::size_t before = next_;
            if (state_.stack.empty()) {
                const Move& move = take(Move::Is::Start, "the run is over");
                tell(move, "start `" + bundle_.spell(bundle_.entries[move.subject].link) + "`");
                start(bundle_, state_, bundle_.entries[move.subject].link);
                tick_ = 0;
                continue;
            }
            set_externs();
            const bool is_menu = bundle_.steps[state_.stack.back().step].action == Action::Menu;
            const std::optional<Event> event = step(bundle_, state_, *this);
            ++tick_;
            has_faulted = event && std::holds_alternative<Faulted>(*event);
            was_empty = is_menu && !event;
            if (event) {
                present(*event);
            }
            idle = next_ == before ? idle : 0;
            if (idle > max_silent_steps) {
                misfit("the story runs on and on without it");
            }
        }
        if (has_faulted != (witness_.shows == Witness::Shows::Fault) ||
            (witness_.shows == Witness::Shows::EmptyMenu && !was_empty)) {
            misfit("what it shows does not happen");
        }
        if (witness_.shows == Witness::Shows::EmptyMenu && audience_.on_event) {
            audience_.on_event(Menu{});
        }
        return std::move(state_);
    }

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        const Move& move = take(Move::Is::Roll, "a random number is needed");
        const std::int32_t number = as<std::int32_t>(move.value);
        if (number < low || number > high) {
            misfit("the dice cannot give that number");
        }
        const Frame& frame = state_.stack.back();
        const Conventions& conventions = conventions_of(bundle_, frame.node);
        if (conventions.has_only_floats && low == 0 && high == random_fractions - 1) {
            tell(move, "`random()` gives " + to_text(static_cast<float>(number) / random_fractions));
        } else if (bundle_.steps[frame.step].action == Action::Select && low == 0) {
            tell(move, "chance picks alternative " + std::to_string(std::int64_t{number} + 1));
        } else {
            tell(move, std::string(conventions.words.dice_give) + std::to_string(number));
        }
        return number;
    }

    Value call(FunctionId function, std::span<const Value> arguments) override {
        std::string written;
        for (const Value& argument : arguments) {
            written += (written.empty() ? "" : ", ") + shown(argument);
        }
        written = bundle_.functions[function].name + "(" + written + ")";
        const Move& move = take(Move::Is::Answer, "`" + written + "` is called");
        if (move.subject != raw(function)) {
            misfit("`" + written + "` is called");
        }
        tell(move, "`" + written + "` gives " + shown(move.value));
        return move.value;
    }

  private:
    [[noreturn]] void misfit(const std::string& cause) const {
        throw Failure("the witness does not fit the story after " + std::to_string(next_) + " of its moves: " + cause,
                      "if the story has changed, run `plotc verify` again");
    }

    const Move& take(Move::Is is, const std::string& need) {
        if (next_ == witness_.moves.size() || witness_.moves[next_].is != is) {
            misfit(need);
        }
        return witness_.moves[next_++];
    }

    std::string shown(const Value& value) const {
        return std::holds_alternative<std::string>(value) ? '"' + as<std::string>(value) + '"'
                                                          : to_text(bundle_, value);
    }

    void tell(const Move& move, const std::string& words) const {
        if (audience_.on_move) {
            audience_.on_move(move, words);
        }
    }

    void set_externs() {
        for (; next_ < witness_.moves.size(); ++next_) {
            const Move& move = witness_.moves[next_];
            if (move.is != Move::Is::Set || move.tick != tick_) {
                return;
            }
            const VariableId id{move.subject};
            const bool is_change = std::exchange(state_.variables[id], move.value) != move.value;
            if (told_.insert(id).second || is_change) {
                tell(move, "the game sets `" + written_name(bundle_, id) + "` to " + shown(move.value));
            }
        }
    }

    void present(const Event& event) {
        if (audience_.on_event) {
            audience_.on_event(event);
        }
        const auto* menu = std::get_if<Menu>(&event);
        if (menu == nullptr || (next_ == witness_.moves.size() && tick_ == witness_.ticks)) {
            return;
        }
        const Move& move = take(Move::Is::Choose, "a menu is waiting");
        const auto index = static_cast<std::size_t>(as<std::int32_t>(move.value));
        if (index >= menu->options.size()) {
            misfit("the menu has no option " + std::to_string(index + 1));
        }
        tell(move, "choose `" + menu->options[index].text + "`");
        choose(bundle_, state_, index);
    }

    const Bundle& bundle_;
    const Witness& witness_;
    const Audience& audience_;
    State state_;
    std::set<VariableId> told_; ///< So that a value which stays the same is said once.
    std::size_t next_ = 0;
    std::uint64_t tick_ = 0;
};

} // namespace

std::string written_name(const Bundle& bundle, VariableId variable) {
    return std::string(conventions_of(bundle).words.variable_sign) + bundle.variables[variable].name;
}

State searched_state(const Bundle& bundle) {
    State state = initial_state(bundle);
    state.is_strict = true;
    state.saliency = Saliency::Random;
    return state;
}

State replay(const Bundle& bundle, const Witness& witness, const Audience& audience) {
    return Replayer(bundle, witness, audience).run();
}

std::vector<std::string> describe(const Bundle& bundle, const Witness& witness) {
    std::vector<std::string> phrases;
    replay(bundle, witness, {{}, [&](const Move&, const std::string& words) { phrases.push_back(words); }});
    return phrases;
}

} // namespace plotc::verify
