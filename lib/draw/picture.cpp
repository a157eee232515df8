#include "draw/picture.hpp"

#include "base/paths.hpp"
#include "draw/label.hpp"

#include <fmt/core.h>
#include <set>
#include <unordered_map>

namespace plotc {
namespace {

constexpr std::size_t box_width = 32;
constexpr std::size_t arrow_width = 26;

Box::Trouble trouble_of(const Finding& finding) {
    return finding.severity == Severity::Error ? Box::Trouble::Error : Box::Trouble::Warning;
}

void mark_box(Box& box, const StoryMap& map, NodeId node) {
    box.is_entry |= map.is_entry(node);
    for (const Finding* finding : map.findings_in(node)) {
        box.trouble = std::max(box.trouble, trouble_of(*finding));
    }
}

/// A box for each file that has a finding outside its nodes, which no other box would show.
void add_troubled_files(Picture& picture, const StoryMap& map) {
    for (const FileId file : map.sources().ids()) {
        if (const Severity worst = map.trouble_outside_nodes(file); worst != Severity::Off) {
            Box box{Box::Look::Header, shorten_label(file_name(map.sources()[file].path), 40), {"outside any node"}};
            box.group = picture.groups.contains(file) ? file : none<FileId>;
            box.trouble = worst == Severity::Error ? Box::Trouble::Error : Box::Trouble::Warning;
            picture.boxes.push_back(std::move(box));
        }
    }
}

Box missing_box(const Way& way, NodeId from) {
    return {Box::Look::Missing, shorten_label(way.name, box_width), {"dangling link"}, from};
}

Arrow::Look look_of(const Way& way, bool is_chosen) {
    if (way.to == none<NodeId>) {
        return Arrow::Look::Dangling;
    }
    return way.kind != Way::Kind::Link ? Arrow::Look::Play : (is_chosen ? Arrow::Look::Option : Arrow::Look::Flow);
}

class NodeDrawing {
  public:
    NodeDrawing(const StoryMap& map, std::span<const NodeId> nodes, Level level)
        : map_(map), bundle_(map.story().bundle) {
        for (const NodeId node : nodes) {
            box_of_node_[node] = add(node_box(node, level));
            picture_.groups.emplace(map.file_of(node), shorten_label(map.group_name(node), box_width));
        }
        for (const NodeId node : nodes) {
            if (level == Level::Lines) {
                draw_lines(node);
                continue;
            }
            for (const Way& way : map.ways_from(node)) {
                draw_way(node, box_of_node_[node], way, way.label, way.is_chosen);
            }
        }
        if (picture_.groups.size() == 1) {
            picture_.groups.clear();
        }
    }

    Picture finish() {
        add_troubled_files(picture_, map_);
        return std::move(picture_);
    }

  private:
    std::size_t add(Box box) {
        picture_.boxes.push_back(std::move(box));
        return picture_.boxes.size() - 1;
    }

    Box::Look voice_of(const Step& line) const {
        if (line.speaker() == none<SpeakerId>) {
            return Box::Look::Narration;
        }
        return bundle_.speakers[line.speaker()].is_player ? Box::Look::Player : Box::Look::Npc;
    }

    /// The next step that every run takes after this one; none after a menu or a link.
    StepId past(StepId id) const {
        const Step& step = bundle_.steps[id];
        if (step.action != Action::Branch) {
            return step.action == Action::Menu || step.action == Action::Select ? none<StepId> : step.next;
        }
        // Steps only lead down, so the two arms are followed until they meet.
        std::array arms{step.next, step.other};
        while (arms[0] != arms[1] && arms[0] != none<StepId> && arms[1] != none<StepId>) {
            StepId& upper = arms.at(arms[0] < arms[1] ? 0 : 1);
            upper = past(upper);
        }
        return arms[0] == arms[1] ? arms[0] : none<StepId>;
    }

    /// A node shows its first spoken line, and takes its look from the speaker. A line that only some runs show would
    /// mislead, so the search stays out of branches and stops at a menu.
    Box node_box(NodeId id, Level level) const {
        const Node& node = bundle_.nodes[id];
        const bool is_cutscene = map_.is_cutscene(node.graph);
        Box box{is_cutscene ? Box::Look::Command : Box::Look::Narration,
                shorten_label(is_cutscene ? bundle_.name_of(node.graph) : node.name, 40),
                {},
                id,
                map_.file_of(id)};
        for (StepId step = level == Level::Lines ? none<StepId> : node.steps.first; step != none<StepId>;
             step = past(step)) {
            const Step& line = bundle_.steps[step];
            if (line.action == Action::Line && box.look == Box::Look::Narration &&
                (box.lines.empty() || voice_of(line) != Box::Look::Narration)) {
                box.look = voice_of(line);
                box.lines = wrap_label(map_.prose_of(step, true), box_width, 3);
            }
        }
        if (level == Level::Lines) {
            box.look = Box::Look::Header;
        } else if (is_cutscene) {
            box.lines = {"cutscene, " + count_of(node.steps.size() - 1, "command")};
        }
        const std::vector<std::string> parameters = wrap_label(map_.parameters_of(id), box_width, 4);
        box.lines.insert(box.lines.begin(), parameters.begin(), parameters.end());
        mark_box(box, map_, id);
        box.is_unreachable = map_.is_unreachable(id);
        return box;
    }

    void connect(std::size_t from, std::size_t to, Arrow::Look look, std::span<const std::string> label) {
        Arrow arrow{from, to, look};
        for (const std::string& part : label) {
            append(arrow.lines, wrap_label(part, arrow_width, label.size() > 3 ? 2 : 4));
        }
        if (drawn_.emplace(from, to, look, arrow.lines).second) {
            picture_.arrows.push_back(std::move(arrow));
        }
    }

    void draw_way(NodeId node, std::size_t from, const Way& way, std::vector<std::string> label, bool is_chosen) {
        const Vocabulary& words = conventions_of(map_.story().bundle, node).words;
        if (way.kind == Way::Kind::HandedToGame) {
            label.emplace_back("via the game");
        } else if (way.kind == Way::Kind::HandedToNode) {
            label.emplace_back("via a parameter");
        } else if (way.kind == Way::Kind::Play && !(way.leads_to_node() && map_.story().nodes[way.to].is_in_group)) {
            label.emplace_back(words.play);
        }
        if (const std::string_view arguments = map_.arguments_of(way.step);
            !arguments.empty() && way.kind != Way::Kind::HandedToNode) {
            label.emplace_back(arguments);
        }
        const FileId group = map_.file_of(node);
        std::size_t to = 0;
        if (way.to == none<NodeId>) {
            to = add(missing_box(way, node));
            picture_.boxes[to].group = group;
        } else if (way.kind == Way::Kind::Computed) {
            to = add({Box::Look::Elsewhere, "", {shorten_label(way.name, 40)}, node, group});
        } else if (!way.leads_to_node()) {
            const bool is_written = map_.story().steps[way.step].origin != StepSource::Origin::NodeEnd;
            const std::string word(way.to == end_node ? words.end : words.back);
            to = add({Box::Look::End, "", {is_written || way.to == end_node ? word : "done"}, node, group});
        } else {
            const auto [known, is_new] = box_of_node_.try_emplace(way.to, picture_.boxes.size());
            if (is_new) {
                add({Box::Look::Elsewhere,
                     "",
                     {shorten_label(bundle_.spell(Link{none<InstanceId>, way.to}), 40)},
                     way.to});
            }
            to = known->second;
            if (!way.name.empty()) {
                label.push_back("as " + way.name);
            }
        }
        connect(from, to, look_of(way, is_chosen), label);
    }

    std::optional<Box> step_box(NodeId node, StepId id) const {
        const Step& step = bundle_.steps[id];
        Box box{Box::Look::Fork, "", {}, node, map_.file_of(node)};
        box.is_unreachable = picture_.boxes[box_of_node_.at(node)].is_unreachable;
        if (step.action == Action::Branch || step.action == Action::Menu || step.action == Action::Select) {
            return box;
        }
        if (step.action != Action::Line && step.action != Action::Command && step.action != Action::Set &&
            step.action != Action::Play && step.action != Action::Call) {
            return std::nullopt;
        }
        box.look = step.action == Action::Line ? voice_of(step) : Box::Look::Command;
        box.lines = wrap_label(step.action == Action::Line ? map_.prose_of(id, true) : std::string(map_.text_of(id)),
                               box_width + 8, 12);
        const Span span = map_.story().steps[id].span;
        const std::vector<const Finding*>& findings = map_.findings_in(node);
        for (auto at = std::ranges::lower_bound(findings, span.begin, {},
                                                [](const Finding* found) { return found->diagnostic.span.begin; });
             at != findings.end() && (*at)->diagnostic.span.begin <= span.end; ++at) {
            box.trouble = std::max(box.trouble, trouble_of(**at));
        }
        return box;
    }

    /// One for each target, since the boxes of the lines already show how flow comes to the step.
    std::span<const Way> ways_at(NodeId node, StepId step) const {
        const std::vector<Way>& ways = map_.ways_from(node);
        const auto first = std::ranges::lower_bound(ways, step, {}, &Way::step);
        return {first,
                std::find_if(first, ways.end(), [&](const Way& way) { return way.step != step || way.is_further; })};
    }

    /// A link has no box of its own: the arrow goes straight on to where it leads.
    void lead_to(NodeId node, std::size_t from, StepId to, const std::vector<std::string>& label, bool is_chosen) {
        if (const auto box = box_of_step_.find(to); box != box_of_step_.end()) {
            connect(from, box->second, is_chosen ? Arrow::Look::Option : Arrow::Look::Flow, label);
        } else if (map_.story().steps[to].origin != StepSource::Origin::NodeEnd) {
            for (const Way& way : ways_at(node, to)) {
                draw_way(node, from, way, label, is_chosen);
            }
        } else if (!label.empty()) {
            draw_way(node, from, {to, Way::Kind::Link, return_node}, label, is_chosen);
        }
    }

    void draw_lines(NodeId node) {
        const IdRange<StepId> steps = bundle_.nodes[node].steps;
        for (const StepId id : steps) {
            if (std::optional<Box> box = step_box(node, id)) {
                box_of_step_[id] = add(std::move(*box));
            }
        }
        lead_to(node, box_of_node_[node], steps.first, {}, false);
        for (const StepId id : steps) {
            if (!box_of_step_.contains(id)) {
                continue;
            }
            const Step& step = bundle_.steps[id];
            const std::size_t from = box_of_step_[id];
            if (step.action == Action::Branch) {
                lead_to(node, from, step.next, {std::string(map_.guard_of(id))}, false);
                lead_to(node, from, step.other, {"[else]"}, false);
            } else if (step.action == Action::Menu || step.action == Action::Select) {
                for (StepId member = step.next; member != none<StepId>; member = bundle_.steps[member].other) {
                    const StepId next = bundle_.steps[member].next;
                    lead_to(node, from, next == none<StepId> ? member : next, {map_.describe_member(member)},
                            step.action == Action::Menu);
                }
                if (map_.may_skip(id)) {
                    lead_to(node, from, step.other, {"[else]"}, false);
                }
            } else {
                for (const Way& way : ways_at(node, id)) {
                    draw_way(node, from, way, {}, false);
                }
                lead_to(node, from, step.next, {}, false);
            }
        }
    }

    const StoryMap& map_;
    const Bundle& bundle_;
    Picture picture_;
    std::unordered_map<NodeId, std::size_t> box_of_node_;
    std::unordered_map<StepId, std::size_t> box_of_step_;
    std::set<std::tuple<std::size_t, std::size_t, Arrow::Look, std::vector<std::string>>> drawn_;
};

Box sheet_box(const StoryMap& map, const NodeCluster& cluster) {
    const GraphId graph = map.story().bundle.nodes[cluster.nodes.front()].graph;
    const bool is_cutscene = map.is_cutscene(graph);
    Box box{is_cutscene ? Box::Look::Command : Box::Look::Graph,
            shorten_label(cluster.name, 40),
            {is_cutscene ? "cutscene" : count_of(cluster.nodes.size(), "node")},
            cluster.nodes.front()};
    if (map.instances_of(graph) > 0) {
        box.lines.push_back(count_of(map.instances_of(graph), "instance"));
    }
    std::size_t unreachable = 0;
    for (const NodeId node : cluster.nodes) {
        mark_box(box, map, node);
        unreachable += map.is_unreachable(node) ? 1U : 0U;
    }
    if (unreachable > 0) {
        box.lines.push_back(fmt::format("{} unreachable", unreachable));
    }
    return box;
}

} // namespace

std::vector<NodeCluster> make_clusters(const StoryMap& map, const Table<NodeId, bool>& shown) {
    std::map<FileId, std::vector<NodeId>> files;
    for (const NodeId node : map.story().bundle.nodes.ids()) {
        if (shown[node]) {
            files[map.file_of(node)].push_back(node);
        }
    }
    std::vector<NodeCluster> clusters;
    clusters.reserve(files.size());
    for (auto& [file, nodes] : files) {
        clusters.push_back({map.group_name(nodes.front()), std::move(nodes)});
    }
    return clusters;
}

Picture draw_overview(const StoryMap& map, std::span<const NodeCluster> clusters) {
    Picture picture;
    std::unordered_map<NodeId, std::size_t> sheet_of;
    for (const NodeCluster& cluster : clusters) {
        for (const NodeId node : cluster.nodes) {
            sheet_of[node] = picture.boxes.size();
        }
        picture.boxes.push_back(sheet_box(map, cluster));
    }
    std::map<std::string, std::size_t> outside;
    std::set<std::tuple<std::size_t, std::size_t, Arrow::Look>> drawn;
    for (std::size_t from = 0; from < clusters.size(); ++from) {
        for (const NodeId node : clusters[from].nodes) {
            for (const Way& way : map.ways_from(node)) {
                std::size_t to = from;
                if (sheet_of.contains(way.to)) {
                    to = sheet_of[way.to];
                } else if (way.leads_to_node() || way.to == none<NodeId>) {
                    const std::string name = way.leads_to_node() ? map.group_name(way.to) : "";
                    to = outside.try_emplace(name.empty() ? " " + way.name : name, picture.boxes.size()).first->second;
                    if (to == picture.boxes.size()) {
                        picture.boxes.push_back(name.empty()
                                                    ? missing_box(way, node)
                                                    : Box{Box::Look::Elsewhere, "", {shorten_label(name, 40)}, way.to});
                    }
                }
                if (to != from && drawn.emplace(from, to, look_of(way, false)).second) {
                    picture.arrows.push_back({from, to, look_of(way, false)});
                }
            }
        }
    }
    add_troubled_files(picture, map);
    return picture;
}

Picture draw_nodes(const StoryMap& map, std::span<const NodeId> nodes, Level level) {
    return NodeDrawing(map, nodes, level).finish();
}

} // namespace plotc
