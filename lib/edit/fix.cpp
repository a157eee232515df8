// A line shows one mistake at a time, so fixes are made in rounds, in memory. A line that still cannot be read after
// them is put back: what was wrong with it was not what the fixes took it for.
#include "edit/fix.hpp"

#include "base/line_index.hpp"

#include <set>

namespace plotc {
namespace {

/// More slips than this on one line means that it is not a script at all.
constexpr int most_fix_rounds = 64;

/// A fix is made whole or not at all. One that overlaps an earlier one waits for the next round, which finds it again
/// if it is still needed.
Edits fixes_for_one_round(const Compilation& compilation) {
    Edits edits;
    std::set<Span> taken;
    const auto is_in_the_way = [&](const Edit& edit) {
        const auto next = taken.lower_bound(edit.span);
        return (next != taken.end() && overlap(*next, edit.span)) ||
               (next != taken.begin() && overlap(*std::prev(next), edit.span));
    };
    for (const Finding& finding : compilation.findings) {
        const Diagnostic& diagnostic = finding.diagnostic;
        if (is_rewritable(compilation.project, diagnostic.span.file) &&
            std::ranges::none_of(diagnostic.fix, is_in_the_way)) {
            for (const Edit& edit : diagnostic.fix) {
                taken.insert(edits.emplace_back(edit).span);
            }
        }
    }
    return edits;
}

} // namespace

Edits find_fixes(const Compilation& original) {
    std::optional<Compilation> latest;
    std::set<FileId> touched;
    for (int round = 0; round < most_fix_rounds; ++round) {
        const Compilation& current = latest ? *latest : original;
        const std::vector<FileEdits> changes = edits_by_file(current.project.sources, fixes_for_one_round(current));
        if (changes.empty()) {
            break;
        }
        std::ranges::transform(changes, std::inserter(touched, touched.end()), &FileEdits::file);
        latest = compile(with_edits(current.project, changes));
    }
    const Compilation& compilation = latest ? *latest : original;
    std::set<std::pair<FileId, std::size_t>> still_wrong;
    for (const Finding& finding : compilation.findings) {
        if (const Rule rule = finding.diagnostic.rule;
            rule == Rule::Syntax || rule == Rule::TypeMismatch || !finding.diagnostic.fix.empty()) {
            still_wrong.emplace(finding.diagnostic.span.file, finding.location.line - 1);
        }
    }
    Edits mended;
    for (const FileId file : touched) {
        const SourceFile& source = original.project.sources[file];
        const std::vector<std::string_view> before = split_lines(source.text);
        const std::vector<std::string_view> after = split_lines(compilation.project.sources[file].text);
        for (std::size_t line = 0; line < std::min(before.size(), after.size()); ++line) {
            if (after[line] != before[line] && !still_wrong.contains({file, line})) {
                mended.push_back({{file, source.slice_of(before[line])}, std::string(after[line])});
            }
        }
    }
    return mended;
}

} // namespace plotc
