// Turns typed terms into code. It only reads the Program, so any number can work at once.
#pragma once

#include "plotc/yarn.hpp"
#include "yarn/program.hpp"

namespace plotc::yarn {

inline Instruction instruction_of(YarnOp op) { return {Op::Yarn, raw(op), static_cast<std::uint32_t>(arity(op))}; }

/// A `{...}`: its place, its expression and that expression's type.
struct Hole {
    Slice slice;
    Range terms;
    TypeId type;
};

/// Those among `terms` that lie within `slice`.
std::vector<Hole> holes_in(const Unit& unit, Range terms, Slice slice);

class Coder {
  public:
    Coder(const Program& program, const Unit& unit, Fragment& out, Diagnostics& diagnostics)
        : program_(program), unit_(unit), out_(out), diagnostics_(diagnostics) {}

    void constant(const Value& value);
    void expression(Range terms, Passing passing = Passing::AsItIs);
    /// All of a node's `when:` tests as one. False if it has none, and then there is no code.
    bool conditions_of(const NodeSyntax& node);
    void assignment(const Statement& statement, VariableId variable);
    /// The place that a jump or detour goes to. False if it dangles, which is reported.
    bool destination(const Statement& statement);

    /// Fills `pattern`, a string and not a text for players, with `holes`.
    void format(std::string pattern, std::span<const Hole> holes);

  private:
    struct Operand {
        TypeId type;
        Slice slice;
        std::size_t first_instruction;
        std::size_t first_string;
        std::optional<Value> constant; ///< Only strings and enums' cases are followed.
    };

    void take(std::uint32_t index);
    void number(const Term& term);
    void operate(Sign sign, std::span<const Operand> operands, Operand& result);
    void call(const Meaning& meaning, std::span<const Operand> arguments, Operand& result);
    void ask_about_node(YarnOp op, const Operand& title);
    void check_format(const Operand& format);
    void convert(Operand& operand, Passing passing);
    void discard_code(const Operand& operand);
    std::optional<NodeId> find_node(std::string_view title, Slice where, NameRole role);

    const Program& program_;
    const Unit& unit_;
    Fragment& out_;
    Diagnostics& diagnostics_;
    std::vector<Operand> stack_;
};

} // namespace plotc::yarn
