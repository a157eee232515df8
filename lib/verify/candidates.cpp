#include "verify/survey.hpp"

namespace plotc::verify {
namespace {

constexpr double most_values_tried = 128;

/// How the story uses one slot.
struct Usage {
    std::set<double> marks; ///< The constants that it is compared with.
    bool is_plain = true;   ///< It is only compared with constants, and moved by constant steps.
    Interval steps{0, 0};
};

Table<SlotId, Usage> find_usage(const Inquiry& inquiry) {
    const Model& model = inquiry.model;
    const Terms& terms = model.terms;
    Table<SlotId, Usage> usage(model.slots.size());
    std::vector<TermId> roots;
    std::ranges::transform(model.conditions, std::back_inserter(roots), &Condition::is_broken);
    for (const Edge& edge : model.edges) {
        roots.push_back(edge.guard);
        for (const Effect& effect : edge.effects) {
            if (const std::optional<double> step = terms.step_of(effect.value, effect.slot)) {
                usage[effect.slot].steps = usage[effect.slot].steps.join({*step, *step});
                usage[effect.slot].is_plain &= model.slots[effect.slot].is_stored();
            } else if (inquiry.matters[effect.slot] && terms[effect.value].is == Term::Is::Read) {
                usage[terms[effect.value].slot].is_plain = false;
            } else if (inquiry.matters[effect.slot]) {
                roots.push_back(effect.value);
            }
        }
    }
    terms.walk(std::move(roots), [&](const Term& term) {
        for (const auto& [own, other] : {std::pair{term.left, term.right}, std::pair{term.right, term.left}}) {
            if (own == none<TermId> || terms[own].is != Term::Is::Read) {
                continue;
            }
            if ((term.op == Op::Less || term.op == Op::Equal) && terms[other].is == Term::Is::Constant) {
                usage[terms[own].slot].marks.insert(terms[other].values.low);
            } else {
                usage[terms[own].slot].is_plain = false;
            }
        }
    });
    return usage;
}

Candidates::List list_for(const Slot& slot, const Usage& usage, bool has_only_floats) {
    const Kind kind = slot.type.kind;
    const Interval domain = slot.domain;
    const bool is_small = kind != Kind::Float && domain.high - domain.low < most_values_tried;
    std::set<double> numbers{domain.nearest_to(0)};
    if (slot.has_unstated_values && kind == Kind::String) {
        numbers.insert(usage.marks.begin(), usage.marks.end());
        // A mark's neighbours are other strings of the story, which would be odd things for a witness to give.
        if (!usage.marks.contains(0)) {
            return {{numbers.begin(), numbers.end()}, usage.is_plain};
        }
    }
    if (!usage.is_plain && is_small) {
        for (int i = 0; domain.has(domain.low + i); ++i) {
            numbers.insert(domain.low + i);
        }
    } else if (kind == Kind::Bool || !usage.is_plain) {
        // The ends of a float would only overflow.
        const Interval ends = slot.has_unstated_values && kind == Kind::Float ? domain.meet({-1e6, 1e6}) : domain;
        numbers.insert({ends.low, ends.high, domain.nearest_to(1), domain.nearest_to(-1), domain.nearest_to(2),
                        domain.nearest_to(10)});
    }
    if (has_only_floats && kind == Kind::Float) {
        double low = domain.low;
        const auto add_between = [&](double high) {
            if (const Interval gap = domain.meet({low, high}); !gap.empty()) {
                numbers.insert(plainest(gap));
            }
        };
        for (const double mark : usage.marks) {
            add_between(below(mark, kind));
            numbers.insert(domain.nearest_to(mark));
            low = above(mark, kind);
        }
        add_between(domain.high);
        return {{numbers.begin(), numbers.end()}, usage.is_plain};
    }
    for (const double mark : usage.marks) {
        numbers.insert(
            {domain.nearest_to(below(mark, kind)), domain.nearest_to(mark), domain.nearest_to(above(mark, kind))});
    }
    return {{numbers.begin(), numbers.end()}, usage.is_plain || is_small};
}

} // namespace

Candidates::Candidates(const Inquiry& inquiry) : caps_(inquiry.model.slots.size()) {
    const Table<SlotId, Usage> usage = find_usage(inquiry);
    for (const SlotId id : inquiry.model.slots.ids()) {
        const Slot& slot = inquiry.model.slots[id];
        const Usage& use = usage[id];
        if (slot.is_counter() && use.is_plain && !use.marks.empty()) {
            caps_[id] = {use.steps.high > 0 || slot.is == Slot::Is::Visits ? -endless : *use.marks.begin() - 1,
                         use.steps.low < 0 ? endless : *use.marks.rbegin() + 1};
        }
        if (!slot.is_stored() && slot.member != no_member && inquiry.matters[id]) {
            lists_[{slot.is != Slot::Is::Extern, slot.id}].cases.push_back(slot.member);
        } else if (!slot.is_stored() && slot.is != Slot::Is::Die && inquiry.matters[id]) {
            List own = list_for(slot, use, conventions_of(inquiry.model.bundle).has_only_floats);
            // The story may be about to convert it with `number` or `bool`.
            if (slot.has_unstated_values && slot.type.kind == Kind::String && !use.is_plain) {
                for (const char* text : {"1", "10", "100", "true", "false"}) {
                    own.numbers.push_back(inquiry.model.slots.number_of(std::string(text)));
                }
            }
            List& list = lists_[{slot.is != Slot::Is::Extern, slot.id}];
            append(list.numbers, std::move(own.numbers));
            list.is_all &= own.is_all;
        }
    }
    for (auto& [input, list] : lists_) {
        std::ranges::sort(list.numbers);
        list.numbers.erase(std::unique(list.numbers.begin(), list.numbers.end()), list.numbers.end());
        std::ranges::sort(list.cases);
        list.cases.erase(std::unique(list.cases.begin(), list.cases.end()), list.cases.end());
    }
}

SetValue Candidates::List::subset(const Type& type, const std::function<bool()>& include) const {
    SetValue set{EnumId{type.which}};
    std::ranges::copy_if(cases, std::back_inserter(set.cases), [&](std::uint32_t) { return include(); });
    return set;
}

const Candidates::List& Candidates::of(const Input& input) const {
    const auto found = lists_.find({input.is_call, input.id});
    return found != lists_.end() ? found->second : unread_;
}

} // namespace plotc::verify
