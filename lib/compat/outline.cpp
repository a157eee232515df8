#include "compat/outline.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace plotc {
namespace {

/// Indexes differ between bundles, so whatever has a name is taken by that.
std::uint64_t hash_instruction(const Bundle& bundle, std::uint64_t hash, const Instruction& at) {
    hash = hash_word(hash, raw(at.op));
    switch (at.op) {
    case Op::String:
    case Op::Format: return hash_text(hash, bundle.strings[StringId{at.a}]);
    case Op::Text:
    case Op::FormatText: return hash_text(hash, bundle.texts[TextId{at.a}].pattern);
    case Op::Case: return hash_text(hash, bundle.enums[EnumId{at.a}].cases[at.b].name);
    case Op::Link: return hash_text(hash, bundle.spell(Link{InstanceId{at.b}, NodeId{at.a}}));
    case Op::Get: return hash_text(hash, bundle.variables[VariableId{at.a}].name);
    case Op::Seen: return hash_text(hash, bundle.spell(bundle.steps[StepId{at.a}].id));
    case Op::Call: return hash_text(hash, bundle.functions[FunctionId{at.a}].name);
    case Op::Turn: return hash_word(hash, raw(bundle.forms[FormId{at.a}].order));
    case Op::Set: return hash_word(hash_text(hash, bundle.enums[EnumId{at.a}].name), at.b);
    case Op::Argument: return hash_text(hash, bundle.parameters[ParameterId{at.a}].name);
    case Op::Apply: return hash_text(hash, bundle.variables[VariableId{at.a}].name);
    default: return hash_word(hash, at.a);
    }
}

std::uint64_t hash_code(const Bundle& bundle, std::uint64_t hash, CodeId code) {
    for (; code != none<CodeId> && bundle.code[code].op != Op::Done; code = following(code)) {
        hash = hash_instruction(bundle, hash, bundle.code[code]);
    }
    return hash;
}

std::uint64_t hash_deed(const Bundle& bundle, const Step& step) {
    const auto begin = [&](Action kind) { return hash_code(bundle, raw(kind), step.operands); };
    switch (step.action) {
    case Action::Line:
    case Action::Option:
        return hash_text(hash_text(begin(Action::Line), bundle.texts[step.text].pattern),
                         step.speaker() == none<SpeakerId> ? "" : bundle.speakers[step.speaker()].name);
    case Action::Command: return hash_text(begin(step.action), bundle.commands[step.command()].name);
    case Action::Set: return hash_text(begin(step.action), bundle.variables[step.variable()].name);
    case Action::LinkOption:
    case Action::LinkChoice: return begin(Action::Jump);
    default: return begin(step.action);
    }
}

OutlinedStep item_of(const Bundle& bundle, StepId id) {
    const Step& step = bundle.steps[id];
    const bool is_known_by_once = step.once && step.text == none<TextId> && statement_under(bundle, id) == id;
    OutlinedStep item{is_known_by_once ? hash_text(hash_deed(bundle, bundle.steps[first_deed(bundle, id)]), "once")
                                       : hash_deed(bundle, step)};
    item.detail = hash_code(bundle, hash_word(raw(step.action), step.once ? 1 : 0), step.guard);
    if (step.annotation != none<AnnotationId>) {
        const Annotation& annotation = bundle.annotations[step.annotation];
        item.detail = hash_code(bundle, item.detail, annotation.direction);
        for (const std::string& tag : annotation.tags) {
            // Yarn adds this one by what follows the line.
            item.detail = tag == "lastline" ? item.detail : hash_text(item.detail, tag);
        }
    }
    return item;
}

/// Where the steps under `id` stop, if its parent's do not stop before that.
StepId end_of_block(const Bundle& bundle, StepId id) {
    const Step& step = bundle.steps[id];
    switch (step.action) {
    case Action::Branch:
    case Action::Menu:
    case Action::Select:
    case Action::Option:
    case Action::Choice: return step.other;
    default: return following(id);
    }
}

} // namespace

std::vector<OutlinedStep> outline_of(const Bundle& bundle, NodeId node) {
    struct Block {
        std::uint32_t head;
        StepId stop;
    };
    std::vector<OutlinedStep> items;
    std::vector<Block> blocks{{OutlinedStep::no_parent, none<StepId>}};
    for (const StepId id : bundle.nodes[node].steps) {
        while (blocks.back().stop <= id) {
            blocks.pop_back();
        }
        items.push_back(item_of(bundle, id));
        items.back().parent = blocks.back().head;
        blocks.push_back(
            {static_cast<std::uint32_t>(items.size() - 1), std::min(blocks.back().stop, end_of_block(bundle, id))});
    }
    return items;
}

StepId statement_under(const Bundle& bundle, StepId id) {
    const StepId next = following(id);
    return bundle.steps.contains(next) && shares_id_of_guard(bundle, next) ? next : id;
}

bool shares_id_of_guard(const Bundle& bundle, StepId id) {
    return raw(id) > 0 && bundle.steps[id].id.exists() && bundle.steps[StepId{raw(id) - 1}].id == bundle.steps[id].id;
}

StepId first_deed(const Bundle& bundle, StepId id) {
    const auto is_frame = [](Action action) {
        return action == Action::Branch || action == Action::Menu || action == Action::Select ||
               action == Action::Choice;
    };
    while (is_frame(bundle.steps[id].action)) {
        id = following(id);
    }
    return id;
}

} // namespace plotc
