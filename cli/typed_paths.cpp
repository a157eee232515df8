#include "typed_paths.hpp"

#include "files.hpp"
#include "system/glob.hpp"

#include <algorithm>

namespace plotc::cli {

std::string read_typed_path(const std::string& typed) {
    std::string path = portable_path(typed);
    // Tab completion gives '.\my story\', and Windows PowerShell passes its last backslash on as a quote, which no
    // name can hold there.
    if (has_windows_paths && path.ends_with('"')) {
        path.back() = '/';
    }
    if (path.empty() || path == "-") {
        return path;
    }
    const std::string absolute = files().absolute_path(path);
    const std::string stored = files().stored_path(absolute);
    return stored == absolute ? path : (path_root(path).empty() ? files().shown_path(stored) : stored);
}

std::vector<std::string> read_typed_paths(const std::vector<std::string>& typed) {
    std::vector<std::string> paths;
    for (const std::string& each : typed) {
        const std::string path = read_typed_path(each);
        Listing found;
        if (has_windows_paths && path.find_first_of("*?") != std::string::npos) {
            const Glob glob(files().working_folder(), path);
            glob.find(
                files(), [](const std::string&) { return true; }, found);
            std::ranges::copy_if(found.folders, std::back_inserter(found.files),
                                 [&](const std::string& folder) { return glob.matches(folder); });
            std::ranges::sort(found.files);
        }
        std::ranges::transform(found.files, std::back_inserter(paths),
                               [](const std::string& file) { return files().shown_path(file); });
        paths.insert(paths.end(), found.files.empty() ? 1 : 0, path);
    }
    return paths;
}

} // namespace plotc::cli
