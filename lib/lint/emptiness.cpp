// empty-node and empty-text.
#include "base/unicode.hpp"
#include "lint/lint.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

void check_emptiness(const LintInput& input, Diagnostics& diagnostics) {
    const Story& story = input.story;
    const Bundle& bundle = story.bundle;
    for (const NodeId id : bundle.nodes.ids()) {
        const Span span = story.declared_at(id);
        if (bundle.nodes[id].steps.size() > 1 || story.nodes[id].is_faulty ||
            conventions_of(bundle, id).empty_is_meant) {
            continue;
        }
        if (input.sources[span.file].language == Language::Plot) {
            report(diagnostics, Rule::EmptyNode, span, "this cutscene has no commands")
                .with_help("write its commands, or delete the file");
        } else {
            report(diagnostics, Rule::EmptyNode, span, fmt::format("`{}` has nothing in it", bundle.nodes[id].name))
                .with_help("write its lines below it; if the conversation is meant to stop here, write `-> END`");
        }
    }
    constexpr std::size_t longest_nothing = 15; // a few stray direction marks; longer texts are not even read
    for (const StepId id : bundle.steps.ids()) {
        const Step& step = bundle.steps[id];
        // A space written as `\u{20}` is meant, so only what is invisible counts as nothing.
        if (step.text != none<TextId> && bundle.texts[step.text].pattern.size() <= longest_nothing &&
            trim_start(bundle.texts[step.text].pattern, is_invisible).empty() &&
            !conventions_of(bundle, id).empty_is_meant) {
            const bool is_option = step.action == Action::Option;
            report(diagnostics, Rule::EmptyText, story.steps[id].span,
                   is_option ? "this option has no words" : "this line has no words")
                .with_help(is_option
                               ? "write what the player chooses after the `*`"
                               : "write what is said on this same line, after the colon; for a silence, write `...`");
        }
    }
}

} // namespace

const RuleInfo catalogue::EmptyNode{
    .name = "empty-node",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A node with nothing in it",
    .explanation = "A player who comes here sees the conversation stop. Write its lines, or say that the ending is "
                   "meant with -> END.",
    .bad = "== start\n"
           "Hello.\n"
           "-> later\n"
           "== later\n",
    .good = "== start\n"
            "Hello.\n"
            "-> later\n"
            "== later\n"
            "Goodbye.\n",
    .check_text = check_emptiness,
};

const RuleInfo catalogue::EmptyText{
    .name = "empty-text",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A line or option with no words",
    .explanation = "The player would see an empty box or a blank button.",
    .bad = "== start\n"
           "Npc:\n",
    .good = "== start\n"
            "Npc: ...\n",
    .check_text = check_emptiness,
};

} // namespace plotc
