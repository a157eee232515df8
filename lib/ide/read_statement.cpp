// A half-typed line of a node or of a cutscene.
#include "ide/line_scanner.hpp"

namespace plotc::ide::typing {
namespace {

constexpr auto opening_guards =
    std::to_array<Keyword>({{"if", " ", "Only if a condition holds"},
                            {"once", "", "Only the first time"},
                            {"once if", " ", "Only the first time that a condition holds"}});
constexpr auto later_guards = std::to_array<Keyword>(
    {{"else", "", "If nothing before it could run"}, {"elif", " ", "Or else, if another condition holds"}});
constexpr auto group_orders =
    std::to_array<Keyword>({{"shuffle", "", "Pick each choice below once, in random order"},
                            {"cycle", "", "Pick the choices below in turn, round and round"},
                            {"sequence", "", "Pick the choices below in turn, up to the last"}});
constexpr auto statement_signs = std::to_array<Keyword>({{"*", " ", "An option"},
                                                         {"->", " ", "Go to a node"},
                                                         {"@", "", "A command for the game"},
                                                         {"~", " ", "Set a variable"},
                                                         {"?", " ", "One of a group that is picked from at random"}});

/// Whether the last line at this depth has a guard that `[elif]` and `[else]` can follow.
bool follows_guard(const Surroundings& around) {
    const std::size_t depth = indentation_of(around.before).size();
    for (std::string_view rest = around.above; !rest.empty();) {
        const std::string_view line = pop_last_line(rest);
        if (const std::string_view content = content_of(line);
            !content.empty() && indentation_of(line).size() <= depth) {
            const std::string_view word = take_while(trim(content.substr(1)), is_name_part);
            return indentation_of(line).size() == depth && content.starts_with('[') &&
                   (word == "if" || word == "elif" || word == "once");
        }
    }
    return false;
}

/// Any other `[...]` is text, and is left for the prose.
bool read_guard(Scanner& line, bool is_in_group) {
    if (!line.rest().starts_with('[')) {
        return true;
    }
    const std::string_view inside = trim_start(line.rest().substr(1), is_gap);
    const std::string_view word = take_while(inside, is_name_part);
    if (word == inside || std::string_view("once if").starts_with(inside)) {
        line.want_keyword(inside, opening_guards);
        const std::size_t later = is_in_group ? 1 : (follows_guard(line.around) ? 2 : 0);
        line.add_keywords(std::span<const Keyword>(later_guards).first(later));
        line.reading.waits_for_letter = false;
        return false;
    }
    if (word != "if" && word != "elif" && word != "once" && word != "else") {
        return true;
    }
    line.take("[");
    line.take(word);
    const bool has_condition = word.ends_with("if") || line.take_keyword("if");
    if (has_condition && !line.expression({Kind::Bool})) {
        return false;
    }
    line.take("]");
    line.skip_gaps();
    return true;
}

bool take_sigil(Scanner& line, std::string_view sigil) {
    const bool is_there = line.rest().starts_with(sigil) && is_blank(first_point(line.rest().substr(1)).value);
    if (is_there) {
        line.take(sigil);
        line.skip_gaps();
    }
    return is_there;
}

/// The tags and the comment.
void read_trailer(Scanner& line) {
    while (!line.is_at_cursor() && !line.is_at_comment()) {
        line.skip(1);
    }
    line.comment();
}

bool read_link(Scanner& line) {
    line.skip_gaps();
    if (line.rest().starts_with('{')) {
        return line.braces({Kind::Link}, false);
    }
    const std::string_view link = line.take_run(is_link_part);
    if (line.is_at_cursor()) {
        line.reading.takes_arguments = true;
        return line.want_name(link, {Kind::Link}, Standing::Alone);
    }
    return line.link_arguments(link);
}

bool read_assignment(Scanner& line, bool stands_alone) {
    const std::string_view name = line.take_run([](char32_t c) { return is_name_part(c) || c == '.'; });
    if (line.is_at_cursor()) {
        line.add_keywords(std::span<const Keyword>(group_orders).first(stands_alone ? group_orders.size() : 0));
        return line.want(Wants::Assignee, name);
    }
    const VariableId id = line.around.find_variable(name);
    return (line.take("+=") || line.take("-=") || line.take("=")) &&
           line.expression(id != none<VariableId> ? line.around.bundle.variables[id].type : Type{});
}

bool is_at_argument_end(const Scanner& line, bool keeps_wide_commas) {
    const std::string_view rest = line.rest();
    return rest.starts_with(',') || (rest.starts_with("，") && !keeps_wide_commas) || line.is_at_comment();
}

bool read_argument(Scanner& line, const Type& type, bool is_last) {
    line.skip_gaps();
    const std::string_view start = line.rest();
    const bool is_text = type.kind == Kind::String || type.kind == Kind::Text || type.kind == Kind::Unknown;
    if (start.starts_with('"') && !line.quoted(type)) {
        return false;
    }
    const bool is_vector = type.kind == Kind::Vec2 || type.kind == Kind::Vec3;
    while (!line.is_at_cursor() && !is_at_argument_end(line, is_text && is_last)) {
        if (!line.rest().starts_with('{')) {
            line.skip(line.rest().starts_with('\\') ? 2 : 1);
        } else if (!line.braces(is_text ? Type{} : (is_vector && line.rest() != start ? Type{Kind::Float} : type),
                                is_text)) {
            return false;
        }
    }
    return !line.is_at_cursor() || line.want_name(start, type, Standing::InArguments);
}

} // namespace

void read_command_arguments(Scanner& line, std::string_view name) {
    const std::optional<Callable> command = find_command(line.around, name);
    if (command && command->plays && !trim(line.rest()).starts_with('"')) {
        if (read_link(line)) {
            read_trailer(line);
        } else {
            line.stop_in(command, 0);
        }
        return;
    }
    for (std::uint32_t position = 0;; ++position) {
        const std::optional<std::uint32_t> index = command ? command->input_at(position) : std::nullopt;
        const Input input = command && index ? command->inputs[*index] : Input();
        if (!read_argument(line, input.type, command && position + 1 == command->inputs.size())) {
            line.reading.effect = input.effect;
            line.stop_in(command, position);
            return;
        }
        if (!line.take(",") && !line.take("，")) {
            line.comment();
            return;
        }
    }
}

void read_command(Scanner& line) {
    const std::string_view name = line.take_run(is_name_part);
    if (line.is_at_cursor()) {
        line.want(Wants::Command, name);
    } else if (line.take(":") || line.take("：")) {
        read_command_arguments(line, name);
    } else {
        read_trailer(line);
    }
}

void read_statement(Scanner& line) {
    const std::string_view whole = line.rest();
    const bool is_option = take_sigil(line, "*");
    const bool is_in_group = is_option || take_sigil(line, "?");
    if (!read_guard(line, is_in_group)) {
        return;
    }
    const std::string_view body = line.rest();
    const bool stands_alone = body.size() == whole.size();
    if (line.take("->")) {
        if (read_link(line)) {
            read_trailer(line);
        }
    } else if (!is_option &&
               (body == "@" || (body.starts_with('@') && is_name_start(first_point(body.substr(1)).value)))) {
        line.skip(1);
        read_command(line);
    } else if (!is_option && take_sigil(line, "~")) {
        if (read_assignment(line, stands_alone)) {
            read_trailer(line);
        }
    } else if (body.find_first_of("{/") != std::string_view::npos) {
        line.words();
    } else {
        line.reading.waits_for_letter = true;
        line.reading.is_option = is_option;
        line.want(Wants::Speaker, body);
        line.add_keywords(std::span<const Keyword>(statement_signs).first(whole.empty() ? statement_signs.size() : 0));
    }
}

} // namespace plotc::ide::typing
