#include "lsp/canvas_answers.hpp"

#include "base/unicode.hpp"
#include "cards/cutscene.hpp"
#include "cards/web_app.hpp"
#include "edit/proposal.hpp"
#include "ide/completion.hpp"
#include "ide/quick_fixes.hpp"
#include "lsp/canvas_params.hpp"
#include "lsp/uri.hpp"

#include <fmt/core.h>

namespace plotc::lsp {
namespace {

/// The one that is named, or else the one that has the file `uri`, or else the first that has a script.
const ProjectState* project_for(const CanvasQuestion& question) {
    const std::vector<ProjectState>& all = question.snapshot.projects;
    const Json id = question.params["project"];
    auto found = std::ranges::find_if(
        all, [&](const ProjectState& one) { return id.is_text() && one.checked->path == id.text(); });
    if (const auto path = question.params["uri"].is_text() ? path_of_uri(question.params["uri"].text()) : std::nullopt;
        path && !all.empty()) {
        if (const ProjectState* holder = question.snapshot.find(all.front().checked->files->real_path(*path)).project) {
            return holder;
        }
    }
    if (found == all.end()) {
        found =
            std::ranges::find_if(all, [](const ProjectState& one) { return !one.checked->compilation.asts.empty(); });
    }
    return found != all.end() ? &*found : nullptr;
}

const ProjectState& current_project(const CanvasQuestion& question) {
    const ProjectState* project = project_for(question);
    if (project == nullptr || !project->is_current) {
        throw Failure(question.snapshot.obstacles.empty() ? "there is no story here yet"
                                                          : question.snapshot.obstacles.front().message);
    }
    return *project;
}

const Compilation& compilation_for(const CanvasQuestion& question) {
    return current_project(question).checked->compilation;
}

std::string title_of(const Checked& checked) {
    return std::string(checked.files->kind_of(checked.path) == FileKind::Folder ? file_name(checked.path)
                                                                                : file_stem(checked.path));
}

CanvasAnswer answer_story(const CanvasQuestion& question) {
    const ProjectState* project = project_for(question);
    JsonWriter json;
    json.begin_object().key("projects").begin_array();
    for (const ProjectState& one : question.snapshot.projects) {
        if (!one.checked->compilation.asts.empty()) {
            json.begin_object().key("id").string(one.checked->path).key("title").string(title_of(*one.checked)).end();
        }
    }
    json.end().key("undo").string(question.undo).key("redo").string(question.redo);
    if ((project == nullptr || !project->is_current) && !question.snapshot.obstacles.empty()) {
        json.key("obstacle").string(question.snapshot.obstacles.front().message);
    }
    if (project == nullptr) {
        return {std::move(json.key("verify").string("idle").end().text())};
    }
    const Checked& checked = *project->checked;
    cards::StoryOptions options{title_of(checked)};
    std::ranges::for_each(question.params["known"].items(),
                          [&](const Json& stamp) { options.known.insert(stamp.text()); });
    options.uri_of = [&](FileId file) {
        return question.editor.uri_of(checked.compilation.project.files[file].path, checked.real_paths[file]);
    };
    if (project->proved) {
        options.proofs = project->proved->proofs;
        json.key("verdict").string(project->proved->verdict);
    }
    json.key("verify").string(project->proved ? "done" : (question.is_searching ? "running" : "idle"));
    json.key("project").string(checked.path).key("story").literal(cards::story_json(checked.compilation, options));
    return {std::move(json.end().text())};
}

std::vector<ide::QuickFix> fixes_for(const ProjectState& project, const Json& problem) {
    const Compilation& compilation = project.checked->compilation;
    const std::size_t id = read_count(problem["id"]);
    const std::size_t own = compilation.findings.size();
    const Finding* finding = id < own ? &compilation.findings[id]
                                      : (project.proved && id - own < project.proved->proofs.size()
                                             ? &project.proved->proofs[id - own].finding
                                             : nullptr);
    if (finding == nullptr || printable(finding->diagnostic.message) != problem["message"].text()) {
        throw Failure("that problem is no longer there");
    }
    return ide::quick_fixes(compilation, *finding);
}

CanvasAnswer answer_fixes(const CanvasQuestion& question) {
    JsonWriter json;
    json.begin_array();
    for (const ide::QuickFix& fix : fixes_for(current_project(question), question.params["problem"])) {
        json.string(fix.title);
    }
    return {std::move(json.end().text())};
}

rows::Performed make_fix(const ProjectState& project, const Json& operation) {
    for (ide::QuickFix& fix : fixes_for(project, operation["problem"])) {
        if (fix.title == operation["title"].text()) {
            StoryChange change{edits_by_file(project.checked->compilation.project.sources, std::move(fix.edits))};
            if (fix.new_file) {
                change.new_files.push_back({fix.new_file->path, fix.new_file->text});
            }
            return {"Mend a problem", std::move(change)};
        }
    }
    throw Failure("that problem can no longer be mended so");
}

rows::Performed perform_asked(const CanvasQuestion& question) {
    const Json operation = question.params["operation"];
    const ProjectState& project = current_project(question);
    const Compilation& compilation = project.checked->compilation;
    if (operation["do"].text() == "fix") {
        return make_fix(project, operation);
    }
    const rows::ScriptCards cards(compilation);
    if (operation["do"].text() != "addTest") {
        return rows::perform(cards, read_operation(operation));
    }
    const RecordedTest test = cards::record_playthrough(compilation, read_playing(operation["playing"]));
    const std::string text =
        spell_recorded_test(test, cards::unused_test_name(compilation, operation["name"].text()), "\n");
    rows::Performed performed = rows::perform(cards, rows::AddTest{operation["card"].text(), text});
    if (!test.shortfall.empty()) {
        performed.change.notes.push_back({{}, "The test stops early, because " + test.shortfall + "."});
    }
    return performed;
}

std::string outcome_json(const rows::Performed& performed, const Project* project) {
    JsonWriter json;
    json.begin_object();
    if (!performed.file.empty()) {
        json.key("file").string(performed.file);
    }
    if (performed.line) {
        json.key("line").number(*performed.line);
    }
    json.key("notes").begin_array();
    for (const Note& note : performed.change.notes) {
        json.string(note.span.exists() && project != nullptr
                        ? fmt::format("{} ({})", note.message, spell_place(*project, note.span))
                        : note.message);
    }
    return std::move(json.end().end().text());
}

CanvasAnswer answer_edit(const CanvasQuestion& question) {
    const Json operation = question.params["operation"];
    if (operation["do"].text() == "startStory") {
        if (project_for(question) != nullptr || question.editor.folders.empty()) {
            throw Failure(question.editor.folders.empty() ? "no folder is open to start a story in"
                                                          : "this folder has a story already");
        }
        rows::Performed started =
            rows::start_story(question.editor.folders.begin()->first, operation["withExample"].is_true());
        return {outcome_json(started, nullptr), {{}, std::move(started.change)}, started.label};
    }
    rows::Performed performed = perform_asked(question);
    const Project& project = compilation_for(question).project;
    return {outcome_json(performed, &project), revision_of(project, std::move(performed.change)), performed.label,
            operation["joinsLast"].is_true()};
}

CanvasAnswer answer_preview(const CanvasQuestion& question) {
    return {outcome_json(perform_asked(question), &compilation_for(question).project)};
}

CanvasAnswer answer_colours(const CanvasQuestion& question) {
    const Compilation& compilation = compilation_for(question);
    return {cards::tokens_json(
        compilation, rows::find_region(rows::ScriptCards(compilation), read_region(question.params["region"])))};
}

CanvasAnswer answer_complete(const CanvasQuestion& question) {
    const Compilation& compilation = compilation_for(question);
    const Span region = rows::find_region(rows::ScriptCards(compilation), read_region(question.params["region"]));
    const SourceFile& file = compilation.project.sources[region.file];
    const std::string upper = std::string(file.view({0, region.begin})) + question.params["before"].text();
    const std::string text = upper + question.params["after"].text() + "\n" + file.text.substr(region.end);
    const ide::Completions found =
        ide::complete(compilation, {region.file, file.path, text}, static_cast<std::uint32_t>(upper.size()),
                      question.params["isExplicit"].is_true() ? ide::Asked::Outright : ide::Asked::ByTyping);
    JsonWriter json;
    json.begin_object()
        .key("replaced")
        .string(found.items.empty() ? "" : text.substr(found.replaced.begin, found.replaced.size()));
    json.key("items").begin_array();
    for (const ide::CompletionItem& item : found.items) {
        json.begin_object()
            .key("label")
            .string(item.label)
            .key("text")
            .string(item.plain())
            .key("detail")
            .string(item.detail)
            .end();
    }
    return {std::move(json.end().end().text())};
}

CanvasAnswer answer_play(const CanvasQuestion& question) {
    return {cards::playthrough_json(compilation_for(question), read_playing(question.params))};
}

CanvasAnswer answer_cutscene(const CanvasQuestion& question) {
    const Compilation& compilation = compilation_for(question);
    const rows::ScriptCards cards(compilation);
    const rows::CardFile* file = cards.find_file(question.params["file"].text());
    if (file == nullptr || cards.source(file->id).language != Language::Plot) {
        throw Failure(fmt::format("{} is not a cutscene of this story", question.params["file"].text()));
    }
    std::vector<std::size_t> choices;
    std::ranges::transform(question.params["choices"].items(), std::back_inserter(choices), read_count);
    return {cards::Cutscenes(compilation).json_of(file->id, choices)};
}

CanvasAnswer answer_app(const CanvasQuestion& /*question*/) {
    const cards::WebApp app = cards::web_app("clear the setting `plotc.path`");
    JsonWriter json;
    return {
        std::move(json.begin_object().key("script").string(app.script).key("style").string(app.style).end().text())};
}

} // namespace

CanvasMethod find_canvas_method(std::string_view name) {
    static constexpr auto methods = std::to_array<std::pair<std::string_view, CanvasMethod>>({
        {"plotc/story", answer_story},
        {"plotc/edit", answer_edit},
        {"plotc/preview", answer_preview},
        {"plotc/fixes", answer_fixes},
        {"plotc/colours", answer_colours},
        {"plotc/complete", answer_complete},
        {"plotc/play", answer_play},
        {"plotc/cutscene", answer_cutscene},
        {"plotc/app", answer_app},
    });
    const auto found = std::ranges::find(methods, name, [](const auto& method) { return method.first; });
    return found != methods.end() ? found->second : nullptr;
}

std::string outcome_of_step(const Snapshot& snapshot, const Revision& revision) {
    rows::Performed step;
    if (!revision.change.edits.empty() && !revision.change.edits.front().edits.empty() && !snapshot.projects.empty()) {
        const Edit& first = revision.change.edits.front().edits.front();
        const SourceFile& file = revision.sources[first.span.file];
        if (const ProjectState* project =
                snapshot.find(snapshot.projects.front().checked->files->real_path(file.path)).project) {
            step.file = relative_path(file.path, project->checked->compilation.project.root);
            step.line = rows::count_line_ends(file.view({0, first.span.begin}));
        }
    }
    return outcome_json(step, nullptr);
}

ProtocolError trouble(std::string_view cause, const Failure& failure) {
    ProtocolError error(ErrorCode::RequestFailed, failure.what());
    JsonWriter json;
    error.data = json.begin_object().key("cause").string(cause).key("help").string(failure.help).end().text();
    return error;
}

ProtocolError trouble_of_exception() {
    try {
        throw;
    } catch (const rows::Clash& clash) {
        return trouble("clash", clash);
    } catch (const Failure& failure) {
        return trouble(failure.help == help_for_lost_saves ? "breaks-saves" : "refused", failure);
    } catch (const std::exception&) {
        return error_of_exception();
    }
}

} // namespace plotc::lsp
