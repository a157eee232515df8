// What the names in a JSON bundle stand for, while it is being read. Keys point into the parsed document.
#pragma once

#include "emit/json_value.hpp"

#include <algorithm>
#include <map>

namespace plotc {

/// One namespace. A name may belong to a scope, as a node does to its graph.
template <class Id> class JsonNames {
  public:
    static constexpr std::uint32_t project = raw(none<GraphId>);

    explicit JsonNames(const char* what) : what_(what) {}

    /// Two rows may share a name as long as nothing uses it: a step, say, and the guard that has its id.
    void add(std::string_view name, Id id, std::uint32_t scope = project) {
        if (const auto [kept_at, is_new] = ids_.try_emplace({scope, name}, id); !is_new) {
            kept_at->second = none<Id>;
        }
    }

    bool contains(std::string_view name, std::uint32_t scope = project) const { return ids_.contains({scope, name}); }

    Id at(std::string_view name, std::uint32_t scope = project) const {
        const auto found = ids_.find({scope, name});
        if (found == ids_.end() || found->second == none<Id>) {
            damaged_json((found == ids_.end() ? "no " : "more than one ") + std::string(what_) + " is named " +
                         quoted_for_message(name));
        }
        return found->second;
    }

  private:
    const char* what_;
    std::map<std::pair<std::uint32_t, std::string_view>, Id> ids_;
};

struct JsonSymbols {
    JsonNames<EnumId> enums{"enum"};
    JsonNames<std::uint32_t> cases{"enum case"};
    JsonNames<std::uint32_t> asset_types{"asset type"};
    JsonNames<AnimatorId> animators{"animator"};
    JsonNames<VariableId> variables{"variable"};
    JsonNames<SpeakerId> speakers{"speaker"};
    JsonNames<CommandId> commands{"command"};
    JsonNames<CommandId> built_in_commands{"command"};
    JsonNames<std::uint32_t> parameters{"parameter"};
    JsonNames<FunctionId> functions{"function"};
    JsonNames<GraphId> graphs{"graph"};
    JsonNames<InstanceId> instances{"graph or instance"};
    JsonNames<NodeId> nodes{"node"};
    JsonNames<StepId> watched_steps{"watched step"};
    JsonNames<StepId> command_steps{"command step"};

    /// The graph that `row` names as a variable's owner, or `none`.
    GraphId owner_in(JsonValue row) const {
        const std::optional<JsonValue> graph = row.find("graph");
        return graph ? graphs.at(graph->string()) : none<GraphId>;
    }

    /// A project's own command wins over a built-in one.
    CommandId command(std::string_view name) const {
        return commands.contains(name) ? commands.at(name) : built_in_commands.at(name);
    }
};

/// The enumerator that `word` spells, given the words of its enum in order.
template <class Enumeration, class Words, class Spelling = std::identity>
Enumeration read_word(JsonValue word, const Words& words, Spelling spelling = {}) {
    const auto found = std::ranges::find(words, word.string(), spelling);
    if (found == words.end()) {
        word.expected("a word that this version knows");
    }
    return static_cast<Enumeration>(found - words.begin());
}

} // namespace plotc
