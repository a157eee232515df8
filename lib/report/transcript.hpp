// Events as `plotc play` prints them.
#pragma once

#include "plotc/interpreter.hpp"
#include "report/formats.hpp"

namespace plotc {

/// One line of JSON.
std::string event_as_json(const Bundle& bundle, const Event& event);

/// For reading, wrapped to `width` columns unless that is 0.
std::string event_as_text(const Bundle& bundle, const Event& event, Paint paint, std::size_t width);

} // namespace plotc
