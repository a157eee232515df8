// Shell completion, made from the verbs' own descriptions so that it cannot fall behind them.
#include "lint/catalogue.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <fmt/core.h>
#include <memory>

namespace plotc::cli {
namespace {

std::string join_words(std::span<const std::string> words, std::string_view separator = " ") {
    std::string joined;
    for (const std::string& word : words) {
        joined.append(joined.empty() ? "" : separator).append(word);
    }
    return joined;
}

/// An option as a shell sees it.
struct Completable {
    std::vector<std::string> spellings; ///< None for a positional argument.
    std::string help;
    bool takes_value = false;
    bool takes_file = false;
    std::string choices;
    bool is_action = false; ///< A word that must come straight after the verb, as `export` after `strings`.
};

/// Leaves out what any of the shells would take for syntax.
std::string plain_help(std::string help) {
    std::erase_if(help, [](char c) { return std::string_view("'`\"[]:\\$").find(c) != std::string_view::npos; });
    return help;
}

std::vector<Completable> completables_of(const Verb& verb) {
    std::vector<Completable> all{{{"-h", "--help"}, "Show how it is used"},
                                 {{"-v", "--verbose"}, "Log more"},
                                 {{"-q", "--quiet"}, "Log only errors"},
                                 {{"-j", "--jobs"}, "Threads to use", true}};
    for (const Option& option : verb.options) {
        const bool takes_file =
            option.value_name == "FILE" || option.value_name == "PATH" || option.value_name == "DIR";
        Completable& next = all.emplace_back(Completable{{},
                                                         plain_help(option.help),
                                                         !std::holds_alternative<bool*>(option.target),
                                                         takes_file,
                                                         join_words(option.choices),
                                                         option.names == "ACTION"});
        for (std::size_t begin = 0; option.names.starts_with('-') && begin < option.names.size();
             begin += next.spellings.back().size() + 1) {
            next.spellings.push_back(option.names.substr(begin, option.names.find(',', begin) - begin));
        }
        for (const RuleInfo& rule : option.value_name == "RULE" ? all_rules() : std::span<const RuleInfo>()) {
            next.choices.append(next.choices.empty() ? "" : " ").append(rule.name);
        }
    }
    return all;
}

std::string for_bash(std::span<const Verb> verbs) {
    std::vector<std::string> names;
    std::string cases;
    for (const Verb& verb : verbs) {
        names.push_back(verb.name);
        std::vector<std::string> flags;
        std::string arguments;
        std::string values;
        for (const Completable& option : completables_of(verb)) {
            flags.insert(flags.end(), option.spellings.begin(), option.spellings.end());
            if (option.is_action) {
                values += fmt::format("        {}) words='{}' ;;\n", verb.name, option.choices);
            } else if (option.spellings.empty()) {
                arguments = option.choices;
            } else if (option.takes_value) {
                values +=
                    fmt::format("        {}) words='{}' ;;\n", join_words(option.spellings, " | "), option.choices);
            }
        }
        cases += fmt::format("    {})\n        case $previous in\n{}        *) if [[ $current == -* ]]; then "
                             "words='{}'; else words='{}'; fi ;;\n        esac\n        ;;\n",
                             verb.name, values, join_words(flags), arguments);
    }
    return fmt::format(
        "_plotc() {{\n    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=\n  "
        "  case ${{COMP_WORDS[1]}} in\n{}    esac\n"
        "    [[ $COMP_CWORD == 1 ]] && words='{} --help --version'\n    # shellcheck disable=SC2207\n    "
        "COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n}}\ncomplete -o default -F _plotc plotc\n",
        cases, join_words(names));
}

std::string for_zsh(std::span<const Verb> verbs) {
    std::string described;
    std::string cases;
    for (const Verb& verb : verbs) {
        described += fmt::format("    '{}:{}'\n", verb.name, plain_help(verb.summary));
        cases += fmt::format("{})\n    _arguments", verb.name);
        for (const Completable& option : completables_of(verb)) {
            const std::string action =
                option.takes_file ? "_files" : (option.choices.empty() ? " " : "(" + option.choices + ")");
            cases += option.spellings.empty()
                         ? fmt::format(" \\\n        '{}:argument:{}'", option.is_action ? "1" : "*", action)
                         : "";
            for (const std::string& spelling : option.spellings) {
                cases += fmt::format(" \\\n        '*{}[{}]{}'", spelling, option.help,
                                     option.takes_value ? ":value:" + action : "");
            }
        }
        cases += "\n    ;;\n";
    }
    return fmt::format("#compdef plotc\nlocal -a verbs=(\n{})\nif ((CURRENT == 2)); then\n    _describe verb verbs\n   "
                       " return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n{}esac\n",
                       described, cases);
}

std::string for_fish(std::span<const Verb> verbs) {
    std::string script;
    for (const Verb& verb : verbs) {
        script += fmt::format("complete -c plotc -n __fish_use_subcommand -f -a {} -d '{}'\n", verb.name,
                              plain_help(verb.summary));
        for (const Completable& option : completables_of(verb)) {
            script += fmt::format("complete -c plotc -n '__fish_seen_subcommand_from {}'", verb.name);
            script += option.is_action ? fmt::format("'; and not __fish_seen_subcommand_from {}'", option.choices) : "";
            for (const std::string& spelling : option.spellings) {
                script += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
            }
            script += option.takes_value && !option.spellings.empty() ? " -r" : "";
            script += option.takes_file ? " -F" : " -f";
            script += option.choices.empty() ? "" : fmt::format(" -a '{}'", option.choices);
            script += fmt::format(" -d '{}'\n", option.help);
        }
    }
    return script;
}

} // namespace

Verb completion_verb() {
    const auto shell = std::make_shared<std::string>();
    return {"completion",
            "Print the completion script for a shell",
            {"source <(plotc completion bash)  Complete verbs and options in this shell; the packages set that up by "
             "themselves."},
            {{"SHELL", shell.get(), "", "The shell", {"bash", "zsh", "fish"}, true}},
            [shell] {
                const std::vector<Verb> verbs = all_verbs();
                print(*shell == "bash" ? for_bash(verbs) : (*shell == "zsh" ? for_zsh(verbs) : for_fish(verbs)));
                return Status::Clean;
            }};
}

} // namespace plotc::cli
