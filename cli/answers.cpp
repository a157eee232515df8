#include "answers.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "output.hpp"
#include "report/transcript.hpp"
#include "sema/literals.hpp"
#include "system/platform.hpp"

#include <array>
#include <fmt/core.h>

namespace plotc::cli {
namespace {

/// Takes only what has arrived, since a program that drives `play` waits for the next menu before it writes more.
std::optional<char> next_typed_byte() {
    static std::array<char, 4096> buffer{};
    static std::size_t size = 0;
    static std::size_t taken = 0;
    if (taken == size) {
        taken = 0;
        size = platform::read_input(buffer);
    }
    return taken < size ? std::optional(buffer.at(taken++)) : std::nullopt;
}

/// PowerShell may send a byte order mark, and UTF-16. With no mark, ASCII in UTF-16 is the same with zeros between.
std::optional<std::string> read_answer() {
    constexpr std::size_t longest_answer = std::size_t{1} << 16U;
    constexpr std::string_view little_mark = "\xFF\xFE";
    constexpr std::string_view big_mark = "\xFE\xFF";
    static std::string mark;
    flush_output();
    std::string line;
    std::string unit;
    std::optional<char> byte;
    while ((byte = next_typed_byte())) {
        unit += *byte;
        if (!mark.empty() && unit.size() < 2) {
            continue;
        }
        if (unit == (mark.empty() ? "\n" : std::string_view(mark == little_mark ? "\n\0" : "\0\n", 2))) {
            break;
        }
        line += line.size() < longest_answer && (unit.size() > 1 || *byte != '\0') ? unit : "";
        unit.clear();
        if (mark.empty() && (line == little_mark || line == big_mark)) {
            mark = std::exchange(line, {});
        }
    }
    line = decode_source("", Language::Other, mark + line).text;
    std::erase(line, '\r');
    return !byte && line.empty() ? std::nullopt : std::optional(std::string(trim(line)));
}

} // namespace

void print_event(const Bundle& bundle, const Event& event, bool as_json) {
    constexpr std::size_t widest_prose = 100;
    static const Paint paint = output_paint();
    static const std::size_t width = std::min(platform::terminal_width(platform::Stream::Output), widest_prose);
    print(as_json ? event_as_json(bundle, event) : event_as_text(bundle, event, paint, width));
}

std::optional<std::string> prompt() {
    print(output_paint()(Paint::green, "> "));
    const std::optional<std::string> answer = read_answer();
    print(answer && platform::is_terminal(platform::Stream::Input) ? "" : printable(answer.value_or("")) + "\n");
    return answer == "q" || answer == "quit" || is_output_closed() ? std::nullopt : answer;
}

std::optional<std::size_t> option_in_answer(std::string_view answer, std::size_t count) {
    const Number number = read_number(answer.empty() && count == 1 ? "1" : answer, Kind::Int);
    const std::int32_t chosen = number.value ? as<std::int32_t>(*number.value) : 0;
    return chosen >= 1 && static_cast<std::size_t>(chosen) <= count
               ? std::optional(static_cast<std::size_t>(chosen - 1))
               : std::nullopt;
}

void warn_of_unused_choices(std::span<const std::uint64_t> numbers) {
    constexpr std::size_t most_listed = 10;
    std::string list;
    for (const std::uint64_t number : numbers.first(std::min(numbers.size(), most_listed))) {
        list += (list.empty() ? "" : ",") + std::to_string(number);
    }
    if (!numbers.empty()) {
        log_warning(fmt::format("the story ended with {} of --choose left over: {}{}",
                                count_of(numbers.size(), "number"), list, numbers.size() > most_listed ? ",…" : ""));
    }
}

} // namespace plotc::cli
