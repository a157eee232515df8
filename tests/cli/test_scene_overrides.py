"""Starting a graph under a key, in both runtimes."""

from runtimes import RuntimesTest, said, start
from support import main

GUID = "3f2b8c1e-77aa-4c10-9d5e-0b6f1a2c4d88"
FILES = {
    "chest.dlg": f"""param coins: int 1..500 = 20
param then: link = bye
local left: int 0..400 = coins
command Sound(expose clip: string, volume: float = 1, expose pitch: float 0..2 = 1)
instance big = chest
    coins = 50
    {GUID}.clip = "fanfare"
== open
[once] @Sound: creak  #id:{GUID}
~ left -= 1
{{coins}} {{left}} {{visits(open)}} #id:words
-> {{then}}
== bye
Bye {{left}}
== trap
Trap {{left}}
""",
    "guard.dlg": """enum Mood = Calm, Angry
animator Body
    Base
        Idle
        Left
            Swing
        Right
            Swing
param mood: Mood
param pose: state of Body = Idle
param who: actor = -1
command Pose(who: actor, pose: state of Body, expose luck: int)
instance calm = guard
    mood = Calm
== start
{mood} {chest.left}
@Pose: {who}, {pose}, {random(1, 1)} #id:pose
""",
}


class SceneOverrides(RuntimesTest):
    def setUp(self):
        super().setUp()
        self.open = ("bundle", self.build("story", FILES))

    def test_listing(self):
        answers = self.both(self.open, ("list", "chest"), ("list", "big"), ("list", "guard"), ("list", "chets"))
        self.assertEqual(answers[1].splitlines(), [
            "coins||int 1..500|20", "then||link|chest.bye", f"{GUID}.clip|Sound|string|creak",
            f"{GUID}.pitch|Sound|float 0..2|1"])
        self.assertEqual(said(answers[2]), ["50", "big.bye", "fanfare", "1"])
        self.assertRegex(answers[3], r"(?s)^mood\|\|Mood\|required\n.*pose.luck\|Pose\|int\|varies\n$")
        self.assertIn("no graph or node named `chets`", answers[4])

    def test_each_key_has_its_own_values_locals_onces_and_visits(self):
        first = start("chest", "one", {"coins": 7, f"{GUID}.pitch": 1.5, "then": "trap"})
        self.assertEqual(
            self.story(self.open, first, "run", start("big", "two"), "run", "keep", "load", first, "run",
                       ("start", "chest"), "run", start("chest", "one"), "run"),
            ["Sound creak 1 1.5", "7 6 0", "Trap 6", "end", "Sound fanfare 1 1", "50 49 0", "Bye 49", "end",
             "7 5 1", "Trap 5", "end", "Sound creak 1 1", "20 19 0", "Bye 19", "end", "20 4 2", "Bye 4", "end"])

    def test_names_for_enums_states_and_actors_survive_a_save(self):
        by_name = start("guard", "g", {"mood": "Angry", "pose": "Left.Swing", "who": "Gate", "pose.luck": 3})
        self.assertEqual(self.story(self.open, by_name, "keep", "load", "run"),
                         ["Angry 20", "Pose Gate -2133099245 3", "end"])

    def test_two_hundred_chests(self):
        visits = [c for n in range(1, 201) for c in (start("chest", f"c{n}", {"coins": n + 1}), "run")]
        answers = self.both(self.open, *visits, "keep", "load", *visits)
        self.assertEqual([said(answer)[0] for answer in answers[-399::2]], [f"{n + 1} {n - 1} 1" for n in range(1, 201)])

    def test_a_bad_override_is_named_and_changes_nothing(self):
        cases = [
            ("chest", {"coin": 1}, "`coin`: `chest` has no param"), ("chest", {"left": 1}, "`left`: .*no param"),
            ("chest", {"coins": 501}, "`coins`: 501 is outside"), ("chest", {"coins": 1.5}, "`coins`.*type int"),
            ("chest", [("coins", 1), ("coins", 2)], "`coins`: it is set twice"),
            ("chest", {"coins": 450}, "450 is outside the range of `left`"),
            ("chest", {f"{GUID}.volume": 1}, "does not expose `volume`"),
            ("chest", {f"{GUID}.clips": "x"}, "no parameter named `clips`"),
            ("chest", {f"{GUID}.clip": True}, "needs a value of type string"),
            ("chest", {"words.x": 1}, "no command with the id `words`"),
            ("chest", {"pose.luck": 1}, "no command with the id `pose`"),
            ("chest", {"then": "attic"}, "no graph or node named `attic`"),
            ("chest", {"then": "guard"}, "param `mood` has no value"),
            ("guard", {}, "must set `mood`"), ("guard", {"mood": "Sad"}, "no case named `Sad`"),
            ("calm", {"pose": "Swing"}, "several such states"), ("calm", {"pose": 5}, "no such state"),
            ("calm", {"who": -2}, "`who`: an actor's number")]
        tries = [start(graph, "k", settings) for graph, settings, _ in cases]
        answers = self.both(self.open, start("chest", "k", {"coins": 9}), "next", "save", *tries, "save", "next")
        for answer, (_, _, cause) in zip(answers[4:], cases):
            self.assertRegex(answer, f"^error: .*`k`.*{cause}")
        self.assertEqual(answers[-2], answers[3])
        self.assertEqual(said(answers[-1]), ["9 8 0"])


if __name__ == "__main__":
    main()
