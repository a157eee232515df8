#include "unity_assets/properties.hpp"

#include <fmt/core.h>

namespace plotc::unity {
namespace {

constexpr std::string_view size_ending = ".Array.size";
constexpr std::string_view item_opening = ".Array.data[";

std::string with_new_names(std::string_view path, const ComponentKind* kind) {
    if (kind == nullptr) {
        return std::string(path);
    }
    std::string renamed;
    for (std::size_t begin = 0; begin <= path.size();) {
        const std::string_view name = path.substr(begin, path.find('.', begin) - begin);
        const auto found = kind->new_names.find(name);
        renamed.append(begin == 0 ? "" : ".").append(found != kind->new_names.end() ? found->second : name);
        begin += name.size() + 1;
    }
    return renamed;
}

Property property_from(Property value, const Yaml& written) {
    value.text = written.text;
    value.reference = written.reference();
    value.slice = written.shown_slice();
    return value;
}

void add_properties(Values& values, const Property& origin, const Yaml& field, const std::string& path,
                    const ComponentKind* kind) {
    if (field.is == Yaml::Is::Scalar || field.reference()) {
        values.by_path.insert_or_assign(with_new_names(path, kind), property_from(origin, field));
        return;
    }
    for (std::size_t i = 0; i < field.items.size(); ++i) {
        const Yaml& item = field.items[i];
        add_properties(values, origin, item,
                       field.is == Yaml::Is::List ? fmt::format("{}{}{}]", path, item_opening, i)
                                                  : (path.empty() ? item.key : path + "." + item.key),
                       kind);
    }
    if (field.is == Yaml::Is::List) {
        Property size = property_from(origin, field);
        size.text = std::to_string(field.items.size());
        values.by_path.insert_or_assign(with_new_names(path, kind).append(size_ending), std::move(size));
    }
}

/// Unity keeps the changes to an item that the list no longer has, and does not apply them.
bool is_past_end_of_list(const Values& values, std::string_view path) {
    for (std::size_t at = path.find(item_opening); at != std::string_view::npos; at = path.find(item_opening, at + 1)) {
        const Property* size = values.find(std::string(path.substr(0, at)).append(size_ending));
        if (size != nullptr && parse_id(path.substr(at + item_opening.size())) >= parse_id(size->text)) {
            return true;
        }
    }
    return false;
}

} // namespace

Values read_properties(const Property& origin, const ComponentKind* kind) {
    Values values;
    add_properties(values, origin, origin.object->fields, "", kind);
    return values;
}

void apply_changes(Values& values, const Property& origin, std::span<const Yaml* const> changes,
                   const ComponentKind* kind) {
    for (const Yaml* change : changes) {
        const std::string path = with_new_names((*change)["propertyPath"].text, kind);
        const Yaml& reference = (*change)["objectReference"];
        // Every change has both fields, and nothing but the old value tells a null reference from an empty text.
        const Property* old = values.find(path);
        const bool is_reference = parse_id(reference["fileID"].text) != 0 || (old != nullptr && old->reference);
        const Yaml& written = is_reference ? reference : (*change)["value"];
        values.by_path.insert_or_assign(path, property_from(origin, written));
    }
    if (!changes.empty()) {
        std::erase_if(values.by_path, [&](const auto& row) { return is_past_end_of_list(values, row.first); });
    }
}

const Property* Values::find(std::string_view path) const {
    const auto found = by_path.find(path);
    return found == by_path.end() ? nullptr : &found->second;
}

std::string_view Values::text(std::string_view path) const {
    const Property* value = find(path);
    return value == nullptr ? std::string_view() : value->text;
}

std::vector<std::string> Values::items(const std::string& list) const {
    const std::string opening = list + std::string(item_opening);
    std::vector<std::string> found;
    for (auto row = by_path.lower_bound(opening); row != by_path.end() && row->first.starts_with(opening); ++row) {
        std::string item = row->first.substr(0, row->first.find(']', opening.size()) + 1);
        if (found.empty() || found.back() != item) {
            found.push_back(std::move(item));
        }
    }
    return found;
}

} // namespace plotc::unity
