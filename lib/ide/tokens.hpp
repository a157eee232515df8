// What each name in a file stands for, so that an editor can colour it by its meaning.
//
// An editor with no grammar for these languages has only this to colour by, so it can ask for keywords, comments and
// the like as well. Prose is never a token.
#pragma once

#include "driver/compile.hpp"

#include <array>

namespace plotc::ide {

enum class TokenKind : std::uint8_t {
    Graph,
    Node,
    Speaker,
    Actor,
    Command,
    Function,
    Variable,
    Parameter,
    Type,
    Enum,
    Case,
    Tag, ///< Ids too.
    Keyword,
    Operator,
    Number,
    String,
    Comment,
};

/// For each kind, the usual name of the one that editors' themes colour most like it. No two are the same.
inline constexpr std::array<std::string_view, 17> token_kind_names{
    "namespace", "method",     "class",     "struct",  "macro",    "function", "variable", "parameter", "type",
    "enum",      "enumMember", "decorator", "keyword", "operator", "number",   "string",   "comment"};

/// Bit n of `Token::traits` stands for the n-th of these.
inline constexpr std::array<std::string_view, 4> token_trait_names{"declaration", "readonly", "modification",
                                                                   "defaultLibrary"};

struct Token {
    static constexpr std::uint8_t declared = 1;
    static constexpr std::uint8_t read_only = 2;
    static constexpr std::uint8_t written = 4;
    static constexpr std::uint8_t built_in = 8;

    Slice slice; ///< Never empty, and on one line.
    TokenKind kind{};
    std::uint8_t traits = 0;
};

enum class TokenChoice : std::uint8_t { Names, All };

/// Those that reach into `range`, or else all of the file's. They are in order, and none overlaps another.
std::vector<Token> tokens_of(const Compilation& compilation, FileId file, std::optional<Slice> range = std::nullopt,
                             TokenChoice choice = TokenChoice::All);

} // namespace plotc::ide
