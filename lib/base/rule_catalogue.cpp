// Data only: the text of every rule, in the order of the Rule enum.
#include "base/rules.hpp"

#include <array>

namespace plotc {
namespace {

constexpr std::array catalogue{
    RuleInfo{Rule::Syntax, "syntax", Severity::Error, "A line that cannot be read",
             "The line starts like a link, option, guard, command or declaration, and does not go on like one. To show "
             "such a character to the player, put a backslash before it. A merge conflict that git left in the file is "
             "reported here too.",
             "var gold = 3\n== start\nYou have {gold coins.\n", "var gold = 3\n== start\nYou have {gold} coins.\n"},
    RuleInfo{Rule::Encoding, "encoding", Severity::Error, "A file that is not UTF-8 or UTF-16 text",
             "Older Windows programs save text in a local encoding such as GBK, Shift-JIS or Windows-1251, which other "
             "computers show as nonsense. Save the file again as UTF-8: in Notepad, File > Save As > Encoding.",
             "", ""},
    RuleInfo{
        Rule::Limit, "limit", Severity::Error, "Something past a limit of the language",
        "A file holds up to 256 MiB, a line 64 KiB, blocks 128 levels and an expression 128 levels of brackets. No "
        "story written by hand comes near these, so look for a file that is not a script, or for lost line ends.",
        "", ""},
    RuleInfo{
        Rule::DanglingLink, "dangling-link", Severity::Error, "A link whose target does not exist",
        "A link, Play, visits(), seen(), instance or entry names something that is not in the project. Usually the "
        "name is misspelt, or its target was renamed or deleted. A node in another file is written graph.node.",
        "== start\nThe stairs go down.\n-> celar\n== cellar\nIt is dark.\n",
        "== start\nThe stairs go down.\n-> cellar\n== cellar\nIt is dark.\n"},
    RuleInfo{Rule::DuplicateName, "duplicate-name", Severity::Error, "Two things of one kind with the same name",
             "Links and scripts could not tell the two apart. Declarations belong to the whole project, so the other "
             "one may be in another file. A file's graph is named after the file, whatever its folder; `dialogue name` "
             "gives it another.",
             "== start\nHello.\n-> bye\n== bye\nBye.\n== bye\nFarewell.\n",
             "== start\nHello.\n-> bye\n== bye\nBye.\nFarewell.\n"},
    RuleInfo{Rule::DuplicateId, "duplicate-id", Severity::Error, "Two statements with the same #id",
             "Saves and translations find a line by its id, so each is used once in the project. This happens when a "
             "line is copied with its tag: delete the tag on the copy.",
             "== start\nOne. #id:first\nTwo. #id:first\n", "== start\nOne. #id:first\nTwo. #id:second\n"},
    RuleInfo{Rule::UnreachableNode, "unreachable-node", Severity::Warning, "A node that nothing leads to",
             "No path from a file's first node or from an entry comes here. A node does not run on into the one below "
             "it: link to it. If the game starts it, tag it #entry.",
             "== start\nA door.\n== attic\nDust.\n", "== start\nA door.\n-> attic\n== attic\nDust.\n"},
    RuleInfo{Rule::UnreachableCode, "unreachable-code", Severity::Warning, "Lines below a statement that always leaves",
             "Flow does not come back after a link. Move the lines above it, or use @Play to visit a node and return.",
             "== start\n-> END\nGoodbye.\n", "== start\nGoodbye.\n-> END\n"},
    RuleInfo{Rule::EmptyNode, "empty-node", Severity::Warning, "A node with nothing in it",
             "A player who comes here sees the conversation stop. Write its lines, or say that the ending is meant "
             "with -> END.",
             "== start\nHello.\n-> later\n== later\n", "== start\nHello.\n-> later\n== later\nGoodbye.\n"},
    RuleInfo{Rule::EmptyText, "empty-text", Severity::Warning, "A line or option with no words",
             "The player would see an empty box or a blank button.", "== start\nNpc:\n", "== start\nNpc: ...\n"},
    RuleInfo{
        Rule::EndlessLoop, "endless-loop", Severity::Error, "A loop that shows nothing and never ends",
        "These nodes lead only to each other, with no line, option or command between them, so the game would freeze.",
        "== a\n-> b\n== b\n-> a\n", "== a\n-> b\n== b\nHere at last.\n"},
    RuleInfo{
        Rule::NoExit, "no-exit", Severity::Warning, "A loop that the player can never leave",
        "Every path from here comes back here, so the conversation cannot end. Add an option or a link that leaves.",
        "== ride\nAre we there yet?\n* No\n    -> ride\n", "== ride\nAre we there yet?\n* No\n    -> ride\n* Yes\n"},
    RuleInfo{Rule::SpeakerAlternation, "speaker-alternation", Severity::Warning,
             "The same side speaks twice where the turn should pass",
             "In the default mode, turns, a line is reported if its speaker has just spoken the chosen option, or the "
             "last line before a link; a link back up the same file is spared. In strict mode, player and npc must "
             "take turns on every path. Both report an option spoken by an npc. Set the mode in plotc.toml, or with "
             "#alternation:MODE on a file's first node.",
             "== start\n* Player: Any news?\n    Player: None at all.\n",
             "== start\n* Player: Any news?\n    Npc: None at all.\n"},
    RuleInfo{Rule::UnknownSpeaker, "unknown-speaker", Severity::Warning, "A speaker who is not declared",
             "The text before the colon looks like a name, so the line is given to an npc of that name. Mend the "
             "spelling or declare the speaker. If the line is narration, put a backslash before the colon.",
             "npc Guard\n== start\nGaurd: Halt!\n", "npc Guard\n== start\nGuard: Halt!\n"},
    RuleInfo{
        Rule::UnknownCommand, "unknown-command", Severity::Error, "A command that is not declared",
        "The game would not know what to do. Mend the spelling, or declare the command at the top of any .dlg file.",
        "== start\n@Dealy: 2\n", "== start\n@Delay: 2\n"},
    RuleInfo{
        Rule::UnknownName, "unknown-name", Severity::Error,
        "A variable, function, type or enum case that is not declared",
        "Names are declared at the top of any .dlg file, and capitals matter. Text in an expression goes in quotes.",
        "var gold = 0\n== start\n~ glod = 5\n", "var gold = 0\n== start\n~ gold = 5\n"},
    RuleInfo{Rule::ArgumentCount, "argument-count", Severity::Error, "Too many or too few arguments",
             "Commas separate arguments. Write decimals with a point, and put text that holds a comma in quotes.",
             "== start\n@Delay: 1,5\n", "== start\n@Delay: 1.5\n"},
    RuleInfo{Rule::TypeMismatch, "type-mismatch", Severity::Error, "A value of the wrong type",
             "Each variable and parameter takes one type of value. Only a whole number changes type by itself, to a "
             "float. In a command, a variable goes in braces.",
             "var gold = 0\n== start\n[if gold] You are rich.\n",
             "var gold = 0\n== start\n[if gold > 0] You are rich.\n"},
    RuleInfo{Rule::OutOfRange, "out-of-range", Severity::Error, "A number outside its range, or a division by zero",
             "The value is known when compiling, and would stop the story with a fault.",
             "var gold: int 0..99 = 0\n== start\n~ gold = 100\n", "var gold: int 0..99 = 0\n== start\n~ gold = 99\n"},
    RuleInfo{Rule::ReadOnly, "read-only", Severity::Error, "An assignment to something that scripts only read",
             "A script changes a var, or a local of its own file. An extern belongs to the game, a param to an "
             "instance, a driven variable to its animator, and a let is computed.",
             "extern hour: int\n== start\n~ hour = 6\n", "var hour = 0\n== start\n~ hour = 6\n"},
    RuleInfo{Rule::UnknownActor, "unknown-actor", Severity::Error, "An actor who is not on stage",
             "On no path to this command has the actor been created, or it has been removed since. Create it first, or "
             "declare `actor Name` if the scene always has it.",
             "== start\n@SetPosition: hero, 1|0|0\n",
             "== start\n@CreateActor: hero, Knight\n@SetPosition: hero, 1|0|0\n"},
    RuleInfo{Rule::DuplicateActor, "duplicate-actor", Severity::Error, "An actor who is created while already on stage",
             "The actor is there on every path to this command. Remove it first, or give the new one another name.",
             "== start\n@CreateActor: guard, Guard\n@CreateActor: guard, Guard\n",
             "== start\n@CreateActor: guard, Guard\n@CreateActor: guard2, Guard\n"},
    RuleInfo{Rule::UncertainActor, "uncertain-actor", Severity::Warning, "An actor who is on stage on some paths only",
             "Depending on the path, this command uses an actor who is missing, or creates one who is there. Guards "
             "are not evaluated, so keep the commands that need a guarded actor in the same block.",
             "extern rain: bool\n== start\n[if rain] @CreateActor: cat, Cat\n@SetPosition: cat, 1|0|0\n",
             "extern rain: bool\n== start\n[if rain]\n    @CreateActor: cat, Cat\n    @SetPosition: cat, 1|0|0\n"},
    RuleInfo{Rule::OverrideTarget, "override-target", Severity::Error,
             "An override of something that the graph does not have",
             "The left side is a param of the graph, or id.parameter for a command in it that is tagged with that #id.",
             "dialogue chest\nparam coins = 5\ninstance big = chest\n    conis = 50\n== open\n{coins} coins.\n",
             "dialogue chest\nparam coins = 5\ninstance big = chest\n    coins = 50\n== open\n{coins} coins.\n"},
    RuleInfo{Rule::OverrideNotExposed, "override-not-exposed", Severity::Error,
             "An override of a parameter that is not exposed",
             "A command says which of its arguments instances may change, with `expose`.",
             "dialogue chest\ncommand Sound(clip: string)\ninstance big = chest\n    lid.clip = \"horn\"\n== "
             "open\n@Sound: creak #id:lid\n",
             "dialogue chest\ncommand Sound(expose clip: string)\ninstance big = chest\n    lid.clip = \"horn\"\n== "
             "open\n@Sound: creak #id:lid\n"},
    RuleInfo{Rule::OverrideType, "override-type", Severity::Error, "An override with a value of the wrong type",
             "The value must be a constant of the type that the param or parameter declares.",
             "dialogue chest\nparam coins = 5\ninstance big = chest\n    coins = \"fifty\"\n== open\n{coins} coins.\n",
             "dialogue chest\nparam coins = 5\ninstance big = chest\n    coins = 50\n== open\n{coins} coins.\n"},
    RuleInfo{Rule::OverrideDuplicate, "override-duplicate", Severity::Error,
             "The same thing overridden twice in one instance", "Only one of the two values could be used.",
             "dialogue chest\nparam coins = 5\ninstance big = chest\n    coins = 50\n    coins = 60\n== open\n{coins} "
             "coins.\n",
             "dialogue chest\nparam coins = 5\ninstance big = chest\n    coins = 60\n== open\n{coins} coins.\n"},
    RuleInfo{
        Rule::OverrideMissing, "override-missing", Severity::Error, "A required param that is not set",
        "A param with no default must be set by each instance, and the graph itself cannot be started or linked to.",
        "dialogue chest\nparam coins: int\ninstance big = chest\n== open\n{coins} coins.\n",
        "dialogue chest\nparam coins: int\ninstance big = chest\n    coins = 50\n== open\n{coins} coins.\n"},
    RuleInfo{Rule::DefinitionCycle, "definition-cycle", Severity::Error, "Definitions that depend on each other",
             "A let or an instance is defined, step by step, by itself, so it has no value.",
             "let a = b + 1\nlet b = a + 1\n== start\n{a}\n", "let a = b + 1\nlet b = 1\n== start\n{a}\n"},
    RuleInfo{
        Rule::UnknownState, "unknown-state", Severity::Error, "An animator state that does not exist",
        "The state was renamed or deleted in the animator, or is misspelt here. `plotc states FILE.controller` lists a "
        "controller's states.",
        "animator Hero\n    Base Layer\n        Idle\ncommand Animate(to: state of Hero)\n== start\n@Animate: Idel\n",
        "animator Hero\n    Base Layer\n        Idle\ncommand Animate(to: state of Hero)\n== start\n@Animate: Idle\n"},
    RuleInfo{Rule::AmbiguousState, "ambiguous-state", Severity::Error, "A short name that fits several animator states",
             "Write more of the path, so that only one state ends with it.",
             "animator Hero\n    Legs\n        Idle\n    Arms\n        Idle\ncommand Animate(to: state of Hero)\n== "
             "start\n@Animate: Idle\n",
             "animator Hero\n    Legs\n        Idle\n    Arms\n        Idle\ncommand Animate(to: state of Hero)\n== "
             "start\n@Animate: Arms.Idle\n"},
    RuleInfo{Rule::HashCollision, "hash-collision", Severity::Error, "Two animator states with the same hash",
             "Unity knows a state by the CRC-32 of its path, and could not tell these two apart. Rename either.",
             "animator Hero\n    Base Layer\n        plumless\n        buckeroo\ncommand Animate(to: state of "
             "Hero)\n== start\n@Animate: plumless\n",
             "animator Hero\n    Base Layer\n        plumless\n        cowboy\ncommand Animate(to: state of Hero)\n== "
             "start\n@Animate: plumless\n"},
    RuleInfo{
        Rule::MissingAsset, "missing-asset", Severity::Error, "An asset or animator file that does not exist",
        "The values of an asset type are the names, without extension, of the files that its pattern matches. Capitals "
        "matter, as they do on a console or a phone. Patterns and paths are relative to the file that declares them.",
        "assets Clip = \"Sounds/*.wav\"\ncommand Sound(clip: Clip)\n== start\n@Sound: creak\n", ""},
    RuleInfo{Rule::SuspiciousText, "suspicious-text", Severity::Warning, "Prose that looks like mistyped syntax",
             "This line would be shown to the player as it stands, but it looks like a link, option, guard, command or "
             "tag with a slip in it. If it really is prose, add the comment `// plotc: allow suspicious-text`.",
             "== start\nThe door opens.\n- > END\n", "== start\nThe door opens.\n-> END\n"},
    RuleInfo{Rule::UnusedDeclaration, "unused-declaration", Severity::Warning, "A declaration that nothing uses",
             "Nothing else in the project names it. Delete it, or look for the place that should have used it.",
             "var gold = 0\n== start\nHello.\n", "var gold = 0\n== start\nYou have {gold} coins.\n"},
    RuleInfo{Rule::FullwidthPunctuation, "fullwidth-punctuation", Severity::Warning,
             "Full-width punctuation between a command's arguments",
             "The command fits only if its full-width colon, commas or bars are read as the plain ones, so it is read "
             "that way. `plotc check --fix` replaces them.",
             "== start\n@CreateActor: hero，Knight\n", "== start\n@CreateActor: hero, Knight\n"},
    RuleInfo{Rule::OverlappingMove, "overlapping-move", Severity::Warning,
             "A move or turn that starts before the last one is over",
             "A timed move and a turn run on in the background, so the new one cuts the old one short. Put an Await or "
             "a long enough Delay between them.",
             "actor Gate\n== start\n@SetPosition: Gate, 0|3|0, 2\n@SetPosition: Gate, 0|0|0, 2\n",
             "actor Gate\n== start\n@SetPosition: Gate, 0|3|0, 2\n@Await\n@SetPosition: Gate, 0|0|0, 2\n"},
    RuleInfo{Rule::PluralCategory, "plural-category", Severity::Warning, "Plural forms that do not fit the language",
             "Each language sorts numbers into some of zero, one, two, few, many and other. A number whose form is "
             "missing gets the `other` form, which reads wrongly, and a form that the language lacks is never shown. "
             "The scripts' language is English unless `locale` in plotc.toml says otherwise.",
             "", ""},
    RuleInfo{Rule::SimilarName, "similar-name", Severity::Warning, "A Yarn name that is nearly another",
             "Yarn makes a new variable of any misspelling. This finds one that nothing declares and that differs from "
             "another only in case or underscores, or by one slip in a long word while it is never set or never read. "
             "It also finds a misspelt function.",
             "title: Start\n---\n<<set $timeOfDay to 2>>\nIt is late. <<if $timeofDay > 1>>\n===\n",
             "title: Start\n---\n<<set $timeOfDay to 2>>\nIt is late. <<if $timeOfDay > 1>>\n===\n"},
    RuleInfo{Rule::StrayIndent, "stray-indent", Severity::Warning,
             "A Yarn line that only looks as if it is under an option",
             "In Yarn, any line that is indented less than the first under an option ends that option, even a blank "
             "line or a comment. What follows then runs whichever option is chosen.",
             "title: Start\n---\n-> Stay\n-> Leave\n    Bye.\n\n    The door shuts.\n===\n",
             "title: Start\n---\n-> Stay\n-> Leave\n    Bye.\n    The door shuts.\n===\n"},
    RuleInfo{
        Rule::BadMarkup, "bad-markup", Severity::Warning, "Yarn markup that cannot be read",
        "Yarn reads markup only when the line is played. If a marker is malformed, is not closed or lacks a plural "
        "form, the player sees the brackets, or the game stops.",
        "title: Start\n---\n[wave]Hello![/wav]\n===\n", "title: Start\n---\n[wave]Hello![/wave]\n===\n"},
    RuleInfo{Rule::UnusedAllow, "unused-allow", Severity::Warning, "An allow comment that silences nothing",
             "The warning is gone, or the comment names a rule that does not exist or cannot be silenced. Left there, "
             "it could hide a new mistake.",
             "== start\nHello. // plotc: allow empty-text\n", "== start\nHello.\n"},
    RuleInfo{Rule::TranslationFile, "translation-file", Severity::Error, "A file of translations that cannot be read",
             "A file under [locales] in plotc.toml is missing, damaged, in an old encoding or for another language. "
             "`plotc strings export` makes a new one.",
             "", ""},
    RuleInfo{Rule::MalformedTranslation, "malformed-translation", Severity::Error,
             "A translation that is not a valid message",
             "Translations are written in ICU MessageFormat. Each brace needs its partner, each plural or select needs "
             "an `other` form, and its forms must fit the value that chooses between them. To show a brace, put it "
             "between apostrophes.",
             "", ""},
    RuleInfo{Rule::TranslationPlaceholder, "translation-placeholder", Severity::Error,
             "A placeholder that a translation lost or invented",
             "The names in braces are filled in by the game, so they are copied from the source and never translated. "
             "An apostrophe straight before a brace hides it: write two, or a curly one.",
             "", ""},
    RuleInfo{Rule::UnbalancedMarkup, "unbalanced-markup", Severity::Warning,
             "Markup that a translation leaves open, or closes without opening",
             "The player would see the tag itself, or its style would run on. Tags that stand alone in the source too, "
             "such as a line break, are not reported.",
             "", ""},
    RuleInfo{Rule::StaleTranslation, "stale-translation", Severity::Warning,
             "A translation whose source has changed, or that is marked for review",
             "It may no longer say what the story says, so players get the fallback language until it is reviewed. "
             "`plotc strings export` brings the new source into the file; mend the translation, and clear its mark.",
             "", ""},
    RuleInfo{Rule::OrphanedTranslation, "orphaned-translation", Severity::Warning,
             "A translation of a line that is gone",
             "No line has this id. If the line was reworded or given another id, name the old one with #was:. "
             "Otherwise `plotc strings export` sets the translation aside as obsolete.",
             "", ""},
    RuleInfo{Rule::MissingTranslation, "missing-translation", Severity::Warning,
             "Strings that a locale has no translation for",
             "Players get these in the fallback language. There is one warning for each locale, with a count. A "
             "regional locale such as pt-BR is not missing what pt has.",
             "", ""},
    RuleInfo{Rule::MissingRecording, "missing-recording", Severity::Warning, "A spoken line with no recording",
             "No file is where the pattern under [voice] in plotc.toml puts this line's recording. `plotc strings "
             "voice` writes a sheet to record from.",
             "", ""},
    RuleInfo{Rule::OrphanedRecording, "orphaned-recording", Severity::Warning, "A recording that belongs to no line",
             "The file fits the pattern under [voice] in plotc.toml, but no line has its id. Usually the line was "
             "deleted, or reworded while its id was still derived; `plotc tag` prevents that.",
             "", ""},
    RuleInfo{
        Rule::VoicedPlaceholder, "voiced-placeholder", Severity::Warning, "A voiced line that holds a placeholder",
        "A recording always says the same, and this line does not. Reword it, or write a guarded line for each case.",
        "", ""},
    RuleInfo{Rule::DeadBranch, "dead-branch", Severity::Warning, "A guard that holds in no playthrough (verify)",
             "Whatever the player and the game do, this condition is false whenever flow comes here, so what it guards "
             "is never seen.",
             "var gold = 0\n== start #entry:once\n~ gold += 5\n[if gold >= 6] You can afford cheese.\n",
             "var gold = 0\n== start #entry:once\n~ gold += 5\n[if gold >= 5] You can afford cheese.\n"},
    RuleInfo{Rule::EmptyMenu, "empty-menu", Severity::Warning, "A menu that can have nothing to offer (verify)",
             "In some playthrough every option is locked or spent, so the menu is skipped without a word. Add an "
             "option that is always open, or `* [else]`.",
             "== start\n* [once] Ask about life\n* [once] Ask about death\n",
             "== start\n* [once] Ask about life\n* [once] Ask about death\n* [else] There is nothing left to ask.\n"},
    RuleInfo{Rule::SoftLock, "soft-lock", Severity::Error, "A state from which no run ends (verify)",
             "The player can come to a point where every choice leads back into the same conversation for good. The "
             "report lists the steps that lead there.",
             "var key = true\n== cell #entry:once\n* [if key] Drop the key\n    ~ key = false\n    -> cell\n* [if key] "
             "Unlock the door\n* Wait\n    -> cell\n",
             "var key = true\n== cell #entry:once\n* [if key] Drop the key\n    ~ key = false\n    -> cell\n* [if key] "
             "Unlock the door\n* Call the guard\n"},
    RuleInfo{Rule::RuntimeFault, "runtime-fault", Severity::Error, "A statement that can stop the story (verify)",
             "In some playthrough a value leaves its range, overflows or is divided by zero. Guard the statement, or "
             "clamp the value.",
             "var gold: int 0..99 = 15\n== start\n* Pay\n    ~ gold -= 10\n* Leave\n",
             "var gold: int 0..99 = 15\n== start\n* [if gold >= 10] Pay\n    ~ gold -= 10\n* Leave\n"},
    RuleInfo{Rule::Inconclusive, "inconclusive", Severity::Warning,
             "A question that the search could not decide (verify)",
             "The search ran out of states or time. Raise --max-states or --timeout, or give the variables that it "
             "names a small range.",
             "", ""},
    RuleInfo{Rule::LostPlace, "lost-place", Severity::Error, "A place that old saves stand at is gone (compat)",
             "A save made here with the old bundle could not go on from the same spot. Keep the old id with #id:, or "
             "say what took its place with #was:.",
             "", ""},
    RuleInfo{Rule::LostValue, "lost-value", Severity::Error, "Something that old saves hold no longer fits (compat)",
             "A variable was removed, retyped or narrowed, or an enum case or a counted node is gone. If it was "
             "renamed, say so with #was:.",
             "", ""},
    RuleInfo{Rule::RepeatedOnce, "repeated-once", Severity::Error,
             "A [once] that old saves have spent would fire again (compat)",
             "Its id changed, usually because its words did. Keep the old id with #id:, or name it with #was:.", "",
             ""},
};

} // namespace

std::span<const RuleInfo> all_rules() { return catalogue; }

} // namespace plotc
