#include "base/failure.hpp"
#include "verify/witness.hpp"

#include <nlohmann/json.hpp>

namespace plotc::verify {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 5> shown_words{"place", "empty-menu", "soft-lock", "runtime-fault", "end"};

void write_game_value(JsonWriter& json, const Bundle& bundle, const Value& value) {
    const auto write_places = [&](std::span<const float> places) {
        json.begin_array();
        for (const float component : places) {
            json.literal(to_text(component));
        }
        json.end();
    };
    if (const auto* set = std::get_if<SetValue>(&value)) {
        json.begin_array();
        for (const std::uint32_t index : set->cases) {
            json.string(bundle.enums[set->type].cases[index].name);
        }
        json.end();
    } else if (const auto* flat = std::get_if<Vec2>(&value)) {
        write_places(*flat);
    } else if (const auto* deep = std::get_if<Vec3>(&value)) {
        write_places(*deep);
    } else if (std::holds_alternative<bool>(value) || std::holds_alternative<std::int32_t>(value) ||
               std::holds_alternative<float>(value)) {
        json.literal(to_text(bundle, value));
    } else {
        json.string(to_text(bundle, value));
    }
}

const Json& member_of(const Json& object, const char* key) {
    if (!object.is_object() || !object.contains(key)) {
        throw Fault(std::string("`") + key + "` is missing");
    }
    return object[key];
}

std::int32_t read_whole(const Json& json, double least = std::numeric_limits<std::int32_t>::min()) {
    if (!json.is_number_integer() || json.get<double>() < least ||
        json.get<double>() > std::numeric_limits<std::int32_t>::max()) {
        throw Fault("a number is not whole, or is out of range");
    }
    return json.get<std::int32_t>();
}

std::string read_words(const Json& json) {
    if (!json.is_string()) {
        throw Fault("a name or a text is not in quotes");
    }
    return json.get<std::string>();
}

Value read_game_value(const Bundle& bundle, const Json& json, const Type& type, const std::string& holder) {
    Value value = Link{};
    const auto place = [&](std::size_t i) { return json[i].get<float>(); };
    if (type.kind == Kind::Set && json.is_array()) {
        std::vector<Value> cases;
        for (const Json& name : json) {
            cases.push_back(read_game_value(bundle, name, {Kind::Enum, type.which}, holder));
        }
        value = set_of(EnumId{type.which}, cases);
    } else if (json.is_boolean()) {
        value = json.get<bool>();
    } else if (json.is_number()) {
        value = type.kind == Kind::Float ? Value(json.get<float>()) : Value(read_whole(json));
    } else if (json.is_array() &&
               std::all_of(json.begin(), json.end(), [](const Json& one) { return one.is_number(); })) {
        if (json.size() == 2 || json.size() == 3) {
            value = json.size() == 2 ? Value(Vec2{place(0), place(1)}) : Value(Vec3{place(0), place(1), place(2)});
        }
    } else if (type.kind == Kind::Enum) {
        const std::vector<EnumCase>& cases = bundle.enums[EnumId{type.which}].cases;
        const auto index = std::ranges::find(cases, read_words(json), &EnumCase::name) - cases.begin();
        value = EnumValue{EnumId{type.which}, static_cast<std::uint32_t>(index)};
    } else if (json.is_string()) {
        value = type.kind == Kind::Link ? zero_of(type) : Value(read_words(json));
    }
    return fit(bundle, std::move(value), type, holder);
}

Move read_move(const Bundle& bundle, const Json& json) {
    if (json.contains("start")) {
        const std::string name = read_words(json["start"]);
        const auto entry = std::ranges::find(bundle.entries, bundle.find_link(name).value_or(Link{}), &Entry::link);
        if (entry == bundle.entries.end()) {
            throw Fault("the story has no entry `" + name + "`");
        }
        return {Move::Is::Start, static_cast<std::uint32_t>(entry - bundle.entries.begin())};
    }
    if (json.contains("choose")) {
        return {Move::Is::Choose, raw(none<StepId>), read_whole(json["choose"], 1) - 1};
    }
    if (json.contains("random")) {
        return {Move::Is::Roll, 0, read_whole(json["random"])};
    }
    if (json.contains("set")) {
        const std::string name = read_words(json["set"]);
        const std::optional<VariableId> id = bundle.find_variable(name);
        const Storage storage = id ? bundle.variables[*id].storage : Storage::Let;
        if (storage != Storage::Extern && storage != Storage::Driven && storage != Storage::Var) {
            throw Fault("the story has no variable `" + name + "` that the game can set");
        }
        return {Move::Is::Set, raw(*id),
                read_game_value(bundle, member_of(json, "value"), bundle.variables[*id].type, name),
                static_cast<std::uint64_t>(read_whole(member_of(json, "step"), 0))};
    }
    if (json.contains("stop")) {
        return {Move::Is::Stop, 0, true, static_cast<std::uint64_t>(read_whole(member_of(json, "step"), 1) - 1)};
    }
    if (!json.contains("call")) {
        throw Fault("it has none of `start`, `choose`, `random`, `set`, `call` and `stop`");
    }
    const std::string name = read_words(json["call"]);
    const std::optional<FunctionId> id = bundle.find_function(name);
    if (!id) {
        throw Fault("the story has no function `" + name + "`");
    }
    return {Move::Is::Answer, raw(*id),
            read_game_value(bundle, member_of(json, "value"), bundle.functions[*id].result, name)};
}

const Json& witness_within(const Json& document) {
    if (document.contains("witness")) {
        return document["witness"];
    }
    if (document.contains("reach") && document["reach"].contains("witness")) {
        return document["reach"]["witness"];
    }
    if (document.contains("diagnostics")) {
        for (const Json& finding : document["diagnostics"]) {
            if (finding.contains("witness")) {
                return finding["witness"];
            }
        }
    }
    return document;
}

} // namespace

void write_witness(JsonWriter& json, const Bundle& bundle, const Witness& witness, const Bundle* old) {
    json.begin_object().key("shows").string(shown_words.at(static_cast<std::size_t>(witness.shows)));
    if (old != nullptr && !witness.before.empty()) {
        write_witness(json.key("before"), *old, witness.before.front());
    }
    if (!witness.save.empty()) {
        std::string one_line = witness.save;
        std::erase_if(one_line, [](char c) { return c == '\n' || c == '\t'; });
        json.key("save").string(one_line);
    }
    json.key("moves").begin_array();
    for (const Move& move : witness.moves) {
        json.begin_object();
        switch (move.is) {
        case Move::Is::Start: json.key("start").string(bundle.spell(bundle.entries[move.subject].link)); break;
        case Move::Is::Choose: json.key("choose").number(as<std::int32_t>(move.value) + 1); break;
        case Move::Is::Roll: json.key("random").number(as<std::int32_t>(move.value)); break;
        case Move::Is::Set:
            json.key("set").string(written_name(bundle, VariableId{move.subject}));
            write_game_value(json.key("value"), bundle, move.value);
            json.key("step").number(static_cast<std::int64_t>(move.tick));
            break;
        case Move::Is::Patch: break; // A witness is split there.
        case Move::Is::Stop:
            json.key("stop").boolean(true).key("step").number(static_cast<std::int64_t>(move.tick) + 1);
            break;
        case Move::Is::Answer:
            json.key("call").string(bundle.functions[FunctionId{move.subject}].name);
            write_game_value(json.key("value"), bundle, move.value);
            break;
        }
        json.end();
    }
    json.end().key("steps").number(static_cast<std::int64_t>(witness.ticks)).end();
}

Witness read_witness(const Bundle& bundle, std::string_view json, const std::string& name) {
    const std::string advice = "use a `witness` that `plotc verify --format json` gave for this very story";
    std::string place;
    try {
        const Json document = Json::parse(json);
        const Json& source = witness_within(document);
        const Json& moves = member_of(source, "moves");
        const auto shows = std::ranges::find(shown_words, read_words(member_of(source, "shows"))) - shown_words.begin();
        if (!moves.is_array() || (moves.empty() && !source.contains("save") && shows != raw(Witness::Shows::End)) ||
            static_cast<std::size_t>(shows) == shown_words.size()) {
            throw Fault("`moves` is no list of moves, or `shows` is unknown");
        }
        Witness witness{static_cast<Witness::Shows>(shows),
                        {},
                        static_cast<std::uint64_t>(read_whole(member_of(source, "steps"), 0))};
        witness.save = source.contains("save") ? read_words(source["save"]) : "";
        for (const Json& move : moves) {
            place = "move " + std::to_string(witness.moves.size() + 1) + ": ";
            witness.moves.push_back(read_move(bundle, move));
        }
        return witness;
    } catch (const Json::parse_error& error) {
        throw Failure(name + " is not JSON: it goes wrong at byte " + std::to_string(error.byte), advice);
    } catch (const Json::exception&) {
        throw Failure(name + " holds a number that is too large", advice);
    } catch (const Fault& fault) {
        throw Failure(name + " is no witness for this story: " + place + fault.what(), advice);
    }
}

} // namespace plotc::verify
