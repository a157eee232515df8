// Functions, and the constants that are written as names.
#include "ide/offer_values.hpp"

#include "sema/scope.hpp"

namespace plotc::ide::typing {
namespace {

bool is_words(Kind kind) { return kind == Kind::String || kind == Kind::Text; }

void offer_cases(const Offering& offering, EnumId id, int rank, const std::string& prefix = "") {
    const Surroundings& around = offering.around;
    const NameSet& cases = around.names.cases[id];
    for (std::uint32_t i = 0; i < cases.size(); ++i) {
        offering.offers.add(prefix + cases[i], rank, [&around, id, i, prefix] {
            return described_item(prefix + around.names.cases[id][i], Offered::Case,
                                  describe(around.compilation, {Symbol::Is::Case, around.story.first_cases[id] + i}));
        });
    }
}

void offer_truths(const Offering& offering, int rank) {
    for (const std::string_view word : {"true", "false"}) {
        offering.offers.add(
            word, rank, [word] { return plain_item(word, Offered::Keyword); }, Matching::Start);
    }
}

void offer_prefix(const Offering& offering, const std::string& name, Symbol symbol, Offered is) {
    offering.offers.add(
        name, of_prefix,
        [&offering, &name, symbol, is] {
            CompletionItem item = described_item(name, is, describe(offering.around.compilation, symbol));
            item.leads_on = !offering.following.starts_with('.');
            item.parts.front().text += item.leads_on ? "." : "";
            return item;
        },
        Matching::Start);
}

/// Other graphs and instances, for their locals and params. They are many, so they wait for a letter.
void offer_owners_of_locals(const Offering& offering) {
    const Surroundings& around = offering.around;
    if (offering.offers.typed().empty() || around.is_yarn() || offering.reading.is_constant) {
        return;
    }
    for (const InstanceId id : around.names.instances.values()) {
        const Instance& instance = around.bundle.instances[id];
        if (instance.graph != none<GraphId> && raw(id) != raw(around.graph) &&
            !around.names.graphs[instance.graph].variables.names().empty()) {
            offer_prefix(offering, instance.name, {Symbol::Is::Instance, raw(id)}, Offered::Graph);
        }
    }
}

/// After `Enum.` or `instance.`, or Yarn's `.` alone.
bool offer_members(const Offering& offering) {
    const Surroundings& around = offering.around;
    const std::string_view typed = offering.offers.typed();
    const std::size_t dot = typed.find('.');
    if (dot == std::string_view::npos) {
        return false;
    }
    offering.offers.keep_first(dot + 1);
    const Type* named =
        dot == 0 && around.is_yarn() ? &offering.reading.type : around.names.types.find(typed.substr(0, dot));
    if (named != nullptr && named->kind == Kind::Enum && named->which != any_enum) {
        offer_cases(offering, EnumId{named->which}, of_wanted_case);
    } else if (dot == 0 && around.is_yarn()) {
        for (const EnumId id : around.names.cases.ids()) {
            offer_cases(offering, id, of_wanted_case);
        }
    }
    if (const GraphId graph = around.graph_named(typed.substr(0, dot)); graph != none<GraphId> && !around.is_yarn()) {
        offer_locals(offering, graph);
    }
    return true;
}

template <class Visit> void for_each_game_function(const Surroundings& around, Visit visit) {
    for (std::size_t i = 0; i < around.names.functions.names().size(); ++i) {
        const FunctionId id = around.names.functions.values()[i];
        if (around.can_see(around.story.declared_at(Symbol::Is::Function, raw(id)))) {
            visit(around.names.functions.names()[i], around.bundle.functions[id].result);
        }
    }
    const Project& project = around.compilation.project;
    for (const yarn::Definitions* defined : {&project.yarn_definitions, &project.host.defined}) {
        for (const yarn::Definition& function :
             around.is_yarn() ? defined->functions : std::span<const yarn::Definition>()) {
            visit(function.name, Type{function.result});
        }
    }
}

void offer_functions(const Offering& offering) {
    const auto offer = [&](std::string_view name, const Type& result, Rank rank) {
        if (const std::optional<int> ranked = rank_by_type(offering, result, rank)) {
            offering.offers.add(name, *ranked, [&offering, name] { return call_item(offering, name); });
        }
    };
    if (!offering.reading.is_constant) {
        for_each_game_function(offering.around,
                               [&](std::string_view name, const Type& result) { offer(name, result, of_function); });
    }
    for (const BuiltInFunction& function : built_in_functions(offering.around)) {
        const bool needs_state = function.name == "visits" || function.name == "seen" || function.name == "random";
        if (!needs_state || !offering.reading.is_constant) {
            offer(function.name, {function.result, any_enum}, of_built_in);
        }
    }
}

/// Where no one enum is wanted, a case stands alone only if it can be in a set. Any other needs its enum before it.
void offer_cases_of_any_enum(const Offering& offering) {
    const Surroundings& around = offering.around;
    const Kind wanted = offering.reading.type.kind;
    std::vector<bool> has_set(around.bundle.enums.size(), wanted == Kind::Enum);
    for (const Variable& variable : around.bundle.variables) {
        if (variable.type.kind == Kind::Set && !around.is_yarn()) {
            has_set[variable.type.which] = true;
        }
    }
    for (const EnumId id : around.bundle.enums.ids()) {
        if (!around.can_see(around.story.declared_at(Symbol::Is::Enum, raw(id)))) {
            continue;
        }
        if (has_set[raw(id)] && wanted != Kind::Set) {
            offer_cases(offering, id, wanted == Kind::Enum ? of_wanted_case : of_prefix);
        }
        if (!offering.offers.typed().empty()) {
            offer_prefix(offering, around.bundle.enums[id].name, {Symbol::Is::Enum, raw(id)}, Offered::Type);
        }
    }
}

/// A state is offered by the shortest tail of its path that is its alone, or by a longer one that is being typed.
void offer_states(const Offering& offering, AnimatorId id) {
    const Surroundings& around = offering.around;
    for (const AnimatorState& state : around.bundle.animators[id].states) {
        const std::string_view path = state.path;
        std::string_view chosen;
        for (std::size_t end = path.size();
             end != std::string_view::npos && !offering.offers.fits(chosen, Matching::Start);) {
            end = end == 0 ? std::string_view::npos : path.rfind('.', end - 1);
            const std::string_view tail = path.substr(end + 1);
            const std::vector<std::uint32_t>* named = around.names.states[id].find(tail);
            if (named != nullptr && named->size() == 1 &&
                (chosen.empty() || offering.offers.fits(tail, Matching::Start))) {
                chosen = tail;
            }
        }
        offering.offers.add(chosen, of_global, [&offering, &state, chosen] {
            return constant_item(offering, chosen, Offered::State, state.path);
        });
    }
}

} // namespace

std::optional<int> rank_by_type(const Offering& offering, const Type& type, Rank rank) {
    const Type& wanted = offering.reading.type;
    const bool has_enum = wanted.kind == Kind::Enum || wanted.kind == Kind::Set;
    if (wanted.kind == Kind::Unknown || type.kind == Kind::Unknown) {
        return rank;
    }
    if (has_enum || is_named_kind(wanted.kind)) {
        const bool is_kin = type.kind == wanted.kind || (wanted.kind == Kind::Set && type.kind == Kind::Enum);
        const bool is_same = type.which == wanted.which || wanted.which == any_enum || type.which == any_enum;
        return is_kin && is_same ? std::optional<int>(rank) : std::nullopt;
    }
    if (type.kind == wanted.kind || (type.is_number() && wanted.is_number()) ||
        (is_words(type.kind) && is_words(wanted.kind))) {
        return rank;
    }
    const bool is_vector = type.kind == Kind::Vec2 || type.kind == Kind::Vec3;
    // Yarn's types are inferred, and the half-typed line may have misled that.
    const bool may_fit = !wanted.is_number() || (is_vector && wanted.kind == Kind::Float) || offering.around.is_yarn();
    return may_fit ? std::optional<int>(rank + of_other_type) : std::nullopt;
}

CompletionItem call_item(const Offering& offering, std::string_view name) {
    const std::optional<Callable> function = find_function(offering.around, name);
    if (!function) {
        return plain_item(name, Offered::Function);
    }
    CompletionItem item = described_item(name, Offered::Function, function->description);
    if (!offering.following.starts_with('(') && !add_placeholders(item, *function, "(", ", ", ")")) {
        item.parts.front().text += "()";
    }
    return item;
}

void offer_values(const Offering& offering) {
    const Surroundings& around = offering.around;
    const Type& wanted = offering.reading.type;
    if (offer_members(offering) || offer_variables(offering)) {
        return;
    }
    const bool has_enum = wanted.kind == Kind::Enum || wanted.kind == Kind::Set;
    if (has_enum && wanted.which != any_enum) {
        const EnumId id{wanted.which};
        const std::string& name = around.bundle.enums[id].name;
        offer_cases(offering, id, of_wanted_case, around.is_yarn() ? name + "." : "");
        if (!offering.offers.typed().empty() && !around.is_yarn()) {
            offer_prefix(offering, name, {Symbol::Is::Enum, raw(id)}, Offered::Type);
        }
    } else if (has_enum || wanted.kind == Kind::Bool || wanted.kind == Kind::Unknown) {
        offer_cases_of_any_enum(offering);
    }
    if (wanted.kind == Kind::Bool || wanted.kind == Kind::Unknown) {
        // A condition is hardly ever just `true`, while a value often is.
        offer_truths(offering,
                     trim(around.before.substr(0, around.before.size() - offering.offers.typed().size())).ends_with('=')
                         ? of_wanted_case
                         : of_prefix);
        offering.offers.add(
            "not", of_prefix,
            [] {
                CompletionItem item = plain_item("not", Offered::Keyword, "The opposite");
                item.parts.front().text += ' ';
                item.leads_on = true;
                return item;
            },
            Matching::Start);
    }
    offer_functions(offering);
    offer_owners_of_locals(offering);
}

void offer_assignees(const Offering& offering) {
    const bool is_in_test = offering.around.section == Section::Test;
    if ((is_in_test && offer_members(offering)) || offer_variables(offering) || !is_in_test) {
        return;
    }
    offer_owners_of_locals(offering);
    for_each_game_function(offering.around, [&](std::string_view name, const Type&) {
        offering.offers.add(name, of_function, [&offering, name] {
            CompletionItem item = call_item(offering, name);
            item.parts = {{item.label}};
            return item;
        });
    });
}

void offer_names(const Offering& offering) {
    const Surroundings& around = offering.around;
    const Type& type = offering.reading.type;
    switch (type.kind) {
    case Kind::Bool: offer_truths(offering, of_wanted_case); break;
    case Kind::Enum:
        if (!offer_members(offering)) {
            offer_cases(offering, EnumId{type.which}, of_wanted_case);
        }
        break;
    case Kind::Link: offer_links(offering); break;
    case Kind::Actor: offer_actors(offering); break;
    case Kind::State: offer_states(offering, AnimatorId{type.which}); break;
    case Kind::Asset:
        for (const std::string& stem : around.names.assets[type.which].all()) {
            offering.offers.add(stem, of_global, [&offering, &stem] {
                return constant_item(offering, stem, Offered::Asset,
                                     offering.around.bundle.spell(offering.reading.type));
            });
        }
        break;
    default: break;
    }
    // A param or a parameter of such a type is written as its name too.
    if (is_named_kind(type.kind) && offering.offers.typed().size() == offering.reading.typed.size()) {
        offer_own_variables(offering);
    }
}

} // namespace plotc::ide::typing
