// Everything that a story remembers or is told, as numbered slots that each hold one number.
//
// A bool is 0 or 1, an enum its case's index, and a string or a vector its place in a pool. A set takes one slot for
// each case. One kind of value lets the searches speak of sets of states as ranges.
#pragma once

#include "plotc/interpreter.hpp"
#include "sema/conventions.hpp"

#include <cmath>
#include <map>
#include <set>

namespace plotc::verify {

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// Both ends are included.
struct Interval {
    double low = -endless;
    double high = endless;

    bool empty() const { return low > high; }
    bool is_point() const { return low == high; }
    bool has(double number) const { return low <= number && number <= high; }
    bool covers(Interval other) const { return low <= other.low && other.high <= high; }
    Interval meet(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
    Interval join(Interval other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
    double nearest_to(double number) const { return std::clamp(number, low, high); }
    bool operator==(const Interval&) const = default;
};

inline constexpr Interval every_int{-2147483648.0, 2147483647.0};
inline constexpr Interval every_float{-std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};

/// Up to here a float holds every whole number.
inline bool is_exact_whole(double number) { return std::abs(number) <= 0x1p24 && number == std::trunc(number); }

/// The values of `kind` that lie in `interval`.
Interval snap(Interval interval, Kind kind);
/// A float of `interval` that a game might really give: dividing by the one next to 0 would overflow.
double plainest(Interval interval);
/// The next value of `kind` above or below `number`.
double above(double number, Kind kind);
double below(double number, Kind kind);

inline constexpr double no_prefix = -1;

enum class SlotId : std::uint32_t {};

inline constexpr std::uint32_t no_member = 0xFFFFFFFFU;

struct Addend {
    SlotId slot{};
    double weight = 0;
};

struct Slot {
    enum class Is : std::uint8_t {
        Variable,
        Local,
        Once,
        Seen,
        Visits,
        Started,  ///< An `#entry:once`, by its index.
        Argument, ///< Of the running node. With a depth in `arguments`, of the node that waits there for a `Play`.
        Pick,     ///< How far an ordered group has got; see orders.cpp.
        Position, ///< How far a form of varying text has got, as a string.
        Sum,
        Begun,   ///< An entry that a game may well start only once, by its index.
        Rerun,   ///< Whether one of those has been started again.
        Reached, ///< Whether flow has been in a node that a claim is about.
        // The game's: each keeps its value until the next event.
        Extern,
        Call,
        // These last for one step.
        Die,
        LooseCall, ///< A call whose arguments vary. Unless it `is_lone`, taking it for a die allows too much.
    };

    Is is{};
    InstanceId instance = none<InstanceId>;
    std::uint32_t id = 0;
    std::vector<double> arguments;
    Type type{Kind::Bool};
    Interval domain{0, 1};
    double first = 0;
    std::vector<Addend> addends;      ///< Of a Sum.
    bool has_unstated_values = false; ///< The game's, with nothing to say what values it gives.
    bool is_lone = false;             ///< A call that no other has to agree with.
    /// Of a string that is only added to and compared with constants, every start of one of those. No other text can
    /// grow into one, so all others are `no_prefix`.
    std::set<std::string> prefixes;
    /// A set has a bool for each case of its enum, and a shuffled group one for each choice. This says which.
    std::uint32_t member = no_member;

    bool is_variable() const { return is == Is::Variable || is == Is::Local; }
    bool is_stored() const { return is < Is::Extern; }
    bool is_input() const { return is == Is::Extern || is == Is::Call; }
    bool is_fleeting() const { return is >= Is::Die; }
    /// An int that is assumed not to overflow.
    bool is_counter() const { return domain.low == -endless || domain.high == endless; }
};

/// What the declarations do not say.
struct Roles {
    std::set<VariableId> counters;
    std::set<VariableId> fractional; ///< Yarn's other numbers are taken for ints.
    std::set<VariableId> game_variables;
    std::set<VariableId> shared_variables; ///< Those that `sets` lists.
    std::set<FunctionId> undeclared_functions;
    std::set<FunctionId> lone_functions;
    std::map<VariableId, std::set<std::string>> prefixes;
    std::set<ParameterId> varying_parameters; ///< The others have a constant value at each site.
    std::set<ParameterId> counting_parameters;
};

class Slots {
  public:
    Slots(const Bundle& bundle, Roles roles);

    const Slot& operator[](SlotId id) const { return slots_[id]; }
    IdRange<SlotId> ids() const { return slots_.ids(); }
    std::size_t size() const { return slots_.size(); }
    const Roles& roles() const { return roles_; }

    SlotId variable(VariableId id, InstanceId owner, std::uint32_t member = no_member);
    SlotId mark(Slot::Is is, InstanceId instance, std::uint32_t id, std::uint32_t member = no_member);
    SlotId call(FunctionId function, std::optional<std::vector<double>> arguments, std::uint32_t member = no_member);
    /// `depth` is 0 for the running node. A set has a slot for each case, and any other type one.
    std::vector<SlotId> argument(ParameterId id, std::uint32_t depth = 0);
    /// The number, from 1, of the choice that a group of `size` has picked last.
    SlotId last_pick(InstanceId instance, StepId group, std::size_t size);
    /// One that holds as a string what is too much to follow.
    SlotId record(Slot::Is is, InstanceId instance, std::uint32_t id);
    SlotId sum(std::vector<Addend> addends);
    SlotId die(Interval faces);
    /// Takes over a slot of another story's.
    SlotId adopt(Slot slot, std::string name);
    void set_first(SlotId id, double first) { slots_[id].first = first; }
    /// Makes each sum start at what its addends start at.
    void recount_sums();
    /// `none` if nothing reads it.
    SlotId find(Slot::Is is, InstanceId instance, std::uint32_t id, std::vector<double> arguments = {},
                std::uint32_t member = no_member) const;

    /// The `member` of each slot that a value of `type` takes.
    std::vector<std::uint32_t> members_of(const Type& type) const;
    Interval domain_of(const Type& type) const;
    double number_of(const Value& value) const;
    /// The same, for a value that `slot` holds.
    double number_in(const Slot& slot, const Value& value) const;
    Value value_of(double number, const Type& type) const;
    std::size_t pooled_bytes() const { return pooled_bytes_; }

    /// As a script would write it.
    std::string name_of(SlotId id) const;

  private:
    using Key = std::tuple<Slot::Is, InstanceId, std::uint32_t, std::vector<double>, std::uint32_t>;

    SlotId add(Slot slot);
    Slot holding(Slot::Is is, std::uint32_t id, const Type& type, std::uint32_t member) const;

    const Bundle& bundle_;
    State start_;
    Roles roles_;
    Table<SlotId, Slot> slots_;
    std::map<Key, SlotId> known_;
    std::map<SlotId, std::string> adopted_names_;
    // The pool is a fixed numbering that is revealed as values are met, so growing it changes no answer.
    mutable std::map<std::string, double> numbers_;
    mutable std::map<double, Value> pool_;
    mutable double next_number_ = 0;
    mutable std::size_t pooled_bytes_ = 0;
};

} // namespace plotc::verify
