#include "driver/manuscript_maker.hpp"
#include "files.hpp"
#include "locale_option.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "story_title.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct ScriptOptions {
    ProjectOptions project;
    std::optional<std::string> output;
    std::optional<std::string> format;
    std::optional<std::string> locale;
};

bool wants_html(const ScriptOptions& options) {
    const std::string extension = file_extension(options.output.value_or(""));
    const bool is_html = extension == ".html" || extension == ".htm";
    const bool is_markdown = extension == ".md" || extension == ".markdown";
    if (options.output && !options.format && !is_html && !is_markdown) {
        throw Failure(fmt::format("cannot tell what kind of file {} is", *options.output),
                      "end its name in .html or .md, or give `--format`");
    }
    if (options.format && (*options.format == "html" ? is_markdown : is_html)) {
        throw Failure(fmt::format("`--format {}` does not go with {}", *options.format, *options.output),
                      "leave out `--format`, since the file's extension tells it");
    }
    return is_html || options.format == "html";
}

Status run_script(const ScriptOptions& options) {
    const bool is_html = wants_html(options);
    if (options.output) {
        writer().check_output_name(*options.output, manuscript_output());
    }
    Compilation compilation = compile(open(options.project.request()));
    if (options.locale && compilation.has_errors()) {
        print_aside(format_pretty(compilation.findings, aside_paint()));
        log_warning("a story with errors cannot be translated, so nothing is written");
        return Status::Findings;
    }
    const LocaleId locale = options.locale ? require_locale(compilation.story.bundle, *options.locale) : none<LocaleId>;
    attach_to_scripts(compilation.project, compilation.story, compilation.findings);
    const Manuscript manuscript =
        make_manuscript(compilation, story_title(options.project, compilation.project), locale);
    std::string text = is_html ? manuscript_as_html(manuscript) : manuscript_as_markdown(manuscript);
    if (options.output) {
        const bool wrote = write_output(*options.output, std::move(text), manuscript_output());
        log_info(fmt::format("{} {}: {}", wrote ? "wrote" : "unchanged", *options.output, manuscript.summary));
    } else {
        print(text);
    }
    if (compilation.has_errors()) {
        log_warning(fmt::format("the story has {}; `plotc check` lists them", summarise(compilation.findings)));
    }
    return compilation.has_errors() ? Status::Findings : Status::Clean;
}

} // namespace

Verb script_verb() {
    const auto options = std::make_shared<ScriptOptions>();
    return {"script",
            "Write the story out for a producer or an editor to read",
            {"plotc script story -o script.html  Write a page to read in a browser, or to print.",
             "plotc script story/inn.dlg -o inn.md  Write one file's scenes as Markdown.",
             "plotc script story -o script-ru.html --locale ru  Write a translation."},
            options->project.describe({
                {"-o,--output", &options->output, "FILE", "The .html or .md file to write; without it, it is printed"},
                {"--format", &options->format, "", "In place of the file's ending", {"html", "markdown"}},
                {"--locale", &options->locale, "L", "The language"},
            }),
            [options] { return run_script(*options); }};
}

} // namespace plotc::cli
