// unreachable-code: once for each stretch of a node that its own start cannot reach.
#include "base/unicode.hpp"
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

/// Many Yarn writers end every node with a `<<stop>>`, and nothing is lost with it. A stray `>` has its own report.
bool is_harmless_leftover(const LintContext& context, StepId id) {
    const Story& story = context.story;
    const Action action = story.bundle.steps[id].action;
    return (action == Action::End && story.steps[following(id)].origin == StepSource::Origin::NodeEnd) ||
           (action == Action::Line &&
            context.view(story.steps[id].span).find_first_not_of(">;") == std::string_view::npos);
}

std::size_t indent_of(const LintContext& context, StepId id) {
    const Span span = context.story.steps[id].span;
    const SourceFile& file = context.sources[span.file];
    std::size_t width = 0;
    for (const char blank :
         take_while(file.view(file.line_at(span.begin)), [](char32_t c) { return c == ' ' || c == '\t'; })) {
        width += blank == '\t' ? 8U : 1U; // as Yarn Spinner counts
    }
    return width;
}

/// A menu that is never reached was most often meant as more options of the menu above, which ended too soon.
std::string help_in_yarn(const LintContext& context, StepId id) {
    const Bundle& bundle = context.story.bundle;
    const StepId above{raw(id) - 1};
    const StepId first = bundle.nodes[bundle.node_of(id)].steps.first;
    StepId option = above;
    while (bundle.steps[id].action == Action::Menu && option != first &&
           bundle.steps[option].action != Action::Option) {
        option = StepId{raw(option) - 1};
    }
    if (bundle.steps[id].action != Action::Menu || bundle.steps[option].action != Action::Option) {
        return "move it above the link, or delete it; to visit a node and come back, write `<<detour Title>>`";
    }
    return indent_of(context, above) > indent_of(context, id)
               ? "if this option belongs to the menu above, delete the blank line between them, which ends that menu"
               : "if this option belongs to the menu above, indent the lines between them, under the option that they "
                 "follow";
}

void advise_on_detours(const LintContext& context, StepId id, Diagnostic& diagnostic) {
    const StepId above{raw(id) - 1};
    diagnostic
        .with_note(context.story.steps[above].span,
                   context.story.bundle.steps[above].action == Action::Play
                       ? "this never comes back, since a `jump` or `stop` in it ends every detour"
                       : "flow leaves here")
        .with_help(help_in_yarn(context, id));
}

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
        const Span span = story.steps[id].span;
        if (story.bundle.steps[id].action == Action::Line && context.view(span).starts_with('=')) {
            continue;
        }
        if (conventions_of(story.bundle, id).ends_nodes_with_stop && is_harmless_leftover(context, id)) {
            continue;
        }
        Diagnostic& diagnostic = report(diagnostics, Rule::UnreachableCode, span,
                                        "this is never reached, because every path above it leaves");
        if (story.bundle.dialect_of(story.bundle.node_of(id)).jump_ends_plays) {
            advise_on_detours(context, id, diagnostic);
            continue;
        }
        const bool is_play = story.bundle.steps[above].action == Action::Play;
        diagnostic
            .with_note(story.steps[above].span, is_play ? "what this plays always ends the run" : "flow leaves here")
            .with_help("move it above the link, or delete it; to visit a node and come back, write `@Play: node`");
    }
}

} // namespace

const RuleInfo catalogue::UnreachableCode{
    .name = "unreachable-code",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "Lines below a statement that always leaves",
    .explanation =
        "Flow does not come back after a link. Move the lines above it, or use @Play to visit a node and return.",
    .bad = "== start\n"
           "-> END\n"
           "Goodbye.\n",
    .good = "== start\n"
            "Goodbye.\n"
            "-> END\n",
    .check_flow = check_unreachable_code,
};

} // namespace plotc
