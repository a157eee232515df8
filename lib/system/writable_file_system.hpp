// The steps that FileWriter builds a safe write from. Nothing else should call these.
#pragma once

#include "system/file_system.hpp"

namespace plotc {

struct FileDetails {
    FileIdentity identity;
    std::uint64_t names = 0; ///< More than one if it has hard links.
    /// It is marked so, whoever asks, or this user may not write to it.
    bool is_read_only = false;
};

enum class Durability : std::uint8_t {
    Rebuildable, ///< Safe from a kill or a full disk.
    Precious,    ///< Also from a power cut, which costs a wait for the disk.
};

/// A file's new content, wholly written but not yet under its name. Destroying it first leaves no trace.
class Draft {
  public:
    virtual ~Draft() = default;
    /// Replaces the file at once or not at all.
    virtual void take_name() = 0;
};

/// What cannot be written throws a Failure that names the file and the cause.
class WritableFileSystem : public FileSystem {
  public:
    /// Of an ordinary file.
    virtual FileDetails details_of(const std::string& path) const = 0;
    /// The absolute path where a write to `path` lands, even through a symbolic link whose target is yet to be made.
    virtual std::string destination_of(const std::string& path) const = 0;
    /// Whether `path` is an ordinary file with exactly this content.
    virtual bool holds(const std::string& path, std::string_view bytes) const = 0;

    virtual void create_folders(const std::string& path) = 0;
    /// The file will keep its permissions, its owner and any symbolic link to it.
    virtual std::unique_ptr<Draft> draft(const std::string& path, std::string_view bytes, Durability durability) = 0;
    /// For a device or a pipe, which a rename would destroy.
    virtual void write_through(const std::string& path, std::string_view bytes) = 0;
    /// At once or not at all. The folder of `to` must exist.
    virtual void rename(const std::string& from, const std::string& to) = 0;
    virtual void remove(const std::string& path) = 0;
};

} // namespace plotc
