// Copies the old story's edges into the model of the new, with one more edge for each moment at which a game can save.
#include "verify/heritage.hpp"

namespace plotc::verify {
namespace {

class Grafter {
  public:
    Grafter(Model& model, Graft& graft)
        : model_(model), terms_(model.terms), graft_(graft), heritage_(graft.heritage), old_(graft.past.old),
          copies_(old_.terms.size(), none<TermId>) {}

    void run() {
        const IdRange<SlotId> own_slots = model_.slots.ids();
        adopt_slots();
        for (const SlotId id : own_slots) {
            if (const std::vector<SlotId>& sources = heritage_.sources_of(id);
                sources.empty() ? heritage_.is_new_case(id) : heritage_.same_as(sources.front()) != id) {
                loading_.push_back({id, loaded_value(id)});
            }
        }
        SumKeeper sums(model_);
        model_.start = model_.spots.next_id();
        for (const SpotId id : old_.spots.ids()) {
            model_.spots.add({.is_menu = old_.is_menu(id)});
        }
        auto crossing = graft_.past.crossings.begin();
        for (const SpotId id : old_.spots.ids()) {
            const EdgeId first = model_.edges.next_id();
            for (const EdgeId edge : old_.spots[id].out) {
                add(copy_of(old_.edges[edge]), edge, sums);
            }
            for (; crossing != graft_.past.crossings.end() && crossing->from == id; ++crossing) {
                add(edge_for(*crossing), crossing->after, sums);
            }
            model_.spots[grafted(id)].out = {first, model_.edges.next_id()};
        }
    }

  private:
    SpotId grafted(SpotId old_spot) const { return following(model_.start, raw(old_spot)); }

    void add(Edge edge, EdgeId original, SumKeeper& sums) {
        if (edge.guard != never && (original == none<EdgeId> || !graft_.past.is_ruled_out[original])) {
            sums.add_effects_to(edge.effects);
            model_.spots[edge.to].in.push_back(model_.edges.next_id());
            model_.edges.add(std::move(edge));
        }
    }

    void adopt_slots() {
        for (const SlotId id : old_.slots.ids()) {
            Slot slot = old_.slots[id];
            slot.first = slot.is_stored() ? heritage_.carried(id, slot.first) : 0;
            for (Addend& addend : slot.addends) {
                addend.slot = slots_[addend.slot];
            }
            if (heritage_.same_as(id) != none<SlotId>) {
                model_.slots.set_first(slots_[slots_.add(heritage_.same_as(id))], slot.first);
            } else if (slot.is == Slot::Is::Sum) {
                slots_.add(model_.slots.sum(std::move(slot.addends)));
            } else {
                slot.id |= old_mark;
                slots_.add(model_.slots.adopt(std::move(slot), old_.slots.name_of(id)));
            }
        }
        model_.slots.recount_sums();
        graft_.old_slots = Table<SlotId, SlotId>(model_.slots.size(), none<SlotId>);
        for (const SlotId id : old_.slots.ids()) {
            graft_.old_slots[slots_[id]] = id;
        }
    }

    TermId loaded_value(SlotId heir) {
        const Slot::Is is = model_.slots[heir].is;
        const Kind kind = model_.slots[heir].type.kind;
        const bool is_case = is == Slot::Is::Variable && model_.slots[heir].member != no_member;
        // A save holds a local only if it was assigned, which no slot says.
        graft_.is_blurred |= is == Slot::Is::Local;
        TermId value = is == Slot::Is::Local ? terms_.opaque(kind, none<TermId>) : terms_.constant(0, kind);
        for (const SlotId source : heritage_.sources_of(heir)) {
            const TermId held = terms_.read(slots_[source]);
            if (is == Slot::Is::Once || is == Slot::Is::Seen || is == Slot::Is::Started || is == Slot::Is::Visits ||
                (is_case && old_.slots[source].is_stored())) {
                value = terms_.make(is == Slot::Is::Visits ? Op::Add : Op::Or, kind, value, held);
            } else if (is == Slot::Is::Variable && old_.slots[source].is_stored() && kind == Kind::Float &&
                       terms_[held].kind == Kind::Int && model_.slots[heir].domain.covers(terms_[held].values)) {
                value = terms_.to_float(held);
            } else {
                value = terms_.opaque(kind, value, held);
                graft_.is_blurred |= !old_.slots[source].is_stored();
            }
        }
        return value;
    }

    /// A case may have another number in the slot that holds it, and only a comparison with a constant can follow that.
    std::optional<TermId> compare_cases(const Term& term) {
        const bool is_left = heritage_.renumbering_of(old_.terms[term.left].slot) != nullptr;
        const SlotId slot = old_.terms[is_left ? term.left : term.right].slot;
        const Term& other = old_.terms[is_left ? term.right : term.left];
        const std::vector<double>* indexes = heritage_.renumbering_of(slot);
        if (indexes == nullptr || other.is != Term::Is::Constant) {
            return std::nullopt;
        }
        std::vector<TermId> matches;
        for (std::size_t i = 0; i < indexes->size(); ++i) {
            const double gap = (other.values.low - static_cast<double>(i)) * (is_left ? 1 : -1);
            if (term.op == Op::Equal ? gap == 0 : gap > 0) {
                const TermId held = terms_.read(slots_[slot]);
                matches.push_back(terms_.make(Op::Equal, Kind::Bool, held, terms_.constant((*indexes)[i], Kind::Enum)));
            }
        }
        return terms_.any_of(std::move(matches));
    }

    /// An old term's operands are older still, so copying in order needs no recursion.
    TermId copy_of(TermId id) {
        for (; id != none<TermId> && copied_ <= id; copied_ = following(copied_)) {
            copies_[copied_] = copy_of(old_.terms[copied_]);
        }
        return id == none<TermId> ? id : copies_[id];
    }

    TermId copy_of(const Term& term) {
        const TermId left = term.left == none<TermId> ? term.left : copies_[term.left];
        const TermId right = term.right == none<TermId> ? term.right : copies_[term.right];
        switch (term.is) {
        case Term::Is::Constant: return terms_.constant(heritage_.carried(term.kind, term.values.low), term.kind);
        case Term::Is::Read: {
            const TermId held = terms_.read(slots_[term.slot]);
            return heritage_.renumbering_of(term.slot) != nullptr ? terms_.opaque(term.kind, held) : held;
        }
        case Term::Is::Opaque: return terms_.opaque(term.kind, left, right);
        case Term::Is::ToFloat: return terms_.to_float(left);
        case Term::Is::Operation: break;
        }
        const std::optional<TermId> compared =
            term.op == Op::Equal || term.op == Op::Less ? compare_cases(term) : std::nullopt;
        return compared ? *compared : terms_.make(term.op, term.kind, left, right);
    }

    Edge copy_of(const Edge& original) {
        Edge edge = original;
        edge.from = grafted(original.from);
        edge.to = grafted(original.to);
        edge.guard = copy_of(original.guard);
        edge.goals.clear();
        std::erase_if(edge.effects, [&](const Effect& effect) { return old_.slots[effect.slot].is == Slot::Is::Sum; });
        for (Effect& effect : edge.effects) {
            const Term& value = old_.terms[effect.value];
            if (heritage_.renumbering_of(effect.slot) == nullptr) {
                effect.value = copy_of(effect.value);
            } else if (value.is == Term::Is::Constant) {
                effect.value = terms_.constant(heritage_.carried(effect.slot, value.values.low), Kind::Enum);
            } else {
                effect.value = terms_.opaque(Kind::Enum, copy_of(effect.value));
            }
            effect.slot = slots_[effect.slot];
        }
        return edge;
    }

    Edge edge_for(const Crossing& crossing) {
        Edge edge{.from = grafted(crossing.from), .member = saving};
        if (crossing.after != none<EdgeId>) {
            edge = copy_of(old_.edges[crossing.after]);
            edge.interruption = Move::Is::Patch;
        } else if (crossing.from != between_runs) {
            std::vector<TermId> options;
            for (const EdgeId id : old_.spots[crossing.from].out) {
                options.push_back(old_.edges[id].member != none<StepId> ? copy_of(old_.edges[id].guard) : never);
            }
            edge.guard = terms_.any_of(std::move(options));
        }
        edge.to = model_.spot_of(crossing.stack, crossing.arguments);
        edge.yields = edge.crosses = true;
        // Effects all happen at once, so what is loaded must see what this same edge writes.
        const std::vector<Effect> own = edge.effects;
        for (const Effect& loaded : loading_) {
            edge.effects.push_back({loaded.slot, after(own, loaded.value)});
        }
        if (!crossing.misfits.empty()) {
            edge.guard = terms_.both(edge.guard, after(own, terms_.opaque_of(Kind::Bool, read(crossing.misfits))));
        }
        for (const Effect& loaded : loaded_arguments(crossing)) {
            edge.effects.push_back({loaded.slot, after(own, loaded.value)});
        }
        return edge;
    }

    std::vector<TermId> read(std::span<const Handover::Source> sources) {
        std::vector<TermId> parts;
        for (const auto [parameter, depth] : sources) {
            for (const std::uint32_t member : old_.slots.members_of(old_.bundle.parameters[parameter].type)) {
                const SlotId slot = old_.slots.find(Slot::Is::Argument, none<InstanceId>, raw(parameter),
                                                    {static_cast<double>(depth)}, member);
                parts.push_back(terms_.read(slots_[slot]));
            }
        }
        return parts;
    }

    std::vector<Effect> loaded_arguments(const Crossing& crossing) {
        std::vector<Effect> effects;
        for (std::size_t frame = 0; frame < crossing.stack.size(); ++frame) {
            for (const ParameterId id : model_.bundle.nodes[crossing.stack[frame].node].parameters) {
                if (model_.bindings.varying().contains(id)) {
                    load_argument(crossing, frame, id, effects);
                }
            }
        }
        return effects;
    }

    void load_argument(const Crossing& crossing, std::size_t frame, ParameterId id, std::vector<Effect>& effects) {
        const auto handover = std::ranges::find_if(
            crossing.handovers, [&](const Handover& one) { return one.frame == frame && one.parameter == id; });
        const bool is_constant = handover == crossing.handovers.end();
        const Value& constant = crossing.arguments[frame].values[model_.bundle.parameters[id].position];
        const std::vector<TermId> sources = is_constant ? std::vector<TermId>() : read(handover->sources);
        const TermId all = terms_.opaque_of(Kind::Set, sources);
        const std::vector<SlotId> parts =
            model_.slots.argument(id, static_cast<std::uint32_t>((frame + 1) % crossing.stack.size()));
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Slot& slot = model_.slots[parts[i]];
            effects.push_back({parts[i], is_constant
                                             ? terms_.constant(model_.slots.number_in(slot, constant), slot.type.kind)
                                         : handover->is_copy ? sources[i]
                                                             : terms_.opaque(slot.type.kind, all)});
        }
    }

    TermId after(const std::vector<Effect>& effects, TermId id) {
        if (id == none<TermId> || effects.empty()) {
            return id;
        }
        const Term term = terms_[id];
        if (const auto effect = std::ranges::find(effects, term.slot, &Effect::slot); effect != effects.end()) {
            return effect->value;
        }
        const TermId left = after(effects, term.left);
        const TermId right = after(effects, term.right);
        if (left == term.left && right == term.right) {
            return id;
        }
        return term.is == Term::Is::Operation ? terms_.make(term.op, term.kind, left, right)
                                              : terms_.opaque(term.kind, left, right);
    }

    Model& model_;
    Terms& terms_;
    Graft& graft_;
    const Heritage& heritage_;
    const Model& old_;
    Table<SlotId, SlotId> slots_; ///< By old slot.
    Table<TermId, TermId> copies_;
    TermId copied_{};
    std::vector<Effect> loading_; ///< What a load does to the slots that the two stories cannot share.
};

} // namespace

void graft(Model& model, const Past& past) {
    const auto grafted = std::make_shared<Graft>(Graft{past, Heritage(past, model)});
    Grafter(model, *grafted).run();
    model.grafted = grafted;
    model.is_cut_short |= past.old.is_cut_short;
}

} // namespace plotc::verify
