// A line shows one mistake at a time, so fixes are made in rounds, in memory. A line that still cannot be read after
// them is put back: what was wrong with it was not what the fixes took it for.
#include "edit/fix.hpp"

#include "edit/edits.hpp"

#include <set>

namespace plotc {
namespace {

/// More slips than this on one line means that it is not a script at all.
constexpr int most_fix_rounds = 64;

std::map<FileId, std::vector<Edit>> edits_of(const Compilation& compilation) {
    std::map<FileId, std::vector<Edit>> edits;
    for (const Finding& finding : compilation.findings) {
        const Diagnostic& diagnostic = finding.diagnostic;
        if (!diagnostic.fix.empty() && is_rewritable(compilation.project, diagnostic.span.file)) {
            append(edits[diagnostic.span.file], std::vector(diagnostic.fix));
        }
    }
    return edits;
}

} // namespace

bool is_rewritable(const Project& project, FileId file) {
    const ProjectFile& found = project.files[file];
    return found.is_named && !found.is_stdin && !found.is_generated && found.language != Language::Other &&
           !project.sources[file].unreadable;
}

std::vector<FixedFile> find_fixes(const Project& project) {
    Compilation compilation = compile(project);
    std::set<FileId> touched;
    for (int round = 0; round < most_fix_rounds; ++round) {
        std::map<FileId, std::vector<Edit>> edits = edits_of(compilation);
        if (edits.empty()) {
            break;
        }
        Project next = std::move(compilation.project);
        for (auto& [file, list] : edits) {
            next.sources[file].text = apply_edits(next.sources[file].text, std::move(list));
            touched.insert(file);
        }
        compilation = compile(std::move(next));
    }
    std::set<std::pair<FileId, std::size_t>> still_wrong;
    for (const Finding& finding : compilation.findings) {
        if (const Rule rule = finding.diagnostic.rule;
            rule == Rule::Syntax || rule == Rule::TypeMismatch || !finding.diagnostic.fix.empty()) {
            still_wrong.emplace(finding.diagnostic.span.file, finding.location.line - 1);
        }
    }
    std::vector<FixedFile> fixed;
    for (const FileId file : touched) {
        const std::vector<std::string_view> before = split_lines(project.sources[file].text);
        const std::vector<std::string_view> after = split_lines(compilation.project.sources[file].text);
        FixedFile result{file};
        for (std::size_t line = 0; line < before.size(); ++line) {
            const bool is_mended =
                line < after.size() && after[line] != before[line] && !still_wrong.contains({file, line});
            result.text += is_mended ? after[line] : before[line];
            result.lines_changed += is_mended ? 1 : 0;
        }
        if (result.lines_changed > 0) {
            fixed.push_back(std::move(result));
        }
    }
    return fixed;
}

} // namespace plotc
