#include "strings/matching.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

bool holds_translation(const CatalogEntry& entry) {
    return !entry.is_obsolete && !trim_start(entry.translation, [](char32_t c) {
                                      return c == ' ' || c == '\t' || c == '\n' || c == '\r';
                                  }).empty();
}

class CatalogMatcher {
  public:
    CatalogMatcher(const Story& story, const Inventory& inventory, const Catalog& catalog, std::string_view locale,
                   Diagnostics& diagnostics)
        : story_(story), inventory_(inventory), catalog_(catalog), locale_(locale), diagnostics_(diagnostics) {
        for (const CatalogEntry& entry : catalog.entries) {
            // A source that is only a space is translated by one.
            if (holds_translation(entry) ||
                (!entry.is_obsolete && !entry.translation.empty() && entry.source == entry.translation)) {
                candidates_.emplace(entry.id, Candidate{&entry});
            }
        }
    }

    Translations match() {
        for (const PlayerString& string : inventory_) {
            if (const auto own = candidates_.find(string.id); own != candidates_.end()) {
                own->second.is_owned = true;
            }
        }
        for (const PlayerString& string : inventory_) {
            const CatalogEntry* entry = claim(string);
            result_.standings.push_back(entry != nullptr ? take(string, *entry) : Standing::Missing);
        }
        report_orphans();
        std::ranges::sort(result_.compiled, {}, &CompiledTranslation::text);
        return std::move(result_);
    }

  private:
    struct Candidate {
        const CatalogEntry* entry;
        bool is_owned = false;   ///< Some string has its id now.
        bool is_claimed = false; ///< Some string had its id once.
    };

    const CatalogEntry* claim(const PlayerString& string) {
        const auto own = candidates_.find(string.id);
        const CatalogEntry* entry = own != candidates_.end() ? own->second.entry : nullptr;
        for (const std::string& id : string.former_ids) {
            if (const auto former = candidates_.find(id); former != candidates_.end() && !former->second.is_owned) {
                former->second.is_claimed = true;
                entry = entry != nullptr ? entry : former->second.entry;
            }
        }
        return entry;
    }

    std::string export_command() const { return fmt::format("`plotc strings export --locale {}`", locale_); }

    Standing take(const PlayerString& string, const CatalogEntry& entry) {
        const bool has_changed = entry.has_other_source(string.message);
        if (has_changed || entry.needs_review) {
            report(diagnostics_, Rule::StaleTranslation, entry.translation_origin.whole,
                   has_changed ? fmt::format("the source of `{}` has changed since it was translated", string.id)
                               : fmt::format("the translation of `{}` is marked for review", string.id))
                .with_note(string.span, "the source is here")
                .with_help((has_changed
                                ? fmt::format("bring the new source into this file with {}, then ", export_command())
                                : "") +
                           "mend the translation and clear its mark; until then players do not see it");
            note_use(string, entry);
            return Standing::Stale;
        }
        std::optional<CompiledTranslation> compiled =
            compile_translation(story_, string, entry, locale_, result_.used, diagnostics_);
        if (!compiled) {
            return Standing::Faulty;
        }
        result_.compiled.push_back(std::move(*compiled));
        return Standing::Translated;
    }

    /// A variable is not unused while a translation that chooses by it awaits review.
    void note_use(const PlayerString& string, const CatalogEntry& entry) {
        Diagnostics unreported;
        compile_translation(story_, string, entry, locale_, result_.used, unreported);
    }

    void report_orphans() {
        std::unordered_map<std::string_view, const PlayerString*> untranslated;
        for (std::size_t i = 0; i < inventory_.size(); ++i) {
            if (result_.standings[i] == Standing::Missing) {
                untranslated.emplace(inventory_[i].message, &inventory_[i]);
            }
        }
        for (const CatalogEntry& entry : catalog_.entries) {
            if (!holds_translation(entry) || candidates_.at(entry.id).is_owned || candidates_.at(entry.id).is_claimed) {
                continue;
            }
            Diagnostic& orphan = report(diagnostics_, Rule::OrphanedTranslation, entry.id_span,
                                        fmt::format("the story has no string with the id `{}`", entry.id));
            orphan.with_help(
                fmt::format("if its line was reworded or moved, tag that `#was:{}`; if it is gone, {} sets "
                            "this translation aside",
                            entry.id, export_command()));
            if (const auto same = untranslated.find(entry.source.value_or("")); same != untranslated.end()) {
                orphan.with_note(same->second->span, "this has the same words, and no translation");
            }
            note_use({}, entry);
        }
    }

    const Story& story_;
    const Inventory& inventory_;
    const Catalog& catalog_;
    std::string_view locale_;
    Diagnostics& diagnostics_;
    std::unordered_map<std::string_view, Candidate> candidates_;
    Translations result_;
};

} // namespace

Translations compile_translations(const Story& story, const Inventory& inventory, const Catalog& catalog,
                                  std::string_view locale, Diagnostics& diagnostics) {
    return CatalogMatcher(story, inventory, catalog, locale, diagnostics).match();
}

} // namespace plotc
