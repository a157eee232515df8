#include "verify/inquiry.hpp"

namespace plotc::verify {
namespace {

Table<SlotId, bool> find_what_matters(const Model& model) {
    Table<SlotId, std::vector<TermId>> written(model.slots.size());
    std::vector<TermId> pending;
    for (const Site& site : model.sites) {
        for (const Outcome& outcome : site.outcomes) {
            pending.push_back(outcome.guard);
            for (const Effect& effect : outcome.effects) {
                written[effect.slot].push_back(effect.value);
            }
        }
    }
    for (const EdgeId id : model.spots[between_runs].out) {
        pending.push_back(model.edges[id].guard);
        for (const Effect& effect : model.edges[id].effects) {
            written[effect.slot].push_back(effect.value);
        }
    }
    Table<SlotId, bool> matters(model.slots.size(), false);
    while (!pending.empty()) {
        for (const SlotId slot : model.terms.reads(std::exchange(pending, {}))) {
            matters[slot] = true;
            append(pending, std::exchange(written[slot], {}));
        }
    }
    return matters;
}

/// The others follow from these, or are of no interest.
bool is_asked(const Bundle& bundle, Goal goal) {
    const Action action = bundle.steps[goal.step].action;
    return goal.is != Goal::Is::Runs || action == Action::Line || action == Action::Branch || action == Action::Menu ||
           action == Action::Select;
}

} // namespace

Inquiry::Inquiry(const Model& story_model, const Settings& given)
    : model(story_model), settings(given), solver(model, find_bounds(model)), matters(find_what_matters(model)),
      blame(model.slots.size(), 0), by_index_(model.bundle.steps.size() * Goal::kinds, nullptr) {
    const auto ask = [&](Goal goal) { return by_index_[goal.index()] = &questions[goal]; };
    for (const EdgeId id : model.edges.ids()) {
        for (const Goal goal : model.edges[id].goals) {
            if (is_asked(model.bundle, goal)) {
                ask(goal)->edges.push_back(id);
            }
        }
    }
    for (const StepId step : model.is_cut_short ? model.bundle.steps.ids() : IdRange<StepId>()) {
        for (const Goal::Is is :
             {Goal::Is::Runs, Goal::Is::Opens, Goal::Is::IsEmpty, Goal::Is::Faults, Goal::Is::EndsRun}) {
            ask({is, step});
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
            }
        }
    }
    if (const std::vector<Frame>& stack = play.state().stack;
        settings.reach && !way && !stack.empty() && Link{stack.back().instance, stack.back().node} == *settings.reach) {
        way = {play.history(), play.ticks()};
        is_way_decided = true;
    }
    return is_news;
}

void Inquiry::refute(Question& question) {
    if (question.answer == Question::Answer::Open) {
        question.answer = Question::Answer::No;
        --open_;
    }
}

bool Inquiry::spend(std::uint64_t count) {
    constexpr std::uint64_t states_between_looks = 64;
    states_ += count;
    if (states_ >= next_look_) {
        next_look_ = states_ + states_between_looks;
        const auto now = std::chrono::steady_clock::now();
        is_late_ = now - began_ >= settings.timeout;
        if (settings.on_progress && now - told_ >= std::chrono::seconds(1)) {
            told_ = now;
            settings.on_progress({states_, open_});
        }
    }
    return has_budget();
}

} // namespace plotc::verify
