// The searches of one inquiry, which share what they learn.
#pragma once

#include "verify/counting.hpp"

namespace plotc::verify {

/// What each search may spend in each round. Most stories that can be surveyed at all take far less than the first.
inline constexpr std::array<std::uint64_t, 4> efforts{5'000, 50'000, 500'000, 5'000'000};

struct Searches {
    explicit Searches(Inquiry& asked)
        : inquiry(asked), candidates(asked), backtracker(asked), counting(asked, backtracker) {}

    /// Gives whether it has seen every state, and so decided every question.
    bool survey_all(std::uint64_t effort, const ChartReader& read_chart = {});
    void play_at_random();
    /// Each open question by itself, or with `only` those of one kind.
    void backtrack_all(std::uint64_t effort, std::optional<Goal::Is> only = std::nullopt);
    /// Backwards, and failing that by counting.
    Reacher reacher(std::uint64_t effort);

    Inquiry& inquiry;
    const Candidates candidates;
    Backtracker backtracker;
    Counting counting;
};

} // namespace plotc::verify
