#include "edit/history.hpp"

#include "base/hash.hpp"
#include "edit/drafting.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::size_t most_steps_kept = 1000;

[[noreturn]] void refuse_step(const std::string& path) {
    throw Failure(fmt::format("{} has been changed there since, so that step is dropped", file_name(path)));
}

SourceFile read_for_step(const FileSystem& files, const std::string& path) {
    if (files.kind_of(path) != FileKind::File) {
        refuse_step(path);
    }
    SourceFile file = files.read_source(path, path, Language::Other);
    if (file.unreadable) {
        refuse_step(path);
    }
    return file;
}

} // namespace

bool Revision::changes_nothing() const {
    return change.edits.empty() && change.renames.empty() && change.new_files.empty() && change.removals.empty();
}

Revision revision_of(const Project& project, StoryChange change) {
    Revision revision{{}, std::move(change)};
    for (FileEdits& edited : revision.change.edits) {
        const FileId own = revision.sources.add(project.sources[edited.file]);
        revision.sources[own].path = project.files[std::exchange(edited.file, own)].path;
        std::ranges::for_each(edited.edits, [&](Edit& edit) { edit.span.file = own; });
    }
    revision.change.notes.clear();
    return revision;
}

void stage_revision(FileWriter& writer, const Revision& revision) {
    for (const FileEdits& edited : revision.change.edits) {
        const SourceFile& file = revision.sources[edited.file];
        writer.add_rewrite(file.path, encode_source(file.text, file.encoding),
                           encode_source(edited_text(revision.sources, edited), file.encoding));
    }
    stage_whole_files(writer, revision.change);
}

History::Step History::reverse(std::string label, const Revision& made) {
    Step step{std::move(label), {{}}, {}, made.change.new_files, made.change.removals};
    for (const FileEdits& edited : made.change.edits) {
        const SourceFile& before = made.sources[edited.file];
        const SourceFile after{before.path, before.language, edited_text(made.sources, edited)};
        const auto renamed = std::ranges::find(made.change.renames, before.path, &FileRename::from);
        Reversal reversal{
            renamed != made.change.renames.end() ? renamed->to : before.path, {}, hash_text(0, after.text)};
        std::uint32_t growth = 0;
        for (const Edit& edit : edited.edits) {
            const Slice place{edit.span.begin + growth,
                              edit.span.begin + growth + static_cast<std::uint32_t>(edit.replacement.size())};
            growth += place.size() - edit.span.slice().size();
            // A line that was taken out leaves nothing to know its place by but its neighbours.
            const std::uint32_t top =
                after.line_at(place.empty() && place.begin > 1 ? place.begin - 2 : place.begin).begin;
            reversal.hunks.push_back({place, std::string(after.view({top, place.begin})), edit.replacement,
                                      std::string(after.view({place.end, rows::with_line_end(after, place).end})),
                                      std::string(before.view(edit.span.slice()))});
        }
        step.rounds.front().push_back(std::move(reversal));
    }
    std::ranges::transform(made.change.renames, std::back_inserter(step.renames), [](const FileRename& one) {
        return FileRename{one.to, one.from};
    });
    return step;
}

Edits History::find_hunks(const Reversal& reversal, FileId id, const SourceFile& file) {
    const bool is_untouched = hash_text(0, file.text) == reversal.hash;
    Edits edits;
    for (const Hunk& hunk : reversal.hunks) {
        const std::string whole = is_untouched ? "" : hunk.above + hunk.present + hunk.below;
        const std::size_t at = file.text.find(whole);
        const auto begin = is_untouched ? hunk.place.begin : static_cast<std::uint32_t>(at + hunk.above.size());
        if (!is_untouched && (at == std::string::npos || at != file.text.rfind(whole) ||
                              (!edits.empty() && begin < edits.back().span.end))) {
            refuse_step(reversal.path);
        }
        edits.push_back({{id, {begin, begin + hunk.place.size()}}, hunk.former});
    }
    return edits;
}

Revision History::revision_for(const Step& step, const FileSystem& files) {
    Revision revision{{}, {{}, step.renames, step.removed, {}, step.added}};
    for (std::size_t i = 0; i < step.rounds.front().size(); ++i) {
        const FileId id = revision.sources.add(read_for_step(files, step.rounds.front()[i].path));
        SourceFile file = revision.sources[id];
        Edits edits;
        for (const std::vector<Reversal>& round : step.rounds) {
            edits = find_hunks(round[i], id, file);
            file.text = edited_text(file, file.slice_of(file.text), edits);
        }
        revision.change.edits.push_back(
            {id, step.rounds.size() == 1 ? edits : Edits{rows::difference(revision.sources[id], id, file.text)}});
    }
    for (const NewFile& added : step.added) {
        if (read_for_step(files, added.path).text != added.text) {
            refuse_step(added.path);
        }
    }
    return revision;
}

void History::record(std::string label, const Revision& made, bool joins_last) {
    std::deque<Step>& undos = steps_.at(raw(Direction::Undo));
    Step step = reverse(std::move(label), made);
    const auto is_same_file = [](const Reversal& one, const Reversal& other) { return one.path == other.path; };
    if (joins_last && !undos.empty() && steps_.at(raw(Direction::Redo)).empty() && undos.back().label == step.label &&
        std::ranges::equal(undos.back().rounds.front(), step.rounds.front(), is_same_file)) {
        undos.back().rounds.insert(undos.back().rounds.begin(), std::move(step.rounds.front()));
        return;
    }
    steps_.at(raw(Direction::Redo)).clear();
    undos.push_back(std::move(step));
    if (undos.size() > most_steps_kept) {
        undos.pop_front();
    }
}

std::string History::label(Direction direction) const {
    const std::deque<Step>& steps = steps_.at(raw(direction));
    return steps.empty() ? "" : steps.back().label;
}

Revision History::prepare(Direction direction, const FileSystem& files) {
    std::deque<Step>& steps = steps_.at(raw(direction));
    if (steps.empty()) {
        throw Failure(direction == Direction::Undo ? "there is nothing to undo" : "there is nothing to redo");
    }
    try {
        return revision_for(steps.back(), files);
    } catch (const Failure&) {
        steps.pop_back();
        throw;
    }
}

void History::complete(Direction direction, const Revision& made) {
    std::deque<Step>& steps = steps_.at(raw(direction));
    steps_.at(1 - raw(direction)).push_back(reverse(std::move(steps.back().label), made));
    steps.pop_back();
}

} // namespace plotc
