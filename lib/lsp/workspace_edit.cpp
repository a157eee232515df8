#include "lsp/workspace_edit.hpp"

#include <fmt/core.h>

namespace plotc::lsp {
namespace {

JsonWriter& begin_document_edit(JsonWriter& json, const std::string& uri, const Document* open) {
    json.begin_object().key("textDocument").begin_object().key("uri").string(uri).key("version");
    return (open != nullptr ? json.number(open->version) : json.null()).end().key("edits");
}

void require_possible(const Editor& editor, Places& places, const Sources& sources, const StoryChange& change) {
    if ((!change.new_files.empty() && !editor.can.creates_files) ||
        (!change.renames.empty() && !editor.can.renames_files)) {
        throw Failure(fmt::format("this change {} a file, which this editor cannot be asked to do",
                                  change.renames.empty() ? "makes" : "renames"),
                      "run `plotc rename` or `plotc move` in a terminal");
    }
    if (!change.removals.empty() && !editor.can.deletes_files) {
        throw Failure("this change deletes a file, which this editor cannot be asked to do");
    }
    for (const auto& [file, edits] : change.edits) {
        const Document* open = places.document_of(file);
        if (sources[file].unreadable || (open != nullptr && open->text->body() != sources[file].text)) {
            throw Failure(fmt::format("{} could not be read as the editor shows it", sources[file].path),
                          "save it as UTF-8, and try again");
        }
    }
}

} // namespace

JsonWriter& write_text_edits(JsonWriter& json, Places& places, std::span<const Edit> edits) {
    json.begin_array();
    for (const Edit& edit : edits) {
        places.write(json.begin_object().key("range"), edit.span).key("newText").string(edit.replacement).end();
    }
    return json.end();
}

std::string workspace_edit(const Editor& editor, Places& places, const Sources& sources, const StoryChange& change) {
    require_possible(editor, places, sources, change);
    JsonWriter json;
    if (!editor.can.has_document_changes) {
        // JsonWriter takes only literals as keys.
        std::string changes;
        for (const auto& [file, edits] : change.edits) {
            JsonWriter member;
            member.string(places.uri_of(file)).text() += ": ";
            changes += (changes.empty() ? "" : ", ") + write_text_edits(member, places, edits).text();
        }
        return std::move(json.begin_object().key("changes").literal("{" + changes + "}").end().text());
    }
    json.begin_object().key("documentChanges").begin_array();
    for (const auto& [path, text] : change.new_files) {
        const std::string uri = editor.uri_of(path, path);
        json.begin_object().key("kind").string("create").key("uri").string(uri).end();
        write_range(begin_document_edit(json, uri, nullptr).begin_array().begin_object().key("range"), {});
        json.key("newText").string(text).end().end().end();
    }
    for (const auto& [file, edits] : change.edits) {
        write_text_edits(begin_document_edit(json, places.uri_of(file), places.document_of(file)), places, edits).end();
    }
    for (const auto& [from, to] : change.renames) {
        json.begin_object().key("kind").string("rename").key("oldUri").string(editor.uri_of(from, from));
        json.key("newUri").string(editor.uri_of(to, "")).end();
    }
    for (const NewFile& file : change.removals) {
        json.begin_object().key("kind").string("delete").key("uri").string(editor.uri_of(file.path, file.path)).end();
    }
    return std::move(json.end().end().text());
}

} // namespace plotc::lsp
