"""Varying text, ordered groups, sets and parameters: what takes many runs or large input to show."""

import itertools

from support import ROOT, PlotcTest, main

QUEST = ROOT / "samples/quest"
ROUNDS = 40


class Shuffles(PlotcTest):
    def lines(self, body, *args):
        self.write("a.dlg", f"== start\n{body}[if visits(start) < {4 * ROUNDS - 1}] -> start\n")
        return "".join(event["text"] for event in self.events(*args) if event["event"] == "line")

    def test_each_round_has_every_part_and_none_comes_twice_running(self):
        for body in ("{shuffle: a | b | c | d}\n", "~ shuffle\n? a\n? b\n? c\n? d\n"):
            shown = self.lines(body)
            rounds = [shown[at:at + 4] for at in range(0, len(shown), 4)]
            self.assertEqual(["".join(sorted(each)) for each in rounds], ["abcd"] * ROUNDS)
            self.assertEqual([one for one, other in itertools.pairwise(shown) if one == other], [])
            self.assertGreater(len(set(rounds)), 10)
            self.assertNotEqual(self.lines(body, "--seed", "1"), shown)

    def test_a_group_repeats_itself_only_when_nothing_else_is_open(self):
        shown = self.lines("~ shuffle\n? a\n? [if visits(start) >= 3] b\n")
        self.assertEqual(shown[:9], "aaabababa")

    def test_a_menu_that_is_drawn_again_keeps_its_shuffled_words(self):
        parts = " | ".join("abcdefgh")
        self.write("a.dlg", f"== hub\n* {{shuffle: {parts}}}\n    -> hub\n* Roll\n    {{random(1, 6)}}\n    -> hub\n* Go\n")
        menus = [event["options"][0]["text"] for event in self.events("--choose", "2,2,2,1,2,3") if "options" in event]
        self.assertEqual([len(list(same)) for _, same in itertools.groupby(menus)], [4, 2])


class Limits(PlotcTest):
    def assert_limit(self, most, script):
        self.write("at.dlg", script(most, "a"))
        self.write("past.dlg", script(most + 1, "b"))
        self.assertEqual({(file, rule) for file, _, rule in self.findings()}, {("past.dlg", "limit")})
        self.assertEqual(self.events("at.dlg")[-1], {"event": "end"})

    def test_parts(self):
        self.assert_limit(256, lambda count, _: "== start\n{cycle: " + "|".join(["{random(1, 2)}"] * count) + "}\n")

    def test_nesting(self):
        self.assert_limit(32, lambda depth, _: "== start\n" + "{cycle: a" * depth + "}" * depth + "\n")

    def test_parameters(self):
        def script(count, name):
            listed = ", ".join(f"p{i}: int = {i}" for i in range(count))
            return f"let {name}({listed}) = p31\n== start({listed})\n{{{name}(p1)}}\n"

        self.assert_limit(32, script)

    def test_cases_of_a_set(self):
        def script(count, name):
            cases = ", ".join(f"C{i}" for i in range(count))
            return f"enum {name} = {cases}\nvar all_{name}: set of {name} = set({cases})\n== start\n{{count(all_{name})}}\n"

        self.assert_limit(1024, script)

    def test_deep_conditions_are_read_once(self):
        self.write("a.dlg", "var if = 1\n== start\n" + '{if -"' * 60 + '"}' * 60 + "\n" + "{if true: " * 5000 + "\n")
        self.assertEqual([(line, rule) for _, line, rule in self.findings()], [(3, "type-mismatch"), (4, "limit")])

    def test_lets_that_double_their_work_end_in_a_fault(self):
        lets = "".join(f"let f{i}(n: int) = f{i + 1}(n) - f{i + 1}(n)\n" for i in range(40))
        self.write("a.dlg", f"var x = 1\n{lets}let f40(n: int) = n\n== start\n{{f0(x)}}\n")
        self.assertIn("million steps", self.events(status=1)[-1]["message"])


class Quest(PlotcTest):
    def test_it_is_clean_and_passes_its_tests(self):
        self.plotc("check", "--strict", QUEST)
        self.plotc("fmt", "--check", QUEST)
        self.plotc("verify", "--strict", QUEST)
        self.plotc("test", QUEST)


if __name__ == "__main__":
    main()
