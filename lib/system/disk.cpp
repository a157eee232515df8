#include "system/disk.hpp"

#include "system/native_files.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <fmt/core.h>
#include <thread>
#include <utility>

namespace plotc {
namespace {

using platform::Access;

class OpenFile {
  public:
    OpenFile(const std::string& path, Access access) : error(platform::open_file(path, access, handle)) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { static_cast<void>(close()); }

    /// A full disk may show only at the close.
    std::error_code write_and_close(std::string_view bytes, Durability durability) {
        std::error_code failed = error ? error : platform::write_all(handle, bytes);
        failed = failed || durability == Durability::Rebuildable ? failed : platform::sync_file(handle);
        return failed ? failed : close();
    }

    platform::Handle handle{};
    const std::error_code error; ///< Why it could not be opened.

  private:
    std::error_code close() {
        return error || std::exchange(is_closed_, true) ? std::error_code() : platform::close_file(handle);
    }

    bool is_closed_ = false;
};

std::optional<std::string> read_all(const Disk& disk, platform::Handle file, const std::string& name,
                                    std::size_t expected, std::size_t limit) {
    // One byte more than is expected leaves room to see the end of the file.
    std::string bytes(expected + 1, '\0');
    std::size_t size = 0;
    for (std::size_t count = 1; count > 0 && size <= limit; size += count) {
        if (size == bytes.size()) {
            bytes.resize(size + std::min(size + 4095, limit - size) + 1);
        }
        if (const std::error_code error = platform::read_some(file, std::span(bytes).subspan(size), count)) {
            disk.fail("read", name, error);
        }
    }
    bytes.resize(size);
    return size > limit ? std::nullopt : std::optional(std::move(bytes));
}

/// Hidden and ending in .tmp: neither plotc nor Unity picks it up, should a kill leave it behind.
std::string new_draft_name() {
    static std::atomic<unsigned> calls = 0;
    return fmt::format(".plotc-{:x}-{:x}-{:x}.tmp", platform::process_number(),
                       std::chrono::steady_clock::now().time_since_epoch().count(), calls++);
}

/// A virus scanner or an indexer holds a file for a moment after each change, so only a longer hold is an error.
std::error_code wait_until_free(const std::string& path) {
    for (int tries = 40; platform::is_held(path); --tries) {
        if (tries == 0) {
            return std::make_error_code(std::errc::device_or_resource_busy);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
    return {};
}

/// A file beside its destination, since only a rename within one folder is sure to happen at once or not at all.
class DiskDraft final : public Draft {
  public:
    DiskDraft(const Disk& disk, std::string path)
        : disk_(disk), path_(std::move(path)), destination_(disk.destination_of(path_)),
          draft_(join_path(parent_path(destination_), new_draft_name())) {}
    DiskDraft(const DiskDraft&) = delete;
    DiskDraft& operator=(const DiskDraft&) = delete;

    ~DiskDraft() override {
        if (is_on_disk_) {
            platform::remove_file(draft_);
        }
    }

    void write(std::string_view bytes, Durability durability) {
        OpenFile file(draft_, Access::CreateNew);
        require(file.error);
        is_on_disk_ = true;
        if (disk_.kind_of(destination_) == FileKind::File) {
            // Asking now, before any draft has taken its name, keeps a change to several files whole.
            require(wait_until_free(destination_));
            require(platform::copy_permissions(destination_, file.handle));
        }
        require(file.write_and_close(bytes, durability));
    }

    // The rename touches the folder, which Make would find newer than what was built from it; so the file is touched
    // too.
    void take_name() override {
        if (platform::replace_file(draft_, destination_)) {
            require(wait_until_free(draft_));
            require(wait_until_free(destination_));
            require(platform::replace_file(draft_, destination_));
        }
        is_on_disk_ = false;
    }

  private:
    void require(std::error_code error) const {
        if (error) {
            disk_.fail("write", path_, error);
        }
    }

    const Disk& disk_;
    std::string path_;
    std::string destination_;
    std::string draft_;
    bool is_on_disk_ = false;
};

} // namespace

std::string Disk::working_folder() const {
    std::error_code error;
    std::call_once(working_folder_found_, [&] {
        error = platform::find_working_folder(working_folder_);
        // Only Windows gives the folder back as it was typed.
        working_folder_ = has_windows_paths ? stored_path(working_folder_) : working_folder_;
    });
    if (working_folder_.empty()) {
        throw Failure("cannot find the working folder" + (error ? ": " + error.message() : ""));
    }
    return working_folder_;
}

FileKind Disk::kind_of(const std::string& path) const { return platform::kind_of(path); }

std::string Disk::real_path(const std::string& path) const {
    for (std::string existing = path; !existing.empty(); existing = parent_path(existing)) {
        if (const std::optional<std::string> real = platform::resolve_path(existing)) {
            return join_path(*real, "./" + path.substr(existing.size()));
        }
        if (existing == parent_path(existing)) {
            break;
        }
    }
    return join_path("", path);
}

std::string Disk::stored_path(const std::string& absolute) const { return stored_names_.spell(absolute); }

FileContent Disk::read(const std::string& path, std::size_t limit) const {
    const OpenFile file(path, Access::Read);
    if (file.error) {
        fail("read", path, file.error);
    }
    const auto [size, identity] = platform::facts_of(file.handle);
    return {size > limit ? std::nullopt : read_all(*this, file.handle, path, static_cast<std::size_t>(size), limit),
            identity};
}

FileContent Disk::read_standard_input(std::size_t limit) const {
    const platform::Handle input = platform::handle_of(platform::Stream::Input);
    return {read_all(*this, input, "-", 0, limit), platform::facts_of(input).identity};
}

std::string_view Disk::read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) const {
    const OpenFile file(path, Access::Read);
    std::error_code error = file.error;
    std::size_t size = 0;
    for (std::size_t count = 1; !error && count > 0 && size < buffer.size(); size += count) {
        error = platform::read_at(file.handle, offset + size, buffer.subspan(size), count);
    }
    if (error) {
        fail("read", path, error);
    }
    return {buffer.data(), size};
}

MappedFile Disk::map(const std::string& path) const { return platform::map_file(path); }

std::vector<FolderEntry> Disk::entries_of(const std::string& folder) const {
    std::vector<FolderEntry> entries;
    if (const std::error_code error = platform::list_folder(folder, entries)) {
        fail("read the folder", folder, error);
    }
    std::erase_if(entries, [](const FolderEntry& entry) { return entry.path == "." || entry.path == ".."; });
    for (FolderEntry& entry : entries) {
        entry.path = child_path(folder, entry.path);
        if (entry.is_link) {
            entry.kind = platform::resolve_path(entry.path) ? kind_of(entry.path) : FileKind::Missing;
        }
    }
    return entries;
}

FileDetails Disk::details_of(const std::string& path) const { return platform::details_of(path); }

std::string Disk::destination_of(const std::string& path) const {
    // After a link, `..` is the parent of where the link leads, so it is left for the system; but not so on Windows.
    const auto seen_from = [](const std::string& folder, const std::string& name) {
        return has_windows_paths ? join_path(folder, name) : (name.starts_with('/') ? name : child_path(folder, name));
    };
    constexpr int most_links = 40;
    std::string target = seen_from(working_folder(), path);
    for (int followed = 0; const std::optional<std::string> next = platform::link_target(target); ++followed) {
        if (followed == most_links) {
            fail("write", path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
        }
        target = seen_from(parent_path(target), *next);
    }
    return stored_path(real_path(target));
}

bool Disk::holds(const std::string& path, std::string_view bytes) const {
    if (kind_of(path) != FileKind::File) {
        return false;
    }
    const OpenFile file(path, Access::Read);
    if (file.error || platform::facts_of(file.handle).size != bytes.size()) {
        return false;
    }
    std::string block(std::min<std::size_t>(bytes.size(), 1U << 16U), '\0');
    for (std::size_t size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
        if (platform::read_some(file.handle, block, size) || size == 0 ||
            !bytes.starts_with(std::string_view(block.data(), size))) {
            return false;
        }
    }
    return true;
}

void Disk::create_folders(const std::string& path) {
    std::vector<std::string> missing;
    for (std::string folder = path; !folder.empty() && kind_of(folder) != FileKind::Folder;
         folder = folder == parent_path(folder) ? "" : parent_path(folder)) {
        missing.insert(missing.begin(), folder);
    }
    for (const std::string& folder : missing) {
        // Another process may make the same folder at the same time.
        if (const std::error_code error = platform::create_folder(folder);
            error && kind_of(folder) != FileKind::Folder) {
            fail("create the folder", path,
                 kind_of(folder) == FileKind::File ? std::make_error_code(std::errc::not_a_directory) : error);
        }
    }
}

std::unique_ptr<Draft> Disk::draft(const std::string& path, std::string_view bytes, Durability durability) {
    auto made = std::make_unique<DiskDraft>(*this, path);
    made->write(bytes, durability);
    return made;
}

void Disk::write_through(const std::string& path, std::string_view bytes) {
    if (const std::error_code error =
            OpenFile(path, Access::Overwrite).write_and_close(bytes, Durability::Rebuildable)) {
        fail("write", path, error);
    }
}

void Disk::rename(const std::string& from, const std::string& to) {
    std::error_code error = wait_until_free(from);
    error = error ? error : platform::replace_file(from, to);
    if (error) {
        fail("rename", from, error);
    }
}

void Disk::remove(const std::string& path) {
    if (const std::error_code error = wait_until_free(path)) {
        fail("delete", path, error);
    }
    platform::remove_file(path);
    if (kind_of(path) != FileKind::Missing) {
        fail("delete", path, std::make_error_code(std::errc::permission_denied));
    }
}

} // namespace plotc
