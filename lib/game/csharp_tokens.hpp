// One C# file as tokens, with each bracket tied to its partner.
#pragma once

#include "base/source.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace plotc::csharp {

struct Token {
    enum class Is : std::uint8_t { Name, Number, String, Character, Sign };
    Is is = Is::Sign;
    Slice slice;
    std::uint32_t last = 0; ///< The closing bracket, if it opens one; else the token itself.
};

/// Tokens from `begin` up to `end`.
struct Run {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::uint32_t size() const { return end - begin; }
    bool empty() const { return begin >= end; }
};

class Tokens {
  public:
    explicit Tokens(const SourceFile& source);

    std::uint32_t size() const { return static_cast<std::uint32_t>(tokens_.size()); }
    /// Any index may be asked for. One that is out of range is an empty sign.
    const Token& at(std::uint32_t index) const;
    /// A name comes without the `@` that lets it be a keyword.
    std::string_view operator[](std::uint32_t index) const;
    bool is_name(std::uint32_t index) const { return at(index).is == Token::Is::Name; }
    /// The token after this one, or after its closing bracket.
    std::uint32_t after(std::uint32_t index) const { return std::max(index, at(index).last) + 1; }
    /// What lies between the bracket at `index` and its partner.
    Run inside(std::uint32_t index) const { return {index + 1, std::max(index + 1, at(index).last)}; }
    /// The token after the `<...>` of types that starts at `index`, or `index` if none does.
    std::uint32_t after_type_arguments(std::uint32_t index) const;
    /// The parts of `run` between each `separator` that is in no brackets. There are none if it is empty.
    std::vector<Run> split(Run run, std::string_view separator) const;
    Slice slice_of(Run run) const { return {at(run.begin).slice.begin, at(run.end - 1).slice.end}; }

    const SourceFile& file;
    /// It ends inside a comment or a string, or with a brace open, so some of it may be missing or misread.
    bool is_unfinished = false;

    // For the grammar's actions.
    static constexpr unsigned max_depth = 64;
    unsigned depth = 0;
    void add(Token::Is is, Slice slice);

  private:
    std::vector<Token> tokens_;
    std::vector<std::uint32_t> open_;
};

/// How many rules PEGTL finds that could loop without consuming input.
std::size_t count_grammar_problems();

} // namespace plotc::csharp
