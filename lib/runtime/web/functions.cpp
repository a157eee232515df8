// The one thing that JavaScript cannot do with plotc.h by itself, which is to give it a pointer to a function.
#include "plotc/plotc.h"

#include <array>
#include <cstring>

extern "C" {

/// lib/npm/runtime.mjs answers this, and finds the game's function by its number.
#ifdef __wasm__
__attribute__((import_module("game"), import_name("call")))
#endif
void plotc_web_call(void* number, const plotc_value* arguments, size_t count, plotc_call* call);

/// The number 0 takes the function away.
plotc_status plotc_web_provide(plotc_player* player, const char* name, void* number) {
    return plotc_player_provide(player, name, number != nullptr ? plotc_web_call : nullptr, number);
}

/// The watcher is called as a function of the variable's name and its value, with no call to answer.
plotc_status plotc_web_watch(plotc_player* player, void* number) {
    const plotc_watcher tell = [](void* user, const char* variable, const plotc_value* value) {
        const std::array<plotc_value, 2> both{{{PLOTC_STRING, 0, {}, {variable, std::strlen(variable)}}, *value}};
        plotc_web_call(user, both.data(), both.size(), nullptr);
    };
    return plotc_player_watch(player, number != nullptr ? tell : nullptr, number);
}
}
