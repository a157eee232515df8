// A story is valid by construction: links lead forward, except from a `[once]` option; every number that is stored is
// clamped; and a cutscene removes the actor that it creates. Pieces are joined from braced lists, because those are
// evaluated in order and the operands of `+` are not.
#include "random_story.hpp"

#include "plotc/player.hpp"

#include <algorithm>

namespace plotc::test {
namespace {

constexpr std::string_view story_declarations = R"dlg(// Shared by every scene.
player Hero
npc Guard "Guard of {town}"
npc Mr. O'Neil
npc 老板
npc "???"
enum Mood = Calm, Angry = 5, Sad
var gold: int 0..99 = 12
var debt = -3
var heat: float = 0.5
var brave = false
var town = "Ur"
var title: text = "the Bold"
var mood: Mood = Calm
var flat: vec2 = vec2(1, 2)
var spot: vec3 = vec3(0, 1.5, -2)
extern hour: int 0..23
let price = 2 * 3 + 1
let night = hour >= 21 or hour < 6
actor Gate
animator Body
    Base Layer
        Idle
        Moving
            Run
drive stance: Mood by Body
    Base Layer.Moving = Angry
    else = Calm
command Give(amount: int, loud: bool = false)
command Sound(expose clip: string, expose volume: float 0..1 = 1)
command Toast(words: text)
command Feel(who: actor, mood: Mood, at: vec2 = vec2(0, 0))
command Animate(state: state of Body)
function has(item: string): bool
function count(item: string, least: int): int
)dlg";

constexpr std::string_view story_chest = R"dlg(param coins: int 1..500 = 20
param label: text = "A chest"
local left = coins
== open
[once]
    @Sound: creak #id:3f2b8c1e-77aa-4c10-9d5e-0b6f1a2c4d88
    {label} holds {left} coins.
    ~ left = 0
[else] -> empty
== empty
It was empty {visits(empty)} times before.
)dlg";

std::string in_order(std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) {
        text += piece;
    }
    return text;
}

class StoryDice {
  public:
    explicit StoryDice(std::uint64_t seed) : dice_(seed) {}

    int between(int low, int high) { return dice_.between(low, high); }
    bool one_in(int count) { return between(1, count) == 1; }
    std::string digits(int low, int high) { return std::to_string(between(low, high)); }
    std::string pick(std::initializer_list<std::string_view> choices) {
        return std::string(*(choices.begin() + dice_.next() % choices.size()));
    }
    std::string gap() { return pick({" ", " ", " ", "", "  ", "\t"}); }
    std::string space() { return pick({" ", " ", " ", "  ", "\t", "\u00A0"}); }

    std::string integer(int depth) {
        switch (between(0, depth > 0 ? 5 : 1)) {
        case 0: return digits(0, 20);
        case 1: return pick({"gold", "debt", "hour", "price", "big.left", "visits(scene0)", "count(\"egg\", 2)"});
        case 2: return in_order({integer(depth - 1), gap(), pick({"+", "-", "*"}), " ", integer(0)});
        case 3: return in_order({"(", integer(depth - 1), ") ", pick({"/", "%"}), gap(), digits(1, 7)});
        case 4: return in_order({pick({"min(", "max("}), integer(depth - 1), ",", gap(), integer(0), ")"});
        default: return pick({"random(1, 6)", "abs(debt)", "round(heat)", "floor(heat * 3)", "ceil(heat)", "(-gold)"});
        }
    }

    std::string condition(int depth) {
        switch (between(0, depth > 0 ? 3 : 1)) {
        case 0:
            return pick({"brave", "night", "has(\"key // ]\")", "mood == Calm", "mood != Mood.Sad", "stance == Calm",
                         "heat < 2.5", "town == \"Ur\"", "seen(opening)"});
        case 1: return in_order({integer(1), gap(), pick({"<", "<=", ">", ">=", "==", "!="}), gap(), integer(0)});
        case 2: return in_order({"not (", condition(depth - 1), ")"});
        default: return in_order({condition(depth - 1), pick({" and ", " or "}), condition(depth - 1)});
        }
    }

    std::string forms(int depth) {
        const auto form = [&](std::string_view key) {
            return in_order({gap(), std::string(key), gap(), "{",
                             depth > 0 && one_in(3)
                                 ? forms(depth - 1)
                                 : pick({"", "# of them", "it's #1: {gold} // or \\#", "\\{{title}\\}"}),
                             "}"});
        };
        switch (between(0, 3)) {
        case 0:
            return in_order({"{", integer(1), ",", gap(), "plural,", pick({"", " offset:1 "}), form("=0"), form("one"),
                             form("other"), "}"});
        case 1:
            return in_order(
                {"{debt, selectordinal,", form("one"), form("two"), form("few"), form("other"), gap(), "}"});
        case 2: return in_order({"{heat, plural,", form("=0.5"), form("one"), form("other"), "}"});
        default:
            return in_order(
                {one_in(2) ? in_order({"{mood, select,", form("Angry")}) : in_order({"{brave, select,", form("true")}),
                 form("other"), "}"});
        }
    }

    std::string prose() {
        std::string text = pick({"well", "so", "the rain stops", "*sighs*", "???", "<b>no</b>", "你好", "да"});
        for (int words = between(0, 4); words > 0; --words) {
            text += one_in(6) ? in_order({" {", gap(), integer(2), gap(), "}"})
                              : in_order({" ", pick({"we're #1",     "https://x.example/a",
                                                     "at 10:30",     "[b]bold[/b]",
                                                     "🦉",         "\"quoted\"",
                                                     "\\{braces\\}", "a\\nb",
                                                     "\\u{41}",      "C:\\dir",
                                                     "\\#hash",      "100%",
                                                     "e\u0301",      "{heat}",
                                                     "{mood}",       "{title}",
                                                     "{brave}",      "{spot}",
                                                     "{flat}",       "{town + \"!\"}",
                                                     "and",          "then"})});
        }
        return one_in(12) ? in_order({text, " ", forms(1)}) : text;
    }

    std::string assignment() {
        switch (between(0, 3)) {
        case 0: return in_order({"gold", gap(), "=", gap(), "clamp(", integer(2), ", 0, 99)"});
        case 1: return in_order({"debt ", pick({"+=", "-="}), gap(), digits(0, 3)});
        case 2: return "brave = " + condition(1);
        default:
            return pick({"mood = Angry", "mood = Mood.Sad", "heat = heat / 3 + 0.1", "town = \"Uruk\"",
                         "title = \"the Late\"", "spot = vec3(heat, gold, 1)", "flat = vec2(2, heat)"});
        }
    }

    std::string command() {
        switch (between(0, 3)) {
        case 0: return in_order({"Give:", gap(), "{", integer(2), "}", pick({"", ", true", ",{night}"})});
        case 1:
            return in_order({"Sound:", gap(), pick({"creak", "\"a, b: c\"", "step {gold}"}), pick({"", " , 0.25"})});
        case 2: return in_order({"SetPosition:Gate,", gap(), digits(-9, 9), gap(), "|", gap(), "0.5|", digits(0, 9)});
        default:
            return pick({"Await", "Delay: 1.5", "Toast: \"Saved, {title}\"", "Toast: Well done", "Feel: -1, Angry",
                         "Feel: Gate, {mood}, 1|2", "Animate: Run", "SetRotation: Gate, {spot}, 90"});
        }
    }

  private:
    SplitMix64 dice_;
};

/// Writes `scene<index>.dlg`, whose nodes are `n0`, `n1` and so on. Each starts with a line, for options to link to.
class SceneWriter {
  public:
    SceneWriter(StoryDice& dice, int index, int scenes)
        : dice_(dice), index_(index), scenes_(scenes), nodes_(dice.between(1, 4)),
          step_(dice.pick({"    ", "  ", "\t"})) {}

    std::string write() {
        for (node_ = 0; node_ < nodes_; ++node_) {
            const std::string tags = dice_.pick({"", "", " #entry", " #entry:once", " #pos:10,-20", " #chapter"});
            line(0, in_order({"==", dice_.space(), "n", std::to_string(node_), tags}));
            if (index_ == 0 && node_ == 0) {
                line(0, "It begins. #id:opening");
            } else {
                line(0, in_order({guard(4), dice_.pick({"Hero: ", ""}), dice_.prose(), line_tags()}));
            }
            block(0, dice_.between(1, 5));
        }
        return text_;
    }

  private:
    static constexpr int deepest = 3;

    void line(int depth, const std::string& content) {
        text_ += dice_.one_in(8) ? dice_.pick({"\n", "   \n", "// a note\n", "      // an indented note\n"}) : "";
        for (int level = 0; level < depth; ++level) {
            text_ += step_;
        }
        text_ += content + (dice_.one_in(8) ? dice_.pick({" ", "\t", " // why {", "  //#id:no"}) : "") + "\n";
    }

    std::string line_tags() {
        const std::string id = in_order({" #id:s", std::to_string(index_), "-", std::to_string(++ids_)});
        return in_order({dice_.one_in(5) ? id : "", dice_.one_in(5) ? dice_.pick({" #loud", "  #a #cam:2"}) : ""});
    }

    std::string guard(int rarity) {
        if (!dice_.one_in(rarity)) {
            return "";
        }
        return dice_.one_in(3) ? "[once] "
                               : in_order({dice_.pick({"[if ", "[if ", "[once if "}), dice_.condition(2), "] "});
    }

    std::string speech() {
        return in_order({dice_.pick({"", "", "Hero: ", "Guard: ", "Guard (low, {mood}):  ", "Mr. O'Neil : ",
                                     "老板（笑）：", "???: ", "Npc: "}),
                         dice_.prose(), line_tags()});
    }

    /// A later node of this file or of another, or nothing if there is none.
    std::string later_node() {
        if (node_ + 1 < nodes_ && !dice_.one_in(3)) {
            return "n" + dice_.digits(node_ + 1, nodes_ - 1);
        }
        return index_ + 1 < scenes_
                   ? in_order({"scene", dice_.digits(index_ + 1, scenes_ - 1), dice_.pick({"", ".n0"})})
                   : "";
    }

    std::string callee() {
        const std::string node = later_node();
        return node.empty() || dice_.one_in(2) ? dice_.pick({"arrival", "chest", "big", "huge", "huge.empty"}) : node;
    }

    std::string simple() {
        switch (dice_.between(0, 6)) {
        case 0: return in_order({"~", dice_.space(), dice_.assignment()});
        case 1: return in_order({"@", dice_.command(), line_tags()});
        case 2: return in_order({"@Play:", dice_.gap(), callee()});
        default: return speech();
        }
    }

    void maybe_block(int depth) {
        if (!dice_.one_in(3)) {
            block(depth, dice_.between(1, 3));
        }
    }

    void menu(int depth) {
        for (int options = dice_.between(1, 4); options > 0; --options) {
            if (const std::string target = later_node(); !target.empty() && dice_.one_in(4)) {
                line(depth, in_order({"* ->", dice_.gap(), target}));
            } else if (dice_.one_in(8)) {
                line(depth, "* [once] " + dice_.prose());
                line(depth + 1, "-> n" + dice_.digits(0, node_));
            } else {
                line(depth,
                     in_order({"*", dice_.space(), guard(3), dice_.pick({"Hero: ", ""}), dice_.prose(), line_tags()}));
                maybe_block(depth + 1);
            }
        }
        close_group(depth, "*");
    }

    void random_group(int depth) {
        for (int replies = dice_.between(1, 3); replies > 0; --replies) {
            if (const std::string target = later_node(); !target.empty() && dice_.one_in(6)) {
                line(depth, "? -> " + target);
            } else {
                line(depth, in_order({"?", dice_.space(), guard(3), simple()}));
                maybe_block(depth + 1);
            }
        }
        close_group(depth, "?");
    }

    void close_group(int depth, const std::string& sigil) {
        const bool has_fallback = dice_.one_in(4);
        if (has_fallback) {
            guarded(depth, sigil + " [else]");
        }
        line(depth, has_fallback || dice_.one_in(2) ? "-" : speech());
    }

    void guarded(int depth, const std::string& head) {
        if (dice_.one_in(2)) {
            line(depth, head + " " + simple());
        } else {
            line(depth, head);
            block(depth + 1, dice_.between(1, 2));
        }
    }

    void branches(int depth) {
        guarded(depth, guard(1));
        while (dice_.one_in(3)) {
            guarded(depth, "[elif " + dice_.condition(1) + "]");
        }
        if (dice_.one_in(2)) {
            guarded(depth, "[else]");
        }
    }

    void block(int depth, int statements) {
        for (; statements > 0; --statements) {
            switch (depth < deepest ? dice_.between(0, 5 + depth * 4) : -1) {
            case 0: menu(depth); break;
            case 1: random_group(depth); break;
            case 2: branches(depth); break;
            default: line(depth, simple());
            }
        }
        if (dice_.one_in(2 + depth * 3)) {
            line(depth, in_order({"->", dice_.gap(), dice_.one_in(4) ? dice_.pick({"END", "RETURN"}) : callee()}));
        }
    }

    StoryDice& dice_;
    int index_;
    int scenes_;
    int nodes_;
    std::string step_;
    int node_ = 0;
    int ids_ = 0;
    std::string text_;
};

std::string random_cutscene(StoryDice& dice) {
    std::string text = "CreateActor:rider,Knight\n";
    for (int lines = dice.between(0, 5); lines > 0; --lines) {
        text += dice.one_in(3) ? in_order({"SetPosition:rider,0|0|", dice.digits(0, 9), ",2\nAwait\n"})
                               : dice.command() + "\n";
    }
    return text + "RemoveActor:rider\n";
}

std::string random_instances(StoryDice& dice) {
    return in_order(
        {"instance big = chest\n    coins = ", dice.digits(1, 500),
         "\n    3f2b8c1e-77aa-4c10-9d5e-0b6f1a2c4d88.clip = \"fanfare\"\ninstance huge = big\n    ",
         dice.pick({"coins = price * 10", "label = \"A coffer\"", "3f2b8c1e-77aa-4c10-9d5e-0b6f1a2c4d88.volume = 0.5"}),
         "\n"});
}

} // namespace

Files random_story(std::uint64_t seed) {
    StoryDice dice(seed);
    Files files{{"game.dlg", std::string(story_declarations)},
                {"chest.dlg", std::string(story_chest)},
                {"arrival.plot", random_cutscene(dice)},
                {"instances.dlg", random_instances(dice)}};
    const int scenes = dice.between(1, 4);
    for (int index = 0; index < scenes; ++index) {
        files.emplace_back("scene" + std::to_string(index) + ".dlg", SceneWriter(dice, index, scenes).write());
    }
    std::ranges::sort(files);
    return files;
}

} // namespace plotc::test
