"""Saves under a later bundle, in both runtimes, with what `plotc compat` says of each change."""

import json
import re

from patches import PatchTest
from runtimes import RuntimesTest, start
from support import main

TWINS = "== start\n* -> b\n* -> c\n== b\nB\n[if false] -> start\n* -> c\n* -> d\n== c\nC\n== d\nD\n"


class LaterBundle(PatchTest):
    def test_a_place_is_an_id_and_not_an_offset(self):
        self.assertEqual(self.after_line("== start\nOne\nTwo\n", "var n = 7\n== new\nX\n== start\nZero\nOne\n{n}\nTwo\n"),
                         ([], ["7", "Two", "end"], []))

    def test_renames(self):
        old = {"a.dlg": "enum M = Calm, Cross\nvar m: M = Calm\nvar n = 0\nlocal k = 0\ninstance i = a\n"
                        "== start\n~ m = Cross\n~ n = 4\n~ k = 5\n@Play: sub #id:q\n@Play: sub #id:p\n{m} #id:z\n"
                        "== sub\n[once] Once #id:o\n[else] Again #id:g\n"}
        new = {"b.dlg": "dialogue b #was:a\nenum M = Angry, Calm #was:Cross=Angry\nvar mood: M = Calm #was:m\n"
                        "var n = 0.5\nlocal j = 0 #was:k\ninstance h = b #was:i\n"
                        "== top #was:start\n@Play: low #id:q\n@Play: low #id:p2 #was:p\n@Play: low\n"
                        "{mood} {n} {j} {visits(low)} #was:z\n== low #was:sub\n[once] First #was:o\n[else] More #id:g\n"}
        self.assertEqual(self.patch(old, new, [("start", "i"), "next", "next"]),
                         ([], ["More", "Angry 4 5 3", "end"], []))

    def test_untagged_lines_follow_a_renamed_node_and_graph(self):
        body = "[once] Gift\nHi\nHi\n* A\n* B\n"
        old, new = "== start\n" + body, {"b.dlg": "dialogue b #was:a\n== top #was:start\n" + body}
        self.assertEqual(self.patch(old, new, [("start", "a"), "next", "next"], ("run", ("start", "b"), "run")),
                         ([], ["Hi", "A", "B", "Hi", "Hi", "A", "B"], []))
        self.assertEqual(self.patch(old, new, [("start", "a"), "run"]), ([], ["A", "B"], []))
        before = (self.dir / "new2.plotb").read_bytes()
        self.plotc("tag", "new2")
        self.assertEqual((self.dir / self.build("new2", {})).read_bytes(), before)

    def test_values_that_no_longer_fit_take_their_defaults(self):
        body = "== start\nHi\n{v} #id:v\n"
        for old, new, shown in [
                ("var v = 7", 'var v = "x"', "x"), ("var v = 7", "var v: int 0..5 = 1", "1"),
                ("var v = 2.5", "var v = 1", "1"), ("var v = 7", "let v = 1", "1"), ("var v = 7", "local v = 1", "1"),
                ("enum E = A, B\nvar v: E = B", "enum E = A, C\nvar v: E = A", "A"),
                ('var v = "A"', "enum E = B, A\nvar v: E = B", "B"), ("var v = true", "var v = 1", "1")]:
            with self.subTest(new):
                self.assertEqual(self.after_line(f"{old}\n{body}", f"{new}\n{body}"),
                                 (["v"], [shown, "end"], ["lost-value"]))

    def test_harmless_changes_are_quiet(self):
        body = "== start\nHi\n{v} #id:v\n"
        for old, new, shown in [
                ("var v: int 0..9 = 7", "var v = 1", "7"), ("var v = 7", "var v = 0.5", "7"),
                ("enum E = A, B\nvar v: E = B", "enum F = C, B = 9, A\nvar v: F = A", "B"),
                ("enum E = A, B\nextern e: E\nvar v = 1", "enum E = C\nvar v = 2", "1"),
                ('var v: text = "Hi"', 'var v: text = "Hello"', "Hello"), ('var v: text = "Hi"', 'var v = ""', "Hi")]:
            with self.subTest(new):
                self.assertEqual(self.after_line(f"{old}\n{body}", f"{new}\n{body}"), ([], [shown, "end"], []))

    def test_a_lost_place_ends_the_run_and_the_advice_mends_it(self):
        old, new = "== start\nHelo\nBye\n", "== start\nHello{}\nBye\n"
        self.assertEqual(self.after_line(old, new.format(""), after=("next", "restart", "next")),
                         (["a.start"], ["end", "Hello"], ["lost-place"]))
        self.assertEqual(self.found[0]["line"], 2)
        advice = self.found[0]["help"].split("`")[1]
        self.assertEqual(self.after_line(old, new.format(" " + advice)), ([], ["Bye", "end"], []))

    def test_a_once_that_would_fire_again(self):
        again = [("start", "a"), "run"]
        for old, new in [("[once] Gift", "[once] A gift{}"), ("[once]\n    ~ n += 1", "[once]{}\n    ~ n += 2"),
                         ("[once] ~ n += 1", "[once] ~ n += 2{}"), ("? [once] Gift", "? [once] A gift #id:mine{}")]:
            with self.subTest(new):
                old, new = (f"var n = 0\n== start\n{each}\nBye\n" for each in (old, new))
                lost, _, rules = self.patch(old, new.format(""), again)
                self.assertEqual((len(lost), rules, self.found[0]["line"]), (1, ["repeated-once"], 3))
                advice = self.found[0]["help"].split("`")[1]
                self.assertEqual(self.patch(old, new.format(" " + advice), again, again), ([], ["Bye", "end"], []))
        self.assertEqual(self.patch("== s\n[once] Gift\n", "== s\nGift\n", again)[2], ["repeated-once"])
        self.assertEqual(self.patch("== s\n[once] Gift\nBye\n", "== s\nBye\n", again)[2], ["lost-place"])

    def test_a_menu_reopens_as_the_later_bundle_has_it(self):
        self.assertEqual(self.after_line("== start\n* A\n* B\n", "== start\nNew\n* Z\n-\n* C\n* B\n    Bee\n* A\n",
                                         after=("next", ("choose", 1), "run")),
                         ([], ["C", "B", "A", "Bee", "end"], []))
        self.assertEqual(self.after_line("== start\n* A\n* B\n", "== start\n* B\n* C\n"),
                         ([], ["B", "C"], ["lost-place"]))
        self.assertEqual(self.after_line("== start\n* A\n* B\n", "== start\n* A\n-\n* B\n"),
                         (["a.start"], ["end"], ["lost-place"]))

    def test_a_menu_of_links(self):
        renamed = TWINS.replace("-> b\n", "-> d\n* -> e\n").replace("== b\nB", "== e #was:b\nB #id:b")
        self.assertEqual(self.after_line(TWINS.replace("\nB", "\nB #id:b"), renamed), ([], ["D", "B", "C"], []))
        doubled = TWINS.replace("== b", "-\n* -> b\n* -> c\n== b")
        self.assertEqual(self.after_line(TWINS, doubled), (["a.start"], ["end"], ["lost-place"]))

    def test_a_tagged_line_is_followed_to_another_node(self):
        self.assertEqual(self.after_line("== start\nHi #id:hi\n", "== start\n-> b\n== b\nHi! #id:hi\nMore\n"),
                         ([], ["More", "end"], []))

    def test_each_rename_is_reported_once_with_its_tag(self):
        old = {"a.dlg": "enum E = A, B\nvar e: E = A\nvar gold = 1\ninstance i = a\n== s\nHi\n-> t\n== t\nOne\nTwo\n",
               "b.dlg": "== s\nElse\n"}
        new = {"a.dlg": "enum E = A, C\nvar e: E = A\nvar coins = 1\ninstance j = a\n== s\nHi\n-> u\n== u\nOne\nTwo\n",
               "c.dlg": "== s\nElse\n"}
        lost = self.patch(old, new, [("start", "i"), "run", ("start", "a"), "run", ("start", "b"), "run"])[0]
        self.assertEqual(lost, ["gold", "a.t", "b", "i"])
        self.assertEqual(len(self.found), 5)
        for found, line, tag in zip(self.found, (1, 3, 4, 8, 1), ("B=C", "gold", "i", "t", "b")):
            self.assertEqual(found["line"], line)
            self.assertIn(f"#was:{tag}`", found["help"])

    def test_an_old_name_given_to_something_new(self):
        new = "var b = 0 #was:a\nvar a = 0\n== t #was:s\nHi #id:hi\n== s\nNew\n"
        self.assertEqual(self.after_line("var a = 1\n== s\nHi #id:hi\n", new)[2], ["lost-value"] * 2)
        self.assertEqual([found["line"] for found in self.found], [2, 5])

    def test_a_run_under_a_key(self):
        story = "param {}\ncommand Do({}x: int)\n== start\nHi\n@Do: 1 #id:d\n{{{}}} #id:v\n"
        old, before = story.format("n = 1", "expose ", "n"), [start("a", "k", {"n": 8, "d.x": 9}), "next"]
        self.assertEqual(self.patch(old, story.format("m = 1 #was:n", "expose ", "m"), before),
                         ([], ["Do 9", "8", "end"], []))
        self.assertEqual(self.patch(old, story.format("n: int 0..5 = 1", "", "n"), before),
                         (["k.d.x", "k.n"], ["Do 1", "1", "end"], ["lost-value"] * 2))
        needy = story.format("n = 1\nparam more: int\ninstance i = a\n    more = 1", "expose ", "more")
        self.assertEqual(self.patch(old, needy, before), (["k.start"], ["end"], ["lost-place"]))

    def test_compat_statuses(self):
        old = self.build("old", {"a.dlg": "var unused = 1\n== start\nHi\n"})
        self.assertIn("lose nothing", self.plotc("compat", old, "old", "--strict").err)
        self.write("old/a.dlg", "== start\nHi\n")
        self.assertRegex(self.plotc("compat", old, "old", "--format", "short", status=1).out, r"`unused`.*\[lost-value]")
        self.write("old/a.dlg", "== start\n-> nowhere\n")
        self.assertEqual(self.findings(old, "old", verb="compat"), [("old/a.dlg", 2, "dangling-link")])
        self.assertIn("not a plotc bundle", self.plotc("compat", "old/a.dlg", "old", status=2).err)


class Accepted(RuntimesTest):
    OLD = "enum E = A, B\nvar e: E = A\nvar gone = 1\nvar n: int 0..9 = 0\n== s\nHi\nBye\n== t\nOne\n[once] Two #id:two\n"
    NEW = "enum E = A\nvar e: E = A\nvar n: int 0..5 = 0\n== s\nHi\n[once] Two #id:two\n"

    def setUp(self):
        super().setUp()
        self.old = self.build("old", {"a.dlg": self.OLD})
        self.write("new/a.dlg", self.NEW)

    def losses(self):
        helps = [found["help"] for found in self.diagnostics(self.old, "new", verb="compat")]
        return [re.search(r"add the line `(.*)` to old.plotb.accepted$", each)[1] for each in helps]

    def accept(self, lines):
        self.write("old.plotb.accepted", "".join(f"{line}\n" for line in lines))

    def test_one_at_a_time(self):
        losses = self.losses()
        self.assertEqual(sorted(losses), ["case E.B", "node a.t", "place b0307azdgpdn", "value gone", "value n as int 0..5"])
        for count in range(len(losses) + 1):
            self.accept(losses[:count])
            self.assertEqual(self.losses(), losses[count:])
        for form in ("pretty", "json"):
            told = self.plotc("compat", self.old, "new", "--format", form).err
            self.assertIn("lose only what old.plotb.accepted accepts: 5 losses", told)
            self.assertNotIn("nothing", told)

    def test_later_losses_still_show(self):
        self.accept(self.losses())
        self.write("new/a.dlg", self.NEW.replace("0..5", "0..4").replace("Hi\n[once] ", ""))
        self.assertEqual(sorted(each.split()[0] for each in self.losses()), ["once", "place", "value"])

    def test_an_accepted_option_does_not_hide_the_loss_of_its_menu(self):
        self.build("old", {"a.dlg": "== s\n* A\n* B\n* C\n"})
        self.write("new/a.dlg", "== s\n* B\n* C\n")
        self.accept(self.losses())
        self.assertEqual(self.losses(), [])
        self.write("new/a.dlg", "== s\n* B\n-\n* C\n")
        self.assertEqual([each.split()[0] for each in self.losses()], ["menu"])

    def test_comments_and_lines_that_accept_nothing(self):
        lines = ["\ufeff// Cut in 1.1", "", "value kept", *(f"  {loss}  // why" for loss in self.losses())]
        self.write("old.plotb.accepted", "\r\n".join(lines).encode())
        told = self.plotc("compat", self.old, "new").err
        self.assertIn("old.plotb.accepted:3: there is no loss `value kept`", told)
        self.assertIn("5 losses", told)


class Terminal(RuntimesTest):
    def setUp(self):
        super().setUp()
        self.write("s/a.dlg", "var n = 0\n== start\n[once] Hello\n~ n += 1\n* Roll {random(1, 999)}\n"
                              "    {n} {random(1, 999)}\n    -> start\n* Stop\n* Fail\n    {1 / (n - n)}\n")

    def test_playing_in_two_sittings_is_playing_in_one(self):
        whole = self.events("s", "--seed", 5, "--choose", "1,1,2")
        first = self.events("s", "--seed", 5, "--choose", "1", "--save", "slot.json")
        second = self.events("s", "--load", "slot.json", "--save", "slot.json", "--choose", "1,2")
        self.assertEqual(first[-1], second[0])
        self.assertEqual(first + second[1:], whole)
        self.assertEqual(json.loads((self.dir / "slot.json").read_text())["variables"], {"n": 3})
        self.assertEqual(self.events("s", "--load", "slot.json")[0]["event"], "options")

    def test_start_and_set_apply_after_loading(self):
        self.events("s", "--save", "slot.json")
        played = self.events("s", "--load", "slot.json", "--start", "a", "--set", "n=40", "--choose", "1")
        self.assertTrue(played[1]["text"].startswith("41 "))

    def test_losses_are_told(self):
        self.events("s", "--save", "slot.json")
        self.write("s/a.dlg", "== start\nNew\n")
        done = self.plotc("play", "s", "--load", "slot.json")
        self.assertRegex(done.err, r"(?s)`n` is dropped.*place in `a.start` is gone.*begins again")
        self.assertIn("New", done.out)

    def test_nothing_is_overwritten_by_mistake(self):
        self.events("s", "--save", "slot.json")
        before = [(self.dir / name).read_bytes() for name in ("slot.json", "s/a.dlg")]
        self.events("s", "--load", "slot.json", "--save", "slot.json", "--choose", "3", status=1)
        for target in ("s/a.dlg", "s", "no/slot.json"):
            self.assertEqual(self.plotc("play", "s", "--save", target, status=2).out, "")
        self.assertEqual([(self.dir / name).read_bytes() for name in ("slot.json", "s/a.dlg")], before)

    def test_bad_saves(self):
        for text, cause in [("{", "not valid JSON"), ("[]", "not a plotc save"),
                            ('{"format": "plotc-save", "version": 3}', "format 3, newer"),
                            ('{"format": "plotc-save", "version": 1}', "`dice` is missing")]:
            self.write("bad.json", text)
            self.assertRegex(self.plotc("play", "s", "--load", "bad.json", status=2).err, f"bad.json: .*{cause}")
        self.assertIn("none.json", self.plotc("play", "s", "--load", "none.json", status=2).err)


if __name__ == "__main__":
    main()
