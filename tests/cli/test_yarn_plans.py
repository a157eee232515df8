"""Plays Yarn test plans in both runtimes: Yarn Spinner's own, and ours."""

import unittest

from runtimes import RuntimesTest
from support import CORPUS, ROOT, main
from yarn_plans import first_difference, read_plan

OURS = ROOT / "tests" / "yarn_plans"


def plan_at(path):
    """To Yarn Spinner the tags in these plans are comments. We check them, but those of Lines are not its script's."""
    plan = path.read_text("utf-8-sig")
    return plan.replace("` #hashtag", "`") if path.name == "Lines.testplan" else plan


class Plans(RuntimesTest):
    def differences(self, cases):
        """Each case is a script and a plan. `both` holds the C# runtime to the answers of the C++ one."""
        bundles = {script: self.build(f"story{i}", {"a.yarn": script}) for i, script in enumerate(dict(cases))}
        plans = [read_plan(plan, bundles[script]) for script, plan in cases]
        answers = iter(self.both(*(command for plan in plans for command, _ in plan)))
        return [first_difference(plan, [next(answers) for _ in plan]) for plan in plans]

    def play(self, paths):
        cases = [(path.with_suffix(".yarn").read_bytes(), plan_at(path)) for path in paths]
        for path, difference in zip(paths, self.differences(cases)):
            with self.subTest(path.name):
                self.assertIsNone(difference)

    @unittest.skipUnless(CORPUS, "needs PLOTC_CORPUS")
    def test_yarn_spinners(self):
        suite = CORPUS / "yarn" / "suite"
        paths = [*sorted((suite / "TestCases").glob("*.testplan")), suite / "Example.testplan"]
        self.assertEqual(len(paths), 33)
        self.play(paths)

    def test_ours(self):
        paths = sorted(OURS.glob("*.testplan"))
        self.assertTrue(paths)
        self.play(paths)

    def test_a_story_that_strays_from_its_plan_fails(self):
        script, plan = ((OURS / f"ferry.{ending}").read_text("utf-8") for ending in ("yarn", "testplan"))
        changes = [("Two coins.", "Ten coins."), ("#gruff", "#kind"), ("`Pay`\n", "`Pay` [disabled]\n"),
                   ("select: 2", "select: 1"), ("`ring bell", "`ring gong"), ("$coins = 3", "$coins = 4"),
                   ("line: `Ashore.`\n", "")]
        found = self.differences([(script, plan.replace(old, new, 1)) for old, new in changes])
        self.assertNotIn(None, found)
        self.assertIn("the assertion fails", found[5])


if __name__ == "__main__":
    main()
