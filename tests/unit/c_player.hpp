// The C API, dressed as Player again, so that one driver can put the same commands to both.
#pragma once

#include "plotc/player.hpp"
#include "plotc/plotc.h"

#include <list>

namespace plotc::test {

template <class T> using CResult = std::unique_ptr<const T, decltype(&plotc_free)>;

/// Throws what Player would have thrown.
void require_ok(plotc_status status);

/// Calls a function whose last parameter takes a result.
template <class T, class Function, class... Arguments> CResult<T> result_of(Function function, Arguments... arguments) {
    const T* result = nullptr;
    require_ok(function(arguments..., &result));
    return {result, plotc_free};
}

std::string text_of(plotc_string text);

/// What outlives each player that a driver makes.
struct CStory {
    void load(std::string_view bytes);
    /// A line for each, as the driver's `list` prints it.
    std::string list_overridable(const std::string& graph) const;

    Bundle bundle; ///< Only to turn values into names and back.
    std::unique_ptr<plotc_bundle, decltype(&plotc_bundle_free)> handle{nullptr, plotc_bundle_free};
    CResult<plotc_event> last_event{nullptr, plotc_free};
};

using CBark = std::unique_ptr<plotc_bark, decltype(&plotc_bark_free)>;

/// An enum's case, a set and a link come back as their names, which print the same.
class CPlayer {
  public:
    CPlayer(CStory& story, std::uint64_t seed);

    plotc_player* handle() const { return player_.get(); }

    void start(const std::string& link, std::span<const Value> arguments = {});
    /// Only for the link that `load` gave.
    void start(Link link);
    void start(const std::string& link, const std::string& key, std::span<const Setting> settings = {},
               std::span<const Value> arguments = {});
    Event next();
    void choose(std::size_t index);
    void skip() { require_ok(plotc_player_skip(handle(), false)); }
    void skip_play() { require_ok(plotc_player_skip(handle(), true)); }
    bool is_skipping() const { return plotc_player_is_skipping(handle()); }
    CBark start_bark(const std::string& link, const std::string& key);
    Event next(CBark& bark);
    void watch(Player::Watcher watcher);
    bool set_locale(const std::string& name);
    std::string locale() const;
    std::vector<std::string> locales() const;
    /// Only for the last event.
    Event translate(const Event& event);
    void set_saliency(Saliency saliency);
    std::string get_text(const std::string& variable);
    void set(const std::string& variable, const Value& value);
    void provide(const std::string& function, Player::Function body);
    bool report_state(const std::string& animator, std::int32_t hash);
    std::string save() const;
    std::string save_on_line() const;
    Loaded load(std::string_view json);
    bool is_running() const { return plotc_player_is_running(handle()); }

  private:
    struct Provided {
        const Bundle& bundle;
        Player::Function body;
    };

    CStory& story_;
    std::list<Provided> provided_;
    Player::Watcher watcher_;
    std::unique_ptr<plotc_player, decltype(&plotc_player_free)> player_{nullptr, plotc_player_free};
};

} // namespace plotc::test
