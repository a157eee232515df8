#include "yarn/draft.hpp"

#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "yarn/commands.hpp"
#include "yarn/standard_functions.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

constexpr const char* heading_from_uses =
    "// The game's commands, drafted from their uses. Delete any that is a misspelling, name the parameters, and\n"
    "// hold each type and default to the game's own: a default here is only a stand-in.\n";
constexpr const char* heading_from_code =
    "// The game's commands and functions, drafted from its C#. These now stand in its place, so draft them again "
    "when\n"
    "// it changes. One that names a use is drafted from its uses, and a default that C# computes is only a stand-in.\n"
    "// plotc: allow-file unused-declaration, unused-allow\n";

struct Usage {
    std::size_t uses = 0;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    std::vector<Kind> kinds;
    std::string_view example; ///< The first of the longest.
};

/// String where there is any doubt, since every value can be passed as one.
Kind kind_of_word(const Unit& unit, const Story& story, const Word& word) {
    if (word.is_quoted || (!word.holes.empty() && !word.is_value())) {
        return Kind::String;
    }
    if (word.holes.empty()) {
        // A number with a leading zero is more likely a name, such as a take's.
        const bool is_padded = word.text.size() > 1 && word.text[0] == '0' && word.text[1] != '.';
        return read_argument(word.text, Kind::Bool)                  ? Kind::Bool
               : read_argument(word.text, Kind::Float) && !is_padded ? Kind::Float
                                                                     : Kind::String;
    }
    const Term& last = unit.script.terms[word.holes.front().terms.end - 1];
    if (last.is == Term::Is::Variable) {
        const VariableId* variable = story.names.variables.find(unit.view(last.slice).substr(1));
        const Type type = variable != nullptr ? story.bundle.variables[*variable].type : Type{};
        return type.is_number() ? Kind::Float : (type.kind == Kind::Bool ? Kind::Bool : Kind::String);
    }
    if (last.is == Term::Is::Bool || last.is_test()) {
        return Kind::Bool;
    }
    return last.is == Term::Is::Number || (last.sign != Sign::None && last.sign != Sign::Add) ? Kind::Float
                                                                                              : Kind::String;
}

void add_use(Usage& usage, const Unit& unit, const Story& story, const Statement& command,
             std::span<const Word> words) {
    if (usage.uses++ == 0 || words.size() > usage.kinds.size()) {
        usage.example = unit.view(command.whole);
    }
    usage.fewest = std::min(usage.fewest, words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Kind kind = kind_of_word(unit, story, words[i]);
        if (i == usage.kinds.size()) {
            usage.kinds.push_back(kind);
        }
        usage.kinds[i] = usage.kinds[i] == kind ? kind : Kind::String;
    }
}

std::string_view type_name_of(Kind kind) {
    return kind == Kind::Bool ? "bool" : (kind == Kind::Float ? "float" : (kind == Kind::Int ? "int" : "string"));
}

std::string declaration_of(const std::string& name, const Usage& usage) {
    std::string text =
        fmt::format("\n// {}, as in {}\ncommand {}(", count_of(usage.uses, "use"), printable(usage.example), name);
    for (std::size_t i = 0; i < usage.kinds.size(); ++i) {
        const Kind kind = usage.kinds[i];
        text += fmt::format("{}value{}: {}", i == 0 ? "" : ", ", i + 1, type_name_of(kind));
        if (i >= usage.fewest) {
            text += kind == Kind::Bool ? " = false" : (kind == Kind::Float ? " = 0" : " = \"\"");
        }
    }
    return text + ")\n";
}

/// C#'s own default where it is a plain value, and else a stand-in.
std::string default_of(const DefinedParameter& parameter) {
    const std::string written = parameter.default_value.value_or("");
    const std::string number = written.substr(0, written.find_last_not_of("fFdDmM") + 1);
    if (parameter.kind == Kind::Bool) {
        return written == "true" ? "true" : "false";
    }
    if (parameter.kind == Kind::Float || parameter.kind == Kind::Int) {
        return read_argument(number, parameter.kind) ? number : "0";
    }
    const bool is_plain =
        written.starts_with('"') && written.size() > 1 && written.find_first_of("\"\\{}", 1) + 1 == written.size();
    return is_plain ? written : "\"\"";
}

/// A .dlg file has no parameter that takes the rest, so that becomes as many as the longest use has.
std::string signature_of(const Definition& definition, std::size_t most_words) {
    std::vector<DefinedParameter> parameters = definition.parameters;
    if (!parameters.empty() && parameters.back().takes_rest) {
        parameters.resize(std::max(parameters.size(), most_words), parameters.back());
    }
    std::string text = definition.name + "(";
    NameSet names;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const DefinedParameter& parameter = parameters[i];
        std::string name = is_declarable(parameter.name) ? parameter.name : fmt::format("value{}", i + 1);
        while (!names.add(name).second) {
            name += std::to_string(i + 1);
        }
        text += fmt::format("{}{}: {}", i == 0 ? "" : ", ", name, type_name_of(parameter.kind));
        text += parameter.default_value || parameter.takes_rest ? " = " + default_of(parameter) : "";
    }
    return text + ")";
}

/// Null for a name that has several definitions or a vague one, since only its uses can then tell what it takes.
std::map<std::string, const Definition*> by_name(const std::vector<Definition>& definitions) {
    std::map<std::string, const Definition*> found;
    for (const Definition& definition : definitions) {
        const auto [first, is_new] = found.emplace(normal_name(definition.name), &definition);
        if (definition.is_vague ||
            (!is_new && first->second != nullptr && signature_of(*first->second, 0) != signature_of(definition, 0))) {
            first->second = nullptr;
        }
    }
    return found;
}

std::string origin_of(const Sources& sources, const Definition& definition) {
    return fmt::format("\n// From {}{}\n",
                       definition.span.exists() ? printable(file_name(sources[definition.span.file].path)) : "the game",
                       definition.takes_object ? "; `target` is the name of a GameObject" : "");
}

void add_functions(Draft& draft, const Sources& sources, const Story& story, const Definitions& declared,
                   const Host& host) {
    for (const auto& [name, definition] : by_name(host.defined.functions)) {
        const FunctionId* known = story.names.functions.find(name);
        const bool is_declared = (known != nullptr && story.declared_at(Symbol::Is::Function, raw(*known)).exists()) ||
                                 std::ranges::count(declared.functions, name, &Definition::name) > 0 ||
                                 std::ranges::count(standard_functions, name, &StandardFunction::name) > 0;
        const auto is_plain = [](const DefinedParameter& one) {
            return one.kind != Kind::Unknown && !one.takes_rest && !one.default_value;
        };
        if (!is_declared && definition != nullptr && definition->result != Kind::Unknown && is_declarable(name) &&
            std::ranges::all_of(definition->parameters, is_plain)) {
            draft.text += fmt::format("{}function {}: {}\n", origin_of(sources, *definition),
                                      signature_of(*definition, 0), type_name_of(definition->result));
            ++draft.functions;
        }
    }
}

} // namespace

Draft draft_commands(const Sources& sources, std::span<const Script> scripts, const Story& story,
                     const Definitions& definitions, const Host& host) {
    NameSet declared;
    for (const Signature& command : story.bundle.commands) {
        if (!command.built_in) {
            declared.add(command.name);
        }
    }
    for (const Definition& command : definitions.commands) {
        declared.add(command.name);
    }
    std::map<std::string, Usage> usages;
    const Ast no_outline;
    for (const Script& script : scripts) {
        const Unit unit{script, no_outline, sources[script.file], std::vector<Meaning>(script.terms.size())};
        for (const Statement& command : script.statements) {
            const std::vector<Word> words = command.is == Statement::Is::Command
                                                ? words_of(unit, command, holes_in(unit, command.terms, command.text))
                                                : std::vector<Word>();
            if (!words.empty() && words.front().holes.empty() && !declared.contains(words.front().text)) {
                add_use(usages[normal_name(words.front().text)], unit, story, command, std::span(words).subspan(1));
            }
        }
    }
    const std::map<std::string, const Definition*> in_game = by_name(host.defined.commands);
    Draft draft{in_game.empty() && host.defined.functions.empty() ? heading_from_uses : heading_from_code};
    for (const auto& [name, definition] : in_game) {
        if (definition != nullptr && !declared.contains(name)) {
            usages.try_emplace(name);
        }
    }
    for (const auto& [name, usage] : usages) {
        const auto defined = in_game.find(name);
        if (defined == in_game.end() && host.knows_all_commands) {
            draft.lacking.push_back(name);
        } else if (is_declarable(name)) {
            const Definition* definition = defined != in_game.end() ? defined->second : nullptr;
            draft.text += definition != nullptr ? fmt::format("{}command {}\n", origin_of(sources, *definition),
                                                              signature_of(*definition, usage.kinds.size()))
                                                : declaration_of(name, usage);
            ++draft.commands;
        } else {
            draft.undeclarable.push_back(name);
        }
    }
    add_functions(draft, sources, story, definitions, host);
    return draft;
}

} // namespace plotc::yarn
