// Random stories with sets, parameters, ordered groups and varying text, small enough for a plain exhaustive search.
#pragma once

#include "plotc/player.hpp"

namespace plotc::test {

/// Only the survey follows which part varying text shows, and several shuffles can be too much for the other searches.
/// With the survey turned off, such a story may be left undecided, and gets a budget that soon runs out.
inline bool may_need_survey(const Bundle& bundle) {
    return !bundle.forms.empty() || std::ranges::count(bundle.steps.rows(), Order::Shuffle, &Step::order) > 1;
}
inline constexpr std::uint64_t few_states = 100'000;

class TinyRichStoryWriter {
  public:
    /// With a `patch`, some declarations, conditions and blocks are others.
    explicit TinyRichStoryWriter(std::uint64_t seed, std::optional<std::uint64_t> patch = std::nullopt) : dice_(seed) {
        if (patch) {
            patcher_.emplace(*patch);
        }
    }

    std::string write() {
        std::string text = "enum Clue = " + patched({"Letter, Knife"}, "Knife, Letter");
        text += "\nvar s: set of Clue = " + any_patched({"set()", "set()", "set(Letter)"});
        text += "\nvar clue: Clue = Knife\nvar n: int 0..3 = 1\nvar w = \"\"\nextern e: int 0..2\n"
                "extern g: set of Clue\nlet big(x: int 0..2, least: int = 2) = x >= least\n";
        const std::array<std::string, 3> heads{"n0" + any({" #entry", " #entry:once"}),
                                               "n1(" + patched({"k: int 0..2", "k: int 1..3"}, "k: int 0..3") + " = 1)",
                                               "n2(c: Clue = " + patched({"Letter"}, "Knife") + ", then: link = END)"};
        for (node_ = 0; node_ < 3; ++node_) {
            text += "== " + heads.at(node_) + (node_ == 1 ? any({"", " #entry:once"}) : "") + "\n";
            text += (node_ == 2 ? any({"", "[if c in s] ", "[if c == Letter] "}) : "") + "Hello\n";
            for (int count = dice_.between(1, 2); count > 0; --count) {
                text += statement();
            }
        }
        const bool recurses = dice_.next() % 16 == 0;
        return text + "== n3(j: int 0..3 = 1)\n[if j > 0] " + (recurses ? "@Play: n3(j - 1)" : "Words") +
               "\n[if j == 2] ~ s += Letter\n";
    }

    std::string write_with_claims() {
        std::string text = write();
        node_ = 0;
        const std::string first = atom();
        return text.insert(0, "let claim = " + first + " or " + atom() + "\n");
    }

  private:
    using Words = std::vector<std::string>;

    std::string any(const Words& words) { return words[dice_.next() % words.size()]; }

    std::string patched(const Words& words, const std::string& word) {
        return patcher_ && patcher_->next() % 6 == 0 ? words[patcher_->next() % words.size()] : word;
    }

    std::string any_patched(const Words& words) { return patched(words, any(words)); }

    static void add_if(bool is_wanted, Words& words, const Words& more) {
        words.insert(words.end(), more.begin(), is_wanted ? more.end() : more.begin());
    }

    std::string atom() {
        Words atoms{"Knife in s", "Letter not in s", "count(s) == 2",       "count(s) < n", "s == set()",
                    "clue in s",  "set(clue) != s",  "count(s + clue) > 1", "big(n)",       "not big(1, n)"};
        add_if(node_ == 1, atoms, {"k > 1", "k == n", "k < 3", "k == 0", "2 / k == 1", "big(k)"});
        add_if(node_ == 2, atoms, {"c in s", "c == Knife", "c != clue", "set(c, Knife) in s"});
        add_if(extra_ == Extra::GameSet, atoms, {"Knife in g", "g in s", "count(g) == 2", "clue not in g"});
        add_if(extra_ == Extra::Forms, atoms, {"w == \"y\"", "w == \"z\"", "w != \"x\""});
        return any_patched(atoms);
    }

    std::string guard() {
        std::string test = atom();
        test += dice_.next() % 4 == 0 ? " and " + atom() : "";
        return any({"[if " + test + "] ", "[if " + test + "] ", "[once if " + test + "] ", "[once] ", "", ""});
    }

    std::string change() {
        Words changes{"Then",
                      "~ s += Knife",
                      "~ s += Letter",
                      "~ s -= Knife",
                      "~ s += clue",
                      "~ s = set()",
                      "~ clue = Letter",
                      "~ n = count(s)",
                      "~ n += 1",
                      "~ s = set(Knife, Letter) - s",
                      "It is {if n > 0: {2 / n} | {3 / (n - 1)}}",
                      "It is {if n < 3: {2 / n}}"};
        add_if(node_ == 1, changes, {"~ n = k", "~ n -= k"});
        add_if(node_ == 2, changes, {"~ s += c", "~ s -= c", "~ clue = c"});
        add_if(extra_ == Extra::GameSet, changes, {"~ s += g", "~ s = g - clue"});
        add_if(extra_ == Extra::Forms, changes,
               {"~ w = \"{cycle: x | y}\"", "~ w = \"{shuffle: x | y | z}\"", "~ w = \"{if n > 1: {sequence: x | z}}\"",
                "It is {sequence: one | {2 / (n - 1)}}", "It is {shuffle: one | {2 / n}}", "It is {shuffle: a | b}"});
        return any_patched(changes);
    }

    std::string block() {
        // `Play`s that recurse from several places are more than verify lays out, so none leads back to n0 or n1.
        const std::string back = plays_link_ ? "n3" : "n1";
        Words links{"Then",     "Then", "Then", "-> n0", "-> n1(2)", "-> n1(n)", "-> n2(Letter, " + back + ")",
                    "@Play: n2"};
        add_if(node_ == 0, links,
               {"-> n0", "-> n1", "-> n1(n + 1)", "-> n2(clue, " + back + ")", "@Play: n2(clue, RETURN)"});
        add_if(node_ == 1, links, {"-> n1(k + 1)", "-> n1(k)", "@Play: n3(k)", "@Play: n3(2)"});
        if (node_ == 2) {
            links = {"Then", "-> {then}", "-> n2(clue, then)", plays_link_ ? "@Play: {then}" : "-> {then}", "-> END"};
        }
        const std::string first = change();
        return "    " + first + "\n    " + any(links) + "\n";
    }

    std::string statement() {
        const std::string sigil = any({"* ", "* ", "? ", "? ", ""});
        if (sigil.empty()) {
            const std::string test = atom();
            return "[if " + test + "]\n    Words\n" + block();
        }
        std::string text = sigil == "? " ? any_patched({"", "~ cycle\n", "~ sequence\n", "~ shuffle\n"}) : "";
        for (int count = dice_.between(1, 3); count > 0; --count) {
            text += sigil + guard() + "Words" + std::to_string(++words_) + "\n";
            text += block();
        }
        return text + any({"", "", "", sigil + "-> n2(clue)\n", sigil + "-> n2(Letter, n3)\n"}) + "-\n";
    }

    /// Each of these multiplies the plain search's states, so a story has at most one.
    enum class Extra : std::uint8_t { GameSet, Forms, Nothing };

    SplitMix64 dice_;
    std::optional<SplitMix64> patcher_;
    Extra extra_ = static_cast<Extra>(std::min(dice_.between(0, 3), 2));
    bool plays_link_ = dice_.next() % 3 == 0;
    std::size_t node_ = 0;
    int words_ = 0;
};

} // namespace plotc::test
