#include "base/paths.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <vector>

namespace plotc {
namespace {

bool starts_with_drive(std::string_view path) {
    return has_windows_paths && path.size() >= 2 && path[1] == ':' && (path[0] | 0x20) >= 'a' &&
           (path[0] | 0x20) <= 'z';
}

/// Adds the names of `path` that follow its root, and lets each `..` take one away.
void add_names(std::vector<std::string_view>& names, std::string_view path, bool is_rooted) {
    for (std::size_t begin = path_root(path).size(); begin < path.size();) {
        const std::string_view name = path.substr(begin, path.find('/', begin) - begin);
        begin += name.size() + 1;
        if (name == ".." && !names.empty() && names.back() != "..") {
            names.pop_back();
        } else if (!name.empty() && name != "." && (name != ".." || !is_rooted)) {
            names.push_back(name);
        }
    }
}

std::string spell_path(std::string_view root, const std::vector<std::string_view>& names) {
    std::string path = root.empty() ? "" : child_path(root, "");
    for (const std::string_view name : names) {
        path.append(path.empty() || path.ends_with('/') ? "" : "/").append(name);
    }
    return path.empty() ? "." : path;
}

} // namespace

std::string portable_path(std::string_view given) {
    std::string path(given);
    if (has_windows_paths) {
        std::ranges::replace(path, '\\', '/');
        if (path.starts_with("//?/UNC/")) {
            path.erase(2, 6);
        } else if (path.starts_with("//?/") && starts_with_drive(std::string_view(path).substr(4))) {
            path.erase(0, 4);
        }
    }
    return path;
}

std::string_view path_root(std::string_view path) {
    if (starts_with_drive(path)) {
        return path.substr(0, path.substr(2).starts_with('/') ? 3 : 2);
    }
    if (has_windows_paths && path.starts_with("//")) {
        const std::size_t server_end = path.find('/', 2);
        const std::size_t share_end =
            server_end == std::string_view::npos ? server_end : path.find('/', server_end + 1);
        return share_end == std::string_view::npos ? path : path.substr(0, share_end + 1);
    }
    return path.substr(0, path.starts_with('/') ? 1 : 0);
}

std::string join_path(std::string_view folder, std::string_view name) {
    const std::string portable = portable_path(name);
    const std::string_view own_root = path_root(portable);
    const std::string_view folder_root = path_root(folder);
    // On Windows, `C:story` starts in the folder if that is on drive C, and `/story` at the root of the folder's drive.
    const bool is_relative = own_root.empty() || (own_root.size() == 2 && starts_with_drive(own_root) &&
                                                  starts_with_drive(folder) && (folder[0] | 0x20) == (name[0] | 0x20));
    const std::string_view root = is_relative || (own_root == "/" && !folder_root.empty()) ? folder_root : own_root;
    std::vector<std::string_view> names;
    add_names(names, is_relative ? folder : "", !root.empty());
    add_names(names, portable, !root.empty());
    return folder.empty() && name.empty() ? "" : spell_path(root, names);
}

std::string child_path(std::string_view folder, std::string_view name) {
    return std::string(folder).append(folder.empty() || folder.ends_with('/') ? "" : "/").append(name);
}

std::string caseless_path(std::string_view path) { return fold_case_utf8(to_nfc(path)); }

bool is_within(std::string_view absolute, std::string_view folder) {
    return absolute.starts_with(folder) &&
           (absolute.size() == folder.size() || folder.ends_with('/') || absolute[folder.size()] == '/');
}

std::string relative_path(std::string_view absolute, std::string_view folder) {
    if (absolute.size() > folder.size() && is_within(absolute, folder)) {
        return std::string(absolute.substr(folder.size() + (folder.ends_with('/') ? 0 : 1)));
    }
    if (path_root(absolute) != path_root(folder)) {
        return std::string(absolute);
    }
    std::vector<std::string_view> to;
    std::vector<std::string_view> from;
    add_names(to, absolute, true);
    add_names(from, folder, true);
    const auto [to_rest, from_rest] = std::ranges::mismatch(to, from);
    std::vector<std::string_view> steps(static_cast<std::size_t>(from.end() - from_rest), "..");
    steps.insert(steps.end(), to_rest, to.end());
    return spell_path("", steps);
}

std::string parent_path(std::string_view path) {
    const std::size_t root = path_root(path).size();
    const std::size_t slash = path.rfind('/');
    const std::size_t end = slash == std::string_view::npos ? 0 : path.find_last_not_of('/', slash) + 1;
    return std::string(path.substr(0, std::max(root, end)));
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view file_stem(std::string_view path) {
    const std::string_view name = file_name(path);
    return name.substr(0, name.rfind('.'));
}

std::string file_extension(std::string_view path) {
    std::string extension(file_name(path).substr(file_stem(path).size()));
    for (char& c : extension) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return extension;
}

} // namespace plotc
