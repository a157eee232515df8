// What a game includes: one playthrough of a bundle, with its state, its dice and the game's functions.
#pragma once

#include "plotc/save.hpp"
#include "plotc/scene.hpp"

#include <functional>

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

/// A call that names something the story lacks, or gives it a value that it cannot hold, throws
/// std::invalid_argument and changes nothing. The bundle must outlive the player.
class Player : private Host {
  public:
    using Function = std::function<Value(std::span<const Value>)>;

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
    /// Provides a declared `function`. Calling one that was not provided is a fault.
    void provide(std::string_view function, Function body);
    /// Tells `drive` variables an animator's current state, by Unity's `fullPathHash`. False if there is no such state.
    bool report_state(std::string_view animator, std::int32_t hash);

    /// The whole playthrough as JSON. Throws std::logic_error if `next` is under way, or was left by an exception.
    std::string save() const;
    /// Replaces the playthrough with a save, which an earlier bundle may have made. `next` then gives the event after
    /// the saved one, or the saved menu again. Throws SaveError, and then changes nothing.
    Loaded load(std::string_view json);

    bool is_running() const { return !state_.stack.empty(); }
    /// Whom this run has brought on or moved, for setting the stage after `load`.
    const std::vector<Actor>& actors() const { return actors_; }
    const State& state() const { return state_; }

  private:
    std::int32_t random(std::int32_t low, std::int32_t high) override { return dice_.between(low, high); }
    Value call(FunctionId function, std::span<const Value> arguments) override;
    void before_menu() override { dice_before_menu_ = dice_.state(); }
    Arguments read_arguments(Link link, std::span<const Value> given) const;
    void begin_run(Link link, Arguments arguments);
    VariableId stored_variable(std::string_view name) const;

    const Bundle* bundle_;
    State state_;
    SplitMix64 dice_;
    std::uint64_t dice_before_menu_ = 0; ///< Saved at a menu, so that reopening it draws the same numbers.
    std::vector<Actor> actors_;
    bool is_between_events_ = true;
    LocaleId locale_ = none<LocaleId>;
    Table<FunctionId, Function> functions_;
};

} // namespace plotc
