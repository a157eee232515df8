#include "yarn/definitions.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace plotc::yarn {
namespace {

using Json = nlohmann::json;

/// Thrown to stop reading a file, and turned into a diagnostic before it leaves this one.
struct JsonMistake {
    Slice slice;
    std::string message;
    std::string help;

    void report_in(FileId file, Diagnostics& diagnostics) const {
        report(diagnostics, Rule::BadSetting, {file, slice}, message).with_help(help);
    }
};

/// Marks the word at `offset` or, if none starts there, one character.
[[noreturn]] void refuse_at(const SourceFile& file, std::size_t offset, std::string_view cause, std::string help) {
    offset = std::min(offset, file.text.size());
    while (offset > 0 && is_continuation_byte(file.text[offset])) {
        --offset;
    }
    const std::string_view rest = std::string_view(file.text).substr(offset);
    const std::size_t size = std::max<std::size_t>(take_while(rest, is_name_part).size(), first_point(rest).size);
    throw JsonMistake{file.slice_of(rest.substr(0, size)), std::string(cause), std::move(help)};
}

/// Yarn Spinner allows comments and a comma before a closing bracket. Blanking them keeps every offset.
std::string strict_json(const SourceFile& file) {
    constexpr int deepest = 64; // The library frees and copies by recursion.
    std::string text = file.text;
    std::size_t comma = std::string::npos;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
            const bool is_block = text[at + 1] == '*';
            const std::size_t end = std::min(text.find(is_block ? "*/" : "\n", at + 2), text.size());
            const std::size_t size = std::min(end + (is_block ? 2 : 0), text.size()) - at;
            text.replace(at, size, size, ' ');
        } else if (c == '"') {
            for (++at; at < text.size() && text[at] != '"'; at += text[at] == '\\' ? 2U : 1U) {
            }
        } else if (c == '}' || c == ']') {
            --depth;
            if (comma != std::string::npos) {
                text[comma] = ' ';
            }
        } else if ((c == '{' || c == '[') && ++depth > deepest) {
            refuse_at(file, at, "its brackets are nested more than 64 deep", "is this the right file?");
        }
        comma = c == ',' ? at : (static_cast<unsigned char>(c) <= ' ' || c == '/' ? comma : std::string::npos);
    }
    return text;
}

Json read_json(const SourceFile& file) {
    if (file.unreadable) {
        refuse_at(file, file.unreadable->offset, file.unreadable->message, file.unreadable->help);
    }
    if (const std::size_t marker = file.text.find("\n<<<<<<< "); marker != std::string::npos) {
        refuse_at(file, marker + 1, "a merge left two versions of this part in the file", "keep the right one");
    }
    try {
        Json json = Json::parse(strict_json(file));
        if (!json.is_object()) {
            refuse_at(file, 0, "this should be a JSON object, in `{` and `}`", "is this the right file?");
        }
        return json;
    } catch (const Json::parse_error& error) {
        refuse_at(file, error.byte - 1, "this is not JSON",
                  "look for a missing comma, quote or bracket just before it");
    } catch (const Json::out_of_range&) {
        refuse_at(file, 0, "a number in this file is too large", "is this the right file?");
    }
}

/// Members of an object. Yarn Spinner's tools have written the keys in both `camelCase` and `PascalCase`.
class Fields {
  public:
    Fields(const SourceFile& file, const Json& object) : file_(file), object_(object) {}

    const Json* find(std::string_view key) const {
        for (auto member = object_.begin(); object_.is_object() && member != object_.end(); ++member) {
            if (!member->is_null() && fold_case(member.key()) == fold_case(key)) {
                return &*member;
            }
        }
        return nullptr;
    }

    std::string text(std::string_view key) const {
        const Json* value = find(key);
        return value != nullptr ? as_text(key, *value) : "";
    }

    /// One value stands for a list of one.
    std::vector<const Json*> list(std::string_view key) const {
        std::vector<const Json*> items;
        if (const Json* value = find(key); value != nullptr && value->is_array()) {
            std::ranges::transform(*value, std::back_inserter(items), [](const Json& item) { return &item; });
        } else if (value != nullptr) {
            items.push_back(value);
        }
        return items;
    }

    /// With forward slashes, since Windows writes the other kind.
    std::vector<std::string> paths(std::string_view key) const {
        std::vector<std::string> found;
        for (const Json* item : list(key)) {
            if (std::string path = as_text(key, *item); !path.empty()) {
                std::ranges::replace(found.emplace_back(std::move(path)), '\\', '/');
            }
        }
        return found;
    }

    [[noreturn]] void refuse(std::string_view key, std::string_view cause, std::string help) const {
        const std::size_t offset = file_.text.find(key.substr(1)); // Its first letter may be of either case.
        refuse_at(file_, offset == std::string::npos || offset == 0 ? 0 : offset - 1, cause, std::move(help));
    }

  private:
    std::string as_text(std::string_view key, const Json& value) const {
        if (!value.is_string()) {
            refuse(key, fmt::format("`{}` should be text in quotes, but holds {}", key, value.type_name()),
                   "write it between double quotes");
        }
        return value.get<std::string>();
    }

    const SourceFile& file_;
    const Json& object_;
};

Kind kind_named(std::string_view type) {
    const std::u32string name = fold_case(type.substr(type.rfind('.') + 1));
    for (const std::u32string_view number : {U"number", U"float", U"int", U"double", U"single", U"int32", U"long"}) {
        if (name == number) {
            return Kind::Float;
        }
    }
    if (name == U"bool" || name == U"boolean") {
        return Kind::Bool;
    }
    return name == U"string" ? Kind::String : Kind::Unknown;
}

DefinedParameter read_parameter(const Fields& fields) {
    DefinedParameter parameter{fields.text("name"), kind_named(fields.text("type"))};
    if (const Json* value = fields.find("defaultValue")) {
        parameter.default_value = value->is_string() ? value->get<std::string>() : value->dump();
    }
    const Json* rest = fields.find("isParamsArray");
    parameter.takes_rest = rest != nullptr && *rest == true;
    return parameter;
}

/// Unity's generator writes nothing for a default of `""` or `null`, so any text or object at the end may have one.
void restore_empty_defaults(std::vector<DefinedParameter>& parameters) {
    for (auto each = parameters.rbegin(); each != parameters.rend(); ++each) {
        if (!each->default_value && !each->takes_rest) {
            if (each->kind != Kind::String && each->kind != Kind::Unknown) {
                return;
            }
            each->default_value = "null"; // The game knows whether it has one.
        }
    }
}

void read_list(FileId id, const SourceFile& file, const Fields& top, std::string_view key,
               std::vector<Definition>& definitions) {
    std::size_t searched = 0;
    const Json* version = top.find("version");
    const bool marks_arrays =
        is_generated_list(file.path) && version != nullptr && version->is_number() && *version >= 2;
    for (const Json* item : top.list(key)) {
        const Fields fields(file, *item);
        Definition definition{fields.text("yarnName")};
        if (definition.name.empty()) {
            top.refuse(key, fmt::format("one of the `{}` has no `yarnName`", key),
                       "give each the name by which scripts call it, as in `\"yarnName\": \"fade\"`");
        }
        for (const Json* parameter : fields.list("parameters")) {
            definition.parameters.push_back(read_parameter({file, *parameter}));
        }
        // Older generators write an array, which takes the remaining words, as a last parameter of no known type.
        // Since Unity's list has had a version, such a parameter is a GameObject, and one word.
        if (const std::vector<const Json*> all = fields.list("parameters"); !all.empty() && key == "commands") {
            const std::string type = Fields(file, *all.back()).text("type");
            definition.parameters.back().takes_rest |= (type == "any" && !marks_arrays) || type.ends_with("[]");
        }
        if (key == "commands" && is_generated_list(file.path)) {
            restore_empty_defaults(definition.parameters);
        }
        const Json* result = fields.find("return");
        definition.result =
            kind_named(result != nullptr ? Fields(file, *result).text("type") : fields.text("returnType"));
        if (const std::size_t at = file.text.find('"' + definition.name + '"', searched); at != std::string::npos) {
            searched = at + 1;
            definition.span = {id, file.slice_of(std::string_view(file.text).substr(at + 1, definition.name.size()))};
        }
        definitions.push_back(std::move(definition));
    }
}

/// An earlier release did not read these, so one that is written wrongly is left out and stops nothing.
std::vector<ListedTable> read_tables(const SourceFile& file, const Fields& fields, const std::string& base_language) {
    std::vector<ListedTable> tables;
    const Json* locales = fields.find("localisation");
    if (locales == nullptr || !locales->is_object()) {
        return tables;
    }
    for (const auto& [locale, entry] : locales->items()) {
        const Json* strings = Fields(file, entry).find("strings");
        std::string path = strings != nullptr && strings->is_string() ? strings->get<std::string>() : "";
        // `unity:` names a table of Unity's Localization package.
        if (locale != base_language && !path.empty() && !path.starts_with("unity:")) {
            const std::string written = strings->dump();
            const std::size_t at = file.text.find(written);
            std::ranges::replace(path, '\\', '/');
            tables.push_back({locale, std::move(path),
                              at == std::string::npos
                                  ? Slice()
                                  : file.slice_of(std::string_view(file.text).substr(at, written.size()))});
        }
    }
    return tables;
}

ProjectSettings settings_in(const SourceFile& file) {
    ProjectSettings settings;
    const std::size_t start = file.text.find_first_not_of(" \t\r\n");
    settings.is_script =
        start == std::string::npos || (file.text[start] != '{' && file.text.find("---") != std::string::npos);
    if (settings.is_script) {
        return settings;
    }
    const Json json = read_json(file);
    const Fields fields(file, json);
    if (fields.find("sourceFiles") != nullptr) {
        settings.sources = fields.paths("sourceFiles");
    }
    settings.exclude = fields.paths("excludeFiles");
    settings.definitions = fields.paths("definitions");
    std::ranges::move(fields.paths("definitionsFiles"), std::back_inserter(settings.definitions));
    settings.base_language = fields.text("baseLanguage");
    const Json* version = fields.find("projectFileVersion");
    settings.file_version =
        version != nullptr && version->is_number_unsigned() && *version < 100 ? version->get<int>() : 0;
    settings.tables = read_tables(file, fields, settings.base_language);
    return settings;
}

} // namespace

ProjectSettings read_project_settings(FileId id, const SourceFile& file, Diagnostics& diagnostics) {
    try {
        return settings_in(file);
    } catch (const JsonMistake& mistake) {
        mistake.report_in(id, diagnostics);
        return {};
    }
}

void read_definitions(FileId id, const SourceFile& file, Definitions& definitions, Diagnostics& diagnostics) {
    try {
        const Json json = read_json(file);
        const Fields top(file, json);
        read_list(id, file, top, "commands", definitions.commands);
        read_list(id, file, top, "functions", definitions.functions);
    } catch (const JsonMistake& mistake) {
        mistake.report_in(id, diagnostics);
    }
}

} // namespace plotc::yarn
