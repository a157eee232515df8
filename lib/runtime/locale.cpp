#include "plotc/locale.hpp"

#include "runtime/plural_rules.hpp"

#include <algorithm>
#include <map>

namespace plotc {
namespace {

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
char with_case(char c, bool is_upper) {
    return is_ascii_letter(c) ? static_cast<char>(is_upper ? c & ~0x20 : c | 0x20) : c;
}

/// Takes what comes before the next `separator` off `rest`, and the separator with it.
std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(rest.size(), taken.size() + 1));
    return taken;
}

/// No rule looks past the last nine digits, so a longer number only has to stay large.
std::uint32_t operand_of(std::string_view digits) {
    constexpr std::uint64_t large = 1'000'000'000;
    std::uint64_t value = 0;
    for (const char digit : digits) {
        value = value * 10 + static_cast<std::uint64_t>(digit - '0');
        value = value >= large ? large + value % large : value;
    }
    return static_cast<std::uint32_t>(value);
}

struct Decimal {
    std::string_view whole;
    std::string_view fraction;

    /// One test of plural_rules.hpp, such as `i%100!12-14`.
    bool passes(std::string_view test) const {
        const std::string_view significant = fraction.substr(0, fraction.find_last_not_of('0') + 1);
        const std::size_t sign = test.find_first_of("=!");
        const char operand = test.front();
        std::uint32_t value = operand == 'v'   ? static_cast<std::uint32_t>(fraction.size())
                              : operand == 'f' ? operand_of(fraction)
                              : operand == 't' ? operand_of(significant)
                                               : operand_of(whole);
        if (sign > 1) {
            value %= std::max(1U, operand_of(test.substr(2, sign - 2)));
        }
        bool is_listed = false;
        for (std::string_view list = test.substr(sign + 1); !list.empty() && !is_listed;) {
            std::string_view range = take_until(list, ',');
            const std::uint32_t low = operand_of(take_until(range, '-'));
            is_listed = low <= value && value <= (range.empty() ? low : operand_of(range));
        }
        return (is_listed && (operand != 'n' || significant.empty())) == (test[sign] == '=');
    }

    bool meets(std::string_view condition) const {
        while (!condition.empty()) {
            std::string_view tests = take_until(condition, '|');
            bool holds = true;
            while (holds && !tests.empty()) {
                holds = passes(take_until(tests, '&'));
            }
            if (holds) {
                return true;
            }
        }
        return false;
    }
};

using RulesByLanguage = std::map<std::string_view, std::string_view>;

RulesByLanguage index_rules(std::string_view table) {
    RulesByLanguage index;
    while (!table.empty()) {
        std::string_view rules = take_until(table, '\n');
        for (std::string_view languages = take_until(rules, ':'); !languages.empty();) {
            index.emplace(take_until(languages, ' '), rules.substr(std::min<std::size_t>(1, rules.size())));
        }
    }
    return index;
}

std::optional<std::string_view> rules_of(std::string_view locale, bool is_ordinal) {
    static const RulesByLanguage cardinal = index_rules(cardinal_rules);
    static const RulesByLanguage ordinal = index_rules(ordinal_rules);
    const RulesByLanguage& index = is_ordinal ? ordinal : cardinal;
    for (const std::string& name : locale_fallbacks(locale.empty() ? "en" : locale)) {
        if (const auto found = index.find(name); found != index.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Plural> plural_named(std::string_view name) {
    const auto found = std::ranges::find(plural_names, name);
    return found == plural_names.end() ? std::nullopt
                                       : std::optional(static_cast<Plural>(found - plural_names.begin()));
}

Plural plural_of(std::string_view locale, std::string_view decimal_text, bool is_ordinal) {
    std::string_view fraction = decimal_text.substr(decimal_text.starts_with('-') ? 1 : 0);
    const std::string_view whole = take_until(fraction, '.');
    if (whole.empty() || !std::ranges::all_of(whole, is_ascii_digit) ||
        !std::ranges::all_of(fraction, is_ascii_digit)) {
        return Plural::Other;
    }
    for (std::string_view rules = rules_of(locale, is_ordinal).value_or(""); !rules.empty();) {
        const std::string_view category = take_until(rules, ' ');
        if (Decimal{whole, fraction}.meets(take_until(rules, ' '))) {
            return plural_named(category).value_or(Plural::Other);
        }
    }
    return Plural::Other;
}

std::vector<Plural> plurals_of(std::string_view locale, bool is_ordinal) {
    std::vector<Plural> categories;
    for (std::string_view rules = rules_of(locale, is_ordinal).value_or(""); !rules.empty(); take_until(rules, ' ')) {
        categories.push_back(plural_named(take_until(rules, ' ')).value_or(Plural::Other));
    }
    categories.push_back(Plural::Other);
    return categories;
}

bool is_known_language(std::string_view locale) { return rules_of(locale, false).has_value(); }

std::string normal_locale(std::string_view name) {
    std::string spelt(name);
    std::ranges::replace(spelt, '_', '-');
    bool is_extension = false; // after a part of one letter, as in `en-x-pirate`
    for (std::size_t start = 0; start < spelt.size();) {
        const std::size_t length = std::min(spelt.find('-', start), spelt.size()) - start;
        is_extension = is_extension || length == 1;
        for (std::size_t i = 0; i < length; ++i) {
            const bool is_upper = start > 0 && !is_extension && (length == 2 || (length == 4 && i == 0));
            spelt[start + i] = with_case(spelt[start + i], is_upper);
        }
        start += length + 1;
    }
    return spelt;
}

bool is_locale_name(std::string_view name) {
    bool is_in_part = false;
    for (const char c : name) {
        const bool joins = c == '-' || c == '_';
        if (joins ? !is_in_part : !is_ascii_letter(c) && !is_ascii_digit(c)) {
            return false;
        }
        is_in_part = !joins;
    }
    return is_in_part && is_ascii_letter(name.front());
}

std::vector<std::string> locale_fallbacks(std::string_view name) {
    std::vector<std::string> names;
    for (std::string rest = normal_locale(name); !rest.empty();) {
        names.push_back(rest);
        const std::size_t dash = rest.rfind('-');
        rest.resize(dash == std::string::npos ? 0 : dash);
    }
    return names;
}

} // namespace plotc
