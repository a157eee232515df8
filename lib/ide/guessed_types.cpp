// The types that a declaration needs if the uses that are written already are to fit it.
#include "ide/line_reading.hpp"
#include "ide/mending.hpp"
#include "sema/literals.hpp"
#include "sema/scope.hpp"

#include <fmt/core.h>

namespace plotc::ide::mending {
namespace {

Type without_range(const Type& type) {
    const bool is_numbered =
        type.kind == Kind::Enum || type.kind == Kind::Set || type.kind == Kind::Asset || type.kind == Kind::State;
    return is_numbered && type.which == typing::any_enum ? Type{} : Type{type.kind, is_numbered ? type.which : 0};
}

GuessedInputs::Given given_as(const typing::Surroundings& around, std::string_view expression) {
    const bool is_variable = around.find_variable(expression) != none<VariableId> ||
                             std::ranges::count(around.parameters, expression, &typing::GivenName::name) > 0;
    return {std::string(is_variable ? expression.substr(expression.find('.') + 1) : ""),
            without_range(typing::type_of_expression(around, expression))};
}

/// The type of a case that only one enum has.
Type type_of_case(const Story& story, std::string_view name) {
    Type found;
    std::size_t count = 0;
    for (const EnumId id : story.names.cases.ids()) {
        if (story.names.cases[id].contains(name)) {
            found = ++count == 1 ? Type{Kind::Enum, raw(id)} : Type{};
        }
    }
    return found;
}

} // namespace

Type common_type(const Type& first, const Type& second) {
    if (first.kind == Kind::Unknown || (first.kind == Kind::Int && second.kind == Kind::Float) ||
        (first.kind == Kind::String && second.kind == Kind::Text)) {
        return second;
    }
    return first;
}

std::string first_value_of(const Bundle& bundle, const Type& type) {
    switch (type.kind) {
    case Kind::Bool: return "false";
    case Kind::Int: return "0";
    case Kind::Float: return "0.0";
    case Kind::Vec2: return "vec2(0, 0)";
    case Kind::Vec3: return "vec3(0, 0, 0)";
    case Kind::Set: return "set()";
    case Kind::Actor: return "-1";
    case Kind::Enum: {
        const std::vector<EnumCase>& cases = bundle.enums[EnumId{type.which}].cases;
        return cases.empty() ? "0" : cases.front().name;
    }
    default: return "\"\"";
    }
}

/// Where the uses disagree it takes a string, as any bare text can be read as one.
void GuessedInputs::add_use(std::span<const Given> arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (i == inputs_.size()) {
            inputs_.push_back(arguments[i]);
        }
        const Type& known = inputs_[i].type;
        const Type& given = arguments[i].type;
        const bool agree = known.same_as(given) || (known.is_number() && given.is_number()) ||
                           known.kind == Kind::Unknown || given.kind == Kind::Unknown;
        inputs_[i].type = agree ? common_type(known, given) : Type{Kind::String};
    }
    const auto empty = std::ranges::find(arguments, true, &Given::is_empty);
    fewest_ = std::min(fewest_, static_cast<std::size_t>(empty - arguments.begin()));
}

std::string GuessedInputs::spelt(const Bundle& bundle) const {
    std::string text;
    NameSet taken;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        const Type type = inputs_[i].type.kind == Kind::Unknown ? Type{Kind::String} : inputs_[i].type;
        std::string name = inputs_[i].name;
        for (std::size_t number = i + 1; name.empty() || !taken.add(name).second; ++number) {
            name = inputs_.size() == 1 ? "value" : fmt::format("value{}", number);
        }
        text += fmt::format("{}{}: {}", i == 0 ? "" : ", ", name, bundle.spell(type));
        text += i >= fewest_ ? " = " + first_value_of(bundle, type) : "";
    }
    return "(" + text + ")";
}

std::optional<std::vector<GuessedInputs::Given>> arguments_after(const Compilation& compilation, Span name) {
    const typing::Surroundings around = surroundings_at(compilation, name.file, name.end);
    const std::string_view text = trim(around.after);
    if (!text.starts_with('(')) {
        return std::nullopt;
    }
    std::vector<GuessedInputs::Given> found;
    for (const std::string_view argument : typing::split_list(text.substr(1))) {
        found.push_back(given_as(around, argument));
    }
    return found;
}

Type type_of_bare_text(const Story& story, std::string_view text) {
    if (text == "true" || text == "false") {
        return {Kind::Bool};
    }
    // A number with a leading zero is more likely a name, such as a take's.
    const bool is_padded = text.size() > 1 && text[0] == '0' && is_digit(static_cast<char32_t>(text[1]));
    if (const Number number = read_number(text, Kind::Unknown); number.value && !is_padded) {
        return {std::holds_alternative<float>(*number.value) ? Kind::Float : Kind::Int};
    }
    std::size_t parts = 0;
    bool is_vector = true;
    for (std::size_t begin = 0; begin <= text.size(); ++parts) {
        const std::size_t end = std::min(text.find('|', begin), text.size());
        const std::string_view part = trim(text.substr(begin, end - begin));
        is_vector &= read_number(part, Kind::Float).value || (part.starts_with('{') && part.ends_with('}'));
        begin = end + 1;
    }
    if (is_vector && (parts == 2 || parts == 3)) {
        return {parts == 2 ? Kind::Vec2 : Kind::Vec3};
    }
    if (story.names.actors.contains(text) || std::ranges::any_of(story.uses, [&](const Use& use) {
            const auto* name = std::get_if<std::string>(&use.constant);
            return use.effect == ActorEffect::Creates && name != nullptr && *name == text;
        })) {
        return {Kind::Actor};
    }
    return common_type(type_of_case(story, text), {Kind::String});
}

std::vector<GuessedInputs::Given> arguments_of_command(const Compilation& compilation, Span name) {
    std::vector<GuessedInputs::Given> found;
    const Ast& ast = *tree_of(compilation, name.file);
    const SourceFile& file = compilation.project.sources[name.file];
    const auto statement =
        std::ranges::partition_point(ast.statements, [&](const Statement& one) { return one.line.end < name.end; });
    if (statement == ast.statements.end() || statement->body != Body::Command) {
        return found;
    }
    for (const Argument& argument : statement->parts.of(ast.arguments)) {
        const std::string_view text = file.view(argument.slice);
        const std::vector<Mark> holes = marks_in(ast, argument.terms);
        if (holes.size() == 1 && holes.front().slice == argument.slice && holes.front().is_placeholder()) {
            found.push_back(
                given_as(surroundings_at(compilation, name.file, name.end), trim(text.substr(1, text.size() - 2))));
        } else if (text.empty()) {
            found.push_back({.is_empty = true});
        } else {
            found.push_back({"", argument.quoted ? Type{Kind::String} : type_of_bare_text(compilation.story, text)});
        }
    }
    return found;
}

Type type_from_use(const Compilation& compilation, Span value) {
    const typing::Surroundings around = surroundings_at(compilation, value.file, value.begin);
    const SourceFile& file = compilation.project.sources[value.file];
    const std::string_view after = trim(file.view({value.end, std::max(file.line_at(value.begin).end, value.end)}));
    const typing::Reading reading = typing::read_line(around);
    const std::string_view sign = take_while(after, [](char32_t c) {
        return c < 0x80 && std::string_view("=!<>+-*/%").find(static_cast<char>(c)) != std::string_view::npos;
    });
    const std::string_view rest = after.substr(sign.size());
    if (reading.wants == typing::Wants::Assignee) {
        const Type given = without_range(typing::type_of_expression(around, rest));
        return sign != "=" && given.kind == Kind::Enum ? Type{Kind::Set, given.which} : given;
    }
    if (after.starts_with("in ") || after.starts_with("not in ")) {
        const Type set = without_range(typing::type_of_operand(around, after.substr(after.find("in ") + 3)));
        return set.kind == Kind::Set ? Type{Kind::Enum, set.which} : Type{};
    }
    const Type wanted = without_range(reading.type);
    if (!sign.empty() && !sign.starts_with("//")) {
        const Type other = without_range(typing::type_of_operand(around, rest));
        return common_type(other, sign == "==" || sign == "!=" ? Type{} : Type{Kind::Int});
    }
    if (after.starts_with(',') && trim(after.substr(1)).starts_with("select,")) {
        return common_type(
            type_of_case(compilation.story, take_while(trim(trim(after.substr(1)).substr(7)), is_name_part)),
            {Kind::String});
    }
    if (after.starts_with("}|")) {
        return {Kind::Float};
    }
    return is_named_kind(wanted.kind) ? Type{} : wanted;
}

} // namespace plotc::ide::mending
