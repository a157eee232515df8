// Unity's text serialisation: one YAML document for each object, under a header that is not valid YAML.
//
// The headers are read here and each body goes to libyaml alone, so damage to one object leaves the others readable,
// which is how a broken dialogue is told from a broken material. Every scalar stays a string, and keeps its place.
#pragma once

#include "base/diagnostic.hpp"

#include <unordered_map>

namespace plotc::unity {

/// Stops the reading of a file. The message names the cause, and the help the cure.
struct Damage {
    Rule rule = Rule::Syntax;
    Slice slice;
    std::string message;
    std::string help;
};

/// Advice for a file that was cut short or badly merged.
inline constexpr const char* restore_help = "restore the file from version control, or redo the merge";

struct Reference {
    std::string file_id;
    std::string guid; ///< Empty within one file.

    bool is_null() const { return file_id == "0"; }
};

struct Yaml {
    enum class Is : std::uint8_t { Scalar, List, Map };
    Is is = Is::Scalar;
    std::string key; ///< Its name in the map that holds it.
    std::string text;
    Slice key_slice;
    Slice slice;
    std::vector<Yaml> items;

    /// Null if there is no such field.
    const Yaml* find(std::string_view name) const;
    /// An empty scalar if there is no such field.
    const Yaml& operator[](std::string_view name) const;
    /// What `{fileID: ...}` points to.
    std::optional<Reference> reference() const;
    /// Where to point at it: an empty value has only its key to show.
    Slice shown_slice() const { return slice.empty() ? key_slice : slice; }
};

struct Object {
    std::string class_id;
    std::string file_id;
    Slice header;
    Yaml fields;
};

struct UnityFile {
    std::vector<Object> objects; ///< Those that could be read, in the file's order.
    std::unordered_map<std::string, std::size_t> by_id;
    std::optional<Damage> damage; ///< The first that was found.
    bool is_opaque = false;       ///< Binary or a pointer: nothing can be said of what it holds.

    const Object* find(const std::string& file_id) const;
};

UnityFile read_unity_file(const SourceFile& file);

/// A file with no object headers, such as a .meta. Nothing if it is damaged.
std::optional<Yaml> read_plain_yaml(std::string_view text);

/// Whether `cut` has only the first of the fields of `whole`.
bool stops_short_of(const Yaml& cut, const Yaml& whole);

} // namespace plotc::unity
