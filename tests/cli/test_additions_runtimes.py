"""Varying text, ordered groups, sets and parameters in every runtime: as a game meets them, and under a later bundle."""

import json

from patches import PatchTest
from runtimes import RuntimesTest, said, start
from support import ROOT, main

FIXTURES = ROOT / "tests" / "fixtures" / "format-3"
CLUES = "enum Clue = Knife, Letter, Ash\n"


def enter(link, *arguments, key="-"):
    return ("enter", link, key, *arguments)


class Playing(RuntimesTest):
    def test_a_game_gives_arguments_by_name_and_a_wrong_one_changes_nothing(self):
        bundle = self.build("story", {"a.dlg": CLUES + (
            "== s\nHi\nThere\n== sell(cost: int 0..9, clue: Clue = Ash, has: set of Clue = set(), then: link = END)\n"
            "{cost} {clue} [{has}]\n-> {then}\n")})
        self.assertEqual(self.story(("bundle", bundle), enter("a.sell", "i:2"), "run",
                                    enter("a.sell", "i:3", "s:Knife", "c:Ash, Letter", "s:s", key="k"), "run"),
                         ["2 Ash []", "end", "3 Knife [Letter, Ash]", "Hi", "There", "end"])
        wrong = {(): "needs a value for `cost`", ("i:10",): "outside the range of `cost`", ("s:x",): "of type int",
                 ("i:1", "s:Gun"): "no case named `Gun`", ("i:1", "s:Ash", "c:Ash, Gun"): "no case named `Gun`",
                 ("i:1", "s:Ash", "c:", "s:sell"): "needs an argument for `cost`",
                 ("i:1", "s:Ash", "c:", "s:END", "i:1"): "more arguments"}
        starts = [enter("a.sell", *arguments, key=key) for key in "-k" for arguments in wrong]
        answers = self.both(("bundle", bundle), ("start", "a"), "next", "save", *starts, "save")
        for answer, cause in zip(answers[4:-1], [*wrong.values()] * 2, strict=True):
            self.assertRegex(answer, f"^error: .*{cause}")
        self.assertEqual(answers[3], answers[-1])

    def test_a_set_as_a_variable_an_override_and_a_varying_argument(self):
        bundle = self.build("story", {"a.dlg": CLUES + (
            "extern bag: set of Clue\nparam holds: set of Clue = set(Ash)\ncommand Show(expose clues: set of Clue, expose "
            'words: text)\n== s\n@Show: {bag + holds}, "{cycle: a | b}" #id:show\n@Show: {holds}, x #id:more\n')})
        self.assertEqual(self.story(("bundle", bundle), ("set", "bag", "c:Letter, Knife"), ("text", "bag"),
                                    ["start", "a", "k", "holds", "c:", "more.clues", "c:Ash"], "run", ("list", "a"),
                                    ("set", "bag", "c:Gun")),
                         ["Knife, Letter", "Show Knife, Letter a", "Show Ash x", "end", "Ash", "varies", "varies", "Ash", "x",
                          "error: `Clue` has no case named `Gun`"])

    def test_a_form_moves_when_it_is_shown_or_chosen_and_each_key_has_its_own(self):
        bundle = self.build("story", {"a.dlg": "== s\n* {cycle: a{sequence: 1 | 2} | b}\n* {sequence: x | y}\n"})
        turn = [("start", "a"), "next", "next", ("choose", 0)]
        told = self.story(("bundle", bundle), *turn * 3, start("a", "k"), "next")
        self.assertEqual(told, ["a1", "x"] * 2 + ["b", "x"] * 2 + ["a2", "x"] * 2 + ["a1", "x"])

    def test_shuffles_show_each_once_and_none_twice_running(self):
        bundle = self.build("story", {"a.dlg": "== s\n{shuffle: a | b | c}\n~ shuffle\n? a\n? b\n? c\n"})
        told = self.story(("bundle", bundle), *[("start", "a"), "next", "next", "keep", "load"] * 30)
        for picks in (told[0::2], told[1::2]):
            rounds = {"".join(picks[at:at + 3]) for at in range(0, 30, 3)}
            self.assertEqual({"".join(sorted(each)) for each in rounds}, {"abc"})
            self.assertGreater(len(rounds), 1)
            self.assertNotRegex("".join(picks), r"(.)\1")

    def test_a_locked_option_tells_whether_it_is_spent(self):
        bundle = self.build("story", {"a.dlg": (
            "var n = 0\n== s\n* [once] Own\n* -> t\n* [if n > 0] -> share(6 / n)\n* Leave\n"
            "== t\n[once] Borrowed\n== share(each: int)\n{each} each\n")})
        answers = self.both(("bundle", bundle), *[("start", "a"), "next", ("choose", 0)] * 3)
        self.assertEqual([(line.split("|")[0], *said(line)) for line in answers[-2].splitlines()],
                         [("option", "Leave"), ("spent", "Own"), ("spent", "Borrowed"), ("locked", "? each")])

    def test_a_link_argument_stays_under_its_key_across_a_save(self):
        bundle = self.build("story", {"a.dlg": "local n = 0\n== s\n~ n += 5\n-> b.via(back)\n== back\n{n}\n",
                                      "b.dlg": "== s\nHi\n== via(then: link)\nOn the way\n-> {then}\n"})
        self.assertEqual(self.story(("bundle", bundle), start("a", "k"), "next", "keep", ("bundle", bundle), "load", "next"),
                         ["On the way", "5"])


class LaterBundles(PatchTest):
    AT_MENU = [("start", "a"), "run"]
    CHOOSE = ("next", ("choose", 0), "run")

    def sell(self, head, call, body="{cost}"):
        """Saves inside `sell(7)`, and loads under a story that has this instead. Gives what is lost and said."""
        story = "== s\n@Play: {} #id:p\n== {}\nHi #id:h\n{}\n"
        return self.after_line(story.format("sell(7)", "sell(cost: int)", "{cost}"), story.format(call, head, body))[:2]

    def test_arguments_are_found_by_name(self):
        self.assertEqual(self.sell("sell(tax: int = 1, cost: int = 2)", "sell", "{tax} {cost}"), ([], ["1 7", "end"]))
        self.assertEqual(self.sell("sell(price: int) #was:cost=price", "sell(0)", "{price}"), ([], ["7", "end"]))
        self.assertEqual(self.sell("sell", "sell", "Free"), ([], ["Free", "end"]))

    def test_the_run_is_dropped_if_an_argument_is_lacking_or_does_not_fit(self):
        self.assertEqual(self.sell("sell(cost: int, tax: int)", "sell(1, 1)"), (["a.sell"], ["end"]))
        self.assertEqual(self.sell("sell(cost: int 0..5)", "sell(1)"), (["a.sell"], ["end"]))

    def test_a_place_that_moves_keeps_the_arguments_of_the_node_that_it_is_in(self):
        head, menu, rest = "== s\n-> t(7)\n== t(n: int = 1)\n", "* One {n} #id:o\n", "Rest {n} #id:r\n"
        played = head + "@Play: ask(n + 1) #id:p\n" + rest + "== ask(n: int = 2)\n" + menu
        moved_out = head + "@Play: ask(0) #id:p\n" + menu + rest + "== ask(n: int = 2)\nWell\n"
        inline = head + menu + rest
        for old, new in [(played, moved_out), (played, inline), (inline, played.replace("n + 1", "n"))]:
            with self.subTest(new):
                self.assertEqual(self.patch(old, new, self.AT_MENU, self.CHOOSE)[:2], ([], ["One 7", "Rest 7", "end"]))

    def test_a_set_loses_only_the_cases_that_are_gone(self):
        story = "enum Clue = {}\nvar found: set of Clue = set()\n== s\n~ found = set({})\nHi #id:h\n{{found}}\n"
        old, new = story.format("Knife, Letter, Ash", "Knife, Letter, Ash"), story.format("Ash, Dagger #was:Knife=Dagger", "")
        self.assertEqual(self.after_line(old, new)[:2], (["found"], ["Ash, Dagger", "end"]))

    def test_forms_and_groups_go_on_where_they_were(self):
        old = "== s\n{cycle: a | b | c} #id:f\n~ cycle\n? x #id:x\n? y #id:y\n"
        new = "== s\n{cycle: A | B}! #id:g #was:f\n~ cycle\n? w\n? x #id:x\n? z\n? y #id:y\n"
        again = [("start", "a"), "run"]
        self.assertEqual(self.patch(old, new, again, again)[:2], ([], ["B!", "z", "end"]))


class FormatThree(RuntimesTest):
    """Files that the first release with sets wrote. They are never made again: every later release must open them."""

    REST = ["Ask Ann for 4 coins", "Accuse", "Show Knife, Letter", "Good day.", "Back with Knife, Letter.",
            "Evening, sir.", "Fog.", "end"]

    def test_the_binary_bundle_opens_the_save_in_every_runtime(self):
        answers = self.both(("bundle", FIXTURES / "story.plotb"), ("load", FIXTURES / "save.json"), "save", "run",
                            ("choose", 0), "run")
        self.assertEqual(answers[1], "")
        self.assertEqual(json.loads(answers[2]), json.loads((FIXTURES / "save.json").read_text()))
        self.assertEqual(said("".join(answers[3:])), self.REST)

    def test_both_bundles_and_the_sources_open_the_save_in_the_terminal(self):
        played = [self.events(FIXTURES / name, "--load", FIXTURES / "save.json", "--choose", "1")
                  for name in ("story.plotb", "story.json", "story")]
        self.assertEqual([event["text"] for event in played[0] if event["event"] == "line"], self.REST[3:-1])
        self.assertEqual(played, [played[0]] * 3)

    def test_the_schema(self):
        try:
            import jsonschema
        except ImportError:
            self.skipTest("needs python3-jsonschema")
        self.cpp([("generate", 1, "random.plotb")])
        schema = json.loads((ROOT / "docs/bundle.schema.json").read_text())
        for bundle in (FIXTURES / "story.plotb", "random.plotb"):
            jsonschema.validate(json.loads(self.plotc("dump", bundle).out), schema)


if __name__ == "__main__":
    main()
