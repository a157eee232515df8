#include "edit/printer.hpp"

#include "base/unicode.hpp"
#include "sema/order_words.hpp"
#include "syntax/parse.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

std::string_view sign_of(std::string_view operation) {
    const std::string_view word = take_while(operation, is_letter);
    return !word.empty() ? word : operation.substr(0, operation.size() > 1 && operation[1] == '=' ? 2 : 1);
}

} // namespace

std::string LinePrinter::expression(Range terms) const {
    std::vector<std::string> stack;
    std::vector<std::size_t> openings;
    for (const Term& term : terms.of(ast_.terms)) {
        const std::string_view written = file_.view(term.slice);
        switch (term.is) {
        case Term::Is::Opening: openings.push_back(stack.size()); break;
        case Term::Is::Placeholder:
        case Term::Is::Selector:
        case Term::Is::FormStart:
        case Term::Is::Count:
        case Term::Is::FormEnd:
        case Term::Is::SelectorEnd:
        case Term::Is::Condition:
        case Term::Is::Order:
        case Term::Is::Bar:
        case Term::Is::PartsEnd:
        case Term::Is::Shortcut: break;
        case Term::Is::Group: stack.back() = fmt::format("({})", stack.back()); break;
        case Term::Is::String:
        case Term::Is::Call: {
            std::string arguments;
            for (std::size_t i = openings.back(); i < stack.size(); ++i) {
                arguments.append(i == openings.back() ? "" : ", ").append(stack[i]);
            }
            stack.resize(openings.back());
            openings.pop_back();
            stack.push_back(term.is == Term::Is::String
                                ? std::string(written)
                                : fmt::format("{}({})", trim(written.substr(0, written.find('('))), arguments));
            break;
        }
        case Term::Is::Operation:
            if (term.op == Op::Not || term.op == Op::Negate) {
                stack.back().insert(0, term.op == Op::Not ? "not " : "-");
            } else {
                stack[stack.size() - 2]
                    .append(" ")
                    .append(term.op == Op::NotIn ? "not in" : sign_of(written))
                    .append(" ")
                    .append(stack.back());
                stack.pop_back();
            }
            break;
        default: stack.emplace_back(written);
        }
    }
    return stack.back();
}

std::string LinePrinter::tags(Slice slice) const {
    std::string result;
    for (const std::string_view tag : split_tags(file_.view(slice))) {
        result.append(result.empty() ? "  #" : " #").append(tag);
    }
    return result;
}

std::string LinePrinter::header(const NodeSyntax& node) const {
    const bool has_brackets = trim_start(file_.view({node.name.end, node.line.end}), is_gap).starts_with('(');
    return "== " + text(node.name) + (has_brackets ? "(" + listed(node.parameters) + ")" : "") +
           (node.tags.empty() ? "" : tags(node.tags).substr(1));
}

std::string LinePrinter::guard(const Statement& statement) const {
    switch (statement.guard) {
    case Guard::If: return fmt::format("[if {}]", expression(statement.condition));
    case Guard::Elif: return fmt::format("[elif {}]", expression(statement.condition));
    case Guard::OnceIf: return fmt::format("[once if {}]", expression(statement.condition));
    case Guard::Else: return "[else]";
    case Guard::Once: return "[once]";
    case Guard::None: break;
    }
    return "";
}

std::string LinePrinter::command(const Statement& statement) const {
    const std::span<const Argument> arguments = statement.parts.of(ast_.arguments);
    // Only the declaration tells what a full-width comma is; and a space before `//` would start a comment.
    const auto is_delicate = [&](const Argument& argument) {
        return argument.after_wide_comma || argument.slice.empty() || file_.view(argument.slice).starts_with("//");
    };
    if (arguments.empty() || statement.has_wide_colon || std::ranges::any_of(arguments, is_delicate)) {
        return text(statement.text);
    }
    // A .plot keeps the classic form, which has no spaces.
    const bool is_plot = file_.language == Language::Plot;
    std::string result = (is_plot ? "" : "@") + text(statement.name);
    for (const Argument& argument : arguments) {
        result.append(&argument == arguments.data() ? ":" : ",")
            .append(is_plot ? "" : " ")
            .append(text(argument.slice));
    }
    return result;
}

/// What looks like a node and its arguments is bare text to a `Play` that the project declares.
std::string LinePrinter::played_call(const Statement& statement) const {
    const auto known = plays_.find(statement.text.begin);
    if (known == plays_.end() || statement.has_wide_colon) {
        return command(statement);
    }
    if (known->second == PlayCall::BuiltIn) {
        return fmt::format("{}{}", file_.language == Language::Plot ? "Play:" : "@Play: ",
                           expression(ast_.arguments[statement.parts.begin].call));
    }
    Diagnostics left_to_check;
    const Ast plain = parse_own_play(ast_.file, file_, statement.line, left_to_check);
    return plain.statements.empty() ? text(statement.text)
                                    : LinePrinter(file_, plain, plays_).command(plain.statements.front());
}

std::string LinePrinter::body(const Statement& statement) const {
    switch (statement.body) {
    case Body::Jump:
        return "-> " + (!statement.parts.empty() && ast_.terms[statement.parts.end - 1].is == Term::Is::Call
                            ? expression(statement.parts)
                            : text(statement.name));
    case Body::Order: return fmt::format("~ {}", word_of(order_in(file_.view(statement.text))));
    case Body::Command: return is_play_call(ast_, statement) ? played_call(statement) : command(statement);
    case Body::Assignment:
        return fmt::format("~ {} {} {}", file_.view(statement.name),
                           statement.assigns == Op::Done ? "=" : (statement.assigns == Op::Add ? "+=" : "-="),
                           expression(statement.parts));
    default: return text(statement.text);
    }
}

std::string LinePrinter::statement(const Statement& statement) const {
    std::string result = statement.sigil == Sigil::None ? "" : (statement.sigil == Sigil::Option ? "*" : "?");
    const auto add = [&](const std::string& part, bool is_spaced) {
        result.append(is_spaced && !result.empty() && !part.empty() ? " " : "").append(part);
    };
    add(guard(statement), true);
    // In `[once]#1 fan`, a space would make a tag or a comment of the prose.
    const std::string_view words = trim(file_.view(statement.text));
    add(body(statement),
        statement.text.begin != statement.guard_text.end || !(words.starts_with('#') || words.starts_with("//")));
    return result + tags(statement.tags());
}

std::string LinePrinter::typed(const Item& item) const {
    const TypeSyntax& type = item.type;
    if (type.whole.empty()) {
        return "";
    }
    const std::string_view word = take_while(file_.view(type.prefix), is_letter);
    const std::string prefix =
        word.empty() ? "" : std::string(word) + (word == "state" || word == "set" ? " of " : " ");
    const std::string range =
        type.whole.end > type.name.end ? fmt::format(" {}..{}", file_.view(type.low), file_.view(type.high)) : "";
    return ": " + prefix + text(type.name) + range;
}

/// Parameters or enum cases.
std::string LinePrinter::listed(Range items) const {
    std::string result;
    for (const Item& each : items.of(ast_.items)) {
        result.append(result.empty() ? "" : ", ").append(each.exposed ? "expose " : "").append(item({}, each));
    }
    return result;
}

std::string LinePrinter::item(const Declaration& owner, const Item& item) const {
    // A value that may be a name, such as `door-creak`, is kept as it is.
    const bool is_expression =
        owner.declares == Declares::Var || owner.declares == Declares::Local || owner.declares == Declares::Let;
    const std::string value =
        item.value_text.empty() ? "" : " = " + (is_expression ? expression(item.value) : text(item.value_text));
    return text(item.name) + typed(item) + value + (item.depth > 0 ? tags(item.tags) : "");
}

std::string LinePrinter::declaration(const Declaration& declaration) const {
    const std::string_view line = file_.view(declaration.line);
    const std::string_view keyword = take_while(line, is_letter);
    const std::string name = text(declaration.name);
    std::string rest;
    switch (declaration.declares) {
    case Declares::Player:
    case Declares::Npc: {
        const bool is_shown = !declaration.value_text.empty();
        const std::uint32_t end = is_shown ? declaration.value_text.begin
                                           : (declaration.tags.empty() ? declaration.line.end : declaration.tags.begin);
        rest = std::string(trim(file_.view({file_.slice_of(keyword).end, end}))) +
               (is_shown ? " " + text(declaration.value_text) : "");
        break;
    }
    case Declares::Enum: rest = name + " = " + listed(declaration.items); break;
    case Declares::Command:
    case Declares::Function: rest = fmt::format("{}({}){}", name, listed(declaration.items), typed(declaration)); break;
    case Declares::Assets:
    case Declares::Animator:
        rest = declaration.has_target ? fmt::format("{} = \"{}\"", name, file_.view(declaration.target)) : name;
        break;
    case Declares::Instance: rest = name + " = " + text(declaration.target); break;
    case Declares::Drive: rest = name + typed(declaration) + " by " + text(declaration.target); break;
    default:
        rest = item(declaration, declaration);
        rest.insert(name.size(), declaration.has_brackets ? "(" + listed(declaration.items) + ")" : "");
    }
    return fmt::format("{} {}{}", keyword, rest, tags(declaration.tags));
}

} // namespace plotc
