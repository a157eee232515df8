// The one catalogue of rules. `plotc rules`, `plotc explain`, SARIF and docs/rules.md are all made from it, and the
// tests run every example.
//
// A lint defines its entry in its own file, beside its check, and is run because the entry names that check. The rules
// that other folders report have their entries in the rules_of_*.cpp files here.
#pragma once

#include "base/diagnostic.hpp"

#include <span>

namespace plotc {

enum class Severity : std::uint8_t { Off, Warning, Error };

/// Which runs look for a rule.
enum class Phase : std::uint8_t {
    Settings,     ///< Every run that opens a project. A finding stops it there, with status 2.
    Check,        ///< Every compile.
    Translations, ///< Those of the verbs that report on translations and recordings, if the story has no error.
    Game,         ///< Those of `check` and `verify`, which also read the Unity project around a story.
    Verify,
    Compat,
    Test,
};

struct LintInput;
struct LintContext;

struct RuleInfo {
    std::string_view name;
    Phase phase = Phase::Check;
    Severity severity = Severity::Error;
    std::string_view summary;
    std::string_view explanation;
    std::string_view bad;  ///< A .dlg or Yarn script that breaks this rule and no other; empty if none can.
    std::string_view good; ///< The same file, mended.
    /// A lint has one of these two. The first needs no flow graph, and so runs while that is being built. A check that
    /// several rules name is run once.
    void (*check_text)(const LintInput&, Diagnostics&) = nullptr;
    void (*check_flow)(const LintContext&, Diagnostics&) = nullptr;
    Rule rule{}; ///< Filled in by `all_rules`.
};

namespace catalogue {
#define PLOTC_RULE(name) extern const RuleInfo name;
#include "base/rule_list.inc"
#undef PLOTC_RULE
} // namespace catalogue

std::span<const RuleInfo> all_rules();
const RuleInfo& info_of(Rule rule);
std::optional<Rule> find_rule(std::string_view name);
/// Help for a name that is no rule's.
std::string suggest_rule(std::string_view name);
std::string_view name_of(Severity severity);

} // namespace plotc
