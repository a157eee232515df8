// Seeded changes to a random story, made by a patcher that knows what became of every line.
#pragma once

#include "support.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace plotc::test {

/// A line's mark stays with it through a patch, whatever happens to its words and its place.
using LineMark = int;

struct MarkedLine {
    LineMark mark = 0;
    int depth = 0;
    std::string text;
};

struct MarkedScript {
    std::string name;
    std::vector<MarkedLine> lines;
};

using MarkedStory = std::vector<MarkedScript>;

MarkedStory mark_lines(const Files& files);
Files files_of(const MarkedStory& story);

enum class PatchKind : std::uint8_t {
    Insert,
    InsertTwin,
    Delete,
    Duplicate,
    Reword,
    Wrap,
    Move,
    MoveIntoPlay,
    MoveOutOfPlay,
    MoveNode,
};
inline constexpr int patch_kinds = 10;

struct Patch {
    MarkedStory before;
    MarkedStory after;
    /// If the story was tagged, no save can lose anything.
    bool is_harmless_if_tagged = false;
    std::set<LineMark> moved; ///< Lines that are in another place now.
    /// The Play that `moved` has gone into, or has come out of.
    std::optional<LineMark> play;
};

/// Changes the scenes of a story from random_story. The result may not compile.
Patch random_patch(const MarkedStory& story, PatchKind kind, std::uint64_t seed);

} // namespace plotc::test
