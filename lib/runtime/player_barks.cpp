// A bark borrows the Player for one call at a time: it trades places with the run under way, and then trades back.
#include "plotc/player.hpp"

namespace plotc {

void Player::trade_places(Bark& bark) {
    std::swap(state_.stack, bark.place_.stack);
    std::swap(state_.arguments, bark.place_.arguments);
    std::swap(state_.offered, bark.place_.offered);
    std::swap(state_.last, bark.place_.last);
    std::swap(state_.has_shown_locked_menu, bark.place_.has_shown_locked_menu);
    std::swap(run_, bark.run_);
}

Bark Player::start_bark(std::string_view link, std::string_view key, std::span<const Setting> settings,
                        std::span<const Value> arguments) {
    Bark bark;
    bark.playthrough_ = playthrough_;
    trade_places(bark);
    try {
        key.empty() && settings.empty() ? start(link, arguments) : start(link, key, settings, arguments);
    } catch (...) {
        trade_places(bark);
        throw;
    }
    trade_places(bark);
    return bark;
}

Event Player::next(Bark& bark) {
    if (bark.playthrough_ != playthrough_) {
        bark = {};
    }
    trade_places(bark);
    Event event;
    try {
        event = advance_run();
    } catch (...) {
        stop();
        trade_places(bark);
        throw;
    }
    if (std::holds_alternative<Menu>(event)) {
        event = Faulted{"a bark cannot show a menu", state_.stack.back()};
        stop();
    }
    trade_places(bark);
    tell_watcher();
    return event;
}

} // namespace plotc
