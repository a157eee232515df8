#include "sema/typed_link.hpp"

#include "base/failure.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {

Link find_named_link(const Bundle& bundle, std::string_view written) {
    const std::string name = normal_name(written);
    const std::string owner = name.substr(0, name.find('.'));
    const auto instance = std::ranges::find(bundle.instances.rows(), owner, &Instance::name);
    if (instance != bundle.instances.end() && instance->graph == none<GraphId>) {
        throw Failure(fmt::format("`{}` is an instance of no graph", owner), "`plotc check` tells why");
    }
    if (const std::optional<Link> link = bundle.find_link(name)) {
        return *link;
    }
    std::vector<std::string> known;
    std::vector<std::string> same_name;
    for (const NodeId node : bundle.nodes.ids()) {
        known.push_back(bundle.spell(Link{none<InstanceId>, node}));
        if (bundle.nodes[node].name == name) {
            same_name.push_back(known.back());
        }
    }
    if (const std::optional<Link> only = same_name.size() == 1 ? bundle.find_link(same_name.front()) : std::nullopt) {
        return *only;
    }
    if (!same_name.empty()) {
        throw Failure(fmt::format("several graphs have a node named `{}`", name), "pick from " + list_names(same_name));
    }
    std::vector<std::string> entries;
    for (const Entry& entry : bundle.entries) {
        entries.push_back(bundle.spell(entry.link));
    }
    known.insert(known.end(), entries.begin(), entries.end());
    const std::optional<std::string> nearest = nearest_name(name, known);
    throw Failure(fmt::format("no graph or node is named `{}`", name), nearest ? did_you_mean(*nearest)
                                                                       : entries.empty()
                                                                           ? "write it as `graph` or `graph.node`"
                                                                           : "the entries are " + list_names(entries));
}

void require_startable(const Bundle& bundle, Link link, std::string help) {
    if (const std::optional<VariableId> unset = bundle.unset_param(link.instance)) {
        throw Failure(fmt::format("`{}` cannot be started, because its param `{}` has no default", bundle.spell(link),
                                  bundle.variables[*unset].name),
                      std::move(help));
    }
}

} // namespace plotc
