#include "system/platform.hpp"

#include <chrono>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <algorithm>
#include <array>
#include <atomic>
#include <limits>
#include <malloc.h>
#endif

namespace plotc::platform {
namespace {

#ifdef MAP_POPULATE
constexpr int map_at_once = MAP_POPULATE;
#else
constexpr int map_at_once = 0;
#endif

constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP};

FileIdentity identity_of(const struct stat& status) {
    return {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

void mask_interrupts(int how) {
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (const int signal : interrupt_signals) {
        sigaddset(&interrupts, signal);
    }
    pthread_sigmask(how, &interrupts, nullptr);
}

} // namespace

void prepare_process() {
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 16 << 20); // otherwise the heap grows by a system call for each 128 KiB
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

void* allocate(std::size_t size) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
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

MappedFile map_file(const std::string& path) {
    struct stat status {};
    const int file =
        stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return {};
    }
    const auto size = static_cast<std::size_t>(fstat(file, &status) == 0 ? status.st_size : 0);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | map_at_once, file, 0);
    close(file);
    if (start == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr): the system's own macro
        return {};
    }
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }),
            identity_of(status)};
}

std::FILE* open_file(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

OpenFileFacts facts_of(std::FILE* file) {
    struct stat status {};
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)
               ? OpenFileFacts{static_cast<std::uint64_t>(status.st_size), identity_of(status)}
               : OpenFileFacts{};
}

FileDetails details_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    // Root may write to anything, so the owner's bit is asked too: it is what Perforce and Git LFS clear to lock a
    // file.
    return {identity_of(status), status.st_nlink, (status.st_mode & S_IWUSR) == 0 || access(path.c_str(), W_OK) != 0};
}

bool sync(std::FILE* file) { return fsync(fileno(file)) == 0; }

void copy_owner(const std::string& path, std::FILE* file) {
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && fchown(fileno(file), status.st_uid, status.st_gid) != 0) {
        // Only root may give a file away, but anyone in the group may keep the group.
        [[maybe_unused]] const int kept = fchown(fileno(file), static_cast<uid_t>(-1), status.st_gid);
    }
}

void touch(const std::string& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::string unique_suffix() {
    static std::atomic<unsigned> calls = 0;
    return fmt::format("{:x}-{:x}-{:x}", getpid(), std::chrono::steady_clock::now().time_since_epoch().count(),
                       calls++);
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::size_t terminal_width(std::FILE* stream) {
    winsize size{};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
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

} // namespace plotc::platform
