// Whether a save's Plays still fit. Loading refits them round a place that has moved to another node, if one route
// leads there; it cannot see that a place which has stayed is now reached through other Plays.
#include "compat/comparison.hpp"
#include "runtime/route.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <set>
#include <utility>

namespace plotc {
namespace {

class StackComparer {
  public:
    explicit StackComparer(Comparison& comparison)
        : c_(comparison), is_old_(c_.now.steps.size()), old_outermost_(c_.old_links.outermost(c_.old_links.starts())),
          played_(c_.new_links.played()), returning_(c_.new_links.returning()) {
        for (const StepId place : c_.places) {
            if (place != none<StepId>) {
                is_old_[raw(place)] = true;
            }
        }
        // The game goes on starting what it started before.
        std::vector<NodeId> starts = c_.new_links.starts();
        for (const NodeId node : c_.old_links.starts()) {
            if (c_.nodes[node] != none<NodeId>) {
                starts.push_back(c_.nodes[node]);
            }
        }
        new_outermost_ = c_.new_links.outermost(std::move(starts));
    }

    void run() {
        for (const NodeId node : c_.old.nodes.ids()) {
            std::map<NodeId, std::vector<StepId>> moved;
            for (const StepId id : c_.old.nodes[node].steps) {
                if (const StepId place = c_.places[id]; place != none<StepId>) {
                    moved[c_.now.node_of(place)].push_back(place);
                }
            }
            const bool keeps_places = moved.erase(c_.nodes[node]) > 0;
            const std::vector<StepId> callers = moved.empty() ? std::vector<StepId>() : c_.old_links.callers_of(node);
            for (const auto& [to, places] : moved) {
                const bool is_in_caller = std::ranges::any_of(callers, [&, home = to](StepId caller) {
                    return c_.now.nodes[home].steps.contains(c_.places[caller]);
                });
                const Move move{node, to, places, is_in_caller};
                if (c_.obstacle(node, to).empty() && check_arguments_for(move, move.to) &&
                    check_routes(move, callers) && keeps_places && returning_.contains(c_.nodes[node])) {
                    check_left_behind(move);
                }
            }
            if (c_.nodes[node] != none<NodeId>) {
                check_links(node);
            }
        }
    }

  private:
    /// The places of one old node that are now in one other.
    struct Move {
        NodeId from;
        NodeId to;
        const std::vector<StepId>& places;
        bool is_in_caller; ///< The new node is one that plays the old.
    };

    Diagnostic& report_move(const Move& move, const std::string& problem) {
        const std::string from = node_name(c_.old, move.from);
        const std::string to = node_name(c_.now, move.to);
        return c_.report(Rule::LostPlace, fmt::format("move of {} from {} to {}", move.places.size(), from, to),
                         c_.story.steps[move.places.front()].span,
                         fmt::format("saves may stand at what has moved from `{}` to `{}`, {}", from, to, problem));
    }

    std::string advise_route(const Move& move) const {
        const NodeId home = c_.nodes[move.from];
        const std::string from =
            node_name(home == none<NodeId> ? c_.old : c_.now, home == none<NodeId> ? move.from : home);
        const std::string to = node_name(c_.now, move.to);
        if (home == none<NodeId>) {
            return fmt::format("keep it in a node `{}`", from);
        }
        // A link to a caller would be just as short as the return to it.
        return move.is_in_caller
                   ? fmt::format("move it back into `{}`", from)
                   : fmt::format("let exactly one link lead straight from `{0}` to `{1}`, or move it back into `{0}`",
                                 from, to);
    }

    /// Loading gives the node `to` the arguments that were saved for the old one, unless the save is inside `to` too
    /// and so has its own. False if it has reported a loss.
    bool check_arguments_for(const Move& move, NodeId to) {
        if (c_.now.nodes[to].parameters.empty() ||
            (!old_outermost_.contains(move.from) && is_only_played_by(c_, move.from, to))) {
            return true;
        }
        if (const std::string lack = lacking_argument(c_, move.from, to); !lack.empty()) {
            report_move(move, "and " + lack)
                .with_help(
                    "give that parameter a default, or the name and type of one of the old node's; or move it back");
            return false;
        }
        if (const std::string miss = missed_argument(c_, move.from, to); !miss.empty()) {
            report_move(move, "and " + miss).with_help("make that value the parameter's default, or move it back");
            return false;
        }
        for (const ParameterId id : c_.now.nodes[to].parameters) {
            const OwnParameter& parameter = c_.now.parameters[id];
            if (const std::optional<ParameterId> saved = find_saved_argument(c_.old, move.from, parameter)) {
                compare_cases(c_, c_.old.parameters[*saved].type, parameter.type, c_.old.parameters[*saved].name);
            }
        }
        return true;
    }

    bool check_routes(const Move& move, const std::vector<StepId>& callers) {
        return check_route(move, {}) && std::ranges::all_of(callers, [&](StepId caller) {
                   // A Play that is gone has a finding of its own.
                   return c_.places[caller] == none<StepId> ||
                          check_route(move, {c_.places[caller], c_.nodes[c_.old.node_of(caller)]});
               });
    }

    /// For a save whose innermost Play is `under`. False if it has reported a loss.
    bool check_route(const Move& move, Caller under) {
        const StepId caller = under.play;
        const RouteSearch search = find_route(c_.now, c_.nodes[move.from], under, move.to);
        if (search.found == RouteSearch::Found::Several) {
            report_move(move, "and more than one way leads there, so they would not know where to return to")
                .with_help(advise_route(move));
            return false;
        }
        for (const StepId play : search.route.plays) {
            if (const std::string obstacle = c_.obstacle(move.from, c_.now.node_of(play)); !obstacle.empty()) {
                report_move(move, "and " + obstacle).with_help("move it back");
                return false;
            }
            if (const NodeId passed = c_.now.node_of(play);
                passed != c_.nodes[move.from] && !check_arguments_for(move, passed)) {
                return false;
            }
        }
        if (search.found == RouteSearch::Found::One || fits_as_it_is(move, caller, search.found)) {
            return true;
        }
        Diagnostic& found =
            report_move(move, caller == none<StepId> ? "which is only played, so their run would stop at its end"
                                                     : "but the `Play` that they would return to does not lead there");
        found.with_help(advise_route(move));
        if (caller != none<StepId>) {
            found.with_note(c_.story.steps[caller].span, "saves may be inside this");
        }
        return false;
    }

    bool fits_as_it_is(const Move& move, StepId caller, RouteSearch::Found found) const {
        if (caller != none<StepId>) {
            return found == RouteSearch::Found::Unknown &&
                   c_.new_links.onward(c_.new_links.targets_of(caller)).contains(move.to);
        }
        return !old_outermost_.contains(move.from) || new_outermost_.contains(move.to) || !played_.contains(move.to) ||
               !returning_.contains(move.to);
    }

    /// Whether `play` is new, and a save that lacks it would miss what comes after it.
    bool is_missed(StepId play) const {
        return !is_old_[raw(play)] && c_.now.steps[c_.now.steps[play].next].action != Action::Return;
    }

    Diagnostic& report_play(StepId play, NodeId old_node) {
        const std::string played = node_name(c_.old, old_node);
        reported_.emplace(play, old_node);
        return c_.report(
            Rule::LostPlace, fmt::format("return from {} to {}", played, node_name(c_.now, c_.now.node_of(play))),
            c_.story.steps[play].span,
            fmt::format("saves that stand in `{}` know nothing of this `Play`, and would skip what follows it",
                        played));
    }

    /// The end of a node has moved out to one that now plays it.
    void check_left_behind(const Move& move) {
        const StepId last = *std::ranges::max_element(move.places);
        for (const LinkMap::Edge& edge : c_.new_links.from(move.to)) {
            if (edge.is_play && edge.to.node == c_.nodes[move.from] && edge.step < last && is_missed(edge.step)) {
                if (!reported_.contains({edge.step, move.from})) {
                    report_play(edge.step, move.from)
                        .with_help(fmt::format("move what follows it back to the end of `{}`",
                                               node_name(c_.now, edge.to.node)));
                }
                return;
            }
        }
    }

    /// Looks at each link that no longer leads where it did.
    void check_links(NodeId node) {
        NodeSet jumps;
        for (const LinkMap::Edge& edge : c_.new_links.from(c_.nodes[node])) {
            if (!edge.is_play) {
                jumps.insert(edge.to.node);
            }
        }
        for (const LinkMap::Edge& edge : c_.old_links.from(node)) {
            const NodeId target = c_.nodes[edge.to.node];
            if (!returning_.contains(target)) {
                continue;
            }
            if (!edge.is_play && jumps.insert(target).second) {
                check_detour(c_.nodes[node], edge.to.node);
                check_hoisted(edge);
            } else if (edge.is_play && c_.places[edge.step] != none<StepId>) {
                const std::vector<NodeId> targets = c_.new_links.targets_of(c_.places[edge.step]);
                if (targets.size() == 1 && targets.front() != target) {
                    check_detour(targets.front(), edge.to.node);
                }
            }
        }
    }

    /// A link has moved out of a played node, to after the Play.
    void check_hoisted(const LinkMap::Edge& gone) {
        const NodeId target = c_.nodes[gone.to.node];
        for (const StepId caller : gone.keeps_stack ? c_.old_links.callers_of(gone.from) : std::vector<StepId>()) {
            const StepId play = c_.places[caller];
            if (play == none<StepId>) {
                continue;
            }
            const StepId link = link_after(c_.now, c_.new_links, play, target);
            if (link == none<StepId> || link_after(c_.old, c_.old_links, caller, gone.to.node) != none<StepId> ||
                c_.new_links.onward(c_.new_links.targets_of(play)).contains(target) ||
                !reported_.emplace(link, gone.to.node).second) {
                continue;
            }
            const std::string name = node_name(c_.old, gone.to.node);
            c_.report(Rule::LostPlace,
                      fmt::format("repeat of {} from {}", name, node_name(c_.now, c_.now.node_of(link))),
                      c_.story.steps[link].span,
                      fmt::format("saves that stand in `{}` would return from it to here, and run it again", name))
                .with_note(c_.story.steps[play].span, "they are still inside this")
                .with_help(fmt::format("move this link back into `{}`", node_name(c_.now, c_.nodes[gone.from])));
        }
    }

    /// The first link to `target` that stands below `play` in its node.
    static StepId link_after(const Bundle& bundle, const LinkMap& links, StepId play, NodeId target) {
        for (const LinkMap::Edge& edge : links.from(bundle.node_of(play))) {
            if (edge.step > play && edge.to.node == target) {
                return edge.step;
            }
        }
        return none<StepId>;
    }

    /// A link that led straight to a node now gets there through a new Play.
    void check_detour(NodeId from, NodeId old_target) {
        const NodeId target = c_.nodes[old_target];
        if (!played_.contains(target)) {
            return;
        }
        // Any of several routes may be the one that took the link's place, so the node's own Plays are asked first.
        std::vector<StepId> plays;
        for (const LinkMap::Edge& edge : c_.new_links.from(from)) {
            if (edge.is_play && edge.to.node == target) {
                plays.push_back(edge.step);
            }
        }
        if (plays.empty()) {
            plays = find_route(c_.now, from, {}, target).route.plays;
            if (plays.empty() || c_.new_links.targets_of(plays.back()) != std::vector{target}) {
                return;
            }
        }
        const auto missed = std::ranges::find_if(plays, [&](StepId play) { return is_missed(play); });
        if (missed != plays.end() && !reported_.contains({*missed, old_target})) {
            report_play(*missed, old_target)
                .with_help(fmt::format("lead to `{0}` as before, and move what follows this to the end of `{0}`",
                                       node_name(c_.now, target)));
        }
    }

    Comparison& c_;
    std::vector<bool> is_old_; ///< New steps that a save can stand at.
    const NodeSet old_outermost_;
    NodeSet new_outermost_;
    const NodeSet& played_;
    const NodeSet returning_;
    std::set<std::pair<StepId, NodeId>> reported_; ///< A new link, and the old node that it leads to.
};

} // namespace

void compare_stacks(Comparison& comparison) { StackComparer(comparison).run(); }

} // namespace plotc
