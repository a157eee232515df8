// JSON to a playthrough, under a bundle that may be later than the save's. A save of the wrong shape is refused whole;
// a well-formed part that the bundle has no room for is left out and reported.
#include "runtime/arguments.hpp"
#include "runtime/finder.hpp"
#include "runtime/overrides.hpp"
#include "runtime/route.hpp"
#include "runtime/save_json.hpp"
#include "runtime/save_values.hpp"
#include "runtime/saved_game.hpp"
#include "runtime/wording_maker.hpp"

#include <charconv>

namespace plotc {
namespace saved {
namespace {

std::uint64_t read_dice(const Json& save, const char* key) {
    const std::string& digits = string_at(save, key);
    std::uint64_t dice = 0;
    const char* stop = digits.data() + digits.size();
    if (digits.size() != 16 || std::from_chars(digits.data(), stop, dice, 16).ptr != stop) {
        refuse_member(key);
    }
    return dice;
}

Position read_position(const Json& row) {
    Position position;
    for (const Json& part : member(row, "shown", Json::value_t::array)) {
        position.shown.push_back(static_cast<std::int32_t>(count_of(part, "shown")));
    }
    if (position.shown.size() > max_parts) {
        refuse_member("shown");
    }
    position.rounds = row.contains("rounds") ? static_cast<std::int32_t>(count_at(row, "rounds")) : 0;
    return position;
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
    SaveReader(const Bundle& bundle, SaveFinder& finder, const State& current)
        : bundle_(bundle), finder_(finder), state_(out_.state), values_(bundle, finder, out_) {
        state_ = initial_state(bundle);
        begin_translating(bundle, state_);
        for (const VariableId id : bundle.variables.ids()) {
            if (bundle.variables[id].storage != Storage::Var) {
                state_.variables[id] = current.variables[id];
            }
        }
    }

    SavedGame read(const Json& save) {
        out_.dice = read_dice(save, "dice");
        state_.luck = save.contains("luck") ? read_dice(save, "luck") : out_.dice;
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
        std::string graph; ///< As the save names it.
        bool is_plain_graph = false;
    };

    struct SavedFrame {
        const Owner* owner = nullptr;
        std::string name;
        Link node;                  ///< Where the node of that name is now; no place if it is gone.
        StepId step = none<StepId>; ///< It may be in another node.
        const Json* row = nullptr;  ///< The one that holds the arguments for `node`.
    };

    void lose(Loss::Of what, const std::string& name, const std::string& before, const std::string& after) {
        out_.report.losses.push_back({what, name, before + "`" + name + "`" + after});
    }

    GraphId graph_of(InstanceId id) const {
        return id == none<InstanceId> ? none<GraphId> : bundle_.instances[base_of(bundle_, state_, id)].graph;
    }

    void read_variable(InstanceId owner, const std::string& name, const std::string& shown, const Json& value) {
        try {
            const std::optional<VariableId> id = finder_.variable(graph_of(owner), name);
            if (!id || bundle_.variables[*id].storage == Storage::Let ||
                bundle_.variables[*id].storage == Storage::Param) {
                throw Fault("the story no longer stores it");
            }
            const Variable& variable = bundle_.variables[*id];
            Value held = fit(bundle_, values_.read(value, variable.type, shown), variable.type, variable.name);
            if (value.contains("translations") && std::holds_alternative<std::string>(held)) {
                state_.wordings.at(owner, *id) =
                    values_.read_wording(as<std::string>(held), object_at(value, "translations"));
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
                given.value = fit_override(
                    bundle_, graph, given.step, given.target,
                    values_.read(value, override_type(bundle_, given.step, given.target), keyed.key + "." + name));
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
            return {id.value_or(none<InstanceId>), base, graph, !row.contains("instance")};
        }
        // What a key has done belongs to its graph, whichever instance it took its values from.
        if (!id && (id = finder_.instance(graph))) {
            lose(Loss::Of::Instance, base, "", " is gone, so its overrides no longer apply");
        }
        return {id ? read_keyed(row, *id) : none<InstanceId>, string_at(row, "key"), graph};
    }

    std::optional<Link> find_node(const Owner& owner, const std::string& name) {
        return finder_.place(state_, owner.id, owner.is_plain_graph, owner.graph, name);
    }

    void read_instance(const Json& row) {
        const Owner& owner = owners_.emplace_back(find_owner(row));
        std::vector<Loss>& losses = out_.report.losses;
        const std::size_t earlier_losses = losses.size();
        if (owner.id != none<InstanceId>) {
            for (const auto& [name, value] : object_at(row, "locals")) {
                read_variable(owner.id, name, owner.name + "." + name, value);
            }
        }
        read_variety(owner, row);
        for (const auto& [name, count] : object_at(row, "visits")) {
            read_visits(owner, name, count_of(count, "visits"));
        }
        for (const Json& once : array_at(row, "onces")) {
            read_once(owner, string_of(once, "onces"));
        }
        // A graph that is gone loses nothing if other graphs have taken over all that it had.
        if (owner.id == none<InstanceId> &&
            (!owner.is_plain_graph || row.contains("locals") || losses.size() > earlier_losses)) {
            losses.resize(earlier_losses);
            lose(Loss::Of::Instance, owner.name, "what was saved for ", " is dropped: its graph or instance is gone");
        }
    }

    /// These only keep words from repeating, so nothing is lost with a member or a form that is gone.
    void read_variety(const Owner& owner, const Json& row) {
        for (const auto& [id, count] : object_at(row, "picks")) {
            const auto picks = static_cast<std::int32_t>(count_of(count, "picks"));
            for (const StepId step : finder_.steps(id, Role::Choice)) {
                if (const auto runner = finder_.runner(state_, owner.id, owner.is_plain_graph, step)) {
                    state_.picks.at(*runner, step) = picks;
                }
            }
        }
        for (const auto& [key, saved] : object_at(row, "turns")) {
            const Position position = read_position(saved);
            for (const FormId form : finder_.forms(key)) {
                // A form follows its statement to another graph. One in a declaration has no statement.
                const std::vector<StepId> steps = finder_.steps(bundle_.spell(bundle_.forms[form].id), Role::Any);
                const InstanceId runner = steps.empty()
                                              ? owner.id
                                              : finder_.runner(state_, owner.id, owner.is_plain_graph, steps.front())
                                                    .value_or(none<InstanceId>);
                if (runner != none<InstanceId>) {
                    state_.positions.at(runner, form) = position;
                }
            }
        }
    }

    void read_once(const Owner& owner, const std::string& id) {
        bool is_kept = false;
        for (const StepId step : finder_.steps(id, Role::Once)) {
            if (const auto runner = finder_.runner(state_, owner.id, owner.is_plain_graph, step)) {
                state_.spent.at(*runner, step) = is_kept = true;
            }
        }
        if (!is_kept) {
            lose(Loss::Of::Once, id, "the `[once]` ", " was spent in `" + owner.name + "`, and is gone");
        }
    }

    void read_visits(const Owner& owner, const std::string& name, std::size_t count) {
        if (const std::optional<Link> found = find_node(owner, name)) {
            std::int32_t& sum = state_.visits.at(found->instance, found->node); // Two nodes may have become one.
            sum += std::min(static_cast<std::int32_t>(count), std::numeric_limits<std::int32_t>::max() - sum);
        } else {
            lose(Loss::Of::Visits, owner.name + "." + name, "the visits of ", " are dropped: the node is gone");
        }
    }

    /// A command that has taken a line's place is not given again.
    bool asks_again(const Json& row, StepId step) const {
        return row.contains("again") && member(row, "again", Json::value_t::boolean).get<bool>() &&
               bundle_.steps[step].action == Action::Line;
    }

    /// The step that a frame names, or its node's first if it names none.
    std::optional<StepId> find_step(const Json& row, NodeId node, bool is_innermost) {
        if (!is_innermost || row.contains("after")) {
            const std::vector<StepId> steps = finder_.steps(string_at(row, is_innermost ? "after" : "play"),
                                                            is_innermost ? Role::Passed : Role::Play);
            if (steps.empty()) {
                return std::nullopt;
            }
            // Of the parts of a line that was split, all have been read, or all are to be shown again.
            const bool takes_first = is_innermost && asks_again(row, steps.front()) &&
                                     bundle_.node_of(steps.front()) == bundle_.node_of(steps.back());
            return takes_first ? steps.front() : steps.back();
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

    /// Throws Fault.
    Value read_argument(const Json& value, const OwnParameter& parameter) {
        if (parameter.type.kind != Kind::Link) {
            return values_.read(value, parameter.type, parameter.name);
        }
        std::optional<Link> link;
        if (value == "END" || value == "RETURN") {
            link = Link{none<InstanceId>, value == "END" ? end_node : return_node};
        } else if (value.is_string()) {
            link = finder_.link(string_of(value, "arguments"));
        } else if (value.contains("node") && count_at(value, "in") < owners_.size()) {
            link = find_node(owners_[count_at(value, "in")], string_at(value, "node"));
        }
        if (!link) {
            throw Fault("its link is gone");
        }
        return *link;
    }

    /// Gives the frame that is about to be pushed its arguments, each by its name or else from its default.
    bool restore_arguments(const Json::object_t& saved, Link place) {
        Arguments arguments;
        try {
            for (const ParameterId id : bundle_.nodes[place.node].parameters) {
                const OwnParameter& parameter = bundle_.parameters[id];
                auto found = saved.find(parameter.name);
                for (const std::string& former : parameter.former_names) {
                    found = found == saved.end() ? saved.find(former) : found;
                }
                const bool is_saved = found != saved.end();
                arguments.values.push_back(is_saved ? read_argument(found->second, parameter)
                                                    : default_of(bundle_, state_, place, parameter));
                const auto* words = std::get_if<std::string>(&arguments.values.back());
                arguments.wordings.push_back(
                    is_saved && words != nullptr && found->second.contains("translations")
                        ? values_.read_wording(*words, object_at(found->second, "translations"))
                        : nullptr);
            }
            arguments = bind_arguments(bundle_, state_, place, std::move(arguments));
        } catch (const Fault&) {
            return false;
        }
        state_.arguments.resize(state_.stack.size());
        state_.arguments.push_back(std::move(arguments));
        return true;
    }

    /// For the last of `frames`. A step that is now in the node of an outer one gets that node's arguments.
    bool push_frame(std::span<const SavedFrame> frames, StepId step) {
        const Owner& owner = *frames.back().owner;
        const NodeId node = bundle_.node_of(step);
        const auto home = std::find_if(frames.rbegin(), frames.rend(),
                                       [&](const SavedFrame& each) { return each.node.node == node; });
        const Json& row = *(home != frames.rend() ? *home : frames.back()).row;
        const std::optional<InstanceId> runner = finder_.runner(state_, owner.id, owner.is_plain_graph, step);
        if (!runner || missing_param(bundle_, state_, *runner) || state_.stack.size() > max_nested_plays ||
            !restore_arguments(object_at(row, "arguments"), {*runner, node})) {
            return false;
        }
        state_.stack.push_back({*runner, node, step});
        return true;
    }

    /// A step that has moved to another node gets the Plays that lead there, and drops those that it has left.
    bool restore_frame(std::span<const SavedFrame> frames, Caller caller) {
        const SavedFrame& frame = frames.back();
        if (frame.step == none<StepId>) {
            return false;
        }
        const auto [found, route] = find_route(bundle_, frame.node.node, caller, bundle_.node_of(frame.step));
        // The game can start any node, so the outermost frame needs no route.
        if (found == RouteSearch::Found::Several || (found == RouteSearch::Found::None && !state_.stack.empty())) {
            return false;
        }
        if (route.leaves != Route::Leaves::NoPlay) {
            state_.stack.resize(route.leaves == Route::Leaves::LastPlay ? state_.stack.size() - 1 : 0);
        }
        return std::ranges::all_of(route.plays, [&](StepId play) { return push_frame(frames, play); }) &&
               push_frame(frames, frame.step);
    }

    /// Whether the Play of `outer` has given way to the statements that it played.
    bool is_written_out(const SavedFrame& outer, const SavedFrame& inner) const {
        return outer.step == none<StepId> && inner.step != none<StepId> &&
               bundle_.node_of(inner.step) == outer.node.node &&
               (inner.owner != outer.owner || inner.name != outer.name);
    }

    void read_stack(const Json::array_t& rows) {
        std::vector<SavedFrame> frames;
        for (const Json& row : rows) {
            if (count_at(row, "in") >= owners_.size() || rows.size() > max_nested_plays + 1) {
                refuse_member("stack");
            }
            SavedFrame frame{&owners_[count_at(row, "in")], string_at(row, "node"), {}, none<StepId>, &row};
            frame.node = find_node(*frame.owner, frame.name).value_or(Link{});
            frame.step = find_step(row, frame.node.node, &row == &rows.back()).value_or(none<StepId>);
            frames.push_back(std::move(frame));
        }
        Caller caller;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            if (i + 1 < frames.size() && is_written_out(frames[i], frames[i + 1])) {
                frames[i + 1].node = frames[i].node;
                frames[i + 1].row = frames[i].row;
            } else if (restore_frame(std::span(frames).first(i + 1), caller)) {
                caller = {frames[i].step, frames[i].node.node};
            } else {
                drop_run(frames[i], frames.front().node);
                return;
            }
        }
        if (!rows.empty() && (rows.back().contains("after") || rows.back().contains("menu"))) {
            StepId& step = state_.stack.back().step;
            state_.last = step;
            step = rows.back().contains("after") && !asks_again(rows.back(), step) ? bundle_.steps[step].next : step;
        }
    }

    void drop_run(const SavedFrame& lost, Link outermost) {
        lose(Loss::Of::Place, lost.owner->name + "." + lost.name, "the saved place in ",
             " is gone, so the run cannot go on from there");
        state_.stack.clear();
        state_.arguments.clear();
        out_.actors.clear();
        if (outermost.is_place() && !missing_param(bundle_, state_, outermost.instance) &&
            !bundle_.required_parameter(outermost.node)) {
            out_.report.restart = outermost;
        }
    }

    const Bundle& bundle_;
    SaveFinder& finder_;
    SavedGame out_;
    State& state_;
    ValueReader values_;
    std::vector<Owner> owners_;
    std::map<std::pair<std::string, GraphId>, InstanceId> keys_;
};

} // namespace
} // namespace saved

SavedGame read_save(const Bundle& bundle, const State& current, std::string_view json) {
    SaveFinder finder(bundle);
    return read_save(bundle, finder, current, json);
}

SavedGame read_save(const Bundle& bundle, SaveFinder& finder, const State& current, std::string_view json) {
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
    return saved::SaveReader(bundle, finder, current).read(save);
}

} // namespace plotc
