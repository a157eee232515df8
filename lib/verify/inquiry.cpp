#include "verify/inquiry.hpp"

#include "system/checkpoint.hpp"

namespace plotc::verify {
namespace {

/// The others follow from these, or are of no interest.
bool is_asked(const Bundle& bundle, Goal goal) {
    const Action action = bundle.steps[goal.step].action;
    return goal.is != Goal::Is::Runs || action == Action::Line || action == Action::Branch || action == Action::Menu ||
           action == Action::Select;
}

} // namespace

Table<SlotId, bool> find_what_matters(const Model& model) {
    Table<SlotId, std::vector<TermId>> written(model.slots.size());
    std::vector<TermId> pending;
    std::ranges::transform(model.conditions, std::back_inserter(pending), &Condition::is_broken);
    const auto note = [&](const auto& way) {
        pending.push_back(way.guard);
        for (const Effect& effect : way.effects) {
            written[effect.slot].push_back(effect.value);
        }
    };
    // Where the graph is cut short, some sites have no edges.
    for (const Site& site : model.sites) {
        std::ranges::for_each(site.outcomes, note);
    }
    std::ranges::for_each(model.edges, note);
    Table<SlotId, bool> matters(model.slots.size(), false);
    while (!pending.empty()) {
        for (const SlotId slot : model.terms.reads(std::exchange(pending, {}))) {
            matters[slot] = true;
            append(pending, std::exchange(written[slot], {}));
        }
    }
    for (const SlotId slot : model.slots.ids()) {
        matters[slot] = matters[slot] || model.slots[slot].is == Slot::Is::Reached;
    }
    return matters;
}

Inquiry::Inquiry(const Model& story_model, const Settings& given, Budget& budget)
    : model(story_model), settings(given), solver(model, find_bounds(model)), matters(find_what_matters(model)),
      blame(model.slots.size(), 0), by_index_(model.bundle.steps.size() * Goal::kinds, nullptr),
      has_run_(model.bundle.steps.size(), false), budget_(budget) {
    const auto ask = [&](Goal goal) { return by_index_[goal.index()] = &questions[goal]; };
    for (const EdgeId id : model.edges.ids()) {
        for (const Goal goal : model.edges[id].goals) {
            if (settings.asks ? settings.asks(goal) : is_asked(model.bundle, goal)) {
                ask(goal)->edges.push_back(id);
            }
        }
    }
    for (const StepId step : model.is_cut_short ? model.bundle.steps.ids() : IdRange<StepId>()) {
        for (const Goal::Is is :
             {Goal::Is::Runs, Goal::Is::Opens, Goal::Is::IsEmpty, Goal::Is::Faults, Goal::Is::EndsRun}) {
            if (!settings.asks || settings.asks({is, step})) {
                ask({is, step});
            }
        }
    }
    open_ = questions.size();
}

Question::Answer Inquiry::answer(Goal goal) const {
    const Question* question = by_index_[goal.index()];
    return question != nullptr ? question->answer : Question::Answer::No;
}

bool Inquiry::note(const Playthrough& play, const Turn& turn) {
    bool is_news = false;
    for (const Goal goal : turn.goals) {
        Question*& question = by_index_[goal.index()];
        if (goal.is == Goal::Is::Runs || goal.is == Goal::Is::Opens) {
            has_run_[goal.step] = true;
        }
        if (question == nullptr && goal.is == Goal::Is::Faults) {
            // A fault that was assumed away, such as a counter overflowing, is still one if it happens.
            question = &questions[goal];
            ++open_;
        }
        if (question != nullptr && question->answer != Question::Answer::Yes) {
            open_ -= question->answer == Question::Answer::Open ? 1 : 0;
            question->answer = Question::Answer::Yes;
            is_news = true;
            if (goal.is == Goal::Is::Faults || goal.is == Goal::Is::IsEmpty) {
                question->trail = {play.history(), play.ticks()};
                question->fault = turn.fault;
            }
        }
    }
    if (!way && play.place() == settings.reach) {
        way = {play.history(), play.ticks()};
        is_way_decided = true;
    }
    if (watcher) {
        watcher(play, turn);
    }
    return is_news;
}

void Inquiry::refute(Question& question) {
    if (question.answer == Question::Answer::Open) {
        question.answer = Question::Answer::No;
        --open_;
    }
}

bool Inquiry::rules_out(const Edge& edge) const {
    return std::ranges::any_of(edge.goals, [&](Goal goal) {
        const Question* question = by_index_[goal.index()];
        return question != nullptr && question->answer == Question::Answer::No;
    });
}

bool Budget::spend(std::uint64_t count, std::size_t open_questions) {
    constexpr std::uint64_t states_between_looks = 64;
    states_ += count;
    if (states_ >= next_look_) {
        next_look_ = states_ + states_between_looks;
        checkpoint();
        const auto now = std::chrono::steady_clock::now();
        is_late_ = now - began_ >= settings_.timeout;
        if (settings_.on_progress && now - told_ >= std::chrono::seconds(1)) {
            told_ = now;
            settings_.on_progress({states_, open_questions});
        }
    }
    return is_left();
}

} // namespace plotc::verify
