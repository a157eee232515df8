// The runtime's postfix code as terms. It mirrors lib/runtime/evaluate.cpp, and folds constants with its `compute`.
#pragma once

#include "verify/terms.hpp"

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

class Translator {
  public:
    Translator(const Bundle& bundle, Slots& slots, Terms& terms) : bundle_(bundle), slots_(slots), terms_(terms) {}

    /// One formula for each value that `code` gives. Throws TooLarge.
    std::vector<Formula> translate(CodeId code, InstanceId instance);
    /// Whether evaluating `code` faults.
    TermId fault_of(CodeId code, InstanceId instance);
    Formula fitted(Formula formula, const Type& type);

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
    Formula compare(Op op, const Formula& left, const Formula& right);
    Formula calculate(Op op, Kind kind, std::span<const Formula> operands);
    TermId fault_of(std::span<const Formula> operands);

    const Bundle& bundle_;
    Slots& slots_;
    Terms& terms_;
    std::vector<Activation> calls_;
    std::vector<Formula> values_;
    std::map<std::pair<VariableId, InstanceId>, Formula> known_;
};

} // namespace plotc::verify
