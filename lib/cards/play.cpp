#include "cards/play.hpp"

#include "base/unicode.hpp"
#include "cards/play_log.hpp"
#include "cards/play_readings.hpp"
#include "driver/test_spelling.hpp"
#include "sema/typed_link.hpp"

#include <fmt/core.h>

namespace plotc::cards {
namespace {

/// As many as a test plays before it takes the story for endless.
constexpr std::size_t most_events_between_acts = 100'000;

std::string quoted_argument(std::string_view text) {
    std::string written = "\"";
    for (const char c : text) {
        written.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
    return written + '"';
}

RunStart start_of_act(const Bundle& bundle, const StartAct& act) {
    std::string arguments;
    for (const std::string& argument : act.arguments) {
        arguments += (arguments.empty() ? "(" : ", ") + quoted_argument(argument);
    }
    return read_start(bundle, act.link + arguments + (arguments.empty() ? "" : ")"), "");
}

/// An id changes with its option's words, and with the name of its node; the words change with any variable in them.
/// If both are new, it is the same option only if it stands in the same place among the same others.
std::optional<std::size_t> find_picked(const ChooseAct& act, const std::vector<Line>& options) {
    if (act.index >= act.menu.size()) {
        return std::nullopt;
    }
    const auto find = [&](const std::string& wanted, std::string Line::*part) -> std::optional<std::size_t> {
        if (act.index < options.size() && options[act.index].*part == wanted) {
            return act.index;
        }
        const auto found = std::ranges::find(options, wanted, part);
        return found == options.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - options.begin()));
    };
    if (const auto by_id = find(act.menu[act.index], &Line::id)) {
        return by_id;
    }
    if (const auto by_words = find(act.words, &Line::text)) {
        return by_words;
    }
    bool are_others_same = options.size() == act.menu.size();
    for (std::size_t i = 0; are_others_same && i < options.size(); ++i) {
        are_others_same = i == act.index || options[i].id == act.menu[i];
    }
    return are_others_same ? std::optional(act.index) : std::nullopt;
}

/// One request's playthrough.
class Performance {
  public:
    Performance(const Compilation& compilation, const Playing& playing)
        : story_(compilation.story), bundle_(story_.bundle), log_(compilation), take_(bundle_), seed_(playing.seed) {
        take_.seed(seed_);
        try {
            if (playing.witness) {
                follow(witness_.emplace(verify::read_witness(bundle_, *playing.witness, "the playthrough")),
                       playing.moves);
            }
            for (const PlayAct& act : playing.acts) {
                std::visit([this](const auto& one) { perform(one); }, act);
                play_on();
                ++act_;
            }
        } catch (const Failure& failure) {
            misfit_ = failure.what();
        } catch (const Fault& fault) {
            misfit_ = fault.what();
        }
    }

    std::string json() {
        JsonWriter json;
        json.begin_object().key("state").string(state_name());
        log_.write(json, take_.state, next_);
        write_readings(json.key("variables"), story_, take_, log_.frame());
        if (misfit_) {
            json.key("misfit").begin_object().key("act").number(static_cast<std::int64_t>(act_));
            json.key("message").string(*misfit_).end();
        }
        if (witness_) {
            json.key("moves").number(std::ranges::count_if(witness_->moves, is_stopping_place));
        }
        return std::move(json.end().text());
    }

    RecordedTest record() const {
        if (witness_) {
            return record_witness(bundle_, *witness_);
        }
        TestRecorder recorder(bundle_);
        if (has_used_dice()) {
            recorder.seed(seed_);
        }
        for (const Act& act : done_) {
            recorder.perform(act);
        }
        return std::move(recorder).finish();
    }

  private:
    struct Pause {};

    static bool is_stopping_place(const verify::Move& move) {
        return move.is == verify::Move::Is::Start || move.is == verify::Move::Is::Choose;
    }

    /// A seed that made no difference would only puzzle the test's reader. Shuffled text draws on it without rolling.
    bool has_used_dice() const {
        return seed_ != 0 && (take_.dice.state() != seed_ || has_rolled_ || !bundle_.forms.empty());
    }

    std::string_view state_name() const {
        if (!log_.frame()) {
            return "idle";
        }
        if (take_.state.stack.empty()) {
            return log_.has_faulted() ? "fault" : "end";
        }
        return log_.menu() ? "menu" : (witness_ ? "paused" : "loop");
    }

    void perform(const StartAct& act) {
        const RunStart run = start_of_act(bundle_, act);
        start(bundle_, take_.state, run.link, bind_arguments(bundle_, take_.state, run.link, {run.arguments}));
        log_.start(run.link, act_);
        done_.emplace_back(run);
    }

    void perform(const ChooseAct& act) {
        const std::optional<Menu>& menu = log_.menu();
        const std::optional<std::size_t> index = menu ? find_picked(act, menu->options) : std::nullopt;
        if (!index) {
            throw Failure(menu ? fmt::format("this menu no longer offers “{}”", act.words)
                               : fmt::format("the story no longer comes to the menu that offered “{}”", act.words));
        }
        log_.choose(take_.state, *index, act_);
        choose(bundle_, take_.state, *index);
        done_.emplace_back(*index);
    }

    void perform(const SetAct& act) {
        if (!take_.state.stack.empty() && !log_.menu()) {
            throw Failure(fmt::format("the story no longer stops where `{}` was set", act.name));
        }
        const GameValue given = read_game_value(bundle_, name_in_bundle(act.name), act.value);
        if (given.variable != none<VariableId> && bundle_.variables[given.variable].storage == Storage::Let) {
            throw Failure(fmt::format("`{}` is worked out from other values, and cannot be set", act.name));
        }
        take_.give(given);
        if (log_.menu()) {
            has_rolled_ |= take_.dice.state() != take_.dice_before_menu.state();
            take_.dice = take_.dice_before_menu;
        }
        log_.set(act.name, given.value, act_);
        done_.emplace_back(given);
    }

    std::string name_in_bundle(const std::string& name) const {
        for (const FunctionId id : bundle_.functions.ids()) {
            if (plain_function_name(bundle_, id) == name) {
                return bundle_.functions[id].name;
            }
        }
        return name;
    }

    /// Up to a menu or the end, or until the story is plainly in a loop.
    void play_on() {
        std::size_t events = 0;
        for (std::uint32_t steps = 0;
             !take_.state.stack.empty() && steps < max_silent_steps && events < most_events_between_acts; ++steps) {
            const Frame place = take_.state.stack.back();
            const std::optional<Event> event = step(bundle_, take_.state, take_);
            log_.step(place, take_.state);
            if (event) {
                log_.hear(*event);
                ++events;
            }
            if (log_.menu()) {
                return;
            }
        }
    }

    void follow(const verify::Witness& witness, std::size_t moves) {
        const State* state = nullptr;
        const auto hear_step = [&](const Frame& place, const State& after) {
            state = &after;
            log_.step(place, after);
        };
        const auto hear_event = [&](const Event& event) {
            log_.hear(event);
            // The replay's own state goes with it if it stops early, which it does only here.
            if (state->stack.empty() || log_.menu()) {
                take_.state = *state;
            }
        };
        const auto hear_move = [&](const verify::Move& move, const std::string& words) {
            if (is_stopping_place(move)) {
                follow_move(move, moves);
                return;
            }
            log_.note(words);
            if (move.is == verify::Move::Is::Answer) {
                take_.results[FunctionId{move.subject}] = move.value;
            } else if (move.is == verify::Move::Is::Stop) {
                take_.state = *state;
                take_.state.stack.clear();
            }
        };
        try {
            take_.state = verify::replay(bundle_, witness, {hear_event, hear_move, hear_step});
        } catch (const Pause&) {
            return;
        }
    }

    void follow_move(const verify::Move& move, std::size_t moves) {
        if (move.is == verify::Move::Is::Choose) {
            next_ = static_cast<std::size_t>(as<std::int32_t>(move.value));
        }
        if (act_ == moves) {
            throw Pause{};
        }
        if (const std::optional<std::size_t> index = std::exchange(next_, std::nullopt)) {
            log_.choose(take_.state, *index, act_++);
        } else {
            log_.start(bundle_.entries[move.subject].link, act_++);
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    PlayLog log_;
    Take take_;
    std::uint64_t seed_;
    std::size_t act_ = 0;
    std::vector<Act> done_;
    bool has_rolled_ = false;
    std::optional<verify::Witness> witness_;
    std::optional<std::size_t> next_;
    std::optional<std::string> misfit_;
};

} // namespace

bool can_be_played(const Compilation& compilation) {
    return std::ranges::none_of(compilation.findings, [&](const Finding& finding) {
        const Span span = finding.diagnostic.span;
        return finding.severity == Severity::Error && !(span.exists() && compilation.project.files[span.file].is_test);
    });
}

std::string playthrough_json(const Compilation& compilation, const Playing& playing) {
    return can_be_played(compilation)
               ? Performance(compilation, playing).json()
               : R"({"state": "errors", "entries": [], "options": [], "variables": [], "passed": []})";
}

RecordedTest record_playthrough(const Compilation& compilation, const Playing& playing) {
    if (!can_be_played(compilation)) {
        throw Failure("a story with errors cannot be played", "mend them, and save the test then");
    }
    RecordedTest test = Performance(compilation, playing).record();
    if (test.statements.empty()) {
        throw Failure("there is no test to save, because " +
                      (test.shortfall.empty() ? "nothing was played" : test.shortfall));
    }
    return test;
}

std::string unused_test_name(const Compilation& compilation, std::string_view wanted) {
    const std::string stem(trim(wanted).empty() ? "playthrough" : trim(wanted));
    std::unordered_set<std::string_view> taken;
    for (const playtest::Test& test : compilation.suite.tests) {
        taken.insert(test.name);
    }
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return spell_test_text(name);
}

} // namespace plotc::cards
