// The checked project, which every later phase reads: a Bundle, and beside it where each part was written.
//
// A Story exists for broken input too, so that one run reports every mistake. What could not be compiled is left out,
// or stands as a step with no operands; only a Story with no errors may be played or written out.
#pragma once

#include "base/diagnostic.hpp"
#include "base/names.hpp"
#include "plotc/value.hpp"
#include "sema/conventions.hpp"
#include "sema/game.hpp"
#include "sema/references.hpp"

#include <algorithm>
#include <unordered_set>

namespace plotc {

enum class Alternation : std::uint8_t { Turns, Strict, Off };
std::optional<Alternation> parse_alternation(std::string_view name);

struct StepSource {
    enum class Origin : std::uint8_t {
        Written,
        NodeEnd,
        Unreadable, ///< Stands for a line with a syntax error, as a Play that goes nowhere.
        GroupWithElse,
    };
    Span span; ///< A link; or else the statement without its guard and tags.
    Slice guard;
    std::uint16_t words = 0; ///< How far into `span` the text starts, past the speaker.
    Origin origin = Origin::Written;
    bool is_fallback = false; ///< It lies under an `[else]` that offers the player no choice.
};

struct NodeSource {
    enum class Starts : std::uint8_t { Untagged, AnyTime, Once };
    Starts entry = Starts::Untagged;
    std::optional<Alternation> alternation;
    std::string position;     ///< The `x,y` of `#pos:`.
    bool is_in_group = false; ///< One of the nodes of a Yarn node group.
    bool is_faulty = false;   ///< Its header has an error, so that nothing could link to it.
};

/// An actor or a link that is handed to the game.
struct Use {
    static constexpr std::uint32_t in_expression = 0xFFFFFFFFU;
    static constexpr std::uint32_t given_to_node = 0xFFFFFFFEU; ///< As an argument, or as a parameter's default.

    StepId step = none<StepId>;
    std::uint32_t parameter = in_expression;
    Kind kind = Kind::Actor;
    ActorEffect effect = ActorEffect::Uses;
    Span span;
    Value constant;
    VariableId param = none<VariableId>; ///< Set if each instance has its own value.

    bool is_in_command() const { return parameter < given_to_node; }
};

/// Where a dangling link was probably meant to go.
struct LikelyTarget {
    GraphId from = none<GraphId>;
    Link link;
};

struct GraphScope {
    FileId file{};
    NameMap<NodeId> nodes;
    NameMap<VariableId> variables;
    std::vector<VariableId> required_params; ///< Those with no default.
};

struct WrittenId {
    LineId id;
    Span span;               ///< The whole tag.
    std::uint32_t index = 0; ///< As a Symbol.
};

/// The symbol table: what each name means.
struct Names {
    NameMap<SpeakerId> speakers; ///< Declared and built-in ones.
    NameSet actors;
    NameMap<CommandId> commands;
    NameMap<FunctionId> functions;
    NameMap<VariableId> variables;
    NameMap<Type> types;
    NameMap<AnimatorId> animators;
    NameMap<InstanceId> instances; ///< Graphs too.
    NameMap<WrittenId> ids;
    Table<GraphId, GraphScope> graphs;
    Table<FileId, GraphId> graph_of_file;
    Table<EnumId, NameSet> cases;
    std::vector<NameSet> assets;
    /// For each animator, the states that a path or a tail of one names.
    Table<AnimatorId, NameMap<std::vector<std::uint32_t>>> states;

    NameSet maybe_declared; ///< The words of declarations that could not be read.
    NameSet maybe_used;     ///< The words of all lines that could not be read, and names offered as corrections.
    bool lost_foreign_names = false; ///< A file is not UTF-8, so at best its ASCII names are known.
    bool lost_any_names = false;     ///< A file could not be read to its end.

    /// Whether an error has been reported that would explain why `name` is unknown.
    bool excuses(std::string_view name) const;
};

struct Story {
    Bundle bundle;
    Names names;
    Table<StepId, StepSource> steps;
    Table<NodeId, NodeSource> nodes;
    /// Where a diagnostic about each symbol points, by kind and index: its declaration or, in Yarn, its first use.
    /// Built-in ones have none.
    std::array<std::vector<Span>, Symbol::kinds> declarations;
    std::vector<Reference> references;        ///< In no particular order.
    Table<EnumId, std::uint32_t> first_cases; ///< The index of each enum's first case, as a Symbol.
    std::vector<Use> uses;                    ///< In step order, then those outside any step.
    std::vector<LikelyTarget> likely_targets;
    /// Where each override was written, by its value.
    std::vector<std::pair<CodeId, Span>> override_spans;
    /// Yarn's variables that no script sets, and that are therefore there for the game to set.
    std::unordered_set<VariableId> set_by_game;
    bool are_entries_listed = false;
    GameSettings game;
    std::size_t known_speakers = 0; ///< Later ones were never declared.

    Span declared_at(Symbol::Is is, std::uint32_t index) const { return declarations.at(raw(is))[index]; }
    Span declared_at(NodeId node) const { return declared_at(Symbol::Is::Node, raw(node)); }
    /// As it is declared, in normal form.
    std::string_view name_of(Symbol symbol) const;

    /// Where a Jump, Play, LinkOption or LinkChoice goes in `instance`; nothing if its link dangles, or is computed.
    std::optional<Link> target_of(StepId step, InstanceId instance) const;
    /// A param's value in `instance`; nothing if it has none that compiled.
    std::optional<Value> param_in(VariableId param, InstanceId instance) const;
    std::optional<Value> value_of(const Use& use, InstanceId instance) const;
    /// The override that gives `use` its value in `instance`, if one does.
    Span override_span(const Use& use, InstanceId instance) const;
    /// Whether it has nodes, and a value for every param.
    bool can_start(InstanceId instance) const;
};

} // namespace plotc
