#include "verify/terms.hpp"

#include "plotc/yarn.hpp"

#include <cmath>

namespace plotc::verify {
namespace {

/// Past these a term is opaque, which bounds both recursion and the time that one evaluation takes.
constexpr std::uint32_t deepest_term = 300;
constexpr std::uint32_t largest_term = 20'000;

template <class Join> TermId join_in_pairs(std::vector<TermId>& terms, Join join) {
    for (std::size_t width = 1; width < terms.size(); width *= 2) {
        for (std::size_t i = 0; i + width < terms.size(); i += 2 * width) {
            terms[i] = join(terms[i], terms[i + width]);
        }
    }
    return terms.front();
}

Interval truth_range(bool surely, bool possibly) { return {surely ? 1.0 : 0.0, possibly ? 1.0 : 0.0}; }

template <class Apply> Interval over_corners(Interval left, Interval right, Apply apply) {
    Interval result{endless, -endless};
    for (const double a : {left.low, left.high}) {
        for (const double b : {right.low, right.high}) {
            const double corner = apply(a, b);
            result = result.join(std::isnan(corner) ? Interval{} : Interval{corner, corner});
        }
    }
    return result;
}

Interval quotient_range(Interval left, Interval right, Kind kind) {
    Interval result{endless, -endless};
    for (const Interval part : {right.meet({-endless, below(0, kind)}), right.meet({above(0, kind), endless})}) {
        if (!part.empty()) {
            result = result.join(over_corners(
                left, part, [&](double a, double b) { return kind == Kind::Int ? std::trunc(a / b) : a / b; }));
        }
    }
    return right.has(0) ? result.join({0, 0}) : result;
}

Interval remainder_range(Interval left, Interval right, Kind kind) {
    const double divisor = std::max(std::abs(right.low), std::abs(right.high));
    if (divisor == 0) {
        return {0, 0};
    }
    if (right.is_point() && left.high - left.low < divisor && (left.low >= 0 || left.high <= 0)) {
        if (const Interval ends{std::fmod(left.low, divisor), std::fmod(left.high, divisor)}; !ends.empty()) {
            return ends;
        }
    }
    const double most = below(divisor, kind);
    return left.join({0, 0}).meet({-most, most});
}

Interval exact_range(Op op, Kind kind, Interval a, Interval b) {
    switch (op) {
    case Op::Not: return {1 - a.high, 1 - a.low};
    case Op::And:
    case Op::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::Or:
    case Op::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::Less: return truth_range(a.high < b.low, a.low < b.high);
    case Op::Equal: return truth_range(a.is_point() && a == b, !a.meet(b).empty());
    case Op::Add: return over_corners(a, b, std::plus<>());
    case Op::Subtract: return over_corners(a, b, std::minus<>());
    case Op::Multiply: return over_corners(a, b, [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; });
    case Op::Divide: return quotient_range(a, b, kind);
    case Op::Remainder: return remainder_range(a, b, kind);
    case Op::Abs: return {std::abs(a.nearest_to(0)), std::max(-a.low, a.high)};
    case Op::Floor: return {std::floor(a.low), std::floor(a.high)};
    case Op::Ceil: return {std::ceil(a.low), std::ceil(a.high)};
    case Op::Round: return {std::round(a.low), std::round(a.high)};
    case round_to_even: return {round_half_even(a.low), round_half_even(a.high)};
    case Op::Done: return a; // The term is its first operand, and the second only says what else it depends on.
    case Op::Bool:
    case Op::Int:
    case Op::Float:
    case Op::String:
    case Op::Text:
    case Op::Case:
    case Op::Link:
    case Op::Get:
    case Op::Visits:
    case Op::Seen:
    case Op::Call:
    case Op::Random:
    case Op::Format:
    case Op::FormatText:
    case Op::Turn:
    case Op::Shown:
    case Op::Set:
    case Op::In:
    case Op::NotIn:
    case Op::Count:
    case Op::Argument:
    case Op::Apply:
    case Op::Negate:
    case Op::NotEqual:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
    case Op::Vec2:
    case Op::Clamp:
    case Op::Vec3: break; // No term is made of these. If one were, any value is the only safe answer.
    }
    return {};
}

/// Rounding never changes the order of two numbers, so it is enough to round the ends.
Interval operation_range(const Term& term, Interval left, Interval right) {
    const Interval exact = exact_range(term.op, term.kind, left, right);
    return term.kind == Kind::Float ? Interval{static_cast<float>(exact.low), static_cast<float>(exact.high)} : exact;
}

} // namespace

Terms::Terms(const Slots& slots) : slots_(slots) {
    for (const double truth : {0.0, 1.0}) {
        terms_.add({.values = {truth, truth}});
    }
}

TermId Terms::constant(double number, Kind kind) {
    if (kind == Kind::Bool) {
        return number != 0 ? always : never;
    }
    return terms_.add({.kind = kind, .values = {number, number}});
}

TermId Terms::add(Term term) {
    if (term.values.is_point()) {
        return constant(term.values.low, term.kind);
    }
    for (const TermId id : {term.left, term.right}) {
        if (id != none<TermId>) {
            const Term& operand = terms_[id];
            term.depth = std::max(term.depth, operand.depth + 1);
            term.size += operand.size;
            term.reads_counter |= operand.reads_counter;
            term.reads_input |= operand.reads_input;
            term.reads_die |= operand.reads_die;
        }
    }
    if (term.is == Term::Is::Opaque || term.depth > deepest_term || term.size > largest_term) {
        term.is = Term::Is::Opaque;
        term.op = Op::Done;
        term.depth = term.size = 1;
    }
    return terms_.add(term);
}

TermId Terms::read(SlotId id) {
    const Slot& slot = slots_[id];
    return add({.is = Term::Is::Read,
                .kind = slot.type.kind,
                .slot = id,
                .values = slot.domain,
                .reads_counter = slot.is_counter(),
                .reads_input = slot.is_input() || slot.is == Slot::Is::LooseCall,
                .reads_die = slot.is_fleeting()});
}

TermId Terms::opaque(Kind kind, TermId left, TermId right) {
    return add({Term::Is::Opaque, kind, Op::Done, left, right, none<SlotId>,
                kind == Kind::Bool ? Interval{0, 1} : Interval{}});
}

TermId Terms::to_float(TermId id) {
    if (terms_[id].kind == Kind::Float) {
        return id;
    }
    Term term{Term::Is::ToFloat, Kind::Float, Op::Done, id};
    term.values = operation_range(term, terms_[id].values, {});
    return add(term);
}

TermId Terms::as_whole(TermId id) {
    const Term& term = terms_[id];
    if (term.is == Term::Is::Constant && term.kind == Kind::Float && is_exact_whole(term.values.low)) {
        return constant(term.values.low, Kind::Int);
    }
    return term.is == Term::Is::ToFloat ? term.left : id;
}

TermId Terms::make(Op op, Kind kind, TermId left, TermId right) {
    if (op == Op::And || op == Op::Or) {
        const TermId neutral = op == Op::And ? always : never;
        if (left == neutral || right == neutral) {
            return left == neutral ? right : left;
        }
    }
    Term term{Term::Is::Operation, kind, op, left, right};
    term.values = operation_range(term, terms_[left].values, right == none<TermId> ? Interval{} : terms_[right].values);
    return add(term);
}

/// Asking whether a computed title has been visited gives the largest of several counts. Taken apart, that is a
/// comparison of each with a constant, which the searches handle far better.
TermId Terms::less(TermId left, TermId right) {
    const Term most = terms_[right];
    if (terms_[left].is == Term::Is::Constant && terms_[left].values.low >= 0 && most.kind == Kind::Int) {
        if (most.op == Op::Max && most.reads_counter) {
            const TermId first = less(left, most.left);
            return either(first, less(left, most.right));
        }
        if (most.op == Op::Multiply && terms_[most.left].kind == Kind::Bool) {
            return both(most.left, less(left, most.right));
        }
    }
    return make(Op::Less, Kind::Bool, left, right);
}

TermId Terms::outside(TermId term, Interval allowed) {
    const Kind kind = terms_[term].kind;
    if (allowed.covers(terms_[term].values)) {
        return never;
    }
    const TermId under = less(term, constant(allowed.low, kind));
    return either(under, less(constant(allowed.high, kind), term));
}

TermId Terms::any_of(std::vector<TermId> terms) {
    return terms.empty() ? never : join_in_pairs(terms, [&](TermId left, TermId right) { return either(left, right); });
}

TermId Terms::sum_of(std::vector<TermId> terms) {
    std::erase(terms, never);
    terms.resize(std::max<std::size_t>(terms.size(), 2), never);
    return join_in_pairs(terms, [&](TermId left, TermId right) { return make(Op::Add, Kind::Int, left, right); });
}

TermId Terms::opaque_of(Kind kind, std::vector<TermId> terms) {
    terms.resize(std::max<std::size_t>(terms.size(), 2), never);
    return join_in_pairs(terms, [&](TermId left, TermId right) { return opaque(kind, left, right); });
}

Interval Terms::range(TermId id, const std::function<Interval(SlotId)>& range_of) const {
    const Term& term = terms_[id];
    if (term.is == Term::Is::Constant || term.is == Term::Is::Opaque) {
        return term.values;
    }
    if (term.is == Term::Is::Read) {
        return range_of(term.slot);
    }
    return operation_range(term, range(term.left, range_of),
                           term.right == none<TermId> ? Interval{} : range(term.right, range_of));
}

void Terms::walk(std::vector<TermId> roots, const std::function<void(const Term&)>& visit) const {
    walked_.resize(terms_.size());
    ++walks_;
    while (!roots.empty()) {
        const TermId id = roots.back();
        roots.pop_back();
        if (id != none<TermId> && std::exchange(walked_[raw(id)], walks_) != walks_) {
            visit(terms_[id]);
            roots.push_back(terms_[id].left);
            roots.push_back(terms_[id].right);
        }
    }
}

std::vector<SlotId> Terms::reads(std::vector<TermId> roots) const {
    std::vector<SlotId> slots;
    walk(std::move(roots), [&](const Term& term) {
        if (term.is == Term::Is::Read) {
            slots.push_back(term.slot);
        }
    });
    std::ranges::sort(slots);
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    return slots;
}

std::optional<double> Terms::step_of(TermId id, SlotId slot) const {
    const Term& term = terms_[id];
    if (term.kind != Kind::Int || (term.op != Op::Add && term.op != Op::Subtract)) {
        return std::nullopt;
    }
    const Term& left = terms_[term.left];
    const Term& right = terms_[term.right];
    if (left.slot == slot && right.is == Term::Is::Constant) {
        return term.op == Op::Add ? right.values.low : -right.values.low;
    }
    const bool is_swapped = term.op == Op::Add && right.slot == slot && left.is == Term::Is::Constant;
    return is_swapped ? std::optional(left.values.low) : std::nullopt;
}

} // namespace plotc::verify
