#include "unity_assets/dialogue_fields.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_set>

namespace plotc::unity {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view name, Words words) { return std::ranges::find(words, name) != words.end(); }
bool holds_one_of(std::string_view name, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

bool looks_numeric(std::string_view text) {
    return text.find_first_not_of("0123456789.+-eE") == std::string_view::npos;
}

/// Reads as a question that 1 answers with yes: `isPlayerLine` and `playerSpeaks`, but not `freezePlayer`.
bool asks_if_spoken_by(std::string_view name, Words subjects) {
    const bool is_question = name.starts_with("is");
    name.remove_prefix(is_question ? 2 : 0);
    return std::ranges::any_of(subjects, [&](std::string_view subject) {
        if (name.starts_with(subject)) {
            return is_one_of(name.substr(subject.size()),
                             {"",          "speaking", "isspeaking", "speaks", "speaker",  "speech", "talking",
                              "istalking", "talks",    "node",       "line",   "text",     "turn",   "choice",
                              "response",  "reply",    "answer",     "option", "dialogue", "dialog"});
        }
        return name.ends_with(subject) && is_one_of(name.substr(0, name.size() - subject.size()),
                                                    {"spokenby", "saidby", "by", "from", "speaker", "speakeris"});
    });
}

bool is_about_action(std::string_view name) {
    return holds_one_of(name, {"param", "args", "argument", "delay"}) || name.starts_with("has") ||
           name.starts_with("use") || name.starts_with("is");
}

/// One field, across all the nodes that have it.
struct Column {
    std::string key;
    std::string name;
    std::vector<const Yaml*> values;
    bool is_taken = false;

    template <class Test> std::size_t count(Test test) const {
        return static_cast<std::size_t>(std::ranges::count_if(values, [&](const Yaml* value) { return test(*value); }));
    }
    template <class Test> bool all(Test test) const { return count(test) == values.size(); }

    bool is_scalar() const {
        return all([](const Yaml& value) { return value.is == Yaml::Is::Scalar; });
    }
    bool is_numeric() const {
        return is_scalar() && all([](const Yaml& value) { return is_whole_number(value.text); });
    }
    bool is_switch() const {
        return all([](const Yaml& value) { return is_one_of(value.text, {"0", "1", "true", "false"}); });
    }
    bool is_words() const { return is_scalar() && !is_numeric(); }
    bool is_link_list() const {
        return all([](const Yaml& value) {
            return value.text.empty() && value.is != Yaml::Is::Map &&
                   std::ranges::all_of(value.items, [](const Yaml& item) {
                       return item.is == Yaml::Is::Scalar || (item.reference() && item.reference()->guid.empty());
                   });
        });
    }
    bool is_point() const {
        return all([](const Yaml& value) { return value.find("x") != nullptr && value.find("y") != nullptr; });
    }
};

class Recogniser {
  public:
    Recogniser(const std::vector<const Yaml*>& nodes, const FieldSettings& settings) : settings_(settings) {
        std::unordered_map<std::string_view, std::size_t> by_key;
        for (const Yaml* node : nodes) {
            for (const Yaml& field : node->items) {
                if (field.key == "m_Name" || !is_unity_field(field.key)) {
                    const auto [index, is_new] = by_key.emplace(field.key, columns_.size());
                    if (is_new) {
                        columns_.push_back({field.key, plain_field_name(field.key)});
                    }
                    columns_[index->second].values.push_back(&field);
                }
            }
        }
    }

    NodeFields run() {
        for (const auto& setting : settings_.names) {
            if (setting.first != Role::Nodes) {
                take(
                    setting.first, [&](const Column& column) { return column.key == setting.second; }, true);
                take(setting.first,
                     [&](const Column& column) { return column.name == plain_field_name(setting.second); });
            }
        }
        take_known(Role::Text, &Column::is_scalar);
        take_known(Role::Children, &Column::is_link_list);
        find_links();
        find_speaker();
        find_extras();
        find_text();
        for (const Column& column : columns_) {
            if (!column.is_taken && column.key != "m_Name" &&
                (column.is_numeric() || holds_one_of(column.name, {"speak", "actor", "character", "who"}))) {
                fields_.switches.push_back(column.key);
            }
        }
        return std::move(fields_);
    }

  private:
    bool is_open(Role role) const {
        return !fields_.has(role) && !(settings_.names.contains(role) && settings_.names.at(role).empty());
    }

    void give(Role role, Column& column) {
        column.is_taken = true;
        fields_.keys[role] = column.key;
    }

    void take(Role role, const std::function<bool(const Column&)>& fits, bool even_unity_name = false) {
        for (Column& column : columns_) {
            if (is_open(role) && !column.is_taken && (even_unity_name || column.key != "m_Name") && fits(column)) {
                give(role, column);
            }
        }
    }

    void take_known(Role role, bool (Column::*has_shape)() const) {
        take(role, [&](const Column& column) { return is_known_spelling(role, column.key) && (column.*has_shape)(); });
    }

    bool may_be(Role role, const Column& column) const {
        return fields_.has(role) ? fields_.keys.at(role) == column.key : is_open(role) && !column.is_taken;
    }

    static std::size_t count_links(const Column& lists, const std::unordered_set<std::string_view>& ids) {
        std::size_t links = 0;
        for (const Yaml* list : lists.values) {
            for (const Yaml& item : list->items) {
                links += (item.reference() ? !item.reference()->is_null() : ids.contains(item.text)) ? 1U : 0U;
            }
        }
        return links;
    }

    /// The id and the children are the pair of fields that make the most links between them.
    void find_links() {
        constexpr std::size_t most_fields = 256; // pairs cost the square
        const std::span<Column> columns = std::span(columns_).first(std::min(columns_.size(), most_fields));
        std::size_t most = 0;
        std::pair<Column*, Column*> best{};
        for (Column& id : columns) {
            if (!may_be(Role::Id, id) || !id.is_scalar()) {
                continue;
            }
            std::unordered_set<std::string_view> ids;
            for (const Yaml* value : id.values) {
                ids.insert(value->text);
            }
            ids.erase("");
            for (Column& lists : columns) {
                const bool points_back = !lists.is_taken && holds_one_of(lists.name, {"parent", "prev", "input"});
                if (may_be(Role::Children, lists) && !points_back && lists.is_link_list()) {
                    const std::size_t links = count_links(lists, ids);
                    best = links > most ? std::pair(&id, &lists) : best;
                    most = std::max(most, links);
                }
            }
        }
        if (most > 0) {
            give(Role::Children, *best.second);
        }
        if (most > 0 && count_links(*best.second, {}) == 0) { // and not references, which need no id
            give(Role::Id, *best.first);
        }
        take(
            Role::Id, [](const Column& column) { return column.key == "m_Name"; }, true);
        take_known(Role::Id, &Column::is_scalar);
        take(Role::Children, [](const Column& column) {
            return holds_one_of(column.name, {"child", "next", "response", "repl"}) && column.is_link_list();
        });
    }

    void find_speaker() {
        const auto is_player_switch = [](const Column& column) {
            return column.is_switch() && asks_if_spoken_by(column.name, {"player"});
        };
        const auto is_npc_switch = [](const Column& column) {
            return column.is_switch() && asks_if_spoken_by(column.name, {"npc", "ai"});
        };
        // A switch comes first: beside `isPlayer: 0`, `speaker: Guard` gives only the name.
        take(Role::Speaker, [&](const Column& column) {
            return is_known_spelling(Role::Speaker, column.key) && is_player_switch(column);
        });
        take_known(Role::Speaker, &Column::is_numeric);
        if (std::ranges::count_if(columns_, is_player_switch) + std::ranges::count_if(columns_, is_npc_switch) == 1) {
            take(Role::Speaker, is_player_switch);
            take(Role::Speaker, is_npc_switch);
        }
        take_known(Role::Speaker, &Column::is_scalar);
        take_known(Role::SpeakerName, &Column::is_words);
        if (!fields_.has(Role::Speaker)) {
            return;
        }
        const Column& speaker = *std::ranges::find(columns_, fields_.keys.at(Role::Speaker), &Column::key);
        // A project may hold assets of several kinds: what plotc.toml says of the values is for the field that it
        // names.
        const bool is_meant =
            settings_.names.contains(Role::Speaker)
                ? plain_field_name(settings_.names.at(Role::Speaker)) == speaker.name
                : std::ranges::any_of(settings_.player_values, is_whole_number) && !is_player_switch(speaker);
        if (is_meant && !settings_.player_values.empty() && (speaker.is_numeric() || speaker.is_switch())) {
            fields_.player_values = settings_.player_values;
        } else if (is_player_switch(speaker)) {
            fields_.player_values = {"1", "true"};
        } else if (is_npc_switch(speaker) || (speaker.is_numeric() && is_known_spelling(Role::Speaker, speaker.key))) {
            fields_.player_values = {"0", "false"};
        } else if (speaker.is_numeric()) {
            fields_.unexplained = speaker.key;
            fields_.keys.erase(Role::Speaker);
        } else if (is_open(Role::SpeakerName)) {
            fields_.keys[Role::SpeakerName] = speaker.key;
        }
    }

    void find_extras() {
        take_known(Role::Position, &Column::is_point);
        take(Role::Position, [](const Column& column) {
            return column.is_point() &&
                   (column.values.front()->find("width") != nullptr || holds_one_of(column.name, {"pos", "rect"}));
        });
        take(Role::Condition, [](const Column& column) {
            return column.count([](const Yaml& value) {
                return value.is == Yaml::Is::Map && value.items.size() == 1 &&
                       plain_field_name(value.items.front().key) == "and";
            }) > 0;
        });
        take(Role::Condition, [](const Column& column) { return is_known_spelling(Role::Condition, column.key); });
        for (const Role role : {Role::Enter, Role::Exit}) {
            // Beside `onEnterAction` there may be a `hasEnterAction` or an `onEnterActionDelay`.
            take(role, [&](const Column& column) {
                return is_known_spelling(role, column.key) && !is_about_action(column.name);
            });
            take(role,
                 [&](const Column& column) { return is_known_spelling(role, column.key) && !column.is_switch(); });
        }
    }

    void find_text() {
        const auto is_about_else = [](const Column& column) {
            return holds_one_of(column.name, {"descr", "comment", "note", "tooltip", "title", "name", "context",
                                              "action", "event", "texture", "speaker", "path", "guid"});
        };
        const auto is_hinted = [](const Column& column) {
            return holds_one_of(column.name,
                                {"text", "line", "dialog", "message", "speech", "sentence", "phrase", "say"});
        };
        fields_.is_text_certain = fields_.has(Role::Text);
        std::vector<std::pair<std::size_t, Column*>> candidates;
        for (Column& column : columns_) {
            std::size_t weight = 0;
            for (const Yaml* value : column.values) {
                const bool is_prose = value->text.find(' ') != std::string::npos || !is_ascii(value->text);
                weight += looks_numeric(value->text) ? 0 : value->text.size() * (is_prose ? 8 : 1);
            }
            if (may_be(Role::Text, column) && column.is_words() && !is_about_else(column) && weight > 0) {
                candidates.emplace_back(weight * (is_hinted(column) ? 8 : 1), &column);
            }
        }
        if (fields_.has(Role::Text) || candidates.empty()) {
            return;
        }
        const auto best = *std::ranges::max_element(candidates, {}, &std::pair<std::size_t, Column*>::first);
        for (const auto& [weight, column] : candidates) {
            if (weight * 2 > best.first) {
                fields_.text_ties.push_back(column->key);
            }
        }
        if (fields_.text_ties.size() == 1) {
            fields_.text_ties.clear();
            fields_.is_text_certain = is_hinted(*best.second);
            give(Role::Text, *best.second);
        }
    }

    const FieldSettings& settings_;
    std::vector<Column> columns_;
    NodeFields fields_;
};

} // namespace

std::string plain_field_name(std::string_view key) {
    if (key.starts_with('<')) {
        key = key.substr(1, key.find('>') - 1);
    }
    key.remove_prefix(key.starts_with("m_") ? 2 : 0);
    std::string name;
    for (const char c : key) {
        if (c != '_') {
            name += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        }
    }
    return name;
}

bool is_unity_field(std::string_view key) {
    return is_one_of(key, {"m_ObjectHideFlags", "m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset",
                           "m_PrefabParentObject", "m_PrefabInternal", "m_GameObject", "m_Enabled", "m_EditorHideFlags",
                           "m_Script", "m_Name", "m_EditorClassIdentifier", "serializedVersion"});
}

bool is_known_spelling(Role role, std::string_view key) {
    const std::string name = plain_field_name(key);
    const bool is_action = name.starts_with("on") || holds_one_of(name, {"action", "event", "trigger"});
    switch (role) {
    case Role::Nodes: return name.ends_with("nodes") || name == "nodelist";
    case Role::Id: return is_one_of(name, {"id", "guid", "uniqueid", "nodeid", "uid"});
    case Role::Text: return is_one_of(name, {"text", "dialoguetext", "dialogtext"});
    case Role::Children: return is_one_of(name, {"children", "childnodes", "nxt"});
    case Role::Speaker: return is_one_of(name, {"isplayerspeaking", "isplayer", "speaker", "speakertype"});
    case Role::SpeakerName: return is_one_of(name, {"speakername", "speaker", "charactername", "npcname", "actorname"});
    case Role::Position:
        return is_one_of(name, {"rect", "noderect", "rectposition", "dialoguerect", "position", "pos"});
    case Role::Condition: return is_one_of(name, {"condition", "conditions"});
    case Role::Enter: return is_action && holds_one_of(name, {"enter", "entry", "begin", "start"});
    case Role::Exit:
        return is_action && (holds_one_of(name, {"exit", "leave", "finish", "onend"}) || name.starts_with("end"));
    }
    return false;
}

bool is_whole_number(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    return !text.empty() && take_while(text, is_digit) == text;
}

NodeFields recognise_fields(const std::vector<const Yaml*>& nodes, const FieldSettings& settings) {
    return Recogniser(nodes, settings).run();
}

} // namespace plotc::unity
