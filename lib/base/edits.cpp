#include "base/edits.hpp"

#include "base/failure.hpp"
#include "base/line_index.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace plotc {

std::vector<FileEdits> edits_by_file(const Sources& sources, Edits edits) {
    std::vector<FileEdits> changes;
    std::map<FileId, std::size_t> positions;
    for (Edit& edit : edits) {
        const auto [position, is_new] = positions.try_emplace(edit.span.file, changes.size());
        if (is_new) {
            changes.push_back({edit.span.file});
        }
        changes[position->second].edits.push_back(std::move(edit));
    }
    for (FileEdits& change : changes) {
        const SourceFile& file = sources[change.file];
        std::ranges::stable_sort(change.edits, {}, &Edit::span);
        std::uint32_t edited_up_to = 0;
        for (const Edit& edit : change.edits) {
            if (edit.span.begin < edited_up_to || edit.span.end < edit.span.begin || edit.span.end > file.text.size()) {
                throw Failure(
                    fmt::format("{}:{}: the changes to this line do not fit together, so none was made", file.path,
                                LineIndex(file.text).position_of(edit.span.begin, ColumnUnit::Bytes).line + 1),
                    "this is a bug in plotc; make this change by hand");
            }
            edited_up_to = edit.span.end;
        }
    }
    return changes;
}

std::string edited_text(const SourceFile& file, Slice part, std::span<const Edit> edits) {
    std::string text;
    std::uint32_t copied = part.begin;
    for (const Edit& edit : edits) {
        text.append(file.view({copied, edit.span.begin})).append(edit.replacement);
        copied = edit.span.end;
    }
    return text.append(file.view({copied, part.end}));
}

std::string edited_text(const Sources& sources, const FileEdits& change) {
    const SourceFile& file = sources[change.file];
    return edited_text(file, file.slice_of(file.text), change.edits);
}

} // namespace plotc
