// A story is valid by construction: links lead forward, except from a `[once]` option; every number that is stored is
// clamped; and a cutscene removes the actor that it creates.
#include "random_story.hpp"

#include "story_dice.hpp"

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
)dlg";

constexpr std::string_view plain_declarations = "function count(item: string, least: int): int\n";

constexpr std::string_view varied_declarations = R"dlg(function tally(item: string, least: int): int
enum Clue = Knife, Letter, Footprint, Ash
var found: set of Clue = set()
var lead: Clue = Letter
extern bag: set of Clue
let damning = set(Knife, Letter)
let cost(base: int, off: int 0..9 = 1) = base - off
let twice(sum: int) = cost(sum) + cost(sum, 0)
let lacks(clue: Clue, besides: set of Clue = set()) = clue not in found + besides
let hail(name: string): text = "{cycle: Hi | Ho}, {name}{if brave: !}"
let weather: text = "{shuffle: rain | sun | {sequence: fog | more fog}}"
npc Crow "{sequence: A crow | The crow}"
command Note(expose clues: set of Clue)
function spotted(among: set of Clue): set of Clue
)dlg";

constexpr std::string_view varied_chest_head = R"dlg(param holds: set of Clue = set(Ash)
local taken: set of Clue = set()
)dlg";

constexpr std::string_view varied_chest_end = R"dlg(~ taken += holds
@Note: {taken} #id:noted
~ shuffle
? {cycle: Dust | Cobwebs}.
? [if Knife in taken] A glint.
? Nothing {shuffle: at all | whatever | more}.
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

/// Writes `scene<index>.dlg`, whose nodes are `n0`, `n1` and so on. Each starts with a line, for options to link to.
class SceneWriter {
  public:
    SceneWriter(StoryDice& dice, int index, int scenes)
        : dice_(dice), index_(index), scenes_(scenes), nodes_(dice.between(1, 4)),
          step_(dice.pick({"    ", "  ", "\t"})) {
        for (int node = 0; node < nodes_; ++node) {
            // Other scenes and the game go to the first node, and give it nothing.
            takes_.push_back(dice.is_varied() ? static_cast<Takes>(dice.between(0, node == 0 ? 1 : 3))
                                              : Takes::Nothing);
        }
    }

    std::string write() {
        for (node_ = 0; node_ < nodes_; ++node_) {
            dice_.scope = takes(node_);
            const std::string tags = dice_.scope >= Takes::Values
                                         ? ""
                                         : dice_.pick({"", "", " #entry", " #entry:once", " #pos:10,-20", " #chapter"});
            line(0, in_order({"==", dice_.space(), "n", std::to_string(node_), parameters(), tags}));
            if (index_ == 0 && node_ == 0) {
                line(0, "It begins. #id:opening");
            } else {
                line(0, in_order({guard(4), dice_.pick({"Hero: ", ""}), dice_.prose(), line_tags()}));
            }
            block(0, dice_.between(1, 5));
        }
        dice_.scope = Takes::Nothing;
        return text_;
    }

  private:
    static constexpr int deepest = 3;

    Takes takes(int node) const { return takes_.at(static_cast<std::size_t>(node)); }

    std::string parameters() const {
        if (dice_.scope <= Takes::Optional) {
            return dice_.scope == Takes::Nothing ? "" : "(n: int 0..99 = 1)";
        }
        return in_order({"(n: int 0..99, word: string, ", dice_.scope == Takes::Link ? "then: link, " : "",
                         "hints: set of Clue = set(Knife), words: text = \"hush\", who: actor = Gate)"});
    }

    /// A link that is an argument leads on from the node that is given it.
    std::string node_link(int node) {
        std::string onward;
        if (takes(node) == Takes::Link) {
            onward = node + 1 < nodes_ && takes(node + 1) <= Takes::Optional
                         ? "n" + std::to_string(node + 1)
                         : dice_.pick({"END", "RETURN", "big", "huge.empty"});
        }
        return in_order({"n", std::to_string(node), dice_.arguments(takes(node), onward)});
    }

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
        if (dice_.varies(10)) {
            return in_order({dice_.one_in(2) ? "Crow: " : "Guard ({cycle: low | loud}): ", dice_.prose(), line_tags()});
        }
        return in_order({dice_.pick({"", "", "Hero: ", "Guard: ", "Guard (low, {mood}):  ", "Mr. O'Neil : ",
                                     "老板（笑）：", "???: ", "Npc: "}),
                         dice_.prose(), line_tags()});
    }

    /// A later node of this file or of another, or nothing if there is none.
    std::string later_node() {
        if (node_ + 1 < nodes_ && !dice_.one_in(3)) {
            return node_link(dice_.between(node_ + 1, nodes_ - 1));
        }
        return index_ + 1 < scenes_
                   ? in_order({"scene", dice_.digits(index_ + 1, scenes_ - 1), dice_.pick({"", ".n0"})})
                   : "";
    }

    std::string callee() {
        if (dice_.scope == Takes::Link && dice_.one_in(2)) {
            return "{then}";
        }
        const std::string node = later_node();
        return node.empty() || dice_.one_in(2) ? dice_.pick({"arrival", "chest", "big", "huge", "huge.empty"}) : node;
    }

    std::string simple() {
        if (dice_.scope >= Takes::Values && dice_.one_in(12)) {
            return "@Feel: {who}, Sad";
        }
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
                line(depth, in_order({"* ", dice_.is_varied() ? guard(2) : "", "->", dice_.gap(), target}));
            } else if (dice_.one_in(8)) {
                line(depth, "* [once] " + dice_.prose());
                line(depth + 1, "-> " + node_link(dice_.between(0, node_)));
            } else {
                line(depth,
                     in_order({"*", dice_.space(), guard(3), dice_.pick({"Hero: ", ""}), dice_.prose(), line_tags()}));
                maybe_block(depth + 1);
            }
        }
        close_group(depth, "*");
    }

    void random_group(int depth) {
        if (dice_.is_varied() && !dice_.one_in(4)) {
            line(depth, dice_.pick({"~ shuffle", "~ cycle", "~ sequence"}));
        }
        for (int replies = dice_.between(1, dice_.is_varied() ? 4 : 3); replies > 0; --replies) {
            if (const std::string target = later_node(); !target.empty() && dice_.one_in(6)) {
                line(depth, in_order({"? ", dice_.is_varied() ? guard(2) : "", "-> ", target}));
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
    std::vector<Takes> takes_;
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
    if (dice.varies(2)) {
        text += in_order({"Play: crowd.cheer(", dice.digits(0, 9), ")\n"});
    }
    return text + "RemoveActor:rider\n";
}

std::string random_instances(StoryDice& dice) {
    return in_order(
        {"instance big = chest\n    coins = ", dice.digits(1, 500),
         "\n    3f2b8c1e-77aa-4c10-9d5e-0b6f1a2c4d88.clip = \"fanfare\"\ninstance huge = big\n    ",
         dice.pick({"coins = price * 10", "label = \"A coffer\"", "3f2b8c1e-77aa-4c10-9d5e-0b6f1a2c4d88.volume = 0.5"}),
         dice.is_varied() ? dice.pick({"\n    holds = damning\n", "\n    noted.clues = set(Ash, Knife)\n"}) : "\n"});
}

} // namespace

Files random_story(std::uint64_t seed, StoryKind kind) {
    StoryDice dice(seed, kind);
    const bool is_varied = dice.is_varied();
    Files files{{"game.dlg", in_order({story_declarations, is_varied ? varied_declarations : plain_declarations})},
                {"chest.dlg",
                 is_varied ? in_order({varied_chest_head, story_chest, varied_chest_end}) : std::string(story_chest)},
                {"arrival.plot", random_cutscene(dice)},
                {"instances.dlg", random_instances(dice)}};
    if (is_varied) {
        files.emplace_back("crowd.dlg", "== start\nA hush.\n== cheer(times: int)\n{times} {cycle: cheers | boos}.\n");
    }
    const int scenes = dice.between(1, 4);
    for (int index = 0; index < scenes; ++index) {
        files.emplace_back("scene" + std::to_string(index) + ".dlg", SceneWriter(dice, index, scenes).write());
    }
    std::ranges::sort(files);
    return files;
}

Files parity_story(std::uint64_t seed) {
    constexpr std::array kinds{StoryKind::Plain, StoryKind::Varied, StoryKind::Faulty, StoryKind::Varied};
    return seed % 7 == 6 ? random_yarn_story(seed) : random_story(seed, kinds.at(seed % kinds.size()));
}

} // namespace plotc::test
