"""Varying text, ordered groups, sets and parameters, as script, graph, timeline and stats show and count them."""

import json

from support import PlotcTest, main
from test_script import Page

SHOP = """npc Smith
enum Clue = Knife, Letter
var met = false
var found: set of Clue = set()
let price(base: int) = base - count(found)
== shop
Smith: {if not met: Hello there | You again}! It is {if Knife in found: far too }late.
~ cycle
? Smith: {sequence: One | Two {price(3)} | Three}.
? -> bye
~ shuffle
? Clang.
? Hiss.
@Play: sell("rope (long)", price(5))
* -> haggle(2)
* Go
    -> sell("lamp", 1, bye)
== sell(item: string, cost: int 0..99 = 1, then: link = RETURN)
@Delay: {cost}
-> {then}
== haggle(by: int)
Take {by + 1} off.
== bye
Bye.
"""


class Additions(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("shop.dlg", SHOP)

    def made(self, verb, name, *args):
        self.plotc(verb, "-o", name, *args)
        return (self.dir / name).read_text(encoding="utf-8")

    def test_script(self):
        lines = Page(self.made("script", "a.html")).text().splitlines()
        self.assertEqual(lines[2:14], [
            "Smith: {if not met: Hello there | You again}! It is {if Knife in found: far too }late.",
            "One of these, in a cycle:",
            "  Smith: {sequence: One | Two {price(3)} | Three}.",
            "  Go to 4. shop.bye",
            "One of these, shuffled:",
            "  Clang.",
            "  Hiss.",
            'Play 3. shop.sell with ("rope (long)", price(5)) and come back.',
            "The player chooses:",
            "  Take {by + 1} off. Go to 2. shop.haggle with (2)",
            "  Go",
            '    Go to 3. shop.sell with ("lamp", 1, bye) which may lead to 4. shop.bye'])
        self.assertIn("Takes (item: string, cost: int 0..99 = 1, then: link = RETURN) From 1. shop.shop", lines)

    def test_graph(self):
        for name, level in (("a.dot", "nodes"), ("b.dot", "lines"), ("a.mmd", "nodes")):
            text = self.made("graph", name, "--level", level)
            for wanted in ("<b>haggle</b><br/>(by: int)", "(2)", "(cycle 2)", "price(5))", "via a parameter"):
                self.assertIn(wanted, text, name)
            self.assertNotIn("at random", text)

    def test_timeline(self):
        timeline = json.loads(self.made("timeline", "a.json", "--start", 'sell("rope", 7)'))
        self.assertEqual((timeline["length"], timeline["stops_at"]), (7, "end"))
        self.assertIn("needs a value for `item`", self.plotc("timeline", "--start", "sell", status=2).err)

    def test_stats_count_every_part(self):
        stats = json.loads(self.plotc("stats", "--format", "json").out)
        self.assertEqual(stats["speakers"][0], {"speaker": "Smith", "lines": 2, "options": 0, "words": 9 + 4})
        self.assertEqual(stats["total"], {"nodes": 4, "lines": 6, "options": 2, "words": 13 + 7})


if __name__ == "__main__":
    main()
