// The text of the rules that `verify` and `compat` check.
#include "lint/catalogue.hpp"

namespace plotc {

const RuleInfo catalogue::DeadBranch{
    .name = "dead-branch",
    .phase = Phase::Verify,
    .severity = Severity::Warning,
    .summary = "A guard that holds in no playthrough (verify)",
    .explanation = "Whatever the player and the game do, this condition is false whenever flow comes here, so what it "
                   "guards is never seen.",
    .bad = "var gold = 0\n"
           "== start #entry:once\n"
           "~ gold += 5\n"
           "[if gold >= 6] You can afford cheese.\n",
    .good = "var gold = 0\n"
            "== start #entry:once\n"
            "~ gold += 5\n"
            "[if gold >= 5] You can afford cheese.\n",
};

const RuleInfo catalogue::NeverShown{
    .name = "never-shown",
    .phase = Phase::Verify,
    .severity = Severity::Warning,
    .summary = "Lines or options that no playthrough reaches (verify)",
    .explanation = "Every playthrough turns off before it comes here, or no entry leads here. It is reported once for "
                   "each stretch, and not for an [else] that offers no choice.",
    .bad = "var told = false\n"
           "== start #entry:once\n"
           "[if not told]\n"
           "    ~ told = true\n"
           "    The captain explains.\n"
           "    -> END\n"
           "You again?\n",
    .good = "var told = false\n"
            "== start\n"
            "[if not told]\n"
            "    ~ told = true\n"
            "    The captain explains.\n"
            "    -> END\n"
            "You again?\n",
};

const RuleInfo catalogue::EmptyMenu{
    .name = "empty-menu",
    .phase = Phase::Verify,
    .severity = Severity::Warning,
    .summary = "A menu that can have nothing to offer (verify)",
    .explanation = "In some playthrough every option is locked or spent, so the menu is skipped without a word. Add an "
                   "option that is always open, or `* [else]`.",
    .bad = "== start\n"
           "* [once] Ask about life\n"
           "* [once] Ask about death\n",
    .good = "== start\n"
            "* [once] Ask about life\n"
            "* [once] Ask about death\n"
            "* [else] There is nothing left to ask.\n",
};

const RuleInfo catalogue::SoftLock{
    .name = "soft-lock",
    .phase = Phase::Verify,
    .severity = Severity::Error,
    .summary = "A state from which no run ends (verify, compat)",
    .explanation = "The player can come to a point where every choice leads back into the same conversation for good. "
                   "The report lists the steps that lead there.",
    .bad = "var key = true\n"
           "== cell #entry:once\n"
           "* [if key] Drop the key\n"
           "    ~ key = false\n"
           "    -> cell\n"
           "* [if key] Unlock the door\n"
           "* Wait\n"
           "    -> cell\n",
    .good = "var key = true\n"
            "== cell #entry:once\n"
            "* [if key] Drop the key\n"
            "    ~ key = false\n"
            "    -> cell\n"
            "* [if key] Unlock the door\n"
            "* Call the guard\n",
};

const RuleInfo catalogue::RuntimeFault{
    .name = "runtime-fault",
    .phase = Phase::Verify,
    .severity = Severity::Error,
    .summary = "A statement that can stop the story (verify, compat)",
    .explanation = "In some playthrough a value leaves its range, overflows or is divided by zero. Guard the "
                   "statement, or clamp the value.",
    .bad = "var gold: int 0..99 = 15\n"
           "== start\n"
           "* Pay\n"
           "    ~ gold -= 10\n"
           "* Leave\n",
    .good = "var gold: int 0..99 = 15\n"
            "== start\n"
            "* [if gold >= 10] Pay\n"
            "    ~ gold -= 10\n"
            "* Leave\n",
};

const RuleInfo catalogue::Inconclusive{
    .name = "inconclusive",
    .phase = Phase::Verify,
    .severity = Severity::Warning,
    .summary = "A question that could not be decided (verify, compat)",
    .explanation = "The search ran out of states or time: raise --max-states or --timeout, or give the variables that "
                   "it names a small range. Or only a command of the game's could end a loop: list those that can in "
                   "ends_dialogue under [game] in plotc.toml.",
};

const RuleInfo catalogue::LostPlace{
    .name = "lost-place",
    .phase = Phase::Compat,
    .severity = Severity::Error,
    .summary = "A place that old saves stand at is gone (compat)",
    .explanation = "A save made here with the old bundle could not go on from the same spot. Keep the old id with "
                   "#id:, or say what took its place with #was:. It also finds an id that has passed to a statement "
                   "that says the same, and a place whose Plays no longer fit.",
};

const RuleInfo catalogue::LostValue{
    .name = "lost-value",
    .phase = Phase::Compat,
    .severity = Severity::Error,
    .summary = "Something that old saves hold no longer fits (compat)",
    .explanation = "A variable was removed, retyped or narrowed, or an enum case or a counted node is gone. If it was "
                   "renamed, say so with #was:.",
};

const RuleInfo catalogue::RepeatedOnce{
    .name = "repeated-once",
    .phase = Phase::Compat,
    .severity = Severity::Error,
    .summary = "A [once] that old saves have spent would fire again (compat)",
    .explanation = "Its id changed, because its words did or one that says the same was added above it. Keep the old "
                   "id with #id:, or name it with #was:. A sequence that would start again is reported too, since it "
                   "says its first words once.",
};

} // namespace plotc
