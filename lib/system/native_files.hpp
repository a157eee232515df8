// The system's own calls for files, which Disk is built from. std::filesystem would not do: MinGW's knows no shares,
// links or long paths, and Emscripten's knows no drives. Paths go in and come out in the form of base/paths.hpp.
#pragma once

#include "system/platform.hpp"
#include "system/writable_file_system.hpp"

#include <span>

namespace plotc::platform {

/// An open file. Its bytes pass unchanged, except that a Windows console is spoken to in its own UTF-16.
enum class Handle : std::intptr_t {};
enum class Access : std::uint8_t { Read, Overwrite, CreateNew };

Handle handle_of(Stream stream);
std::error_code open_file(const std::string& path, Access access, Handle& file);
std::error_code close_file(Handle file);
/// Waits for at least one byte. `count` is 0 at the end of the file.
std::error_code read_some(Handle file, std::span<char> buffer, std::size_t& count);
/// The same, from a given place in an ordinary file.
std::error_code read_at(Handle file, std::uint64_t offset, std::span<char> buffer, std::size_t& count);
std::error_code write_all(Handle file, std::string_view bytes);
/// Waits until what was written is on the disk.
std::error_code sync_file(Handle file);

struct OpenFileFacts {
    std::uint64_t size = 0;
    FileIdentity identity;
};
/// All zeros for anything but an ordinary file.
OpenFileFacts facts_of(Handle file);

/// What changes when a file is written, or a name is added to a folder or taken from it.
struct FileStamp {
    FileKind kind = FileKind::Missing;
    std::uint64_t size = 0;
    std::int64_t microseconds = 0; ///< Of its last change, since 1970.
    std::uint64_t number = 0;      ///< Tells a file from one that it replaced, where the system says so at no cost.

    bool operator==(const FileStamp&) const = default;
};
FileStamp stamp_of(const std::string& path);

std::error_code find_working_folder(std::string& folder);
FileKind kind_of(const std::string& path);
FileDetails details_of(const std::string& path);
/// Absolute, and with every link followed. Nothing if the path leads nowhere.
std::optional<std::string> resolve_path(const std::string& path);
/// Nothing if it is no symbolic link.
std::optional<std::string> link_target(const std::string& path);
/// Gives each entry's bare name as its path, and leaves the kind of a link to be asked for.
std::error_code list_folder(const std::string& folder, std::vector<FolderEntry>& entries);
MappedFile map_file(const std::string& path);

std::error_code create_folder(const std::string& path);
/// Gives `file` the permissions of the one at `path`, and its owner where that is allowed.
std::error_code copy_permissions(const std::string& path, Handle file);
/// Whether another program has the file open in a way that keeps it from being replaced, which only Windows allows.
bool is_held(const std::string& path);
/// Renames at once or not at all. The file's time of last change is then now, by the file system's own clock.
std::error_code replace_file(const std::string& draft, const std::string& destination);
void remove_file(const std::string& path);

} // namespace plotc::platform
