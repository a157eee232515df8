// What a playthrough holds, in the model's terms.
#include "verify/heritage.hpp"
#include "verify/playthrough.hpp"

namespace plotc::verify {

const Value* Playthrough::value_in(const Slot& slot) const {
    if (slot.is == Slot::Is::Variable) {
        return &state_.variables[VariableId{slot.id}];
    }
    if (slot.is == Slot::Is::Local) {
        return state_.locals.find(slot.instance, VariableId{slot.id});
    }
    if (slot.is_input()) {
        const auto found = settled_.find({slot.is == Slot::Is::Call, slot.id, slot.arguments});
        return found != settled_.end() ? &found->second : nullptr;
    }
    if (slot.is != Slot::Is::Argument) {
        return nullptr;
    }
    // An argument whose node is elsewhere will be written before it is read.
    const auto aside = static_cast<std::size_t>(slot.arguments.front());
    const std::size_t depth = aside == 0 ? state_.stack.size() : aside;
    const ParameterId id{slot.id};
    if (aside >= state_.stack.size() || !model_->bundle.nodes[state_.stack[depth - 1].node].parameters.contains(id)) {
        return nullptr;
    }
    return &state_.arguments[depth - 1].values[model_->bundle.parameters[id].position];
}

std::optional<double> Playthrough::read(SlotId id) const {
    const Slots& slots = model_->slots;
    const Slot& slot = slots[id];
    if (is_before_patch() && slot.is != Slot::Is::Sum) {
        return read_before_patch(id);
    }
    if ((slot.id & old_mark) != 0) {
        return slot.is_stored() ? std::optional(slot.first) : std::nullopt;
    }
    switch (slot.is) {
    case Slot::Is::Variable:
    case Slot::Is::Local:
    case Slot::Is::Argument:
    case Slot::Is::Extern:
    case Slot::Is::Call: {
        const Value* value = value_in(slot);
        if (value == nullptr) {
            return slot.is_stored() ? std::optional(slot.first) : std::nullopt;
        }
        return slot.is_stored() || slot.member != no_member ? slots.number_in(slot, *value) : slots.number_of(*value);
    }
    case Slot::Is::Pick:
    case Slot::Is::Position: return read_variety(*model_, slot, state_);
    case Slot::Is::Once: return state_.spent.find(slot.instance, StepId{slot.id}) != nullptr ? 1 : 0;
    case Slot::Is::Seen: return std::ranges::binary_search(state_.seen, StepId{slot.id}) ? 1 : 0;
    case Slot::Is::Visits: {
        const std::int32_t* count = state_.visits.find(slot.instance, NodeId{slot.id});
        return count != nullptr ? *count : 0;
    }
    case Slot::Is::Started: return started_[slot.id] ? 1 : 0;
    case Slot::Is::Sum: {
        double sum = 0;
        for (const auto [part, weight] : slot.addends) {
            sum += weight * read(part).value_or(0);
        }
        return sum;
    }
    case Slot::Is::Begun: return std::ranges::count(begun_, slot.id) > 0 ? 1 : 0;
    case Slot::Is::Rerun: return is_rerun_ ? 1 : 0;
    case Slot::Is::Reached: return std::ranges::count(reached_, id) > 0 ? 1 : 0;
    case Slot::Is::Die:
    case Slot::Is::LooseCall: break;
    }
    return std::nullopt;
}

} // namespace plotc::verify
