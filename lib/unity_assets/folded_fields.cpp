#include "unity_assets/folded_fields.hpp"

#include "unity_assets/dialogue_fields.hpp"

#include <algorithm>
#include <charconv>

namespace plotc::unity {
namespace {

/// Only its name tells a packed list from a number or a text of eight digits.
bool may_be_packed(const Yaml& field, bool has_id) {
    const std::string name = plain_field_name(field.key);
    const bool is_plural = name.ends_with('s') || name.ends_with("list");
    const bool is_links = is_known_spelling(Role::Children, field.key) ||
                          (is_plural && (name.starts_with("child") || name.starts_with("next")));
    return is_links
               ? has_id
               : is_plural && (is_known_spelling(Role::Enter, field.key) || is_known_spelling(Role::Exit, field.key));
}

void unpack_numbers(Yaml& field) {
    constexpr std::size_t digits = 8;
    constexpr std::int32_t largest = 0xFFFFFF; // beyond it, the digits are more likely a GUID
    std::vector<Yaml> numbers;
    for (std::size_t at = 0; at < field.text.size(); at += digits) {
        std::uint32_t bits = 0;
        for (std::size_t byte = 0; byte < digits / 2; ++byte) { // the lowest comes first
            const char* const pair = field.text.data() + at + byte * 2;
            std::uint32_t value = 0;
            if (std::from_chars(pair, pair + 2, value, 16).ptr != pair + 2) {
                return;
            }
            bits |= value << (byte * 8);
        }
        const auto number = static_cast<std::int32_t>(bits);
        if (number < -1 || number > largest) {
            return;
        }
        Yaml& item = numbers.emplace_back();
        item.text = std::to_string(number);
        item.slice = field.slice;
    }
    field.is = Yaml::Is::List;
    field.text.clear();
    field.items = std::move(numbers);
}

/// A `rid` is unique only within its owner.
std::string managed_id(const std::string& owner, const std::string& rid) {
    return rid == "-1" || rid == "-2" ? "0" : owner + "_" + rid;
}

/// The YAML reader has bounded the depth.
void unfold_value(Yaml& value, const std::string& owner) {
    if (value.items.size() == 1 && value.items.front().key == "rid") {
        value.items.front().key = "fileID";
        value.items.front().text = managed_id(owner, value.items.front().text);
        return;
    }
    const auto is_id = [](const Yaml& field) {
        return is_whole_number(field.text) && is_known_spelling(Role::Id, field.key);
    };
    const bool has_id = std::ranges::any_of(value.items, is_id);
    for (Yaml& item : value.items) {
        if (item.text.empty()) {
            unfold_value(item, owner);
        } else if (item.text.size() % 8 == 0 && may_be_packed(item, has_id)) {
            unpack_numbers(item);
        }
    }
}

void lift_managed(Object& owner, std::vector<Object>& lifted) {
    const auto table = std::ranges::find(owner.fields.items, "references", &Yaml::key);
    if (table == owner.fields.items.end() || table->find("RefIds") == nullptr) {
        return;
    }
    for (const Yaml& row : (*table)["RefIds"].items) {
        Object object{"", managed_id(owner.file_id, row["rid"].text), row.slice, row["data"]};
        if (object.file_id != "0") {
            object.fields.is = Yaml::Is::Map;
            object.fields.items.emplace_back(row["type"]["class"]).key = "m_EditorClassIdentifier";
            lifted.push_back(std::move(object));
        }
    }
    owner.fields.items.erase(table);
}

} // namespace

void unfold_fields(UnityFile& file) {
    std::vector<Object> objects;
    for (Object& object : file.objects) {
        unfold_value(object.fields, object.file_id);
        lift_managed(object, objects);
    }
    if (objects.empty()) {
        return;
    }
    std::ranges::move(file.objects, std::back_inserter(objects));
    file.objects = std::move(objects);
    file.by_id.clear();
    for (std::size_t i = 0; i < file.objects.size(); ++i) {
        file.by_id.emplace(file.objects[i].file_id, i);
    }
}

} // namespace plotc::unity
