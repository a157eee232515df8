// Shell completion, made from the verbs' own descriptions so that it cannot fall behind them.
#include "lint/catalogue.hpp"
#include "output.hpp"
#include "verb.hpp"

#include <fmt/core.h>
#include <map>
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
        Completable& next = all.emplace_back(Completable{{},
                                                         plain_help(option.help),
                                                         !std::holds_alternative<bool*>(option.target),
                                                         option.takes_path(),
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

/// When the completer offers nothing, PowerShell offers file names.
std::string for_powershell(std::span<const Verb> verbs) {
    std::vector<std::string> names;
    std::string table;
    for (const Verb& verb : verbs) {
        names.push_back(verb.name);
        std::vector<std::string> flags;
        for (const Completable& option : completables_of(verb)) {
            flags.insert(flags.end(), option.spellings.begin(), option.spellings.end());
            if (option.spellings.empty() && !option.choices.empty()) {
                table += fmt::format("        '{0}{1}' = '{2}'\n", verb.name, option.is_action ? " " + verb.name : "",
                                     option.choices);
            }
            for (const std::string& spelling : option.takes_value ? option.spellings : std::vector<std::string>()) {
                table += fmt::format("        '{} {}' = '{}'\n", verb.name, spelling, option.choices);
            }
        }
        table += fmt::format("        '{} -' = '{}'\n", verb.name, join_words(flags));
    }
    return fmt::format(R"ps(Register-ArgumentCompleter -Native -CommandName plotc, plotc.exe -ScriptBlock {{
    param($current, $command, $cursor)
    $offers = @{{
{}    }}
    $before = @($command.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
    $verb = $before[1]
    $words = if (-not $verb) {{ '{} --help --version' }}
        elseif ($current.StartsWith('-')) {{ $offers["$verb -"] }}
        elseif ($offers.ContainsKey("$verb $($before[-1])")) {{ $offers["$verb $($before[-1])"] }}
        else {{ $offers[$verb] }}
    "$words".Split(' ') | Where-Object {{ $_ -and $_.StartsWith($current) }}
}}
)ps",
                       table, join_words(names));
}

} // namespace

Verb completion_verb() {
    const auto shell = std::make_shared<std::string>();
    return {
        "completion",
        "Print the completion script for a shell",
        {"source <(plotc completion bash)  Complete verbs and options in this shell; the packages set that up by "
         "themselves.",
         "plotc completion powershell | Out-String | Invoke-Expression  The same for PowerShell; put it in $PROFILE."},
        {{"SHELL", shell.get(), "", "The shell", {"bash", "zsh", "fish", "powershell"}, true}},
        [shell] {
            const std::vector<Verb> verbs = all_verbs();
            const std::map<std::string, std::string (*)(std::span<const Verb>)> writers{
                {"bash", for_bash}, {"zsh", for_zsh}, {"fish", for_fish}, {"powershell", for_powershell}};
            print(writers.at(*shell)(verbs));
            return Status::Clean;
        }};
}

} // namespace plotc::cli
