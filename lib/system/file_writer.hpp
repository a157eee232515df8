// The one writer of files. A verb says what it wants written, and then commits it all together.
//
// There are two kinds of write. An output, such as a bundle, can be made again, so it replaces an earlier output
// freely, but never a file that was read or one of another kind. A rewrite changes a file that holds someone's work, so
// it is made only if the file is still as it was read, and is not locked. Either way every new file is wholly written
// under a hidden name before the first one replaces anything.
#pragma once

#include "system/overlay.hpp"
#include "system/writable_file_system.hpp"

#include <mutex>
#include <set>

namespace plotc {

/// A file that an output is about to replace.
struct OutputTarget {
    std::string path;        ///< As the user gave it.
    std::string destination; ///< Absolute, with symbolic links followed.
    std::string name;        ///< For a message: the path, and where it leads if that has another name.
};

/// What sets one kind of output, such as a bundle or a picture, apart. Its checks throw a Failure to refuse.
struct OutputKind {
    /// Called whether or not the file exists.
    std::function<void(const OutputTarget&)> check_name;
    /// Called if an ordinary file is there. `fresh` is what would replace it, and is empty if that is not yet known.
    std::function<void(const FileSystem&, const OutputTarget&, std::string_view fresh)> check_content;
    Durability durability = Durability::Rebuildable;
    bool creates_folders = false;
    bool continues_an_input = false; ///< As a save may replace the save that it was loaded from.
};

struct Written {
    std::set<std::string> changed; ///< The paths, as they were given, that did not hold their new bytes already.
    /// Those that were hard links. Their other names keep the old content, which the user must be told.
    std::vector<std::string> unlinked;
};

class FileWriter {
  public:
    explicit FileWriter(WritableFileSystem& files) : files_(files), view_(files) {}

    /// Read through this. Whatever is read is an input, which no output will replace; and a rewrite shows here at once,
    /// so that the next project which shares the file builds on it.
    const FileSystem& view() const { return view_; }

    /// Throws the Failure that the name alone calls for, so that a verb can refuse before it does its work.
    void check_output_name(const std::string& path, const OutputKind& kind) const;
    /// The same, and it also looks at what the file holds.
    void check_output(const std::string& path, const OutputKind& kind, std::string_view fresh = "") const;

    void add_output(std::string path, std::string bytes, OutputKind kind);
    /// `before` is what the file held when it was read, or nothing if there was none.
    void add_rewrite(std::string path, std::optional<std::string> before, std::string after);
    /// It never replaces a file. A rewrite of the same file is added under the old name.
    void add_rename(std::string from, std::string to) { renames_.emplace_back(std::move(from), std::move(to)); }
    /// It deletes the file only if that still holds `before`, and only once all else has been written.
    void add_removal(std::string path, std::string before);

    /// Writes all that was added, in that order. If this throws a Failure no file has changed, unless it names some.
    Written commit();
    /// Forgets all that was added.
    void discard();

  private:
    class View final : public Overlay {
      public:
        using Overlay::Overlay;
        FileContent read(const std::string& path, std::size_t limit) const override;
        FileContent read_standard_input(std::size_t limit) const override;
        MappedFile map(const std::string& path) const override;
        /// The name under which this file was read, if it was.
        std::optional<std::string> find_input(const OutputTarget& target, FileIdentity identity) const;

      private:
        void note_input(std::string path, FileIdentity identity) const;

        mutable std::mutex guard_;
        mutable std::vector<std::pair<std::string, FileIdentity>> inputs_;
    };

    struct Change {
        OutputTarget target;
        std::shared_ptr<const std::string> bytes; ///< A rewrite shares them with the view.
        std::optional<OutputKind> kind;           ///< Nothing for a rewrite.
        std::optional<std::string> before;        ///< Of a rewrite.
    };

    using Rename = std::pair<std::string, std::string>;

    OutputTarget target_of(std::string path) const;
    void refuse_input(const OutputTarget& target, const OutputKind& kind) const;
    void add(Change change);
    std::vector<const Change*> check(const std::vector<Change>& changes) const;
    void require_as_read(const Change& change) const;
    void replace(const std::vector<const Change*>& changes, Written& written);
    void check_rename(const Rename& rename) const;
    void rename_all(std::span<const Rename> renames);

    WritableFileSystem& files_;
    View view_;
    std::vector<Change> changes_;
    std::vector<Rename> renames_;
    std::vector<Change> removals_;
    std::map<std::string, std::size_t> by_destination_;
};

} // namespace plotc
