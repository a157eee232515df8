// Most patches reword lines and add to the story. This walks the old story and the new side by side, and shows that
// whatever the old can do the new can, with the same values. It says no at the first difference that it cannot excuse.
#include "verify/heritage.hpp"

namespace plotc::verify {
namespace {

class Containment {
  public:
    Containment(const Past& past, const Model& model, const Table<SlotId, bool>& matters)
        : past_(past), old_(past.old), model_(model), matters_(matters), heritage_(past, model),
          twins_(old_.spots.size(), none<SpotId>), crossings_(old_.edges.size(), nullptr) {
        for (const Crossing& crossing : past.crossings) {
            if (crossing.after != none<EdgeId> && old_.edges[crossing.after].yields) {
                crossings_[crossing.after] = &crossing;
            }
        }
    }

    bool holds() {
        if (old_.is_cut_short || model_.is_cut_short || !start_alike() || !pair(between_runs, between_runs)) {
            return false;
        }
        while (!pending_.empty()) {
            const SpotId spot = pending_.back();
            pending_.pop_back();
            std::vector<bool> is_taken(model_.spots[twins_[spot]].out.size(), false);
            for (const EdgeId id : old_.spots[spot].out) {
                if (!match(id, is_taken)) {
                    return false;
                }
            }
        }
        return std::ranges::all_of(past_.crossings, [&](const Crossing& crossing) {
            const bool has_moved_on = crossing.after != none<EdgeId> && old_.edges[crossing.after].yields;
            const SpotId twin =
                twins_[onward_in_old(has_moved_on ? old_.edges[crossing.after].to : crossing.from).spot];
            return twin == resumes_at(crossing) && std::ranges::all_of(crossing.handovers, [&](const Handover& one) {
                       return model_.bindings.varying().contains(one.parameter);
                   });
        });
    }

  private:
    /// Where flow next decides or changes something.
    struct Onward {
        SpotId spot{};
        bool yields = false;
    };

    template <class Matters> static Onward onward(const Model& model, SpotId spot, const Matters& matters) {
        constexpr int furthest = 1000;
        Onward at{spot};
        for (int distance = 0; distance < furthest && at.spot != between_runs && model.spots[at.spot].out.size() == 1 &&
                               !model.is_menu(at.spot);
             ++distance) {
            const Edge& edge = model.edges[model.spots[at.spot].out.first];
            if (edge.guard != always || std::ranges::any_of(edge.effects, matters, &Effect::slot)) {
                break;
            }
            at = {edge.to, at.yields || edge.yields};
        }
        return at;
    }

    bool matters_in_old(SlotId slot) const {
        return heritage_.same_as(slot) != none<SlotId> && matters_[heritage_.same_as(slot)];
    }
    Onward onward_in_old(SpotId spot) const {
        return onward(old_, spot, [&](SlotId slot) { return matters_in_old(slot); });
    }
    Onward onward_in_new(SpotId spot) const {
        return onward(model_, spot, [&](SlotId slot) { return matters_[slot]; });
    }

    SpotId resumes_at(const Crossing& crossing) const {
        const SpotId spot = model_.spot_of(crossing.stack, crossing.arguments);
        return spot == none<SpotId> ? following(model_.spots.next_id()) : onward_in_new(spot).spot;
    }

    bool start_alike() const {
        for (const SlotId id : model_.slots.ids()) {
            const std::vector<SlotId>& sources = heritage_.sources_of(id);
            if (matters_[id] && heritage_.is_new_case(id)) {
                return false;
            }
            if (matters_[id] && !sources.empty() &&
                (heritage_.same_as(sources.front()) != id ||
                 heritage_.carried(sources.front(), old_.slots[sources.front()].first) != model_.slots[id].first)) {
                return false;
            }
        }
        return true;
    }

    bool pair(SpotId old_spot, SpotId spot) {
        if (twins_[old_spot] == none<SpotId>) {
            twins_[old_spot] = spot;
            pending_.push_back(old_spot);
        }
        return twins_[old_spot] == spot;
    }

    /// Of equal edges it takes the one that saves go on by, or else the first that is free.
    bool match(EdgeId old_id, std::vector<bool>& is_taken) {
        const Edge& old_edge = old_.edges[old_id];
        const Onward old_end = onward_in_old(old_edge.to);
        const IdRange<EdgeId> edges = model_.spots[twins_[old_edge.from]].out;
        const SpotId wanted = crossings_[old_id] != nullptr ? resumes_at(*crossings_[old_id]) : twins_[old_end.spot];
        for (const EdgeId id : edges) {
            const Edge& edge = model_.edges[id];
            if (is_taken[raw(id) - raw(edges.first)] || !are_alike(old_edge, edge)) {
                continue;
            }
            const Onward end = onward_in_new(edge.to);
            if ((wanted == none<SpotId> || wanted == end.spot) &&
                (edge.yields || end.yields || !(old_edge.yields || old_end.yields))) {
                is_taken[raw(id) - raw(edges.first)] = true;
                return pair(old_end.spot, end.spot);
            }
        }
        return false;
    }

    bool are_alike(const Edge& old_edge, const Edge& edge) const {
        if (!are_alike(old_edge.guard, edge.guard)) {
            return false;
        }
        // A sum follows from its addends.
        auto unmatched = std::ranges::count_if(edge.effects, [&](const Effect& effect) {
            return matters_[effect.slot] && model_.slots[effect.slot].is < Slot::Is::Sum;
        });
        for (const Effect& effect : old_edge.effects) {
            if (!matters_in_old(effect.slot) && old_.slots[effect.slot].is_stored()) {
                continue;
            }
            const auto twin =
                std::ranges::find_if(edge.effects, [&](const Effect& one) { return are_alike(effect.slot, one.slot); });
            if (twin == edge.effects.end() || !are_alike(effect.value, twin->value)) {
                return false;
            }
            unmatched -= old_.slots[effect.slot].is_stored() ? 1 : 0;
        }
        const auto sets_input = [](const Model& model, const Edge& one) {
            return std::ranges::any_of(one.effects,
                                       [&](const Effect& effect) { return model.slots[effect.slot].is_input(); });
        };
        return unmatched == 0 && sets_input(old_, old_edge) == sets_input(model_, edge);
    }

    bool are_alike(SlotId old_id, SlotId id) const {
        const Slot& old_slot = old_.slots[old_id];
        const Slot& slot = model_.slots[id];
        if (old_slot.is == Slot::Is::Sum) {
            return std::ranges::equal(old_slot.addends, slot.addends, [&](Addend old_part, Addend part) {
                return old_part.weight == part.weight && are_alike(old_part.slot, part.slot);
            });
        }
        if (old_slot.is_stored()) {
            return heritage_.same_as(old_id) == id && heritage_.renumbering_of(old_id) == nullptr;
        }
        return old_slot.is == slot.is && old_slot.type.kind == slot.type.kind && old_slot.domain == slot.domain &&
               old_slot.arguments == slot.arguments && old_slot.member == slot.member &&
               old_.slots.name_of(old_id) == model_.slots.name_of(id);
    }

    bool are_alike(TermId old_id, TermId id) const {
        if (old_id == none<TermId> || id == none<TermId>) {
            return old_id == id;
        }
        const Term& old_term = old_.terms[old_id];
        const Term& term = model_.terms[id];
        if (old_term.is != term.is || old_term.kind != term.kind || old_term.op != term.op ||
            term.is == Term::Is::Opaque) {
            return false;
        }
        if (term.is == Term::Is::Constant) {
            return heritage_.carried(term.kind, old_term.values.low) == term.values.low;
        }
        return term.is == Term::Is::Read ? are_alike(old_term.slot, term.slot)
                                         : are_alike(old_term.left, term.left) && are_alike(old_term.right, term.right);
    }

    const Past& past_;
    const Model& old_;
    const Model& model_;
    const Table<SlotId, bool>& matters_;
    Heritage heritage_;
    Table<SpotId, SpotId> twins_; ///< By old spot.
    Table<EdgeId, const Crossing*> crossings_;
    std::vector<SpotId> pending_;
};

} // namespace

bool is_contained(const Past& past, const Model& model, const Table<SlotId, bool>& matters) {
    return Containment(past, model, matters).holds();
}

} // namespace plotc::verify
