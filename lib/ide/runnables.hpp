// What an editor can offer to run: a node to play from, or a story test.
#pragma once

#include "driver/compile.hpp"

namespace plotc::ide {

struct Runnable {
    enum class Is : std::uint8_t { Node, Test };

    Is is{};
    /// A node's link as `plotc play` takes it, such as `inn.cellar` or a Yarn title; a test's name.
    std::string name;
    Span whole;
    Slice selection; ///< The name where it is written, which lies in `whole`.
};

/// In the order of the text. A node that can start only in an instance is left out, but not one that needs arguments.
std::vector<Runnable> runnables_of(const Compilation& compilation, FileId file);

/// The story tests of all files, by file and position.
std::vector<Runnable> all_tests(const Compilation& compilation);

} // namespace plotc::ide
