// std::from_chars for a float or a double. libc++ lacks it before version 20, and so do Xcode 16 and Emscripten.
#pragma once

#include <charconv>
#include <string_view>

#ifndef __cpp_lib_to_chars
#include <cmath>
#include <fast_float/fast_float.h>
#endif

namespace plotc {

template <class Float> std::from_chars_result read_float(std::string_view text, Float& number) {
#ifdef __cpp_lib_to_chars
    return std::from_chars(text.data(), text.data() + text.size(), number);
#else
    Float read = 0;
    const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), read);
    // Before its version 4, fast_float gave infinity or zero where the standard reports a number out of range.
    const std::string_view taken(text.data(), static_cast<std::size_t>(stop - text.data()));
    const bool is_from_digits = taken.find_first_of("123456789") < taken.find_first_of("eE");
    if (error == std::errc() && is_from_digits && (std::isinf(read) || read == 0)) {
        return {stop, std::errc::result_out_of_range};
    }
    number = error == std::errc() ? read : number;
    return {stop, error};
#endif
}

} // namespace plotc
