#include "sema/compiler.hpp"

#include "base/hash.hpp"
#include "sema/patterns.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

std::string mismatch_help(const Scope& scope, const Operand& operand, const Type& wanted) {
    const std::string_view written = scope.view(operand.slice);
    const Kind given = operand.type.kind;
    if (wanted.kind == Kind::Bool && operand.type.is_number() && !operand.constant) {
        return fmt::format("compare it with something, as in `{} > 0`", written);
    }
    if (wanted.kind == Kind::Int && given == Kind::Float) {
        return "make it whole with `round(...)`, `floor(...)` or `ceil(...)`, or declare a `float`";
    }
    if (wanted.kind == Kind::String || wanted.kind == Kind::Text) {
        return operand.constant && given != Kind::String ? fmt::format("put it in quotes: `\"{}\"`", written)
                                                         : fmt::format("put it in a string: `\"{{{}}}\"`", written);
    }
    if (wanted.kind == Kind::Enum) {
        return "write one of " + list_names(scope.names.cases[EnumId{wanted.which}].all()) + ", with no quotes";
    }
    if (wanted.kind == Kind::Set) {
        return given == Kind::Enum ? fmt::format("write `set({})`; to add it to a set, write `+=`", written)
                                   : "write its cases like `set(Knife, Letter)`, or `set()` for none";
    }
    if (wanted.kind == Kind::Bool && given == Kind::Set) {
        return fmt::format("write `count({0}) > 0`, or test for a case with `in {0}`", written);
    }
    if (wanted.kind == Kind::Bool) {
        return "write `true`, `false` or a comparison, with no quotes";
    }
    return wanted.is_number() ? "write a number in digits, with no quotes" : "write " + describe(scope.bundle, wanted);
}

} // namespace

std::uint64_t text_seed_of(std::initializer_list<std::string_view> parts) {
    std::uint64_t seed = 0;
    for (const std::string_view part : parts) {
        seed = hash_text(seed, part);
    }
    return seed;
}

Operand Compiler::begin(Slice slice) const {
    Operand operand;
    operand.slice = slice;
    operand.first_instruction = out_.code.size();
    operand.first_string = out_.strings.size();
    return operand;
}

Operand Compiler::emit(Operand operand, Instruction instruction) {
    operand.last_instruction = out_.code.size();
    out_.code.push_back(instruction);
    return operand;
}

Operand Compiler::failure(Slice slice) { return emit(begin(slice), {Op::Bool}); }

Operand Compiler::constant(Value value, const Type& type, Slice slice) {
    Operand operand = begin(slice);
    operand.type = type;
    out_.add_constant(value);
    operand.last_instruction = out_.code.size() - 1;
    operand.constant = std::move(value);
    return operand;
}

Operand Compiler::number(Slice slice, bool negated) {
    // The lowest int has no positive twin to negate.
    const bool is_lowest = negated && scope_.view(slice) == "2147483648";
    const Number read = is_lowest ? Number{2147483648.0F} : read_number(scope_.view(slice), Kind::Unknown);
    if (!read.value) {
        scope_
            .report(Rule::OutOfRange, slice,
                    fmt::format("the number `{}` is too large or too small to hold", scope_.view(slice)))
            .with_help("an int goes up to 2147483647; for a larger number, write a float, as in `3e9`");
        return failure(slice);
    }
    if (is_lowest) {
        return constant(std::numeric_limits<std::int32_t>::min(), {Kind::Int}, slice);
    }
    return constant(*read.value, {std::holds_alternative<float>(*read.value) ? Kind::Float : Kind::Int}, slice);
}

Operand Compiler::finish_string(Slice whole, Slice inner, std::span<const Mark> marks, std::span<Operand> holes) {
    Operand result = combine(holes, whole);
    std::vector<Value> values;
    for (const Operand& hole : holes) {
        // A text must wait for the player's language, and a link for its instance.
        if (hole.constant && hole.type.kind != Kind::Text && hole.type.kind != Kind::Link) {
            values.push_back(*hole.constant);
        }
    }
    if (holes.empty()) {
        result = constant(unescape(scope_.view(inner)), {Kind::String}, whole);
    } else {
        Pattern pattern = make_pattern(scope_, inner, marks, holes);
        out_.strings.push_back(std::move(pattern.text));
        result = emit(std::move(result), {Op::Format, static_cast<std::uint32_t>(out_.strings.size() - 1),
                                          static_cast<std::uint32_t>(holes.size())});
        result.type.kind =
            !pattern.is_sound || std::ranges::any_of(holes, &Operand::failed) ? Kind::Unknown : Kind::String;
        try {
            result.constant = pattern.is_sound && values.size() == holes.size()
                                  ? std::optional<Value>(fill(scope_.bundle, out_.strings.back(), values))
                                  : std::nullopt;
        } catch (const Fault& fault) {
            scope_.report(Rule::OutOfRange, whole, fault.what()).with_help("make it shorter");
            result.type = {};
        }
    }
    result.form = Operand::Form::StringLiteral;
    return result;
}

Operand Compiler::string(Slice whole, Slice inner, Range terms) {
    const std::vector<Mark> marks = marks_in(scope_.ast, terms);
    std::vector<Operand> holes = placeholders(marks);
    return finish_string(whole, inner, marks, holes);
}

void Compiler::take_all(Range terms) {
    for (std::uint32_t i = terms.begin; i < terms.end; ++i) {
        take(i, i + 1 < terms.end ? &scope_.ast.terms[i + 1] : nullptr);
    }
}

std::vector<Operand> Compiler::pop_from(std::size_t height) {
    std::vector<Operand> top(std::make_move_iterator(stack_.begin() + static_cast<std::ptrdiff_t>(height)),
                             std::make_move_iterator(stack_.end()));
    stack_.resize(height);
    return top;
}

std::vector<Operand> Compiler::placeholders(std::span<const Mark> marks) {
    const std::size_t height = stack_.size();
    for (const Mark& mark : marks) {
        take_all({mark.terms.begin, mark.terms.end + 1});
    }
    return pop_from(height);
}

void Compiler::replace_top(std::size_t count, Operand result) {
    stack_.resize(stack_.size() - count);
    stack_.push_back(std::move(result));
}

void Compiler::take(std::uint32_t index, const Term* next) {
    const Term& term = scope_.ast.terms[index];
    const auto close_list = [&] {
        const std::span<Operand> operands = std::span(stack_).subspan(openings_.back().height);
        openings_.pop_back();
        return operands;
    };
    switch (term.is) {
    case Term::Is::Number: stack_.push_back(number(term.slice, next != nullptr && next->op == Op::Negate)); break;
    case Term::Is::Name:
    case Term::Is::Word:
        stack_.push_back(failure(term.slice));
        stack_.back().form = term.is == Term::Is::Name ? Operand::Form::Name : Operand::Form::Word;
        break;
    case Term::Is::Member: stack_.push_back(member(term.slice)); break;
    case Term::Is::Opening: openings_.push_back({stack_.size(), index, open_parts_.size()}); break;
    case Term::Is::String: {
        const std::vector<Mark> marks = marks_in(scope_.ast, {openings_.back().term + 1, index});
        const std::span<Operand> holes = close_list();
        replace_top(holes.size(), finish_string(term.slice, {term.slice.begin + 1, term.slice.end - 1}, marks, holes));
        break;
    }
    case Term::Is::Call: {
        const std::span<Operand> arguments = close_list();
        replace_top(arguments.size(), call(term.slice, arguments));
        break;
    }
    case Term::Is::FormStart:
    case Term::Is::Count:
    case Term::Is::FormEnd:
    case Term::Is::SelectorEnd: break;
    case Term::Is::Placeholder:
    case Term::Is::Selector:
    case Term::Is::Condition:
    case Term::Is::Order:
    case Term::Is::Bar:
    case Term::Is::PartsEnd: take_mark(term); break;
    case Term::Is::Group:
        if (stack_.back().form != Operand::Form::Name && stack_.back().form != Operand::Form::OpenSet &&
            stack_.back().form != Operand::Form::Place) {
            settle(stack_.back(), {});
            stack_.back().slice = term.slice;
        }
        break;
    case Term::Is::Shortcut:
        shortcuts_.push_back(out_.code.size());
        out_.code.push_back({term.op});
        break;
    case Term::Is::Operation: {
        if (term.op == Op::Negate && scope_.view(stack_.back().slice) == "2147483648") {
            stack_.back().slice = term.slice; // read with its sign already
            break;
        }
        const std::span<Operand> operands = std::span(stack_).last(term.op == Op::Not || term.op == Op::Negate ? 1 : 2);
        replace_top(
            operands.size(),
            operate(term.op, operands, {std::min(term.slice.begin, operands.front().slice.begin), term.slice.end}));
    }
    }
}

Operand Compiler::expression(Range terms, const Type& hint) {
    take_all(terms);
    Operand result = std::move(stack_.back());
    stack_.pop_back();
    settle(result, hint);
    return result;
}

Operand Compiler::expression(Range terms, const Wanted& wanted) {
    const bool is_bare_name = terms.size() == 1 && scope_.ast.terms[terms.begin].is == Term::Is::Name;
    if (wanted.type.kind == Kind::Unknown && !is_bare_name) {
        take_all(terms);
        Operand result = std::move(pop_from(stack_.size() - 1).front());
        if (result.form != Operand::Form::OpenSet) { // Its enum may be the type that could not be resolved.
            settle(result, {});
        }
        result.type = {};
        result.form = Operand::Form::Settled;
        return result;
    }
    if (wanted.type.kind == Kind::Unknown) {
        // It may be a case of the type that could not be resolved.
        out_.suggested_names.emplace_back(scope_.view(scope_.ast.terms[terms.begin].slice));
        return failure(scope_.ast.terms[terms.begin].slice);
    }
    Operand result = expression(terms, wanted.type);
    convert(result, wanted);
    return result;
}

void Compiler::make_text(Operand& operand) {
    Instruction& last = out_.code[operand.last_instruction];
    const bool is_plain = last.op == Op::String;
    const std::string& pattern =
        out_.patterns.emplace_back(is_plain ? literal_pattern(out_.strings[last.a]) : out_.strings[last.a]);
    if (last.a + 1 == out_.strings.size()) {
        out_.strings.pop_back();
    }
    const TextId text = out_.add_text(LineId::derived(hash_word(text_seed_, texts_made_++)), pattern);
    last = {is_plain ? Op::Text : Op::FormatText, raw(text), last.b};
    operand.type = {Kind::Text};
    operand.constant = is_plain ? std::optional<Value>(text) : std::nullopt;
}

void Compiler::convert(Operand& operand, const Wanted& wanted) {
    settle(operand, wanted.type);
    if (operand.failed() || wanted.type.kind == Kind::Unknown) {
        operand.type = {};
        return;
    }
    if (operand.form == Operand::Form::StringLiteral && wanted.type.kind == Kind::Text) {
        make_text(operand);
    } else if (operand.form == Operand::Form::StringLiteral && is_named_kind(wanted.type.kind) &&
               out_.code[operand.last_instruction].op == Op::String) {
        const std::string name = as<std::string>(*operand.constant);
        operand.type = {};
        fill_named(operand, name, wanted.type);
    } else if (wanted.type.kind == Kind::Actor && operand.type.kind == Kind::Int && operand.constant) {
        operand.type = {Kind::Actor};
    }
    operand.form = Operand::Form::Settled;
    const bool widens = wanted.type.kind == Kind::Float && operand.type.kind == Kind::Int;
    if (!operand.failed() && !widens && !operand.type.same_as(wanted.type)) {
        const std::string needs =
            wanted.holder.empty() ? "a condition must be" : fmt::format("`{}` takes", wanted.holder);
        scope_
            .report(wanted.mismatch, operand.slice,
                    fmt::format("{} {}, but this is {}", needs, describe(scope_.bundle, wanted.type),
                                describe(scope_.bundle, operand.type)))
            .with_help(mismatch_help(scope_, operand, wanted.type));
        operand.type = {};
    } else if (operand.constant && wanted.type.is_number()) {
        try {
            operand.constant = fit(scope_.bundle, *operand.constant, wanted.type, wanted.holder);
            operand.type = wanted.type;
        } catch (const Fault& fault) {
            scope_.report(Rule::OutOfRange, operand.slice, fault.what()).with_help("write a value within the range");
            operand.type = {};
        }
    }
}

void Compiler::note_use(const Operand& operand, std::uint32_t parameter, ActorEffect effect) {
    const bool is_known = operand.constant || operand.param != none<VariableId>;
    if (is_known && (operand.type.kind == Kind::Actor || operand.type.kind == Kind::Link)) {
        out_.uses.push_back({none<StepId>, parameter, operand.type.kind, effect, scope_.span(operand.slice),
                             operand.constant.value_or(false), operand.param});
    }
}

} // namespace plotc
