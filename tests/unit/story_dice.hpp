// The expressions and words of a random story. Pieces are joined from braced lists, because those are evaluated in
// order and the operands of `+` are not.
#pragma once

#include "plotc/player.hpp"
#include "random_story.hpp"

namespace plotc::test {

inline std::string in_order(std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) {
        text += piece;
    }
    return text;
}

/// The parameters of a node. Each has those of the one before.
enum class Takes : std::uint8_t { Nothing, Optional, Values, Link };

class StoryDice {
  public:
    explicit StoryDice(std::uint64_t seed, StoryKind kind) : dice_(seed), kind_(kind) {}

    /// What the node that is being written takes, and so what expressions may read.
    Takes scope = Takes::Nothing;

    bool is_varied() const { return kind_ != StoryKind::Plain; }
    /// These roll no dice for a kind that cannot say yes, so that one kind's stories do not change with another's.
    bool varies(int one_of) { return is_varied() && one_in(one_of); }
    bool faults(int one_of) { return kind_ == StoryKind::Faulty && one_in(one_of); }

    int between(int low, int high) { return dice_.between(low, high); }
    bool one_in(int count) { return between(1, count) == 1; }
    std::string digits(int low, int high) { return std::to_string(between(low, high)); }
    std::string pick(std::initializer_list<std::string_view> choices) {
        return std::string(*(choices.begin() + dice_.next() % choices.size()));
    }
    std::string gap() { return pick({" ", " ", " ", "", "  ", "\t"}); }
    std::string space() { return pick({" ", " ", " ", "  ", "\t", "\u00A0"}); }

    std::string integer(int depth) {
        if (varies(4)) {
            return varied_integer(depth);
        }
        switch (between(0, depth > 0 ? 5 : 1)) {
        case 0: return digits(0, 20);
        case 1:
            return pick({"gold", "debt", "hour", "price", "big.left", "visits(scene0)",
                         is_varied() ? "tally(\"egg\", 2)" : "count(\"egg\", 2)"});
        case 2: return in_order({integer(depth - 1), gap(), pick({"+", "-", "*"}), " ", integer(0)});
        case 3: return in_order({"(", integer(depth - 1), ") ", pick({"/", "%"}), gap(), digits(1, 7)});
        case 4: return in_order({pick({"min(", "max("}), integer(depth - 1), ",", gap(), integer(0), ")"});
        default: return pick({"random(1, 6)", "abs(debt)", "round(heat)", "floor(heat * 3)", "ceil(heat)", "(-gold)"});
        }
    }

    std::string condition(int depth) {
        if (varies(4)) {
            return varied_condition(depth);
        }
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
        while (varies(3)) {
            text += " " + varied_words(2);
        }
        return one_in(12) ? in_order({text, " ", forms(1)}) : text;
    }

    std::string assignment() {
        if (varies(2)) {
            return varied_assignment();
        }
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
        if (varies(4)) {
            return one_in(2) ? in_order({"Note: {", clues(1), "}"}) : in_order({"Toast: \"", varying(1), "\""});
        }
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

    /// A set of `Clue`.
    std::string clues(int depth);
    /// An `{if ...}`, or one of the forms that move on.
    std::string varying(int depth);
    /// In brackets, or nothing if all are left out. `link` is for a node that takes one.
    std::string arguments(Takes takes, const std::string& link);

  private:
    std::string clue();
    std::string varied_integer(int depth);
    std::string varied_condition(int depth);
    std::string varied_words(int depth);
    std::string varied_assignment();

    SplitMix64 dice_;
    StoryKind kind_;
};

} // namespace plotc::test
