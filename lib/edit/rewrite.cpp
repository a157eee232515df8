#include "edit/rewrite.hpp"

#include "emit/binary.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Their words may quote a line's layout, so errors are told apart by file and rule alone.
std::vector<std::pair<FileId, Rule>> errors_of(const Compilation& compilation) {
    std::vector<std::pair<FileId, Rule>> errors;
    for (const Finding& finding : compilation.findings) {
        // A warning that plotc.toml raises to an error may well be one that the edits remove.
        if (info_of(finding.diagnostic.rule).severity == Severity::Error) {
            errors.emplace_back(finding.diagnostic.span.file, finding.diagnostic.rule);
        }
    }
    std::ranges::sort(errors);
    return errors;
}

bool keeps(Promise promise, const Compilation& before, const Compilation& after) {
    switch (promise) {
    case Promise::SameStory:
        return errors_of(after) == errors_of(before) &&
               write_binary(after.story.bundle) == write_binary(before.story.bundle);
    case Promise::StillCompiles: return !errors_of(before).empty() || errors_of(after).empty();
    }
    return false;
}

} // namespace

bool is_rewritable(const Project& project, FileId file) {
    const ProjectFile& found = project.files[file];
    return found.is_named && !found.is_stdin && !found.is_generated && found.language != Language::Other &&
           !project.sources[file].unreadable;
}

Project with_edits(Project project, std::span<const FileEdits> changes) {
    for (const FileEdits& change : changes) {
        project.sources[change.file].text = edited_text(project.sources, change);
    }
    return project;
}

std::vector<FileEdits> prove_edits(const Compilation& before, Edits edits, Promise promise) {
    const Sources& sources = before.project.sources;
    std::vector<FileEdits> changes = edits_by_file(sources, std::move(edits));
    if (!changes.empty() && !keeps(promise, before, compile(with_edits(before.project, changes)))) {
        throw Failure(changes.size() == 1 ? fmt::format("rewriting {} would change the story, so no file was written",
                                                        sources[changes.front().file].path)
                                          : "rewriting these scripts would change the story, so no file was written",
                      "this is a bug in plotc; name one file at a time to rewrite the others");
    }
    return changes;
}

void stage_edits(FileWriter& writer, const Project& project, const FileEdits& change) {
    const SourceFile& file = project.sources[change.file];
    writer.add_rewrite(project.files[change.file].path, encode_source(file.text, file.encoding),
                       encode_source(edited_text(project.sources, change), file.encoding));
}

void stage_new_script(FileWriter& writer, const std::string& path, std::string text, bool may_replace) {
    const FileSystem& files = writer.view();
    const bool replaces = may_replace && files.kind_of(path) == FileKind::File;
    if (replaces && language_of(files.real_path(path)) != Language::Dialogue) {
        throw Failure(fmt::format("{} is a link to {}, which is no .dlg script, so nothing was written", path,
                                  files.shown_path(files.real_path(files.absolute_path(path)))),
                      "delete the link, or write the scripts elsewhere");
    }
    writer.add_rewrite(path, replaces ? files.read(path, max_file_bytes).bytes : std::nullopt, std::move(text));
}

} // namespace plotc
