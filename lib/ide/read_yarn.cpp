// A half-typed line of a Yarn script.
#include "ide/line_scanner.hpp"

namespace plotc::ide::typing {
namespace {

constexpr auto yarn_statements = std::to_array<Keyword>({{"jump", " ", "Go to a node"},
                                                         {"set", " ", "Set a variable"},
                                                         {"if", " ", "Only if a condition holds"},
                                                         {"declare", " ", "Give a variable its type and first value"},
                                                         {"stop", "", "End the conversation"},
                                                         {"call", " ", "Run a function"}});
constexpr auto yarn_3_statements = std::to_array<Keyword>({{"detour", " ", "Run a node, and come back"},
                                                           {"return", "", "Go back from a detour"},
                                                           {"once", "", "Only the first time"},
                                                           {"enum", " ", "A type with named cases"}});
constexpr auto after_if = std::to_array<Keyword>({{"endif", "", "Ends the `if`"},
                                                  {"else", "", "If nothing before it could run"},
                                                  {"elseif", " ", "Or else, if another condition holds"}});
constexpr auto after_once =
    std::to_array<Keyword>({{"endonce", "", "Ends the `once`"}, {"else", "", "All other times"}});
constexpr auto after_enum =
    std::to_array<Keyword>({{"case", " ", "One of its values"}, {"endenum", "", "Ends the `enum`"}});
constexpr auto line_conditions =
    std::to_array<Keyword>({{"if", " ", "Only if a condition holds"}, {"once", "", "Only the first time"}});
constexpr auto when_words =
    std::to_array<Keyword>({{"always", "", "It can always be picked"}, {"once", "", "It can be picked once"}});
constexpr auto header_keys = std::to_array<Keyword>({{"title", ": ", "The node's name"},
                                                     {"when", ": ", "When this node of a group can be picked"},
                                                     {"tags", ": ", "Words for the game"},
                                                     {"tracking", ": ", "Whether visits are counted"},
                                                     {"subtitle", ": ", "Its name within a group"}});
constexpr auto tracking_words = std::to_array<Keyword>({{"always"}, {"never"}});
constexpr auto to_word = std::to_array<Keyword>({{"to", " "}});
constexpr auto as_word = std::to_array<Keyword>({{"as", " ", "Its type"}});
constexpr auto yarn_types = std::to_array<Keyword>({{"number"}, {"string"}, {"bool"}});

bool has_yarn_3(const Surroundings& around) {
    const std::optional<yarn::SpinnerVersion>& version = around.compilation.project.host.version;
    return !version || version->first >= 3;
}

/// What can go on with, or end, the innermost block that is open.
std::span<const Keyword> block_keywords(const Surroundings& around) {
    std::vector<std::span<const Keyword>> open;
    for (std::string_view rest = around.above; !rest.empty();) {
        const std::string_view line = content_of(pop_first_line(rest));
        const std::string_view word = line.starts_with("<<") ? take_while(trim(line.substr(2)), is_place_part) : "";
        if (word == "if") {
            open.emplace_back(after_if);
        } else if (word == "once" || word == "enum") {
            open.emplace_back(word == "once" ? after_once : after_enum);
        } else if (!open.empty() && word == "else") {
            open.back() = open.back().first(1);
        } else if (!open.empty() && (word == "endif" || word == "endonce" || word == "endenum")) {
            open.pop_back();
        }
    }
    return open.empty() ? std::span<const Keyword>() : open.back();
}

bool is_in_yarn_word(char32_t c) { return !is_blank(c) && c != '>' && c != '{' && c != '"'; }

/// What may follow `once`.
bool read_once(Scanner& line) {
    if (line.take_keyword("if")) {
        return line.expression({Kind::Bool}).has_value();
    }
    line.reading.waits_for_letter = true;
    return line.rest().starts_with('>') ||
           line.want_keyword(line.rest(), std::span<const Keyword>(line_conditions).first(1));
}

bool read_yarn_assignment(Scanner& line, bool declares) {
    const std::string_view name = line.take_run([](char32_t c) { return c == '$' || yarn::is_identifier_part(c); });
    if (line.is_at_cursor()) {
        return !declares && line.want(Wants::Assignee, name);
    }
    if (!line.take_keyword("to") && line.take_run([](char32_t c) {
                                            return c < 0x80 && std::string_view("=+-*/%").find(static_cast<char>(c)) !=
                                                                   std::string_view::npos;
                                        })
                                        .empty()) {
        line.reading.waits_for_letter = true;
        return line.want_keyword(line.rest(), to_word);
    }
    const VariableId id = declares ? none<VariableId> : line.around.find_variable(name);
    line.reading.declared = declares ? name.substr(name.starts_with('$') ? 1 : 0) : "";
    if (!line.expression(id != none<VariableId> ? line.around.bundle.variables[id].type : Type{})) {
        line.add_keywords(std::span<const Keyword>(as_word).first(declares && line.reading.is_after_value ? 1 : 0));
        return false;
    }
    if (declares && line.take_keyword("as") && !line.name(Wants::Enum, is_name_part)) {
        line.add_keywords(yarn_types);
        return false;
    }
    return true;
}

bool read_yarn_word(Scanner& line, const Type& type) {
    const std::string_view start = line.rest();
    for (bool has_more = true; has_more;) {
        line.skip(take_while(line.rest(), is_in_yarn_word).size());
        has_more = line.rest().starts_with('{') || line.rest().starts_with('"');
        if (has_more &&
            !(line.rest().starts_with('"') ? line.quoted(type)
                                           : line.braces(type.kind == Kind::String ? Type{} : type, false))) {
            return false;
        }
    }
    return !line.is_at_cursor() || line.want_name(start, type, Standing::InYarnWords);
}

bool read_game_command(Scanner& line, std::string_view name) {
    const std::optional<Callable> command = find_command(line.around, name);
    for (std::uint32_t position = 0; !line.take(">"); ++position) {
        const std::optional<std::uint32_t> index = command ? command->input_at(position) : std::nullopt;
        const Input input = command && index ? command->inputs[*index] : Input();
        if (!read_yarn_word(line, input.type)) {
            Reading& reading = line.reading;
            reading.effect = input.effect;
            if (reading.wants == Wants::Name &&
                (reading.type.kind == Kind::String || reading.type.kind == Kind::Unknown)) {
                reading.wants = Wants::YarnWord;
                reading.command = name;
                reading.position = position;
            }
            return line.stop_in(command, position);
        }
    }
    return true;
}

/// From after its `<<`, up to its `>>`.
bool read_yarn_command(Scanner& line, bool is_after_text) {
    const std::string_view word =
        line.take_run([](char32_t c) { return is_in_yarn_word(c) && c != '(' && c != '$' && c != '!'; });
    if (line.is_at_cursor() && is_after_text) {
        return line.want_keyword(word,
                                 std::span<const Keyword>(line_conditions).first(has_yarn_3(line.around) ? 2 : 1));
    }
    if (line.is_at_cursor()) {
        const std::span<const Keyword> of_block = block_keywords(line.around);
        line.want_keyword(word, of_block);
        if (of_block.data() == after_enum.data()) {
            return false;
        }
        line.add_keywords(yarn_statements);
        line.add_keywords(
            std::span<const Keyword>(yarn_3_statements).first(has_yarn_3(line.around) ? yarn_3_statements.size() : 0));
        return line.want(Wants::Command, word);
    }
    if (word == "if" || word == "elseif" || word == "call") {
        return line.expression(word == "call" ? Type{} : Type{Kind::Bool}).has_value();
    }
    if (word == "once") {
        return read_once(line);
    }
    if (word == "set" || word == "declare") {
        return read_yarn_assignment(line, word == "declare");
    }
    if (word == "jump" || word == "detour") {
        line.skip_gaps();
        return read_yarn_word(line, {line.rest().starts_with('{') ? Kind::String : Kind::Link});
    }
    return read_game_command(line, word);
}

} // namespace

void read_yarn_header(Scanner& line) {
    const std::string_view key = line.take_run(is_name_part);
    if (line.is_at_cursor()) {
        line.reading.waits_for_letter = true;
        line.want_keyword(key, header_keys);
    } else if (key == "tracking" && line.take(":")) {
        line.skip_gaps();
        line.want_keyword(line.rest(), tracking_words);
    } else if (key == "when" && line.take(":")) {
        if (line.take_keyword("once")) {
            read_once(line);
            return;
        }
        const bool is_first_word = take_while(line.rest(), is_letter) == line.rest();
        line.expression({Kind::Bool});
        line.add_keywords(std::span<const Keyword>(when_words).first(is_first_word ? when_words.size() : 0));
    }
}

void read_yarn_statement(Scanner& line) {
    const bool is_option = line.take("->");
    bool is_after_text = is_option || line.take("=>");
    line.skip_gaps();
    if (line.rest().find_first_of("{</") == std::string_view::npos) {
        line.reading.waits_for_letter = true;
        line.reading.is_option = is_option;
        line.want(Wants::Speaker, line.rest());
        return;
    }
    is_after_text |= !line.rest().starts_with("<<");
    while (line.words() && line.take("<<") && read_yarn_command(line, is_after_text)) {
        line.reading.waits_for_letter = false;
    }
}

} // namespace plotc::ide::typing
