// A timeline as a picture. Its layout is only rows and a scale, so it needs no Graphviz.
#include "base/unicode.hpp"
#include "draw/label.hpp"
#include "draw/timeline.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view timeline_style = R"(<style>
svg{--paper:#fff;--ink:#1f2430;--soft:#5d6676;--rule:#dfe3ea;--band:#f5f6f9;--move:#cfe2ff;--turn:#cdeedd;--wait:#e4e6eb;--game:#b45309;--bad:#c62828}
@media (prefers-color-scheme:dark){svg{--paper:#171a21;--ink:#e6e9ef;--soft:#a0a9b9;--rule:#333a47;--band:#1e222b;--move:#27487a;--turn:#1f5540;--wait:#39404d;--game:#f2b35c;--bad:#ff8080}}
text{fill:var(--ink,#1f2430)}.soft{fill:var(--soft,#5d6676)}.paper{fill:var(--paper,#fff)}.band{fill:var(--band,#f5f6f9)}
.rule{stroke:var(--rule,#dfe3ea)}.move{fill:var(--move,#cfe2ff)}.turn{fill:var(--turn,#cdeedd)}.wait{fill:var(--wait,#e4e6eb)}
.move,.turn,.wait{stroke:var(--soft,#5d6676);stroke-width:.6}.cut{stroke:var(--bad,#c62828);stroke-width:2}
.guess{stroke-dasharray:4 3}.game{fill:var(--game,#b45309)}
</style>
)";

class TimelineDrawing {
  public:
    explicit TimelineDrawing(const Timeline& timeline)
        : timeline_(timeline), seconds_(timeline.length > 0 ? timeline.length : 1) {}

    std::string draw() {
        write(margin, 30, R"(font-size="17" font-weight="bold")", shorten_label(timeline_.name, 80));
        write(margin, 50, R"(class="soft")", describe_length(timeline_));
        const std::vector<Track> tracks = tracks_of(timeline_);
        const double bottom = top + row_height * static_cast<double>(tracks.size());
        double y = top;
        bool is_banded = false;
        for (const Track& track : tracks) {
            is_banded = track.label.empty() ? is_banded : !is_banded;
            if (is_banded) {
                body_ += fmt::format(R"(<rect class="band" y="{}" width="{}" height="{}"/>)", y, width, row_height);
            }
            y += row_height;
        }
        draw_scale(bottom);
        y = top;
        for (const Track& track : tracks) {
            draw_track(track, y);
            y += row_height;
        }
        const double height = draw_notes(bottom + 26);
        return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
                           R"(font-family="Helvetica,Arial,sans-serif" font-size="12">
<title>{2}</title>
{3}<rect class="paper" width="{0}" height="{1}"/>
{4}</svg>
)",
                           width, height, escape_markup(timeline_.name), timeline_style, body_);
    }

  private:
    static constexpr double width = 1000;
    static constexpr double margin = 20;
    static constexpr double left = 150;
    static constexpr double right = width - 36;
    static constexpr double top = 88;
    static constexpr double row_height = 40;
    static constexpr double cell_width = 6.6;
    static constexpr std::size_t most_cues_in_row = 2000;

    double x_of(double time) const { return left + time / seconds_ * (right - left); }

    void write(double x, double y, std::string_view attributes, std::string_view text) {
        body_ += fmt::format("<text x=\"{:.1f}\" y=\"{}\" {}>{}</text>\n", x, y, attributes, escape_markup(text));
    }

    void draw_scale(double bottom) {
        const double interval = tick_interval(seconds_, 12);
        for (int tick = 0; tick * interval <= seconds_ * 1.0001; ++tick) {
            const double x = x_of(tick * interval);
            body_ += fmt::format(R"(<path class="rule" d="M{:.1f} {}V{}"/>)", x, top - 4, bottom);
            write(x, top - 9, R"(class="soft" text-anchor="middle")", spell_rounded(tick * interval) + " s");
        }
    }

    void draw_bar(const Cue& cue, double y) {
        const bool is_wait = cue.actor == Cue::nobody;
        const double x = x_of(cue.start);
        const double length = std::max(x_of(cue.end) - x, 1.5);
        body_ +=
            fmt::format(R"(<rect class="{}{}{}" x="{:.1f}" y="{}" width="{:.1f}" height="21" rx="4"/>)",
                        is_wait ? "wait" : (cue.kind == CueKind::Move ? "move" : "turn"),
                        cue.is_cut_short ? " cut" : "", cue.doubt != Doubt::None ? " guess" : "", x, y + 15, length);
        const std::string what = is_wait                     ? (cue.kind == CueKind::Delay ? "Delay" : "Await")
                                 : cue.kind == CueKind::Move ? "move"
                                                             : "turn";
        const std::string more =
            is_wait ? spell_rounded(cue.end - cue.start) + " s" : "to " + spell_rounded(cue.target);
        const std::string whole = fmt::format("{} {}", what, more);
        for (const std::string& label : {cue.is_cut_short ? whole + ", cut short" : whole, whole, what}) {
            if (static_cast<double>(label.size()) * cell_width + 6 <= length) {
                write(x + 5, y + 30, "", label);
                break;
            }
        }
    }

    void draw_track(const Track& track, double y) {
        write(margin, y + 30, track.actor == Cue::nobody ? R"(class="soft")" : R"(font-weight="bold")",
              shorten_label(track.label, 16));
        double free_from = 0;
        for (const std::size_t i : std::span(track.cues).first(std::min(track.cues.size(), most_cues_in_row))) {
            const Cue& cue = timeline_.clock.cues()[i];
            body_ += fmt::format("<g><title>{} s: {} ({}:{})</title>", spell_rounded(cue.start),
                                 escape_markup(shorten_label(timeline_.texts[i], 200)),
                                 escape_markup(timeline_.locations[i].file), timeline_.locations[i].line);
            if (cue.end > cue.start) {
                draw_bar(cue, y);
            } else if (cue.kind != CueKind::Delay && cue.kind != CueKind::Await) {
                // Marks of the same moment stand side by side, as far as there is room.
                const double x = std::min({std::max(x_of(cue.start), free_from), x_of(cue.start) + 60, width - 8});
                const bool is_unknown = cue.doubt != Doubt::None;
                write(
                    x, y + 12,
                    is_unknown ? R"(class="game" font-weight="bold" text-anchor="middle")" : R"(text-anchor="middle")",
                    is_unknown ? "?" : (cue.kind == CueKind::Create ? "+" : (cue.kind == CueKind::Remove ? "×" : "◆")));
                free_from = x + 10;
            }
            body_ += "</g>\n";
        }
    }

    /// Gives the height of the whole picture.
    double draw_notes(double y) {
        constexpr double line = 19;
        write(left, y - 6, R"(class="soft")",
              "+ created  ·  × removed  ·  ◆ at once  ·  ? only the game knows how long");
        y += line;
        if (timeline_.clock.cues().size() > most_cues_in_row) {
            write(margin, y += line, R"(class="soft")",
                  fmt::format("A row shows its first {} cues.", most_cues_in_row));
        }
        for (const Performer& performer : timeline_.clock.performers()) {
            write(margin, y, R"(font-weight="bold")", shorten_label(describe_actor(performer), 16));
            write(left, y, "", describe_end(performer));
            y += line;
        }
        y += timeline_.doubtful.empty() ? 0 : line / 2;
        std::unordered_set<StepId> listed;
        for (const std::size_t i : timeline_.doubtful) {
            const Cue& cue = timeline_.clock.cues()[i];
            if (listed.insert(cue.step).second) {
                write(margin, y, R"(class="game")", fmt::format("? at {:.2f} s", cue.start));
                write(left, y, "", fmt::format("{}  ({})", shorten_label(timeline_.texts[i], 64), describe_doubt(cue)));
                y += line;
            }
        }
        return y;
    }

    const Timeline& timeline_;
    double seconds_;
    std::string body_;
};

} // namespace

std::string timeline_as_svg(const Timeline& timeline) { return TimelineDrawing(timeline).draw(); }

} // namespace plotc
