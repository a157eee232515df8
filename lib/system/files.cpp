#include "system/files.hpp"

#include "base/native_path.hpp"
#include "system/platform.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, const std::string& path, std::error_code cause) {
    throw Failure(fmt::format("cannot {} {}: {}", verb, shown_path(absolute_path(path)), cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, Closer>;

/// `expected` spares a file of known size the copies that come with growing.
std::optional<std::string> read_all(std::FILE* file, const std::string& name, std::size_t expected, std::size_t limit) {
    std::string bytes(expected + 1, '\0');
    std::size_t size = std::fread(bytes.data(), 1, bytes.size(), file);
    while (size == bytes.size() && size <= limit) {
        bytes.resize(std::min(size * 2 + 4096, limit + 1));
        size += std::fread(bytes.data() + size, 1, bytes.size() - size, file);
    }
    if (std::ferror(file) != 0) {
        fail("read", name, last_error());
    }
    bytes.resize(size);
    return size > limit ? std::nullopt : std::optional(std::move(bytes));
}

bool already_holds(const std::string& path, std::span<const std::string_view> parts) {
    std::size_t total = 0;
    for (const std::string_view part : parts) {
        total += part.size();
    }
    const OpenFile file(platform::open_file(path, "rb"));
    if (!file || platform::size_of(file.get()) != total) {
        return false;
    }
    std::string block(std::size_t{1} << 16U, '\0');
    for (std::string_view part : parts) {
        while (!part.empty()) {
            const std::size_t size = std::fread(block.data(), 1, std::min(block.size(), part.size()), file.get());
            if (size == 0 || !part.starts_with(std::string_view(block.data(), size))) {
                return false;
            }
            part.remove_prefix(size);
        }
    }
    return true;
}

std::error_code write_all(OpenFile file, std::span<const std::string_view> parts, Durability durability) {
    const auto put = [&](std::string_view part) {
        return part.empty() || std::fwrite(part.data(), 1, part.size(), file.get()) == part.size();
    };
    const bool written = file && std::ranges::all_of(parts, put) && std::fflush(file.get()) == 0 &&
                         (durability == Durability::Rebuildable || platform::sync(file.get())) &&
                         std::fclose(file.release()) == 0;
    return written ? std::error_code() : last_error();
}

/// Where a write to `path` lands, even if the link's target is yet to be made.
fs::path follow_links(const std::string& path) {
    constexpr int most_links = 40;
    fs::path target = native_path(path);
    std::error_code error;
    for (int followed = 0; fs::is_symlink(target, error); ++followed) {
        if (followed == most_links) {
            fail("write", path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
        }
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return target;
}

} // namespace

std::string absolute_path(std::string_view path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(native_path(path.empty() ? "." : path), error);
    if (error) {
        throw Failure("cannot find the working folder: " + error.message());
    }
    return portable_path(absolute.lexically_normal());
}

std::string shown_path(std::string_view absolute) { return relative_path(absolute, absolute_path(".")); }

FileKind kind_of(const std::string& path) {
    std::error_code error;
    switch (fs::status(native_path(path), error).type()) {
    case fs::file_type::not_found: return FileKind::Missing;
    case fs::file_type::regular: return FileKind::File;
    case fs::file_type::directory: return FileKind::Folder;
    default: return FileKind::Other;
    }
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(native_path(path), error);
    return error ? path : portable_path(real);
}

std::optional<std::string> read_file(const std::string& path, std::size_t limit) {
    const OpenFile file(platform::open_file(path, "rb"));
    if (!file) {
        fail("read", path, last_error());
    }
    const std::uint64_t size = platform::size_of(file.get());
    return size > limit ? std::nullopt : read_all(file.get(), path, size, limit);
}

std::optional<std::string> read_standard_input(std::size_t limit) { return read_all(stdin, "-", 0, limit); }

bool write_file(const std::string& path, std::span<const std::string_view> parts, Durability durability) {
    const FileKind kind = kind_of(path);
    if (kind == FileKind::Other || kind == FileKind::Folder) {
        // A device or a pipe is written to; renaming over it would destroy it.
        if (const std::error_code error =
                write_all(OpenFile(platform::open_file(path, "wb")), parts, Durability::Rebuildable)) {
            fail("write", path, error);
        }
        return true;
    }
    if (kind == FileKind::File && already_holds(path, parts)) {
        return false;
    }
    const fs::path target = follow_links(path);
    // Hidden and ending in .tmp: neither plotc nor Unity picks it up, should a kill leave it behind.
    const fs::path draft = target.parent_path() / fmt::format(".plotc-{}.tmp", platform::unique_suffix());
    const platform::InterruptGuard uninterrupted;
    OpenFile file(platform::open_file(portable_path(draft), "wbx"));
    std::error_code error = file ? std::error_code() : last_error();
    if (!error && kind == FileKind::File) {
        platform::copy_owner(portable_path(target), file.get());
        fs::permissions(draft, fs::status(target, error).permissions(), error);
    }
    if (!error) {
        error = write_all(std::move(file), parts, durability);
    }
    if (!error) {
        fs::rename(draft, target, error);
    }
    if (error) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        fail("write", path, error);
    }
    // The rename touched the folder, which Make would otherwise find newer than what was built from it.
    platform::touch(portable_path(target));
    return true;
}

bool write_file(const std::string& path, std::string_view bytes, Durability durability) {
    return write_file(path, std::span(&bytes, 1), durability);
}

void create_folders(const std::string& path) {
    std::error_code error;
    if (!path.empty() && !fs::create_directories(native_path(path), error) && error) {
        fail("create the folder", path, error);
    }
}

void list_files(const std::string& folder, const std::function<bool(const std::string&)>& enters, Listing& listing) {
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
        std::error_code error;
        for (fs::directory_iterator entry(native_path(current), error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            std::string path = portable_path(entry->path());
            if (file_name(path).starts_with('.')) {
                continue;
            }
            std::error_code unknown_kind;
            const bool is_link = entry->is_symlink(unknown_kind);
            listing.has_links |= is_link;
            if (!entry->is_directory(unknown_kind)) {
                if (unknown_kind || entry->is_regular_file(unknown_kind)) {
                    listing.files.push_back(std::move(path));
                }
            } else if (is_link && enters(path) && !is_within(real_path(folder), real_path(path))) {
                linked.insert(std::move(path));
            } else if (!is_link && enters(path)) {
                pending.push_front(std::move(path));
            }
        }
        if (error) {
            fail("read the folder", current, error);
        }
        pending.insert(pending.end(), linked.begin(), linked.end());
    }
}

} // namespace plotc
