#include "unity_assets/dialogue_script.hpp"

#include "base/paths.hpp"
#include "base/unicode.hpp"
#include "sema/sema.hpp"
#include "unity_assets/script_text.hpp"

#include <deque>
#include <fmt/core.h>

namespace plotc::unity {
namespace {

/// Past this, lines start too far to the right to read. It also bounds the recursion.
constexpr std::size_t deepest_nesting = 16;

std::string join_with(const std::vector<std::string>& parts, std::string_view between) {
    std::string joined;
    for (const std::string& part : parts) {
        joined += &part == parts.data() ? "" : between;
        joined += part;
    }
    return joined;
}

std::string spell_arguments(const Call& call) {
    std::vector<std::string> quoted;
    std::ranges::transform(call.arguments, std::back_inserter(quoted), quote_text);
    return join_with(quoted, ", ");
}

class ScriptWriter {
  public:
    ScriptWriter(const DialogueAsset& asset, SharedNames& shared, Script& script)
        : asset_(asset), nodes_(asset.nodes), shared_(shared), script_(script), parents_(nodes_.size()),
          names_(nodes_.size()), is_written_(nodes_.size()) {}

    void write() {
        for (const std::string reserved : {"END", "RETURN", "start"}) {
            node_names_.add(reserved);
        }
        claim_ids();
        if (nodes_.empty()) {
            put(0, "\n== start", asset_.list_slice);
            return;
        }
        write_start();
        write_queued();
        // Then what the root does not reach: first the nodes with no parent, and last the loops that have no way in.
        for (const bool takes_any : {false, true}) {
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                if (!is_written_[i] && (takes_any || parents_[i] == 0)) {
                    name_of(i);
                    write_queued();
                }
            }
        }
        write_unlisted();
    }

  private:
    void write_start() {
        const std::vector<std::size_t>& roots = asset_.tried_roots;
        if (roots.empty() || nodes_[roots.front()].condition.empty()) {
            first_root_ = roots.empty() ? 0 : roots.front();
            names_[*first_root_] = "start";
            queue_.push_back(*first_root_);
            return;
        }
        put(0, "\n== start", asset_.list_slice);
        for (const std::size_t root : roots) {
            write_link({"", nodes_[root].slice, root}, 0, "");
        }
    }

    void claim_ids() {
        const std::string graph = graph_name_of(script_.stem + ".dlg");
        std::vector<std::string> changed;
        for (const AssetNode& node : nodes_) {
            ids_.push_back(node.id.empty() ? "" : shared_.claim_id(to_place_name(node.id, "node"), graph));
            if (ids_.back() != node.id) {
                changed.push_back(fmt::format("`{}` is now `{}`", node.id, ids_.back()));
            }
            for (const Child& child : node.children) {
                if (child.node) {
                    ++parents_[*child.node];
                } else if (!missing_.contains(child.id)) {
                    const std::string name = to_place_name(child.id, "missing");
                    missing_[child.id] = node_names_.claim(shared_.is_graph(name) ? "missing_" + name : name);
                }
            }
        }
        if (!changed.empty()) {
            script_.remarks.push_back(fmt::format("{} had to change, being in use already or not one word: {}{}",
                                                  count_of(changed.size(), "id"), changed.front(),
                                                  changed.size() > 1 ? ", and so on" : ""));
        }
    }

    /// Makes it a named node, if it is not one yet.
    const std::string& name_of(std::size_t node) {
        if (names_[node].empty()) {
            names_[node] = node_names_.claim(name_from_words(nodes_[node].text));
            queue_.push_back(node);
        }
        return names_[node];
    }

    void put(std::size_t depth, const std::string& line, Slice slice) {
        script_.origins.push_back({static_cast<std::uint32_t>(script_.text.size()), slice});
        script_.text.append(depth * 4, ' ').append(line) += '\n';
    }

    /// With a space after it, or empty.
    std::string guard_of(const AssetNode& node) const {
        std::vector<std::string> groups;
        for (const std::vector<Call>& group : node.condition) {
            std::vector<std::string> tests;
            tests.reserve(group.size());
            for (const Call& test : group) {
                tests.push_back(fmt::format("{}{}({})", test.is_negated ? "not " : "",
                                            shared_.name_of(Needed::Function, test.name), spell_arguments(test)));
            }
            const std::string any = tests.empty() ? "false" : join_with(tests, " or ");
            groups.push_back(tests.size() > 1 && node.condition.size() > 1 ? "(" + any + ")" : any);
        }
        return groups.empty() ? "" : "[if " + join_with(groups, " and ") + "] ";
    }

    std::string line_of(std::size_t index) const {
        const AssetNode& node = nodes_[index];
        std::string line = escape_narration(node.text);
        if (!node.speaker.empty()) {
            line = shared_.name_of(node.is_player ? Needed::Player : Needed::Npc, node.speaker) +
                   (node.text.empty() ? ":" : ": ") + escape_words(node.text);
        }
        const std::string tags = (ids_[index].empty() ? "" : " #id:" + ids_[index]) +
                                 (node.position.empty() || !names_[index].empty() ? "" : " #pos:" + node.position);
        return tags.empty() ? line : line + " " + tags;
    }

    /// The node's own statements. The first follows `opening`, and the others are its block.
    void write_own(std::size_t index, std::size_t depth, const std::string& opening) {
        const AssetNode& node = nodes_[index];
        is_written_[index] = true;
        std::vector<std::string> statements;
        for (const std::vector<Call>* actions : {&node.on_enter, &node.on_exit}) {
            for (const Call& action : *actions) {
                const Call command = as_command(action);
                statements.push_back("@" + shared_.name_of(Needed::Command, command.name) +
                                     (command.arguments.empty() ? "" : ": " + spell_arguments(command)));
            }
        }
        // An option is shown before it is entered.
        const bool is_option = node.is_player && parents_[index] > 0;
        statements.insert(statements.begin() + (is_option ? 0 : std::ssize(node.on_enter)), line_of(index));
        for (const std::string& statement : statements) {
            const bool is_first = &statement == statements.data();
            put(is_first || opening.empty() ? depth : depth + 1, is_first ? opening + statement : statement,
                node.text_slice);
        }
    }

    bool is_nested(const Child& child, std::size_t depth) const {
        return child.node && parents_[*child.node] == 1 && names_[*child.node].empty() && depth < deepest_nesting;
    }

    void write_link(const Child& child, std::size_t depth, const std::string& sigil) {
        put(depth,
            child.node ? sigil + guard_of(nodes_[*child.node]) + "-> " + name_of(*child.node)
                       : sigil + "-> " + missing_.at(child.id),
            child.slice);
    }

    void write_member(const Child& child, std::size_t depth, const std::string& sigil) {
        if (is_nested(child, depth)) {
            write_own(*child.node, depth, sigil + guard_of(nodes_[*child.node]));
            write_children(*child.node, depth + 1);
        } else {
            write_link(child, depth, sigil);
        }
    }

    /// A run of single replies goes on at one depth, in a loop, however long it is.
    void write_children(std::size_t parent, std::size_t depth) {
        for (;;) {
            const std::vector<Child>& children = nodes_[parent].children;
            const auto is_player = [&](const Child& child) { return child.node && nodes_[*child.node].is_player; };
            const bool has_menu = std::ranges::any_of(children, is_player);
            std::vector<const Child*> replies;
            for (const Child& child : children) {
                if (has_menu && (!child.node || is_player(child))) {
                    write_member(child, depth, "* ");
                } else {
                    replies.push_back(&child);
                }
            }
            if (has_menu && !replies.empty()) {
                put(depth++, "* [else]", replies.front()->slice);
            }
            if (replies.size() != 1) {
                std::ranges::for_each(replies, [&](const Child* reply) { write_member(*reply, depth, "? "); });
                return;
            }
            if (!is_nested(*replies.front(), depth)) {
                write_link(*replies.front(), depth, "");
                return;
            }
            parent = *replies.front()->node;
            depth += write_guard(nodes_[parent], depth);
            write_own(parent, depth, "");
        }
    }

    /// Opens a block under the node's condition, if it has one. Gives how much deeper that is.
    std::size_t write_guard(const AssetNode& node, std::size_t depth) {
        if (node.condition.empty()) {
            return 0;
        }
        put(depth, std::string(trim(guard_of(node))), node.text_slice);
        return 1;
    }

    void write_queued() {
        for (; !queue_.empty(); queue_.pop_front()) {
            const std::size_t index = queue_.front();
            const AssetNode& node = nodes_[index];
            put(0, "\n== " + names_[index] + (node.position.empty() ? "" : " #pos:" + node.position), node.slice);
            if (index == first_root_ && parents_[index] == 0 && !node.condition.empty()) {
                put(0, "// A root always plays, so its condition has no effect: " + std::string(trim(guard_of(node))),
                    node.slice);
            }
            const bool is_root = index == first_root_ || std::ranges::binary_search(asset_.tried_roots, index);
            const std::size_t depth = !is_root && parents_[index] == 0 ? write_guard(node, 0) : 0;
            write_own(index, depth, "");
            write_children(index, depth);
        }
    }

    void write_unlisted() {
        if (asset_.unlisted.empty()) {
            return;
        }
        script_.remarks.push_back(
            fmt::format("{} left out of the asset's list, and kept only as a comment",
                        count_of(asset_.unlisted.size(), "node") + (asset_.unlisted.size() == 1 ? " is" : " are")));
        put(0, "\n// In the asset but not in its list of nodes, so never played:", asset_.list_slice);
        for (const AssetNode& node : asset_.unlisted) {
            put(0, fmt::format("// {} {}", quote_text(node.id), quote_text(node.text)), node.slice);
        }
    }

    const DialogueAsset& asset_;
    const std::vector<AssetNode>& nodes_;
    SharedNames& shared_;
    Script& script_;
    std::vector<std::size_t> parents_; ///< How many links lead to each node.
    std::vector<std::string> names_;   ///< Empty for a node that is nested.
    std::vector<std::string> ids_;
    std::vector<bool> is_written_;
    std::optional<std::size_t> first_root_; ///< The node that is written as `start`, unless conditions choose one.
    std::deque<std::size_t> queue_;
    UniqueNames node_names_;
    std::unordered_map<std::string, std::string> missing_; ///< What each dangling link is written as.
};

void open_script(Script& script, const NamedAsset& from, ScriptUse use) {
    const DialogueAsset& asset = *from.asset;
    script.origins.push_back({0, asset.list_slice});
    if (!asset.lost_fields.empty()) {
        script.remarks.push_back("not carried over: `" + join_with(asset.lost_fields, "`, `") + "`");
    }
    if (use == ScriptUse::InPlace) {
        script.text = "dialogue " + graph_name_of(script.stem + ".dlg") + "\n";
        return;
    }
    script.text = "// Imported from " + printable(file_name(from.path)) + ".\n";
    if (!asset.lost_fields.empty()) {
        script.text += "// Not carried over: " + printable(join_with(asset.lost_fields, ", ")) + ".\n";
    }
}

} // namespace

Slice Script::slice_in_asset(std::uint32_t offset) const {
    const auto after = std::ranges::upper_bound(origins, offset, {}, &Origin::offset);
    return after == origins.begin() ? Slice() : std::prev(after)->slice;
}

Conversion write_scripts(const std::vector<NamedAsset>& assets, SharedNames names, ScriptUse use) {
    Conversion conversion;
    for (const NamedAsset& from : assets) {
        names.add_asset(conversion.scripts.size(), *from.asset);
        open_script(conversion.scripts.emplace_back(Script{names.claim_stem(from.path)}), from, use);
    }
    names.settle();
    for (const auto& [key, need] : names.needs()) {
        Script& first = conversion.scripts[*need.users.begin()];
        const bool is_apart = use == ScriptUse::Saved && need.users.size() > 1;
        (is_apart ? conversion.shared_declarations : first.text) +=
            need.declaration.empty() ? "" : need.declaration + "\n";
        if (need.name != key.second) {
            first.remarks.push_back(
                fmt::format("`{}` is written `{}`, being in other use already or not a name", key.second, need.name));
        }
    }
    for (std::size_t i = 0; i < assets.size(); ++i) {
        ScriptWriter(*assets[i].asset, names, conversion.scripts[i]).write();
    }
    return conversion;
}

} // namespace plotc::unity
