// JSON to Bundle, in two passes: the first learns every name, since any expression may use any of them, and the second
// fills the tables. It checks only that the JSON has the right shape and that its names exist; the rest is left to
// validate(), so both formats are held to one standard. Members that it does not know are skipped, as sections are.
#include "emit/json.hpp"
#include "emit/json_checksum.hpp"
#include "emit/json_code.hpp"
#include "emit/json_words.hpp"
#include "runtime/format.hpp"

namespace plotc {
namespace {

std::string name_in(JsonValue row) { return std::string(row["name"].string()); }

IdRange<ParameterId> parameters_in(JsonValue row) {
    std::vector<ParameterId> ends;
    if (const std::optional<JsonValue> list = row.find("parameters")) {
        for (const JsonValue& end : list->items()) {
            ends.push_back(ParameterId{end.count()});
        }
        if (ends.size() != 2) {
            list->expected("two positions");
        }
    }
    return ends.empty() ? IdRange<ParameterId>() : IdRange<ParameterId>{ends.front(), ends.back()};
}

template <class Id> void learn(JsonNames<Id>& names, JsonValue rows, std::uint32_t scope = JsonNames<Id>::project) {
    std::size_t index = 0;
    for (const JsonValue& row : rows.items()) {
        names.add(row["name"].string(), make_id<Id>(index++), scope);
    }
}

class BundleReader {
  public:
    explicit BundleReader(JsonValue root) : root_(root) {}

    Bundle run() {
        lay_out_graphs();
        learn_declarations();
        each("animators", &BundleReader::animator, bundle_.animators.rows());
        each("variables", &BundleReader::variable, bundle_.variables.rows());
        each("speakers", &BundleReader::speaker, bundle_.speakers.rows());
        each("functions", &BundleReader::function, bundle_.functions.rows());
        each("entries", &BundleReader::entry, bundle_.entries);
        for (const NodeId node : bundle_.nodes.ids()) {
            read_steps(node);
        }
        read_overrides();
        if (root_.find("forms")) {
            each("forms", &BundleReader::form, bundle_.forms.rows());
        }
        if (root_.find("parameters")) {
            each("parameters", &BundleReader::own_parameter, bundle_.parameters.rows());
        }
        if (const std::optional<JsonValue> source = root_.find("source_locale")) {
            bundle_.source_locale = source->string();
        }
        if (root_.find("locales")) {
            each("locales", &BundleReader::locale, bundle_.locales);
        }
        inline_.finish();
        return std::move(bundle_);
    }

  private:
    template <class Read, class Row> void each(const char* key, Read read, std::vector<Row>& rows) {
        for (const JsonValue& row : root_[key].items()) {
            rows.push_back((this->*read)(row));
        }
    }

    void add_instance(JsonValue row, GraphId graph) {
        symbols_.instances.add(row["name"].string(),
                               bundle_.instances.add({name_in(row), graph, {}, row.strings("former_names")}));
    }

    void lay_out_graphs() {
        learn(symbols_.graphs, root_["graphs"]);
        for (const JsonValue& row : root_["graphs"].items()) {
            const GraphId graph = bundle_.graphs.next_id();
            const NodeId first = bundle_.nodes.next_id();
            for (const JsonValue& node : row["nodes"].items()) {
                const NodeId id = bundle_.nodes.add({name_in(node),
                                                     graph,
                                                     {},
                                                     node.strings("tags"),
                                                     node.strings("former_names"),
                                                     parameters_in(node)});
                symbols_.nodes.add(node["name"].string(), id, raw(graph));
                node_steps_.add(node["steps"]);
            }
            bundle_.graphs.add({{first, bundle_.nodes.next_id()}});
            add_instance(row, graph);
        }
        for (const JsonValue& row : root_["instances"].items()) {
            add_instance(row, symbols_.graphs.at(row["graph"].string()));
        }
    }

    /// Rows that hold no code are read here and now.
    void learn_declarations() {
        learn(symbols_.enums, root_["enums"]);
        learn(symbols_.animators, root_["animators"]);
        learn(symbols_.speakers, root_["speakers"]);
        learn(symbols_.functions, root_["functions"]);
        for (const JsonValue& row : root_["enums"].items()) {
            learn(symbols_.cases, row["cases"], raw(bundle_.enums.add(enumeration(row))));
        }
        for (const JsonValue& name : root_["asset_types"].items()) {
            symbols_.asset_types.add(name.string(), make_id<std::uint32_t>(bundle_.asset_types.size()));
            bundle_.asset_types.emplace_back(name.string());
        }
        bundle_.actors = root_.strings("actors");
        std::size_t index = 0;
        for (const JsonValue& row : root_["variables"].items()) {
            symbols_.variables.add(row["name"].string(), make_id<VariableId>(index++), raw(symbols_.owner_in(row)));
        }
        for (const JsonValue& row : root_["commands"].items()) {
            const CommandId id = bundle_.commands.add(signature(row));
            (row.flag("built_in") ? symbols_.built_in_commands : symbols_.commands).add(row["name"].string(), id);
            learn(symbols_.parameters, row["parameters"], raw(id));
        }
    }

    static Enum enumeration(JsonValue row) {
        Enum read{name_in(row)};
        for (const JsonValue& item : row["cases"].items()) {
            read.cases.push_back({name_in(item), item["number"].integer(), item.strings("former_names")});
        }
        return read;
    }

    Type type(JsonValue row) const {
        Type read{read_word<Kind>(row["kind"], json_words::kinds)};
        switch (read.kind) {
        case Kind::Set:
        case Kind::Enum: read.which = raw(symbols_.enums.at(row["of"].string())); break;
        case Kind::Asset: read.which = symbols_.asset_types.at(row["of"].string()); break;
        case Kind::State: read.which = raw(symbols_.animators.at(row["of"].string())); break;
        default: read.which = row.flag("yarn") ? 1 : 0;
        }
        read.low = row.find("low") ? row["low"].number() : read.low;
        read.high = row.find("high") ? row["high"].number() : read.high;
        return read;
    }

    Drive drive(JsonValue row) {
        Drive read{symbols_.variables.at(row["variable"].string()), row["layer_hash"].integer()};
        for (const JsonValue& item : row["cases"].items()) {
            read.cases.push_back({item["state_hash"].integer(), inline_.code(item, "value")});
        }
        return read;
    }

    Animator animator(JsonValue row) {
        Animator read{name_in(row)};
        for (const JsonValue& item : row["states"].items()) {
            read.states.push_back(
                {std::string(item["path"].string()), item["hash"].integer(), item["parent_hash"].integer()});
        }
        for (const JsonValue& item : row["drives"].items()) {
            read.drives.push_back(drive(item));
        }
        return read;
    }

    Variable variable(JsonValue row) {
        Variable read{name_in(row), read_word<Storage>(row["storage"], json_words::storages), type(row["type"])};
        read.graph = symbols_.owner_in(row);
        read.value = inline_.code(row, "value");
        read.former_names = row.strings("former_names");
        read.parameters = parameters_in(row);
        return read;
    }

    Form form(JsonValue row) {
        return {inline_.id(row["id"].string()), row["number"].count(),
                read_word<Order>(row["order"], json_words::orders), row["parts"].count(), row.strings("former_ids")};
    }

    OwnParameter own_parameter(JsonValue row) {
        return {name_in(row), type(row["type"]), row["position"].count(), inline_.code(row, "value"),
                row.strings("former_names")};
    }

    Speaker speaker(JsonValue row) { return {name_in(row), row.flag("player"), inline_.code(row, "shown_name")}; }

    Signature signature(JsonValue row) const {
        Signature read{name_in(row)};
        read.built_in = row.flag("built_in");
        for (const JsonValue& item : row["parameters"].items()) {
            const ActorEffect effect =
                item.find("effect") ? read_word<ActorEffect>(item["effect"], json_words::effects) : ActorEffect::Uses;
            read.parameters.push_back({name_in(item), type(item["type"]), effect, item.flag("exposed")});
        }
        return read;
    }

    Signature function(JsonValue row) const {
        Signature read = signature(row);
        read.result = type(row["result"]);
        return read;
    }

    Entry entry(JsonValue row) const { return {inline_.link(row["link"]), row.flag("once")}; }

    Locale locale(JsonValue row) {
        Locale read{name_in(row)};
        for (const JsonValue& item : row["translations"].items()) {
            read.translations.push_back(
                {inline_.find_text(item["id"].string()), item["text"].string(), inline_.code(item, "extra")});
        }
        std::ranges::sort(read.translations, {}, &Translation::text);
        return read;
    }

    void read_steps(NodeId id) {
        Node& node = bundle_.nodes[id];
        node.steps.first = bundle_.steps.next_id();
        try {
            for (const JsonValue& row : node_steps_[id].items()) {
                bundle_.steps.add(step(row, node.steps.first));
            }
        } catch (const BundleError& error) {
            throw BundleError(std::string(error.what()) + ", at step " +
                              std::to_string(bundle_.steps.size() - raw(node.steps.first)) + " of " +
                              quoted_for_message(bundle_.name_of(node.graph) + "." + node.name));
        }
        node.steps.stop = bundle_.steps.next_id();
    }

    Step step(JsonValue row, StepId first) {
        const StepId here = bundle_.steps.next_id();
        Step read{read_word<Action>(row["do"], json_words::steps, &json_words::StepShape::name), row.flag("once"),
                  row.flag("watched")};
        const json_words::StepShape& shape = json_words::steps.at(raw(read.action));
        if (row.find("label") && following(first, row["label"].count()) != here) {
            row["label"].expected("the position of its step");
        }
        if (shape.has_next) {
            read.next = row.find("next") ? following(first, row["next"].count()) : following(here);
        }
        if (shape.other != nullptr && row.find(shape.other)) {
            read.other = following(first, row[shape.other].count());
        }
        if (const std::optional<JsonValue> id = row.find("id")) {
            identify(read, id->string());
        }
        read_content(read, row, shape);
        return read;
    }

    void identify(Step& read, std::string_view id) {
        read.id = inline_.id(id);
        if (read.watched) {
            symbols_.watched_steps.add(id, bundle_.steps.next_id());
        }
        if (read.action == Action::Command) {
            symbols_.command_steps.add(id, bundle_.steps.next_id());
        }
    }

    void read_content(Step& read, JsonValue row, const json_words::StepShape& shape) {
        read.guard = inline_.code(row, "if", read.id);
        if (json_words::has_text(read.action)) {
            read.text = inline_.text(row, "text", read.id);
        }
        if (shape.operands != nullptr) {
            read.operands = inline_.code(row, shape.operands, read.id);
        }
        if (read.action == Action::Command) {
            read.subject = raw(symbols_.command(row[shape.subject].string()));
        } else if (read.action == Action::Set) {
            read.subject = raw(symbols_.variables.at(row[shape.subject].string(), raw(symbols_.owner_in(row))));
        } else if (read.action == Action::Select && row.find("order")) {
            read.subject = raw(read_word<Order>(row["order"], json_words::orders));
        } else if (read.action == Action::Choice && row.find("priority")) {
            read.subject = row["priority"].count();
        } else if (shape.subject != nullptr && row.find(shape.subject)) {
            read.subject = raw(symbols_.speakers.at(row[shape.subject].string()));
        }
        Annotation annotation{inline_.code(row, "direction", read.id), row.strings("tags"), row.strings("former_ids")};
        if (annotation.direction != none<CodeId> || !annotation.tags.empty() || !annotation.former_ids.empty()) {
            read.annotation = bundle_.annotations.add(std::move(annotation));
        }
    }

    Override override_in(JsonValue row, GraphId graph) {
        const CodeId value = inline_.code(row, "value");
        if (const std::optional<JsonValue> param = row.find("param")) {
            return {none<StepId>, raw(symbols_.variables.at(param->string(), raw(graph))), value};
        }
        const StepId target = symbols_.command_steps.at(row["step"].string());
        return {target, symbols_.parameters.at(row["parameter"].string(), bundle_.steps[target].subject), value};
    }

    void read_overrides() {
        std::size_t index = bundle_.graphs.size();
        for (const JsonValue& row : root_["instances"].items()) {
            Instance& instance = bundle_.instances[make_id<InstanceId>(index++)];
            for (const JsonValue& item : row["overrides"].items()) {
                instance.overrides.push_back(override_in(item, instance.graph));
            }
            std::ranges::stable_sort(instance.overrides, {}, &Override::key);
        }
    }

    JsonValue root_;
    Bundle bundle_;
    JsonSymbols symbols_;
    JsonCodeReader inline_{bundle_, symbols_};
    Table<NodeId, JsonValue> node_steps_;
};

/// The version comes before the checksum, which a later format may compute differently.
void check_envelope(JsonValue root, std::string_view text) {
    const std::optional<JsonValue> name = root.is_object() ? root.find("format") : std::nullopt;
    if (!name || !name->is_string() || name->string() != json_words::format_name) {
        throw BundleError("this is JSON, but not a plotc bundle");
    }
    const std::uint32_t version = root["version"].count();
    if (version > format::version) {
        throw BundleError("the bundle is in format " + std::to_string(version) + ", newer than this version reads (" +
                          std::to_string(format::version) + "); update plotc and its runtime");
    }
    if (!is_sealed_json(text)) {
        damaged_json("its checksum does not match; it was edited or reformatted after it was built");
    }
    if (version == 0) {
        root["version"].expected("a number from 1");
    }
}

} // namespace

Bundle read_json(std::string_view text) {
    const JsonDocument document(text);
    check_envelope(document.root(), text);
    Bundle bundle = BundleReader(document.root()).run();
    validate(bundle);
    return bundle;
}

Bundle load_any_bundle(std::string bytes) {
    const std::string_view text = without_bom(bytes);
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && text[first] == '{' ? read_json(bytes) : load_bundle(std::move(bytes));
}

} // namespace plotc
