#include "driver/test_recorder.hpp"

#include "base/unicode.hpp"
#include "driver/test_spelling.hpp"
#include "playtest/matching.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// As many as a test plays before it takes the story for endless.
constexpr std::size_t most_unsaid_events = 100'000;
/// A longer text is named by its id.
constexpr std::size_t longest_quoted_text = 1000;

playtest::TestStep wanting(const std::string& text) { return {.text = playtest::comparable(text)}; }

bool can_be_quoted(const std::string& text) { return !trim(text).empty() && text.size() <= longest_quoted_text; }

const std::string& id_of_event(const Event& event) {
    const auto* line = std::get_if<Line>(&event);
    return line != nullptr ? line->id : std::get<Command>(event).id;
}

/// An id tells a reader nothing, so a comment says what it is the id of.
std::string by_id(const std::string& id, const std::string& text) {
    return fmt::format("#{}{}", id, can_be_quoted(text) ? "  // " + printable(trim(text)) : "");
}

} // namespace

std::string spell_recorded_test(const RecordedTest& test, std::string_view name, std::string_view line_end) {
    std::string text = fmt::format("test {}{}", name, line_end);
    for (const std::string& statement : test.statements) {
        text.append("    ").append(statement).append(line_end);
    }
    if (!test.shortfall.empty()) {
        text.append("    // It stops here, because ").append(printable(test.shortfall)).append(line_end);
    }
    return text;
}

std::string_view plain_function_name(const Bundle& bundle, FunctionId function) {
    const std::string_view name = bundle.functions[function].name;
    return name.substr(0, name.find('/'));
}

Take::Take(const Bundle& played) : bundle(&played), state(initial_state(played)) {
    seed(0);
    for (const Signature& function : played.functions) {
        results.add(zero_of(function.result));
    }
}

void Take::seed(std::uint64_t seed) {
    dice = SplitMix64(seed);
    state.luck = seed;
}

void Take::give(const GameValue& given) {
    if (given.variable != none<VariableId>) {
        state.variables[given.variable] = given.value;
        return;
    }
    for (const FunctionId id : bundle->functions.ids()) {
        if (plain_function_name(*bundle, id) == plain_function_name(*bundle, given.function)) {
            results[id] = given.value;
        }
    }
}

Value Take::call(FunctionId function, std::span<const Value> /*arguments*/) { return results[function]; }

Event Take::next() {
    for (std::uint32_t silent = 0; silent < max_silent_steps && !state.stack.empty(); ++silent) {
        place = state.stack.back();
        std::optional<Event> event = step(*bundle, state, *this);
        if (const Menu* menu = event ? std::get_if<Menu>(&*event) : nullptr;
            event && (menu == nullptr || !menu->options.empty())) {
            return std::move(*event);
        }
    }
    return state.stack.empty() ? Event(Ended{}) : Faulted{"it is in a loop with no line, option or command", place};
}

void TestRecorder::say(std::string statement) {
    if (!has_stopped()) {
        test_.statements.push_back(std::move(statement));
    }
}

void TestRecorder::stop_short(std::string reason) {
    if (!has_stopped()) {
        see_last_line();
        test_.shortfall = std::move(reason);
    }
}

/// `see` stops at the first event that fits, so words will do only if no earlier line holds them.
void TestRecorder::see(std::size_t index) {
    const std::span<const Event> earlier = std::span(unsaid_).first(index);
    const auto* line = std::get_if<Line>(&unsaid_[index]);
    const std::string text =
        line != nullptr ? playtest::spoken_text(*line) : "@" + std::get<Command>(unsaid_[index]).name;
    const playtest::TestStep wanted = wanting(text);
    const auto fits = [&](const Event& event) {
        const auto* other = std::get_if<Line>(&event);
        return other != nullptr && playtest::fit_of(wanted, *other) != playtest::Fit::None;
    };
    if (can_be_quoted(text) && fits(unsaid_[index]) && std::ranges::none_of(earlier, fits)) {
        say("see " + spell_test_text(text));
    } else {
        const std::string& id = id_of_event(unsaid_[index]);
        for (auto times = std::ranges::count(earlier, id, id_of_event); times >= 0; --times) {
            say("see " + by_id(id, text));
        }
    }
    unsaid_.clear();
}

void TestRecorder::see_last_line() {
    while (!unsaid_.empty() && !std::holds_alternative<Line>(unsaid_.back())) {
        unsaid_.pop_back();
    }
    if (!unsaid_.empty()) {
        see(unsaid_.size() - 1);
    }
}

void TestRecorder::catch_up() {
    if (!unsaid_.empty()) {
        see(unsaid_.size() - 1);
    }
    if (menu_) {
        offer(0);
        menu_.reset();
        take_.dice = take_.dice_before_menu;
    }
}

void TestRecorder::seed(std::uint64_t seed) {
    catch_up();
    take_.seed(seed);
    say(fmt::format("seed {}", seed));
}

void TestRecorder::set(const GameValue& given) {
    const bool is_variable = given.variable != none<VariableId>;
    const std::string_view name = is_variable ? std::string_view(bundle_.variables[given.variable].name)
                                              : plain_function_name(bundle_, given.function);
    const std::optional<std::string> value = spell_test_value(
        bundle_, is_variable ? bundle_.variables[given.variable].type : bundle_.functions[given.function].result,
        given.value);
    if (!value || !can_name_in_test(name)) {
        stop_short(fmt::format("a test cannot set `{}` to `{}`", name, to_text(bundle_, given.value)));
        return;
    }
    catch_up();
    take_.give(given);
    say(fmt::format("set {} = {}", name, *value));
}

void TestRecorder::start(const RunStart& start) {
    catch_up();
    std::string arguments;
    for (std::uint32_t i = 0; i < start.arguments.size(); ++i) {
        const Type& type = bundle_.parameters[following(bundle_.nodes[start.link.node].parameters.first, i)].type;
        arguments += (i == 0 ? "(" : ", ") + spell_test_value(bundle_, type, start.arguments[i]).value_or("0");
    }
    say("start " + bundle_.spell(start.link) + arguments + (arguments.empty() ? "" : ")"));
    plotc::start(bundle_, take_.state, start.link, bind_arguments(bundle_, take_.state, start.link, {start.arguments}));
}

void TestRecorder::play_one_event() {
    Event event = take_.next();
    if (auto* menu = std::get_if<Menu>(&event)) {
        see_last_line();
        menu_ = std::move(*menu);
    } else if (const auto* fault = std::get_if<Faulted>(&event)) {
        stop_short("the story then has a fault: " + fault->message);
    } else if (std::holds_alternative<Ended>(event)) {
        see_last_line();
        // The members of a Yarn node group have no titles of their own.
        const std::string node = bundle_.spell(Link{take_.place.instance, take_.place.node});
        say("end in " + node.substr(0, node.find('#')));
    } else if (unsaid_.size() < most_unsaid_events) {
        unsaid_.push_back(std::move(event));
    } else {
        unsaid_.resize(1);
        stop_short("the story is then in a loop with no menu");
    }
}

void TestRecorder::play_on() {
    while (!has_stopped() && !menu_ && !take_.state.stack.empty()) {
        play_one_event();
    }
}

/// Nothing if another open option has the same words and the same id.
std::optional<std::string> TestRecorder::name_option(std::size_t index) const {
    const std::vector<Line>& options = menu_->options;
    const Line& option = options[index];
    for (const std::string& text : {option.text, playtest::spoken_text(option)}) {
        const playtest::TestStep wanted = wanting(text);
        const auto equals = [&](const Line& one) { return playtest::fit_of(wanted, one) == playtest::Fit::Whole; };
        if (can_be_quoted(text) && std::ranges::count_if(options, equals) == 1) {
            return spell_test_text(text);
        }
    }
    return std::ranges::count(options, option.id, &Line::id) == 1 ? std::optional(by_id(option.id, option.text))
                                                                  : std::nullopt;
}

void TestRecorder::offer(std::size_t index) {
    say("offer " + name_option(index).value_or(by_id(menu_->options[index].id, menu_->options[index].text)));
}

void TestRecorder::choose(std::size_t index) {
    if (!menu_ || index >= menu_->options.size()) {
        stop_short("a test would not come to the same menu");
    } else if (const std::optional<std::string> name = name_option(index)) {
        say("choose " + *name);
        plotc::choose(bundle_, take_.state, index);
        menu_.reset();
    } else {
        stop_short(fmt::format("a test cannot tell apart the options that read `{}`", menu_->options[index].text));
    }
}

void TestRecorder::perform(const Act& act) {
    if (const auto* run = std::get_if<RunStart>(&act)) {
        start(*run);
    } else if (const auto* given = std::get_if<GameValue>(&act)) {
        set(*given);
    } else {
        choose(std::get<std::size_t>(act));
    }
    play_on();
}

void TestRecorder::expect_changes() {
    const State first = initial_state(bundle_);
    for (const VariableId id : bundle_.variables.ids()) {
        const Variable& variable = bundle_.variables[id];
        const Value& value = take_.state.variables[id];
        if (variable.storage != Storage::Var || variable.type.kind == Kind::Text || value == first.variables[id] ||
            !can_name_in_test(variable.name)) {
            continue;
        }
        if (const auto* holds = std::get_if<bool>(&value)) {
            say(fmt::format("expect {}{}", *holds ? "" : "not ", variable.name));
        } else if (const auto spelt = spell_test_value(bundle_, variable.type, value);
                   spelt && (variable.type.kind != Kind::String || spelt->size() <= longest_quoted_text)) {
            say(fmt::format("expect {} == {}", variable.name, *spelt));
        }
    }
}

RecordedTest TestRecorder::finish() && {
    see_last_line();
    for (std::size_t i = 0; menu_ && i < menu_->options.size(); ++i) {
        offer(i);
    }
    // Anywhere else, `expect` would play on.
    if (menu_ || take_.state.stack.empty()) {
        expect_changes();
    }
    return std::move(test_);
}

RecordedTest record_rehearsal(const Bundle& bundle, const Rehearsal& rehearsal, std::uint64_t seed) {
    const State& first = rehearsal.first_state();
    TestRecorder recorder(bundle);
    if (seed != 0) {
        recorder.seed(seed);
    }
    for (const GameValue& setting : rehearsal.settings()) {
        recorder.set(setting);
    }
    for (const VariableId id : bundle.variables.ids()) {
        if (bundle.variables[id].storage == Storage::Driven &&
            first.variables[id] != recorder.take().state.variables[id]) {
            recorder.set({id, none<FunctionId>, first.variables[id]});
        }
    }
    for (const Act& act : rehearsal.acts()) {
        recorder.perform(act);
    }
    return std::move(recorder).finish();
}

} // namespace plotc
