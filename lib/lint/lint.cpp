#include "lint/lint.hpp"

#include "base/unicode.hpp"
#include "system/parallel.hpp"

namespace plotc {
namespace {

/// Where an indent is wrong, it is unclear which block a link is in, and so what lies below it.
void spare_misindented_nodes(const LintInput& input, Diagnostics& diagnostics) {
    const std::vector<Span>& headers = input.story.declarations.at(raw(Symbol::Is::Node));
    const auto node_at = [&](Span span) { return std::ranges::upper_bound(headers, span) - headers.begin(); };
    std::unordered_set<std::ptrdiff_t> misindented;
    for (const Diagnostic& found : diagnostics) {
        if (found.rule == Rule::Syntax && found.span.begin < found.span.end && trim(input.view(found.span)).empty()) {
            misindented.insert(node_at(found.span));
        }
    }
    std::erase_if(diagnostics, [&](const Diagnostic& found) {
        return found.rule == Rule::UnreachableCode && misindented.contains(node_at(found.span));
    });
}

} // namespace

void lint(const LintInput& input, Diagnostics& diagnostics) {
    std::optional<FlowGraph> flow;
    Diagnostics of_text;
    NameSet suspects;
    parallel_for(2, [&](std::size_t task) {
        if (task == 0) {
            flow.emplace(input.story);
            return;
        }
        check_suspicious_text(input, of_text);
        for (const Diagnostic& suspicious : of_text) {
            const SourceFile& file = input.sources[suspicious.span.file];
            for (const std::string_view word : words_in(file.view(file.line_at(suspicious.span.begin)))) {
                suspects.add(word);
            }
        }
        check_emptiness(input, of_text);
    });
    append(diagnostics, std::move(of_text));

    const LintContext context{input, *flow, suspects};
    constexpr std::array checks{check_alternation,      check_actors, check_unreachable_nodes,
                                check_unreachable_code, check_loops,  check_unused_declarations,
                                check_overlapping_moves};
    std::array<Diagnostics, checks.size()> found;
    parallel_for(checks.size(), [&](std::size_t i) { checks.at(i)(context, found.at(i)); });
    for (Diagnostics& some : found) {
        append(diagnostics, std::move(some));
    }
    spare_misindented_nodes(input, diagnostics);
}

} // namespace plotc
