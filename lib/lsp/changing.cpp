// What gives edits. The server writes no script itself: the editor makes each change, and can take it back.
#include "edit/fix.hpp"
#include "edit/move.hpp"
#include "edit/rename.hpp"
#include "ide/formatting.hpp"
#include "ide/navigation.hpp"
#include "ide/quick_fixes.hpp"
#include "lsp/diagnostics.hpp"
#include "lsp/methods.hpp"
#include "lsp/uri.hpp"
#include "lsp/workspace_edit.hpp"

#include <fmt/core.h>

namespace plotc::lsp {
namespace {

Subject subject_to_change(const Question& question) {
    std::optional<Subject> subject = Subject::of(question);
    if (!subject || !subject->project.is_current) {
        throw Failure("this file is in no project that can be read as it is now",
                      "mend the mistakes that are shown in it or in plotc.toml first");
    }
    return std::move(*subject);
}

/// The name of the last node that starts on the line of `offset` or above it.
std::optional<Reference> node_above(const Subject& subject, std::uint32_t offset) {
    const std::uint32_t end = subject.compilation.project.sources[subject.file].line_at(offset).end;
    std::optional<Reference> last;
    for (const Reference& use : subject.compilation.story.references) {
        if (use.span.file == subject.file && use.is == Symbol::Is::Node && use.role == NameRole::Declares &&
            use.span.begin <= end && (!last || use.span.begin > last->span.begin)) {
            last = use;
        }
    }
    return last;
}

/// The change's own notes, and one for each script that it changes under another project too.
std::string notes_on(const Question& question, Subject& subject, const StoryChange& change) {
    const Checked& checked = *subject.project.checked;
    const Sources& sources = subject.compilation.project.sources;
    std::string text;
    for (const auto& [span, message] : change.notes) {
        text += (text.empty() ? "" : "\n") + message;
        if (span.exists()) {
            text += fmt::format(" ({}:{})", sources[span.file].path, subject.places.range_of(span).start.line + 1);
        }
    }
    for (const ProjectState& other : question.snapshot.projects) {
        const auto shared = std::ranges::find_if(change.edits, [&](const FileEdits& edits) {
            return sources[edits.file].language != Language::Other &&
                   other.checked->by_real_path.contains(checked.real_paths[edits.file]);
        });
        if (&other != &subject.project && shared != change.edits.end()) {
            text += fmt::format("{}{} also belongs to the project of {}, whose other files are left as they are.",
                                text.empty() ? "" : "\n", sources[shared->file].path,
                                checked.files->shown_path(other.checked->path));
        }
    }
    return text;
}

class CodeActions {
  public:
    explicit CodeActions(const Question& question) : question_(question), editor_(question.editor) {
        json_.begin_array();
    }

    /// Those that are run on save are given only to an editor that names them.
    bool wants(std::string_view kind) const {
        const Json only = question_.params["context"]["only"];
        return only.is_array() ? only.lists(kind) || only.lists(kind.substr(0, kind.find('.')))
                               : !kind.starts_with("source");
    }

    void add_fixes(Places& places, const Sources& sources, FileId file, std::span<const Finding> findings,
                   const std::function<std::vector<ide::QuickFix>(const Finding&)>& fixes_of) {
        constexpr std::size_t most_findings = 50; // A whole file may be selected.
        const Range range = read_range(question_.params["range"]);
        Slice asked{places.offset_of(file, range.start), places.offset_of(file, range.end)};
        const auto is_asked = [&](const Finding& finding) {
            const Span span = marked_span(finding);
            return span.file == file && span.end >= asked.begin && span.begin <= asked.end;
        };
        if (std::ranges::none_of(findings, is_asked)) { // The cursor need only be on its line.
            asked = {sources[file].line_at(asked.begin).begin, sources[file].line_at(asked.end).end};
        }
        std::size_t taken = 0;
        for (const Finding& finding : findings) {
            if (!is_asked(finding) || ++taken > most_findings) {
                continue;
            }
            for (ide::QuickFix& fix : fixes_of(finding)) {
                StoryChange change{edits_by_file(sources, std::move(fix.edits))};
                if (fix.new_file) {
                    change.new_files.push_back({fix.new_file->path, fix.new_file->text});
                }
                if (begin_edit(fix.title, "quickfix", places, sources, change)) {
                    write_diagnostic(json_.key("diagnostics").begin_array(), editor_, places, finding);
                    json_.end().key("isPreferred").boolean(fix.is_preferred).end();
                }
            }
        }
    }

    void add_fix_all(Subject& subject) {
        Edits edits = find_fixes(subject.compilation);
        std::erase_if(edits, [&](const Edit& edit) { return edit.span.file != subject.file; });
        if (!edits.empty() &&
            begin_edit("Make the fixes that are safe", "source.fixAll", subject.places,
                       subject.compilation.project.sources,
                       {prove_edits(subject.compilation, std::move(edits), Promise::StillCompiles)})) {
            json_.end();
        }
    }

    /// A move is proved by compiling again, so it is worked out only once it is picked.
    void add_moves(Subject& subject) {
        constexpr std::size_t most_files = 12;
        const Project& project = subject.compilation.project;
        const std::uint32_t offset = subject.offset_of(question_.params["range"]["start"]);
        const std::optional<Reference> node = node_above(subject, offset);
        if (!node || project.sources[subject.file].line_at(offset).begin > node->span.begin) {
            return;
        }
        const ProjectFile& own = project.files[subject.file];
        const std::string folder = parent_path(own.path);
        std::vector<std::string> paths;
        for (const ProjectFile& file : project.files) {
            if (file.language == own.language && !file.is_generated && &file != &own &&
                file_extension(file.path) == file_extension(own.path)) {
                paths.push_back(file.path);
            }
        }
        std::stable_partition(paths.begin(), paths.end(),
                              [&](const std::string& path) { return parent_path(path) == folder; });
        paths.resize(std::min(paths.size(), most_files));
        const std::string_view name = project.sources[subject.file].view(node->span.slice());
        const std::string fresh = child_path(folder, std::string(name) + file_extension(own.path));
        if (editor_.can.creates_files && project.file_system->kind_of(fresh) == FileKind::Missing &&
            path_of_uri(subject.places.uri_of(subject.file))) {
            paths.push_back(fresh);
        }
        for (const std::string& path : paths) {
            const std::string title = fmt::format("Move `{}` to {}{}", name, path == fresh ? "a new file, " : "",
                                                  relative_path(path, folder));
            json_.begin_object().key("title").string(title).key("kind").string("refactor.move").key("command");
            json_.begin_object().key("title").string(title).key("command").string(move_command).key("arguments");
            json_.begin_array().begin_object().key("uri").string(subject.places.uri_of(subject.file));
            write_position(json_.key("position"), subject.places.range_of(node->span).start);
            json_.key("to").string(editor_.uri_of(path, "")).end().end().end().end();
        }
    }

    Answer finish() { return {std::move(json_.end().text())}; }

  private:
    /// What the editor could not do is not offered.
    bool begin_edit(std::string_view title, std::string_view kind, Places& places, const Sources& sources,
                    const StoryChange& change) {
        try {
            const std::string edit = workspace_edit(editor_, places, sources, change);
            json_.begin_object().key("title").string(title).key("kind").string(kind).key("edit").literal(edit);
            return true;
        } catch (const Failure&) {
            return false;
        }
    }

    const Question& question_;
    const Editor& editor_;
    JsonWriter json_;
};

} // namespace

Answer answer_formatting(const Question& question) {
    std::optional<Subject> subject = Subject::of(question);
    if (!subject) {
        return {};
    }
    JsonWriter json;
    return {std::move(
        write_text_edits(json, subject->places, ide::formatting_of(subject->compilation, subject->file)).text())};
}

Answer answer_code_actions(const Question& question) {
    CodeActions actions(question);
    for (const Obstacle& obstacle : question.snapshot.obstacles) {
        if (!obstacle.causes || !actions.wants("quickfix")) {
            continue;
        }
        const Sources& sources = *obstacle.causes->sources;
        Places places(question.editor, sources, *obstacle.files);
        for (const FileId file : sources.ids()) {
            if (question.document() != nullptr && places.document_of(file) == question.document()) {
                actions.add_fixes(places, sources, file, obstacle.causes->findings,
                                  [&](const Finding& finding) { return ide::quick_fixes(sources, finding); });
            }
        }
    }
    std::optional<Subject> subject = Subject::of(question);
    if (!subject || !subject->project.is_current) {
        return actions.finish();
    }
    const Compilation& compilation = subject->compilation;
    if (actions.wants("quickfix")) {
        for (const std::vector<Finding>* findings :
             {&compilation.findings, subject->project.proved ? &subject->project.proved->findings : nullptr}) {
            actions.add_fixes(subject->places, compilation.project.sources, subject->file,
                              findings != nullptr ? std::span(*findings) : std::span<const Finding>(),
                              [&](const Finding& finding) { return ide::quick_fixes(compilation, finding); });
        }
    }
    if (actions.wants("refactor.move") && question.editor.can.applies_edits) {
        actions.add_moves(*subject);
    }
    if (actions.wants("source.fixAll")) {
        actions.add_fix_all(*subject);
    }
    return actions.finish();
}

Answer answer_prepare_rename(const Question& question) {
    Subject subject = subject_to_change(question);
    const std::optional<Reference> name =
        ide::symbol_at(subject.compilation, subject.file, subject.offset_of(question.params["position"]));
    if (!name) {
        return {};
    }
    if (const std::optional<Failure> obstacle = obstacle_to_rename(subject.compilation, name->symbol())) {
        throw Failure(*obstacle);
    }
    JsonWriter json;
    subject.places.write(json.begin_object().key("range"), name->span).key("placeholder");
    return {std::move(
        json.string(subject.compilation.project.sources[subject.file].view(name->span.slice())).end().text())};
}

Answer answer_rename(const Question& question) {
    const std::string& new_name = question.params["newName"].text();
    Subject subject = subject_to_change(question);
    const std::optional<Reference> name =
        ide::symbol_at(subject.compilation, subject.file, subject.offset_of(question.params["position"]));
    if (!name) {
        throw Failure("there is no name here to change");
    }
    const StoryChange change = rename_symbol(subject.compilation, name->symbol(), new_name);
    return {workspace_edit(question.editor, subject.places, subject.compilation.project.sources, change), "",
            notes_on(question, subject, change)};
}

Answer answer_move(const Question& question) {
    const std::optional<std::string> to = path_of_uri(question.params["to"].text());
    if (!to) {
        throw ProtocolError(ErrorCode::InvalidParams, "`to` must be the URI of a file");
    }
    if (!question.editor.can.applies_edits) {
        throw Failure("this editor cannot be asked to change files", "run `plotc move` in a terminal");
    }
    Subject subject = subject_to_change(question);
    const std::optional<Reference> node = node_above(subject, subject.offset_of(question.params["position"]));
    if (!node) {
        throw Failure("there is no node here to move", "put the cursor in one");
    }
    const Project& project = subject.compilation.project;
    const std::string path = project.file_system->stored_path(*to);
    const auto& files = subject.project.checked->by_real_path;
    const auto known = files.find(project.file_system->real_path(path));
    const StoryChange change = move_node(subject.compilation, NodeId{node->index},
                                         known != files.end() ? project.files[known->second].path : path);
    return {"null", workspace_edit(question.editor, subject.places, project.sources, change),
            notes_on(question, subject, change)};
}

} // namespace plotc::lsp
