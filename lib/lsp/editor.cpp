#include "lsp/editor.hpp"

#include "base/paths.hpp"
#include "lsp/uri.hpp"

#include <algorithm>

namespace plotc::lsp {
namespace {

/// The editor lists them with the one that it likes best first.
ColumnUnit unit_among(const Json& encodings) {
    for (const Json& name : encodings.items()) {
        if (name.is_text() && (name.text() == "utf-8" || name.text() == "utf-32")) {
            return name.text() == "utf-8" ? ColumnUnit::Bytes : ColumnUnit::CodePoints;
        }
        if (name.is_text() && name.text() == "utf-16") {
            break;
        }
    }
    return ColumnUnit::Utf16;
}

} // namespace

Capabilities Capabilities::read(const Json& initialize_params) {
    const Json all = initialize_params["capabilities"];
    const Json text = all["textDocument"];
    const Json workspace = all["workspace"];
    const Json item = text["completion"]["completionItem"];
    const Json edit = workspace["workspaceEdit"];
    Capabilities can;
    can.unit = unit_among(all["general"]["positionEncodings"]);
    can.has_snippets = item["snippetSupport"].is_true();
    can.has_insert_and_replace = item["insertReplaceSupport"].is_true();
    can.has_markdown_hovers = text["hover"]["contentFormat"].lists("markdown");
    can.has_label_offsets =
        text["signatureHelp"]["signatureInformation"]["parameterInformation"]["labelOffsetSupport"].is_true();
    can.has_definition_links = text["definition"]["linkSupport"].is_true();
    can.has_symbol_trees = text["documentSymbol"]["hierarchicalDocumentSymbolSupport"].is_true();
    can.has_all_symbol_kinds = text["documentSymbol"]["symbolKind"]["valueSet"].is_array() ||
                               workspace["symbol"]["symbolKind"]["valueSet"].is_array();
    can.prepares_renames = text["rename"]["prepareSupport"].is_true();
    can.has_related_information = text["publishDiagnostics"]["relatedInformation"].is_true();
    can.has_rule_links = text["publishDiagnostics"]["codeDescriptionSupport"].is_true();
    can.has_document_changes = edit["documentChanges"].is_true();
    can.applies_edits = workspace["applyEdit"].is_true();
    can.creates_files = can.has_document_changes && edit["resourceOperations"].lists("create");
    can.renames_files = can.has_document_changes && edit["resourceOperations"].lists("rename");
    can.deletes_files = can.has_document_changes && edit["resourceOperations"].lists("delete");
    can.watches_files = workspace["didChangeWatchedFiles"]["dynamicRegistration"].is_true();
    can.refreshes_tokens = workspace["semanticTokens"]["refreshSupport"].is_true();
    can.refreshes_hints = workspace["inlayHint"]["refreshSupport"].is_true();
    const Json asked = initialize_params["initializationOptions"];
    can.has_own_grammar = asked["hasGrammar"].is_true();
    can.has_suggest_command = asked["hasSuggestCommand"].is_true();
    return can;
}

void Options::update(const Json& given) {
    verifies_on_save = given["verifyOnSave"].is_true() || (verifies_on_save && !given["verifyOnSave"].is_false());
    tells_status = given["status"].is_true() || (tells_status && !given["status"].is_false());
    if (const Json seconds = given["verifyTimeout"]; seconds.is_number() && seconds.number() > 0) {
        verify_timeout = std::chrono::duration<double>(seconds.number());
    }
    if (given["ruleLink"].is_text()) {
        rule_link = given["ruleLink"].text();
    }
    if (const Json off = given["yarn"]["off"]; off.is_array()) {
        off_for_yarn.clear();
        for (const Json& feature : off.items()) {
            off_for_yarn.insert(feature.is_text() ? feature.text() : "");
        }
    }
}

const Document* Editor::document_at(std::string_view real_path) const {
    const Document* found = nullptr;
    for (const auto& [uri, document] : documents) {
        if (document.real_path == real_path && (found == nullptr || found->is_twin_of_edited)) {
            found = &document;
        }
    }
    return found;
}

std::string Editor::uri_of(const std::string& path, std::string_view real_path) const {
    if (const Document* open = document_at(real_path)) {
        return open->uri;
    }
    for (const auto& [folder, uri] : folders) {
        if (path != folder && is_within(path, folder)) {
            return child_path(uri, percent_encoded(relative_path(path, folder)));
        }
    }
    return uri_of_path(path);
}

LineColumn read_position(const Json& position) {
    const auto count = [](const Json& number) {
        if (number.integer() < 0) {
            throw ProtocolError(ErrorCode::InvalidParams, "a line or a character cannot be below 0");
        }
        return static_cast<std::uint32_t>(std::min<std::int64_t>(number.integer(), UINT32_MAX));
    };
    return {count(position["line"]), count(position["character"])};
}

Range read_range(const Json& range) { return {read_position(range["start"]), read_position(range["end"])}; }

} // namespace plotc::lsp
