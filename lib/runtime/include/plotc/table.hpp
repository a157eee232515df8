// Flat arrays indexed by typed 32-bit ids: a story is a few of these rather than a web of pointers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace plotc {

template <class Id> inline constexpr Id none = Id{0xFFFFFFFFU};

template <class Id> constexpr std::uint32_t raw(Id id) { return static_cast<std::uint32_t>(id); }

template <class Id> constexpr Id make_id(std::size_t index) { return Id{static_cast<std::uint32_t>(index)}; }

template <class Id> constexpr Id following(Id id, std::uint32_t distance = 1) { return Id{raw(id) + distance}; }

/// The ids from `first` up to, and not including, `stop`.
template <class Id> struct IdRange {
    struct Iterator {
        Id id;
        Id operator*() const { return id; }
        void operator++() { id = following(id); }
        bool operator==(const Iterator&) const = default;
    };

    Id first{};
    Id stop{};

    Iterator begin() const { return {first}; }
    Iterator end() const { return {stop}; }
    std::uint32_t size() const { return raw(stop) - raw(first); }
    bool empty() const { return first == stop; }
    bool contains(Id id) const { return first <= id && id < stop; }
};

template <class Id, class Row> class Table {
  public:
    Table() = default;
    explicit Table(std::size_t size, const Row& fill = Row{}) : rows_(size, fill) {}

    decltype(auto) operator[](Id id) { return rows_[raw(id)]; }
    decltype(auto) operator[](Id id) const { return rows_[raw(id)]; }

    Id add(Row row) {
        rows_.push_back(std::move(row));
        return make_id<Id>(rows_.size() - 1);
    }

    Id next_id() const { return make_id<Id>(rows_.size()); }
    IdRange<Id> ids() const { return {Id{0}, next_id()}; }
    bool contains(Id id) const { return raw(id) < rows_.size(); }
    std::size_t size() const { return rows_.size(); }
    bool empty() const { return rows_.empty(); }

    auto begin() { return rows_.begin(); }
    auto end() { return rows_.end(); }
    auto begin() const { return rows_.begin(); }
    auto end() const { return rows_.end(); }

    std::vector<Row>& rows() { return rows_; }
    const std::vector<Row>& rows() const { return rows_; }

  private:
    std::vector<Row> rows_;
};

} // namespace plotc
