#include "flow/clock.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numbers>

namespace plotc {
namespace {

using Quaternion = Performer::Quaternion;

constexpr double radians_per_degree = std::numbers::pi / 180;
/// A turn is over when it is within this many degrees.
constexpr double close_enough = 0.02;
/// What a turn is trusted to cover when nobody knows which way the actor faced.
constexpr double least_turn = 1;
/// Fewer frames make a turn end sooner, so this rate gives the length that can be counted on.
constexpr double slowest_frame_rate = 30;

/// Unity's order: about z, then x, then y.
Quaternion from_angles(const Vec3& angles) {
    const auto half = [&](std::size_t axis) { return std::fmod(angles.at(axis), 720.0) * radians_per_degree / 2; };
    const double sx = std::sin(half(0));
    const double cx = std::cos(half(0));
    const double sy = std::sin(half(1));
    const double cy = std::cos(half(1));
    const double sz = std::sin(half(2));
    const double cz = std::cos(half(2));
    return {cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz};
}

Vec3 to_angles(const Quaternion& q) {
    const auto [x, y, z, w] = q;
    const auto degrees = [](double radians) { return static_cast<float>(radians / radians_per_degree); };
    return {degrees(std::asin(std::clamp(2 * (w * x - y * z), -1.0, 1.0))),
            degrees(std::atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y))),
            degrees(std::atan2(2 * (w * z + x * y), 1 - 2 * (x * x + z * z)))};
}

double dot_product(const Quaternion& a, const Quaternion& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

double degrees_between(const Quaternion& a, const Quaternion& b) {
    return 2 * std::acos(std::min(std::abs(dot_product(a, b)), 1.0)) / radians_per_degree;
}

/// The rotation that lies `share` of the short way from `a` to `b`.
Quaternion part_way(const Quaternion& a, const Quaternion& b, double share) {
    const double arc = degrees_between(a, b) * radians_per_degree / 2;
    if (std::sin(arc) < 1e-9) {
        return b;
    }
    const double of_a = std::sin((1 - share) * arc) / std::sin(arc);
    const double of_b = std::copysign(std::sin(share * arc) / std::sin(arc), dot_product(a, b));
    return {of_a * a[0] + of_b * b[0], of_a * a[1] + of_b * b[1], of_a * a[2] + of_b * b[2], of_a * a[3] + of_b * b[3]};
}

/// Each frame takes `speed * dt` of what is left, so the angle shrinks by a factor of e every `1 / speed` seconds.
double turn_seconds(double degrees, double speed) { return std::log(std::max(degrees / close_enough, 1.0)) / speed; }

double shortest_turn_seconds(double degrees, double speed) {
    constexpr double one_fast_frame = 0.002;
    if (speed >= slowest_frame_rate) {
        return degrees > close_enough ? one_fast_frame : 0;
    }
    return turn_seconds(degrees, -slowest_frame_rate * std::log1p(-speed / slowest_frame_rate));
}

std::optional<double> amount_in(const std::optional<Value>& value) {
    if (value && std::holds_alternative<std::int32_t>(*value)) {
        return std::max(as<std::int32_t>(*value), 0);
    }
    return value && std::holds_alternative<float>(*value) ? std::optional<double>(std::max(as<float>(*value), 0.0F))
                                                          : std::nullopt;
}

std::optional<Vec3> vector_in(const std::optional<Value>& value) {
    return value && std::holds_alternative<Vec3>(*value) ? std::optional(as<Vec3>(*value)) : std::nullopt;
}

/// Scripts' numbers are floats, so three delays of 0.1 fall a little short of a move of 0.3.
bool lasts_past(const Cue& cue, double end, double now) { return end - now > 1e-4 + 1e-6 * (end - cue.start); }

} // namespace

Table<CommandId, CueKind> cue_kinds(const Bundle& bundle) {
    static constexpr std::array<std::string_view, 6> names{"CreateActor", "RemoveActor", "SetPosition",
                                                           "SetRotation", "Delay",       "Await"};
    static_assert(names.size() == raw(CueKind::GameCommand));
    Table<CommandId, CueKind> kinds;
    for (const Signature& command : bundle.commands) {
        kinds.add(command.built_in ? static_cast<CueKind>(std::ranges::find(names, command.name) - names.begin())
                                   : CueKind::GameCommand);
    }
    return kinds;
}

std::string spell_rounded(double number) {
    std::string text = fmt::format("{:.3f}", number);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::size_t Clock::find_performer(const Value& actor) {
    const auto* number = std::get_if<std::int32_t>(&actor);
    if (number != nullptr && sees_whole_run_ && *number >= 0 && static_cast<std::size_t>(*number) < created_.size()) {
        return created_[static_cast<std::size_t>(*number)];
    }
    const std::string name = number != nullptr ? std::to_string(*number) : as<std::string>(actor);
    const auto [place, is_new] = by_name_.try_emplace(name, performers_.size());
    if (is_new) {
        performers_.push_back({name});
    }
    return place->second;
}

std::size_t Clock::certainly_running(std::size_t cue) const {
    return cue != Cue::nobody && cue >= certain_from_ && lasts_past(cues_[cue], cues_[cue].certain_end, now_)
               ? cue
               : Cue::nobody;
}

void Clock::stop_move(Performer& performer) {
    const std::size_t last = std::exchange(performer.last_move, Cue::nobody);
    if (last == Cue::nobody || !lasts_past(cues_[last], cues_[last].end, now_)) {
        return;
    }
    Cue& cue = cues_[last];
    const double share = (now_ - cue.start) / (cue.end - cue.start);
    performer.position = performer.position ? performer.moved_from : std::nullopt;
    for (std::size_t axis = 0; performer.position && axis < cue.target.size(); ++axis) {
        float& place = performer.position->at(axis);
        place = static_cast<float>(std::lerp(double{place}, double{cue.target.at(axis)}, share));
    }
    cue.end = now_;
    cue.is_cut_short = true;
}

void Clock::stop_turn(Performer& performer) {
    const std::size_t last = std::exchange(performer.last_turn, Cue::nobody);
    if (last == Cue::nobody || !lasts_past(cues_[last], cues_[last].end, now_)) {
        return;
    }
    Cue& cue = cues_[last];
    const double share = 1 - std::exp(-cue.speed * (now_ - cue.start));
    performer.angles = cue.doubt == Doubt::None
                           ? std::optional(to_angles(part_way(performer.turned_from, from_angles(cue.target), share)))
                           : std::nullopt;
    cue.end = now_;
    cue.is_cut_short = true;
}

void Clock::move(Cue& cue, const std::optional<Value>& position, const std::optional<Value>& seconds) {
    Performer& performer = performers_[cue.actor];
    cue.interrupts = certainly_running(performer.last_move);
    stop_move(performer);
    performer.moved_from = std::exchange(performer.position, vector_in(position));
    performer.last_move = cues_.size() - 1;
    cue.target = performer.position.value_or(Vec3{});
    cue.end = cue.certain_end = now_ + amount_in(seconds).value_or(0);
}

void Clock::turn(Cue& cue, const std::optional<Value>& angles, const std::optional<Value>& speed) {
    Performer& performer = performers_[cue.actor];
    cue.interrupts = certainly_running(performer.last_turn);
    // After a pause of unknown length, an unfinished turn may have got any distance.
    const bool may_have_got_further = performer.last_turn < certain_from_ &&
                                      lasts_past(cues_[performer.last_turn], cues_[performer.last_turn].end, now_);
    stop_turn(performer);
    const std::optional<Vec3> from = std::exchange(performer.angles, vector_in(angles));
    performer.turned_from = from_angles(from.value_or(Vec3{}));
    performer.last_turn = cues_.size() - 1;
    cue.target = performer.angles.value_or(Vec3{});
    cue.speed = static_cast<float>(amount_in(speed).value_or(0));
    if (cue.speed == 0) {
        cue.doubt = Doubt::NoSpeed;
        return;
    }
    const bool is_known = from && performer.angles && !may_have_got_further;
    const double degrees = degrees_between(performer.turned_from, from_angles(cue.target));
    cue.doubt = is_known ? Doubt::None : Doubt::UnknownFacing;
    cue.end = now_ + turn_seconds(is_known ? degrees : std::max(degrees, least_turn), cue.speed);
    cue.certain_end = std::min(cue.end, now_ + shortest_turn_seconds(is_known ? degrees : least_turn, cue.speed));
}

void Clock::lose_track(Cue& cue) {
    cue.doubt = Doubt::GameDecides;
    certain_from_ = cues_.size();
    busy_until_ = now_;
}

void Clock::act(Cue& cue, std::span<const std::optional<Value>> arguments) {
    cue.actor = find_performer(*arguments[0]);
    Performer& performer = performers_[cue.actor];
    if (cue.kind == CueKind::Move) {
        move(cue, arguments[1], arguments[2]);
    } else if (cue.kind == CueKind::Turn) {
        turn(cue, arguments[1], arguments[2]);
    } else {
        stop_move(performer);
        stop_turn(performer);
        performer.is_on_stage = cue.kind == CueKind::Create;
    }
    if (cue.kind == CueKind::Create) {
        performer.position = performer.angles = Vec3{};
        created_.push_back(cue.actor);
    }
    // A number that cannot be resolved may be the actor that was just removed, and so may a name if a number was.
    const bool by_number = std::holds_alternative<std::int32_t>(*arguments[0]);
    if (cue.kind == CueKind::Remove && by_number && !sees_whole_run_) {
        certain_from_ = cues_.size();
    }
    busy_until_ = std::max(busy_until_, cue.certain_end);
}

const Cue& Clock::run(CueKind kind, StepId step, std::span<const std::optional<Value>> arguments) {
    Cue& cue = cues_.emplace_back(Cue{kind, step, Cue::nobody, now_, now_, now_});
    const bool is_motion = kind == CueKind::Move || kind == CueKind::Turn;
    const bool has_actor =
        !arguments.empty() && arguments[0] &&
        (std::holds_alternative<std::string>(*arguments[0]) || std::holds_alternative<std::int32_t>(*arguments[0]));
    if (kind == CueKind::Await) {
        for (; awaited_ < cues_.size(); ++awaited_) {
            now_ = std::max(now_, cues_[awaited_].end);
        }
        cue.end = busy_until_ = now_;
    } else if (kind == CueKind::Delay && !arguments.empty() && amount_in(arguments[0])) {
        cue.end = now_ += *amount_in(arguments[0]);
    } else if (kind < CueKind::Delay && has_actor && (!is_motion || arguments.size() == 3)) {
        act(cue, arguments);
    } else {
        sees_whole_run_ &= kind != CueKind::Create;
        lose_track(cue);
    }
    return cue;
}

} // namespace plotc
