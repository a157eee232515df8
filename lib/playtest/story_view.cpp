#include "playtest/story_view.hpp"

#include "base/unicode.hpp"
#include "sema/ids.hpp"
#include "sema/links.hpp"

#include <fmt/core.h>

namespace plotc::playtest {

StoryView::StoryView(Analysis& analysis)
    : analysis_(analysis), bundle_(analysis.story.bundle), own_variables_(analysis.variables.size()),
      own_functions_(analysis.functions.size()) {
    // Yarn's numbers and strings are types of their own, which would not take a script's `1.5`.
    const auto make_plain = [&](Type& type) {
        if ((type.kind == Kind::Float || type.kind == Kind::String) && type.which != 0) {
            yarn_types_.emplace_back(&type, type);
            type.which = 0;
        }
    };
    analysis.variables.rows().resize(bundle_.variables.size());
    analysis.functions.rows().resize(bundle_.functions.size());
    for (Variable& variable : bundle_.variables.rows()) {
        make_plain(variable.type);
    }
    for (const FunctionId id : bundle_.functions.ids()) {
        Signature& function = bundle_.functions[id];
        analysis.functions[id].defaults.resize(function.parameters.size());
        make_plain(function.result);
        std::ranges::for_each(function.parameters, make_plain, &Parameter::type);
    }
    std::vector<GraphId> graphs;
    for (const NodeId id : bundle_.nodes.ids()) {
        const Node& node = bundle_.nodes[id];
        if (!bundle_.is_yarn(node.graph)) {
            const std::uint32_t index = node_names_.add(node.name).first;
            nodes_.resize(node_names_.size());
            nodes_[index].push_back(id);
            if (graphs.empty() || graphs.back() != node.graph) {
                graphs.push_back(node.graph);
            }
        }
    }
    only_graph_ = graphs.size() == 1 ? graphs.front() : none<GraphId>;
}

StoryView::~StoryView() {
    for (const auto& [type, before] : yarn_types_) {
        *type = before;
    }
    analysis_.variables.rows().resize(own_variables_);
    analysis_.functions.rows().resize(own_functions_);
}

bool StoryView::gives_anything(FunctionId function) const {
    const Type& result = bundle_.functions[function].result;
    return result.kind == Kind::String &&
           std::ranges::any_of(yarn_types_, [&](const auto& changed) { return changed.first == &result; });
}

const NodeId* StoryView::find_title(std::string_view title) const {
    const Names& names = analysis_.story.names;
    const InstanceId* yarn = names.instances.find(yarn_graph_name);
    return yarn != nullptr ? names.graphs[GraphId{raw(*yarn)}].nodes.find(title) : nullptr;
}

const std::vector<NodeId>& StoryView::nodes_named(std::string_view name) const {
    static const std::vector<NodeId> no_nodes;
    const std::optional<std::uint32_t> index = node_names_.find(name);
    const bool is_taken = analysis_.story.names.instances.find(name) != nullptr || find_title(name) != nullptr;
    return index && !is_taken ? nodes_[*index] : no_nodes;
}

GraphId StoryView::only_owner_of(std::string_view node) const {
    const std::vector<NodeId>& nodes = nodes_named(node);
    return nodes.size() == 1 ? bundle_.nodes[nodes.front()].graph : none<GraphId>;
}

std::optional<Link> StoryView::find_place(const Scope& scope, Slice written) const {
    const std::string_view text = scope.view(written);
    const auto in_own_graph = [&](NodeId node) { return Link{InstanceId{raw(bundle_.nodes[node].graph)}, node}; };
    const NodeId* title = find_title(text);
    if (title != nullptr && scope.names.instances.find(text) == nullptr) {
        scope.refer(Symbol::Is::Node, *title, written);
        return in_own_graph(*title);
    }
    const std::vector<NodeId>& nodes = nodes_named(text);
    const auto is_near = [&](NodeId node) { return bundle_.nodes[node].graph == scope.graph; };
    if (const auto nearby = std::ranges::find_if(nodes, is_near); nearby != nodes.end() || nodes.size() == 1) {
        const NodeId node = nearby != nodes.end() ? *nearby : nodes.front();
        scope.refer(Symbol::Is::Node, node, written);
        return in_own_graph(node);
    }
    if (!nodes.empty()) {
        std::vector<std::string> spellings(nodes.size());
        std::ranges::transform(nodes, spellings.begin(),
                               [&](NodeId node) { return bundle_.spell(in_own_graph(node)); });
        scope.report(Rule::DanglingLink, written, fmt::format("several graphs have a node named `{}`", text))
            .with_help("pick from " + list_names(spellings));
        return std::nullopt;
    }
    const std::size_t reported = scope.out.diagnostics.size();
    const std::size_t guessed = scope.out.likely_targets.size();
    const std::optional<Link> link =
        resolve_link(analysis_, text, {scope.span(written), none<GraphId>, none<GraphId>, false}, scope.out);
    if (link) {
        return link->instance == none<InstanceId> ? in_own_graph(link->node) : *link;
    }
    // A script is told of the nodes in its own file. A test has none, and may have meant any.
    if (scope.out.diagnostics.size() > reported && scope.out.likely_targets.size() == guessed &&
        text.find('.') == std::string_view::npos) {
        const InstanceId* yarn = scope.names.instances.find(yarn_graph_name);
        const auto near_title =
            yarn != nullptr ? scope.names.graphs[GraphId{raw(*yarn)}].nodes.nearest(text) : std::nullopt;
        const std::optional<std::uint32_t> near_node = node_names_.nearest(text);
        scope.out.diagnostics.back().with_help(near_title  ? did_you_mean(near_title->name)
                                               : near_node ? did_you_mean(node_names_[*near_node])
                                                           : "write `graph`, `graph.node` or a Yarn title");
    }
    return std::nullopt;
}

void StoryView::index_steps() {
    if (std::exchange(are_steps_indexed_, true)) {
        return;
    }
    for (const Signature& command : bundle_.commands) {
        commands_.add(command.name);
    }
    commands_.add("wait"); // Yarn's own, which is not the game's to carry out.
    for (const StepId id : bundle_.steps.ids()) {
        // Where a guard shares a statement's id, the statement comes later.
        if (bundle_.steps[id].id.exists()) {
            steps_[bundle_.steps[id].id.bits()] = id;
        }
        if (const std::optional<std::string_view> name = game_command_at(bundle_, id)) {
            commands_.add(*name);
            has_computed_command_ |= name->empty();
        }
    }
}

std::optional<StepId> StoryView::find_step(const Scope& scope, Slice written) {
    index_steps();
    for (const std::string_view tag : {"id:", "line:"}) {
        if (scope.view(written).starts_with(tag) && scope.names.ids.find(scope.view(written)) == nullptr) {
            written.begin += static_cast<std::uint32_t>(tag.size());
        }
    }
    const std::string_view text = scope.view(written);
    if (const WrittenId* id = scope.names.ids.find(text)) {
        scope.refer(Symbol::Is::Id, id->index, written);
    }
    if (const auto found = steps_.find(find_id(scope.names, text).bits()); found != steps_.end()) {
        return found->second;
    }
    const auto nearest = scope.names.ids.nearest(text);
    scope.report(Rule::DanglingLink, written, fmt::format("no line, option or command has the id `{}`", text))
        .with_help(analysis_.find_any_node(text) != nullptr
                       ? fmt::format("that is a node; write `expect visits({}) > 0`", text)
                   : nearest && nearest->name != text
                       ? did_you_mean(nearest->name)
                       : fmt::format("end the line that you mean with `#id:{0}`, or in Yarn with `#line:{0}`", text));
    return std::nullopt;
}

std::optional<std::string> StoryView::find_command(const Scope& scope, Slice written) {
    index_steps();
    std::string name = normal_name(scope.view(written));
    const CommandId* declared = scope.names.commands.find(name);
    if (declared != nullptr && *declared == analysis_.play) {
        scope.report(Rule::UnknownCommand, written, "the game is never given `Play`, so a test cannot see it")
            .with_help("write `see` and a line or a command of what it plays");
        return std::nullopt;
    }
    if (declared != nullptr) {
        scope.refer(Symbol::Is::Command, *declared, written);
    }
    if (commands_.contains(name) || has_computed_command_) {
        return name;
    }
    const std::optional<std::uint32_t> nearest = commands_.nearest(name);
    scope.report(Rule::UnknownCommand, written, fmt::format("the story has no command named `{}`", name))
        .with_help(nearest ? did_you_mean(commands_[*nearest]) : "if this is text, write `\\@`");
    return std::nullopt;
}

} // namespace plotc::playtest
