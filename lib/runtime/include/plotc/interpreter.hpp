// The one interpreter. It holds nothing itself: the story is in a Bundle, what has happened is in a State, and
// whatever a script cannot decide comes from a Host. Games will find Player handier; tools drive this directly.
#pragma once

#include "plotc/markup.hpp"
#include "plotc/value.hpp"

#include <algorithm>

namespace plotc {

/// Deeper than this is a story that plays itself by mistake.
inline constexpr std::size_t max_nested_plays = 256;
/// Longer than this is a loop that would freeze the game.
inline constexpr std::uint32_t max_silent_steps = 1'000'000;

/// What is kept about one node, step or local in one instance. Only what differs from the start is stored, sorted, so
/// that equal states are equal vectors and ten thousand untouched chests cost nothing.
template <class Id, class T> class PerInstance {
  public:
    using Key = std::pair<InstanceId, Id>;
    using Item = std::pair<Key, T>;

    const T* find(InstanceId instance, Id id) const {
        const auto at = std::ranges::lower_bound(items_, Key{instance, id}, {}, &Item::first);
        return at != items_.end() && at->first == Key{instance, id} ? &at->second : nullptr;
    }

    T& at(InstanceId instance, Id id) {
        auto place = std::ranges::lower_bound(items_, Key{instance, id}, {}, &Item::first);
        if (place == items_.end() || place->first != Key{instance, id}) {
            place = items_.insert(place, Item{{instance, id}, T{}});
        }
        return place->second;
    }

    void erase(InstanceId instance, Id id) {
        const auto at = std::ranges::lower_bound(items_, Key{instance, id}, {}, &Item::first);
        if (at != items_.end() && at->first == Key{instance, id}) {
            items_.erase(at);
        }
    }

    const std::vector<Item>& items() const { return items_; }
    bool operator==(const PerInstance&) const = default;

  private:
    std::vector<Item> items_;
};

struct Frame {
    InstanceId instance{};
    NodeId node{};
    StepId step{}; ///< The step to run next; in an outer frame, the Play that is under way.
    bool operator==(const Frame&) const = default;
};

/// What a node was given, with its defaults.
struct Arguments {
    std::vector<Value> values;
    std::vector<SharedWording> wordings; ///< Of the strings among them. It may stop early.
};

/// How far a Form has got.
struct Position {
    /// The parts, from 1, that a shuffle has shown in this round; of any other form, just the last that was shown.
    std::vector<std::int32_t> shown;
    std::int32_t rounds = 0; ///< That a shuffle has finished. They are counted only where State::luck is set.
    bool operator==(const Position&) const = default;
};

/// A part that a Form has put into some words. It counts as shown once the player has had those words.
struct Turn {
    InstanceId instance{};
    FormId form{};
    std::int32_t part = 0;
    std::size_t value = 0; ///< Which of its code's values it went into.
};

/// An open option. `target` is set for one that is made of another node's line.
struct Offer {
    StepId step{};
    Link target;
    Arguments arguments;
    std::vector<Turn> turns;
};

/// An Override that the game gave, and so a value rather than code.
struct SceneValue {
    StepId step = none<StepId>;
    std::uint32_t target = 0;
    Value value;
};

/// An instance that the game made by starting a graph under a key. Their ids follow those of the bundle's instances.
struct KeyedInstance {
    std::string key;
    InstanceId base{}; ///< The graph or declared instance that gives whatever `values` does not.
    std::vector<SceneValue> values;
};

/// How a Yarn line group or node group picks among the members whose conditions hold. These are Yarn Spinner's own
/// strategies: "best" is the most complex condition, and "least recently viewed" the one picked the fewest times.
enum class Saliency : std::uint8_t { RandomBestLeastRecentlyViewed, BestLeastRecentlyViewed, Best, First, Random };

constexpr bool counts_picks(Saliency saliency) { return saliency <= Saliency::BestLeastRecentlyViewed; }

enum Picked : std::int32_t { NotPicked, PickedThisRound, PickedLast };

struct State {
    Table<VariableId, Value> variables; ///< Vars, externs and driven variables; the other rows are unused.
    PerInstance<VariableId, Value> locals;
    PerInstance<NodeId, std::int32_t> visits;
    PerInstance<StepId, bool> spent;
    std::vector<StepId> seen;   ///< Sorted; watched steps only.
    std::vector<Frame> stack;   ///< Empty between runs.
    std::vector<Offer> offered; ///< Empty unless a menu waits.
    std::vector<KeyedInstance> keyed;
    /// What a save names as its place: the line or command last given, the waiting menu, or the option just chosen.
    /// It has no effect on what happens next.
    StepId last = none<StepId>;
    /// What each locale falls back to. Only a Player fills it in; while it is empty, nothing is translated.
    Table<LocaleId, LocaleId> fallbacks;
    /// Of the variables that hold finished strings. A variable of the project has the instance `none`.
    PerInstance<VariableId, SharedWording> wordings;
    /// How often each member of a Yarn group has been picked. For a member of a group with an Order, a Picked.
    PerInstance<StepId, std::int32_t> picks;
    Saliency saliency = Saliency::RandomBestLeastRecentlyViewed;
    bool has_shown_locked_menu = false; ///< The menu at the top of the stack had no open option, and is to be passed.
    /// For searching a Yarn story: a number that is not finite is a fault, and a menu with no open option is no event.
    bool is_strict = false;
    std::vector<Arguments> arguments; ///< Beside `stack`, and never longer.
    PerInstance<FormId, Position> positions;
    /// Fixes the order of shuffled text, so that drawing a menu again changes nothing. If unset, the Host draws.
    std::optional<std::uint64_t> luck;
};

/// The bundle's own instance that `instance` is, or is made from.
inline InstanceId base_of(const Bundle& bundle, const State& state, InstanceId instance) {
    return bundle.instances.contains(instance) ? instance : state.keyed[raw(instance) - bundle.instances.size()].base;
}

/// What the game gave `instance` for a param or, if `step` is set, for an argument. Null if nothing.
const Value* scene_value(const Bundle& bundle, const State& state, InstanceId instance, StepId step,
                         std::uint32_t target);

/// `value`, with a link that leaves its instance open settled as it is when `instance` runs.
Value settle_link(const Bundle& bundle, const State& state, InstanceId instance, Value value);

class Host {
  public:
    virtual ~Host() = default;
    /// A whole number from `low` to `high`, both included.
    virtual std::int32_t random(std::int32_t low, std::int32_t high) = 0;
    virtual Value call(FunctionId function, std::span<const Value> arguments) = 0;
    /// A menu is about to be evaluated, which may draw numbers.
    virtual void before_menu() {}
    /// The same for a line.
    virtual void before_line() {}
    /// The line at `step` is evaluated, and is about to be marked as seen and to take `turns`.
    virtual void before_marking(StepId /*step*/, std::span<const Turn> /*turns*/) {}
    /// A variable of the project has been assigned, perhaps the value that it had.
    virtual void after_assigning(VariableId /*variable*/) {}
};

/// A spoken line, narration or an option.
struct Line {
    std::string id;
    std::optional<std::string> speaker; ///< The name that scripts use. Narration has none.
    std::string shown_name;
    bool by_player = false;
    std::string direction;
    std::string text;
    std::vector<std::string> tags;
    std::string locale; ///< The language that `text` is in. Empty for a source whose language is not stated.

    std::vector<Marker> marks;  ///< Yarn's markup, which is taken out of `text`.
    std::uint32_t position = 0; ///< Of an option, among the open and locked ones together.

    enum class Dialect : std::uint8_t { Own, Yarn, YarnWithSpeakerInText } dialect = Dialect::Own;
    /// For Player::translate.
    struct Wordings {
        SharedWording shown_name;
        SharedWording direction;
        SharedWording text;
    } wordings;

    bool spent = false; ///< Of a locked option: its `[once]` is used up.
};

struct Menu {
    std::vector<Line> options; ///< Empty only in Yarn. Then there is nothing to choose, and the story goes on.

    std::vector<Line> locked; ///< Those whose guard fails, for a game that greys them out.
};

struct Command {
    CommandId command{};
    std::string id;
    std::string name;
    std::vector<Value> arguments; ///< Each of its parameter's type; a `text` comes as a finished string.
    std::vector<std::string> tags;
    std::vector<SharedWording> wordings; ///< Of the arguments, for Player::translate.
    std::string text; ///< The whole of a Yarn command that nothing declares. Its arguments are then its words.
};

/// The run is over because of a Fault.
struct Faulted {
    std::string message;
    Frame place;
};

struct Ended {};

using Event = std::variant<Line, Menu, Command, Faulted, Ended>;

State initial_state(const Bundle& bundle);

/// Begins a run, dropping any that is under way.
/// `arguments` are those that `bind_arguments` gives; with none, the node's defaults apply. Throws Fault.
void start(const Bundle& bundle, State& state, Link link, Arguments arguments = {});

/// `given` as the parameters of the node of `link` hold them, and then its remaining defaults. Throws Fault.
Arguments bind_arguments(const Bundle& bundle, const State& state, Link link, Arguments given);

/// Runs one step. At a menu it stays there until `choose`; between runs it gives Ended.
std::optional<Event> step(const Bundle& bundle, State& state, Host& host);

/// Runs steps up to the next event.
Event advance(const Bundle& bundle, State& state, Host& host);

/// Takes option `index`, from 0, of the waiting menu. Throws std::out_of_range if there is no such option.
void choose(const Bundle& bundle, State& state, std::size_t index);

/// The values that `code` gives when it runs in `instance`, with the running node's arguments. Throws Fault.
std::vector<Value> evaluate(const Bundle& bundle, const State& state, Host& host, CodeId code, InstanceId instance);

/// Updates the variables driven by the layer that holds the state `hash`. False if the animator has no such state.
bool report_state(const Bundle& bundle, State& state, AnimatorId animator, std::int32_t hash);

/// A host for code that is known to need none.
class NoHost final : public Host {
  public:
    std::int32_t random(std::int32_t low, std::int32_t /*high*/) override { return low; }
    Value call(FunctionId /*function*/, std::span<const Value> /*arguments*/) override {
        throw Fault("a game function is called where a constant is needed");
    }
};

/// The guard and the line that a node starts with, each `none` if it has none.
struct Opening {
    StepId guard = none<StepId>;
    StepId line = none<StepId>;
};
Opening opening_of(const Bundle& bundle, NodeId node);

} // namespace plotc
