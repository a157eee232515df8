// Makes a picture one that Graphviz can lay out in reasonable time, and a reader can follow.
#include "draw/picture.hpp"

namespace plotc {
namespace {

/// For each arrow, whether it is on the shortest way to its box. A large picture is also cut at intervals, since a
/// chain of thousands takes Graphviz minutes.
std::vector<bool> find_shortest_ways(const Picture& picture) {
    std::vector<std::vector<std::size_t>> leaving(picture.boxes.size());
    for (std::size_t i = 0; i < picture.arrows.size(); ++i) {
        leaving[picture.arrows[i].from].push_back(i);
    }
    constexpr std::size_t longest_chain = 50;
    std::vector<std::size_t> depth(picture.boxes.size());
    std::vector<bool> kept(picture.arrows.size());
    std::vector<bool> reached(picture.boxes.size());
    for (const bool entries_only : {true, false}) {
        for (std::size_t root = 0; root < picture.boxes.size(); ++root) {
            if (reached[root] || (entries_only && !picture.boxes[root].is_entry)) {
                continue;
            }
            reached[root] = true;
            std::vector<std::size_t> queue{root};
            for (std::size_t head = 0; head < queue.size(); ++head) {
                for (const std::size_t i : leaving[queue[head]]) {
                    if (const std::size_t to = picture.arrows[i].to; !reached[to]) {
                        reached[to] = true;
                        depth[to] = depth[queue[head]] + 1;
                        kept[i] = !picture.is_large() || depth[to] % longest_chain != 0;
                        queue.push_back(to);
                    }
                }
            }
        }
    }
    return kept;
}

} // namespace

void untangle(Picture& picture) {
    constexpr std::size_t most_crossing = 70;
    // Graphviz lays the label of a loop over the box's other arrows.
    for (Arrow& arrow : picture.arrows) {
        if (const Box& box = picture.boxes[arrow.to];
            arrow.from == arrow.to && !arrow.lines.empty() && !box.title.empty()) {
            Box label{Box::Look::Elsewhere, "", {"back to " + box.title}, box.node, box.group};
            arrow.to = picture.boxes.size();
            picture.boxes.push_back(std::move(label));
        }
    }
    const std::vector<bool> kept = find_shortest_ways(picture);
    const auto may_cross = [&](std::size_t i) {
        const Arrow& arrow = picture.arrows[i];
        return !kept[i] && picture.boxes[arrow.from].node != picture.boxes[arrow.to].node;
    };
    std::vector<std::size_t> crossing;
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (may_cross(i)) {
            crossing.push_back(i);
        }
    }
    if (!picture.caption.empty() || crossing.size() <= (picture.is_large() ? 0 : most_crossing)) {
        return;
    }
    picture.caption = "There are too many links to draw each in full: only the shortest way to each box is.";
    std::map<std::size_t, std::size_t> left_out;
    for (const std::size_t i : crossing) {
        Arrow& arrow = picture.arrows[i];
        const Box& target = picture.boxes[arrow.to];
        if (picture.boxes[arrow.from].group == none<FileId>) {
            ++left_out[arrow.from];
            arrow.to = arrow.from;
        } else {
            const bool is_near = target.group == none<FileId> || picture.groups.empty();
            const std::string name = target.title.empty() ? target.lines.at(0) : target.title;
            Box label{
                Box::Look::Elsewhere, "", {is_near ? name : picture.groups[target.group] + "." + name}, target.node};
            arrow.to = picture.boxes.size();
            picture.boxes.push_back(std::move(label));
        }
    }
    for (const auto& [from, count] : left_out) {
        picture.boxes[from].lines.push_back("+ " + count_of(count, "more link"));
    }
    std::erase_if(picture.arrows, [&](const Arrow& arrow) { return arrow.from == arrow.to && !left_out.empty(); });
    // A tree keeps no graph's nodes together, so each says where it belongs.
    for (Box& box : picture.boxes) {
        if (!picture.groups.empty() && !box.title.empty() && box.look != Box::Look::Missing &&
            box.title != picture.groups[box.group]) {
            box.title = picture.groups[box.group] + "." + box.title;
        }
    }
    picture.groups.clear();
}

} // namespace plotc
