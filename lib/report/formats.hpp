// Findings as text. Whatever a script holds, no control character comes out raw in any of these.
#pragma once

#include "base/json_writer.hpp"
#include "report/finding.hpp"

#include <functional>

namespace plotc {

/// ANSI styles, or none.
struct Paint {
    bool enabled = false;

    static constexpr std::string_view bold = "1";
    static constexpr std::string_view dim = "2";
    static constexpr std::string_view red = "1;31";
    static constexpr std::string_view green = "1;32";
    static constexpr std::string_view yellow = "1;33";
    static constexpr std::string_view blue = "1;34";
    static constexpr std::string_view cyan = "1;36";

    std::string operator()(std::string_view style, std::string_view text) const {
        return enabled ? std::string("\x1b[").append(style).append("m").append(text).append("\x1b[0m")
                       : std::string(text);
    }
};

/// One finding of the format `pretty`.
std::string format_finding(const Finding& finding, Paint paint);
/// `more` gives lines to put below a finding.
std::string format_pretty(std::span<const Finding> findings, Paint paint,
                          const std::function<std::string(const Finding&)>& more = {});
/// "2 errors and 1 warning"
std::string summarise(std::span<const Finding> findings);

std::string format_short(std::span<const Finding> findings);

/// For a verb that has more to say: members to add to each finding, by its index, and to the whole report.
struct JsonExtras {
    std::function<void(JsonWriter&, std::size_t)> for_finding;
    std::function<void(JsonWriter&)> for_report;
};
std::string format_json(std::span<const Finding> findings, const JsonExtras& extras = {});

} // namespace plotc
