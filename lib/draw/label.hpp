// Script text, made fit for a label in a picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plotc {

/// At most `most_lines` lines of `width` cells, broken at spaces where there are any, with `…` for what is left out.
/// Control characters are spelt out.
std::vector<std::string> wrap_label(std::string_view text, std::size_t width, std::size_t most_lines);

/// One such line.
std::string shorten_label(std::string_view text, std::size_t width);

/// For XML and HTML, as text or in quotes.
std::string escape_markup(std::string_view text);

} // namespace plotc
