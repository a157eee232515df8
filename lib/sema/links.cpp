#include "sema/links.hpp"

#include "base/unicode.hpp"
#include "syntax/habits.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

class LinkResolver {
  public:
    LinkResolver(const Analysis& analysis, const LinkSite& site, Fragment& out)
        : analysis_(analysis), story_(analysis.story), bundle_(story_.bundle), names_(story_.names), site_(site),
          out_(out) {}

    std::optional<Link> resolve_bare(std::string_view name) {
        for (const GraphId graph : {site_.graph, site_.other_graph}) {
            if (const NodeId* node = graph == none<GraphId> ? nullptr : names_.graphs[graph].nodes.find(name)) {
                refer(Symbol::Is::Node, raw(*node), written().name);
                return arrive(InstanceId{raw(graph)}, *node);
            }
        }
        if (const InstanceId* instance = names_.instances.find(name)) {
            return resolve_root(*instance, name);
        }
        if (const std::optional<Link> titled = resolve_title(name)) {
            refer(Symbol::Is::Node, raw(titled->node), written().name);
            return titled;
        }
        if (site_.is_followed && (name == "END" || name == "RETURN")) {
            return Link{none<InstanceId>, name == "END" ? end_node : return_node};
        }
        if (!names_.excuses(name)) {
            advise_bare(dangle(fmt::format("no node is named `{}`", name)), name);
        }
        return std::nullopt;
    }

    std::optional<Link> resolve_qualified(std::string_view owner, std::string_view name) {
        const InstanceId* instance = names_.instances.find(owner);
        if (instance == nullptr) {
            if (!names_.excuses(owner)) {
                advise_graph(dangle(fmt::format("no graph is named `{}`", owner)), owner, name);
            }
            return std::nullopt;
        }
        const GraphId graph = bundle_.instances[*instance].graph;
        if (graph == none<GraphId>) {
            return std::nullopt;
        }
        if (const NodeId* node = names_.graphs[graph].nodes.find(name)) {
            const DottedName parts = written();
            refer(Symbol::Is::Instance, raw(*instance), parts.owner);
            refer(Symbol::Is::Node, raw(*node), parts.name);
            return arrive(*instance, *node);
        }
        if (!names_.excuses(name) && !analysis_.sources[names_.graphs[graph].file].unreadable) {
            advise_node(dangle(fmt::format("`{}` has no node named `{}`", owner, name)), *instance, name);
        }
        return std::nullopt;
    }

    /// For `shop(gold = 3)`, or for arguments where none can be given, unless that is the very title of a Yarn node.
    bool refuse_arguments(std::string_view text) {
        if (resolve_title(text)) {
            return false;
        }
        dangle(fmt::format("`{}` cannot be read as a link", text))
            .with_help(fmt::format("{}; only `->` and `Play` can give them", help_for_node_arguments));
        for (const std::string_view word : words_in(text)) {
            out_.suggested_names.emplace_back(word);
        }
        return true;
    }

  private:
    DottedName written() const { return split_at_dot(analysis_.sources[site_.span.file], site_.span.slice()); }

    void refer(Symbol::Is is, std::uint32_t index, Slice name) {
        out_.references.push_back(
            {is, site_.is_followed ? NameRole::Links : NameRole::Reads, index, {site_.span.file, name}});
    }

    Diagnostic& dangle(std::string message) {
        return report(out_.diagnostics, Rule::DanglingLink, site_.span, std::move(message));
    }

    /// A node of the project's Yarn scripts.
    std::optional<Link> resolve_title(std::string_view title) {
        const InstanceId* yarn = names_.instances.find(yarn_graph_name);
        const NodeId* node = yarn != nullptr ? names_.graphs[GraphId{raw(*yarn)}].nodes.find(title) : nullptr;
        return node != nullptr ? std::optional(arrive(*yarn, *node)) : std::nullopt;
    }

    std::optional<Link> resolve_root(InstanceId instance, std::string_view name) {
        const GraphId graph = bundle_.instances[instance].graph;
        if (graph == none<GraphId>) {
            return std::nullopt;
        }
        if (!bundle_.graphs[graph].nodes.empty()) {
            refer(Symbol::Is::Instance, raw(instance), written().name);
            return arrive(instance, bundle_.graphs[graph].nodes.first);
        }
        const FileId file = names_.graphs[graph].file;
        if (!std::ranges::lower_bound(analysis_.asts, file, {}, &Ast::file)->may_lack_nodes) {
            dangle(fmt::format("`{}` has only declarations, and no node to go to", name))
                .with_help("give it a node, starting with a line such as `== start`");
        }
        return std::nullopt;
    }

    Link arrive(InstanceId instance, NodeId node) {
        const GraphId graph =
            raw(instance) < bundle_.graphs.size() ? GraphId{raw(instance)} : bundle_.instances[instance].graph;
        if (site_.is_followed && !site_.has_arguments && !bundle_.parameters.empty()) {
            check_parameters(bundle_.nodes[node]);
        }
        if (raw(instance) != raw(graph)) {
            return {instance, node};
        }
        if (site_.is_followed && graph != site_.graph && graph != site_.other_graph) {
            check_params(graph);
        }
        return {none<InstanceId>, node};
    }

    void check_parameters(const Node& node) {
        if (const std::size_t least = analysis_.required_among(node.parameters); least > 0) {
            const std::string_view name = analysis_.sources[site_.span.file].view(
                without_quotes(analysis_.sources[site_.span.file], site_.span.slice()));
            report(out_.diagnostics, Rule::ArgumentCount, site_.span,
                   fmt::format("`{}` needs {}, but has none", name, count_of(least, "argument")))
                .with_note(story_.declared_at(Symbol::Is::Parameter, raw(node.parameters.first)),
                           "its parameters are here")
                .with_help(fmt::format(
                    "after `->` or `Play`, {}; to be an entry or the value of a `link`, it needs a default for each",
                    usage_of(bundle_, name, node.parameters)));
        }
    }

    void check_params(GraphId graph) {
        if (const std::vector<VariableId>& required = names_.graphs[graph].required_params; !required.empty()) {
            report(out_.diagnostics, Rule::OverrideMissing, site_.span,
                   fmt::format("`{}` cannot be started, because its param `{}` has no default", bundle_.name_of(graph),
                               bundle_.variables[required.front()].name))
                .with_note(story_.declared_at(Symbol::Is::Variable, raw(required.front())),
                           "the param is declared here")
                .with_help("link to one of its instances, or give the param a default");
        }
    }

    void offer(Diagnostic& diagnostic, InstanceId instance, NodeId node, std::string_view spelling) {
        diagnostic.with_help(did_you_mean(spelling));
        out_.likely_targets.push_back({site_.graph, {instance, node}});
        out_.suggested_names.push_back(bundle_.instances[instance].name);
    }

    /// Offers the node of exactly that name, wherever it is: it was moved, or its file was renamed or left out.
    bool offer_elsewhere(Diagnostic& diagnostic, std::string_view name) {
        const NodeId* node = analysis_.find_any_node(name);
        if (node != nullptr) {
            const GraphId graph = bundle_.nodes[*node].graph;
            offer(diagnostic, InstanceId{raw(graph)}, *node, fmt::format("{}.{}", bundle_.name_of(graph), name));
            diagnostic.with_note(story_.declared_at(*node),
                                 fmt::format("`{}` has a node of that name", bundle_.name_of(graph)));
        }
        return node != nullptr;
    }

    bool offer_nearest_graph(Diagnostic& diagnostic, std::string_view owner, std::optional<std::string_view> name) {
        const auto nearest = names_.instances.nearest(owner);
        const GraphId graph = nearest ? bundle_.instances[nearest->value].graph : none<GraphId>;
        if (graph == none<GraphId> || bundle_.graphs[graph].nodes.empty()) {
            return false;
        }
        const NodeId* node = name ? names_.graphs[graph].nodes.find(*name) : &bundle_.graphs[graph].nodes.first;
        if (node != nullptr) {
            offer(diagnostic, nearest->value, *node,
                  name ? fmt::format("{}.{}", nearest->name, *name) : std::string(nearest->name));
        }
        return node != nullptr;
    }

    void advise_bare(Diagnostic& diagnostic, std::string_view name) {
        const std::u32string folded = fold_case(name);
        const auto nearest =
            site_.graph == none<GraphId> ? std::nullopt : names_.graphs[site_.graph].nodes.nearest(name);
        const bool differs_in_case = nearest && fold_case(nearest->name) == folded;
        if (!differs_in_case && site_.is_followed && (folded == U"end" || folded == U"done" || folded == U"return")) {
            diagnostic.with_help(did_you_mean(folded == U"return" ? "RETURN" : "END"));
        } else if (nearest && (differs_in_case || !analysis_.find_any_node(name))) {
            offer(diagnostic, InstanceId{raw(site_.graph)}, nearest->value, nearest->name);
        } else if (!offer_elsewhere(diagnostic, name) && !offer_nearest_graph(diagnostic, name, std::nullopt)) {
            diagnostic.message = fmt::format("no node or graph is named `{}`", name);
            diagnostic.with_help(
                fmt::format("add a node `== {0}` or a file {0}.dlg; if it was renamed, write its new name here", name));
        }
    }

    void advise_graph(Diagnostic& diagnostic, std::string_view owner, std::string_view name) {
        if ((name == "dlg" || name == "plot") && analysis_.find_any_node(owner) == nullptr &&
            offer_nearest_graph(diagnostic, owner, std::nullopt)) {
            return;
        }
        if (!offer_nearest_graph(diagnostic, owner, name) && !offer_elsewhere(diagnostic, name)) {
            diagnostic.with_help(fmt::format(
                "a graph is named after its file: is {}.dlg missing, renamed, or left out of the project?", owner));
        }
    }

    void advise_node(Diagnostic& diagnostic, InstanceId instance, std::string_view name) {
        const Instance& owner = bundle_.instances[instance];
        const NameMap<NodeId>& nodes = names_.graphs[owner.graph].nodes;
        if ((name == "dlg" || name == "plot") && !nodes.values().empty()) {
            offer(diagnostic, instance, nodes.values().front(), owner.name);
        } else if (const auto nearest = nodes.nearest(name)) {
            offer(diagnostic, instance, nearest->value, fmt::format("{}.{}", owner.name, nearest->name));
        } else if (!offer_elsewhere(diagnostic, name)) {
            diagnostic.with_help(nodes.names().empty() ? "it has only declarations"
                                                       : "its nodes are " + list_names(nodes.names()));
        }
    }

    const Analysis& analysis_;
    const Story& story_;
    const Bundle& bundle_;
    const Names& names_;
    const LinkSite& site_;
    Fragment& out_;
};

} // namespace

std::optional<Link> resolve_link(const Analysis& analysis, std::string_view text, const LinkSite& site, Fragment& out) {
    LinkResolver resolver(analysis, site, out);
    if (starts_like_call(text) && resolver.refuse_arguments(text)) {
        return std::nullopt;
    }
    const std::size_t dot = text.find('.');
    return dot == std::string_view::npos ? resolver.resolve_bare(text)
                                         : resolver.resolve_qualified(text.substr(0, dot), text.substr(dot + 1));
}

} // namespace plotc
