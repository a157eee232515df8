// Paths as text. They are UTF-8 with forward slashes on every system, and nothing here looks at a file.
#pragma once

#include <string>
#include <string_view>

namespace plotc {

/// Whether a path may start with a drive or a share, and a backslash divides its names. This is no constant because
/// the WebAssembly build learns only at its start which system it is on.
#ifdef _WIN32
inline bool has_windows_paths = true;
#else
inline bool has_windows_paths = false;
#endif

/// A path that a person or the system gave, with forward slashes and without Windows's prefix for long paths.
std::string portable_path(std::string_view given);
/// `/`, `C:/` or `//server/share/`; empty for a relative path.
std::string_view path_root(std::string_view path);

/// `name` as seen from `folder`, with each `.` and `..` worked out. If `name` is absolute, `folder` is ignored.
std::string join_path(std::string_view folder, std::string_view name);
/// The two with one slash between them, and nothing worked out.
std::string child_path(std::string_view folder, std::string_view name);
/// Stays absolute if the two have different roots.
std::string relative_path(std::string_view absolute, std::string_view folder);
/// A root is its own parent.
std::string parent_path(std::string_view path);
std::string_view file_name(std::string_view path);
std::string_view file_stem(std::string_view path);
/// In lower case, with its dot.
std::string file_extension(std::string_view path);
/// The same for two paths that Windows or a Mac takes for one.
std::string caseless_path(std::string_view path);
/// Whether `absolute` is `folder`, or lies below it.
bool is_within(std::string_view absolute, std::string_view folder);

} // namespace plotc
