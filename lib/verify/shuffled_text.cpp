// Most shuffled text only goes to the player. Drawing it would multiply the ways on from a line, and clutter witnesses.
#include "verify/witness.hpp"

#include <set>

namespace plotc::verify {

bool can_shuffled_text_matter(const Bundle& bundle) {
    if (std::ranges::count(bundle.forms.rows(), Order::Shuffle, &Form::order) == 0) {
        return false;
    }
    std::set<CodeId> displays;
    for (const Step& step : bundle.steps) {
        if (step.action == Action::Line || step.action == Action::Option || step.action == Action::Command) {
            displays.insert(step.operands);
        }
    }
    std::ranges::transform(bundle.annotations, std::inserter(displays, displays.end()), &Annotation::direction);
    std::ranges::transform(bundle.speakers, std::inserter(displays, displays.end()), &Speaker::shown_name);
    CodeId start{};
    bool shuffles = false;
    bool decides = false; // Something here may be worked out or not, depending on a part.
    for (const CodeId id : bundle.code.ids()) {
        const Instruction& instruction = bundle.code[id];
        const Op op = instruction.op;
        shuffles |= op == Op::Turn && bundle.forms[FormId{instruction.a}].order == Order::Shuffle;
        decides |= op == Op::Shown || op == Op::Call || op == Op::Apply || op == Op::And || op == Op::Or;
        if ((op == Op::Turn && !displays.contains(start)) || (shuffles && decides)) {
            return true;
        }
        if (op == Op::Done) {
            start = following(id);
            shuffles = decides = false;
        }
    }
    return false;
}

} // namespace plotc::verify
