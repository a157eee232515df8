// Boxes and arrows, with no layout: the one model behind DOT, Mermaid and SVG.
#pragma once

#include "draw/story_map.hpp"

#include <map>

namespace plotc {

enum class Level : std::uint8_t { Graphs, Nodes, Lines };

struct Box {
    enum class Look : std::uint8_t { Graph, Npc, Player, Narration, Command, Header, Fork, End, Elsewhere, Missing };
    enum class Trouble : std::uint8_t { None, Warning, Error };

    Look look{};
    std::string title;
    std::vector<std::string> lines; ///< Wrapped.
    NodeId node = none<NodeId>;     ///< The node that it shows, lies in or stands for.
    FileId group = none<FileId>;
    Trouble trouble = Trouble::None;
    bool is_entry = false;
    bool is_unreachable = false;
};

struct Arrow {
    enum class Look : std::uint8_t { Flow, Option, Play, Dangling };

    std::size_t from = 0;
    std::size_t to = 0;
    Look look{};
    std::vector<std::string> lines;
};

struct Picture {
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
    std::map<FileId, std::string> groups; ///< Empty if there is only one.
    std::string caption;                  ///< Set once it is untangled.

    bool is_large() const { return boxes.size() > 1000; }
};

/// The nodes of one file that are drawn together.
struct NodeCluster {
    std::string name;
    std::vector<NodeId> nodes;
};

/// One cluster for each file.
std::vector<NodeCluster> make_clusters(const StoryMap& map, const Table<NodeId, bool>& shown);

/// Box n is cluster n.
Picture draw_overview(const StoryMap& map, std::span<const NodeCluster> clusters);
Picture draw_nodes(const StoryMap& map, std::span<const NodeId> nodes, Level level);

/// Laying out arrows that cross takes far more than linear time, and nobody can follow them. If there are many, this
/// keeps the shortest way to each box, and ends each other arrow at a label (between graphs, it counts them). A
/// labelled arrow from a box to itself always ends at a label.
void untangle(Picture& picture);

struct BoxStyle {
    std::string_view name;
    std::string_view dot_shape;
    std::string_view dot_style;
    std::string_view mermaid_open;
    std::string_view mermaid_close;
    std::string_view fill;
    std::string_view stroke;
};
const BoxStyle& style_of(Box::Look look);

/// Box n has the id `bn`, and an arrow has the classes `from_bn to_bm`.
std::string picture_as_dot(const Picture& picture);
std::string picture_as_mermaid(const Picture& picture);
/// Runs Graphviz. Throws Failure.
std::string picture_as_svg(Picture picture);

} // namespace plotc
