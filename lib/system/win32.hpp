// What the sources for Windows share. It is empty on other systems, so that every header can be checked anywhere.
#pragma once

#ifdef _WIN32

#include <memory>
#include <string>
#include <string_view>
#include <windows.h>

namespace plotc::platform {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

inline std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

inline std::string from_wide(std::wstring_view wide) {
    std::string text(wide.size() * 3, '\0');
    const auto size = static_cast<int>(wide.size());
    text.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), size * 3, nullptr, nullptr)));
    return text;
}

/// For the calls that fill a buffer, or else say how large it must be. Empty if the call fails.
template <class Fill> std::wstring filled_text(const Fill& fill) {
    std::wstring text(MAX_PATH, L'\0');
    DWORD size = 0;
    while ((size = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size()) {
        text.resize(size + 1);
    }
    text.resize(size);
    return text;
}

} // namespace plotc::platform

#endif
