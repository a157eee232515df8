// All that the editor has told the server: what it can do, what its user wants, and what is open in it.
#pragma once

#include "lsp/message.hpp"
#include "lsp/text.hpp"

#include <chrono>
#include <map>
#include <set>

namespace plotc::lsp {

struct Capabilities {
    ColumnUnit unit = ColumnUnit::Utf16;
    bool has_snippets = false;
    bool has_insert_and_replace = false;
    bool has_markdown_hovers = false;
    bool has_label_offsets = false;
    bool has_definition_links = false;
    bool has_symbol_trees = false;
    bool has_all_symbol_kinds = false;
    bool has_related_information = false;
    bool prepares_renames = false;
    bool has_rule_links = false;
    bool has_document_changes = false;
    bool applies_edits = false;
    bool creates_files = false;
    bool renames_files = false;
    bool deletes_files = false;
    bool watches_files = false;
    bool refreshes_tokens = false;
    bool refreshes_hints = false;
    bool has_own_grammar = false;     ///< It colours keywords and the like by itself, and wants tokens only for names.
    bool has_suggest_command = false; ///< It has VS Code's command that opens the list of completions.

    static Capabilities read(const Json& initialize_params);
};

struct Options {
    bool verifies_on_save = true;
    std::chrono::duration<double> verify_timeout{60};
    std::set<std::string, std::less<>> off_for_yarn;
    std::string rule_link; ///< A URI with `{rule}` in it.
    bool tells_status = false;

    /// Leaves as it is whatever `given` lacks.
    void update(const Json& given);
};

struct Document {
    std::string uri;       ///< As the editor spells it.
    std::string path;      ///< A buffer that is no file has one too, in a folder that does not exist.
    std::string real_path; ///< What tells one file from another.
    std::int64_t version = 0;
    std::shared_ptr<const Text> text;
    bool is_edited = false;         ///< Since it was opened or saved.
    bool is_twin_of_edited = false; ///< The file is also open under another name, and was last edited there.
};

/// Each job gets a copy, which costs little since the texts are shared.
struct Editor {
    Capabilities can;
    Options options;
    std::map<std::string, std::string> folders; ///< The workspace's, as URIs by their paths.
    std::map<std::string, Document> documents;  ///< By URI.

    const Document* document_at(std::string_view real_path) const;
    /// As like the editor's own spelling as can be.
    std::string uri_of(const std::string& path, std::string_view real_path) const;
};

// These throw InvalidParams.
LineColumn read_position(const Json& position);
Range read_range(const Json& range);

} // namespace plotc::lsp
