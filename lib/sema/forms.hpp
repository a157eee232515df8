// What a `plural`, `selectordinal` or `select` must satisfy, whether a writer or a translator wrote it.
#pragma once

#include "base/diagnostic.hpp"
#include "plotc/bundle.hpp"

#include <array>

namespace plotc {

enum class Chooser : std::uint8_t { Plural, Ordinal, Select };

/// In the order of Chooser.
inline constexpr std::array<std::string_view, 3> chooser_names{"plural", "selectordinal", "select"};

std::optional<Chooser> chooser_named(std::string_view name);

struct FormKey {
    std::string name; ///< `one`, `=0` or `Female`.
    Span span;
};

/// One choice between forms, without their words.
struct Selection {
    Chooser chooser = Chooser::Plural;
    std::string subject; ///< What chooses, as it is written.
    Span span;           ///< Of the subject.
    Type type;           ///< Of the subject. Unknown after a mistake.
    std::int32_t offset = 0;
    std::vector<FormKey> keys;
};

enum class Author : std::uint8_t { Writer, Translator };

/// Reports what is wrong with `selection` in the language of `locale`, and gives whether it can be played all the
/// same. Keys are respelt as the runtime compares them: `=01` as `=1`, and a case's former name as its present one.
bool check_selection(const Bundle& bundle, std::string_view locale, Author author, Selection& selection,
                     Diagnostics& diagnostics);

/// The start of a pattern's placeholder, up to its first key: `{0,plural,offset:1 `.
std::string open_selection(std::size_t argument, Chooser chooser, std::int32_t offset);

/// Whether the `#` between these starts a colour, as in `<color=#f00>`, and so is not a plural's number.
bool is_colour_sign(std::string_view before, std::string_view after);

} // namespace plotc
