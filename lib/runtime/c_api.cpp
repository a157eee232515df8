// plotc/plotc.h, over Player. Each function checks its pointers, makes one call, and turns an exception into a status.
#include "plotc/plotc.h"
#include "runtime/c_results.hpp"
#include "runtime/utf8.hpp"

#include <algorithm>
#include <array>

struct plotc_bundle {
    std::shared_ptr<const plotc::Bundle> bundle;
};

struct plotc_player {
    std::shared_ptr<const plotc::Bundle> bundle;
    plotc::Player player;
    std::optional<plotc::Link> restart; ///< From the last load.
    bool is_busy = false;               ///< A call that may run the game's functions is under way.
    bool is_freed = false;              ///< One of those functions has freed it.
};

struct plotc_bark {
    plotc::Bark bark;
};

struct plotc_call {
    const plotc::Bundle& bundle;
    plotc::Type result_type;
    std::optional<plotc::Value> result;
    std::string failure;
};

namespace plotc::capi {
namespace {

static_assert(PLOTC_RANDOM == raw(Saliency::Random));

/// Of a fixed size, since noting that memory has run out must need none.
thread_local std::array<char, 1024> last_error{};

plotc_status fail(plotc_status status, std::string_view message) noexcept {
    message = message.substr(0, last_error.size() - 1);
    message = message.substr(0, first_invalid_utf8(message));
    last_error[message.copy(last_error.data(), message.size())] = '\0';
    return status;
}

struct Busy : std::runtime_error {
    Busy() : std::runtime_error("the player is in the middle of a step; do this between two events") {}
};

template <class Work> plotc_status guarded(const Work& work) noexcept {
    try {
        work();
        return PLOTC_OK;
    } catch (const BundleError& error) {
        return fail(PLOTC_BAD_BUNDLE, error.what());
    } catch (const SaveError& error) {
        return fail(PLOTC_BAD_SAVE, error.what());
    } catch (const Busy& error) {
        return fail(PLOTC_BUSY, error.what());
    } catch (const std::invalid_argument& error) {
        return fail(PLOTC_BAD_ARGUMENT, error.what());
    } catch (const std::bad_alloc&) {
        return fail(PLOTC_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& error) {
        return fail(PLOTC_INTERNAL_ERROR, error.what());
    } catch (...) {
        return fail(PLOTC_INTERNAL_ERROR, "one of the game's functions threw an exception");
    }
}

template <class T> T& given(T* pointer) {
    if (pointer == nullptr) {
        throw std::invalid_argument("a pointer that must be given is null");
    }
    return *pointer;
}

/// Saves and messages repeat names, and both must stay UTF-8.
std::string_view given_text(const char* text) {
    const std::string_view view(&given(text));
    if (first_invalid_utf8(view) != std::string_view::npos) {
        throw std::invalid_argument("a name is not UTF-8");
    }
    return view;
}

std::vector<Value> given_values(const Bundle& bundle, const plotc_value* values, std::size_t count) {
    std::vector<Value> read;
    for (const plotc_value& value : std::span(count > 0 ? &given(values) : nullptr, count)) {
        read.push_back(read_value(bundle, value));
    }
    return read;
}

std::vector<Setting> given_settings(const Bundle& bundle, const plotc_setting* settings, std::size_t count) {
    std::vector<Setting> read;
    for (const plotc_setting& setting : std::span(count > 0 ? &given(settings) : nullptr, count)) {
        read.push_back({std::string(given_text(setting.name)), read_value(bundle, setting.value)});
    }
    return read;
}

/// For a call that makes something: `made` is null unless all goes well.
template <class T, class Make> plotc_status making(T** made, const Make& make) noexcept {
    return guarded([&] {
        given(made) = nullptr;
        *made = make();
    });
}

/// For a call that changes the player. The game's functions run inside such calls, and may call back.
template <class Work> plotc_status changing(plotc_player* handle, const Work& work) noexcept {
    if (const plotc_status status = guarded([&] {
            if (given(handle).is_busy) {
                throw Busy();
            }
        });
        status != PLOTC_OK) {
        return status;
    }
    handle->is_busy = true;
    const plotc_status status = guarded([&] { work(handle->player); });
    handle->is_busy = false;
    if (handle->is_freed) {
        delete handle;
    }
    return status;
}

/// Both at once: `ask` gives what the result describes.
template <class T, class Ask> plotc_status changing(plotc_player* handle, const T** result, const Ask& ask) noexcept {
    const plotc_status status = guarded([&] { given(result) = nullptr; });
    return status != PLOTC_OK
               ? status
               : changing(handle, [&](Player& player) { *result = Result::hand_over(handle->bundle, ask(player)); });
}

/// For a call that only looks at a bundle or a player.
template <class Handle, class T, class Ask>
plotc_status reading(const Handle* handle, const T** result, const Ask& ask) noexcept {
    return making(result, [&] {
        const auto answer = ask(given(handle));
        return Result::hand_over(handle->bundle, answer);
    });
}

plotc_status saving(const plotc_player* player, const plotc_string** json, std::string (Player::*save)() const) {
    return reading(player, json, [&](const plotc_player& handle) {
        if (handle.is_busy) {
            throw Busy();
        }
        return (handle.player.*save)();
    });
}

Player::Watcher as_watcher(const plotc_player& handle, plotc_watcher watcher, void* user) {
    return [&handle, watcher, user](const std::string& variable, const Value& value) {
        Result parts(handle.bundle);
        const plotc_value described = parts.describe(value);
        // Once the player is freed, so may `user` be.
        if (!handle.is_freed) {
            watcher(user, variable.c_str(), &described);
        }
    };
}

Player::Function as_function(const plotc_player& handle, std::string name, plotc_function function, void* user) {
    const std::optional<FunctionId> declared = handle.bundle->find_function(name);
    const Type result_type = declared ? handle.bundle->functions[*declared].result : Type();
    return [&handle, name = std::move(name), function, user, result_type](std::span<const Value> arguments) {
        Result parts(handle.bundle);
        plotc_call call{*handle.bundle, result_type, std::nullopt, "the game's function `" + name + "` gave no result"};
        // Once the player is freed, so may `user` be.
        if (!handle.is_freed) {
            function(user, parts.array_of(arguments, [&](const Value& each) { return parts.describe(each); }),
                     arguments.size(), &call);
        }
        if (!call.result) {
            throw Fault(call.failure);
        }
        return std::move(*call.result);
    };
}

} // namespace
} // namespace plotc::capi

namespace capi = plotc::capi;

const char* plotc_last_error() { return capi::last_error.data(); }

void plotc_free(const void* result) { delete (result != nullptr ? &capi::Result::owner_of(result) : nullptr); }

plotc_status plotc_bundle_load(const void* bytes, size_t size, plotc_bundle** bundle) {
    return capi::making(bundle, [&] {
        std::string copy(size > 0 ? &capi::given(static_cast<const char*>(bytes)) : "", size);
        return new plotc_bundle{std::make_shared<const plotc::Bundle>(plotc::load_bundle(std::move(copy)))};
    });
}

void plotc_bundle_free(plotc_bundle* bundle) { delete bundle; }

plotc_status plotc_bundle_entries(const plotc_bundle* bundle, const plotc_strings** entries) {
    return capi::reading(bundle, entries, [](const plotc_bundle& handle) {
        std::vector<std::string> links(handle.bundle->entries.size());
        std::ranges::transform(handle.bundle->entries, links.begin(),
                               [&](const plotc::Entry& entry) { return handle.bundle->spell(entry.link); });
        return links;
    });
}

plotc_status plotc_bundle_locales(const plotc_bundle* bundle, const plotc_strings** locales) {
    return capi::reading(bundle, locales, [](const plotc_bundle& handle) {
        std::vector<std::string> names(handle.bundle->locales.size());
        std::ranges::transform(handle.bundle->locales, names.begin(), &plotc::Locale::name);
        return names;
    });
}

plotc_status plotc_bundle_overridables(const plotc_bundle* bundle, const char* graph,
                                       const plotc_overridables** overridables) {
    return capi::reading(bundle, overridables, [&](const plotc_bundle& handle) {
        return plotc::list_overridable(*handle.bundle, capi::given_text(graph));
    });
}

plotc_status plotc_player_new(const plotc_bundle* bundle, uint64_t seed, plotc_player** player) {
    return capi::making(player, [&] {
        const std::shared_ptr<const plotc::Bundle>& shared = capi::given(bundle).bundle;
        return new plotc_player{shared, plotc::Player(*shared, seed)};
    });
}

void plotc_player_free(plotc_player* player) {
    if (player != nullptr && player->is_busy) {
        player->is_freed = true;
    } else {
        delete player;
    }
}

plotc_status plotc_player_start(plotc_player* player, const char* link) {
    return plotc_player_start_with(player, link, nullptr, 0);
}

plotc_status plotc_player_start_with(plotc_player* player, const char* link, const plotc_value* arguments,
                                     size_t argument_count) {
    return capi::changing(player, [&](plotc::Player& own) {
        const std::vector<plotc::Value> values = capi::given_values(*player->bundle, arguments, argument_count);
        own.start(capi::given_text(link), std::span(values));
    });
}

plotc_status plotc_player_start_keyed(plotc_player* player, const char* link, const char* key,
                                      const plotc_setting* settings, size_t setting_count) {
    return plotc_player_start_keyed_with(player, link, key, settings, setting_count, nullptr, 0);
}

plotc_status plotc_player_start_keyed_with(plotc_player* player, const char* link, const char* key,
                                           const plotc_setting* settings, size_t setting_count,
                                           const plotc_value* arguments, size_t argument_count) {
    return capi::changing(player, [&](plotc::Player& own) {
        const std::vector<plotc::Setting> read = capi::given_settings(*player->bundle, settings, setting_count);
        own.start(capi::given_text(link), capi::given_text(key), read,
                  capi::given_values(*player->bundle, arguments, argument_count));
    });
}

plotc_status plotc_player_stop(plotc_player* player) {
    return capi::changing(player, [](plotc::Player& own) { own.stop(); });
}

bool plotc_player_is_running(const plotc_player* player) { return player != nullptr && player->player.is_running(); }

plotc_status plotc_player_next(plotc_player* player, const plotc_event** event) {
    return capi::changing(player, event, [](plotc::Player& own) { return own.next(); });
}

plotc_status plotc_player_choose(plotc_player* player, size_t index) {
    return capi::changing(player, [&](plotc::Player& own) {
        try {
            own.choose(index);
        } catch (const std::out_of_range& error) {
            throw std::invalid_argument(error.what());
        }
    });
}

plotc_status plotc_player_skip(plotc_player* player, bool only_play) {
    return capi::changing(player, [&](plotc::Player& own) { only_play ? own.skip_play() : own.skip(); });
}

bool plotc_player_is_skipping(const plotc_player* player) { return player != nullptr && player->player.is_skipping(); }

plotc_status plotc_player_start_bark(plotc_player* player, const char* link, const char* key,
                                     const plotc_setting* settings, size_t setting_count, const plotc_value* arguments,
                                     size_t argument_count, plotc_bark** bark) {
    const plotc_status status = capi::guarded([&] { capi::given(bark) = nullptr; });
    return status != PLOTC_OK ? status : capi::changing(player, [&](plotc::Player& own) {
        *bark = new plotc_bark{own.start_bark(capi::given_text(link), key != nullptr ? capi::given_text(key) : "",
                                              capi::given_settings(*player->bundle, settings, setting_count),
                                              capi::given_values(*player->bundle, arguments, argument_count))};
    });
}

plotc_status plotc_player_next_bark(plotc_player* player, plotc_bark* bark, const plotc_event** event) {
    return capi::changing(player, event, [&](plotc::Player& own) { return own.next(capi::given(bark).bark); });
}

void plotc_bark_free(plotc_bark* bark) { delete bark; }

plotc_status plotc_player_watch(plotc_player* player, plotc_watcher watcher, void* user) {
    return capi::changing(player, [&](plotc::Player& own) {
        own.watch(watcher != nullptr ? capi::as_watcher(*player, watcher, user) : nullptr);
    });
}

plotc_status plotc_player_get(const plotc_player* player, const char* variable, const plotc_value** value) {
    return capi::reading(player, value,
                         [&](const plotc_player& handle) { return handle.player.get(capi::given_text(variable)); });
}

plotc_status plotc_player_get_text(plotc_player* player, const char* variable, const plotc_string** text) {
    return capi::changing(player, text, [&](plotc::Player& own) { return own.get_text(capi::given_text(variable)); });
}

plotc_status plotc_player_set(plotc_player* player, const char* variable, const plotc_value* value) {
    return capi::changing(player, [&](plotc::Player& own) {
        const plotc::Bundle& bundle = *player->bundle;
        const std::optional<plotc::VariableId> id = bundle.find_variable(capi::given_text(variable));
        own.set(variable,
                capi::read_value(bundle, capi::given(value), id ? bundle.variables[*id].type : plotc::Type()));
    });
}

plotc_status plotc_player_report_state(plotc_player* player, const char* animator, int32_t hash, bool* is_known) {
    return capi::changing(player, [&](plotc::Player& own) {
        if (const bool is_found = own.report_state(capi::given_text(animator), hash); is_known != nullptr) {
            *is_known = is_found;
        }
    });
}

plotc_status plotc_player_set_saliency(plotc_player* player, plotc_saliency saliency) {
    return capi::changing(player, [&](plotc::Player& own) {
        if (saliency < 0 || saliency > PLOTC_RANDOM) {
            throw std::invalid_argument("the saliency is not one of plotc_saliency's");
        }
        own.set_saliency(static_cast<plotc::Saliency>(saliency));
    });
}

plotc_status plotc_call_return(plotc_call* call, const plotc_value* result) {
    const plotc_status status = capi::guarded([&] {
        plotc_call& own = capi::given(call);
        own.result = capi::read_value(own.bundle, capi::given(result), own.result_type);
    });
    // Few functions will look at the status, so the fault must say what was wrong with their result.
    if (status == PLOTC_BAD_ARGUMENT && call != nullptr) {
        plotc_call_fail(call, plotc_last_error());
    }
    return status;
}

plotc_status plotc_call_fail(plotc_call* call, const char* message) {
    return capi::guarded([&] {
        capi::given(call).failure = std::string(capi::given_text(message));
        call->result.reset();
    });
}

plotc_status plotc_player_provide(plotc_player* player, const char* name, plotc_function function, void* user) {
    return capi::changing(player, [&](plotc::Player& own) {
        const std::string known(capi::given_text(name));
        own.provide(known, function != nullptr ? capi::as_function(*player, known, function, user) : nullptr);
    });
}

plotc_status plotc_player_set_locale(plotc_player* player, const char* locale, bool* is_found) {
    return capi::changing(player, [&](plotc::Player& own) {
        if (const bool has_it = own.set_locale(capi::given_text(locale)); is_found != nullptr) {
            *is_found = has_it;
        }
    });
}

plotc_status plotc_player_locale(const plotc_player* player, const plotc_string** locale) {
    return capi::reading(player, locale, [](const plotc_player& handle) { return handle.player.locale(); });
}

plotc_status plotc_player_translate(const plotc_player* player, const plotc_event* event,
                                    const plotc_event** translated) {
    return capi::reading(player, translated, [&](const plotc_player& handle) {
        const capi::Result& owner = capi::Result::owner_of(&capi::given(event));
        const std::optional<plotc::Event>& source = owner.event();
        if (!source || owner.bundle() != handle.bundle.get()) {
            throw std::invalid_argument("the event is not one of this player's bundle");
        }
        return handle.player.translate(*source);
    });
}

plotc_status plotc_player_save(const plotc_player* player, const plotc_string** json) {
    return capi::saving(player, json, &plotc::Player::save);
}

plotc_status plotc_player_save_on_line(const plotc_player* player, const plotc_string** json) {
    return capi::saving(player, json, &plotc::Player::save_on_line);
}

plotc_status plotc_player_load(plotc_player* player, const char* json, size_t size, const plotc_loaded** loaded) {
    const plotc_loaded* unwanted = nullptr;
    const plotc_status status = capi::changing(player, loaded != nullptr ? loaded : &unwanted, [&](plotc::Player& own) {
        plotc::Loaded report = own.load({size > 0 ? &capi::given(json) : "", size});
        player->restart = report.restart;
        return report;
    });
    plotc_free(unwanted);
    return status;
}

plotc_status plotc_player_restart(plotc_player* player) {
    return capi::changing(player, [&](plotc::Player& own) { own.start(player->restart.value_or(plotc::Link())); });
}

plotc_status plotc_player_actors(const plotc_player* player, const plotc_actors** actors) {
    return capi::reading(player, actors, [](const plotc_player& handle) { return handle.player.actors(); });
}
