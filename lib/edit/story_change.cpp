#include "edit/story_change.hpp"

namespace plotc {

void stage_change(FileWriter& writer, const Project& project, const StoryChange& change) {
    for (const FileEdits& edits : change.edits) {
        stage_edits(writer, project, edits);
    }
    stage_whole_files(writer, change);
}

void stage_whole_files(FileWriter& writer, const StoryChange& change) {
    for (const NewFile& file : change.removals) {
        writer.add_removal(file.path, file.text);
    }
    for (const NewFile& file : change.new_files) {
        stage_new_script(writer, file.path, file.text, false);
    }
    for (const FileRename& rename : change.renames) {
        writer.add_rename(rename.from, rename.to);
    }
}

} // namespace plotc
