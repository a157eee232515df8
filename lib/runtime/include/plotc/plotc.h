/* The runtime, for C and for any language that can call C. docs/c-api.md shows it in use.
 *
 * Errors.    A function that can fail returns a plotc_status. If that is not PLOTC_OK, nothing has changed, any result
 *            pointer is null, and plotc_last_error() says why. No exception leaves this library.
 * Ownership. What you pass in is copied before the call returns. Whatever comes back through a `**` is yours: give a
 *            bundle, a player or a bark to its own free function, and anything else to plotc_free(). Such a result is
 *            whole in itself, with all that it points to, and stays valid after its player and bundle are freed.
 * Threads.   A bundle may be shared between threads. A player is for one thread at a time.
 * Text.      All of it is UTF-8.
 */
#ifndef PLOTC_PLOTC_H
#define PLOTC_PLOTC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The enums below name the values of plain integers, because the size of an enum differs between compilers. Later
 * versions may add values to them, and members at the end of any struct that is not kept in an array. */

typedef int32_t plotc_status;
enum {
    PLOTC_OK,
    PLOTC_BAD_ARGUMENT, /* A null pointer, a name that the story lacks, or a value or option that does not fit. */
    PLOTC_BAD_BUNDLE,   /* It is damaged, or newer than this runtime. */
    PLOTC_BAD_SAVE,
    PLOTC_BUSY,          /* The player is in the middle of a step, as it is during one of the game's functions. */
    PLOTC_OUT_OF_MEMORY, /* Unlike the others this may leave a step half done: stop the run, or load a save. */
    PLOTC_INTERNAL_ERROR
};

/* Why the last call that failed on this thread did so. It is valid until the next one fails. */
const char* plotc_last_error(void);

/* Frees a result. Null is ignored, here and by the other free functions. */
void plotc_free(const void* result);

/* One that plotc gives is never null, and is followed by a zero byte; but a script can put a zero in it too. */
typedef struct plotc_string {
    const char* data;
    size_t size;
} plotc_string;

typedef struct plotc_strings {
    const plotc_string* items;
    size_t count;
} plotc_strings;

typedef int32_t plotc_kind;
enum { PLOTC_BOOL, PLOTC_INT, PLOTC_FLOAT, PLOTC_STRING, PLOTC_ENUM, PLOTC_VEC2, PLOTC_VEC3, PLOTC_LINK, PLOTC_SET };

/* An actor is its name or its number, an asset its name, and an animator state its hash. A set is the
 * names of its cases, as in "Knife, Letter". */
typedef struct plotc_value {
    plotc_kind kind;
    int32_t integer;   /* A bool as 0 or 1, an int, an enum case's number, or how many cases a set has. */
    float numbers[3];  /* A float, or a vector. */
    plotc_string text; /* A string, a link, a set, or an enum case's name. plotc reads no more of those than this. */
} plotc_value;

/* ---- Bundles ---- */

typedef struct plotc_bundle plotc_bundle;

/* Reads and validates a binary bundle. */
plotc_status plotc_bundle_load(const void* bytes, size_t size, plotc_bundle** bundle);
/* Its players go on working. */
void plotc_bundle_free(plotc_bundle* bundle);

/* The links at which the game is expected to start. */
plotc_status plotc_bundle_entries(const plotc_bundle* bundle, const plotc_strings** entries);
/* The locales that the story is translated into. */
plotc_status plotc_bundle_locales(const plotc_bundle* bundle, const plotc_strings** locales);

/* A param, or an exposed argument of one command. */
typedef struct plotc_overridable {
    plotc_string name;    /* `coins`, or `id.parameter`. */
    plotc_string command; /* Empty for a param. */
    plotc_string type;    /* As a script writes it, with its range. */
    bool is_required;
    const plotc_value* value; /* What it is unless overridden; null if that is not a constant. */
} plotc_overridable;

typedef struct plotc_overridables {
    const plotc_overridable* const* items;
    size_t count;
} plotc_overridables;

/* What plotc_player_start_keyed() can set in a graph or an instance. */
plotc_status plotc_bundle_overridables(const plotc_bundle* bundle, const char* graph,
                                       const plotc_overridables** overridables);

/* ---- Events ---- */

typedef struct plotc_property {
    plotc_string key;
    plotc_string value;
} plotc_property;

/* A stretch of a line that Yarn's markup marks, in bytes. */
typedef struct plotc_mark {
    plotc_string name;
    size_t start;
    size_t length;
    const plotc_property* properties;
    size_t property_count;
} plotc_mark;

/* A spoken line, narration or an option. */
typedef struct plotc_line {
    plotc_string id;
    const plotc_string* speaker; /* The name that scripts use; null for narration. */
    plotc_string shown_name;
    bool by_player;
    plotc_string direction;
    plotc_string text;
    plotc_strings tags;
    plotc_string locale; /* The language that `text` is in. Empty for a source whose language is not stated. */
    const plotc_mark* marks;
    size_t mark_count;
    uint32_t position; /* Of an option, among the open and locked ones together. */
    bool spent;        /* Of a locked option: its `[once]` is used up. */
} plotc_line;

typedef struct plotc_lines {
    const plotc_line* const* items;
    size_t count;
} plotc_lines;

typedef struct plotc_menu {
    plotc_lines options; /* None only in Yarn. Then there is nothing to choose, and the story goes on. */
    plotc_lines locked;  /* Those whose guard fails, for a game that greys them out. */
} plotc_menu;

typedef struct plotc_command {
    plotc_string id;
    plotc_string name;
    const plotc_value* arguments;
    size_t argument_count;
    plotc_strings tags;
    plotc_string text; /* The whole of a Yarn command that nothing declares. Its arguments are then its words. */
} plotc_command;

typedef struct plotc_fault {
    plotc_string message;
    plotc_string node; /* Where it happened, as a link. */
} plotc_fault;

typedef int32_t plotc_event_kind;
enum { PLOTC_LINE, PLOTC_MENU, PLOTC_COMMAND, PLOTC_FAULTED, PLOTC_ENDED };

/* Only the member that `kind` names is not null. After PLOTC_FAULTED or PLOTC_ENDED the run is over. */
typedef struct plotc_event {
    plotc_event_kind kind;
    const plotc_line* line;
    const plotc_menu* menu;
    const plotc_command* command;
    const plotc_fault* fault;
} plotc_event;

/* ---- Playing ---- */

/* One playthrough: its state, its dice and the game's functions. */
typedef struct plotc_player plotc_player;

plotc_status plotc_player_new(const plotc_bundle* bundle, uint64_t seed, plotc_player** player);
/* During one of the game's functions, this takes effect when the call that ran the function returns. */
void plotc_player_free(plotc_player* player);

/* Begins a run at `graph`, `graph.node` or a Yarn title. Variables, onces and visits carry over from earlier runs. */
plotc_status plotc_player_start(plotc_player* player, const char* link);
/* The same for a node with parameters. Those that have defaults may be left out. */
plotc_status plotc_player_start_with(plotc_player* player, const char* link, const plotc_value* arguments,
                                     size_t argument_count);

typedef struct plotc_setting {
    const char* name;
    plotc_value value;
} plotc_setting;

/* The same under a key of the game's own, which has its own locals, onces and visits in that graph. */
plotc_status plotc_player_start_keyed(plotc_player* player, const char* link, const char* key,
                                      const plotc_setting* settings, size_t setting_count);
plotc_status plotc_player_start_keyed_with(plotc_player* player, const char* link, const char* key,
                                           const plotc_setting* settings, size_t setting_count,
                                           const plotc_value* arguments, size_t argument_count);
/* Drops the run under way, as when the player walks off. */
plotc_status plotc_player_stop(plotc_player* player);
bool plotc_player_is_running(const plotc_player* player);

/* The story moves only here. Call it again once a line has been read, a command is done or an option is chosen. */
plotc_status plotc_player_next(plotc_player* player, const plotc_event** event);
/* Takes option `index`, from 0, of the last menu. */
plotc_status plotc_player_choose(plotc_player* player, size_t index);

/* Until the next menu or the end of the run, plotc_player_next() passes over lines. It still gives every command, which
 * the game should carry out at once while the player is skipping. With `only_play`, skipping also ends when the
 * innermost `Play` under way returns. */
plotc_status plotc_player_skip(plotc_player* player, bool only_play);
bool plotc_player_is_skipping(const plotc_player* player);

/* These two read a `var`, `extern` or `drive`. The second gives it as a placeholder shows it in the locale in use. */
plotc_status plotc_player_get(const plotc_player* player, const char* variable, const plotc_value** value);
plotc_status plotc_player_get_text(plotc_player* player, const char* variable, const plotc_string** text);
/* Sets a `var` or an `extern`. */
plotc_status plotc_player_set(plotc_player* player, const char* variable, const plotc_value* value);
/* Tells `drive` variables an animator's state, by Unity's `fullPathHash`. `is_known` may be null. */
plotc_status plotc_player_report_state(plotc_player* player, const char* animator, int32_t hash, bool* is_known);

/* Is told of a `var`, `extern` or `drive` that has changed, at the end of the call that changed it. The name and the
 * value are valid until it returns. It may read its player, but any call that would change that gives PLOTC_BUSY. */
typedef void (*plotc_watcher)(void* user, const char* variable, const plotc_value* value);

/* Replaces the player's watcher; null is none. */
plotc_status plotc_player_watch(plotc_player* player, plotc_watcher watcher, void* user);

typedef int32_t plotc_saliency;
enum { PLOTC_RANDOM_BEST_LEAST_RECENT, PLOTC_BEST_LEAST_RECENT, PLOTC_BEST, PLOTC_FIRST, PLOTC_RANDOM };

/* How Yarn's line and node groups pick. */
plotc_status plotc_player_set_saliency(plotc_player* player, plotc_saliency saliency);

/* ---- Barks ---- */

/* A run beside the conversation, on the same variables, visits and dice. No save holds it. */
typedef struct plotc_bark plotc_bark;

/* Leaves the run under way as it is. `key` may be null. */
plotc_status plotc_player_start_bark(plotc_player* player, const char* link, const char* key,
                                     const plotc_setting* settings, size_t setting_count, const plotc_value* arguments,
                                     size_t argument_count, plotc_bark** bark);
/* A menu is a fault. A bark of another player, or from before a load, has ended. */
plotc_status plotc_player_next_bark(plotc_player* player, plotc_bark* bark, const plotc_event** event);
/* Stops it, if it has not ended. One of the game's functions must not free the bark that calls it. */
void plotc_bark_free(plotc_bark* bark);

/* ---- The game's functions ---- */

/* One call of a function. It and the arguments are valid only until the function returns. */
typedef struct plotc_call plotc_call;

/* It must give its result with plotc_call_return() or plotc_call_fail(), and return; no longjmp may leave it. It may
 * read its player, but any call that would change that gives PLOTC_BUSY. */
typedef void (*plotc_function)(void* user, const plotc_value* arguments, size_t count, plotc_call* call);

plotc_status plotc_call_return(plotc_call* call, const plotc_value* result);
/* Ends the run with a fault that has this message. */
plotc_status plotc_call_fail(plotc_call* call, const char* message);

/* Provides a declared `function`, or with null takes it away. `user` stays yours, and must be valid for as long as the
 * function is provided. */
plotc_status plotc_player_provide(plotc_player* player, const char* name, plotc_function function, void* user);

/* ---- Languages ---- */

/* Shows the story in `locale` from now on, or in what that falls back to. `is_found`, which may be null, is false if
 * the story has nothing for that language. */
plotc_status plotc_player_set_locale(plotc_player* player, const char* locale, bool* is_found);
plotc_status plotc_player_locale(const plotc_player* player, const plotc_string** locale);
/* An earlier event of the same bundle, such as the line on screen, in the locale now in use. It runs nothing. */
plotc_status plotc_player_translate(const plotc_player* player, const plotc_event* event,
                                    const plotc_event** translated);

/* ---- Saves ---- */

typedef int32_t plotc_loss_kind;
enum {
    PLOTC_LOST_VARIABLE,
    PLOTC_LOST_INSTANCE,
    PLOTC_LOST_OVERRIDE,
    PLOTC_LOST_VISITS,
    PLOTC_LOST_ONCE,
    PLOTC_LOST_SEEN,
    PLOTC_LOST_PLACE
};

/* Something in a save that the bundle has no room for. */
typedef struct plotc_loss {
    plotc_loss_kind kind;
    plotc_string name; /* As the save has it. */
    plotc_string message;
} plotc_loss;

typedef struct plotc_loaded {
    const plotc_loss* losses;
    size_t loss_count;
    bool can_restart; /* The place was lost, so no run is under way, but its node is still there. */
} plotc_loaded;

/* The whole playthrough, as JSON. */
plotc_status plotc_player_save(const plotc_player* player, const plotc_string** json);
/* The same, but if the last event was a line, that line is given again after loading. */
plotc_status plotc_player_save_on_line(const plotc_player* player, const plotc_string** json);
/* Replaces the playthrough with a save, which an earlier bundle may have made. `loaded` may be null. */
plotc_status plotc_player_load(plotc_player* player, const char* json, size_t size, const plotc_loaded** loaded);
/* After a load that gave `can_restart`, begins a run at the top of that node. */
plotc_status plotc_player_restart(plotc_player* player);

/* Someone whom the run has brought on or moved. */
typedef struct plotc_actor {
    plotc_string name; /* Empty for the main character, whom scripts call -1. */
    bool is_created;   /* Scripts number these from 0, in order. The game has the others on stage already. */
    bool is_removed;
    plotc_string model;
    const float* position; /* Three numbers each, or null if no command has set them. */
    const float* rotation;
} plotc_actor;

typedef struct plotc_actors {
    const plotc_actor* const* items;
    size_t count;
} plotc_actors;

/* For setting the stage after a load. */
plotc_status plotc_player_actors(const plotc_player* player, const plotc_actors** actors);

#ifdef __cplusplus
}
#endif

#endif
