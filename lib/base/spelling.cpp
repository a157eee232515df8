#include "base/spelling.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::size_t longest_compared = 64;
constexpr std::size_t most_comparisons = 64; ///< Also the size of set from which an index pays.
constexpr std::size_t most_scanned = 2048;

std::uint64_t letters_of(std::u32string_view name) {
    std::uint64_t letters = 0;
    for (const char32_t c : name) {
        letters |= std::uint64_t{1} << (c % 61);
    }
    return letters;
}

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::u32string_view a, std::u32string_view b) {
    std::array<std::array<std::uint8_t, longest_compared + 1>, 3> rows{};
    for (std::size_t i = 0; i <= a.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        const auto& two_above = rows[(i + 1) % 3];
        for (std::size_t j = 0; j <= b.size(); ++j) {
            auto best = static_cast<int>(i + j);
            if (i > 0 && j > 0) {
                best = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = std::min(best, two_above[j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(best);
        }
    }
    return rows[a.size() % 3][b.size()];
}

template <class Take> void for_each_variant(std::u32string_view name, Take take) {
    for (std::size_t left_out = 0; left_out <= name.size(); ++left_out) {
        std::uint32_t hash = 0;
        for (std::size_t i = 0; i < name.size(); ++i) {
            hash = i == left_out ? hash : (hash + name[i]) * 0x01000193U;
        }
        take(hash);
    }
}

} // namespace

Speller::Speller(std::span<const std::string> names) {
    for (const std::string& name : names) {
        std::u32string folded = fold_case(name);
        if (names.size() > most_comparisons && folded.size() <= longest_compared) {
            for_each_variant(folded, [&](std::uint32_t hash) { variants_.emplace_back(hash, candidates_.size()); });
        }
        const std::uint64_t letters = letters_of(folded);
        candidates_.push_back({std::move(folded), letters});
    }
    std::ranges::sort(variants_);
}

std::optional<std::uint32_t> Speller::nearest(std::string_view name) const {
    const std::u32string wanted = fold_case(name);
    if (wanted.size() > longest_compared) {
        return std::nullopt;
    }
    const std::uint64_t letters = letters_of(wanted);
    const std::size_t allowed = std::min<std::size_t>((wanted.size() + 1) / 3, 3);
    std::pair<std::size_t, std::optional<std::uint32_t>> best{allowed + 1, std::nullopt};
    std::size_t comparisons = 0;
    const auto consider = [&](std::uint32_t index) {
        const std::u32string& folded = candidates_[index].folded;
        const bool plausible =
            folded.size() <= std::min(wanted.size() + allowed, longest_compared) &&
            wanted.size() <= folded.size() + allowed &&
            static_cast<std::size_t>(std::popcount(letters ^ candidates_[index].letters)) <= 2 * allowed;
        if (plausible && comparisons++ < most_comparisons) {
            best = std::min(best, {edit_distance(wanted, folded), index});
        }
    };
    // The whole name comes last among its variants, and is the likeliest to be another name with a letter left out.
    std::vector<std::uint32_t> hashes;
    if (!variants_.empty()) {
        for_each_variant(wanted, [&](std::uint32_t hash) { hashes.push_back(hash); });
    }
    for (auto hash = hashes.rbegin(); hash != hashes.rend(); ++hash) {
        auto match = std::ranges::lower_bound(variants_, std::pair(*hash, std::uint32_t{0}));
        for (std::size_t left = 4; left > 0 && match != variants_.end() && match->first == *hash; --left, ++match) {
            consider(match->second);
        }
    }
    if (!best.second) {
        for (std::uint32_t i = 0; i < std::min(candidates_.size(), most_scanned) && comparisons < most_comparisons;
             ++i) {
            consider(i);
        }
    }
    return best.second;
}

std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> names) {
    const std::optional<std::uint32_t> index = Speller(names.first(std::min(names.size(), most_scanned))).nearest(name);
    return index ? std::optional(names[*index]) : std::nullopt;
}

std::string did_you_mean(std::string_view name) { return fmt::format("did you mean `{}`?", name); }

std::string list_names(std::span<const std::string> names) {
    constexpr std::size_t most_listed = 8;
    std::string list;
    for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i) {
        list += fmt::format("{}`{}`", i == 0 ? "" : (i + 1 == names.size() ? " and " : ", "), names[i]);
    }
    return names.size() > most_listed ? fmt::format("{} and {} more", list, names.size() - most_listed) : list;
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace plotc
