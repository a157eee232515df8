// Random stories that are small enough for a plain exhaustive search.
#pragma once

#include "plotc/player.hpp"

namespace plotc::test {

/// Stories with few states. Every guarded statement starts with a line of its own, which shows that its guard held.
class TinyStoryWriter {
  public:
    /// With a `patch`, some conditions and blocks are others, and every statement stays where it was.
    explicit TinyStoryWriter(std::uint64_t seed, std::optional<std::uint64_t> patch = std::nullopt) : dice_(seed) {
        if (patch) {
            patcher_.emplace(*patch);
        }
    }

    std::string write() {
        std::string text = "var a = " + patched({"true"}, "false");
        text += "\nvar b = true\nvar n: int 0..3 = " + patched({"0", "2"}, "1") +
                "\nextern e: int 0..2\nfunction f(): bool\n";
        for (int node = 0; node < 3; ++node) {
            text += "== n" + std::to_string(node) +
                    (node == 2 ? "" : any({"", " #entry", " #entry:once", " #entry:once"})) + "\n";
            text += node == 2 ? any({"", "[if a] ", "[if n > 1] "}) + "Hello #id:hello\n" : "Hello\n";
            for (int count = dice_.between(1, 2); count > 0; --count) {
                text += statement(node);
            }
        }
        return text;
    }

    std::string write_with_claims() {
        std::string text = write();
        for (const char* name : {"claim1", "claim2"}) {
            const std::string first = condition();
            text.insert(0, "let " + std::string(name) + " = " + first + " or " + condition() + "\n");
        }
        return text;
    }

  private:
    std::string any(const std::vector<std::string>& words) { return words[dice_.next() % words.size()]; }

    std::string patched(const std::vector<std::string>& words, const std::string& word) {
        const std::string other = patcher_ && patcher_->next() % 8 == 0 ? words[patcher_->next() % words.size()] : word;
        return is_allowed(other) ? other : word;
    }

    /// `e` and `f()` each multiply the plain search's states, so most stories do without.
    bool is_allowed(const std::string& word) const {
        const bool reads_e = word.starts_with("e ") || word.ends_with(" e\n");
        return (!reads_e || inputs_ == 0) && (word.find("f()") == std::string::npos || inputs_ == 1);
    }

    std::string any_allowed(const std::vector<std::string>& words) {
        while (true) {
            if (const std::string word = any(words); is_allowed(word)) {
                return patched(words, word);
            }
        }
    }

    std::string condition() {
        const std::vector<std::string> atoms{
            "a",     "not a",  "b",   "not b",   "n > 1",       "n == 0",         "n < 3",      "n % 2 == 0",
            "e > 1", "e == n", "f()", "not f()", "seen(hello)", "visits(n1) > 0", "2 / n == 1", "a == b"};
        const std::string first = any_allowed(atoms);
        const std::string joint = any({"", "", " and ", " and ", " or "});
        return joint.empty() ? first : first + joint + any_allowed(atoms);
    }

    std::string guard() {
        const std::string test = condition();
        return any({"[if " + test + "] ", "[if " + test + "] ", "[once if " + test + "] ", "[once] ", ""});
    }

    std::string block(int node) {
        std::string text = any_allowed(
            {"", "    ~ a = true\n", "    ~ a = not a\n", "    ~ b = false\n", "    ~ n += 1\n", "    ~ n -= 1\n",
             "    ~ n = e\n", "    ~ n = min(n + 1, 3)\n", "    ~ b = f()\n", "    ~ n = random(0, 1) * 2\n"});
        const std::string own = "    -> n" + std::to_string(node) + "\n";
        return text + (node == 2 ? any({"", "", own, "    -> END\n"})
                                 : any({"", own, own, "    -> n0\n", "    -> n1\n", "    -> n2\n", "    @Play: n2\n"}));
    }

    std::string statement(int node) {
        const std::string sigil = any({"* ", "* ", "? ", ""});
        std::string text;
        for (int count = sigil.empty() ? 1 : dice_.between(1, 3); count > 0; --count) {
            const std::string test = guard();
            text +=
                test.empty() && sigil.empty() ? "Words\n" : sigil + test + (sigil.empty() ? "\n    " : "") + "Words\n";
            text += test.empty() && sigil.empty() ? "" : block(node);
        }
        return text + (sigil == "* " ? any({"", "", "", "* -> n2\n", "* [else] Nothing\n"}) : "") +
               (sigil.empty() ? "" : "-\n");
    }

    SplitMix64 dice_;
    std::optional<SplitMix64> patcher_;
    std::int32_t inputs_ = dice_.between(0, 3);
};

/// A hub with quests and a shop, in which each quest may pay, cost, or wait for another.
class TinyEconomyWriter {
  public:
    explicit TinyEconomyWriter(std::uint64_t seed) : dice_(seed) {}

    std::string write() {
        std::string text =
            "enum Stage = None, Taken, Done\nvar p: Stage = None\nvar q: Stage = None\nvar owns = false\n"
            "var gold: int 0..9 = " +
            number(3) +
            "\nvar stock: int 0..2 = 0\nextern e: int 0..2\n"
            "== hub" +
            any({"", " #entry:once"}) + "\nWords\n";
        for (const char* quest : {"p", "q"}) {
            text += option(quest + any({" == None", " == None", " != Done"}), std::string(quest) + " = Taken");
            text += option(quest + any({" == Taken", " == Taken", " != None", " != Done"}),
                           quest + any({" = Done", " = Done", " = Done", " = None"}));
        }
        text += "* [if gold >= 3 and stock < 2] Buy\n    ~ gold -= 3\n    ~ stock += 1\n    -> hub\n";
        text += "* [if stock > 0] Sell\n    ~ stock -= 1\n    ~ " + gain() + "\n    -> hub\n";
        text += "* [once] Search\n    ~ " + gain() + "\n    -> hub\n";
        text += option(threshold(), "owns = true");
        text += "* [if " + threshold() + "] Boast\n    -> hub\n";
        return text + "* " + any({"", "", "[if gold < 8] ", "[if not owns] "}) + "Leave\n* Wait\n    -> hub\n";
    }

    std::string write_with_claims() {
        std::string text = write();
        text += "* [if " + threshold() + "] Rich\n    -> rich\n";
        text += "* [if p == Done and q == Done" + any({"", " and owns"}) + "] Win\n    -> won\n";
        text.insert(0, "let claim = not (" + threshold() + ")\n");
        return text + "== rich\nWords\n-> hub\n== won\nWords\n";
    }

  private:
    std::string any(const std::vector<std::string>& words) { return words[dice_.next() % words.size()]; }
    std::string number(std::int32_t most) { return std::to_string(dice_.between(0, most)); }

    std::string gain() {
        const std::string step = number(3);
        return any({"gold += " + step, "gold += " + step, "gold = clamp(gold + " + step + ", 0, 9)",
                    "gold = max(gold - 1, 0)", "gold += random(0, 2)", "gold += stock", "gold = " + step});
    }

    std::string threshold() {
        const std::string test = "gold >= " + number(9);
        return test + any({"", "", " and stock > 0", " and p != Done", " and q == Taken", " and owns"});
    }

    std::string option(std::string test, const std::string& change) {
        test += any({"", "", "", " and p == Done", " and gold >= 2"});
        const std::string own = "    ~ " + change + "\n";
        const std::string pay = "    ~ " + gain() + "\n";
        return "* [if " + test + "] Words\n" + any({own, own + pay, pay + own}) + "    -> hub\n";
    }

    SplitMix64 dice_;
};

} // namespace plotc::test
