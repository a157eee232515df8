"""plotc play as a debugger: the commands at a menu, locked options, and arguments and sets on the command line."""

from support import PlotcTest, main

GATE = """npc Guard
enum Clue = Knife, Letter
var gold: int 0..99 = 3
var name = "Ann"
var found: set of Clue = set()
local knocks = 0
extern hour: int 0..23
let night = hour >= 21
function has_item(item: string): bool
command Show(clues: set of Clue)
== gate
Guard: Halt, {name}! Number {random(1, 1000000)}.
@Play: ask("toll")
Gone with {gold}.
== ask(topic: string, times: int 1..9 = 1)
* [if gold >= 10 and not night] Pay  #locked
    ~ gold -= 10
* [once] Knock {random(1, 1000000)}  #locked
    ~ knocks += 1
    Knocked for the {topic}.
    -> ask(topic)
* [if has_item("pass") or visits(ask) > 5] Show the pass
* -> accuse(Knife)
* Leave
== accuse(clue: Clue)
[if clue in found] It was you!
@Show: {found}
"""
FERRY = """title: Start
---
<<declare $coins = 1>>
-> Pay <<if $coins >= 3 and visited("Start")>>
-> Wait
    <<set $coins += 1>>
    <<jump Start>>
===
"""


class PlayingTest(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("gate.dlg", GATE)

    def replies(self, *answers, args=("gate.dlg",)):
        """What is printed at first, and then after each answer."""
        first, *rest = self.plotc("play", *args, stdin="".join(f"{answer}\n" for answer in answers)).out.split("\n> ")
        return [first, *(reply.partition("\n")[2] for reply in rest)][:len(answers) + 1]


class Commands(PlayingTest):
    def test_back_and_restart_undo_the_state_and_the_dice(self):
        first, refused, before, knocked, _, again, after, knocked_again, restarted, last = self.replies(
            "back", "vars", "1", "set gold=50", "back", "vars", "1", "restart", "vars")
        self.assertIn("no choice to take back", refused)
        self.assertEqual([again, restarted], ["\n" + first] * 2)
        self.assertEqual([after, last, knocked_again], [before, before, knocked])

    def test_back_goes_into_an_earlier_run(self):
        replies = self.replies("2", "back", "2", "2", args=("gate.dlg", "--start", "gate", "--start", "gate"))
        self.assertEqual(replies[2], "\n" + replies[0])
        self.assertEqual(replies[3], replies[1])
        self.assertTrue(replies[4].endswith("Gone with 3.\n(end)\n"), replies[4])

    def test_vars(self):
        replies = self.replies("1", "vars", "vars KNO", args=("gate.dlg", "--set", "found=Letter, Knife", "--set", "hour=22"))
        self.assertEqual(replies[2], """  topic = "toll"  (parameter)
  times = 1  (parameter)
  gold = 3
  name = "Ann"
  found = set(Knife, Letter)
  hour = 22  (extern)
  night = true  (let)
  knocks = 1  (local)
  has_item = false  (function)""")
        self.assertEqual(replies[3], "  knocks = 1  (local)")

    def test_set_draws_the_menu_again_with_the_same_dice(self):
        first, richer, *_, end = self.replies("set gold = 12", "set has_item=true", "set found=set(Clue.Knife)", "4")
        knock = next(line for line in first.splitlines() if "Knock" in line)[5:]
        self.assertEqual(richer, f"\n  1. Pay\n  2. {knock}\n  3. Leave")
        self.assertIn("@Show: Knife\n", end)

    def test_set_takes_any_text_in_any_encoding_that_a_shell_sends(self):
        self.write("a.dlg", 'var name = ""\n== s\n* Go\nHi, {name}.\n')
        name = "Њ" * 70
        for encoding in ("utf-8-sig", "utf-16"):
            typed = f'set name="{name}"\r\n1\r\n'.encode(encoding)
            self.assertIn(f"Hi, {name}.", self.plotc("play", "a.dlg", stdin=Raw(typed)).out)

    def test_a_mistake_costs_nothing(self):
        mistakes = {"set gold=100": "0..99", "set glod=1": "did you mean `gold`?", "set night=true": "is a `let`",
                    "set gold": "NAME=VALUE", "set found=Rope": "no Clue named `Rope`", "wher": "Did you mean `where`?",
                    "help": "restart", "vars gold": "gold = 3"}
        for reply, wanted in zip(self.replies(*mistakes)[1:], mistakes.values(), strict=True):
            self.assertIn(wanted, reply)

    def test_where(self):
        self.assertEqual(self.replies("1", "where")[2],
                         "  in gate.ask, at gate.dlg:16:1\n  played from gate.gate, at gate.dlg:13:1\n  after the choices 1")

    def test_why(self):
        self.assertEqual(self.replies("1", "why")[2], """  Pay
    [if gold >= 10 and not night] at gate.dlg:16:33 does not hold
    gold = 3, night = false, hour = 0
  Knock 1
    [once] at gate.dlg:18:10 is used up
  Show the pass
    [if has_item("pass") or visits(ask) > 5] at gate.dlg:22:44 does not hold
    has_item(…) = false, visits(gate.ask) = 1
  It was you!
    [if clue in found] at gate.dlg:26:1 does not hold
    clue = Knife, found = set()""")

    def test_a_bundle_has_values_but_no_places(self):
        self.plotc("build", "gate.dlg", "-o", "gate.plotb")
        _, why, where = self.replies("why", "where", args=("gate.plotb",))
        self.assertIn("  Pay\n    its guard does not hold\n    gold = 3,", why)
        self.assertEqual(where, "  in gate.ask\n  played from gate.gate")

    def test_yarn(self):
        self.write("ferry.yarn", FERRY)
        _, why, _, richer, _, values = self.replies("why", "1", "set $coins=3", "back", "vars", args=("ferry.yarn",))
        self.assertIn('<<if $coins >= 3 and visited("Start")>> at ferry.yarn:4:4 does not hold\n    $coins = 1, visited', why)
        self.assertEqual([richer, values], ["\n  1. Pay\n  2. Wait", "  $coins = 1"])


class Raw:
    """Bytes for `stdin`, which is otherwise encoded as UTF-8."""

    def __init__(self, content):
        self.encode = lambda: content


class CommandLine(PlayingTest):
    def test_only_locked_options_that_are_tagged_and_not_spent_are_shown(self):
        first, second = self.replies("1")
        self.assertRegex(first, r"\n\n  -  Pay \(locked\)\n  1\. Knock \d+\n  2\. Leave$")
        self.assertTrue(second.endswith("\n\n  -  Pay (locked)\n  1. Leave"), second)

    def test_json_tells_what_is_spent_and_lists_sets(self):
        events = self.events("gate.dlg", "--set", "found=Letter,Knife", "--choose", "1,1")
        self.assertEqual([option.get("spent") for option in events[3]["locked"]], [None, True, None])
        self.assertEqual(events[4]["args"], [["Knife", "Letter"]])

    def test_start_takes_arguments(self):
        self.write("a.dlg", 'enum E = A, B\n== s\n-> t("", set(), vec2(1, 2), u)\n'
                   "== t(a: string, b: set of E, c: vec2, then: link, n: int 0..9 = 4)\n{a}/{b}/{c}/{n}\n-> {then}\n== u\nU.\n")
        events = self.events("a.dlg", "--start", 't("x, \\"y)", set(B, A), 1|2, u)', "--start", "a.t(x, A, vec2(3, 4), END, 9)")
        self.assertEqual([event.get("text") for event in events], ['x, "y)/A, B/1|2/4', "U.", None, "x/A/3|4/9", None])

    def test_wrong_arguments(self):
        for start, wanted in (("ask", "needs a value for `topic`"), ("ask(a, 1, 2)", "takes 2 arguments, and is given 3"),
                              ("ask(a, 10)", "1..9"), ("ask(a, b)", "cannot be `b`")):
            self.assertIn(wanted, self.plotc("play", "gate.dlg", "--start", start, status=2).err)

    def test_numbers_left_over_are_warned_of(self):
        self.assertIn("2 numbers of --choose left over: 7,1", self.plotc("play", "gate.dlg", "--choose", "2,7,1").err)
        self.assertNotIn("left over", self.plotc("play", "gate.dlg", "--choose", "2").err)
        self.assertIn("1 number of --choose left over: 7", self.plotc("timeline", "gate.dlg", "--choose", "2,7").err)


if __name__ == "__main__":
    main()
