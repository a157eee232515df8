"""Yarn Spinner's own failing scripts, and public games. test_yarn_plans.py plays its test plans."""

import unittest

from support import CORPUS, PlotcTest, main

# For each file in ParseFailures, the line of its first error, and words that show the reason to be the right one.
REASONS = {
    "Commands-NewlinesNotPermittedInCommands": (3, "not closed on its line"),
    "Declarations-MustHaveValues": (4, "needs a value"),
    "Enums-CannotBeComparedAcrossTypes": (20, "compares a case of `Food` with a case of `DayOfWeek`"),
    "Enums-FunctionsAcceptingStringCannotAcceptNumberEnums": (19, "takes text, but this is a case of `EnumA`"),
    "Enums-MemberReferenceWithoutTypesMustBeResolvable": (10, "no enum has a case `Four`"),
    "Enums-MustHaveConstantRawValues": (4, "must be a plain number or text"),
    "Enums-MustHaveUniqueCases": (6, "already a case named `Orange`"),
    "Enums-MustHaveUniqueRawValues": (5, "already has this value"),
    "Enums-MustNotBeEmpty": (4, "has no cases"),
    "Enums-RawValuesCannotBeEnums": (8, "must be a plain number or text"),
    "Enums-RawValuesMustAllBeOfSameType": (5, "mixes numbers and text"),
    "Enums-StringRawValuesMustAllBeDefined": (5, "only some cases"),
    "IncorrectIndentation-IndentedLinesFollowingOptionsMustHaveContent": (4, "holds nothing"),
    "Inference-FunctionsAndVarsCannotBeSolelyImplicit": (4, "nothing tells whether `$a`"),
    "Inference-FunctionsCannotChangeType": (9, "takes true or false, but this is a number"),
    "Inference-FunctionsMustHaveSameNumberOfParams": (7, "is first given 1 value, but has 2"),
    "Inference-MemberReferencesMustBeUnambiguous": (15, "is ambiguous"),
    "Jumps-ExpressionsMustBeStrings": (5, "`jump` takes text"),
    "Nodes-MustHaveNodeBody": (1, "has no body"),
    "Nodes-MustHaveUniqueNameAcrossNodesAndGroups": (5, "some have none"),
    "Nodes-MustHaveUniqueNames": (5, "already a node titled"),
    "Nodes-MustHaveUniqueSubtitles": (8, "subtitle `SharedSubtitle`"),
    "Nodes-NodeGroupsMustAllHaveWhenClauses": (6, "some have none"),
    "Notes-WhenHeadersMustHaveExpressions": (2, "has no condition"),
    "Operators-AdditionsRequireNumbersOrStrings": (3, "`+` takes numbers or text"),
    "OptionConditions-MustHaveExpressions": (4, "a value is missing"),
    "SetStatements-MustHaveValues": (3, "a value is missing"),
    "ShadowLines-MustBeIdenticalToSourceLines": (6, "exactly as its source"),
    "ShadowLines-MustHaveValidSourceLine": (4, "no line has the id"),
    "ShadowLines-MustNotHaveExpressions": (6, "cannot hold a `{value}`"),
    "SmartVariables-MustNotContainLoops": (6, "computed from each other"),
    "Variables-CannotBeAssignedConflictingTypes": (6, "takes true or false, but this is a number"),
    "Variables-MustBeAbleToInferDefinition": (5, "nothing tells whether `$myVar`"),
}
# What the suite's own runner declares.
GAME = "function set_objective_complete(id: string): bool\nfunction is_objective_active(id: string): bool\n"


@unittest.skipUnless(CORPUS, "PLOTC_CORPUS is not set")
class YarnCorpus(PlotcTest):
    def test_each_failing_script_fails_for_its_reason(self):
        scripts = sorted((CORPUS / "yarn/suite/TestCases/ParseFailures").glob("*.yarn"))
        self.assertEqual([script.stem for script in scripts], sorted(REASONS))
        game = self.write("game.dlg", GAME)
        for script in scripts:
            with self.subTest(script.stem):
                self.plotc("check", script, status=1)
                error = next(found for found in self.diagnostics(script, game) if found["severity"] == "error")
                line, words = REASONS[script.stem]
                self.assertEqual(error["line"], line)
                self.assertIn(words, error["message"])

    def test_the_games_raise_only_what_is_really_wrong(self):
        games = CORPUS / "yarn/games"
        self.assertGreaterEqual(len(list(games.rglob("*.yarnproject"))), 17)
        self.assertEqual([(file.rpartition("/")[2], line, rule) for file, line, rule in self.findings(games)], [
            ("TutorialProject-en.csv", 29, "stale-translation"),
            ("TutorialProject-en.csv", 65, "stale-translation"),
            ("Tour.yarn", 345, "yarn-difference"),
        ])

    def test_drafted_commands_fit_each_game(self):
        projects = sorted((CORPUS / "yarn/games").rglob("*.yarnproject"))
        self.assertGreaterEqual(len(projects), 17)
        for index, project in enumerate(projects):
            with self.subTest(project.name):
                for file in (project, *project.parent.rglob("*.yarn")):
                    self.write(f"{index}/{file.relative_to(project.parent)}", file.read_bytes())
                self.plotc("import", "--commands", index, "-o", index)
                self.plotc("build", "--strict", index, "-o", "story.plotb")


if __name__ == "__main__":
    main()
