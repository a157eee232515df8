// Works out the type of every term. A variable or a game function that nothing declares gets its type from its uses,
// wherever they are: declarations are read first, and then each use either agrees with what is known or is reported.
#pragma once

#include "yarn/unifier.hpp"

namespace plotc::yarn {

class Typer {
  public:
    explicit Typer(Program& program)
        : program_(program), names_(program.story.names), types_(program.raw_values.size()) {}

    void run();

  private:
    struct Typed {
        TypeId type;
        Slice slice;
        std::uint32_t term; ///< Its last.
    };
    /// A question that must wait until every use has been seen.
    struct Pending {
        Unit* unit;
        Typed value;
        TypeId other = TypeId::Mistake;
        std::string holder;
    };

    /// A value for a function that nothing declares.
    struct Passed {
        Unit* unit;
        Typed value;
        FunctionId function;
        std::size_t position;
    };

    // inference.cpp
    void type_declaration(const Statement& statement, TypeId variable);
    void type_statement(const Statement& statement);
    void type_assignment(const Statement& statement);
    void settle();
    void settle_case(const Pending& pending);
    void settle_variables();
    void publish();

    // typing.cpp
    /// Leaves the stack with one value, or none if `terms` are placeholders.
    void take(Range terms);
    Typed expression(Range terms);
    VariableId variable(Slice name, NameRole role);
    void check_shared_type(const Type& type, Slice where);
    TypeId member(std::uint32_t term);
    bool find_case(Meaning& meaning, EnumId type, Slice slice);
    TypeId operation(const Term& term, std::span<const Typed> operands);
    TypeId add(const Typed& left, const Typed& right);
    void compare(const Typed& left, const Typed& right);
    void require(const Typed& value, TypeId wanted, std::string_view holder);
    void require_raw(const Typed& value, TypeId wanted, std::string_view holder);
    Diagnostic& mismatch(const Typed& value, std::string message);

    // functions.cpp
    void declare_functions();
    TypeId call(std::uint32_t term, std::span<const Typed> arguments);
    FunctionId function_for(std::string_view name, Slice where, std::size_t count);
    FunctionId add_function(std::string_view name, const Definition* definition, std::size_t count);
    void pass_to_inferred(const Passed& passed);
    void ask_for_content(const Typed& title);

    Meaning& meaning(const Typed& value) { return unit_->meanings[value.term]; }
    const Term& term_of(const Typed& value) const { return unit_->script.terms[value.term]; }

    Program& program_;
    Names& names_;
    Unifier types_;
    Unit* unit_ = nullptr;
    std::vector<Typed> stack_;
    std::vector<Pending> cases_;
    std::vector<Pending> sums_;
    std::vector<Pending> raws_;
    /// These wait, since a function that is given text would make text of what is really an enum of texts.
    std::vector<Passed> passed_unknowns_;
    NameMap<const Definition*> defined_functions_;
    std::map<std::pair<const Definition*, std::size_t>, FunctionId> by_count_;
    bool asks_all_for_content_ = false;
};

} // namespace plotc::yarn
