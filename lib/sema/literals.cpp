#include "sema/literals.hpp"

#include "base/unicode.hpp"

#include "runtime/read_float.hpp"

#include <algorithm>
#include <charconv>

namespace plotc {
namespace {

template <class T> Number convert(std::string_view text) {
    T value{};
    const auto [stop, error] = [&] {
        if constexpr (std::is_floating_point_v<T>) {
            return read_float(text, value);
        } else {
            return std::from_chars(text.data(), text.data() + text.size(), value);
        }
    }();
    if (stop != text.data() + text.size()) {
        return {};
    }
    return error == std::errc() ? Number{Value(value)} : Number{std::nullopt, error == std::errc::result_out_of_range};
}

} // namespace

Number read_number(std::string_view text, Kind kind) {
    const std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    // from_chars takes `inf` and `nan`, and no plus.
    if (digits.empty() || (!is_digit(static_cast<char32_t>(digits.front())) && digits.front() != '.')) {
        return {};
    }
    text = text.starts_with('+') ? digits : text;
    const bool is_whole =
        kind == Kind::Int || (kind == Kind::Unknown && text.find_first_of(".eE") == std::string_view::npos);
    return is_whole ? convert<std::int32_t>(text) : convert<float>(text);
}

std::vector<Mark> marks_in(const Ast& ast, Range terms) {
    std::vector<Mark> found;
    for (std::uint32_t end = terms.end; end > terms.begin;) {
        const Slice slice = ast.terms[end - 1].slice;
        std::uint32_t begin = end - 1;
        while (begin > terms.begin && ast.terms[begin - 1].slice.begin > slice.begin) {
            --begin;
        }
        found.push_back({ast.terms[end - 1].is, slice, {begin, end - 1}});
        end = begin;
    }
    std::ranges::reverse(found);
    return found;
}

std::string unescape(std::string_view text, bool opens_line, bool is_in_part) {
    if (opens_line && text.size() > 1 && text[0] == '\\' &&
        std::string_view("*?~@-=").find(text[1]) != std::string_view::npos) {
        text.remove_prefix(1);
    }
    std::string result;
    for (std::size_t slash = text.find('\\'); slash != std::string_view::npos; slash = text.find('\\')) {
        result += text.substr(0, slash);
        text.remove_prefix(slash + 1);
        const CodePoint next = first_point(text);
        const std::size_t close = text.starts_with("u{") ? text.find('}') : std::string_view::npos;
        if (close != std::string_view::npos) {
            std::uint32_t point = 0;
            std::from_chars(text.data() + 2, text.data() + close, point, 16);
            append_utf8(result, point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF) ? point : 0xFFFD);
            text.remove_prefix(close + 1);
        } else if (std::u32string_view(U"\\{}[#/:：\"n").find(next.value) != std::u32string_view::npos ||
                   (is_in_part && next.value == '|')) {
            append_utf8(result, next.value == 'n' ? U'\n' : next.value);
            text.remove_prefix(next.size);
        } else {
            result += '\\';
        }
    }
    return result += text;
}

std::string literal_pattern(std::string_view text, bool is_in_form) {
    std::string pattern;
    for (const char c : text) {
        if (c == '\\' || c == '{' || c == '}' || (c == '#' && is_in_form)) {
            pattern += '\\';
        }
        pattern += c;
    }
    return pattern;
}

} // namespace plotc
