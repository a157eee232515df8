#include "system/memory.hpp"

namespace plotc {

class MemoryFileSystem::PendingFile final : public Draft {
  public:
    PendingFile(MemoryFileSystem& owner, std::string destination, File file)
        : owner_(owner), destination_(std::move(destination)), file_(std::move(file)) {}

    void take_name() override { owner_.entries_[destination_] = {std::make_shared<File>(std::move(file_))}; }

  private:
    MemoryFileSystem& owner_;
    std::string destination_;
    File file_;
};

MemoryFileSystem::MemoryFileSystem(std::string working_folder) : working_folder_(std::move(working_folder)) {
    for (std::string folder = working_folder_; folder != parent_path(folder); folder = parent_path(folder)) {
        entries_.try_emplace(folder);
    }
}

std::string MemoryFileSystem::key_of(const std::string& path) const {
    const std::string absolute = absolute_path(path);
    return join_path(real_path(parent_path(absolute)), file_name(absolute));
}

const std::shared_ptr<MemoryFileSystem::File>& MemoryFileSystem::file_at(const std::string& path) const {
    if (const FileKind kind = kind_of(path); kind != FileKind::File) {
        fail("read", path,
             std::make_error_code(kind == FileKind::Folder ? std::errc::is_a_directory
                                                           : std::errc::no_such_file_or_directory));
    }
    return entries_.at(real_path(path)).file;
}

void MemoryFileSystem::put(const std::string& path, std::string bytes) {
    create_folders(parent_path(real_path(path)));
    std::shared_ptr<File>& file = entries_[real_path(path)].file;
    if (!file) {
        file = std::make_shared<File>(File{"", false, ++files_made_});
    }
    file->bytes = std::move(bytes);
}

void MemoryFileSystem::add_hard_link(const std::string& path, const std::string& existing) {
    create_folders(parent_path(key_of(path)));
    entries_[key_of(path)] = {file_at(existing)};
}

void MemoryFileSystem::add_symbolic_link(const std::string& path, std::string target) {
    create_folders(parent_path(key_of(path)));
    entries_[key_of(path)] = {nullptr, std::move(target)};
}

void MemoryFileSystem::set_read_only(const std::string& path) { file_at(path)->is_read_only = true; }

void MemoryFileSystem::remove(const std::string& path) { entries_.erase(key_of(path)); }

std::string MemoryFileSystem::working_folder() const { return working_folder_; }

FileKind MemoryFileSystem::kind_of(const std::string& path) const {
    const auto found = entries_.find(real_path(path));
    if (found == entries_.end() || !found->second.target.empty()) {
        return FileKind::Missing;
    }
    return found->second.file ? FileKind::File : FileKind::Folder;
}

std::string MemoryFileSystem::real_path(const std::string& path) const {
    constexpr int most_links = 40; // Links may lead round in a circle.
    std::string real = absolute_path(path);
    int followed = 0;
    for (std::size_t end = 0; end < real.size() && followed < most_links;) {
        end = std::min(real.find('/', end + 1), real.size());
        if (const auto found = entries_.find(real.substr(0, end));
            found != entries_.end() && !found->second.target.empty()) {
            real = join_path(parent_path(found->first), found->second.target + real.substr(end));
            end = 0;
            ++followed;
        }
    }
    return real;
}

FileContent MemoryFileSystem::read(const std::string& path, std::size_t limit) const {
    const File& file = *file_at(path);
    return {file.bytes.size() > limit ? std::nullopt : std::optional(file.bytes), {0, file.number}};
}

FileContent MemoryFileSystem::read_standard_input(std::size_t limit) const {
    return {standard_input_.size() > limit ? std::nullopt : std::optional(standard_input_)};
}

std::vector<FolderEntry> MemoryFileSystem::entries_of(const std::string& folder) const {
    if (kind_of(folder) != FileKind::Folder) {
        fail("read the folder", folder, std::make_error_code(std::errc::no_such_file_or_directory));
    }
    const std::string real = real_path(folder);
    std::vector<FolderEntry> found;
    for (auto entry = entries_.upper_bound(real); entry != entries_.end() && entry->first.starts_with(real); ++entry) {
        if (parent_path(entry->first) == real) {
            found.push_back(
                {join_path(folder, file_name(entry->first)), kind_of(entry->first), !entry->second.target.empty()});
        }
    }
    return found;
}

FileDetails MemoryFileSystem::details_of(const std::string& path) const {
    const std::shared_ptr<File>& file = file_at(path);
    return {{0, file->number}, static_cast<std::uint64_t>(file.use_count()), file->is_read_only};
}

std::string MemoryFileSystem::destination_of(const std::string& path) const { return real_path(path); }

bool MemoryFileSystem::holds(const std::string& path, std::string_view bytes) const {
    return kind_of(path) == FileKind::File && file_at(path)->bytes == bytes;
}

void MemoryFileSystem::create_folders(const std::string& path) {
    std::vector<std::string> missing;
    for (std::string folder = real_path(path); kind_of(folder) != FileKind::Folder; folder = parent_path(folder)) {
        if (entries_.contains(folder)) {
            fail("create the folder", path, std::make_error_code(std::errc::not_a_directory));
        }
        missing.push_back(folder);
    }
    for (const std::string& folder : missing) {
        entries_.try_emplace(folder);
    }
}

std::unique_ptr<Draft> MemoryFileSystem::draft(const std::string& path, std::string_view bytes,
                                               Durability /*durability*/) {
    if (kind_of(parent_path(real_path(path))) != FileKind::Folder) {
        fail("write", path, std::make_error_code(std::errc::no_such_file_or_directory));
    }
    const bool is_read_only = kind_of(path) == FileKind::File && file_at(path)->is_read_only;
    return std::make_unique<PendingFile>(*this, real_path(path), File{std::string(bytes), is_read_only, ++files_made_});
}

void MemoryFileSystem::write_through(const std::string& path, std::string_view /*bytes*/) {
    fail("write", path, std::make_error_code(std::errc::no_such_device));
}

void MemoryFileSystem::rename(const std::string& from, const std::string& to) {
    auto entry = entries_.extract(key_of(from));
    if (entry.empty()) {
        fail("rename", from, std::make_error_code(std::errc::no_such_file_or_directory));
    }
    entries_.insert_or_assign(key_of(to), std::move(entry.mapped()));
}

} // namespace plotc
