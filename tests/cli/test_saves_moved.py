"""Saves whose place has moved: into a played node, out of one, or with its node into another graph."""

from patches import PatchTest
from runtimes import start
from support import main

MENU = "* One #id:o\n* Two #id:t\n"
AT_MENU = [("start", "a"), "run"]
CHOOSE = ("next", ("choose", 0), "run")
LOST = ["lost-place"]


def yarn(**nodes):
    return {"a.yarn": "".join(f"title: {title}\n---\n{body}\n===\n" for title, body in nodes.items())}


class Plays(PatchTest):
    INLINE = f"== s\nHi #id:h\n{MENU}Rest #id:r\n"
    PLAYED = f"== s\nHi #id:h\n@Play: ask\nRest #id:r\n== ask\n{MENU}"
    GOES_ON = ([], ["One", "Two", "Rest", "end"], [])

    def test_a_menu_moved_into_a_played_node(self):
        self.assertEqual(self.patch(self.INLINE, self.PLAYED, AT_MENU, CHOOSE), self.GOES_ON)
        self.assertEqual(self.patch(self.INLINE, self.PLAYED, AT_MENU, ("keep", "load", *CHOOSE)), self.GOES_ON)

    def test_two_plays_deep_and_in_another_graph(self):
        new = {"a.dlg": "== s\nHi #id:h\n-> t\n== t\n@Play: b\nRest #id:r\n", "b.dlg": f"== s\n@Play: ask\nMid\n== ask\n{MENU}"}
        self.assertEqual(self.patch(self.INLINE, new, AT_MENU, CHOOSE), ([], ["One", "Two", "Mid", "Rest", "end"], []))

    def test_a_play_moved_into_a_played_node(self):
        old = f"== s\n@Play: ask #id:p\nRest #id:r\n== ask\n{MENU}"
        new = f"== s\n@Play: mid\nRest #id:r\n== mid\n@Play: ask #id:p\nMid\n== ask\n{MENU}"
        self.assertEqual(self.patch(old, new, AT_MENU, CHOOSE), ([], ["One", "Two", "Mid", "Rest", "end"], []))

    def test_a_node_that_plays_itself(self):
        body = "* Deeper #id:o\n    @Play: s #id:p\n* Back #id:t\n"
        old, new = f"== s\n{body}Rest #id:r\n", f"== s\n@Play: ask\nRest #id:r\n== ask\n{body}"
        self.assertEqual(self.patch(old, new, [*AT_MENU, ("choose", 0), "run"], ("next", ("choose", 1), "run")),
                         ([], ["Deeper", "Back", "Rest", "Rest", "end"], []))

    def test_a_menu_moved_out_to_its_caller(self):
        new = f"== s\nHi #id:h\n@Play: ask\n{MENU}Rest #id:r\n== ask\nWell\n"
        self.assertEqual(self.patch(self.PLAYED, new, AT_MENU, CHOOSE), self.GOES_ON)

    def test_a_played_node_written_out_in_its_caller(self):
        self.assertEqual(self.patch(self.PLAYED, self.INLINE.replace("== s", "== s #was:ask"), AT_MENU, CHOOSE), self.GOES_ON)

    def test_a_play_that_is_gone_while_its_node_stays(self):
        new = self.PLAYED.replace("@Play: ask\n", "")
        self.assertEqual(self.patch(self.PLAYED, new, AT_MENU), (["a.s"], ["end"], LOST))

    def test_moved_out_to_only_one_of_two_callers(self):
        other = "== other\n@Play: ask\nOther\n"
        new = f"== s\nHi #id:h\n@Play: ask\n{MENU}Rest #id:r\n== ask\nWell\n{other}"
        self.assertEqual(self.patch(self.PLAYED + other, new, [("start", "a.other"), "run"]), (["a.ask"], ["end"], LOST))
        self.assertRegex(self.found[0]["help"], "^move it back into `a.ask`")

    def test_moved_to_where_its_play_does_not_lead(self):
        new = f"== s\nHi #id:h\n@Play: ask\nRest #id:r\n== ask\nWell\n{{}}== far\n{MENU}"
        self.assertEqual(self.patch(self.PLAYED, new.format(""), AT_MENU), (["a.ask"], ["end"], LOST))
        self.assertIn("one link lead straight from `a.ask` to `a.far`", self.found[0]["help"])
        self.assertEqual(self.patch(self.PLAYED, new.format("-> far\n"), AT_MENU, CHOOSE), self.GOES_ON)

    def test_moved_into_a_node_that_is_played_twice(self):
        twice = self.PLAYED.replace("Rest #id:r\n", "Rest #id:r\n@Play: ask\n")
        self.assertEqual(self.patch(self.INLINE, twice, AT_MENU), (["a.s"], ["end"], LOST))
        self.assertIn("exactly one link lead straight from `a.s` to `a.ask`", self.found[0]["help"])
        mended = self.PLAYED.replace("Rest #id:r\n", "Rest #id:r\n-> again\n== again\n@Play: ask\n")
        self.assertEqual(self.patch(self.INLINE, mended, AT_MENU, CHOOSE), ([], ["One", "Two", "Rest", "One", "Two"], []))

    def test_what_only_compat_can_see(self):
        jumps = f"== s\nHi #id:h\n-> ask\n== ask\n{MENU}Rest #id:r\n"
        for old, new, line in [
                (jumps, self.PLAYED, 3),
                (f"== s\n@Play: b\n== b\nB\n-> ask\n== ask\n{MENU}", f"== s\n@Play: b\n-> ask\n== b\nB\n== ask\n{MENU}", 3),
                (self.INLINE, f"== top\n@Play: s\nRest #id:r\n== s\nHi #id:h\n{MENU}", 2),
                (self.INLINE, f"== top\n@Play: ask\n-> s\n== s\nHi #id:h\nRest #id:r\n== ask\n{MENU}", 8),
                (self.INLINE, "param sub: link = ask\n" + self.PLAYED.replace("@Play: ask", "@Play: {sub}"), 7),
                (f"== s\n@Play: ask #id:p\n== ask\n{MENU}", f"== s\n@Play: b #id:p\n== b\n@Play: ask\nMore\n== ask\n{MENU}", 4)]:
            with self.subTest(new):
                self.assertEqual(self.patch(old, new, AT_MENU)[::2], ([], LOST))
                self.assertEqual(self.found[0]["line"], line)

    def test_harmless_changes_of_links(self):
        jumps = f"== s\n-> ask\n== ask\n{MENU}"
        for old, new in [(jumps, jumps.replace("-> ask", "@Play: ask")), (jumps, jumps + "== b\n@Play: ask\nMore\n"),
                         (jumps + "-> END\n", jumps.replace("-> ask", "@Play: ask\nNever") + "-> END\n"),
                         (jumps, f"== s\n{MENU}-> ask\n== ask\nLast\n")]:
            with self.subTest(new):
                self.assertEqual(self.patch(old, new, AT_MENU), ([], ["One", "Two"], []))

    def test_yarn(self):
        menu = "-> One #line:o\n-> Two #line:t"
        before = [("start", "S"), "run"]
        self.assertEqual(self.patch(yarn(S=f"{menu}\nRest"), yarn(S="<<detour Ask>>\nRest", Ask=menu), before, CHOOSE),
                         self.GOES_ON)
        # A jump leaves every detour.
        old, new = yarn(S="<<detour Ask>>\nRest", Ask=menu), yarn(S="<<detour Ask>>\nRest", Ask="<<jump Far>>", Far=menu)
        self.assertEqual(self.patch(old, new, before, CHOOSE), ([], ["One", "Two", "end"], []))


class Nodes(PatchTest):
    CELLAR = "[once] Rats\nDamp {visits(cellar)}\n* Stay\n    -> cellar\n* Leave\n"
    OLD = {"inn.dlg": "== inn\nWarm\n-> cellar\n== cellar\n" + CELLAR}
    TWICE = [("start", "inn"), "run", ("choose", 0), "run"]
    CARRIED = ([], ["Stay", "Leave", "Damp 2", "Stay", "Leave"], [])

    def moved(self, tag, head=""):
        return {"inn.dlg": head + "== inn\nWarm\n-> below.cellar\n", "below.dlg": f"== cellar {tag}\n{self.CELLAR}"}

    def test_the_advice_carries_a_node_with_its_visits_and_derived_ids(self):
        self.assertEqual(self.patch(self.OLD, self.moved(""), self.TWICE)[2], LOST)
        self.assertEqual((self.found[0]["file"], self.found[0]["help"].split("`")[3]), ("new1/below.dlg", "#was:inn.cellar"))
        self.assertEqual(self.patch(self.OLD, self.moved("#was:inn.cellar"), self.TWICE, CHOOSE), self.CARRIED)

    def test_a_graph_whose_nodes_have_all_left(self):
        new = {"town.dlg": f"== inn #was:inn.inn\nWarm\n-> cellar\n== cellar #was:inn.cellar\n{self.CELLAR}"}
        self.assertEqual(self.patch(self.OLD, new, self.TWICE, CHOOSE), self.CARRIED)
        new["town.dlg"] = new["town.dlg"].replace(" #was:inn.inn", "")
        self.assertEqual(self.patch(self.OLD, new, self.TWICE)[::2], (["inn"], LOST))
        self.assertIn("`#was:inn.inn`", self.found[0]["help"])

    def test_a_menu_of_links_follows_it(self):
        old = {"a.dlg": "== s\n* -> b\n== b\nB\n"}
        self.assertEqual(self.after_line(old, {"a.dlg": "== s\n* -> c.b\n", "c.dlg": "== b #was:a.b\nB\n"}), ([], ["B"], []))

    def test_the_old_name_given_to_another_node(self):
        new = self.moved("#was:inn.cellar")
        new["inn.dlg"] += "== cellar\nNew\n"
        self.assertIn("lost-value", self.patch(self.OLD, new, self.TWICE)[2])

    def test_instances_and_keys_cannot_follow(self):
        head = "local n = 0\n"
        old, before = {"inn.dlg": head + self.OLD["inn.dlg"]}, [start("inn", "k"), *self.TWICE[1:]]
        lost, _, rules = self.patch(old, self.moved("#was:inn.cellar", head), before)
        self.assertEqual((lost[0], lost[-1], rules), ("k.cellar", "k.cellar", LOST))
        self.assertIn("move it back", self.found[0]["help"])

    def test_a_graph_that_runs_only_as_an_instance_cannot_take_it(self):
        new = {"inn.dlg": "instance deep = below\n== inn\nWarm\n-> deep.cellar\n",
               "below.dlg": f"== cellar #was:inn.cellar\n{self.CELLAR}"}
        self.assertEqual(self.patch(self.OLD, new, self.TWICE)[2], LOST)


if __name__ == "__main__":
    main()
