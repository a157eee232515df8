#include "strings/likeness.hpp"

#include "base/unicode.hpp"
#include "system/parallel.hpp"

#include <algorithm>

namespace plotc {
namespace {

/// Each two letters that stand together, sorted. Unlike words, these serve for Chinese too.
using LetterPairs = std::vector<std::uint64_t>;

LetterPairs letter_pairs(std::string_view text) {
    LetterPairs pairs;
    pairs.reserve(text.size() + 1);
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
        const std::uint64_t least = std::min(a[i], b[k]);
        common += a[i] == b[k] ? 1U : 0U;
        i += a[i] == least ? 1U : 0U;
        k += b[k] == least ? 1U : 0U;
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

/// Indices of the texts that are compared with each other. No text is in two groups.
struct TextGroup {
    std::vector<std::size_t> before;
    std::vector<std::size_t> after;
};

std::vector<TextGroup> group_texts(std::span<const AnchoredText> before, std::span<const AnchoredText> after,
                                   bool as_one) {
    std::vector<TextGroup> groups;
    const auto group_of = [&](const AnchoredText& text) -> TextGroup& {
        const std::size_t index = as_one ? 0 : text.anchor;
        groups.resize(std::max(groups.size(), index + 1));
        return groups[index];
    };
    for (std::size_t i = 0; i < before.size(); ++i) {
        group_of(before[i]).before.push_back(i);
    }
    for (std::size_t k = 0; k < after.size(); ++k) {
        group_of(after[k]).after.push_back(k);
    }
    return groups;
}

} // namespace

std::vector<std::pair<std::size_t, std::size_t>> pair_rewordings(std::span<const AnchoredText> before,
                                                                 std::span<const AnchoredText> after) {
    constexpr double for_same_anchor = 0.2;
    constexpr std::size_t most_comparisons = 4'000'000;
    // After a rewrite of thousands of lines, each is compared only with those in its own place.
    const bool compares_all = before.size() * after.size() <= most_comparisons;
    const std::vector<TextGroup> groups = group_texts(before, after, compares_all);
    std::vector<Likest> of_before(before.size());
    std::vector<Likest> of_after(after.size());
    parallel_for(groups.size(), [&](std::size_t index) {
        const TextGroup& group = groups[index];
        if (group.before.empty() || group.after.empty() || group.before.size() * after.size() > most_comparisons) {
            return;
        }
        std::vector<LetterPairs> old_pairs;
        std::ranges::transform(group.before, std::back_inserter(old_pairs),
                               [&](std::size_t i) { return letter_pairs(before[i].text); });
        for (const std::size_t k : group.after) {
            const LetterPairs pairs = letter_pairs(after[k].text);
            for (std::size_t n = 0; n < old_pairs.size(); ++n) {
                const std::size_t i = group.before[n];
                const double score =
                    share_in_common(old_pairs[n], pairs) + (before[i].anchor == after[k].anchor ? for_same_anchor : 0);
                of_before[i].offer(k, score);
                of_after[k].offer(i, score);
            }
        }
    });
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
