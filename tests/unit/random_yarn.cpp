// A random story in Yarn. Its nodes are `N0`, `N1` and so on, and links lead forward.
#include "story_dice.hpp"

namespace plotc::test {
namespace {

constexpr std::string_view yarn_story_game = R"dlg(let weather: text = "{shuffle: rain | sun | fog}"
var whole = 0
function luck(): float
)dlg";

constexpr std::string_view yarn_story_head = R"yarn(<<enum Size>>
<<case Small = 1>>
<<case Large = 5>>
<<endenum>>
<<declare $a = 2.5>>
<<declare $b = 3>>
<<declare $word = "7">>
<<declare $last = "Last">>
<<declare $sure = true>>
<<declare $size = Size.Small>>
)yarn";

constexpr std::string_view yarn_story_end = R"yarn(title: Last
when: $a > 0
---
Above.
===
title: Last
when: always
---
Below.
===
)yarn";

class YarnStoryWriter {
  public:
    explicit YarnStoryWriter(std::uint64_t seed) : dice_(seed, StoryKind::Plain), nodes_(dice_.between(2, 4)) {}

    std::string write() {
        for (node_ = 0; node_ < nodes_; ++node_) {
            text_ += in_order({"title: N", std::to_string(node_), "\n---\n", node_ == 0 ? yarn_story_head : ""});
            block("", dice_.between(4, 8));
            text_ += dice_.pick({"<<jump {$last}>>\n===\n", "<<stop>>\n===\n", "===\n"});
        }
        return in_order({text_, yarn_story_end});
    }

  private:
    std::string number(int depth) {
        switch (between_leaves_and(depth, 4)) {
        case 0: return dice_.pick({"$a", "$b"});
        case 1:
            return dice_.pick({"1.5", "random()", "dice(6)", "random_range(1, 9)", "visited_count($last)", "-$a",
                               "number($word)", "number($size)", "round_places($a, 1)", "luck()"});
        case 2:
            return in_order({dice_.pick({"round(", "floor(", "ceil(", "inc(", "dec(", "decimal(", "int("}),
                             dice_.pick({"$a * ", "$b + "}), number(depth - 1), ")"});
        case 3: return in_order({dice_.pick({"min($a, ", "max($b, "}), number(depth - 1), ")"});
        default: return in_order({"($a", dice_.pick({" + ", " - ", " * ", " / ", " % "}), number(depth - 1), ")"});
        }
    }

    std::string condition(int depth) {
        switch (between_leaves_and(depth, 2)) {
        case 0: return in_order({"$b", dice_.pick({" < ", " <= ", " > ", " >= ", " == "}), number(1)});
        case 1: return dice_.pick({"$sure", "not $sure", "bool($a)", "has_any_content($last)", "$size == .Large"});
        default: return in_order({"(", condition(0), dice_.pick({" and ", " or ", " xor "}), "dice(2) > 1)"});
        }
    }

    int between_leaves_and(int depth, int last) { return dice_.between(0, depth > 0 ? last : 1); }

    std::string words() {
        return in_order(
            {dice_.pick({"", "Ann: "}), "well {", number(2), "} ",
             dice_.pick({"{$size}", "[b]{string($a)}[/b]", "{format(\"{0:F1}\", $a)}", "{$weather}", "so"})});
    }

    std::string simple() {
        switch (dice_.between(0, 6)) {
        case 0: return in_order({"<<set ", dice_.pick({"$a", "$b"}), " = ", number(2), ">>"});
        case 1: return dice_.one_in(2) ? in_order({"<<set $sure = ", condition(1), ">>"}) : "<<set $size = .Large>>";
        case 2: return dice_.pick({"<<set $whole = $a>>", "<<wave {$b} hands>>", "<<call luck()>>"});
        case 3:
            return node_ + 1 < nodes_ ? in_order({"<<detour N", dice_.digits(node_ + 1, nodes_ - 1), ">>"}) : words();
        default: return words();
        }
    }

    void block(const std::string& indent, int statements) {
        for (; statements > 0; --statements) {
            const int kind = indent.empty() ? dice_.between(0, 4) : -1;
            if (kind == 0) {
                text_ += in_order({"<<if ", condition(1), ">>\n", simple(), "\n<<else>>\n", simple(), "\n<<endif>>\n"});
            }
            for (int members = kind == 1 || kind == 2 ? dice_.between(1, 3) : 0; members > 0; --members) {
                text_ += in_order(
                    {kind == 1 ? "-> " : "=> ", words(),
                     dice_.one_in(2) ? in_order({" <<if ", condition(1), ">>"}) : dice_.pick({"", " <<once>>"}), "\n"});
                block("    ", dice_.between(0, 2));
            }
            text_ += in_order({indent, simple(), "\n"});
        }
    }

    StoryDice dice_;
    int nodes_;
    int node_ = 0;
    std::string text_;
};

} // namespace

Files random_yarn_story(std::uint64_t seed) {
    return {{"game.dlg", std::string(yarn_story_game)}, {"story.yarn", YarnStoryWriter(seed).write()}};
}

} // namespace plotc::test
