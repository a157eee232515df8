#include "base/failure.hpp"
#include "system/native_files.hpp"
#include "system/process.hpp"
#include "system/win32.hpp"

#include <array>
#include <fmt/core.h>
#include <future>
#include <mutex>
#include <shellapi.h>

namespace plotc::platform {
namespace {

/// Only PATH is searched. Left to itself Windows looks in the working folder first, which holds other people's files.
std::wstring find_program(const std::string& name) {
    const std::wstring folders =
        filled_text([](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(L"PATH", text, size); });
    return filled_text([&](wchar_t* text, DWORD size) {
        return folders.empty() ? 0 : SearchPathW(folders.c_str(), to_wide(name).c_str(), L".exe", size, text, nullptr);
    });
}

/// A program gets one line, and splits it itself. Within quotes, backslashes are doubled only before a quote.
std::wstring command_line(std::span<const std::string> command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : word) {
            line.append(c == '"' ? backslashes + 1 : 0, '\\').append(1, c);
            backslashes = c == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\').append("\"");
    }
    return to_wide(line);
}

/// Fills in our ends of the child's three streams. Gives null if it cannot be started, and then `error` says why.
OwnedHandle start_child(const std::wstring& program, std::wstring line, std::array<OwnedHandle, 3>& ours,
                        DWORD& error) {
    // While the child's ends are open here, another thread's child could inherit them and keep them open.
    static std::mutex spawning;
    const std::scoped_lock lock(spawning);
    std::array<OwnedHandle, 3> theirs;
    for (std::size_t stream = 0; stream < ours.size(); ++stream) {
        HANDLE reader = nullptr;
        HANDLE writer = nullptr;
        if (CreatePipe(&reader, &writer, nullptr, 0) == 0) {
            error = GetLastError();
            return nullptr;
        }
        ours.at(stream).reset(stream == 0 ? writer : reader);
        theirs.at(stream).reset(stream == 0 ? reader : writer);
        SetHandleInformation(theirs.at(stream).get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = theirs[0].get();
    startup.hStdOutput = theirs[1].get();
    startup.hStdError = theirs[2].get();
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr,
                       &startup, &child) == 0) {
        error = GetLastError();
        return nullptr;
    }
    CloseHandle(child.hThread);
    return OwnedHandle(child.hProcess);
}

Handle as_file(const OwnedHandle& pipe) { return Handle{reinterpret_cast<std::intptr_t>(pipe.get())}; }

std::string drain(Handle pipe) {
    std::string text;
    std::vector<char> buffer(std::size_t{1} << 16U);
    for (std::size_t count = 0; !read_some(pipe, buffer, count) && count > 0;) {
        text.append(buffer.data(), count);
    }
    return text;
}

} // namespace

std::optional<Finished> run_program(std::span<const std::string> command, std::string_view input) {
    const std::wstring program = find_program(command.front());
    if (program.empty()) {
        return std::nullopt;
    }
    std::array<OwnedHandle, 3> pipes;
    DWORD status = 0;
    const OwnedHandle child = start_child(program, command_line(command), pipes, status);
    if (!child) {
        throw Failure(fmt::format("cannot run {}: {}", command.front(),
                                  std::system_category().message(static_cast<int>(status))));
    }
    // The child is fed and drained at once, since either side would stall on a full pipe.
    std::future<std::string> output = std::async(std::launch::async, drain, as_file(pipes[1]));
    std::future<std::string> errors = std::async(std::launch::async, drain, as_file(pipes[2]));
    static_cast<void>(write_all(as_file(pipes[0]), input)); // A child that stops reading says why in its status.
    pipes[0].reset();
    WaitForSingleObject(child.get(), INFINITE);
    GetExitCodeProcess(child.get(), &status);
    return Finished{status == 0, fmt::format("status {}", status), output.get(), errors.get()};
}

bool open_in_browser(const std::string& address) {
    constexpr INT_PTR last_error_code = 32;
    return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", to_wide(address).c_str(), nullptr, nullptr,
                                                   SW_SHOWNORMAL)) > last_error_code;
}

} // namespace plotc::platform
