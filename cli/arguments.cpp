#include "base/failure.hpp"
#include "base/spelling.hpp"
#include "output.hpp"
#include "system/parallel.hpp"
#include "typed_paths.hpp"
#include "verb.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <fmt/core.h>

namespace plotc::cli {
namespace {

std::string format_examples(std::span<const std::string> examples) {
    std::string text = "Examples:";
    for (const std::string& example : examples) {
        const std::size_t gap = example.find("  ");
        text += fmt::format("\n  {}\n      {}", example.substr(0, gap), example.substr(gap + 2));
    }
    return text;
}

void add_option(CLI::App& app, const Option& option) {
    CLI::Option* added = nullptr;
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        app.add_flag(option.names, **flag, option.help);
        return;
    }
    if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        // A repeated option takes one value each time, so that `--set a=1 story` leaves `story` a path.
        const auto store = [list, &option](const std::vector<std::string>& values) {
            **list = option.takes_path() ? read_typed_paths(values) : values;
        };
        added = app.add_option_function<std::vector<std::string>>(option.names, store, option.help)
                    ->allow_extra_args(!option.names.starts_with('-'));
    } else {
        const auto store = [&option](const std::string& value) {
            if (!option.choices.empty() && std::ranges::find(option.choices, value) == option.choices.end()) {
                const std::optional<std::string> nearest = nearest_name(value, option.choices);
                throw Failure(fmt::format("{} cannot be `{}`", option.names, value),
                              nearest ? did_you_mean(*nearest) : "it takes one of " + list_names(option.choices));
            }
            std::string* const* plain = std::get_if<std::string*>(&option.target);
            (plain != nullptr ? **plain : std::get<std::optional<std::string>*>(option.target)->emplace()) =
                option.takes_path() ? read_typed_path(value) : value;
        };
        added = app.add_option_function<std::string>(option.names, store, option.help)
                    ->multi_option_policy(option.names.starts_with('-') ? CLI::MultiOptionPolicy::TakeLast
                                                                        : CLI::MultiOptionPolicy::Throw);
    }
    added->type_name(option.choices.empty() ? option.value_name : CLI::detail::join(option.choices, "|"))
        ->required(option.is_required);
}

void add_common_options(CLI::App& app) {
    app.add_flag_callback(
        "-v,--verbose", [] { set_log_level(LogLevel::Verbose); }, "Also log what is read and written");
    app.add_flag_callback(
        "-q,--quiet", [] { set_log_level(LogLevel::Quiet); }, "Log nothing but errors");
    const auto set_jobs = [](const std::string& text) {
        set_thread_count(static_cast<unsigned>(std::min<std::uint64_t>(parse_count("--jobs", text, 0), 256)));
    };
    app.add_option_function<std::string>("-j,--jobs", set_jobs, "Threads to use; one for each core by default")
        ->type_name("N");
}

/// CLI11 says only that an argument was not expected; a writer wants to hear what was meant.
std::string advise(std::span<const Verb> verbs, const Verb* verb, std::span<const std::string> arguments) {
    std::vector<std::string> known{"--help", "--version", "--verbose", "--quiet", "--jobs"};
    for (const Verb& each : verb == nullptr ? verbs : std::span<const Verb>()) {
        known.push_back(each.name);
    }
    for (const Option& option : verb != nullptr ? std::span(verb->options) : std::span<const Option>()) {
        known.push_back(option.names.substr(option.names.find(',') + 1));
    }
    for (const std::string_view argument : arguments.subspan(1)) {
        const std::string_view name = argument.substr(0, argument.find('='));
        if (const auto nearest = nearest_name(name, known);
            nearest && *nearest != name && (verb == nullptr || name.starts_with("--"))) {
            return did_you_mean(*nearest);
        }
    }
    return fmt::format("`plotc {}--help` shows how it is used", verb != nullptr ? verb->name + " " : "");
}

} // namespace

std::uint64_t parse_count(std::string_view option, std::string_view text, std::uint64_t least) {
    std::uint64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || stop != text.data() + text.size() || value < least) {
        throw Failure(fmt::format("{} cannot be `{}`", option, text),
                      fmt::format("it takes a whole number from {} up", least));
    }
    return value;
}

const Verb* parse_arguments(std::span<const Verb> verbs, std::span<const std::string> arguments) {
    CLI::App app("Checks, compiles and plays game dialogue (.dlg) and cutscenes (.plot).", "plotc");
    // On Windows CLI11 would take a path such as /story for an option.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "plotc " PLOTC_VERSION);
    app.get_formatter()->column_width(32);
    app.get_formatter()->label("SUBCOMMAND", "VERB");
    app.require_subcommand(0, 1);
    add_common_options(app);
    std::vector<std::string> first_examples;
    for (const Verb& verb : verbs) {
        CLI::App& command = *app.add_subcommand(verb.name, verb.summary)->group("Verbs");
        first_examples.push_back(verb.examples.front());
        // Setting up every verb's options would be a good part of a small project's whole check.
        if (std::ranges::find(arguments, verb.name) != arguments.end()) {
            std::ranges::for_each(verb.options, [&](const Option& option) { add_option(command, option); });
            add_common_options(command);
            command.footer(format_examples(verb.examples));
        }
    }
    app.footer(
        format_examples(std::span(first_examples).first(3)) +
        "\n\n`plotc VERB --help` shows a verb's options. Status: 0 clean, 1 errors in the story, 2 any other trouble.");
    const auto chosen = [&]() -> const Verb* {
        const std::vector<CLI::App*> commands = app.get_subcommands();
        return commands.empty() ? nullptr : &*std::ranges::find(verbs, commands.front()->get_name(), &Verb::name);
    };
    try {
        // CLI11 takes them last first, and without the name of the program.
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend() - 1));
    } catch (const CLI::CallForVersion& version) {
        print(fmt::format("{}\n", version.what()));
        return nullptr;
    } catch (const CLI::Success&) {
        print(app.help());
        return nullptr;
    } catch (const CLI::ParseError& error) {
        throw Failure(error.what(), advise(verbs, chosen(), arguments));
    }
    if (chosen() == nullptr) {
        print_aside(app.help());
        throw Failure("no verb was given", "try `plotc check`, or `plotc init` for a starter project");
    }
    return chosen();
}

} // namespace plotc::cli
