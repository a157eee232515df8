#include "verify/router.hpp"

#include <deque>

namespace plotc::verify {

bool Router::is_open(const Playthrough& play, EdgeId id) const {
    return may_take_(id) && may_hold(model_, play, model_.edges[id].guard);
}

std::optional<Route> Router::find(const Playthrough& play, const EdgeTest& is_wanted) {
    if (play.spot() == none<SpotId>) {
        return std::nullopt;
    }
    ++search_;
    std::deque<EdgeId> cheap;
    std::deque<EdgeId> costly;
    std::size_t work = 0;
    for (EdgeId last = none<EdgeId>;; ++work) {
        const SpotId spot = last == none<EdgeId> ? play.spot() : model_.edges[last].to;
        const bool is_new = arrivals_[spot].search != search_;
        arrivals_[spot] = is_new ? Arrival{search_, last} : arrivals_[spot];
        for (const EdgeId id : is_new ? model_.spots[spot].out : IdRange<EdgeId>()) {
            if (!is_open(play, id)) {
                continue;
            }
            if (is_wanted(id)) {
                return may_work_(work) ? std::optional(route_ending_in(id)) : std::nullopt;
            }
            (is_cheap_(id) ? cheap : costly).push_back(id);
        }
        std::deque<EdgeId>& next = cheap.empty() ? costly : cheap;
        if (next.empty()) {
            may_work_(work);
            return std::nullopt;
        }
        last = next.front();
        next.pop_front();
    }
}

Route Router::route_ending_in(EdgeId last) const {
    Route route;
    for (; last != none<EdgeId>; last = arrivals_[model_.edges[last].from].by) {
        route.push_back(last);
    }
    std::ranges::reverse(route);
    return route;
}

bool Router::walk(Playthrough& play, const Route& route) {
    return std::ranges::all_of(route, [&](EdgeId id) {
        const Edge& edge = model_.edges[id];
        if (!may_work_(8 + model_.spots[edge.from].out.size()) || !is_open(play, id)) {
            return false;
        }
        const Term& guard = model_.terms[edge.guard];
        for (Region& before :
             guard.reads_input || guard.reads_die ? inquiry_.solver.before(edge, {}) : std::vector<Region>(1)) {
            const std::vector<Limit> dice = take_dice(model_, before);
            if (fits(play, before) && take_edge(inquiry_, play, edge, before, dice, {})) {
                return true;
            }
        }
        return false;
    });
}

} // namespace plotc::verify
