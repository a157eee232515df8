// Makes a real playthrough take an edge of the model.
#pragma once

#include "verify/inquiry.hpp"

namespace plotc::verify {

/// Whether `play` is in `region`, or could be once the game has settled its inputs.
bool fits(const Playthrough& play, const Region& region);

/// Whether `guard` holds for `play`, or could once the game has settled its inputs and the dice have fallen.
bool may_hold(const Model& model, const Playthrough& play, TermId guard);

/// The game's values are chosen from `before`, and the rolls from `dice`. False if `play` cannot be brought along
/// `edge` into `after`, and then it is as it was.
bool take_edge(Inquiry& inquiry, Playthrough& play, const Edge& edge, const Region& before, std::span<const Limit> dice,
               const Region& after);

/// Plays on, with the game's values chosen from `region`, until the game has control.
void play_until_event(const Model& model, Playthrough& play, const Region& region);

/// Moves the limits on dice out of `region`.
std::vector<Limit> take_dice(const Model& model, Region& region);

} // namespace plotc::verify
