// The text of the rules about translations and recordings, which lib/strings and lib/driver check.
#include "lint/catalogue.hpp"

namespace plotc {

const RuleInfo catalogue::TranslationFile{
    .name = "translation-file",
    .phase = Phase::Translations,
    .severity = Severity::Error,
    .summary = "A file of translations that cannot be read",
    .explanation = "A file under [locales] in plotc.toml is missing, damaged, in an old encoding or for another "
                   "language. `plotc strings export` makes a new one.",
};

const RuleInfo catalogue::MalformedTranslation{
    .name = "malformed-translation",
    .phase = Phase::Translations,
    .severity = Severity::Error,
    .summary = "A translation that is not a valid message",
    .explanation = "Translations are written in ICU MessageFormat. Each brace needs its partner, each plural or select "
                   "needs an `other` form, and its forms must fit the value that chooses between them. To show a "
                   "brace, put it between apostrophes.",
};

const RuleInfo catalogue::TranslationPlaceholder{
    .name = "translation-placeholder",
    .phase = Phase::Translations,
    .severity = Severity::Error,
    .summary = "A placeholder that a translation lost or invented",
    .explanation = "The names in braces are filled in by the game, so they are copied from the source and never "
                   "translated. An apostrophe straight before a brace hides it: write two, or a curly one.",
};

const RuleInfo catalogue::UnbalancedMarkup{
    .name = "unbalanced-markup",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "Markup that a translation leaves open, or closes without opening",
    .explanation = "The player would see the tag itself, or its style would run on. Tags that stand alone in the "
                   "source too, such as a line break, are not reported.",
};

const RuleInfo catalogue::StaleTranslation{
    .name = "stale-translation",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "A translation whose source has changed, or that is marked for review",
    .explanation =
        "It may no longer say what the story says, so players get the fallback language until it is reviewed. `plotc "
        "strings export` brings the new source into the file; mend the translation, and clear its mark.",
};

const RuleInfo catalogue::OrphanedTranslation{
    .name = "orphaned-translation",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "A translation of a line that is gone",
    .explanation = "No line has this id. If the line was reworded or given another id, name the old one with #was:. "
                   "Otherwise `plotc strings export` sets the translation aside as obsolete.",
};

const RuleInfo catalogue::MissingTranslation{
    .name = "missing-translation",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "Strings that a locale has no translation for",
    .explanation = "Players get these in the fallback language. There is one warning for each locale, with a count. A "
                   "regional locale such as pt-BR is not missing what pt has.",
};

const RuleInfo catalogue::MissingRecording{
    .name = "missing-recording",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "A spoken line with no recording",
    .explanation = "No file is where the pattern under [voice] in plotc.toml puts this line's recording. `plotc "
                   "strings voice` writes a sheet to record from.",
};

const RuleInfo catalogue::OrphanedRecording{
    .name = "orphaned-recording",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "A recording that belongs to no line",
    .explanation = "The file fits the pattern under [voice] in plotc.toml, but no line has its id. Usually the line "
                   "was deleted, or reworded while its id was still derived; `plotc tag` prevents that.",
};

const RuleInfo catalogue::VoicedPlaceholder{
    .name = "voiced-placeholder",
    .phase = Phase::Translations,
    .severity = Severity::Warning,
    .summary = "A voiced line that holds a placeholder",
    .explanation =
        "A recording always says the same, and this line does not. Reword it, or write a guarded line for each case.",
};

} // namespace plotc
