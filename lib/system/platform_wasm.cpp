#include "base/paths.hpp"
#include "system/node_host.hpp"
#include "system/platform.hpp"

#include <cstdlib>

namespace plotc::platform {

std::vector<std::string> prepare_process(int count, const char* const* arguments) {
    has_windows_paths = node::is_windows();
    return {arguments, arguments + count};
}

void* allocate(std::size_t size) { return std::malloc(size == 0 ? 1 : size); }

void return_free_memory() {}

std::uint64_t process_number() { return node::process_number(); }

bool is_terminal(Stream stream) { return node::is_terminal(static_cast<int>(stream)); }

bool shows_colour(Stream stream) { return is_terminal(stream); }

std::size_t terminal_width(Stream stream) { return node::terminal_width(static_cast<int>(stream)); }

// Node tells of a signal only once plotc has returned, so here an interrupt waits until the whole command is done.
InterruptGuard::InterruptGuard() { node::hold_interrupts(); }
// NOLINTNEXTLINE(modernize-use-equals-default): Node lets the interrupt through once plotc is done
InterruptGuard::~InterruptGuard() {}

bool InterruptGuard::is_holding_one() { return false; }

void leave_interrupts_to_main_thread() {}

} // namespace plotc::platform
