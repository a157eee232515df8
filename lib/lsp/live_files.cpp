#include "lsp/live_files.hpp"

#include "project/project.hpp"
#include "strings/catalog.hpp"

namespace plotc::lsp {

bool is_story_text(std::string_view path) { return language_of(path) || is_test_name(path) || catalog_format(path); }

bool is_story_file(std::string_view path) {
    return is_story_text(path) || (is_source_name(path) && is_read_unsaved(path));
}

bool is_read_unsaved(std::string_view path) {
    constexpr auto of_the_game = std::to_array<std::string_view>(
        {".cs", ".unity", ".prefab", ".asset", ".meta", ".anim", ".controller", ".blendtree", ".asmdef"});
    return std::ranges::count(of_the_game, file_extension(path)) == 0;
}

LiveFiles::LiveFiles() : disk_(is_read_unsaved), buffers_(std::make_shared<const Overlay>(disk_)) {}

std::shared_ptr<const Overlay> LiveFiles::with_buffers() const {
    const std::lock_guard lock(guard_);
    return buffers_;
}

void LiveFiles::set_buffers(std::shared_ptr<const Overlay> buffers) {
    const std::lock_guard lock(guard_);
    buffers_.swap(buffers);
}

Memo::Result LiveFiles::recall(const std::string& key, const std::function<Memo::Result()>& work_out) {
    std::unique_lock lock(guard_);
    if (const auto known = results_.find(key); known != results_.end()) {
        return known->second;
    }
    const std::uint64_t before = times_forgotten_;
    lock.unlock();
    Memo::Result result = work_out();
    lock.lock();
    if (times_forgotten_ == before) {
        results_.emplace(key, result);
    }
    return result;
}

void LiveFiles::forget_results() {
    const std::lock_guard lock(guard_);
    results_.clear();
    ++times_forgotten_;
}

std::string FolderView::whole_path(const std::string& path) const {
    return path_root(path).empty() ? absolute_path(path) : path;
}

/// To look for a buffer takes the file's real path, which is too dear to find for each of a game's files.
std::shared_ptr<const FileSystem> FolderView::reader_of(const std::string& path) const {
    const std::shared_ptr<const Overlay> buffers = files_.with_buffers();
    return is_read_unsaved(path) ? buffers : std::shared_ptr<const FileSystem>(buffers, &files_.disk());
}

FileKind FolderView::kind_of(const std::string& path) const { return files_.with_buffers()->kind_of(whole_path(path)); }

std::string FolderView::real_path(const std::string& path) const { return files_.disk().real_path(whole_path(path)); }

std::string FolderView::stored_path(const std::string& absolute) const { return files_.disk().stored_path(absolute); }

FileContent FolderView::read(const std::string& path, std::size_t limit) const {
    return reader_of(path)->read(whole_path(path), limit);
}

FileContent FolderView::read_standard_input(std::size_t limit) const {
    return files_.disk().read_standard_input(limit);
}

std::string_view FolderView::read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const {
    return reader_of(path)->read_part(whole_path(path), offset, buffer);
}

std::vector<FolderEntry> FolderView::entries_of(const std::string& folder) const {
    std::vector<FolderEntry> entries = files_.with_buffers()->entries_of(whole_path(folder));
    std::erase_if(entries, [&](const FolderEntry& entry) { return hidden_.contains(entry.path); });
    return entries;
}

std::vector<FolderEntry> FolderView::entries_with(const std::string& folder, std::string_view extension) const {
    // A buffer may lie in a folder that does not exist yet.
    const bool is_on_disk = files_.disk().kind_of(whole_path(folder)) != FileKind::Missing;
    return is_on_disk ? files_.disk().entries_for(whole_path(folder), extension) : entries_of(folder);
}

Memo::Result FolderView::recall(const std::string& key, const std::function<Result()>& work_out) const {
    return files_.recall(key, work_out);
}

} // namespace plotc::lsp
