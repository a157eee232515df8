// Yarn's markup, such as `[wave size=2]this[/wave]`. It is read after a line's values are filled in, as Yarn reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

/// A marked stretch of a line's text, in bytes.
struct Marker {
    std::string name;
    std::size_t start = 0;
    std::size_t length = 0;
    std::vector<std::pair<std::string, std::string>> properties;

    /// Case is free in `key`. Null if there is none.
    const std::string* find(std::string_view key) const;
};

struct MarkupProblem {
    enum class Is : std::uint8_t { Malformed, Unbalanced, NoForm, NoCase };
    Is is{};
    std::string message;
    std::string marker; ///< The one at fault, as it is written.
};

struct MarkedText {
    std::string text;
    std::vector<Marker> marks; ///< In the order that they open.
    std::optional<std::string> speaker;
    /// Markup that cannot be read leaves the text as it was. A missing form only does so if `other` is missing too.
    std::optional<MarkupProblem> problem;
};

/// Takes the markers out, and puts `plural`, `ordinal` and `select` into words by the rules of `locale`. If
/// `finds_speaker`, it also takes off a `character` marker, or else all up to the first colon that is not escaped.
MarkedText read_markup(std::string_view text, std::string_view locale, bool finds_speaker = false);

} // namespace plotc
