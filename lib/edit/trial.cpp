// Makes a proposal's edits in memory, and compiles the result.
#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "edit/proposal.hpp"
#include "project/assets.hpp"
#include "project/yarn_project.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

bool is_true_error(const Finding& finding) {
    return finding.severity == Severity::Error && info_of(finding.diagnostic.rule).severity == Severity::Error;
}

void require_editable(const Project& project, Span span, const Proposal& proposal) {
    const ProjectFile& file = project.files[span.file];
    if (file.is_generated) {
        proposal.refuse(fmt::format("{} would have to change, and plotc never writes a Unity asset",
                                    project.file_system->shown_path(file.path)),
                        "make the change in Unity, or first turn the asset into a script with `plotc import`");
    }
    if (file.is_stdin) {
        proposal.refuse("standard input cannot be changed", "name the script or its folder");
    }
}

/// `fmt` puts two spaces before the first tag of any line but a node's, and a tidy file must stay so.
void space_first_tags(const Sources& sources, Edits& edits) {
    std::ranges::stable_sort(edits, {}, &Edit::span);
    for (auto edit = edits.begin(); edit != edits.end(); ++edit) {
        const SourceFile& file = sources[edit->span.file];
        if (!edit->replacement.starts_with(" #") || !edit->span.slice().empty() || file.language == Language::Yarn ||
            file.language == Language::Other) {
            continue;
        }
        const Span start(edit->span.file, {file.line_at(edit->span.begin).begin, edit->span.begin});
        const auto first = std::ranges::lower_bound(edits.begin(), edit, Span(start.file, {start.begin, start.begin}),
                                                    {}, &Edit::span);
        const std::string line = edited_text(file, start.slice(), std::span<const Edit>(first, edit));
        const std::string_view last_word = std::string_view(line).substr(line.find_last_of(" \t") + 1);
        const bool has_tag = last_word.starts_with('#') && is_letter(first_point(last_word.substr(1)).value);
        edit->replacement.insert(0, has_tag || line.starts_with("==") ? "" : " ");
    }
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string converted;
    for (const std::string_view line : split_lines(text)) {
        converted.append(line.substr(0, line.find_first_of("\r\n"))).append(line_end);
    }
    return converted;
}

/// What must come between the text of `file` and a node that is added to it, for one blank line.
std::string gap_before_node(const SourceFile& file) {
    const std::vector<std::string_view> lines = split_lines(file.text);
    if (lines.empty()) {
        return "";
    }
    const std::string line_end(line_end_of(file));
    const bool is_ended = lines.back().find_first_of("\r\n") != std::string_view::npos;
    const bool is_blank = lines.back().find_first_not_of(" \t\r\n") == std::string_view::npos;
    return (is_ended ? "" : line_end) + (is_blank ? "" : line_end);
}

void relocate(const Project& project, const Relocation& relocation, Edits& edits, StoryChange& change) {
    const SourceFile& source = project.sources[relocation.cut.file];
    const auto stays = [&](const Edit& edit) {
        return edit.span.file != relocation.cut.file || edit.span.begin < relocation.text.begin ||
               edit.span.end > relocation.text.end;
    };
    const auto moving = std::stable_partition(edits.begin(), edits.end(), stays);
    Edits carried(moving, edits.end());
    edits.erase(moving, edits.end());
    std::ranges::stable_sort(carried, {}, &Edit::span);
    const std::string text = edited_text(source, relocation.text, carried);
    edits.push_back({relocation.cut, ""});
    if (!project.files.contains(relocation.to)) {
        change.new_files.push_back({relocation.path, with_line_ends(text, line_end_of(source))});
        return;
    }
    const SourceFile& target = project.sources[relocation.to];
    const auto end = static_cast<std::uint32_t>(target.text.size());
    edits.push_back({{relocation.to, {end, end}}, gap_before_node(target) + with_line_ends(text, line_end_of(target))});
}

/// The story is judged with the game as it will be once its code has followed the notes.
void rename_in_host(yarn::Host& host, const Renaming& renaming) {
    const Symbol::Is is = renaming.symbol.is;
    if (is == Symbol::Is::Command || is == Symbol::Is::Function) {
        for (yarn::Definition& each : is == Symbol::Is::Command ? host.defined.commands : host.defined.functions) {
            each.name = each.name == renaming.old_name ? renaming.new_name : each.name;
        }
    } else if (is == Symbol::Is::Node || is == Symbol::Is::Variable) {
        std::ranges::replace(is == Symbol::Is::Node ? host.started_nodes : host.set_variables, renaming.old_name,
                             renaming.new_name);
    }
}

/// Opening a project reads its settings and Yarn's definitions, so compiling alone would not see their edits.
void read_settings_again(Project& project, const StoryChange& change) {
    Diagnostics found_by_compiling;
    for (const FileEdits& edited : change.edits) {
        const ProjectFile& file = project.files[edited.file];
        if (is_definitions_name(file.path)) {
            project.yarn_definitions = {};
            for (const FileId id : project.files.ids()) {
                if (project.files[id].language == Language::Other && is_definitions_name(project.files[id].path)) {
                    yarn::read_definitions(id, project.sources[id], project.yarn_definitions, found_by_compiling);
                }
            }
        } else if (edited.file == FileId{0} && file.language == Language::Other && !file.is_test) {
            Config config = parse_config(edited.file, project.sources[edited.file], found_by_compiling);
            project.config.entries = std::move(config.entries);
            project.config.game = std::move(config.game);
        }
    }
}

Project changed_project(const Project& before, const StoryChange& change, const Proposal& proposal) {
    Project project = with_edits(before, change.edits);
    read_settings_again(project, change);
    for (const NewFile& file : change.new_files) {
        const Language language = language_of(file.path).value_or(Language::Dialogue);
        project.files.add({file.path, language});
        project.sources.add(decode_source(project.file_system->shown_path(file.path), language, file.text));
    }
    for (const FileId id : project.files.ids()) {
        const auto rename = std::ranges::find(change.renames, project.files[id].path, &FileRename::from);
        if (rename != change.renames.end()) {
            project.files[id].path = rename->to;
            project.sources[id].path = project.file_system->shown_path(rename->to);
        }
    }
    if (proposal.renaming) {
        rename_in_host(project.host, *proposal.renaming);
    }
    // Recordings have yet to be renamed, and translations are compared one by one.
    project.checks_translations = false;
    return project;
}

} // namespace

void Proposal::refuse(const std::string& reason, std::string help) const {
    throw Failure(fmt::format("{}: {}", refusal, reason), std::move(help));
}

std::string spell_place(const Project& project, Span span) {
    const Span written = written_span(project, span);
    const Location location = locate(project.sources, std::span(&written, 1)).front();
    return fmt::format("{}:{}", location.file, location.line);
}

std::vector<Slice> find_word(const SourceFile& file, Slice part, std::string_view word) {
    std::vector<Slice> found;
    const std::string_view text = file.view(part);
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + word.size())) {
        if (!is_name_part(last_point(text.substr(0, at)).value) &&
            !is_name_part(first_point(text.substr(at + word.size())).value)) {
            found.push_back(file.slice_of(text.substr(at, word.size())));
        }
    }
    return found;
}

std::string_view line_end_of(const SourceFile& file) {
    const std::string_view rest = std::string_view(file.text).substr(file.line_at(0).end);
    return rest.starts_with("\r\n") ? "\r\n" : (rest.starts_with('\r') ? "\r" : "\n");
}

std::vector<const Finding*> errors_in_scripts(const Compilation& compilation) {
    const Project& project = compilation.project;
    std::vector<const Finding*> errors;
    for (const Finding& finding : compilation.findings) {
        const FileId file = finding.diagnostic.span.file;
        if (is_true_error(finding) && !project.files[file].is_test &&
            finding.diagnostic.rule != Rule::TranslationFile && info_of(finding.diagnostic.rule).phase != Phase::Game &&
            std::ranges::count(project.locales, file, &LocaleFile::file) == 0) {
            errors.push_back(&finding);
        }
    }
    return errors;
}

void require_in_project(const Compilation& compilation, const std::string& path, const Proposal& proposal) {
    const Project& project = compilation.project;
    const std::string& first = project.files[FileId{0}].path;
    const auto yarn_project = std::ranges::find_if(project.files, is_yarn_project_name, &ProjectFile::path);
    const bool has_settings = file_extension(first) == ".toml";
    if (!has_settings && yarn_project == project.files.end()) {
        return; // The project is whatever paths are named.
    }
    Overlay files(*project.file_system);
    files.put(path, "");
    Request request{&files, {yarn_project != project.files.end() ? yarn_project->path : project.root}};
    request.config = has_settings ? std::optional(first) : std::nullopt;
    const Project opened = open_project(request);
    if (std::ranges::count(opened.files, path, &ProjectFile::path) == 0) {
        proposal.refuse(fmt::format("{} would not be a part of the project", files.shown_path(path)),
                        yarn_project != project.files.end() ? "see `sourceFiles` and `excludeFiles` in the .yarnproject"
                                                            : "see `sources`, `exclude` and `plots` in plotc.toml");
    }
}

Trial try_proposal(const Compilation& before, const Proposal& proposal) {
    const Project& project = before.project;
    StoryChange change{{}, proposal.renames, {}, proposal.notes};
    Edits edits = proposal.edits;
    space_first_tags(project.sources, edits);
    if (proposal.relocation) {
        relocate(project, *proposal.relocation, edits, change);
    }
    std::ranges::for_each(edits, [&](const Edit& edit) { require_editable(project, edit.span, proposal); });
    change.edits = edits_by_file(project.sources, std::move(edits));
    std::ranges::sort(change.edits, {}, &FileEdits::file);
    Compilation after = compile(changed_project(project, change, proposal));
    return {std::move(change), std::move(after)};
}

void refuse_new_errors(const Compilation& before, const Compilation& after, const Proposal& proposal) {
    std::map<std::pair<FileId, Rule>, int> known;
    for (const Finding& finding : before.findings) {
        known[{finding.diagnostic.span.file, finding.diagnostic.rule}] += is_true_error(finding) ? 1 : 0;
    }
    for (const Finding& finding : after.findings) {
        if (is_true_error(finding) && --known[{finding.diagnostic.span.file, finding.diagnostic.rule}] < 0) {
            proposal.refuse(
                fmt::format("{} would then have an error: {}", finding.location.file, finding.diagnostic.message),
                proposal.renaming ? "choose another name" : "choose another file, or mend that first");
        }
    }
}

} // namespace plotc
