#include "base/unicode.hpp"
#include "edit/edits.hpp"
#include "edit/fix.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "report/diff.hpp"
#include "system/platform.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct FmtOptions {
    ProjectOptions project;
    bool check = false;
    bool diff = false;
};

std::string printable_lines(std::string_view text) {
    std::string safe;
    for (const std::string_view line : split_lines(text)) {
        safe += printable(line.substr(0, line.find_first_of("\r\n"))) + "\n";
    }
    return safe;
}

/// Gives whether the file was not in the style.
bool format_file(const FmtOptions& options, const Project& project, const Ast& ast) {
    const SourceFile& file = project.sources[ast.file];
    const std::vector<LineChange> lines = format_lines(file, ast);
    const std::string text = formatted_text(lines);
    const bool differs = text != file.text;
    if (options.diff || options.check) {
        print(!differs ? ""
                       : (options.diff ? unified_diff(file.path, lines, output_paint()) : printable(file.path) + "\n"));
    } else if (project.files[ast.file].is_stdin) {
        print(platform::is_terminal(stdout) ? printable_lines(text) : encode_source(text, file.encoding));
    } else if (differs) {
        write_file(project.files[ast.file].path, encode_source(text, file.encoding), Durability::Precious);
        log_info("formatted " + file.path);
    }
    return differs;
}

Status run_fmt(const FmtOptions& options) {
    std::size_t unformatted = 0;
    std::size_t broken = 0;
    Request whole = options.project.request();
    whole.named_only = true;
    for (const Request& request : split_by_project(whole)) {
        const Compilation compilation = parse_only(open(request));
        const Project& project = compilation.project;
        print_aside(format_pretty(compilation.findings, aside_paint()));
        Table<FileId, bool> has_error(project.files.size(), false);
        for (const Finding& finding : compilation.findings) {
            has_error[finding.diagnostic.span.file] = true;
        }
        for (const Ast& ast : compilation.asts) {
            if (has_error[ast.file]) {
                ++broken;
            } else if (is_rewritable(project, ast.file) ||
                       (project.files[ast.file].is_stdin && !project.files[ast.file].is_generated)) {
                unformatted += format_file(options, project, ast) ? 1U : 0U;
            }
        }
    }
    const bool only_looks = options.check || options.diff;
    if (only_looks && unformatted > 0) {
        log_info(fmt::format("{} would change; `plotc fmt` rewrites {}", count_of(unformatted, "file"),
                             unformatted == 1 ? "it" : "them"));
    }
    if (broken > 0) {
        log_info(fmt::format("{} with errors left alone", count_of(broken, "file")));
    }
    return broken > 0 || (only_looks && unformatted > 0) ? Status::Findings : Status::Clean;
}

} // namespace

Verb fmt_verb() {
    const auto options = std::make_shared<FmtOptions>();
    return {"fmt",
            "Lay scripts out in the one style",
            {"plotc fmt story  Rewrite the scripts that are not in the style.",
             "plotc fmt --diff story/inn.dlg  Show what would change, and change nothing."},
            options->project.describe({
                {"--check", &options->check, "", "Write nothing; list the files that would change, with status 1"},
                {"--diff", &options->diff, "", "The same, with the changes as a unified diff"},
            }),
            [options] { return run_fmt(*options); }};
}

} // namespace plotc::cli
