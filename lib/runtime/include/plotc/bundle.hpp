// A compiled story in memory. The compiler builds one, both file formats hold one, and the interpreter reads one.
//
// Flow is explicit: each step names the steps that can follow it, always further down in the same node, so only a
// link can loop. Whatever is computed (a guard, an argument, a link, a default) is a run of postfix instructions.
#pragma once

#include "plotc/dialect.hpp"
#include "plotc/table.hpp"

#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plotc {

enum class StringId : std::uint32_t {};
enum class TextId : std::uint32_t {};
enum class CodeId : std::uint32_t {};
enum class EnumId : std::uint32_t {};
enum class VariableId : std::uint32_t {};
enum class SpeakerId : std::uint32_t {};
enum class CommandId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class AnimatorId : std::uint32_t {};
enum class GraphId : std::uint32_t {};
enum class InstanceId : std::uint32_t {};
enum class NodeId : std::uint32_t {};
enum class StepId : std::uint32_t {};
enum class AnnotationId : std::uint32_t {};
enum class FormId : std::uint32_t {};
enum class ParameterId : std::uint32_t {};
enum class LocaleId : std::uint32_t {}; ///< A position in Bundle::locales; `none` is the source.

/// What `END` and `RETURN` stand for when a link is a value.
inline constexpr NodeId end_node{0xFFFFFFFEU};
inline constexpr NodeId return_node{0xFFFFFFFDU};

/// The id of a line, option, command or `[once]`. Most are derived, so they are kept as their hash, not as text.
class LineId {
  public:
    static constexpr int derived_bits = 59;

    LineId() = default;
    static LineId derived(std::uint64_t hash) { return LineId{hash & ((std::uint64_t{1} << derived_bits) - 1)}; }
    static LineId named(StringId name) { return LineId{named_flag | raw(name)}; }
    /// The derived id that is spelt `text`, if there is one.
    static std::optional<LineId> parse_derived(std::string_view text);

    bool exists() const { return bits_ != absent; }
    bool is_named() const { return exists() && (bits_ & named_flag) != 0; }
    StringId name() const { return make_id<StringId>(static_cast<std::size_t>(bits_)); }
    std::uint64_t bits() const { return bits_; }
    std::string spell_derived() const;
    bool operator==(const LineId&) const = default;

  private:
    static constexpr std::uint64_t named_flag = std::uint64_t{1} << 63U;
    static constexpr std::uint64_t absent = ~std::uint64_t{0};
    explicit LineId(std::uint64_t bits) : bits_(bits) {}
    std::uint64_t bits_ = absent;
};

/// `Unknown` is the type of a mistake while compiling; no valid bundle holds it.
enum class Kind : std::uint8_t {
    Bool,
    Int,
    Float,
    String,
    Text,
    Enum,
    Vec2,
    Vec3,
    Actor,
    Link,
    Asset,
    State,
    Set,
    Unknown
};

struct Type {
    Kind kind = Kind::Unknown;
    std::uint32_t which = 0; ///< The enum, a set's too, asset type or animator; for a float or a string, 1 is Yarn's.
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool is_number() const { return kind == Kind::Int || kind == Kind::Float; }
    bool same_as(const Type& other) const { return kind == other.kind && which == other.which; }
};

/// Bundles hold these numbers, so a new one goes at the end. operators.hpp has the table that describes each.
enum class Op : std::uint8_t {
    Done,
    // Constants. `a` is the value, its bits, or an index.
    Bool,
    Int,
    Float,
    String,
    Text,
    Case, ///< Case `b` of enum `a`.
    Link, ///< Node `a` of instance `b`.
    // The state of the story.
    Get,    ///< Variable `a` of instance `b`.
    Visits, ///< Pops a link.
    Seen,   ///< Step `a`.
    Call,   ///< Game function `a`.
    Random,
    // Each pops `b` values and fills the placeholders of string or text `a`.
    Format,
    FormatText,
    // Each skips `a` instructions if the top value settles the result, and pops it otherwise.
    And,
    Or,
    // Pure operations.
    Not,
    Negate,
    Abs,
    Floor,
    Ceil,
    Round,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Min,
    Max,
    Vec2,
    Clamp,
    Vec3,
    /// YarnOp `a`, on `b` values.
    Yarn,
    // From here on, format 3 is needed.
    Turn, ///< The part, from 1, that form `a` shows now.
    /// Does nothing if the part that `b` names, as a ShownPart, is shown. Else it skips `a` instructions and pushes "".
    Shown,
    Set, ///< Of enum `a`, from the `b` cases that it pops.
    In,
    NotIn,
    Count,
    Argument, ///< Parameter `a` of the `let` that is being applied, or else of the running node.
    Apply,    ///< The `let` `a`, to the `b` values that it pops.
};

inline constexpr std::uint32_t max_parts = 256;
inline constexpr std::uint32_t max_parameters = 32;
inline constexpr std::uint32_t max_set_cases = 1024;

/// A part of varying text, as the `b` of Op::Shown holds it.
struct ShownPart {
    std::uint32_t depth = 0; ///< How many values lie above the one that chooses the part.
    std::uint32_t part = 0;  ///< From 0. Of an `if`, the first is for true.

    static ShownPart unpack(std::uint32_t bits) { return {bits / max_parts, bits % max_parts}; }
    std::uint32_t pack() const { return depth * max_parts + part; }
};

/// Where `b` is an instance, `none` means the running one if it is of the right graph, and else the graph itself.
struct Instruction {
    Op op = Op::Done;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

/// A string that players read. `{0}` is a placeholder, `{0,plural,one{..}other{..}}` chooses a form, as do
/// `selectordinal` and `select`, and a backslash makes the next character literal.
struct Text {
    LineId id;
    std::string_view pattern;
};

/// A Text in another language. Its arguments are the text's own values, and then those that `extra` leaves.
struct Translation {
    TextId text{};
    std::string_view pattern;
    CodeId extra = none<CodeId>;
};

struct Locale {
    std::string name;                      ///< As normal_locale() spells it.
    std::vector<Translation> translations; ///< Sorted by text.

    const Translation* find(TextId text) const;
};

struct EnumCase {
    std::string name;
    std::int32_t number = 0;
    std::vector<std::string> former_names;
};

struct Enum {
    std::string name;
    std::vector<EnumCase> cases;
};

/// How a group picks its next choice, or varying text its next part. Only a group can be Random.
enum class Order : std::uint8_t { Random, Sequence, Cycle, Shuffle };

/// A `{sequence: ...}`, `{cycle: ...}` or `{shuffle: ...}`.
struct Form {
    LineId id;                ///< Of the statement that it is in, or one derived from its declaration.
    std::uint32_t number = 0; ///< Among the forms that have this id.
    Order order = Order::Sequence;
    std::uint32_t parts = 1;
    std::vector<std::string> former_ids;
};

/// A parameter of a node or of a `let`. Those of the game's commands and functions are each a Parameter.
struct OwnParameter {
    std::string name;
    Type type;
    std::uint32_t position = 0;
    CodeId value = none<CodeId>; ///< Its default.
    std::vector<std::string> former_names;
};

enum class Storage : std::uint8_t { Var, Extern, Local, Param, Let, Driven };

struct Variable {
    std::string name;
    Storage storage = Storage::Var;
    Type type;
    GraphId graph = none<GraphId>; ///< The owner of a local or param.
    CodeId value = none<CodeId>;   ///< The first value, or a let's formula. A required param has none.
    std::vector<std::string> former_names;
    IdRange<ParameterId> parameters; ///< Only a let can have any.
};

enum class ActorEffect : std::uint8_t { Uses, Creates, Removes };

struct Parameter {
    std::string name;
    Type type;
    ActorEffect effect = ActorEffect::Uses;
    bool exposed = false;
};

/// A command, or a function if it has a result. A command with no name takes a line of text, which is split into a name
/// and words once its values are filled in.
struct Signature {
    std::string name;
    std::vector<Parameter> parameters;
    Type result{Kind::Bool};
    bool built_in = false;
};

struct Speaker {
    std::string name;
    bool is_player = false;
    CodeId shown_name = none<CodeId>;
};

struct AnimatorState {
    std::string path;
    std::int32_t hash = 0;
    std::int32_t parent_hash = 0; ///< 0 for a layer's root machine.
};

struct DriveCase {
    std::int32_t state_hash = 0;
    CodeId value = none<CodeId>;
};

/// A variable that follows one layer of an animator. Its own first value is the `else`.
struct Drive {
    VariableId variable{};
    std::int32_t layer_hash = 0;
    std::vector<DriveCase> cases;
};

struct Animator {
    std::string name;
    std::vector<AnimatorState> states; ///< A parent comes before its children.
    std::vector<Drive> drives;
};

struct Graph {
    IdRange<NodeId> nodes; ///< The first is the root. A graph of declarations alone has none.
};

/// Replaces a param's value or, if `step` is set, one argument of that command step.
struct Override {
    StepId step = none<StepId>;
    std::uint32_t target = 0; ///< The variable, or the argument's position.
    CodeId value = none<CodeId>;

    std::pair<StepId, std::uint32_t> key() const { return {step, target}; }
};

/// Instance n is graph n itself, with no overrides; declared instances come after the last graph.
struct Instance {
    std::string name;
    GraphId graph{};
    std::vector<Override> overrides; ///< Sorted by key, inherited ones included.
    std::vector<std::string> former_names;
};

struct Node {
    std::string name;
    GraphId graph{};
    IdRange<StepId> steps; ///< The last is a Return.
    std::vector<std::string> tags;
    std::vector<std::string> former_names;
    IdRange<ParameterId> parameters;
};

/// Where `operands` give a link, the arguments for its node follow it.
enum class Action : std::uint8_t {
    Line,       ///< `subject` is the speaker; `operands` fill the text.
    Command,    ///< `subject` is the command; `operands` are all its arguments.
    Set,        ///< `subject` is the variable.
    Branch,     ///< `next` if the guard holds, else `other`.
    Menu,       ///< `next` is the first option; `other` runs if none is open.
    Option,     ///< Like a Line. `next` runs once it is chosen; `other` is the next option.
    LinkOption, ///< An option made of the first line of the node that `operands` gives.
    Select,     ///< A random group: like a Menu, with choices for options. `subject` is its Order.
    Choice,     ///< Like an Option without text. In Yarn, `subject` is its priority.
    LinkChoice, ///< A choice that goes to the node that `operands` gives, and takes its first guard.
    Jump,
    Play,
    Return,
    End,
    Call, ///< Evaluates `operands` for what the game's functions do, and drops the value.
};

/// What few steps have, kept apart so that a Step stays small.
struct Annotation {
    CodeId direction = none<CodeId>;
    std::vector<std::string> tags;
    std::vector<std::string> former_ids;
};

struct Step {
    Action action = Action::Return;
    bool once = false;
    bool watched = false; ///< Some `seen()` asks about this step.
    StepId next = none<StepId>;
    StepId other = none<StepId>;
    std::uint32_t subject = raw(none<SpeakerId>);
    TextId text = none<TextId>;
    CodeId guard = none<CodeId>;
    CodeId operands = none<CodeId>;
    AnnotationId annotation = none<AnnotationId>;
    LineId id;

    SpeakerId speaker() const { return SpeakerId{subject}; }
    CommandId command() const { return CommandId{subject}; }
    VariableId variable() const { return VariableId{subject}; }
    std::uint32_t priority() const { return subject == raw(none<SpeakerId>) ? 0 : subject; }
    Order order() const { return action == Action::Select ? static_cast<Order>(priority()) : Order::Random; }
    bool follows_link() const {
        return action == Action::Jump || action == Action::Play || action == Action::LinkOption ||
               action == Action::LinkChoice;
    }
    bool is_guarded() const { return once || guard != none<CodeId>; }
};

struct Link {
    InstanceId instance = none<InstanceId>;
    NodeId node = none<NodeId>;

    bool is_place() const { return node < return_node; }
    auto operator<=>(const Link&) const = default;
};

struct Entry {
    Link link;
    bool once = false;
};

struct Bundle {
    Table<StringId, std::string> strings; ///< String constants and written ids.
    Table<TextId, Text> texts;
    Table<CodeId, Instruction> code;
    Table<EnumId, Enum> enums;
    std::vector<std::string> asset_types;
    std::vector<std::string> actors; ///< Always on stage.
    Table<AnimatorId, Animator> animators;
    Table<VariableId, Variable> variables;
    Table<SpeakerId, Speaker> speakers;
    Table<CommandId, Signature> commands;
    Table<FunctionId, Signature> functions;
    Table<GraphId, Graph> graphs;
    Table<InstanceId, Instance> instances;
    Table<NodeId, Node> nodes;
    Table<StepId, Step> steps;
    Table<AnnotationId, Annotation> annotations;
    std::vector<Entry> entries;
    std::string source_locale; ///< The language of `texts`. If it is not stated, numbers follow English rules.
    std::vector<Locale> locales;
    /// Owns the bytes that patterns point into, so that loading copies no text.
    std::vector<std::shared_ptr<const void>> storage;
    Table<FormId, Form> forms;
    Table<ParameterId, OwnParameter> parameters;

    /// Keeps `text` for as long as the bundle or a copy of it lives.
    std::string_view keep(std::string text);

    std::string spell(LineId id) const;
    /// `graph` for a root, `graph.node` for any other node, and the title alone for one of Yarn's.
    std::string spell(Link link) const;
    std::string spell(const Type& type) const;
    const std::string& name_of(GraphId graph) const { return instances[InstanceId{raw(graph)}].name; }
    NodeId node_of(StepId step) const;
    /// How many values an instruction pops before it pushes its own. Not for And, Or, Shown and Done, which push none.
    std::size_t inputs_of(const Instruction& instruction) const;
    /// The one before the Done that ends the code at `start`, or that Done if there is no other.
    const Instruction& last_instruction(CodeId start) const;
    const GraphDialect& dialect_of(GraphId graph) const { return dialect_for(name_of(graph)); }
    const GraphDialect& dialect_of(NodeId node) const { return dialect_of(nodes[node].graph); }
    /// For what concerns the whole story: Yarn's if any of it is Yarn, whose graph is always the last.
    const GraphDialect& dialect() const {
        return graphs.size() > 0 ? dialect_of(make_id<GraphId>(graphs.size() - 1)) : own_dialect;
    }
    // For games, which may care about the language itself.
    bool is_yarn(GraphId graph) const { return name_of(graph) == yarn_graph_name; }
    bool is_in_yarn(NodeId node) const { return is_yarn(nodes[node].graph); }
    bool has_yarn() const { return graphs.size() > 0 && is_yarn(make_id<GraphId>(graphs.size() - 1)); }
    std::optional<Link> find_title(std::string_view title) const;

    std::optional<Link> find_link(std::string_view name) const;
    /// A variable of the project; locals and params are not. Yarn's `$` may be left out.
    std::optional<VariableId> find_variable(std::string_view name) const;
    std::optional<FunctionId> find_function(std::string_view name) const;
    std::optional<AnimatorId> find_animator(std::string_view name) const;
    const Override* find_override(InstanceId instance, StepId step, std::uint32_t target) const;
    /// The first of `name` and what it falls back to that the story is written in or translated into.
    std::optional<LocaleId> find_locale(std::string_view name) const;
    /// Where to look for a text that `locale` lacks.
    LocaleId fallback_of(const Locale& locale) const;
    /// The name whose plural rules the patterns of `locale` follow.
    const std::string& language_of(LocaleId locale) const;
    /// A param that has no value in `instance`, which therefore cannot be started.
    std::optional<VariableId> unset_param(InstanceId instance) const;
    /// The first parameter of `node` that has no default, so that the node cannot be entered without arguments.
    std::optional<ParameterId> required_parameter(NodeId node) const;
};

/// A bundle that is damaged, or newer than this runtime.
struct BundleError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads and validates a binary bundle. Throws BundleError.
Bundle load_bundle(std::string bytes);
/// The same for bytes that `owner` keeps alive, such as a mapped file.
Bundle load_bundle(std::string_view bytes, std::shared_ptr<const void> owner);

/// Checks every index once, so that the interpreter need not. Throws BundleError.
void validate(const Bundle& bundle);

} // namespace plotc
