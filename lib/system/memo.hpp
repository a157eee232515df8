// A compile keeps nothing, but an editor compiles at each keystroke and cannot read a whole game each time. So its file
// system, which knows when files change, may keep what was worked out from them.
#pragma once

#include "system/file_system.hpp"

namespace plotc {

/// A FileSystem that is also one of these keeps each result until a file is added or removed, or one of the game's own
/// changes. So a result must not depend on the text of a script, a test, a translation or plotc.toml.
class Memo {
  public:
    using Result = std::shared_ptr<const void>;

    virtual ~Memo() = default;
    virtual Result recall(const std::string& key, const std::function<Result()>& work_out) const = 0;
    /// The entries that have this extension. Only those are then watched, however busy the folder is.
    virtual std::vector<FolderEntry> entries_with(const std::string& folder, std::string_view extension) const = 0;
};

/// What `work_out` gives, or gave. `key` says what is asked, and of which files.
template <class Work> auto remembered(const FileSystem& files, const std::string& key, const Work& work_out) {
    using Outcome = decltype(work_out());
    const auto* memo = dynamic_cast<const Memo*>(&files);
    if (memo == nullptr) {
        return work_out();
    }
    const Memo::Result kept = memo->recall(key, [&] { return std::make_shared<const Outcome>(work_out()); });
    return Outcome(*static_cast<const Outcome*>(kept.get()));
}

/// The files in `folder` itself that have this extension, less the hidden ones. It is for a folder that may be no part
/// of the project, such as the user's home.
inline std::vector<std::string> files_with(const FileSystem& files, const std::string& folder,
                                           std::string_view extension) {
    const auto* memo = dynamic_cast<const Memo*>(&files);
    std::vector<std::string> paths;
    for (FolderEntry& entry : memo != nullptr ? memo->entries_with(folder, extension) : files.entries_of(folder)) {
        if ((entry.kind == FileKind::File || entry.kind == FileKind::Missing) &&
            !file_name(entry.path).starts_with('.') && file_extension(entry.path) == extension) {
            paths.push_back(std::move(entry.path));
        }
    }
    return paths;
}

} // namespace plotc
