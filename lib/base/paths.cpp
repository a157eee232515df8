#include "base/paths.hpp"

#include "base/native_path.hpp"

namespace plotc {

std::string join_path(std::string_view folder, std::string_view name) {
    return portable_path((native_path(folder) / native_path(name)).lexically_normal());
}

bool is_within(std::string_view absolute, std::string_view folder) {
    return absolute.starts_with(folder) &&
           (absolute.size() == folder.size() || folder.ends_with('/') || absolute[folder.size()] == '/');
}

std::string relative_path(std::string_view absolute, std::string_view folder) {
    if (absolute.size() > folder.size() && is_within(absolute, folder)) {
        return std::string(absolute.substr(folder.size() + (folder.ends_with('/') ? 0 : 1)));
    }
    const std::filesystem::path relative = native_path(absolute).lexically_relative(native_path(folder));
    return relative.empty() ? std::string(absolute) : portable_path(relative);
}

std::string parent_path(std::string_view path) { return portable_path(native_path(path).parent_path()); }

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
