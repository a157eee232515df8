#include "lsp/documents.hpp"

#include "lsp/uri.hpp"

#include <fmt/core.h>

namespace plotc::lsp {
namespace {

/// A script's language is told by its name, and its graph is named after it.
std::string name_for_buffer(const std::string& uri, const Json& language_id) {
    const std::string own = percent_decoded(std::string_view(uri).substr(0, uri.find_first_of("?#")));
    std::string name = own.substr(own.find_last_of("/\\:") + 1);
    if (language_of(name) || is_test_name(name)) {
        return name;
    }
    std::string_view language = language_id.is_text() ? std::string_view(language_id.text()) : "";
    language.remove_prefix(language.starts_with("plotc-") ? std::string_view("plotc-").size() : 0);
    const bool is_known = language == "dlg" || language == "plot" || language == "playtest" || language == "yarn";
    return fmt::format("untitled.{}", is_known ? language : (language == "yarnspinner" ? "yarn" : "other"));
}

} // namespace

std::optional<std::string> Documents::path_of(const std::string& uri) const {
    const std::optional<std::string> path = path_of_uri(uri);
    const bool lacks_drive = has_windows_paths && path && path_root(*path) == "/";
    return path ? std::optional(disk_.stored_path(lacks_drive ? disk_.absolute_path(*path) : *path)) : std::nullopt;
}

std::string Documents::real_path_of(const std::string& uri) const {
    if (const auto open = editor_.documents.find(uri); open != editor_.documents.end()) {
        return open->second.real_path;
    }
    const std::optional<std::string> path = path_of(uri);
    return path ? disk_.real_path(*path) : "";
}

Document& Documents::document_in(const Json& params) {
    const std::string& uri = params["textDocument"]["uri"].text();
    const auto open = editor_.documents.find(uri);
    if (open == editor_.documents.end()) {
        throw ProtocolError(ErrorCode::InvalidParams, uri + " is not open");
    }
    return open->second;
}

const Document& Documents::open(const Json& params) {
    const Json given = params["textDocument"];
    Document document{given["uri"].text()};
    document.version = given["version"].is_number() ? given["version"].integer() : 0;
    document.text = std::make_shared<const Text>(given["text"].text());
    if (const std::optional<std::string> path = path_of(document.uri)) {
        document.path = *path;
        scheduler_.news().suspects.insert(*path);
    } else {
        document.path = fmt::format("{}plotc-unsaved-{}/{}", has_windows_paths ? "C:/" : "/", ++buffers_without_files_,
                                    name_for_buffer(document.uri, given["languageId"]));
    }
    document.real_path = disk_.real_path(document.path);
    scheduler_.news().buffers.insert(document.real_path);
    Document& kept = editor_.documents[document.uri];
    return kept = std::move(document);
}

std::string Documents::change(const Json& params) {
    Document& document = document_in(params);
    const Json version = params["textDocument"]["version"];
    std::vector<TextChange> changes;
    for (const Json& change : params["contentChanges"].items()) {
        changes.push_back({change["range"].is_null() ? std::nullopt : std::optional(read_range(change["range"])),
                           change["text"].text()});
    }
    document.version = version.is_number() ? version.integer() : document.version + 1;
    document.text = Text::changed(document.text, changes, editor_.can.unit);
    document.is_edited = true;
    // Under its other name, through a link, the file must not hide this text.
    for (auto& [uri, other] : editor_.documents) {
        other.is_twin_of_edited = other.real_path == document.real_path ? &other != &document : other.is_twin_of_edited;
    }
    scheduler_.note_edit(document.real_path);
    return document.real_path;
}

std::string Documents::close(const Json& params) {
    const Document document = document_in(params);
    editor_.documents.erase(document.uri);
    News& news = scheduler_.news();
    news.buffers.insert(document.real_path);
    news.suspects.insert(document.path);
    return document.real_path;
}

void Documents::save(const Json& params) {
    Document& document = document_in(params);
    document.is_edited = false;
    News& news = scheduler_.news();
    news.buffers.insert(document.real_path);
    news.suspects.insert({document.path, document.real_path});
    if (editor_.options.verifies_on_save) {
        scheduler_.want_verified(document.real_path);
    }
}

void Documents::add_folder(const std::string& uri) {
    if (const std::optional<std::string> path = path_of(uri)) {
        editor_.folders[*path] = uri;
    }
}

void Documents::take_first_folders(const Json& initialize_params) {
    for (const Json& folder : initialize_params["workspaceFolders"].items()) {
        add_folder(folder["uri"].text());
    }
    if (editor_.folders.empty() && initialize_params["rootUri"].is_text()) {
        add_folder(initialize_params["rootUri"].text());
    } else if (editor_.folders.empty() && initialize_params["rootPath"].is_text()) {
        const std::string path = portable_path(initialize_params["rootPath"].text());
        add_folder(path_root(path).empty() ? "" : uri_of_path(path));
    }
}

void Documents::change_folders(const Json& params) {
    scheduler_.news().has_other_folders = true;
    for (const Json& folder : params["event"]["removed"].items()) {
        editor_.folders.erase(path_of(folder["uri"].text()).value_or(""));
    }
    for (const Json& folder : params["event"]["added"].items()) {
        add_folder(folder["uri"].text());
    }
}

void Documents::note_changed_files(const Json& params) {
    for (const Json& change : params["changes"].items()) {
        // A file may lie in a folder that is new too, and so is known only to the folders above it.
        for (std::string path = path_of(change["uri"].text()).value_or("");
             path != parent_path(path) && scheduler_.news().suspects.insert(path).second;) {
            path = parent_path(path);
        }
    }
}

} // namespace plotc::lsp
