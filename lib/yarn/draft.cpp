#include "yarn/draft.hpp"

#include "base/unicode.hpp"
#include "yarn/commands.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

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

std::string declaration_of(const std::string& name, const Usage& usage) {
    std::string text =
        fmt::format("\n// {}, as in {}\ncommand {}(", count_of(usage.uses, "use"), printable(usage.example), name);
    for (std::size_t i = 0; i < usage.kinds.size(); ++i) {
        const Kind kind = usage.kinds[i];
        text += fmt::format("{}value{}: {}", i == 0 ? "" : ", ", i + 1,
                            kind == Kind::Bool ? "bool" : (kind == Kind::Float ? "float" : "string"));
        if (i >= usage.fewest) {
            text += kind == Kind::Bool ? " = false" : (kind == Kind::Float ? " = 0" : " = \"\"");
        }
    }
    return text + ")\n";
}

} // namespace

Draft draft_commands(const Sources& sources, std::span<const Script> scripts, const Story& story,
                     const Definitions& definitions) {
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
    Draft draft{
        "// The game's commands, drafted from their uses. Delete any that is a misspelling, name the parameters, and\n"
        "// hold each type and default to the game's own: a default here is only a stand-in.\n"};
    for (const auto& [name, usage] : usages) {
        if (is_declarable(name)) {
            draft.text += declaration_of(name, usage);
            ++draft.commands;
        } else {
            draft.undeclarable.push_back(name);
        }
    }
    return draft;
}

} // namespace plotc::yarn
