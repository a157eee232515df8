// Asks all that an editor can ask, and holds each answer to what its header promises.
#pragma once

#include "driver/compile.hpp"

namespace plotc::test {

/// Both throw std::logic_error at the first broken promise, and give how many things the answers held.
std::size_t ask_about_place(const Compilation& compilation, FileId file, std::uint32_t offset);
std::size_t ask_about_file(const Compilation& compilation, FileId file, std::uint32_t offset);

/// What an editor asks of its buffer. `compilation` may be of an older text.
std::size_t ask_about_buffer(const Compilation& compilation, FileId file, std::string_view text, std::uint32_t offset);

} // namespace plotc::test
