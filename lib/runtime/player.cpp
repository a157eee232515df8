#include "plotc/player.hpp"

#include "runtime/overrides.hpp"
#include "runtime/saved_game.hpp"
#include "runtime/wording_maker.hpp"

namespace plotc {
namespace {

template <class T> T required(std::optional<T> found, std::string_view what, std::string_view name) {
    if (!found) {
        throw std::invalid_argument("the story has no " + std::string(what) + " named `" + std::string(name) + "`");
    }
    return *found;
}

} // namespace

Player::Player(const Bundle& bundle, std::uint64_t seed)
    : bundle_(&bundle), state_(initial_state(bundle)), dice_(seed), functions_(bundle.functions.size()) {
    begin_translating(bundle, state_);
    state_.luck = seed;
}

void Player::start(std::string_view link) { start(link, std::span<const Value>()); }

void Player::start(std::string_view link, std::span<const Value> arguments) {
    start(required(bundle_->find_link(link), "graph or node", link), arguments);
}

void Player::start(Link link) { start(link, {}); }

void Player::start(Link link, std::span<const Value> arguments) {
    if (!bundle_->nodes.contains(link.node) || raw(link.instance) >= bundle_->instances.size() + state_.keyed.size() ||
        bundle_->instances[base_of(*bundle_, state_, link.instance)].graph != bundle_->nodes[link.node].graph) {
        throw std::invalid_argument("the link is not a place in this story");
    }
    if (const std::optional<VariableId> unset = missing_param(*bundle_, state_, link.instance)) {
        throw std::invalid_argument("`" + bundle_->spell(link) + "` cannot be started, because its param `" +
                                    bundle_->variables[*unset].name + "` has no value; start one of its instances");
    }
    begin_run(link, read_arguments(link, arguments));
}

void Player::start(std::string_view link, std::string_view key, std::span<const Setting> settings,
                   std::span<const Value> arguments) {
    const Link place = required(bundle_->find_link(link), "graph or node", link);
    Arguments given = read_arguments(place, arguments);
    begin_run({put_keyed(*bundle_, state_, make_keyed(*bundle_, place.instance, key, settings)), place.node},
              std::move(given));
}

/// The defaults are left for later, since a link among them depends on the key.
Arguments Player::read_arguments(Link link, std::span<const Value> given) const {
    const Node& node = bundle_->nodes[link.node];
    Arguments arguments{{given.begin(), given.end()}};
    try {
        for (const ParameterId id : node.parameters) {
            if (const OwnParameter& parameter = bundle_->parameters[id]; parameter.position < given.size()) {
                arguments.values[parameter.position] =
                    fit_given(*bundle_, node.graph, parameter.type, parameter.name, given[parameter.position]);
            }
        }
        bind_arguments(*bundle_, state_, link, arguments);
    } catch (const Fault& fault) {
        throw std::invalid_argument(fault.what());
    }
    return arguments;
}

void Player::begin_run(Link link, Arguments arguments) {
    for (Value& value : arguments.values) {
        value = settle_link(*bundle_, state_, link.instance, std::move(value));
    }
    stop();
    plotc::start(*bundle_, state_, link, std::move(arguments));
}

void Player::stop() {
    state_.stack.clear();
    state_.arguments.clear();
    state_.offered.clear();
    run_ = {};
}

Event Player::next() {
    Event event = advance_run();
    while (is_skipping() && passes_over(event)) {
        event = advance_run();
    }
    tell_watcher();
    return event;
}

Event Player::advance_run() {
    run_.is_between_events = run_.before_line.is_showing = false;
    Event event = advance(*bundle_, state_, *this);
    run_.is_between_events = true;
    if (const auto* command = std::get_if<Command>(&event)) {
        follow_command(*bundle_, *command, run_.actors);
    } else if (!is_running()) {
        run_.actors.clear();
    }
    if (locale_ != none<LocaleId>) {
        show_in(*bundle_, locale_, event);
    }
    return event;
}

void Player::skip_above(std::size_t callers) {
    if (is_running() && state_.offered.empty()) {
        run_.skipping = {callers, callers > 0 ? state_.stack[callers - 1] : Frame()};
    }
}

/// Ends the skipping if `event` lies beyond it.
bool Player::passes_over(const Event& event) {
    detail::Skipping& skipping = *run_.skipping;
    const bool has_returned = state_.stack.size() <= skipping.callers ||
                              (skipping.callers > 0 && state_.stack[skipping.callers - 1] != skipping.caller);
    if (has_returned || !state_.offered.empty() || --skipping.events_left == 0) {
        run_.skipping.reset();
    }
    return is_skipping() && !std::holds_alternative<Command>(event);
}

bool Player::set_locale(std::string_view name) {
    const std::optional<LocaleId> found = bundle_->find_locale(name);
    locale_ = found.value_or(none<LocaleId>);
    return found || name.empty();
}

const std::string& Player::locale() const {
    return locale_ == none<LocaleId> ? bundle_->source_locale : bundle_->locales[raw(locale_)].name;
}

std::vector<std::string> Player::locales() const {
    std::vector<std::string> names(bundle_->locales.size());
    std::ranges::transform(bundle_->locales, names.begin(), &Locale::name);
    return names;
}

Event Player::translate(Event event) const {
    show_in(*bundle_, locale_, event);
    return event;
}

std::string Player::save() const {
    if (!run_.is_between_events) {
        throw std::logic_error("the story is in the middle of a step; save between two events");
    }
    const bool at_menu = is_running() && state_.last != none<StepId> && state_.last == state_.stack.back().step;
    return write_save(*bundle_, state_, run_.actors, at_menu ? run_.dice_before_menu : dice_.state());
}

void Player::before_marking(StepId step, std::span<const Turn> turns) {
    detail::BeforeLine& before = run_.before_line;
    before.is_showing = true;
    before.was_seen = !bundle_->steps[step].watched || std::ranges::binary_search(state_.seen, step);
    before.positions.clear();
    for (const Turn& turn : turns) {
        const Position* position = state_.positions.find(turn.instance, turn.form);
        before.positions.emplace_back(turn, position != nullptr ? std::optional(*position) : std::nullopt);
    }
}

std::string Player::save_on_line() const {
    const detail::BeforeLine& before = run_.before_line;
    if (!before.is_showing) {
        return save();
    }
    State undone = state_;
    undone.stack.back().step = undone.last;
    if (!before.was_seen) {
        std::erase(undone.seen, undone.last);
    }
    for (const auto& [turn, position] : before.positions) {
        undone.positions.erase(turn.instance, turn.form);
        if (position) {
            undone.positions.at(turn.instance, turn.form) = *position;
        }
    }
    return write_save(*bundle_, undone, run_.actors, before.dice);
}

Loaded Player::load(std::string_view json) {
    SavedGame read = read_save(*bundle_, state_, json);
    read.state.saliency = state_.saliency;
    state_ = std::move(read.state);
    run_ = {std::move(read.actors), read.dice};
    dice_ = SplitMix64(read.dice);
    playthrough_ = std::make_shared<char>();
    for (const VariableId id : watched_values_.ids()) {
        after_assigning(id);
    }
    tell_watcher();
    return std::move(read.report);
}

VariableId Player::stored_variable(std::string_view name) const {
    const VariableId id = required(bundle_->find_variable(name), "variable", name);
    if (bundle_->variables[id].storage == Storage::Let) {
        throw std::invalid_argument("`" + std::string(name) + "` is a `let`, which is computed and not stored");
    }
    return id;
}

Value Player::get(std::string_view variable) const { return state_.variables[stored_variable(variable)]; }

std::string Player::get_text(std::string_view variable) {
    const VariableId id = stored_variable(variable);
    const Value value = state_.variables[id];
    const SharedWording stored = stored_wording(state_, none<InstanceId>, id, value);
    const SharedWording wording = WordingMaker(*bundle_, state_, *this).shown(value, stored, none<InstanceId>);
    return wording ? wording->in(locale_) : to_text(*bundle_, value);
}

void Player::set(std::string_view variable, Value value) {
    const VariableId id = stored_variable(variable);
    if (bundle_->variables[id].storage == Storage::Driven) {
        throw std::invalid_argument("`" + std::string(variable) + "` follows an animator; report its state instead");
    }
    try {
        const Type& type = bundle_->variables[id].type;
        state_.variables[id] = type.kind == Kind::Set
                                   ? fit_given(*bundle_, none<GraphId>, type, variable, std::move(value))
                                   : fit(*bundle_, std::move(value), type, variable);
        if (state_.wordings.find(none<InstanceId>, id) != nullptr) {
            state_.wordings.at(none<InstanceId>, id) =
                stored_wording(state_, none<InstanceId>, id, state_.variables[id]);
        }
    } catch (const Fault& fault) {
        throw std::invalid_argument(fault.what());
    }
    after_assigning(id);
    tell_watcher();
}

void Player::provide(std::string_view function, Function body) {
    if (!bundle_->dialect().lists_only_what_is_used) {
        required(bundle_->find_function(function), "function", function);
    }
    // A function that takes any number of values is there once for each count, as `name/3`.
    const std::string variant = std::string(function) + "/";
    const bool is_given = body != nullptr;
    const Function shared = [one = std::make_shared<Function>(std::move(body))](std::span<const Value> arguments) {
        return (*one)(arguments);
    };
    for (const FunctionId id : functions_.ids()) {
        if (const std::string& name = bundle_->functions[id].name; name == function || name.starts_with(variant)) {
            functions_[id] = is_given ? shared : nullptr;
        }
    }
}

bool Player::report_state(std::string_view animator, std::int32_t hash) {
    const AnimatorId id = required(bundle_->find_animator(animator), "animator", animator);
    const bool is_known = plotc::report_state(*bundle_, state_, id, hash);
    for (const Drive& drive : bundle_->animators[id].drives) {
        after_assigning(drive.variable);
    }
    tell_watcher();
    return is_known;
}

Value Player::call(FunctionId function, std::span<const Value> arguments) {
    if (!functions_[function]) {
        throw Fault("the game does not provide the function `" + bundle_->functions[function].name + "`");
    }
    return functions_[function](arguments);
}

} // namespace plotc
