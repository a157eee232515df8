#pragma once

#include "system/file_system.hpp"

#include <map>
#include <memory>

namespace plotc {

/// Another file system, with some files shown as they would be if they were saved: an editor's buffers, or changes that
/// are yet to be written. A buffer may be of a file, or in a folder, that does not exist.
class Overlay : public FileSystem {
  public:
    explicit Overlay(const FileSystem& below) : below_(below) {}

    /// The file has these bytes under each of its symbolic links too. Call these only while nothing is reading.
    void put(const std::string& path, std::string bytes);
    void put_shared(const std::string& path, std::shared_ptr<const std::string> bytes);
    void drop(const std::string& path);
    void drop_all() { buffers_.clear(); }

    std::string working_folder() const override;
    FileKind kind_of(const std::string& path) const override;
    std::string real_path(const std::string& path) const override;
    std::string stored_path(const std::string& absolute) const override { return below_.stored_path(absolute); }
    FileContent read(const std::string& path, std::size_t limit) const override;
    FileContent read_standard_input(std::size_t limit) const override;
    std::string_view read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const override;
    MappedFile map(const std::string& path) const override;
    std::vector<FolderEntry> entries_of(const std::string& folder) const override;

  private:
    std::string key_of(const std::string& path) const { return below_.real_path(absolute_path(path)); }
    const std::string* buffer_of(const std::string& path) const;

    const FileSystem& below_;
    std::map<std::string, std::shared_ptr<const std::string>> buffers_; ///< By real path.
};

} // namespace plotc
