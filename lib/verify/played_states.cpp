#include "verify/backtrack.hpp"

namespace plotc::verify {

bool PlayedStates::add(const Playthrough& play, std::size_t room) {
    if (bytes_ + play.bytes() > room) {
        return false;
    }
    bytes_ += play.bytes();
    at_[play.spot()].push_back(plays_.size());

    plays_.push_back(play);
    return true;
}

const PlayedStates::Bits& PlayedStates::satisfying(const Limit& limit) {
    auto& [count, bits] = known_[{limit.slot, limit.values.low, limit.values.high}];
    bits.resize(plays_.size() / 64 + 1);
    for (; count < plays_.size(); ++count) {
        const bool holds = limit.values.has(plays_[count].read(limit.slot).value_or(limit.values.low));
        bits[count / 64] |= std::uint64_t{holds ? 1U : 0U} << (count % 64);
    }
    return bits;
}

PlayedStates::Bits PlayedStates::within(SpotId spot, std::span<const Limit> limits) {
    const auto here = model_.is_hub(spot) ? at_.find(spot) : at_.end();
    Bits common(plays_.size() / 64 + 1, here == at_.end() ? ~std::uint64_t{0} : 0);
    for (const std::size_t index : here == at_.end() ? std::span<std::size_t>() : std::span(here->second)) {
        common[index / 64] |= std::uint64_t{1} << (index % 64);
    }
    for (const Limit& limit : limits) {
        std::ranges::transform(common, satisfying(limit), common.begin(), std::bit_and<>());
    }
    return common;
}

bool PlayedStates::any_in(SpotId spot, std::span<const Limit> limits) {
    return std::ranges::any_of(within(spot, limits), [](std::uint64_t word) { return word != 0; });
}

const Playthrough* PlayedStates::find(SpotId spot, const Region& region) {
    constexpr std::size_t most_known = 50'000;
    if (known_.size() > most_known) {
        known_.clear();
    }
    const auto here = at_.find(spot);
    if (here == at_.end()) {
        return nullptr;
    }
    const Bits inside = within(spot, region.limits);
    const auto match = std::ranges::find_if(
        here->second, [&](std::size_t index) { return (inside[index / 64] >> (index % 64) & 1U) != 0; });
    return match != here->second.end() ? &plays_[*match] : nullptr;
}

std::optional<Region> PlayedStates::unseen_part(SpotId spot, const Region& region) {
    constexpr std::size_t most_paired = 16;
    std::vector<Limit> limits = region.limits;
    std::erase_if(limits, [&](const Limit& limit) { return !model_.slots[limit.slot].is_stored(); });
    if (any_in(spot, limits)) {
        return std::nullopt;
    }
    for (const Limit& limit : limits) {
        if (!any_in(spot, std::span(&limit, 1))) {
            return Region{{limit}};
        }
    }
    for (std::size_t second = 1; second < limits.size() && limits.size() <= most_paired; ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            if (Region pair{{limits[first], limits[second]}}; !any_in(spot, pair.limits)) {
                return pair;
            }
        }
    }
    for (std::size_t i = limits.size(); i-- > 0;) {
        std::vector<Limit> fewer = limits;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (!any_in(spot, fewer)) {
            limits = std::move(fewer);
        }
    }
    return Region{std::move(limits)};
}

} // namespace plotc::verify
