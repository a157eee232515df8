// Yarn's operations as terms. It mirrors lib/runtime/yarn_library.cpp.
//
// Every number is a float, but one that must be whole is the float of an int term, which the searches handle far
// better.
#include "verify/formulas.hpp"

#include <cmath>

namespace plotc::verify {

Formula FormulaBuilder::yarn(const Instruction& instruction) {
    const auto op = static_cast<YarnOp>(instruction.a);
    std::vector<Formula> operands = pop(instruction.b);
    const TermId inherited = fault_of(operands);
    const bool is_constant =
        is_pure(op) && std::ranges::all_of(operands, [](const Formula& one) { return one.constant.has_value(); });
    bool always_faults = false;
    if (is_constant) {
        std::vector<Value> constants;
        std::ranges::transform(operands, std::back_inserter(constants),
                               [](const Formula& one) { return *one.constant; });
        try {
            Value value = compute(bundle_, op, constants);
            if (!std::holds_alternative<float>(value) || std::isfinite(as<float>(value))) {
                return constant(std::move(value));
            }
            always_faults = true;
        } catch (const Fault&) {
            always_faults = true;
        }
    }
    for (Formula& operand : operands) {
        operand.value = terms_.as_whole(operand.value);
    }
    Formula result;
    if (operator_of(op).is == OpClass::Story) {
        result = ask_about_title(instruction, operands.front().value);
    } else if (!is_pure(op)) {
        result = draw(op, operands);
    } else if (operator_of(op).is == OpClass::Conversion) {
        result = convert(op, operands);
    } else {
        result = reckon(op, operands.front().value, operands.back().value);
    }
    const bool gives_int = op == YarnOp::ToWhole || op == YarnOp::Visits;
    if (terms_[result.value].kind == Kind::Int && !gives_int) {
        result.value = terms_.to_float(result.value);
    }
    return {result.value, always_faults ? always : terms_.either(inherited, result.fault)};
}

TermId FormulaBuilder::whole(double number) { return terms_.constant(number, Kind::Int); }

TermId FormulaBuilder::rounded(Op op, TermId number) {
    return terms_[number].kind == Kind::Int ? number : terms_.make(op, Kind::Int, number);
}

TermId FormulaBuilder::truncated(TermId number) {
    if (terms_[number].kind == Kind::Int) {
        return number;
    }
    const TermId down = rounded(Op::Floor, number);
    const TermId up = rounded(Op::Ceil, number);
    return terms_.make(Op::Max, Kind::Int, down, terms_.make(Op::Min, Kind::Int, up, whole(0)));
}

TermId FormulaBuilder::combined(Op op, TermId left, TermId right) {
    if (terms_[left].kind == Kind::Int && terms_[right].kind == Kind::Int && op != Op::Divide) {
        return terms_.make(op, Kind::Int, left, right);
    }
    left = terms_.to_float(left);
    return terms_.make(op, Kind::Float, left, terms_.to_float(right));
}

TermId FormulaBuilder::is_zero(TermId number) {
    return terms_.make(Op::Equal, Kind::Bool, number, terms_.constant(0, terms_[number].kind));
}

Formula FormulaBuilder::reckon(YarnOp op, TermId left, TermId right) {
    switch (op) {
    case YarnOp::Negate: return {combined(Op::Subtract, whole(0), left)};
    case YarnOp::Round: return {rounded(round_to_even, left)};
    case YarnOp::Floor: return {rounded(Op::Floor, left)};
    case YarnOp::Ceil: return {rounded(Op::Ceil, left)};
    case YarnOp::Increase: return {combined(Op::Add, rounded(Op::Floor, left), whole(1))};
    case YarnOp::Decrease: return {combined(Op::Subtract, rounded(Op::Ceil, left), whole(1))};
    case YarnOp::Fraction:
        return {terms_[left].kind == Kind::Int ? whole(0) : combined(Op::Subtract, left, truncated(left))};
    case YarnOp::Truncate: return {truncated(left)};
    case YarnOp::Add: return {combined(Op::Add, left, right)};
    case YarnOp::Subtract: return {combined(Op::Subtract, left, right)};
    case YarnOp::Multiply: return {combined(Op::Multiply, left, right)};
    case YarnOp::Divide: return {combined(Op::Divide, left, right), is_zero(right)};
    case YarnOp::Remainder:
        right = rounded(round_to_even, right);
        return {combined(Op::Remainder, rounded(round_to_even, left), right), is_zero(right)};
    case YarnOp::LessEqual:
    case YarnOp::GreaterEqual: {
        const Formula first{terms_.to_float(left)};
        return compare(op == YarnOp::LessEqual ? Op::LessEqual : Op::GreaterEqual, first, {terms_.to_float(right)});
    }
    case YarnOp::Both: return {terms_.both(left, right)};
    case YarnOp::Either: return {terms_.either(left, right)};
    case YarnOp::Min: return {combined(Op::Min, left, right)};
    case YarnOp::Max: return {combined(Op::Max, left, right)};
    case YarnOp::RoundPlaces: {
        constexpr Interval places{0, 15};
        return {terms_[left].kind == Kind::Int ? left : terms_.opaque(Kind::Float, left, right),
                terms_.outside(rounded(round_to_even, right), places)};
    }
    case YarnOp::Random:
    case YarnOp::Dice:
    case YarnOp::Link:
    case YarnOp::Visits:
    case YarnOp::HasContent:
    case YarnOp::ToText:
    case YarnOp::ToNumber:
    case YarnOp::ToBool:
    case YarnOp::ToWhole:
    case YarnOp::RandomRange:
    case YarnOp::Format:
    case YarnOp::Pick: break;
    }
    throw std::logic_error("an operation of Yarn's is in the wrong class");
}

Formula FormulaBuilder::convert(YarnOp op, std::span<const Formula> operands) {
    const TermId given = operands.front().value;
    const Kind kind = terms_[given].kind;
    if (op == YarnOp::Pick) {
        return {pick(given, operands.subspan(1))};
    }
    if (op == YarnOp::Format) {
        // `check` tries each format that is written out.
        return {opaque(Kind::String, operands).value,
                operands.front().constant ? never : terms_.opaque(Kind::Bool, given)};
    }
    if (op == YarnOp::ToText) {
        return {kind == Kind::String ? given : terms_.opaque(Kind::String, given)};
    }
    if (op == YarnOp::ToWhole) {
        return {rounded(round_to_even, given)};
    }
    if (kind != Kind::Bool && kind != Kind::Int && kind != Kind::Float) {
        return {terms_.opaque(op == YarnOp::ToBool ? Kind::Bool : Kind::Float, given),
                terms_.opaque(Kind::Bool, given)};
    }
    if (op == YarnOp::ToBool) {
        return {kind == Kind::Bool ? given : terms_.negation(is_zero(given))};
    }
    return {kind == Kind::Bool ? terms_.make(Op::Multiply, Kind::Int, given, whole(1)) : given};
}

TermId FormulaBuilder::pick(TermId position, std::span<const Formula> values) {
    const bool has_fraction =
        std::ranges::any_of(values, [&](const Formula& one) { return terms_[one.value].kind == Kind::Float; });
    const Kind kind = has_fraction ? Kind::Float : terms_[values.front().value].kind;
    TermId sum = terms_.constant(0, kind);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const TermId is_it =
            terms_.make(Op::Equal, Kind::Bool, position, terms_.constant(static_cast<double>(i), Kind::Enum));
        sum = terms_.make(Op::Add, kind, sum, terms_.make(Op::Multiply, kind, is_it, values[i].value));
    }
    return sum;
}

Formula FormulaBuilder::draw(YarnOp op, std::span<const Formula> ends) {
    if (op == YarnOp::Random) {
        const TermId roll = terms_.read(slots_.die({0, random_fractions - 1}));
        return {combined(Op::Divide, roll, whole(random_fractions))};
    }
    const TermId first = ends.front().value;
    if (op == YarnOp::Dice) {
        const TermId sides = rounded(round_to_even, first);
        const Formula one{whole(1)};
        const TermId roll = random(one, {combined(Op::Max, sides, one.value)}).value;
        return {roll, terms_.less(sides, whole(0))};
    }
    const Formula low{truncated(first)};
    Formula roll = random(low, {truncated(ends.back().value)});
    if (terms_[first].kind != Kind::Int) {
        roll.value = combined(Op::Add, combined(Op::Subtract, roll.value, low.value), first);
    }
    return roll;
}

TermId FormulaBuilder::is_title_of(TermId title, NodeId node) {
    return terms_.make(Op::Equal, Kind::Bool, title, constant(bundle_.nodes[node].name).value);
}

Formula FormulaBuilder::ask_about_title(const Instruction& instruction, TermId title) {
    const auto op = static_cast<YarnOp>(instruction.a);
    if (op == YarnOp::Link) {
        return {title};
    }
    Formula result{op == YarnOp::Visits ? whole(0) : never};
    for (const NodeId id : titles_.at(&instruction)) {
        const Node& node = bundle_.nodes[id];
        const InstanceId instance{raw(node.graph)};
        const TermId is_it = is_title_of(title, id);
        if (op == YarnOp::HasContent) {
            const Formula content = content_of(node);
            result.value = terms_.either(result.value, terms_.both(is_it, content.value));
            result.fault = terms_.either(result.fault, terms_.both(is_it, content.fault));
        } else if (std::ranges::count(node.tags, untracked_tag) == 0) {
            const TermId visits = terms_.read(slots_.mark(Slot::Is::Visits, instance, raw(id)));
            result.value = combined(Op::Max, result.value, terms_.make(Op::Multiply, Kind::Int, is_it, visits));
        }
    }
    return result;
}

Formula FormulaBuilder::content_of(const Node& node) {
    const std::optional<VariableId> test = bundle_.find_variable(content_test_name(node.name));
    if (!test) {
        return {always};
    }
    constexpr int deepest = 3;
    FormulaBuilder inner(bundle_, slots_, terms_, titles_);
    inner.content_depth_ = content_depth_ + 1;
    if (inner.content_depth_ > deepest) {
        throw TooLarge("a `when:` asks `has_any_content` about a computed title, which may be its own");
    }
    return inner.translate(bundle_.variables[*test].value, InstanceId{raw(node.graph)}).back();
}

} // namespace plotc::verify
