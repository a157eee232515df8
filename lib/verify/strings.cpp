// A code that is dialled letter by letter can become endlessly many strings. But if it is only compared with
// constants, all that matters is which start of one of them it is, and those are few.
#include "verify/model.hpp"

namespace plotc::verify {

std::optional<Extension> FormulaBuilder::extended(const Formula& start, const std::optional<Value>& added) const {
    std::optional<Extension> extension = start.extension;
    if (terms_[start.value].is == Term::Is::Read && terms_[start.value].kind == Kind::String) {
        extension = {terms_[start.value].slot, ""};
    }
    if (extension) {
        extension->added =
            extension->added && added ? std::optional(*extension->added + to_text(bundle_, *added)) : std::nullopt;
    }
    return extension;
}

Formula FormulaBuilder::formatted(std::string_view pattern, std::span<const Formula> values) {
    constexpr std::string_view first_value = "{0}";
    Formula result = opaque(Kind::String, values);
    if (pattern.starts_with(first_value) && !values.empty()) {
        const std::string rest(pattern.substr(first_value.size()));
        const bool is_plain = rest.find_first_of("{\\") == std::string::npos;
        result.extension = extended(values.front(), is_plain ? std::optional<Value>(rest) : std::nullopt);
    }
    return result;
}

TermId FormulaBuilder::stored_in(SlotId slot, const Formula& value) {
    if (slots_[slot].prefixes.empty()) {
        return slots_[slot].type.kind == Kind::Int ? terms_.as_whole(value.value) : value.value;
    }
    if (value.constant) {
        return terms_.constant(slots_.number_in(slots_[slot], *value.constant), Kind::String);
    }
    if (!value.extension || value.extension->slot != slot || !value.extension->added) {
        return terms_.opaque(Kind::String, value.value);
    }
    TermId above_none = whole(0);
    for (const std::string& prefix : slots_[slot].prefixes) {
        const double longer = slots_.number_in(slots_[slot], prefix + *value.extension->added);
        const TermId held = terms_.read(slot);
        const TermId is_it = terms_.make(Op::Equal, Kind::Bool, held, constant(prefix).value);
        above_none = longer == no_prefix
                         ? above_none
                         : terms_.make(Op::Max, Kind::Int, above_none,
                                       terms_.make(Op::Multiply, Kind::Int, is_it, whole(longer - no_prefix)));
    }
    return terms_.make(Op::Add, Kind::Int, above_none, whole(no_prefix));
}

std::map<VariableId, std::set<std::string>> find_prefixes(const Model& model) {
    constexpr std::size_t most_prefixes = 2000;
    const Terms& terms = model.terms;
    std::map<VariableId, std::set<std::string>> prefixes;
    std::set<SlotId> used_otherwise;
    std::vector<TermId> roots;
    std::ranges::transform(model.conditions, std::back_inserter(roots), &Condition::is_broken);
    for (const Site& site : model.sites) {
        for (const Outcome& outcome : site.outcomes) {
            roots.push_back(outcome.guard);
            for (const Effect& effect : outcome.effects) {
                if (effect.extends && model.slots[effect.slot].is_stored()) {
                    prefixes[VariableId{model.slots[effect.slot].id}].emplace();
                    std::vector<SlotId> others = terms.reads({effect.value});
                    std::erase(others, effect.slot);
                    used_otherwise.insert(others.begin(), others.end());
                } else {
                    roots.push_back(effect.value);
                    used_otherwise.insert(terms[effect.value].slot);
                }
            }
        }
    }
    const auto is_extended = [&](SlotId slot) {
        return slot != none<SlotId> && model.slots[slot].is_variable() && model.slots[slot].type.kind == Kind::String &&
               prefixes.contains(VariableId{model.slots[slot].id});
    };
    terms.walk(prefixes.empty() ? std::vector<TermId>() : std::move(roots), [&](const Term& term) {
        for (const auto& [own, other] : {std::pair{term.left, term.right}, std::pair{term.right, term.left}}) {
            if (own == none<TermId> || !is_extended(terms[own].slot)) {
                continue;
            }
            const Slot& slot = model.slots[terms[own].slot];
            std::set<std::string>& known = prefixes[VariableId{slot.id}];
            if (term.op != Op::Equal || terms[other].is != Term::Is::Constant) {
                used_otherwise.insert(terms[own].slot);
                continue;
            }
            const auto text = as<std::string>(model.slots.value_of(terms[other].values.low, slot.type));
            for (std::size_t size = 1; size <= text.size() && known.size() <= most_prefixes; ++size) {
                known.insert(text.substr(0, size));
            }
        }
    });
    for (const SlotId slot : used_otherwise) {
        if (is_extended(slot)) {
            prefixes.erase(VariableId{model.slots[slot].id});
        }
    }
    std::erase_if(prefixes, [](const auto& one) { return one.second.size() > most_prefixes; });
    return prefixes;
}

} // namespace plotc::verify
