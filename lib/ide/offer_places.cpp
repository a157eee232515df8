// Links, ids, and what an instance may override.
#include "ide/offers.hpp"
#include "ide/trees.hpp"

#include <fmt/core.h>

namespace plotc::ide::typing {
namespace {

enum PlaceRank : std::uint8_t { in_own_graph, way_out, whole_graph, in_other_graph };

/// An editor shows only so much of a line.
std::string first_words(std::string_view text) { return shortened(text, 60); }

CompletionItem link_item(const Offering& offering, std::string_view link, NodeId node, Symbol described) {
    const Surroundings& around = offering.around;
    Description description = describe(around.compilation, described);
    CompletionItem item =
        constant_item(offering, link, described.is == Symbol::Is::Node ? Offered::Node : Offered::Graph,
                      std::move(description.signature));
    item.comment = std::move(description.comment);
    if (offering.reading.takes_arguments && !around.bundle.nodes[node].parameters.empty() &&
        !trim(offering.following).starts_with('(')) {
        add_placeholders(item, callable_node(around, node), "(", ", ", ")");
    }
    return item;
}

bool can_link_to(const Offering& offering, NodeId node) {
    const Surroundings& around = offering.around;
    return !around.story.nodes[node].is_in_group &&
           (offering.reading.takes_arguments || !offering.reading.is_followed ||
            !around.bundle.required_parameter(node));
}

/// A graph whose param has no default can be entered only through an instance.
bool can_enter(const Offering& offering, InstanceId id) {
    const Surroundings& around = offering.around;
    const GraphId graph = around.bundle.instances[id].graph;
    return graph != none<GraphId> && !around.bundle.graphs[graph].nodes.empty() &&
           (!offering.reading.is_followed || graph == around.graph || around.story.can_start(id));
}

/// With `owner`, each is offered as `owner.node`, and found by the node's name.
void offer_nodes(const Offering& offering, GraphId graph, PlaceRank rank, std::string_view owner = "") {
    if (graph == none<GraphId>) {
        return;
    }
    const Bundle& bundle = offering.around.bundle;
    for (const NodeId id : offering.around.names.graphs[graph].nodes.values()) {
        const std::string& name = bundle.nodes[id].name;
        const bool is_readable = offering.around.can_see({}) || name.find('.') == std::string::npos;
        if (offering.offers.fits(name) && is_readable && can_link_to(offering, id)) {
            offering.offers.add(name, rank, [&offering, &name, owner, id] {
                return link_item(offering, owner.empty() ? name : fmt::format("{}.{}", owner, name), id,
                                 {Symbol::Is::Node, raw(id)});
            });
        }
    }
}

/// A file that is too new to have been compiled has only its own text to go by.
void offer_nodes_of_buffer(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (std::string_view rest = around.buffer.text; !rest.empty();) {
        const std::string_view line = content_of(pop_first_line(rest));
        if (line.starts_with(around.is_yarn() ? "title:" : "==")) {
            const std::string_view name = around.is_yarn() ? trim(line.substr(6)) : name_in_header(line);
            offering.offers.add(name, in_own_graph, [&offering, name, line] {
                return constant_item(offering, name, Offered::Node, std::string(line));
            });
        }
    }
}

void offer_titles(const Offering& offering) {
    const Surroundings& around = offering.around;
    const GraphId graph = around.yarn_graph();
    for (const NodeId id :
         graph != none<GraphId> ? around.names.graphs[graph].nodes.values() : std::span<const NodeId>()) {
        const std::string& title = around.bundle.nodes[id].name;
        if (offering.offers.fits(title) && can_link_to(offering, id)) {
            offering.offers.add(title,
                                around.story.declared_at(id).file == around.buffer.file ? in_own_graph : whole_graph,
                                [&offering, &title, id] {
                                    return link_item(offering, title, id, {Symbol::Is::Node, raw(id)});
                                });
        }
    }
}

void offer_ways_out(const Offering& offering) {
    for (const std::string_view word : {"END", "RETURN"}) {
        offering.offers.add(word, way_out, [word] {
            return plain_item(word, Offered::Keyword,
                              describe_built_in(word, Language::Dialogue).value_or(Description()).comment);
        });
    }
}

/// The left sides of the instance's other lines.
NameSet targets_overridden(const Surroundings& around) {
    NameSet targets;
    const auto read_lines = [&](std::string_view rest) {
        while (!rest.empty()) {
            const std::string_view line = pop_first_line(rest);
            if (indentation_of(line).empty() && !content_of(line).empty()) {
                break;
            }
            targets.add(take_while(content_of(line), is_link_part));
        }
    };
    read_lines(around.above);
    read_lines(around.buffer.text.substr(around.cursor + around.after.size()));
    return targets;
}

CompletionItem override_item(const Offering& offering, std::string_view label, const std::string& target,
                             Description description) {
    CompletionItem item = described_item(label, Offered::Override, std::move(description));
    item.leads_on = !trim(offering.following).starts_with('=');
    item.parts.front().text = target + (item.leads_on ? " = " : "");
    return item;
}

void offer_exposed_arguments(const Offering& offering, StepId id, const NameSet& taken) {
    const Surroundings& around = offering.around;
    const Step& step = around.bundle.steps[id];
    const Span span = around.story.steps[id].span;
    const std::string command = first_words(around.compilation.project.sources[span.file].view(span.slice()));
    for (const Parameter& parameter : around.bundle.commands[step.command()].parameters) {
        const std::string target = fmt::format("{}.{}", around.bundle.spell(step.id), parameter.name);
        if (!parameter.exposed || taken.contains(target)) {
            continue;
        }
        const std::string label = fmt::format("{} of {}", parameter.name, command);
        const auto make = [&offering, &parameter, &step, id, label, target] {
            const Bundle& bundle = offering.around.bundle;
            Description description{
                fmt::format("{}, in the node {}", bundle.spell(parameter.type), bundle.nodes[bundle.node_of(id)].name)};
            if (!step.id.is_named()) {
                description.comment =
                    "The command has no #id: yet, so its id changes with its words. `plotc tag` writes it down.";
            }
            return override_item(offering, label, target, std::move(description));
        };
        if (offering.offers.fits(label)) {
            offering.offers.add(label, 2, make);
        } else {
            offering.offers.add(target, 3, make, Matching::Start);
        }
    }
}

} // namespace

void offer_links(const Offering& offering) {
    const Surroundings& around = offering.around;
    const std::string_view typed = offering.offers.typed();
    const std::size_t dot = typed.find('.');
    if (const GraphId owner = dot != std::string_view::npos && !around.is_yarn()
                                  ? around.graph_named(typed.substr(0, dot))
                                  : none<GraphId>;
        owner != none<GraphId>) {
        offering.offers.keep_first(dot + 1);
        offer_nodes(offering, owner, in_own_graph);
        return;
    }
    if (!around.compilation.project.files.contains(around.buffer.file) && around.section != Section::Test) {
        offer_nodes_of_buffer(offering);
    }
    if (around.is_yarn()) {
        offer_titles(offering);
        return;
    }
    offer_nodes(offering, offering.reading.overridden, in_own_graph);
    if (around.section != Section::Cutscene) {
        offer_nodes(offering, around.graph, in_own_graph);
    }
    if (offering.reading.is_followed && around.section != Section::Test &&
        !(offering.reading.call && offering.reading.call->callable.plays)) {
        offer_ways_out(offering);
    }
    offer_nodes(offering, around.yarn_graph(), whole_graph);
    for (const InstanceId id : around.names.instances.values()) {
        const Instance& instance = around.bundle.instances[id];
        if (instance.name.empty() || !can_enter(offering, id)) {
            continue;
        }
        const NodeId root = around.bundle.graphs[instance.graph].nodes.first;
        const bool is_own = raw(id) == raw(around.graph);
        const bool is_hidden = around.graph != none<GraphId> && around.section != Section::Cutscene &&
                               around.names.graphs[around.graph].nodes.find(instance.name) != nullptr;
        if (!is_hidden && can_link_to(offering, root) &&
            (!is_own || (!typed.empty() && around.section != Section::Cutscene) || around.section == Section::Test)) {
            offering.offers.add(instance.name, whole_graph, [&offering, &instance, root, id] {
                return link_item(offering, instance.name, root, {Symbol::Is::Instance, raw(id)});
            });
        }
        // A graph with one node is reached by its own name.
        if (!is_own && raw(id) == raw(instance.graph) &&
            (around.bundle.graphs[instance.graph].nodes.size() > 1 || is_hidden)) {
            offer_nodes(offering, instance.graph, in_other_graph, instance.name);
        }
    }
}

void offer_bases(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (const InstanceId id : around.names.instances.values()) {
        const Instance& instance = around.bundle.instances[id];
        if (instance.graph != none<GraphId> && !around.bundle.graphs[instance.graph].nodes.empty() &&
            instance.name != offering.reading.declared) {
            const int rank = around.names.graphs[instance.graph].variables.names().empty() ? 1 : 0;
            offering.offers.add(instance.name, rank, [&around, &instance, id] {
                return described_item(instance.name, Offered::Graph,
                                      describe(around.compilation, {Symbol::Is::Instance, raw(id)}));
            });
        }
    }
}

void offer_ids(const Offering& offering) {
    const Surroundings& around = offering.around;
    for (std::size_t i = 0; i < around.names.ids.names().size(); ++i) {
        const std::string& name = around.names.ids.names()[i];
        const Span tag = around.names.ids.values()[i].span;
        offering.offers.add(
            name, tag.file == around.buffer.file ? 0 : 1,
            [&around, &name, tag] {
                const SourceFile& file = around.compilation.project.sources[tag.file];
                return plain_item(name, Offered::Id,
                                  first_words(trim(file.view({file.line_at(tag.begin).begin, tag.begin}))));
            },
            Matching::Start);
    }
}

void offer_overrides(const Offering& offering) {
    const Surroundings& around = offering.around;
    const NameSet taken = targets_overridden(around);
    for (const VariableId id : around.names.graphs[offering.reading.overridden].variables.values()) {
        const Variable& param = around.bundle.variables[id];
        if (param.storage == Storage::Param && !taken.contains(param.name)) {
            offering.offers.add(param.name, param.value == none<CodeId> ? 0 : 1, [&offering, &param, id] {
                return override_item(offering, param.name, param.name,
                                     describe(offering.around.compilation, {Symbol::Is::Variable, raw(id)}));
            });
        }
    }
    for (const StepId id : overridable_steps(around.bundle, offering.reading.overridden)) {
        offer_exposed_arguments(offering, id, taken);
    }
}

} // namespace plotc::ide::typing
