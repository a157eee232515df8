#include "strings/pseudo_locale.hpp"

#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "plotc/value.hpp"
#include "runtime/pattern.hpp"

#include <algorithm>

namespace plotc {
namespace {

char32_t accented(char32_t c) {
    constexpr std::u32string_view lower = U"áƀçđéƒğĥíĵķłɱñóþǫřšţúṽŵẋýž";
    constexpr std::u32string_view upper = U"ÅƁÇĐÉƑĞĤÎĴĶŁṀÑÖÞǪŘŠŢÜṼŴẊÝŽ";
    if (c >= 'a' && c <= 'z') {
        return lower[c - 'a'];
    }
    return c >= 'A' && c <= 'Z' ? upper[c - 'A'] : c;
}

/// The length of the markup that `rest` starts with, such as `<color={0}>`, `[/b]` or `&amp;`; else 0.
std::size_t markup_length(std::string_view rest) {
    if (rest.front() == '&') {
        const std::string_view after =
            trim_start(rest.substr(1), [](char32_t c) { return c < 0x80 && is_name_part(c); });
        return after.starts_with(';') ? rest.size() - after.size() + 1 : 0;
    }
    const char32_t second = first_point(rest.substr(1)).value;
    if ((rest.front() != '<' && rest.front() != '[') || (!is_letter(second) && second != '/' && second != '#')) {
        return 0;
    }
    std::size_t open_braces = 0;
    for (std::size_t at = 1; at < rest.size() && rest[at] != rest.front(); at += rest[at] == '\\' ? 2U : 1U) {
        if (rest[at] == (rest.front() == '<' ? '>' : ']') && open_braces == 0) {
            return at + 1;
        }
        open_braces = rest[at] == '{' ? open_braces + 1 : open_braces - (rest[at] == '}' && open_braces > 0 ? 1U : 0U);
    }
    return 0;
}

class PseudoWriter {
  public:
    explicit PseudoWriter(std::string& out) : out_(out) {}

    // NOLINTBEGIN(misc-no-recursion): max_form_depth bounds it
    void write(std::string_view rest, std::size_t depth) {
        while (!rest.empty()) {
            if (rest.front() == '{') {
                write_placeholder(rest, depth);
            } else if (const std::size_t kept = rest.front() == '\\' ? escape_length(rest) : markup_length(rest)) {
                write_markup(rest.substr(0, kept), depth);
                rest.remove_prefix(kept);
            } else {
                write_character(rest);
            }
        }
    }

  private:
    /// Only the quoted forms of Yarn's `[plural]` and its kin are words that a player reads.
    void write_markup(std::string_view rest, std::size_t depth) {
        const bool has_forms =
            rest.starts_with("[plural ") || rest.starts_with("[ordinal ") || rest.starts_with("[select ");
        while (has_forms && depth < max_form_depth && rest.find("=\"") != std::string_view::npos) {
            const std::string_view head = rest.substr(0, rest.find("=\"") + 2);
            std::size_t end = rest.find('"', head.size());
            while (end != std::string_view::npos && rest[end - 1] == '\\') {
                end = rest.find('"', end + 1);
            }
            const std::string_view form = rest.substr(head.size(), end - head.size());
            out_ += head;
            if (head.ends_with(" value=\"")) {
                out_ += form;
            } else {
                PseudoWriter(*this).write(form, depth + 1);
            }
            rest.remove_prefix(head.size() + form.size());
        }
        out_ += rest;
    }

    void write_placeholder(std::string_view& rest, std::size_t depth) {
        const char* copied = rest.data();
        for (const Placeholder::Form& form : take_placeholder(rest).forms) {
            if (depth < max_form_depth) {
                out_.append(copied, form.body.data());
                PseudoWriter(*this).write(form.body, depth + 1);
                copied = form.body.data() + form.body.size();
            }
        }
        out_.append(copied, rest.data());
    }
    // NOLINTEND(misc-no-recursion)

    /// A literal backslash keeps its letter, which a game may read as in `\n`.
    static std::size_t escape_length(std::string_view rest) {
        const bool has_letter = rest.starts_with("\\\\") && is_letter(first_point(rest.substr(2)).value);
        return has_letter ? 2 + first_point(rest.substr(2)).size : 1 + first_point(rest.substr(1)).size;
    }

    /// Doubling letters lengthens any script, and leaves the places where a line can break.
    void write_character(std::string_view& rest) {
        const CodePoint point = first_point(rest);
        rest.remove_prefix(point.size);
        append_utf8(out_, accented(point.value));
        if (++owed_ >= 3 && is_letter(point.value)) {
            append_utf8(out_, accented(point.value));
            owed_ -= 3;
        }
    }

    std::string& out_;
    std::size_t owed_ = 0; ///< Three for each letter that is still to be doubled.
};

/// `pattern` accented, about a third longer and in brackets, with its placeholders, forms and markup as they were.
std::string pseudo_pattern(std::string_view pattern) {
    // Square brackets would be read as markup.
    std::string out = "⟦";
    try {
        PseudoWriter(out).write(pattern, 0);
    } catch (const Fault&) {
        return std::string(pattern); // It faults when it is shown, in any language.
    }
    return out + "⟧";
}

} // namespace

void add_pseudo_locale(Bundle& bundle) {
    if (std::ranges::find(bundle.locales, pseudo_locale, &Locale::name) != bundle.locales.end()) {
        return;
    }
    Locale pseudo{std::string(pseudo_locale)};
    for (const TextId id : bundle.texts.ids()) {
        if (!bundle.texts[id].pattern.empty()) {
            pseudo.translations.push_back({id, bundle.keep(pseudo_pattern(bundle.texts[id].pattern))});
        }
    }
    bundle.locales.push_back(std::move(pseudo));
}

} // namespace plotc
