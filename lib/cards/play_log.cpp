#include "cards/play_log.hpp"

#include "base/unicode.hpp"
#include "report/transcript.hpp"

namespace plotc::cards {
namespace {

/// The later rounds of a loop are played, and only counted.
constexpr std::size_t most_rounds_logged = 12;

/// The members of a Yarn node group have no titles of their own.
std::string logged_name(const Bundle& bundle, Link link) {
    const std::string name = bundle.spell(link);
    return name.substr(0, name.find('#'));
}

} // namespace

std::string command_in_words(const Bundle& bundle, const Command& command) {
    if (!command.text.empty()) {
        return command.text;
    }
    const std::string text = event_as_text(bundle, command, {}, 0);
    const std::size_t name = text.find('@') + 1;
    return text.substr(name, text.size() - name - 1);
}

bool is_hidden_variable(const Variable& variable) { return variable.name.find('(') != std::string::npos; }

std::string_view storage_word(Storage storage) {
    // In the order of Storage.
    static constexpr std::array<std::string_view, 6> words{"var", "extern", "local", "param", "let", "drive"};
    return words.at(raw(storage));
}

PlayLog::PlayLog(const Compilation& compilation)
    : story_(compilation.story), bundle_(story_.bundle), places_(compilation),
      has_passed_(bundle_.steps.size(), false) {
    entries_.begin_array();
}

void PlayLog::write_place(JsonWriter& json, std::string_view key, StepId step) {
    if (step != none<StepId> && story_.steps[step].span.exists()) {
        places_.write(json.key(key), story_.steps[step].span);
    }
}

void PlayLog::end_repeats() {
    if (repeats_ > 0) {
        entries_.begin_object().key("is").string("repeats");
        entries_.key("count").number(static_cast<std::int64_t>(std::exchange(repeats_, 0))).end();
    }
}

JsonWriter& PlayLog::begin_entry(std::string_view is, StepId step) {
    end_repeats();
    write_place(entries_.begin_object().key("is").string(is), "place", step);
    return entries_;
}

void PlayLog::pass(StepId step) {
    if (story_.steps[step].span.exists() && story_.steps[step].origin != StepSource::Origin::NodeEnd) {
        at_ = step;
        if (!has_passed_[step]) {
            has_passed_[step] = true;
            passed_.push_back(step);
        }
    }
}

/// The interpreter does not say which member of a random group it took, but only one leads to where it now stands.
void PlayLog::pass_pick(const Frame& group, const Frame& after) {
    for (StepId id = bundle_.steps[group.step].next; id != none<StepId>; id = bundle_.steps[id].other) {
        const bool is_link = bundle_.steps[id].action == Action::LinkChoice;
        const std::optional<Link> target = is_link ? story_.target_of(id, group.instance) : std::nullopt;
        if (is_link ? target && target->node == after.node : bundle_.steps[id].next == after.step) {
            pass(id);
            return;
        }
    }
}

void PlayLog::start(Link link, std::size_t act) {
    const StepId first = bundle_.nodes[link.node].steps.first;
    begin_entry("start", first).key("name").string(logged_name(bundle_, link));
    entries_.key("act").number(static_cast<std::int64_t>(act)).end();
    node_shown_ = link;
    at_ = first;
    menu_.reset();
    frame_.reset();
    rounds_.clear();
    has_faulted_ = false;
}

void PlayLog::step(const Frame& place, const State& after) {
    const Step& ran = bundle_.steps[place.step];
    const bool is_redrawn = std::exchange(menu_, std::nullopt).has_value();
    const bool is_first = bundle_.nodes[place.node].steps.first == place.step;
    const bool is_entered = is_first && frame_ && !is_redrawn;
    const bool is_node_end = story_.steps[place.step].origin == StepSource::Origin::NodeEnd;
    frame_ = place;
    is_repeat_ = ++rounds_[place.step] > most_rounds_logged;
    const Link node{place.instance, place.node};
    if (!is_repeat_ && (is_entered || (node != node_shown_ && !is_node_end))) {
        begin_entry("node", place.step).key("name").string(logged_name(bundle_, node)).end();
        node_shown_ = node;
    }
    const bool goes_on = !after.stack.empty();
    if (ran.action == Action::Select) {
        if (goes_on) {
            pass_pick(place, after.stack.back());
        }
    } else if (ran.action == Action::Branch ? goes_on && after.stack.back().step == ran.next
                                            : ran.action != Action::Menu) {
        pass(place.step);
    }
    if (ran.action == Action::Set && goes_on && !is_repeat_ && !is_hidden_variable(bundle_.variables[ran.variable()])) {
        const Value* local = after.locals.find(place.instance, ran.variable());
        begin_entry("assignment", place.step).key("name").string(bundle_.variables[ran.variable()].name);
        entries_.key("value")
            .string(to_text(bundle_, local != nullptr ? *local : after.variables[ran.variable()]))
            .end();
    }
}

void PlayLog::write_line(const Line& line) {
    begin_entry("line", frame_->step).key("words").string(line.text);
    if (line.speaker) {
        entries_.key("speaker").string(*line.speaker).key("shownName").string(line.shown_name);
        entries_.key("side").string(line.by_player ? "player" : "npc");
    }
    if (!line.direction.empty()) {
        entries_.key("direction").string(line.direction);
    }
    entries_.end();
}

void PlayLog::hear(const Event& event) {
    if (const auto* menu = std::get_if<Menu>(&event)) {
        if (menu->options.empty()) {
            repeats_ += is_repeat_ ? 1 : 0;
            if (!is_repeat_) {
                begin_entry("note", frame_->step).key("words").string("no option of this menu is open").end();
            }
        } else {
            menu_ = *menu;
        }
        at_ = frame_->step;
    } else if (const auto* fault = std::get_if<Faulted>(&event)) {
        begin_entry("fault", fault->place.step).key("words").string(fault->message).end();
        at_ = fault->place.step;
        has_faulted_ = true;
    } else if (std::holds_alternative<Ended>(event)) {
        begin_entry("end").end();
    } else if (is_repeat_) {
        ++repeats_;
    } else if (const auto* line = std::get_if<Line>(&event)) {
        write_line(*line);
    } else {
        begin_entry("command", frame_->step)
            .key("words")
            .string(command_in_words(bundle_, std::get<Command>(event)))
            .end();
    }
}

void PlayLog::write_pick(JsonWriter& json, std::size_t index) const {
    json.key("pick").begin_object().key("index").number(static_cast<std::int64_t>(index));
    json.key("words").string(menu_->options[index].text).key("menu").begin_array();
    for (const Line& option : menu_->options) {
        json.string(option.id);
    }
    json.end().end();
}

void PlayLog::choose(const State& state, std::size_t index, std::size_t act) {
    const Offer& offer = state.offered[index];
    write_pick(begin_entry("choice", offer.step).key("act").number(static_cast<std::int64_t>(act)), index);
    entries_.end();
    pass(offer.step);
    if (offer.target.is_place()) {
        pass(opening_of(bundle_, offer.target.node).line);
    }
    menu_.reset();
    rounds_.clear();
}

void PlayLog::set(std::string_view name, const Value& value, std::size_t act) {
    begin_entry("set").key("name").string(name).key("value").string(to_text(bundle_, value));
    entries_.key("act").number(static_cast<std::int64_t>(act)).end();
    rounds_.clear();
}

void PlayLog::note(std::string_view words) { begin_entry("note").key("words").string(words).end(); }

void PlayLog::write_options(JsonWriter& json, const State& state, std::optional<std::size_t> next) {
    std::size_t open = 0;
    auto locked = menu_->locked.begin();
    for (StepId id = bundle_.steps[frame_->step].next; id != none<StepId>; id = bundle_.steps[id].other) {
        write_place(json.begin_object(), "place", id);
        if (open < state.offered.size() && state.offered[open].step == id) {
            write_pick(json.key("words").string(menu_->options[open].text), open);
            if (next == open++) {
                json.key("isNext").boolean(true);
            }
        } else {
            json.key("words").string(locked->text);
            if ((locked++)->spent) {
                json.key("isSpent").boolean(true);
            }
        }
        json.end();
    }
}

void PlayLog::write(JsonWriter& json, const State& state, std::optional<std::size_t> next) {
    end_repeats();
    json.key("entries").literal(entries_.end().text()).key("options").begin_array();
    if (menu_ && !state.offered.empty()) {
        write_options(json, state, next);
    }
    json.end().key("passed").begin_array();
    for (const StepId step : passed_) {
        places_.write(json, story_.steps[step].span);
    }
    write_place(json.end(), "at", at_);
}

} // namespace plotc::cards
