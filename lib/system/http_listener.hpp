// HTTP on this computer's loopback address, and on no other. libevent does the work, and in WebAssembly Node does.
#pragma once

#include "system/inbox.hpp"

#include <cstdint>
#include <optional>

namespace plotc {

struct HttpRequest {
    std::string method;
    std::string target;
    std::string host; ///< Empty if that header is missing, like the next.
    std::string origin;
    std::string body;
};

struct HttpResponse {
    int status = 200;
    std::vector<std::pair<std::string, std::string>> headers;
    std::string body;
};

/// It hands over one request at a time, and the next only once that has its response. It listens until the process
/// ends.
class HttpListener {
  public:
    /// With port 0, the system picks one. A longer body than `most_bytes` is refused unread. Each request wakes
    /// `inbox`, which must be one that does not read standard input. Throws a Failure.
    HttpListener(std::uint16_t port, std::size_t most_bytes, Inbox& inbox);

    std::uint16_t port() const { return port_; }
    std::optional<HttpRequest> take();
    void respond(HttpResponse response);

  private:
    struct State;
    std::shared_ptr<State> state_;
    std::uint16_t port_ = 0;
};

} // namespace plotc
