// The losses that a project has decided to live with. They are listed in a file that belongs to one old bundle, and
// each is named by what was lost and how, so that accepting one hides no other.
#pragma once

#include "base/diagnostic.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

class AcceptedLosses {
  public:
    struct Line {
        std::size_t number = 0;
        std::string loss;
    };

    /// `text` names one loss a line, and may have `//` comments. `path` is its file, as the help shows it.
    AcceptedLosses(std::string path, std::string_view text);

    /// Whether `loss` is listed. Each line accepts one loss only.
    bool take(const std::string& loss);

    /// Adds `diagnostic`, with how to accept it, unless `loss` is listed.
    void report(const std::string& loss, Diagnostic diagnostic, Diagnostics& diagnostics);

    const std::string& path() const { return path_; }
    std::size_t taken() const { return taken_; }
    /// The lines that have accepted nothing, in order.
    std::vector<Line> unused() const;

  private:
    std::string path_;
    std::multimap<std::string, Line> lines_; ///< By the loss without its spaces.
    std::size_t taken_ = 0;
};

} // namespace plotc
