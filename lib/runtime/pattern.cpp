#include "runtime/pattern.hpp"

#include "plotc/locale.hpp"
#include "plotc/value.hpp"
#include "runtime/limits.hpp"

#include <algorithm>
#include <charconv>

namespace plotc {
namespace {

constexpr std::string_view pattern_digits = "0123456789";

void require_form(bool holds) {
    if (!holds) {
        throw Fault("a text has a `plural` or `select` that is badly formed");
    }
}

[[noreturn]] void lack_value() { throw Fault("a text has a placeholder with no value"); }

/// Takes `word`, and any spaces before it, off `rest` if that starts with them.
bool take_word(std::string_view& rest, std::string_view word) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    const bool is_there = rest.starts_with(word);
    rest.remove_prefix(is_there ? word.size() : 0);
    return is_there;
}

std::optional<std::int32_t> take_count(std::string_view& rest) {
    const std::size_t length = std::min(rest.find_first_not_of(pattern_digits), rest.size());
    std::int32_t count = 0;
    if (std::from_chars(rest.data(), rest.data() + length, count).ec != std::errc{}) {
        return std::nullopt;
    }
    rest.remove_prefix(length);
    return count;
}

Placeholder::Form take_form(std::string_view& rest) {
    std::size_t at = 0;
    for (; at < rest.size() && rest[at] != '{' && rest[at] != '}' && rest[at] != ' '; ++at) {
        at += rest[at] == '\\' ? 1U : 0U;
    }
    require_form(at > 0 && at < rest.size());
    const std::string_view key = rest.substr(0, at);
    rest.remove_prefix(at);
    require_form(take_word(rest, "{"));
    std::size_t open = 1;
    for (at = 0; at < rest.size() && open > 0; ++at) {
        open = rest[at] == '{' ? open + 1 : open - (rest[at] == '}' ? 1U : 0U);
        at += rest[at] == '\\' ? 1U : 0U;
    }
    require_form(open == 0);
    const std::string_view body = rest.substr(0, at - 1);
    rest.remove_prefix(at);
    return {key, body};
}

bool key_spells(std::string_view key, std::string_view text) { return without_escapes(key) == text; }

/// `=1.50` names the number that is shown as `1.5`.
bool key_equals(std::string_view key, std::string_view number) {
    if (key.find('.') != std::string_view::npos) {
        key = key.substr(0, key.find_last_not_of('0') + 1);
        key.remove_suffix(key.ends_with('.') ? 1 : 0);
    }
    return key.starts_with('=') && key.substr(1) == number;
}

/// Works on the digits that are shown where it can, since 2.3 less 1 is 1.2999999 in floats.
std::string less_offset(const Value& number, const std::string& shown, std::int32_t offset) {
    const std::size_t point = shown.find('.');
    const std::size_t places = point == std::string::npos ? 0 : shown.size() - point - 1;
    if (places > 9 || shown.size() > 18 || pattern_digits.find(shown.back()) == std::string_view::npos) {
        return to_text(as<float>(number) - static_cast<float>(offset));
    }
    std::string digits = shown;
    std::erase(digits, '.');
    const std::int64_t scaled = std::stoll(digits) - std::stoll(std::to_string(offset) + std::string(places, '0'));
    digits = std::to_string(std::abs(scaled));
    if (places > 0) {
        digits.insert(0, places + 1 - std::min(digits.size(), places + 1), '0');
        digits.insert(digits.size() - places, ".");
    }
    return scaled < 0 ? "-" + digits : digits;
}

class Filler {
  public:
    Filler(const Bundle& bundle, std::span<const Value> values, std::string_view locale, const ShowArgument& show)
        : bundle_(bundle), values_(values), locale_(locale), show_(show) {}

    std::string run(std::string_view pattern) {
        result_.reserve(pattern.size());
        write(pattern, nullptr, 0);
        return std::move(result_);
    }

    /// For each value, whether it is shown or chooses a form.
    std::vector<bool> find_used(std::string_view pattern) {
        used_.assign(values_.size(), false);
        write(pattern, nullptr, 0);
        return std::move(used_);
    }

  private:
    /// `number` is what `#` stands for, if anything.
    void write(std::string_view rest, const std::string* number, std::size_t depth) { // NOLINT(misc-no-recursion)
        while (!rest.empty()) {
            if (rest.front() == '{') {
                write_placeholder(take_placeholder(rest), number, depth);
                continue;
            }
            if (rest.front() == '#' && number != nullptr) {
                append(*number);
            } else {
                rest.remove_prefix(rest.front() == '\\' && rest.size() > 1 ? 1 : 0);
                result_ += rest.front();
            }
            rest.remove_prefix(1);
        }
    }

    void append(const std::string& text) {
        result_ += text;
        check_string_size(result_.size());
    }

    // NOLINTNEXTLINE(misc-no-recursion): max_form_depth bounds it
    void write_placeholder(const Placeholder& hole, const std::string* number, std::size_t depth) {
        if (hole.argument >= values_.size()) {
            lack_value();
        }
        const Value& value = values_[hole.argument];
        if (!used_.empty()) {
            used_[hole.argument] = true;
        }
        if (hole.kind == Placeholder::Plain) {
            return append(show_ ? show_(hole.argument) : to_text(bundle_, value));
        }
        require_form(depth < max_form_depth);
        std::string shown = to_text(bundle_, value);
        const auto find = [&](auto matches, std::string_view text) {
            return std::ranges::find_if(hole.forms, [&](const auto& form) { return matches(form.key, text); });
        };
        auto chosen = hole.forms.end();
        if (hole.kind == Placeholder::Select) {
            chosen = find(key_spells, shown);
        } else if (std::holds_alternative<std::int32_t>(value) || std::holds_alternative<float>(value)) {
            chosen = find(key_equals, shown);
            shown = hole.offset == 0 ? shown : less_offset(value, shown, hole.offset);
            if (chosen == hole.forms.end()) {
                const Plural category = plural_of(locale_, shown, hole.kind == Placeholder::Ordinal);
                chosen = find(key_spells, plural_names.at(raw(category)));
            }
        }
        chosen = chosen == hole.forms.end() ? find(key_spells, "other") : chosen;
        write(chosen->body, hole.kind == Placeholder::Select ? number : &shown, depth + 1);
    }

    const Bundle& bundle_;
    std::span<const Value> values_;
    std::string_view locale_;
    const ShowArgument& show_;
    std::string result_;
    std::vector<bool> used_;
};

} // namespace

Placeholder take_placeholder(std::string_view& rest) {
    rest.remove_prefix(1);
    const std::optional<std::int32_t> argument = take_count(rest);
    if (!argument || !(rest.starts_with('}') || rest.starts_with(','))) {
        lack_value();
    }
    Placeholder hole{static_cast<std::size_t>(*argument)};
    if (take_word(rest, "}")) {
        return hole;
    }
    take_word(rest, ",");
    hole.kind = take_word(rest, "plural")          ? Placeholder::Cardinal
                : take_word(rest, "selectordinal") ? Placeholder::Ordinal
                : take_word(rest, "select")        ? Placeholder::Select
                                                   : Placeholder::Plain;
    require_form(hole.kind != Placeholder::Plain && take_word(rest, ","));
    if (hole.kind != Placeholder::Select && take_word(rest, "offset:")) {
        take_word(rest, "");
        hole.offset = take_count(rest).value_or(-1);
        require_form(hole.offset >= 0);
    }
    while (!take_word(rest, "}")) {
        hole.forms.push_back(take_form(rest));
    }
    require_form(std::ranges::any_of(hole.forms, [](const Placeholder::Form& form) { return form.key == "other"; }));
    return hole;
}

std::string without_escapes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        plain += text[text[at] == '\\' && at + 1 < text.size() ? ++at : at];
    }
    return plain;
}

void keep_shown_turns(const Bundle& bundle, std::string_view pattern, std::span<const Value> values, std::size_t first,
                      std::vector<Turn>& turns) {
    if (!turns.empty()) {
        const std::vector<bool> used = Filler(bundle, values, bundle.source_locale, {}).find_used(pattern);
        std::erase_if(turns, [&](const Turn& turn) {
            return turn.value >= first && turn.value - first < used.size() && !used[turn.value - first];
        });
    }
}

bool has_forms(std::string_view pattern) {
    if (pattern.find('{') == std::string_view::npos) {
        return false;
    }
    for (std::size_t at = 0; at < pattern.size(); at += pattern[at] == '\\' ? 2U : 1U) {
        if (pattern[at] == '{') {
            const std::size_t after = pattern.find_first_not_of(pattern_digits, at + 1);
            if (after != std::string_view::npos && after > at + 1 && pattern[after] == ',') {
                return true;
            }
        }
    }
    return false;
}

std::string fill(const Bundle& bundle, std::string_view pattern, std::span<const Value> values) {
    return fill(bundle, pattern, values, bundle.source_locale, {});
}

std::string fill(const Bundle& bundle, std::string_view pattern, std::span<const Value> values, std::string_view locale,
                 const ShowArgument& show) {
    const bool is_plain = pattern.find('{') == std::string_view::npos && pattern.find('\\') == std::string_view::npos;
    return is_plain ? std::string(pattern) : Filler(bundle, values, locale, show).run(pattern);
}

} // namespace plotc
