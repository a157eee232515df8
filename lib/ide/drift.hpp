// Where a place in a compiled text has gone in the text as it is now, and back.
//
// An editor asks its questions while the writer is a few keystrokes ahead of the last compile. Those keystrokes lie in
// one stretch, so all that comes before and after it is known to be the same.
#pragma once

#include "base/source.hpp"

#include <optional>

namespace plotc::ide {

class Drift {
  public:
    Drift(std::string_view compiled, std::string_view current);

    bool is_none() const { return then_.begin == then_.end && now_.begin == now_.end; }
    /// An offset inside the stretch that changed gives the start of that stretch.
    std::uint32_t to_compiled(std::uint32_t current) const;
    /// Nothing if the change reaches into it.
    std::optional<Slice> to_current(Slice compiled) const;

  private:
    Slice then_; ///< What was replaced.
    Slice now_;  ///< What stands there instead.
};

} // namespace plotc::ide
