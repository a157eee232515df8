// The part of a playthrough that is played under the old story, and the save by which it comes to the new.
#include "runtime/saved_game.hpp"
#include "verify/heritage.hpp"
#include "verify/playthrough.hpp"

namespace plotc::verify {

/// Passes on the decisions of the old story, with saving as one more thing to pick.
class Playthrough::Saver final : public Decider {
  public:
    explicit Saver(Decider& decider) : decider_(decider) {}

    std::size_t pick(std::span<const std::uint32_t> open, bool is_entry) override {
        // It comes first, so that a search finds the save that needs no further move.
        std::vector<std::uint32_t> all{raw(saving)};
        all.insert(all.end(), open.begin(), open.end());
        const std::size_t picked = decider_.pick(all, is_entry);
        saves = picked == 0;
        return saves ? open.size() : picked - 1;
    }

    std::int32_t roll(std::int32_t low, std::int32_t high) override { return decider_.roll(low, high); }
    Value supply(const Input& input) override {
        return decider_.supply({input.is_call, input.id | old_mark, input.arguments});
    }
    bool breaks_in(Move::Is move, std::uint32_t steps) override { return decider_.breaks_in(move, steps); }

    bool saves = false;

  private:
    Decider& decider_;
};

Turn Playthrough::advance_before_patch(Decider& decider) {
    Playthrough& old = before_.front();
    const Bundle& bundle = old.model_->bundle;
    const std::vector<Frame> stack = old.state_.stack;
    Saver saver(decider);
    const Turn turn = old.advance(saver);
    // A game shows a Yarn menu even if every option is locked, and can save there.
    const bool was_locked = !turn.yields && bundle.steps[stack.back().step].action == Action::Menu &&
                            bundle.dialect_of(stack.back().node).shows_locked_menus;
    const std::uint32_t steps = old.steps_since_pick();
    if (saver.saves ||
        ((turn.yields || was_locked) && !old.state_.stack.empty() && decider.breaks_in(Move::Is::Patch, steps))) {
        if (was_locked) {
            old.state_.stack = stack;
            old.state_.last = stack.back().step;
        }
        cross_over(saver.saves ? raw(saving) : steps);
    }
    return {{}, turn.member, turn.yields};
}

void Playthrough::cross_over(std::uint32_t steps) {
    const Past& past = model_->grafted->past;
    const Playthrough old = std::move(before_.front());
    before_.clear();
    std::string save = write_save(past.old.bundle, old.state_, {}, 0);
    state_ = past.load(save);
    has_strayed_ = !state_.stack.empty() && model_->site_in(state_) == nullptr;
    for (std::uint32_t index = 0; index < old.started_.size(); ++index) {
        if (const std::optional<std::uint32_t> entry = old.started_[index] ? past.heir_of_entry(index) : std::nullopt) {
            started_[*entry] = model_->bundle.entries[*entry].once;
        }
    }
    history_ = old.history_;
    ticks_ = old.ticks_;
    picked_at_ = old.picked_at_;
    history_.add({Move::Is::Patch, steps, std::move(save), ticks_});
}

std::optional<double> Playthrough::read_before_patch(SlotId id) const {
    const Graft& graft = *model_->grafted;
    const SlotId old_slot = graft.old_slots[id];
    if (old_slot == none<SlotId>) {
        return model_->slots[id].is_stored() ? std::optional(model_->slots[id].first) : std::nullopt;
    }
    const std::optional<double> number = before_.front().read(old_slot);
    return number ? std::optional(graft.heritage.carried(old_slot, *number)) : std::nullopt;
}

Witness witness_of(const History& history, std::uint64_t ticks, Witness::Shows shows) {
    Witness witness{shows, history.moves(), ticks};
    std::erase_if(witness.moves, [](const Move& move) { return move.is_aside; });
    const auto patch = std::ranges::find(witness.moves, Move::Is::Patch, &Move::is);
    if (patch == witness.moves.end()) {
        return witness;
    }
    witness.save = as<std::string>(patch->value);
    const std::uint64_t saved_at = patch->tick;
    Witness& before =
        witness.before.emplace_back(Witness{Witness::Shows::Place, {witness.moves.begin(), patch}, saved_at});
    before.ends_in_save = true;
    witness.moves.erase(witness.moves.begin(), patch + 1);
    if (before.moves.back().subject == raw(saving)) {
        before.shows = before.moves.back().is == Move::Is::Start ? Witness::Shows::End : Witness::Shows::Place;
        before.moves.pop_back();
    }
    // The run that was loaded counts its steps from there.
    const auto next_run = std::ranges::find(witness.moves, Move::Is::Start, &Move::is);
    std::for_each(witness.moves.begin(), next_run, [&](Move& move) { move.tick -= saved_at; });
    witness.ticks -= next_run == witness.moves.end() ? saved_at : 0;
    return witness;
}

} // namespace plotc::verify
