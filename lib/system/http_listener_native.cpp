#include "base/failure.hpp"
#include "system/http_listener.hpp"
#include "system/platform.hpp"

#include <condition_variable>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <fmt/core.h>
#include <mutex>
#include <thread>
#include <utility>

#ifndef _WIN32
#include <netinet/tcp.h>
#endif

namespace plotc {

struct HttpListener::State {
    Inbox* inbox = nullptr;
    std::mutex guard;
    std::condition_variable is_answered;
    std::optional<HttpRequest> request;
    std::optional<HttpResponse> response;

    static HttpRequest read(evhttp_request* from) {
        const auto header = [&](const char* name) {
            const char* value = evhttp_find_header(evhttp_request_get_input_headers(from), name);
            return value == nullptr ? "" : value;
        };
        evbuffer* input = evhttp_request_get_input_buffer(from);
        std::string body(evbuffer_get_length(input), '\0');
        evbuffer_remove(input, body.data(), body.size());
        return {evhttp_request_get_command(from) == EVHTTP_REQ_GET ? "GET" : "POST", evhttp_request_get_uri(from),
                header("Host"), header("Origin"), std::move(body)};
    }

    /// It runs on libevent's thread, which waits here for the response.
    static void serve(evhttp_request* exchange, void* shared) {
        State& state = *static_cast<State*>(shared);
        std::unique_lock lock(state.guard);
        state.request = read(exchange);
        state.inbox->post([] {});
        state.is_answered.wait(lock, [&] { return state.response.has_value(); });
        const HttpResponse answer = std::exchange(state.response, std::nullopt).value_or(HttpResponse());
        for (const auto& [name, value] : answer.headers) {
            evhttp_add_header(evhttp_request_get_output_headers(exchange), name.c_str(), value.c_str());
        }
        evbuffer_add(evhttp_request_get_output_buffer(exchange), answer.body.data(), answer.body.size());
        evhttp_send_reply(exchange, answer.status, nullptr, nullptr);
    }
};

HttpListener::HttpListener(std::uint16_t port, std::size_t most_bytes, Inbox& inbox)
    : state_(std::make_shared<State>()) {
#ifdef _WIN32
    WSADATA version;
    WSAStartup(MAKEWORD(2, 2), &version);
#endif
    state_->inbox = &inbox;
    event_set_log_callback([](int /*severity*/, const char* /*message*/) {});
    std::shared_ptr<event_base> events(event_base_new(), event_base_free);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(port);
    ev_socklen_t size = sizeof address;
    evconnlistener* listener =
        evconnlistener_new_bind(events.get(), nullptr, nullptr, LEV_OPT_REUSEABLE | LEV_OPT_CLOSE_ON_EXEC, -1,
                                reinterpret_cast<sockaddr*>(&address), sizeof address);
    if (listener == nullptr) {
        throw Failure(fmt::format("cannot listen on port {}: it is in use, or not allowed", port),
                      "give another with `--port`, or leave that out");
    }
    const auto socket = static_cast<decltype(::socket(0, 0, 0))>(evconnlistener_get_fd(listener));
    getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
    port_ = ntohs(address.sin_port);
    // A response goes out in pieces, and without this its last one waits about 40 ms. Each connection inherits it.
    const int is_on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&is_on), sizeof is_on);

    constexpr ev_ssize_t most_header_bytes = 64 << 10; // Other servers on this computer may have left cookies.
    evhttp* http = evhttp_new(events.get());
    evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
    evhttp_set_max_headers_size(http, most_header_bytes);
    evhttp_set_max_body_size(http, static_cast<ev_ssize_t>(most_bytes));
    evhttp_set_gencb(http, State::serve, state_.get());
    evhttp_bind_listener(http, listener);
    std::thread([events = std::move(events), state = state_] {
        platform::leave_interrupts_to_main_thread();
        event_base_dispatch(events.get());
    }).detach();
}

std::optional<HttpRequest> HttpListener::take() {
    const std::lock_guard lock(state_->guard);
    return std::exchange(state_->request, std::nullopt);
}

void HttpListener::respond(HttpResponse response) {
    {
        const std::lock_guard lock(state_->guard);
        state_->response = std::move(response);
    }
    state_->is_answered.notify_one();
}

} // namespace plotc
