// The editor's play pane, as lib/web/src/protocol/play.ts describes it.
//
// Nothing is kept between requests. Each names all that the writer has done, which is played again on the story as it
// is now, and just as a story test would play it. So a playthrough outlives edits, and can always become a test.
#pragma once

#include "driver/compile.hpp"
#include "driver/test_recorder.hpp"

namespace plotc::cards {

struct StartAct {
    std::string link;
    std::vector<std::string> arguments;
};

struct ChooseAct {
    std::size_t index = 0;
    std::string words;
    std::vector<std::string> menu; ///< The ids of the options that were open.
};

struct SetAct {
    std::string name;
    std::string value;
};

using PlayAct = std::variant<StartAct, ChooseAct, SetAct>;

struct Playing {
    std::uint64_t seed = 0;
    std::vector<PlayAct> acts;
    /// With one of verify's witnesses, as JSON, there are no acts, and only its first `moves` starts and choices are
    /// made.
    std::optional<std::string> witness;
    std::size_t moves = 0;
};

inline constexpr std::size_t max_play_acts = 10'000;

/// Whether the story may be run. A mistake in a story test does not stop that.
bool can_be_played(const Compilation& compilation);

/// A `Playthrough`.
std::string playthrough_json(const Compilation& compilation, const Playing& playing);

/// As much as fits the story. Throws Failure if that is nothing.
RecordedTest record_playthrough(const Compilation& compilation, const Playing& playing);
/// As a test file spells it. Two tests may not share a name, so it may gain a number.
std::string unused_test_name(const Compilation& compilation, std::string_view wanted);

} // namespace plotc::cards
