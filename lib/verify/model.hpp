// A story as guarded transitions over slots. It mirrors lib/runtime/interpreter.cpp.
//
// A site is a step in one instance, and has outcomes whose guards between them cover every state. A spot is a site
// together with the `Play`s under way, so the graph of spots needs no stack. Spot 0 is the time between runs.
#pragma once

#include "sema/story.hpp"
#include "verify/formulas.hpp"

#include <unordered_map>

namespace plotc::verify {

/// Something that may happen at a step, in any instance. Every question but the soft-lock is whether one can.
struct Goal {
    enum class Is : std::uint8_t {
        Runs,  ///< Without a fault.
        Opens, ///< Its guard holds, or it is on offer.
        IsEmpty,
        Faults,
        EndsRun,
    };
    static constexpr std::size_t kinds = 5;

    Is is{};
    StepId step{};

    std::size_t index() const { return raw(step) * kinds + static_cast<std::size_t>(is); }
    bool is_mishap() const { return is == Is::IsEmpty || is == Is::Faults; }
    auto operator<=>(const Goal&) const = default;
};

struct Effect {
    SlotId slot{};
    TermId value{};
};

struct Outcome {
    enum class Flow : std::uint8_t { Next, Jump, Play, Return, End, Fault };

    TermId guard = always;
    Flow flow = Flow::Next;
    Frame to;
    StepId member = none<StepId>; ///< The option or choice that is taken.
    bool yields = false;          ///< The game has control afterwards.
    bool spends = false;          ///< It uses up a `[once]`.
    std::vector<Effect> effects;
    std::vector<Goal> goals;
};

struct Site {
    Frame frame;
    std::vector<Outcome> outcomes;
    std::vector<SlotId> reads;
    bool may_end = false; ///< The game may break off the run here, so no loop through it is a trap.
};

enum class SiteId : std::uint32_t {};
enum class SpotId : std::uint32_t {};
enum class EdgeId : std::uint32_t {};
inline constexpr SpotId between_runs{0};

struct Spot {
    SiteId site = none<SiteId>;
    SpotId caller = between_runs;
    std::uint32_t depth = 0;
    IdRange<EdgeId> out;
    std::vector<EdgeId> in;
};

struct Edge {
    SpotId from{};
    SpotId to{};
    TermId guard = always;
    StepId member = none<StepId>; ///< From between runs, the index of the entry.
    bool yields = false;
    bool spends = false;
    std::vector<Effect> effects; ///< All at once, on different slots.
    std::vector<Goal> goals;
};

class Model {
  public:
    /// Throws TooLarge.
    static std::unique_ptr<Model> of(const Story& story);
    Model(const Story& story, Roles roles, Titles story_titles);

    const Site& site_at(const Frame& frame) const { return sites[site_ids_.at(key_of(frame))]; }
    const Frame& frame_of(SpotId spot) const { return sites[spots[spot].site].frame; }
    /// `none` only if the graph is cut short, or the game has named a node that it was not expected to.
    SpotId spot_of(std::span<const Frame> stack) const;
    bool is_menu(SpotId spot) const;
    /// Whether flow comes back to it from many places, as it does between runs and at a game's main menu.
    bool is_hub(SpotId spot) const { return spot == between_runs || spots[spot].in.size() > 12; }

    const Story& story;
    const Bundle& bundle;
    const Titles titles;
    Slots slots;
    Terms terms;
    Table<SiteId, Site> sites;
    Table<SpotId, Spot> spots;
    Table<EdgeId, Edge> edges;
    /// `Play`s nest in too many ways to lay out, so a search of the graph can find things but prove nothing.
    bool is_cut_short = false;

  private:
    static std::uint64_t key_of(const Frame& frame) {
        return std::uint64_t{raw(frame.instance)} << 32U | raw(frame.step);
    }

    void add_site(const Frame& frame);
    std::set<VariableId> find_counters() const;
    std::set<VariableId> find_fractional() const;
    void lay_out();
    SpotId add_spot(SpotId caller, const Frame& frame);
    void connect(SpotId from, const Outcome& outcome);
    void count_visit(Edge& edge, SpotId left);

    std::unordered_map<std::uint64_t, SiteId> site_ids_;
    std::unordered_map<std::uint64_t, SpotId> spot_ids_;
};

/// What can happen at `frame`. Throws TooLarge.
std::vector<Outcome> outcomes_at(Model& model, FormulaBuilder& formulas, const Frame& frame);

/// Gives each step that changes an addend the effect of that on its sums.
void keep_sums(Model& model);

/// Takes the mishaps out of the outcomes that need the game to give some value that nothing declares, or
/// to start again what it may start only once.
void excuse_unstated(Model& model);

inline Frame frame_at_start(const Bundle& bundle, Link link) {
    return {link.instance, link.node, bundle.nodes[link.node].steps.first};
}

} // namespace plotc::verify
