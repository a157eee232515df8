// Variables, enum cases, and the overrides that a save keeps for a run under a key.
#include "compat/comparison.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc {
namespace {

/// Externs and drives are saved too, but the game owns them and loses nothing.
bool is_saved(const Variable& variable) {
    return variable.storage == Storage::Var || variable.storage == Storage::Local || variable.storage == Storage::Param;
}

bool holds_words(const Type& type) { return type.kind == Kind::String || type.kind == Kind::Text; }

double lowest_of(const Type& type) { return type.kind == Kind::Int ? std::max(type.low, -2147483648.0) : type.low; }
double highest_of(const Type& type) { return type.kind == Kind::Int ? std::min(type.high, 2147483647.0) : type.high; }

class ValueComparer {
  public:
    explicit ValueComparer(Comparison& comparison) : c_(comparison) {}

    void run() {
        is_known_.resize(c_.now.variables.size());
        for (const Variable& old : c_.old.variables) {
            if (const std::optional<VariableId> found = find(old)) {
                is_known_[raw(*found)] = true;
            }
        }
        for (const VariableId id : c_.now.variables.ids()) {
            if (const Variable& variable = c_.now.variables[id]; !is_known_[raw(id)]) {
                heirs_.emplace(std::tuple(variable.graph, variable.storage, variable.type.kind), id);
                check_reused_name(id);
            }
        }
        for (const Variable& old : c_.old.variables) {
            if (is_saved(old) && (old.graph == none<GraphId> || c_.graphs[old.graph] != none<GraphId>)) {
                compare_variable(old);
            }
        }
        for (const Step& step : c_.old.steps) {
            if (step.action == Action::Command) {
                compare_exposed(step);
            }
        }
    }

  private:
    GraphId graph_of(const Variable& old) const {
        return old.graph == none<GraphId> ? old.graph : c_.graphs[old.graph];
    }
    Span declared_at(VariableId id) const { return c_.story.declared_at(Symbol::Is::Variable, raw(id)); }

    static std::string name_of(const Bundle& bundle, const Variable& variable) {
        return variable.graph == none<GraphId> ? variable.name : bundle.name_of(variable.graph) + "." + variable.name;
    }

    std::optional<VariableId> find(const Variable& old) {
        const bool has_home = old.graph == none<GraphId> || graph_of(old) != none<GraphId>;
        return has_home ? c_.finder.variable(graph_of(old), old.name) : std::nullopt;
    }

    /// A present name wins over a `#was:`, so the saved value would go to the wrong variable.
    void check_reused_name(VariableId id) {
        const Variable& renamed = c_.now.variables[id];
        for (const std::string& former : renamed.former_names) {
            const std::optional<VariableId> taker = c_.finder.variable(renamed.graph, former);
            if (taker && *taker != id && is_known_[raw(*taker)] && c_.now.variables[*taker].name == former) {
                c_.report(Rule::LostValue, "reuse of " + name_of(c_.now, c_.now.variables[*taker]), declared_at(*taker),
                          fmt::format("this would take the saved value of the old `{}`, which is now `{}`", former,
                                      renamed.name))
                    .with_note(declared_at(id), "it was renamed here")
                    .with_help("give this one a name that no save holds");
            }
        }
    }

    void compare_variable(const Variable& old) {
        const std::optional<VariableId> found = find(old);
        if (!found) {
            report_gone(old);
            return;
        }
        const Variable& now = c_.now.variables[*found];
        if (now.storage == Storage::Let || (old.graph != none<GraphId> && now.storage != old.storage)) {
            c_.report(Rule::LostValue, "value " + name_of(c_.old, old), declared_at(*found),
                      fmt::format("`{}` is no longer a `{}`, so its saved value would be dropped", old.name,
                                  keyword_of(old)))
                .with_help(fmt::format("keep it a `{}`, and give this one another name", keyword_of(old)));
        } else {
            compare_holder(old.name, "value " + name_of(c_.old, old), old.type, now.type, declared_at(*found));
        }
    }

    static std::string_view keyword_of(const Variable& variable) {
        return variable.storage == Storage::Var ? "var" : (variable.storage == Storage::Local ? "local" : "param");
    }

    void report_gone(const Variable& old) {
        const GraphId graph = graph_of(old);
        const std::tuple key(graph, old.storage, old.type.kind);
        const auto heir = heirs_.lower_bound(key);
        const bool has_heir = heir != heirs_.end() && heir->first == key;
        const Span home = graph == none<GraphId> ? Span() : c_.story.declared_at(Symbol::Is::Instance, raw(graph));
        c_.report(Rule::LostValue, "value " + name_of(c_.old, old), has_heir ? declared_at(heir->second) : home,
                  fmt::format("the {} `{}` is gone, so its saved value would be dropped", keyword_of(old), old.name))
            .with_help(
                has_heir
                    ? fmt::format("if `{}` is its new name, end this line with `#was:{}`",
                                  c_.now.variables[heir->second].name, old.name)
                    : fmt::format("if it was renamed, end its declaration with `#was:{}`; otherwise keep it declared",
                                  old.name));
        if (has_heir) {
            heirs_.erase(heir);
        }
    }

    void compare_holder(const std::string& name, const std::string& loss, const Type& old, const Type& now, Span span) {
        const TypeChange change = compare_types(old, now);
        if (change == TypeChange::Fits) {
            compare_cases(c_, old, now, name);
            return;
        }
        const bool is_retyped = change == TypeChange::Retyped;
        c_.report(Rule::LostValue, loss + " as " + c_.now.spell(now), span,
                  fmt::format("`{}` was {} and is now {}, so {} would be dropped", name, c_.old.spell(old),
                              c_.now.spell(now),
                              is_retyped ? "its saved value" : "a saved value outside the new range"))
            .with_help(is_retyped ? "keep the old type, and declare a new name for the new one"
                                  : "keep the old range, and limit the value where it is set, with `clamp`");
    }

    void compare_exposed(const Step& step) {
        const std::vector<Parameter>& parameters = c_.old.commands[step.command()].parameters;
        if (std::ranges::none_of(parameters, &Parameter::exposed)) {
            return;
        }
        const std::vector<StepId> found = c_.finder.steps(c_.old.spell(step.id), Role::Command);
        if (found.empty() || !compared_commands_.emplace(step.subject, c_.now.steps[found.front()].subject).second) {
            return;
        }
        const CommandId command = c_.now.steps[found.front()].command();
        const std::vector<Parameter>& present = c_.now.commands[command].parameters;
        const Span span = c_.story.declared_at(Symbol::Is::Command, raw(command));
        for (const Parameter& old : parameters) {
            const auto now = std::ranges::find(present, old.name, &Parameter::name);
            const std::string loss = fmt::format("argument {}.{}", c_.old.commands[step.command()].name, old.name);
            if (old.exposed && now != present.end() && now->exposed) {
                compare_holder(old.name, loss, old.type, now->type, span);
            } else if (old.exposed) {
                c_.report(Rule::LostValue, loss, span,
                          fmt::format("`{}` no longer exposes `{}`, which scenes and saves may override",
                                      c_.now.commands[command].name, old.name))
                    .with_help(fmt::format("keep `expose {}: {}`", old.name, c_.old.spell(old.type)));
            }
        }
    }

    Comparison& c_;
    std::vector<bool> is_known_; ///< New variables that an old one accounts for.
    std::multimap<std::tuple<GraphId, Storage, Kind>, VariableId> heirs_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> compared_commands_;
};

} // namespace

TypeChange compare_types(const Type& old, const Type& now) {
    const bool widens = (old.kind == Kind::Int && now.kind == Kind::Float) || (holds_words(old) && holds_words(now));
    if (old.kind != now.kind && !widens) {
        return TypeChange::Retyped;
    }
    return now.low > lowest_of(old) || now.high < highest_of(old) ? TypeChange::Narrowed : TypeChange::Fits;
}

void compare_cases(Comparison& comparison, const Type& old, const Type& now, const std::string& holder) {
    const EnumId present{now.which};
    if ((old.kind != Kind::Enum && old.kind != Kind::Set) ||
        !comparison.compared_enums.emplace(EnumId{old.which}, present).second) {
        return;
    }
    const Enum& former = comparison.old.enums[EnumId{old.which}];
    const std::vector<EnumCase>& cases = comparison.now.enums[present].cases;
    std::vector<bool> is_known(cases.size());
    std::vector<std::string> gone;
    for (const EnumCase& each : former.cases) {
        if (const std::optional<EnumValue> found = comparison.finder.enum_case(present, each.name)) {
            is_known[found->index] = true;
        } else {
            gone.push_back(each.name);
        }
    }
    std::size_t heir = 0;
    for (const std::string& name : gone) {
        while (heir < cases.size() && is_known[heir]) {
            ++heir;
        }
        comparison
            .report(Rule::LostValue, fmt::format("case {}.{}", former.name, name),
                    comparison.story.declared_at(Symbol::Is::Enum, raw(present)),
                    fmt::format("the case `{}` is gone, and saves may hold it in `{}`", name, holder))
            .with_help(fmt::format("say which case takes its place, as in `#was:{}={}` at the end of this line", name,
                                   cases[heir < cases.size() ? heir : 0].name));
        ++heir;
    }
}

void compare_values(Comparison& comparison) { ValueComparer(comparison).run(); }

} // namespace plotc
