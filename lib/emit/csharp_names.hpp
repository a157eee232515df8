// A script's names, as C# identifiers and string literals.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace plotc::bindings {

enum class Casing : std::uint8_t {
    Pascal,    ///< `has_item` becomes `HasItem`.
    AsWritten, ///< Only what C# refuses is changed.
};

/// A keyword comes with the `@` that lets it be a name.
std::string identifier_for(std::string_view name, Casing casing);

/// With its quotes. It holds nothing that would end a line.
std::string literal_for(std::string_view text);

/// The identifiers of one C# scope, of which no two are the same.
class Identifiers {
  public:
    Identifiers(std::initializer_list<std::string> reserved) : taken_(reserved) {}

    /// One that is taken gets `_2`, `_3` and so on.
    std::string add(std::string_view name, Casing casing = Casing::Pascal);

  private:
    std::set<std::string> taken_;
    std::map<std::string, std::size_t> repeats_;
};

} // namespace plotc::bindings
