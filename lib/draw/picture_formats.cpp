// A Picture as DOT and as Mermaid, and as SVG by way of Graphviz. Script text only ever lands in a label, escaped.
#include "base/failure.hpp"
#include "base/unicode.hpp"
#include "draw/label.hpp"
#include "draw/picture.hpp"
#include "system/process.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view error_colour = "#c62828";
constexpr std::string_view warning_colour = "#c77700";
/// By Arrow::Look.
constexpr std::array<std::string_view, 4> arrow_names{"flow", "option", "play", "dangling"};
constexpr std::array<std::string_view, 4> arrow_colours{"#5d6676", "#1d7a4d", "#7a52b8", error_colour};

/// What colour alone would not tell everyone.
std::string remark_on(const Box& box) {
    if (box.title.empty()) {
        return "";
    }
    const std::string trouble = box.is_unreachable                     ? "unreachable"
                                : box.trouble == Box::Trouble::Error   ? "has errors"
                                : box.trouble == Box::Trouble::Warning ? "has warnings"
                                                                       : "";
    return box.is_entry ? "entry" + (trouble.empty() ? "" : ", " + trouble) : trouble;
}

std::string_view trouble_class(const Box& box) {
    if (box.trouble == Box::Trouble::Error) {
        return "error";
    }
    return box.is_unreachable ? "unreachable" : (box.trouble == Box::Trouble::Warning ? "warning" : "");
}

/// Graphviz reads `\N` and the like even in its HTML labels.
std::string dot_text(std::string_view text) {
    std::string escaped;
    for (const char c : escape_markup(text)) {
        escaped += c == '\\' ? "\\\\" : (c == ']' ? "&#93;" : std::string(1, c));
    }
    return escaped;
}

std::string label_of(const Box& box, const std::function<std::string(std::string_view)>& escape) {
    std::string label = box.title.empty() ? "" : "<b>" + escape(box.title) + "</b>";
    for (const std::string& line : box.lines) {
        label += (label.empty() ? "" : "<br/>") + escape(line);
    }
    const std::string remark = remark_on(box);
    return remark.empty() ? label : label + "<br/><i>" + remark + "</i>";
}

std::string label_of(const Arrow& arrow, const std::function<std::string(std::string_view)>& escape) {
    return label_of(Box{{}, "", arrow.lines}, escape);
}

/// In inches. A viewer may set the words in a wider font than Graphviz measured, and the widest common ones take this.
double least_width(const Box& box) {
    constexpr double cell = 12 * 0.62 / 72;
    constexpr double bold_cell = 12 * 0.72 / 72;
    double widest = static_cast<double>(display_width(box.title)) * bold_cell;
    for (const std::string& line : box.lines) {
        widest = std::max(widest, static_cast<double>(display_width(line)) * cell);
    }
    return widest + 0.2;
}

std::string dot_box(const Box& box, std::size_t index) {
    const BoxStyle& style = style_of(box.look);
    const std::string_view trouble = trouble_class(box);
    const std::string label = label_of(box, dot_text);
    const bool is_small = box.look == Box::Look::End || box.look == Box::Look::Elsewhere;
    const std::string size =
        box.look == Box::Look::Fork
            ? ", width=0.22, height=0.22"
            : fmt::format(", width={:.2f}{}", least_width(box), is_small ? ", fontsize=10, margin=\"0.1,0.04\"" : "");
    return fmt::format(
        "b{0} [id=\"b{0}\", class=\"{1} {2}\", label={3}, shape={4}, style=\"{5}{6}\", fillcolor=\"{7}\", "
        "color=\"{8}\", penwidth={9}{10}];\n",
        index, style.name, box.is_unreachable && trouble == "error" ? "unreachable error" : trouble,
        label.empty() ? "\"\"" : "<" + label + ">", style.dot_shape, style.dot_style,
        box.is_unreachable ? ",dashed" : "", box.is_unreachable ? "#eeeeee" : style.fill,
        trouble.empty() ? style.stroke : (trouble == "error" ? error_colour : warning_colour),
        !trouble.empty() || box.is_entry || box.look == Box::Look::Missing ? 2.5 : 1.0, size);
}

/// Mermaid has its own entities, and reads Markdown, HTML, icons and mathematics in labels.
std::string mermaid_text(std::string_view text) {
    std::string escaped;
    char before = ' ';
    const bool names_icon = text.find(":fa-") != std::string_view::npos;
    for (const char c : text) {
        // `$$` starts a formula even when it is written as entities, so a zero-width space parts the two.
        escaped += std::exchange(before, c) == '$' && c == '$' ? "#8203;" : "";
        const bool is_syntax = std::string_view("\"#&<>`\\*_$%|[]{};~").find(c) != std::string_view::npos;
        escaped += is_syntax || (c == ':' && names_icon) ? fmt::format("#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

/// The boxes' lines, with those of each group between `open` and `close`.
std::string grouped_boxes(const Picture& picture, const std::function<std::string(const Box&, std::size_t)>& line,
                          const std::function<std::string(FileId, const std::string&)>& open, std::string_view close) {
    std::map<FileId, std::vector<std::size_t>> members;
    for (std::size_t i = 0; i < picture.boxes.size(); ++i) {
        members[picture.groups.empty() ? none<FileId> : picture.boxes[i].group].push_back(i);
    }
    std::string text;
    for (const auto& [group, boxes] : members) {
        // A frame around a lone cutscene would only repeat its name.
        const bool is_framed =
            group != none<FileId> && (boxes.size() > 1 || picture.boxes[boxes[0]].title != picture.groups.at(group));
        text += is_framed ? open(group, picture.groups.at(group)) : "";
        for (const std::size_t i : boxes) {
            text += (is_framed ? "    " : "  ") + line(picture.boxes[i], i);
        }
        text += is_framed ? close : "";
    }
    return text;
}

/// Graphviz titles each shape with its id, which a viewer would show as a tooltip.
std::string without_titles(std::string_view svg) {
    constexpr std::string_view closer = "</title>";
    std::string kept;
    for (std::size_t at = 0;
         (at = svg.find("<title>")) != std::string_view::npos && svg.find(closer, at) != std::string_view::npos;) {
        kept += svg.substr(0, at);
        svg.remove_prefix(svg.find(closer, at) + closer.size());
    }
    return kept.append(svg);
}

} // namespace

const BoxStyle& style_of(Box::Look look) {
    static constexpr std::array<BoxStyle, 10> styles{{
        {"scene", "folder", "filled", "[", "]", "#e3edfc", "#3567b5"},
        {"npc", "box", "filled", "[", "]", "#e3edfc", "#3567b5"},
        {"player", "rect", "filled,rounded", "{{", "}}", "#dff5e8", "#1d7a4d"},
        {"narration", "note", "filled", "(", ")", "#fbf7ea", "#8d8260"},
        {"command", "component", "filled", "[[", "]]", "#efe8fa", "#7a52b8"},
        {"header", "tab", "filled", "[/", "/]", "#e4e7ee", "#3c4454"},
        {"fork", "diamond", "filled", "{", "}", "#5d6676", "#5d6676"},
        {"finish", "ellipse", "filled", "([", "])", "#e4e7ee", "#5d6676"},
        {"elsewhere", "box", "filled,rounded,dotted", ">", "]", "#ffffff", "#3567b5"},
        {"missing", "box", "filled,dashed", "[", "]", "#fde4e4", error_colour},
    }};
    return styles.at(raw(look));
}

std::string picture_as_dot(const Picture& picture) {
    std::string text = "digraph story {\n"
                       "  graph [fontname=\"Helvetica,Arial,sans-serif\", fontsize=13, fontcolor=\"#5d6676\", pad=0.2, "
                       "nodesep=0.3, ranksep=0.35];\n"
                       "  node [fontname=\"Helvetica,Arial,sans-serif\", fontsize=12, fontcolor=\"#1f2430\", "
                       "margin=\"0.15,0.08\", width=0.4, height=0.25];\n"
                       "  edge [fontname=\"Helvetica,Arial,sans-serif\", fontsize=10, arrowsize=0.7];\n";
    if (!picture.caption.empty()) {
        text += fmt::format("  graph [label=<{}>, labelloc=t, labeljust=l, rankdir=LR, nodesep=0.12, ranksep=0.7];\n",
                            dot_text(picture.caption));
    }
    // Graphviz breaks loops starting from the first box that it hears of, so naming the entries puts them on top.
    for (std::size_t i = 0; i < picture.boxes.size(); ++i) {
        text += picture.boxes[i].is_entry ? fmt::format("  b{};\n", i) : "";
    }
    text += grouped_boxes(
        picture, dot_box,
        [](FileId file, const std::string& name) {
            return fmt::format(
                "  subgraph cluster_{} {{\n    graph [label=<{} >, labeljust=l, style=\"rounded,filled\", "
                "color=\"#d5dae3\", fillcolor=\"#f8f9fb\"];\n",
                raw(file), dot_text(name));
        },
        "  }\n");
    for (const Arrow& arrow : picture.arrows) {
        const std::string label = label_of(arrow, [](std::string_view line) { return " " + dot_text(line) + " "; });
        const bool is_dashed = arrow.look == Arrow::Look::Play || arrow.look == Arrow::Look::Dangling;
        text +=
            fmt::format("  b{0} -> b{1} [class=\"{2} from_b{0} to_b{1}\", color=\"{3}\", fontcolor=\"{3}\"{4}{5}];\n",
                        arrow.from, arrow.to, arrow_names.at(raw(arrow.look)), arrow_colours.at(raw(arrow.look)),
                        is_dashed ? ", style=dashed" : "", label.empty() ? "" : ", label=<" + label + ">");
    }
    return text + "}\n";
}

std::string picture_as_mermaid(const Picture& picture) {
    std::string text = "flowchart TD\n";
    text += grouped_boxes(
        picture,
        [](const Box& box, std::size_t index) {
            const BoxStyle& style = style_of(box.look);
            const std::string label = label_of(box, mermaid_text);
            return fmt::format("b{}{}\"{}\"{}:::{}\n", index, style.mermaid_open, label.empty() ? "#160;" : label,
                               style.mermaid_close, style.name);
        },
        [](FileId file, const std::string& name) {
            return fmt::format("  subgraph g{} [\"{} \"]\n", raw(file), mermaid_text(name));
        },
        "  end\n");
    for (const Arrow& arrow : picture.arrows) {
        const std::string label = label_of(arrow, mermaid_text);
        static constexpr std::array<std::string_view, 4> lines{"-->", "==>", "-.->", "-.-x"};
        text += fmt::format("  b{} {}{} b{}\n", arrow.from, lines.at(raw(arrow.look)),
                            label.empty() ? "" : "|\"" + label + "\"|", arrow.to);
    }
    for (std::uint32_t look = 0; look <= raw(Box::Look::Missing); ++look) {
        const BoxStyle& style = style_of(static_cast<Box::Look>(look));
        text += fmt::format("  classDef {} fill:{},stroke:{},color:#1f2430\n", style.name, style.fill, style.stroke);
    }
    for (std::size_t i = 0; i < picture.boxes.size(); ++i) {
        if (const std::string_view trouble = trouble_class(picture.boxes[i]); !trouble.empty()) {
            text += fmt::format("  style b{} stroke:{},stroke-width:3px{}\n", i,
                                trouble == "error" ? error_colour : warning_colour,
                                picture.boxes[i].is_unreachable ? ",fill:#eeeeee,stroke-dasharray:5 4" : "");
        }
    }
    return text;
}

std::string picture_as_svg(Picture picture) {
    constexpr std::size_t most_boxes = 15'000;
    untangle(picture);
    if (picture.boxes.size() > most_boxes) {
        throw Failure(fmt::format("{} boxes are too many for one picture", picture.boxes.size()),
                      "write an .html page, or draw less with `--level`, or with `--from` and `--depth`");
    }
    std::vector<std::string> command{"dot", "-Tsvg"};
    if (picture.is_large()) {
        // Graphviz's last rounds of straightening take most of its time, and separate pieces are quicker one by one.
        command.insert(command.end(), {"-Gnslimit=0.2", "-Gmclimit=0.1", "-Gpack=30", "-Gpackmode=array"});
    }
    std::optional<platform::Finished> run = platform::run_program(command, picture_as_dot(picture));
    if (run && !run->succeeded) {
        // Some versions of Graphviz give up on frames, or on curves through a hasty layout. Plainer is better than
        // none.
        picture.groups.clear();
        command.emplace_back("-Gsplines=line");
        run = platform::run_program(command, picture_as_dot(picture));
    }
    if (!run) {
        throw Failure("Graphviz lays out .svg, and its program `dot` was not found",
                      "install it (`apt install graphviz`, `brew install graphviz`, or from graphviz.org), or write "
                      ".html, .dot or .mmd, which need nothing");
    }
    if (!run->succeeded || run->output.find("</svg>") == std::string::npos) {
        throw Failure(fmt::format("Graphviz's `dot` failed with {}: {}", run->ending,
                                  shorten_label(run->errors.substr(0, run->errors.find('\n')), 200)),
                      "draw less with `--level`, or with `--from` and `--depth`; or write .dot or .mmd");
    }
    return without_titles(run->output);
}

} // namespace plotc
