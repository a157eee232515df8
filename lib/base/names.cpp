#include "base/names.hpp"

#include "base/hash.hpp"
#include "base/unicode.hpp"

#include <array>
#include <mutex>

namespace plotc {
namespace {

constexpr std::size_t longest_exact_key = sizeof(std::uint64_t);

/// Reads a short name in two overlapping halves: a loop over its bytes would mispredict on every lookup.
inline std::uint64_t key_of(std::string_view name) {
    if (name.size() > longest_exact_key) {
        return hash_text(0, name);
    }
    if (name.size() >= sizeof(std::uint32_t)) {
        std::array<std::uint32_t, 2> halves{};
        std::memcpy(halves.data(), name.data(), sizeof(std::uint32_t));
        std::memcpy(&halves[1], name.data() + name.size() - sizeof(std::uint32_t), sizeof(std::uint32_t));
        return std::bit_cast<std::uint64_t>(halves);
    }
    const auto byte = [&](std::size_t at) { return std::uint64_t{static_cast<unsigned char>(name[at])}; };
    return name.empty() ? 0 : byte(0) | byte(name.size() / 2) << 8U | byte(name.size() - 1) << 16U;
}

} // namespace

std::size_t NameSet::slot_of(std::string_view name) const {
    const std::uint64_t key = key_of(name);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = SplitMix64::mix(key) & mask;; at = (at + 1) & mask) {
        const Slot& slot = slots_[at];
        if (slot.row == 0 || (slot.key == key && slot.size == name.size() &&
                              (name.size() <= longest_exact_key || names_[slot.row - 1] == name))) {
            return at;
        }
    }
}

void NameSet::put(std::size_t slot, std::uint32_t index) {
    slots_[slot] = {key_of(names_[index]), static_cast<std::uint32_t>(names_[index].size()), index + 1};
}

std::pair<std::uint32_t, bool> NameSet::add(std::string_view name) {
    if (slots_.size() <= names_.size() * 2) {
        slots_.assign(std::max<std::size_t>(4, slots_.size() * 4), {});
        for (std::uint32_t i = 0; i < names_.size(); ++i) {
            put(slot_of(names_[i]), i);
        }
    }
    std::string normal = normal_name(name);
    const std::size_t slot = slot_of(normal);
    if (slots_[slot].row != 0) {
        return {slots_[slot].row - 1, false};
    }
    names_.push_back(std::move(normal));
    put(slot, static_cast<std::uint32_t>(names_.size() - 1));
    speller_.reset();
    return {slots_[slot].row - 1, true};
}

std::optional<std::uint32_t> NameSet::find(std::string_view name) const {
    if (names_.empty()) {
        return std::nullopt;
    }
    std::uint32_t row = slots_[slot_of(name)].row;
    if (row == 0 && !is_normal_name(name)) {
        row = slots_[slot_of(normal_name(name))].row;
    }
    return row == 0 ? std::nullopt : std::optional(row - 1);
}

std::optional<std::uint32_t> NameSet::nearest(std::string_view name) const {
    static std::mutex building;
    {
        const std::lock_guard lock(building);
        if (!speller_) {
            speller_ = std::make_shared<const Speller>(names_);
        }
    }
    return speller_->nearest(normal_name(name));
}

} // namespace plotc
