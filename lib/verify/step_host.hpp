// What a Playthrough gives the runtime in place of a game.
#pragma once

#include "verify/playthrough.hpp"

namespace plotc::verify {

/// The host of one step. It can be rewound, so that a second look at the step's guards meets the same dice.
class Playthrough::Game final : public Host {
  public:
    Game(Playthrough& owner, Decider& decider, bool is_aside = false)
        : owner_(owner), decider_(decider), is_real_(is_aside), is_aside_(is_aside) {}

    std::int32_t random(std::int32_t low, std::int32_t high) override {
        if (next_ == rolls_.size()) {
            rolls_.push_back(decider_.roll(low, high));
        }
        record({Move::Is::Roll, 0, rolls_[next_]});
        return rolls_[next_++];
    }

    Value call(FunctionId function, std::span<const Value> arguments) override {
        Input input{true, raw(function)};
        for (const Value& argument : arguments) {
            input.arguments.push_back(owner_.model_->slots.number_of(argument));
        }
        const Value& value = settle(input);
        if (is_real_) {
            record({Move::Is::Answer, raw(function), value, 0, !owner_.answered_.insert(input).second});
        }
        return value;
    }

    const Value& settle(const Input& input) {
        const auto found = owner_.settled_.find(input);
        return found != owner_.settled_.end() ? found->second
                                              : owner_.settled_.emplace(input, decider_.supply(input)).first->second;
    }

    void rewind(bool is_real) {
        next_ = 0;
        is_real_ = is_real;
    }
    std::size_t last_roll() const { return static_cast<std::size_t>(rolls_.back()); }

  private:
    void record(Move move) {
        if (is_real_) {
            move.tick = owner_.ticks_;
            move.is_aside = is_aside_;
            owner_.history_.add(std::move(move));
        }
    }

    Playthrough& owner_;
    Decider& decider_;
    std::vector<std::int32_t> rolls_;
    std::size_t next_ = 0;
    bool is_real_;
    bool is_aside_;
};

} // namespace plotc::verify
