#include "driver/bundle_file.hpp"
#include "files.hpp"
#include "locale_option.hpp"
#include "output.hpp"
#include "play_session.hpp"
#include "plotc/locale.hpp"
#include "record_file.hpp"
#include "replay.hpp"
#include "strings/pseudo_locale.hpp"

namespace plotc::cli {
namespace {

/// Any file that is no script is taken for a bundle, whose loader then says what it is.
bool names_bundle(const ProjectOptions& options) {
    return options.paths.size() == 1 && !options.named_as && files().kind_of(options.paths.front()) == FileKind::File &&
           !is_source_name(options.paths.front());
}

bool wants_pseudo(const PlayOptions& options) {
    const auto is_pseudo = [](std::string_view name) { return normal_locale(name) == pseudo_locale; };
    return is_pseudo(options.locale.value_or("")) ||
           std::ranges::any_of(items_of(options.choices),
                               [&](std::string_view item) { return is_pseudo(locale_in_answer(item).value_or("")); });
}

void check_recording(const PlayOptions& options, const Bundle& bundle) {
    if (options.saves.load) {
        throw Failure("a test begins with a new game, so --record does not go with --load",
                      "give the state with --set and the place with --start");
    }
    if (options.saliency != saliency_names.front() && bundle.dialect().picks_by_saliency && !options.replay) {
        throw Failure("a test picks as Yarn does by default, so --record does not go with --saliency");
    }
    check_record_file(*options.record);
}

Status play_bundle(const PlayOptions& options, Bundle& bundle, const Compilation* compilation) {
    if (options.replay && options.locale) {
        throw Failure("a witness is replayed as the story was written", "leave out --locale");
    }
    if (options.record) {
        check_recording(options, bundle);
    }
    if (wants_pseudo(options)) {
        add_pseudo_locale(bundle);
    }
    return options.replay ? replay_witness(bundle, *options.replay, options.format == "json", options.record)
                          : play_session(options, bundle, compilation);
}

Status run_play(const PlayOptions& options) {
    if (names_bundle(options.project)) {
        Bundle& bundle = keep_until_exit(read_bundle(files(), options.project.paths.front()));
        return play_bundle(options, bundle, nullptr);
    }
    Request request = options.project.request();
    request.reads_game = options.replay.has_value(); // A witness may start where only the game does.
    if (options.locale) {
        request.checks_translations = true;
        request.checked_locales = {*options.locale};
    }
    Compilation compilation = compile(open(request));
    if (compilation.has_errors() || log_level() != LogLevel::Quiet) {
        print_aside(format_pretty(compilation.findings, aside_paint()));
    }
    return compilation.has_errors() ? Status::Findings : play_bundle(options, compilation.story.bundle, &compilation);
}

} // namespace

Verb play_verb() {
    const auto options = std::make_shared<PlayOptions>();
    return {
        "play",
        "Play a project or a bundle in the terminal",
        {"plotc play story  Play from the story's entry, choosing with the keyboard.",
         "plotc play story --start inn.cellar --set gold=50  Start somewhere else, and richer.",
         "plotc play story --record story/good.playtest  Write what you play as a test. At a menu, try `help`.",
         "plotc play story --locale pseudo  Try accented, longer text; or name a translation, such as ru.",
         "plotc play story --load slot.json --save slot.json  Go on from a save, and save again on stopping.",
         "plotc play story.plotb --choose 1,3,2 --format json  Print a transcript of a bundle, one event a line."},
        options->project.describe({
            {"--start", &options->starts, "LINK",
             "Where to start: `graph`, `graph.node`, `node(1, 2)` or a Yarn title; several run in turn"},
            {"--choose", &options->choices, "1,3,2", "The options to take, counted from 1"},
            {"--locale", &options->locale, "L",
             "The language; switch with `locale L` at a menu, or `locale=L` in --choose"},
            {"--seed", &options->seed, "N", "The seed for random choices"},
            {"--saliency",
             &options->saliency,
             "",
             "How Yarn's line and node groups pick",
             {saliency_names.begin(), saliency_names.end()}},
            {"--set", &options->values, "NAME=VALUE", "Set a variable, an extern or a game function's result"},
            {"--state", &options->states, "ANIMATOR=PATH", "Report an animator's state"},
            {"--replay", &options->replay, "FILE", "Play a witness that `plotc verify` gave"},
            {"--record", &options->record, "FILE", "Add the playthrough to this .playtest file, as a test"},
            {"--load", &options->saves.load, "FILE", "Go on from a save; with --start, begin a new run in its state"},
            {"--save", &options->saves.save, "FILE", "Write a save when the story ends or you stop at a menu"},
            {"--format", &options->format, "", "How to print the events; `json` never prompts", {"text", "json"}},
        }),
        [options] { return run_play(*options); }};
}

} // namespace plotc::cli
