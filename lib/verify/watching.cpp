// What a playthrough keeps an eye on for the sake of claims.
#include "verify/step_host.hpp"

namespace plotc::verify {

std::string Playthrough::in_words(SlotId id) const {
    const Slots& slots = model_->slots;
    const Slot& slot = slots[id];
    const Value* held = value_in(slot);
    NoHost host;
    const Value value =
        held != nullptr ? *held
        : slot.is == Slot::Is::Local
            ? evaluate(model_->bundle, state_, host, model_->bundle.variables[VariableId{slot.id}].value, slot.instance)
                  .back()
            : slots.value_of(read(id).value_or(0), slot.type);
    return slots.name_of(id) + " = " + as_written(model_->bundle, value);
}

void Playthrough::test_conditions(Decider& decider, Turn& turn) {
    for (std::size_t index = 0; index < model_->conditions.size(); ++index) {
        const Condition& condition = model_->conditions[index];
        Breach breach{index};
        try {
            Game game(*this, decider, true);
            if (as<bool>(evaluate(model_->bundle, state_, game, condition.code, none<InstanceId>).back())) {
                continue;
            }
        } catch (const Fault& fault) {
            breach.fault = fault.what();
        }
        std::set<std::string> named;
        for (const SlotId slot : condition.reads) {
            const std::vector<Addend>& addends = model_->slots[slot].addends;
            for (const Addend& part : addends.empty() ? std::vector<Addend>{{slot}} : addends) {
                if (named.insert(model_->slots.name_of(part.slot)).second && read(part.slot)) {
                    breach.values.push_back(in_words(part.slot));
                }
            }
        }
        turn.breaches.push_back(std::move(breach));
    }
}

void Playthrough::note_arrival() {
    const auto slot = model_->arrivals.find(place());
    if (slot != model_->arrivals.end() && std::ranges::count(reached_, slot->second) == 0) {
        reached_.push_back(slot->second);
    }
}

} // namespace plotc::verify
