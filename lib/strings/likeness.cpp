#include "strings/likeness.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <unordered_map>

namespace plotc {
namespace {

/// Each two letters that stand together, sorted. Unlike words, these serve for Chinese too.
using LetterPairs = std::vector<std::uint64_t>;

LetterPairs letter_pairs(std::string_view text) {
    LetterPairs pairs;
    char32_t last = ' ';
    for (char32_t c : fold_case(text) + U' ') {
        c = is_name_part(c) ? c : ' ';
        if (c != ' ' || last != ' ') {
            pairs.push_back(std::uint64_t{last} << 32U | c);
        }
        last = c;
    }
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

/// Dice's coefficient: 1 for the same letters, 0 for none in common.
double share_in_common(const LetterPairs& a, const LetterPairs& b) {
    std::size_t common = 0;
    for (std::size_t i = 0, k = 0; i < a.size() && k < b.size();) {
        common += a[i] == b[k] ? 1U : 0U;
        ++(a[i] < b[k] ? i : k);
    }
    return common == 0 ? 0 : 2.0 * static_cast<double>(common) / static_cast<double>(a.size() + b.size());
}

struct Likest {
    std::size_t index = 0;
    double score = 0;
    double runner_up = 0;

    void offer(std::size_t other, double other_score) {
        runner_up = std::max(runner_up, std::min(score, other_score));
        if (other_score > score) {
            index = other;
            score = other_score;
        }
    }

    bool is_clear() const { return score >= 0.75 && score - runner_up >= 0.1; }
};

} // namespace

std::vector<std::pair<std::size_t, std::size_t>> pair_rewordings(std::span<const AnchoredText> before,
                                                                 std::span<const AnchoredText> after) {
    constexpr double for_same_anchor = 0.2;
    constexpr std::size_t most_comparisons = 4'000'000;
    // After a rewrite of thousands of lines, each is compared only with those in its own place.
    const bool compares_all = before.size() * after.size() <= most_comparisons;
    std::unordered_map<std::size_t, std::vector<std::size_t>> groups;
    std::vector<LetterPairs> old_pairs;
    for (std::size_t i = 0; i < before.size(); ++i) {
        groups[compares_all ? 0 : before[i].anchor].push_back(i);
        old_pairs.push_back(letter_pairs(before[i].text));
    }
    std::vector<Likest> of_before(before.size());
    std::vector<Likest> of_after(after.size());
    for (std::size_t k = 0; k < after.size() && !before.empty(); ++k) {
        const std::vector<std::size_t>& group = groups[compares_all ? 0 : after[k].anchor];
        if (group.size() * after.size() > most_comparisons) {
            continue;
        }
        const LetterPairs pairs = letter_pairs(after[k].text);
        for (const std::size_t i : group) {
            const double score =
                share_in_common(old_pairs[i], pairs) + (before[i].anchor == after[k].anchor ? for_same_anchor : 0);
            of_before[i].offer(k, score);
            of_after[k].offer(i, score);
        }
    }
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (std::size_t k = 0; k < after.size(); ++k) {
        if (const std::size_t i = of_after[k].index;
            of_after[k].is_clear() && of_before[i].is_clear() && of_before[i].index == k) {
            found.emplace_back(i, k);
        }
    }
    return found;
}

} // namespace plotc
