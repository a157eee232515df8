#include "targets.hpp"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    plotc::fuzz::try_game({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
