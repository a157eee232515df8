// The names that stand in some lines of text, with what each means.
//
// Most are the compiler's own references. Those are missing where a line has an error, and for what the compiler keeps
// no symbol for, such as an asset or a Yarn command that nothing declares, so the rest are looked up here.
#pragma once

#include "ide/trees.hpp"

namespace plotc::ide {

struct Mention {
    enum class Is : std::uint8_t {
        Symbol,
        BuiltIn,       ///< A function of the language, `END` or `RETURN`.
        GameCommand,   ///< One of Yarn's that has no one declaration.
        GameParameter, ///< `symbol` is its command or function.
        CreatedActor,
        Asset,      ///< `symbol` is its type.
        State,      ///< `symbol` is its animator, and `name` its whole path.
        Controller, ///< The path in the declaration of the animator `symbol`.
    };

    Is is = Is::Symbol;
    NameRole role = NameRole::Reads;
    Symbol symbol;
    Span span;
    std::string name; ///< In normal form. Empty for a symbol.

    bool names(Symbol::Is kind) const { return is == Is::Symbol && symbol.is == kind; }
    bool means_the_same_as(const Mention& other) const {
        return is == other.is && symbol == other.symbol && name == other.name;
    }
    /// For what is no symbol, only the role and the span say anything.
    Reference as_reference() const {
        return {symbol.is, role, is == Is::Symbol ? symbol.index : raw(none<NodeId>), span};
    }
};

/// The mentions of one stretch of whole lines while they are gathered.
class LineMentions {
  public:
    /// `known` need not be in order.
    LineMentions(const FileTrees& of, Slice stretch, std::vector<Mention> known);

    /// Whether no name that was there at the last `settle` touches `slice`.
    bool is_free(Slice slice) const;
    /// The last such name in `slice`; null if there is none.
    const Mention* last_in(Slice slice) const;
    /// These do nothing unless the slice is free.
    void add(Symbol symbol, Slice slice, NameRole role = NameRole::Reads);
    void add(Mention::Is is, Symbol owner, std::string name, Slice slice, NameRole role = NameRole::Reads);
    /// Puts all in order. Of two that overlap, the earlier one stays.
    void settle();
    const std::vector<Mention>& all() const { return settled_; }
    std::vector<Mention> take() { return std::move(settled_); }

    const FileTrees& trees;
    const Slice lines;

  private:
    std::vector<Mention> settled_;
    std::vector<Mention> added_;
};

/// `lines` are whole ones.
LineMentions mentions_in(const FileTrees& trees, Slice lines);
/// The same for stretches of written files, which are in order and apart. It reads the story's references only once.
std::vector<Mention> mentions_in(const Compilation& compilation, std::span<const Span> stretches);

/// The one that holds `offset`, or has its `$` or `@` there, or else ends there.
std::optional<Mention> mention_at(const Compilation& compilation, FileId file, std::uint32_t offset);

/// Looks up by its spelling each name that the compiler did not get as far as.
void add_guessed_names(LineMentions& found);

/// The whole path of each state that is written under an animator, with where its own name is.
std::vector<std::pair<std::string, Slice>> written_states(const SourceFile& file, const Ast& ast,
                                                          const Declaration& animator);

} // namespace plotc::ide
