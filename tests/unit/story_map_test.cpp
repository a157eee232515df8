// Every picture and every card shows the ways that the flow graph has, and no others.
#include "cards/story.hpp"
#include "draw/story_map.hpp"
#include "edit/script_cards.hpp"
#include "ide_project.hpp"
#include "lsp/message.hpp"
#include "plotc/yarn.hpp"
#include "random_story.hpp"

#include <catch2/catch.hpp>
#include <set>

namespace plotc::test {
namespace {

/// What flow can do within one node, in any instance.
struct FlowInNode {
    std::set<NodeId> targets;
    /// The links that it can come to, each with whether the player has chosen something on the way.
    std::set<std::pair<StepId, bool>> links;
    bool reaches_end = false;
};

FlowInNode flow_in(const Story& story, const FlowGraph& flow, NodeId node) {
    const Bundle& bundle = story.bundle;
    FlowInNode found;
    std::set<std::pair<VertexId, bool>> seen;
    std::vector<std::pair<VertexId, bool>> open;
    for (const InstanceId instance : bundle.instances.ids()) {
        if (bundle.instances[instance].graph == bundle.nodes[node].graph) {
            open.emplace_back(flow.entry_of({instance, node}), false);
        }
    }
    while (!open.empty()) {
        const auto [id, was_chosen] = open.back();
        open.pop_back();
        if (id == none<VertexId> || !seen.emplace(id, was_chosen).second) {
            continue;
        }
        const Vertex& vertex = flow[id];
        const Step& step = bundle.steps[vertex.step];
        const bool is_chosen = was_chosen || step.action == Action::Option || step.action == Action::LinkOption;
        const VertexId target = step.action == Action::Play ? vertex.other : vertex.next;
        found.reaches_end |= story.steps[vertex.step].origin == StepSource::Origin::NodeEnd;
        if (step.follows_link() && target != none<VertexId> && !is_computed_link(bundle, step)) {
            found.targets.insert(bundle.node_of(flow[target].step));
            found.links.emplace(vertex.step, is_chosen && step.action != Action::Play);
        }
        open.emplace_back(!step.follows_link() || step.action == Action::Play ? vertex.next : none<VertexId>,
                          is_chosen);
        open.emplace_back(step.action != Action::Play ? vertex.other : none<VertexId>, was_chosen);
    }
    return found;
}

} // namespace

TEST_CASE("the map and the cards have each way of the flow graph, also one that skips a menu") {
    int skipped_menus = 0;
    for (int seed = 0; seed < random_story_count(60, 8); ++seed) {
        const EditedProject project(random_story(static_cast<std::uint64_t>(seed), StoryKind::Varied));
        const Story& story = project.compilation.story;
        const FlowGraph flow(story);
        const StoryMap map(story, project.compilation.project.sources, {});
        const rows::ScriptCards cards(project.compilation);
        for (const lsp::Json& file : lsp::Json::parse(cards::story_json(project.compilation, {}))["files"].items()) {
            for (const lsp::Json& card : file["cards"].items()) {
                INFO("seed " << seed << "\n" << card["text"].text());
                const NodeId node = cards.find_card(card["key"].text())->node;
                const FlowInNode real = flow_in(story, flow, node);
                std::set<NodeId> mapped;
                std::set<NodeId> carded;
                std::set<std::pair<StepId, bool>> drawn;
                for (const Way& way : map.ways_from(node)) {
                    if (way.leads_to_node() && way.kind <= Way::Kind::Play) {
                        mapped.insert(way.to);
                        drawn.emplace(way.step, way.is_chosen && way.kind == Way::Kind::Link);
                        // Only a link that nothing comes to may have a way that the flow graph lacks.
                        REQUIRE((real.targets.contains(way.to) ||
                                 !(real.links.contains({way.step, false}) || real.links.contains({way.step, true}))));
                    }
                }
                for (const lsp::Json& way : card["ways"].items()) {
                    if (way["kind"].text() == "link" || way["kind"].text() == "play") {
                        carded.insert(cards.find_card(way["to"].text())->node);
                    }
                }
                REQUIRE(std::ranges::includes(mapped, real.targets));
                REQUIRE(std::ranges::includes(drawn, real.links));
                REQUIRE(carded == mapped);
                REQUIRE(card["reachesFoot"].is_true() == real.reaches_end);
                skipped_menus += static_cast<int>(std::ranges::count_if(real.links, [&](const auto& link) {
                    return link.second && real.links.contains({link.first, false});
                }));
            }
        }
    }
    CHECK(skipped_menus > 0);
}

} // namespace plotc::test
