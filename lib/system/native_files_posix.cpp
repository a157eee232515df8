#include "system/native_files.hpp"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace plotc::platform {
namespace {

#ifdef MAP_POPULATE
constexpr int map_at_once = MAP_POPULATE;
#else
constexpr int map_at_once = 0;
#endif

FileIdentity identity_of(const struct stat& status) {
    return {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

FileKind kind_in(const struct stat& status) {
    return S_ISREG(status.st_mode) ? FileKind::File : (S_ISDIR(status.st_mode) ? FileKind::Folder : FileKind::Other);
}

int descriptor_of(Handle file) { return static_cast<int>(file); }

std::error_code error_unless(bool succeeded) { return {succeeded ? 0 : errno, std::generic_category()}; }

} // namespace

Handle handle_of(Stream stream) { return static_cast<Handle>(stream); }

std::error_code open_file(const std::string& path, Access access, Handle& file) {
    constexpr std::array flags{O_RDONLY, O_WRONLY | O_CREAT | O_TRUNC, O_WRONLY | O_CREAT | O_EXCL};
    const int opened = open(path.c_str(), flags.at(static_cast<std::size_t>(access)) | O_CLOEXEC, 0666);
    file = static_cast<Handle>(opened);
    return error_unless(opened >= 0);
}

std::error_code close_file(Handle file) { return error_unless(close(descriptor_of(file)) == 0); }

std::error_code read_some(Handle file, std::span<char> buffer, std::size_t& count) {
    ssize_t got = 0;
    while ((got = read(descriptor_of(file), buffer.data(), buffer.size())) < 0 && errno == EINTR) {
    }
    count = got > 0 ? static_cast<std::size_t>(got) : 0;
    return error_unless(got >= 0);
}

std::error_code read_at(Handle file, std::uint64_t offset, std::span<char> buffer, std::size_t& count) {
    count = 0;
    return lseek(descriptor_of(file), static_cast<off_t>(offset), SEEK_SET) < 0 ? error_unless(false)
                                                                                : read_some(file, buffer, count);
}

std::error_code write_all(Handle file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor_of(file), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return error_unless(false);
        }
        bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
    }
    return {};
}

std::error_code sync_file(Handle file) { return error_unless(fsync(descriptor_of(file)) == 0); }

OpenFileFacts facts_of(Handle file) {
    struct stat status {};
    return fstat(descriptor_of(file), &status) == 0 && S_ISREG(status.st_mode)
               ? OpenFileFacts{static_cast<std::uint64_t>(status.st_size), identity_of(status)}
               : OpenFileFacts{};
}

std::error_code find_working_folder(std::string& folder) {
    const std::unique_ptr<char, decltype(&std::free)> found(getcwd(nullptr, 0), &std::free);
    const std::error_code error = error_unless(found != nullptr);
    folder = error ? "" : found.get();
    return error;
}

FileKind kind_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return errno == ENOENT || errno == ENOTDIR ? FileKind::Missing : FileKind::Other;
    }
    return kind_in(status);
}

FileStamp stamp_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return {errno == ENOENT || errno == ENOTDIR ? FileKind::Missing : FileKind::Other};
    }
    // The time of the last change of status also moves when a file is made readable, or is given an old date.
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return {kind_in(status), static_cast<std::uint64_t>(status.st_size),
            std::int64_t{changed.tv_sec} * 1'000'000 + changed.tv_nsec / 1000, identity_of(status).number};
}

FileDetails details_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    // Root may write to anything, so the owner's bit is asked too: it is what Perforce and Git LFS clear to lock a
    // file.
    return {identity_of(status), status.st_nlink, (status.st_mode & S_IWUSR) == 0 || access(path.c_str(), W_OK) != 0};
}

std::optional<std::string> resolve_path(const std::string& path) {
    std::array<char, PATH_MAX> real{};
    return realpath(path.c_str(), real.data()) != nullptr ? std::optional<std::string>(real.data()) : std::nullopt;
}

std::optional<std::string> link_target(const std::string& path) {
    std::array<char, PATH_MAX + 1> target{};
    return readlink(path.c_str(), target.data(), PATH_MAX) > 0 ? std::optional<std::string>(target.data())
                                                               : std::nullopt;
}

std::error_code list_folder(const std::string& folder, std::vector<FolderEntry>& entries) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), &closedir);
    while (listing) {
        errno = 0;
        const dirent* entry = readdir(listing.get());
        if (entry == nullptr) {
            return error_unless(errno == 0);
        }
        const std::string name = entry->d_name;
        if (entry->d_type == DT_REG || entry->d_type == DT_DIR) {
            entries.push_back({name, entry->d_type == DT_REG ? FileKind::File : FileKind::Folder});
        } else { // Some file systems tell the type of no entry.
            const std::string path = child_path(folder, name);
            entries.push_back({name, kind_of(path), link_target(path).has_value()});
        }
    }
    return error_unless(false);
}

MappedFile map_file(const std::string& path) {
    struct stat status {};
    const int file =
        stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return {};
    }
    const auto size = static_cast<std::size_t>(fstat(file, &status) == 0 ? status.st_size : 0);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | map_at_once, file, 0);
    close(file);
    if (start == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): the system's own macro
        return {};
    }
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }),
            identity_of(status)};
}

std::error_code create_folder(const std::string& path) { return error_unless(mkdir(path.c_str(), 0777) == 0); }

std::error_code copy_permissions(const std::string& path, Handle file) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return error_unless(false);
    }
    if (fchown(descriptor_of(file), status.st_uid, status.st_gid) != 0) {
        // Only root may give a file away, but anyone in the group may keep the group.
        [[maybe_unused]] const int kept = fchown(descriptor_of(file), static_cast<uid_t>(-1), status.st_gid);
    }
    return error_unless(fchmod(descriptor_of(file), status.st_mode & 07777U) == 0);
}

bool is_held(const std::string& /*path*/) { return false; }

std::error_code replace_file(const std::string& draft, const std::string& destination) {
    if (rename(draft.c_str(), destination.c_str()) != 0) {
        return error_unless(false);
    }
    utimensat(AT_FDCWD, destination.c_str(), nullptr, 0);
    return {};
}

void remove_file(const std::string& path) { unlink(path.c_str()); }

} // namespace plotc::platform
