#include "lint/lint.hpp"

#include "base/unicode.hpp"
#include "system/parallel.hpp"

namespace plotc {
namespace {

template <class Check> std::vector<Check> distinct_checks(Check RuleInfo::*kind) {
    std::vector<Check> checks;
    for (const RuleInfo& rule : all_rules()) {
        if (rule.*kind != nullptr && std::ranges::count(checks, rule.*kind) == 0) {
            checks.push_back(rule.*kind);
        }
    }
    return checks;
}

/// The words of the lines that look like mistyped syntax, any of which may have been meant as a name.
NameSet words_in_suspicious_text(const Sources& sources, const Diagnostics& diagnostics) {
    NameSet words;
    for (const Diagnostic& found : diagnostics) {
        if (found.rule == Rule::SuspiciousText) {
            const SourceFile& file = sources[found.span.file];
            for (const std::string_view word : words_in(file.view(file.line_at(found.span.begin)))) {
                words.add(word);
            }
        }
    }
    return words;
}

std::vector<Span> spans_of_suspicious_text(const Diagnostics& diagnostics) {
    std::vector<Span> spans;
    for (const Diagnostic& found : diagnostics) {
        if (found.rule == Rule::SuspiciousText) {
            spans.push_back(found.span);
        }
    }
    std::ranges::sort(spans);
    return spans;
}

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
        return (found.rule == Rule::UnreachableCode || found.rule == Rule::LooseEnd) &&
               misindented.contains(node_at(found.span));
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
        for (const auto check : distinct_checks(&RuleInfo::check_text)) {
            check(input, of_text);
        }
        suspects = words_in_suspicious_text(input.sources, of_text);
    });
    append(diagnostics, std::move(of_text));
    if (const InstanceId past = flow->first_past_limit(); past != none<InstanceId>) {
        report(diagnostics, Rule::Limit, input.story.declared_at(Symbol::Is::Instance, raw(past)),
               "with this one, the instances that differ in a link or an actor have more than 10 million steps in all")
            .with_help("move the lines that they share to another file, and `@Play` them from here");
        return;
    }

    const LintContext context{input, *flow, suspects, spans_of_suspicious_text(diagnostics)};
    const auto checks = distinct_checks(&RuleInfo::check_flow);
    std::vector<Diagnostics> found(checks.size());
    // The slowest checks are late in the catalogue, and would be left running alone if they started last.
    parallel_for(checks.size(), [&](std::size_t turn) {
        const std::size_t i = checks.size() - 1 - turn;
        checks.at(i)(context, found.at(i));
    });
    for (Diagnostics& some : found) {
        append(diagnostics, std::move(some));
    }
    spare_misindented_nodes(input, diagnostics);
}

} // namespace plotc
