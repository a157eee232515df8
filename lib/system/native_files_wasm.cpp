#include "system/native_files.hpp"
#include "system/node_host.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

namespace plotc::platform {
namespace {

struct NodeError {
    std::string_view code;
    int number;
};

constexpr std::array<NodeError, 18> node_errors{{{"EACCES", EACCES},
                                                 {"EBADF", EBADF},
                                                 {"EBUSY", EBUSY},
                                                 {"EDQUOT", EDQUOT},
                                                 {"EEXIST", EEXIST},
                                                 {"EFBIG", EFBIG},
                                                 {"EINVAL", EINVAL},
                                                 {"EISDIR", EISDIR},
                                                 {"ELOOP", ELOOP},
                                                 {"EMFILE", EMFILE},
                                                 {"ENAMETOOLONG", ENAMETOOLONG},
                                                 {"ENOENT", ENOENT},
                                                 {"ENOSPC", ENOSPC},
                                                 {"ENOTDIR", ENOTDIR},
                                                 {"EPERM", EPERM},
                                                 {"EPIPE", EPIPE},
                                                 {"EROFS", EROFS},
                                                 {"EXDEV", EXDEV}}};

std::error_code error_of(int result) {
    if (result >= 0) {
        return {};
    }
    const auto known = std::ranges::find(node_errors, node::reply(), &NodeError::code);
    return {known != node_errors.end() ? known->number : EIO, std::generic_category()};
}

std::optional<std::string> path_replied(int result) {
    return result >= 0 ? std::optional(portable_path(node::reply())) : std::nullopt;
}

} // namespace

Handle handle_of(Stream stream) { return static_cast<Handle>(stream); }

std::error_code open_file(const std::string& path, Access access, Handle& file) {
    const int opened = node::open_file(path.c_str(), static_cast<int>(access));
    file = static_cast<Handle>(opened);
    return error_of(opened);
}

std::error_code close_file(Handle file) { return error_of(node::close_file(static_cast<int>(file))); }

std::error_code read_some(Handle file, std::span<char> buffer, std::size_t& count) {
    const int got = node::read_some(static_cast<int>(file), buffer.data(), buffer.size());
    count = static_cast<std::size_t>(std::max(got, 0));
    return error_of(got);
}

std::error_code read_at(Handle file, std::uint64_t offset, std::span<char> buffer, std::size_t& count) {
    const int got = node::read_at(static_cast<int>(file), static_cast<double>(offset), buffer.data(), buffer.size());
    count = static_cast<std::size_t>(std::max(got, 0));
    return error_of(got);
}

std::error_code write_all(Handle file, std::string_view bytes) {
    return error_of(node::write_all(static_cast<int>(file), bytes.data(), bytes.size()));
}

std::error_code sync_file(Handle file) { return error_of(node::sync_file(static_cast<int>(file))); }

OpenFileFacts facts_of(Handle file) {
    node::Status status{};
    return node::status_of_open(static_cast<int>(file), &status) >= 0 &&
                   static_cast<FileKind>(status.kind) == FileKind::File
               ? OpenFileFacts{status.size, {status.device, status.number}}
               : OpenFileFacts{};
}

std::error_code find_working_folder(std::string& folder) {
    const std::error_code error = error_of(node::working_folder());
    folder = error ? "" : join_path("", node::reply());
    return error;
}

FileKind kind_of(const std::string& path) { return stamp_of(path).kind; }

FileStamp stamp_of(const std::string& path) {
    node::Status status{};
    const std::error_code error = error_of(node::status_of(path.c_str(), &status));
    if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) {
        return {};
    }
    return error ? FileStamp{FileKind::Other}
                 : FileStamp{static_cast<FileKind>(status.kind), status.size, status.microseconds, status.number};
}

FileDetails details_of(const std::string& path) {
    node::Status status{};
    node::status_of(path.c_str(), &status);
    return {{status.device, status.number}, status.names, status.is_read_only != 0};
}

std::optional<std::string> resolve_path(const std::string& path) {
    return path_replied(node::resolve_path(path.c_str()));
}

std::optional<std::string> link_target(const std::string& path) {
    return path_replied(node::link_target(path.c_str()));
}

std::error_code list_folder(const std::string& folder, std::vector<FolderEntry>& entries) {
    const std::error_code error = error_of(node::list_folder(folder.c_str()));
    const std::string listing = error ? "" : node::reply();
    for (std::size_t begin = 0; begin < listing.size(); begin = listing.find('/', begin) + 1) {
        const char kind = listing[begin];
        entries.push_back({listing.substr(begin + 1, listing.find('/', begin) - begin - 1),
                           kind == 'f' ? FileKind::File : (kind == 'd' ? FileKind::Folder : FileKind::Other),
                           kind == 'l'});
    }
    return error;
}

MappedFile map_file(const std::string& /*path*/) { return {}; }

std::error_code create_folder(const std::string& path) { return error_of(node::create_folder(path.c_str())); }

std::error_code copy_permissions(const std::string& path, Handle file) {
    return error_of(node::copy_permissions(path.c_str(), static_cast<int>(file)));
}

bool is_held(const std::string& path) { return node::is_held(path.c_str()); }

std::error_code replace_file(const std::string& draft, const std::string& destination) {
    return error_of(node::replace_file(draft.c_str(), destination.c_str()));
}

void remove_file(const std::string& path) { node::remove_file(path.c_str()); }

} // namespace plotc::platform
