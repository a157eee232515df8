// The command's allocator. A large story fills tens of megabytes of fresh tables, and taking those from the system
// one small page at a time would be nearly half the time of loading a bundle.
#include "system/platform.hpp"

#include <cstdlib>
#include <new>

#ifndef PLOTC_SANITIZED // a sanitizer brings its own, which checks more

void* operator new(std::size_t size) {
    void* block = plotc::platform::allocate(size);
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

#endif
