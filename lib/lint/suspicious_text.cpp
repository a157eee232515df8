// suspicious-text: prose that looks like mistyped syntax. lint/prose.hpp lists the tests.
#include "base/unicode.hpp"
#include "lint/lint.hpp"
#include "lint/prose.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

prose::Found inspect(const LintInput& input, const Node& node, StepId id) {
    const Story& story = input.story;
    const Step& step = story.bundle.steps[id];
    const StepSource& source = story.steps[id];
    const StepId above{raw(id) - 1};
    const bool is_random_reply = id != node.steps.first && story.bundle.steps[above].action == Action::Choice &&
                                 story.steps[above].span == source.span;
    const prose::Setting setting{story,           story.names,    node.graph, step.action == Action::Option,
                                 is_random_reply, node.parameters};
    const std::string_view text = input.view(source.span);
    if (step.speaker() == none<SpeakerId>) {
        if (prose::Found found = prose::inspect_start(setting, trim(text))) {
            return found;
        }
    } else if (raw(step.speaker()) >= story.known_speakers &&
               story.names.commands.find(story.bundle.speakers[step.speaker()].name) != nullptr) {
        return prose::missing_at(prose::first_word(trim(text)));
    }
    return prose::inspect_words(setting, text.substr(source.words));
}

void check_suspicious_text(const LintInput& input, Diagnostics& diagnostics) {
    const Story& story = input.story;
    for (const Node& node : story.bundle.nodes) {
        // Yarn's syntax is another, and so are its slips; its front end reports them.
        for (const StepId id :
             conventions_of(story.bundle, node.graph).checks_own_prose ? IdRange<StepId>() : node.steps) {
            const TextId text = story.bundle.steps[id].text;
            if (text == none<TextId> || story.bundle.texts[text].pattern.empty()) {
                continue;
            }
            if (prose::Found found = inspect(input, node, id)) {
                const FileId file = story.steps[id].span.file;
                report(diagnostics, Rule::SuspiciousText, {file, input.sources[file].slice_of(found->where)},
                       fmt::format("this looks like {}, but would be shown to the player as text", found->looks_like))
                    .with_help(std::move(found->help));
            }
        }
    }
}

} // namespace

const RuleInfo catalogue::SuspiciousText{
    .name = "suspicious-text",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "Prose that looks like mistyped syntax",
    .explanation =
        "This line would be shown to the player as it stands, but it looks like a link, option, guard, command or tag "
        "with a slip in it, like a note such as `TODO` or `/* cut */`, or like what ink writes: `<>`, or a condition "
        "with no `[if`. If it really is prose, add the comment `// plotc: allow suspicious-text`.",
    .bad = "== start\n"
           "The door opens.\n"
           "- > END\n",
    .good = "== start\n"
            "The door opens.\n"
            "-> END\n",
    .check_text = check_suspicious_text,
};

} // namespace plotc
