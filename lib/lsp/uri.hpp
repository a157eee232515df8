// Between `file:` URIs and paths in the form of base/paths.hpp. Nothing here looks at a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace plotc::lsp {

/// Absolute, and with a drive's letter in upper case. Nothing if the URI names no file of this system.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view absolute);

/// Leaves the slashes.
std::string percent_encoded(std::string_view path);
/// A `%` that starts no escape stands for itself.
std::string percent_decoded(std::string_view text);

} // namespace plotc::lsp
