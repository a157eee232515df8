#pragma once

#include <string_view>

namespace plotc {

/// The offset of the first byte that is not part of well-formed UTF-8, or npos.
std::size_t first_invalid_utf8(std::string_view text);

} // namespace plotc
