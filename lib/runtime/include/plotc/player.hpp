// What a game includes: one playthrough of a bundle, with its state, its dice and the game's functions.
#pragma once

#include "plotc/save.hpp"
#include "plotc/scene.hpp"

#include <functional>
#include <set>

namespace plotc {

class SplitMix64 {
  public:
    static constexpr std::uint64_t increment = 0x9E3779B97F4A7C15U;

    explicit SplitMix64(std::uint64_t seed) : state_(seed) {}

    static constexpr std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
        z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
        return z ^ (z >> 31U);
    }

    std::uint64_t next() { return mix(state_ += increment); }

    /// The seed of a generator that goes on from here.
    std::uint64_t state() const { return state_; }

    /// One draw, reduced to `low`..`high`.
    std::int32_t between(std::int32_t low, std::int32_t high) {
        const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<std::int32_t>(low + static_cast<std::int64_t>(next() % count));
    }

  private:
    std::uint64_t state_;
};

/// Skipping gives up after this many events, since a story may repeat its lines for ever.
inline constexpr std::uint32_t max_skipped_events = 10'000;

namespace detail {

/// What a line changed by being given, so that a save can stand before it.
struct BeforeLine {
    bool is_showing = false;
    std::uint64_t dice = 0;
    bool was_seen = false;
    std::vector<std::pair<Turn, std::optional<Position>>> positions;
};

struct Skipping {
    std::size_t callers = 0; ///< It ends when no more than these frames are left, or the last of them has moved on.
    Frame caller;
    std::uint32_t events_left = max_skipped_events;
};

/// What a Player keeps about its run, beside the State.
struct Run {
    std::vector<Actor> actors;
    std::uint64_t dice_before_menu = 0; ///< Saved at a menu, so that reopening it draws the same numbers.
    bool is_between_events = true;
    BeforeLine before_line;
    std::optional<Skipping> skipping;
};

} // namespace detail

/// A run beside the conversation, on the same variables, visits and dice. It is for the player that started it, and
/// no save holds it. To stop it, drop it.
class Bark {
  public:
    bool is_running() const { return !place_.stack.empty(); }

  private:
    friend class Player;
    State place_; ///< Only the members that say where a run is are used.
    detail::Run run_;
    std::shared_ptr<const void> playthrough_;
};

/// A call that names something the story lacks, or gives it a value that it cannot hold, throws
/// std::invalid_argument and changes nothing. The bundle must outlive the player.
class Player : private Host {
  public:
    using Function = std::function<Value(std::span<const Value>)>;
    using Watcher = std::function<void(const std::string& variable, const Value& value)>;

    explicit Player(const Bundle& bundle, std::uint64_t seed = 0);
    explicit Player(Bundle&&, std::uint64_t = 0) = delete;

    /// Begins a run at `graph` or `graph.node`. Variables, onces and visits carry over from earlier runs.
    void start(std::string_view link);
    void start(Link link);
    /// The same for a node with parameters. An enum case, a set, a link or a state may be given by name.
    void start(std::string_view link, std::span<const Value> arguments);
    void start(std::string_view link, std::initializer_list<Value> arguments) { start(link, std::span(arguments)); }
    void start(Link link, std::span<const Value> arguments);
    /// The same under a key of the game's own, which has its own locals, onces and visits in that graph. `settings`
    /// replace those of any earlier start under the key.
    void start(std::string_view link, std::string_view key, std::span<const Setting> settings = {},
               std::span<const Value> arguments = {});

    /// Drops the run under way, as when the player walks off. It counts no visit.
    void stop();

    /// The next event. Call it again once a line has been read, a command is done or an option is chosen.
    Event next();

    /// Takes option `index`, from 0, of the last menu. Throws std::out_of_range if it has no such option.
    void choose(std::size_t index) { plotc::choose(*bundle_, state_, index); }

    /// From now until the next menu or the end of the run, `next` passes over lines. It still gives every command,
    /// which the game should carry out at once while `is_skipping`. At a menu this does nothing.
    void skip() { skip_above(0); }
    /// The same, but it also ends when the innermost `Play` under way returns.
    void skip_play() { skip_above(is_running() ? state_.stack.size() - 1 : 0); }
    bool is_skipping() const { return run_.skipping.has_value(); }

    /// Begins a bark, which leaves the run under way as it is. An empty key is none.
    Bark start_bark(std::string_view link, std::string_view key = {}, std::span<const Setting> settings = {},
                    std::span<const Value> arguments = {});
    /// The bark's next event. A menu is a fault, and after a `load` the bark has ended.
    Event next(Bark& bark);

    /// Shows the story in `name` from now on, or in what that falls back to: `pt-BR`, then `pt`, then the source. False
    /// if the story has nothing for that language. It changes nothing in the story, and saves do not hold it.
    bool set_locale(std::string_view name);
    /// The locale in use: one of `locales()`, or the bundle's `source_locale`.
    const std::string& locale() const;
    /// Those that the story is translated into.
    std::vector<std::string> locales() const;
    /// An event that `next` gave, such as the line or menu on screen, in the locale now in use. It runs nothing.
    Event translate(Event event) const;

    /// For Yarn's groups. It is the game's setting, which a save neither holds nor changes.
    void set_saliency(Saliency saliency) { state_.saliency = saliency; }

    Value get(std::string_view variable) const;
    /// A variable as a placeholder would show it, in the locale in use.
    std::string get_text(std::string_view variable);
    /// Sets a `var` or an `extern`.
    void set(std::string_view variable, Value value);
    /// At the end of `next`, `set`, `report_state` and `load`, `watcher` is told each `var`, `extern` and `drive` that
    /// differs from what it last knew, in the order of their declarations. It replaces any earlier one; null is none.
    void watch(Watcher watcher);
    /// Provides a declared `function`. Calling one that was not provided is a fault.
    void provide(std::string_view function, Function body);
    /// Tells `drive` variables an animator's current state, by Unity's `fullPathHash`. False if there is no such state.
    bool report_state(std::string_view animator, std::int32_t hash);

    /// The whole playthrough as JSON. Throws std::logic_error if `next` is under way, or was left by an exception.
    std::string save() const;
    /// The same, but if the last event was a line, `next` gives that line again after loading.
    std::string save_on_line() const;
    /// Replaces the playthrough with a save, which an earlier bundle may have made. `next` then gives the event after
    /// the saved one, or the saved menu again. Throws SaveError, and then changes nothing.
    Loaded load(std::string_view json);

    bool is_running() const { return !state_.stack.empty(); }
    /// Whom this run has brought on or moved, for setting the stage after `load`.
    const std::vector<Actor>& actors() const { return run_.actors; }
    const State& state() const { return state_; }

  private:
    std::int32_t random(std::int32_t low, std::int32_t high) override { return dice_.between(low, high); }
    Value call(FunctionId function, std::span<const Value> arguments) override;
    void before_menu() override { run_.dice_before_menu = dice_.state(); }
    void before_line() override { run_.before_line.dice = dice_.state(); }
    void before_marking(StepId step, std::span<const Turn> turns) override;
    void after_assigning(VariableId variable) override;
    Event advance_run();
    void skip_above(std::size_t callers);
    bool passes_over(const Event& event);
    void trade_places(Bark& bark);
    void tell_watcher();
    Arguments read_arguments(Link link, std::span<const Value> given) const;
    void begin_run(Link link, Arguments arguments);
    VariableId stored_variable(std::string_view name) const;

    const Bundle* bundle_;
    State state_;
    SplitMix64 dice_;
    detail::Run run_;
    LocaleId locale_ = none<LocaleId>;
    Table<FunctionId, Function> functions_;
    /// Each load makes a new one, and so tells the barks of an earlier playthrough from those of this.
    std::shared_ptr<const void> playthrough_ = std::make_shared<char>();
    std::shared_ptr<const Watcher> watcher_;
    Table<VariableId, Value> watched_values_; ///< As the watcher knows them.
    std::set<VariableId> assigned_;           ///< Since it was last told.
};

} // namespace plotc
