// The types and values of declarations: signatures, then variables in the order of their dependencies, then what may
// use any of them.
#include "sema/values.hpp"

#include "base/digraph.hpp"
#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "plotc/interpreter.hpp"
#include "sema/animators.hpp"
#include "sema/command_arguments.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

Operand compile_operand(Compiler& compiler, const Item& item, const ValueSite& site) {
    const Scope& scope = compiler.scope();
    const std::string_view text = scope.view(item.value_text);
    const Term& last = scope.ast.terms[item.value.end - 1];
    if (const auto bars = std::ranges::count(text, '|'); last.is == Term::Is::Word && bars > 0) {
        const Type type = site.type.value_or(Type{bars == 1 ? Kind::Vec2 : Kind::Vec3});
        if (type.kind == Kind::Vec2 || type.kind == Kind::Vec3) {
            return compile_argument(compiler, {item.value_text}, {type, site.holder, site.mismatch});
        }
    }
    if (!site.type) {
        return compiler.expression(item.value);
    }
    // `door-creak` and `Combat.Slash` happen to read as expressions, and are names all the same.
    const bool is_literal =
        last.is == Term::Is::String || text == "true" || text == "false" ||
        (read_number(text, Kind::Float).value && site.type->kind != Kind::Asset && site.type->kind != Kind::Link);
    if (is_named_kind(site.type->kind) && !is_literal) {
        return compiler.named(text, item.value_text, *site.type);
    }
    return compiler.expression(item.value, Wanted{*site.type, site.holder, site.mismatch});
}

class Definer {
  public:
    explicit Definer(Analysis& analysis)
        : analysis_(analysis), bundle_(analysis.story.bundle), out_(analysis.new_fragment()) {}

    void run() {
        for (const CommandId id : bundle_.commands.ids()) {
            type_signature(bundle_.commands[id], analysis_.commands[id]);
        }
        for (const FunctionId id : bundle_.functions.ids()) {
            type_signature(bundle_.functions[id], analysis_.functions[id]);
        }
        for (const VariableId id : bundle_.variables.ids()) {
            type_variable(id);
        }
        for (const ParameterId id : bundle_.parameters.ids()) {
            const ParameterFacts& facts = analysis_.parameters[id];
            bundle_.parameters[id].type = resolve_type(scope_of({facts.ast}), facts.syntax->type);
        }
        define_in_order();
        for (const Node& node : bundle_.parameters.empty() ? std::span<const Node>() : bundle_.nodes.rows()) {
            define_own_defaults(node.parameters, bundle_.name_of(node.graph) + "." + node.name);
        }
        for (const CommandId id : bundle_.commands.ids()) {
            define_defaults(bundle_.commands[id], analysis_.commands[id]);
        }
        for (const SpeakerId id : bundle_.speakers.ids()) {
            define_shown_name(id);
        }
        for (const VariableId id : bundle_.variables.ids()) {
            const Declared& declared = analysis_.variables[id].declared;
            if (bundle_.variables[id].storage == Storage::Driven && !declared.syntax->broken) {
                define_drive(analysis_, scope_of(declared), id);
            }
        }
        analysis_.commit(std::move(out_));
    }

  private:
    Scope scope_of(const Declared& declared) { return {analysis_, *declared.ast, out_}; }

    Scope scope_of_value(VariableId id) {
        Scope scope = scope_of(analysis_.variables[id].declared);
        scope.parameters = bundle_.variables[id].parameters;
        scope.is_in_let = true;
        return scope;
    }

    static Type storable(const Scope& scope, const Type& type, Slice slice) {
        if (!is_named_kind(type.kind)) {
            return type;
        }
        scope
            .report(Rule::TypeMismatch, slice,
                    fmt::format("{} must be known when compiling, so only a param or a parameter can hold it",
                                describe(scope.bundle, type)))
            .with_help("declare a `param`, or use an enum and a guard for each case");
        return {};
    }

    void type_signature(Signature& signature, SignatureFacts& facts) {
        if (facts.declared.syntax == nullptr || facts.is_broken()) {
            return;
        }
        const Scope scope = scope_of(facts.declared);
        NameMap<Slice> taken;
        for (const Item& item : facts.declared.syntax->items.of(scope.ast.items)) {
            Parameter parameter{normal_name(scope.view(item.name)), resolve_type(scope, item.type), ActorEffect::Uses,
                                item.exposed};
            if (const std::string_view prefix = scope.view(item.type.prefix); prefix == "new" || prefix == "old") {
                parameter.effect = prefix == "new" ? ActorEffect::Creates : ActorEffect::Removes;
            }
            if (const Slice* first = taken.add(parameter.name, item.name)) {
                analysis_.report_duplicate("a parameter", parameter.name, scope.span(item.name), scope.span(*first));
            }
            signature.parameters.push_back(std::move(parameter));
            facts.defaults.push_back({!item.value_text.empty()});
        }
        if (const TypeSyntax& result = facts.declared.syntax->type; !result.whole.empty()) {
            signature.result = storable(scope, resolve_type(scope, result), result.whole);
        }
    }

    void type_variable(VariableId id) {
        const Declared& declared = analysis_.variables[id].declared;
        Variable& variable = bundle_.variables[id];
        if (variable.storage == Storage::Param) {
            analysis_.variables[id].needs = Needs::Params;
        }
        if (!declared.syntax->broken) {
            const Scope scope = scope_of(declared);
            const Type type = resolve_type(scope, declared.syntax->type);
            variable.type =
                variable.storage == Storage::Param ? type : storable(scope, type, declared.syntax->type.whole);
        }
    }

    /// Vertices are the variables, then the functions, whose defaults a call needs.
    void add_dependencies(std::vector<Digraph::Edge>& edges, std::uint32_t from, const Scope& scope,
                          const Item& item) const {
        const Names& names = scope.names;
        for (const Term& term : item.value.of(scope.ast.terms)) {
            const std::string_view text = scope.view(term.slice);
            const VariableId* variable =
                term.is == Term::Is::Name && !scope.find_parameter(text) ? scope.find_variable(text) : nullptr;
            if (const VariableId* let =
                    term.is == Term::Is::Call ? names.variables.find(trim(text.substr(0, text.find('(')))) : nullptr;
                let != nullptr && analysis_.variables[*let].takes_arguments()) {
                variable = let;
            }
            const InstanceId* owner =
                term.is == Term::Is::Member ? names.instances.find(text.substr(0, text.find('.'))) : nullptr;
            if (owner != nullptr && bundle_.instances[*owner].graph != none<GraphId>) {
                variable =
                    names.graphs[bundle_.instances[*owner].graph].variables.find(text.substr(text.find('.') + 1));
            }
            // In `param clip: Clip = clip`, the value is an asset's name.
            const bool is_own_name =
                variable != nullptr && raw(*variable) == from && is_named_kind(bundle_.variables[*variable].type.kind);
            if (variable != nullptr && !is_own_name) {
                edges.push_back({from, raw(*variable)});
            } else if (const FunctionId* function = term.is == Term::Is::Call
                                                        ? names.functions.find(trim(text.substr(0, text.find('('))))
                                                        : nullptr) {
                edges.push_back({from, static_cast<std::uint32_t>(bundle_.variables.size()) + raw(*function)});
            }
        }
    }

    void define_in_order() {
        const auto variables = static_cast<std::uint32_t>(bundle_.variables.size());
        std::vector<Digraph::Edge> edges;
        for (const VariableId id : bundle_.variables.ids()) {
            const Declared& declared = analysis_.variables[id].declared;
            add_dependencies(edges, raw(id), scope_of_value(id), *declared.syntax);
            for (const ParameterId parameter : bundle_.variables[id].parameters) {
                add_dependencies(edges, raw(id), scope_of(declared), *analysis_.parameters[parameter].syntax);
            }
        }
        for (const FunctionId id : bundle_.functions.ids()) {
            const Declared& declared = analysis_.functions[id].declared;
            for (const Item& item :
                 declared.syntax->broken ? std::span<const Item>() : declared.syntax->items.of(declared.ast->items)) {
                add_dependencies(edges, variables + raw(id), scope_of(declared), item);
            }
        }
        const Components components = find_components(Digraph(variables + bundle_.functions.size(), edges));
        std::vector<VariableId> cycle;
        for (std::size_t i = 0; i < components.order.size(); ++i) {
            const std::uint32_t vertex = components.order[i];
            const std::uint32_t component = components.of[vertex];
            if (vertex >= variables) {
                define_defaults(bundle_.functions[FunctionId{vertex - variables}],
                                analysis_.functions[FunctionId{vertex - variables}]);
            } else if (components.is_cycle[component]) {
                cycle.push_back(VariableId{vertex});
            } else {
                define_variable(VariableId{vertex});
            }
            if (!cycle.empty() &&
                (i + 1 == components.order.size() || components.of[components.order[i + 1]] != component)) {
                report_cycle(std::exchange(cycle, {}));
            }
        }
    }

    void report_cycle(std::vector<VariableId> cycle) {
        std::ranges::sort(cycle);
        std::vector<std::string> members;
        for (const VariableId id : cycle) {
            members.push_back(bundle_.variables[id].name);
            bundle_.variables[id].type = {};
            for (const std::string_view word : words_in(
                     scope_of(analysis_.variables[id].declared).view(analysis_.variables[id].declared.syntax->line))) {
                out_.suggested_names.emplace_back(word);
            }
        }
        report(out_.diagnostics, Rule::DefinitionCycle,
               analysis_.story.declared_at(Symbol::Is::Variable, raw(cycle.front())),
               cycle.size() == 1 ? fmt::format("`{}` is defined by itself", members.front())
                                 : fmt::format("{} are defined by each other", list_names(members)))
            .with_note(cycle.size() > 1 ? analysis_.story.declared_at(Symbol::Is::Variable, raw(cycle[1])) : Span(),
                       "this one is in the cycle too")
            .with_help(
                bundle_.variables[cycle.front()].parameters.empty()
                    ? "give one of them a value of its own; a value that changes is a `var`"
                    : "a `let` cannot use itself, even through others; to repeat something, link a node to itself");
    }

    void define_variable(VariableId id) {
        VariableFacts& facts = analysis_.variables[id];
        Variable& variable = bundle_.variables[id];
        const Declaration& syntax = *facts.declared.syntax;
        if (syntax.value.empty()) {
            return;
        }
        define_own_defaults(variable.parameters, variable.name);
        const Scope scope = scope_of_value(id);
        const bool is_let = variable.storage == Storage::Let;
        const bool is_typed = !syntax.type.whole.empty();
        const Needs may_need =
            is_let ? Needs::State : (variable.storage == Storage::Local ? Needs::Params : Needs::Nothing);
        const std::string_view owner =
            variable.graph == none<GraphId> ? std::string_view() : bundle_.name_of(variable.graph);
        const CompiledValue value =
            compile_value(scope, syntax,
                          {is_typed ? std::optional(variable.type) : std::nullopt, variable.name, may_need,
                           text_seed_of({"value", owner, variable.name})});
        variable.value = value.code;
        if (!is_typed) {
            variable.type = storable(scope, {value.operand.type.kind, value.operand.type.which}, syntax.value_text);
        } else if (value.operand.failed() && (is_let || variable.storage == Storage::Param)) {
            variable.type = {};
        }
        facts.starts_from_params = variable.storage == Storage::Local && value.operand.needs == Needs::Params;
        if (is_let && !value.operand.failed()) {
            facts.needs = value.operand.needs;
            facts.constant = variable.parameters.empty() ? value.operand.constant : std::nullopt;
        }
    }

    void define_defaults(const Signature& signature, SignatureFacts& facts) {
        if (facts.declared.syntax == nullptr || facts.is_broken()) {
            return;
        }
        const Scope scope = scope_of(facts.declared);
        const std::span<const Item> items = facts.declared.syntax->items.of(scope.ast.items);
        for (std::size_t i = 0; i < items.size(); ++i) {
            const Parameter& parameter = signature.parameters[i];
            facts.defaults[i].value =
                define_default(scope, items[i], parameter.type, signature.name, parameter.name).operand.constant;
        }
    }

    /// Its operand has a constant unless there is no default, or it has a mistake.
    static CompiledValue define_default(const Scope& scope, const Item& item, const Type& type, std::string_view owner,
                                        std::string_view name) {
        CompiledValue value =
            compile_value(scope, item, {type, name, Needs::Nothing, text_seed_of({"default", owner, name})});
        if (!value.operand.failed() && !value.operand.constant) {
            scope.report(Rule::TypeMismatch, item.value_text, "a default must be a plain value")
                .with_help("write it out, with no placeholder");
        }
        if (value.operand.failed()) {
            value.operand.constant.reset();
        }
        return value;
    }

    void define_own_defaults(IdRange<ParameterId> list, std::string_view owner) {
        for (const ParameterId id : list) {
            OwnParameter& parameter = bundle_.parameters[id];
            ParameterFacts& facts = analysis_.parameters[id];
            const Scope scope = scope_of({facts.ast});
            const CompiledValue value = define_default(scope, *facts.syntax, parameter.type, owner, parameter.name);
            Compiler(scope).note_use(value.operand, Use::given_to_node, ActorEffect::Uses);
            parameter.value = value.code;
            facts.constant = value.operand.constant;
        }
    }

    void define_shown_name(SpeakerId id) {
        if (const Declared& declared = analysis_.speakers[id]; declared.syntax != nullptr) {
            Speaker& speaker = bundle_.speakers[id];
            speaker.shown_name =
                compile_value(scope_of(declared), *declared.syntax,
                              {Type{Kind::Text}, speaker.name, Needs::State, text_seed_of({"speaker", speaker.name})})
                    .code;
        }
    }

    Analysis& analysis_;
    Bundle& bundle_;
    Fragment out_;
};

} // namespace

CompiledValue compile_value(const Scope& scope, const Item& item, const ValueSite& site) {
    if (item.value.empty()) {
        return {};
    }
    Compiler compiler(scope);
    compiler.set_text_seed(site.text_seed);
    compiler.set_form_id(LineId::derived(hash_text(site.text_seed, "forms")), nullptr);
    compiler.set_other_graph(site.other_graph);
    const CodeId start = scope.out.next_code();
    Operand operand = compile_operand(compiler, item, site);
    scope.out.finish_code(start);
    if (!operand.failed() && operand.needs > site.may_need) {
        scope
            .report(site.mismatch, item.value_text,
                    fmt::format("the value of `{}` must be known when compiling", site.holder))
            .with_help(site.may_need == Needs::Params
                           ? "use only numbers, text, params and constant `let`s"
                           : "use only numbers, text and constant `let`s; a value that follows others is a `let`");
        operand.type = {};
    }
    const CodeId code = operand.failed() ? none<CodeId> : start;
    const auto applies = [](const Instruction& each) { return each.op == Op::Apply || each.op == Op::Get; };
    if (!operand.failed() && !operand.constant && operand.needs == Needs::Nothing && !scope.bundle.parameters.empty() &&
        scope.parameters.empty() &&
        std::ranges::any_of(std::span(scope.out.code).subspan(raw(start) - raw(scope.out.first_code)), applies)) {
        scope.out.unfolded.push_back(
            {start, scope.span(item.value_text), site.type.value_or(operand.type), std::string(site.holder)});
    }
    return {std::move(operand), code};
}

void check_unfolded_values(Analysis& analysis) {
    const Bundle& bundle = analysis.story.bundle;
    for (const UnfoldedValue& value : analysis.unfolded) {
        try {
            NoHost host;
            fit(bundle, evaluate(bundle, {}, host, value.code, none<InstanceId>).back(), value.type, value.holder);
        } catch (const Fault& fault) {
            report(analysis.diagnostics, Rule::OutOfRange, value.span, fault.what())
                .with_help("change the numbers; they are constants, so this could never be computed");
        }
    }
}

void define_values(Analysis& analysis) { Definer(analysis).run(); }

} // namespace plotc
