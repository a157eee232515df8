// One run of a cutscene on its clock, and the three ways to show it.
#pragma once

#include "flow/clock.hpp"
#include "plotc/player.hpp"
#include "report/formats.hpp"
#include "sema/story.hpp"

namespace plotc {

struct Timeline {
    enum class Ending : std::uint8_t { End, Menu, Loop, Fault };

    std::string name;
    Clock clock{true};
    std::vector<Location> locations;     ///< Of each cue.
    std::vector<std::string_view> texts; ///< Each cue as it is written.
    Ending ending = Ending::End;
    std::string fault;
    Location fault_location;
    std::size_t choices_taken = 0;

    /// When the last command is done, and when the last move or turn is.
    double script_length() const { return clock.now(); }
    double length = 0;
    std::vector<std::size_t> doubtful; ///< The cues whose length is not certain.
};

/// Plays from `start`, taking `choices` (from 0) at menus, and stops at a menu that has none left. Throws Failure.
Timeline record_timeline(const Story& story, const Sources& sources, Player& player, Link start,
                         std::span<const Value> arguments, std::span<const std::size_t> choices);

/// A row of the chart. An actor has one for moves, and one more if it turns.
struct Track {
    std::string label;
    std::vector<std::size_t> cues;
    std::size_t actor = Cue::nobody; ///< Set on an actor's first row.
};

// What the text and the picture share.
std::vector<Track> tracks_of(const Timeline& timeline);
std::string describe_actor(const Performer& performer);
/// "ends at 0|0|4, turned to 0|90|0"
std::string describe_end(const Performer& performer);
std::string describe_length(const Timeline& timeline);
std::string_view describe_doubt(const Cue& cue);
std::string spell_rounded(const Vec3& vector);
/// A round number of seconds that divides `length` into at most `most` parts.
double tick_interval(double length, std::size_t most);

std::string timeline_as_text(const Timeline& timeline, Paint paint, std::size_t width);
std::string timeline_as_json(const Timeline& timeline);
std::string timeline_as_svg(const Timeline& timeline);

} // namespace plotc
