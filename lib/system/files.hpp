// The one seam to the file system. Paths are UTF-8 with forward slashes, on every system.
#pragma once

#include "base/failure.hpp"
#include "base/paths.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

std::string absolute_path(std::string_view path);
/// Relative to the working folder.
std::string shown_path(std::string_view absolute);

enum class FileKind : std::uint8_t { Missing, File, Folder, Other };
FileKind kind_of(const std::string& path);
/// With symbolic links followed.
std::string real_path(const std::string& path);

/// Nothing if it is longer than `limit`; a file is then not read at all. Throws Failure.
std::optional<std::string> read_file(const std::string& path, std::size_t limit);
std::optional<std::string> read_standard_input(std::size_t limit);

enum class Durability : std::uint8_t {
    Rebuildable, ///< Safe from a kill or a full disk.
    Precious,    ///< Also from a power cut, which costs a wait for the disk.
};

/// Replaces the file at once or not at all, keeping its permissions and any symbolic link to it. A file that already
/// holds these bytes is not touched. Gives whether it wrote. Throws Failure.
bool write_file(const std::string& path, std::span<const std::string_view> parts, Durability durability);
bool write_file(const std::string& path, std::string_view bytes, Durability durability);
void create_folders(const std::string& path);

struct Listing {
    std::vector<std::string> files;   ///< Dangling links too, so that reading one can say what is wrong.
    std::vector<std::string> folders; ///< Those that were searched.
    bool has_links = false;           ///< One file may then be listed under two names.
};

/// Adds all that lies below `folder`, passing over hidden names and the folders that `enters` refuses. Symbolic links
/// are followed, and no folder is searched twice. Throws Failure.
void list_files(const std::string& folder, const std::function<bool(const std::string&)>& enters, Listing& listing);

} // namespace plotc
