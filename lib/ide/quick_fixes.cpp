#include "ide/quick_fixes.hpp"

#include "ide/mending.hpp"

#include <fmt/core.h>

namespace plotc::ide {
namespace mending {
namespace {

std::string title_of_fix(const SourceFile& file, const Edits& edits) {
    const std::string_view old_text = file.view(edits.front().span.slice());
    const std::string& new_text = edits.front().replacement;
    const auto is_unseen = [](char32_t c) { return is_gap(c) || is_odd_space(c); };
    if (trim_start(old_text, is_unseen).empty() && trim_start(new_text, is_unseen).empty()) {
        return new_text.empty() ? "Remove the space" : "Mend the spacing";
    }
    const std::string_view others = edits.size() > 1 ? ", and the others on this line" : "";
    return new_text.empty() ? fmt::format("Remove `{}`{}", printable(old_text), others)
                            : fmt::format("Replace `{}` with `{}`{}", printable(old_text), new_text, others);
}

bool lies_in(const Sources& sources, Span span) {
    return sources.contains(span.file) && span.begin <= span.end && span.end <= sources[span.file].text.size();
}

} // namespace
} // namespace mending

std::vector<QuickFix> quick_fixes(const Compilation& compilation, const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const Project& project = compilation.project;
    if (!mending::lies_in(project.sources, diagnostic.span) || !mending::can_edit(project, diagnostic.span.file)) {
        return {};
    }
    mending::Mending work{compilation, finding};
    if (!diagnostic.fix.empty()) {
        work.fixes.push_back({mending::title_of_fix(work.file(), diagnostic.fix), diagnostic.fix, std::nullopt, true});
    }
    mending::add_corrections(project.sources, &compilation.story, diagnostic, work.fixes);
    mending::add_missing_node(work);
    mending::add_declarations(work);
    mending::add_silencing(work);
    return std::move(work.fixes);
}

std::vector<QuickFix> quick_fixes(const Sources& sources, const Finding& finding) {
    std::vector<QuickFix> fixes;
    if (mending::lies_in(sources, finding.diagnostic.span) && !sources[finding.diagnostic.span.file].unreadable) {
        mending::add_corrections(sources, nullptr, finding.diagnostic, fixes);
    }
    return fixes;
}

} // namespace plotc::ide
