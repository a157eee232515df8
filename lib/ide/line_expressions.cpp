// The part of the Scanner that reads expressions, and follows their types far enough to tell what is wanted next.
#include "ide/line_scanner.hpp"
#include "sema/scope.hpp"

namespace plotc::ide::typing {
namespace {

constexpr auto own_operators = std::to_array<Keyword>({{"and", " ", "Both hold"},
                                                       {"or", " ", "Either holds"},
                                                       {"in", " ", "It is in the set"},
                                                       {"not in", " ", "It is not in the set"}});
constexpr auto yarn_operators = std::to_array<Keyword>({{"and", " ", "Both hold"},
                                                        {"or", " ", "Either holds"},
                                                        {"xor", " ", "Only one holds"},
                                                        {"is", " ", "=="},
                                                        {"eq", " ", "=="},
                                                        {"neq", " ", "!="},
                                                        {"gt", " ", ">"},
                                                        {"gte", " ", ">="},
                                                        {"lt", " ", "<"},
                                                        {"lte", " ", "<="}});

bool is_dotted_part(char32_t c) { return is_name_part(c) || c == '.'; }

} // namespace

std::string_view Scanner::take_operator() {
    skip_gaps();
    if (is_at_comment() || (around.is_yarn() && (rest_.starts_with(">>") || rest_ == ">"))) {
        return {};
    }
    for (const std::string_view sign : {"==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "^"}) {
        if (take(sign)) {
            return sign;
        }
    }
    if (!around.is_yarn() && rest_.starts_with("not ") && trim(rest_.substr(4)).starts_with("in") &&
        !rest_.ends_with("not in")) {
        skip(4);
    }
    for (const Keyword& known : around.is_yarn() ? std::span<const Keyword>(yarn_operators) : own_operators) {
        if (take_keyword(known.word)) {
            return known.word;
        }
    }
    return {};
}

std::optional<Type> Scanner::expression(const Type& wanted) {
    const std::optional<Type> type = ++depth_ <= deepest_nesting ? operations(wanted) : std::nullopt;
    --depth_;
    return type;
}

std::optional<Type> Scanner::operations(const Type& wanted) {
    Type next = wanted;
    Type result;
    bool is_test = false;
    while (true) {
        is_test |= take_keyword("not") || take("!");
        const std::optional<Type> last = operand(next);
        if (!last) {
            break;
        }
        const bool widens = result.kind == Kind::Unknown || (result.is_number() && last->kind != Kind::Int);
        result = widens ? *last : result;
        const std::string_view sign = take_operator();
        if (sign.empty() && is_at_comment()) {
            comment();
            break;
        }
        if (sign.empty() &&
            (take_while(rest_, is_name_part) == rest_ || std::string_view("not in").starts_with(rest_))) {
            reading.waits_for_letter = reading.is_after_value = true;
            want_keyword(rest_, around.is_yarn() ? std::span<const Keyword>(yarn_operators) : own_operators);
            break;
        }
        if (sign.empty()) {
            return is_test ? Type{Kind::Bool} : result;
        }
        is_test |= std::string_view("+-*/%").find(sign) == std::string_view::npos;
        if (sign == "and" || sign.ends_with("or") || sign == "&&" || sign == "||" || sign == "^") {
            next = {Kind::Bool};
        } else if (sign == "in") {
            next = {Kind::Set, last->kind == Kind::Enum || last->kind == Kind::Set ? last->which : any_enum};
        } else {
            next = sign == "*" || sign == "/" ? Type{Kind::Float} : *last;
        }
    }
    return std::nullopt;
}

/// A `-` is a minus, but for one in the name of an instance.
std::string_view Scanner::take_operand_name() {
    const std::string_view longest = take_while(rest_, is_link_part);
    const std::string_view owner = longest.substr(0, longest.find('.'));
    if (owner.find('-') != std::string_view::npos && !around.is_yarn() &&
        std::ranges::any_of(around.names.instances.names(), [&](const std::string& name) {
            return owner == rest_ ? name.starts_with(owner) : name == owner;
        })) {
        return take_run(is_link_part);
    }
    const std::string_view start = rest_;
    skip(rest_.starts_with('$') ? 1 : 0);
    skip(take_while(rest_, [&](char32_t c) {
             return is_dotted_part(c) || (around.is_yarn() && yarn::is_identifier_part(c) && !is_invisible(c));
         }).size());
    return start.substr(0, start.size() - rest_.size());
}

Type Scanner::type_of_name(std::string_view name, const Type& wanted) const {
    if (const auto given = std::ranges::find(around.parameters, name, &GivenName::name);
        given != around.parameters.end()) {
        return given->type;
    }
    if (const VariableId id = around.find_variable(name); id != none<VariableId>) {
        return around.bundle.variables[id].type;
    }
    if (name == "true" || name == "false") {
        return {Kind::Bool};
    }
    if (is_digit(first_point(name).value)) {
        return {name.find('.') == std::string_view::npos ? Kind::Int : Kind::Float};
    }
    const std::size_t dot = name.find('.');
    if (const Type* owner = dot != std::string_view::npos ? around.names.types.find(name.substr(0, dot)) : nullptr) {
        return *owner;
    }
    Type found;
    for (const EnumId id : around.names.cases.ids()) {
        if (around.names.cases[id].contains(name.substr(dot + 1)) &&
            (found.kind == Kind::Unknown || wanted.which == raw(id))) {
            found = {Kind::Enum, raw(id)};
        }
    }
    return found;
}

std::optional<Type> Scanner::operand(const Type& wanted) {
    while (take("-") || take("!") || take_keyword("not")) {
    }
    const auto if_past = [](bool is_past, const Type& type) { return is_past ? std::optional(type) : std::nullopt; };
    if (take("(")) {
        const std::optional<Type> inner = expression(wanted);
        return take(")") ? inner : std::nullopt;
    }
    if (rest_.starts_with('"')) {
        return if_past(quoted(wanted, !around.is_yarn()), {Kind::String});
    }
    const bool is_name_wanted = is_named_kind(wanted.kind) && !rest_.starts_with('$');
    const std::string_view name = is_name_wanted ? take_run(is_link_part) : take_operand_name();
    if (is_at_cursor()) {
        if (is_name_wanted) {
            want_name(name, wanted, Standing::InExpression);
        } else if (!is_digit(first_point(name).value)) {
            want(Wants::Value, name, wanted);
        }
        return std::nullopt;
    }
    if (!name.empty() && take("(")) {
        const std::optional<Callable> function = find_function(around, name);
        Type result = function ? function->result : Type{};
        if (function && function->built_in == Op::Set) {
            const Type member = type_of_name(take_while(trim(rest_), is_dotted_part), wanted);
            result.which = wanted.kind == Kind::Set ? wanted.which : any_enum;
            result.which = result.which == any_enum && member.kind == Kind::Enum ? member.which : result.which;
        }
        return if_past(call_arguments(function, result), result);
    }
    return if_past(!name.empty(), type_of_name(name, wanted));
}

bool Scanner::call_argument(const std::optional<Callable>& callable, std::uint32_t position, const Type& wanted) {
    const Op special = callable ? callable->built_in : Op::Done;
    if (special == Op::Seen) {
        take("\"");
        const bool is_past = name(Wants::Id, is_link_part);
        take("\"");
        return is_past;
    }
    if (expression(special == Op::Set ? Type{Kind::Enum, wanted.which}
                                      : (callable ? callable->type_at(position) : Type{}))) {
        return true;
    }
    reading.is_followed &= special != Op::Visits;
    return false;
}

bool Scanner::call_arguments(const std::optional<Callable>& callable, const Type& wanted) {
    if (take(")")) {
        return true;
    }
    for (std::uint32_t position = 0;; ++position) {
        if (!call_argument(callable, position, wanted)) {
            return stop_in(callable, position);
        }
        if (!take(",")) {
            return take(")") || stop_in(callable, position);
        }
    }
}

bool Scanner::link_arguments(std::string_view link) {
    if (!take("(")) {
        return true;
    }
    const NodeId node = around.find_node(link);
    return call_arguments(node != none<NodeId> ? std::optional(callable_node(around, node)) : std::nullopt);
}

} // namespace plotc::ide::typing
