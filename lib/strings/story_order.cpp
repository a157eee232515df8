#include "strings/story_order.hpp"

#include "base/digraph.hpp"
#include "strings/link_targets.hpp"

namespace plotc {
namespace {

Digraph link_files(const Story& story, std::size_t files) {
    const GivenLinks given(story.bundle);
    std::vector<Digraph::Edge> links;
    for (const Node& node : story.bundle.nodes) {
        for (const StepId id : node.steps) {
            for (const NodeId target : nodes_after(story, given, node, id)) {
                if (story.steps[id].span.exists()) {
                    links.push_back({raw(story.steps[id].span.file), raw(story.declared_at(target).file)});
                }
            }
        }
    }
    return {files, links};
}

/// Those that `root` leads to and that are not yet reached, each after all that it leads to.
std::vector<std::uint32_t> finish_from(const Digraph& links, std::uint32_t root, std::vector<bool>& is_reached) {
    std::vector<std::uint32_t> finished;
    std::vector<std::pair<std::uint32_t, std::span<const std::uint32_t>>> open;
    const auto reach = [&](std::uint32_t file) {
        if (!is_reached[file]) {
            is_reached[file] = true;
            open.emplace_back(file, links.successors(file));
        }
    };
    for (reach(root); !open.empty();) {
        auto& [file, untried] = open.back();
        if (untried.empty()) {
            finished.push_back(file);
            open.pop_back();
        } else { // The last link first, since the order is then reversed.
            reach(std::exchange(untried, untried.first(untried.size() - 1)).back());
        }
    }
    return finished;
}

} // namespace

Table<FileId, std::size_t> rank_files_by_flow(const Story& story, std::size_t files) {
    const Digraph links = link_files(story, files);
    std::vector<std::uint32_t> roots;
    for (const Entry& entry : story.bundle.entries) {
        if (entry.link.is_place()) {
            roots.push_back(raw(story.declared_at(entry.link.node).file));
        }
    }
    for (std::uint32_t file = 0; file < files; ++file) {
        roots.push_back(file);
    }
    Table<FileId, std::size_t> ranks(files, 0);
    std::vector<bool> is_reached(files);
    std::size_t ranked = 0;
    for (const std::uint32_t root : roots) {
        const std::vector<std::uint32_t> finished = finish_from(links, root, is_reached);
        std::for_each(finished.rbegin(), finished.rend(), [&](std::uint32_t file) { ranks[FileId{file}] = ranked++; });
    }
    return ranks;
}

} // namespace plotc
