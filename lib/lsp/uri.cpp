#include "lsp/uri.hpp"

#include "base/paths.hpp"
#include "base/unicode.hpp"

#include <charconv>
#include <fmt/core.h>

namespace plotc::lsp {
namespace {

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool starts_with_drive_name(std::string_view path) {
    return has_windows_paths && path.size() >= 2 && is_ascii_letter(path[0]) && path[1] == ':' &&
           (path.size() == 2 || path[2] == '/');
}

} // namespace

std::string percent_encoded(std::string_view path) {
    std::string encoded;
    for (const char c : path) {
        if (is_ascii_letter(c) || (c >= '0' && c <= '9') || std::string_view("/-._~").find(c) != std::string::npos) {
            encoded += c;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return encoded;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                               std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
        decoded += is_escape ? static_cast<char>(byte) : text[at];
        at += is_escape ? 2 : 0;
    }
    return decoded;
}

std::optional<std::string> path_of_uri(std::string_view uri) {
    constexpr std::string_view scheme = "file:";
    if (!is_ascii(uri.substr(0, scheme.size())) || fold_case_utf8(uri.substr(0, scheme.size())) != scheme) {
        return std::nullopt;
    }
    // Editors give a file no query or fragment, and some leave a `#` in its name as it is.
    std::string path = portable_path(percent_decoded(uri.substr(scheme.size())));
    constexpr std::string_view here = "//localhost/";
    if (path.starts_with(here) && (!has_windows_paths || starts_with_drive_name(path.substr(here.size())))) {
        path.erase(0, here.size() - 1);
    } else if (path.starts_with("/////")) {
        path.erase(0, 3);
    } else if (path.starts_with("///") || (path.starts_with("//") && starts_with_drive_name(path.substr(2)))) {
        path.erase(0, 2);
    } else if (path.starts_with("//") && !has_windows_paths) {
        return std::nullopt;
    }
    if (path.starts_with('/') && starts_with_drive_name(path.substr(1))) {
        path.erase(0, 1);
    }
    if (starts_with_drive_name(path)) {
        path[0] = static_cast<char>(path[0] & ~0x20);
        path += path.size() == 2 ? "/" : "";
    }
    if (path_root(path).empty() || path.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    return join_path("", path);
}

std::string uri_of_path(std::string_view absolute) {
    if (starts_with_drive_name(absolute)) {
        return fmt::format("file:///{}{}", absolute.substr(0, 2), percent_encoded(absolute.substr(2)));
    }
    return (has_windows_paths && absolute.starts_with("//") ? "file:" : "file://") + percent_encoded(absolute);
}

} // namespace plotc::lsp
