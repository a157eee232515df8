// Sets as terms: one for each case, which says whether the set holds it.
#include "verify/formulas.hpp"

namespace plotc::verify {

/// A case stands for the set that holds it alone.
std::vector<TermId> FormulaBuilder::members_of(const Formula& formula, std::size_t size) {
    if (formula.members) {
        return *formula.members;
    }
    std::vector<TermId> members(size, never);
    const Interval cases = terms_[formula.value].values;
    for (std::size_t i = 0; i < size; ++i) {
        if (const auto index = static_cast<double>(i); cases.has(index)) {
            members[i] = terms_.make(Op::Equal, Kind::Bool, formula.value, terms_.constant(index, Kind::Enum));
        }
    }
    return members;
}

Formula FormulaBuilder::set_of(std::uint32_t which, std::span<const Formula> cases) {
    std::vector<Value> constants;
    for (const Formula& one : cases) {
        if (one.constant) {
            constants.push_back(*one.constant);
        }
    }
    Formula result = constant(plotc::set_of(EnumId{which}, constants));
    for (const Formula& one : cases) {
        result = one.constant ? result : operate_on_sets(Op::Add, result, one);
    }
    result.fault = fault_of(cases);
    return result;
}

/// It halves the cases. A product with a bool is solved as two regions that do not overlap, so that neither answer
/// takes more regions than there are cases.
TermId FormulaBuilder::member_at(TermId position, std::span<const TermId> members, std::size_t first) {
    if (std::ranges::count(members, members.front()) == std::ssize(members)) {
        return members.front();
    }
    const std::size_t half = members.size() / 2;
    const TermId is_low = terms_.less(position, terms_.constant(static_cast<double>(first + half), Kind::Enum));
    const TermId is_high = terms_.negation(is_low);
    const TermId low = terms_.make(Op::Multiply, Kind::Bool, is_low, member_at(position, members.first(half), first));
    const TermId high = member_at(position, members.subspan(half), first + half);
    return terms_.either(low, terms_.make(Op::Multiply, Kind::Bool, is_high, high));
}

/// The count of a variable gets a slot of its own, since no ranges of its cases could say that there are three.
TermId FormulaBuilder::count(const std::vector<TermId>& members) {
    std::vector<Addend> addends;
    for (const TermId member : members) {
        if (const SlotId slot = terms_[member].slot; slot != none<SlotId> && slots_[slot].is_variable()) {
            addends.push_back({slot, 1});
        }
    }
    return addends.size() == members.size() ? terms_.read(slots_.sum(std::move(addends))) : terms_.sum_of(members);
}

Formula FormulaBuilder::operate_on_sets(Op op, const Formula& left, const Formula& right) {
    const Formula& set = left.members ? left : right;
    if (op == Op::Count) {
        return {count(*set.members)};
    }
    const bool is_negated = op == Op::NotIn || op == Op::NotEqual;
    if (!left.members && op != Op::Add) {
        const Interval cases = terms_[left.value].values;
        const TermId is_in = cases.is_point() ? (*set.members)[static_cast<std::size_t>(cases.low)]
                                              : member_at(left.value, *set.members, 0);
        return {is_negated ? terms_.negation(is_in) : is_in};
    }
    const auto only_first = [&](TermId first, TermId second) {
        if (first == never || first == second || second == always) {
            return never;
        }
        return second == never ? first : terms_.both(first, terms_.negation(second));
    };
    std::vector<TermId> members = members_of(left, set.members->size());
    const std::vector<TermId> others = members_of(right, members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (op == Op::Add) {
            members[i] = terms_.either(members[i], others[i]);
        } else {
            const TermId only_other = op == Op::Equal || op == Op::NotEqual ? only_first(others[i], members[i]) : never;
            members[i] = terms_.either(only_first(members[i], others[i]), only_other);
        }
    }
    if (op == Op::Add || op == Op::Subtract) {
        return {terms_.opaque(Kind::Set, left.value, right.value),        never, {}, set.which, {},
                std::make_shared<std::vector<TermId>>(std::move(members))};
    }
    const TermId differs = terms_.any_of(std::move(members));
    return {is_negated ? differs : terms_.negation(differs)};
}

} // namespace plotc::verify
