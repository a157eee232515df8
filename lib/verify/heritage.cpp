#include "verify/heritage.hpp"

namespace plotc::verify {

Heritage::Heritage(const Past& past, const Model& model)
    : past_(past), model_(model), same_(past.old.slots.size(), none<SlotId>), sources_(model.slots.size()) {
    for (const SlotId id : past.old.slots.ids()) {
        const std::vector<SlotId> heirs = past.heirs_of(id, model);
        for (const SlotId heir : heirs) {
            sources_[heir].push_back(id);
        }
        if (const Slot& slot = past.old.slots[id];
            slot.member == 0 && (slot.is_variable() || slot.is == Slot::Is::Extern)) {
            saved_sets_.insert(past.heir_of(VariableId{slot.id}).value_or(none<VariableId>));
        }
        same_[id] = heirs.size() == 1 ? heirs.front() : none<SlotId>;
    }
    for (const SlotId id : past.old.slots.ids()) {
        if (same_[id] != none<SlotId> && (sources_[same_[id]].size() > 1 || !can_share(id, model.slots[same_[id]]))) {
            same_[id] = none<SlotId>;
        }
    }
}

bool Heritage::can_share(SlotId old_slot, const Slot& heir) {
    const Slot& slot = past_.old.slots[old_slot];
    const Kind kind = slot.type.kind;
    if (!slot.is_stored() || kind != heir.type.kind || kind == Kind::Link || !heir.prefixes.empty() ||
        (slot.is == Slot::Is::Pick && !past_.keeps_group(slot, heir))) {
        return false;
    }
    const std::optional<std::vector<double>> indexes =
        kind == Kind::Enum ? past_.renumbering(slot.type, heir.type) : std::nullopt;
    if (kind == Kind::Enum ? !indexes
                           : !heir.domain.covers(kind == Kind::Int ? slot.domain.meet(every_int) : slot.domain)) {
        return false;
    }
    // A save holds only the locals that were assigned, so the others take the new default.
    const double first = indexes ? indexes->at(static_cast<std::size_t>(slot.first)) : carried(kind, slot.first);
    if (slot.is == Slot::Is::Local && first != heir.first) {
        return false;
    }
    if (indexes && (!std::ranges::is_sorted(*indexes) || indexes->back() != slot.domain.high)) {
        renumberings_.emplace(old_slot, *indexes);
    }
    return true;
}

bool Heritage::is_new_case(SlotId slot) const {
    const Slot& own = model_.slots[slot];
    return own.is_variable() && own.member != no_member && own.first == 1 && sources_[slot].empty() &&
           saved_sets_.contains(VariableId{own.id});
}

const std::vector<double>* Heritage::renumbering_of(SlotId old_slot) const {
    const auto found = renumberings_.find(old_slot);
    return found != renumberings_.end() ? &found->second : nullptr;
}

double Heritage::carried(SlotId old_slot, double number) const {
    const std::vector<double>* indexes = renumbering_of(old_slot);
    return indexes != nullptr ? indexes->at(static_cast<std::size_t>(number))
                              : carried(past_.old.slots[old_slot].type.kind, number);
}

double Heritage::carried(Kind kind, double number) const {
    const bool is_pooled = kind == Kind::String || kind == Kind::Text || kind == Kind::Actor || kind == Kind::Asset ||
                           kind == Kind::Vec2 || kind == Kind::Vec3;
    const Type type{kind == Kind::Vec2 || kind == Kind::Vec3 ? kind : Kind::String};
    return is_pooled ? model_.slots.number_of(past_.old.slots.value_of(number, type)) : number;
}

} // namespace plotc::verify
