// The clock of a cutscene, which `timeline` and `overlapping-move` both run.
//
// Only Delay and Await let time pass; moves and turns go on in the background. A line, a menu or a game's command
// takes a time that only the game knows. The clock counts that as none, so its times are the earliest possible, and
// it claims no overlap across one.
#pragma once

#include "plotc/value.hpp"

#include <unordered_map>

namespace plotc {

enum class CueKind : std::uint8_t { Create, Remove, Move, Turn, Delay, Await, GameCommand, Line, Menu };

/// What the clock makes of each command. A project's own command is the game's, whatever its name.
Table<CommandId, CueKind> cue_kinds(const Bundle& bundle);

/// Why a cue's length is not certain.
enum class Doubt : std::uint8_t { None, GameDecides, UnknownFacing, NoSpeed };

struct Cue {
    static constexpr std::size_t nobody = ~std::size_t{0};

    CueKind kind{};
    StepId step{};
    std::size_t actor = nobody;
    double start = 0;
    double end = 0;
    double certain_end = 0; ///< A move or turn is under way until then, on any machine.
    Vec3 target{};
    float speed = 0;
    Doubt doubt = Doubt::None;
    bool is_cut_short = false;
    std::size_t interrupts = nobody; ///< The cue that was certainly under way when this one took its place.
};

struct Performer {
    using Quaternion = std::array<double, 4>;

    std::string name;
    bool is_on_stage = true;
    /// Where the last move and turn lead. The scene decides these for an actor that the run did not create.
    std::optional<Vec3> position;
    std::optional<Vec3> angles;

    std::optional<Vec3> moved_from;
    Quaternion turned_from{0, 0, 0, 1};
    std::size_t last_move = Cue::nobody;
    std::size_t last_turn = Cue::nobody;
};

class Clock {
  public:
    /// Actor numbers stand for names only if the clock has seen the run from its start.
    explicit Clock(bool sees_whole_run) : sees_whole_run_(sees_whole_run) {}

    /// Runs one step. An argument is empty if it is not known; only the built-in commands need any.
    const Cue& run(CueKind kind, StepId step, std::span<const std::optional<Value>> arguments = {});

    double now() const { return now_; }
    /// Whether a move or turn may still be certain to be under way.
    bool is_busy() const { return now_ < busy_until_; }
    bool sees_whole_run() const { return sees_whole_run_; }
    const std::vector<Cue>& cues() const { return cues_; }
    const std::vector<Performer>& performers() const { return performers_; }

  private:
    std::size_t find_performer(const Value& actor);
    std::size_t certainly_running(std::size_t cue) const;
    void stop_move(Performer& performer);
    void stop_turn(Performer& performer);
    void act(Cue& cue, std::span<const std::optional<Value>> arguments);
    void move(Cue& cue, const std::optional<Value>& position, const std::optional<Value>& seconds);
    void turn(Cue& cue, const std::optional<Value>& angles, const std::optional<Value>& speed);
    void lose_track(Cue& cue);

    bool sees_whole_run_;
    double now_ = 0;
    double busy_until_ = 0;
    std::size_t certain_from_ = 0; ///< The first cue after the last one of unknown length.
    std::size_t awaited_ = 0;      ///< The cues before this one are over.
    std::vector<Cue> cues_;
    std::vector<Performer> performers_;
    std::unordered_map<std::string, std::size_t> by_name_;
    std::vector<std::size_t> created_;
};

/// To the millisecond, with no trailing zeros.
std::string spell_rounded(double number);

} // namespace plotc
