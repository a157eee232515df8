#include "ide/line_scanner.hpp"
#include "syntax/parse.hpp"

namespace plotc::ide::typing {

Reading read_line(const Surroundings& around) {
    Scanner line(around, around.before);
    line.skip_gaps();
    if (around.section == Section::Nowhere || around.before.size() > max_line_bytes) {
        return line.reading;
    }
    if (line.rest().starts_with("//")) {
        line.comment();
    } else if ((around.section == Section::Declarations || around.section == Section::Node) && line.take("==")) {
        read_node_header(line);
    } else {
        switch (around.section) {
        case Section::Declarations: read_declaration(line); break;
        case Section::Node: read_statement(line); break;
        case Section::Cutscene:
            // A blank line may be meant to stay one.
            line.reading.waits_for_letter = line.is_at_cursor();
            read_command(line);
            break;
        case Section::YarnHeader: read_yarn_header(line); break;
        case Section::YarnBody: read_yarn_statement(line); break;
        case Section::Test: read_test_statement(line); break;
        case Section::Nowhere: break;
        }
    }
    return std::move(line.reading);
}

// The bracket stands in for whatever ends the expression, so that its last word is not taken for a half-typed one.

Type type_of_expression(const Surroundings& around, std::string_view text) {
    const std::string ended = std::string(text.substr(0, std::min(text.find(" //"), text.find(" #")))) + "]";
    return Scanner(around, ended).expression({}).value_or(Type{});
}

Type type_of_operand(const Surroundings& around, std::string_view text) {
    const std::string ended = std::string(text) + "]";
    return Scanner(around, ended).operand({}).value_or(Type{});
}

std::size_t length_of_operand(const Surroundings& around, std::string_view text) {
    const std::string ended = std::string(text) + "]";
    Scanner scanner(around, ended);
    scanner.operand({});
    return std::min(ended.size() - scanner.rest().size(), text.size());
}

std::vector<StepId> overridable_steps(const Bundle& bundle, GraphId graph) {
    std::vector<StepId> found;
    for (const NodeId node : bundle.graphs[graph].nodes) {
        for (const StepId id : bundle.nodes[node].steps) {
            const Step& step = bundle.steps[id];
            if (step.action == Action::Command && bundle.commands.contains(step.command()) &&
                std::ranges::any_of(bundle.commands[step.command()].parameters, &Parameter::exposed)) {
                found.push_back(id);
            }
        }
    }
    return found;
}

} // namespace plotc::ide::typing
