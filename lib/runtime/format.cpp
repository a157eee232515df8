#include "runtime/format.hpp"

#include <zlib.h>

namespace plotc::format {

std::uint32_t crc32(std::string_view bytes, std::uint32_t so_far) {
    if (bytes.empty()) {
        return so_far; // zlib would take a null pointer as a request to start again
    }
    return static_cast<std::uint32_t>(crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace plotc::format
