// plotc.toml.
#pragma once

#include "import/dialogue_asset.hpp"
#include "sema/analyse.hpp"

#include <map>

namespace plotc {

inline constexpr std::string_view config_name = "plotc.toml";

struct Config {
    std::optional<std::vector<std::string>> sources;
    std::vector<std::string> exclude;
    std::vector<std::string> plots;
    std::optional<std::vector<ListedEntry>> entries;
    Alternation alternation = Alternation::Turns;
    std::map<Rule, Severity> severities;
    unity::FieldSettings unity;

    Severity severity_of(Rule rule) const {
        return severities.contains(rule) ? severities.at(rule) : info_of(rule).severity;
    }
};

/// Throws a Failure that names the place and the cause.
Config parse_config(FileId id, const SourceFile& file);

} // namespace plotc
