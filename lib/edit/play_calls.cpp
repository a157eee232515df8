#include "edit/play_calls.hpp"

namespace plotc {

Table<FileId, PlayCalls> play_calls_of(const Compilation& compilation) {
    Table<FileId, PlayCalls> calls(compilation.project.files.size());
    const Bundle& bundle = compilation.story.bundle;
    for (const StepId id : bundle.steps.ids()) {
        const Step& step = bundle.steps[id];
        const Instruction first = step.operands == none<CodeId> ? Instruction() : bundle.code[step.operands];
        // A Yarn title may hold brackets, and then its spaces count.
        const bool plays_node = step.action == Action::Play && first.op == Op::Link &&
                                bundle.nodes.contains(NodeId{first.a}) && !bundle.is_in_yarn(NodeId{first.a});
        const Span span = compilation.story.steps[id].span;
        if (span.exists() && (plays_node || (step.action == Action::Command && step.operands != none<CodeId>))) {
            calls[span.file][span.begin] = plays_node ? PlayCall::BuiltIn : PlayCall::Declared;
        }
    }
    return calls;
}

} // namespace plotc
