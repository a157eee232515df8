#include "serve/guards.hpp"

#include <fmt/core.h>
#include <random>

namespace plotc::serve {
namespace {

/// It takes as long however much of a guess is right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    unsigned differences = text.size() < secret.size() ? 1 : 0;
    for (std::size_t i = 0; i < std::min(text.size(), secret.size()); ++i) {
        differences |= static_cast<unsigned char>(text[i] ^ secret[i]);
    }
    return differences == 0;
}

} // namespace

// A browser leaves HTTP's usual port out of its headers.
Guards::Guards(std::uint16_t port) : host_(port == 80 ? "127.0.0.1" : fmt::format("127.0.0.1:{}", port)) {
    std::random_device dice;
    token_ = fmt::format("{:08x}{:08x}{:08x}{:08x}", dice(), dice(), dice(), dice());
}

std::optional<std::string> Guards::admit(const HttpRequest& request) const {
    const std::string start = "/" + token_ + "/";
    if (request.host != host_ || (!request.origin.empty() && request.origin != "http://" + host_) ||
        !starts_with_secret(request.target, start)) {
        return std::nullopt;
    }
    return request.target.substr(0, request.target.find('?')).substr(start.size());
}

} // namespace plotc::serve
