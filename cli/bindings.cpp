#include "emit/csharp_bindings.hpp"
#include "emit/csharp_names.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct BindingsOptions {
    ProjectOptions project;
    std::optional<std::string> output;
    std::optional<std::string> space;
};

std::string namespace_of(const BindingsOptions& options) {
    if (!options.space) {
        const std::string made =
            bindings::identifier_for(file_stem(options.output.value_or("Story")), bindings::Casing::Pascal);
        // The package's own types are in this one.
        return made == "Plotc" ? "Plotc.Story" : made;
    }
    const std::string& given = *options.space;
    for (std::size_t begin = 0; begin <= given.size();) {
        const std::string part = given.substr(begin, given.find('.', begin) - begin);
        if (bindings::identifier_for(part, bindings::Casing::AsWritten) != part) {
            throw Failure(fmt::format("C# cannot have a namespace called `{}`", given),
                          "give names with dots between them, such as `--namespace MyGame.Story`");
        }
        begin += part.size() + 1;
    }
    return given;
}

std::set<std::string> commands_given_as_words(const Bundle& bundle) {
    std::set<std::string> names;
    for (const StepId id : bundle.steps.ids()) {
        const std::string_view name = game_command_at(bundle, id).value_or("");
        if (!name.empty() && bundle.commands[bundle.steps[id].command()].name.empty()) {
            names.emplace(name);
        }
    }
    return names;
}

Status run_bindings(const BindingsOptions& options) {
    const std::string space = namespace_of(options);
    if (options.output) {
        writer().check_output_name(*options.output, bindings_output());
    }
    Compilation compilation = compile(open(options.project.request()));
    if (compilation.has_errors()) {
        std::erase_if(compilation.findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
        print_aside(format_pretty(compilation.findings, aside_paint()));
        log_warning("a story with errors has no bindings, so nothing is written");
        return Status::Findings;
    }
    const Bundle& bundle = compilation.story.bundle;
    std::string text = bindings::write_csharp(bundle, space, commands_given_as_words(bundle));
    if (options.output) {
        const bool wrote = write_output(*options.output, std::move(text), bindings_output());
        log_info(fmt::format("{} {}: implement {}.IGame, and give it to {}.Game.Bind", wrote ? "wrote" : "unchanged",
                             *options.output, space, space));
    } else {
        print(text);
    }
    return Status::Clean;
}

} // namespace

Verb bindings_verb() {
    const auto options = std::make_shared<BindingsOptions>();
    return {"bindings",
            "Write typed C# for the story's commands, functions, variables and entries",
            {"plotc bindings story -o Story.cs  Make a command that the game lacks a compile error.",
             "plotc bindings story -o Story.cs --namespace MyGame.Story  Put it in a namespace of your own."},
            options->project.describe({
                {"-o,--output", &options->output, "FILE", "The .cs file to write; without it, it is printed"},
                {"--namespace", &options->space, "NAME", "By default, the name of FILE"},
            }),
            [options] { return run_bindings(*options); }};
}

} // namespace plotc::cli
