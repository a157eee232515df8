// A playthrough as JSON. The layout is fixed to the byte, so that a test can hold both runtimes to the same text.
#include "plotc/locale.hpp"
#include "runtime/finder.hpp"
#include "runtime/order.hpp"
#include "runtime/overrides.hpp"
#include "runtime/saved_game.hpp"
#include "runtime/utf8.hpp"
#include "runtime/wording_maker.hpp"

#include <cmath>

namespace plotc {
namespace {

using Pieces = std::vector<std::string>;

std::string hex_digits(std::uint64_t number, std::size_t count) {
    std::string digits(count, '0');
    for (auto place = digits.rbegin(); place != digits.rend(); ++place, number >>= 4U) {
        *place = "0123456789abcdef"[number & 0xFU];
    }
    return digits;
}

/// A game can set a string to any bytes, and must still be able to load its save.
std::string json_string(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const std::size_t valid = std::min(first_invalid_utf8(text), text.size());
        for (const char c : text.substr(0, valid)) {
            if (static_cast<unsigned char>(c) < ' ') {
                json += "\\u" + hex_digits(static_cast<unsigned char>(c), 4);
            } else {
                json.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
            }
        }
        json += valid < text.size() ? "\xEF\xBF\xBD" : "";
        text.remove_prefix(std::min(valid + 1, text.size()));
    }
    return json + '"';
}

std::string json_member(std::string_view key, const std::string& value) { return json_string(key) + ": " + value; }

/// On one line or, given the indentation of the opening bracket, one piece a line.
std::string bracketed(std::string_view brackets, const Pieces& pieces, const char* indent = nullptr) {
    const std::string line_start = indent != nullptr && !pieces.empty() ? "\n" + std::string(indent) : "";
    const std::string gap = indent != nullptr ? line_start + "\t" : " ";
    std::string json(1, brackets.front());
    for (const std::string& piece : pieces) {
        const bool is_first = &piece == pieces.data();
        json.append(is_first ? "" : ",").append(is_first && indent == nullptr ? "" : gap).append(piece);
    }
    return json + line_start + brackets.back();
}

std::string json_vector(std::span<const float> vector) {
    Pieces places;
    for (const float component : vector) {
        places.push_back(to_text(component));
    }
    return bracketed("[]", places);
}

std::string json_actor(const Actor& actor) {
    Pieces members{json_member("name", json_string(actor.name))};
    if (actor.is_created) {
        members.push_back(json_member("model", json_string(actor.model)));
    }
    if (actor.is_removed) {
        members.push_back(json_member("removed", "true"));
    }
    if (actor.position) {
        members.push_back(json_member("position", json_vector(*actor.position)));
    }
    if (actor.rotation) {
        members.push_back(json_member("rotation", json_vector(*actor.rotation)));
    }
    return bracketed("{}", members);
}

class SaveWriter {
  public:
    SaveWriter(const Bundle& bundle, const State& state) : bundle_(bundle), state_(state) {}

    std::string write(std::span<const Actor> actors, std::uint64_t dice) {
        Pieces variables;
        Pieces externs;
        for (const VariableId id : state_.variables.ids()) {
            const Variable& variable = bundle_.variables[id];
            if (variable.graph == none<GraphId> && variable.storage != Storage::Let) {
                (variable.storage == Storage::Var ? variables : externs)
                    .push_back(json_member(variable.name, stored(none<InstanceId>, id, state_.variables[id])));
            }
        }
        Pieces seen;
        for (const StepId step : state_.seen) {
            seen.push_back(id_of(step));
        }
        Pieces cast;
        for (const Actor& actor : actors) {
            cast.push_back(json_actor(actor));
        }
        const Pieces owners = instances();
        Pieces frames;
        for (const Frame& each : state_.stack) {
            frames.push_back(frame(each));
        }
        const bool shuffles_text = std::ranges::count(bundle_.forms.rows(), Order::Shuffle, &Form::order) > 0;
        Pieces members{json_member("format", json_string(save_format)),
                       json_member("version", needs_second_ || shuffles_text ? "2" : "1"),
                       json_member("dice", json_string(hex_digits(dice, 16))),
                       json_member("variables", bracketed("{}", variables, "\t")),
                       json_member("externs", bracketed("{}", externs, "\t")),
                       json_member("seen", bracketed("[]", seen)),
                       json_member("instances", bracketed("[]", owners, "\t")),
                       json_member("actors", bracketed("[]", cast, "\t")),
                       json_member("stack", bracketed("[]", frames, "\t"))};
        if (shuffles_text && state_.luck) {
            members.push_back(json_member("luck", json_string(hex_digits(*state_.luck, 16))));
        }
        return bracketed("{}", members, "") + "\n";
    }

  private:
    struct Kept {
        Pieces overrides;
        Pieces locals;
        Pieces visits;
        Pieces onces;
        Pieces picks;
        Pieces turns;
        std::size_t position = 0;
    };

    std::string id_of(StepId step) const { return json_string(bundle_.spell(bundle_.steps[step].id)); }

    std::string value(const Value& held) {
        if (const auto* set = std::get_if<SetValue>(&held)) {
            needs_second_ = true;
            Pieces names;
            for (const std::uint32_t index : set->cases) {
                names.push_back(json_string(bundle_.enums[set->type].cases[index].name));
            }
            return bracketed("{}", {json_member("cases", bracketed("[]", names))});
        }
        if (const auto* vec2 = std::get_if<Vec2>(&held)) {
            return json_vector(*vec2);
        }
        if (const auto* vec3 = std::get_if<Vec3>(&held)) {
            return json_vector(*vec3);
        }
        if (const auto* link = std::get_if<Link>(&held)) {
            return json_string(full_name(bundle_, *link));
        }
        if (const auto* text = std::get_if<TextId>(&held)) {
            return bracketed("{}", {json_member("text", json_string(bundle_.spell(bundle_.texts[*text].id))),
                                    json_member("words", json_string(to_text(bundle_, held)))});
        }
        if (const auto* number = std::get_if<float>(&held); number != nullptr && !std::isfinite(*number)) {
            return bracketed("{}", {json_member("number", json_string(to_text(*number)))});
        }
        if (std::holds_alternative<EnumValue>(held)) {
            return bracketed("{}", {json_member("case", json_string(to_text(bundle_, held)))});
        }
        return std::holds_alternative<std::string>(held) ? json_string(as<std::string>(held)) : to_text(bundle_, held);
    }

    std::string stored(InstanceId instance, VariableId id, const Value& held) {
        return worded(held, stored_wording(state_, instance, id, held));
    }

    /// A finished string is saved in every locale, so that the player can still switch after loading.
    std::string worded(const Value& held, const SharedWording& wording) {
        Pieces translations;
        bool differs = false;
        for (const LocaleId locale : wording ? wording->translated.ids() : IdRange<LocaleId>{}) {
            if (const std::string& name = bundle_.locales[raw(locale)].name; name != pseudo_locale) {
                translations.push_back(json_member(name, json_string(wording->in(locale))));
                differs = differs || wording->in(locale) != wording->source;
            }
        }
        return differs ? bracketed("{}", {json_member("text", json_string("")), json_member("words", value(held)),
                                          json_member("translations", bracketed("{}", translations))})
                       : value(held);
    }

    const KeyedInstance* keyed(InstanceId id) const {
        return bundle_.instances.contains(id) ? nullptr : &state_.keyed[raw(id) - bundle_.instances.size()];
    }

    const Link* keyed_link(const Value& held) const {
        const auto* link = std::get_if<Link>(&held);
        return link != nullptr && link->is_place() && link->instance != none<InstanceId> &&
                       keyed(link->instance) != nullptr
                   ? link
                   : nullptr;
    }

    void keep_for_run(InstanceId instance) {
        if (kept_.try_emplace(instance).second && keyed(instance) != nullptr) {
            for (const SceneValue& given : keyed(instance)->values) {
                kept_[instance].overrides.push_back(
                    json_member(override_name(bundle_, given.step, given.target), value(given.value)));
            }
        }
    }

    std::string turn(const Form& form, const Position& position) {
        needs_second_ = true;
        Pieces shown;
        for (const std::int32_t part : position.shown) {
            shown.push_back(std::to_string(part));
        }
        Pieces members{json_member("shown", bracketed("[]", shown))};
        if (position.rounds != 0) {
            members.push_back(json_member("rounds", std::to_string(position.rounds)));
        }
        return json_member(form_key(bundle_.spell(form.id), form.number), bracketed("{}", members));
    }

    std::string arguments_of(const Node& node, const Arguments& arguments) {
        needs_second_ = true;
        Pieces members;
        for (const ParameterId id : node.parameters) {
            const OwnParameter& parameter = bundle_.parameters[id];
            const Value& held = arguments.values[parameter.position];
            const Link* link = keyed_link(held);
            members.push_back(json_member(
                parameter.name,
                link != nullptr ? bracketed("{}", {json_member("in", std::to_string(kept_.at(link->instance).position)),
                                                   json_member("node", json_string(bundle_.nodes[link->node].name))})
                                : worded(held, parameter.position < arguments.wordings.size()
                                                   ? arguments.wordings[parameter.position]
                                                   : nullptr)));
        }
        return bracketed("{}", members);
    }

    void gather() {
        // Overrides belong to the scene, which gives them again at each start. Only a run under way needs them kept.
        for (const Frame& each : state_.stack) {
            keep_for_run(each.instance);
        }
        for (const Arguments& arguments : state_.arguments) {
            for (const Value& given : arguments.values) {
                if (const Link* link = keyed_link(given)) {
                    keep_for_run(link->instance);
                }
            }
        }
        for (const auto& [key, position] : state_.positions.items()) {
            kept_[key.first].turns.push_back(turn(bundle_.forms[key.second], position));
        }
        for (const auto& [key, held] : state_.locals.items()) {
            kept_[key.first].locals.push_back(
                json_member(bundle_.variables[key.second].name, stored(key.first, key.second, held)));
        }
        for (const auto& [key, count] : state_.visits.items()) {
            kept_[key.first].visits.push_back(json_member(bundle_.nodes[key.second].name, std::to_string(count)));
        }
        for (const auto& item : state_.spent.items()) {
            kept_[item.first.first].onces.push_back(id_of(item.first.second));
        }
        for (const auto& [key, count] : state_.picks.items()) {
            needs_second_ = needs_second_ || !bundle_.dialect_of(bundle_.node_of(key.second)).picks_by_saliency;
            kept_[key.first].picks.push_back(id_of(key.second) + ": " + std::to_string(count));
        }
    }

    Pieces instances() {
        gather();
        Pieces rows;
        for (auto& [id, kept] : kept_) {
            const InstanceId base = base_of(bundle_, state_, id);
            const GraphId graph = bundle_.instances[base].graph;
            Pieces members{json_member("graph", json_string(bundle_.name_of(graph)))};
            if (raw(base) != raw(graph)) {
                members.push_back(json_member("instance", json_string(bundle_.instances[base].name)));
            }
            if (keyed(id) != nullptr) {
                members.push_back(json_member("key", json_string(keyed(id)->key)));
            }
            const auto add = [&members](std::string_view key, std::string_view brackets, const Pieces& pieces) {
                if (!pieces.empty()) {
                    members.push_back(json_member(key, bracketed(brackets, pieces)));
                }
            };
            add("overrides", "{}", kept.overrides);
            add("locals", "{}", kept.locals);
            add("visits", "{}", kept.visits);
            add("onces", "[]", kept.onces);
            add("picks", "{}", kept.picks);
            add("turns", "{}", kept.turns);
            kept.position = rows.size();
            rows.push_back(bracketed("{}", members));
        }
        return rows;
    }

    std::string frame(const Frame& at) {
        Pieces members{json_member("in", std::to_string(kept_.at(at.instance).position)),
                       json_member("node", json_string(bundle_.nodes[at.node].name))};
        if (const auto depth = static_cast<std::size_t>(&at - state_.stack.data());
            depth < state_.arguments.size() && !state_.arguments[depth].values.empty()) {
            members.push_back(json_member("arguments", arguments_of(bundle_.nodes[at.node], state_.arguments[depth])));
        }
        if (&at != &state_.stack.back()) {
            members.push_back(json_member("play", id_of(at.step)));
        } else if (state_.last == at.step && bundle_.steps[at.step].action == Action::Line) {
            members.push_back(json_member("after", id_of(at.step)));
            members.push_back(json_member("again", "true"));
        } else if (state_.last == at.step) {
            const MenuName name = name_menu(bundle_, at.step);
            Pieces options;
            for (const std::string& option : name.options) {
                options.push_back(json_string(option));
            }
            members.push_back(json_member("menu", bracketed("[]", options)));
            if (name.twins != 1) {
                members.push_back(json_member("twin", std::to_string(name.twin)));
                members.push_back(json_member("twins", std::to_string(name.twins)));
            }
        } else if (state_.last != none<StepId>) {
            members.push_back(json_member("after", id_of(state_.last)));
        }
        return bracketed("{}", members);
    }

    const Bundle& bundle_;
    const State& state_;
    std::map<InstanceId, Kept> kept_;
    bool needs_second_ = false;
};

} // namespace

std::string write_save(const Bundle& bundle, const State& state, std::span<const Actor> actors, std::uint64_t dice) {
    return SaveWriter(bundle, state).write(actors, dice);
}

} // namespace plotc
