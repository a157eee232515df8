// The commands that a project declares, and how a command's text parts into words.
#include "base/unicode.hpp"
#include "sema/literals.hpp"
#include "yarn/commands.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

CommandId add_signature(Program& program, Signature signature, Span name = {}) {
    program.analysis.add_declaration(Symbol::Is::Command, {}, name);
    return program.bundle.commands.add(std::move(signature));
}

/// A default is spelt as the game's own language spells it.
std::optional<Value> read_default(std::string_view text, Kind kind) {
    if (kind == Kind::String && (text.empty() || text.front() == '"')) {
        return unquote(text);
    }
    if (kind == Kind::String) {
        return text == "null" ? std::nullopt : std::optional<Value>(std::string(text));
    }
    return read_argument(text.ends_with('f') ? text.substr(0, text.size() - 1) : text, kind);
}

KnownCommand command_from(const Definition& definition) {
    KnownCommand command;
    command.span = definition.span;
    for (const DefinedParameter& parameter : definition.parameters) {
        const Kind kind = parameter.kind == Kind::Unknown ? Kind::String : parameter.kind;
        command.parameters.push_back({parameter.name, kind == Kind::Float ? yarn_number : Type{kind}});
        command.defaults.push_back(
            {parameter.default_value || parameter.takes_rest,
             parameter.default_value ? read_default(*parameter.default_value, kind) : std::nullopt});
        command.takes_rest = parameter.takes_rest;
    }
    return command;
}

void declare_defined_commands(Program& program) {
    std::map<std::string_view, std::size_t> most_parameters;
    std::map<std::string_view, std::size_t> fewest_parameters;
    for (const Definition& definition : program.definitions.commands) {
        const std::size_t count = definition.parameters.size();
        most_parameters[definition.name] = std::max(most_parameters[definition.name], count);
        std::size_t& fewest = fewest_parameters.try_emplace(definition.name, count).first->second;
        fewest = std::min(fewest, count);
    }
    for (const Definition& definition : program.definitions.commands) {
        if (program.commands.find(definition.name) != nullptr) {
            continue;
        }
        KnownCommand command = command_from(definition);
        // Different scenes may each give one name a meaning of their own.
        command.is_checked = most_parameters[definition.name] == fewest_parameters[definition.name];
        if (command.is_checked && !command.takes_rest) {
            command.id = add_signature(program, {definition.name, command.parameters}, definition.span);
        }
        program.commands.add(definition.name, std::move(command));
    }
}

} // namespace

std::optional<Value> read_argument(std::string_view text, Kind kind) {
    if (kind == Kind::Bool) {
        const std::u32string folded = fold_case(text);
        return folded == U"true" || folded == U"false" ? std::optional<Value>(folded == U"true") : std::nullopt;
    }
    if (kind == Kind::Int || kind == Kind::Float) {
        return read_number(text, kind).value;
    }
    if (kind != Kind::Vec2 && kind != Kind::Vec3) {
        return std::string(text);
    }
    std::vector<float> components;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find('|', begin), text.size());
        const std::optional<Value> component = read_number(text.substr(begin, end - begin), Kind::Float).value;
        if (!component) {
            return std::nullopt;
        }
        components.push_back(as<float>(*component));
        begin = end + 1;
    }
    if (components.size() != (kind == Kind::Vec2 ? 2U : 3U)) {
        return std::nullopt;
    }
    return kind == Kind::Vec2 ? Value(Vec2{components[0], components[1]})
                              : Value(Vec3{components[0], components[1], components[2]});
}

bool is_declarable(std::string_view name) {
    return is_name_start(first_point(name).value) && take_while(name, is_name_part) == name;
}

std::vector<Word> words_of(const Unit& unit, const Statement& command, std::span<const Hole> holes) {
    // No line holds a line end, so those can stand for the bytes of a hole, which then parts no words.
    std::string masked(unit.view(command.text));
    for (const Hole& hole : holes) {
        masked.replace(hole.slice.begin - command.text.begin, hole.slice.size(), hole.slice.size(), '\r');
        masked[hole.slice.begin - command.text.begin] = '\n';
    }
    std::vector<Word> words;
    for (CommandWord& split : split_command(masked)) {
        Word& word = words.emplace_back();
        word.slice = unit.file.slice_of(unit.view(command.text).substr(split.begin, split.end - split.begin));
        word.is_quoted = masked[split.end - 1] == '"';
        if (split.text.find('\n') == std::string::npos) {
            word.text = std::move(split.text);
            continue;
        }
        for (const char c : literal_pattern(split.text)) {
            if (c == '\n') {
                word.text += fmt::format("{{{}}}", word.holes.size());
                word.holes.push_back(holes.front());
                holes = holes.subspan(1);
            } else if (c != '\r') {
                word.text += c;
            }
        }
    }
    return words;
}

void declare_commands(Program& program) {
    for (const CommandId id : program.analysis.commands.ids()) {
        const Signature& signature = program.bundle.commands[id];
        const SignatureFacts& facts = program.analysis.commands[id];
        if (!signature.built_in) {
            program.commands.add(signature.name, {id, signature.parameters, facts.defaults, false, !facts.is_broken(),
                                                  program.story.declared_at(Symbol::Is::Command, raw(id))});
        }
    }
    declare_defined_commands(program);
    const auto is_games_own = [](const std::string& name) { return name != "wait" && name != "stop"; };
    program.has_declared_commands = std::ranges::any_of(program.commands.names(), is_games_own);
    if (program.commands.find("wait") == nullptr) {
        const std::vector<Parameter> seconds{{"seconds", yarn_number}};
        program.commands.add("wait", {add_signature(program, {"wait", seconds}), seconds, {{}}});
    }
    program.text_command = add_signature(program, {"", {{"text", {Kind::String}}}});
}

} // namespace plotc::yarn
