"""`plotc verify` and `plotc play --replay` as users meet them, and the stories of the benchmark."""

import json
import random
import sys

from support import ROOT, SANITIZED, STARTS_SLOWLY, PlotcTest, main

sys.path.insert(0, str(ROOT / "tests" / "bench"))
import rpg  # noqa: E402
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
            ([start, {"set": "door", "value": False, "step": 0}], "no variable `door`"),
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


class Assumptions(PlotcTest):
    def assumed(self):
        report = json.loads(self.plotc("verify", "--format", "json", status=None).out)
        return report["entries"], {each["id"]: (each["names"], each["setting"]) for each in report["assumptions"]}

    def test_each_is_named_until_a_setting_answers_it(self):
        self.write("a.yarn", "title: Start\n---\n<<if $met>>\n<<wave>>\n<<endif>>\n<<set $met to true>>\n===\n")
        self.assertEqual(self.assumed(), (["Start"], {
            "inferred-entries": (["Start"], "project.entries"),
            "repeated-entries": (["Start"], "game.starts_once"),
            "script-variables": (["$met"], "game.sets"),
            "commands-go-on": (["wave"], "game.ends_dialogue"),
        }))
        self.assertIn("only the scripts set `$met`\n    if not, list what the game sets too in `sets`", self.plotc("verify").out)
        self.write("plotc.toml", '[project]\nentries = ["Start"]\n[game]\nsets = ["$met"]\nends_dialogue = []\n')
        self.assertEqual(self.assumed(), (["Start"], {}))

    def test_a_name_that_the_story_lacks_is_pointed_out(self):
        self.write("a.dlg", "== start #entry\nHi.\n")
        self.write("plotc.toml", '[game]\nsets = ["a"]\nstarts_once = ["b"]\nends_dialogue = ["c"]\n')
        self.assertEqual(self.assumed()[1], {"unknown-names": (["a", "b", "c"], "game")})

    def test_the_json_lists_what_is_unreached_though_it_is_spared(self):
        self.write("a.dlg", "== start\n* Go\n* [else] How odd. #id:odd\n")
        report = json.loads(self.plotc("verify", "--format", "json", "--strict").out)
        self.assertEqual(report["unreached"], [{"kind": "line", "file": "a.dlg", "line": 3, "column": 10, "id": "odd"}])


class Economies(PlotcTest):
    QUESTS = 12 if STARTS_SLOWLY else 100

    def report(self, *args, verb="verify"):
        report = json.loads(self.plotc(verb, *args, "--format", "json", "--timeout", "600", status=None, timeout=900).out)
        self.assertTrue(report["complete"])
        return report

    def write_rpg(self, folder, clamps=False, changes=()):
        rpg.write_story(self.QUESTS, self.dir / folder, clamps, random.Random(1))
        for name, old, new in changes:
            text = (self.dir / folder / name).read_text()
            self.assertIn(old, text)
            self.write(f"{folder}/{name}", text.replace(old, new))

    def test_the_rpgs_are_sound(self):
        self.assertEqual(self.report(ROOT / "tests/bench/bell")["diagnostics"], [])
        for clamps in (False, True):
            self.write_rpg("rpg", clamps)
            self.assertEqual(self.report("rpg")["diagnostics"], [])

    def test_a_price_can_be_met_to_the_last_coin_and_no_further(self):
        self.write_rpg("rpg")
        quests = "".join(path.read_text() for path in (self.dir / "rpg").glob("quest*"))
        rewards = [line for line in quests.splitlines() if "gold +=" in line]
        most = 20 + sum(int(line.split()[-1]) for line in rewards)
        for price, rules in ((most, []), (most + 1, ["dead-branch"])):
            self.write_rpg("rpg", changes=[("town.dlg", "* Leave\n", f"* [if gold >= {price}] A castle\n* Leave\n")])
            self.assertEqual([found["rule"] for found in self.report("rpg")["diagnostics"]], rules)

    def test_a_shop_that_pays_too_much_overflows_and_the_witness_is_folded(self):
        self.write_rpg("rpg", changes=[("town.dlg", "gold += 7", "gold += 915")])
        self.assertRegex(self.plotc("verify", "rpg", status=1).out, r"choose `Sell a potion`.* \(\d+ times\)")

    def test_a_patch_is_proved_safe_or_shown_not_to_be(self):
        self.write_rpg("old")
        self.plotc("build", "old", "-o", "old.plotb")
        self.write_rpg("new", changes=[("town.dlg", "gold += 7", "gold += 8")])
        self.assertEqual(self.report("old.plotb", "new", verb="compat")["diagnostics"], [])
        # A new game earns the medal with the sword, and an old save may have the sword already.
        self.write_rpg("new", changes=[
            ("game.dlg", "var sword", "var medals = 0\nvar sword"),
            ("town.dlg", "~ sword = true", "~ sword = true\n    ~ medals = 1"),
            ("town.dlg", "You win.", "You win.\n    Each medal is worth {100 / medals}."),
        ])
        report = self.report("old.plotb", "new", verb="compat")
        self.assertEqual([(found["rule"], found["file"]) for found in report["diagnostics"]], [("runtime-fault", "new/town.dlg")])
        self.write("report.json", json.dumps(report))
        self.assertEqual(self.events("new", "--replay", "report.json", status=1)[-1]["event"], "fault")


class OldSaves(PlotcTest):
    def test_a_trap_comes_with_both_playthroughs_and_can_be_accepted(self):
        door = "== a\nYou take the key.\n{}-> door\n== door\n* {}Open\n* Wait\n    -> door\n"
        self.write("old/s.dlg", door.format("", ""))
        self.write("new/s.dlg", "var key = false\n" + door.format("~ key = true\n", "[if key] "))
        self.plotc("build", "old", "-o", "old.plotb")
        out = self.plotc("compat", "old.plotb", "new", status=1).out
        self.assertIn("before the patch:\n      1. start `s`\n      2. save at the menu\n", out)
        self.assertIn("after the patch:\n      1. load the save\n", out)
        self.assertIn("add the line `soft-lock s.door` to old.plotb.accepted", out)
        self.write("old.plotb.accepted", "soft-lock s.door\n")
        self.assertIn("lose only what old.plotb.accepted accepts", self.plotc("compat", "old.plotb", "new").err)

    def test_what_is_undecided_is_no_all_clear_though_its_warning_is_off(self):
        story = "var n = 0\n== start\n* Up\n    ~ n += {0}\n* Down\n    ~ n -= {0}\n-\n{{6 / (n - 7)}}\n"
        self.write("old/s.dlg", story.format(2))
        self.write("new/s.dlg", story.format(4))
        self.write("new/plotc.toml", '[rules]\ninconclusive = "off"\n')
        self.plotc("build", "old", "-o", "old.plotb")
        said = self.plotc("compat", "old.plotb", "new", "--max-states", "5000").err
        self.assertIn("not all that can happen afterwards was decided", said)
        self.assertNotIn("lose nothing", said)

    def test_a_trap_that_a_command_may_end_is_not_complete(self):
        door = "title: Door\n---\nLocked. #line:a\n-> Knock #line:b\n    <<knock>>\n    <<jump Door>>\n-> Leave{} #line:c\n===\n"
        start = "title: Start\n---\n{}<<jump Door>>\n===\n"
        self.write("old/s.yarn", start.format("") + door.format(""))
        self.write("new/s.yarn", start.format("<<set $key to true>>\n") + door.format(" <<if $key>>"))
        self.write("new/plotc.toml", '[game]\nstarts_once = ["Start"]\n')
        self.plotc("build", "old", "-o", "old.plotb")
        report = json.loads(self.plotc("compat", "old.plotb", "new", "--format", "json").out)
        self.assertEqual(([found["rule"] for found in report["diagnostics"]], report["complete"]), (["inconclusive"], False))

    def test_a_bundle_with_no_entries_gets_no_all_clear(self):
        for folder in ("old", "new"):
            self.write(f"{folder}/s.dlg", "== start\nHello.\n")
        self.write("old/plotc.toml", "[project]\nentries = []\n")
        self.plotc("build", "old", "-o", "old.plotb")
        done = self.plotc("compat", "old.plotb", "new")
        self.assertIn("has no entries", done.out)
        self.assertNotIn("lose nothing", done.err)


if __name__ == "__main__":
    main()
