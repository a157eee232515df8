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
    enum class Form : std::uint8_t { Settled, Name, Word, StringLiteral };

    Type type; ///< Unknown after a mistake, which has been reported.
    Slice slice;
    Form form = Form::Settled;
    Needs needs = Needs::Nothing;
    std::optional<Value> constant;
    VariableId param = none<VariableId>; ///< Set if it is just a param.
    std::size_t first_instruction = 0;
    std::size_t last_instruction = 0;
    std::size_t first_string = 0;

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

    /// Text values get their ids from this, in turn.
    void set_text_seed(std::uint64_t seed) {
        text_seed_ = seed;
        texts_made_ = 0;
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

    // resolve.cpp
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
    };

    const Scope& scope_;
    Fragment& out_;
    std::vector<Operand> stack_;
    std::vector<Opening> openings_;
    std::vector<std::size_t> shortcuts_; ///< The skips that wait for the end of their `and` or `or`.
    GraphId other_graph_ = none<GraphId>;
    std::uint64_t text_seed_ = 0;
    std::uint64_t texts_made_ = 0;
};

/// The seed for the text values of a declaration.
std::uint64_t text_seed_of(std::initializer_list<std::string_view> parts);

} // namespace plotc
