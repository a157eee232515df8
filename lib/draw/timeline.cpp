#include "draw/timeline.hpp"

#include "base/failure.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc {
namespace {

/// Events name their step by its id.
std::unordered_map<std::string, StepId> steps_by_id(const Bundle& bundle) {
    std::unordered_map<std::string, StepId> steps;
    for (const StepId id : bundle.steps.ids()) {
        if (bundle.steps[id].action == Action::Line || bundle.steps[id].action == Action::Command) {
            steps.emplace(bundle.spell(bundle.steps[id].id), id);
        }
    }
    return steps;
}

void place_cues(Timeline& timeline, const Story& story, const Sources& sources) {
    std::vector<Span> spans;
    timeline.length = timeline.clock.now();
    for (const Cue& cue : timeline.clock.cues()) {
        if (cue.doubt != Doubt::None) {
            timeline.doubtful.push_back(spans.size());
        }
        const Span span = spans.emplace_back(story.steps[cue.step].span);
        timeline.texts.push_back(sources[span.file].view(span.slice()));
        timeline.length = std::max(timeline.length, cue.end);
    }
    timeline.locations = locate(sources, spans);
}

} // namespace

Timeline record_timeline(const Story& story, const Sources& sources, Player& player, Link start,
                         std::span<const Value> arguments, std::span<const std::size_t> choices) {
    const Bundle& bundle = story.bundle;
    const Table<CommandId, CueKind> kinds = cue_kinds(bundle);
    const std::unordered_map<std::string, StepId> steps = steps_by_id(bundle);
    const std::size_t most_cues = 100'000 + bundle.steps.size();
    Timeline timeline{bundle.spell(start)};
    player.start(start, arguments);
    while (timeline.ending == Timeline::Ending::End) {
        const Event event = player.next();
        if (const auto* command = std::get_if<Command>(&event)) {
            const std::vector<std::optional<Value>> given(command->arguments.begin(), command->arguments.end());
            timeline.clock.run(kinds[command->command], steps.at(command->id), given);
        } else if (const auto* line = std::get_if<Line>(&event)) {
            timeline.clock.run(CueKind::Line, steps.at(line->id));
        } else if (const auto* menu = std::get_if<Menu>(&event)) {
            timeline.clock.run(CueKind::Menu, player.state().stack.back().step);
            if (choices.empty()) {
                timeline.ending = Timeline::Ending::Menu;
                break;
            }
            if (choices.front() >= menu->options.size()) {
                throw Failure(fmt::format("--choose asks for option {}, but this menu has {}", choices.front() + 1,
                                          count_of(menu->options.size(), "option")),
                              "options whose guard fails are not counted");
            }
            player.choose(choices.front());
            choices = choices.subspan(1);
            ++timeline.choices_taken;
        } else if (const auto* fault = std::get_if<Faulted>(&event)) {
            timeline.ending = Timeline::Ending::Fault;
            timeline.fault = fault->message;
            timeline.fault_location = locate(sources, std::span(&story.steps[fault->place.step].span, 1)).front();
        } else {
            break;
        }
        timeline.ending = timeline.clock.cues().size() < most_cues ? timeline.ending : Timeline::Ending::Loop;
    }
    place_cues(timeline, story, sources);
    return timeline;
}

std::vector<Track> tracks_of(const Timeline& timeline) {
    // The script's row, and then two for each actor.
    std::vector<Track> tracks{{"script"}};
    for (const Performer& performer : timeline.clock.performers()) {
        tracks.push_back({describe_actor(performer), {}, tracks.size() / 2});
        tracks.emplace_back();
    }
    for (std::size_t i = 0; i < timeline.clock.cues().size(); ++i) {
        const Cue& cue = timeline.clock.cues()[i];
        tracks[cue.actor == Cue::nobody ? 0 : cue.actor * 2 + (cue.kind == CueKind::Turn ? 2 : 1)].cues.push_back(i);
    }
    std::erase_if(tracks, [](const Track& track) { return track.cues.empty() && track.actor == Cue::nobody; });
    return tracks;
}

std::string describe_actor(const Performer& performer) {
    return performer.name == "-1" ? "main character" : performer.name;
}

std::string spell_rounded(const Vec3& vector) {
    return fmt::format("{}|{}|{}", spell_rounded(vector[0]), spell_rounded(vector[1]), spell_rounded(vector[2]));
}

std::string describe_end(const Performer& performer) {
    std::string text = performer.is_on_stage ? "ends" : "is removed";
    text += performer.position ? " at " + spell_rounded(*performer.position) : " at a place that the scene decides";
    return performer.angles && *performer.angles != Vec3{} ? text + ", turned to " + spell_rounded(*performer.angles)
                                                           : text;
}

std::string describe_length(const Timeline& timeline) {
    const auto has = [&](Doubt doubt) { return std::ranges::count(timeline.clock.cues(), doubt, &Cue::doubt) > 0; };
    std::string text = has(Doubt::GameDecides) || has(Doubt::NoSpeed) ? "at least "
                       : has(Doubt::UnknownFacing)                    ? "about "
                                                                      : "";
    text += spell_rounded(timeline.length) + " s";
    switch (timeline.ending) {
    case Timeline::Ending::Menu: return text + ", up to a menu";
    case Timeline::Ending::Loop:
        return fmt::format("{} in its first {} commands and lines; it seems never to end", text,
                           timeline.clock.cues().size());
    case Timeline::Ending::Fault: return text + ", up to a fault";
    case Timeline::Ending::End: break;
    }
    const std::string script = spell_rounded(timeline.script_length());
    return script == spell_rounded(timeline.length)
               ? text
               : fmt::format("{}; the script is over at {} s, with actors still on their way", text, script);
}

std::string_view describe_doubt(const Cue& cue) {
    switch (cue.doubt) {
    case Doubt::None: return "";
    case Doubt::UnknownFacing: return "estimated: only the game knows which way the actor faced";
    case Doubt::NoSpeed: return "a turn at speed 0 never gets there, unless the game cuts it short";
    case Doubt::GameDecides: break;
    }
    return cue.kind == CueKind::GameCommand ? "the game says when it is done" : "it waits for the player";
}

double tick_interval(double length, std::size_t most) {
    const double least = std::max(length / static_cast<double>(most), 0.001);
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (power * multiple >= least) {
            return power * multiple;
        }
    }
    return power * 10;
}

} // namespace plotc
