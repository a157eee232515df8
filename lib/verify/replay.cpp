#include "base/failure.hpp"
#include "plotc/yarn.hpp"
#include "runtime/saved_game.hpp"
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
        load_save();
        const auto is_unfinished = [&] {
            return witness_.shows == Witness::Shows::End ? !state_.stack.empty() : tick_ < witness_.ticks;
        };
        bool has_faulted = false;
        bool was_empty = false;
        for (std::uint32_t idle = 0; next_ < witness_.moves.size() || is_unfinished(); ++idle) {
            const std::size_t before = next_;
            if (state_.stack.empty()) {
                const Move& move = take(Move::Is::Start, "the run is over");
                tell(move, "start `" + bundle_.spell(bundle_.entries[move.subject].link) + "`");
                start(bundle_, state_, bundle_.entries[move.subject].link);
                tick_ = 0;
                has_faulted = false;
                continue;
            }
            set_externs();
            const Frame place = state_.stack.back();
            route.push_back(place.step);
            const bool is_menu = bundle_.steps[place.step].action == Action::Menu;
            const std::optional<Event> event = step(bundle_, state_, *this);
            if (audience_.on_step) {
                audience_.on_step(place, state_);
            }
            ++tick_;
            has_faulted = event && std::holds_alternative<Faulted>(*event);
            was_empty = is_menu && !event;
            if (event) {
                present(*event);
                stop_if_due(*event);
            }
            idle = next_ == before ? idle : 0;
            if (idle > max_silent_steps) {
                misfit("the story runs on and on without it");
            }
        }
        if ((witness_.shows != Witness::Shows::End && has_faulted != (witness_.shows == Witness::Shows::Fault)) ||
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
        } else if (bundle_.steps[frame.step].order() == Order::Shuffle && low == 0) {
            tell(move,
                 "chance picks alternative " + std::to_string(std::int64_t{number} + 1) + " of those that are left");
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
            written += (written.empty() ? "" : ", ") + as_written(bundle_, argument);
        }
        written = bundle_.functions[function].name + "(" + written + ")";
        const Move& move = take(Move::Is::Answer, "`" + written + "` is called");
        if (move.subject != raw(function)) {
            misfit("`" + written + "` is called");
        }
        tell(move, "`" + written + "` gives " + as_written(bundle_, move.value));
        return move.value;
    }

    std::vector<StepId> route; ///< Each step so far.

  private:
    [[noreturn]] void misfit(const std::string& cause) const {
        throw Failure("the witness does not fit the story after " + std::to_string(next_) + " of its moves: " + cause,
                      "if the story has changed, run `plotc verify` again");
    }

    void load_save() {
        try {
            SaveFinder finder(bundle_);
            state_ = witness_.save.empty() ? state_ : load_for_search(bundle_, finder, state_, witness_.save);
        } catch (const SaveError& error) {
            misfit(error.what());
        }
    }

    const Move& take(Move::Is is, const std::string& need) {
        if (next_ == witness_.moves.size() || witness_.moves[next_].is != is) {
            misfit(need);
        }
        return witness_.moves[next_++];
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
                tell(move, "the game sets `" + written_name(bundle_, id) + "` to " + as_written(bundle_, move.value));
            }
        }
    }

    void stop_if_due(const Event& event) {
        if (next_ < witness_.moves.size() && witness_.moves[next_].is == Move::Is::Stop &&
            witness_.moves[next_].tick + 1 == tick_) {
            const auto* command = std::get_if<Command>(&event);
            tell(witness_.moves[next_++],
                 "the game ends the conversation" + (command != nullptr ? " at `" + command->name + "`" : ""));
            state_.stack.clear();
            state_.arguments.clear();
            state_.offered.clear();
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

std::string as_written(const Bundle& bundle, const Value& value) {
    const std::string text = to_text(bundle, value);
    if (std::holds_alternative<SetValue>(value)) {
        return "set(" + text + ")";
    }
    return std::holds_alternative<std::string>(value) ? '"' + text + '"' : text;
}

State searched_state(const Bundle& bundle) {
    State state = initial_state(bundle);
    state.is_strict = true;
    state.saliency = Saliency::Random;
    state.luck = can_shuffled_text_matter(bundle) ? std::nullopt : std::optional<std::uint64_t>(0);
    return state;
}

State load_for_search(const Bundle& bundle, SaveFinder& finder, const State& first, std::string_view save) {
    SavedGame loaded = read_save(bundle, finder, first, save);
    loaded.state.is_strict = first.is_strict;
    loaded.state.saliency = first.saliency;
    loaded.state.luck = first.luck;
    loaded.state.fallbacks = first.fallbacks;
    if (loaded.report.restart) {
        start(bundle, loaded.state, *loaded.report.restart);
    }
    return std::move(loaded.state);
}

State replay(const Bundle& bundle, const Witness& witness, const Audience& audience) {
    return Replayer(bundle, witness, audience).run();
}

Witness plainly(const Bundle& bundle, Witness witness, std::span<const VariableId> kept) {
    constexpr std::size_t most_steps_replayed = 200'000;
    std::size_t replayed = 0;
    // The last event shows what the witness is for, and the variables that the scripts keep say what the player is left
    // with.
    const auto course_of = [&](const Witness& one) {
        std::string last;
        const Audience audience{[&](const Event& event) {
            const auto* menu = std::get_if<Menu>(&event);
            last = std::holds_alternative<Faulted>(event) ? std::get<Faulted>(event).message
                                                          : std::to_string(menu != nullptr ? menu->options.size() : 0);
        }};
        Replayer replayer(bundle, one, audience);
        State end = replayer.run();
        for (const Move& move : witness.moves) {
            if (move.is == Move::Is::Set && std::ranges::count(kept, VariableId{move.subject}) == 0) {
                end.variables[VariableId{move.subject}] = false;
            }
        }
        replayed += replayer.route.size();
        return std::tuple(std::move(replayer.route), std::move(last), std::move(end.variables.rows()), end.locals);
    };
    if (std::ranges::count(witness.moves, Move::Is::Set, &Move::is) == 0) {
        return witness;
    }
    const auto wanted = course_of(witness);
    Witness plain = witness;
    for (std::size_t at = 0; at < plain.moves.size() && replayed < most_steps_replayed; ++at) {
        if (plain.moves[at].is != Move::Is::Set) {
            continue;
        }
        Witness fewer = plain;
        fewer.moves.erase(fewer.moves.begin() + static_cast<std::ptrdiff_t>(at));
        try {
            if (course_of(fewer) == wanted) {
                plain = std::move(fewer);
                --at;
            }
        } catch (const Failure&) {
            // Without that value the other moves no longer fit, so it stays.
        }
    }
    return plain;
}

std::vector<std::string> describe(const Bundle& bundle, const Witness& witness) {
    std::vector<std::string> phrases;
    if (!witness.save.empty()) {
        phrases.emplace_back("load the save");
    }
    std::string last_shown;
    const auto note_event = [&](const Event& event) {
        const auto* line = std::get_if<Line>(&event);
        const auto* command = std::get_if<Command>(&event);
        last_shown = line != nullptr ? " after `" + line->text + "`"
                                     : (command != nullptr ? " after `" + command->name + "`" : "");
    };
    const auto note_move = [&](const Move&, const std::string& words) {
        phrases.push_back(words);
        last_shown = " right away";
    };
    const State end = replay(bundle, witness, {note_event, note_move});
    if (witness.ends_in_save) {
        phrases.push_back("save" + (end.stack.empty() ? " between conversations"
                                                      : (end.offered.empty() ? last_shown : " at the menu")));
    }
    return phrases;
}

} // namespace plotc::verify
