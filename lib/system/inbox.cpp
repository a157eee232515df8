#include "system/inbox.hpp"

#include "system/node_host.hpp"
#include "system/platform.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace plotc {

struct Inbox::State {
    std::mutex guard;
    std::condition_variable has_changed;
    Arrivals waiting;
    Client client{};

    void read_to_end() {
        constexpr std::size_t most_unread = std::size_t{64} << 20U;
        platform::leave_interrupts_to_main_thread();
        std::string block(std::size_t{1} << 16U, '\0');
        for (std::size_t count = 1; count > 0; has_changed.notify_all()) {
            count = platform::read_input(block);
            std::unique_lock lock(guard);
            has_changed.wait(lock, [&] { return waiting.input.size() < most_unread; });
            waiting.input.append(block, 0, count);
            waiting.has_ended = count == 0;
        }
    }
};

void Inbox::post(std::function<void()> errand) {
    {
        const std::lock_guard lock(state_->guard);
        state_->waiting.errands.push_back(std::move(errand));
    }
    state_->has_changed.notify_all();
}

#ifdef __wasm__

// Node does the reading here, as WebAssembly has no thread to do it with.
Inbox::Inbox(Client client) : state_(std::make_shared<State>()) { state_->client = client; }

Inbox::Arrivals Inbox::take(std::chrono::milliseconds patience) {
    Arrivals arrivals = std::exchange(state_->waiting, {});
    const double milliseconds = arrivals.errands.empty() ? static_cast<double>(patience.count()) : 0;
    if (state_->client == Client::HttpListener) {
        platform::node::wait_for_request(milliseconds);
        return arrivals;
    }
    arrivals.has_ended = platform::node::take_input(milliseconds) < 0;
    arrivals.input = arrivals.has_ended ? "" : platform::node::reply();
    return arrivals;
}

#else

Inbox::Inbox(Client client) : state_(std::make_shared<State>()) {
    if (client == Client::StandardInput) {
        std::thread([state = state_] { state->read_to_end(); }).detach();
    }
}

Inbox::Arrivals Inbox::take(std::chrono::milliseconds patience) {
    Arrivals& waiting = state_->waiting;
    std::unique_lock lock(state_->guard);
    if (patience.count() > 0) {
        state_->has_changed.wait_for(
            lock, patience, [&] { return !waiting.input.empty() || waiting.has_ended || !waiting.errands.empty(); });
    }
    state_->has_changed.notify_all();
    return std::exchange(waiting, {});
}

#endif

} // namespace plotc
