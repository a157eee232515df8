#include "verify/prospects.hpp"

#include "verify/escapes.hpp"

namespace plotc::verify {
namespace {

/// The states that lead to one of those that are `marked`.
std::vector<bool> spread_back(const Digraph& sources, std::vector<bool> marked) {
    std::vector<std::uint32_t> pending;
    for (std::uint32_t state = 0; state < marked.size(); ++state) {
        if (marked[state]) {
            pending.push_back(state);
        }
    }
    while (!pending.empty()) {
        const std::uint32_t state = pending.back();
        pending.pop_back();
        for (const std::uint32_t source : sources.successors(state)) {
            if (!marked[source]) {
                marked[source] = true;
                pending.push_back(source);
            }
        }
    }
    return marked;
}

class Prospector {
  public:
    Prospector(Searches& searches, Link place, std::uint64_t effort)
        : searches_(searches), inquiry_(searches.inquiry), model_(inquiry_.model), place_(place),
          reached_(model_.arrivals.at(place)), effort_(effort), cleared_(model_.spots_in(place)) {}

    Prospect run() {
        constexpr int most_doubts = 3;
        std::vector<SpotId> spots;
        for (const SpotId spot : model_.spots.ids()) {
            spots.push_back(spot);
        }
        // Once a hub is cleared, so is all that has an open way back to it.
        std::stable_partition(spots.begin(), spots.end(), [&](SpotId spot) { return model_.is_hub(spot); });
        int doubts = 0;
        for (auto spot = spots.begin(); spot != spots.end() && doubts < most_doubts; ++spot) {
            Prospect prospect = judge(*spot);
            if (prospect.answer == Question::Answer::No) {
                return prospect;
            }
            doubts += prospect.answer == Question::Answer::Open ? 1 : 0;
        }
        return {doubts == 0 ? Question::Answer::Yes : Question::Answer::Open};
    }

  private:
    /// A player who can get nowhere ends up going round one loop, or with nothing left to start.
    bool needs_no_look(SpotId spot) const {
        return escapes_ && (escapes_->is_free(spot) || (spot != between_runs && !escapes_->is_head(spot)));
    }

    /// Whether every state at `spot` can come to the place or make progress.
    Prospect judge(SpotId spot) {
        constexpr int most_refinements = 6;
        constexpr std::size_t edges_per_state = 16;
        for (int round = 0; !needs_no_look(spot); ++round) {
            if (round == most_refinements || (round > 0 && !count_more_as_progress(spot)) ||
                !inquiry_.spend(model_.edges.size() / edges_per_state)) {
                return {};
            }
            Exits exits = exits_at(cleared_);
            exits.only_from = spot;
            add_progress(exits);
            // Each step that makes progress starts a region of its own.
            escapes_.emplace(inquiry_, std::move(exits),
                             futures_.empty() ? effort_ : effort_ + 16 * model_.edges.size());
            if (Prospect prospect = needs_no_look(spot) ? Prospect() : look_for_stuck(spot);
                prospect.answer != Question::Answer::Open) {
                cleared_.push_back(spot);
                return prospect;
            }
        }
        return {Question::Answer::Yes};
    }

    Exits exits_at(const std::vector<SpotId>& spots) const {
        Exits exits;
        for (const Edge& edge : model_.edges) {
            exits.edges.add(inquiry_.rules_out(edge) ? Exits::Is::RuledOut : Exits::Is::Plain);
        }
        for (const SpotId spot : spots) {
            exits.states.push_back({spot});
        }
        return exits;
    }

    /// Only what the ways out have turned out to need is counted, since each slot makes the stuck states harder to
    /// list. Gives whether there is any more.
    bool count_more_as_progress(SpotId spot) {
        const Accounts& accounts = searches_.counting.accounts();
        std::map<SlotId, std::vector<std::uint64_t>> added;
        for (const SlotId slot : escapes_->slots_needed_near(spot)) {
            if (!accounts[slot].cases.empty() && !futures_.contains(slot)) {
                added[slot].resize(accounts[slot].cases.size());
            }
        }
        for (const Edge& edge : model_.edges) {
            for (const Effect& effect : edge.effects) {
                const auto futures = added.find(effect.slot);
                const std::uint64_t before = futures != added.end() ? accounts.cases_before(edge, effect.slot) : 0;
                for (std::size_t i = 0; i < accounts[effect.slot].cases.size(); ++i) {
                    if ((before >> i & 1U) != 0) {
                        futures->second[i] |= std::uint64_t{1} << accounts.case_written(effect);
                    }
                }
            }
        }
        for (auto& [slot, futures] : added) {
            for (std::size_t through = 0; through < futures.size(); ++through) {
                futures[through] |= std::uint64_t{1} << through;
                for (std::uint64_t& future : futures) {
                    future |= (future >> through & 1U) != 0 ? futures[through] : 0;
                }
            }
        }
        futures_.insert(added.begin(), added.end());
        return !added.empty();
    }

    /// It is progress to overwrite a case that can never come back.
    void add_progress(Exits& exits) {
        for (const EdgeId id : futures_.empty() ? IdRange<EdgeId>() : model_.edges.ids()) {
            for (const Effect& effect : model_.edges[id].effects) {
                if (futures_.contains(effect.slot) && exits.edges[id] == Exits::Is::Plain) {
                    add_progress(exits, id, effect);
                }
            }
        }
    }

    void add_progress(Exits& exits, EdgeId id, const Effect& effect) {
        const Accounts& accounts = searches_.counting.accounts();
        const Edge& edge = model_.edges[id];
        const std::vector<double>& cases = accounts[effect.slot].cases;
        const std::uint64_t before = accounts.cases_before(edge, effect.slot);
        const std::uint64_t gone = before & ~futures_.at(effect.slot)[accounts.case_written(effect)];
        if (gone == before) {
            exits.edges[id] = before == 0 ? Exits::Is::RuledOut : Exits::Is::Exit;
            return;
        }
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const Region holding = inquiry_.solver.with({}, effect.slot, {cases[i], cases[i]});
            for (Region& region : (gone >> i & 1U) != 0 ? inquiry_.solver.before({.guard = edge.guard}, holding)
                                                        : std::vector<Region>()) {
                // Leaving out an exit is safe, since the edge is still followed.
                if (!region.is_loose) {
                    exits.states.push_back({edge.from, std::move(region)});
                }
            }
        }
    }

    Prospect look_for_stuck(SpotId spot) {
        const auto most_regions = static_cast<std::size_t>(std::min<std::uint64_t>(effort_ / 25, 2000));
        const std::optional<std::vector<Region>> stuck = escapes_->stuck_at(spot, most_regions);
        if (!stuck) {
            return {};
        }
        std::vector<Target> targets;
        for (const Region& region : *stuck) {
            targets.push_back({spot, inquiry_.solver.with(region, reached_, {0, 0})});
        }
        const bool is_exact = escapes_->is_exact(spot);
        // Until the ways out are all known, most of these states are not stuck, and are not worth a long search. After
        // that it takes a long playthrough to come to one, since no progress must be left to make.
        Backtracker::Result found = searches_.backtracker.reach(targets, is_exact ? effort_ : effort_ / 4);
        if (found.answer == Question::Answer::Open && (is_exact || !futures_.empty())) {
            found = searches_.counting.reach(targets, is_exact ? std::max(effort_, efforts[1]) : effort_);
        }
        if (!found.play) {
            return {found.answer == Question::Answer::No ? Question::Answer::Yes : Question::Answer::Open};
        }
        const auto target =
            std::ranges::find_if(targets, [&](const Target& one) { return fits(*found.play, one.region); });
        if (!is_exact || target == targets.end()) {
            return survey_from(*found.play);
        }
        if (!is_lost(*escapes_, *found.play)) {
            play_until_event(model_, *found.play, target->region);
        }
        return {Question::Answer::No, trimmed(*found.play, spot)};
    }

    Prospect survey_from(const Playthrough& start) {
        Prospect prospect;
        std::vector<SpotId> trapped;
        survey(inquiry_, searches_.candidates, start, false, effort_ / 4, trapped,
               [&](const Chart& chart) { prospect = read_prospect(chart, place_); });
        return prospect.answer == Question::Answer::No
                   ? Prospect{prospect.answer, trimmed(*prospect.lost, none<SpotId>)}
                   : Prospect();
    }

    /// `escapes` must be exact where `play` is.
    bool is_lost(const Escapes& escapes, const Playthrough& play) const {
        return play.read(reached_) == 0 && std::ranges::none_of(escapes.ways_out_of(play.spot()),
                                                                [&](const Region& way) { return fits(play, way); });
    }

    /// `lost` goes on until nothing is left to do. If all the ways to the place can be listed, this ends at the very
    /// move that loses it.
    Playthrough trimmed(const Playthrough& lost, SpotId stuck_at) {
        if (lost.history().size() == 0) {
            return lost;
        }
        Exits exits = exits_at(model_.spots_in(place_));
        exits.includes_leaving_loops = false;
        const Escapes ways(inquiry_, std::move(exits), std::max(effort_, efforts[1]));
        const bool knows_all = ways.is_exact(between_runs);
        if (!knows_all && stuck_at == none<SpotId>) {
            return lost;
        }
        const Escapes& escapes = knows_all ? ways : *escapes_;
        const std::set<SlotId> needed = escapes.slots_needed_near(knows_all ? between_runs : stuck_at);
        const auto is_there = [&](const Playthrough& play, const Turn&) {
            return play.spot() != none<SpotId> && (knows_all || play.spot() == stuck_at) && is_lost(escapes, play);
        };
        return shorten(model_, {lost.history(), lost.ticks()}, is_there, shortening_effort(model_) / 8,
                       {needed.begin(), needed.end()});
    }

    Searches& searches_;
    Inquiry& inquiry_;
    const Model& model_;
    Link place_;
    SlotId reached_;
    std::uint64_t effort_;
    std::vector<SpotId> cleared_; ///< No playthrough is stuck at one of these before it has come to the place.
    /// The slots that count as progress. For each case, a bit for each that can follow it sooner or later.
    std::map<SlotId, std::vector<std::uint64_t>> futures_;
    std::optional<Escapes> escapes_;
};

} // namespace

Prospect read_prospect(const Chart& chart, Link place) {
    const std::size_t size = chart.places.size();
    const Digraph sources = Digraph::from_listing(size, [&](const auto& add_edge) {
        for (const Digraph::Edge& link : chart.links) {
            add_edge(link.to, link.from);
        }
    });
    std::vector<bool> is_there(size);
    std::vector<bool> may_be_there(size);
    for (std::size_t state = 0; state < size; ++state) {
        is_there[state] = chart.places[state] == place && !chart.has_strayed[state];
        may_be_there[state] = is_there[state] || state >= chart.expanded || chart.has_strayed[state];
    }
    const std::vector<bool> has_way = spread_back(sources, is_there);
    const std::vector<bool> may_have_way = spread_back(sources, may_be_there);
    bool is_proved = true;
    std::vector<std::size_t> came_by(size, SIZE_MAX);
    for (std::deque<std::uint32_t> pending{0}; !pending.empty(); pending.pop_front()) {
        const std::uint32_t state = pending.front();
        if (is_there[state] || chart.has_strayed[state]) {
            continue;
        }
        if (!may_have_way[state]) {
            std::vector<std::size_t> path;
            for (std::uint32_t at = state; at != 0; at = chart.links[came_by[at]].from) {
                path.push_back(came_by[at]);
            }
            std::ranges::reverse(path);
            return {Question::Answer::No, chart.follow(path)};
        }
        is_proved &= has_way[state] && state < chart.expanded;
        for (auto link = std::ranges::lower_bound(chart.links, state, {}, &Digraph::Edge::from);
             link != chart.links.end() && link->from == state; ++link) {
            if (link->to != 0 && came_by[link->to] == SIZE_MAX) {
                came_by[link->to] = static_cast<std::size_t>(link - chart.links.begin());
                pending.push_back(link->to);
            }
        }
    }
    return {is_proved ? Question::Answer::Yes : Question::Answer::Open};
}

Prospect find_prospect(Searches& searches, Link place, std::uint64_t effort) {
    return searches.inquiry.model.is_cut_short ? Prospect() : Prospector(searches, place, effort).run();
}

} // namespace plotc::verify
