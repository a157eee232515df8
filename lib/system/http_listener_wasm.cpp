#include "base/failure.hpp"
#include "system/http_listener.hpp"
#include "system/node_host.hpp"

#include <fmt/core.h>

namespace plotc {

struct HttpListener::State {};

HttpListener::HttpListener(std::uint16_t port, std::size_t most_bytes, Inbox& /*inbox*/) {
    const int taken = platform::node::listen_for_requests(port, most_bytes);
    if (taken < 0) {
        throw Failure(fmt::format("cannot listen on port {}: it is in use, or not allowed", port),
                      "give another with `--port`, or leave that out");
    }
    port_ = static_cast<std::uint16_t>(taken);
}

std::optional<HttpRequest> HttpListener::take() {
    if (!platform::node::take_request()) {
        return std::nullopt;
    }
    const auto part = [](int index) {
        platform::node::request_part(index);
        return platform::node::reply();
    };
    return HttpRequest{part(0), part(1), part(2), part(3), part(4)};
}

void HttpListener::respond(HttpResponse response) {
    std::string headers;
    for (const auto& [name, value] : response.headers) {
        headers.append(name).append(1, '\0').append(value).append(1, '\0');
    }
    const std::string body = std::move(response.body);
    platform::node::respond(response.status, headers.data(), headers.size(), body.data(), body.size());
}

} // namespace plotc
