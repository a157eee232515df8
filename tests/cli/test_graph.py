"""plotc graph: each format as its reader sees it. lib/web/test has the page in a browser."""

import json
import os
import random
import re
import shutil
import unittest
import xml.etree.ElementTree as ET

from support import ROOT, STARTS_SLOWLY, PlotcTest, main, not_on

INN = """player Hero
npc Host
var gold = 3
== door
Host: Come in.
* [if gold > 2] Hero: A room
    -> room
* -> haggle
* Go down
    -> nowhere_at_all
== room
@Play: night
-> road
== haggle
Hero: Too dear.
== attic
Dust, and a café table.
"""
AWKWARD = ["</script><script>alert(1)</script>", '"a" &amp; <b>b</b> <!-- ]]>', "C:\\Nook\\G |x| `y` %%z", "雨が降る 👩‍👩‍👧 שלום"]
needs_dot = unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")


class GraphTest(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("inn/inn.dlg", INN)
        self.write("inn/night.plot", "Delay:1\n")
        self.write("inn/road.dlg", "== road\nThe road is long.\n-> END\n")
        self.write("odd.dlg", "== s\n" + "".join(f"{t}\n* {t}\n" for t in AWKWARD) + "Bell \x1b[2J \uffff\n")

    def draw(self, name, *args, status=1):
        self.plotc("graph", *(args or ["inn"]), "-o", name, status=status)
        return (self.dir / name).read_text()

    def tangle(self, count):
        dice = random.Random(1)
        self.write("big.dlg", "".join(
            f"== n{i}\nLine {i} here.\n* On\n    -> n{(i + 1) % count}\n* Off\n    -> n{dice.randrange(count)}\n* Stop\n"
            for i in range(count)))


class Formats(GraphTest):
    def shapes(self, *args):
        """Each box's first words and class, and each arrow's ends and label, as Graphviz draws them."""
        groups = ET.fromstring(self.draw("out.svg", *args)).findall(".//{*}g")
        words = {g: [t.text.strip() for t in g.findall("{*}text")] for g in groups}
        boxes = {g.get("id"): ((words[g] or [""])[0], g.get("class").split()[1:]) for g in groups if "node" in g.get("class", "")}
        arrows = {(*(boxes[end][0] for end in re.findall(r"_(b\d+)", g.get("class"))), " ".join(words[g]))
                  for g in groups if "edge" in g.get("class", "")}
        return dict(boxes.values()), arrows

    @needs_dot
    def test_broken_story_draws_with_its_faults_marked(self):
        boxes, arrows = self.shapes()
        self.assertEqual([boxes[name] for name in ("door", "haggle", "attic", "nowhere_at_all")],
                         [["npc", "error"], ["player"], ["narration", "unreachable"], ["missing"]])
        self.assertEqual(arrows, {
            ("door", "room", "[if gold > 2] A room"), ("door", "haggle", "Too dear."), ("door", "nowhere_at_all", "Go down"),
            ("room", "night", "Play"), ("room", "road", ""), ("road", "END", "")})

    @needs_dot
    def test_an_asset_node_that_lost_its_link_stands_out(self):
        asset = (ROOT / "samples/unity/Assets/Dialogue/Smith.asset").read_text()
        self.write("Smith.asset", asset)
        self.assertNotIn("unreachable", self.draw("sound.dot", "Smith.asset", status=0))
        self.write("Smith.asset", re.sub(r"(?m)^  - [0-9a-f-]{36}\n", "", asset, count=1))
        self.assertIn("unreachable", self.draw("cut.dot", "Smith.asset", status=0))

    @needs_dot
    def test_levels_and_parts(self):
        self.assertEqual(set(self.shapes("inn", "--level", "graphs")[0]), {"inn", "night", "road", "nowhere_at_all"})
        self.assertIn(("room", "@Play: night", ""), self.shapes("inn", "--level", "lines")[1])
        boxes = self.shapes("inn", "--from", "room", "--depth", "0")[0]
        self.assertEqual(boxes, {"room": ["narration"], "night": ["elsewhere"], "road": ["elsewhere"]})
        self.assertEqual(set(self.shapes("inn", "--from", "inn.room")[0]), {"room", "night", "road", "END"})

    @needs_dot
    def test_arrow_tells_all_that_leads_to_it(self):
        self.write("a.dlg", "extern x: bool\n== s\n[if x] -> t\n* [once] Ask\n    * Again\n        -> s\n"
                            "* Nod\n-> t\n== t\n* A\n* B\n-> gone\n")
        self.assertEqual(self.shapes("a.dlg")[1], {
            ("s", "t", "[if x]"), ("s", "back to s", "[once] Ask › Again"), ("s", "t", "[else] Nod"), ("t", "gone", "• A • B")})

    def test_a_guarded_menu_shows_its_guard_and_the_way_that_skips_it(self):
        def arrows(body, *options):
            self.write("a.dlg", f"extern rich: bool\n== guard\n{body}-> town\n== town\nIn.\n")
            return re.findall(r'(?m)^  b\d+ [=-]+>(?:\|"(.*)"\|)? b\d+$', self.draw("a.mmd", "a.dlg", *options, status=0))

        menu = "[if rich]\n    * Bribe\n    * Flatter\n"
        guarded, otherwise = "#91;if rich#93;<br/>• Bribe<br/>• Flatter", "#91;else#93;"
        self.assertEqual(arrows(menu + "[else]\n    He nods.\n"), [guarded, otherwise])
        self.assertCountEqual(arrows(menu), [guarded, otherwise])
        self.assertEqual(arrows(menu + "[else]\n    * Beg\n"), [guarded, otherwise + "<br/>Beg"])
        self.assertCountEqual(arrows("* Wave\n" + menu),
                              ["#91;if rich#93;<br/>Wave ›<br/>• Bribe<br/>• Flatter", "Wave<br/>" + otherwise])
        self.assertCountEqual(filter(None, arrows(menu, "--level", "lines")), ["#91;if rich#93;", otherwise, "Bribe", "Flatter"])

    def test_link_param_leads_where_each_instance_says(self):
        self.write("p/door.dlg", "param next: link\n== open\nCreak.\n-> {next}\n")
        self.write("p/hall.dlg", "instance a = door\n    next = hall.x\ninstance b = door\n    next = hall.y\n"
                                 "== s\n? -> a\n? -> b\n== x\nX.\n== y\nY.\n")
        text = self.draw("p.mmd", "p", status=0)
        self.assertEqual(re.findall(r"b0 --> (b\d)", text), ["b2", "b3"])
        self.assertIn("as b", text)

    @needs_dot
    def test_text_stays_text_in_dot_and_svg(self):
        self.draw("odd.dot", "odd.dlg", "--level", "lines", status=0)
        for svg in (self.call("dot", "-Tsvg", "odd.dot").out, self.draw("odd.svg", "odd.dlg", "--level", "lines", status=0)):
            texts = [text.text for text in ET.fromstring(svg).findall(".//{*}text")]
            for wanted in [*AWKWARD, "Bell <U+001B>[2J \ufffd"]:
                self.assertIn(wanted, texts)

    def test_text_stays_text_in_mermaid(self):
        text = self.draw("o.mmd", "odd.dlg", "--level", "lines", status=0)
        labels = re.findall(r'^  b\d+\("([^"<>`|%]*)"\):::narration$', text, re.M)
        self.assertEqual([re.sub(r"#(\d+);", lambda m: chr(int(m[1])), label) for label in labels[:4]], AWKWARD)

    @not_on("windows")
    def test_without_graphviz(self):
        bare = {**os.environ, "PATH": str(self.dir)}
        self.assertIn("apt install graphviz", self.plotc("graph", "inn", "-o", "a.svg", status=2, env=bare).err)
        self.assertFalse((self.dir / "a.svg").exists())
        self.plotc("graph", "odd.dlg", "-o", "a.dot", env=bare)
        self.plotc("graph", "odd.dlg", "-o", "a.html", env=bare)

    @not_on("windows")
    def test_failing_graphviz_leaves_the_old_picture(self):
        self.write("bin/dot", "#!/bin/sh\necho out of memory >&2\nexit 3\n").chmod(0o755)
        self.write("a.svg", "old")
        self.tangle(500)
        done = self.plotc("graph", "big.dlg", "-o", "a.svg", status=2, env={**os.environ, "PATH": str(self.dir / "bin")})
        self.assertIn("status 3: out of memory", done.err)
        self.assertEqual((self.dir / "a.svg").read_text(), "old")

    @needs_dot
    @not_on("windows")
    def test_plainer_layout_is_tried_when_graphviz_gives_up(self):
        script = f'#!/bin/sh\ncase "$*" in *splines=line*) exec {shutil.which("dot")} "$@";; esac\nexit 1\n'
        self.write("bin/dot", script).chmod(0o755)
        self.plotc("graph", "inn", "-o", "a.svg", status=1, env={**os.environ, "PATH": str(self.dir / "bin")})
        self.assertIn("Come in.", (self.dir / "a.svg").read_text())

    def test_a_preview_is_a_line_that_every_run_shows(self):
        self.write("a.dlg", "extern x: bool\n== a\n[if x]\n    Npc: Deep.\n[else] Npc: Other.\nPlain.\n"
                            "* Go\n    Npc: Deeper.\n-> b\n"
                            "== b\n* Go\n    Npc: Deepest.\n")
        self.assertEqual(re.findall(r'(?m)^  b\d\("<b>(.*)"\)', self.draw("a.mmd", "a.dlg", status=0)),
                         ["a</b><br/>Plain.<br/><i>entry</i>", "b</b>"])

    def test_a_mistake_outside_every_node_is_marked(self):
        self.write("p/cast.dlg", "var x: nothing = 1\n")
        self.write("p/a.dlg", "== a\n{x}\n")
        for level in ("graphs", "nodes", "lines"):
            self.assertIn("<b>cast.dlg</b><br/>outside any node<br/><i>has errors</i>", self.draw("a.mmd", "p", "--level", level))

    @needs_dot
    def test_a_box_has_room_for_a_wider_font(self):
        self.write("a.dlg", "== a\nNpc: little illicit lilies, lit\n")
        [box] = ET.fromstring(self.draw("a.svg", "a.dlg", status=0)).findall(".//{*}g[@id='b0']/{*}polygon")
        across = [float(point.split(",")[0]) for point in box.get("points").split()]
        # A letter of a 12-point font with fixed widths is 7.2 points wide, far more than these letters are in Helvetica.
        self.assertGreater(max(across) - min(across), 31 * 7.2)

    def test_the_page_holds_what_was_asked_for(self):
        def story_in(*args):
            page = self.draw("a.html", *args)
            self.assertEqual(page.count("</script>"), 3)
            return json.loads(re.search(r'<script id="story" type="application/json">(.*?)</script>', page)[1])

        keys = [card["key"] for file in story_in("inn", "--from", "room", "--depth", "1")["files"] for card in file["cards"]]
        self.assertEqual(keys, ["inn.room", "night", "road.road"])
        self.assertIn(AWKWARD[0], story_in(".")["files"][-1]["cards"][0]["text"])

    def test_wrong_usage(self):
        self.assertIn(".mmd", self.plotc("graph", "inn", "-o", "a.png", status=2).err)
        self.assertIn("`inn.room`", self.plotc("graph", "inn", "-o", "a.dot", "--from", "inn.rom", status=2).err)
        self.assertIn("--depth", self.plotc("graph", "inn", "-o", "a.dot", "--depth", "far", status=2).err)

    def test_damaged_scripts_still_draw(self):
        dice = random.Random(2)
        for _ in range(5 if STARTS_SLOWLY else 25):
            lines = [line[: dice.randrange(40)] for line in INN.splitlines() if dice.random() < 0.9]
            self.write("inn/inn.dlg", "\n".join(lines))
            for level in ("nodes", "lines"):
                (self.dir / "a.dot").unlink(missing_ok=True)
                self.assertIn(self.plotc("graph", "inn", "-o", "a.dot", "--level", level, status=None).returncode, (0, 1))
                self.assertIn("The road is long.", (self.dir / "a.dot").read_text())


if __name__ == "__main__":
    main()
