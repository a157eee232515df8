// The runtime's postfix code as terms. It mirrors lib/runtime/evaluate.cpp, and folds constants with its `compute`.
#pragma once

#include "plotc/yarn.hpp"
#include "verify/terms.hpp"
#include "verify/witness.hpp"
#include "verify/yarn_facts.hpp"

namespace plotc::verify {

/// A story that is too large or too tangled to be described at all.
struct TooLarge : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A string that is what `slot` holds with something added at its end.
struct Extension {
    SlotId slot{};
    std::optional<std::string> added; ///< Nothing unless it is constant.
};

struct Formula {
    TermId value = never;
    TermId fault = never; ///< Holds when the runtime would fault instead.
    std::optional<Value> constant;
    std::uint32_t which = 0; ///< Its enum.
    std::optional<Extension> extension;
    /// Of a set, whether it holds each case. Its `value` then says only what it depends on.
    std::shared_ptr<const std::vector<TermId>> members;

    /// One term for each slot that it takes.
    std::vector<TermId> parts() const { return members ? *members : std::vector{value}; }
};

/// If the two sides differ by a sum of several counters, makes one that sum and the other a constant.
bool compare_as_sum(Terms& terms, Slots& slots, TermId& left, TermId& right);

class FormulaBuilder {
  public:
    FormulaBuilder(const Bundle& bundle, Slots& slots, Terms& terms, const Titles& titles)
        : bundle_(bundle), slots_(slots), terms_(terms), titles_(titles) {}

    /// One formula for each value that `code` gives. Throws TooLarge.
    std::vector<Formula> translate(CodeId code, InstanceId instance);
    /// Whether evaluating `code` faults.
    TermId fault_of(CodeId code, InstanceId instance);
    TermId fault_of(std::span<const Formula> operands);
    Formula constant(Value value);
    Formula variable(VariableId id, InstanceId owner);
    /// Of the running node, where it is not constant.
    Formula argument(ParameterId id);
    Formula fitted(Formula formula, const Type& type);
    /// What `slot` holds once it is given `value`.
    TermId stored_in(SlotId slot, const Formula& value);
    /// A computed link is translated as its title.
    TermId is_title_of(TermId title, NodeId node);

    std::vector<Formula> node_arguments; ///< What `translate` takes for those of the running node.

  private:
    /// An `and`, an `or` or a placeholder in varying text, whose code ends at `end`.
    struct Junction {
        CodeId end;
        Op op;
        TermId is_shown = always;
    };

    struct Activation {
        CodeId at;
        InstanceId instance;
        VariableId wanted = none<VariableId>;
        std::vector<Junction> junctions; ///< Those that are under way.
        std::vector<Formula> arguments;
    };

    void execute(const Instruction& instruction);
    void get(VariableId id, InstanceId named);
    void finish_variable();
    InstanceId owner(GraphId graph, InstanceId named) const;
    std::vector<Formula> pop(std::size_t count);
    void finish(const Junction& finished);
    void apply(VariableId id);
    Formula given(const OwnParameter& parameter);
    Formula turn(FormId form);
    TermId is_shown(ShownPart which);
    Formula read(SlotId slot, TermId fault = never);
    Formula read(std::span<const SlotId> parts, const Type& type);
    Formula opaque(Kind kind, std::span<const Formula> operands);
    Formula formatted(std::string_view pattern, std::span<const Formula> values);
    std::optional<Extension> extended(const Formula& start, const std::optional<Value>& added) const;
    Formula junction(Op op, const Formula& left, const Formula& right);
    Formula call(FunctionId id);
    Formula random(const Formula& low, const Formula& high);
    Formula operate(Op op, std::vector<Formula> operands);
    Formula compare(Op op, Formula left, Formula right);
    Formula calculate(Op op, Kind kind, std::span<const Formula> operands);

    Formula set_of(std::uint32_t which, std::span<const Formula> cases);
    Formula operate_on_sets(Op op, const Formula& left, const Formula& right);
    std::vector<TermId> members_of(const Formula& formula, std::size_t size);
    TermId member_at(TermId position, std::span<const TermId> members, std::size_t first);
    TermId count(const std::vector<TermId>& members);

    Formula yarn(const Instruction& instruction);
    Formula reckon(YarnOp op, TermId left, TermId right);
    Formula convert(YarnOp op, std::span<const Formula> operands);
    Formula draw(YarnOp op, std::span<const Formula> ends);
    Formula ask_about_title(const Instruction& instruction, TermId title);
    Formula content_of(const Node& node);
    TermId pick(TermId position, std::span<const Formula> values);
    TermId whole(double number);
    TermId rounded(Op op, TermId number);
    TermId truncated(TermId number);
    /// An int if it must be whole.
    TermId combined(Op op, TermId left, TermId right);
    TermId is_zero(TermId number);

    const Bundle& bundle_;
    Slots& slots_;
    Terms& terms_;
    const Titles& titles_;
    const bool has_only_floats_ = conventions_of(bundle_).has_only_floats;
    int content_depth_ = 0;
    std::vector<Activation> calls_;
    std::vector<Formula> values_;
    std::map<std::pair<VariableId, InstanceId>, Formula> known_;
    std::map<ParameterId, Formula> known_arguments_;
    std::size_t applications_ = 0;
};

} // namespace plotc::verify
