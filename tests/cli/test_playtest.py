"""`plotc test`: its reports, statuses and coverage. tests/cases/playtest.txt has what each statement means."""

import json
import xml.etree.ElementTree as ElementTree

from support import PlotcTest, main

GATE = """npc Guard
var gold = 3
== start
Guard: Halt!
* [if gold >= 10] Offer ten
    Guard: Pass.
* Sing
    Guard: <Please> stop.
* -> leave
== leave
Goodbye.
"""
TESTS = """test a song
    choose Sing
    see stop
test <a> "bribe" & more
    choose Sign
test a slip
    expect glod > 1
"""


class Reports(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("gate.dlg", GATE)
        self.write("gate.playtest", TESTS)

    def test_a_failure_shows_where_what_came_before_and_what_was_meant(self):
        self.assertEqual(self.plotc("test", "--filter", "BRIBE", status=1).out, """\
error[test-failed]: <a> "bribe" & more: no open option in `gate` holds `Sign`
  --> gate.playtest:5:5
   |
 5 |     choose Sign
   |     ^^^^^^^^^^^
   = help: did you mean `Sing`?
   = the last events:
       Guard: Halt!
   = on offer:
       Sing
       Goodbye.
   = locked:
       Offer ten

0 tests passed, 1 failed
""")

    def test_a_test_that_cannot_be_read_holds_back_no_other(self):
        report = json.loads(self.plotc("test", "--format", "json", status=1).out)
        self.assertEqual([test["result"] for test in report["tests"]], ["passed", "failed", "not-run"])
        self.assertEqual([(found["rule"], found["test"], found["options"]) for found in report["diagnostics"]], [
            ("unknown-name", "a slip", []), ("test-failed", '<a> "bribe" & more', ["Sing", "Goodbye."])
        ])
        self.assertEqual(self.plotc("test", "--filter", "song").out, "1 test passed\n")

    def test_no_test_is_status_2(self):
        self.assertIn("no test's name holds `dance`", self.plotc("test", "--filter", "dance", status=2).err)
        self.write("gate.playtest", "// To do.\n")
        self.assertIn("no test was found", self.plotc("test", status=2).err)
        (self.dir / "gate.playtest").unlink()
        self.assertIn("no test was found", self.plotc("test", status=2).err)

    def test_junit(self):
        self.write("odd.playtest", "end\ntest \x1b\uffff]]>\n    see \x01\uffff]]>\n")
        done = self.plotc("test", "--format", "junit", status=1)
        top = ElementTree.fromstring(done.stdout)
        self.assertEqual([top.get(name) for name in ("tests", "failures", "errors")], ["5", "2", "2"])
        cases = top.findall("testsuite[@name='gate.playtest']/testcase")
        self.assertEqual([(case.get("name"), [cause.tag for cause in case]) for case in cases], [
            ("a song", []), ('<a> "bribe" & more', ["failure"]), ("a slip", ["error"])
        ])
        self.assertIn("on offer:\n       Sing", cases[1][0].text)
        self.assertIn("did you mean `Sing`?", done.err)

    def test_the_formats_of_check(self):
        def report(name):
            return self.plotc("test", "--filter", "bribe", "--format", name, status=1).out

        self.assertRegex(report("short"), r"^gate.playtest:5:5: error: .* \[test-failed\]\n$")
        self.assertRegex(report("github"), r"^::error file=gate.playtest,line=5,.*title=test-failed::")
        self.assertEqual([found["ruleId"] for found in json.loads(report("sarif"))["runs"][0]["results"]], ["test-failed"])
        self.assertEqual([found["check_name"] for found in json.loads(report("gitlab"))], ["test-failed"])

    def test_a_story_with_errors_is_not_tested(self):
        self.write("gate.dlg", GATE + "-> nowhere\n")
        done = self.plotc("test", "--filter", "song", "--format", "junit", "--lcov", "lcov.info", status=1)
        self.assertEqual(ElementTree.fromstring(done.stdout).get("errors"), "2")
        self.assertIn("0 tests passed, 1 not run; a story with errors", done.err)
        self.assertFalse((self.dir / "lcov.info").exists())

    def test_coverage(self):
        self.write("gate.playtest", "test song\n choose Sing\n end\n start gate\n choose Goodbye\n can reach gate\n")
        out = self.plotc("test", "--coverage", "--lcov", "out/lcov.info").out
        self.assertTrue(out.startswith("""\
no test plays:
  gate.dlg:5: * [if gold >= 10] Offer ten
  gate.dlg:6: Guard: Pass.
the tests play 3 of 4 lines (75%) and 2 of 3 options (66%)
"""), out)
        lcov = "TN:\nSF:gate.dlg\nDA:4,2\nDA:5,0\nDA:6,0\nDA:7,1\nDA:8,1\nDA:9,1\nDA:11,1\nLF:7\nLH:5\nend_of_record\n"
        self.assertEqual((self.dir / "out/lcov.info").read_bytes().decode(), lcov)
        self.assertEqual(self.plotc("test", "--format", "lcov", "--lcov", "out/lcov.info").out, lcov)
        coverage = json.loads(self.plotc("test", "--coverage", "--format", "json").out)["coverage"]
        self.assertEqual([(each["kind"], each["line"]) for each in coverage["unplayed"]], [("option", 5), ("line", 6)])

    def test_coverage_replaces_nobodys_work(self):
        notes = self.write("notes.info", "Mine.\n")
        self.assertIn("is not an lcov file", self.plotc("test", "--lcov", "notes.info", status=2).err)
        self.assertIn("is made from such files", self.plotc("test", "--lcov", "new.playtest", status=2).err)
        self.assertEqual(notes.read_text(), "Mine.\n")


class Playing(PlotcTest):
    def test_an_endless_story_fails(self):
        self.write("a.dlg", "var on = true\n== talk\nHi.\n[if on] -> talk\n== think #entry\n[if on] -> think\n")
        self.write("a.playtest", "test aloud\n start a\n end\ntest silently\n start think\n end\n")
        found = self.diagnostics(verb="test")
        self.assertEqual(["the story is endless" in each["message"] for each in found], [True, True])

    def test_a_seed_gives_the_luck_that_it_gives_in_play(self):
        roll = "{random(1, 9999)}"
        self.write("a.dlg", f"== start\n<{roll} {{shuffle: a|b|c|d|e}}>\n* Again {roll}\n<{roll}>\n")
        first, menu, last, _ = self.events("--seed", "41", "--choose", "1")
        # Neither a condition's own dice nor a menu that is drawn again may move the story's.
        self.write("a.playtest", f"test luck\n seed 41\n see {first['text']}\n expect random(1, 6) > 0\n set unused = 1\n"
                   f" choose {menu['options'][0]['text']}\n see {last['text']}\ntest other luck\n see {first['text']}\n")
        self.write("b.dlg", "var unused = 0\n")
        self.assertEqual(self.findings(verb="test"), [("a.playtest", 9, "test-failed")])

    def test_text_is_compared_as_it_looks(self):
        self.write("a.dlg", "== start\nCafe\u0301\u00a0!\n")
        self.write("a.playtest", "test accents\n see Caf\u00e9 !\n")
        self.plotc("test")

    def test_a_false_claim_comes_with_a_playthrough_that_replays(self):
        self.write("a.dlg", "== start\n* Stay\n* Dig\n    -> vault\n== vault\nGold.\n")
        self.write("a.playtest", "test safe\n never reach vault\n")
        out = self.plotc("test", status=1).out
        self.assertRegex(out, r"to see it:\n.*start.*\n.*Dig")
        self.assertIn("assumed, until plotc.toml", out)
        self.write("report.json", self.plotc("test", "--format", "json", status=1).out)
        self.assertIn("Dig", self.plotc("play", "--replay", "report.json").out)

    def test_an_undecided_claim_fails_as_undecided(self):
        self.write("a.dlg", "var n = 1\n== start\n* Mix\n    ~ n = (n * 75 + 74) % 65537\n    -> start\n* Stop\n")
        self.write("a.playtest", "test hard\n always n != 65536\n")
        report = json.loads(self.plotc("test", "--max-states", "50", "--format", "json", status=1).out)
        self.assertEqual(report["tests"][0]["result"], "undecided")
        self.assertIn("undecided", report["diagnostics"][0]["message"])


if __name__ == "__main__":
    main()
