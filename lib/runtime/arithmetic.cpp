#include "plotc/operators.hpp"
#include "plotc/value.hpp"
#include "runtime/limits.hpp"
#include "runtime/op_cases.hpp"

#include <algorithm>
#include <cmath>

namespace plotc {
namespace {

bool is_int(const Value& value) { return std::holds_alternative<std::int32_t>(value); }

float to_float(const Value& value) {
    return is_int(value) ? static_cast<float>(as<std::int32_t>(value)) : as<float>(value);
}

template <class Number> Number calculate(Op op, Number left, Number right) {
    if (op == Op::Add || op == Op::Subtract) {
        return op == Op::Add ? left + right : left - right;
    }
    if (op == Op::Multiply) {
        return left * right;
    }
    if (op == Op::Min || op == Op::Max) {
        return (op == Op::Min ? right < left : left < right) ? right : left;
    }
    if (right == 0) {
        throw Fault("division by zero");
    }
    if (op == Op::Divide) {
        return left / right;
    }
    if constexpr (std::is_integral_v<Number>) {
        return left % right;
    } else {
        return std::fmod(left, right);
    }
}

float calculate_float(Op op, float left, float right) {
    const float result = calculate(op, left, right);
    if (!std::isfinite(result)) {
        throw Fault("the result is too large for a float");
    }
    return result;
}

/// Works on each component by itself; a number stands for itself in every component.
template <class Vector> Vector calculate_vector(Op op, const Value& left, const Value& right) {
    Vector result{};
    for (std::size_t i = 0; i < result.size(); ++i) {
        const auto component = [&](const Value& v) {
            return std::holds_alternative<Vector>(v) ? as<Vector>(v)[i] : to_float(v);
        };
        result[i] = calculate_float(op, component(left), component(right));
    }
    return result;
}

/// A case stands for the set that holds it alone.
SetValue as_set(const Value& value) {
    const auto* one = std::get_if<EnumValue>(&value);
    return one != nullptr ? SetValue{one->type, {one->index}} : as<SetValue>(value);
}

void require_same_enum(EnumId left, EnumId right) {
    if (left != right) {
        throw Fault("a value has the wrong type");
    }
}

SetValue add_or_take_cases(Op op, const SetValue& left, const SetValue& right) {
    require_same_enum(left.type, right.type);
    SetValue result{left.type};
    if (op == Op::Add) {
        std::ranges::set_union(left.cases, right.cases, std::back_inserter(result.cases));
    } else {
        std::ranges::set_difference(left.cases, right.cases, std::back_inserter(result.cases));
    }
    return result;
}

bool is_in(const SetValue& part, const SetValue& whole) {
    require_same_enum(part.type, whole.type);
    return std::ranges::includes(whole.cases, part.cases);
}

Value arithmetic(Op op, const Value& left, const Value& right) {
    if (is_int(left) && is_int(right)) {
        return to_int(calculate<std::int64_t>(op, as<std::int32_t>(left), as<std::int32_t>(right)));
    }
    if (op == Op::Add && std::holds_alternative<std::string>(left)) {
        check_string_size(as<std::string>(left).size() + as<std::string>(right).size());
        return as<std::string>(left) + as<std::string>(right);
    }
    if ((op == Op::Add || op == Op::Subtract) &&
        (std::holds_alternative<SetValue>(left) || std::holds_alternative<SetValue>(right))) {
        return add_or_take_cases(op, as_set(left), as_set(right));
    }
    if (std::holds_alternative<Vec2>(left) || std::holds_alternative<Vec2>(right)) {
        return calculate_vector<Vec2>(op, left, right);
    }
    if (std::holds_alternative<Vec3>(left) || std::holds_alternative<Vec3>(right)) {
        return calculate_vector<Vec3>(op, left, right);
    }
    return calculate_float(op, to_float(left), to_float(right));
}

bool less(const Bundle& bundle, const Value& left, const Value& right) {
    if (is_int(left) && is_int(right)) {
        return as<std::int32_t>(left) < as<std::int32_t>(right);
    }
    if (std::holds_alternative<EnumValue>(left)) {
        const auto number = [&](EnumValue v) { return bundle.enums[v.type].cases[v.index].number; };
        return number(as<EnumValue>(left)) < number(as<EnumValue>(right));
    }
    return to_float(left) < to_float(right);
}

bool equal(const Bundle& bundle, const Value& left, const Value& right) {
    if (std::holds_alternative<float>(left) || std::holds_alternative<float>(right)) {
        return to_float(left) == to_float(right);
    }
    if (std::holds_alternative<TextId>(left) || std::holds_alternative<TextId>(right)) {
        return to_text(bundle, left) == to_text(bundle, right);
    }
    return left == right;
}

Value to_whole(Op op, const Value& value) {
    if (is_int(value)) {
        return value;
    }
    const double number = as<float>(value);
    if (op == Op::Round) {
        return to_int(std::round(number));
    }
    return to_int(op == Op::Floor ? std::floor(number) : std::ceil(number));
}

} // namespace

std::size_t arity(Op op) { return operator_of(op).arity; }

SetValue set_of(EnumId type, std::span<const Value> cases) {
    SetValue set{type};
    for (const Value& each : cases) {
        require_same_enum(type, as<EnumValue>(each).type);
        set.cases.push_back(as<EnumValue>(each).index);
    }
    std::ranges::sort(set.cases);
    set.cases.erase(std::unique(set.cases.begin(), set.cases.end()), set.cases.end());
    return set;
}

Value compute(const Bundle& bundle, Op op, std::span<const Value> operands) {
    const Value& first = operands.front();
    const Value& last = operands.back();
    switch (op) {
    case Op::Not: return !as<bool>(first);
    case Op::Negate: return arithmetic(Op::Multiply, first, -1);
    case Op::Abs: return less(bundle, first, 0) ? arithmetic(Op::Multiply, first, -1) : first;
    case Op::Floor:
    case Op::Ceil:
    case Op::Round: return to_whole(op, first);
    case Op::Equal: return equal(bundle, first, last);
    case Op::NotEqual: return !equal(bundle, first, last);
    case Op::Less: return less(bundle, first, last);
    case Op::LessEqual: return !less(bundle, last, first);
    case Op::Greater: return less(bundle, last, first);
    case Op::GreaterEqual: return !less(bundle, first, last);
    case Op::In:
    case Op::NotIn: return is_in(as_set(first), as<SetValue>(last)) == (op == Op::In);
    case Op::Count: return static_cast<std::int32_t>(as<SetValue>(first).cases.size());
    case Op::Vec2: return Vec2{to_float(first), to_float(last)};
    case Op::Vec3: return Vec3{to_float(first), to_float(operands[1]), to_float(last)};
    case Op::Clamp:
        if (less(bundle, last, operands[1])) {
            throw Fault("the low end of `clamp` is above its high end");
        }
        return arithmetic(Op::Min, arithmetic(Op::Max, first, operands[1]), last);
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder:
    case Op::Min:
    case Op::Max: return arithmetic(op, first, last);
    case Op::Done:
    case Op::Random:
    case Op::And:
    case Op::Or:
    case PLOTC_OTHER_OPS: break;
    }
    throw Fault("an operation is used where a constant is needed");
}

} // namespace plotc
