"""Barks, skipping, changes of variables and saves that stand on their line, in every runtime."""

import json

from runtimes import RuntimesTest
from support import main
from unity_files import state_hash


class Changes(RuntimesTest):
    STORY = {"a.dlg": (
        "enum Mood = Calm, Cross\nvar gold = 0\nvar mood: Mood = Calm\nextern hour: int\nlocal own = 0\n"
        "animator Door\n    Base\n        Shut\n        Open\ndrive ajar: bool by Door\n    Open = true\n    else = false\n"
        "== s\n~ mood = Cross\n~ gold = 1\n~ gold = 2\n~ own = 1\nOne\n~ gold = 9\n~ gold = 2\nTwo {own} {hour} {ajar}\n")}

    def test_each_is_told_once_before_the_event_and_in_the_order_of_the_declarations(self):
        self.assertEqual(self.story(("bundle", self.build("story", self.STORY)), "watch", ("start", "a"), "run"),
                         ["gold=2", "mood=Cross", "One", "Two 1 0 false", "end"])

    def test_the_game_an_animator_and_a_load_change_them_too(self):
        opened = ("state", "Door", state_hash("Base.Open"))
        self.assertEqual(self.story(("bundle", self.build("story", self.STORY)), "keep", ("set", "gold", "i:5"), "watch",
                                    ("set", "hour", "i:7"), ("set", "hour", "i:7"), opened, opened, "load"),
                         ["hour=7", "ajar=true", "gold=0", "hour=0", "ajar=false"])

    def test_a_number_that_stays_nan_has_not_changed(self):
        bundle = self.build("story", {"a.yarn": "title: S\n---\n<<set $n = 0 / 0>>\nOne\n<<set $n = $n + 1>>\nTwo\n===\n"})
        self.assertEqual(self.story(("bundle", bundle), "watch", ("start", "S"), "run"), ["n=NaN", "One", "Two", "end"])


class Barks(RuntimesTest):
    def setUp(self):
        super().setUp()
        self.bundle = ("bundle", self.build("story", {
            "talk.dlg": "var n = 0\n== s\n@Play: inner(4)\nAfter {n}\n== inner(x: int)\nFirst\n* Take {x}\n    Took {x}\n",
            "cry.dlg": "local mine = 0\n== s #entry\n~ n += 1\n~ mine += 1\nHo {n} {mine}\nHum\n== ask #entry\n* Well?\n"
                       "== bad #entry\n{1 / (n - n)} ways\n"}))

    def test_it_shares_the_variables_and_leaves_the_conversation_where_it_is(self):
        self.assertEqual(
            self.story(self.bundle, ("start", "talk"), "next", ("bark", "b", "cry"), ("hear", "b"), "next", ("hear", "b"),
                       ("bark", "k", "cry", "key"), ("hear", "k"), ("hear", "b"), ("hear", "b"), ("choose", 0), "run"),
            ["First", "Ho 1 1", "Take 4", "Hum", "Ho 2 1", "end", "end", "Took 4", "After 2", "end"])

    def test_a_menu_a_fault_or_a_wrong_link_ends_only_the_bark(self):
        self.assertEqual(
            self.story(self.bundle, ("start", "talk"), "run", ("bark", "b", "cry.ask"), ("hear", "b"), ("hear", "b"),
                       ("bark", "b", "cry.bad"), ("hear", "b"), ("bark", "b", "gone"), ("choose", 0), "next"),
            ["First", "Take 4", "a bark cannot show a menu", "end", "division by zero",
             "error: the story has no graph or node named `gone`", "Took 4"])

    def test_a_save_holds_the_conversation_and_a_load_ends_the_bark(self):
        answers = self.both(self.bundle, ("start", "talk"), "next", ("bark", "b", "cry", "key"), ("hear", "b"), "keep-line",
                            "load", ("hear", "b"), "next")
        self.assertEqual([frame["node"] for frame in json.loads(answers[5])["stack"]], ["s", "inner"])
        self.assertEqual([answers[7], answers[8].rsplit("|")[-1]], ["end\n", "First\n"])


class Skipping(RuntimesTest):
    def setUp(self):
        super().setUp()
        self.bundle = ("bundle", self.build("story", {"a.dlg": (
            "var n = 0\n== s\n@Play: scene\n@Play: scene\nBetween {n}\n* Go\n    Gone\n"
            "== scene\nLook\n~ n += 1\n@Delay: 2\n@Play: aside\nDone\n== aside\nPsst\n"
            "== ever #entry\nAgain\n[if n == 0] -> ever\n")}))

    def test_lines_are_passed_over_up_to_a_menu_and_commands_still_come(self):
        self.assertEqual(self.story(self.bundle, ("start", "a"), "next", "skip", "next", "skipping", "run", "skipping", "skip",
                                    "skipping", ("text", "n"), ("choose", 0), "skip", "next", "skipping"),
                         ["Look", "Delay 2", "skipping", "Delay 2", "Go", "playing", "playing", "2", "end", "playing"])

    def test_skipping_a_play_ends_at_its_return_even_if_another_follows_at_once(self):
        self.assertEqual(self.story(self.bundle, ("start", "a"), "next", ("skip", "play"), "next", "next", "skipping", "run"),
                         ["Look", "Delay 2", "Look", "playing", "Delay 2", "Psst", "Done", "Between 2", "Go"])

    def test_lines_that_never_end_do_not_hang_and_a_new_run_is_not_skipped(self):
        self.assertEqual(self.story(self.bundle, ("start", "a.ever"), "skip", "next", "skipping", "skip", ("start", "a"), "next"),
                         ["Again", "playing", "Look"])


class OnItsLine(RuntimesTest):
    STORY = "var n = 0\n== s\n~ n += 1\n{sequence: First | Later} {n} {seen(l)} #id:l\nNext\n"

    def test_the_line_is_the_same_and_nothing_before_it_runs_again(self):
        bundle = ("bundle", self.build("story", {"a.dlg": self.STORY}))
        answers = self.both(bundle, ("start", "a"), "next", "keep-line", "load", "save", "next", "save", "load", "next", "save")
        self.assertEqual(json.loads(answers[3])["stack"], [{"in": 0, "node": "s", "after": "l", "again": True}])
        self.assertIn("First 1 false", answers[2])
        self.assertEqual([answers[5], answers[6], answers[9], answers[10]], [answers[3], answers[2], answers[2], answers[7]])

    def test_under_a_later_bundle(self):
        saved = self.both(("bundle", self.build("story", {"a.dlg": self.STORY})), ("start", "a"), "next", "keep-line")[3]
        self.write("slot.json", saved)
        patches = {"One #was:l\nTwo #was:l\n": ["One", "Two", "end"], "@Delay: 1 #was:l\nNext\n": ["Next", "end"]}
        for lines, wanted in patches.items():
            bundle = self.build("later", {"a.dlg": "var n = 0\n== s\n~ n += 1\n" + lines})
            self.assertEqual(self.story(("bundle", bundle), ("load", "slot.json"), "run"), wanted)
        self.write("slot.json", saved.replace('"again": true', '"again": 1'))
        self.assertIn("`again` is missing or of the wrong kind", self.story(("bundle", bundle), ("load", "slot.json"))[0])


if __name__ == "__main__":
    main()
