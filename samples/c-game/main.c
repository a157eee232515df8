/* The game of samples/game, through the C API: `plotc build samples/game/story -o story.plotb`, then
 * `game story.plotb`. */
#include <plotc/plotc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(plotc_status status) {
    if (status != PLOTC_OK) {
        fprintf(stderr, "%s\n", plotc_last_error());
        exit(2);
    }
}

static plotc_bundle* load(const char* path) {
    FILE* file = fopen(path, "rb");
    const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char* bytes = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (bytes == NULL) {
        perror(path);
        exit(2);
    }
    plotc_bundle* bundle = NULL;
    const plotc_status status = plotc_bundle_load(bytes, fread(bytes, 1, (size_t)size, file), &bundle);
    free(bytes);
    fclose(file);
    require(status);
    return bundle;
}

static void is_stocked(void* stock, const plotc_value* arguments, size_t count, plotc_call* call) {
    const plotc_value result = {.kind = PLOTC_BOOL,
                                .integer = count == 1 && strcmp(arguments[0].text.data, stock) == 0};
    plotc_call_return(call, &result);
}

/* A locked option is shown, with no number, only if the writer asks for that and it may yet open. */
static void show_locked(const plotc_line* option) {
    for (size_t i = 0; i < option->tags.count && !option->spent; ++i) {
        if (strcmp(option->tags.items[i].data, "locked") == 0) {
            printf("-  %s (locked)\n", option->text.data);
            return;
        }
    }
}

/* Gives false once there is no more input. */
static bool ask(plotc_player* player, const plotc_menu* menu) {
    const plotc_lines* options = &menu->options;
    for (size_t open = 0, locked = 0; open < options->count || locked < menu->locked.count;) {
        if (open < options->count && options->items[open]->position == open + locked) {
            printf("%zu) %s\n", open + 1, options->items[open]->text.data);
            ++open;
        } else {
            show_locked(menu->locked.items[locked++]);
        }
    }
    char answer[32];
    while (fgets(answer, sizeof answer, stdin) != NULL) {
        if (plotc_player_choose(player, strtoul(answer, NULL, 10) - 1) == PLOTC_OK) {
            return true;
        }
        printf("Type a number from 1 to %zu.\n", options->count);
    }
    return false;
}

/* Gives whether the story goes on. */
static bool show(plotc_player* player, const plotc_event* event) {
    switch (event->kind) {
    case PLOTC_LINE:
        printf("%s%s%s\n", event->line->shown_name.data, event->line->speaker != NULL ? ": " : "",
               event->line->text.data);
        return true;
    case PLOTC_MENU: return event->menu->options.count == 0 || ask(player, event->menu);
    case PLOTC_COMMAND: printf("(%s)\n", event->command->name.data); return true;
    case PLOTC_FAULTED: fprintf(stderr, "%s: %s\n", event->fault->node.data, event->fault->message.data); return false;
    default: return false;
    }
}

int main(int count, char** arguments) {
    if (count != 2) {
        fprintf(stderr, "Usage: %s BUNDLE\n", arguments[0]);
        return 2;
    }
    plotc_bundle* bundle = load(arguments[1]);
    plotc_player* player = NULL;
    char stock[] = "tea";
    require(plotc_player_new(bundle, 42, &player));
    plotc_bundle_free(bundle);
    require(plotc_player_provide(player, "is_stocked", is_stocked, stock));
    require(plotc_player_start(player, "machine"));

    for (bool goes_on = true; goes_on;) {
        const plotc_event* event = NULL;
        require(plotc_player_next(player, &event));
        goes_on = show(player, event);
        plotc_free(event);
    }
    const plotc_value* coins = NULL;
    require(plotc_player_get(player, "coins", &coins));
    printf("Coins left: %d\n", (int)coins->integer);
    plotc_free(coins);
    plotc_player_free(player);
    return 0;
}
