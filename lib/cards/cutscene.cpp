#include "cards/cutscene.hpp"

#include "cards/play.hpp"
#include "cards/play_log.hpp"
#include "draw/timeline.hpp"

#include <cmath>
#include <fmt/core.h>
#include <set>

namespace plotc::cards {
namespace {

// For all that one line of a cutscene plays.
constexpr std::size_t most_cues_played = 500;
constexpr std::size_t most_steps_played = 20'000;

void write_stage_number(JsonWriter& json, double number) {
    json.literal(std::isfinite(number) ? spell_rounded(number) : "0");
}

void write_stage_vector(JsonWriter& json, std::string_view key, const std::optional<Vec3>& vector) {
    if (vector) {
        json.key(key).begin_array();
        for (const float part : *vector) {
            write_stage_number(json, part);
        }
        json.end();
    }
}

} // namespace

/// What the clock does not keep about a cue.
struct CueDetail {
    StepId row{};
    std::string label;
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    double seconds = 0;
    std::string_view doubt;
    std::vector<std::string> options;
    std::optional<std::size_t> chosen;
};

class Cutscenes::Run {
  public:
    Run(Cutscenes& all, NodeId node, std::span<const std::size_t> choices)
        : all_(all), story_(all.compilation_.story), bundle_(story_.bundle), choices_(choices) {
        if (node == none<NodeId>) {
            return;
        }
        const InstanceId instance{raw(bundle_.nodes[node].graph)};
        take_ = all.new_game_;
        for (const StepId id : bundle_.nodes[node].steps) {
            row_ = id;
            if (story_.steps[id].origin == StepSource::Origin::NodeEnd) {
                break;
            }
            const std::vector<std::optional<Value>> fixed = bundle_.steps[id].action == Action::Command
                                                                ? all.fixed_values_.arguments_of(id, instance)
                                                                : std::vector<std::optional<Value>>();
            const bool varies = std::ranges::any_of(fixed, [](const auto& value) { return !value; });
            if (!take_) {
                estimate_row(fixed, varies);
                continue;
            }
            if (varies) {
                note("This depends on the story's variables, and is shown as in a new game.");
            }
            if (!play_row(*take_, {instance, node, id})) {
                note("The run ends here, so nothing below is played.");
                break;
            }
        }
    }

    std::string json() {
        JsonWriter json;
        json.begin_object().key("actors").begin_array();
        for (const Performer& performer : timeline_.clock.performers()) {
            json.begin_object().key("name").string(performer.name).key("label").string(describe_actor(performer)).end();
        }
        json.end().key("cues").begin_array();
        timeline_.length = timeline_.clock.now();
        for (std::size_t i = 0; i < details_.size(); ++i) {
            write_cue(json, timeline_.clock.cues()[i], details_[i]);
            timeline_.length = std::max(timeline_.length, timeline_.clock.cues()[i].end);
        }
        write_stage_number(json.end().key("length"), timeline_.length);
        json.key("summary").string(describe_length(timeline_)).key("notes").begin_array();
        if (!all_.new_game_) {
            json.begin_object().key("words");
            json.string("While the story has errors, only what is written here in plain numbers is timed.").end();
        }
        for (const auto& one : notes_) {
            json.begin_object().key("line").number(line_of(one.first)).key("words").string(one.second).end();
        }
        return std::move(json.end().end().text());
    }

  private:
    void note(std::string words) { notes_.emplace(row_, std::move(words)); }

    std::uint32_t line_of(StepId row) { return all_.places_.line_of(story_.steps[row].span); }

    CueDetail& add(CueKind kind, StepId step, std::string label, std::span<const std::optional<Value>> arguments = {}) {
        const Cue& cue = timeline_.clock.run(kind, step, arguments);
        CueDetail& detail = details_.emplace_back(CueDetail{row_, std::move(label)});
        detail.doubt = describe_doubt(cue);
        if (cue.actor != Cue::nobody) {
            const Performer& performer = timeline_.clock.performers()[cue.actor];
            detail.from = kind == CueKind::Move ? performer.moved_from : std::nullopt;
            detail.to = kind == CueKind::Turn ? performer.angles : performer.position;
            detail.seconds = cue.end - cue.start;
        }
        return detail;
    }

    void estimate_row(std::span<const std::optional<Value>> arguments, bool varies) {
        const Step& step = bundle_.steps[row_];
        const Span span = story_.steps[row_].span;
        const bool is_known = step.action == Action::Command && step.command() != none<CommandId>;
        CueDetail& detail =
            add(is_known ? all_.kinds_[step.command()] : CueKind::GameCommand, row_,
                std::string(all_.compilation_.project.sources[span.file].view(span.slice())), arguments);
        if (!is_known || varies || step.operands == none<CodeId>) {
            detail.doubt = detail.doubt.empty() && !varies ? "" : "it cannot be timed while the story has errors";
        }
    }

    /// False if the run ends with it.
    bool play_row(Take& take, const Frame& row) {
        State& state = take.state;
        state.stack = {row};
        state.arguments.clear();
        state.offered.clear();
        const std::size_t most_cues = details_.size() + most_cues_played;
        for (std::size_t steps = 0; state.stack.size() > 1 || steps == 0; ++steps) {
            if (steps == most_steps_played || details_.size() == most_cues) {
                note("What this plays goes on and on, so only its beginning is shown.");
                break;
            }
            const StepId id = state.stack.back().step;
            if (bundle_.steps[id].action == Action::Branch || bundle_.steps[id].action == Action::Select) {
                note("What this plays can go several ways. One way of a new game is shown.");
            }
            const std::optional<Event> event = step(bundle_, state, take);
            if (event && std::holds_alternative<Ended>(*event)) {
                return false;
            }
            if (event && !hear(*event, id, state)) {
                break;
            }
        }
        return true;
    }

    /// False if the rest of the row cannot be known.
    bool hear(const Event& event, StepId step, State& state) {
        if (const auto* command = std::get_if<Command>(&event)) {
            const std::vector<std::optional<Value>> given(command->arguments.begin(), command->arguments.end());
            add(all_.kinds_[command->command], step, command_in_words(bundle_, *command), given);
        } else if (const auto* line = std::get_if<Line>(&event)) {
            add(CueKind::Line, step, line->speaker ? line->shown_name + ": " + line->text : line->text);
        } else if (const auto* fault = std::get_if<Faulted>(&event)) {
            note(fmt::format("In a new game the run stops here, because of a fault: {}.", fault->message));
            return false;
        } else if (const Menu& menu = std::get<Menu>(event); !menu.options.empty()) {
            return hear_menu(menu, step, state);
        }
        return true;
    }

    bool hear_menu(const Menu& menu, StepId step, State& state) {
        CueDetail& detail = add(CueKind::Menu, step, "The player chooses");
        for (const Line& option : menu.options) {
            detail.options.push_back(option.text);
        }
        const std::size_t number = menus_++;
        if (number >= choices_.size() || choices_[number] >= menu.options.size()) {
            note("The player chooses here. What follows from that is left out until you pick an option.");
            return false;
        }
        detail.chosen = choices_[number];
        choose(bundle_, state, choices_[number]);
        return true;
    }

    void write_cue(JsonWriter& json, const Cue& cue, const CueDetail& detail) {
        // In the order of CueKind.
        static constexpr std::array<std::string_view, 9> kinds{"create", "remove",  "move", "turn", "delay",
                                                               "await",  "command", "line", "menu"};
        json.begin_object().key("kind").string(kinds.at(raw(cue.kind))).key("line").number(line_of(detail.row));
        if (const Span span = story_.steps[cue.step].span; cue.step != detail.row && span.exists()) {
            all_.places_.write(json.key("inside"), span);
        }
        write_stage_number(json.key("label").string(detail.label).key("start"), cue.start);
        write_stage_number(json.key("end"), cue.end);
        if (cue.actor != Cue::nobody) {
            json.key("actor").number(static_cast<std::int64_t>(cue.actor));
            write_stage_vector(json, "from", detail.from);
            write_stage_vector(json, "to", detail.to);
        }
        if (cue.kind == CueKind::Move || cue.kind == CueKind::Turn) {
            write_stage_number(json.key(cue.kind == CueKind::Move ? "seconds" : "speed"),
                               cue.kind == CueKind::Move ? detail.seconds : double{cue.speed});
        }
        if (cue.is_cut_short) {
            json.key("isCutShort").boolean(true);
        }
        if (!detail.doubt.empty()) {
            json.key("doubt").string(detail.doubt);
        }
        if (cue.kind == CueKind::Menu) {
            json.key("options").strings(detail.options);
        }
        if (detail.chosen) {
            json.key("chosen").number(static_cast<std::int64_t>(*detail.chosen));
        }
        json.end();
    }

    Cutscenes& all_;
    const Story& story_;
    const Bundle& bundle_;
    std::span<const std::size_t> choices_;
    std::size_t menus_ = 0;
    std::optional<Take> take_;
    StepId row_{};
    Timeline timeline_;
    std::vector<CueDetail> details_; ///< Beside the clock's cues.
    std::set<std::pair<StepId, std::string>> notes_;
};

Cutscenes::Cutscenes(const Compilation& compilation)
    : compilation_(compilation), places_(compilation), fixed_values_(compilation.story.bundle),
      kinds_(cue_kinds(compilation.story.bundle)) {
    if (can_be_played(compilation)) {
        new_game_.emplace(compilation.story.bundle);
    }
}

std::string Cutscenes::json_of(FileId file, std::span<const std::size_t> choices) {
    const Story& story = compilation_.story;
    const GraphId graph = story.names.graph_of_file.contains(file) ? story.names.graph_of_file[file] : none<GraphId>;
    const bool has_node = graph != none<GraphId> && !story.bundle.graphs[graph].nodes.empty();
    return Run(*this, has_node ? story.bundle.graphs[graph].nodes.first : none<NodeId>, choices).json();
}

} // namespace plotc::cards
