// Sets, varying text and parameters in a random story. No piece holds a double quote, so any may stand in a string.
#include "story_dice.hpp"

namespace plotc::test {

std::string StoryDice::clue() { return pick({"Knife", "Letter", "Clue.Footprint", "Ash", "lead"}); }

std::string StoryDice::clues(int depth) {
    switch (between(0, depth > 0 ? 5 : 2)) {
    case 0: return scope >= Takes::Values ? "hints" : "found";
    case 1: return pick({"found", "bag", "damning", "big.taken", "spotted(found)"});
    case 2: return in_order({"set(", clue(), one_in(2) ? "" : in_order({",", gap(), clue()}), ")"});
    case 3: return in_order({"(", clues(depth - 1), pick({" + ", " - "}), clue(), ")"});
    case 4: return in_order({"(lead + ", clues(depth - 1), ")"});
    default: return in_order({"(", clues(depth - 1), pick({" + ", " - "}), one_in(4) ? "set()" : clues(0), ")"});
    }
}

std::string StoryDice::varied_integer(int depth) {
    if (faults(12)) {
        return pick({"(10 / hour)", "(7 % count(found))", "cost(1, gold)"});
    }
    switch (between(0, 3)) {
    case 0: return in_order({"count(", clues(depth), ")"});
    case 1:
        return in_order({pick({"cost(", "twice("}), depth > 0 ? varied_integer(depth - 1) : pick({"3", "gold"}), ")"});
    default: return scope >= Takes::Optional ? "n" : pick({"cost(debt, 2)", "twice(random(1, 6))"});
    }
}

std::string StoryDice::varied_condition(int depth) {
    switch (between(0, 4)) {
    case 0: return in_order({clue(), pick({" in ", " not in "}), clues(depth)});
    case 1: return in_order({clues(0), pick({" in ", " not in ", " == ", " != "}), clues(depth)});
    case 2: return in_order({"lacks(", clue(), one_in(2) ? "" : ", " + clues(0), ")"});
    case 3: return in_order({varied_integer(depth), pick({" > ", " <= "}), digits(0, 4)});
    default: return pick({"brave", "not brave", "found == set()"});
    }
}

std::string StoryDice::varying(int depth) {
    const auto part = [&] {
        return depth > 0 && one_in(2) ? in_order({pick({"", "and "}), varied_words(depth - 1)})
                                      : pick({"", "yes", "no", "a \\| b", "да", "{gold} of them", "far too "});
    };
    const bool is_if = one_in(3);
    std::string text = is_if ? in_order({"{if ", varied_condition(0), ":", gap(), part()})
                             : in_order({"{", pick({"sequence", "cycle", "shuffle"}), ":", gap(), "one", part()});
    for (int more = is_if ? between(0, 1) : between(0, 3); more > 0; --more) {
        text += in_order({gap(), "|", gap(), part()});
    }
    return text + "}";
}

std::string StoryDice::varied_words(int depth) {
    switch (between(0, 7)) {
    case 0: return in_order({"{", clues(1), "}"});
    case 1: return in_order({"{", varied_integer(1), "}"});
    case 2:
        return pick({"{weather}", "{hail(town)}", "{weather} or {weather}", "{if hour > 0: {10 / hour}}",
                     "{if found == set(): none | {12 / count(found)}}"});
    case 3: return scope >= Takes::Values ? pick({"{word}", "{words}", "{hail(word)}", "{hints}"}) : "{lead}";
    default: return varying(depth);
    }
}

std::string StoryDice::varied_assignment() {
    if (faults(10)) {
        return "gold = gold * 9";
    }
    switch (between(0, 4)) {
    case 0: return in_order({"found ", pick({"=", "+=", "-="}), " ", clues(1)});
    case 1: return in_order({"title = \"the ", varying(0), "\""});
    case 2: return "lead = " + clue();
    default: return in_order({"found ", pick({"+=", "+=", "-="}), " ", clue()});
    }
}

std::string StoryDice::arguments(Takes takes, const std::string& link) {
    if (takes == Takes::Nothing || (takes == Takes::Optional && one_in(2))) {
        return "";
    }
    std::string list = faults(10) ? "(gold * 9" : in_order({"(clamp(", integer(1), ", 0, 99)"});
    if (takes >= Takes::Values) {
        list += in_order({",", gap(), one_in(2) ? "town" : in_order({"\"", varying(0), "\""})});
    }
    if (takes == Takes::Link) {
        list += ", " + link;
    }
    if (takes >= Takes::Values && one_in(2)) {
        list += in_order({", ", clues(1), pick({"", ", title", ", \"plain words\"", ", weather, -1"})});
    }
    return list + ")";
}

} // namespace plotc::test
