#include "verify/counting.hpp"

namespace plotc::verify {
namespace {

using Answer = Question::Answer;

constexpr std::uint64_t work_per_state = 16;

} // namespace

std::vector<Target> step_back(Inquiry& inquiry, const Net& net, const Target& target) {
    std::vector<Target> earlier;
    for (const EdgeId id : inquiry.model.spots[target.spot].in) {
        const Edge& edge = inquiry.model.edges[id];
        for (Region& region : net.has(id) ? inquiry.solver.before(edge, target.region) : std::vector<Region>()) {
            take_dice(inquiry.model, region);
            earlier.push_back({edge.from, std::move(region)});
        }
    }
    return earlier;
}

/// A linear program costs more in a larger story, and a small budget must leave something for the other searches.
void Counting::allow_for(std::uint64_t effort) {
    constexpr std::uint64_t most_edges_paid = 50'000;
    const std::uint64_t edges = std::min<std::uint64_t>(inquiry_.model.edges.size(), most_edges_paid);
    work_left_ = std::min(edges * effort / 5 / work_per_state, inquiry_.settings.max_states / 16) * work_per_state;
    effort_ = effort;
}

bool Counting::may_work(std::size_t work) {
    const std::uint64_t before = std::exchange(work_left_, work_left_ - std::min<std::uint64_t>(work, work_left_));
    return inquiry_.spend(before / work_per_state - work_left_ / work_per_state) && work_left_ > 0;
}

const Accounts& Counting::accounts() { return accounts_ ? *accounts_ : accounts_.emplace(inquiry_); }

void Counting::prepare(const std::vector<Question*>& suspects) {
    const Model& model = inquiry_.model;
    std::vector<bool> is_left_out;
    for (const Edge& edge : model.edges) {
        is_left_out.push_back(inquiry_.rules_out(edge));
    }
    for (const Question* suspect : suspects) {
        for (const EdgeId id : suspect->edges) {
            is_left_out[raw(id)] = true;
        }
    }
    if (is_left_out != is_left_out_) {
        is_left_out_ = is_left_out;
        net_ = std::make_unique<Net>(inquiry_, accounts(), std::move(is_left_out));
    }
}

/// The equation knows nothing of guards. So each target is first followed back through the guards on the way to it,
/// which add what they need to its region.
Backtracker::Result Counting::decide(const std::vector<Target>& targets, bool steers) {
    constexpr std::size_t most_followed = 200;
    constexpr std::uint64_t effort_per_retry = 10'000;
    const auto pays = [&](std::size_t work) { return may_work(work); };
    std::uint64_t retries = std::min<std::uint64_t>(effort_ / effort_per_retry, 20);
    std::vector<Target> followed;
    for (std::vector<Target> pending = targets; !pending.empty();) {
        Target target = std::move(pending.back());
        pending.pop_back();
        take_dice(inquiry_.model, target.region);
        const auto covers_it = [&](const Target& one) {
            return one.spot == target.spot && one.region.covers(target.region);
        };
        if (!may_work(inquiry_.solver.take_work() + followed.size() / 8 + 1)) {
            return {};
        }
        if (net_->excludes(target) || std::ranges::any_of(followed, covers_it)) {
            continue;
        }
        const bool can_go_back = followed.size() < most_followed && !inquiry_.model.is_hub(target.spot);
        if (net_->is_junction(target.spot) || !can_go_back) {
            if (net_->refutes(target, pays)) {
                continue;
            }
            if (Playthrough play(inquiry_.model); steers && steer(inquiry_, *net_, play, target, pays)) {
                backtracker_.remember(play);
                if (Backtracker::Result rest = backtracker_.reach(targets, effort_); rest.answer != Answer::Open) {
                    return rest;
                }
            }
            if (!can_go_back || retries-- == 0) {
                return {};
            }
        }
        append(pending, step_back(inquiry_, *net_, target));
        followed.push_back(std::move(target));
    }
    return {inquiry_.model.is_cut_short ? Answer::Open : Answer::No};
}

/// A fault cuts a run short, and could let a reward be taken again and again. But one fault must be the first. So if
/// none of the suspects can happen in a playthrough that has had none of them yet, none ever happens.
void Counting::settle_faults(std::uint64_t effort, bool steers) {
    std::vector<Question*> suspects;
    for (auto& [goal, question] : inquiry_.questions) {
        if (goal.is == Goal::Is::Faults && question.answer == Answer::Open) {
            suspects.push_back(&question);
        }
    }
    allow_for(effort);
    for (bool is_proved = false; !is_proved && !suspects.empty() && may_work(inquiry_.model.edges.size());) {
        prepare(suspects);
        is_proved = std::erase_if(suspects, [&](const Question* suspect) {
                        return suspect->answer != Answer::Open || work_left_ == 0 ||
                               decide(targets_of(inquiry_, *suspect), steers).answer != Answer::No;
                    }) == 0;
        for (Question* suspect : is_proved ? suspects : std::vector<Question*>()) {
            inquiry_.refute(*suspect);
        }
    }
}

void Counting::settle_others(std::uint64_t effort) {
    allow_for(effort);
    bool is_prepared = false;
    for (auto& [goal, question] : inquiry_.questions) {
        if (question.answer != Answer::Open || goal.is == Goal::Is::Faults || !may_work(1)) {
            continue;
        }
        if (!std::exchange(is_prepared, true)) {
            prepare({});
        }
        if (decide(targets_of(inquiry_, question)).answer == Answer::No) {
            inquiry_.refute(question);
        }
    }
}

Backtracker::Result Counting::reach(const std::vector<Target>& targets, std::uint64_t effort) {
    allow_for(effort);
    if (!may_work(inquiry_.model.edges.size())) {
        return {};
    }
    prepare({});
    return decide(targets);
}

} // namespace plotc::verify
