"""`plotc verify` and `plotc play --replay` as users meet them, and the stories of the benchmark."""

import json
import sys

from support import ROOT, SANITIZED, PlotcTest, main

sys.path.insert(0, str(ROOT / "tests" / "bench"))
import verify_stories  # noqa: E402

CELL = """var key = true
extern hour: int 0..23
== hall #entry:once
* [if hour > 21] Sneak in
    -> cell
* Go home
== cell
* [if key] Drop the key
    ~ key = false
    -> cell
* [if key] Unlock the door
* [if key and not key] Dig
    -> tunnel
* Wait
    -> cell
== tunnel
Earth.
"""


TOLL = """title: Start
---
<<declare $hour = 0>>
<<set $guests = dice(2) - 1>>
-> Sneak in <<if $hour > 21>>
    <<jump Feast>>
-> Go home
===
title: Feast
---
Each gets {6 / $guests}.
===
"""


class VerifyYarn(PlotcTest):
    def test_a_finding_speaks_yarn_and_replays_from_a_bundle(self):
        self.write("story/toll.yarn", TOLL)
        out = self.plotc("verify", "story", status=1).out
        self.assertIn("this can divide by zero, which gives `Infinity` or `NaN`", out)
        steps = ["start `Start`", "the dice give 1", "the game sets `$hour` to 22", "choose `Sneak in`"]
        self.assertIn("".join(f"{number:7}. {step}\n" for number, step in enumerate(steps, 1)), out)
        self.write("report.json", self.plotc("verify", "story", "--format", "json", status=1).out)
        self.plotc("build", "story", "-o", "story.plotb")
        replayed = self.plotc("play", "story.plotb", "--replay", "report.json", "--format", "json", status=1)
        self.assertEqual(json.loads(replayed.out.splitlines()[-1])["event"], "fault")

    def test_reach_takes_a_title(self):
        self.write("story/toll.yarn", TOLL.replace("6 / ", ""))
        self.assertIn("a way to `Feast`:", self.plotc("verify", "story", "--reach", "Feast").out)
        self.assertIn("`Feast`", self.plotc("verify", "story", "--reach", "Faest", status=2).err)

    def test_each_yarnproject_is_searched_by_itself(self):
        for name, script in (("a", TOLL.replace("6 / ", "")), ("b", TOLL)):
            self.write(f"games/{name}/toll.yarn", script)
            self.write(f"games/{name}/game.yarnproject", '{"projectFileVersion": 3, "sourceFiles": ["*.yarn"]}')
        report = json.loads(self.plotc("verify", "games", "--format", "json", status=1).out)
        found = [(one["rule"], one["file"]) for one in report["diagnostics"]]
        self.assertEqual(found, [("runtime-fault", "games/b/toll.yarn")])
        self.assertEqual(report["summary"]["lines"], {"reached": 2, "total": 2})


class Verify(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("story/jail.dlg", CELL)

    def report(self, *args):
        return json.loads(self.plotc("verify", *args, "--format", "json", status=None).out)

    def test_pretty_gives_the_steps_and_a_summary(self):
        out = self.plotc("verify", "story", status=1).out
        steps = ["start `jail`", "the game sets `hour` to 22", "choose `Sneak in`", "choose `Drop the key`"]
        self.assertIn("".join(f"{number:7}. {step}\n" for number, step in enumerate(steps, 1)) + "\n", out)
        self.assertIn("0 of 1 line (0%) and 5 of 6 options (83%)", out)
        self.assertIn("endings not reached: `jail.tunnel`", out)

    def test_a_witness_plays_from_a_bundle_and_from_a_whole_report(self):
        self.write("report.json", json.dumps(self.report("story")).encode("utf-16"))
        self.plotc("build", "story", "-o", "story.plotb")
        last = self.events("story.plotb", "--replay", "report.json")[-1]
        self.assertEqual([option["text"] for option in last["options"]], ["Wait"])

    def test_reach(self):
        self.assertIn("a way to `cell`:", self.plotc("verify", "story", "--reach", "cell", status=1).out)
        self.assertIs(self.report("story", "--reach", "jail.tunnel")["reach"]["reachable"], False)
        self.write("way.json", json.dumps(self.report("story", "--reach", "jail.cell")["reach"]["witness"]))
        self.assertIn("has come to `jail.cell`", self.plotc("play", "story", "--replay", "way.json").err)
        self.assertIn("did you mean `jail.cell`", self.plotc("verify", "story", "--reach", "jail.cel", status=2).err)

    def test_a_bad_witness_is_refused(self):
        start = {"start": "jail"}
        for moves, cause in (
            ([{"start": "nowhere"}], "no entry `nowhere`"),
            ([start, {"choose": 9}], "no option 9"),
            ([start, {"choose": 0}], "out of range"),
            ([start, {"random": 1}], "a menu is waiting"),
            ([start, {"set": "hour", "value": 99, "step": 0}], "outside the range"),
            ([start, {"set": "key", "value": False, "step": 0}], "no extern"),
            ([7], "move 1"),
        ):
            self.write("bad.json", json.dumps({"shows": "place", "moves": moves, "steps": 1}))
            self.assertIn(cause, self.plotc("play", "story", "--replay", "bad.json", status=2).err)
        self.write("bad.json", "{")
        self.assertIn("is not JSON", self.plotc("play", "story", "--replay", "bad.json", status=2).err)

    def test_bad_budgets_are_refused(self):
        for option, value in (("--timeout", "soon"), ("--timeout", "0"), ("--max-states", "0")):
            self.assertIn(option, self.plotc("verify", "story", option, value, status=2).err)

    def test_a_story_with_errors_is_not_complete(self):
        self.write("story/broken.dlg", "== start\n-> nowhere\n")
        self.assertFalse(self.report("story")["complete"])

    def test_inconclusive_names_the_variables(self):
        self.write("odd.dlg", "var n = 0\n== start\n* Up\n    ~ n += 2\n* Down\n    ~ n -= 2\n* [if n == 7] Odd\n")
        report = self.report("odd.dlg", "--max-states", "5000")
        self.assertFalse(report["complete"])
        self.assertEqual([(found["rule"], found["line"]) for found in report["diagnostics"]], [("inconclusive", 7)])
        self.assertIn("`n`", report["diagnostics"][0]["help"])

    def test_a_large_story_is_decided_and_its_deep_soft_lock_found(self):
        verify_stories.write_town(self.dir / "town", 20 if SANITIZED else 200)
        verify_stories.write_maze(self.dir / "town")
        report = self.report("town", "--timeout", "600")
        self.assertTrue(report["complete"])
        (lock,) = [found for found in report["diagnostics"] if found["rule"] == "soft-lock"]
        self.write("lock.json", json.dumps(lock["witness"]))
        self.assertIn("stuck in `maze.room40`", self.plotc("play", "town", "--replay", "lock.json").err)
        self.assertLess(len(lock["witness"]["moves"]), 200)
        # The town has two dead topics, at any size, and each is the option above a line that says so.
        dead = [(f"town/{path.name}", above, "dead-branch") for path in (self.dir / "town").iterdir()
                for above, line in enumerate(path.read_text().splitlines()) if line.strip() == "Never."]
        self.assertEqual(len(dead), 2)
        others = [(found["file"], found["line"], found["rule"]) for found in report["diagnostics"] if found is not lock]
        self.assertCountEqual(others, dead)


if __name__ == "__main__":
    main()
