#include "yarn/coder.hpp"

#include "sema/literals.hpp"
#include "yarn/standard_functions.hpp"

#include <bit>
#include <fmt/core.h>

namespace plotc::yarn {
namespace {

/// Yarn evaluates both sides of `and` and `or`, and compares as IEEE 754 does.
Instruction instruction_for(Sign sign, TypeId type) {
    switch (sign) {
    case Sign::Negate: return instruction_of(YarnOp::Negate);
    case Sign::Not: return {Op::Not};
    case Sign::Multiply: return instruction_of(YarnOp::Multiply);
    case Sign::Divide: return instruction_of(YarnOp::Divide);
    case Sign::Remainder: return instruction_of(YarnOp::Remainder);
    case Sign::Add: return type == TypeId::String ? Instruction{Op::Add} : instruction_of(YarnOp::Add);
    case Sign::Subtract: return instruction_of(YarnOp::Subtract);
    case Sign::Less: return {Op::Less};
    case Sign::LessEqual: return instruction_of(YarnOp::LessEqual);
    case Sign::Greater: return {Op::Greater};
    case Sign::GreaterEqual: return instruction_of(YarnOp::GreaterEqual);
    case Sign::Equal: return {Op::Equal};
    case Sign::And: return instruction_of(YarnOp::Both);
    case Sign::Or: return instruction_of(YarnOp::Either);
    case Sign::NotEqual:
    case Sign::Xor:
    case Sign::None: break;
    }
    return {Op::NotEqual};
}

const std::string* text_in(const std::optional<Value>& constant) {
    return constant ? std::get_if<std::string>(&*constant) : nullptr;
}

} // namespace

void Coder::constant(const Value& value) { out_.add_constant(value); }

void Coder::discard_code(const Operand& operand) {
    out_.code.resize(operand.first_instruction);
    out_.strings.resize(operand.first_string);
}

void Coder::convert(Operand& operand, Passing passing) {
    if (const std::optional<EnumId> id = program_.enum_of(operand.type); id && passing != Passing::AsItIs) {
        const std::vector<Value>& values = program_.raw_values[*id];
        operand.type = program_.raw_type(operand.type);
        if (operand.constant) {
            discard_code(operand);
            constant(*(operand.constant = values[as<EnumValue>(*operand.constant).index]));
        } else {
            std::ranges::for_each(values, [&](const Value& value) { constant(value); });
            out_.code.push_back({Op::Yarn, raw(YarnOp::Pick), static_cast<std::uint32_t>(values.size() + 1)});
        }
    }
    if (passing == Passing::Whole) {
        out_.code.push_back(instruction_of(YarnOp::ToWhole));
    }
}

std::optional<NodeId> Coder::find_node(std::string_view title, Slice where, NameRole role) {
    if (const NodeId* node = program_.titles().find(title)) {
        // A constant such as `string("Start")` gives a title without being one.
        if (const Slice name = without_quotes(unit_.file, where); unit_.view(name) == title) {
            out_.references.push_back({Symbol::Is::Node, role, raw(*node), unit_.span(name)});
        }
        return *node;
    }
    if (program_.story.names.excuses(title)) {
        return std::nullopt;
    }
    Diagnostic& diagnostic =
        report(diagnostics_, Rule::DanglingLink, unit_.span(where), fmt::format("no node is titled `{}`", title));
    if (const auto nearest = program_.titles().nearest(title)) {
        diagnostic.with_help(did_you_mean(nearest->name));
        out_.likely_targets.push_back({none<GraphId>, {InstanceId{raw(program_.graph)}, nearest->value}});
    } else {
        diagnostic.with_help("add a node with that `title:`; if it was renamed, write its new title here");
    }
    return std::nullopt;
}

void Coder::ask_about_node(YarnOp op, const Operand& title) {
    const std::string* name = text_in(title.constant);
    const std::optional<NodeId> node = name != nullptr ? find_node(*name, title.slice, NameRole::Reads) : std::nullopt;
    if (!node) {
        out_.code.push_back(instruction_of(op));
        return;
    }
    discard_code(title);
    const NodeFacts& facts = program_[*node];
    if (op == YarnOp::Visits && !facts.is_untracked) {
        out_.code.insert(out_.code.end(), {{Op::Link, raw(*node), raw(none<InstanceId>)}, {Op::Visits}});
    } else if (op == YarnOp::Visits) {
        constant(0);
    } else if (facts.has_content != none<VariableId>) {
        out_.code.push_back({Op::Get, raw(facts.has_content), raw(none<InstanceId>)});
    } else {
        constant(true);
    }
}

void Coder::check_format(const Operand& format) {
    try {
        if (const std::string* text = text_in(format.constant)) {
            format_like_dotnet(program_.bundle, *text, 1.0F);
        }
    } catch (const Fault& fault) {
        report(diagnostics_, Rule::SuspiciousText, unit_.span(format.slice), fault.what())
            .with_help("plotc's runtimes know `{0}`, and after a colon `F2`, `N2`, `P2` or a picture such as `0.##`");
    }
}

void Coder::call(const Meaning& meaning, std::span<const Operand> arguments, Operand& result) {
    if (!meaning.is_standard) {
        out_.code.push_back({Op::Call, meaning.target});
        return;
    }
    const StandardFunction& function = standard_functions.at(meaning.target);
    if (function.op == YarnOp::ToText && text_in(arguments.front().constant) != nullptr) {
        result.constant = arguments.front().constant;
    } else if (function.op != YarnOp::Visits && function.op != YarnOp::HasContent) {
        out_.code.push_back(instruction_of(function.op));
    } else {
        ask_about_node(function.op, arguments.front());
    }
    if (function.op == YarnOp::Visits && function.result == TypeId::Bool) {
        out_.code.insert(out_.code.end(), {{Op::Int, 0}, {Op::Greater}});
    } else if (function.op == YarnOp::Format) {
        check_format(arguments.front());
    }
}

void Coder::operate(Sign sign, std::span<const Operand> operands, Operand& result) {
    const std::string* left = text_in(operands.front().constant);
    const std::string* right = text_in(operands.back().constant);
    if (sign == Sign::Add && left != nullptr && right != nullptr) {
        discard_code(result);
        constant(*(result.constant = *left + *right));
    } else {
        out_.code.push_back(instruction_for(sign, result.type));
    }
}

void Coder::number(const Term& term) {
    const std::optional<Value> value = read_number(unit_.view(term.slice), Kind::Float).value;
    if (!value) {
        report(diagnostics_, Rule::OutOfRange, unit_.span(term.slice), "this number is too large or too small to hold")
            .with_help("write a number nearer to 1");
    }
    constant(value.value_or(0.0F));
}

void Coder::take(std::uint32_t index) {
    const Term& term = unit_.script.terms[index];
    const Meaning& meaning = unit_.meanings[index];
    const std::span<const Operand> operands = std::span(stack_).last(term.operands());
    Operand result{meaning.type, term.slice, out_.code.size(), out_.strings.size()};
    if (!operands.empty()) {
        result.slice.begin = std::min(term.slice.begin, operands.front().slice.begin);
        result.first_instruction = operands.front().first_instruction;
        result.first_string = operands.front().first_string;
    }
    const std::optional<EnumId> enumeration = program_.enum_of(meaning.type);
    if (meaning.type == TypeId::Mistake || (term.is == Term::Is::Member && !enumeration)) {
        // The story will not be played, but the lints read its code, which must leave one value.
        discard_code(result);
        out_.code.push_back(instruction_of(YarnOp::Random));
    } else if (term.is == Term::Is::Number) {
        number(term);
    } else if (term.is == Term::Is::Bool) {
        constant(unit_.view(term.slice) == "true");
    } else if (term.is == Term::Is::String) {
        constant(*(result.constant = unquote(unit_.view(term.slice))));
    } else if (term.is == Term::Is::Member) {
        constant(*(result.constant = EnumValue{*enumeration, meaning.target}));
    } else if (term.is == Term::Is::Variable) {
        out_.code.push_back({Op::Get, meaning.target, raw(none<InstanceId>)});
        if (program_.bundle.variables[VariableId{meaning.target}].type.kind == Kind::Text) {
            out_.code.push_back(instruction_of(YarnOp::ToText));
        }
    } else if (term.is == Term::Is::Call) {
        call(meaning, operands, result);
    } else {
        operate(term.sign, operands, result);
    }
    convert(result, meaning.passing);
    stack_.resize(stack_.size() - operands.size());
    stack_.push_back(std::move(result));
}

void Coder::expression(Range terms, Passing passing) {
    stack_.clear();
    for (std::uint32_t index = terms.begin; index < terms.end; ++index) {
        take(index);
    }
    convert(stack_.back(), passing);
}

bool Coder::conditions_of(const NodeSyntax& node) {
    bool has_code = false;
    for (const When& when : node.whens.of(unit_.script.whens)) {
        if (!when.condition.empty()) {
            expression(when.condition);
            if (std::exchange(has_code, true)) {
                out_.code.push_back(instruction_of(YarnOp::Both));
            }
        }
    }
    return has_code;
}

void Coder::assignment(const Statement& statement, VariableId variable) {
    if (statement.assigns != Sign::None) {
        out_.code.push_back({Op::Get, raw(variable), raw(none<InstanceId>)});
    }
    expression(statement.terms);
    if (statement.assigns != Sign::None) {
        out_.code.push_back(instruction_for(statement.assigns, program_.variables[variable].type));
    }
    if (program_.bundle.variables[variable].type.kind == Kind::Int) {
        out_.code.push_back(instruction_of(YarnOp::ToWhole));
    }
}

bool Coder::destination(const Statement& statement) {
    std::optional<NodeId> node;
    if (statement.terms.empty()) {
        node = find_node(unit_.view(statement.name), statement.name, NameRole::Links);
    } else {
        expression({statement.terms.begin, statement.terms.end - 1});
        const Operand& title = stack_.back();
        if (text_in(title.constant) == nullptr) {
            out_.code.push_back(instruction_of(YarnOp::Link));
            return true;
        }
        discard_code(title);
        node = find_node(*text_in(title.constant), title.slice, NameRole::Links);
    }
    if (node) {
        out_.code.push_back({Op::Link, raw(*node), raw(none<InstanceId>)});
    }
    return node.has_value();
}

std::vector<Hole> holes_in(const Unit& unit, Range terms, Slice slice) {
    std::vector<Hole> holes;
    for (std::uint32_t first = terms.begin, index = first; index < terms.end; ++index) {
        if (const Term& term = unit.script.terms[index]; term.is == Term::Is::Placeholder) {
            if (term.slice.begin >= slice.begin && term.slice.end <= slice.end) {
                holes.push_back({term.slice, {first, index}, unit.meanings[index].type});
            }
            first = index + 1;
        }
    }
    return holes;
}

void Coder::format(std::string pattern, std::span<const Hole> holes) {
    for (const Hole& hole : holes) {
        expression(hole.terms, Passing::Raw);
        if (program_.raw_type(hole.type) != TypeId::String) {
            out_.code.push_back(instruction_of(YarnOp::ToText));
        }
    }
    out_.strings.push_back(std::move(pattern));
    out_.code.push_back(
        {Op::Format, static_cast<std::uint32_t>(out_.strings.size() - 1), static_cast<std::uint32_t>(holes.size())});
}

} // namespace plotc::yarn
