#include "sema/game.hpp"

#include "sema/story.hpp"

namespace plotc {

void apply_game_settings(Story& story, GameSettings settings) {
    for (const std::string& name : settings.starts_once.value_or(std::vector<std::string>())) {
        const Link link = story.bundle.find_link(name).value_or(Link{});
        if (const auto entry = std::ranges::find(story.bundle.entries, link, &Entry::link);
            entry != story.bundle.entries.end()) {
            entry->once = true;
        }
    }
    story.game = std::move(settings);
}

std::vector<std::string_view> literal_parts(const Bundle& bundle, const Step& command) {
    std::vector<std::string_view> parts;
    for (CodeId at = command.operands; at != none<CodeId> && bundle.code[at].op != Op::Done; at = following(at)) {
        if (bundle.code[at].op == Op::String || bundle.code[at].op == Op::Format) {
            parts.emplace_back(bundle.strings[StringId{bundle.code[at].a}]);
        }
    }
    return parts;
}

std::optional<std::string_view> game_command_at(const Bundle& bundle, StepId step) {
    const Step& command = bundle.steps[step];
    if (command.action != Action::Command || !bundle.commands.contains(command.command())) {
        return std::nullopt;
    }
    const Signature& signature = bundle.commands[command.command()];
    std::string_view name = signature.name;
    if (const std::vector<std::string_view> parts = literal_parts(bundle, command); name.empty() && !parts.empty()) {
        name = parts.back().substr(0, parts.back().find_first_of(" \t"));
        name = name.find('{') == std::string_view::npos ? name : "";
    }
    // Yarn Spinner carries out `wait` itself.
    const bool is_built_in = signature.built_in || (name == "wait" && conventions_of(bundle, step).game_may_end_runs);
    return is_built_in ? std::nullopt : std::optional(name);
}

bool ends_dialogue(const Story& story, StepId step) {
    const std::optional<std::vector<std::string>>& listed = story.game.ends_dialogue;
    const std::optional<std::string_view> name = listed ? game_command_at(story.bundle, step) : std::nullopt;
    return name && std::ranges::any_of(*listed, [&](const std::string& one) { return name->empty() || one == *name; });
}

} // namespace plotc
