#include "ticker.hpp"

#include "system/activity.hpp"
#include "system/platform.hpp"

#include <condition_variable>
#include <fmt/core.h>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace plotc::cli {
namespace {

class Ticker {
  public:
    Ticker() = default;
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

    ~Ticker() {
        {
            const std::lock_guard lock(guard_);
            is_stopped_ = true;
        }
        stopping_.notify_one();
        thread_.join();
    }

  private:
    /// Pads with spaces rather than erasing with an escape code, which not every terminal knows.
    void redraw(const std::string& line) {
        static_cast<void>(platform::write_stream(
            platform::Stream::Errors,
            fmt::format("\r{:{}}\r", line, std::max<std::size_t>(std::exchange(width_, line.size()), 1))));
    }

    void run() {
        using namespace std::chrono_literals;
        platform::leave_interrupts_to_main_thread();
        const auto start = std::chrono::steady_clock::now();
        std::unique_lock lock(guard_);
        for (std::chrono::milliseconds wait = 1s; !stopping_.wait_for(lock, wait, [&] { return is_stopped_; });
             wait = 100ms) {
            if (const char* task = activity.task) {
                const std::size_t total = activity.total;
                const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
                redraw(fmt::format(
                    "{}{} ({:.1f} s)", task,
                    total > 1 ? fmt::format(" {}%", std::min<std::size_t>(activity.done, total) * 100 / total) : "",
                    taken.count()));
            }
        }
        if (width_ > 0) {
            redraw("");
        }
    }

    std::mutex guard_;
    std::condition_variable stopping_;
    bool is_stopped_ = false;
    std::size_t width_ = 0;
    std::thread thread_{[this] { run(); }};
};

std::optional<Ticker> running_ticker;

} // namespace

void start_ticker() {
    if (platform::is_terminal(platform::Stream::Errors)) {
        try {
            running_ticker.emplace();
        } catch (const std::system_error&) {
            // WebAssembly has no threads, and the work goes on as well without a progress line.
        }
    }
}

void stop_ticker() { running_ticker.reset(); }

} // namespace plotc::cli
