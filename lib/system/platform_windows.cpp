#include "system/native_files.hpp"
#include "system/platform.hpp"
#include "system/win32.hpp"

#include <atomic>
#include <bit>
#include <cstdlib>
#include <mutex>
#include <shellapi.h>

namespace plotc::platform {
namespace {

/// Windows reports Ctrl-C on a thread of its own, which waits here while a guard lives.
std::mutex uninterrupted;
std::atomic<bool> is_interrupted = false;

BOOL WINAPI wait_for_guard(DWORD /*event*/) {
    is_interrupted = true;
    const std::lock_guard lock(uninterrupted);
    return FALSE; // The next handler is the system's, which ends the process.
}

HANDLE console_of(Stream stream) { return std::bit_cast<HANDLE>(handle_of(stream)); }

} // namespace

std::vector<std::string> prepare_process(int /*count*/, const char* const* /*arguments*/) {
    SetConsoleCtrlHandler(wait_for_guard, TRUE);
    // The arguments that `main` is given have been through the user's code page, which lacks most letters.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    arguments.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        arguments.push_back(from_wide(wide[i]));
    }
    LocalFree(wide);
    return arguments;
}

void* allocate(std::size_t size) { return std::malloc(size == 0 ? 1 : size); }

void return_free_memory() {}

std::uint64_t process_number() { return GetCurrentProcessId(); }

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(console_of(stream), &mode) != 0;
}

bool shows_colour(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(console_of(stream), &mode) != 0 &&
           ((mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0 ||
            SetConsoleMode(console_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0);
}

std::size_t terminal_width(Stream stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    return GetConsoleScreenBufferInfo(console_of(stream), &screen) != 0
               ? static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1)
               : 0;
}

InterruptGuard::InterruptGuard() { uninterrupted.lock(); }

InterruptGuard::~InterruptGuard() {
    uninterrupted.unlock();
    if (is_interrupted) {
        Sleep(INFINITE); // The handler's thread is ending the process.
    }
}

bool InterruptGuard::is_holding_one() { return is_interrupted; }

void leave_interrupts_to_main_thread() {}

} // namespace plotc::platform
