// Undo and redo, for changes to files that other programs may be changing too.
//
// A step keeps only the text that it replaced, and the lines around that. If the file has changed since, the step is
// looked for by those lines. If they are gone it is refused, so an undo never overwrites anyone's work.
#pragma once

#include "edit/story_change.hpp"

#include <deque>

namespace plotc {

/// A change together with the texts that it is to, so that it needs no project. The sources' paths are absolute.
struct Revision {
    Sources sources;
    StoryChange change;

    bool changes_nothing() const;
};

Revision revision_of(const Project& project, StoryChange change);
/// Hands all of it to `writer`. It is written when `writer` commits.
void stage_revision(FileWriter& writer, const Revision& revision);

class History {
  public:
    enum class Direction : std::uint8_t { Undo, Redo };

    /// Notes a change that has been made. With `joins_last`, one undo takes back this and the last, if they have one
    /// label.
    void record(std::string label, const Revision& made, bool joins_last = false);
    /// Empty if there is nothing to undo, or to redo.
    std::string label(Direction direction) const;
    /// Writes nothing. Throws a Failure if a file is no longer as the step left it, and then forgets that step.
    Revision prepare(Direction direction, const FileSystem& files);
    /// Notes that what `prepare` gave has been made.
    void complete(Direction direction, const Revision& made);

  private:
    struct Hunk {
        Slice place; ///< Of `present` in the text that the step left.
        std::string above;
        std::string present;
        std::string below;
        std::string former;
    };
    /// How to take back what a change did to one file.
    struct Reversal {
        std::string path;
        std::vector<Hunk> hunks;
        std::uint64_t hash = 0; ///< Of the text that the change left.
    };
    struct Step {
        std::string label;
        std::vector<std::vector<Reversal>> rounds; ///< One for each change that was joined to it, the last first.
        std::vector<FileRename> renames;
        std::vector<NewFile> added;
        std::vector<NewFile> removed;
    };

    static Step reverse(std::string label, const Revision& made);
    static Revision revision_for(const Step& step, const FileSystem& files);
    static Edits find_hunks(const Reversal& reversal, FileId id, const SourceFile& file);

    std::array<std::deque<Step>, 2> steps_; ///< By Direction.
};

} // namespace plotc
