#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "edit/layout.hpp"
#include "edit/play_calls.hpp"
#include "edit/rewrite.hpp"
#include "files.hpp"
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

using PlayCallsByPath = std::map<std::string, PlayCalls>;

void add_play_calls(const Compilation& whole, PlayCallsByPath& calls) {
    Table<FileId, PlayCalls> of_files = play_calls_of(whole);
    for (const FileId id : of_files.ids()) {
        calls[whole.project.files[id].path].merge(of_files[id]);
    }
}

/// `fmt` reads only the named scripts, unless one of them has such a call.
PlayCallsByPath find_play_calls(const Compilation& parsed, Request request) {
    const auto has_call = [](const Ast& ast) {
        return std::ranges::any_of(ast.statements, [&](const Statement& each) { return is_play_call(ast, each); });
    };
    PlayCallsByPath calls;
    if (std::ranges::none_of(parsed.asts, has_call)) {
        return calls;
    }
    // Standard input cannot be read again.
    if (std::ranges::any_of(parsed.project.files.rows(), &ProjectFile::is_stdin)) {
        add_play_calls(compile(parsed.project), calls);
        return calls;
    }
    request.named_only = false;
    request.search = nullptr;
    try {
        for (const Request& part : split_by_project(request)) {
            add_play_calls(compile(open_project(part)), calls);
        }
    } catch (const Failure&) {
        return {}; // What is wrong with the rest of the project is for `check` to say.
    }
    return calls;
}

/// Standard input is always printed back, so it is among the changes even if it has no edit.
std::vector<FileEdits> plan_layout(const Compilation& parsed, const Request& request, std::size_t& broken) {
    PlayCallsByPath plays = find_play_calls(parsed, request);
    const Project& project = parsed.project;
    Table<FileId, bool> has_error(project.files.size(), false);
    for (const Finding& finding : parsed.findings) {
        has_error[finding.diagnostic.span.file] = true;
    }
    Edits edits;
    for (const Ast& ast : parsed.asts) {
        const bool is_stdin = project.files[ast.file].is_stdin && !project.files[ast.file].is_generated;
        if (has_error[ast.file]) {
            ++broken;
        } else if (is_stdin || is_rewritable(project, ast.file)) {
            append(edits, is_stdin ? Edits{{{ast.file, {}}, ""}} : Edits());
            append(edits, format_script(project.sources[ast.file], ast, plays[project.files[ast.file].path]));
        }
    }
    return edits.empty() ? std::vector<FileEdits>()
                         : prove_edits(compile(project), std::move(edits), Promise::SameStory);
}

/// Gives whether the file was not in the style.
bool format_file(const FmtOptions& options, const Project& project, const FileEdits& change,
                 std::vector<std::string>& staged) {
    const SourceFile& file = project.sources[change.file];
    const std::string text = edited_text(project.sources, change);
    const bool differs = text != file.text;
    if (options.diff || options.check) {
        print(!differs ? ""
                       : (options.diff ? unified_diff(project.sources, change, output_paint())
                                       : printable(file.path) + "\n"));
    } else if (project.files[change.file].is_stdin) {
        print(platform::is_terminal(platform::Stream::Output) ? printable_lines(text)
                                                              : encode_source(text, file.encoding));
    } else {
        stage_edits(writer(), project, change);
        staged.push_back(file.path);
    }
    return differs;
}

Status run_fmt(const FmtOptions& options) {
    std::size_t unformatted = 0;
    std::size_t broken = 0;
    std::vector<std::string> staged;
    Request whole = options.project.request();
    whole.named_only = true;
    for (const Request& request : split_by_project(whole)) {
        const Compilation compilation = parse_only(open(request));
        const Project& project = compilation.project;
        print_aside(format_pretty(compilation.findings, aside_paint()));
        for (const FileEdits& change : plan_layout(compilation, request, broken)) {
            unformatted += format_file(options, project, change, staged) ? 1U : 0U;
        }
    }
    commit_files();
    for (const std::string& path : staged) {
        log_info("formatted " + path);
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
