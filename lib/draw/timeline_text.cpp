// A timeline for the terminal, and for programs.
#include "base/unicode.hpp"
#include "draw/label.hpp"
#include "draw/timeline.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc {
namespace {

/// A loop gives the same lines over and over; JSON has them all.
constexpr std::size_t most_listed_cues = 500;
constexpr std::size_t widest_track_label = 20;

std::string pad_cells(std::string text, std::size_t width) {
    return text.append(width - std::min(width, display_width(text)), ' ');
}

class TextChart {
  public:
    TextChart(const Timeline& timeline, Paint paint, std::size_t columns)
        : timeline_(timeline), paint_(paint), columns_(columns), seconds_(timeline.length > 0 ? timeline.length : 1) {}

    std::string axis() const {
        const double interval = tick_interval(seconds_, columns_ / 8);
        std::string text;
        for (int tick = 0; tick * interval <= seconds_ * 1.0001; ++tick) {
            const std::size_t column = column_of(tick * interval);
            if (column >= text.size()) {
                text = pad_cells(text, column) + spell_rounded(tick * interval) + (tick == 0 ? " s " : " ");
            }
        }
        text.pop_back();
        return paint_(Paint::dim, text);
    }

    std::string row(const Track& track) const {
        std::vector<std::string_view> cells(columns_ + 1, " ");
        // Bars first, so that the marks of what takes no time lie on top of them.
        for (const bool marks : {false, true}) {
            for (const std::size_t index : track.cues) {
                draw(timeline_.clock.cues()[index], marks, cells);
            }
        }
        std::string text;
        for (const std::string_view cell : cells) {
            text += cell;
        }
        const bool is_script = timeline_.clock.cues()[track.cues.empty() ? 0 : track.cues[0]].actor == Cue::nobody;
        return paint_(track.label.empty() ? Paint::cyan : (is_script && !track.cues.empty() ? Paint::dim : Paint::blue),
                      trim_end(text, is_blank));
    }

  private:
    std::size_t column_of(double time) const {
        return std::min(static_cast<std::size_t>(std::lround(time / seconds_ * static_cast<double>(columns_))),
                        columns_);
    }

    static std::string_view mark_of(const Cue& cue) {
        switch (cue.kind) {
        case CueKind::Create: return "+";
        case CueKind::Remove: return "x";
        case CueKind::Move:
        case CueKind::Turn: return cue.interrupts != Cue::nobody ? "!" : (cue.end > cue.start ? "" : "*");
        case CueKind::Delay:
        case CueKind::Await: return "";
        default: return "?";
        }
    }

    void draw(const Cue& cue, bool marks, std::vector<std::string_view>& cells) const {
        const std::size_t first = column_of(cue.start);
        if (marks) {
            const bool is_taken = cells[first] == "!" || (cells[first] == "+" && mark_of(cue) == "*");
            cells[first] = mark_of(cue).empty() || is_taken ? cells[first] : mark_of(cue);
        } else if (cue.end > cue.start) {
            const std::size_t stop = std::max(column_of(cue.end), first + 1);
            const std::string_view bar = cue.kind == CueKind::Move    ? "="
                                         : cue.kind == CueKind::Turn  ? "~"
                                         : cue.kind == CueKind::Delay ? "-"
                                                                      : ".";
            for (std::size_t column = first; column < stop; ++column) {
                cells[column] = column + 1 == stop && column > first ? (cue.actor == Cue::nobody ? "|" : ">") : bar;
            }
        }
    }

    const Timeline& timeline_;
    Paint paint_;
    std::size_t columns_;
    double seconds_;
};

std::string list_cues(const Timeline& timeline, Paint paint) {
    const std::vector<Cue>& cues = timeline.clock.cues();
    const std::size_t count = std::min(cues.size(), most_listed_cues);
    const auto where = [&](std::size_t i) {
        return fmt::format("{}:{}", printable(timeline.locations[i].file), timeline.locations[i].line);
    };
    std::size_t location_width = 0;
    for (std::size_t i = 0; i < count; ++i) {
        location_width = std::max(location_width, display_width(where(i)));
    }
    std::string text = paint(Paint::bold, "   start      end") + "\n";
    for (std::size_t i = 0; i < count; ++i) {
        const Cue& cue = cues[i];
        const bool is_open = cue.doubt == Doubt::GameDecides || cue.doubt == Doubt::NoSpeed;
        const std::string end = is_open ? "?" : (cue.end > cue.start ? fmt::format("{:.2f}", cue.end) : "");
        text += fmt::format(
            "{:>8.2f} {:>8}  {}  {}{}\n", cue.start, end, paint(Paint::dim, pad_cells(where(i), location_width)),
            shorten_label(timeline.texts[i], 60), cue.is_cut_short ? "  " + paint(Paint::yellow, "(cut short)") : "");
    }
    if (count < cues.size()) {
        text += fmt::format("  and {} more; `--format json` has them all\n", cues.size() - count);
    }
    if (!timeline.doubtful.empty()) {
        text += "\n" + paint(Paint::bold, "Only the game knows how long these take:") + "\n";
    }
    std::unordered_set<StepId> listed;
    for (const std::size_t i : timeline.doubtful) {
        if (listed.insert(cues[i].step).second) {
            text += fmt::format("  {}  {}  {}\n", paint(Paint::dim, pad_cells(where(i), location_width)),
                                shorten_label(timeline.texts[i], 40),
                                paint(Paint::dim, fmt::format("({})", describe_doubt(cues[i]))));
        }
    }
    return text;
}

void write_vector(JsonWriter& json, const std::optional<Vec3>& vector) {
    if (!vector) {
        json.null();
        return;
    }
    json.begin_array();
    for (const float part : *vector) {
        json.literal(spell_rounded(part));
    }
    json.end();
}

void write_cue(JsonWriter& json, const Timeline& timeline, std::size_t index) {
    static constexpr std::array kinds{"create", "remove", "move", "turn", "delay", "await", "command", "line", "menu"};
    const Cue& cue = timeline.clock.cues()[index];
    json.begin_object().key("kind").string(kinds.at(raw(cue.kind)));
    if (cue.actor != Cue::nobody) {
        json.key("actor").string(timeline.clock.performers()[cue.actor].name);
    }
    json.key("start").literal(spell_rounded(cue.start)).key("end").literal(spell_rounded(cue.end));
    if (cue.kind == CueKind::Move || cue.kind == CueKind::Turn) {
        write_vector(json.key("to"), cue.target);
        json.key("cut_short").boolean(cue.is_cut_short);
    }
    if (cue.doubt != Doubt::None) {
        json.key("unknown").string(describe_doubt(cue));
    }
    json.key("text").string(timeline.texts[index]);
    json.key("file").string(timeline.locations[index].file).key("line").number(timeline.locations[index].line).end();
}

} // namespace

std::string timeline_as_text(const Timeline& timeline, Paint paint, std::size_t width) {
    std::string text = fmt::format("{}: {}\n", paint(Paint::bold, printable(timeline.name)), describe_length(timeline));
    if (timeline.clock.cues().empty()) {
        return text;
    }
    const std::vector<Track> tracks = tracks_of(timeline);
    std::size_t label_width = 0;
    for (const Track& track : tracks) {
        label_width = std::max(label_width, display_width(shorten_label(track.label, widest_track_label)) + 2);
    }
    const TextChart chart(timeline, paint, std::max(width, label_width + 30) - label_width - 6);
    text += "\n" + pad_cells("", label_width) + chart.axis() + "\n";
    for (const Track& track : tracks) {
        text += pad_cells(shorten_label(track.label, widest_track_label), label_width) + chart.row(track) + "\n";
    }
    text += "\n" + paint(Paint::dim, "==> move  ~~> turn  * at once  + created  x removed  ! overlap") + "\n" +
            paint(Paint::dim, "--| Delay  ..| Await  ? only the game knows how long") + "\n\n" +
            list_cues(timeline, paint);
    text += timeline.clock.performers().empty() ? "" : "\n";
    for (const Performer& performer : timeline.clock.performers()) {
        text +=
            fmt::format("{} {}\n", paint(Paint::bold, printable(describe_actor(performer))), describe_end(performer));
    }
    return text;
}

std::string timeline_as_json(const Timeline& timeline) {
    static constexpr std::array endings{"end", "menu", "loop", "fault"};
    JsonWriter json;
    json.begin_object(JsonWriter::Lines).key("name").string(timeline.name);
    json.key("length").literal(spell_rounded(timeline.length));
    json.key("script_length").literal(spell_rounded(timeline.script_length()));
    json.key("exact").boolean(timeline.doubtful.empty() && timeline.ending == Timeline::Ending::End);
    json.key("stops_at").string(endings.at(raw(timeline.ending)));
    json.key("actors").begin_array(JsonWriter::Lines);
    for (const Performer& performer : timeline.clock.performers()) {
        json.begin_object().key("name").string(performer.name).key("on_stage").boolean(performer.is_on_stage);
        write_vector(json.key("position"), performer.position);
        write_vector(json.key("rotation"), performer.angles);
        json.end();
    }
    json.end().key("cues").begin_array(JsonWriter::Lines);
    for (std::size_t i = 0; i < timeline.clock.cues().size(); ++i) {
        write_cue(json, timeline, i);
    }
    return json.end().end().finish();
}

} // namespace plotc
