#include "base/names.hpp"

#include "base/hash.hpp"
#include "base/unicode.hpp"

#include <mutex>

namespace plotc {
namespace {

/// Names are short, so a byte at a time beats the set-up of anything wider.
std::size_t quick_hash(std::string_view name) {
    std::uint64_t hash = 0;
    for (const char byte : name) {
        hash = (hash + static_cast<unsigned char>(byte)) * SplitMix64::increment;
    }
    return hash >> 32U;
}

} // namespace

std::size_t NameSet::slot_of(std::string_view name) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = quick_hash(name) & mask;
    while (slots_[slot] != 0 && names_[slots_[slot] - 1] != name) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

std::pair<std::uint32_t, bool> NameSet::add(std::string_view name) {
    if (slots_.size() <= names_.size() * 2) {
        slots_.assign(std::max<std::size_t>(8, slots_.size() * 4), 0);
        for (std::uint32_t i = 0; i < names_.size(); ++i) {
            slots_[slot_of(names_[i])] = i + 1;
        }
    }
    std::string normal = normal_name(name);
    std::uint32_t& slot = slots_[slot_of(normal)];
    if (slot != 0) {
        return {slot - 1, false};
    }
    names_.push_back(std::move(normal));
    slot = static_cast<std::uint32_t>(names_.size());
    speller_.reset();
    return {slot - 1, true};
}

std::optional<std::uint32_t> NameSet::find(std::string_view name) const {
    if (names_.empty()) {
        return std::nullopt;
    }
    std::uint32_t slot = slots_[slot_of(name)];
    if (slot == 0 && !is_normal_name(name)) {
        slot = slots_[slot_of(normal_name(name))];
    }
    return slot == 0 ? std::nullopt : std::optional(slot - 1);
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
