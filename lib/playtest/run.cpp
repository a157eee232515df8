#include "playtest/run.hpp"

#include "playtest/matching.hpp"
#include "playtest/playthrough.hpp"

#include <fmt/core.h>

namespace plotc::playtest {
namespace {

using Happening = Playthrough::Happening;
using Stands = Playthrough::Stands;

std::vector<std::string> texts_of(std::span<const Line> options) {
    std::vector<std::string> texts(options.size());
    std::ranges::transform(options, texts.begin(), spoken_text);
    return texts;
}

/// What a statement wants of a line or an option, as in "no line holds `Halt`".
std::string holding(const TestStep& step) {
    return fmt::format("{} `{}`", step.by == By::Id ? "has the id" : "holds", step.text);
}

std::string wanted_text(const TestStep& step) {
    return step.by != By::Command ? step.text : "@" + step.text + (step.arguments.empty() ? "" : ": " + step.arguments);
}

class TestPlayer {
  public:
    TestPlayer(const Story& story, const State& first, std::vector<StepId>* played)
        : story_(story), bundle_(story.bundle), play_(bundle_, first, played) {}

    std::optional<Setback> run(const Test& test) {
        for (auto step = test.steps.begin(); step != test.steps.end() && !setback_; ++step) {
            step_ = &*step;
            happenings_before_ = play_.happenings();
            try {
                carry_out(*step);
            } catch (const Fault& fault) {
                fail(fmt::format("this cannot be worked out: {}", fault.what()));
            }
        }
        return std::move(setback_);
    }

  private:
    void carry_out(const TestStep& step) {
        switch (step.does) {
        case Does::Seed: play_.seed(step.seed); break;
        case Does::Set:
            step.function != none<FunctionId>
                ? play_.provide(step.function, play_.evaluate(step.code).back())
                : play_.set(step.variable, step.link.instance, play_.evaluate(step.code).back());
            break;
        case Does::Start: play_.start(step.link, play_.evaluate(step.code)); break;
        case Does::See: see(step); break;
        case Does::Choose:
        case Does::Offer:
        case Does::NoOffer: use_menu(step); break;
        case Does::Expect: expect(step); break;
        case Does::End: end(step); break;
        default: break;
        }
    }

    std::string text_of(const Happening& happening) const {
        const Line* line = std::get_if<Line>(&happening.what);
        return line != nullptr ? spoken_text(*line) : "@" + command_text(bundle_, std::get<Command>(happening.what));
    }

    std::string place_name() const { return bundle_.spell(Link{play_.place().instance, play_.place().node}); }
    Span place_span() const { return story_.steps[play_.place().step].span; }

    Diagnostic& fail(std::string message) {
        constexpr std::size_t events_shown = 6;
        Evidence evidence;
        const std::deque<Happening>& history = play_.history();
        for (std::size_t i = history.size() - std::min(history.size(), events_shown); i < history.size(); ++i) {
            evidence.events.push_back((history[i].is_choice ? "> " : "") + text_of(history[i]));
        }
        if (play_.stands() == Stands::AtMenu) {
            evidence.options = texts_of(play_.menu().options);
            evidence.locked = texts_of(play_.menu().locked);
        } else if (play_.stands() == Stands::Ended) {
            evidence.events.emplace_back("(end)");
        }
        setback_ = {{Rule::TestFailed, step_->span, std::move(message)}, std::move(evidence)};
        return setback_->diagnostic;
    }

    /// Where `plotc play` starts.
    void start_unasked() {
        const std::vector<Entry>& entries = bundle_.entries;
        if (const std::optional<Link> link = entries.size() == 1 ? entries.front().link : bundle_.find_title("Start")) {
            play_.start(*link, {});
            return;
        }
        std::vector<std::string> names(entries.size());
        std::ranges::transform(entries, names.begin(), [&](const Entry& entry) { return bundle_.spell(entry.link); });
        fail(names.empty() ? "nothing is started, and the story has no entry"
                           : "nothing is started, and the story has several entries: " + list_names(names))
            .with_help(
                fmt::format("say where above this line, as in `start {}`", names.empty() ? "gate" : names.front()));
    }

    /// Whether it came to something wanted. If the story went wrong on the way, the test has failed.
    bool play_on(const std::function<bool(const Happening&)>& is_wanted = {}) {
        if (play_.stands() == Stands::Unstarted) {
            start_unasked();
        }
        const bool has_found = play_.play_on(is_wanted);
        if (play_.stands() == Stands::Faulted) {
            fail(fmt::format("the story has a fault in `{}`: {}", place_name(), play_.fault()))
                .with_note(place_span(), "the fault is here");
        } else if (play_.stands() == Stands::Endless) {
            fail(fmt::format("the story is endless: it is in a loop through `{}`, with no menu", place_name()))
                .with_note(story_.declared_at(play_.place().node), "the loop comes through here")
                .with_help("give the loop a way out; `plotc explain no-exit` tells more");
        }
        return has_found;
    }

    bool fits(const TestStep& step, const Happening& happening) const {
        const Line* line = std::get_if<Line>(&happening.what);
        return line != nullptr ? fit_of(step, *line) != Fit::None
                               : is_named_by(step, bundle_, std::get<Command>(happening.what));
    }

    static const Line* first_fit(const TestStep& step, std::span<const Line> options) {
        const auto found =
            std::ranges::find_if(options, [&](const Line& one) { return fit_of(step, one) != Fit::None; });
        return found != options.end() ? &*found : nullptr;
    }

    static std::string suggest(const TestStep& step, std::span<const std::string> texts) {
        const std::optional<std::string> nearest =
            step.by == By::Id ? std::nullopt : nearest_text(wanted_text(step), texts);
        return nearest ? did_you_mean(*nearest) : "";
    }

    std::string help_for_unseen(const TestStep& step) const {
        const bool is_at_menu = play_.stands() == Stands::AtMenu;
        if (is_at_menu && first_fit(step, play_.menu().options) != nullptr) {
            return "that is an option; write `offer` or `choose` in place of `see`";
        }
        const std::deque<Happening>& history = play_.history();
        const std::size_t fresh = std::min(history.size(), play_.happenings() - happenings_before_);
        std::vector<std::string> texts;
        for (std::size_t i = history.size() - fresh; i < history.size(); ++i) {
            texts.push_back(text_of(history[i]));
        }
        if (const auto passed = std::ranges::find_if(history, [&](const Happening& one) { return fits(step, one); });
            passed != history.end()) {
            return passed->is_choice ? "that is an option which was chosen, and is not shown again as a line"
                                     : "it came earlier, and a statement above has played past it";
        }
        const std::string nearest = suggest(step, texts);
        return nearest.empty() && is_at_menu ? "if it comes after this menu, `choose` an option first" : nearest;
    }

    void see(const TestStep& step) {
        if (play_on([&](const Happening& happening) { return fits(step, happening); }) || setback_) {
            return;
        }
        const std::string lack =
            step.by == By::Command ? fmt::format("`{}` is not given", wanted_text(step)) : "no line " + holding(step);
        fail(fmt::format("{} before the {} in `{}`", lack, play_.stands() == Stands::AtMenu ? "menu" : "end",
                         place_name()))
            .with_help(help_for_unseen(step));
    }

    void fail_for_lack_of_option(const TestStep& step) {
        const Menu& menu = play_.menu();
        const Line* locked = first_fit(step, menu.locked);
        fail(fmt::format("no open option in `{}` {}", place_name(), holding(step)))
            .with_help(locked != nullptr
                           ? fmt::format("`{}` is locked: {}", spoken_text(*locked),
                                         locked->spent ? "its `[once]` is used up" : "its guard does not hold")
                           : suggest(step, texts_of(menu.options)));
    }

    void choose(const TestStep& step) {
        const std::vector<Line>& options = play_.menu().options;
        Fit best = Fit::Part;
        std::vector<std::size_t> fitting;
        for (std::size_t i = 0; i < options.size(); ++i) {
            const Fit fit = fit_of(step, options[i]);
            if (fit > best) {
                best = fit;
                fitting.clear();
            }
            if (fit == best) {
                fitting.push_back(i);
            }
        }
        if (fitting.size() == 1) {
            play_.choose(fitting.front());
        } else if (fitting.empty()) {
            fail_for_lack_of_option(step);
        } else {
            fail(fmt::format("more than one open option in `{}` {}", place_name(), holding(step)))
                .with_help(best == Fit::Part
                               ? "write more of the one that you mean"
                               : fmt::format("name one by its id, as in `choose #{}`", options[fitting.front()].id));
        }
    }

    void use_menu(const TestStep& step) {
        play_on();
        if (setback_) {
            return;
        }
        if (play_.stands() != Stands::AtMenu) {
            fail(fmt::format("the run ends in `{}`, where a menu is needed", place_name()));
        } else if (step.does == Does::Choose) {
            choose(step);
        } else if (const Line* open = first_fit(step, play_.menu().options);
                   open != nullptr && step.does == Does::NoOffer) {
            fail(fmt::format("`{}` is on offer in `{}`", spoken_text(*open), place_name()));
        } else if (open == nullptr && step.does == Does::Offer) {
            fail_for_lack_of_option(step);
        }
    }

    void expect(const TestStep& step) {
        play_on();
        if (setback_ || as<bool>(play_.evaluate(step.code).back())) {
            return;
        }
        std::string values;
        for (const Probe& probe : step.probes) {
            try {
                const Value value = play_.evaluate(probe.code).back();
                values += fmt::format("{0}{1} = {2}{3}{2}", values.empty() ? ", where " : ", ", probe.name,
                                      std::holds_alternative<std::string>(value) ? "\"" : "", to_text(bundle_, value));
            } catch (const Fault&) {
                continue; // The condition did not come to read it.
            }
        }
        fail(fmt::format("this does not hold at the {} in `{}`{}", play_.stands() == Stands::AtMenu ? "menu" : "end",
                         place_name(), values));
    }

    /// A Yarn title may stand for a group of nodes.
    bool is_in(Link wanted) const {
        const Frame& place = play_.place();
        bool is_member = false;
        for (const StepId step :
             story_.nodes[place.node].is_in_group ? bundle_.nodes[wanted.node].steps : IdRange<StepId>()) {
            is_member |= bundle_.steps[step].action == Action::LinkChoice &&
                         story_.target_of(step, wanted.instance).value_or(Link{}).node == place.node;
        }
        return (place.node == wanted.node || is_member) && place.instance == wanted.instance;
    }

    void end(const TestStep& step) {
        play_on();
        if (setback_) {
            return;
        }
        if (play_.stands() == Stands::AtMenu) {
            fail(fmt::format("the run does not end: a menu waits in `{}`", place_name()))
                .with_help("`choose` one of its options first");
        } else if (step.link.is_place() && !is_in(step.link)) {
            fail(fmt::format("the run ends in `{}`, and not in `{}`", place_name(), bundle_.spell(step.link)));
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    Playthrough play_;
    const TestStep* step_ = nullptr;
    std::size_t happenings_before_ = 0; ///< That step.
    std::optional<Setback> setback_;
};

} // namespace

std::optional<Setback> play_test(const Story& story, const State& first, const Test& test,
                                 std::vector<StepId>* played) {
    return TestPlayer(story, first, played).run(test);
}

} // namespace plotc::playtest
