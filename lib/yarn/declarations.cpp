// `<<enum>>` and `<<declare>>`, which hold project-wide wherever they stand, and the values of the variables.
#include "base/digraph.hpp"
#include "base/unicode.hpp"
#include "yarn/coder.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc::yarn {
namespace {

class EnumDeclarer {
  public:
    EnumDeclarer(Program& program, const Unit& unit, const Statement& syntax)
        : program_(program), unit_(unit), syntax_(syntax), row_{normal_name(unit.view(syntax.name))} {}

    void run() {
        Story& story = program_.story;
        const Span span = unit_.span(syntax_.name);
        const EnumId id = program_.bundle.enums.next_id();
        if (const Type* first = story.names.types.add(row_.name, {Kind::Enum, raw(id)})) {
            program_.analysis.report_duplicate(
                "a type", row_.name, span,
                story.declared_at(first->kind == Kind::Enum ? Symbol::Is::Enum : Symbol::Is::Assets, first->which));
            return;
        }
        const std::span<const Statement> block(&syntax_ + 1, unit_.script.statements.data() + syntax_.block_end);
        for (const Statement& statement : block) {
            if (statement.is == Statement::Is::Case) {
                add_case(statement);
            }
        }
        if (block.empty()) {
            program_.report(Rule::Syntax, span, fmt::format("the enum `{}` has no cases", row_.name))
                .with_help("write a `<<case Name>>` for each of its values");
        }
        program_.bundle.enums.add(std::move(row_));
        program_.raw_values.add(std::move(values_));
        story.names.cases.add(std::move(names_));
        program_.analysis.add_declaration(Symbol::Is::Enum, span);
        program_.analysis.add_cases(case_names_);
    }

  private:
    /// One mistake in the values of an enum usually shows at several cases.
    void complain(Rule rule, const Statement& at, std::string message, std::string help) {
        if (!std::exchange(has_complained_, true)) {
            program_.report(rule, unit_.span(at.whole), std::move(message)).with_help(std::move(help));
        }
    }

    Value value_of(const Statement& statement) {
        const auto position = static_cast<float>(values_.size());
        if (!values_.empty() && statement.terms.empty() == has_values_) {
            complain(Rule::TypeMismatch, statement, fmt::format("only some cases of `{}` have a value", row_.name),
                     "give each case a value, or none");
        }
        has_values_ = !statement.terms.empty();
        const std::optional<Value> value = has_values_ ? literal_of(unit_, statement.terms) : position;
        if (!value || std::holds_alternative<bool>(*value)) {
            complain(Rule::TypeMismatch, statement, "a case's value must be a plain number or text",
                     "write it out, as in `<<case Red = 1>>`; it cannot be computed, or be another enum's case");
            return values_.empty() ? position : values_.front();
        }
        if (!values_.empty() && value->index() != values_.front().index()) {
            complain(Rule::TypeMismatch, statement, fmt::format("`{}` mixes numbers and text", row_.name),
                     "give all of its cases numbers, or all text");
            return values_.front();
        }
        if (!spelt_values_.add(yarn_text(program_.bundle, *value)).second) {
            complain(Rule::DuplicateName, statement,
                     fmt::format("another case of `{}` already has this value", row_.name), "give each its own");
        }
        return *value;
    }

    void add_case(const Statement& statement) {
        const std::string name = normal_name(unit_.view(statement.name));
        if (const auto [index, is_new] = names_.add(name); !is_new) {
            program_.analysis.report_duplicate("a case", name, unit_.span(statement.name), case_names_[index]);
            return;
        }
        case_names_.push_back(unit_.span(statement.name));
        values_.push_back(value_of(statement));
        row_.cases.push_back({name, static_cast<std::int32_t>(row_.cases.size())});
    }

    Program& program_;
    const Unit& unit_;
    const Statement& syntax_;
    Enum row_;
    NameSet names_;
    NameSet spelt_values_;
    std::vector<Span> case_names_;
    std::vector<Value> values_;
    bool has_values_ = false;
    bool has_complained_ = false;
};

template <class Visit> void for_each_statement(Program& program, Statement::Is is, Visit visit) {
    for (const Unit& unit : program.units) {
        for (const Statement& statement : unit.script.statements) {
            if (statement.is == is) {
                visit(unit, statement);
            }
        }
    }
}

void declare_variable(Program& program, const Unit& unit, const Statement& statement) {
    const std::string name = normal_name(unit.view(statement.name).substr(1));
    const Span span = unit.span(statement.name);
    if (const VariableId* first = program.story.names.variables.add(name, program.bundle.variables.next_id())) {
        program.report(Rule::DuplicateName, span, fmt::format("`${}` is declared twice", name))
            .with_note(program.story.declared_at(Symbol::Is::Variable, raw(*first)), "the first one is here")
            .with_help("keep one, since a declaration holds in every file; to change the value here, write `set`");
        return;
    }
    const bool is_case = statement.terms.size() == 1 && unit.script.terms[statement.terms.begin].is == Term::Is::Member;
    const bool is_smart = !is_case && !literal_of(unit, statement.terms);
    const VariableId id = program.add_variable(name, is_smart ? Storage::Let : Storage::Var, span);
    program.analysis.refer(Symbol::Is::Variable, id, unit.name_span(statement.name), NameRole::Declares);
    program.variables[id] = {TypeId::Mistake, true, &unit, &statement};
}

/// Whether any member of the group can run now.
CodeId code_content_test(Program& program, NodeId hub, Fragment& out) {
    const CodeId start = out.next_code();
    // The conditions were compiled for the hub already, so what they report and refer to is not kept twice.
    Diagnostics repeated;
    const std::size_t references = out.references.size();
    StepId choice = program.bundle.steps[program.bundle.nodes[hub].steps.first].next;
    for (const NodeId member : program[hub].members) {
        Coder coder(program, *program[member].unit, out, repeated);
        if (!coder.conditions_of(*program[member].syntax)) {
            coder.constant(true);
        }
        if (program.bundle.steps[choice].once) {
            program.bundle.steps[choice].watched = true;
            out.code.insert(out.code.end(), {{Op::Seen, raw(choice)}, {Op::Not}, instruction_of(YarnOp::Both)});
        }
        if (member != program[hub].members.front()) {
            out.code.push_back(instruction_of(YarnOp::Either));
        }
        choice = program.bundle.steps[choice].other;
    }
    out.references.resize(references);
    return out.finish_code(start);
}

void check_cycles(Program& program) {
    Bundle& bundle = program.bundle;
    std::vector<Digraph::Edge> edges;
    for (const VariableId id : IdRange<VariableId>{program.first_variable, bundle.variables.next_id()}) {
        for (CodeId at = bundle.variables[id].value; at != none<CodeId> && bundle.code[at].op != Op::Done;
             at = following(at)) {
            if (bundle.code[at].op == Op::Get) {
                edges.push_back({raw(id), bundle.code[at].a});
            }
        }
    }
    const Components components = find_components(Digraph(bundle.variables.size(), edges));
    std::map<std::uint32_t, std::vector<VariableId>> cycles;
    for (const VariableId id : bundle.variables.ids()) {
        if (components.is_cycle[components.of[raw(id)]]) {
            cycles[components.of[raw(id)]].push_back(id);
        }
    }
    for (const auto& [component, members] : cycles) {
        std::vector<std::string> names;
        for (const VariableId id : members) {
            names.push_back((program.variables[id].is_declared ? "$" : "") + bundle.variables[id].name);
            bundle.variables[id].value = none<CodeId>;
        }
        program
            .report(Rule::DefinitionCycle, program.story.declared_at(Symbol::Is::Variable, raw(members.front())),
                    list_names(names) +
                        (names.size() == 1 ? " is computed from itself" : " are computed from each other"))
            .with_help("give one a plain value, and change it with `<<set>>`");
    }
}

} // namespace

void declare_enums(Program& program) {
    for (const Enum& row : program.bundle.enums) {
        std::vector<Value> numbers;
        for (const EnumCase& one : row.cases) {
            numbers.emplace_back(static_cast<float>(one.number));
        }
        program.raw_values.add(std::move(numbers));
    }
    for_each_statement(program, Statement::Is::Enum, [&](const Unit& unit, const Statement& statement) {
        EnumDeclarer(program, unit, statement).run();
    });
}

void declare_variables(Program& program) {
    for (const Variable& variable : program.bundle.variables) {
        program.variables.add({program.from_bundle(variable.type), true});
    }
    program.first_variable = program.bundle.variables.next_id();
    for_each_statement(program, Statement::Is::Declare, [&](const Unit& unit, const Statement& statement) {
        declare_variable(program, unit, statement);
    });
}

void define_variables(Program& program) {
    Fragment out = program.analysis.new_fragment();
    const std::uint32_t own_variables = raw(program.first_variable);
    for (const NodeId node : program.node_ids()) {
        if (const VariableId id = program[node].has_content; id != none<VariableId>) {
            program.bundle.variables[id].value = code_content_test(program, node, out);
        }
    }
    for (const VariableId id : program.bundle.variables.ids()) {
        Variable& variable = program.bundle.variables[id];
        const VariableUse& use = program.variables[id];
        if (raw(id) < own_variables || variable.value != none<CodeId> || variable.type.kind == Kind::Unknown) {
            continue;
        }
        const CodeId start = out.next_code();
        Coder coder(program, use.unit != nullptr ? *use.unit : program.units.front(), out, out.diagnostics);
        if (const std::optional<Value> literal =
                use.declaration != nullptr ? literal_of(*use.unit, use.declaration->terms) : zero_of(variable.type)) {
            coder.constant(*literal);
        } else {
            coder.expression(use.declaration->terms);
        }
        variable.value = out.finish_code(start);
    }
    program.analysis.commit(std::move(out));
    check_cycles(program);
}

} // namespace plotc::yarn
