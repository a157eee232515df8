// A trip from a hub and back that changes nothing in a region was begun in that region too, so a search that goes
// backwards need not follow it.
#pragma once

#include "verify/region.hpp"

namespace plotc::verify {

class Trips {
  public:
    /// For a search that asks what can happen from one of `origins` on. If `is_followed` is set, what other edges write
    /// does not count.
    Trips(const Model& model, std::set<SpotId> origins, const std::function<bool(EdgeId)>& is_followed = {});

    /// The edges into `spot` that are worth following back from `region`.
    std::vector<EdgeId> ways_into(SpotId spot, const Region& region);

  private:
    /// The edges into `hub` by which flow can first come back after writing `slot`, or with `none`, from an origin.
    const std::vector<EdgeId>& returns_after(SpotId hub, SlotId slot);

    const Model& model_;
    std::set<SpotId> origins_;
    Table<SlotId, std::vector<EdgeId>> writers_;
    std::map<std::pair<SpotId, SlotId>, std::vector<EdgeId>> returns_;
};

/// Whether `spot` is an ordered group. Some choice is always taken there, so what follows each of them follows whatever
/// the order is. Followed back choice by choice, one region would become dozens.
bool is_ordered_group(const Model& model, SpotId spot);
/// Whether a state that is in `region` still is after `edge`, which must not give the game control.
bool leaves_alone(const Edge& edge, const Region& region);

} // namespace plotc::verify
