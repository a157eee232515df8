#include "system/file_system.hpp"

#include <deque>
#include <fmt/core.h>
#include <set>

namespace plotc {

std::string FileSystem::absolute_path(std::string_view path) const { return join_path(working_folder(), path); }

std::string FileSystem::shown_path(std::string_view absolute) const {
    return relative_path(absolute, working_folder());
}

SourceFile FileSystem::read_source(const std::string& path, std::string shown, Language language) const {
    return decode_source(std::move(shown), language, read(path, max_file_bytes).bytes);
}

std::string_view FileSystem::read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const {
    const std::string bytes = read(path, max_file_bytes).bytes.value_or("");
    const auto start = static_cast<std::size_t>(std::min<std::uint64_t>(offset, bytes.size()));
    return {buffer.data(), bytes.copy(buffer.data(), buffer.size(), start)};
}

void FileSystem::list_files(const std::string& folder, const std::function<bool(const std::string&)>& enters,
                            Listing& listing, HiddenFolders hidden) const {
    // Linked folders wait until last, so that a folder is known by its own name where it has one in the tree.
    std::deque<std::string> pending{folder};
    std::set<std::string> searched;
    while (!pending.empty()) {
        const std::string current = std::move(pending.front());
        pending.pop_front();
        if (!searched.insert(real_path(current)).second) {
            continue;
        }
        listing.folders.push_back(current);
        std::set<std::string> linked;
        for (auto& [path, kind, is_link] : entries_of(current)) {
            if (file_name(path).starts_with('.') && (kind != FileKind::Folder || hidden == HiddenFolders::AreSkipped)) {
                continue;
            }
            listing.has_links |= is_link;
            if (kind == FileKind::File || kind == FileKind::Missing) {
                listing.files.push_back(std::move(path));
            } else if (kind != FileKind::Folder || !enters(path)) {
                continue;
            } else if (!is_link) {
                pending.push_front(std::move(path));
            } else if (!is_within(real_path(folder), real_path(path))) {
                linked.insert(std::move(path));
            }
        }
        pending.insert(pending.end(), linked.begin(), linked.end());
    }
}

void FileSystem::fail(std::string_view verb, const std::string& path, std::error_code cause) const {
    const std::string what = fmt::format("cannot {} {}: ", verb, shown_path(absolute_path(path)));
    if (has_windows_paths && cause == std::errc::device_or_resource_busy) {
        throw Failure(what + "another program has it open", "close it in that program, and run this again");
    }
    throw Failure(what + cause.message());
}

} // namespace plotc
