// A cutscene on its clock, as lib/web/src/protocol/cutscene.ts describes it.
//
// Unlike `plotc timeline`, this must show every line of a cutscene that is being written. So it runs them one by one,
// and goes on to the next after a menu, a fault or a loop. In a story with errors it runs nothing, and times only what
// is constant.
#pragma once

#include "cards/places.hpp"
#include "driver/test_recorder.hpp"
#include "flow/clock.hpp"
#include "flow/fixed_values.hpp"

namespace plotc::cards {

class Cutscenes {
  public:
    explicit Cutscenes(const Compilation& compilation);

    /// `file` is a .plot. `choices` are the options to take, from 0, at the menus of what it plays.
    std::string json_of(FileId file, std::span<const std::size_t> choices = {});

  private:
    class Run;

    const Compilation& compilation_;
    Places places_;
    FixedValues fixed_values_;
    Table<CommandId, CueKind> kinds_;
    std::optional<Take> new_game_; ///< A story with errors has none.
};

} // namespace plotc::cards
