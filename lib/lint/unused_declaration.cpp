// unused-declaration. Enum cases are spared: the game may be what uses them.
#include "lint/lint.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

void check_unused_declarations(const LintContext& context, Diagnostics& diagnostics) {
    using Is = Symbol::Is;
    const Story& story = context.story;
    std::array<std::vector<bool>, Symbol::kinds> used;
    for (std::size_t kind = 0; kind < Symbol::kinds; ++kind) {
        used.at(kind).resize(story.declarations.at(kind).size());
    }
    for (const Reference& reference : story.references) {
        if (reference.role != NameRole::Declares) {
            used.at(raw(reference.is))[reference.index] = true;
        }
    }
    // `set(Knife)` uses an enum without naming it.
    for (const Instruction& each : std::ranges::count(used.at(raw(Is::Enum)), false) > 0
                                       ? std::span(story.bundle.code.rows())
                                       : std::span<const Instruction>()) {
        if (each.op == Op::Set && each.a < story.bundle.enums.size()) {
            used.at(raw(Is::Enum))[each.a] = true;
        }
    }
    for (const Entry& entry : story.bundle.entries) {
        used.at(raw(Is::Instance))[raw(entry.link.instance)] = true;
    }
    for (const InstanceId id : story.bundle.instances.ids()) {
        // A graph is no declaration; and an instance of a missing graph has its error, and could be no entry.
        if (raw(id) < story.bundle.graphs.size() || story.bundle.instances[id].graph == none<GraphId>) {
            used.at(raw(Is::Instance))[raw(id)] = true;
        }
    }
    if (story.names.lost_foreign_names) {
        return; // the file that cannot be read may use any of them
    }
    // The kinds after these, such as nodes, have rules of their own or none.
    constexpr std::array<std::string_view, raw(Is::Instance) + 1> nouns{
        "speaker", "actor", "command", "function", "variable", "enum", "asset type", "animator", "instance"};
    for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
        for (std::size_t index = 0; index < used.at(kind).size(); ++index) {
            const Span span = story.declarations.at(kind)[index];
            if (!used.at(kind)[index] && span.exists() &&
                !conventions_of(context.sources[span.file].language).game_uses_names &&
                !context.may_be_meant(context.view(span))) {
                report(diagnostics, Rule::UnusedDeclaration, span,
                       fmt::format("nothing uses the {} `{}`", nouns.at(kind), context.view(span)))
                    .with_help(
                        "delete it, or use it; if only the game needs it, add `// plotc: allow unused-declaration`");
            }
        }
    }
}

} // namespace

const RuleInfo catalogue::UnusedDeclaration{
    .name = "unused-declaration",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A declaration that nothing uses",
    .explanation = "Nothing else in the project names it. Delete it, or look for the place that should have used it.",
    .bad = "var gold = 0\n"
           "== start\n"
           "Hello.\n",
    .good = "var gold = 0\n"
            "== start\n"
            "You have {gold} coins.\n",
    .check_flow = check_unused_declarations,
};

} // namespace plotc
