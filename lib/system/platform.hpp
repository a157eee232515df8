// The process and its terminal. This, native_files.hpp and process.hpp are all that differs between systems. Each has a
// source file that ends in _posix, _windows and _wasm (which runs in Node), and CMake picks one of the three.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace plotc::platform {

/// Call it first. It makes a closed pipe or a file-size limit an error to report rather than a signal that kills, and
/// gives the command line as UTF-8.
std::vector<std::string> prepare_process(int count, const char* const* arguments);

/// Like malloc, but a large block or a large heap is backed by huge pages where the system has them.
void* allocate(std::size_t size);
/// Gives the system the pages that have been freed, where the allocator would keep them.
void return_free_memory();

/// Differs between any two processes that are running at once.
std::uint64_t process_number();

enum class Stream : std::uint8_t { Input, Output, Errors };

/// Takes what has arrived, and waits for at least one byte. Gives 0 at the end of input, or if it cannot be read.
std::size_t read_input(std::span<char> buffer);
std::error_code write_stream(Stream stream, std::string_view bytes);

bool is_terminal(Stream stream);
/// Whether it is a terminal that takes the escape codes for colour.
bool shows_colour(Stream stream);
/// In columns; 0 if it is no terminal.
std::size_t terminal_width(Stream stream);

/// Holds back Ctrl-C and the like while it lives, so that they leave no draft file behind. It is for the main thread.
class InterruptGuard {
  public:
    InterruptGuard();
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;

    /// Whether one is being held back, which will end the process as soon as this guard is gone.
    static bool is_holding_one();
};

/// A thread that outlives a guard calls this, or it might be the one that is given the interrupt.
void leave_interrupts_to_main_thread();

} // namespace plotc::platform
