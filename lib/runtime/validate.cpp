// Proves what the interpreter takes for granted: indexes are in range, flow only moves down a node, and each piece of
// code leaves the number of values that its user pops. Types are left to the interpreter, where a wrong one is a fault.
#include "plotc/interpreter.hpp"
#include "plotc/locale.hpp"
#include "plotc/yarn.hpp"
#include "runtime/op_cases.hpp"

#include <bit>
#include <cmath>

namespace plotc {
namespace {

[[noreturn]] void refuse(const char* part) {
    throw BundleError(std::string("the bundle is damaged: it has an invalid ") + part);
}

inline void require(bool holds, const char* part) {
    if (!holds) {
        refuse(part);
    }
}

class Validator {
  public:
    explicit Validator(const Bundle& bundle) : bundle_(bundle), results_(bundle.code.size(), not_a_start) {}

    void run() {
        check_layout();
        check_code();
        check_declarations();
        check_additions();
        for (const InstanceId id : bundle_.instances.ids()) {
            check_instance(id);
        }
        for (const Node& node : bundle_.nodes) {
            for (const StepId id : node.steps) {
                check_step(node, id);
            }
        }
        check_locales();
        check_constants();
    }

  private:
    static constexpr std::uint32_t not_a_start = 0xFFFFFFFFU;

    void check_layout() const {
        require(bundle_.graphs.size() <= bundle_.instances.size(), "graph");
        NodeId next_node{};
        StepId next_step{};
        for (const GraphId graph : bundle_.graphs.ids()) {
            const IdRange<NodeId> nodes = bundle_.graphs[graph].nodes;
            require(nodes.first == next_node && nodes.first <= nodes.stop && nodes.stop <= bundle_.nodes.next_id(),
                    "graph");
            for (const NodeId id : nodes) {
                const Node& node = bundle_.nodes[id];
                require(node.graph == graph && node.steps.first == next_step && node.steps.first < node.steps.stop,
                        "node");
                next_step = node.steps.stop;
            }
            next_node = nodes.stop;
        }
        require(next_node == bundle_.nodes.next_id() && next_step == bundle_.steps.next_id(), "node");
        for (const Entry& entry : bundle_.entries) {
            require(entry.link.is_place() && entry.link.instance != none<InstanceId> && is_link(entry.link), "entry");
        }
        for (const Text& text : bundle_.texts) {
            require(text.id.exists() && is_id(text.id), "text");
        }
    }

    bool is_id(LineId id) const { return !id.is_named() || bundle_.strings.contains(id.name()); }

    bool may_own(InstanceId instance, GraphId graph) const {
        return instance == none<InstanceId> ||
               (bundle_.instances.contains(instance) && bundle_.instances[instance].graph == graph);
    }

    bool is_link(Link link) const {
        if (!link.is_place()) {
            return link.node != none<NodeId>;
        }
        return bundle_.nodes.contains(link.node) && may_own(link.instance, bundle_.nodes[link.node].graph);
    }

    /// Checks the operands of an instruction that pushes one value, and gives how many it pops.
    std::size_t inputs_of(const Instruction& instruction) const {
        const std::uint32_t a = instruction.a;
        const std::uint32_t b = instruction.b;
        switch (instruction.op) {
        case Op::Bool:
        case Op::Int: return 0;
        case Op::Float: require(std::isfinite(std::bit_cast<float>(a)), "float"); return 0;
        case Op::String:
        case Op::Format: require(bundle_.strings.contains(StringId{a}), "string"); return b;
        case Op::Text:
        case Op::FormatText: require(bundle_.texts.contains(TextId{a}), "text"); return b;
        case Op::Case:
            require(bundle_.enums.contains(EnumId{a}) && b < bundle_.enums[EnumId{a}].cases.size(), "enum case");
            return 0;
        case Op::Link: require(is_link({InstanceId{b}, NodeId{a}}), "link"); return 0;
        case Op::Get:
            require(bundle_.variables.contains(VariableId{a}) &&
                        may_own(InstanceId{b}, bundle_.variables[VariableId{a}].graph),
                    "variable");
            return 0;
        case Op::Visits: return 1;
        case Op::Seen:
            require(bundle_.steps.contains(StepId{a}) && bundle_.steps[StepId{a}].watched &&
                        bundle_.steps[StepId{a}].id.exists(),
                    "`seen`");
            return 0;
        case Op::Call:
            require(bundle_.functions.contains(FunctionId{a}), "call");
            return bundle_.functions[FunctionId{a}].parameters.size();
        case Op::Yarn:
            require(a < yarn_operators.size() &&
                        (a == raw(YarnOp::Pick) ? b >= arity(YarnOp::Pick) : b == yarn_operators[a].arity),
                    "instruction");
            return b;
        case Op::Turn: require(bundle_.forms.contains(FormId{a}), "form"); return 0;
        case Op::Set: check_type({Kind::Set, a}); return b;
        case Op::Argument: require(bundle_.parameters.contains(ParameterId{a}), "parameter"); return 0;
        case Op::Apply:
            require(is_variable(VariableId{a}, Storage::Let, none<GraphId>) &&
                        b == bundle_.variables[VariableId{a}].parameters.size(),
                    "call");
            return b;
        case Op::Done:
        case Op::Shown:
        case Op::Random:
        case Op::And:
        case Op::Or:
        case PLOTC_COMPUTED_OPS: break;
        }
        require(is_known(instruction.op), "instruction");
        return arity(instruction.op);
    }

    void check_code() {
        struct Skip {
            std::uint64_t target;
            std::size_t depth;
        };
        std::vector<Skip> skips;
        CodeId start{};
        std::size_t depth = 0;
        for (const CodeId id : bundle_.code.ids()) {
            for (; !skips.empty() && skips.back().target == raw(id); skips.pop_back()) {
                require(skips.back().depth == depth, "`and` or `or`");
            }
            const Instruction& instruction = bundle_.code[id];
            if (instruction.op == Op::Done) {
                require(skips.empty(), "`and` or `or`");
                results_[start] = static_cast<std::uint32_t>(std::exchange(depth, 0));
                start = following(id);
            } else if (instruction.op == Op::And || instruction.op == Op::Or) {
                require(depth > 0, "expression");
                skips.push_back({std::uint64_t{raw(id)} + 1 + instruction.a, depth--});
            } else if (instruction.op == Op::Shown) {
                require(ShownPart::unpack(instruction.b).depth < depth, "expression");
                skips.push_back({std::uint64_t{raw(id)} + 1 + instruction.a, depth + 1});
            } else {
                const std::size_t inputs = inputs_of(instruction);
                require(inputs <= depth, "expression");
                depth = depth - inputs + 1;
            }
        }
        require(start == bundle_.code.next_id(), "expression");
    }

    std::uint32_t results(CodeId code) const {
        if (code == none<CodeId>) {
            return 0;
        }
        require(results_.contains(code) && results_[code] != not_a_start, "expression");
        return results_[code];
    }

    bool is_optional_value(CodeId code) const { return code == none<CodeId> || results(code) == 1; }

    void check_type(const Type& type) const {
        const auto is_bound = [&](double bound) {
            const double largest = type.kind == Kind::Int ? 2147483647.0 : std::numeric_limits<float>::max();
            return type.is_number() && bound >= -largest - 1 && bound <= largest;
        };
        require(type.kind < Kind::Unknown && type.low <= type.high, "type");
        require((type.low == Type{}.low || is_bound(type.low)) && (type.high == Type{}.high || is_bound(type.high)),
                "range");
        require(type.kind != Kind::Enum || bundle_.enums.contains(EnumId{type.which}), "type");
        require(type.kind != Kind::Set || (bundle_.enums.contains(EnumId{type.which}) &&
                                           bundle_.enums[EnumId{type.which}].cases.size() <= max_set_cases),
                "type");
        require(type.kind != Kind::Asset || type.which < bundle_.asset_types.size(), "type");
        require(type.kind != Kind::State || bundle_.animators.contains(AnimatorId{type.which}), "type");
    }

    void check_signature(const Signature& signature) const {
        check_type(signature.result);
        require(signature.result.kind < Kind::Actor || signature.result.kind == Kind::Set, "function");
        for (const Parameter& parameter : signature.parameters) {
            check_type(parameter.type);
            require(parameter.effect <= ActorEffect::Removes, "parameter");
        }
    }

    void check_variable(const Variable& variable) const {
        check_type(variable.type);
        const Storage storage = variable.storage;
        const bool is_owned = storage == Storage::Local || storage == Storage::Param;
        require(storage <= Storage::Driven &&
                    (is_owned ? bundle_.graphs.contains(variable.graph) : variable.graph == none<GraphId>),
                "variable");
        const bool may_lack_value = storage == Storage::Extern || storage == Storage::Param;
        require(may_lack_value ? is_optional_value(variable.value) : results(variable.value) == 1, "variable");
    }

    void check_declarations() const {
        for (const Enum& row : bundle_.enums) {
            require(!row.cases.empty(), "enum");
        }
        for (const Variable& variable : bundle_.variables) {
            check_variable(variable);
        }
        for (const Speaker& speaker : bundle_.speakers) {
            require(is_optional_value(speaker.shown_name), "speaker");
        }
        for (const Signature& command : bundle_.commands) {
            check_signature(command);
            require(!command.name.empty() ||
                        (command.parameters.size() == 1 && command.parameters[0].type.kind == Kind::String),
                    "command");
        }
        for (const Signature& function : bundle_.functions) {
            check_signature(function);
        }
        for (const Annotation& annotation : bundle_.annotations) {
            require(is_optional_value(annotation.direction), "direction");
        }
    }

    void check_parameters(IdRange<ParameterId> list) const {
        require(list.first <= list.stop && list.stop <= bundle_.parameters.next_id() && list.size() <= max_parameters,
                "parameter");
        for (const ParameterId id : list) {
            require(bundle_.parameters[id].position == raw(id) - raw(list.first), "parameter");
        }
    }

    void check_additions() const {
        for (const Form& form : bundle_.forms) {
            require(form.id.exists() && is_id(form.id) && form.order != Order::Random && form.order <= Order::Shuffle &&
                        form.parts >= 1 && form.parts <= max_parts,
                    "form");
        }
        for (const OwnParameter& parameter : bundle_.parameters) {
            check_type(parameter.type);
            require(is_optional_value(parameter.value), "parameter");
        }
        for (const Node& node : bundle_.nodes) {
            check_parameters(node.parameters);
        }
        for (const Variable& variable : bundle_.variables) {
            check_parameters(variable.parameters);
            require(variable.parameters.empty() || variable.storage == Storage::Let, "parameter");
        }
        for (const Entry& entry : bundle_.entries) {
            require(!bundle_.required_parameter(entry.link.node), "entry");
        }
    }

    /// A group with an Order remembers its picks by their ids.
    bool can_keep_order(const Step& group) const {
        for (StepId id = group.next; group.priority() != 0 && id != none<StepId>; id = bundle_.steps[id].other) {
            const StepId next = bundle_.steps[id].other;
            if (!bundle_.steps[id].id.exists() ||
                (next != none<StepId> && (next <= id || !bundle_.steps.contains(next)))) {
                return false;
            }
        }
        return group.priority() <= raw(Order::Shuffle);
    }

    bool is_variable(VariableId id, Storage storage, GraphId graph) const {
        return bundle_.variables.contains(id) && bundle_.variables[id].storage == storage &&
               bundle_.variables[id].graph == graph;
    }

    void check_instance(InstanceId id) const {
        const Instance& instance = bundle_.instances[id];
        const bool is_graph = raw(id) < bundle_.graphs.size();
        require(is_graph ? raw(instance.graph) == raw(id) && instance.overrides.empty()
                         : bundle_.graphs.contains(instance.graph),
                "instance");
        require(std::ranges::is_sorted(instance.overrides, {}, &Override::key), "instance");
        for (const Override& changed : instance.overrides) {
            require(results(changed.value) == 1, "override");
            if (changed.step == none<StepId>) {
                require(is_variable(VariableId{changed.target}, Storage::Param, instance.graph), "override");
                continue;
            }
            require(bundle_.steps.contains(changed.step), "override");
            const Step& step = bundle_.steps[changed.step];
            require(step.action == Action::Command && step.id.exists() && changed.target < results(step.operands),
                    "override");
        }
    }

    bool is_one_of(StepId id, Action first, Action second) const {
        return bundle_.steps[id].action == first || bundle_.steps[id].action == second;
    }
    bool is_option(StepId id) const { return is_one_of(id, Action::Option, Action::LinkOption); }
    bool is_choice(StepId id) const { return is_one_of(id, Action::Choice, Action::LinkChoice); }

    bool fits_action(const Node& node, const Step& step) const {
        const bool has_next = step.next != none<StepId>;
        const bool has_other = step.other != none<StepId>;
        const std::uint32_t operands = results(step.operands);
        const auto has_words = [&] {
            return step.text != none<TextId> &&
                   (step.speaker() == none<SpeakerId> || bundle_.speakers.contains(step.speaker()));
        };
        switch (step.action) {
        case Action::Line: return has_next && has_words();
        case Action::Command:
            return has_next && bundle_.commands.contains(step.command()) &&
                   operands == bundle_.commands[step.command()].parameters.size();
        case Action::Set:
            return has_next && operands == 1 &&
                   (is_variable(step.variable(), Storage::Var, none<GraphId>) ||
                    is_variable(step.variable(), Storage::Local, node.graph));
        case Action::Branch: return has_next && has_other;
        case Action::Menu: return has_next && has_other && is_option(step.next);
        case Action::Option: return has_next && has_words() && (!has_other || is_option(step.other));
        case Action::LinkOption: return operands >= 1 && (!has_other || is_option(step.other));
        case Action::Select: return has_next && has_other && is_choice(step.next) && can_keep_order(step);
        case Action::Choice:
            return has_next && (!has_other || is_choice(step.other)) &&
                   (step.id.exists() || !bundle_.dialect_of(node.graph).picks_by_saliency);
        case Action::LinkChoice: return operands >= 1 && (!has_other || is_choice(step.other));
        case Action::Jump: return operands >= 1;
        case Action::Call: return has_next && operands == 1;
        case Action::Play: return has_next && operands >= 1;
        case Action::Return:
        case Action::End: return true;
        }
        return false;
    }

    void check_step(const Node& node, StepId id) const {
        const Step& step = bundle_.steps[id];
        const auto leads_down = [&](StepId to) { return to == none<StepId> || (id < to && to < node.steps.stop); };
        require(leads_down(step.next) && leads_down(step.other), "step");
        require(step.text == none<TextId> || bundle_.texts.contains(step.text), "step");
        require(step.annotation == none<AnnotationId> || bundle_.annotations.contains(step.annotation), "step");
        require(is_id(step.id) && is_optional_value(step.guard) && fits_action(node, step), "step");
    }

    void check_locales() const {
        // Finding what each locale falls back to takes the square of these.
        constexpr std::size_t most_locales = 1024;
        constexpr std::size_t longest_name = 255;
        const auto is_name = [](const std::string& name) {
            return name.size() <= longest_name && is_locale_name(name) && name == normal_locale(name);
        };
        require(bundle_.locales.size() <= most_locales, "locale");
        require(bundle_.source_locale.empty() || is_name(bundle_.source_locale), "locale");
        for (const Locale& locale : bundle_.locales) {
            require(is_name(locale.name) && std::ranges::count(bundle_.locales, locale.name, &Locale::name) == 1,
                    "locale");
            TextId least{};
            for (const Translation& translation : locale.translations) {
                require(translation.text >= least && bundle_.texts.contains(translation.text), "translation");
                results(translation.extra); // It may leave any number of values.
                least = following(translation.text);
            }
        }
    }

    /// These values are computed outside any run, where there would be no event to report a fault with.
    void check_constants() const {
        try {
            initial_state(bundle_);
            NoHost host;
            for (const Animator& animator : bundle_.animators) {
                for (const Drive& drive : animator.drives) {
                    require(is_variable(drive.variable, Storage::Driven, none<GraphId>), "drive");
                    const Variable& variable = bundle_.variables[drive.variable];
                    for (const DriveCase& row : drive.cases) {
                        require(results(row.value) == 1, "drive");
                        fit(bundle_, evaluate(bundle_, {}, host, row.value, none<InstanceId>).back(), variable.type,
                            variable.name);
                    }
                }
            }
        } catch (const Fault&) {
            refuse("first value");
        }
    }

    const Bundle& bundle_;
    Table<CodeId, std::uint32_t> results_; ///< For the first instruction of each piece, how many values it leaves.
};

} // namespace

void validate(const Bundle& bundle) { Validator(bundle).run(); }

} // namespace plotc
