// How a graph plays, where plotc's own language and Yarn differ. Code asks for the property that it cares about, and
// never for the language, so that each difference is named once and can be found.
#pragma once

#include <cstdint>
#include <string_view>

namespace plotc {

struct GraphDialect {
    /// A jump to a node also leaves every Play that is under way.
    bool jump_ends_plays = false;
    /// A random group prefers its most salient members, and remembers its picks by their ids.
    bool picks_by_saliency = false;
    /// A menu is shown even when none of its options is open.
    bool shows_locked_menus = false;
    /// Lines hold markup such as `[wave]`, and their values are printed as .NET prints them.
    bool has_markup = false;
    /// Nodes are known throughout the project by their titles alone. The graph spans many files, and has no root.
    bool names_nodes_by_title = false;
    /// The bundle lists only the functions and commands that scripts use, so the game may provide others.
    bool lists_only_what_is_used = false;
    /// The oldest bundle format whose runtimes play it rightly.
    std::uint32_t first_format = 1;
};

inline constexpr GraphDialect own_dialect{};
inline constexpr GraphDialect yarn_dialect{.jump_ends_plays = true,
                                           .picks_by_saliency = true,
                                           .shows_locked_menus = true,
                                           .has_markup = true,
                                           .names_nodes_by_title = true,
                                           .lists_only_what_is_used = true,
                                           .first_format = 2};

/// Bundles have no field for the dialect: the one graph that holds all of a project's Yarn has this name, which no
/// other graph can.
inline constexpr std::string_view yarn_graph_name;

constexpr const GraphDialect& dialect_for(std::string_view graph_name) {
    return graph_name == yarn_graph_name ? yarn_dialect : own_dialect;
}

} // namespace plotc
