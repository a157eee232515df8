#include "unity_assets/dialogue_checks.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc::unity {
namespace {

/// The editor shows a node by its words and never by its id, so that is how a writer finds it.
std::string describe_node(const AssetNode& node) {
    std::size_t count = 0;
    const std::string_view text = trim(node.text);
    const std::string_view start = take_while(text, [&](char32_t c) { return c >= ' ' && ++count <= 40; });
    if (start.empty() && node.id.empty()) {
        return "a node with no id";
    }
    return start.empty() ? fmt::format("the node `{}`", node.id)
                         : fmt::format("the node \"{}{}\"", start, start.size() < text.size() ? "..." : "");
}

std::vector<bool> reached_from_roots(const DialogueAsset& asset) {
    const std::vector<AssetNode>& nodes = asset.nodes;
    std::vector<bool> reached(nodes.size());
    std::vector<std::size_t> pending = asset.tried_roots;
    if (pending.empty() && !nodes.empty()) {
        pending.push_back(0);
    }
    while (!pending.empty()) {
        const std::size_t index = pending.back();
        pending.pop_back();
        if (reached[index]) {
            continue;
        }
        reached[index] = true;
        for (const Child& child : nodes[index].children) {
            pending.push_back(child.node.value_or(index));
        }
    }
    return reached;
}

std::string help_for_unreachable(const DialogueAsset& asset) {
    if (!asset.tried_roots.empty()) {
        return "the game stops looking at the first node that has no parent and no condition: link to this one, give "
               "that one a condition, or delete this one";
    }
    return std::string("a dialogue starts at the first node of its list: link to this one, or delete it") +
           (asset.parentless_nodes().empty()
                ? ""
                : "; if the game starts at the first node with no parent whose condition holds, write `root = "
                  "\"parentless\"` under `[unity]` in plotc.toml");
}

void check_children(FileId file, const DialogueAsset& asset, Diagnostics& diagnostics) {
    std::unordered_map<std::string_view, Slice> unlisted;
    for (const AssetNode& node : asset.unlisted) {
        unlisted.emplace(node.id, node.slice);
    }
    for (const AssetNode& node : asset.nodes) {
        for (const Child& child : node.children) {
            if (child.node) {
                continue;
            }
            const auto stray = unlisted.find(child.id);
            const bool is_stray = stray != unlisted.end();
            report(diagnostics, Rule::DanglingLink, {file, child.slice},
                   fmt::format("{} leads to {}, which {}", describe_node(node),
                               child.id.empty() ? "a child with no id" : "`" + child.id + "`",
                               is_stray ? "is not in the list of nodes" : "does not exist"))
                .with_note(is_stray ? Span(file, stray->second) : Span(), "it is here, but the game never loads it")
                .with_help(is_stray ? "add it to the asset's list of nodes, or remove this child"
                                    : "it may have been deleted: remove this child, or link to another node");
        }
    }
}

} // namespace

void check_asset(FileId file, const DialogueAsset& asset, Diagnostics& diagnostics) {
    if (asset.nodes.empty()) {
        report(diagnostics, Rule::EmptyNode, {file, asset.list_slice}, "this dialogue has no nodes")
            .with_help("add one, or delete the asset");
    }
    if (const std::optional<Doubt>& doubt = asset.speaker_doubt) {
        report(diagnostics, Rule::UnknownSpeaker, {file, doubt->slice}, doubt->message).with_help(doubt->help);
    }
    check_children(file, asset, diagnostics);
    const std::vector<bool> reached = reached_from_roots(asset);
    const std::string help = help_for_unreachable(asset);
    std::unordered_map<std::string_view, Slice> ids;
    for (std::size_t i = 0; i < asset.nodes.size(); ++i) {
        const AssetNode& node = asset.nodes[i];
        if (const auto [first, is_new] = ids.emplace(node.id, node.slice); !is_new && !node.id.empty()) {
            report(diagnostics, Rule::DuplicateId, {file, node.slice},
                   fmt::format("two nodes have the id `{}`", node.id))
                .with_note({file, first->second}, "the other is here")
                .with_help("a link can reach only one of them; delete one, or give it a new id");
        }
        if (!reached[i]) {
            report(diagnostics, Rule::UnreachableNode, {file, node.slice}, "no path leads to " + describe_node(node))
                .with_help(help);
        }
        if (trim_start(node.text, [](char32_t c) { return c <= ' ' || is_gap(c) || is_odd_space(c); }).empty()) {
            report(diagnostics, Rule::EmptyText, {file, node.text_slice}, describe_node(node) + " has no words")
                .with_help("write what is said, or delete the node; for a silence, write `...`");
        }
    }
}

bool reword_for_asset(Diagnostic& diagnostic) {
    diagnostic.fix.clear();
    switch (diagnostic.rule) {
    case Rule::DanglingLink:
    case Rule::UnreachableNode:
    case Rule::EmptyNode:
    case Rule::EmptyText: // check_asset has found these
    case Rule::SuspiciousText:
    case Rule::UnreachableCode:
    case Rule::LooseEnd:
    case Rule::UnusedDeclaration: return false; // these are about how a script is written
    case Rule::SpeakerAlternation:
        diagnostic.help = "check who speaks each node; if the project allows this, write `alternation = \"off\"` under "
                          "`[lint]` in plotc.toml";
        break;
    case Rule::NoExit:
        diagnostic.message = "this node is in a loop that the player can never leave";
        diagnostic.help = "give one of the loop's nodes a child that leads to an ending";
        break;
    case Rule::Limit:
        diagnostic.message = "this node is too long: its text, condition and each action may take 64 KiB";
        diagnostic.help = "split it into several nodes";
        break;
    default: break;
    }
    return true;
}

} // namespace plotc::unity
