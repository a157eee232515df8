// A verb describes its own options, in plain data. Only arguments.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace plotc::cli {

enum class Status : int {
    Clean = 0,
    Findings = 1,
    Trouble = 2, ///< What a Failure gives.
};

struct Option {
    std::string names; ///< As in "-o,--output"; with no dash, a positional argument.
    std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*> target;
    std::string value_name;
    std::string help;
    std::vector<std::string> choices;
    bool is_required = false;

    bool takes_path() const { return value_name == "FILE" || value_name == "PATH" || value_name == "DIR"; }
};

struct Verb {
    std::string name;
    std::string summary;
    std::vector<std::string> examples; ///< Each a command, then two spaces and what it does.
    std::vector<Option> options;
    std::function<Status()> run; ///< It owns what the options point to.
};

std::vector<Verb> all_verbs();

/// Fills in the options, and gives the verb to run; null if it printed help or the version instead. Throws Failure.
const Verb* parse_arguments(std::span<const Verb> verbs, std::span<const std::string> arguments);

/// `text` as a whole number from `least` up. Throws a Failure that names `option`.
std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t least);

Verb check_verb();
Verb build_verb();
Verb bindings_verb();
Verb play_verb();
Verb test_verb();
Verb fmt_verb();
Verb stats_verb();
Verb completion_verb();
Verb dump_verb();
Verb init_verb();
Verb rules_verb();
Verb explain_verb();
Verb states_verb();
Verb import_verb();
Verb timeline_verb();
Verb script_verb();
Verb graph_verb();
Verb verify_verb();
Verb compat_verb();
Verb tag_verb();
Verb rename_verb();
Verb move_verb();
Verb refs_verb();
Verb strings_verb();
Verb lsp_verb();
Verb edit_verb();

} // namespace plotc::cli
