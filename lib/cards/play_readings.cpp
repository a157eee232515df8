#include "cards/play_readings.hpp"

#include "cards/names.hpp"
#include "cards/play_log.hpp"

namespace plotc::cards {
namespace {

/// It answers for the game as the take does, and leaves the story's dice alone.
class ReadingHost final : public Host {
  public:
    explicit ReadingHost(const Take& take) : take_(take) {}

    std::int32_t random(std::int32_t /*low*/, std::int32_t /*high*/) override { throw Fault("it rolls dice"); }
    Value call(FunctionId function, std::span<const Value> /*arguments*/) override { return take_.results[function]; }

  private:
    const Take& take_;
};

class ReadingWriter {
  public:
    ReadingWriter(JsonWriter& json, const Story& story, const Take& take, InstanceId instance)
        : json_(json), story_(story), bundle_(story.bundle), take_(take), instance_(instance),
          first_(initial_state(bundle_)) {}

    void write_arguments() {
        const State& state = take_.state;
        if (state.stack.empty() || state.arguments.size() < state.stack.size()) {
            return;
        }
        for (const ParameterId id : bundle_.nodes[state.stack.back().node].parameters) {
            const OwnParameter& parameter = bundle_.parameters[id];
            begin(parameter.name, "parameter", state.arguments.back().values[parameter.position]).end();
        }
    }

    void write_variable(VariableId id) {
        const Variable& variable = bundle_.variables[id];
        const std::optional<Value> value = value_in(take_.state, id);
        begin(variable.name, storage_word(variable.storage), value);
        if (is_stored(variable) && variable.type.kind != Kind::Text) {
            write_type(json_.key("type"), story_, variable.type);
        }
        end(value != value_in(first_, id));
    }

    void write_function(FunctionId id, std::string_view name) {
        const Type& type = bundle_.functions[id].result;
        write_type(begin(name, "function", take_.results[id]).key("type"), story_, type);
        end(take_.results[id] != zero_of(type));
    }

  private:
    static bool is_stored(const Variable& variable) {
        return variable.storage == Storage::Var || variable.storage == Storage::Extern ||
               variable.storage == Storage::Driven;
    }

    std::optional<Value> value_in(const State& state, VariableId id) const {
        const Variable& variable = bundle_.variables[id];
        if (is_stored(variable)) {
            return state.variables[id];
        }
        if (variable.storage == Storage::Param) {
            return story_.param_in(id, instance_);
        }
        if (const Value* local = state.locals.find(instance_, id)) {
            return *local;
        }
        try {
            ReadingHost host(take_);
            return evaluate(bundle_, state, host, variable.value, instance_).back();
        } catch (const Fault&) {
            return std::nullopt;
        }
    }

    JsonWriter& begin(std::string_view name, std::string_view kind, const std::optional<Value>& value) {
        json_.begin_object().key("name").string(name).key("kind").string(kind);
        return value ? json_.key("value").string(to_text(bundle_, *value)) : json_;
    }

    void end(bool is_changed) {
        if (is_changed) {
            json_.key("isChanged").boolean(true);
        }
        json_.end();
    }

    JsonWriter& json_;
    const Story& story_;
    const Bundle& bundle_;
    const Take& take_;
    InstanceId instance_;
    State first_;
};

} // namespace

void write_readings(JsonWriter& json, const Story& story, const Take& take, const std::optional<Frame>& where) {
    const Bundle& bundle = story.bundle;
    const GraphId graph = where ? bundle.nodes[where->node].graph : none<GraphId>;
    ReadingWriter writer(json.begin_array(), story, take, where ? where->instance : none<InstanceId>);
    writer.write_arguments();
    for (const VariableId id : bundle.variables.ids()) {
        const Variable& variable = bundle.variables[id];
        if ((variable.graph == none<GraphId> || variable.graph == graph) && variable.parameters.empty() &&
            !is_hidden_variable(variable)) {
            writer.write_variable(id);
        }
    }
    std::unordered_set<std::string_view> listed;
    for (const FunctionId id : bundle.functions.ids()) {
        if (const std::string_view name = plain_function_name(bundle, id); listed.insert(name).second) {
            writer.write_function(id, name);
        }
    }
    json.end();
}

} // namespace plotc::cards
