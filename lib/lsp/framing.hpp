// Cuts a stream of bytes into messages, each of which follows a header that gives its length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace plotc::lsp {

inline constexpr std::size_t max_message_bytes = std::size_t{64} << 20U;

struct Frame {
    enum class Is : std::uint8_t { Message, Malformed, Oversized };

    Is is{};
    std::string body;
};

/// After a frame that is no message, it passes over all bytes up to the next header. JSON cannot hold one of those,
/// since a line end in a string is always escaped.
class Framer {
  public:
    void add(std::string_view bytes);
    /// Nothing until more is added.
    std::optional<Frame> next();

  private:
    std::string_view rest() const { return std::string_view(bytes_).substr(begin_); }
    bool find_next_header();
    std::optional<Frame> read_header();
    std::optional<Frame> read_body();

    std::string bytes_;
    std::size_t begin_ = 0;
    std::optional<std::size_t> body_size_; ///< Once its header has been read.
    std::size_t searched_ = 0;             ///< How much of the body is known to hold no header.
    bool is_lost_ = false;
};

std::string framed(std::string_view body);

} // namespace plotc::lsp
