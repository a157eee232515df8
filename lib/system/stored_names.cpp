#include "system/stored_names.hpp"

#include "base/unicode.hpp"
#include "system/native_files.hpp"

#include <algorithm>

namespace plotc {
namespace {

std::string with_case_swapped(std::string ascii) {
    for (char& c : ascii) {
        c = is_letter(static_cast<unsigned char>(c)) ? static_cast<char>(c ^ 0x20) : c;
    }
    return ascii;
}

} // namespace

std::string StoredNames::spell(const std::string& absolute) {
    const std::lock_guard lock(guard_);
    std::string path(path_root(absolute));
    if (path.ends_with(":/") && is_lower(static_cast<unsigned char>(path.front()))) {
        path = with_case_swapped(path);
    }
    for (std::size_t begin = path.size(); begin < absolute.size();) {
        const std::string name = absolute.substr(begin, absolute.find('/', begin) - begin);
        begin += name.size() + 1;
        path = child_path(path, spell_name(path, name));
    }
    return path;
}

std::string StoredNames::spell_name(const std::string& folder, const std::string& name) {
    if (!folders_.contains(folder)) {
        // If the name cannot be found in another case, the disk tells cases apart, and no listing is needed.
        if (is_ascii(name) && (with_case_swapped(name) == name ||
                               platform::kind_of(child_path(folder, with_case_swapped(name))) == FileKind::Missing)) {
            return name;
        }
        // One may well be allowed through a folder and not to list it. Its names then stay as they were given.
        std::vector<FolderEntry> entries;
        static_cast<void>(platform::list_folder(folder, entries));
        Names& names = folders_[folder];
        for (const FolderEntry& entry : entries) {
            names.emplace(caseless_path(entry.path), entry.path);
        }
    }
    const auto [first, last] = folders_.at(folder).equal_range(caseless_path(name));
    const bool is_as_stored = std::any_of(first, last, [&](const auto& entry) { return entry.second == name; });
    return first == last || is_as_stored || platform::kind_of(child_path(folder, name)) == FileKind::Missing
               ? name
               : first->second;
}

} // namespace plotc
