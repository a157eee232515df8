#include "system/cached_disk.hpp"

#include "system/checkpoint.hpp"

#include <algorithm>
#include <chrono>

namespace plotc {
namespace {

/// Editors and FileWriter make hidden files and backups as they save, and no search takes those.
bool are_alike(std::vector<FolderEntry> one, std::vector<FolderEntry> other, std::string_view only_extension) {
    const auto is_passing = [&](const FolderEntry& entry) {
        return (!only_extension.empty() && file_extension(entry.path) != only_extension) ||
               (entry.kind != FileKind::Folder &&
                (file_name(entry.path).starts_with('.') || entry.path.ends_with('~')));
    };
    std::erase_if(one, is_passing);
    std::erase_if(other, is_passing);
    return std::ranges::equal(one, other, [](const FolderEntry& left, const FolderEntry& right) {
        return left.path == right.path && left.kind == right.kind && left.is_link == right.is_link;
    });
}

} // namespace

CachedDisk::Known CachedDisk::look_at(const std::string& path) {
    using namespace std::chrono_literals;
    const platform::FileStamp stamp = platform::stamp_of(path);
    const std::chrono::microseconds written(stamp.microseconds);
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    // FAT counts in steps of two seconds, and a disk with finer times takes them from a clock that ticks coarsely.
    const std::chrono::microseconds tick = written % 1s == 0s ? 2s : 20ms;
    return {stamp, std::chrono::abs(std::chrono::duration_cast<std::chrono::microseconds>(now) - written) <= tick};
}

CachedDisk::Known CachedDisk::known_of(const std::string& path, bool reads) const {
    std::unique_lock lock(guard_);
    auto found = known_.find(path);
    if (found == known_.end()) {
        lock.unlock();
        Known fresh = look_at(path);
        lock.lock();
        found = known_.try_emplace(path, std::move(fresh)).first;
    }
    found->second.was_read |= reads;
    return found->second;
}

FileKind CachedDisk::kind_of(const std::string& path) const { return known_of(path).stamp.kind; }

std::string CachedDisk::real_path(const std::string& path) const {
    std::unique_lock lock(guard_);
    if (const auto found = real_paths_.find(path); found != real_paths_.end()) {
        return found->second;
    }
    lock.unlock();
    std::string real = disk_.real_path(path);
    lock.lock();
    return real_paths_.try_emplace(path, std::move(real)).first->second;
}

FileContent CachedDisk::read(const std::string& path, std::size_t limit) const {
    const Known known = known_of(path, true);
    if (known.bytes) {
        return {known.bytes->size() > limit ? std::nullopt : std::optional(*known.bytes)};
    }
    FileContent content = disk_.read(path, limit);
    if (content.bytes && is_worth_keeping_(path)) {
        auto bytes = std::make_shared<const std::string>(*content.bytes);
        const std::lock_guard lock(guard_);
        // Another thread may have found a change in the meantime, which these bytes are older than.
        if (const auto found = known_.find(path); found != known_.end() && found->second.stamp == known.stamp) {
            found->second.bytes = std::move(bytes);
        }
    }
    return content;
}

FileContent CachedDisk::read_standard_input(std::size_t /*limit*/) const {
    throw Failure("standard input is in use, and cannot be read as a script");
}

std::string_view CachedDisk::read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const {
    known_of(path, true);
    return disk_.read_part(path, offset, buffer);
}

std::vector<FolderEntry> CachedDisk::list(const std::string& folder) const {
    std::vector<FolderEntry> entries = disk_.entries_of(folder);
    std::ranges::sort(entries, {}, &FolderEntry::path);
    return entries;
}

std::vector<FolderEntry> CachedDisk::entries_of(const std::string& folder) const { return entries_for(folder, ""); }

std::vector<FolderEntry> CachedDisk::entries_for(const std::string& folder, std::string_view extension) const {
    const Known known = known_of(folder, true);
    const auto entries = known.entries ? known.entries : std::make_shared<const std::vector<FolderEntry>>(list(folder));
    const std::lock_guard lock(guard_);
    if (const auto found = known_.find(folder); found != known_.end() && found->second.stamp == known.stamp) {
        Known& kept = found->second;
        kept.only_extension = !kept.entries || kept.only_extension == extension ? extension : "";
        kept.entries = entries;
    }
    return *entries;
}

std::set<std::string> CachedDisk::find_suspects(const std::function<bool(std::string_view)>& is_wanted) const {
    std::vector<std::pair<std::string, Known>> watched;
    {
        const std::lock_guard lock(guard_);
        for (const auto& [path, known] : known_) {
            if (is_wanted && !is_wanted(path)) {
                continue;
            }
            // If it turns up in a folder that was listed, that folder will show it.
            const auto folder = known.stamp.kind == FileKind::Missing ? known_.find(parent_path(path)) : known_.end();
            if (known.was_read || folder == known_.end() || !folder->second.entries ||
                !folder->second.only_extension.empty()) {
                watched.emplace_back(path, Known{known.stamp, known.is_unsettled, known.was_read});
            }
        }
    }
    std::set<std::string> suspects;
    for (const auto& [path, known] : watched) {
        const platform::FileStamp now = platform::stamp_of(path);
        if (now.kind != known.stamp.kind || (known.was_read && (known.is_unsettled || now != known.stamp))) {
            suspects.insert(path);
        }
        checkpoint();
    }
    return suspects;
}

void CachedDisk::look_again_at(const std::string& path, Changes& changes) {
    std::unique_lock lock(guard_);
    const auto found = known_.find(path);
    if (found == known_.end()) {
        return;
    }
    const Known before = found->second;
    lock.unlock();
    Known now = look_at(path);
    now.was_read = before.was_read;
    now.only_extension = before.only_extension;
    try {
        if (now.stamp.kind != before.stamp.kind) {
            changes.is_rearranged = true;
        } else if (before.entries) {
            now.entries = std::make_shared<const std::vector<FolderEntry>>(list(path));
            changes.is_rearranged |= !are_alike(*before.entries, *now.entries, before.only_extension);
        } else if (before.bytes) {
            std::optional<std::string> bytes = disk_.read(path, max_file_bytes).bytes;
            if (bytes != *before.bytes) {
                changes.rewritten.insert(path);
            }
            now.bytes = bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
        } else if (before.was_read && (now.stamp != before.stamp || (before.is_unsettled && !now.is_unsettled))) {
            changes.rewritten.insert(path);
        }
    } catch (const Failure&) {
        changes.is_rearranged = true; // Whoever reads it next is told why it cannot be read.
    }
    lock.lock();
    known_.insert_or_assign(path, std::move(now));
}

CachedDisk::Changes CachedDisk::look_again(const std::set<std::string>& suspects) {
    std::set<std::string> paths = suspects;
    std::ranges::transform(suspects, std::inserter(paths, paths.end()), parent_path);
    Changes changes;
    for (auto path = paths.begin(); path != paths.end() && !changes.is_rearranged; ++path) {
        look_again_at(*path, changes);
    }
    if (changes.is_rearranged) {
        const std::lock_guard lock(guard_);
        known_.clear();
        real_paths_.clear();
    }
    return changes;
}

} // namespace plotc
