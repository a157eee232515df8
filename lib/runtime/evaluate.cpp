// Runs postfix code. A `let` or a default is a call on an explicit stack, since chains of them can be any length.
#include "plotc/interpreter.hpp"

#include <bit>

namespace plotc {
namespace {

InstanceId owner_in(const Bundle& bundle, const State& state, InstanceId running, GraphId graph, InstanceId named) {
    if (named != none<InstanceId>) {
        return named;
    }
    const bool inside = running != none<InstanceId> && bundle.instances[base_of(bundle, state, running)].graph == graph;
    return inside ? running : InstanceId{raw(graph)};
}

class Evaluation {
  public:
    Evaluation(const Bundle& bundle, const State& state, Host& host, CodeId code, InstanceId instance)
        : bundle_(bundle), state_(state), host_(host), at_(code), instance_(instance) {}

    std::vector<Value> run() {
        while (true) {
            const Instruction& instruction = bundle_.code[at_];
            at_ = following(at_);
            if (instruction.op != Op::Done) {
                execute(instruction);
            } else if (callers_.empty()) {
                return std::move(values_);
            } else {
                finish_variable();
            }
        }
    }

  private:
    struct Caller {
        CodeId resume;
        InstanceId instance;
        VariableId wanted;
    };

    void execute(const Instruction& instruction) {
        const std::uint32_t a = instruction.a;
        const std::uint32_t b = instruction.b;
        switch (instruction.op) {
        case Op::Bool: values_.emplace_back(a != 0); break;
        case Op::Int: values_.emplace_back(static_cast<std::int32_t>(a)); break;
        case Op::Float: values_.emplace_back(std::bit_cast<float>(a)); break;
        case Op::String: values_.emplace_back(bundle_.strings[StringId{a}]); break;
        case Op::Text: values_.emplace_back(TextId{a}); break;
        case Op::Case: values_.emplace_back(EnumValue{EnumId{a}, b}); break;
        case Op::Link: values_.emplace_back(link_to({InstanceId{b}, NodeId{a}})); break;
        case Op::Get: get(VariableId{a}, InstanceId{b}); break;
        case Op::Visits: replace(1, visits(as<Link>(values_.back()))); break;
        case Op::Seen: values_.emplace_back(std::ranges::binary_search(state_.seen, StepId{a})); break;
        case Op::Call: call(FunctionId{a}); break;
        case Op::Random: replace(2, random(as<std::int32_t>(top(2)[0]), as<std::int32_t>(values_.back()))); break;
        case Op::Format: replace(b, fill(bundle_, bundle_.strings[StringId{a}], top(b))); break;
        case Op::FormatText: replace(b, fill(bundle_, bundle_.texts[TextId{a}].pattern, top(b))); break;
        case Op::And:
        case Op::Or:
            if (as<bool>(values_.back()) == (instruction.op == Op::Or)) {
                at_ = following(at_, a);
            } else {
                values_.pop_back();
            }
            break;
        default: replace(arity(instruction.op), compute(bundle_, instruction.op, top(arity(instruction.op))));
        }
    }

    std::span<Value> top(std::size_t count) { return std::span(values_).last(count); }

    void replace(std::size_t count, Value result) {
        values_.resize(values_.size() - count);
        values_.push_back(std::move(result));
    }

    InstanceId owner(GraphId graph, InstanceId named) const {
        return owner_in(bundle_, state_, instance_, graph, named);
    }

    Link link_to(Link link) const {
        return link.is_place() ? Link{owner(bundle_.nodes[link.node].graph, link.instance), link.node} : link;
    }

    std::int32_t visits(Link link) const {
        const std::int32_t* count = state_.visits.find(link.instance, link.node);
        return count != nullptr ? *count : 0;
    }

    std::int32_t random(std::int32_t low, std::int32_t high) {
        if (low > high) {
            throw Fault("the low end of `random` is above its high end");
        }
        return host_.random(low, high);
    }

    void call(FunctionId id) {
        const Signature& function = bundle_.functions[id];
        const std::span<Value> arguments = top(function.parameters.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const Parameter& parameter = function.parameters[i];
            arguments[i] = fit(bundle_, std::move(arguments[i]), parameter.type, parameter.name);
            if (parameter.type.kind == Kind::Text) {
                arguments[i] = to_text(bundle_, arguments[i]);
            }
        }
        replace(arguments.size(), fit(bundle_, host_.call(id, arguments), function.result, function.name));
    }

    void get(VariableId id, InstanceId named) {
        const Variable& variable = bundle_.variables[id];
        if (variable.storage == Storage::Let) {
            begin_variable(id, variable.value, instance_);
        } else if (variable.graph == none<GraphId>) {
            if (!state_.variables.contains(id)) {
                throw Fault("`" + variable.name + "` is read where a constant is needed");
            }
            values_.push_back(state_.variables[id]);
        } else if (const InstanceId instance = owner(variable.graph, named);
                   const Value* stored = state_.locals.find(instance, id)) {
            values_.push_back(*stored);
        } else if (const Value* given = scene_value(bundle_, state_, instance, none<StepId>, raw(id))) {
            values_.push_back(settle_link(bundle_, state_, instance, *given));
        } else {
            const Override* changed = bundle_.find_override(base_of(bundle_, state_, instance), none<StepId>, raw(id));
            begin_variable(id, changed != nullptr ? changed->value : variable.value, instance);
        }
    }

    void begin_variable(VariableId id, CodeId code, InstanceId instance) {
        if (code == none<CodeId>) {
            throw Fault("`" + bundle_.variables[id].name + "` has no value in `" +
                        bundle_.instances[base_of(bundle_, state_, instance)].name + "`");
        }
        // Thirty lets that each use the next one twice are a billion evaluations.
        if (++variables_computed_ > max_silent_steps) {
            throw Fault("an expression takes more than a million steps");
        }
        callers_.push_back({at_, instance_, id});
        at_ = code;
        instance_ = instance;
    }

    void finish_variable() {
        const Caller caller = callers_.back();
        callers_.pop_back();
        const Variable& variable = bundle_.variables[caller.wanted];
        values_.back() = fit(bundle_, std::move(values_.back()), variable.type, variable.name);
        at_ = caller.resume;
        instance_ = caller.instance;
    }

    const Bundle& bundle_;
    const State& state_;
    Host& host_;
    CodeId at_;
    InstanceId instance_;
    std::vector<Value> values_;
    std::vector<Caller> callers_;
    std::uint32_t variables_computed_ = 0;
};

} // namespace

const Value* scene_value(const Bundle& bundle, const State& state, InstanceId instance, StepId step,
                         std::uint32_t target) {
    if (!bundle.instances.contains(instance)) {
        for (const SceneValue& given : state.keyed[raw(instance) - bundle.instances.size()].values) {
            if (given.step == step && given.target == target) {
                return &given.value;
            }
        }
    }
    return nullptr;
}

Value settle_link(const Bundle& bundle, const State& state, InstanceId instance, Value value) {
    if (auto* link = std::get_if<Link>(&value); link != nullptr && link->is_place()) {
        link->instance = owner_in(bundle, state, instance, bundle.nodes[link->node].graph, link->instance);
    }
    return value;
}

std::vector<Value> evaluate(const Bundle& bundle, const State& state, Host& host, CodeId code, InstanceId instance) {
    if (code == none<CodeId>) {
        return {};
    }
    return Evaluation(bundle, state, host, code, instance).run();
}

} // namespace plotc
