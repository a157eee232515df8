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

struct Formula {
    TermId value = never;
    TermId fault = never; ///< Holds when the runtime would fault instead.
    std::optional<Value> constant;
    std::uint32_t which = 0; ///< Its enum.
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
    Formula fitted(Formula formula, const Type& type);
    /// A computed link is translated as its title.
    TermId is_title_of(TermId title, NodeId node);

  private:
    struct Activation {
        CodeId at;
        InstanceId instance;
        VariableId wanted = none<VariableId>;
        std::vector<std::pair<CodeId, Op>> junctions; ///< Each `and` and `or` under way, with where it ends.
    };

    void execute(const Instruction& instruction);
    void get(VariableId id, InstanceId named);
    void finish_variable();
    InstanceId owner(GraphId graph, InstanceId named) const;
    std::vector<Formula> pop(std::size_t count);
    Formula constant(Value value);
    Formula read(SlotId slot, TermId fault = never);
    Formula opaque(Kind kind, std::span<const Formula> operands);
    Formula junction(Op op, const Formula& left, const Formula& right);
    Formula call(FunctionId id);
    Formula random(const Formula& low, const Formula& high);
    Formula operate(Op op, std::vector<Formula> operands);
    Formula compare(Op op, Formula left, Formula right);
    Formula calculate(Op op, Kind kind, std::span<const Formula> operands);
    TermId fault_of(std::span<const Formula> operands);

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
};

} // namespace plotc::verify
