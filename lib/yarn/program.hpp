// What the passes over a project's Yarn scripts share, and the passes themselves, in the order that they run.
//
// All the scripts are one graph, since Yarn's titles are project-wide. A node group is a hub that has the group's
// title, picks one member and plays it.
#pragma once

#include "plotc/yarn.hpp"
#include "sema/passes.hpp"
#include "yarn/host.hpp"
#include "yarn/script.hpp"

#include <map>

namespace plotc::yarn {

/// A type, or one that is yet to be inferred. After these come the enums, by their ids, and then the unknowns.
enum class TypeId : std::uint32_t { Mistake, Bool, Number, String, FirstEnum };

inline TypeId type_of(EnumId id) { return TypeId{raw(TypeId::FirstEnum) + raw(id)}; }

/// What is done to a value before it is used.
enum class Passing : std::uint8_t {
    AsItIs,
    Raw,   ///< An enum's case becomes its number or string.
    Whole, ///< And then an int, for what a .dlg declares so.
};

/// What a Term stands for.
struct Meaning {
    TypeId type = TypeId::Mistake;
    std::uint32_t target = 0; ///< The variable, the case, the game's function, or the row of the standard one.
    Passing passing = Passing::AsItIs;
    bool is_standard = false;
};

/// Who says a line, where that can be told without running it.
struct Speech {
    SpeakerId speaker = none<SpeakerId>;
    std::uint32_t words = 0; ///< Where the text starts, past the speaker.
    LineId written_id;
    LineId shadowed; ///< The line whose text it shows.
};

struct Unit {
    const Script& script;
    const Ast& outline;
    const SourceFile& file;
    std::vector<Meaning> meanings; ///< For each term.
    std::vector<Speech> speeches;  ///< For each statement.

    std::string_view view(Slice slice) const { return file.view(slice); }
    Span span(Slice slice) const { return {script.file, slice}; }
    /// Of a variable's name, past its `$`.
    Span name_span(Slice variable) const { return span({variable.begin + 1, variable.end}); }
};

struct NodeFacts {
    const Unit* unit = nullptr;
    const NodeSyntax* syntax = nullptr; ///< For a hub, that of its first member.
    std::vector<NodeId> members;        ///< Empty unless it is a hub.
    NodeId hub = none<NodeId>;
    /// What its ids are derived from: a member's name may be its position, which is not stable enough.
    std::string id_key;
    bool is_untracked = false;
    VariableId has_content = none<VariableId>; ///< The `let` that `has_any_content` reads, if anything asks.
};

struct VariableUse {
    TypeId type = TypeId::Mistake;
    bool is_declared = false;
    const Unit* unit = nullptr; ///< With `declaration`, if a script declares it.
    const Statement* declaration = nullptr;
    std::uint32_t reads = 0;
    std::uint32_t writes = 0;
};

struct FunctionUse {
    std::vector<TypeId> parameters;
    TypeId result = TypeId::Mistake;
    bool is_declared = false;
    Span first_call;
    /// A bundle's functions take a fixed number of values, so one that takes any number is listed for each count.
    /// So is one that only the game's C# defines.
    const Definition* flexible = nullptr;
};

/// A command as a script may use it, from a .dlg or a .ysls.json.
struct KnownCommand {
    CommandId id = none<CommandId>; ///< None if its uses are checked, but handed to the game as text.
    std::vector<Parameter> parameters;
    std::vector<Default> defaults;
    bool takes_rest = false;
    bool is_checked = true; ///< False if it is declared twice, or its declaration has an error.
    Span span;
};

/// A speaker that nothing declares, and the first line that is theirs.
struct NewSpeaker {
    SpeakerId speaker;
    const Unit* unit;
    const Statement* statement;
    Slice head;
};

struct Program {
    Program(Analysis& project, const Definitions& defined, const Host& game)
        : analysis(project), story(project.story), bundle(story.bundle), definitions(defined), host(game) {}

    Analysis& analysis;
    Story& story;
    Bundle& bundle;
    const Definitions& definitions;
    const Host& host;

    std::vector<Unit> units;
    GraphId graph{};
    std::vector<NodeFacts> nodes;
    Table<EnumId, std::vector<Value>> raw_values;
    Table<VariableId, VariableUse> variables;
    VariableId first_variable{}; ///< Those before it are a .dlg's.
    Table<FunctionId, FunctionUse> functions;
    NameMap<KnownCommand> commands;
    bool has_declared_commands = false;
    CommandId text_command = none<CommandId>;
    std::vector<NewSpeaker> speakers;

    IdRange<NodeId> node_ids() const { return bundle.graphs[graph].nodes; }
    NodeFacts& operator[](NodeId id) { return nodes[raw(id) - raw(node_ids().first)]; }
    const NodeFacts& operator[](NodeId id) const { return nodes[raw(id) - raw(node_ids().first)]; }
    const NameMap<NodeId>& titles() const { return story.names.graphs[graph].nodes; }

    std::optional<EnumId> enum_of(TypeId type) const {
        const std::uint32_t index = raw(type) - raw(TypeId::FirstEnum);
        return type >= TypeId::FirstEnum && index < raw_values.size() ? std::optional(EnumId{index}) : std::nullopt;
    }
    /// The type of what `type` stands for: an enum's numbers or strings, or else itself.
    TypeId raw_type(TypeId type) const;
    /// "a number", "a `Mood`": for messages.
    std::string describe(TypeId type) const;
    /// Mistake for what Yarn has no word for.
    TypeId from_bundle(const Type& type) const;
    /// What is still unknown takes any value, as text.
    Type to_bundle(TypeId type) const;

    Diagnostic& report(Rule rule, Span span, std::string message) const {
        return plotc::report(analysis.diagnostics, rule, span, std::move(message));
    }
    VariableId add_variable(std::string name, Storage storage, Span span);
};

void declare_nodes(Program& program);
void declare_enums(Program& program);
void declare_variables(Program& program);
void declare_commands(Program& program);
void declare_lines(Program& program);
void infer_types(Program& program);
void define_speakers(Program& program);
void lower_nodes(Program& program);
void define_variables(Program& program);
void check_similar_names(Program& program);
void find_entries(Program& program);
void find_differences(Program& program);
void check_game_calls(Program& program);

/// The text of a string literal.
std::string unquote(std::string_view literal);
/// The literal that `terms` are, a minus sign included, if they are nothing more.
std::optional<Value> literal_of(const Unit& unit, Range terms);

} // namespace plotc::yarn
