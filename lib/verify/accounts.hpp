// The slots as places of a Petri net, with what each edge adds to them.
//
// A slot that is only given constants, such as an enum, a flag or a `[once]`, has a place for each, and its one token
// lies in that of its value. Any other int has a place that holds its value and one that holds minus its value. An edge
// counts as adding the most that it can to each place, so a `clamp` or a die needs no cases.
#pragma once

#include "verify/inquiry.hpp"
#include "verify/simplex.hpp"

namespace plotc::verify {

struct Account {
    std::vector<double> cases;
    PlaceId first_case = none<PlaceId>;
    /// If nothing writes the first value back: minus the number of writes, which is 0 while the slot has that value.
    PlaceId untouched = none<PlaceId>;
    /// Each is `none` if an edge can add without limit.
    PlaceId plus = none<PlaceId>;
    PlaceId minus = none<PlaceId>;

    bool is_only_first(Interval values, double first) const {
        return std::ranges::all_of(cases, [&](double one) { return values.has(one) == (one == first); });
    }
    PlaceId place_of(std::size_t index) const { return following(first_case, static_cast<std::uint32_t>(index)); }
};

class Accounts {
  public:
    explicit Accounts(const Inquiry& inquiry);

    const Account& operator[](SlotId slot) const { return accounts_[slot]; }
    std::size_t places() const { return owners_.size(); }
    /// `none` for a place that is not a slot's.
    SlotId owner_of(PlaceId place) const { return owners_.contains(place) ? owners_[place] : none<SlotId>; }
    /// One for each value that the edge may overwrite. There is none if its guard cannot hold.
    const std::vector<Gains>& ways_of(EdgeId edge) const { return ways_[edge]; }
    bool is_quiet(EdgeId edge) const { return ways_[edge].size() == 1 && ways_[edge].front().empty(); }
    /// A bit for each of its cases that `slot` may hold when `edge` is taken.
    std::uint64_t cases_before(const Edge& edge, SlotId slot) const;
    std::size_t case_written(const Effect& effect) const;

  private:
    void open_accounts();
    std::vector<Gains> find_ways(const Edge& edge) const;
    Interval change_by(const Edge& edge, const Effect& effect) const;
    std::uint64_t cases_allowed(const Edge& edge, SlotId slot) const;

    const Inquiry& inquiry_;
    const Model& model_;
    Table<SlotId, Account> accounts_;
    Table<PlaceId, SlotId> owners_;
    Table<EdgeId, std::vector<Gains>> ways_;
};

/// Nothing if `number` is too large to count with.
std::optional<std::int64_t> countable(double number);

} // namespace plotc::verify
