// Checks expressions and turns them into code, in one pass over their postfix terms.
//
// A bare name cannot be resolved when it is met: `Angry` is an enum case only where a Mood is wanted. So it takes one
// blank instruction, which is filled in when the operator or parameter that takes it says what it wants.
#pragma once

#include "sema/literals.hpp"
#include "sema/scope.hpp"

namespace plotc {

/// A compiled expression, whose code is the last in the fragment when it is made.
struct Operand {
    /// A Place is `graph.node`. An OpenSet is `set()`, or a set of bare names.
    enum class Form : std::uint8_t { Settled, Name, Word, StringLiteral, Place, OpenSet };

    Type type; ///< Unknown after a mistake, which has been reported.
    Slice slice;
    Form form = Form::Settled;
    Needs needs = Needs::Nothing;
    std::optional<Value> constant;
    VariableId param = none<VariableId>; ///< Set if it is just a param.
    std::size_t first_instruction = 0;
    std::size_t last_instruction = 0;
    std::size_t first_string = 0;
    std::vector<Operand> members; ///< Of an OpenSet.

    bool failed() const { return type.kind == Kind::Unknown; }
};

/// What a value is for.
struct Wanted {
    Type type;
    std::string_view holder; ///< The variable or parameter, for messages.
    Rule mismatch = Rule::TypeMismatch;
};

class Compiler {
  public:
    explicit Compiler(const Scope& scope) : scope_(scope), out_(scope.out) {}
    /// Goes on with the statement that `outer` is in, in another tree of it.
    Compiler(const Scope& scope, const Compiler& outer)
        : scope_(scope), out_(scope.out), form_id_(outer.form_id_), former_form_ids_(outer.former_form_ids_),
          text_seed_(outer.text_seed_), texts_made_(outer.texts_made_) {}

    /// Text values get their ids from this, in turn.
    void set_text_seed(std::uint64_t seed) {
        text_seed_ = seed;
        texts_made_ = 0;
    }
    /// Varying text keeps its position under `id`. The last is only pointed to.
    void set_form_id(LineId id, const std::vector<std::string>* former_ids) {
        form_id_ = id;
        former_form_ids_ = former_ids;
    }
    std::uint64_t texts_made() const { return texts_made_; }
    void forget_texts_since(std::uint64_t count) { texts_made_ = count; }
    /// In an override, links may also name the nodes of the instance's graph.
    void set_other_graph(GraphId graph) { other_graph_ = graph; }

    /// An expression of whatever type it has. `hint` settles a bare name.
    Operand expression(Range terms, const Type& hint = {});
    Operand expression(Range terms, const Wanted& wanted);
    /// The text in `inner`, with the placeholders among `terms`.
    Operand string(Slice whole, Slice inner, Range terms);
    /// The values of those of `marks` that have one, which stand in prose.
    std::vector<Operand> placeholders(std::span<const Mark> marks);
    /// A link that is written as `name`, and then the arguments among `terms`, which end in their Call.
    Operand link_with_arguments(Slice name, Range terms);
    Operand constant(Value value, const Type& type, Slice slice);
    /// An enum case, actor, link, asset or state, or a param that holds one, from its name.
    Operand named(std::string_view name, Slice slice, const Type& type);
    Operand variable(VariableId id, Slice slice);
    Operand failure(Slice slice);

    /// Applies `op` to operands that lie last in the code, in order.
    Operand operate(Op op, std::span<Operand> operands, Slice slice);
    /// Checks type and range, and makes a string literal a `text` where one is wanted.
    void convert(Operand& operand, const Wanted& wanted);
    /// Notes that an actor or link is handed to the game.
    void note_use(const Operand& operand, std::uint32_t parameter, ActorEffect effect);

    void report_unknown_variable(Slice where, const Type& hint);
    const Scope& scope() const { return scope_; }

  private:
    // compiler.cpp
    void take(std::uint32_t index, const Term* next);
    void take_all(Range terms);
    std::vector<Operand> pop_from(std::size_t height);
    Operand begin(Slice slice) const;
    Operand emit(Operand operand, Instruction instruction);

    Operand number(Slice slice, bool negated);
    Operand finish_string(Slice whole, Slice inner, std::span<const Mark> marks, std::span<Operand> holes);
    void make_text(Operand& operand);
    void replace_top(std::size_t count, Operand result);

    // operators.cpp
    Type result_of(Op op, std::span<const Operand> operands) const;
    void report_operands(Op op, std::span<const Operand> operands, Slice slice);
    void fold(Op op, std::span<const Operand> operands, Operand& result);
    Operand combine(std::span<const Operand> operands, Slice slice) const;

    // calls.cpp
    Operand call(Slice slice, std::span<Operand> arguments);
    Operand call_game(FunctionId id, Slice slice, std::span<Operand> arguments);
    Operand call_place(bool is_visits, Slice slice, Operand& argument);
    bool check_count(std::string_view name, Slice slice, std::size_t given, std::size_t least, std::size_t most);

    // sets.cpp
    Operand set_literal(Slice slice, std::span<Operand> members);
    /// Whether it needs its use to tell what it means.
    bool is_open(const Operand& operand) const;
    void settle_set(Operand& set, const Type& hint);
    Type enum_of_members(const Operand& set);

    // varying_text.cpp
    void take_mark(const Term& term);
    void open_order(Slice head);
    void close_parts(Slice brace);
    void compute_only_if_shown(Operand& value);

    // parameters.cpp
    Operand apply(VariableId id, Slice slice, std::span<Operand> arguments);
    bool convert_arguments(std::string_view name, IdRange<ParameterId> parameters, Slice slice,
                           std::span<Operand> arguments);
    /// After a mistake there, which may have hidden their uses.
    void spare_names_in(Slice slice);
    void fill_parameter(Operand& operand, ParameterId id);

    // resolve.cpp
    void settle_name(Operand& operand, const Type& hint);
    void fill_member(Operand& operand);
    void settle(Operand& operand, const Type& hint);
    void fill_in(Operand& operand, Instruction instruction, const Type& type);
    void fill_constant(Operand& operand, Value value, const Type& type);
    void fill_variable(Operand& operand, VariableId id, InstanceId instance);
    void fill_named(Operand& operand, std::string_view name, const Type& type);
    void fill_case(Operand& operand, std::string_view name, EnumId type);
    void fill_actor(Operand& operand, std::string_view name);
    void fill_asset(Operand& operand, std::string_view name, const Type& type);
    Operand member(Slice slice);

    /// Where an open list of operands began.
    struct Opening {
        std::size_t height; ///< Of the stack.
        std::uint32_t term;
        std::size_t outer_parts; ///< How much of `open_parts_` belongs to the text around it.
    };

    /// Varying text whose parts are being compiled.
    struct OpenParts {
        std::size_t chooser; ///< Its place on the stack.
        std::uint32_t part = 0;
        FormId form = none<FormId>;
    };

    const Scope& scope_;
    Fragment& out_;
    std::vector<Operand> stack_;
    std::vector<Opening> openings_;
    std::vector<std::size_t> shortcuts_; ///< The skips that wait for the end of their `and` or `or`.
    std::vector<OpenParts> open_parts_;
    LineId form_id_;
    const std::vector<std::string>* former_form_ids_ = nullptr;
    GraphId other_graph_ = none<GraphId>;
    std::uint64_t text_seed_ = 0;
    std::uint64_t texts_made_ = 0;
};

/// The seed for the text values of a declaration.
std::uint64_t text_seed_of(std::initializer_list<std::string_view> parts);

} // namespace plotc
