"""What a skip does to the status of a test file, in CI and outside it."""

import os
import re
import sys
from pathlib import Path

from support import SKIPPED, PlotcTest, main

HERE = Path(__file__).resolve().parent
SCRIPT = """import unittest
from support import main

class Some(unittest.TestCase):
    def test_runs(self):
        self.assertEqual(len("a"), 1)

    {}

main()
"""
NO_SKIP = "def test_it(self): pass"
METHOD_SKIP = "def test_it(self): self.skipTest('no tool')"
SUBTEST_SKIP = "def test_it(self):\n        with self.subTest('C#'): self.skipTest('no tool')"
METHOD = "test_sample.Some.test_it"


def entry(test, when="sanitized"):
    return f'[[skip]]\nwhen = "{when}"\nreason = "It is slow."\ntests = ["{test}"]\n'


class Skips(PlotcTest):
    def run_sample(self, member, listed, *arguments, status, script=SCRIPT, **settings):
        self.write("test_sample.py", script.format(member))
        self.write("allowed_skips.toml", listed)
        env = {**os.environ, "PYTHONPATH": str(HERE), "CI": "true", "PLOTC_SANITIZE": "address", "PLOTC_CORPUS": "", **settings}
        return self.call(sys.executable, "-B", "test_sample.py", *arguments, env=env, status=status).err

    def test_every_way_to_leave_a_test_out_fails_in_ci(self):
        self.run_sample(NO_SKIP, "", status=0)
        for member, named in [
            (METHOD_SKIP, f"{METHOD} was skipped: no tool"),
            (SUBTEST_SKIP, f"{METHOD} [C#] was skipped: no tool"),
            ("@unittest.skip('no tool')\n    " + NO_SKIP, f"{METHOD} was skipped: no tool"),
            ("@unittest.expectedFailure\n    def test_it(self): self.fail()", f"{METHOD} was skipped"),
            ("@classmethod\n    def setUpClass(cls): raise unittest.SkipTest('no tool')", "(test_sample.Some) was skipped"),
        ]:
            with self.subTest(member):
                self.assertIn(named, self.run_sample(member, "", status=1))

    def test_outside_ci_an_unlisted_skip_shows_in_the_status(self):
        for member in (METHOD_SKIP, SUBTEST_SKIP):
            self.assertIn("was skipped: no tool", self.run_sample(member, "", status=SKIPPED, CI=""))

    def test_a_skip_never_hides_a_failure(self):
        self.run_sample(METHOD_SKIP + "\n    def test_more(self): self.fail()", "", status=1, CI="")

    def test_a_listed_skip_is_allowed_only_under_its_condition(self):
        self.run_sample(METHOD_SKIP, entry(METHOD), status=0)
        self.assertIn("was skipped", self.run_sample(METHOD_SKIP, entry(METHOD), status=1, PLOTC_SANITIZE=""))
        self.run_sample(METHOD_SKIP, entry(METHOD, "no corpus"), status=0)
        self.assertIn("was skipped", self.run_sample(METHOD_SKIP, entry(METHOD, "no corpus"), status=1, PLOTC_CORPUS="here"))

    def test_a_method_and_its_subtests_are_listed_apart(self):
        self.run_sample(SUBTEST_SKIP, entry(METHOD + " [C#]"), status=0)
        self.assertIn("[C#] was skipped", self.run_sample(SUBTEST_SKIP, entry(METHOD), status=1))
        self.assertIn("test_it was skipped", self.run_sample(METHOD_SKIP, entry(METHOD + " [C#]"), status=1))

    def test_a_run_of_listed_skips_alone_is_reported_as_skipped(self):
        self.run_sample(METHOD_SKIP, entry(METHOD), "Some.test_it", status=SKIPPED)

    def test_an_entry_that_names_no_test_fails_everywhere(self):
        for test in ("test_sample.Some.test_gone", "test_sample.Some", "test_gone.Some.test_it"):
            with self.subTest(test):
                self.assertIn("no such test", self.run_sample(NO_SKIP, entry(test), status=1, CI="", PLOTC_SANITIZE=""))

    def test_an_entry_that_is_not_needed_fails_in_ci(self):
        for test in (METHOD, METHOD + " [no such label]"):
            self.assertIn("was not skipped", self.run_sample(NO_SKIP, entry(test), status=1))

    def test_an_entry_needs_a_reason_and_a_known_condition(self):
        for listed in (entry(METHOD, "on Fridays"), entry(METHOD).replace("It is slow.", "")):
            self.assertIn("a skip needs", self.run_sample(METHOD_SKIP, listed, status=1))

    def test_a_file_with_no_tests_fails(self):
        self.assertIn("no test ran", self.run_sample("", "", status=1, script="from support import main\nmain()\n", CI=""))

    def test_every_test_file_ends_by_calling_the_shared_main(self):
        """A file that did not would run nothing, or would get round the list."""
        paths = list(HERE.glob("test_*.py"))
        self.assertIn(Path(__file__).resolve(), paths)
        for path in paths:
            text = path.read_text(encoding="utf-8")
            self.assertTrue(re.search(r"(?m)^from support import .*\bmain\b", text), path.name)
            self.assertTrue(text.endswith('if __name__ == "__main__":\n    main()\n'), path.name)


if __name__ == "__main__":
    main()
