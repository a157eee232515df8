// All that the C++ library cannot do portably. A port to another system adds a twin for each file of this folder
// whose name ends in _posix.cpp, and CMake picks the ones for the system that it builds for.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace plotc::platform {

/// Makes a closed pipe or a file-size limit an error to report rather than a signal that kills.
void prepare_process();

/// Like malloc, but a large block is backed by huge pages where the system has them.
void* allocate(std::size_t size);

/// A file's bytes with no copy made; `owner` is null if it cannot be mapped, as a pipe cannot.
struct MappedFile {
    std::string_view bytes;
    std::shared_ptr<const void> owner;
};
MappedFile map_file(const std::string& path);

std::FILE* open_file(const std::string& path, const char* mode);
/// 0 for anything but an ordinary file.
std::uint64_t size_of(std::FILE* file);
/// Waits until what was written is on the disk.
bool sync(std::FILE* file);
/// Gives `file` the owner of `path`, where that is allowed.
void copy_owner(const std::string& path, std::FILE* file);
/// Sets the time of last change to now, by the file system's own clock.
void touch(const std::string& path);
/// For a file name that no other process is using.
std::string unique_suffix();

bool is_terminal(std::FILE* stream);
/// In columns; 0 if it is no terminal.
std::size_t terminal_width(std::FILE* stream);

/// Holds back Ctrl-C and the like while it lives, so that they leave no draft file behind.
class InterruptGuard {
  public:
    InterruptGuard();
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
};

} // namespace plotc::platform
