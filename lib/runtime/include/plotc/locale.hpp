// Names of languages, and the plural categories that CLDR gives their numbers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

/// The locale that `plotc build --locale pseudo` makes out of the source.
inline constexpr std::string_view pseudo_locale = "pseudo";

enum class Plural : std::uint8_t { Zero, One, Two, Few, Many, Other };

/// In the order of Plural.
inline constexpr std::array<std::string_view, 6> plural_names{"zero", "one", "two", "few", "many", "other"};

std::optional<Plural> plural_named(std::string_view name);

/// The category of a number as it is shown, such as `-2` or `1.50`. An empty `locale` is English. Everything is Other
/// in a language that is not known, and so is text that is no number.
Plural plural_of(std::string_view locale, std::string_view decimal_text, bool is_ordinal);

/// The categories that `locale` has, in order. The last is always Other.
std::vector<Plural> plurals_of(std::string_view locale, bool is_ordinal);

/// Whether there are plural rules for the language of `locale`.
bool is_known_language(std::string_view locale);

/// `pt_br` gives `pt-BR`, and `ZH-hant` gives `zh-Hant`.
std::string normal_locale(std::string_view name);

/// Whether `name` is ASCII letters and digits, in parts that `-` or `_` join, and starts with a letter.
bool is_locale_name(std::string_view name);

/// `name` in its normal form, and then what it falls back to: `zh-Hant-TW`, `zh-Hant`, `zh`.
std::vector<std::string> locale_fallbacks(std::string_view name);

} // namespace plotc
