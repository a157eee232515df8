// JSON to a playthrough, under a bundle that may be later than the save's. A save of the wrong shape is refused whole;
// a well-formed part that the bundle has no room for is left out and reported.
#include "runtime/finder.hpp"
#include "runtime/overrides.hpp"
#include "runtime/save_json.hpp"
#include "runtime/saved_game.hpp"
#include "runtime/wording_maker.hpp"

#include <charconv>

namespace plotc {
namespace saved {
namespace {

std::uint64_t read_dice(const Json& save) {
    const std::string& digits = string_at(save, "dice");
    std::uint64_t dice = 0;
    const char* stop = digits.data() + digits.size();
    if (digits.size() != 16 || std::from_chars(digits.data(), stop, dice, 16).ptr != stop) {
        refuse_member("dice");
    }
    return dice;
}

Actor read_actor(const Json& row) {
    Actor actor{string_at(row, "name"), row.contains("model")};
    actor.model = actor.is_created ? string_at(row, "model") : "";
    actor.is_removed = row.contains("removed") && member(row, "removed", Json::value_t::boolean).get<bool>();
    for (const auto& [key, field] : {std::pair("position", &actor.position), std::pair("rotation", &actor.rotation)}) {
        *field = row.contains(key) ? vector_of<Vec3>(row[key]) : std::nullopt;
        if (row.contains(key) && !*field) {
            refuse_member(key);
        }
    }
    return actor;
}

class SaveReader {
  public:
    SaveReader(const Bundle& bundle, const State& current) : bundle_(bundle), finder_(bundle), state_(out_.state) {
        state_ = initial_state(bundle);
        begin_translating(bundle, state_);
        for (const VariableId id : bundle.variables.ids()) {
            if (bundle.variables[id].storage != Storage::Var) {
                state_.variables[id] = current.variables[id];
            }
        }
    }

    SavedGame read(const Json& save) {
        out_.dice = read_dice(save);
        member(save, "variables", Json::value_t::object);
        member(save, "instances", Json::value_t::array);
        member(save, "stack", Json::value_t::array);
        for (const auto& [name, value] : object_at(save, "externs")) {
            read_variable(none<InstanceId>, name, name, value);
        }
        out_.report.losses.clear(); // The game owns those values, and still has them.
        for (const auto& [name, value] : object_at(save, "variables")) {
            read_variable(none<InstanceId>, name, name, value);
        }
        for (const Json& id : array_at(save, "seen")) {
            read_seen(string_of(id, "seen"));
        }
        std::ranges::sort(state_.seen);
        state_.seen.erase(std::unique(state_.seen.begin(), state_.seen.end()), state_.seen.end());
        for (const Json& row : array_at(save, "instances")) {
            read_instance(row);
        }
        for (const Json& row : array_at(save, "actors")) {
            out_.actors.push_back(read_actor(row));
        }
        read_stack(array_at(save, "stack"));
        return std::move(out_);
    }

  private:
    struct Owner {
        InstanceId id = none<InstanceId>;
        std::string name;
        bool is_plain_graph = false;
    };

    void lose(Loss::Of what, const std::string& name, const std::string& before, const std::string& after) {
        out_.report.losses.push_back({what, name, before + "`" + name + "`" + after});
    }

    GraphId graph_of(InstanceId id) const {
        return id == none<InstanceId> ? none<GraphId> : bundle_.instances[base_of(bundle_, state_, id)].graph;
    }

    /// The story's own text, so that it is in the present language; failing that, the words that were saved.
    Value read_text(const Json& value, const Type& type) {
        const std::string& words = string_at(value, "words");
        const std::optional<TextId> text = finder_.text(string_at(value, "text"));
        try {
            if (text && type.kind == Kind::Text) {
                to_text(bundle_, *text);
                return *text;
            }
        } catch (const Fault&) {
            return words; // It has placeholders now.
        }
        return words;
    }

    /// Throws Fault.
    Value read_value(const Json& value, const Type& type) {
        std::optional<Value> read;
        if (value.is_boolean()) {
            read = value.get<bool>();
        } else if (value.is_number()) {
            const std::optional<std::int32_t> whole = int_of(value);
            read = whole ? Value(*whole) : Value(value.get<float>());
        } else if (value.is_string()) {
            const auto& text = value.get_ref<const std::string&>();
            const std::optional<Link> link = type.kind == Kind::Link ? finder_.link(text) : std::nullopt;
            read = link ? Value(*link) : Value(text);
        } else if (const std::optional<Vec2> vec2 = vector_of<Vec2>(value)) {
            read = *vec2;
        } else if (const std::optional<Vec3> vec3 = vector_of<Vec3>(value)) {
            read = *vec3;
        } else if (value.contains("number")) {
            const std::string& name = string_at(value, "number");
            const float endless = std::numeric_limits<float>::infinity();
            read =
                name == "NaN" ? std::numeric_limits<float>::quiet_NaN() : (name.starts_with('-') ? -endless : endless);
        } else if (value.contains("text")) {
            read = read_text(value, type);
        } else if (value.contains("case") && type.kind == Kind::Enum) {
            const std::string& name = string_at(value, "case");
            const std::optional<EnumValue> found = finder_.enum_case(EnumId{type.which}, name);
            if (!found) {
                throw Fault("`" + bundle_.spell(type) + "` has no case named `" + name + "`");
            }
            read = *found;
        }
        if (!read) {
            throw Fault("it is not of type " + bundle_.spell(type));
        }
        return *read;
    }

    /// The save may be from a bundle with other locales.
    SharedWording read_wording(const std::string& source, const Json::object_t& translations) const {
        Wording wording{source};
        for (LocaleId locale : state_.fallbacks.ids()) {
            while (locale != none<LocaleId> && !translations.contains(bundle_.locales[raw(locale)].name)) {
                locale = state_.fallbacks[locale];
            }
            wording.translated.add({locale == none<LocaleId>
                                        ? source
                                        : string_of(translations.at(bundle_.locales[raw(locale)].name), "translations"),
                                    locale});
        }
        return std::make_shared<const Wording>(std::move(wording));
    }

    void read_variable(InstanceId owner, const std::string& name, const std::string& shown, const Json& value) {
        try {
            const std::optional<VariableId> id = finder_.variable(graph_of(owner), name);
            if (!id || bundle_.variables[*id].storage == Storage::Let ||
                bundle_.variables[*id].storage == Storage::Param) {
                throw Fault("the story no longer stores it");
            }
            const Variable& variable = bundle_.variables[*id];
            Value held = fit(bundle_, read_value(value, variable.type), variable.type, variable.name);
            if (value.contains("translations") && std::holds_alternative<std::string>(held)) {
                state_.wordings.at(owner, *id) = read_wording(as<std::string>(held), object_at(value, "translations"));
            }
            (owner == none<InstanceId> ? state_.variables[*id] : state_.locals.at(owner, *id)) = std::move(held);
        } catch (const Fault& fault) {
            lose(Loss::Of::Variable, shown, "the saved value of ", std::string(" is dropped: ") + fault.what());
        }
    }

    void read_seen(const std::string& id) {
        const std::vector<StepId> steps = finder_.steps(id, Role::Watched);
        state_.seen.insert(state_.seen.end(), steps.begin(), steps.end());
        if (finder_.steps(id, Role::Any).empty()) {
            lose(Loss::Of::Seen, id, "the line ", " was seen, and is gone");
        }
    }

    SceneValue find_target(GraphId graph, const std::string& name) {
        const std::size_t dot = name.find('.');
        if (dot == std::string::npos) {
            if (const auto id = finder_.variable(graph, name); id && bundle_.variables[*id].storage == Storage::Param) {
                return {none<StepId>, raw(*id)};
            }
            throw Fault("there is no such param");
        }
        for (const StepId step : finder_.steps(name.substr(0, dot), Role::Command)) {
            const std::vector<Parameter>& all = bundle_.commands[bundle_.steps[step].command()].parameters;
            const auto found = std::ranges::find(all, name.substr(dot + 1), &Parameter::name);
            if (found != all.end() && found->exposed && bundle_.nodes[bundle_.node_of(step)].graph == graph) {
                return {step, static_cast<std::uint32_t>(found - all.begin())};
            }
        }
        throw Fault("there is no such exposed argument");
    }

    InstanceId read_keyed(const Json& row, InstanceId base) {
        KeyedInstance keyed{string_at(row, "key"), base};
        const GraphId graph = graph_of(base);
        for (const auto& [name, value] : object_at(row, "overrides")) {
            try {
                SceneValue given = find_target(graph, name);
                given.value = fit_override(bundle_, graph, given.step, given.target,
                                           read_value(value, override_type(bundle_, given.step, given.target)));
                keyed.values.push_back(std::move(given));
            } catch (const Fault& fault) {
                lose(Loss::Of::Override, keyed.key + "." + name, "the override ",
                     std::string(" is dropped: ") + fault.what());
            }
        }
        const auto place =
            keys_.try_emplace({keyed.key, graph}, make_id<InstanceId>(bundle_.instances.size() + keys_.size()));
        if (place.second) {
            state_.keyed.push_back(std::move(keyed));
        }
        return place.first->second;
    }

    Owner find_owner(const Json& row) {
        const std::string& graph = string_at(row, "graph");
        const std::string& base = row.contains("instance") ? string_at(row, "instance") : graph;
        std::optional<InstanceId> id = finder_.instance(base);
        if (!row.contains("key")) {
            return {id.value_or(none<InstanceId>), base, !row.contains("instance")};
        }
        // What a key has done belongs to its graph, whichever instance it took its values from.
        if (!id && (id = finder_.instance(graph))) {
            lose(Loss::Of::Instance, base, "", " is gone, so its overrides no longer apply");
        }
        return {id ? read_keyed(row, *id) : none<InstanceId>, string_at(row, "key")};
    }

    void read_instance(const Json& row) {
        const Owner& owner = owners_.emplace_back(find_owner(row));
        if (owner.id == none<InstanceId>) {
            lose(Loss::Of::Instance, owner.name, "what was saved for ", " is dropped: its graph or instance is gone");
        } else {
            for (const auto& [name, value] : object_at(row, "locals")) {
                read_variable(owner.id, name, owner.name + "." + name, value);
            }
            for (const auto& [name, count] : object_at(row, "visits")) {
                read_visits(owner, name, count_of(count, "visits"));
            }
            // These only spread a group's picks, so nothing is lost with a member that is gone.
            for (const auto& [id, count] : object_at(row, "picks")) {
                const auto picks = static_cast<std::int32_t>(count_of(count, "picks"));
                for (const StepId step : finder_.steps(id, Role::Choice)) {
                    state_.picks.at(owner.id, step) = picks;
                }
            }
        }
        for (const Json& once : array_at(row, "onces")) {
            bool is_kept = false;
            for (const StepId step : finder_.steps(string_of(once, "onces"), Role::Once)) {
                if (const auto runner = finder_.runner(state_, owner.id, owner.is_plain_graph, step)) {
                    state_.spent.at(*runner, step) = is_kept = true;
                }
            }
            if (!is_kept && owner.id != none<InstanceId>) {
                lose(Loss::Of::Once, string_of(once, "onces"), "the `[once]` ",
                     " was spent in `" + owner.name + "`, and is gone");
            }
        }
    }

    void read_visits(const Owner& owner, const std::string& name, std::size_t count) {
        if (const std::optional<NodeId> node = finder_.node(graph_of(owner.id), name)) {
            std::int32_t& sum = state_.visits.at(owner.id, *node); // Two nodes may have become one.
            sum += std::min(static_cast<std::int32_t>(count), std::numeric_limits<std::int32_t>::max() - sum);
        } else {
            lose(Loss::Of::Visits, owner.name + "." + name, "the visits of ", " are dropped: the node is gone");
        }
    }

    /// The step that a frame names, or its node's first if it names none.
    std::optional<StepId> find_step(const Json& row, NodeId node, bool is_innermost) {
        if (!is_innermost || row.contains("after")) {
            const std::vector<StepId> steps = finder_.steps(string_at(row, is_innermost ? "after" : "play"),
                                                            is_innermost ? Role::Passed : Role::Play);
            // Of the parts of a line that was split, all have been read.
            return steps.empty() ? std::nullopt : std::optional(steps.back());
        }
        if (row.contains("menu")) {
            MenuName name;
            for (const Json& option : array_at(row, "menu")) {
                name.options.push_back(string_of(option, "menu"));
            }
            if (row.contains("twins")) {
                name.twin = count_at(row, "twin");
                name.twins = count_at(row, "twins");
            }
            return finder_.menu(node, name);
        }
        if (row.contains("play")) {
            refuse_member("stack");
        }
        return node != none<NodeId> ? std::optional(bundle_.nodes[node].steps.first) : std::nullopt;
    }

    void read_stack(const Json::array_t& rows) {
        std::optional<Link> outermost;
        bool is_lost = false;
        for (const Json& row : rows) {
            if (count_at(row, "in") >= owners_.size() || rows.size() > max_nested_plays + 1) {
                refuse_member("stack");
            }
            const Owner& owner = owners_[count_at(row, "in")];
            const std::string& name = string_at(row, "node");
            const NodeId node = owner.id == none<InstanceId>
                                    ? none<NodeId>
                                    : finder_.node(graph_of(owner.id), name).value_or(none<NodeId>);
            if (&row == rows.data() && node != none<NodeId> && !missing_param(bundle_, state_, owner.id)) {
                outermost = Link{owner.id, node};
            }
            const bool is_innermost = &row == &rows.back();
            const std::optional<StepId> step = find_step(row, node, is_innermost);
            const auto runner = step ? finder_.runner(state_, owner.id, owner.is_plain_graph, *step) : std::nullopt;
            if (step && runner && !missing_param(bundle_, state_, *runner)) {
                const bool is_after = is_innermost && row.contains("after");
                state_.stack.push_back({*runner, bundle_.node_of(*step), is_after ? bundle_.steps[*step].next : *step});
                state_.last = is_after || row.contains("menu") ? *step : none<StepId>;
            } else if (!std::exchange(is_lost, true)) {
                lose(Loss::Of::Place, owner.name + "." + name, "the saved place in ",
                     " is gone, so the run cannot go on from there");
            }
        }
        if (is_lost) {
            state_.stack.clear();
            out_.actors.clear();
            out_.report.restart = outermost;
        }
    }

    const Bundle& bundle_;
    SaveFinder finder_;
    SavedGame out_;
    State& state_;
    std::vector<Owner> owners_;
    std::map<std::pair<std::string, GraphId>, InstanceId> keys_;
};

} // namespace
} // namespace saved

SavedGame read_save(const Bundle& bundle, const State& current, std::string_view json) {
    const saved::Json save = saved::Json::parse(json, nullptr, false);
    if (save.is_discarded()) {
        throw SaveError("this is not a plotc save, or it is damaged: it is not valid JSON");
    }
    if (!save.contains("format") || !save["format"].is_string() || saved::string_at(save, "format") != save_format) {
        throw SaveError("this is not a plotc save");
    }
    const std::size_t version = saved::count_at(save, "version");
    if (version > save_version) {
        throw SaveError("the save is in format " + std::to_string(version) + ", newer than this version reads (" +
                        std::to_string(save_version) + "); update plotc and its runtime");
    }
    if (version == 0) {
        saved::refuse_member("version");
    }
    return saved::SaveReader(bundle, current).read(save);
}

} // namespace plotc
