#pragma once

#include "system/disk.hpp"
#include "system/native_files.hpp"

#include <set>
#include <unordered_map>

namespace plotc {

/// The disk, for a process that reads the same project again and again. It answers from memory, and notes what each
/// file and folder was like when it was first asked about, so that it can be made to look for changes. Paths are
/// absolute, and any thread may call anything.
class CachedDisk final : public FileSystem {
  public:
    struct Changes {
        std::set<std::string> rewritten; ///< Files that were read, and hold something else now.
        bool is_rearranged = false;      ///< Something was added or removed. All that was known is then forgotten.
    };

    /// The bytes of a file are kept only if `is_worth_keeping` its path.
    explicit CachedDisk(std::function<bool(std::string_view)> is_worth_keeping)
        : is_worth_keeping_(std::move(is_worth_keeping)) {}

    /// Asks the system about all that is known, and gives what may have changed. It has checkpoints. With `is_wanted`,
    /// it asks only about the paths that pass that.
    std::set<std::string> find_suspects(const std::function<bool(std::string_view)>& is_wanted = nullptr) const;
    /// Looks at these again. One that was never asked about matters only if its folder was.
    Changes look_again(const std::set<std::string>& suspects);

    std::string working_folder() const override { return disk_.working_folder(); }
    FileKind kind_of(const std::string& path) const override;
    std::string real_path(const std::string& path) const override;
    std::string stored_path(const std::string& absolute) const override { return disk_.stored_path(absolute); }
    FileContent read(const std::string& path, std::size_t limit) const override;
    FileContent read_standard_input(std::size_t limit) const override;
    std::string_view read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const override;
    std::vector<FolderEntry> entries_of(const std::string& folder) const override;
    /// The same, for a caller who cares only for those with this extension. Other changes there are then no news.
    std::vector<FolderEntry> entries_for(const std::string& folder, std::string_view extension) const;

  private:
    struct Known {
        platform::FileStamp stamp; ///< From before anything was read.
        /// It had only just been written, so it could be written again within the same tick of the disk's clock.
        bool is_unsettled = false;
        bool was_read = false;
        std::shared_ptr<const std::string> bytes;
        std::shared_ptr<const std::vector<FolderEntry>> entries; ///< Sorted.
        std::string only_extension;                              ///< If it is not empty, no other entry matters.
    };

    static Known look_at(const std::string& path);
    Known known_of(const std::string& path, bool reads = false) const;
    std::vector<FolderEntry> list(const std::string& folder) const;
    void look_again_at(const std::string& path, Changes& changes);

    Disk disk_;
    std::function<bool(std::string_view)> is_worth_keeping_;
    mutable std::mutex guard_;
    mutable std::unordered_map<std::string, Known> known_;
    mutable std::unordered_map<std::string, std::string> real_paths_;
};

} // namespace plotc
