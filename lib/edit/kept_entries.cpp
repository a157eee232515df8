#include "edit/kept_entries.hpp"

#include "edit/former_names.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc {
namespace {

struct EntryChanges {
    std::vector<Link> lost;   ///< In the story as it was.
    std::vector<Link> gained; ///< In the story as it is now.
};

EntryChanges compare_entries(const Bundle& old, const Bundle& now, const Counterparts& pairs) {
    std::set<Link> present;
    std::ranges::for_each(now.entries, [&](const Entry& entry) { present.insert(entry.link); });
    EntryChanges changes;
    for (const Entry& entry : old.entries) {
        if (present.erase(pairs.link_after(now, entry.link)) == 0) {
            changes.lost.push_back(entry.link);
        }
    }
    changes.gained.assign(present.begin(), present.end());
    return changes;
}

std::set<GraphId> graphs_reached_from(const Story& story, std::span<const Link> starts) {
    std::multimap<GraphId, GraphId> links;
    for (const Reference& each : story.references) {
        if (each.role == NameRole::Links && each.is == Symbol::Is::Instance) {
            links.emplace(story.names.graph_of_file[each.span.file],
                          story.bundle.instances[InstanceId{each.index}].graph);
        }
    }
    std::set<GraphId> reached;
    std::vector<GraphId> unread;
    std::ranges::for_each(starts, [&](Link start) { unread.push_back(story.bundle.nodes[start.node].graph); });
    while (!unread.empty()) {
        const GraphId graph = unread.back();
        unread.pop_back();
        if (reached.insert(graph).second) {
            const auto range = links.equal_range(graph);
            std::for_each(range.first, range.second, [&](const auto& link) { unread.push_back(link.second); });
        }
    }
    return reached;
}

} // namespace

bool keep_entries(const Compilation& before, const Compilation& after, const Counterparts& pairs, Proposal& proposal) {
    const Bundle& old = before.story.bundle;
    const Bundle& now = after.story.bundle;
    EntryChanges changes = compare_entries(old, now, pairs);
    // Graphs that link only to each other are all entries, until one of them has a tag.
    const std::set<GraphId> circle = graphs_reached_from(after.story, changes.gained);
    for (const Entry& entry : old.entries) {
        if (circle.contains(now.nodes[pairs.nodes[entry.link.node]].graph)) {
            changes.lost.push_back(entry.link);
        }
    }
    std::set<NodeId> tagged;
    for (const Link link : changes.lost) {
        const FileId file = before.story.declared_at(link.node).file;
        if (before.project.sources[file].language == Language::Dialogue && !before.project.files[file].is_generated &&
            raw(link.instance) < old.graphs.size() &&
            after.story.nodes[pairs.nodes[link.node]].entry == NodeSource::Starts::Untagged &&
            tagged.insert(link.node).second) {
            const std::uint32_t end = header_of(before, link.node).line.end;
            proposal.edits.push_back({{file, {end, end}}, " #entry"});
        }
    }
    return !tagged.empty();
}

void note_entries(const Compilation& before, const Compilation& after, const Counterparts& pairs, Proposal& proposal) {
    const EntryChanges changes = compare_entries(before.story.bundle, after.story.bundle, pairs);
    const auto add = [&](const Bundle& bundle, std::span<const Link> links, std::string_view verb) {
        std::vector<std::string> names;
        std::ranges::transform(links, std::back_inserter(names), [&](Link link) { return bundle.spell(link); });
        if (!names.empty()) {
            proposal.notes.push_back({{},
                                      fmt::format("plotc {} takes it that the game starts {}. If that is wrong, "
                                                  "list the `entries` in plotc.toml.",
                                                  verb, list_names(names))});
        }
    };
    add(before.story.bundle, changes.lost, "no longer");
    add(after.story.bundle, changes.gained, "now");
}

} // namespace plotc
