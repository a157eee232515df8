// Interned names: each distinct name gets a dense index, found in one probe, and a misspelt one finds its neighbour.
#pragma once

#include "base/spelling.hpp"

#include <memory>

namespace plotc {

class NameSet {
  public:
    /// The index of `name`, in normal form, and whether it is new.
    std::pair<std::uint32_t, bool> add(std::string_view name);
    std::optional<std::uint32_t> find(std::string_view name) const;
    bool contains(std::string_view name) const { return find(name).has_value(); }
    /// The name that `name` is most likely a misspelling of. Safe to call from several threads.
    std::optional<std::uint32_t> nearest(std::string_view name) const;

    const std::string& operator[](std::uint32_t index) const { return names_[index]; }
    const std::vector<std::string>& all() const { return names_; }
    std::size_t size() const { return names_.size(); }

  private:
    /// A name of up to eight bytes is told apart by its key and size alone, so finding it reads no string.
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t size = 0;
        std::uint32_t row = 0; ///< The index + 1, or 0 if the slot is free.
    };

    std::size_t slot_of(std::string_view name) const;
    void put(std::size_t slot, std::uint32_t index);

    std::vector<std::string> names_;
    std::vector<Slot> slots_; ///< Open addressing.
    mutable std::shared_ptr<const Speller> speller_;
};

template <class T> class NameMap {
  public:
    struct Match {
        std::string_view name;
        T value;
    };

    /// Null if `name` is new; otherwise what it already stands for, which stays.
    const T* add(std::string_view name, T value) {
        const auto [index, is_new] = names_.add(name);
        if (!is_new) {
            return &values_[index];
        }
        values_.push_back(std::move(value));
        return nullptr;
    }

    const T* find(std::string_view name) const {
        const std::optional<std::uint32_t> index = names_.find(name);
        return index ? &values_[*index] : nullptr;
    }

    std::optional<Match> nearest(std::string_view name) const {
        const std::optional<std::uint32_t> index = names_.nearest(name);
        return index ? std::optional(Match{names_[*index], values_[*index]}) : std::nullopt;
    }

    const std::vector<std::string>& names() const { return names_.all(); }
    const std::vector<T>& values() const { return values_; }

  private:
    NameSet names_;
    std::vector<T> values_;
};

} // namespace plotc
