"""Statements that say the same, whose derived ids a patch can hand from one to another."""

import re

from patches import PatchTest
from support import SANITIZED, main


def ask(name, reward):
    return f"{name}\n* Yes\n    ~ g += {reward}\n    Good\n* No\n"


def story(*parts):
    return "var g = 0\n== s\n" + "".join(parts) + "End {g}\n"


def yarn(body):
    return {"a.yarn": f"title: S\n---\n{body}\n===\n"}


FIRST, SECOND, GIFT = ask("First", 1), ask("Second", 10), "[once] ~ g += 10\n"
AT_SECOND = [("start", "a"), "run", ("choose", 0), "run"]
YES = ("next", ("choose", 0), "run")
AGAIN = [("start", "a"), "run"]


class Twins(PatchTest):
    def advised(self, text):
        """`text` with each id where the last findings say to put it."""
        lines = text.split("\n")
        for found in self.found:
            tag = re.search(r"`(#(?:id|line):\w+)`", found["help"])[1]
            lines = [line.replace(" " + tag, "") for line in lines]
            lines[found["line"] - 1] = re.sub(r" #id:\w+", "", lines[found["line"] - 1]) + " " + tag
        return "\n".join(lines)

    def test_a_menu_added_above(self):
        old, new = story(FIRST, SECOND), story(ask("Zero", 100), FIRST, SECOND)
        self.assertEqual(self.patch(old, new, AT_SECOND)[2], ["lost-place"] * 6)
        self.assertEqual(self.patch(old, self.advised(new), AT_SECOND, YES), ([], ["Yes", "No", "Good", "End 11", "end"], []))

    def test_a_menu_added_above_and_then_tagged(self):
        old = story(FIRST, SECOND)
        self.write("tagged/a.dlg", story(ask("Zero", 100), FIRST, SECOND))
        self.plotc("tag", "tagged")
        new = (self.dir / "tagged/a.dlg").read_text()
        self.assertEqual(self.patch(old, new, AT_SECOND)[2], ["lost-place"] * 6)
        self.assertEqual(self.patch(old, self.advised(new), AT_SECOND, YES), ([], ["Yes", "No", "Good", "End 11", "end"], []))

    def test_menus_swapped(self):
        old, new = story(FIRST, SECOND), story(SECOND, FIRST)
        self.assertEqual(set(self.patch(old, new, AT_SECOND)[2]), {"lost-place"})
        self.assertEqual(self.patch(old, self.advised(new), AT_SECOND, YES),
                         ([], ["Yes", "No", "Good", "First", "Yes", "No"], []))

    def test_a_once_added_above(self):
        old, new = story(GIFT), story("[if g > 500]\n    " + GIFT, GIFT)
        self.assertEqual(self.patch(old, new, AGAIN, AGAIN), ([], ["End 20", "end"], ["repeated-once"]))
        self.assertEqual(self.found[0]["line"], 5)
        self.assertEqual(self.patch(old, self.advised(new), AGAIN, AGAIN), ([], ["End 10", "end"], []))

    def test_under_a_renamed_node(self):
        old, new = story(GIFT), story("[if g > 500]\n    " + GIFT, GIFT).replace("== s", "== t #was:s")
        self.assertEqual(self.patch(old, new, AGAIN)[2], ["repeated-once"])
        self.assertEqual(self.patch(old, self.advised(new), AGAIN, AGAIN), ([], ["End 10", "end"], []))

    def test_nodes_merged(self):
        old, new = "== s\nHi\nA\n-> t\n== t\nHi\n", "== s #was:t\nHi\nA\nHi\nB\n"
        before = [("start", "a.t"), "next"]
        self.assertEqual(self.patch(old, new, before)[2], ["lost-place"])
        self.assertEqual(self.patch(old, self.advised(new), before), ([], ["B", "end"], []))
        old, new = (each.replace("Hi\nA", "Hi #id:hi\nA") for each in (old, new))
        self.assertEqual(self.patch(old, new, before)[2], ["lost-place"])
        self.assertEqual(self.patch("== s\nHi\nHi\n== t\nHi\nHi\n", "== s #was:t\nHi\nHi\n", before), ([], ["Hi", "end"], []))

    def test_when_a_constant_in_them_has_changed_too(self):
        gift = "[once] ~ g += prize\n"
        old, new = "let prize = 1\n" + story(gift), "let prize = 2\n" + story("[if g > 500]\n    " + gift, gift)
        self.assertEqual(self.patch(old, new, AGAIN)[2], ["repeated-once"])

    def test_the_first_reworded(self):
        old, new = story("Hi\nA\nHi\nB\n"), story("Hey\nA\nHi\nB\n")
        self.assertEqual(self.after_line(old, new)[2], ["lost-place"] * 2)
        self.assertEqual(self.after_line(old, self.advised(new)), ([], ["A", "Hi", "B", "End 0", "end"], []))

    def test_when_either_could_be_the_old_one_the_writer_says_which(self):
        old, new = story("Hi\n"), story("Hi{}\nNew\nHi{}\n")
        self.assertEqual(self.after_line(old, new.replace("{}", ""))[2], ["lost-place"])
        tag = " " + self.found[0]["help"].split("`")[1]
        self.assertEqual(self.after_line(old, new.replace("{}", tag, 1).replace("{}", "")),
                         ([], ["New", "Hi", "End 0", "end"], []))
        self.assertEqual(self.after_line(old, new.replace("{}", "", 1).replace("{}", tag)), ([], ["End 0", "end"], []))

    def test_harmless_patches_are_quiet(self):
        for old, new in [
                (story(FIRST, SECOND), story(FIRST, SECOND, ask("Third", 5))),
                (story(FIRST, SECOND), story("New\n", FIRST, "More\n", SECOND.replace("10", "20"))),
                (story(GIFT), story(GIFT, "[if g > 500]\n    " + GIFT)),
                (story("Hi\nA\n"), story("Hi\nA\nHi\n")),
                (story("A\nHi\nB\nC\nHi\nD\n"), story("B\nC\nA\nHi\nHi\nD\n")),
                (story("Hi\nA\nHi\nB\nC\nD\nE\nF\n"), story("B\nC\nD\nE\nF\nHi\nA\nHi\n")),
                (story("Hi #id:hi\n"), story("Hi\nNew\nHi #id:hi\nHi\n"))]:
            with self.subTest(new):
                self.assertEqual(self.after_line(old, new)[::2], ([], []))

    def test_menus_of_links(self):
        nodes = "== b\nB\n== c\nC\n== d\nD\n"
        one, other = "* -> b\n* -> c\n", "* -> c\n* -> d\n"
        guarded = "== s\n[if false]\n    * -> b\n    * -> c\n"
        self.assertEqual(self.after_line(guarded + other + nodes, guarded + nodes)[2], ["lost-place"])
        self.assertEqual(self.after_line(f"== s\n{one}X\n{other}{nodes}", f"== s\n{other}X\n{one}{nodes}"), ([], ["B", "C"], []))
        self.assertEqual(self.after_line(f"== s\nX\n{one}Y\n{one}Z\n{nodes}", f"== s\n{one}X\n{one}Y\nZ\n{nodes}")[2],
                         ["lost-place"] * 2)

    def test_yarn(self):
        before = [("start", "S"), "next"]
        old, new = yarn("Hi\nA"), yarn("Z\nHi\nB\nC\nHi\nA")
        self.assertEqual(self.patch(old, new, before)[2], ["lost-place"])
        self.assertEqual(self.patch(old, {"a.yarn": self.advised(new["a.yarn"])}, before), ([], ["A", "end"], []))
        self.assertEqual(self.patch(yarn("Hi #line:hi\nA"), yarn("Hey\nA"), before)[2], ["lost-place"])
        self.assertEqual(self.patch(yarn("Hi #line:hi\nA"), {"a.yarn": self.advised(yarn("Hey\nA")["a.yarn"])}, before),
                         ([], ["A", "end"], []))
        old = yarn("<<wait 1>>\nA")
        self.assertEqual(self.patch(old, yarn("<<wait 1>>\nB\n<<wait 1>>\nA"), before)[2], ["lost-place"])
        self.assertIn("by a space between its words", self.found[0]["help"])
        self.assertEqual(self.patch(old, yarn("<<wait  1>>\nB\n<<wait 1>>\nA"), before), ([], ["A", "end"], []))

    def test_very_many_twins(self):
        lines = [f"Line {n}\n@Await\n" for n in range(1000 if SANITIZED else 20000)]
        old = self.build("old", {"a.dlg": story(*lines)})
        self.write("old/a.dlg", story(*lines, "Last\n@Await\nNew\n"))
        self.assertIn("lose nothing", self.plotc("compat", old, "old").err)
        self.write("old/a.dlg", story(*lines[:-2], "@Await\n", *lines[-2:]))
        self.assertEqual(len(self.findings(old, "old", verb="compat")), 3)


if __name__ == "__main__":
    main()
