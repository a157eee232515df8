#pragma once

#include "system/stored_names.hpp"
#include "system/writable_file_system.hpp"

#include <mutex>

namespace plotc {

/// The real files.
class Disk final : public WritableFileSystem {
  public:
    std::string working_folder() const override;
    FileKind kind_of(const std::string& path) const override;
    std::string real_path(const std::string& path) const override;
    std::string stored_path(const std::string& absolute) const override;
    FileContent read(const std::string& path, std::size_t limit) const override;
    FileContent read_standard_input(std::size_t limit) const override;
    std::string_view read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const override;
    MappedFile map(const std::string& path) const override;
    std::vector<FolderEntry> entries_of(const std::string& folder) const override;

    FileDetails details_of(const std::string& path) const override;
    std::string destination_of(const std::string& path) const override;
    bool holds(const std::string& path, std::string_view bytes) const override;
    void create_folders(const std::string& path) override;
    std::unique_ptr<Draft> draft(const std::string& path, std::string_view bytes, Durability durability) override;
    void write_through(const std::string& path, std::string_view bytes) override;
    void rename(const std::string& from, const std::string& to) override;
    void remove(const std::string& path) override;

  private:
    // Asked for once, and only when it is needed: `plotc rules` must work in a folder that was deleted.
    mutable std::once_flag working_folder_found_;
    mutable std::string working_folder_;
    mutable StoredNames stored_names_;
};

} // namespace plotc
