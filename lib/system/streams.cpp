// The standard streams are files like any other, so these need no twin for each system.
#include "system/native_files.hpp"

namespace plotc::platform {

std::size_t read_input(std::span<char> buffer) {
    std::size_t count = 0;
    return read_some(handle_of(Stream::Input), buffer, count) ? 0 : count;
}

std::error_code write_stream(Stream stream, std::string_view bytes) { return write_all(handle_of(stream), bytes); }

} // namespace plotc::platform
