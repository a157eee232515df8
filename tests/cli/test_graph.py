"""plotc graph: each format as its reader sees it, and the page in a browser."""

import json
import os
import random
import re
import shutil
import unittest
import xml.etree.ElementTree as ET

from browser import CHROMIUM, Browser
from support import ROOT, SANITIZED, PlotcTest, main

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

    def test_without_graphviz(self):
        bare = {**os.environ, "PATH": str(self.dir)}
        self.assertIn("apt install graphviz", self.plotc("graph", "inn", "-o", "a.html", status=2, env=bare).err)
        self.assertFalse((self.dir / "a.html").exists())
        self.plotc("graph", "odd.dlg", "-o", "a.dot", env=bare)

    def test_failing_graphviz_leaves_the_old_picture(self):
        self.write("bin/dot", "#!/bin/sh\necho out of memory >&2\nexit 3\n").chmod(0o755)
        self.write("a.svg", "old")
        self.tangle(500)
        done = self.plotc("graph", "big.dlg", "-o", "a.svg", status=2, env={**os.environ, "PATH": str(self.dir / "bin")})
        self.assertIn("status 3: out of memory", done.err)
        self.assertEqual((self.dir / "a.svg").read_text(), "old")

    @needs_dot
    def test_plainer_layout_is_tried_when_graphviz_gives_up(self):
        script = f'#!/bin/sh\ncase "$*" in *splines=line*) exec {shutil.which("dot")} "$@";; esac\nexit 1\n'
        self.write("bin/dot", script).chmod(0o755)
        self.plotc("graph", "inn", "-o", "a.svg", status=1, env={**os.environ, "PATH": str(self.dir / "bin")})
        self.assertIn("Come in.", (self.dir / "a.svg").read_text())

    def test_wrong_usage(self):
        self.assertIn(".mmd", self.plotc("graph", "inn", "-o", "a.png", status=2).err)
        self.assertIn("`inn.room`", self.plotc("graph", "inn", "-o", "a.dot", "--from", "inn.rom", status=2).err)
        self.assertIn("--depth", self.plotc("graph", "inn", "-o", "a.dot", "--depth", "far", status=2).err)

    def test_damaged_scripts_still_draw(self):
        dice = random.Random(2)
        for _ in range(5 if SANITIZED else 25):
            lines = [line[: dice.randrange(40)] for line in INN.splitlines() if dice.random() < 0.9]
            self.write("inn/inn.dlg", "\n".join(lines))
            for level in ("nodes", "lines"):
                (self.dir / "a.dot").unlink(missing_ok=True)
                self.assertIn(self.plotc("graph", "inn", "-o", "a.dot", "--level", level, status=None).returncode, (0, 1))
                self.assertIn("The road is long.", (self.dir / "a.dot").read_text())


@needs_dot
@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Page(GraphTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *args, status=1, scheme="light"):
        self.draw("page.html", *args, status=status)
        self.browser.open(self.dir / "page.html", scheme)
        return self.browser

    def tearDown(self):
        self.assertEqual(self.browser.heard("Runtime.exceptionThrown"), [])
        self.assertEqual(len(self.browser.heard("Network.requestWillBeSent")), 1)

    def test_clicking_from_the_overview_to_a_node_and_on(self):
        page = self.open()
        page.click(".node", "inn")
        page.click(".node", "door")
        for wanted in ("inn/inn.dlg:4", "Host: Come in.", "dangling-link"):
            self.assertIn(wanted, page.text("#panel"))
        page.click(".node", "road")
        self.assertEqual(page.text("#panel h2"), "road.road")
        self.assertIn("The road is long.", page.text("#canvas"))
        page.click("#problems")
        page.click(".problem", "warning")
        self.assertEqual(page.text("#panel h2"), "inn.attic")

    def test_keyboard_alone(self):
        page = self.open()
        page.press("/")
        page.type("CAFE")
        self.assertEqual(page.text("#panel h2"), "Found in 1 node")
        page.press("Enter")
        self.assertTrue(page.text(".node.chosen").strip().startswith("attic"))
        page.press("Escape", "o", "Tab", "Enter", "Tab", "Enter")
        self.assertEqual(page.text("#panel h2"), "inn.door")

    def test_pan_and_zoom(self):
        page = self.open()
        x, y = page.middle(".node", "road")
        page.drag((x, y), (x + 50, y + 20))
        self.assertEqual(page.text("#here"), "")
        page.press("ArrowLeft")
        self.assertAlmostEqual(page.middle(".node", "road")[0], x + 130, delta=1)
        width = "document.querySelector('.node').getBoundingClientRect().width"
        before = page.eval(width)
        page.press("+")
        self.assertAlmostEqual(page.eval(width) / before, 1.25, delta=0.02)

    def test_dark(self):
        page = self.open(scheme="dark")
        ink = "getComputedStyle(document.querySelector('.node text')).fill"
        self.assertEqual(page.eval(ink), "rgb(230, 233, 239)")
        page.click("#theme")
        self.assertEqual(page.eval(ink), "rgb(31, 36, 48)")

    def test_text_stays_text(self):
        page = self.open("odd.dlg", "--level", "lines", status=0)
        page.click(".node", "s")
        for wanted in AWKWARD:
            self.assertIn(wanted, page.text("#panel"))
            self.assertIn(wanted, page.text("#canvas"))
        self.assertEqual(page.eval("document.scripts.length"), 2)

    def test_large_tangled_story(self):
        count = 300 if SANITIZED else 2000
        self.tangle(count)
        page = self.open("big.dlg", status=0)
        page.press("/")
        page.type(f"line {count - 7} here")
        page.press("Enter")
        self.assertEqual(page.text("#panel h2"), f"big.n{count - 7}")
        self.assertLess(page.eval("document.querySelectorAll('.node').length"), 500)
        middle = json.dumps(page.middle(".chosen"))
        self.assertTrue(page.eval(f"document.elementFromPoint(...{middle}).closest('.chosen') !== null"))


if __name__ == "__main__":
    main()
