// The types that operators and built-in functions take and give, and the folding of constants.
#include "plotc/operators.hpp"
#include "runtime/op_cases.hpp"
#include "sema/compiler.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

bool is_vector(const Type& type) { return type.kind == Kind::Vec2 || type.kind == Kind::Vec3; }

/// Whether `part` is a case or a set of the enum that `whole` is a set of.
bool can_be_in(const Type& part, const Type& whole) {
    return whole.kind == Kind::Set && (part.kind == Kind::Set || part.kind == Kind::Enum) && part.which == whole.which;
}

bool can_equal(const Operand& left, const Operand& right) {
    const auto is_text_and_literal = [](const Operand& a, const Operand& b) {
        return a.type.kind == Kind::Text && b.form == Operand::Form::StringLiteral;
    };
    return left.type.same_as(right.type) || (left.type.is_number() && right.type.is_number()) ||
           is_text_and_literal(left, right) || is_text_and_literal(right, left);
}

std::string_view verb_of(Op op) {
    if (operator_of(op).is == OpClass::Comparison) {
        return "compare";
    }
    if (op == Op::Add || op == Op::Subtract) {
        return op == Op::Add ? "add" : "subtract";
    }
    return op == Op::Multiply ? "multiply" : (op == Op::Divide || op == Op::Remainder ? "divide" : "");
}

} // namespace

Operand Compiler::combine(std::span<const Operand> operands, Slice slice) const {
    Operand result = begin(slice);
    if (!operands.empty()) {
        result.first_instruction = operands.front().first_instruction;
        result.first_string = operands.front().first_string;
    }
    for (const Operand& operand : operands) {
        result.needs = std::max(result.needs, operand.needs);
    }
    return result;
}

Type Compiler::result_of(Op op, std::span<const Operand> operands) const {
    const auto all = [&](auto test) { return std::ranges::all_of(operands, test, &Operand::type); };
    const auto when = [](bool holds, Kind kind) { return Type{holds ? kind : Kind::Unknown}; };
    const Type& left = operands.front().type;
    const Type& right = operands.back().type;
    const bool numbers = all([](const Type& type) { return type.is_number(); });
    const bool ints = all([](const Type& type) { return type.kind == Kind::Int; });
    const Type arithmetic = when(numbers, ints ? Kind::Int : Kind::Float);
    if ((op == Op::Add || op == Op::Subtract) && can_be_in(right, left)) {
        return left;
    }
    if (op == Op::Add && can_be_in(left, right)) {
        return right;
    }
    switch (op) {
    case Op::In:
    case Op::NotIn: return when(can_be_in(left, right), Kind::Bool);
    case Op::Count: return when(left.kind == Kind::Set, Kind::Int);
    case Op::And:
    case Op::Or:
    case Op::Not: return when(all([](const Type& type) { return type.kind == Kind::Bool; }), Kind::Bool);
    case Op::Floor:
    case Op::Ceil:
    case Op::Round: return when(numbers, Kind::Int);
    case Op::Random: return when(ints, Kind::Int);
    case Op::Vec2: return when(numbers, Kind::Vec2);
    case Op::Vec3: return when(numbers, Kind::Vec3);
    case Op::Equal:
    case Op::NotEqual: return when(can_equal(operands.front(), operands.back()), Kind::Bool);
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual: return when(numbers || (left.kind == Kind::Enum && left.same_as(right)), Kind::Bool);
    case Op::Add:
        return left.same_as(right) && (left.kind == Kind::String || is_vector(left)) ? Type{left.kind} : arithmetic;
    case Op::Negate:
    case Op::Subtract: return left.same_as(right) && is_vector(left) ? Type{left.kind} : arithmetic;
    case Op::Multiply:
        if (left.is_number() && is_vector(right)) {
            return {right.kind};
        }
        [[fallthrough]];
    case Op::Divide: return is_vector(left) && right.is_number() ? Type{left.kind} : arithmetic;
    case Op::Abs:
    case Op::Remainder:
    case Op::Min:
    case Op::Max:
    case Op::Clamp: return arithmetic;
    case Op::Done:
    case PLOTC_OTHER_OPS: break; // These have rules of their own, and do not come here.
    }
    return {};
}

void Compiler::report_operands(Op op, std::span<const Operand> operands, Slice slice) {
    const Type& left = operands.front().type;
    const Type& right = operands.back().type;
    if (op == Op::Count || ((op == Op::In || op == Op::NotIn) && right.kind != Kind::Set)) {
        scope_
            .report(Rule::TypeMismatch, operands.back().slice,
                    fmt::format("a set is needed here, but this is {}", describe(scope_.bundle, right)))
            .with_help(op == Op::Count ? "`count` tells how many cases a set holds"
                                       : "write a set after `in`, as in `Knife in found` or `mood in set(Calm, Glad)`");
        return;
    }
    if (op == Op::In || op == Op::NotIn) {
        scope_
            .report(Rule::TypeMismatch, operands.front().slice,
                    fmt::format("{} is never in {}", describe(scope_.bundle, left), describe(scope_.bundle, right)))
            .with_help("write one of " + list_names(scope_.names.cases[EnumId{right.which}].all()) +
                       ", or a set of them");
        return;
    }
    if (const std::string_view verb = verb_of(op); !verb.empty()) {
        Diagnostic& diagnostic = scope_.report(
            Rule::TypeMismatch, slice,
            fmt::format("cannot {} {} and {}", verb, describe(scope_.bundle, left), describe(scope_.bundle, right)));
        if (op == Op::Add && (left.kind == Kind::String || right.kind == Kind::String)) {
            diagnostic.with_help("put the value inside the string, as in `\"You have {gold} coins\"`");
        } else if (left.kind == Kind::Set || right.kind == Kind::Set) {
            diagnostic.with_help(
                verb == "compare"
                    ? "sets of one enum are compared with `==`, `!=` and `in`; `count(...)` gives a set's size"
                    : "`+` and `-` give a set cases of its own enum, or take them out");
        } else if (op == Op::Add && left.kind == Kind::Enum && left.same_as(right)) {
            diagnostic.with_help("to have both, write `set(one, other)`, and keep it in a `set of " +
                                 scope_.bundle.spell(left) + "`");
        } else if (verb == "compare" && left.kind == Kind::Bool && right.is_number()) {
            diagnostic.with_help("write `a < b and b < c` for a range, and a bool alone to test it");
        } else if (verb == "compare" && left.kind == Kind::Enum && !left.same_as(right)) {
            diagnostic.with_help("compare it with one of " + list_names(scope_.names.cases[EnumId{left.which}].all()) +
                                 ", with no quotes");
        } else {
            diagnostic.with_help(op == Op::Equal || op == Op::NotEqual ? "both sides must be of the same type"
                                                                       : "this works on numbers");
        }
        return;
    }
    const bool is_logic = op == Op::And || op == Op::Or || op == Op::Not;
    const Type wanted{is_logic ? Kind::Bool : (op == Op::Random ? Kind::Int : Kind::Float)};
    const Operand& wrong = *std::ranges::find_if(operands, [&](const Operand& operand) {
        return wanted.kind == Kind::Float ? !operand.type.is_number() : operand.type.kind != wanted.kind;
    });
    scope_
        .report(Rule::TypeMismatch, wrong.slice,
                fmt::format("{} is needed here, but this is {}", describe(scope_.bundle, wanted),
                            describe(scope_.bundle, wrong.type)))
        .with_help(is_logic ? "write a whole comparison on each side, as in `gold > 0 and hour < 6`"
                            : "write " + describe(scope_.bundle, wanted));
}

void Compiler::fold(Op op, std::span<const Operand> operands, Operand& result) {
    // A text must wait for the player's language, and a link for its instance.
    const auto is_known = [](const Operand& operand) {
        return operand.constant && operand.type.kind != Kind::Text && operand.type.kind != Kind::Link;
    };
    const bool all_known = std::ranges::all_of(operands, is_known);
    const bool is_division = op == Op::Divide || op == Op::Remainder;
    if (!all_known && !(is_division && is_known(operands.back()))) {
        return;
    }
    std::vector<Value> values;
    for (const Operand& operand : operands) {
        values.push_back(is_known(operand) ? *operand.constant : Value(0)); // any dividend shows a zero divisor
    }
    try {
        if (op == Op::Random) {
            if (as<std::int32_t>(values[0]) > as<std::int32_t>(values[1])) {
                throw Fault("the low end of `random` is above its high end");
            }
            return;
        }
        const bool is_logic = op == Op::And || op == Op::Or;
        Value value =
            is_logic ? values[as<bool>(values[0]) == (op == Op::Or) ? 0 : 1] : compute(scope_.bundle, op, values);
        if (all_known) {
            out_.code.resize(result.first_instruction);
            out_.strings.resize(std::min(result.first_string, out_.strings.size()));
            result = constant(std::move(value), result.type, result.slice);
        }
    } catch (const Fault& fault) {
        scope_.report(Rule::OutOfRange, result.slice, fault.what())
            .with_help("change the numbers; they are constants, so this could never be computed");
        result.type = {};
    }
}

Operand Compiler::operate(Op op, std::span<Operand> operands, Slice slice) {
    // In `Angry == mood` and `mood == Angry`, the side that is a variable tells what the other is.
    Operand& left = operands.front();
    Operand& right = operands.back();
    // Of two that are both open, a set with members can tell by itself.
    const bool right_leads = is_open(left) && (left.members.empty() || !is_open(right));
    Operand& leader = right_leads ? right : left;
    Operand& follower = right_leads ? left : right;
    const bool compares = verb_of(op) == "compare";
    const bool joins = op == Op::Add || op == Op::Subtract;
    settle(leader, {});
    if (leader.failed() && is_open(follower) && (compares || (joins && follower.form == Operand::Form::OpenSet))) {
        follower.form = Operand::Form::Settled;
    }
    const bool tells =
        compares || (joins && (leader.type.kind == Kind::Set || follower.form == Operand::Form::OpenSet));
    for (Operand& operand : operands) {
        settle(operand, tells ? leader.type : Type{});
    }
    Operand result = combine(operands, slice);
    if (op == Op::And || op == Op::Or) {
        out_.code[shortcuts_.back()].a = static_cast<std::uint32_t>(out_.code.size() - shortcuts_.back() - 1);
        shortcuts_.pop_back();
    } else {
        result = emit(std::move(result), {op});
    }
    if (std::ranges::any_of(operands, &Operand::failed)) {
        return result;
    }
    result.type = result_of(op, operands);
    if (result.failed()) {
        report_operands(op, operands, slice);
    } else {
        result.needs = op == Op::Random ? Needs::State : result.needs;
        fold(op, operands, result);
    }
    return result;
}

} // namespace plotc
