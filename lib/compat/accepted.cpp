#include "compat/accepted.hpp"

#include "base/unicode.hpp"
#include "sema/ids.hpp"

#include <algorithm>
#include <utility>

namespace plotc {

AcceptedLosses::AcceptedLosses(std::string path, std::string_view text) : path_(std::move(path)) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        if (const std::string_view loss = trim(line.substr(0, line.find("//"))); !loss.empty()) {
            lines_.emplace(compact(to_nfc(loss)), Line{number, std::string(loss)});
        }
    }
}

bool AcceptedLosses::take(const std::string& loss) {
    const auto [first, stop] = lines_.equal_range(compact(to_nfc(loss)));
    if (first == stop) {
        return false;
    }
    lines_.erase(first);
    ++taken_;
    return true;
}

void AcceptedLosses::report(const std::string& loss, Diagnostic diagnostic, Diagnostics& diagnostics) {
    if (!take(loss)) {
        diagnostic.help += "; to accept the loss, add the line `" + loss + "` to " + path_;
        diagnostics.push_back(std::move(diagnostic));
    }
}

std::vector<AcceptedLosses::Line> AcceptedLosses::unused() const {
    std::vector<Line> lines;
    lines.reserve(lines_.size());
    for (const auto& item : lines_) {
        lines.push_back(item.second);
    }
    std::ranges::sort(lines, {}, &Line::number);
    return lines;
}

} // namespace plotc
