#include "output.hpp"

#include "base/failure.hpp"
#include "base/unicode.hpp"
#include "system/platform.hpp"
#include "ticker.hpp"

#include <cerrno>
#include <cstdlib>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace plotc::cli {
namespace {

bool output_closed = false;
LogLevel chosen_level = LogLevel::Normal;

void note_output_error() {
    output_closed = true;
    if (errno != EPIPE) {
        throw Failure("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

Paint paint_for(std::FILE* stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return {platform::is_terminal(stream) && (no_colour == nullptr || *no_colour == '\0') &&
            (terminal == nullptr || std::string_view(terminal) != "dumb")};
}

void log(spdlog::level::level_enum level, const std::string& label, std::string_view message) {
    static spdlog::logger logger = [] {
        spdlog::logger made("plotc", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%v");
        return made;
    }();
    constexpr std::array thresholds{spdlog::level::err, spdlog::level::info, spdlog::level::debug};
    logger.set_level(thresholds.at(static_cast<std::size_t>(chosen_level)));
    if (logger.should_log(level)) {
        stop_ticker();
    }
    logger.log(level, label + printable(message));
}

} // namespace

void print(std::string_view text) {
    if (!text.empty()) {
        stop_ticker();
    }
    if (!output_closed && !text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        note_output_error();
    }
}

void flush_output() {
    if (!output_closed && std::fflush(stdout) != 0) {
        note_output_error();
    }
}

bool is_output_closed() { return output_closed; }

void print_aside(std::string_view text) {
    stop_ticker();
    flush_output();
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); // there is nowhere left to report a failure
}

Paint output_paint() { return paint_for(stdout); }
Paint aside_paint() { return paint_for(stderr); }

void set_log_level(LogLevel level) { chosen_level = level; }
LogLevel log_level() { return chosen_level; }

void log_detail(std::string_view message) {
    flush_output();
    log(spdlog::level::debug, "", message);
}

void log_info(std::string_view message) {
    flush_output();
    log(spdlog::level::info, "", message);
}

void log_warning(std::string_view message) {
    flush_output();
    log(spdlog::level::warn, aside_paint()(Paint::yellow, "warning") + ": ", message);
}

void log_failure(std::string_view message, std::string_view help) {
    static_cast<void>(std::fflush(stdout)); // a second failure would only hide this one
    log(spdlog::level::err, aside_paint()(Paint::red, "error") + ": ", message);
    if (!help.empty()) {
        log(spdlog::level::err, "  " + aside_paint()(Paint::bold, "help") + ": ", help);
    }
}

} // namespace plotc::cli
