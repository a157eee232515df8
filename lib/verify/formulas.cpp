#include "verify/formulas.hpp"

#include "runtime/op_cases.hpp"

#include <bit>

namespace plotc::verify {
namespace {

constexpr std::size_t most_terms = 4'000'000;

Kind kind_of_value(const Value& value) {
    constexpr std::array kinds{Kind::Bool, Kind::Int,  Kind::Float, Kind::String, Kind::Text,
                               Kind::Enum, Kind::Vec2, Kind::Vec3,  Kind::Link,   Kind::Set};
    return kinds.at(value.index());
}

bool is_numeric(Kind kind) { return kind == Kind::Int || kind == Kind::Float; }

} // namespace

std::vector<Formula> FormulaBuilder::translate(CodeId code, InstanceId instance) {
    values_.clear();
    calls_ = {{code, instance}};
    while (code != none<CodeId>) {
        Activation& call = calls_.back();
        for (; !call.junctions.empty() && call.junctions.back().end == call.at; call.junctions.pop_back()) {
            finish(call.junctions.back());
        }
        if (terms_.size() + applications_ > most_terms) {
            throw TooLarge("its expressions are too large");
        }
        const Instruction& instruction = bundle_.code[call.at];
        call.at = following(call.at);
        if (instruction.op != Op::Done) {
            execute(instruction);
        } else if (calls_.size() == 1) {
            break;
        } else {
            finish_variable();
        }
    }
    return std::move(values_);
}

TermId FormulaBuilder::fault_of(CodeId code, InstanceId instance) { return fault_of(translate(code, instance)); }

TermId FormulaBuilder::fault_of(std::span<const Formula> operands) {
    TermId fault = never;
    for (const Formula& operand : operands) {
        fault = terms_.either(fault, operand.fault);
    }
    return fault;
}

void FormulaBuilder::execute(const Instruction& instruction) {
    const std::uint32_t a = instruction.a;
    const std::uint32_t b = instruction.b;
    Formula result;
    switch (instruction.op) {
    case Op::Bool: result = constant(a != 0); break;
    case Op::Int: result = constant(static_cast<std::int32_t>(a)); break;
    case Op::Float: result = constant(std::bit_cast<float>(a)); break;
    case Op::String: result = constant(bundle_.strings[StringId{a}]); break;
    case Op::Text: result = constant(TextId{a}); break;
    case Op::Case: result = constant(EnumValue{EnumId{a}, b}); break;
    case Op::Link: {
        const Link link{InstanceId{b}, NodeId{a}};
        result =
            constant(link.is_place() ? Link{owner(bundle_.nodes[link.node].graph, link.instance), link.node} : link);
        break;
    }
    case Op::Get: get(VariableId{a}, InstanceId{b}); return;
    case Op::Visits: {
        const Formula target = pop(1).front();
        result = opaque(Kind::Int, std::span(&target, 1));
        if (target.constant) {
            const Link link = as<Link>(*target.constant);
            result = link.is_place() ? read(slots_.mark(Slot::Is::Visits, link.instance, raw(link.node))) : constant(0);
        }
        break;
    }
    case Op::Seen: result = read(slots_.mark(Slot::Is::Seen, none<InstanceId>, a)); break;
    case Op::Call: result = call(FunctionId{a}); break;
    case Op::Random: {
        const std::vector<Formula> ends = pop(2);
        result = random(ends[0], ends[1]);
        break;
    }
    case Op::Format: result = formatted(bundle_.strings[StringId{a}], pop(b)); break;
    case Op::FormatText: result = opaque(Kind::String, pop(b)); break;
    case Op::Yarn: result = yarn(instruction); break;
    case Op::Turn: result = turn(FormId{a}); break;
    case Op::Set: result = set_of(a, pop(b)); break;
    case Op::Argument: result = given(bundle_.parameters[ParameterId{a}]); break;
    case Op::Apply: apply(VariableId{a}); return;
    case Op::Done: return;
    case Op::Shown:
        calls_.back().junctions.push_back({following(calls_.back().at, a), Op::Shown, is_shown(ShownPart::unpack(b))});
        return;
    case Op::And:
    case Op::Or: calls_.back().junctions.push_back({following(calls_.back().at, a), instruction.op}); return;
    case PLOTC_COMPUTED_OPS: result = operate(instruction.op, pop(arity(instruction.op)));
    }
    values_.push_back(std::move(result));
}

InstanceId FormulaBuilder::owner(GraphId graph, InstanceId named) const {
    if (named != none<InstanceId>) {
        return named;
    }
    const InstanceId running = calls_.back().instance;
    return running != none<InstanceId> && bundle_.instances[running].graph == graph ? running : InstanceId{raw(graph)};
}

void FormulaBuilder::get(VariableId id, InstanceId named) {
    const Variable& variable = bundle_.variables[id];
    const bool is_let = variable.storage == Storage::Let;
    const InstanceId instance =
        is_let || variable.graph == none<GraphId> ? calls_.back().instance : owner(variable.graph, named);
    if (!is_let && variable.storage != Storage::Param) {
        values_.push_back(this->variable(id, instance));
        return;
    }
    const Override* changed = is_let ? nullptr : bundle_.find_override(instance, none<StepId>, raw(id));
    const CodeId code = changed != nullptr ? changed->value : variable.value;
    if (const auto known = known_.find({id, instance}); known != known_.end()) {
        values_.push_back(known->second);
    } else if (code == none<CodeId>) {
        values_.push_back({terms_.constant(0, variable.type.kind), always, {}, variable.type.which});
    } else {
        calls_.push_back({code, instance, id});
    }
}

Formula FormulaBuilder::variable(VariableId id, InstanceId owner) {
    const Variable& declared = bundle_.variables[id];
    const std::pair key{id, declared.graph == none<GraphId> ? none<InstanceId> : owner};
    if (const auto known = known_.find(key); known != known_.end()) {
        return known->second;
    }
    std::vector<SlotId> parts;
    try {
        for (const std::uint32_t member : slots_.members_of(declared.type)) {
            parts.push_back(slots_.variable(id, owner, member));
        }
    } catch (const Fault&) {
        throw TooLarge("`" + declared.name + "` has no first value in `" + bundle_.instances[owner].name + "`");
    }
    Formula result = read(parts, declared.type);
    if (result.members) {
        known_.emplace(key, result);
    }
    return result;
}

void FormulaBuilder::finish_variable() {
    const Activation& call = calls_.back();
    Formula& result = values_.back();
    result = fitted(result, bundle_.variables[call.wanted].type);
    if (!call.arguments.empty()) {
        result.fault = terms_.either(fault_of(call.arguments), result.fault);
        result.constant = result.fault == never ? result.constant : std::nullopt;
    }
    // Each use of a let that holds `random` rolls again.
    if (call.arguments.empty() && !terms_[result.value].reads_die && !terms_[result.fault].reads_die) {
        known_.emplace(std::pair{call.wanted, call.instance}, result);
    }
    calls_.pop_back();
}

std::vector<Formula> FormulaBuilder::pop(std::size_t count) {
    std::vector<Formula> top(values_.end() - static_cast<std::ptrdiff_t>(count), values_.end());
    values_.resize(values_.size() - count);
    return top;
}

Formula FormulaBuilder::constant(Value value) {
    if (const auto* set = std::get_if<SetValue>(&value)) {
        std::vector<TermId> members(bundle_.enums[set->type].cases.size(), never);
        for (const std::uint32_t index : set->cases) {
            members[index] = always;
        }
        return {terms_.constant(slots_.number_of(value), Kind::Set),      never, value, raw(set->type), {},
                std::make_shared<std::vector<TermId>>(std::move(members))};
    }
    const auto* chosen = std::get_if<EnumValue>(&value);
    const std::uint32_t which = chosen != nullptr ? raw(chosen->type) : 0;
    return {terms_.constant(slots_.number_of(value), kind_of_value(value)), never, std::move(value), which};
}

Formula FormulaBuilder::read(SlotId slot, TermId fault) {
    return {terms_.read(slot), fault, {}, slots_[slot].type.which};
}

Formula FormulaBuilder::read(std::span<const SlotId> parts, const Type& type) {
    if (type.kind != Kind::Set) {
        Formula result = read(parts.front());
        result.value = type.kind == Kind::Float ? terms_.to_float(result.value) : result.value;
        return result;
    }
    std::vector<TermId> members;
    std::ranges::transform(parts, std::back_inserter(members), [&](SlotId slot) { return terms_.read(slot); });
    return {terms_.opaque_of(Kind::Set, members),          never, {}, type.which, {},
            std::make_shared<std::vector<TermId>>(members)};
}

Formula FormulaBuilder::opaque(Kind kind, std::span<const Formula> operands) {
    TermId value = terms_.opaque(kind, none<TermId>);
    for (const Formula& operand : operands) {
        value = terms_.opaque(kind, value, operand.value);
    }
    return {value, fault_of(operands)};
}

Formula FormulaBuilder::fitted(Formula formula, const Type& type) {
    if (type.kind == Kind::Float) {
        formula.value = terms_.to_float(formula.value);
        if (formula.constant && std::holds_alternative<std::int32_t>(*formula.constant)) {
            formula.constant = static_cast<float>(as<std::int32_t>(*formula.constant));
        }
    }
    if (type.is_number()) {
        formula.fault =
            terms_.either(formula.fault, terms_.outside(formula.value, snap({type.low, type.high}, type.kind)));
    }
    if (formula.fault != never) {
        formula.constant.reset();
    }
    return formula;
}

void FormulaBuilder::finish(const Junction& finished) {
    if (finished.op == Op::Shown) {
        values_.back().fault = terms_.both(finished.is_shown, values_.back().fault);
        return;
    }
    const std::vector<Formula> sides = pop(2);
    values_.push_back(junction(finished.op, sides[0], sides[1]));
}

Formula FormulaBuilder::junction(Op op, const Formula& left, const Formula& right) {
    const TermId goes_on = op == Op::And ? left.value : terms_.negation(left.value);
    return {terms_.make(op, Kind::Bool, left.value, right.value),
            terms_.either(left.fault, terms_.both(goes_on, right.fault))};
}

Formula FormulaBuilder::random(const Formula& low, const Formula& high) {
    const Interval least = terms_[low.value].values;
    const Interval most = terms_[high.value].values;
    TermId value = terms_.read(slots_.die(least.join(most).meet(every_int)));
    if (!least.is_point() || !most.is_point()) {
        value = terms_.make(Op::Min, Kind::Int, terms_.make(Op::Max, Kind::Int, value, low.value), high.value);
    }
    return {value, terms_.any_of({low.fault, high.fault, terms_.less(high.value, low.value)})};
}

Formula FormulaBuilder::operate(Op op, std::vector<Formula> operands) {
    std::vector<Value> constants;
    Kind kind = terms_[operands.front().value].kind;
    for (const Formula& operand : operands) {
        const Kind own = terms_[operand.value].kind;
        kind = is_numeric(kind) && own != Kind::Int ? own : kind;
        if (operand.constant) {
            constants.push_back(*operand.constant);
        }
    }
    bool always_faults = false;
    if (constants.size() == operands.size()) {
        try {
            return constant(compute(bundle_, op, constants));
        } catch (const Fault&) {
            always_faults = true;
        }
    }
    if (operands.front().members || operands.back().members) {
        Formula result = operate_on_sets(op, operands.front(), operands.back());
        result.fault = fault_of(operands);
        return result;
    }
    for (Formula& operand : operands) {
        operand.value = kind == Kind::Float ? terms_.to_float(operand.value) : operand.value;
    }
    Formula result;
    if (op == Op::Not) {
        result = {terms_.negation(operands[0].value), operands[0].fault};
    } else if (operator_of(op).is == OpClass::Comparison) {
        result = compare(op, operands[0], operands[1]);
    } else if (op == Op::Vec2 || op == Op::Vec3) {
        result = opaque(op == Op::Vec2 ? Kind::Vec2 : Kind::Vec3, operands);
    } else if (is_numeric(kind)) {
        result = calculate(op, kind, operands);
    } else {
        result = opaque(kind, operands);
        if (op == Op::Add && kind == Kind::String) {
            result.extension = extended(operands[0], operands[1].constant);
        }
        if (op == Op::Divide || op == Op::Remainder) {
            const TermId divisor = operands[1].value;
            const Kind own = terms_[divisor].kind;
            result.fault =
                terms_.either(result.fault, is_numeric(own) ? terms_.negation(terms_.outside(divisor, {0, 0}))
                                                            : terms_.opaque(Kind::Bool, divisor));
        }
    }
    result.fault = always_faults ? always : result.fault;
    return result;
}

Formula FormulaBuilder::compare(Op op, Formula left, Formula right) {
    if (has_only_floats_ && !compare_as_sum(terms_, slots_, left.value, right.value)) {
        const TermId first = terms_.as_whole(left.value);
        const TermId second = terms_.as_whole(right.value);
        if (terms_[first].kind == Kind::Int && terms_[second].kind == Kind::Int) {
            left.value = first;
            right.value = second;
        }
    }
    const TermId fault = terms_.either(left.fault, right.fault);
    TermId value = never;
    if (op == Op::Equal || op == Op::NotEqual) {
        value = terms_.make(Op::Equal, Kind::Bool, left.value, right.value);
    } else if (terms_[left.value].kind == Kind::Enum &&
               std::ranges::adjacent_find(bundle_.enums[EnumId{left.which}].cases, std::greater_equal<>(),
                                          &EnumCase::number) != bundle_.enums[EnumId{left.which}].cases.end()) {
        value = terms_.opaque(Kind::Bool, left.value, right.value); // Its cases are not in the order of their numbers.
    } else {
        const bool is_swapped = op == Op::Greater || op == Op::LessEqual;
        value = is_swapped ? terms_.less(right.value, left.value) : terms_.less(left.value, right.value);
    }
    const bool is_negated = op == Op::NotEqual || op == Op::LessEqual || op == Op::GreaterEqual;
    return {is_negated ? terms_.negation(value) : value, fault};
}

Formula FormulaBuilder::calculate(Op op, Kind kind, std::span<const Formula> operands) {
    const TermId first = operands.front().value;
    const TermId last = operands.back().value;
    Formula result{first, fault_of(operands)};
    if (op == Op::Clamp) {
        result.value = terms_.make(Op::Min, kind, terms_.make(Op::Max, kind, first, operands[1].value), last);
        result.fault = terms_.either(result.fault, terms_.less(last, operands[1].value));
    } else if (op == Op::Negate) {
        result.value = terms_.make(Op::Subtract, kind, terms_.constant(0, kind), first);
    } else if (operands.size() == 1) {
        kind = op == Op::Abs ? kind : Kind::Int;
        result.value = terms_.make(op, kind, first);
    } else {
        result.value = terms_.make(op, kind, first, last);
    }
    if (op == Op::Divide || op == Op::Remainder) {
        result.fault = terms_.either(result.fault, terms_.negation(terms_.outside(last, {0, 0})));
    }
    const bool is_count = terms_[result.value].reads_counter && !terms_[result.value].reads_input;
    if (!is_count && op != Op::Clamp && op != Op::Min && op != Op::Max) {
        result.fault =
            terms_.either(result.fault, terms_.outside(result.value, kind == Kind::Int ? every_int : every_float));
    }
    return result;
}

} // namespace plotc::verify
