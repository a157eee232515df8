// What only the C API has: statuses, ownership, and functions that call back. tests/cli/runtimes.py holds the rest of
// it to Player.
#include "c_player.hpp"
#include "emit/binary.hpp"
#include "support.hpp"

#include <catch2/catch.hpp>

namespace plotc::test {
namespace {

struct CGame {
    CStory story;
    std::optional<CPlayer> player;

    CGame() {
        const Compilation compiled = compile_files({{"a.dlg", R"(enum Mood = Calm, Cross = 7
var mood = Mood.Calm
var known: set of Mood = set()
var name = "Ann"
function guess(): Mood
== start
@CreateActor: cat, Cat
@SetPosition: cat, 1|2|3
A\u{0}B
{guess()} {guess()}
* Leave
)"}});
        REQUIRE_FALSE(compiled.has_errors());
        story.load(write_binary(compiled.story.bundle));
        player.emplace(story, 0).start("a");
    }

    plotc_player* handle() { return player.value().handle(); }

    /// The event of the line that calls the function.
    static CResult<plotc_event> play_to_the_call(plotc_player* running) {
        for (int skipped = 0; skipped < 3; ++skipped) {
            result_of<plotc_event>(plotc_player_next, running);
        }
        return result_of<plotc_event>(plotc_player_next, running);
    }
};

plotc_value case_named(std::string_view name) { return {PLOTC_ENUM, 0, {}, {name.data(), name.size()}}; }

} // namespace

TEST_CASE_METHOD(CGame, "each kind of mistake has its status and its message, and leaves no result") {
    plotc_bundle* bundle = story.handle.get();
    CHECK(plotc_bundle_load("PLOTB", 5, &bundle) == PLOTC_BAD_BUNDLE);
    CHECK(bundle == nullptr);
    CHECK(plotc_player_load(handle(), "{}", 2, nullptr) == PLOTC_BAD_SAVE);
    CHECK(plotc_player_choose(handle(), 0) == PLOTC_BAD_ARGUMENT);
    CHECK(plotc_player_restart(handle()) == PLOTC_BAD_ARGUMENT);
    CHECK(plotc_player_set_saliency(handle(), 99) == PLOTC_BAD_ARGUMENT);
    CHECK(plotc_player_start_keyed(handle(), "a", "\xff", nullptr, 0) == PLOTC_BAD_ARGUMENT);
    CHECK(plotc_player_start(handle(), "nowhere") == PLOTC_BAD_ARGUMENT);
    CHECK_THAT(plotc_last_error(), Catch::Contains("`nowhere`"));
    CHECK(plotc_player_is_running(handle()));

    std::string long_name;
    while (long_name.size() < 3000) {
        long_name += "門";
    }
    CHECK(plotc_player_start(handle(), long_name.c_str()) == PLOTC_BAD_ARGUMENT);
    CHECK_THAT(plotc_last_error(), Catch::EndsWith("門"));
}

TEST_CASE_METHOD(CGame, "a null pointer is an error, and never a crash") {
    const plotc_event* event = nullptr;
    const plotc_value* value = nullptr;
    const plotc_value no_text{PLOTC_STRING, 0, {}, {nullptr, 3}};
    plotc_player* made = nullptr;
    for (const plotc_status status :
         {plotc_bundle_load(nullptr, 9, nullptr), plotc_player_new(nullptr, 0, &made), plotc_player_start(nullptr, "a"),
          plotc_player_start(handle(), nullptr), plotc_player_start_keyed(handle(), "a", "key", nullptr, 1),
          plotc_player_start_with(handle(), "a", nullptr, 1), plotc_player_next(handle(), nullptr),
          plotc_player_next(nullptr, &event), plotc_player_get(nullptr, "mood", &value),
          plotc_player_set(handle(), "mood", nullptr), plotc_player_set(handle(), "mood", &no_text),
          plotc_player_load(handle(), nullptr, 2, nullptr), plotc_player_translate(handle(), nullptr, &event),
          plotc_call_return(nullptr, nullptr), plotc_call_fail(nullptr, "no")}) {
        CHECK(status == PLOTC_BAD_ARGUMENT);
    }
    plotc_free(nullptr);
    plotc_bundle_free(nullptr);
    plotc_player_free(nullptr);
    // None of those moved the story.
    CHECK(text_of(result_of<plotc_event>(plotc_player_next, handle())->command->name) == "CreateActor");
}

TEST_CASE_METHOD(CGame, "a bundle lists its entries as links that a player can start") {
    const auto entries = result_of<plotc_strings>(plotc_bundle_entries, story.handle.get());
    REQUIRE(entries->count == 1);
    CHECK(text_of(entries->items[0]) == "a");
    CHECK(plotc_player_start(handle(), entries->items[0].data) == PLOTC_OK);
}

TEST_CASE_METHOD(CGame, "results outlive their player, and a player its bundle") {
    story.handle.reset();
    result_of<plotc_event>(plotc_player_next, handle());
    result_of<plotc_event>(plotc_player_next, handle());
    const auto line = result_of<plotc_event>(plotc_player_next, handle());
    const auto actors = result_of<plotc_actors>(plotc_player_actors, handle());
    require_ok(plotc_player_stop(handle()));
    CHECK_FALSE(plotc_player_is_running(handle()));
    player.reset();
    CHECK(text_of(line->line->text) == std::string("A\0B", 3));
    REQUIRE(actors->count == 1);
    CHECK(text_of(actors->items[0]->model) == "Cat");
    CHECK(actors->items[0]->position[2] == 3);
    CHECK(actors->items[0]->rotation == nullptr);

    const plotc_event* translated = nullptr;
    CHECK(plotc_player_translate(CGame().handle(), line.get(), &translated) == PLOTC_BAD_ARGUMENT);
}

TEST_CASE_METHOD(CGame, "an enum's case goes in by its name, and comes out with its number") {
    const plotc_value cross = case_named("Cross");
    const plotc_value unknown = case_named("Glad");
    CHECK(plotc_player_set(handle(), "mood", &cross) == PLOTC_OK);
    CHECK(plotc_player_set(handle(), "mood", &unknown) == PLOTC_BAD_ARGUMENT);
    const auto mood = result_of<plotc_value>(plotc_player_get, handle(), "mood");
    CHECK((mood->kind == PLOTC_ENUM && mood->integer == 7 && text_of(mood->text) == "Cross"));
}

TEST_CASE_METHOD(CGame, "a set goes in by its cases' names, and comes out in order with their count") {
    const auto set = [&](const char* variable, std::string_view names) {
        const plotc_value value{PLOTC_SET, 0, {}, {names.data(), names.size()}};
        return plotc_player_set(handle(), variable, &value);
    };
    CHECK(set("known", "Cross,Calm, Cross") == PLOTC_OK);
    CHECK(set("known", "Calm, Glad") == PLOTC_BAD_ARGUMENT);
    CHECK(set("name", "Calm") == PLOTC_BAD_ARGUMENT);
    const auto known = result_of<plotc_value>(plotc_player_get, handle(), "known");
    CHECK((known->kind == PLOTC_SET && known->integer == 2 && text_of(known->text) == "Calm, Cross"));
}

TEST_CASE_METHOD(CGame, "a function that gives no result, or a wrong one, ends the run with a fault") {
    const auto [function, message] = GENERATE(table<plotc_function, std::string>(
        {{[](void*, const plotc_value*, std::size_t, plotc_call*) {}, "the game's function `guess` gave no result"},
         {[](void*, const plotc_value*, std::size_t, plotc_call* call) { plotc_call_fail(call, "no luck"); },
          "no luck"},
         {[](void*, const plotc_value*, std::size_t, plotc_call* call) {
              const plotc_value unknown = case_named("Glad");
              plotc_call_return(call, &unknown);
          },
          "`Mood` has no case `Glad`"},
         {nullptr, "the game does not provide the function `guess`"}}));
    require_ok(plotc_player_provide(handle(), "guess", function, nullptr));
    const auto event = play_to_the_call(handle());
    REQUIRE(event->kind == PLOTC_FAULTED);
    CHECK(text_of(event->fault->message) == message);
    CHECK(text_of(event->fault->node) == "a");
}

TEST_CASE_METHOD(CGame, "a function may read its player, but not change or save it") {
    const auto meddle = [](void* user, const plotc_value*, std::size_t, plotc_call* call) {
        auto* own = static_cast<plotc_player*>(user);
        const plotc_event* event = nullptr;
        const plotc_string* save = nullptr;
        for (const plotc_status status :
             {plotc_player_next(own, &event), plotc_player_stop(own), plotc_player_start(own, "a"),
              plotc_player_save(own, &save), plotc_player_provide(own, "guess", nullptr, nullptr)}) {
            CHECK(status == PLOTC_BUSY);
        }
        plotc_call_return(call, result_of<plotc_value>(plotc_player_get, own, "mood").get());
    };
    require_ok(plotc_player_provide(handle(), "guess", meddle, handle()));
    CHECK(text_of(play_to_the_call(handle())->line->text) == "Calm Calm");
}

TEST_CASE_METHOD(CGame, "a function may free its player, and is then not called again") {
    struct Doomed {
        plotc_player* player = nullptr;
        int calls = 0;
    } doomed;
    const auto free_it = [](void* user, const plotc_value*, std::size_t, plotc_call* call) {
        const plotc_value calm = case_named("Calm");
        ++static_cast<Doomed*>(user)->calls;
        plotc_player_free(static_cast<Doomed*>(user)->player);
        plotc_call_return(call, &calm);
    };
    require_ok(plotc_player_new(story.handle.get(), 0, &doomed.player));
    require_ok(plotc_player_provide(doomed.player, "guess", free_it, &doomed));
    require_ok(plotc_player_start(doomed.player, "a"));
    CHECK(play_to_the_call(doomed.player)->kind == PLOTC_FAULTED);
    CHECK(doomed.calls == 1);
}

TEST_CASE_METHOD(CGame, "an exception from a function written in C++ does not cross the API") {
    require_ok(plotc_player_provide(
        handle(), "guess", [](void*, const plotc_value*, std::size_t, plotc_call*) { throw std::bad_cast(); },
        nullptr));
    CHECK_THROWS_WITH(play_to_the_call(handle()), std::bad_cast().what());
    CHECK(plotc_player_start(handle(), "a") == PLOTC_OK);
}

} // namespace plotc::test
