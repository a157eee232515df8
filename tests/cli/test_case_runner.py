"""The runner of the golden cases can fail, and `--update` mends pins but never intent."""

import os
import sys

from support import PLOTC, ROOT, PlotcTest, main

CASES = """A preface.

=== mistakes
--- a.dlg
== start
One. #id:same
Two. #id:same  <<< duplicate-id
* Wait
    @Delay：1  <<< fullwidth-punctuation

=== empty-text: near miss
--- a.dlg
== start
Npc: Hm.
--- play
Npc| Hm.
END
--- slip
- Npc: Hm.
+ Npc:
"""


class Runner(PlotcTest):
    pinned = None  # CASES after `--update`. The first test makes it for all, since a sanitized binary is slow.

    def setUp(self):
        super().setUp()
        self.path = self.write("cases.txt", self.pinned or CASES)
        if not self.pinned:
            self.run_cases("--update")
            Runner.pinned = self.text()

    def text(self):
        return self.path.read_text(encoding="utf-8")

    def run_cases(self, *options, plotc=PLOTC, **more):
        return self.call(sys.executable, "-B", ROOT / "tests/cases/run.py", *options, plotc, self.path, **more).out

    def change(self, old, new):
        self.assertEqual(self.pinned.count(old), 1, self.pinned)
        self.write("cases.txt", self.pinned.replace(old, new))

    def test_pins_go_at_the_end_of_their_case_and_nothing_else_changes(self):
        start, end = self.pinned.index("--- pinned\n"), self.pinned.index("\n=== empty-text")
        self.assertEqual(self.pinned[:start] + self.pinned[end:], CASES)
        self.assertEqual(self.run_cases(), "2 passed, 0 failed\n")
        self.run_cases("--update")
        self.assertEqual(self.text(), self.pinned)

    def test_a_missing_pin_fails(self):
        self.write("cases.txt", CASES)
        self.assertIn("the pin is missing", self.run_cases(status=1))
        self.assertEqual(self.text(), CASES)

    def test_a_change_to_any_part_of_a_pin_fails(self):
        for part, old, new in [
            ("message", "is used twice", "is used thrice"),
            ("help", "help: if this", "help: when this"),
            ("severity", "error[", "warning["),
            ("column", "a.dlg:3:6-14", "a.dlg:3:7-14"),
            ("end column", "a.dlg:3:6-14", "a.dlg:3:6-13"),
            ("note", "first used here", "last used here"),
            ("end of a note", "a.dlg:2:6-14", "a.dlg:2:6-15"),
            ("fixable", "    fixable\n", ""),
            ("fix", "+     @Delay:1", "+     @Delay: 1"),
        ]:
            with self.subTest(part):
                self.change(old, new)
                self.assertRegex(self.run_cases(status=1), r"(?s)FAIL cases.txt: mistakes: .*the pin is stale.*1 failed")
        self.run_cases("--update")
        self.assertEqual(self.text(), self.pinned)

    def test_a_pin_that_outlives_its_use_fails_until_it_is_updated(self):
        for section in ("--- pinned\nan old finding\n", "--- pinned\n", "--- pinned as UTF-16\n", "--- pinned as EBCDIC\nx\n"):
            with self.subTest(section):
                self.write("cases.txt", self.pinned + section)
                self.assertRegex(self.run_cases(status=1), "the pin is (stale|needless)")
        self.run_cases("--update")
        self.assertEqual(self.text(), self.pinned)

    def test_each_spelling_is_held_to_its_pin(self):
        self.write("cases.txt", self.pinned + "--- pinned as UTF-16\nan old finding\n")
        every_spelling = {**os.environ, "PLOTC_SANITIZE": ""}
        self.assertIn("(UTF-16) the pin is stale", self.run_cases(status=1, env=every_spelling))

    def test_updating_cannot_bless_what_the_author_did_not_mean(self):
        for old, new, cause in [
            ("<<< duplicate-id", "<<< duplicate-name", "not those that are marked"),
            ("\nTwo. #id:same  <<< duplicate-id", "  <<< duplicate-id\nTwo. #id:same", "not those that are marked"),
            ("== start\nNpc", "var idle = 0\n== start\nNpc", "+a.dlg:1 <<< unused-declaration"),
            ("Npc| Hm.", "Npc| Ha.", "-Npc| Ha."),
            ("+ Npc:\n", "+ Npc: Ha.\n", "the miss is not near"),
            ("- Npc: Hm.", "- Npc: Ho.", "is there 0 times"),
            ("--- slip\n- Npc: Hm.\n+ Npc:\n", "", "needs a `--- slip`"),
        ]:
            with self.subTest(new):
                self.change(old, new)
                before = self.text()
                self.assertIn(cause, self.run_cases("--update", status=1))
                self.assertEqual(self.text(), before)

    def test_a_case_that_would_test_nothing_is_refused(self):
        for text, cause in [
            ("A preface.\n", "there are no cases"),
            ("=== empty\n", "a case needs files"),
            (self.pinned + "=== mistakes\n--- b.dlg\n", "two cases are named"),
            (self.pinned + "--- verfy\n", "`--- verfy` is unknown"),
            (self.pinned + "--- a.dlg\n== other\n", "`--- a.dlg` is unknown, repeated"),
            (self.pinned + "--- compat\n", "go together"),
        ]:
            with self.subTest(cause):
                self.write("cases.txt", text)
                self.assertIn(cause, self.run_cases(status=1))

    def test_a_crash_after_the_right_output_fails(self):
        crashing = self.write("crashing", f'#!/bin/sh\n"{PLOTC}" "$@"\n[ "$1" != play ] || exit 99\n')
        crashing.chmod(0o755)
        self.assertRegex(self.run_cases(plotc=crashing, status=1), r"`plotc play .*` exited with status 99")


if __name__ == "__main__":
    main()
