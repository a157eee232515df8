// Where a link leads that goes through a graph's param or a node's parameter: wherever the story's own values for it
// do. It reads the bundle alone, so it serves one that has shipped too, and one of a story with errors.
#pragma once

#include "plotc/bundle.hpp"

#include <algorithm>
#include <set>
#include <vector>

namespace plotc {

/// Calls `visit` with each instruction of `code` that makes a value, and with those that made the values it takes.
/// Gives those that made what the code leaves. An `and` or an `or` passes for its right side.
template <class Visit> std::vector<Instruction> trace_values(const Bundle& bundle, CodeId code, const Visit& visit) {
    std::vector<Instruction> stack;
    for (; bundle.code.contains(code) && bundle.code[code].op != Op::Done; code = following(code)) {
        const Instruction& at = bundle.code[code];
        if (at.op == Op::And || at.op == Op::Or) {
            stack.resize(stack.empty() ? 0 : stack.size() - 1);
        } else if (at.op != Op::Shown) {
            const auto first = stack.end() - static_cast<std::ptrdiff_t>(std::min(bundle.inputs_of(at), stack.size()));
            visit(at, std::vector<Instruction>(first, stack.end()));
            stack.erase(first, stack.end());
            stack.push_back(at);
        }
    }
    return stack;
}

class GivenLinks {
  public:
    explicit GivenLinks(const Bundle& bundle)
        : bundle_(bundle), of_params_(bundle.variables.size()), of_parameters_(bundle.parameters.size()) {
        for (const VariableId id : bundle.variables.ids()) {
            add_constant(of_params_[id], bundle.variables[id].value);
        }
        for (const Instance& instance : bundle.instances) {
            for (const Override& given : instance.overrides) {
                if (given.step == none<StepId>) {
                    add_constant(of_params_[VariableId{given.target}], given.value);
                }
            }
        }
        if (!bundle.parameters.empty()) {
            follow_arguments();
        }
    }

    const std::set<Link>& of(ParameterId parameter) const { return of_parameters_[parameter]; }

    /// Of a step that follows a link.
    std::set<Link> targets_of(const Step& step) const {
        return bundle_.code.contains(step.operands) ? values_of(bundle_.code[step.operands]) : std::set<Link>();
    }

  private:
    std::set<Link> values_of(const Instruction& maker) const {
        if (maker.op == Op::Link) {
            return {Link{InstanceId{maker.b}, NodeId{maker.a}}};
        }
        if (maker.op == Op::Get) {
            return of_params_[VariableId{maker.a}];
        }
        return maker.op == Op::Argument ? of_parameters_[ParameterId{maker.a}] : std::set<Link>();
    }

    void add_constant(std::set<Link>& links, CodeId value) const {
        if (bundle_.code.contains(value) && bundle_.code[value].op == Op::Link) {
            links.merge(values_of(bundle_.code[value]));
        }
    }

    void follow_arguments() {
        Table<ParameterId, std::vector<ParameterId>> passed_to(bundle_.parameters.size());
        for (const Step& step : bundle_.steps) {
            const std::vector<Instruction> makers = trace_values(
                bundle_, step.follows_link() ? step.operands : none<CodeId>, [](const auto&, const auto&) {});
            if (makers.empty() || makers.front().op != Op::Link || !bundle_.nodes.contains(NodeId{makers.front().a})) {
                continue;
            }
            for (const ParameterId id : bundle_.nodes[NodeId{makers.front().a}].parameters) {
                const std::size_t at = bundle_.parameters[id].position + 1;
                if (at < makers.size() && makers[at].op == Op::Argument) {
                    passed_to[ParameterId{makers[at].a}].push_back(id);
                } else if (at < makers.size()) {
                    of_parameters_[id].merge(values_of(makers[at]));
                }
            }
        }
        std::vector<std::pair<ParameterId, Link>> news;
        for (const ParameterId id : bundle_.parameters.ids()) {
            add_constant(of_parameters_[id], bundle_.parameters[id].value);
            for (const Link link : of_parameters_[id]) {
                news.emplace_back(id, link);
            }
        }
        while (!news.empty()) {
            const auto [from, link] = news.back();
            news.pop_back();
            for (const ParameterId to : passed_to[from]) {
                if (of_parameters_[to].insert(link).second) {
                    news.emplace_back(to, link);
                }
            }
        }
    }

    const Bundle& bundle_;
    Table<VariableId, std::set<Link>> of_params_;
    Table<ParameterId, std::set<Link>> of_parameters_;
};

} // namespace plotc
