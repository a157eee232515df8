// unreachable-code: once for each stretch of a node that its own start cannot reach.
#include "lint/lint.hpp"

namespace plotc {
namespace {

using StepFlags = Table<StepId, std::uint8_t>; // setting a bit of a vector<bool> would be most of this rule's time

/// A Play that is stuck in a loop never returns either, but the loop has its own report.
bool comes_back(const FlowGraph& flow, const Vertex& vertex) {
    return !vertex.is_call || flow.prospects(vertex.other).can_return || !flow.prospects(vertex.other).can_end;
}

StepFlags find_live_steps(const LintContext& context) {
    const Bundle& bundle = context.story.bundle;
    const FlowGraph& flow = context.flow;
    StepFlags goes_next(bundle.steps.size(), 0);
    StepFlags goes_other(bundle.steps.size(), 0);
    for (const Vertex& vertex : flow.vertices()) {
        if (vertex.next != none<VertexId> && comes_back(flow, vertex)) {
            goes_next[vertex.step] = 1;
        }
        if (vertex.other != none<VertexId>) {
            goes_other[vertex.step] = 1;
        }
    }
    StepFlags live(bundle.steps.size(), 0);
    for (const Node& node : bundle.nodes) {
        live[node.steps.first] = 1;
        for (const StepId id : node.steps) {
            const Step& step = bundle.steps[id];
            if (live[id] && goes_next[id] && step.next != none<StepId>) {
                live[step.next] = 1;
            }
            if (live[id] && goes_other[id] && step.other != none<StepId>) {
                live[step.other] = 1;
            }
        }
    }
    return live;
}

} // namespace

void check_unreachable_code(const LintContext& context, Diagnostics& diagnostics) {
    const Story& story = context.story;
    const StepFlags live = find_live_steps(context);
    for (const StepId id : live.ids()) {
        // A line that could not be read, or `= node`, may be the header that would make the rest a node of its own.
        if (live[id] || !live[StepId{raw(id) - 1}] || story.steps[id].origin == StepSource::Origin::NodeEnd ||
            story.steps[id].origin == StepSource::Origin::Unreadable) {
            continue;
        }
        const StepId above{raw(id) - 1};
        const Span place = story.steps[id].span;
        if (story.bundle.steps[id].action == Action::Line && context.view(place).starts_with('=')) {
            continue;
        }
        const bool is_play = story.bundle.steps[above].action == Action::Play;
        report(diagnostics, Rule::UnreachableCode, place, "this is never reached, because every path above it leaves")
            .with_note(story.steps[above].span, is_play ? "what this plays always ends the run" : "flow leaves here")
            .with_help("move it above the link, or delete it; to visit a node and come back, write `@Play: node`");
    }
}

} // namespace plotc
