// Which values of a step are the same in every playthrough, and what they are.
#pragma once

#include "plotc/interpreter.hpp"

namespace plotc {

/// Works on a story with errors too.
class FixedValues final : private Host {
  public:
    explicit FixedValues(const Bundle& bundle);

    /// The values that `code` gives in `instance`, each empty if state, luck or the game has a say in it.
    std::vector<std::optional<Value>> of(CodeId code, InstanceId instance);
    /// A command's arguments, with the instance's overrides.
    std::vector<std::optional<Value>> arguments_of(StepId command, InstanceId instance);

  private:
    std::int32_t random(std::int32_t low, std::int32_t /*high*/) override { return low; }
    Value call(FunctionId function, std::span<const Value> /*arguments*/) override;
    /// In a let, a parameter varies only if its argument does, which is looked at where the let is applied.
    std::vector<bool> find_varying(CodeId code, bool is_let) const;

    const Bundle& bundle_;
    State any_state_;
    Table<VariableId, bool> varies_;
};

} // namespace plotc
