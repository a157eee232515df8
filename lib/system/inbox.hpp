#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace plotc {

/// The one place where a server waits: for its client, for its workers, and for time to pass. A process has at most
/// one, and nothing else in it may read standard input.
class Inbox {
  public:
    struct Arrivals {
        std::string input;
        bool has_ended = false; ///< No more input will come.
        std::vector<std::function<void()>> errands;
    };

    enum class Client : std::uint8_t { StandardInput, HttpListener };

    explicit Inbox(Client client = Client::StandardInput);

    /// Hands `errand` to whoever calls `take`. Any thread may.
    void post(std::function<void()> errand);
    /// All that has come. If that is nothing, it first waits for something, but no longer than `patience`.
    Arrivals take(std::chrono::milliseconds patience);

  private:
    struct State;
    std::shared_ptr<State> state_; ///< The thread that reads cannot be stopped, so it shares this.
};

} // namespace plotc
