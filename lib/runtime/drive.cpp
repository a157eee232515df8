#include "runtime/wording_maker.hpp"

namespace plotc {

bool report_state(const Bundle& bundle, State& state, AnimatorId animator, std::int32_t hash) {
    // Parents come first in the table, so one backward pass climbs from the state to its layer.
    const std::vector<AnimatorState>& states = bundle.animators[animator].states;
    std::vector<std::int32_t> lineage;
    for (auto row = states.rbegin(); row != states.rend(); ++row) {
        if (row->hash == hash) {
            lineage.push_back(std::exchange(hash, row->parent_hash));
        }
    }
    if (lineage.empty()) {
        return false;
    }
    NoHost host;
    for (const Drive& drive : bundle.animators[animator].drives) {
        if (drive.layer_hash != lineage.back()) {
            continue;
        }
        const Variable& variable = bundle.variables[drive.variable];
        const auto nearest = std::ranges::find_first_of(lineage, drive.cases, {}, {}, &DriveCase::state_hash);
        const CodeId value = nearest == lineage.end()
                                 ? variable.value
                                 : std::ranges::find(drive.cases, *nearest, &DriveCase::state_hash)->value;
        state.variables[drive.variable] =
            fit(bundle, evaluate(bundle, {}, host, value, none<InstanceId>).back(), variable.type, variable.name);
        word_constant(bundle, state, drive.variable, value);
    }
    return true;
}

} // namespace plotc
