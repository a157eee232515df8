#include "output.hpp"

#include "base/failure.hpp"
#include "base/unicode.hpp"
#include "system/platform.hpp"
#include "ticker.hpp"

#include <array>
#include <cstdlib>
#include <mutex>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <utility>

namespace plotc::cli {
namespace {

using platform::Stream;

bool output_closed = false;
std::string unwritten_output;
LogLevel chosen_level = LogLevel::Normal;

void write_to_output(std::string_view text) {
    const std::error_code error = output_closed ? std::error_code() : platform::write_stream(Stream::Output, text);
    output_closed = output_closed || error;
    if (error && error != std::errc::broken_pipe) {
        throw Failure("cannot write to standard output: " + error.message());
    }
}

void write_to_errors(std::string_view text) {
    static_cast<void>(platform::write_stream(Stream::Errors, text)); // there is nowhere left to report a failure
}

/// spdlog's own sink would garble any letter outside ASCII on a Windows console.
class ErrorsSink final : public spdlog::sinks::base_sink<std::mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        write_to_errors(std::string(message.payload.data(), message.payload.size()) + "\n");
    }
    void flush_() override {}
};

Paint paint_for(Stream stream) {
    const char* no_colour = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    const char* forced = std::getenv("CLICOLOR_FORCE");
    const bool is_forced = forced != nullptr && *forced != '\0' && std::string_view(forced) != "0";
    const bool is_dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
    return {(no_colour == nullptr || *no_colour == '\0') &&
            ((!is_dumb && platform::shows_colour(stream)) || is_forced)};
}

void log(spdlog::level::level_enum level, const std::string& label, std::string_view message) {
    static spdlog::logger logger("plotc", std::make_shared<ErrorsSink>());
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
    static const bool is_watched = platform::is_terminal(Stream::Output);
    constexpr std::size_t worth_a_write = 1U << 14U;
    if (is_watched || unwritten_output.size() + text.size() >= worth_a_write) {
        flush_output();
        write_to_output(text);
    } else {
        unwritten_output += text;
    }
}

void flush_output() {
    if (!unwritten_output.empty()) {
        write_to_output(std::exchange(unwritten_output, {}));
    }
}

bool is_output_closed() { return output_closed; }

void print_aside(std::string_view text) {
    stop_ticker();
    flush_output();
    write_to_errors(text);
}

Paint output_paint() { return paint_for(Stream::Output); }
Paint aside_paint() { return paint_for(Stream::Errors); }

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
    try {
        flush_output();
    } catch (const Failure&) {
        // A second failure would only hide this one.
    }
    log(spdlog::level::err, aside_paint()(Paint::red, "error") + ": ", message);
    if (!help.empty()) {
        log(spdlog::level::err, "  " + aside_paint()(Paint::bold, "help") + ": ", help);
    }
}

} // namespace plotc::cli
