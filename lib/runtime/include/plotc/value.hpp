// Values and their arithmetic. The compiler folds constants with these same functions, so the two cannot disagree.
#pragma once

#include "plotc/bundle.hpp"

#include <array>
#include <functional>
#include <span>
#include <variant>

namespace plotc {

using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;

struct EnumValue {
    EnumId type{};
    std::uint32_t index = 0;
    bool operator==(const EnumValue&) const = default;
};

struct SetValue {
    EnumId type{};
    std::vector<std::uint32_t> cases; ///< Their positions in the enum, rising.

    bool operator==(const SetValue&) const = default;
    /// A game's visitor of Value that is older than sets has no overload for them, and compiles through this.
    operator EnumValue() const { return {type, cases.empty() ? 0 : cases.front()}; } // NOLINT(*-explicit-*)
};

/// An actor is its name or its number, an asset its name, and an animator state its hash.
using Value = std::variant<bool, std::int32_t, float, std::string, TextId, EnumValue, Vec2, Vec3, Link, SetValue>;

/// Something that a script cannot do, such as dividing by zero. The interpreter turns it into a fault event.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A script that doubles a string in a loop must fault rather than eat the game's memory.
inline constexpr std::size_t max_string_bytes = std::size_t{1} << 20U;

template <class T> const T& as(const Value& value) {
    if (const T* held = std::get_if<T>(&value)) {
        return *held;
    }
    throw Fault("a value has the wrong type");
}

/// How many values a pure operation takes.
std::size_t arity(Op op);

/// The result of a pure operation. Throws Fault.
Value compute(const Bundle& bundle, Op op, std::span<const Value> operands);

/// The set of `cases`, which are of the enum `type`. Throws Fault.
SetValue set_of(EnumId type, std::span<const Value> cases);

/// `value` as a value of `type`. Throws a Fault that names `holder` if it is of another type or out of range.
Value fit(const Bundle& bundle, Value value, const Type& type, std::string_view holder);

/// What an extern is until the game sets it.
Value zero_of(const Type& type);

/// The shortest plain decimal that reads back as `number`, whatever the locale.
std::string to_text(float number);
/// What a placeholder shows.
std::string to_text(const Bundle& bundle, const Value& value);

/// How deep one `plural` or `select` may lie in others.
inline constexpr std::size_t max_form_depth = 32;

/// Fills the placeholders of `pattern`, which is in the source's language. Throws Fault.
std::string fill(const Bundle& bundle, std::string_view pattern, std::span<const Value> values);

/// What to show for the value at an index.
using ShowArgument = std::function<std::string(std::size_t)>;

/// The same for a pattern in `locale`. Forms are chosen by the values themselves, whatever `show` gives.
std::string fill(const Bundle& bundle, std::string_view pattern, std::span<const Value> values, std::string_view locale,
                 const ShowArgument& show = {});

struct Words {
    std::string text;
    LocaleId language = none<LocaleId>; ///< Whose pattern it was made from.
};

/// A finished string, in each of the bundle's locales.
struct Wording {
    std::string source;
    Table<LocaleId, Words> translated;

    const std::string& in(LocaleId locale) const {
        return translated.contains(locale) ? translated[locale].text : source;
    }
};

/// Null for a string that is the same in every locale.
using SharedWording = std::shared_ptr<const Wording>;

} // namespace plotc
