// A timeline as a picture. Its layout is only rows and a scale, so it needs no Graphviz.
#include "base/unicode.hpp"
#include "draw/label.hpp"
#include "draw/timeline.hpp"

#include <fmt/core.h>
#include <map>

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

/// A longer name would leave the chart out of sight.
constexpr std::size_t widest_actor_name = 120;

/// Room for the longest name, in bold capitals.
double width_of_actor_names(const Timeline& timeline) {
    std::size_t cells = 0;
    for (const Performer& performer : timeline.clock.performers()) {
        cells = std::max(cells, display_width(shorten_label(describe_actor(performer), widest_actor_name)));
    }
    return std::max(110.0, 9.0 * static_cast<double>(cells));
}

/// Empty for what is drawn as a bar, or not at all.
std::string_view timeline_mark_of(const Cue& cue) {
    if (cue.end > cue.start || cue.kind == CueKind::Delay || cue.kind == CueKind::Await) {
        return "";
    }
    return cue.doubt != Doubt::None ? "?"
                                    : (cue.kind == CueKind::Create ? "+" : (cue.kind == CueKind::Remove ? "×" : "◆"));
}

class TimelineDrawing {
  public:
    explicit TimelineDrawing(const Timeline& timeline)
        : timeline_(timeline), seconds_(timeline.length > 0 ? timeline.length : 1),
          left_(2 * margin + width_of_actor_names(timeline)), width_(left_ + chart_width + 36) {}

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
                body_ += fmt::format(R"(<rect class="band" y="{}" width="{}" height="{}"/>)", y, width_, row_height);
            }
            y += row_height;
        }
        draw_scale(bottom);
        y = top;
        for (const Track& track : tracks) {
            draw_track(track, y);
            y += row_height;
        }
        const double height = draw_notes(draw_legend(bottom + 26));
        return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
                           R"(font-family="Helvetica,Arial,sans-serif" font-size="12">
<title>{2}</title>
{3}<rect class="paper" width="{0}" height="{1}"/>
{4}</svg>
)",
                           width_, height, escape_markup(timeline_.name), timeline_style, body_);
    }

  private:
    static constexpr double margin = 20;
    static constexpr double chart_width = 814;
    static constexpr double line = 19;
    static constexpr double top = 88;
    static constexpr double row_height = 40;
    static constexpr double cell_width = 6.6;
    static constexpr std::size_t most_cues_in_row = 2000;

    double x_of(double time) const { return left_ + time / seconds_ * chart_width; }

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

    std::string title_of(std::size_t cue) const {
        return fmt::format("{} s: {} ({}:{})", spell_rounded(timeline_.clock.cues()[cue].start),
                           escape_markup(shorten_label(timeline_.texts[cue], 200)),
                           escape_markup(timeline_.locations[cue].file), timeline_.locations[cue].line);
    }

    /// Set side by side, they would seem to come one after another. So each kind is drawn once, with a count.
    void draw_moment(std::span<const std::size_t> cues, double y) {
        std::string marks;
        std::string titles;
        for (const std::size_t i : cues) {
            const std::string_view mark = timeline_mark_of(timeline_.clock.cues()[i]);
            marks += marks.find(mark) == std::string::npos ? mark : "";
            titles += (titles.empty() ? "" : "\n") + title_of(i);
        }
        const double x = x_of(timeline_.clock.cues()[cues.front()].start);
        body_ += "<g><title>" + titles + "</title>";
        write(x, y + 12,
              marks == "?" ? R"(class="game" font-weight="bold" text-anchor="middle")" : R"(text-anchor="middle")",
              marks);
        if (const std::size_t kinds = count_points(marks); cues.size() > kinds) {
            write(x + 5.0 * static_cast<double>(kinds), y + 8, R"(class="soft" font-size="9")",
                  std::to_string(cues.size()));
        }
        body_ += "</g>\n";
    }

    void draw_track(const Track& track, double y) {
        write(margin, y + 30, track.actor == Cue::nobody ? R"(class="soft")" : R"(font-weight="bold")",
              shorten_label(track.label, widest_actor_name));
        std::map<double, std::vector<std::size_t>> moments;
        for (const std::size_t i : std::span(track.cues).first(std::min(track.cues.size(), most_cues_in_row))) {
            const Cue& cue = timeline_.clock.cues()[i];
            if (cue.end > cue.start) {
                body_ += "<g><title>" + title_of(i) + "</title>";
                draw_bar(cue, y);
                body_ += "</g>\n";
            } else if (!timeline_mark_of(cue).empty()) {
                moments[cue.start].push_back(i);
            }
        }
        for (const auto& moment : moments) {
            draw_moment(moment.second, y);
        }
    }

    /// Gives where the next line may go.
    double draw_legend(double y) {
        static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> bars{
            {{"move", "a move"},
             {"turn", "a turn"},
             {"wait", "the script waits"},
             {"move cut", "cut short"},
             {"turn guess", "its length is estimated"}}};
        double x = left_;
        for (const auto& bar : bars) {
            body_ += fmt::format(R"(<rect class="{}" x="{:.1f}" y="{}" width="22" height="12" rx="3"/>)", bar.first, x,
                                 y - 10);
            write(x + 28, y, R"(class="soft")", bar.second);
            x += 50 + static_cast<double>(bar.second.size()) * cell_width;
        }
        write(left_, y + line, R"(class="soft")",
              "+ created  ·  × removed  ·  ◆ at once  ·  ? only the game knows how long  ·  "
              "a small number counts the marks of one moment");
        return y + 2.5 * line;
    }

    /// Gives the height of the whole picture.
    double draw_notes(double y) {
        if (timeline_.clock.cues().size() > most_cues_in_row) {
            write(margin, y, R"(class="soft")", fmt::format("A row shows its first {} cues.", most_cues_in_row));
            y += line;
        }
        for (const Performer& performer : timeline_.clock.performers()) {
            write(margin, y, R"(font-weight="bold")", shorten_label(describe_actor(performer), widest_actor_name));
            write(left_, y, "", describe_end(performer));
            y += line;
        }
        y += timeline_.doubtful.empty() ? 0 : line / 2;
        std::unordered_set<StepId> listed;
        for (const std::size_t i : timeline_.doubtful) {
            const Cue& cue = timeline_.clock.cues()[i];
            if (listed.insert(cue.step).second) {
                write(margin, y, R"(class="game")", fmt::format("? at {:.2f} s", cue.start));
                write(left_, y, "",
                      fmt::format("{}  ({})", shorten_label(timeline_.texts[i], 64), describe_doubt(cue)));
                y += line;
            }
        }
        return y;
    }

    const Timeline& timeline_;
    double seconds_;
    double left_;
    double width_;
    std::string body_;
};

} // namespace

std::string timeline_as_svg(const Timeline& timeline) { return TimelineDrawing(timeline).draw(); }

} // namespace plotc
