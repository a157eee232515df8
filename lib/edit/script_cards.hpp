// The scripts of a project, cut into the visual editor's cards: one for each node, whether or not it compiled.
#pragma once

#include "driver/compile.hpp"

#include <unordered_map>

namespace plotc::rows {

struct ScriptCard {
    std::string key; ///< `inn.cellar`, a cutscene's name or a Yarn title. A second of one name ends in `#2`.
    std::string name;
    FileId file{};
    /// From the comments straight above its header to the end of its last line that is not blank.
    Slice text;
    std::uint32_t syntax = 0; ///< Its place among the nodes of its file's tree.
    NodeId node = none<NodeId>;
};

/// How far the canvas goes for each unit of a written position.
struct Stretch {
    float across = 1;
    float down = 1;
};
/// Yarn's own editor draws smaller boxes. Spread like this, cards stand as they do there, and do not cover each other.
inline constexpr Stretch kYarnStretch{1.5F, 2};

struct CardFile {
    FileId id{};
    std::string path; ///< From the project's folder.
    const Ast* ast = nullptr;
    const yarn::Script* yarn = nullptr;
    Slice head; ///< What stands before its first card, without the blank lines at its end.
    std::vector<ScriptCard> cards;
};

class ScriptCards {
  public:
    explicit ScriptCards(const Compilation& whole);
    ScriptCards(const ScriptCards&) = delete;
    ScriptCards& operator=(const ScriptCards&) = delete;

    const std::vector<CardFile>& files() const { return files_; }
    const SourceFile& source(FileId file) const { return compilation.project.sources[file]; }
    std::string path_of(FileId file) const;

    // Each of these gives null if there is none.
    const CardFile* find_file(FileId file) const;
    const CardFile* find_file(std::string_view path) const;
    const ScriptCard* find_card(const std::string& key) const;
    /// A span between two cards lies in the upper one.
    const ScriptCard* card_at(Span span) const;
    const ScriptCard* card_of(NodeId node) const { return card_at(story.declared_at(node)); }
    /// The declaration whose name this is.
    const Declaration* declaration_at(Span name) const;

    const Compilation& compilation;
    const Story& story;
    const Bundle& bundle;

  private:
    void cut(CardFile& file) const;
    void name_cards();

    std::vector<CardFile> files_;
    std::unordered_map<std::string, const ScriptCard*> by_key_;
};

/// How many line ends lie in `text`.
std::uint32_t count_line_ends(std::string_view text);
/// With LF for each of its line ends.
std::string with_line_feeds(std::string_view text);

} // namespace plotc::rows
