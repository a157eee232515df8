// Which slot of a patched story's model stands for which of the old story's, and the old terms in those slots.
#pragma once

#include "verify/past.hpp"

namespace plotc::verify {

/// Most slots are simply the same before and after a patch, so both stories can use one. The searches then see one
/// economy, and not two with a copy between them.
class Heritage {
  public:
    Heritage(const Past& past, const Model& model);

    /// The slot that is `old_slot` for all purposes, or `none`.
    SlotId same_as(SlotId old_slot) const { return same_[old_slot]; }
    /// The old slots that a load fills `slot` from.
    const std::vector<SlotId>& sources_of(SlotId slot) const { return sources_[slot]; }
    /// Whether `slot` is a case that a set starts with, and that no saved value of that set can hold.
    bool is_new_case(SlotId slot) const;
    /// Null unless `old_slot` is the same as a slot in which its cases have other numbers.
    const std::vector<double>* renumbering_of(SlotId old_slot) const;
    /// `number`, as the old model has it in `old_slot`, in the numbering of the new.
    double carried(SlotId old_slot, double number) const;
    /// The same for a constant that belongs to no slot.
    double carried(Kind kind, double number) const;

  private:
    bool can_share(SlotId old_slot, const Slot& heir);

    const Past& past_;
    const Model& model_;
    Table<SlotId, SlotId> same_;
    std::set<VariableId> saved_sets_;
    Table<SlotId, std::vector<SlotId>> sources_;
    std::map<SlotId, std::vector<double>> renumberings_;
};

/// What a model that has the old story grafted on keeps about that.
struct Graft {
    const Past& past;
    Heritage heritage;
    Table<SlotId, SlotId> old_slots; ///< For each slot, the old one that it is until the patch, or `none`.
    /// A load gives some slot a value that depends on more than the slots, so equal states may have different futures.
    bool is_blurred = false;
};

} // namespace plotc::verify
