#include "lsp/methods.hpp"

#include "ide/completion.hpp"
#include "ide/signature_help.hpp"
#include "ide/tokens.hpp"
#include "lsp/rule_pages.hpp"

namespace plotc::lsp {
namespace {

Answer answer_explain(const Question& question) {
    const std::optional<Rule> rule = find_rule(question.params["rule"].text());
    JsonWriter json;
    return rule ? Answer{json.begin_object().key("markdown").string(rule_page(*rule)).end().text()} : Answer();
}

constexpr auto all_methods = std::to_array<Method>({
    {"textDocument/completion", "completion", Needs::LastCompile, answer_completion},
    {"textDocument/hover", "hover", Needs::LastCompile, answer_hover},
    {"textDocument/signatureHelp", "signatureHelp", Needs::LastCompile, answer_signature_help},
    {"textDocument/definition", "definition", Needs::FreshCompile, answer_definition},
    {"textDocument/references", "references", Needs::FreshCompile, answer_references},
    {"textDocument/documentHighlight", "highlights", Needs::FreshCompile, answer_highlights},
    {"textDocument/documentSymbol", "symbols", Needs::FreshCompile, answer_outline},
    {"textDocument/foldingRange", "folding", Needs::FreshCompile, answer_folding},
    {"textDocument/semanticTokens/full", "semanticTokens", Needs::FreshCompile, answer_tokens},
    {"textDocument/semanticTokens/range", "semanticTokens", Needs::FreshCompile, answer_tokens},
    {"textDocument/inlayHint", "inlayHints", Needs::FreshCompile, answer_inlay_hints},
    {"textDocument/formatting", "formatting", Needs::FreshCompile, answer_formatting},
    {"textDocument/codeAction", "codeActions", Needs::FreshCompile, answer_code_actions},
    {"textDocument/prepareRename", "rename", Needs::FreshCompile, answer_prepare_rename},
    {"textDocument/rename", "rename", Needs::FreshDisk, answer_rename},
    {move_command, "", Needs::FreshDisk, answer_move},
    {"workspace/symbol", "", Needs::FreshCompile, answer_workspace_symbols},
    {"plotc/runnables", "", Needs::FreshCompile, answer_runnables},
    {"plotc/explain", "", Needs::LastCompile, answer_explain},
});

void write_characters(JsonWriter& json, std::string_view characters) {
    json.begin_array();
    std::ranges::for_each(characters, [&](const char& one) { json.string({&one, 1}); });
    json.end();
}

void write_names(JsonWriter& json, std::span<const std::string_view> names) {
    json.begin_array();
    std::ranges::for_each(names, [&](std::string_view name) { json.string(name); });
    json.end();
}

} // namespace

std::optional<Subject> Subject::of(const Question& question) {
    const auto [project, file] = question.snapshot.find(question.real_path);
    const Document* open = question.document();
    if (project == nullptr ||
        (open != nullptr && open->text->body() != project->checked->compilation.project.sources[file].text)) {
        return std::nullopt;
    }
    return Subject{*project, project->checked->compilation, file, {question.editor, *project->checked}};
}

Slice Subject::slice_of(const Json& range) {
    const std::uint32_t start = offset_of(range["start"]);
    const std::uint32_t end = offset_of(range["end"]);
    return {std::min(start, end), std::max(start, end)};
}

const Method* find_method(std::string_view name) {
    const auto found = std::ranges::find(all_methods, name, &Method::name);
    return found == all_methods.end() ? nullptr : &*found;
}

std::string introduction(const Capabilities& can, std::string_view version) {
    JsonWriter json;
    json.begin_object().key("capabilities").begin_object().key("positionEncoding");
    json.string(can.unit == ColumnUnit::Utf16 ? "utf-16" : (can.unit == ColumnUnit::Bytes ? "utf-8" : "utf-32"));
    json.key("textDocumentSync").literal(R"({"openClose": true, "change": 2, "save": {"includeText": false}})");
    write_characters(json.key("completionProvider").begin_object().key("triggerCharacters"), ide::completion_triggers);
    write_characters(json.end().key("signatureHelpProvider").begin_object().key("triggerCharacters"),
                     ide::signature_triggers);
    json.end();
    for (const std::string_view provider :
         {"hoverProvider", "definitionProvider", "referencesProvider", "documentHighlightProvider",
          "documentSymbolProvider", "workspaceSymbolProvider", "foldingRangeProvider", "inlayHintProvider",
          "documentFormattingProvider"}) {
        json.key(provider).boolean(true);
    }
    json.key("renameProvider").literal(can.prepares_renames ? R"({"prepareProvider": true})" : "true");
    json.key("codeActionProvider").literal(R"({"codeActionKinds": ["quickfix", "refactor.move", "source.fixAll"]})");
    write_names(json.key("executeCommandProvider").begin_object().key("commands"),
                std::array{move_command, verify_command});
    json.end().key("semanticTokensProvider").begin_object().key("full").boolean(true).key("range").boolean(true);
    write_names(json.key("legend").begin_object().key("tokenTypes"), ide::token_kind_names);
    write_names(json.key("tokenModifiers"), ide::token_trait_names);
    json.end().end();
    json.key("workspace").literal(R"({"workspaceFolders": {"supported": true, "changeNotifications": true}})").end();
    json.key("serverInfo").begin_object().key("name").string("plotc").key("version").string(version);
    return std::move(json.end().end().text());
}

} // namespace plotc::lsp
