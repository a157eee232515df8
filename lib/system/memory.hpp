#pragma once

#include "system/writable_file_system.hpp"

#include <map>

namespace plotc {

/// Files that exist nowhere else, for tests and for hosts that have no disk. It has folders, both kinds of link and
/// read-only files, so that FileWriter can be held to all its promises here.
class MemoryFileSystem : public WritableFileSystem {
  public:
    explicit MemoryFileSystem(std::string working_folder = "/");

    // Each of these makes the folders above `path`. `put` changes a file where it is, so its hard links change with it.
    void put(const std::string& path, std::string bytes);
    void add_hard_link(const std::string& path, const std::string& existing);
    /// `target` is absolute, or starts at the folder of `path`.
    void add_symbolic_link(const std::string& path, std::string target);
    void set_read_only(const std::string& path);
    void set_standard_input(std::string bytes) { standard_input_ = std::move(bytes); }

    std::string working_folder() const override;
    FileKind kind_of(const std::string& path) const override;
    std::string real_path(const std::string& path) const override;
    FileContent read(const std::string& path, std::size_t limit) const override;
    FileContent read_standard_input(std::size_t limit) const override;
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
    struct File {
        std::string bytes;
        bool is_read_only = false;
        std::uint64_t number = 0;
    };
    /// A folder has neither a file nor a target.
    struct Entry {
        std::shared_ptr<File> file;
        std::string target;
    };
    class PendingFile;

    /// Where the name itself is kept, whether or not it is a link.
    std::string key_of(const std::string& path) const;
    const std::shared_ptr<File>& file_at(const std::string& path) const;

    std::string working_folder_;
    std::string standard_input_;
    std::map<std::string, Entry> entries_{{"/", {}}};
    std::uint64_t files_made_ = 0;
};

} // namespace plotc
