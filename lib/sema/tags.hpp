// The tags that plotc reads. All others reach the game.
#pragma once

#include "base/unicode.hpp"
#include "syntax/ast.hpp"

namespace plotc {

/// What follows `key` in `tag`, if it starts so.
inline std::optional<std::string_view> tag_value(std::string_view tag, std::string_view key) {
    return tag.starts_with(key) ? std::optional(tag.substr(key.size())) : std::nullopt;
}

inline std::vector<std::string> former_names(std::string_view trailer) {
    std::vector<std::string> names;
    for (const std::string_view tag : split_tags(trailer)) {
        if (const auto name = tag_value(tag, "was:")) {
            names.push_back(normal_name(*name));
        }
    }
    return names;
}

/// A tag with its `#`.
inline Slice tag_slice(const SourceFile& file, std::string_view tag) {
    return {file.slice_of(tag).begin - 1, file.slice_of(tag).end};
}

} // namespace plotc
