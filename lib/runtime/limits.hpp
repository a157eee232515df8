// The faults of a value that outgrows its type.
#pragma once

#include "plotc/value.hpp"

namespace plotc {

template <class Wide> std::int32_t to_int(Wide result) {
    using Limits = std::numeric_limits<std::int32_t>;
    if (!(result >= Limits::min() && result <= Limits::max())) {
        throw Fault("the result does not fit in an int (-2147483648..2147483647)");
    }
    return static_cast<std::int32_t>(result);
}

inline void check_string_size(std::size_t bytes) {
    if (bytes > max_string_bytes) {
        throw Fault("a string grew past 1 MiB");
    }
}

} // namespace plotc
