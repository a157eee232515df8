// The files as the writer sees them: the editor's buffers, over a disk that is read again only where it has changed.
#pragma once

#include "system/cached_disk.hpp"
#include "system/memo.hpp"
#include "system/overlay.hpp"

namespace plotc::lsp {

/// Whether this is a script, a story test or a translation, whose text cannot change which files a project has.
bool is_story_text(std::string_view path);
/// One of those, or a file of settings.
bool is_story_file(std::string_view path);
/// Whether a buffer of this name is read in place of its file. The game's own files count once they are saved, and are
/// too many and too large to keep.
bool is_read_unsaved(std::string_view path);

/// Any thread may call anything.
class LiveFiles {
  public:
    LiveFiles();

    CachedDisk& disk() { return disk_; }
    std::shared_ptr<const Overlay> with_buffers() const;
    void set_buffers(std::shared_ptr<const Overlay> buffers);

    Memo::Result recall(const std::string& key, const std::function<Memo::Result()>& work_out);
    void forget_results();

  private:
    CachedDisk disk_;
    mutable std::mutex guard_;
    std::shared_ptr<const Overlay> buffers_;
    std::map<std::string, Memo::Result> results_;
    std::uint64_t times_forgotten_ = 0;
};

/// Those files for one run of `plotc check`, which is started in `folder`.
class FolderView final : public FileSystem, public Memo {
  public:
    FolderView(LiveFiles& files, std::string folder) : files_(files), folder_(std::move(folder)) {}

    /// Listings leave these out. Call it only while nothing is reading.
    void hide(std::set<std::string> paths) { hidden_ = std::move(paths); }

    std::string working_folder() const override { return folder_; }
    FileKind kind_of(const std::string& path) const override;
    std::string real_path(const std::string& path) const override;
    std::string stored_path(const std::string& absolute) const override;
    FileContent read(const std::string& path, std::size_t limit) const override;
    FileContent read_standard_input(std::size_t limit) const override;
    std::string_view read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const override;
    std::vector<FolderEntry> entries_of(const std::string& folder) const override;
    Result recall(const std::string& key, const std::function<Result()>& work_out) const override;
    std::vector<FolderEntry> entries_with(const std::string& folder, std::string_view extension) const override;

  private:
    std::string whole_path(const std::string& path) const;
    std::shared_ptr<const FileSystem> reader_of(const std::string& path) const;

    LiveFiles& files_;
    std::string folder_;
    std::set<std::string> hidden_;
};

} // namespace plotc::lsp
