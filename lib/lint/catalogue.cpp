#include "lint/catalogue.hpp"

#include "base/spelling.hpp"

#include <array>

namespace plotc {

std::span<const RuleInfo> all_rules() {
    constexpr auto listed = [](Rule rule, RuleInfo info) {
        info.rule = rule;
        return info;
    };
    static const auto rules = std::to_array({
#define PLOTC_RULE(name) listed(Rule::name, catalogue::name),
#include "base/rule_list.inc"
#undef PLOTC_RULE
    });
    return rules;
}

const RuleInfo& info_of(Rule rule) { return all_rules()[static_cast<std::size_t>(rule)]; }

std::optional<Rule> find_rule(std::string_view name) {
    for (const RuleInfo& info : all_rules()) {
        if (info.name == name) {
            return info.rule;
        }
    }
    return std::nullopt;
}

std::string suggest_rule(std::string_view name) {
    std::vector<std::string> names;
    for (const RuleInfo& info : all_rules()) {
        names.emplace_back(info.name);
    }
    const std::optional<std::string> nearest = nearest_name(name, names);
    return nearest ? did_you_mean(*nearest) : "`plotc rules` lists the rules";
}

std::string_view name_of(Severity severity) {
    if (severity == Severity::Off) {
        return "off";
    }
    return severity == Severity::Error ? "error" : "warning";
}

} // namespace plotc
