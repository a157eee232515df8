#include "compat/alignment.hpp"

#include "base/hash.hpp"

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>

namespace plotc {
namespace {

using Outline = std::span<const OutlinedStep>;
using Worth = std::uint64_t;

/// An old item and a new one that may be the same.
struct Pairing {
    std::uint32_t old = 0;
    std::uint32_t now = 0;
    Worth worth = 0;

    std::pair<std::uint32_t, std::uint32_t> key() const { return {old, now}; }
};

/// What it is worth to match each old item exactly. One that each version has only once is a landmark, and outweighs
/// any number of twins: otherwise two like menus that have traded places would seem to have traded only their rewards.
std::vector<Worth> worth_of_exact_matches(Outline old, Outline now) {
    constexpr Worth of_twin = 6;
    std::unordered_map<std::uint64_t, std::pair<int, int>> counts;
    for (const OutlinedStep& item : old) {
        ++counts[hash_word(item.content, item.detail)].first;
    }
    for (const OutlinedStep& item : now) {
        ++counts[hash_word(item.content, item.detail)].second;
    }
    std::vector<Worth> worth;
    worth.reserve(old.size());
    for (const OutlinedStep& item : old) {
        const bool is_landmark = counts[hash_word(item.content, item.detail)] == std::pair(1, 1);
        worth.push_back(is_landmark ? (of_twin + 1) * (old.size() + 1) : of_twin);
    }
    return worth;
}

/// Pairs the items that have no match yet, in order. Among many equal items, each is tried only with those of about
/// its rank from the top or from the bottom, so that a cutscene of ten thousand `Await`s does not take their square.
std::vector<Pairing> pair_up(Outline old, Outline now, const std::vector<Matches>& matches) {
    constexpr std::ptrdiff_t farthest_rank = 32;
    constexpr Worth worth_of_content = 2;
    const std::vector<Worth> exact = worth_of_exact_matches(old, now);
    struct Equals {
        Matches now;
        std::ptrdiff_t old_count = 0;
        std::ptrdiff_t old_rank = 0;
    };
    std::unordered_map<std::uint64_t, Equals> groups;
    std::vector<bool> is_matched(now.size());
    for (std::uint32_t i = 0; i < old.size(); ++i) {
        groups[old[i].content].old_count += matches[i].empty() ? 1 : 0;
        for (const std::uint32_t j : matches[i]) {
            is_matched[j] = true;
        }
    }
    for (std::uint32_t j = 0; j < now.size(); ++j) {
        if (!is_matched[j]) {
            groups[now[j].content].now.push_back(j);
        }
    }
    std::vector<Pairing> pairs;
    for (std::uint32_t i = 0; i < old.size(); ++i) {
        if (!matches[i].empty()) {
            continue;
        }
        Equals& group = groups[old[i].content];
        const std::ptrdiff_t count = std::ssize(group.now);
        const std::ptrdiff_t from_top = group.old_rank++;
        const std::ptrdiff_t from_bottom = from_top + count - group.old_count;
        std::ptrdiff_t rank = 0;
        for (const std::ptrdiff_t middle : {std::min(from_top, from_bottom), std::max(from_top, from_bottom)}) {
            for (rank = std::max(rank, middle - farthest_rank); rank < count && rank <= middle + farthest_rank;
                 ++rank) {
                const std::uint32_t j = group.now[static_cast<std::size_t>(rank)];
                pairs.push_back({i, j, old[i].detail == now[j].detail ? exact[i] : worth_of_content});
            }
        }
    }
    return pairs;
}

/// For each pair, the worth of the best reading that ends with it. A pair that directly follows another, or the top of
/// the node, is worth one more.
std::vector<Worth> worth_up_to(const std::vector<Pairing>& pairs, std::size_t new_items) {
    std::vector<Worth> worth(pairs.size());
    std::vector<Worth> best_before(new_items + 1); // A Fenwick tree of maxima, by new position.
    std::size_t entered = 0;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        const Pairing& pair = pairs[at];
        for (; pairs[entered].old < pair.old; ++entered) {
            for (std::size_t slot = pairs[entered].now + 1; slot <= new_items; slot += slot & (~slot + 1)) {
                best_before[slot] = std::max(best_before[slot], worth[entered]);
            }
        }
        Worth before = pair.old == 0 && pair.now == 0 ? 1 : 0;
        for (std::size_t slot = pair.now; slot > 0; slot &= slot - 1) {
            before = std::max(before, best_before[slot]);
        }
        const std::pair neighbour(pair.old - 1, pair.now - 1);
        if (const auto found = std::ranges::lower_bound(pairs, neighbour, {}, &Pairing::key);
            found != pairs.end() && found->key() == neighbour) {
            before = std::max(before, worth[static_cast<std::size_t>(found - pairs.begin())] + 1);
        }
        worth[at] = before + pair.worth;
    }
    return worth;
}

/// Adds each pair that is part of a best reading. False if there was nothing left to pair.
bool match_in_order(Outline old, Outline now, std::vector<Matches>& matches) {
    const std::vector<Pairing> pairs = pair_up(old, now, matches);
    std::vector<Pairing> mirrored(pairs.rbegin(), pairs.rend());
    for (Pairing& pair : mirrored) {
        pair.old = static_cast<std::uint32_t>(old.size()) - 1 - pair.old;
        pair.now = static_cast<std::uint32_t>(now.size()) - 1 - pair.now;
    }
    std::vector<Worth> whole = worth_up_to(pairs, now.size());
    const std::vector<Worth> after = worth_up_to(mirrored, now.size());
    Worth best = 0;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        whole[at] += after[pairs.size() - 1 - at] - pairs[at].worth;
        best = std::max(best, whole[at]);
    }
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        if (whole[at] == best) {
            matches[pairs[at].old].push_back(pairs[at].now);
        }
    }
    return !pairs.empty();
}

/// An item that is certain settles its parent, and a parent settles the items under it.
void settle_by_parents(Outline old, Outline now, std::vector<Matches>& matches) {
    for (std::size_t i = old.size(); i-- > 0;) {
        if (matches[i].size() == 1 && old[i].parent != OutlinedStep::no_parent) {
            const std::uint32_t parent = now[matches[i].front()].parent;
            if (std::ranges::binary_search(matches[old[i].parent], parent)) {
                matches[old[i].parent] = {parent};
            }
        }
    }
    for (std::size_t i = 0; i < old.size(); ++i) {
        const auto has_other_parent = [&](std::uint32_t j) {
            return old[i].parent == OutlinedStep::no_parent
                       ? now[j].parent != OutlinedStep::no_parent
                       : !std::ranges::binary_search(matches[old[i].parent], now[j].parent);
        };
        if (!std::ranges::all_of(matches[i], has_other_parent)) {
            std::erase_if(matches[i], has_other_parent);
        }
    }
}

} // namespace

std::vector<Matches> align_outlines(Outline old, Outline now) {
    constexpr int most_rounds = 16; // What is shuffled more than this stays without a match.
    std::vector<Matches> matches(old.size());
    for (int round = 0; round < most_rounds && match_in_order(old, now, matches); ++round) {
    }
    settle_by_parents(old, now, matches);
    return matches;
}

} // namespace plotc
