// Writes the comment that silences a warning, and takes out one that silences nothing.
#include "ide/mending.hpp"

#include <fmt/core.h>

namespace plotc::ide::mending {
namespace {

/// Where the list of rules starts, if `line` is such a comment and nothing else.
std::optional<std::uint32_t> list_in(const SourceFile& file, std::string_view line, std::string_view verb) {
    for (const std::string_view part : {std::string_view("//"), std::string_view("plotc:"), verb}) {
        line = trim(line);
        if (!line.starts_with(part)) {
            return std::nullopt;
        }
        line.remove_prefix(part.size());
    }
    return line.starts_with(' ') ? std::optional(file.slice_of(trim(line)).begin) : std::nullopt;
}

/// Adds the rule to the comment that is `there`, or else writes one above `line`.
Edit allowance(const Mending& mending, std::string_view verb, std::string_view there, Slice line) {
    const FileId file = mending.diagnostic().span.file;
    const std::string_view rule = info_of(mending.diagnostic().rule).name;
    if (const std::optional<std::uint32_t> list = list_in(mending.file(), there, verb)) {
        return {{file, {*list, *list}}, fmt::format("{}, ", rule)};
    }
    const std::string_view indentation = verb == "allow" ? typing::indentation_of(mending.file().view(line)) : "";
    return insert_above(mending.compilation.project.sources, {file, line},
                        fmt::format("{}// plotc: {} {}\n", indentation, verb, rule));
}

void remove_allowance(Mending& mending, const Ast& ast) {
    const SourceFile& file = mending.file();
    const Span span = mending.diagnostic().span;
    const auto comment = std::ranges::find_if(
        ast.comments, [&](const Comment& one) { return one.slice.begin < span.begin && span.end <= one.slice.end; });
    if (comment == ast.comments.end()) {
        return;
    }
    const std::string_view before = trim(file.view({comment->slice.begin, span.begin}));
    const std::string_view after = trim(file.view({span.end, comment->slice.end}));
    const Slice line = file.line_at(span.begin);
    Slice removed{file.slice_of(trim_end(file.view({line.begin, comment->slice.begin}), is_gap)).end, line.end};
    if (after.starts_with(',')) {
        removed = {span.begin, file.slice_of(trim(after.substr(1))).begin};
    } else if (before.ends_with(',')) {
        removed = {file.slice_of(before).end - 1, span.end};
    } else if (comment->stands_alone) {
        std::string_view rest = std::string_view(file.text).substr(line.begin);
        typing::pop_first_line(rest);
        removed = {line.begin, file.slice_of(rest).begin};
    }
    const bool is_whole = !after.starts_with(',') && !before.ends_with(',');
    mending.fixes.push_back(
        {is_whole ? "Remove this comment" : fmt::format("Remove `{}` from this comment", mending.marked()),
         {{{span.file, removed}, ""}}});
}

} // namespace

void add_silencing(Mending& mending) {
    const Diagnostic& diagnostic = mending.diagnostic();
    const Ast* ast = tree_of(mending.compilation, diagnostic.span.file);
    const RuleInfo& rule = info_of(diagnostic.rule);
    if (ast != nullptr && diagnostic.rule == Rule::UnusedAllow) {
        remove_allowance(mending, *ast);
        return;
    }
    // The warning that a game has Yarn 1 is added after the comments are read.
    if (ast == nullptr || mending.finding.severity != Severity::Warning || rule.severity == Severity::Error ||
        (diagnostic.rule == Rule::YarnDifference && mending.compilation.project.host.has_yarn_1())) {
        return;
    }
    const SourceFile& file = mending.file();
    const Slice line = file.line_at(diagnostic.span.begin);
    if (!typing::content_of(file.view(line)).empty()) {
        std::string_view earlier = file.view({0, line.begin});
        mending.fixes.push_back({fmt::format("Silence `{}` on this line", rule.name),
                                 {allowance(mending, "allow", typing::pop_last_line(earlier), line)}});
    }
    const auto for_file = std::ranges::find_if(ast->comments, [&](const Comment& one) {
        return list_in(file, file.view(one.slice), "allow-file").has_value();
    });
    mending.fixes.push_back(
        {fmt::format("Silence `{}` in this file", rule.name),
         {allowance(mending, "allow-file", for_file != ast->comments.end() ? file.view(for_file->slice) : "", {})}});
}

} // namespace plotc::ide::mending
