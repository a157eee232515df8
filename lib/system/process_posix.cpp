#include "base/failure.hpp"
#include "system/process.hpp"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <fmt/core.h>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>
#include <utility>
#include <vector>

extern char** environ;

namespace plotc::platform {
namespace {

[[noreturn]] void fail_to_run(const std::string& program, int error) {
    throw Failure(fmt::format("cannot run {}: {}", program, std::generic_category().message(error)));
}

/// One of a child's three streams.
struct ChildPipe {
    int ours = -1;
    int theirs = -1;

    ChildPipe() = default;
    ChildPipe(const ChildPipe&) = delete;
    ChildPipe& operator=(const ChildPipe&) = delete;
    ~ChildPipe() {
        shut(ours);
        shut(theirs);
    }

    bool open(bool child_reads) {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) {
            return false;
        }
        ours = ends[child_reads ? 1 : 0];
        theirs = ends[child_reads ? 0 : 1];
        return fcntl(ours, F_SETFD, FD_CLOEXEC) == 0 && fcntl(theirs, F_SETFD, FD_CLOEXEC) == 0 &&
               fcntl(ours, F_SETFL, O_NONBLOCK) == 0;
    }

    static void shut(int& end) {
        if (end >= 0) {
            close(std::exchange(end, -1));
        }
    }
};

using ChildPipes = std::array<ChildPipe, 3>;

/// Gives 0 or the error.
int spawn_child(std::vector<std::string> command, ChildPipes& pipes, pid_t& child) {
    // Until a pipe is marked close-on-exec, another thread's child could inherit it and keep it open.
    static std::mutex spawning;
    const std::scoped_lock lock(spawning);
    if (!pipes[0].open(true) || !pipes[1].open(false) || !pipes[2].open(false)) {
        return errno;
    }
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) {
        arguments[i] = command[i].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (std::size_t stream = 0; stream < pipes.size(); ++stream) {
        posix_spawn_file_actions_adddup2(&actions, pipes.at(stream).theirs, static_cast<int>(stream));
    }
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    for (ChildPipe& each : pipes) {
        ChildPipe::shut(each.theirs);
    }
    return error;
}

/// Feeds and drains the child at once, since either side would stall on a full pipe.
void talk_to_child(ChildPipes& pipes, std::string_view input, Finished& finished) {
    std::vector<char> buffer(std::size_t{1} << 16U);
    while (pipes[1].ours >= 0 || pipes[2].ours >= 0) {
        if (input.empty()) {
            ChildPipe::shut(pipes[0].ours);
        }
        std::array<pollfd, 3> waits{
            {{pipes[0].ours, POLLOUT, 0}, {pipes[1].ours, POLLIN, 0}, {pipes[2].ours, POLLIN, 0}}};
        if (poll(waits.data(), waits.size(), -1) < 0 && errno != EINTR) {
            break;
        }
        for (std::size_t stream = 0; stream < pipes.size(); ++stream) {
            int& end = pipes.at(stream).ours;
            if (waits.at(stream).revents == 0) {
                continue;
            }
            const ssize_t count =
                stream == 0 ? write(end, input.data(), input.size()) : read(end, buffer.data(), buffer.size());
            if (count > 0 && stream == 0) {
                input.remove_prefix(static_cast<std::size_t>(count));
            } else if (count > 0) {
                (stream == 1 ? finished.output : finished.errors)
                    .append(buffer.data(), static_cast<std::size_t>(count));
            } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
                ChildPipe::shut(end);
            }
        }
    }
    for (ChildPipe& each : pipes) {
        ChildPipe::shut(each.ours);
    }
}

} // namespace

std::optional<Finished> run_program(std::span<const std::string> command, std::string_view input) {
    ChildPipes pipes;
    pid_t child = 0;
    const int error = spawn_child({command.begin(), command.end()}, pipes, child);
    if (error == ENOENT) {
        return std::nullopt;
    }
    if (error != 0) {
        fail_to_run(command.front(), error);
    }
    Finished finished;
    talk_to_child(pipes, input, finished);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    finished.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    finished.ending =
        WIFEXITED(status) ? fmt::format("status {}", WEXITSTATUS(status)) : fmt::format("signal {}", WTERMSIG(status));
    return finished;
}

bool open_in_browser(const std::string& address) {
#ifdef __APPLE__
    std::string opener = "open";
#else
    std::string opener = "xdg-open";
#endif
    std::string argument = address;
    std::array<char*, 3> arguments{opener.data(), argument.data(), nullptr};
    // A browser that this starts must not chatter in the terminal, nor be closed by the Ctrl-C that ends plotc.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0;
}

} // namespace plotc::platform
