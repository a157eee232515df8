// Between plotc's paths and those of the standard library, which on Windows are not UTF-8 unless they are told so.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace plotc {

inline std::filesystem::path native_path(std::string_view path) { return {std::u8string(path.begin(), path.end())}; }

/// With forward slashes, and none at the end unless it is a root.
inline std::string portable_path(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    std::string result(text.begin(), text.end());
    if (result.ends_with('/') && path.has_relative_path()) {
        result.pop_back();
    }
    return result;
}

} // namespace plotc
