// This folder is all that touches the system: files, threads, the terminal and other programs.
//
// Every file is read through a FileSystem, which a Request carries down to whoever needs one. The command uses the
// disk; tests use one in memory; an editor lays its unsaved buffers over the disk. Reading code holds only this
// interface, which cannot write. Files are written by FileWriter and by nothing else.
#pragma once

#include "base/failure.hpp"
#include "base/paths.hpp"
#include "base/source.hpp"

#include <functional>
#include <memory>
#include <span>
#include <system_error>
#include <vector>

namespace plotc {

/// With symbolic links followed. `Other` is a device or a pipe, or something that may not be looked at.
enum class FileKind : std::uint8_t { Missing, File, Folder, Other };

/// The same for every name that one file has. All zeros for what is not an ordinary file.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    bool operator==(const FileIdentity&) const = default;
};

struct FileContent {
    std::optional<std::string> bytes; ///< Nothing if it is longer than the limit that was given.
    FileIdentity identity;
};

/// A file's bytes with no copy made. `owner` keeps them alive, and is null if the file cannot be mapped.
struct MappedFile {
    std::string_view bytes;
    std::shared_ptr<const void> owner;
    FileIdentity identity;
};

struct FolderEntry {
    std::string path;
    FileKind kind = FileKind::File; ///< Missing for a link that leads nowhere.
    bool is_link = false;
};

struct Listing {
    std::vector<std::string> files;   ///< Dangling links too, so that reading one can say what is wrong.
    std::vector<std::string> folders; ///< Those that were searched.
    bool has_links = false;           ///< One file may then be listed under two names.
};

enum class HiddenFolders : std::uint8_t { AreSkipped, AreSearched };

/// A path is absolute, or starts at the working folder. Several threads may read at once. What cannot be read throws a
/// Failure that names the file and the cause.
class FileSystem {
  public:
    virtual ~FileSystem() = default;

    virtual std::string working_folder() const = 0;
    virtual FileKind kind_of(const std::string& path) const = 0;
    /// With symbolic links followed, as far as the path exists.
    virtual std::string real_path(const std::string& path) const = 0;
    /// With each name in the case and the accents that the disk has it in, on a disk that takes others for the same.
    virtual std::string stored_path(const std::string& absolute) const { return absolute; }
    /// A file that is longer than `limit` is not read at all.
    virtual FileContent read(const std::string& path, std::size_t limit) const = 0;
    virtual FileContent read_standard_input(std::size_t limit) const = 0;
    /// Fills `buffer` from `offset` on, as far as the file goes, and gives the bytes that it read.
    virtual std::string_view read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const;
    virtual MappedFile map(const std::string& /*path*/) const { return {}; }
    /// In no particular order.
    virtual std::vector<FolderEntry> entries_of(const std::string& folder) const = 0;

    std::string absolute_path(std::string_view path) const;
    /// Relative to the working folder, as reports show it.
    std::string shown_path(std::string_view absolute) const;
    /// Reads and decodes a text file, which reports will call `shown`.
    SourceFile read_source(const std::string& path, std::string shown, Language language) const;

    /// Adds all that lies below `folder`, passing over hidden names and the folders that `enters` refuses. Symbolic
    /// links are followed, and no folder is searched twice.
    void list_files(const std::string& folder, const std::function<bool(const std::string&)>& enters, Listing& listing,
                    HiddenFolders hidden = HiddenFolders::AreSkipped) const;

    /// Throws the Failure for a `verb`, such as "read", that the system refused.
    [[noreturn]] void fail(std::string_view verb, const std::string& path, std::error_code cause) const;
};

} // namespace plotc
