// Yarn Spinner's JSON files: a .yarnproject, and the .ysls.json that lists a game's commands and functions.
#pragma once

#include "base/diagnostic.hpp"
#include "plotc/bundle.hpp"

namespace plotc::yarn {

/// One of Yarn Spinner's own files of translations.
struct ListedTable {
    std::string locale;
    std::string path;
    Slice slice; ///< Where the project file names it.
};

struct ProjectSettings {
    /// Before version 2.3 the file was a script of declarations, and Unity kept the list of sources in its .meta.
    bool is_script = false;
    std::vector<std::string> sources{"**/*.yarn"};
    std::vector<std::string> exclude;
    std::vector<std::string> definitions;
    std::string base_language;
    int file_version = 1; ///< Its `projectFileVersion`; 0 if it leaves that out.
    std::vector<ListedTable> tables;
};

/// Reports the first mistake, and then gives the defaults.
ProjectSettings read_project_settings(FileId id, const SourceFile& file, Diagnostics& diagnostics);

struct DefinedParameter {
    std::string name;
    Kind kind = Kind::Unknown; ///< Bool, Float, String or, from C#, Int; Unknown takes anything.
    std::optional<std::string> default_value;
    bool takes_rest = false;
};

struct Definition {
    std::string name;
    std::vector<DefinedParameter> parameters;
    Kind result = Kind::Unknown;
    Span span;
    bool takes_object = false;   ///< Its method is not static, so its first parameter is the name of a GameObject.
    bool converts_values = true; ///< If not, Yarn Spinner's compiler holds each call to its types.
    bool is_vague = false;       ///< Its method was not found, so `parameters` only tell what it can take at most.
};

struct Definitions {
    std::vector<Definition> commands;
    std::vector<Definition> functions;
};

/// Where Unity writes its lists of a game's commands, from the root of the project.
inline constexpr std::string_view generated_lists_folder = "ProjectSettings/Packages/dev.yarnspinner";
inline bool is_generated_list(std::string_view path) { return path.ends_with("generated.ysls.json"); }

/// Adds what a .ysls.json defines, up to its first mistake, which it reports.
void read_definitions(FileId id, const SourceFile& file, Definitions& definitions, Diagnostics& diagnostics);

} // namespace plotc::yarn
