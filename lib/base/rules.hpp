// The one catalogue of rules. `plotc rules`, `plotc explain`, SARIF and docs/rules.md are all made from it, and the
// tests run every example.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plotc {

enum class Rule : std::uint8_t {
    Syntax,
    Encoding,
    Limit,
    DanglingLink,
    DuplicateName,
    DuplicateId,
    UnreachableNode,
    UnreachableCode,
    EmptyNode,
    EmptyText,
    EndlessLoop,
    NoExit,
    SpeakerAlternation,
    UnknownSpeaker,
    UnknownCommand,
    UnknownName,
    ArgumentCount,
    TypeMismatch,
    OutOfRange,
    ReadOnly,
    UnknownActor,
    DuplicateActor,
    UncertainActor,
    OverrideTarget,
    OverrideNotExposed,
    OverrideType,
    OverrideDuplicate,
    OverrideMissing,
    DefinitionCycle,
    UnknownState,
    AmbiguousState,
    HashCollision,
    MissingAsset,
    SuspiciousText,
    UnusedDeclaration,
    FullwidthPunctuation,
    OverlappingMove,
    PluralCategory,
    SimilarName,
    StrayIndent,
    BadMarkup,
    UnusedAllow,
    // Those below come only from the verbs that check translations and recordings.
    TranslationFile,
    MalformedTranslation,
    TranslationPlaceholder,
    UnbalancedMarkup,
    StaleTranslation,
    OrphanedTranslation,
    MissingTranslation,
    MissingRecording,
    OrphanedRecording,
    VoicedPlaceholder,
    // Those below come from `verify` and `compat`, and never from `check`.
    DeadBranch,
    EmptyMenu,
    SoftLock,
    RuntimeFault,
    Inconclusive,
    LostPlace,
    LostValue,
    RepeatedOnce,
};

enum class Severity : std::uint8_t { Off, Warning, Error };

struct RuleInfo {
    Rule rule;
    std::string_view name;
    Severity severity;
    std::string_view summary;
    std::string_view explanation;
    std::string_view bad;  ///< A .dlg or Yarn script that breaks this rule and no other; empty if none can.
    std::string_view good; ///< The same file, mended.
};

std::span<const RuleInfo> all_rules();
const RuleInfo& info_of(Rule rule);
std::optional<Rule> find_rule(std::string_view name);
/// Help for a name that is no rule's.
std::string suggest_rule(std::string_view name);
std::string_view name_of(Severity severity);

} // namespace plotc
