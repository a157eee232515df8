// Expressions over slots, with lets and params filled in and constants folded.
//
// A term never faults: ints are unbounded here, and the condition under which the runtime would fault is a term of its
// own. What cannot be followed, such as joining strings, is Opaque: it may have any value of its kind.
#pragma once

#include "verify/slots.hpp"

#include <functional>

namespace plotc::verify {

enum class TermId : std::uint32_t {};
inline constexpr TermId never{0};
inline constexpr TermId always{1};

/// As the operation of a term: Yarn's rounding, in which halves go to the even side.
inline constexpr Op round_to_even = Op::Yarn;

struct Term {
    enum class Is : std::uint8_t { Constant, Read, Opaque, ToFloat, Operation };

    Is is = Is::Constant;
    Kind kind = Kind::Bool;
    Op op = Op::Done; ///< Of comparisons, only Less and Equal occur.
    TermId left = none<TermId>;
    TermId right = none<TermId>;
    SlotId slot = none<SlotId>;
    Interval values; ///< All that it can be in any state.
    std::uint32_t depth = 1;
    std::uint32_t size = 1;
    bool reads_counter = false;
    bool reads_input = false;
    bool reads_die = false;
};

class Terms {
  public:
    explicit Terms(const Slots& slots);

    const Term& operator[](TermId id) const { return terms_[id]; }
    std::size_t size() const { return terms_.size(); }

    TermId constant(double number, Kind kind);
    TermId read(SlotId slot);
    /// The operands are kept only to say what it depends on.
    TermId opaque(Kind kind, TermId left, TermId right = none<TermId>);
    TermId to_float(TermId term);
    /// The int that a float is made from, or is equal to if it is constant; else `id` itself.
    TermId as_whole(TermId id);
    TermId make(Op op, Kind kind, TermId left, TermId right = none<TermId>);

    TermId negation(TermId term) { return make(Op::Not, Kind::Bool, term); }
    TermId both(TermId left, TermId right) { return make(Op::And, Kind::Bool, left, right); }
    TermId either(TermId left, TermId right) { return make(Op::Or, Kind::Bool, left, right); }
    TermId less(TermId left, TermId right);
    TermId outside(TermId term, Interval allowed);
    /// Balanced, so that a long menu gives a shallow term.
    TermId any_of(std::vector<TermId> terms);
    /// Likewise, as an int.
    TermId sum_of(std::vector<TermId> terms);
    /// Any value of `kind`, depending on all of `terms`.
    TermId opaque_of(Kind kind, std::vector<TermId> terms);

    /// What `term` can be while each slot is within `range_of` it. Exact where they are points and nothing is opaque.
    Interval range(TermId term, const std::function<Interval(SlotId)>& range_of) const;
    /// Calls `visit` once for each term that `roots` are made of.
    void walk(std::vector<TermId> roots, const std::function<void(const Term&)>& visit) const;
    std::vector<SlotId> reads(std::vector<TermId> roots) const;
    /// `c`, if `term` is `slot + c` or `slot - -c` for ints.
    std::optional<double> step_of(TermId term, SlotId slot) const;

  private:
    TermId add(Term term);

    const Slots& slots_;
    Table<TermId, Term> terms_;
    mutable std::vector<std::uint32_t> walked_;
    mutable std::uint32_t walks_ = 0;
};

} // namespace plotc::verify
