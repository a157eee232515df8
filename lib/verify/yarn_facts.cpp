#include "verify/yarn_facts.hpp"

#include "plotc/interpreter.hpp"
#include "plotc/operators.hpp"
#include "plotc/yarn.hpp"

#include <cctype>

namespace plotc::verify {
namespace {

void add_variables_named(const Story& story, std::string_view text, std::set<VariableId>& found) {
    const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
    for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
        const std::string_view rest = text.substr(at + 1);
        const VariableId* id = story.names.variables.find({rest.begin(), std::ranges::find_if_not(rest, is_in_name)});
        if (id != nullptr && story.bundle.variables[*id].storage == Storage::Var) {
            found.insert(*id);
        }
    }
}

/// Scripts for Yarn 2 often introduce the game's variables with `<<set $answer to "">>`.
bool sets_first_value(const Bundle& bundle, const State& start, const Step& set) {
    NoHost host;
    return operator_of(bundle.code[set.operands].op).is == OpClass::Constant &&
           bundle.code[following(set.operands)].op == Op::Done &&
           evaluate(bundle, start, host, set.operands, none<InstanceId>).back() == start.variables[set.variable()];
}

} // namespace

std::set<VariableId> find_game_variables(const Story& story) {
    const Bundle& bundle = story.bundle;
    const State start = initial_state(bundle);
    std::set<VariableId> found(story.set_by_game.begin(), story.set_by_game.end());
    std::map<VariableId, bool> is_changed;
    for (const NodeId node : bundle.nodes.ids()) {
        const bool is_unstated = conventions_of(bundle, node).leaves_game_unstated;
        for (const StepId id : bundle.nodes[node].steps) {
            const Step& step = bundle.steps[id];
            if (step.action == Action::Set) {
                is_changed[step.variable()] |= !is_unstated || !sets_first_value(bundle, start, step);
            } else if (step.action == Action::Command && is_unstated) {
                for (const std::string_view part : literal_parts(bundle, step)) {
                    add_variables_named(story, part, found);
                }
            }
        }
    }
    for (const auto& [variable, changes] : is_changed) {
        if (!changes) {
            found.insert(variable);
        }
    }
    return found;
}

bool is_last_screen(const Story& story, NodeId node) {
    const Bundle& bundle = story.bundle;
    if (!conventions_of(bundle, node).game_may_end_runs) {
        return false;
    }
    bool has_line = false;
    for (const StepId id : bundle.nodes[node].steps) {
        const Action action = bundle.steps[id].action;
        has_line |= action == Action::Line;
        if (action == Action::Jump) {
            return has_line &&
                   story.target_of(id, InstanceId{raw(bundle.nodes[node].graph)}).value_or(Link{}).node == node;
        }
        if (action != Action::Line && action != Action::Command && action != Action::Set && action != Action::Call) {
            break;
        }
    }
    return false;
}

} // namespace plotc::verify
