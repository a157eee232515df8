// All that the C++ library cannot do portably. A port to another system adds a twin for each file of this folder
// whose name ends in _posix.cpp, and CMake picks the ones for the system that it builds for.
#pragma once

#include "system/writable_file_system.hpp"

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace plotc::platform {

/// Makes a closed pipe or a file-size limit an error to report rather than a signal that kills.
void prepare_process();

/// Like malloc, but a large block is backed by huge pages where the system has them.
void* allocate(std::size_t size);

MappedFile map_file(const std::string& path);

std::FILE* open_file(const std::string& path, const char* mode);
struct OpenFileFacts {
    std::uint64_t size = 0;
    FileIdentity identity;
};
/// All zeros for anything but an ordinary file.
OpenFileFacts facts_of(std::FILE* file);
FileDetails details_of(const std::string& path);
/// Waits until what was written is on the disk.
bool sync(std::FILE* file);
/// Gives `file` the owner of `path`, where that is allowed.
void copy_owner(const std::string& path, std::FILE* file);
/// Sets the time of last change to now, by the file system's own clock.
void touch(const std::string& path);
/// For a file name that no other process or call is using.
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

    /// Whether one is being held back, which will end the process as soon as this guard is gone.
    static bool is_holding_one();
};

} // namespace plotc::platform
