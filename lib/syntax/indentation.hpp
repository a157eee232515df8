// Turns the whitespace before each line into a depth. Indents are compared as text, never by a tab's supposed width,
// so a file means the same in every editor or is refused.
#pragma once

#include "base/diagnostic.hpp"

namespace plotc {

class Indentation {
  public:
    Indentation(FileId id, const SourceFile& file, Diagnostics& diagnostics)
        : id_(id), file_(file), diagnostics_(diagnostics) {}

    /// The depth of a line that starts with `lead`. A wrong indent is reported once, and its lines are given the
    /// depth that was most likely meant. `may_open` tells whether `above`, the line before it, takes a block.
    std::size_t depth_of(Slice lead, bool may_open, Slice above);

    void reset() { levels_.resize(1); }

  private:
    struct Level {
        std::string indent;
        std::optional<std::string> mistaken; ///< A wrong indent that was taken for this one.
        std::size_t depth = 0;
    };

    std::size_t open(Slice lead, std::string indent, bool may_open, Slice above);
    std::size_t recover(Slice lead, std::string indent);
    std::size_t place_odd(Slice lead, bool may_open);

    FileId id_;
    const SourceFile& file_;
    Diagnostics& diagnostics_;
    std::vector<Level> levels_{1};
};

} // namespace plotc
