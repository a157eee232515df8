// What may be typed at the cursor.
//
// The line is read from the buffer as it is now, and only the names come from the last compile. Where a writer may be
// typing a sentence, nothing is offered unless they ask, since Enter would then put a name in place of their word.
#pragma once

#include "driver/compile.hpp"
#include "ide/buffer.hpp"

namespace plotc::ide {

/// A stretch of the text that an item inserts.
struct InsertedPart {
    std::string text;
    /// The cursor stops here, with `text` selected. Where an editor has no snippets, see `CompletionItem::plain`.
    bool is_placeholder = false;
};

struct CompletionItem {
    enum class Is : std::uint8_t {
        Keyword,
        Speaker,
        Actor,
        Command,
        Function,
        Variable,
        Constant, ///< A `let`, a `param` or an `extern`: a script cannot set it.
        Parameter,
        Type,
        Case,
        Asset,
        State,
        Graph, ///< Instances too.
        Node,
        Id,
        Override,
        Tag,
        Rule,
        Text, ///< The words of an option in a story test, or a word that a Yarn command was given before.
    };

    std::string label;
    Is is{};
    std::string detail;  ///< One line of plain text.
    std::string comment; ///< The writer's own words, from above the declaration.
    std::string filter;  ///< What an editor should match the typed text against. It is never empty.
    std::vector<InsertedPart> parts;
    /// What is inserted ends where another name is wanted, so an editor that can should ask again at once.
    bool leads_on = false;

    /// For an editor with no snippets: the parts before the first placeholder.
    std::string plain() const;
};

struct Completions {
    Slice replaced;             ///< Of the buffer. It lies on one line, and ends at the cursor.
    std::uint32_t word_end = 0; ///< Where the word ends that the cursor is in, for an editor that replaces it all.
    std::vector<CompletionItem> items; ///< The best first.
    /// There were more than `max_completions`, so an editor must ask again as more is typed. It must do so, too, after
    /// an empty answer, as the next letter may give another.
    bool is_cut = false;
};

inline constexpr std::size_t max_completions = 100;

/// Typing one of these can open a list. So can any letter.
inline constexpr std::string_view completion_triggers = "@>{[<$.:,(=#| ";

enum class Asked : std::uint8_t {
    /// The editor asks by itself. The protocol cannot tell that from Ctrl+Space after a letter, so this is the default.
    ByTyping,
    /// It is certain that the writer asked: the character before the cursor is not part of a word, and was no trigger.
    Outright,
};

Completions complete(const Compilation& compilation, const Buffer& buffer, std::uint32_t offset,
                     Asked asked = Asked::ByTyping);

} // namespace plotc::ide
