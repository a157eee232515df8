// What `vars`, `where` and `why` say at a menu of `plotc play`. Asking changes nothing in the playthrough.
#pragma once

#include "driver/compile.hpp"
#include "driver/rehearsal.hpp"

namespace plotc {

class Inspector {
  public:
    /// With no `compilation`, only a bundle is played, which does not tell how or where a guard was written. Questions
    /// are put to the interpreter as code, which `bundle` holds for as long as that takes.
    Inspector(Bundle& bundle, const Compilation* compilation, const Rehearsal& rehearsal)
        : bundle_(bundle), compilation_(compilation), rehearsal_(rehearsal) {}

    // Each gives whole lines of text.

    /// Those whose names hold `filter`, whatever its case.
    std::string variables(std::string_view filter) const;
    std::string place() const;
    /// `menu` is the one that waits.
    std::string locks(const Menu& menu) const;

    /// `file:line:column`; empty if that is not known.
    std::string location_of(StepId step) const;

  private:
    /// Code runs in an instance, with the arguments of the innermost node of a state.
    struct Standpoint {
        const State& state;
        InstanceId instance;
    };

    std::optional<std::vector<Value>> evaluate(CodeId code, const Standpoint& from) const;
    std::string value_of(std::span<const Instruction> code, const Standpoint& from) const;
    std::string name_of(VariableId variable) const;
    std::pair<std::string, std::vector<Instruction>> reading_at(CodeId at) const;
    std::string readings_of(CodeId guard, const Standpoint& from) const;
    std::string guard_text(StepId step) const;
    std::string lock_of(StepId guarded, const Standpoint& from) const;
    std::string lock_of_option(StepId option) const;

    Bundle& bundle_;
    const Compilation* compilation_;
    const Rehearsal& rehearsal_;
};

} // namespace plotc
