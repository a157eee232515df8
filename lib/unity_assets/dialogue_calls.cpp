#include "unity_assets/dialogue_calls.hpp"

#include "base/unicode.hpp"
#include "unity_assets/dialogue_fields.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace plotc::unity {
namespace {

/// The members of a list, of `{word: [...]}`, or else the value alone.
std::span<const Yaml> members_under(const Yaml& value, std::string_view word) {
    if (value.is == Yaml::Is::Map && value.items.size() == 1 && plain_field_name(value.items.front().key) == word) {
        return value.items.front().items;
    }
    return value.is == Yaml::Is::List ? std::span(value.items) : std::span(&value, 1);
}

bool is_null_reference(const Yaml& value) { return value.reference() && value.reference()->is_null(); }

/// An object of this file goes by its class or its name. Of one in another file, only the guid is known.
Call name_object(const Object* object, const Reference& target, const std::string& general) {
    if (object == nullptr) {
        return target.guid.empty() ? Call() : Call{general, {target.guid}};
    }
    const std::string& type = object->fields["m_EditorClassIdentifier"].text; // `Assembly::Namespace.Class`
    const std::string name = type.empty() ? object->fields["m_Name"].text : type.substr(type.find_last_of(":./") + 1);
    return name.empty() ? Call{general, {target.file_id}} : Call{name};
}

/// The first plain value of a record is its name, and the others are its arguments. `general` names a call that has
/// no name of its own.
Call read_call(const UnityFile& file, const Yaml& value, const std::string& owner, const std::string& general,
               std::set<std::string>& lost) {
    Call call{std::string(trim(value.text))};
    const Yaml* record = &value;
    bool has_name = false;
    if (const std::optional<Reference> target = value.reference()) {
        const Object* object = target->guid.empty() ? file.find(target->file_id) : nullptr;
        call = name_object(object, *target, general);
        if (object == nullptr) {
            if (call.name.empty() && !target->is_null()) {
                lost.insert(owner);
            }
            return call;
        }
        record = &object->fields;
        has_name = true;
    }
    for (const Yaml& field : record->items) {
        const bool is_asset = !field["guid"].text.empty() && field.reference();
        const std::string name = plain_field_name(field.key);
        if (name.starts_with("negate") || name == "not" || name.starts_with("invert")) {
            call.is_negated = field.text == "1" || field.text == "true";
        } else if (is_unity_field(field.key) && (field.key != "m_Name" || record != &value)) {
            continue;
        } else if (is_asset && !has_name && (name == "predicate" || name == "condition")) {
            call.name = general;
            call.arguments.push_back(field["guid"].text);
            has_name = true;
        } else if (field.is == Yaml::Is::Scalar && !has_name && !name.starts_with("param")) {
            call.name = trim(field.text);
            has_name = true;
        } else {
            for (const Yaml& argument : members_under(field, "")) {
                if (argument.is == Yaml::Is::Scalar) {
                    call.arguments.push_back(argument.text);
                } else if (argument.reference() && !argument["guid"].text.empty()) {
                    call.arguments.push_back(argument["guid"].text); // or tests of two quests would read as one
                } else if (!is_null_reference(argument)) {
                    lost.insert(owner + "." + field.key);
                }
            }
        }
    }
    return call;
}

/// A listener that was set in the inspector. Which object it calls is a matter for the game.
Call read_listener(const Yaml& listener, const std::string& owner, std::set<std::string>& lost) {
    if (listener["m_CallState"].text == "0") { // switched off
        return {};
    }
    lost.insert(owner + ".m_Target");
    Call call{listener["m_MethodName"].text};
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> modes{
        {{"3", "m_IntArgument"}, {"4", "m_FloatArgument"}, {"5", "m_StringArgument"}, {"6", "m_BoolArgument"}}};
    for (const auto& [mode, field] : modes) {
        if (listener["m_Mode"].text == mode) {
            call.arguments.push_back(listener["m_Arguments"][field].text);
        }
    }
    if (listener["m_Mode"].text == "2") {
        lost.insert(owner + ".m_ObjectArgument");
    }
    return call;
}

} // namespace

std::vector<std::vector<Call>> read_condition(const UnityFile& file, const Yaml& field, std::set<std::string>& lost) {
    if (field.text == "0") { // an enum of which none was chosen
        return {};
    }
    std::vector<std::vector<Call>> groups;
    for (const Yaml& group : members_under(field, "and")) {
        std::vector<Call> tests;
        for (const Yaml& test : members_under(group, "or")) {
            tests.push_back(read_call(file, test, field.key, "Condition", lost));
        }
        // Nothing in the game answers to an empty name, and a test that nothing answers holds.
        if (std::ranges::none_of(tests, [](const Call& test) { return test.name.empty(); })) {
            groups.push_back(std::move(tests));
        }
    }
    return groups;
}

std::vector<Call> read_actions(const UnityFile& file, const Yaml& field, std::set<std::string>& lost) {
    const Yaml* event = field.find("m_PersistentCalls");
    std::vector<Call> calls;
    for (const Yaml& item : event != nullptr ? members_under(*event, "calls") : members_under(field, "")) {
        Call call =
            event != nullptr ? read_listener(item, field.key, lost) : read_call(file, item, field.key, "Action", lost);
        // An action that is an enum is 0 on every node where none was chosen.
        if (!call.name.empty() && !(call.name == "0" && &item == &field)) {
            calls.push_back(std::move(call));
        }
    }
    return calls;
}

} // namespace plotc::unity
