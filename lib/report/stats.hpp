// How much has been written: what translation and recording are priced by.
#pragma once

#include "report/formats.hpp"
#include "sema/story.hpp"

namespace plotc {

struct Tally {
    std::string name;
    std::size_t nodes = 0;
    std::size_t lines = 0;
    std::size_t options = 0;
    std::size_t words = 0;
};

/// How far the translation into one locale has come. Each string is in exactly one of the five counts.
struct LocaleProgress {
    std::string name;
    std::string file;
    std::size_t translated = 0;
    std::size_t inherited = 0; ///< Left to the locale that this one falls back to, which has them.
    std::size_t stale = 0;
    std::size_t faulty = 0;
    std::size_t missing = 0;
    std::size_t words_left = 0; ///< In the source of those that are stale, faulty or missing.

    std::size_t strings() const { return translated + inherited + stale + faulty + missing; }
    /// Rounded down, so that 100 means done.
    std::size_t percent() const { return strings() == 0 ? 100 : (translated + inherited) * 100 / strings(); }
};

struct Stats {
    Tally total;
    std::vector<Tally> files;
    std::vector<Tally> speakers; ///< The wordiest first. Narration, and options with no speaker, have the empty name.
    std::vector<LocaleProgress> locales;
};

/// Each Chinese or Japanese character is a word, as word processors count. A placeholder is one, and markup none.
/// Every part of varying text counts, since each must be written and recorded. Of any other choice of forms, `other`
/// does.
std::size_t count_words(std::string_view pattern);

Stats gather_stats(const Story& story, const Sources& sources, const std::function<bool(FileId)>& is_counted);
std::string stats_as_text(const Stats& stats, Paint paint);
std::string stats_as_json(const Stats& stats);

} // namespace plotc
