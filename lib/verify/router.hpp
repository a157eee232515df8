// Finds a way for a real playthrough through the edges that are open to it now, and walks it.
#pragma once

#include "verify/guide.hpp"

namespace plotc::verify {

using Route = std::vector<EdgeId>;
using EdgeTest = std::function<bool(EdgeId)>;

class Router {
  public:
    /// A route takes only edges that it `may_take`, and as few as it can that are not `is_cheap`.
    Router(Inquiry& inquiry, EdgeTest may_take, EdgeTest is_cheap, std::function<bool(std::size_t)> may_work)
        : inquiry_(inquiry), model_(inquiry.model), may_take_(std::move(may_take)), is_cheap_(std::move(is_cheap)),
          may_work_(std::move(may_work)), arrivals_(model_.spots.size()) {}

    /// It ends in the nearest edge that `is_wanted`.
    std::optional<Route> find(const Playthrough& play, const EdgeTest& is_wanted);
    /// False if an edge on the way has closed, or the work has run out.
    bool walk(Playthrough& play, const Route& route);

  private:
    struct Arrival {
        std::uint32_t search = 0;
        EdgeId by = none<EdgeId>;
    };

    bool is_open(const Playthrough& play, EdgeId id) const;
    Route route_ending_in(EdgeId last) const;

    Inquiry& inquiry_;
    const Model& model_;
    EdgeTest may_take_;
    EdgeTest is_cheap_;
    std::function<bool(std::size_t)> may_work_;
    Table<SpotId, Arrival> arrivals_;
    std::uint32_t search_ = 0;
};

} // namespace plotc::verify
