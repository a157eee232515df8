#include "report/witness_text.hpp"

#include "base/unicode.hpp"

#include <fmt/core.h>

namespace plotc {

std::string steps_as_text(const Bundle& bundle, const verify::Witness& witness, std::size_t most) {
    const std::vector<std::string> phrases = verify::describe(bundle, witness);
    constexpr std::size_t longest_lap = 12;
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < phrases.size();) {
        std::size_t period = 1;
        std::size_t times = 1;
        for (std::size_t length = 1; length <= longest_lap && times < 3; ++length) {
            std::size_t end = at + length;
            for (; end < phrases.size() && phrases[end] == phrases[end - length]; ++end) {
            }
            if ((end - at) / length >= 3) {
                period = length;
                times = (end - at) / length;
            }
        }
        std::string line = phrases[at];
        for (std::size_t i = 1; i < period; ++i) {
            line += ", " + phrases[at + i];
        }
        lines.push_back(printable(line) + (times > 1 ? fmt::format(" ({} times)", times) : ""));
        at += period * times;
    }
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines.size() <= most || i < most / 2 || i + most / 2 >= lines.size()) {
            text += fmt::format("{:>7}. {}\n", i + 1, lines[i]);
        } else if (i == most / 2) {
            text += "         ... (`--format json` gives every step)\n";
        }
    }
    return text;
}

} // namespace plotc
