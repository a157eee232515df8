// The tokens that are no names: keywords, signs, numbers, strings, tags and comments.
#pragma once

#include "ide/calls.hpp"
#include "ide/tokens.hpp"

namespace plotc::ide {

/// Tokens as they are found, in any order.
class TokenMarks {
  public:
    explicit TokenMarks(const SourceFile& file) : file_(file) {}

    /// Of two that overlap the earlier one stays, and of two that start together the one that was added first.
    void add(TokenKind kind, Slice slice, std::uint8_t traits = 0);
    void add(TokenKind kind, std::string_view text) { add(kind, text.empty() ? Slice() : file_.slice_of(text)); }
    /// A string or a tag, which gives way to the tokens inside it.
    void add_around(TokenKind kind, Slice slice);
    /// In order, and apart.
    std::vector<Token> finish();

  private:
    const SourceFile& file_;
    std::vector<Token> inner_;
    std::vector<Token> outer_;
};

/// Each marks the lines of `found`.
void mark_own_syntax(const LineMentions& found, TokenMarks& marks);
void mark_yarn_syntax(const LineMentions& found, TokenMarks& marks);

} // namespace plotc::ide
