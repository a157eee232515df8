#include "lsp/framing.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace plotc::lsp {
namespace {

constexpr std::string_view length_field = "content-length:";
constexpr std::string_view header_end = "\r\n\r\n";
constexpr std::size_t max_header_bytes = 4096;

/// Where the last such field starts in `header`.
std::size_t find_length_field(std::string_view header) {
    const auto is_same = [](char written, char lower) {
        return (written >= 'A' && written <= 'Z' ? written - 'A' + 'a' : written) == lower;
    };
    const auto found = std::find_end(header.begin(), header.end(), length_field.begin(), length_field.end(), is_same);
    return found == header.end() ? std::string_view::npos : static_cast<std::size_t>(found - header.begin());
}

/// One that is too large to count is the largest there is.
std::optional<std::uint64_t> length_in(std::string_view header) {
    const std::size_t field = find_length_field(header);
    if (field == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view digits = header.substr(field + length_field.size());
    digits = digits.substr(0, digits.find('\r'));
    digits.remove_prefix(std::min(digits.find_first_not_of(" \t"), digits.size()));
    digits = digits.substr(0, digits.find_last_not_of(" \t") + 1);
    std::uint64_t length = UINT64_MAX;
    const char* end = digits.data() + digits.size();
    return !digits.empty() && std::from_chars(digits.data(), end, length).ptr == end ? std::optional(length)
                                                                                     : std::nullopt;
}

/// The start of the first sound header that ends after `from`.
std::size_t find_header(std::string_view bytes, std::size_t from) {
    for (std::size_t end = bytes.find(header_end, from), floor = 0; end != std::string_view::npos;
         floor = end, end = bytes.find(header_end, end + header_end.size())) {
        const std::size_t begin = std::max(floor, end - std::min(end, max_header_bytes));
        if (const std::string_view header = bytes.substr(begin, end - begin); length_in(header)) {
            return begin + find_length_field(header);
        }
    }
    return std::string_view::npos;
}

} // namespace

void Framer::add(std::string_view bytes) {
    if (begin_ > bytes_.size() / 2) {
        bytes_ = std::string(rest()); // This also gives back the room that a large message took.
        begin_ = 0;
    }
    bytes_ += bytes;
}

bool Framer::find_next_header() {
    const std::size_t found = find_header(rest(), 0);
    is_lost_ = found == std::string_view::npos;
    begin_ += is_lost_ ? rest().size() - std::min(rest().size(), max_header_bytes) : found;
    return !is_lost_;
}

std::optional<Frame> Framer::read_header() {
    begin_ += std::min(rest().find_first_not_of("\r\n"), rest().size());
    const std::string_view start = rest().substr(0, max_header_bytes + header_end.size());
    const std::size_t end = start.find(header_end);
    if (end == std::string_view::npos && start.size() < max_header_bytes + header_end.size()) {
        return std::nullopt;
    }
    const std::optional<std::uint64_t> length =
        end == std::string_view::npos ? std::nullopt : length_in(start.substr(0, end));
    begin_ += end == std::string_view::npos ? 0 : end + header_end.size();
    if (!length || *length > max_message_bytes) {
        is_lost_ = true;
        return Frame{length ? Frame::Is::Oversized : Frame::Is::Malformed};
    }
    body_size_ = static_cast<std::size_t>(*length);
    searched_ = 0;
    return read_body();
}

std::optional<Frame> Framer::read_body() {
    // A length that is too great must not swallow the messages that follow, nor leave them waiting.
    std::size_t size = body_size_.value_or(0);
    const std::string_view reach = rest().substr(0, size + max_header_bytes);
    if (const std::size_t header = find_header(reach, searched_); header < size) {
        size = header;
    } else if (reach.size() < size) {
        searched_ = reach.size() - std::min(reach.size(), header_end.size());
        return std::nullopt;
    }
    Frame frame{Frame::Is::Message, std::string(reach.substr(0, size))};
    begin_ += size;
    body_size_.reset();
    return frame;
}

std::optional<Frame> Framer::next() {
    if (is_lost_ && !find_next_header()) {
        return std::nullopt;
    }
    return body_size_ ? read_body() : read_header();
}

std::string framed(std::string_view body) {
    return ("Content-Length: " + std::to_string(body.size())).append(header_end).append(body);
}

} // namespace plotc::lsp
