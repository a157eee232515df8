#include "edit/uses.hpp"

#include "base/unicode.hpp"
#include "edit/outside_uses.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

bool is_undeclared(const Bundle& bundle, Symbol symbol) {
    return (symbol.is == Symbol::Is::Actor && symbol.index >= bundle.actors.size()) ||
           (symbol.is == Symbol::Is::Command && symbol.index >= bundle.commands.size());
}

void add_created_actors(const Compilation& compilation, UndeclaredNames& names) {
    const Story& story = compilation.story;
    for (const Use& use : story.uses) {
        const auto* actor = use.kind == Kind::Actor ? std::get_if<std::string>(&use.constant) : nullptr;
        if (actor == nullptr || !use.span.exists() || story.names.actors.contains(*actor)) {
            continue;
        }
        const SourceFile& file = compilation.project.sources[use.span.file];
        std::string_view written = file.view(without_quotes(file, use.span.slice()));
        if (written.starts_with('{') && written.ends_with('}')) {
            written = trim(written.substr(1, written.size() - 2));
        }
        // A default or a param gives an actor without spelling its name.
        if (normal_name(written) == *actor) {
            const auto index = static_cast<std::uint32_t>(story.bundle.actors.size() + names.actors.add(*actor).first);
            names.references.push_back({Symbol::Is::Actor,
                                        use.effect == ActorEffect::Creates ? NameRole::Declares : NameRole::Reads,
                                        index,
                                        {use.span.file, file.slice_of(written)}});
        }
    }
}

void add_yarn_commands(const Compilation& compilation, UndeclaredNames& names) {
    const Bundle& bundle = compilation.story.bundle;
    NameSet known;
    known.add("wait"); // Yarn's own.
    for (const Signature& command : bundle.commands) {
        if (!command.built_in) {
            known.add(command.name);
        }
    }
    for (const yarn::Script& script : compilation.yarn_scripts) {
        const SourceFile& file = compilation.project.sources[script.file];
        for (const yarn::Statement& statement : script.statements) {
            if (statement.is != yarn::Statement::Is::Command || statement.is_unread) {
                continue;
            }
            const std::string_view name =
                take_while(file.view(statement.text), [](char32_t c) { return !is_blank(c); });
            if (!name.empty() && name.find('{') == std::string_view::npos && !known.contains(name)) {
                const auto index = static_cast<std::uint32_t>(bundle.commands.size() + names.commands.add(name).first);
                names.references.push_back(
                    {Symbol::Is::Command, NameRole::Reads, index, {script.file, file.slice_of(name)}});
            }
        }
    }
}

std::string owner_of_parameter(const Compilation& compilation, ParameterId parameter) {
    const Bundle& bundle = compilation.story.bundle;
    for (const Node& node : bundle.nodes) {
        if (node.parameters.contains(parameter)) {
            return fmt::format("{}.{}", bundle.name_of(node.graph), node.name);
        }
    }
    const auto let = std::ranges::find_if(bundle.variables,
                                          [&](const Variable& each) { return each.parameters.contains(parameter); });
    return let != bundle.variables.end() ? let->name : "";
}

/// Every symbol that has a name, with that name.
std::vector<std::pair<Symbol, std::string>> list_symbols(const Compilation& compilation) {
    const Story& story = compilation.story;
    std::vector<std::pair<Symbol, std::string>> all;
    std::set<std::string_view> functions;
    for (std::uint32_t kind = 0; kind < Symbol::kinds; ++kind) {
        for (std::uint32_t index = 0; index < story.declarations.at(kind).size(); ++index) {
            const Symbol symbol{static_cast<Symbol::Is>(kind), index};
            const std::string_view name = story.name_of(symbol);
            if (!name.empty() && (symbol.is != Symbol::Is::Function || functions.insert(name).second)) {
                all.emplace_back(symbol, name);
            }
        }
    }
    const auto add = [&](Symbol::Is is, std::size_t first, const NameSet& names) {
        for (const std::string& name : names.all()) {
            all.emplace_back(Symbol{is, static_cast<std::uint32_t>(first++)}, name);
        }
    };
    const UndeclaredNames undeclared = undeclared_names(compilation);
    add(Symbol::Is::Actor, story.bundle.actors.size(), undeclared.actors);
    add(Symbol::Is::Command, story.bundle.commands.size(), undeclared.commands);
    return all;
}

} // namespace

EnumId enum_of_case(const Story& story, std::uint32_t index) {
    const std::vector<std::uint32_t>& firsts = story.first_cases.rows();
    return make_id<EnumId>(static_cast<std::size_t>(std::ranges::upper_bound(firsts, index) - firsts.begin() - 1));
}

UndeclaredNames undeclared_names(const Compilation& compilation) {
    UndeclaredNames names;
    add_created_actors(compilation, names);
    add_yarn_commands(compilation, names);
    return names;
}

std::string symbol_name(const Compilation& compilation, Symbol symbol) {
    const Bundle& bundle = compilation.story.bundle;
    if (!is_undeclared(bundle, symbol)) {
        return std::string(compilation.story.name_of(symbol));
    }
    const UndeclaredNames names = undeclared_names(compilation);
    return symbol.is == Symbol::Is::Actor ? names.actors.all().at(symbol.index - bundle.actors.size())
                                          : names.commands.all().at(symbol.index - bundle.commands.size());
}

std::string full_symbol_name(const Compilation& compilation, Symbol symbol) {
    const Story& story = compilation.story;
    const Bundle& bundle = story.bundle;
    const std::string name = symbol_name(compilation, symbol);
    std::string owner;
    if (symbol.is == Symbol::Is::Node) {
        owner = bundle.name_of(bundle.nodes[NodeId{symbol.index}].graph);
    } else if (symbol.is == Symbol::Is::Case) {
        owner = bundle.enums[enum_of_case(story, symbol.index)].name;
    } else if (symbol.is == Symbol::Is::Parameter) {
        owner = owner_of_parameter(compilation, ParameterId{symbol.index});
    } else if (symbol.is == Symbol::Is::Variable) {
        const GraphId graph = bundle.variables[VariableId{symbol.index}].graph;
        const Span home = story.declared_at(symbol.is, symbol.index);
        if (home.exists() && compilation.project.sources[home.file].language == Language::Yarn) {
            return "$" + name;
        }
        owner = graph == none<GraphId> ? "" : bundle.name_of(graph);
    }
    return owner.empty() ? name : fmt::format("{}.{}", owner, name);
}

std::string_view kind_in_words(const Compilation& compilation, Symbol symbol) {
    constexpr std::array<std::string_view, Symbol::kinds> words{
        "speaker",  "actor",    "command", "function",  "variable", "enum",     "asset type",
        "animator", "instance", "node",    "enum case", "id",       "parameter"};
    const bool is_graph = symbol.is == Symbol::Is::Instance && symbol.index < compilation.story.bundle.graphs.size();
    return is_graph ? "graph" : words.at(raw(symbol.is));
}

std::vector<Reference> references_outside_scripts(const Compilation& compilation) {
    std::vector<Reference> all = find_names_in_text(compilation, {});
    all.insert(all.end(), compilation.suite.references.begin(), compilation.suite.references.end());
    return all;
}

std::vector<Reference> uses_of(const Compilation& compilation, Symbol symbol) {
    const Story& story = compilation.story;
    const UndeclaredNames undeclared =
        is_undeclared(story.bundle, symbol) ? undeclared_names(compilation) : UndeclaredNames();
    // A function that takes any number of values is a symbol for each count.
    const auto is_wanted = [&](const Reference& each) {
        return each.is == symbol.is &&
               (each.index == symbol.index ||
                (each.is == Symbol::Is::Function && story.name_of(each.symbol()) == story.name_of(symbol)));
    };
    std::vector<Reference> uses;
    std::ranges::copy_if(story.references, std::back_inserter(uses), is_wanted);
    std::ranges::copy_if(compilation.suite.references, std::back_inserter(uses), is_wanted);
    std::ranges::copy_if(undeclared.references, std::back_inserter(uses), is_wanted);
    std::ranges::copy_if(find_names_in_text(compilation, undeclared), std::back_inserter(uses), is_wanted);
    std::ranges::stable_sort(uses, {}, &Reference::span);
    const auto is_same_place = [](const Reference& one, const Reference& other) { return one.span == other.span; };
    uses.erase(std::unique(uses.begin(), uses.end(), is_same_place), uses.end());
    return uses;
}

std::vector<Symbol> symbols_named(const Compilation& compilation, std::string_view written, std::string_view kind) {
    const bool has_dollar = written.starts_with('$');
    const std::string wanted = normal_name(written.substr(has_dollar ? 1 : 0));
    const std::string dotted = "." + wanted;
    std::vector<Symbol> found;
    std::vector<std::string> names;
    std::string_view other_kind;
    for (const auto& [symbol, name] : list_symbols(compilation)) {
        const bool is_named = name == wanted || (dotted.ends_with("." + name) &&
                                                 ("." + full_symbol_name(compilation, symbol)).ends_with(dotted));
        if ((kind.empty() || kind_in_words(compilation, symbol) == kind) &&
            (!has_dollar || symbol.is == Symbol::Is::Variable)) {
            found.insert(found.end(), is_named ? 1 : 0, symbol);
            names.push_back(name);
        } else if (is_named) {
            other_kind = kind_in_words(compilation, symbol);
        }
    }
    if (found.empty()) {
        const std::size_t last = wanted.rfind('.') + 1;
        const std::optional<std::string> nearest = nearest_name(wanted.substr(last), names);
        throw Failure(
            fmt::format("{} is named `{}`", kind.empty() ? "nothing in the story" : "no " + std::string(kind), written),
            !other_kind.empty() ? fmt::format("there is only the {} of that name", other_kind)
            : nearest           ? did_you_mean(*nearest)
                                : "write the name as the scripts do, and give the story's folder as PATH");
    }
    return found;
}

} // namespace plotc
