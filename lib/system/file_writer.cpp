#include "system/file_writer.hpp"

#include "base/spelling.hpp"
#include "system/platform.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace plotc {

FileContent FileWriter::View::read(const std::string& path, std::size_t limit) const {
    FileContent content = Overlay::read(path, limit);
    note_input(path, content.identity);
    return content;
}

FileContent FileWriter::View::read_standard_input(std::size_t limit) const {
    FileContent content = Overlay::read_standard_input(limit);
    note_input("", content.identity);
    return content;
}

MappedFile FileWriter::View::map(const std::string& path) const {
    MappedFile mapped = Overlay::map(path);
    note_input(path, mapped.identity);
    return mapped;
}

void FileWriter::View::note_input(std::string path, FileIdentity identity) const {
    const std::lock_guard lock(guard_);
    inputs_.emplace_back(std::move(path), identity);
}

std::optional<std::string> FileWriter::View::find_input(const OutputTarget& target, FileIdentity identity) const {
    const std::lock_guard lock(guard_);
    for (const auto& [path, read_identity] : inputs_) {
        // An editor may have saved the input since, which often makes a new file of it; so its name counts too.
        if (read_identity == identity || (file_name(path) == file_name(target.destination) &&
                                          real_path(absolute_path(path)) == target.destination)) {
            return path.empty() ? "standard input" : shown_path(absolute_path(path));
        }
    }
    return std::nullopt;
}

OutputTarget FileWriter::target_of(std::string path) const {
    // A device's links, such as /dev/stdout, end in names that are no paths.
    std::string destination =
        files_.kind_of(path) == FileKind::Other ? files_.absolute_path(path) : files_.destination_of(path);
    // The system opens neither `story.po/` nor `missing/../story.po`, so no check would see the file that such a path
    // comes to once it is tidied.
    if (path.ends_with('/') || path.ends_with("/.")) {
        throw Failure(fmt::format("cannot write {}: that is the name of a folder", path), "give the name of a file");
    }
    if (files_.kind_of(path) == FileKind::Missing && files_.kind_of(destination) != FileKind::Missing) {
        throw Failure(fmt::format("cannot write {}: it leads through a folder that does not exist", path));
    }
    std::string name = file_name(destination) == file_name(files_.absolute_path(path))
                           ? path
                           : fmt::format("{} (a link to {})", path, files_.shown_path(destination));
    return {std::move(path), std::move(destination), std::move(name)};
}

void FileWriter::refuse_input(const OutputTarget& target, const OutputKind& kind) const {
    if (kind.continues_an_input || files_.kind_of(target.path) != FileKind::File) {
        return;
    }
    if (const std::optional<std::string> input = view_.find_input(target, files_.details_of(target.path).identity)) {
        const bool is_same_name = *input == files_.shown_path(files_.absolute_path(target.path));
        throw Failure(fmt::format("{} is {}one of the project's sources, and will not be overwritten", target.path,
                                  is_same_name ? "" : "the same file as " + *input + ", "),
                      "give the output a name of its own");
    }
}

void FileWriter::check_output_name(const std::string& path, const OutputKind& kind) const {
    const OutputTarget target = target_of(path);
    kind.check_name(target);
    refuse_input(target, kind);
}

void FileWriter::check_output(const std::string& path, const OutputKind& kind, std::string_view fresh) const {
    const OutputTarget target = target_of(path);
    kind.check_name(target);
    if (files_.kind_of(path) == FileKind::File) {
        kind.check_content(files_, target, fresh);
    }
    refuse_input(target, kind);
}

void FileWriter::add(Change change) {
    const auto [position, is_new] = by_destination_.try_emplace(change.target.destination, changes_.size());
    if (is_new || files_.kind_of(change.target.path) == FileKind::Other) {
        changes_.push_back(std::move(change));
        return;
    }
    Change& earlier = changes_[position->second];
    const bool builds_on_it = change.before == *earlier.bytes;
    const bool repeats_it = change.before == earlier.before && *change.bytes == *earlier.bytes;
    if (earlier.kind || change.kind || !(builds_on_it || repeats_it)) {
        throw Failure(earlier.target.path == change.target.path
                          ? fmt::format("{} would be written twice, so nothing was written", change.target.path)
                          : fmt::format("{} and {} are the same file, so nothing was written", earlier.target.path,
                                        change.target.path),
                      "give each a file of its own");
    }
    earlier.bytes = std::move(change.bytes);
}

void FileWriter::add_output(std::string path, std::string bytes, OutputKind kind) {
    add({target_of(std::move(path)), std::make_shared<const std::string>(std::move(bytes)), std::move(kind)});
}

void FileWriter::add_rewrite(std::string path, std::optional<std::string> before, std::string after) {
    const OutputTarget target = target_of(std::move(path));
    const auto bytes = std::make_shared<const std::string>(std::move(after));
    add({target, bytes, std::nullopt, std::move(before)});
    view_.put_shared(target.destination, bytes);
}

void FileWriter::add_removal(std::string path, std::string before) {
    removals_.push_back(
        {target_of(std::move(path)), std::make_shared<const std::string>(), std::nullopt, std::move(before)});
}

/// Gives those that have something to write.
std::vector<const FileWriter::Change*> FileWriter::check(const std::vector<Change>& changes) const {
    std::vector<const Change*> needed;
    std::vector<std::string> read_only;
    for (const Change& change : changes) {
        const std::string& path = change.target.path;
        const FileKind kind = files_.kind_of(path);
        if (change.kind) {
            check_output(path, *change.kind, *change.bytes);
        }
        if (kind == FileKind::Folder) {
            files_.fail("write", path, std::make_error_code(std::errc::is_a_directory));
        }
        if (change.kind ? files_.holds(path, *change.bytes) : change.before == *change.bytes) {
            continue;
        }
        if (!change.kind && kind == FileKind::File && files_.details_of(path).is_read_only) {
            read_only.push_back(files_.shown_path(files_.absolute_path(path)));
        }
        needed.push_back(&change);
    }
    if (!read_only.empty()) {
        const bool is_one = read_only.size() == 1;
        throw Failure(
            fmt::format("{} {} read-only, so nothing was written", is_one ? read_only.front() : list_names(read_only),
                        is_one ? "is" : "are"),
            fmt::format("check {0} out or lock {0} in your version control, or make {0} writable; then run this again",
                        is_one ? "it" : "them"));
    }
    return needed;
}

void FileWriter::require_as_read(const Change& change) const {
    const std::string& path = change.target.path;
    if (!change.kind &&
        !(change.before ? files_.holds(path, *change.before) : files_.kind_of(path) == FileKind::Missing)) {
        throw Failure(fmt::format("{} was changed while plotc was working, so it was left as it is",
                                  files_.shown_path(files_.absolute_path(path))),
                      "run this again");
    }
}

void FileWriter::replace(const std::vector<const Change*>& changes, Written& written) {
    std::vector<std::unique_ptr<Draft>> drafts;
    for (const Change* change : changes) {
        if (!drafts.empty() && platform::InterruptGuard::is_holding_one()) {
            throw Failure("interrupted, so nothing was written");
        }
        if (change->kind ? change->kind->creates_folders : !change->before) {
            files_.create_folders(parent_path(change->target.path));
        }
        drafts.push_back(files_.draft(change->target.path, *change->bytes,
                                      change->kind ? change->kind->durability : Durability::Precious));
    }
    // All are checked together so that a change is made whole or not at all, and each once more at the last moment.
    std::vector<std::string> replaced;
    std::map<std::string, std::string> by_caseless_path;
    try {
        std::for_each(changes.begin() + (changes.empty() ? 0 : 1), changes.end(),
                      [&](const Change* change) { require_as_read(*change); });
        for (std::size_t i = 0; i < changes.size(); ++i) {
            const std::string& path = changes[i]->target.path;
            const bool has_other_names = files_.kind_of(path) == FileKind::File && files_.details_of(path).names > 1;
            require_as_read(*changes[i]);
            // Whether two new names are one file, as `a` and `A` are on Windows, shows only once the first is there.
            const auto [twin, is_first] = by_caseless_path.emplace(caseless_path(changes[i]->target.destination), path);
            if (!is_first && files_.kind_of(path) == FileKind::File &&
                files_.details_of(path).identity == files_.details_of(twin->second).identity) {
                throw Failure(fmt::format("{} and {} are the same file", twin->second, path),
                              "give each a file of its own");
            }
            drafts[i]->take_name();
            written.changed.insert(path);
            replaced.push_back(files_.shown_path(files_.absolute_path(path)));
            written.unlinked.insert(written.unlinked.end(), has_other_names ? 1 : 0, replaced.back());
        }
    } catch (const Failure& failure) {
        throw Failure(fmt::format("{}{}", failure.what(),
                                  changes.size() == 1 ? ""
                                  : replaced.empty()
                                      ? "; no other file was written"
                                      : "; of the others, only " + list_names(replaced) + " had been written"),
                      failure.help);
    }
}

void FileWriter::check_rename(const Rename& rename) const {
    const auto& [from, to] = rename;
    const auto shown = [&](const std::string& path) { return files_.shown_path(files_.absolute_path(path)); };
    if (files_.kind_of(from) != FileKind::File) {
        throw Failure(fmt::format("{} is gone, so nothing was written", shown(from)), "run this again");
    }
    const FileDetails details = files_.details_of(from);
    if (details.is_read_only) {
        throw Failure(fmt::format("{} is read-only, so nothing was written", shown(from)),
                      "check it out or lock it in your version control, or make it writable; then run this again");
    }
    // On Windows and on a Mac, a name that differs only in case leads to the file itself.
    const bool is_itself = caseless_path(from) == caseless_path(to) && files_.kind_of(to) == FileKind::File &&
                           files_.details_of(to).identity == details.identity;
    if (files_.kind_of(to) != FileKind::Missing && !is_itself) {
        throw Failure(fmt::format("{} would replace {}, so nothing was written", shown(from), shown(to)),
                      "move that file away, and run this again");
    }
}

/// Makes all of them, or takes back those that it had made.
void FileWriter::rename_all(std::span<const Rename> renames) {
    std::size_t made = 0;
    try {
        for (; made < renames.size(); ++made) {
            files_.create_folders(parent_path(renames[made].second));
            files_.rename(renames[made].first, renames[made].second);
        }
    } catch (const Failure&) {
        for (; made > 0; --made) {
            files_.rename(renames[made - 1].second, renames[made - 1].first);
        }
        throw;
    }
}

void FileWriter::discard() {
    changes_.clear();
    renames_.clear();
    removals_.clear();
    by_destination_.clear();
    view_.drop_all();
}

Written FileWriter::commit() {
    std::vector<Change> changes = std::exchange(changes_, {});
    std::vector<Rename> renames = std::exchange(renames_, {});
    const std::vector<Change> removals = std::exchange(removals_, {});
    discard();
    Written written;
    std::vector<const Change*> ordinary;
    std::ranges::for_each(renames, [&](const Rename& rename) { check_rename(rename); });
    std::ranges::for_each(removals, [&](const Change& removal) { require_as_read(removal); });
    for (const Change* change : check(changes)) {
        // A pipe may keep us waiting for its reader, which must happen while Ctrl-C still works.
        if (files_.kind_of(change->target.path) == FileKind::Other) {
            files_.write_through(change->target.path, *change->bytes);
            written.changed.insert(change->target.path);
        } else {
            ordinary.push_back(change);
        }
    }
    const platform::InterruptGuard uninterrupted;
    // The renames come first, since they can be taken back.
    rename_all(renames);
    for (Rename& rename : renames) {
        for (Change& change : changes) {
            if (change.target.path == rename.first) {
                change.target = target_of(rename.second);
            }
        }
        std::swap(rename.first, rename.second);
    }
    try {
        replace(ordinary, written);
    } catch (const Failure&) {
        rename_all(renames);
        throw;
    }
    for (const Change& removal : removals) {
        require_as_read(removal);
        files_.remove(removal.target.path);
    }
    return written;
}

} // namespace plotc
