// What is asked to show a story or to find one's way in it.
#include "ide/folding.hpp"
#include "ide/inlay_hints.hpp"
#include "ide/navigation.hpp"
#include "ide/outline.hpp"
#include "ide/runnables.hpp"
#include "ide/tokens.hpp"
#include "lsp/methods.hpp"

namespace plotc::lsp {
namespace {

/// The kinds past 18 came later, and an editor must say that it knows them.
int symbol_kind(ide::OutlineKind kind, const Capabilities& can) {
    using Kind = ide::OutlineKind;
    switch (kind) {
    case Kind::Graph: return 3;
    case Kind::Speaker:
    case Kind::Actor: return 5;
    case Kind::Node:
    case Kind::Test: return 6;
    case Kind::State:
    case Kind::Override: return 8;
    case Kind::Enum: return 10;
    case Kind::Assets:
    case Kind::Animator: return 11;
    case Kind::Command:
    case Kind::Function: return 12;
    case Kind::Variable: return 13;
    case Kind::Constant: return 14;
    case Kind::Option: return 15;
    case Kind::Case: return can.has_all_symbol_kinds ? 22 : 14;
    }
    return 13;
}

/// Without trees, each item follows its parent and names it.
void write_outline(JsonWriter& json, const Capabilities& can, Subject& subject, std::span<const ide::OutlineItem> items,
                   std::string_view parent) {
    for (const ide::OutlineItem& item : items) {
        json.begin_object().key("name").string(item.name).key("kind").number(symbol_kind(item.kind, can));
        if (can.has_symbol_trees) {
            subject.write(json.key("detail").string(item.detail).key("range"), item.whole);
            subject.write(json.key("selectionRange"), item.selection).key("children").begin_array();
            write_outline(json, can, subject, item.children, item.name);
            json.end().end();
        } else {
            json.key("containerName").string(parent);
            subject.places.write_location(json.key("location"), {subject.file, item.whole}).end();
            write_outline(json, can, subject, item.children, item.name);
        }
    }
}

void write_runnables(JsonWriter& json, const Editor& editor, const Checked& checked,
                     std::span<const ide::Runnable> runnables) {
    Places places(editor, checked);
    for (const ide::Runnable& runnable : runnables) {
        const bool is_test = runnable.is == ide::Runnable::Is::Test;
        json.begin_object().key("kind").string(is_test ? "test" : "node").key("name").string(runnable.name);
        if (!is_test) {
            json.key("link").string(runnable.name);
        }
        places.write(json.key("uri").string(places.uri_of(runnable.whole.file)).key("range"), runnable.whole);
        places.write(json.key("selectionRange"), {runnable.whole.file, runnable.selection});
        json.key("cwd").string(checked.files->working_folder()).key("paths").strings({&checked.path, 1}).end();
    }
}

/// An array that `write` fills, or null if there is no subject.
Answer list_about(const Question& question, const std::function<void(JsonWriter&, Subject&)>& write) {
    std::optional<Subject> subject = Subject::of(question);
    if (!subject) {
        return {};
    }
    JsonWriter json;
    write(json.begin_array(), *subject);
    return {std::move(json.end().text())};
}

} // namespace

Answer answer_definition(const Question& question) {
    return list_about(question, [&](JsonWriter& json, Subject& subject) {
        const ide::DefinitionAnswer found =
            ide::definition_at(subject.compilation, subject.file, subject.offset_of(question.params["position"]));
        for (const auto& [span, path] : found.destinations) {
            const std::string uri =
                span.exists() ? subject.places.uri_of(span.file) : question.editor.uri_of(path, path);
            const Range range = span.exists() ? subject.places.range_of(span) : Range();
            if (question.editor.can.has_definition_links) {
                subject.write(json.begin_object().key("originSelectionRange"), found.origin);
                write_range(json.key("targetUri").string(uri).key("targetRange"), range);
                write_range(json.key("targetSelectionRange"), range).end();
            } else {
                write_range(json.begin_object().key("uri").string(uri).key("range"), range).end();
            }
        }
    });
}

Answer answer_references(const Question& question) {
    return list_about(question, [&](JsonWriter& json, Subject& subject) {
        const bool wants_declaration = !question.params["context"]["includeDeclaration"].is_false();
        for (const Reference& use :
             ide::references_at(subject.compilation, subject.file, subject.offset_of(question.params["position"]))) {
            if (wants_declaration || use.role != NameRole::Declares) {
                subject.places.write_location(json, use.span);
            }
        }
    });
}

Answer answer_highlights(const Question& question) {
    return list_about(question, [&](JsonWriter& json, Subject& subject) {
        for (const Reference& use :
             ide::references_at(subject.compilation, subject.file, subject.offset_of(question.params["position"]))) {
            if (use.span.file == subject.file) {
                const bool writes = use.role == NameRole::Writes || use.role == NameRole::Declares;
                subject.places.write(json.begin_object().key("range"), use.span)
                    .key("kind")
                    .number(writes ? 3 : 2)
                    .end();
            }
        }
    });
}

Answer answer_outline(const Question& question) {
    return list_about(question, [&](JsonWriter& json, Subject& subject) {
        write_outline(json, question.editor.can, subject, ide::outline_of(subject.compilation, subject.file), "");
    });
}

Answer answer_workspace_symbols(const Question& question) {
    const std::string& query = question.params["query"].text();
    const bool skips_yarn = question.editor.options.off_for_yarn.contains("workspaceSymbols");
    std::set<std::pair<std::string_view, std::uint32_t>> listed;
    JsonWriter json;
    json.begin_array();
    for (const ProjectState& project : question.snapshot.projects) {
        const Checked& checked = *project.checked;
        Places places(question.editor, checked);
        for (const ide::FoundSymbol& symbol : ide::find_symbols(checked.compilation, query)) {
            if ((!skips_yarn || checked.compilation.project.sources[symbol.span.file].language != Language::Yarn) &&
                listed.emplace(checked.real_paths[symbol.span.file], symbol.span.begin).second) {
                json.begin_object().key("name").string(symbol.name).key("containerName").string(symbol.container);
                json.key("kind").number(symbol_kind(symbol.kind, question.editor.can));
                places.write_location(json.key("location"), symbol.span).end();
            }
        }
    }
    return {std::move(json.end().text())};
}

Answer answer_folding(const Question& question) {
    return list_about(question, [&](JsonWriter& json, Subject& subject) {
        for (const ide::Fold& fold : ide::folds_of(subject.compilation, subject.file)) {
            const Range range = subject.places.range_of({subject.file, fold.slice});
            json.begin_object().key("startLine").number(range.start.line).key("endLine").number(range.end.line);
            (fold.is_comment ? json.key("kind").string("comment") : json).end();
        }
    });
}

Answer answer_tokens(const Question& question) {
    Answer answer = list_about(question, [&](JsonWriter& json, Subject& subject) {
        const Json range = question.params["range"];
        const auto choice = question.editor.can.has_own_grammar ? ide::TokenChoice::Names : ide::TokenChoice::All;
        LineColumn last;
        for (const ide::Token& token :
             ide::tokens_of(subject.compilation, subject.file,
                            range.is_null() ? std::nullopt : std::optional(subject.slice_of(range)), choice)) {
            const auto [start, end] = subject.places.range_of({subject.file, token.slice});
            json.number(start.line - last.line).number(start.column - (start.line == last.line ? last.column : 0));
            json.number(end.column - start.column).number(raw(token.kind)).number(token.traits);
            last = start;
        }
    });
    return answer.result == "null" ? answer : Answer{R"({"data": )" + answer.result + "}"};
}

Answer answer_inlay_hints(const Question& question) {
    return list_about(question, [&](JsonWriter& json, Subject& subject) {
        for (const auto& [offset, parameter] :
             ide::inlay_hints_of(subject.compilation, subject.file, subject.slice_of(question.params["range"]))) {
            write_position(json.begin_object().key("position"),
                           subject.places.range_of({subject.file, {offset, offset}}).start);
            json.key("label").string(parameter + ":").key("kind").number(2).key("paddingRight").boolean(true).end();
        }
    });
}

Answer answer_runnables(const Question& question) {
    JsonWriter json;
    json.begin_array();
    if (question.params["textDocument"].is_null()) {
        for (const ProjectState& project : question.snapshot.projects) {
            const Checked& checked = *project.checked;
            std::vector<ide::Runnable> tests = ide::all_tests(checked.compilation);
            std::erase_if(tests, [&](const ide::Runnable& test) {
                return question.snapshot.find(checked.real_paths[test.whole.file]).project != &project;
            });
            write_runnables(json, question.editor, checked, tests);
        }
    } else if (const std::optional<Subject> subject = Subject::of(question)) {
        write_runnables(json, question.editor, *subject->project.checked,
                        ide::runnables_of(subject->compilation, subject->file));
    }
    return {std::move(json.end().text())};
}

} // namespace plotc::lsp
