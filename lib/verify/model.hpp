// A story as guarded transitions over slots. It mirrors lib/runtime/interpreter.cpp.
//
// A site is a step in one instance and with one binding, and has outcomes whose guards between them cover every state.
// A spot is a site together with the `Play`s under way, so the graph of spots needs no stack. Spot 0 is the time
// between runs.
#pragma once

#include "sema/story.hpp"
#include "verify/bindings.hpp"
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
    bool extends = false; ///< It adds to the end of the string in `slot`.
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
    BindingId binding = no_parameters; ///< Of `to`.
};

/// How a node gets its arguments.
struct Entrance {
    BindingId binding = no_parameters;
    std::vector<Formula> arguments;
    std::vector<Effect> effects; ///< On the slots of those that vary.
    TermId fault = never;
};

struct Site {
    Frame frame;
    BindingId binding = no_parameters;
    std::vector<Outcome> outcomes;
    std::vector<SlotId> reads;
    bool may_end = false; ///< The game says where to go on from here, so no loop through it is a trap.
    /// Whether the game can end the run once it has this step's line or command.
    enum class Stops : std::uint8_t {
        No,
        Unknown, ///< Taken for no, unless a trap has no other way out.
        Granted, ///< Unknown, and taken for yes for that reason.
        Yes,
    } stops = Stops::No;
};

enum class SiteId : std::uint32_t {};
enum class SpotId : std::uint32_t {};
enum class EdgeId : std::uint32_t {};
inline constexpr SpotId between_runs{0};

struct Spot {
    SiteId site = none<SiteId>; ///< It has none between runs, nor in an old story that is grafted on.
    SpotId caller = between_runs;
    std::uint32_t depth = 0;
    IdRange<EdgeId> out;
    std::vector<EdgeId> in;
    bool is_menu = false;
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
    std::optional<Move::Is> interruption; ///< What the game does once the step is over.
    bool crosses = false;                 ///< From the old story to the new.
};

class Past;
struct Graft;

struct ModelOptions {
    std::set<StepId> granted; ///< The commands that are taken to end a run, though nothing says so.
    /// A save holds more than this story reads: every variable, each string in full, and with the second all visits.
    bool is_saved = false;
    bool counts_all_visits = false;
    const Past* past = nullptr;     ///< To graft on.
    std::vector<Link> places;       ///< Each gets a Reached slot.
    std::vector<CodeId> conditions; ///< To be tested at each line, menu and end.
};

/// What a claim says always holds.
struct Condition {
    CodeId code{};
    TermId is_broken = never; ///< It is false, or cannot be worked out.
    std::vector<SlotId> reads;
};

class Model {
  public:
    /// Throws TooLarge.
    static std::unique_ptr<Model> of(const Story& story, const ModelOptions& options = {});
    Model(const Story& story, Roles roles, Titles story_titles, const ModelOptions& options);

    const Site& site_after(const Outcome& outcome) const {
        return sites[site_ids_.at(key_of(outcome.to, outcome.binding))];
    }
    /// Where a run that is under way stands. Null only if it has come there in some way that was not expected.
    const Site* site_in(const State& state) const;
    const Frame& frame_of(SpotId spot) const { return sites[spots[spot].site].frame; }
    /// `spot` must have a site.
    Link place_of(SpotId spot) const { return {frame_of(spot).instance, frame_of(spot).node}; }
    std::vector<SpotId> spots_in(Link place) const;
    /// `none` only if the graph is cut short, or the game has named a node that it was not expected to.
    SpotId spot_of(std::span<const Frame> stack, std::span<const Arguments> arguments) const;
    bool is_menu(SpotId spot) const { return spots[spot].is_menu; }
    bool is_between_runs(SpotId spot) const { return spot == between_runs || spot == start; }
    /// Whether flow comes back to it from many places, as it does between runs and at a game's main menu.
    bool is_hub(SpotId spot) const { return is_between_runs(spot) || spots[spot].in.size() > 12; }

    const Story& story;
    const Bundle& bundle;
    const Titles titles;
    const State first_state = searched_state(bundle);
    Slots slots;
    Terms terms;
    Bindings bindings;
    Table<SiteId, Site> sites;
    Table<SpotId, Spot> spots;
    Table<EdgeId, Edge> edges;
    std::vector<Condition> conditions;
    std::map<Link, SlotId> arrivals; ///< The Reached slots.
    /// Where playthroughs begin: between the runs of the old story, if there is one. Its spots follow in their order.
    SpotId start = between_runs;
    std::shared_ptr<const Graft> grafted;
    /// `Play`s nest in too many ways to lay out, so a search of the graph can find things but prove nothing.
    bool is_cut_short = false;
    bool has_plays = false;
    /// What excuse_unstated() has rested on.
    std::set<SlotId> excusing_slots;
    bool excuses_second_starts = false;

  private:
    /// A binding says which instance it is of.
    static std::uint64_t key_of(const Frame& frame, BindingId binding) {
        const std::uint32_t owner = binding == no_parameters ? raw(frame.instance) : raw(binding) | 1U << 31U;
        return std::uint64_t{owner} << 32U | raw(frame.step);
    }

    void add_site(const Frame& frame, BindingId binding);
    void add_first_sites(FormulaBuilder& formulas, const Past* past);
    std::set<ParameterId> find_counting_parameters() const;
    std::set<VariableId> find_counters() const;
    std::set<VariableId> find_fractional() const;
    void mark_stops(const std::set<StepId>& granted);
    void lay_out(const Past* past);
    SpotId add_spot(SpotId caller, const Frame& frame, BindingId binding);
    void keep_arguments(Edge& edge, SpotId waiting, bool is_back);
    void connect(SpotId from, const Outcome& outcome);
    void count_visit(Edge& edge, SpotId left);
    void mark_arrivals(Link place);

    std::vector<Entrance> entrances_; ///< By entry.
    std::unordered_map<std::uint64_t, SiteId> site_ids_;
    std::unordered_map<std::uint64_t, SpotId> spot_ids_;
};

/// What can happen at `frame`. Throws TooLarge.
std::vector<Outcome> outcomes_at(Model& model, FormulaBuilder& formulas, const Frame& frame, BindingId binding);

/// `given` are the arguments that are written, to which it adds the defaults. Throws TooLarge.
Entrance enter(Model& model, FormulaBuilder& formulas, Link link, std::vector<Formula> given);
/// What the node of `frame` reads as its arguments.
std::vector<Formula> arguments_at(const Model& model, FormulaBuilder& formulas, const Frame& frame, BindingId binding);
/// Past this many for one node, the parameters that tell its bindings apart are taken to vary.
std::size_t most_bindings(const Model& model);

/// Narrows the outcomes of the members of the ordered group at `frame`, each open by its guard, to when it is their
/// turn.
std::vector<Outcome> in_order(Model& model, const Frame& frame, std::vector<Outcome> members);
/// What `state` has for a Pick or a Position.
double read_variety(const Model& model, const Slot& slot, const State& state);
std::vector<StepId> members_of(const Bundle& bundle, StepId group);

/// Those that are called with arguments that vary, and never twice before the game has control.
std::set<FunctionId> find_lone_functions(const Model& model);

/// For each string that is only added to, set to constants and compared with them: every start of those last.
std::map<VariableId, std::set<std::string>> find_prefixes(const Model& model);

/// Gives a step that changes an addend the effect of that on its sums.
class SumKeeper {
  public:
    explicit SumKeeper(Model& model);
    void add_effects_to(std::vector<Effect>& effects);
    void add_effects_to(std::vector<Outcome>& outcomes);

  private:
    TermId recounted(SlotId sum, const std::vector<Effect>& changes);
    TermId recomputed(SlotId sum, const std::vector<Effect>& changes);

    Model& model_;
    std::multimap<SlotId, Addend> sums_with_;
};

/// Takes the mishaps out of the outcomes that need the game to give some value that nothing declares, or
/// to start again what it may start only once.
void excuse_unstated(Model& model);

inline Frame frame_at_start(const Bundle& bundle, Link link) {
    return {link.instance, link.node, bundle.nodes[link.node].steps.first};
}

} // namespace plotc::verify
