// What a file declares, and a search of what all the files do.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

enum class OutlineKind : std::uint8_t {
    Graph, ///< Instances too.
    Node,
    Option,
    Speaker,
    Actor,
    Command,
    Function, ///< A `let` with parameters too.
    Variable,
    Constant, ///< A `let`, a `param` or an `extern`.
    Enum,
    Case,
    Assets,
    Animator,
    State,
    Override,
    Test,
};

OutlineKind outline_kind_of(const Declaration& declaration);

struct OutlineItem {
    std::string name;   ///< Never blank.
    std::string detail; ///< Such as its type or its parameters.
    OutlineKind kind{};
    Slice whole;     ///< It holds `selection`, and the whole of each child.
    Slice selection; ///< The name.
    std::vector<OutlineItem> children;
};

/// In the order of the text. A node's children are its options, and a cutscene's items are its commands.
std::vector<OutlineItem> outline_of(const Compilation& compilation, FileId file);

struct FoundSymbol {
    std::string name;
    std::string container; ///< Its graph or its enum, if it has one.
    OutlineKind kind{};
    Span span; ///< The name.
};

inline constexpr std::size_t max_found_symbols = 200;

/// The symbols and tests whose names have the letters of `query` in order, whatever their case; the best match first.
/// `inn.cel` looks in the containers that match `inn`.
std::vector<FoundSymbol> find_symbols(const Compilation& compilation, std::string_view query,
                                      std::size_t limit = max_found_symbols);

} // namespace plotc::ide
