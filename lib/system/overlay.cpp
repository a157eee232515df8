#include "system/overlay.hpp"

#include <set>

namespace plotc {
namespace {

std::string with_slash(const std::string& folder) { return folder.ends_with('/') ? folder : folder + "/"; }

} // namespace

void Overlay::put(const std::string& path, std::string bytes) {
    put_shared(path, std::make_shared<const std::string>(std::move(bytes)));
}

void Overlay::put_shared(const std::string& path, std::shared_ptr<const std::string> bytes) {
    buffers_.insert_or_assign(key_of(path), std::move(bytes));
}

void Overlay::drop(const std::string& path) { buffers_.erase(key_of(path)); }

const std::string* Overlay::buffer_of(const std::string& path) const {
    const auto found = buffers_.empty() ? buffers_.end() : buffers_.find(key_of(path));
    return found != buffers_.end() ? found->second.get() : nullptr;
}

std::string Overlay::working_folder() const { return below_.working_folder(); }

FileKind Overlay::kind_of(const std::string& path) const {
    const FileKind kind = below_.kind_of(path);
    if (kind != FileKind::Missing || buffers_.empty()) {
        return kind;
    }
    const std::string folder = with_slash(key_of(path));
    if (const auto inside = buffers_.lower_bound(folder);
        inside != buffers_.end() && inside->first.starts_with(folder)) {
        return FileKind::Folder;
    }
    return buffer_of(path) != nullptr ? FileKind::File : FileKind::Missing;
}

std::string Overlay::real_path(const std::string& path) const { return below_.real_path(path); }

FileContent Overlay::read(const std::string& path, std::size_t limit) const {
    const std::string* buffer = buffer_of(path);
    if (buffer == nullptr) {
        return below_.read(path, limit);
    }
    return {buffer->size() > limit ? std::nullopt : std::optional(*buffer)};
}

FileContent Overlay::read_standard_input(std::size_t limit) const { return below_.read_standard_input(limit); }

std::string_view Overlay::read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const {
    return buffer_of(path) != nullptr ? FileSystem::read_part(path, offset, buffer)
                                      : below_.read_part(path, offset, buffer);
}

MappedFile Overlay::map(const std::string& path) const {
    return buffer_of(path) != nullptr ? MappedFile{} : below_.map(path);
}

std::vector<FolderEntry> Overlay::entries_of(const std::string& folder) const {
    if (buffers_.empty()) {
        return below_.entries_of(folder);
    }
    const bool is_only_here = below_.kind_of(folder) == FileKind::Missing && kind_of(folder) == FileKind::Folder;
    std::vector<FolderEntry> entries = is_only_here ? std::vector<FolderEntry>() : below_.entries_of(folder);
    std::set<std::string> names;
    for (const FolderEntry& entry : entries) {
        names.emplace(file_name(entry.path));
    }
    const std::string start = with_slash(key_of(folder));
    for (auto buffer = buffers_.lower_bound(start); buffer != buffers_.end() && buffer->first.starts_with(start);
         ++buffer) {
        const std::size_t slash = buffer->first.find('/', start.size());
        if (const std::string name = buffer->first.substr(0, slash).substr(start.size()); names.insert(name).second) {
            entries.push_back(
                {join_path(folder, name), slash == std::string::npos ? FileKind::File : FileKind::Folder});
        }
    }
    return entries;
}

} // namespace plotc
