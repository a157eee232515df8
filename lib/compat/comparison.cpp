#include "compat/comparison.hpp"

#include "compat/outline.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace plotc {

Comparison::Comparison(const Bundle& old_bundle, const Story& new_story, const Sources& new_sources)
    : old(old_bundle), story(new_story), now(new_story.bundle), sources(new_sources), finder(now), old_links(old),
      new_links(now), has_variants_(old.graphs.size()), needs_params_(now.graphs.size()),
      in_instances_(new_links.in_instances()) {
    for (const InstanceId id : IdRange<InstanceId>{make_id<InstanceId>(old.graphs.size()), old.instances.next_id()}) {
        has_variants_[raw(old.instances[id].graph)] = true;
    }
    for (const Variable& variable : old.variables) {
        if (variable.graph != none<GraphId>) {
            has_variants_[raw(variable.graph)] = true;
        }
    }
    for (const Variable& variable : now.variables) {
        if (variable.storage == Storage::Param && variable.value == none<CodeId>) {
            needs_params_[raw(variable.graph)] = true;
        }
    }
}

Diagnostic& Comparison::report(Rule rule, std::string name, Span span, std::string message) {
    if (!span.exists()) {
        const auto& files = sources.rows();
        const auto script =
            std::ranges::find_if(files, [](const SourceFile& file) { return file.language != Language::Other; });
        span = Span(make_id<FileId>(script == files.end() ? 0 : static_cast<std::size_t>(script - files.begin())), {});
    }
    losses.push_back({std::move(name), {rule, span, std::move(message), {}, {}, {}}});
    return losses.back().diagnostic;
}

std::string Comparison::obstacle(NodeId from, NodeId to) const {
    const GraphId before = old.nodes[from].graph;
    const GraphId after = now.nodes[to].graph;
    if (graphs[before] == after) {
        return "";
    }
    if (has_variants(before)) {
        return fmt::format("instances and keys of `{}` cannot follow it into another graph", old.name_of(before));
    }
    if (needs_params_[raw(after)] || in_instances_.contains(to)) {
        return fmt::format("saves cannot tell which instance of `{}` runs it", now.name_of(after));
    }
    return "";
}

bool Comparison::has_written_id(StepId step) const {
    const LineId id = now.steps[step].id;
    return id.is_named() || (id.exists() && story.names.ids.find(now.spell(id)) != nullptr);
}

bool Comparison::takes_tags(StepId step) const {
    return sources[story.steps[step].span.file].language != Language::Yarn ||
           now.steps[statement_under(now, step)].text != none<TextId>;
}

std::optional<Role> place_role(const Step& step) {
    switch (step.action) {
    case Action::Line:
    case Action::Command:
    case Action::Option: return Role::Passed;
    case Action::Play: return Role::Play;
    default: return std::nullopt;
    }
}

std::string node_name(const Bundle& bundle, NodeId node) {
    const Node& row = bundle.nodes[node];
    return bundle.dialect_of(node).names_nodes_by_title ? row.name : bundle.name_of(row.graph) + "." + row.name;
}

} // namespace plotc
