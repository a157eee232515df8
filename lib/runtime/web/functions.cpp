// The one thing that JavaScript cannot do with plotc.h by itself, which is to give it a pointer to a function.
#include "plotc/plotc.h"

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
}
