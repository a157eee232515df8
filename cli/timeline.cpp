#include "draw/timeline.hpp"

#include "answers.hpp"
#include "base/unicode.hpp"
#include "driver/stand_in.hpp"
#include "files.hpp"
#include "locale_option.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "system/platform.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct TimelineOptions {
    ProjectOptions project;
    std::optional<std::string> output;
    std::optional<std::string> format;
    std::optional<std::string> start;
    std::vector<std::string> choices;
    std::vector<std::string> values;
    std::string seed = "0";
};

std::string timeline_format(const TimelineOptions& options) {
    if (!options.output) {
        return options.format.value_or("text");
    }
    const std::string extension = file_extension(*options.output);
    if (extension != ".svg" && extension != ".json") {
        throw Failure(fmt::format("cannot write a timeline to {}", *options.output),
                      "name the file something.svg or something.json");
    }
    if (options.format && "." + *options.format != extension) {
        throw Failure(fmt::format("`--format {}` does not go with {}", *options.format, *options.output),
                      "leave out `--format`, since the file's extension tells it");
    }
    return extension.substr(1);
}

/// With no plotc.toml, a lone file is the whole project, but what it plays and declares usually lies beside it.
Compilation compile_cutscene(const Request& request) {
    Compilation alone = compile(open(request));
    const bool is_lone_file = alone.project.files.size() == 1 && !alone.project.files[FileId{0}].is_stdin;
    if (!is_lone_file || !alone.has_errors()) {
        return alone;
    }
    Request wider = request;
    const std::string folder = parent_path(alone.project.files[FileId{0}].path);
    Listing beside;
    try {
        files().list_files(
            folder, [&](const std::string& path) { return path == folder; }, beside);
        for (const std::string& path : beside.files) {
            if (file_extension(path) == ".dlg" || file_extension(path) == ".plot") {
                wider.paths.push_back(path);
            }
        }
        Compilation together = compile(open_project(wider));
        if (!together.has_errors()) {
            log_info("(there is no plotc.toml, so the scripts in the same folder were read too)");
            return together;
        }
    } catch (const Failure& failure) {
        log_detail(failure.what());
    }
    return alone;
}

RunStart find_cutscene(const TimelineOptions& options, const Compilation& compilation) {
    const Story& story = compilation.story;
    const auto start_at = [&](std::string_view written) {
        return read_start(story.bundle, written, "name one of its instances with `--start`");
    };
    if (options.start) {
        return start_at(*options.start);
    }
    const Project& project = compilation.project;
    const std::string given = options.project.paths.empty() ? "." : options.project.paths.front();
    const std::string path = given == "-" ? "" : files().real_path(files().absolute_path(given));
    std::vector<std::string> plots;
    for (const GraphId graph : story.bundle.graphs.ids()) {
        const ProjectFile& file = project.files[story.names.graphs[graph].file];
        const IdRange<NodeId> nodes = story.bundle.graphs[graph].nodes;
        if (given == "-" ? file.is_stdin : file.is_named && files().real_path(file.path) == path) {
            if (nodes.empty()) {
                throw Failure(fmt::format("{} has nothing to play", given), "name a .plot file, or use `--start`");
            }
            return start_at(story.bundle.name_of(graph));
        }
        if (file.is_named && file.language == Language::Plot) {
            plots.push_back(story.bundle.name_of(graph));
        }
    }
    if (plots.size() != 1) {
        throw Failure(fmt::format("{} holds {}", given, count_of(plots.size(), "cutscene")),
                      plots.empty() ? "name a .plot file, or a node with `--start`"
                                    : "name one file, or pick from " + list_names(plots) + " with `--start`");
    }
    return start_at(plots.front());
}

std::vector<std::size_t> timeline_choices(const TimelineOptions& options) {
    std::vector<std::size_t> choices;
    for (const std::string_view item : items_of(options.choices)) {
        choices.push_back(
            static_cast<std::size_t>(std::min<std::uint64_t>(parse_count("--choose", item, 1), SIZE_MAX) - 1));
    }
    return choices;
}

Status run_timeline(const TimelineOptions& options) {
    const std::string format = timeline_format(options);
    const Compilation compilation = compile_cutscene(options.project.request());
    if (compilation.has_errors() || log_level() != LogLevel::Quiet) {
        print_aside(format_pretty(compilation.findings, aside_paint()));
    }
    if (compilation.has_errors()) {
        return Status::Findings;
    }
    const Bundle& bundle = compilation.story.bundle;
    const RunStart start = find_cutscene(options, compilation);
    Player player(bundle, parse_count("--seed", options.seed, 0));
    stand_in_for_game(bundle, player, options.values, {}, log_info);
    const std::vector<std::size_t> choices = timeline_choices(options);
    const Timeline timeline =
        record_timeline(compilation.story, compilation.project.sources, player, start.link, start.arguments, choices);

    const std::size_t terminal = platform::terminal_width(platform::Stream::Output);
    const std::string text =
        format == "svg" ? timeline_as_svg(timeline)
        : format == "json"
            ? timeline_as_json(timeline)
            : timeline_as_text(timeline, output_paint(), terminal > 0 ? std::min<std::size_t>(terminal, 120) : 80);
    if (options.output) {
        const bool wrote = write_output(*options.output, text, timeline_output());
        log_info(fmt::format("{} {}: {}", wrote ? "wrote" : "unchanged", *options.output, describe_length(timeline)));
    } else {
        print(text);
        flush_output();
    }
    std::vector<std::uint64_t> unused;
    for (const std::size_t index : std::span(choices).subspan(timeline.choices_taken)) {
        unused.push_back(std::uint64_t{index} + 1);
    }
    warn_of_unused_choices(unused);
    if (timeline.ending == Timeline::Ending::Menu) {
        log_info("(it stops at a menu; to go on, give the options to take, as in `--choose 1,2`)");
    } else if (timeline.ending == Timeline::Ending::Fault) {
        log_failure(
            fmt::format("{}:{}: {}", timeline.fault_location.file, timeline.fault_location.line, timeline.fault),
            "the timeline stops there");
        return Status::Findings;
    }
    return Status::Clean;
}

} // namespace

Verb timeline_verb() {
    const auto options = std::make_shared<TimelineOptions>();
    return {"timeline",
            "Show who does what when in a cutscene",
            {"plotc timeline story/intro.plot  Show a track for each actor, the length, and where everyone ends up.",
             "plotc timeline story/intro.plot -o intro.svg  Draw the same as a picture.",
             "plotc timeline story --start inn.brawl --format json  Time a node of a dialogue, for a program to read."},
            options->project.describe({
                {"-o,--output", &options->output, "FILE", "Write to this .svg or .json file"},
                {"--format", &options->format, "", "How to print it", {"text", "json", "svg"}},
                {"--start", &options->start, "LINK", "The graph, node or instance to time, in place of the first PATH"},
                {"--choose", &options->choices, "1,3,2", "The options to take at menus, counted from 1"},
                {"--set", &options->values, "NAME=VALUE", "Set a variable, an extern or a game function's result"},
                {"--seed", &options->seed, "N", "The seed for random choices"},
            }),
            [options] { return run_timeline(*options); }};
}

} // namespace plotc::cli
