#include "game/csharp_tokens.hpp"

#include "grammar/csharp/tokens.hpp"
#include "grammar/on_slice.hpp"

#include <tao/pegtl/contrib/analyze.hpp>

namespace plotc::csharp {
namespace rules {

template <Token::Is What> void add_token(Tokens& all, Slice slice) { all.add(What, slice); }
inline void note_unfinished(Tokens& all, Slice /*slice*/) { all.is_unfinished = true; }

// clang-format off
template <class Rule> struct build : nothing<Rule> {};
template <> struct build<name_token>      : on_slice<add_token<Token::Is::Name>> {};
template <> struct build<number_token>    : on_slice<add_token<Token::Is::Number>> {};
template <> struct build<string_token>    : on_slice<add_token<Token::Is::String>> {};
template <> struct build<character_token> : on_slice<add_token<Token::Is::Character>> {};
template <> struct build<sign_token>      : on_slice<add_token<Token::Is::Sign>> {};
template <> struct build<never_closed>    : on_slice<note_unfinished> {};
template <> struct build<problem<Problem::TooDeep>> : on_slice<note_unfinished> {};
// clang-format on

} // namespace rules

Tokens::Tokens(const SourceFile& source) : file(source) {
    namespace pegtl = tao::pegtl;
    pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*> input(source.text.data(),
                                                                                       source.text.size(), "");
    pegtl::parse<rules::tokens, rules::build>(input, *this);
    // The two sides of an `#if` may each open the same block.
    is_unfinished |= !open_.empty() && source.text.find("#el") == std::string::npos;
    for (const std::uint32_t index : open_) {
        tokens_[index].last = size();
    }
}

void Tokens::add(Token::Is is, Slice slice) {
    const std::uint32_t index = size();
    tokens_.push_back({is, slice, index});
    const char sign = is == Token::Is::Sign ? file.text[slice.begin] : ' ';
    if (sign == '(' || sign == '[' || sign == '{') {
        open_.push_back(index);
    } else if (sign == ')' || sign == ']' || sign == '}') {
        // The two sides of an `#if` may each open the same call, so a brace closes whatever is open inside it.
        const auto is_in_braces = [&] { return (*this)[open_.back()] == "{"; };
        for (; sign == '}' && !open_.empty() && !is_in_braces(); open_.pop_back()) {
            tokens_[open_.back()].last = index - 1;
        }
        if (!open_.empty() && is_in_braces() == (sign == '}')) {
            tokens_[open_.back()].last = index;
            open_.pop_back();
        }
    }
}

const Token& Tokens::at(std::uint32_t index) const {
    static const Token absent;
    return index < size() ? tokens_[index] : absent;
}

std::string_view Tokens::operator[](std::uint32_t index) const {
    const std::string_view text = file.view(at(index).slice);
    return is_name(index) && text.front() == '@' ? text.substr(1) : text;
}

std::uint32_t Tokens::after_type_arguments(std::uint32_t index) const {
    constexpr std::uint32_t longest = 128; // It keeps a long run of comparisons from costing its square.
    int open = 0;
    for (std::uint32_t next = index; next < index + longest && (*this)[index] == "<"; ++next) {
        const std::string_view text = (*this)[next];
        open += text == "<" ? 1 : (text == ">" ? -1 : 0);
        if (open == 0) {
            return next + 1;
        }
        if (!is_name(next) &&
            (text.size() != 1 || std::string_view("<>,.:?[]()").find(text) == std::string_view::npos)) {
            break;
        }
    }
    return index;
}

std::vector<Run> Tokens::split(Run run, std::string_view separator) const {
    std::vector<Run> parts;
    for (std::uint32_t index = run.begin; index < run.end;) {
        if ((*this)[index] == separator) {
            parts.push_back({std::exchange(run.begin, index + 1), index});
        }
        index = std::max(after(index), after_type_arguments(index));
    }
    if (!run.empty()) {
        parts.push_back(run);
    }
    return parts;
}

std::size_t count_grammar_problems() { return tao::pegtl::analyze<rules::tokens>(); }

} // namespace plotc::csharp
