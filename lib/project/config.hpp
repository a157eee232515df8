// plotc.toml.
#pragma once

#include "lint/catalogue.hpp"
#include "sema/sema.hpp"
#include "unity_assets/dialogue_asset.hpp"

#include <map>

namespace plotc {

inline constexpr std::string_view config_name = "plotc.toml";

/// A line of `[locales]`.
struct ListedLocale {
    std::string name; ///< In normal form, as `pt-BR`.
    std::string path; ///< As written: relative to plotc.toml.
    Span span;        ///< Of the path.
};

/// `pattern` under `[voice]`: a path relative to plotc.toml that holds `{id}`, and may hold `{locale}` and `{speaker}`.
struct VoicePattern {
    std::string pattern;
    Span span;
};

struct Config {
    std::optional<std::vector<std::string>> sources;
    std::vector<std::string> exclude;
    std::vector<std::string> plots;
    std::optional<std::vector<ListedEntry>> entries;
    GameSettings game;
    bool reads_game = true; ///< Whether `check` and `verify` read the C#, scenes and string tables around the story.
    std::optional<Alternation> alternation; ///< Unless it is set, `turns` for .dlg files and `off` for Yarn.
    std::map<Rule, Severity> severities;
    unity::FieldSettings unity;
    std::string source_locale;         ///< The language of the scripts; empty if it is not stated.
    std::vector<ListedLocale> locales; ///< Sorted by name.
    std::optional<VoicePattern> voice;

    Severity severity_of(Rule rule) const {
        return severities.contains(rule) ? severities.at(rule) : info_of(rule).severity;
    }
};

/// Reports each mistake, and leaves the setting that has it at its default.
Config parse_config(FileId id, const SourceFile& file, Diagnostics& diagnostics);

} // namespace plotc
