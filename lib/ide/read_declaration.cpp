// A half-typed line above the first node, or a node's header. A name that is being declared is new, and is left alone.
#include "ide/line_scanner.hpp"
#include "sema/ids.hpp"
#include "sema/scope.hpp"

namespace plotc::ide::typing {
namespace {

constexpr auto declaring_words = std::to_array<Keyword>({
    {"npc", " ", "A speaker"},
    {"player", " ", "A speaker whom the player plays"},
    {"var", " ", "Something that the story remembers"},
    {"let", " ", "A constant, or a value that follows from others"},
    {"enum", " ", "A type with named cases"},
    {"command", " ", "Something that the game does"},
    {"function", " ", "Something that the game answers"},
    {"extern", " ", "A value that the game owns"},
    {"local", " ", "Something that each instance of this graph remembers"},
    {"param", " ", "A value that instances of this graph may override"},
    {"instance", " ", "A variant of a graph"},
    {"actor", " ", "An actor who is always on stage"},
    {"assets", " ", "A type whose values are the names of files"},
    {"animator", " ", "The states of an animator"},
    {"drive", " ", "A variable that follows an animator"},
    {"dialogue", " ", "This graph's name, in place of the file's"},
});
constexpr auto header_tags = std::to_array<Keyword>({{"entry", "", "The game may start here"},
                                                     {"entry:once", "", "The game may start here, at most once"},
                                                     {"alternation:turns", "", "Speakers should take turns"},
                                                     {"alternation:strict", "", "No side may speak twice running"},
                                                     {"alternation:off", "", "Anyone may speak at any time"}});
constexpr auto drive_by = std::to_array<Keyword>({{"by", " ", "The animator that it follows"}});
constexpr auto drive_else = std::to_array<Keyword>({{"else", " = ", "Its value in any other state"}});
constexpr auto type_of_word = std::to_array<Keyword>({{"of", " "}});
constexpr auto type_actor_word = std::to_array<Keyword>({{"actor"}});

std::optional<Type> read_type(Scanner& line, bool is_stored) {
    line.skip_gaps();
    const std::string_view written = line.rest();
    const std::string_view first = line.take_run(is_name_part);
    if (line.is_at_cursor()) {
        line.reading.is_stored = is_stored;
        line.want(Wants::Type, first);
        return std::nullopt;
    }
    if (const bool is_actor = first == "new" || first == "old"; is_actor || first == "set" || first == "state") {
        const std::string_view second = line.take_run(is_name_part);
        if (line.is_at_cursor()) {
            line.want_keyword(second, is_actor ? type_actor_word : type_of_word);
            return std::nullopt;
        }
        if (second == "of" && !line.name(first == "set" ? Wants::Enum : Wants::Animator, is_name_part)) {
            return std::nullopt;
        }
    }
    line.take_run([](char32_t c) { return is_digit(c) || is_gap(c) || c == '.' || c == '-'; });
    return line.around.type_spelt(written);
}

/// A state or an asset is given by its name, which may hold spaces.
bool read_value(Scanner& line, const Type& type, bool is_constant) {
    line.skip_gaps();
    line.reading.is_constant = is_constant;
    if (!is_named_kind(type.kind) || line.rest().starts_with('"')) {
        return line.expression(type).has_value();
    }
    const std::string_view name =
        line.take_run([](char32_t c) { return is_link_part(c) || is_gap(c) || c == '/' || c == '|'; });
    return !line.is_at_cursor() || line.want_name(name, type, Standing::Alone);
}

bool read_parameters(Scanner& line) {
    if (!line.take("(") || line.take(")")) {
        return true;
    }
    for (bool has_more = true; has_more; has_more = line.take(",")) {
        line.take_run([](char32_t c) { return is_name_part(c) || is_gap(c); });
        const std::optional<Type> type = line.take(":") ? read_type(line, false) : std::nullopt;
        if (!type || (line.take("=") && !read_value(line, *type, true))) {
            return false;
        }
    }
    return line.take(")");
}

void read_typed_declaration(Scanner& line, std::string_view keyword) {
    line.reading.declared = line.take_run(is_name_part);
    if (!read_parameters(line)) {
        return;
    }
    const std::optional<Type> type = line.take(":") ? read_type(line, keyword != "param") : Type{};
    if (type && keyword == "drive" && line.take_keyword("by")) {
        line.name(Wants::Animator, is_place_part);
    } else if (type && keyword == "drive" && type->kind != Kind::Unknown) {
        line.want_keyword(line.rest(), drive_by);
    } else if (type && line.take("=")) {
        read_value(line, *type, keyword != "let");
    } else if (type) {
        line.comment();
    }
}

Type type_of_override(const Surroundings& around, GraphId graph, std::string_view target) {
    const std::size_t dot = target.find('.');
    if (dot == std::string_view::npos) {
        const VariableId* param = around.names.graphs[graph].variables.find(target);
        return param != nullptr ? around.bundle.variables[*param].type : Type{};
    }
    const LineId wanted = find_id(around.names, target.substr(0, dot));
    for (const StepId id : overridable_steps(around.bundle, graph)) {
        const Step& step = around.bundle.steps[id];
        for (const Parameter& parameter : around.bundle.commands[step.command()].parameters) {
            if (step.id == wanted && parameter.name == target.substr(dot + 1)) {
                return parameter.type;
            }
        }
    }
    return {};
}

void read_override(Scanner& line) {
    const std::string_view heading = line.around.heading;
    const GraphId graph =
        line.around.graph_named(take_while(trim(heading.substr(heading.find('=') + 1)), is_place_part));
    if (graph == none<GraphId>) {
        return;
    }
    line.reading.overridden = graph;
    const std::string_view target = line.take_run(is_link_part);
    if (line.is_at_cursor()) {
        line.reading.waits_for_letter = true;
        line.want(Wants::Override, target);
    } else if (line.take("=")) {
        read_value(line, type_of_override(line.around, graph, target), true);
    }
}

void read_drive_case(Scanner& line) {
    const std::string_view heading = line.around.heading;
    const std::string_view rest = line.rest();
    if (const std::size_t sign = rest.find('='); sign != std::string_view::npos) {
        line.skip(sign + 1);
        read_value(line, line.around.type_spelt(heading.substr(heading.find(':') + 1)), true);
    } else if (const std::size_t by = heading.find(" by "); by != std::string_view::npos) {
        const AnimatorId* animator =
            line.around.names.animators.find(take_while(trim(heading.substr(by + 4)), is_place_part));
        const Type type = animator != nullptr ? Type{Kind::State, raw(*animator)} : Type{};
        if (rest.starts_with('"')) {
            line.quoted(type);
            return;
        }
        line.reading.waits_for_letter = true;
        line.add_keywords(drive_else);
        line.want_name(rest, type, Standing::Alone);
    }
}

} // namespace

void read_declaration(Scanner& line) {
    if (!indentation_of(line.around.before).empty()) {
        const std::string_view owner = take_while(line.around.heading, is_name_part);
        if (owner == "instance") {
            read_override(line);
        } else if (owner == "drive") {
            read_drive_case(line);
        }
        return;
    }
    const std::string_view keyword = line.take_run(is_name_part);
    if (line.is_at_cursor()) {
        line.reading.waits_for_letter = true;
        line.want_keyword(keyword, declaring_words);
    } else if (keyword == "instance") {
        line.reading.declared = line.take_run(is_place_part);
        if (line.take("=")) {
            line.name(Wants::Base, is_place_part);
        }
    } else if (keyword == "npc" || keyword == "player") {
        line.words();
    } else if (keyword != "enum" && keyword != "assets" && keyword != "animator" &&
               std::ranges::count(declaring_words, keyword, &Keyword::word) > 0) {
        read_typed_declaration(line, keyword);
    }
}

void read_node_header(Scanner& line) {
    line.take_run(is_place_part);
    if (!read_parameters(line)) {
        return;
    }
    while (line.take("#")) {
        const std::string_view tag = take_while(line.rest(), [](char32_t c) { return !is_blank(c); });
        line.skip(tag.size());
        if (line.is_at_cursor()) {
            line.want_keyword(tag, header_tags);
        }
    }
    line.comment();
}

} // namespace plotc::ide::typing
