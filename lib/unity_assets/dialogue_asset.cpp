#include "unity_assets/dialogue_asset.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "sema/literals.hpp"
#include "unity_assets/dialogue_calls.hpp"
#include "unity_assets/dialogue_fields.hpp"
#include "unity_assets/folded_fields.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <span>
#include <unordered_set>

namespace plotc::unity {
namespace {

constexpr std::string_view script_class = "114";

/// A field that may be the list of nodes, with what it lists.
struct NodeList {
    const Object* owner = nullptr;
    const Yaml* field = nullptr;
    std::vector<const Yaml*> nodes;
    std::vector<std::string> file_ids; ///< Empty for a node that is written in the list itself.
    const Yaml* missing = nullptr;
    NodeFields fields;

    bool is_readable() const {
        return fields.has(Role::Text) && (fields.has(Role::Children) || (nodes.size() == 1 && has_known_name()));
    }
    bool has_known_name() const { return is_known_spelling(Role::Nodes, field->key); }
};

NodeList gather_nodes(const UnityFile& file, const Object& owner, const Yaml& field) {
    NodeList list{&owner, &field};
    std::unordered_set<std::string> listed;
    for (const Yaml& item : field.items) {
        const std::optional<Reference> target = item.reference();
        if (!target && item.is == Yaml::Is::Map) {
            list.nodes.push_back(&item);
            list.file_ids.emplace_back();
        } else if (target && target->guid.empty() && !target->is_null() && listed.insert(target->file_id).second) {
            if (const Object* node = file.find(target->file_id)) {
                list.nodes.push_back(&node->fields);
                list.file_ids.push_back(target->file_id);
            } else if (list.missing == nullptr) {
                list.missing = &item;
            }
        }
    }
    return list;
}

/// The main object is the one with Unity's fixed id; in a file that a tool wrote, the one whose script is its own.
std::vector<const Object*> main_objects(const UnityFile& file) {
    std::map<std::string, std::size_t> users;
    const auto script_of = [](const Object& object) { return object.fields["m_Script"]["guid"].text; };
    for (const Object& object : file.objects) {
        ++users[script_of(object)];
    }
    std::vector<const Object*> found;
    for (const Object& object : file.objects) {
        const bool has_list = std::ranges::any_of(object.fields.items, [](const Yaml& field) {
            return is_known_spelling(Role::Nodes, field.key) && !field.items.empty() && field.items.front().reference();
        });
        if (object.class_id == script_class && object.file_id == "11400000") {
            found.insert(found.begin(), &object);
        } else if (object.class_id == script_class && found.size() < 4 && (users[script_of(object)] == 1 || has_list)) {
            found.push_back(&object);
        }
    }
    return found;
}

/// The best list of the first main object that has one; failing that, the best that could not be read.
std::optional<NodeList> find_node_list(const UnityFile& file, const FieldSettings& settings) {
    const auto rank = [&](const NodeList& list) {
        const bool is_named = settings.names.contains(Role::Nodes) &&
                              plain_field_name(settings.names.at(Role::Nodes)) == plain_field_name(list.field->key);
        return std::tuple(list.is_readable(), is_named, list.nodes.size(), list.has_known_name());
    };
    std::optional<NodeList> best;
    for (const Object* owner : main_objects(file)) {
        for (const Yaml& field : owner->fields.items) {
            if (field.is == Yaml::Is::List) {
                NodeList list = gather_nodes(file, *owner, field);
                list.fields = recognise_fields(list.nodes, settings);
                if (!best || rank(list) > rank(*best)) {
                    best = std::move(list);
                }
            }
        }
        if (best && best->is_readable()) {
            break;
        }
    }
    return best;
}

class NodeReader {
  public:
    NodeReader(const UnityFile& file, const NodeList& list, const FieldSettings& settings)
        : file_(file), list_(list), fields_(list.fields), settings_(settings) {}

    DialogueAsset read() {
        asset_.list_slice = list_.field->key_slice;
        for (std::size_t i = 0; i < list_.nodes.size(); ++i) {
            asset_.nodes.push_back(read_node(*list_.nodes[i]));
            note_lost_fields(*list_.nodes[i]);
            by_id_[asset_.nodes.back().id] = i; // in the game too, the last of a name wins
            by_file_id_[list_.file_ids[i]] = i;
        }
        for (std::size_t i = 0; i < list_.nodes.size(); ++i) {
            link(asset_.nodes[i], *list_.nodes[i]);
        }
        note_lost_fields(list_.owner->fields);
        asset_.lost_fields.assign(lost_.begin(), lost_.end());
        for (const Object& object : file_.objects) {
            if (&object != list_.owner && !by_file_id_.contains(object.file_id) &&
                object.fields.find(fields_.keys.at(Role::Text)) != nullptr &&
                (!fields_.has(Role::Children) || !fields_.of(object.fields, Role::Children).key.empty())) {
                asset_.unlisted.push_back(read_node(object.fields));
            }
        }
        doubt_speaker();
        for (const std::size_t root :
             settings_.starts_at_parentless ? asset_.parentless_nodes() : std::vector<std::size_t>()) {
            asset_.tried_roots.push_back(root);
            if (asset_.nodes[root].condition.empty()) {
                break;
            }
        }
        return std::move(asset_);
    }

  private:
    void note_lost_fields(const Yaml& object) {
        for (const Yaml& field : object.items) {
            const bool has_role = std::ranges::any_of(fields_.keys, [&](const auto& role) {
                return role.second == field.key && &object != &list_.owner->fields;
            });
            const bool is_second_name = field.key == "m_Name" && !field.text.empty() &&
                                        &object != &list_.owner->fields &&
                                        field.text != fields_.of(object, Role::Id).text;
            if (!has_role && &field != list_.field && (!is_unity_field(field.key) || is_second_name)) {
                lost_.insert(field.key);
            }
        }
    }

    AssetNode read_node(const Yaml& from) {
        const Yaml& id = fields_.of(from, Role::Id);
        const Yaml& text = fields_.of(from, Role::Text);
        const Slice start = from.items.empty() ? from.slice : from.items.front().key_slice;
        AssetNode node{id.text, id.key.empty() ? start : id.shown_slice(), text.text};
        node.text_slice = text.key.empty() ? node.slice : text.shown_slice();
        read_speaker(from, node);
        const Yaml& position = fields_.of(from, Role::Position);
        if (read_number(position["x"].text, Kind::Float).value && read_number(position["y"].text, Kind::Float).value) {
            node.position = position["x"].text + "," + position["y"].text;
        } else if (!position.key.empty()) {
            lost_.insert(position.key);
        }
        node.condition = read_condition(file_, fields_.of(from, Role::Condition), lost_);
        node.on_enter = read_actions(file_, fields_.of(from, Role::Enter), lost_);
        node.on_exit = read_actions(file_, fields_.of(from, Role::Exit), lost_);
        return node;
    }

    void read_speaker(const Yaml& from, AssetNode& node) const {
        const auto is_among = [](const std::vector<std::string>& values, std::string_view value) {
            return std::ranges::any_of(values,
                                       [&](const std::string& one) { return fold_case(one) == fold_case(value); });
        };
        node.speaker = trim(fields_.of(from, Role::SpeakerName).text);
        std::string value(trim(fields_.of(from, Role::Speaker).text));
        if (fields_.player_values.empty()) {
            node.speaker = node.speaker.empty() ? value : node.speaker;
            value = fields_.has(Role::Speaker) ? value : node.speaker;
            node.is_player = is_among(settings_.player_values, value) || is_among({"player"}, value);
            node.speaker = node.speaker.empty() && node.is_player ? "Player" : node.speaker;
            return;
        }
        value = value.empty() ? "0" : value; // as Unity fills in a field that was added later
        node.is_player = is_among(fields_.player_values, value);
        if (node.speaker.empty()) {
            const bool is_first_npc = value == "0" || value == "1" || !is_whole_number(value);
            const bool has_two_low = value == "1" && !is_among(fields_.player_values, "0");
            node.speaker = node.is_player ? "Player" : "Npc" + (is_first_npc && !has_two_low ? "" : value);
        }
    }

    void link(AssetNode& node, const Yaml& from) const {
        const Yaml& children = fields_.of(from, Role::Children);
        const bool is_single = children.reference() || !children.text.empty();
        for (const Yaml& item : is_single ? std::span(&children, 1) : std::span(children.items)) {
            const std::optional<Reference> target = item.reference();
            const auto& index = target ? by_file_id_ : by_id_;
            Child child{target ? target->file_id : item.text, item.slice.empty() ? children.key_slice : item.slice};
            if (const auto found = index.find(child.id); found != index.end()) {
                child.node = found->second;
            } else if (const Object* unlisted = target ? file_.find(target->file_id) : nullptr) {
                child.id = fields_.of(unlisted->fields, Role::Id).text;
            }
            if (!(is_single && target && target->is_null())) {
                node.children.push_back(std::move(child));
            }
        }
    }

    void doubt_speaker() {
        const bool has_none = settings_.names.contains(Role::Speaker) && settings_.names.at(Role::Speaker).empty();
        if (has_none || !fields_.player_values.empty() || std::ranges::any_of(asset_.nodes, &AssetNode::is_player)) {
            return;
        }
        const std::string effect = "so no line is an option: of several children, one is picked at random";
        if (!fields_.unexplained.empty()) {
            asset_.speaker_doubt = {(*list_.nodes.front())[fields_.unexplained].key_slice,
                                    fmt::format("cannot tell which value of the speaker field `{}` is the player, {}",
                                                fields_.unexplained, effect),
                                    "give it under `[unity]` in plotc.toml, as in `player = 1`"};
        } else if (std::ranges::all_of(asset_.nodes, &std::string::empty, &AssetNode::speaker)) {
            const std::string candidates =
                fields_.switches.empty() ? "" : "the nodes have " + list_names(fields_.switches) + "; ";
            asset_.speaker_doubt = {
                asset_.list_slice, "cannot tell which field gives the speaker, " + effect,
                candidates + "under `[unity]` in plotc.toml, name the field and its value for the player, "
                             "as in `speaker = \"who\"` and `player = 1`, or write `speaker = \"\"` if there is none"};
        } else if (settings_.player_values.empty()) {
            asset_.speaker_doubt = {asset_.list_slice, "cannot tell which speaker is the player, " + effect,
                                    "name them under `[unity]` in plotc.toml, as in `player = \"Hero\"`"};
        }
    }

    const UnityFile& file_;
    const NodeList& list_;
    const NodeFields& fields_;
    const FieldSettings& settings_;
    DialogueAsset asset_;
    std::unordered_map<std::string, std::size_t> by_id_;
    std::unordered_map<std::string, std::size_t> by_file_id_;
    std::set<std::string> lost_;
};

/// Unity writes objects in the order of their ids, so one that is missing from before the last was not cut off: it was
/// deleted, and the links to it are what to report. Without the root, though, nothing can be said.
bool lacks_only_deleted_nodes(const UnityFile& file, const NodeList& list) {
    const auto number = [](const std::string& id) {
        std::int64_t value = 0;
        std::from_chars(id.data(), id.data() + id.size(), value);
        return value;
    };
    const auto id_of = [&](const Object& object) { return number(object.file_id); };
    return list.missing != nullptr && list.missing != list.field->items.data() &&
           std::ranges::is_sorted(file.objects, {}, id_of) &&
           std::ranges::all_of(list.field->items, [&](const Yaml& item) {
               return number(item["fileID"].text) <= id_of(file.objects.back());
           });
}

bool has_dangling_child(const DialogueAsset& asset) {
    return std::ranges::any_of(asset.nodes, [](const AssetNode& node) {
        return std::ranges::any_of(node.children, [](const Child& child) { return !child.node; });
    });
}

/// Whether the last field of `last` is the start of a record that every other node has in full.
bool ends_inside_record(const Yaml& last, const NodeList& list) {
    return list.nodes.size() > 1 && !last.items.empty() && std::ranges::count(list.nodes, &last) == 1 &&
           std::ranges::all_of(list.nodes, [&](const Yaml* node) {
               const Yaml& end = last.items.back();
               const Yaml& whole = (*node)[end.key];
               return node == &last || (whole.is == Yaml::Is::Map && !whole.reference() && end.text.empty() &&
                                        end.is != Yaml::Is::List && stops_short_of(end, whole));
           });
}

/// A file that was cut between two lines is still YAML; what it lacks gives it away.
std::optional<Damage> find_gap(const UnityFile& file, const NodeList& list) {
    if (list.missing != nullptr) {
        return Damage{Rule::Syntax, list.missing->slice,
                      "this node is listed but is not in the file, which is truncated or was badly merged",
                      fmt::format("{}; if the node was deleted on purpose, remove it from the list", restore_help)};
    }
    const Object& last = file.objects.back();
    const bool lacks_much =
        list.fields.of(last.fields, Role::Children).key.empty() && list.nodes.size() > 2 &&
        std::ranges::count(list.nodes, &last.fields) == 1 &&
        std::ranges::all_of(
            list.nodes, [&](const Yaml* node) { return node == &last.fields || stops_short_of(last.fields, *node); }) &&
        std::ranges::any_of(list.nodes,
                            [&](const Yaml* node) { return node->items.size() > last.fields.items.size() + 1; });
    return (lacks_much && !last.fields.items.empty()) || ends_inside_record(last.fields, list)
               ? std::optional(Damage{Rule::Syntax, last.fields.items.back().key_slice,
                                      "this file is truncated: its last node stops after this field", restore_help})
               : std::nullopt;
}

/// For a file whose list is damaged or gone: the objects that are left show what it was.
bool has_stray_nodes(const UnityFile& file, const FieldSettings& settings) {
    std::vector<const Yaml*> objects;
    for (const Object& object : file.objects) {
        if (object.class_id == script_class && object.file_id != "11400000") {
            objects.push_back(&object.fields);
        }
    }
    const NodeFields fields = recognise_fields(objects, settings);
    return fields.is_text_certain && fields.has(Role::Children);
}

/// Sub-assets with negative ids come first, so a cut may take the main object, or the fields that lead to them.
bool lacks_main_fields(const UnityFile& file) {
    const Object* main = file.find("11400000");
    const auto is_local = [](const Yaml& value) {
        const std::optional<Reference> target = value.reference();
        return target && target->guid.empty() && !target->is_null();
    };
    return main == nullptr ||
           (main == &file.objects.back() && std::ranges::none_of(main->fields.items, [&](const Yaml& field) {
                return is_local(field) || std::ranges::any_of(field.items, is_local);
            }));
}

std::string explain_refusal(const std::optional<NodeList>& list) {
    if (!list || list->nodes.empty()) {
        return "it has no list of nodes that are kept in the same file";
    }
    return fmt::format("the items of `{}` have no field that looks like {}", list->field->key,
                       list->fields.has(Role::Children) ? "a text" : "their children");
}

} // namespace

std::vector<std::size_t> DialogueAsset::parentless_nodes() const {
    std::vector<bool> has_parent(nodes.size());
    for (const AssetNode& node : nodes) {
        for (const Child& child : node.children) {
            if (child.node) {
                has_parent[*child.node] = true;
            }
        }
    }
    std::vector<std::size_t> parentless;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!has_parent[i]) {
            parentless.push_back(i);
        }
    }
    return parentless;
}

AssetReading read_dialogue_asset(const SourceFile& source, const FieldSettings& settings) {
    using Is = AssetReading::Is;
    UnityFile file = read_unity_file(source);
    unfold_fields(file);
    if (file.is_opaque) {
        return {Is::Opaque, file.damage};
    }
    const std::optional<NodeList> list = find_node_list(file, settings);
    if (list && list->is_readable()) {
        const NodeFields& fields = list->fields;
        const bool links_by_id = std::ranges::any_of(list->nodes, [&](const Yaml* node) {
            const std::vector<Yaml>& children = fields.of(*node, Role::Children).items;
            return !children.empty() && children.front().text.size() >= 32 && !list->file_ids.front().empty();
        });
        const bool has_speaker = fields.has(Role::Speaker) || fields.has(Role::SpeakerName);
        const bool is_sure = has_speaker || (fields.has(Role::Children) && (fields.is_text_certain || links_by_id));
        AssetReading reading{is_sure ? Is::Dialogue : Is::Likely, file.damage ? file.damage : find_gap(file, *list)};
        if (!reading.damage) {
            reading.asset = NodeReader(file, *list, settings).read();
        } else if (!file.damage && lacks_only_deleted_nodes(file, *list)) {
            if (DialogueAsset asset = NodeReader(file, *list, settings).read(); has_dangling_child(asset)) {
                return {reading.is, std::nullopt, "", std::move(asset)};
            }
        }
        return reading;
    }
    const bool has_nodes = has_stray_nodes(file, settings);
    if (file.damage || (list && list->missing != nullptr && list->has_known_name())) {
        return {has_nodes ? Is::Dialogue : Is::Likely, file.damage ? file.damage : find_gap(file, *list)};
    }
    const auto is_null = [](const Yaml& item) { return item["fileID"].text == "0"; };
    if (list && list->has_known_name() && std::ranges::all_of(list->field->items, is_null)) {
        return {has_nodes ? Is::Dialogue : Is::Likely, std::nullopt, "", {list->field->key_slice}};
    }
    if (has_nodes && lacks_main_fields(file)) {
        return {Is::Dialogue,
                Damage{Rule::Syntax, file.objects.back().header,
                       "this file has nodes but no list of them: it is truncated or was badly merged", restore_help}};
    }
    if (list && !list->fields.text_ties.empty() && list->fields.has(Role::Children)) {
        return {list->fields.has(Role::Speaker) ? Is::Dialogue : Is::Likely,
                Damage{Rule::Syntax, list->field->key_slice,
                       "cannot tell which field gives the text: the nodes have " + list_names(list->fields.text_ties),
                       fmt::format("name it under `[unity]` in plotc.toml, as in `text = \"{}\"`",
                                   list->fields.text_ties.front())}};
    }
    if (!file.objects.empty() && file.find("11400000") == nullptr && file.objects.back().class_id == script_class &&
        file.objects.back().file_id.starts_with('-')) {
        return {Is::Likely, Damage{Rule::Syntax, file.objects.back().header,
                                   "this file is truncated: it ends before its main object", restore_help}};
    }
    return {Is::Other, std::nullopt, explain_refusal(list)};
}

} // namespace plotc::unity
