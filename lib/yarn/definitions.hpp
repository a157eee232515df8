// Yarn Spinner's JSON files: a .yarnproject, and the .ysls.json that lists a game's commands and functions.
#pragma once

#include "base/diagnostic.hpp"
#include "plotc/bundle.hpp"

namespace plotc::yarn {

struct ProjectSettings {
    /// Before version 2.3 the file was a script of declarations, and Unity kept the list of sources in its .meta.
    bool is_script = false;
    std::vector<std::string> sources{"**/*.yarn"};
    std::vector<std::string> exclude;
    std::vector<std::string> definitions;
    std::string base_language;
};

/// Reports the first mistake, and then gives the defaults.
ProjectSettings read_project_settings(FileId id, const SourceFile& file, Diagnostics& diagnostics);

struct DefinedParameter {
    std::string name;
    Kind kind = Kind::Unknown; ///< Bool, Float or String; Unknown takes anything.
    std::optional<std::string> default_value;
    bool takes_rest = false;
};

struct Definition {
    std::string name;
    std::vector<DefinedParameter> parameters;
    Kind result = Kind::Unknown;
    Span span;
};

struct Definitions {
    std::vector<Definition> commands;
    std::vector<Definition> functions;
};

/// Adds what a .ysls.json defines, up to its first mistake, which it reports.
void read_definitions(FileId id, const SourceFile& file, Definitions& definitions, Diagnostics& diagnostics);

} // namespace plotc::yarn
