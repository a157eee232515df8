#include "cards/names.hpp"

#include "cards/play_log.hpp"
#include "edit/operation.hpp"
#include "edit/row_reading.hpp"
#include "edit/uses.hpp"
#include "sema/literals.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc::cards {
namespace {

using rows::ScriptCards;

/// Opens an object with a name, and the file of its declaration if a script has one.
const Declaration* begin_declared(JsonWriter& json, const ScriptCards& cards, std::string_view name, Span declared) {
    const Declaration* declaration = cards.declaration_at(declared);
    json.begin_object().key("name").string(name);
    if (declaration != nullptr) {
        json.key("file").string(cards.path_of(declared.file));
    }
    return declaration;
}

std::optional<rows::Piece> value_of(const ScriptCards& cards, FileId file, const Item* item, const Type& type) {
    return item == nullptr || item->broken || item->value_text.empty()
               ? std::nullopt
               : std::optional(rows::read_expression({cards, file}, cards.source(file).view(item->value_text), type));
}

void write_optional(JsonWriter& json, std::string_view key, const std::optional<rows::Piece>& value) {
    if (value) {
        write_piece(json.key(key), *value);
    }
}

const Item* item_at(const ScriptCards& cards, FileId file, Range items, std::size_t position) {
    return position < items.size() ? &cards.find_file(file)->ast->items[items.begin + position] : nullptr;
}

std::optional<rows::Piece> default_of(const ScriptCards& cards, CommandId command, std::size_t position) {
    const Span declared = cards.story.declared_at(Symbol::Is::Command, raw(command));
    const Declaration* declaration = cards.declaration_at(declared);
    return value_of(cards, declared.file,
                    declaration != nullptr ? item_at(cards, declared.file, declaration->items, position) : nullptr,
                    cards.bundle.commands[command].parameters[position].type);
}

void write_speakers(JsonWriter& json, const ScriptCards& cards) {
    json.key("speakers").begin_array();
    for (const SpeakerId id : cards.bundle.speakers.ids()) {
        const Speaker& speaker = cards.bundle.speakers[id];
        const Span declared = cards.story.declared_at(Symbol::Is::Speaker, raw(id));
        const Declaration* declaration = begin_declared(json, cards, speaker.name, declared);
        json.key("side").string(speaker.is_player ? "player" : "npc");
        if (declaration != nullptr && !declaration->broken && declaration->value_text.size() >= 2) {
            const Slice inner{declaration->value_text.begin + 1, declaration->value_text.end - 1};
            const Range terms{declaration->value.begin + 1,
                              std::max(declaration->value.begin + 1, declaration->value.end - 1)};
            write_words(json.key("shownName"),
                        rows::read_words(cards.source(declared.file), *cards.find_file(declared.file)->ast, inner,
                                         terms, false));
        }
        json.end();
    }
    json.end();
}

void write_variables(JsonWriter& json, const ScriptCards& cards) {
    json.key("variables").begin_array();
    for (const VariableId id : cards.bundle.variables.ids()) {
        const Variable& variable = cards.bundle.variables[id];
        const Span declared = cards.story.declared_at(Symbol::Is::Variable, raw(id));
        if (variable.parameters.empty() && !is_hidden_variable(variable)) {
            const Declaration* declaration = begin_declared(json, cards, variable.name, declared);
            write_type(json.key("kind").string(storage_word(variable.storage)).key("type"), cards.story, variable.type);
            write_optional(json, "value", value_of(cards, declared.file, declaration, variable.type));
            json.end();
        }
    }
    json.end();
}

void write_commands(JsonWriter& json, const ScriptCards& cards) {
    json.key("commands").begin_array();
    for (const CommandId id : cards.story.names.commands.values()) {
        const Signature& command = cards.bundle.commands[id];
        if (command.built_in && command.name == "Play") {
            continue; // That is a kind of link.
        }
        begin_declared(json, cards, command.name, cards.story.declared_at(Symbol::Is::Command, raw(id)));
        json.key("parameters").begin_array();
        for (std::size_t position = 0; position < command.parameters.size(); ++position) {
            const Parameter& parameter = command.parameters[position];
            write_type(json.begin_object().key("name").string(parameter.name).key("type"), cards.story, parameter.type,
                       parameter.effect);
            write_optional(json, "default", default_of(cards, id, position));
            json.key("isExposed").boolean(parameter.exposed).end();
        }
        json.end().end();
    }
    json.end();
}

void write_named_types(JsonWriter& json, const ScriptCards& cards) {
    json.key("types").begin_array();
    for (const auto& [name, parameter] : rows::named_types(cards.bundle)) {
        const Type& type = parameter.type;
        begin_declared(json, cards, name,
                       type.kind == Kind::Enum ? cards.story.declared_at(Symbol::Is::Enum, type.which) : Span());
        write_type(json.key("type"), cards.story, type, parameter.effect).key("choices").begin_array();
        if (type.kind == Kind::Enum || type.kind == Kind::Set) {
            std::ranges::for_each(cards.bundle.enums[EnumId{type.which}].cases,
                                  [&](const EnumCase& one) { json.string(one.name); });
        } else if (type.kind == Kind::State) {
            std::ranges::for_each(cards.bundle.animators[AnimatorId{type.which}].states,
                                  [&](const AnimatorState& one) { json.string(one.path); });
        } else if (type.kind == Kind::Asset) {
            std::ranges::for_each(cards.story.names.assets[type.which].all(),
                                  [&](const std::string& one) { json.string(one); });
        }
        json.end().end();
    }
    json.end();
}

/// A graph that has something to override, with its instances.
class TemplateWriter {
  public:
    TemplateWriter(Places& places, GraphId graph)
        : places_(places), cards_(places.cards()), bundle_(cards_.bundle), graph_(graph) {
        settings_.begin_array();
        for (const VariableId id : cards_.story.names.graphs[graph].variables.values()) {
            if (const Variable& variable = bundle_.variables[id]; variable.storage == Storage::Param) {
                const Span declared = cards_.story.declared_at(Symbol::Is::Variable, raw(id));
                begin_setting(variable.name, variable.name, variable.type,
                              value_of(cards_, declared.file, cards_.declaration_at(declared), variable.type))
                    .end();
            }
        }
        for (const NodeId node : bundle_.graphs[graph].nodes) {
            for (const StepId step : bundle_.nodes[node].steps) {
                if (bundle_.steps[step].action == Action::Command && bundle_.steps[step].command() != none<CommandId>) {
                    add_exposed_arguments(step);
                }
            }
        }
    }

    void write(JsonWriter& json, std::span<const InstanceId> instances) {
        if (targets_.empty() && instances.empty()) {
            return;
        }
        json.begin_object()
            .key("name")
            .string(bundle_.name_of(graph_))
            .key("file")
            .string(cards_.path_of(cards_.story.names.graphs[graph_].file));
        json.key("settings").literal(settings_.end().text()).key("instances").begin_array();
        for (const InstanceId id : instances) {
            const Span declared = cards_.story.declared_at(Symbol::Is::Instance, raw(id));
            if (const Declaration* declaration = cards_.declaration_at(declared)) {
                write_instance(places_.begin(json, declared).key("name").string(bundle_.instances[id].name),
                               declared.file, *declaration);
            }
        }
        json.end().end();
    }

  private:
    JsonWriter& begin_setting(const std::string& target, std::string_view name, const Type& type,
                              const std::optional<rows::Piece>& usual) {
        targets_.emplace(target, std::pair(targets_.size(), type));
        write_type(settings_.begin_object().key("name").string(name).key("type"), cards_.story, type);
        write_optional(settings_, "default", usual);
        return settings_;
    }

    void add_exposed_arguments(StepId id) {
        const Step& step = bundle_.steps[id];
        const Signature& command = bundle_.commands[step.command()];
        const Span span = cards_.story.steps[id].span;
        if (std::ranges::none_of(command.parameters, &Parameter::exposed) ||
            cards_.find_file(span.file)->yarn != nullptr) {
            return;
        }
        const Statement& statement = *std::ranges::lower_bound(cards_.find_file(span.file)->ast->statements, span.begin,
                                                               {}, [](const Statement& one) { return one.line.end; });
        const rows::Content written = rows::RowReader(cards_, *cards_.card_at(span)).content_of(statement);
        for (std::size_t position = 0; position < command.parameters.size(); ++position) {
            if (const Parameter& parameter = command.parameters[position]; parameter.exposed) {
                const bool is_given = position < written.arguments.size() && written.arguments[position];
                begin_setting(bundle_.spell(step.id) + "." + parameter.name, parameter.name, parameter.type,
                              is_given ? written.arguments[position] : default_of(cards_, step.command(), position));
                places_.write(settings_.key("command").string(command.name).key("place"), span);
                settings_.end();
            }
        }
    }

    void write_instance(JsonWriter& json, FileId file, const Declaration& declaration) const {
        const SourceFile& source = cards_.source(file);
        json.key("base").string(normal_name(source.view(declaration.target))).key("overrides").begin_array();
        for (const Item& item : declaration.items.of(cards_.find_file(file)->ast->items)) {
            const auto target = targets_.find(normal_name(source.view(item.name)));
            if (const auto value =
                    target != targets_.end() ? value_of(cards_, file, &item, target->second.second) : std::nullopt) {
                write_piece(json.begin_object()
                                .key("setting")
                                .number(static_cast<std::int64_t>(target->second.first))
                                .key("value"),
                            *value)
                    .end();
            }
        }
        json.end().end();
    }

    Places& places_;
    const ScriptCards& cards_;
    const Bundle& bundle_;
    GraphId graph_;
    JsonWriter settings_;
    /// Each setting's index and type, by the left side of an override.
    std::map<std::string, std::pair<std::size_t, Type>> targets_;
};

} // namespace

JsonWriter& write_piece(JsonWriter& json, const rows::Piece& piece) {
    return piece.is_code ? json.begin_object().key("code").string(piece.text).end() : json.string(piece.text);
}

JsonWriter& write_words(JsonWriter& json, const rows::Words& words) {
    json.begin_array();
    std::ranges::for_each(words, [&](const rows::Piece& piece) { write_piece(json, piece); });
    return json.end();
}

JsonWriter& write_type(JsonWriter& json, const Story& story, const Type& type, ActorEffect effect) {
    // In the order of Kind.
    static constexpr std::array<std::string_view, 14> kinds{"bool",  "int",   "float", "string", "text",
                                                            "enum",  "vec2",  "vec3",  "actor",  "link",
                                                            "asset", "state", "set",   "string"};
    const std::string_view casting =
        effect == ActorEffect::Uses ? "" : (effect == ActorEffect::Creates ? "new " : "old ");
    json.begin_object().key("kind").string(kinds.at(raw(type.kind)));
    json.key("name").string(std::string(casting) + story.bundle.spell(Type{type.kind, type.which}));
    for (const auto& [key, end] : {std::pair("low", type.low), std::pair("high", type.high)}) {
        if (std::isfinite(end)) {
            json.key(key).literal(type.kind == Kind::Int ? fmt::format("{}", end) : to_text(static_cast<float>(end)));
        }
    }
    return effect == ActorEffect::Creates ? json.key("isNewActor").boolean(true).end() : json.end();
}

JsonWriter& write_node_parameters(JsonWriter& json, const ScriptCards& cards, const rows::ScriptCard& card) {
    const Range items = cards.find_file(card.file)->ast->nodes[card.syntax].parameters;
    json.begin_array();
    for (const ParameterId id : cards.bundle.nodes[card.node].parameters) {
        const OwnParameter& parameter = cards.bundle.parameters[id];
        write_type(json.begin_object().key("name").string(parameter.name).key("type"), cards.story, parameter.type);
        write_optional(
            json, "default",
            value_of(cards, card.file, item_at(cards, card.file, items, parameter.position), parameter.type));
        json.end();
    }
    return json.end();
}

void write_vocabulary(JsonWriter& json, const ScriptCards& cards) {
    write_speakers(json, cards);
    write_variables(json, cards);
    write_commands(json, cards);
    write_named_types(json, cards);
}

void write_actors(JsonWriter& json, const ScriptCards& cards) {
    const NameSet& declared = cards.story.names.actors;
    json.key("actors").begin_array();
    for (std::uint32_t index = 0; index < declared.size(); ++index) {
        begin_declared(json, cards, declared[index], cards.story.declared_at(Symbol::Is::Actor, index));
        json.end();
    }
    NameSet created;
    for (const Use& use : cards.story.uses) {
        const auto* name = use.effect == ActorEffect::Creates ? std::get_if<std::string>(&use.constant) : nullptr;
        if (name != nullptr && !declared.contains(*name) && created.add(*name).second) {
            json.begin_object().key("name").string(*name).end();
        }
    }
    json.end();
}

void write_templates(JsonWriter& json, Places& places) {
    const Bundle& bundle = places.cards().bundle;
    Table<GraphId, std::vector<InstanceId>> instances(bundle.graphs.size());
    for (const InstanceId id :
         IdRange<InstanceId>{make_id<InstanceId>(bundle.graphs.size()), bundle.instances.next_id()}) {
        if (const GraphId graph = bundle.instances[id].graph; graph != none<GraphId>) {
            instances[graph].push_back(id);
        }
    }
    json.key("templates").begin_array();
    for (const GraphId graph : bundle.graphs.ids()) {
        if (!bundle.is_yarn(graph)) {
            TemplateWriter(places, graph).write(json, instances[graph]);
        }
    }
    json.end();
}

} // namespace plotc::cards
