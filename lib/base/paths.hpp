// Paths as text. They are UTF-8 with forward slashes on every system, and nothing here looks at a file.
#pragma once

#include <string>
#include <string_view>

namespace plotc {

/// `name` as seen from `folder`, with each `.` and `..` worked out. If `name` is absolute, `folder` is ignored.
std::string join_path(std::string_view folder, std::string_view name);
std::string relative_path(std::string_view absolute, std::string_view folder);
std::string parent_path(std::string_view path);
std::string_view file_name(std::string_view path);
std::string_view file_stem(std::string_view path);
/// In lower case, with its dot.
std::string file_extension(std::string_view path);
/// Whether `absolute` is `folder`, or lies below it.
bool is_within(std::string_view absolute, std::string_view folder);

} // namespace plotc
