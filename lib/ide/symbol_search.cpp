// Finds a name anywhere in the project from a few of its letters.
#include "edit/uses.hpp"
#include "ide/extents.hpp"
#include "ide/outline.hpp"
#include "project/assets.hpp"

namespace plotc::ide {
namespace {

/// The best first.
enum class QueryFit : std::uint8_t { Whole, Start, Part, Scattered, None };

std::u32string search_key(std::string_view text) { return is_ascii(text) ? fold_case(text) : fold_case(to_nfc(text)); }

QueryFit fit_of_query(std::u32string_view query, std::string_view name) {
    if (query.empty()) {
        return QueryFit::Start;
    }
    const std::u32string key = search_key(name);
    if (const std::size_t at = key.find(query); at != std::u32string::npos) {
        const bool is_at_start = at == 0 || (at == 1 && key.front() == '$');
        return !is_at_start ? QueryFit::Part : (at + query.size() == key.size() ? QueryFit::Whole : QueryFit::Start);
    }
    for (const char32_t letter : key) {
        query.remove_prefix(!query.empty() && query.front() == letter ? 1 : 0);
    }
    return query.empty() ? QueryFit::Scattered : QueryFit::None;
}

class SymbolSearch {
  public:
    SymbolSearch(const Compilation& compilation, std::string_view query)
        : compilation_(compilation), story_(compilation.story), bundle_(story_.bundle),
          query_(search_key(trim(query))) {}

    std::vector<FoundSymbol> run(std::size_t limit) {
        for (std::size_t kind = 0; kind < Symbol::kinds; ++kind) {
            for (std::uint32_t index = 0; index < story_.declarations.at(kind).size(); ++index) {
                consider_symbol({static_cast<Symbol::Is>(kind), index});
            }
        }
        for (const playtest::Test& test : compilation_.suite.tests) {
            const Slice name = name_of_test(compilation_.project.sources[test.span.file], test);
            consider(test.name, "", OutlineKind::Test, {test.span.file, name});
        }
        const auto rank = [&](const Match& match) {
            return std::tuple(match.fit, query_.empty() ? 0 : match.symbol.name.size(), match.symbol.span,
                              match.symbol.kind);
        };
        const auto kept = matches_.begin() + static_cast<std::ptrdiff_t>(std::min(limit, matches_.size()));
        std::partial_sort(matches_.begin(), kept, matches_.end(),
                          [&](const Match& one, const Match& other) { return rank(one) < rank(other); });
        std::vector<FoundSymbol> found;
        std::for_each(matches_.begin(), kept, [&](Match& match) { found.push_back(std::move(match.symbol)); });
        return found;
    }

  private:
    struct Match {
        QueryFit fit;
        FoundSymbol symbol;
    };

    void consider(std::string_view name, std::string_view container, OutlineKind kind, Span span) {
        const std::u32string_view query = query_;
        QueryFit fit = fit_of_query(query, name);
        if (const std::size_t dot = query.find('.'); dot != std::u32string_view::npos && !container.empty()) {
            const QueryFit of_container = fit_of_query(query.substr(0, dot), container);
            fit = std::min(fit, std::max(of_container, fit_of_query(query.substr(dot + 1), name)));
        }
        if (fit != QueryFit::None && !trim(name).empty()) {
            matches_.push_back(
                {fit, {std::string(name), std::string(container), kind, written_span(compilation_.project, span)}});
        }
    }

    void consider_symbol(Symbol symbol) {
        const Span span = story_.declared_at(symbol.is, symbol.index);
        if (!span.exists() || symbol.is == Symbol::Is::Id || symbol.is == Symbol::Is::Parameter) {
            return;
        }
        const std::string_view name = story_.name_of(symbol);
        const SourceFile& file = compilation_.project.sources[span.file];
        if (symbol.is == Symbol::Is::Node) {
            // A cutscene is found by the name of its graph, and a group by its title.
            const NodeId node{symbol.index};
            if (file.language != Language::Plot && !story_.nodes[node].is_in_group) {
                const bool is_yarn = file.language == Language::Yarn;
                consider(name, is_yarn ? std::string_view() : bundle_.name_of(bundle_.nodes[node].graph),
                         OutlineKind::Node, span);
            }
        } else if (symbol.is == Symbol::Is::Case) {
            consider(name, bundle_.enums[enum_of_case(story_, symbol.index)].name, OutlineKind::Case, span);
        } else if (const Declaration* declaration = declaration_of(compilation_, symbol)) {
            const GraphId owner =
                symbol.is == Symbol::Is::Variable ? bundle_.variables[VariableId{symbol.index}].graph : none<GraphId>;
            consider(name, owner != none<GraphId> ? bundle_.name_of(owner) : std::string_view(),
                     outline_kind_of(*declaration), span);
        } else if (symbol.is == Symbol::Is::Variable) {
            // The others are those that the compiler makes for itself.
            if (file.view(span.slice()).starts_with('$')) {
                consider("$" + std::string(name), "", OutlineKind::Variable, span);
            }
        } else {
            consider(name, "",
                     symbol.is == Symbol::Is::Instance ? OutlineKind::Graph
                     : symbol.is == Symbol::Is::Enum   ? OutlineKind::Enum
                                                       : OutlineKind::Speaker,
                     span);
        }
    }

    const Compilation& compilation_;
    const Story& story_;
    const Bundle& bundle_;
    std::u32string query_;
    std::vector<Match> matches_;
};

} // namespace

std::vector<FoundSymbol> find_symbols(const Compilation& compilation, std::string_view query, std::size_t limit) {
    return SymbolSearch(compilation, query).run(limit);
}

} // namespace plotc::ide
