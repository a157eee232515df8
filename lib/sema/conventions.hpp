// What the checks may take for granted about a script, and how they speak of it, where plotc's own language and Yarn
// differ. How the two play differently is in plotc/dialect.hpp.
#pragma once

#include "base/source.hpp"
#include "plotc/bundle.hpp"

namespace plotc {

/// Advice must be in the writer's own syntax.
struct Vocabulary {
    std::string_view play;
    std::string_view end;
    std::string_view back;
    std::string_view once;
    /// What stands before a variable's name.
    std::string_view variable_sign;
    /// These two are format strings, for an id and for a node's name.
    std::string_view seen;
    std::string_view visits;
    std::string_view dice_give;
    /// A format string, for the node's name.
    std::string_view help_for_unreachable_node;
    std::string_view help_for_no_exit;
    std::string_view help_for_unentered;
    /// How to say that the game starts an entry only once.
    std::string_view help_for_second_start;
    std::string_view help_for_soft_lock;
    std::string_view help_for_nested_plays;
    std::string_view help_for_large_numbers;
};

struct Conventions {
    /// Unless plotc.toml says otherwise, speaker-alternation is on.
    bool speakers_take_turns = false;
    /// An empty node holds declarations or ends a conversation, and an empty line is a pause.
    bool empty_is_meant = false;
    /// Its front end looks for mistyped syntax, which is not spelt as suspicious_text.cpp expects.
    bool checks_own_prose = false;
    /// The game reads variables and enums by name, so none that no script uses is unused.
    bool game_uses_names = false;
    /// Until plotc.toml lists them, any command of the game's may stop the conversation. A node that only repeats its
    /// lines is a last screen.
    bool game_may_end_runs = false;
    /// Writers close a node with a `<<stop>>` even below a jump.
    bool ends_nodes_with_stop = false;
    /// Nodes may share a title, and a random group then picks between them by their `when:` headers.
    bool has_node_groups = false;
    /// A link may go to a title that is only known in play.
    bool has_computed_links = false;
    /// Nothing declares which variables the game sets, which values it gives, or how often it starts a node.
    bool leaves_game_unstated = false;
    /// Every number is a float with no range, whether or not the story keeps it whole.
    bool has_only_floats = false;
    Vocabulary words;
};

const Conventions& conventions_of(Language language);
const Conventions& conventions_of(const Bundle& bundle, GraphId graph);
const Conventions& conventions_of(const Bundle& bundle, NodeId node);
const Conventions& conventions_of(const Bundle& bundle, StepId step);
/// For what concerns the whole story: Yarn's if any of it is Yarn.
const Conventions& conventions_of(const Bundle& bundle);

} // namespace plotc
