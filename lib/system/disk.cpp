#include "system/disk.hpp"

#include "base/native_path.hpp"
#include "system/platform.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fmt/core.h>

namespace plotc {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, Closer>;

std::optional<std::string> read_all(const Disk& disk, std::FILE* file, const std::string& name, std::size_t expected,
                                    std::size_t limit) {
    // One byte more than is expected shows the end of the file without a second read.
    std::string bytes(expected + 1, '\0');
    std::size_t size = std::fread(bytes.data(), 1, bytes.size(), file);
    while (size == bytes.size() && size <= limit) {
        bytes.resize(size + std::min(size + 4095, limit - size) + 1);
        size += std::fread(bytes.data() + size, 1, bytes.size() - size, file);
    }
    if (std::ferror(file) != 0) {
        disk.fail("read", name, last_error());
    }
    bytes.resize(size);
    return size > limit ? std::nullopt : std::optional(std::move(bytes));
}

std::error_code write_all(OpenFile file, std::string_view bytes, Durability durability) {
    const bool written =
        file && (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size()) &&
        std::fflush(file.get()) == 0 && (durability == Durability::Rebuildable || platform::sync(file.get())) &&
        std::fclose(file.release()) == 0;
    return written ? std::error_code() : last_error();
}

/// A file beside its destination, since only a rename within one folder is sure to happen at once or not at all.
class DiskDraft final : public Draft {
  public:
    DiskDraft(const Disk& disk, std::string path)
        : disk_(disk), path_(std::move(path)), destination_(disk.destination_of(path_)),
          // Hidden and ending in .tmp: neither plotc nor Unity picks it up, should a kill leave it behind.
          draft_(join_path(parent_path(destination_), fmt::format(".plotc-{}.tmp", platform::unique_suffix()))) {}
    DiskDraft(const DiskDraft&) = delete;
    DiskDraft& operator=(const DiskDraft&) = delete;

    ~DiskDraft() override {
        if (std::error_code ignored; is_on_disk_) {
            fs::remove(native_path(draft_), ignored);
        }
    }

    void write(std::string_view bytes, Durability durability) {
        OpenFile file(platform::open_file(draft_, "wbx"));
        require(file ? std::error_code() : last_error());
        is_on_disk_ = true;
        if (std::error_code error; disk_.kind_of(destination_) == FileKind::File) {
            platform::copy_owner(destination_, file.get());
            fs::permissions(native_path(draft_), fs::status(native_path(destination_), error).permissions(), error);
            require(error);
        }
        require(write_all(std::move(file), bytes, durability));
    }

    void take_name() override {
        std::error_code error;
        fs::rename(native_path(draft_), native_path(destination_), error);
        require(error);
        is_on_disk_ = false;
        // The rename touched the folder, which Make would otherwise find newer than what was built from it.
        platform::touch(destination_);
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
    std::call_once(working_folder_found_, [&] { working_folder_ = portable_path(fs::current_path(error)); });
    if (working_folder_.empty()) {
        throw Failure("cannot find the working folder" + (error ? ": " + error.message() : ""));
    }
    return working_folder_;
}

FileKind Disk::kind_of(const std::string& path) const {
    std::error_code error;
    switch (fs::status(native_path(path), error).type()) {
    case fs::file_type::not_found: return FileKind::Missing;
    case fs::file_type::regular: return FileKind::File;
    case fs::file_type::directory: return FileKind::Folder;
    default: return FileKind::Other;
    }
}

std::string Disk::real_path(const std::string& path) const {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(native_path(path), error);
    return error ? path : portable_path(real);
}

FileContent Disk::read(const std::string& path, std::size_t limit) const {
    const OpenFile file(platform::open_file(path, "rb"));
    if (!file) {
        fail("read", path, last_error());
    }
    const auto [size, identity] = platform::facts_of(file.get());
    return {size > limit ? std::nullopt : read_all(*this, file.get(), path, static_cast<std::size_t>(size), limit),
            identity};
}

FileContent Disk::read_standard_input(std::size_t limit) const {
    return {read_all(*this, stdin, "-", 0, limit), platform::facts_of(stdin).identity};
}

MappedFile Disk::map(const std::string& path) const { return platform::map_file(path); }

std::vector<FolderEntry> Disk::entries_of(const std::string& folder) const {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(native_path(folder), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        // The listing itself tells these, for all but links, so they cost no further call to the system.
        std::error_code unknown;
        const bool is_link = entry->is_symlink(unknown);
        const FileKind kind = entry->is_directory(unknown)      ? FileKind::Folder
                              : unknown                         ? FileKind::Missing
                              : entry->is_regular_file(unknown) ? FileKind::File
                                                                : FileKind::Other;
        entries.push_back({portable_path(entry->path()), kind, is_link});
    }
    if (error) {
        fail("read the folder", folder, error);
    }
    return entries;
}

FileDetails Disk::details_of(const std::string& path) const { return platform::details_of(path); }

std::string Disk::destination_of(const std::string& path) const {
    constexpr int most_links = 40;
    fs::path target = native_path(working_folder()) / native_path(path);
    std::error_code error;
    for (int followed = 0; fs::is_symlink(target, error); ++followed) {
        if (followed == most_links) {
            fail("write", path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
        }
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return real_path(portable_path(target));
}

bool Disk::holds(const std::string& path, std::string_view bytes) const {
    const OpenFile file(kind_of(path) == FileKind::File ? platform::open_file(path, "rb") : nullptr);
    if (!file || platform::facts_of(file.get()).size != bytes.size()) {
        return false;
    }
    std::string block(std::min<std::size_t>(bytes.size(), 1U << 16U), '\0');
    while (!bytes.empty()) {
        const std::size_t size = std::fread(block.data(), 1, block.size(), file.get());
        if (size == 0 || !bytes.starts_with(std::string_view(block.data(), size))) {
            return false;
        }
        bytes.remove_prefix(size);
    }
    return true;
}

void Disk::create_folders(const std::string& path) {
    std::error_code error;
    if (!path.empty() && !fs::create_directories(native_path(path), error) && error) {
        fail("create the folder", path, error);
    }
}

std::unique_ptr<Draft> Disk::draft(const std::string& path, std::string_view bytes, Durability durability) {
    auto made = std::make_unique<DiskDraft>(*this, path);
    made->write(bytes, durability);
    return made;
}

void Disk::write_through(const std::string& path, std::string_view bytes) {
    if (const std::error_code error =
            write_all(OpenFile(platform::open_file(path, "wb")), bytes, Durability::Rebuildable)) {
        fail("write", path, error);
    }
}

} // namespace plotc
