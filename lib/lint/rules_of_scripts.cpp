// The text of the rules that are checked while settings and scripts are read, and names and types are worked out.
#include "lint/catalogue.hpp"

namespace plotc {

const RuleInfo catalogue::Syntax{
    .name = "syntax",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A line that cannot be read",
    .explanation = "The line starts like a link, option, guard, command or declaration, and does not go on like one. "
                   "To show such a character to the player, put a backslash before it. A merge conflict that git left "
                   "in the file is reported here too.",
    .bad = "var gold = 3\n"
           "== start\n"
           "You have {gold coins.\n",
    .good = "var gold = 3\n"
            "== start\n"
            "You have {gold} coins.\n",
};

const RuleInfo catalogue::Encoding{
    .name = "encoding",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A file that is not UTF-8 or UTF-16 text",
    .explanation =
        "Older Windows programs save text in a local encoding such as GBK, Shift-JIS or Windows-1251, which other "
        "computers show as nonsense. Save the file again as UTF-8: in Notepad, File > Save As > Encoding.",
};

const RuleInfo catalogue::Limit{
    .name = "limit",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "Something past a limit of the language",
    .explanation =
        "A file holds up to 256 MiB, a line 64 KiB, blocks 128 levels and an expression 128 levels of brackets. No "
        "story written by hand comes near these, so look for a file that is not a script, or for lost line ends. "
        "Generated stories can also have too many instances, actors or speakers for their length. For the last two "
        "this is a warning, which names the check that was left out.",
};

const RuleInfo catalogue::DanglingLink{
    .name = "dangling-link",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A link whose target does not exist",
    .explanation =
        "A link, Play, visits(), seen(), instance or entry names something that is not in the project. Usually the "
        "name is misspelt, or its target was renamed or deleted. A node in another file is written graph.node.",
    .bad = "== start\n"
           "The stairs go down.\n"
           "-> celar\n"
           "== cellar\n"
           "It is dark.\n",
    .good = "== start\n"
            "The stairs go down.\n"
            "-> cellar\n"
            "== cellar\n"
            "It is dark.\n",
};

const RuleInfo catalogue::DuplicateName{
    .name = "duplicate-name",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "Two things of one kind with the same name",
    .explanation = "Links and scripts could not tell the two apart. Declarations belong to the whole project, so the "
                   "other one may be in another file. A file's graph is named after the file, whatever its folder; "
                   "`dialogue name` gives it another.",
    .bad = "== start\n"
           "Hello.\n"
           "-> bye\n"
           "== bye\n"
           "Bye.\n"
           "== bye\n"
           "Farewell.\n",
    .good = "== start\n"
            "Hello.\n"
            "-> bye\n"
            "== bye\n"
            "Bye.\n"
            "Farewell.\n",
};

const RuleInfo catalogue::DuplicateId{
    .name = "duplicate-id",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "Two statements with the same #id",
    .explanation = "Saves and translations find a line by its id, so each is used once in the project. This happens "
                   "when a line is copied with its tag: delete the tag on the copy.",
    .bad = "== start\n"
           "One. #id:first\n"
           "Two. #id:first\n",
    .good = "== start\n"
            "One. #id:first\n"
            "Two. #id:second\n",
};

const RuleInfo catalogue::UnknownSpeaker{
    .name = "unknown-speaker",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A speaker who is not declared",
    .explanation = "The text before the colon looks like a name, so the line is given to an npc of that name. Mend the "
                   "spelling or declare the speaker. If the line is narration, put a backslash before the colon.",
    .bad = "npc Guard\n"
           "== start\n"
           "Gaurd: Halt!\n",
    .good = "npc Guard\n"
            "== start\n"
            "Guard: Halt!\n",
};

const RuleInfo catalogue::UnknownCommand{
    .name = "unknown-command",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A command that is not declared",
    .explanation =
        "The game would not know what to do. Mend the spelling, or declare the command at the top of any .dlg file.",
    .bad = "== start\n"
           "@Dealy: 2\n",
    .good = "== start\n"
            "@Delay: 2\n",
};

const RuleInfo catalogue::UnknownName{
    .name = "unknown-name",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A variable, function, type or enum case that is not declared",
    .explanation =
        "Names are declared at the top of any .dlg file, and capitals matter. Text in an expression goes in quotes.",
    .bad = "var gold = 0\n"
           "== start\n"
           "~ glod = 5\n",
    .good = "var gold = 0\n"
            "== start\n"
            "~ gold = 5\n",
};

const RuleInfo catalogue::ArgumentCount{
    .name = "argument-count",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "Too many or too few arguments",
    .explanation = "Commas separate arguments. Write decimals with a point, and put text that holds a comma in quotes.",
    .bad = "== start\n"
           "@Delay: 1,5\n",
    .good = "== start\n"
            "@Delay: 1.5\n",
};

const RuleInfo catalogue::TypeMismatch{
    .name = "type-mismatch",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A value of the wrong type",
    .explanation = "Each variable and parameter takes one type of value. Only a whole number changes type by itself, "
                   "to a float. In a command, a variable goes in braces.",
    .bad = "var gold = 0\n"
           "== start\n"
           "[if gold] You are rich.\n",
    .good = "var gold = 0\n"
            "== start\n"
            "[if gold > 0] You are rich.\n",
};

const RuleInfo catalogue::OutOfRange{
    .name = "out-of-range",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A number outside its range, or a division by zero",
    .explanation = "The value is known when compiling, and would stop the story with a fault.",
    .bad = "var gold: int 0..99 = 0\n"
           "== start\n"
           "~ gold = 100\n",
    .good = "var gold: int 0..99 = 0\n"
            "== start\n"
            "~ gold = 99\n",
};

const RuleInfo catalogue::ReadOnly{
    .name = "read-only",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An assignment to something that scripts only read",
    .explanation = "A script changes a var, or a local of its own file. An extern belongs to the game, a param to an "
                   "instance, a driven variable to its animator, and a let is computed.",
    .bad = "extern hour: int\n"
           "== start\n"
           "~ hour = 6\n",
    .good = "var hour = 0\n"
            "== start\n"
            "~ hour = 6\n",
};

const RuleInfo catalogue::OverrideTarget{
    .name = "override-target",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An override of something that the graph does not have",
    .explanation =
        "The left side is a param of the graph, or id.parameter for a command in it that is tagged with that #id.",
    .bad = "dialogue chest\n"
           "param coins = 5\n"
           "instance big = chest\n"
           "    conis = 50\n"
           "== open\n"
           "{coins} coins.\n",
    .good = "dialogue chest\n"
            "param coins = 5\n"
            "instance big = chest\n"
            "    coins = 50\n"
            "== open\n"
            "{coins} coins.\n",
};

const RuleInfo catalogue::OverrideNotExposed{
    .name = "override-not-exposed",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An override of a parameter that is not exposed",
    .explanation = "A command says which of its arguments instances may change, with `expose`.",
    .bad = "dialogue chest\n"
           "command Sound(clip: string)\n"
           "instance big = chest\n"
           "    lid.clip = \"horn\"\n"
           "== open\n"
           "@Sound: creak #id:lid\n",
    .good = "dialogue chest\n"
            "command Sound(expose clip: string)\n"
            "instance big = chest\n"
            "    lid.clip = \"horn\"\n"
            "== open\n"
            "@Sound: creak #id:lid\n",
};

const RuleInfo catalogue::OverrideType{
    .name = "override-type",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An override with a value of the wrong type",
    .explanation = "The value must be a constant of the type that the param or parameter declares.",
    .bad = "dialogue chest\n"
           "param coins = 5\n"
           "instance big = chest\n"
           "    coins = \"fifty\"\n"
           "== open\n"
           "{coins} coins.\n",
    .good = "dialogue chest\n"
            "param coins = 5\n"
            "instance big = chest\n"
            "    coins = 50\n"
            "== open\n"
            "{coins} coins.\n",
};

const RuleInfo catalogue::OverrideDuplicate{
    .name = "override-duplicate",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "The same thing overridden twice in one instance",
    .explanation = "Only one of the two values could be used.",
    .bad = "dialogue chest\n"
           "param coins = 5\n"
           "instance big = chest\n"
           "    coins = 50\n"
           "    coins = 60\n"
           "== open\n"
           "{coins} coins.\n",
    .good = "dialogue chest\n"
            "param coins = 5\n"
            "instance big = chest\n"
            "    coins = 60\n"
            "== open\n"
            "{coins} coins.\n",
};

const RuleInfo catalogue::OverrideMissing{
    .name = "override-missing",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A required param that is not set",
    .explanation =
        "A param with no default must be set by each instance, and the graph itself cannot be started or linked to.",
    .bad = "dialogue chest\n"
           "param coins: int\n"
           "instance big = chest\n"
           "== open\n"
           "{coins} coins.\n",
    .good = "dialogue chest\n"
            "param coins: int\n"
            "instance big = chest\n"
            "    coins = 50\n"
            "== open\n"
            "{coins} coins.\n",
};

const RuleInfo catalogue::DefinitionCycle{
    .name = "definition-cycle",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "Definitions that depend on each other",
    .explanation = "A let or an instance is defined, step by step, by itself, so it has no value.",
    .bad = "let a = b + 1\n"
           "let b = a + 1\n"
           "== start\n"
           "{a}\n",
    .good = "let a = b + 1\n"
            "let b = 1\n"
            "== start\n"
            "{a}\n",
};

const RuleInfo catalogue::UnknownState{
    .name = "unknown-state",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An animator state that does not exist",
    .explanation = "The state was renamed or deleted in the animator, or is misspelt here. `plotc states "
                   "FILE.controller` lists a controller's states.",
    .bad = "animator Hero\n"
           "    Base Layer\n"
           "        Idle\n"
           "command Animate(to: state of Hero)\n"
           "== start\n"
           "@Animate: Idel\n",
    .good = "animator Hero\n"
            "    Base Layer\n"
            "        Idle\n"
            "command Animate(to: state of Hero)\n"
            "== start\n"
            "@Animate: Idle\n",
};

const RuleInfo catalogue::AmbiguousState{
    .name = "ambiguous-state",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "A short name that fits several animator states",
    .explanation = "Write more of the path, so that only one state ends with it.",
    .bad = "animator Hero\n"
           "    Legs\n"
           "        Idle\n"
           "    Arms\n"
           "        Idle\n"
           "command Animate(to: state of Hero)\n"
           "== start\n"
           "@Animate: Idle\n",
    .good = "animator Hero\n"
            "    Legs\n"
            "        Idle\n"
            "    Arms\n"
            "        Idle\n"
            "command Animate(to: state of Hero)\n"
            "== start\n"
            "@Animate: Arms.Idle\n",
};

const RuleInfo catalogue::HashCollision{
    .name = "hash-collision",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "Two animator states with the same hash",
    .explanation = "Unity knows a state by the CRC-32 of its path, and could not tell these two apart. Rename either.",
    .bad = "animator Hero\n"
           "    Base Layer\n"
           "        plumless\n"
           "        buckeroo\n"
           "command Animate(to: state of Hero)\n"
           "== start\n"
           "@Animate: plumless\n",
    .good = "animator Hero\n"
            "    Base Layer\n"
            "        plumless\n"
            "        cowboy\n"
            "command Animate(to: state of Hero)\n"
            "== start\n"
            "@Animate: plumless\n",
};

const RuleInfo catalogue::MissingAsset{
    .name = "missing-asset",
    .phase = Phase::Check,
    .severity = Severity::Error,
    .summary = "An asset or animator file that does not exist",
    .explanation =
        "The values of an asset type are the names, without extension, of the files that its pattern matches. Capitals "
        "matter, as they do on a console or a phone. Patterns and paths are relative to the file that declares them.",
    .bad = "assets Clip = \"Sounds/*.wav\"\n"
           "command Sound(clip: Clip)\n"
           "== start\n"
           "@Sound: creak\n",
};

const RuleInfo catalogue::FullwidthPunctuation{
    .name = "fullwidth-punctuation",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "Full-width punctuation between a command's arguments",
    .explanation = "The command fits only if its full-width colon, commas or bars are read as the plain ones, so it is "
                   "read that way. `plotc check --fix` replaces them.",
    .bad = "== start\n"
           "@CreateActor: hero，Knight\n",
    .good = "== start\n"
            "@CreateActor: hero, Knight\n",
};

const RuleInfo catalogue::PluralCategory{
    .name = "plural-category",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "Plural forms that do not fit the language",
    .explanation = "Each language sorts numbers into some of zero, one, two, few, many and other. A number whose form "
                   "is missing gets the `other` form, which reads wrongly, and a form that the language lacks is never "
                   "shown. The scripts' language is English unless `locale` in plotc.toml says otherwise.",
};

const RuleInfo catalogue::SimilarName{
    .name = "similar-name",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A Yarn name that is nearly another",
    .explanation = "Yarn makes a new variable of any misspelling. This finds one that nothing declares and that "
                   "differs from another only in case or underscores, or by one slip in a long word while it is never "
                   "set or never read. It also finds a misspelt function.",
    .bad = "title: Start\n"
           "---\n"
           "<<set $timeOfDay to 2>>\n"
           "It is late. <<if $timeofDay > 1>>\n"
           "===\n",
    .good = "title: Start\n"
            "---\n"
            "<<set $timeOfDay to 2>>\n"
            "It is late. <<if $timeOfDay > 1>>\n"
            "===\n",
};

const RuleInfo catalogue::StrayIndent{
    .name = "stray-indent",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "A Yarn line that only looks as if it is under an option",
    .explanation = "In Yarn, any line that is indented less than the first under an option ends that option, even a "
                   "blank line or a comment. What follows then runs whichever option is chosen.",
    .bad = "title: Start\n"
           "---\n"
           "-> Stay\n"
           "-> Leave\n"
           "    Bye.\n"
           "\n"
           "    The door shuts.\n"
           "===\n",
    .good = "title: Start\n"
            "---\n"
            "-> Stay\n"
            "-> Leave\n"
            "    Bye.\n"
            "    The door shuts.\n"
            "===\n",
};

const RuleInfo catalogue::BadMarkup{
    .name = "bad-markup",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "Yarn markup that cannot be read",
    .explanation = "Yarn reads markup only when the line is played. If a marker is malformed, is not closed or lacks a "
                   "plural form, the player sees the brackets, or the game stops.",
    .bad = "title: Start\n"
           "---\n"
           "[wave]Hello![/wav]\n"
           "===\n",
    .good = "title: Start\n"
            "---\n"
            "[wave]Hello![/wave]\n"
            "===\n",
};

const RuleInfo catalogue::BadSetting{
    .name = "bad-setting",
    .phase = Phase::Settings,
    .severity = Severity::Error,
    .summary = "A mistake in plotc.toml, a .yarnproject or a .ysls.json",
    .explanation = "These files say which scripts there are and what the game provides, so no script is checked until "
                   "they can be read. The exit status is 2, and not the 1 of a mistake in the story.",
};

} // namespace plotc
