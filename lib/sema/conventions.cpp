#include "sema/conventions.hpp"

namespace plotc {
namespace {

constexpr Conventions own_conventions{
    .speakers_take_turns = true,
    .words =
        {
            .play = "Play",
            .end = "END",
            .back = "RETURN",
            .once = "[once]",
            .variable_sign = "",
            .seen = "seen({})",
            .visits = "visits({})",
            .dice_give = "`random` gives ",
            .help_for_unreachable_node = "link to it with `-> {}`, since one node does not run on into the next; if "
                                         "the game starts it, tag it `#entry`",
            .help_for_no_exit = "add an option or a link that leaves, such as `-> END`",
            .help_for_unentered = "link to it from a node that is reached; if the game starts it, tag it `#entry`",
            .help_for_second_start = "tag it `#entry:once`",
            .help_for_soft_lock = "add a way out that is always open, or stop the player from coming here like this",
            .help_for_nested_plays = "`Play`s nest in too many ways; use `->` where flow need not come back",
            .help_for_large_numbers = "give numbers a small range and compare them with constants",
        },
};

constexpr Conventions yarn_conventions{
    .empty_is_meant = true,
    .checks_own_prose = true,
    .game_uses_names = true,
    .game_may_end_runs = true,
    .ends_nodes_with_stop = true,
    .has_node_groups = true,
    .has_computed_links = true,
    .leaves_game_unstated = true,
    .has_only_floats = true,
    .words =
        {
            .play = "detour",
            .end = "stop",
            .back = "return",
            .once = "once",
            .variable_sign = "$",
            .seen = "once",
            .visits = "visited_count(\"{}\")",
            .dice_give = "the dice give ",
            .help_for_unreachable_node =
                "lead to it with `<<jump {}>>`; if the game starts it, add it to `entries` in plotc.toml",
            .help_for_no_exit = "add an option that leaves, or a `<<stop>>`",
            .help_for_unentered = "jump to it from a node that is reached; if the game starts it, add it to `entries` "
                                  "in plotc.toml",
            .help_for_second_start = "list it in `starts_once` under `[game]` in plotc.toml",
            .help_for_soft_lock = "add a way out that is always open, such as an option that leads to `<<stop>>`, or "
                                  "keep the player from coming here like this",
            .help_for_nested_plays = "detours nest in too many ways; use `<<jump>>` where flow need not come back",
            .help_for_large_numbers = "keep numbers whole and compare them with constants",
        },
};

const Conventions& conventions_for(bool is_yarn) { return is_yarn ? yarn_conventions : own_conventions; }

} // namespace

const Conventions& conventions_of(Language language) { return conventions_for(language == Language::Yarn); }
const Conventions& conventions_of(const Bundle& bundle, GraphId graph) {
    return conventions_for(bundle.is_yarn(graph));
}
const Conventions& conventions_of(const Bundle& bundle, NodeId node) {
    return conventions_for(bundle.is_in_yarn(node));
}
const Conventions& conventions_of(const Bundle& bundle, StepId step) {
    return conventions_of(bundle, bundle.node_of(step));
}
const Conventions& conventions_of(const Bundle& bundle) { return conventions_for(bundle.has_yarn()); }

} // namespace plotc
