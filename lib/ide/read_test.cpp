// A half-typed line of a story test.
#include "ide/line_scanner.hpp"

namespace plotc::ide::typing {
namespace {

/// Of two that start alike, the longer comes last.
constexpr auto test_openings = std::to_array<Keyword>({
    {"choose", " ", "Play on to a menu, and take an option"},
    {"see", " ", "Play on to a line or a command"},
    {"expect", " ", "A condition that must hold at the next menu or the end"},
    {"start", " ", "Begin a run"},
    {"set", " ", "Set a variable, or what a function gives"},
    {"offer", " ", "The next menu has this option"},
    {"no offer", " ", "The next menu lacks this option"},
    {"end", "", "The run must end"},
    {"end in", " ", "The run must end in this node"},
    {"seed", " ", "Set the dice"},
    {"can reach", " ", "Some playthrough gets there"},
    {"can always reach", " ", "There is always still a way there"},
    {"never reach", " ", "No playthrough gets there"},
    {"always", " ", "A condition that holds in every playthrough"},
    {"test", " ", "Begin a test"},
});

void read_test_setting(Scanner& line) {
    const std::string_view name = line.take_run([](char32_t c) { return is_link_part(c) || c == '$'; });
    if (line.is_at_cursor()) {
        line.want(Wants::Assignee, name);
    } else if (line.take("=")) {
        const VariableId id = line.around.find_variable(name);
        const std::optional<Callable> function = find_function(line.around, name);
        line.expression(id != none<VariableId> ? line.around.bundle.variables[id].type
                                               : (function ? function->result : Type{}));
    }
}

void read_sought(Scanner& line, bool is_option) {
    line.skip_gaps();
    if (line.take("#")) {
        line.name(Wants::Id, [](char32_t c) { return !is_blank(c); });
    } else if (is_option) {
        line.want(Wants::OptionText, line.rest());
    } else if (line.take("@")) {
        const std::string_view name = line.take_run(is_place_part);
        if (line.is_at_cursor()) {
            line.want(Wants::Command, name);
        } else if (line.take(":")) {
            read_command_arguments(line, name);
        }
    } else {
        line.reading.waits_for_letter = true;
        line.want(Wants::Speaker, line.rest());
    }
}

} // namespace

void read_test_statement(Scanner& line) {
    const std::string_view whole = line.rest();
    std::string_view opening;
    for (const Keyword& known : test_openings) {
        if (whole.starts_with(known.word) && is_blank(first_point(whole.substr(known.word.size())).value)) {
            opening = known.word;
        }
    }
    line.skip(opening.size());
    if (opening.empty() || opening == "end") {
        line.reading.waits_for_letter = true;
        line.want_keyword(whole, test_openings);
    } else if (opening == "expect" || opening == "always") {
        line.expression({Kind::Bool});
    } else if (opening == "set") {
        read_test_setting(line);
    } else if (opening == "see" || opening == "choose" || opening.ends_with("offer")) {
        read_sought(line, opening != "see");
    } else if (opening != "test" && opening != "seed") {
        const std::string_view link = line.take_run(is_link_part);
        if (line.is_at_cursor()) {
            line.reading.is_followed = line.reading.takes_arguments = opening == "start";
            line.want_name(link, {Kind::Link}, Standing::Alone);
        } else {
            line.link_arguments(link);
        }
    }
}

} // namespace plotc::ide::typing
