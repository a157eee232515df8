// The simplex method, with Bland's rule so that it cannot go round in circles. It meets one need at a time, and keeps
// those that it has met. Rows are sparse, since a step touches only a few of a story's thousands of places.
#include "verify/simplex.hpp"

#include <algorithm>
#include <set>

namespace plotc::verify {
namespace {

/// The unknowns are the steps' counts, and after them each place's surplus over its need. None may be negative. Each
/// row gives one of them in terms of others, which stand at 0.
class Tableau {
  public:
    Tableau(std::span<const Gains> steps, const Needs& needs) : steps_(steps.size()), users_(steps_ + needs.size()) {
        rows_.resize(needs.size());
        for (const PlaceId place : needs.ids()) {
            rows_[raw(place)] = {steps_ + raw(place), Ratio(-needs[place].value_or(0)), {}};
        }
        for (std::size_t step = 0; step < steps_; ++step) {
            for (const Gain& gain : steps[step]) {
                if (needs[gain.place]) {
                    add_to(raw(gain.place), step, Ratio(gain.amount));
                }
            }
        }
    }

    Solution solve(const std::function<bool(std::size_t)>& may_work) {
        for (aim_ = 0; aim_ < rows_.size(); ++aim_) {
            helpful_.clear();
            for (const auto& [unknown, factor] : rows_[aim_].factors) {
                note_factor(unknown, factor);
            }
            while (rows_[aim_].value.sign() < 0) {
                if (helpful_.empty()) {
                    return {std::nullopt, refutation()};
                }
                pivot(first_to_stop(*helpful_.begin()), *helpful_.begin());
                if (!may_work(std::exchange(work_, 0))) {
                    return {};
                }
            }
        }
        std::map<std::size_t, Ratio> counts;
        for (const Row& row : rows_) {
            if (row.unknown < steps_ && row.value.sign() > 0) {
                counts.emplace(row.unknown, row.value);
            }
        }
        return {may_work(work_) ? std::optional(std::move(counts)) : std::nullopt, std::nullopt};
    }

  private:
    struct Row {
        std::size_t unknown = 0;
        Ratio value;
        std::map<std::size_t, Ratio> factors;
    };

    void note_factor(std::size_t unknown, Ratio factor) {
        if (factor.sign() > 0) {
            helpful_.insert(unknown);
        } else {
            helpful_.erase(unknown);
        }
    }

    void add_to(std::size_t row, std::size_t unknown, Ratio amount) {
        ++work_;
        const auto [factor, is_new] = rows_[row].factors.try_emplace(unknown);
        factor->second = factor->second + amount;
        if (row == aim_) {
            note_factor(unknown, factor->second);
        }
        if (factor->second.sign() == 0) {
            rows_[row].factors.erase(factor);
            users_[unknown].erase(row);
        } else if (is_new) {
            users_[unknown].insert(row);
        }
    }

    /// The row that comes to 0 first as `unknown` grows: the aim, or else one that would turn negative.
    std::size_t first_to_stop(std::size_t unknown) {
        std::size_t first = aim_;
        Ratio soonest = -rows_[aim_].value / rows_[aim_].factors.at(unknown);
        for (const std::size_t index : users_[unknown]) {
            const Row& row = rows_[index];
            const Ratio factor = row.factors.at(unknown);
            if (factor.sign() > 0 || row.value.sign() < 0) {
                continue;
            }
            if (const Ratio room = row.value / -factor;
                room < soonest || (room == soonest && first != aim_ && row.unknown < rows_[first].unknown)) {
                first = index;
                soonest = room;
            }
        }
        return first;
    }

    /// Solves a row for `unknown`, and puts that in its place in all the others.
    void pivot(std::size_t index, std::size_t unknown) {
        Row& solved = rows_[index];
        const Ratio scale = Ratio(-1) / solved.factors.extract(unknown).mapped();
        users_[unknown].erase(index);
        add_to(index, std::exchange(solved.unknown, unknown), Ratio(-1));
        solved.value = solved.value * scale;
        for (auto& [other, factor] : solved.factors) {
            factor = factor * scale;
        }
        work_ += solved.factors.size();
        helpful_.erase(unknown);
        for (const std::size_t user : std::exchange(users_[unknown], {})) {
            const Ratio times = rows_[user].factors.extract(unknown).mapped();
            rows_[user].value = rows_[user].value + times * solved.value;
            for (const auto& [other, factor] : solved.factors) {
                add_to(user, other, times * factor);
            }
        }
    }

    /// The aim is negative, and nothing can raise it. Its row says which needs stand in the way, and how much.
    Weights refutation() const {
        Weights weights{{make_id<PlaceId>(aim_), Ratio(1)}};
        for (const auto& [unknown, factor] : rows_[aim_].factors) {
            if (unknown >= steps_) {
                weights.emplace(make_id<PlaceId>(unknown - steps_), -factor);
            }
        }
        return weights;
    }

    std::size_t steps_;
    std::vector<Row> rows_;
    std::vector<std::set<std::size_t>> users_; ///< For each unknown, the rows that have a factor for it.
    std::size_t aim_ = SIZE_MAX;               ///< The row whose need is being met.
    std::set<std::size_t> helpful_;            ///< The unknowns that would raise it.
    std::size_t work_ = 0;
};

} // namespace

Solution solve_counts(std::span<const Gains> steps, const Needs& needs,
                      const std::function<bool(std::size_t)>& may_work) {
    try {
        return Tableau(steps, needs).solve(may_work);
    } catch (const std::overflow_error&) {
        return {};
    }
}

bool never_rises(const Weights& weights, std::span<const Gains> steps) {
    const auto gains_nothing = [&](const Gains& step) {
        Ratio sum;
        for (const Gain& gain : step) {
            if (const auto weight = weights.find(gain.place); weight != weights.end()) {
                sum = sum + weight->second * Ratio(gain.amount);
            }
        }
        return sum.sign() <= 0;
    };
    return std::ranges::all_of(weights, [](const auto& weight) { return weight.second.sign() >= 0; }) &&
           std::ranges::all_of(steps, gains_nothing);
}

} // namespace plotc::verify
