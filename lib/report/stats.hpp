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

struct Stats {
    Tally total;
    std::vector<Tally> files;
    std::vector<Tally> speakers; ///< The wordiest first. Narration, and options with no speaker, have the empty name.
};

/// Each Chinese or Japanese character is a word, as word processors count. A placeholder is one, and markup none.
std::size_t count_words(std::string_view pattern);

Stats gather_stats(const Story& story, const Sources& sources, const std::function<bool(FileId)>& is_counted);
std::string stats_as_text(const Stats& stats, Paint paint);
std::string stats_as_json(const Stats& stats);

} // namespace plotc
