// `* -> node` borrows a line, so the node must start with one, in every instance.
#include "plotc/interpreter.hpp"
#include "sema/passes.hpp"

#include <fmt/core.h>

namespace plotc {

void check_linked_options(Analysis& analysis) {
    const Story& story = analysis.story;
    Table<GraphId, std::vector<InstanceId>> instances(story.bundle.graphs.size());
    for (const InstanceId id : story.bundle.instances.ids()) {
        if (const GraphId graph = story.bundle.instances[id].graph; graph != none<GraphId>) {
            instances[graph].push_back(id);
        }
    }
    const auto lacks_line = [&](StepId option, InstanceId instance) {
        const std::optional<Link> target = story.target_of(option, instance);
        if (!target || (target->is_place() && opening_of(story.bundle, target->node).line != none<StepId>)) {
            return false;
        }
        const StepId first = target->is_place() ? story.bundle.nodes[target->node].steps.first : none<StepId>;
        if (first == none<StepId> || story.steps[first].origin != StepSource::Origin::Unreadable) {
            report(analysis.diagnostics, Rule::Syntax, story.steps[option].span,
                   fmt::format("this option has no words, because `{}` does not start with a line",
                               story.bundle.spell(*target)))
                .with_help("write the option's words after the `*`, and indent the `->` on the next line");
        }
        return true;
    };
    for (const StepId option : analysis.linked_options) {
        const Step& step = story.bundle.steps[option];
        const std::span<const InstanceId> all = instances[story.bundle.nodes[story.bundle.node_of(option)].graph];
        const bool is_fixed = step.operands == none<CodeId> || story.bundle.code[step.operands].op == Op::Link;
        static_cast<void>(std::ranges::any_of(all.first(is_fixed ? 1 : all.size()),
                                              [&](InstanceId instance) { return lacks_line(option, instance); }));
    }
}

} // namespace plotc
