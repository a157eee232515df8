"""plotc play --record: each recorded test must pass under plotc test."""

import json

from support import ROOT, PlotcTest, main

GATE = """npc Guard
enum Clue = Knife, Letter
var gold = 3
var luck = 0
var name = ""
var found: set of Clue = set()
function is_friend(): bool
== gate
Guard: Halt!
* [if gold >= 10] Offer ten
    ~ gold -= 10
    ~ found += Letter
    -> inside(random(1, 1000))
* Wait {random(1, 1000)}
    Time passes. {shuffle: Tick | Tock | Tuck | Teck}.
    -> gate
== inside(number: int)
~ luck = number
[if is_friend()] Welcome, {name}.
"""
AWKWARD = ["\\#1 fan", "\\@home", "a \\// b", "\\// c", "back\\\\slash \\\\n", "two\\nlines", "\\u{20}padded\\u{20}",
           "tab\\u{9}bed",
           "\\{braces\\} \\\\u\\{41\\}", "\\* star", "e\u0301 \u200bzero\u00a0width", "\\u{20}", "שלום\\u{202E}"]


class RecordingTest(PlotcTest):
    def record(self, *args, typed=(), status=0, name="a.playtest"):
        """The statements of the recorded file, which must pass."""
        self.said = self.plotc("play", *args, "--record", name, stdin="".join(f"{line}\n" for line in typed), status=status).err
        self.plotc("test")
        return [line.strip() for line in (self.dir / name).read_text(encoding="utf-8").split("\n") if line]

    def witness(self, rule):
        found = next(each for each in self.diagnostics(verb="verify") if each["rule"] == rule)
        return self.write("witness.json", json.dumps(found)).name


class Playing(RecordingTest):
    def test_back_set_and_dice_and_then_an_added_option(self):
        self.write("gate.dlg", GATE)
        statements = self.record("--seed", "7", "--set", "is_friend=true", "--locale", "pseudo", typed=[
            "1", "set gold=99", "restart", "1", "1", "set gold=50", "back", "set gold=12", 'set name="A \\"{b}\\" // c"', "1"])
        self.assertRegex("\n".join(statements), r"""^test a
seed 7
set is_friend = true
start gate
see Guard: Halt!
choose Wait \d+
see Guard: Halt!
offer Wait \d+
set gold = 12
offer Offer ten
set name = "A \\"\\{b\\}\\" // c"
choose Offer ten
see Welcome, A "{b}" \\// c.
end in gate.inside
expect gold == 2
expect luck == \d+
expect name == .*
expect found == set\(Clue.Letter\)$""")
        self.write("gate.dlg", GATE.replace("* [if gold", "* Offer ten more\n* [if gold"))
        self.plotc("test")
        self.write("gate.dlg", GATE.replace("gold -= 10", "gold -= 9"))
        self.plotc("test", status=1)

    def test_twins_go_by_id(self):
        self.write("a.dlg", "== s\n* Go\n    Left.\n* Go  #id:right\n    Again.\n    Again.  #id:again\n")
        self.assertEqual(self.record("--choose", "2")[2:4], ["choose #right  // Go", "see #again  // Again."])

    def test_awkward_text(self):
        self.write("a.dlg", "== s\n" + "".join(f"{text}\n* Other\n* {text}\n" for text in AWKWARD))
        statements = self.record("--choose", ",".join("2" * len(AWKWARD)))
        self.assertEqual(sum(line.startswith("choose ") for line in statements), len(AWKWARD))
        self.assertEqual(sum(line.startswith("choose #") for line in statements), 1)

    def test_runs_with_arguments_and_stopping_at_a_menu(self):
        self.write("a.dlg", 'enum E = A, B\nactor Door\n== s\n@Play: t("x", set(), 1, u, Door)\n'
                   "== t(a: string, b: set of E, c: float, then: link, who: actor)\n{a} {b} {c} {shuffle: 1|2|3|4|5}\n-> {then}\n"
                   "== u\n* Stay\n* Go\n")
        statements = self.record("--seed", "3", "--start", 't("a b", B, 1.5, u, Door)', "--start", "u", "--choose", "1")
        self.assertEqual(statements[-4:], ["end in a.u", "start a.u", "offer Stay", "offer Go"])

    def test_yarn(self):
        self.write("Ferry.yarn", (ROOT / "samples/yarn/Ferry.yarn").read_text(encoding="utf-8"))
        statements = self.record("--seed", "5", typed=["1", "set $tide=High", "set $coins=7.5", "1"])
        self.assertEqual(statements[-3:], ["end in Crossing", "expect tide == Tide.High", "expect coins == 4.5"])

    def test_it_stops_before_a_fault_and_at_options_that_cannot_be_told_apart(self):
        self.write("a.dlg", "var n = 0\n== s\n* Divide\n    Here goes.\n    {1 / n}\n* -> t\n* -> t\n== t\nSame.\n")
        self.assertEqual(self.record("--choose", "1", status=1)[-2], "see Here goes.")
        self.assertIn("stops short, because the story then has a fault", self.said)
        self.assertIn("cannot tell apart", self.record("--choose", "3")[-1])


class Witnesses(RecordingTest):
    def test_dice_externs_and_answers(self):
        self.write("a.dlg", """extern hour: int 0..23
function rank(): int 0..5
var roll = 0
== s #entry:once
Go.
Go.
~ roll = random(1, 100)
* [if hour == 22] Sneak
    ? Seen.
    ? Unseen.
        [if rank() == 4 and roll == 77] -> pit
* Leave
== pit
Down.
* Shout
    -> pit
* [if roll == 1] Climb
""")
        statements = self.record("--replay", self.witness("soft-lock"))
        self.assertLessEqual({"set hour = 22", "set rank = 4", "choose Sneak"}, set(statements))
        self.assertNotIn("stops short", self.said)
        with open(self.dir / "a.playtest", "a", encoding="utf-8") as test:
            test.write("    offer Shout\n    expect roll == 77\n")
        self.plotc("test")

    def test_yarn(self):
        self.write("a.yarn", "title: Start\n---\n=> Left.\n=> Right.\n"
                   "    <<if dice(6) == 6>>\n        <<jump Pit>>\n    <<endif>>\n===\n"
                   "title: Pit\n---\nDown.\n-> Shout\n    <<jump Pit>>\n===\n")
        self.record("--replay", self.witness("soft-lock"))
        self.assertNotIn("stops short", self.said)
        with open(self.dir / "a.playtest", "a", encoding="utf-8") as test:
            test.write("    offer Shout\n")
        self.plotc("test")


class Files(RecordingTest):
    def setUp(self):
        super().setUp()
        self.write("a.dlg", "== s\nHello.\n")

    def test_a_file_keeps_its_tests_its_encoding_and_its_line_ends(self):
        path = self.write("a.playtest", "test a\r\n    end".encode("utf-16"))
        self.plotc("play", "--record", "a.playtest")
        self.assertEqual(path.read_bytes().decode("utf-16"),
                         "test a\r\n    end\r\n\r\ntest a 2\r\n    start a\r\n    see Hello.\r\n    end in a\r\n")
        self.plotc("test")

    def test_what_cannot_be_recorded_is_refused_before_playing(self):
        for args, wanted in ((["a.dlg"], "only .playtest files"), (["no/a.playtest"], "folder does not exist"),
                             (["a.playtest", "--load", "slot.json"], "does not go with --load")):
            done = self.plotc("play", "--record", *args, status=2)
            self.assertEqual(done.out, "")
            self.assertIn(wanted, done.err)


if __name__ == "__main__":
    main()
