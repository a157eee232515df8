#include "system/platform.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <limits>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace plotc::platform {
namespace {

constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP};

void mask_interrupts(int how) {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (const int signal : interrupt_signals) {
        sigaddset(&interrupts, signal);
    }
    pthread_sigmask(how, &interrupts, nullptr);
}

#ifdef MADV_HUGEPAGE
constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t largest_in_heap = huge_page / 2;

/// A heap grows upwards, so the first block in one huge page's worth of it asks for the next as a huge page. Each heap
/// thus starts with small pages, which are all that a small story needs. The advice is harmless if it misses the heap.
void advise_growth_past(void* block) {
    static std::array<std::atomic<bool>, 4096> is_advised;
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    std::atomic<bool>& flag = is_advised.at(address / huge_page % is_advised.size());
    if (block != nullptr && !flag.load(std::memory_order_relaxed)) {
        flag = true;
        madvise(static_cast<char*>(block) + (huge_page - address % huge_page), huge_page, MADV_HUGEPAGE);
    }
}
#endif

} // namespace

std::vector<std::string> prepare_process(int count, const char* const* arguments) {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 16 << 20); // otherwise the heap grows by a system call for each 128 KiB
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    return {arguments, arguments + count};
}

void* allocate(std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (size < largest_in_heap) {
        void* block = std::malloc(size == 0 ? 1 : size);
        advise_growth_past(block);
        return block;
    }
    if (size >= huge_page && size <= std::numeric_limits<std::size_t>::max() / 2) {
        const std::size_t rounded = (size + huge_page - 1) / huge_page * huge_page;
        void* block = std::aligned_alloc(huge_page, rounded);
        if (block != nullptr) {
            madvise(block, size, MADV_HUGEPAGE);
        }
        return block;
    }
#endif
    return std::malloc(size == 0 ? 1 : size);
}

void return_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::uint64_t process_number() { return static_cast<std::uint64_t>(getpid()); }

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

bool shows_colour(Stream stream) { return is_terminal(stream); }

std::size_t terminal_width(Stream stream) {
    winsize size{};
    return ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

InterruptGuard::InterruptGuard() { mask_interrupts(SIG_BLOCK); }
InterruptGuard::~InterruptGuard() { mask_interrupts(SIG_UNBLOCK); }

bool InterruptGuard::is_holding_one() {
    sigset_t pending;
    sigpending(&pending);
    return std::ranges::any_of(interrupt_signals, [&](int signal) {
        // One that is ignored, as under `nohup`, still waits while it is blocked.
        struct sigaction action {};
        return sigismember(&pending, signal) == 1 && sigaction(signal, nullptr, &action) == 0 &&
               action.sa_handler != SIG_IGN; // NOLINT(performance-no-int-to-ptr): the system's own macro
    });
}

void leave_interrupts_to_main_thread() { mask_interrupts(SIG_BLOCK); }

} // namespace plotc::platform
