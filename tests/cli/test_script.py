"""plotc script: the story for people to read, as HTML and as Markdown."""

import re
from html.parser import HTMLParser

from support import PlotcTest, main
from translation_files import translate

INN = """player Hero
npc Host "The landlord"
var gold = 3
command Toast(words: text)
== door
Host (wiping a glass): Come in, with your {gold * 2} coins.
* [if gold > 2] Hero: A room  #dear
    [once] The key is cold.
    [else]
        ? Host: Again?
        ? [if gold > 9] Host: The suite!
    -> room
* -> haggle
* [else] -> END
== attic
Dust.
== morning
@Toast: "To you"
You have {gold, plural, one {# coin} other {# coins}}.
== haggle
[if gold < 9] Hero: Too dear.
-> morning
== room
@Play: night
-> morning
"""
FERRY = """title: Bank
---
Safe \\[at last\\].
===
title: Start
---
<<declare $coins = 1>>
<<if $coins > 2>>
    Rich.
<<elseif $coins > 0>>
    -> Pay {$coins + 0} <<once if $coins == 1>>
        <<set $coins to 0>>
        <<jump Bank>>
<<else>>
    => Ferryman: Swim.
<<endif>>
<<detour Gull>>
===
title: Gull
when: once
when: $coins > 0
---
Squawk.
===
"""
AWKWARD = ["</p><script>alert(1)</script>", '"a" &amp; <b>b</b> <!-- ]]>', "*x* _y_ `z` [a](b) ![c](d) | ~~e~~ $f$ C:\\Nook",
           "1. one", "+ plus", "> quote", "---x", "www.example.com and a@example.com", "雨が降る 👩‍👩‍👧 שלום"]


class Page(HTMLParser):
    """Each heading and paragraph as a line, indented by its depth."""

    def __init__(self, text):
        super().__init__()
        self.lines, self.tags, self.depth, self.is_reading = [], [], 0, False
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.depth += tag == "div"
        if tag in ("p", "h3"):
            self.lines.append("  " * self.depth)
        self.is_reading = (self.is_reading or tag in ("p", "h3")) and tag != "small"

    def handle_endtag(self, tag):
        self.depth -= tag == "div"
        self.is_reading &= tag not in ("p", "h3")

    def handle_data(self, data):
        if self.is_reading:
            self.lines[-1] += data

    def text(self):
        return "".join(line.rstrip() + "\n" for line in self.lines[1:])

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


class ScriptTest(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("inn/inn.dlg", INN)
        self.write("inn/night.plot", "Delay:1\n")

    def script(self, name, *args, **more):
        self.plotc("script", *args, "-o", name, **more)
        return (self.dir / name).read_text(encoding="utf-8")


class Reading(ScriptTest):
    def test_scenes_come_in_story_order_with_their_branches_indented_and_linked(self):
        page = Page(self.script("inn.html", "inn"))
        self.assertEqual(page.text(), """1. inn.door
The game can start here.
The landlord (wiping a glass): Come in, with your {gold * 2} coins.
The player chooses:
  If gold > 2: Hero: A room #dear
    Only once: The key is cold.
    Otherwise:
      One of these, at random:
        The landlord: Again?
        If gold > 9: The landlord: The suite!
    Go to 2. inn.room
  If gold < 9: Hero: Too dear. Go to 4. inn.haggle
  If none of these is open: The conversation ends.
2. inn.room
From 1. inn.door
Play 3. night and come back.
Go to 5. inn.morning
3. night
From 2. inn.room
Delay:1
4. inn.haggle
From 1. inn.door
If gold < 9: Hero: Too dear.
Go to 5. inn.morning
5. inn.morning
From 2. inn.room, 4. inn.haggle
@Toast: "To you"
You have {gold is one: {gold} coin | other: {gold} coins}.
6. inn.attic
No path leads here.
Dust.
""")
        self.assertEqual({link[1:] for link in page.values("href")}, set(page.values("id")))
        self.assertEqual(page.values("data-line")[:3], ["6", "7", "8"])

    def test_yarn(self):
        self.write("ferry.yarn", FERRY)
        self.assertEqual(Page(self.script("ferry.html", "ferry.yarn")).text(), """1. Start
The game can start here.
If $coins > 2:
  Rich.
Otherwise, if $coins > 0:
  The player chooses:
    Only once, if $coins == 1: Pay {$coins + 0}
      <<set $coins to 0>>
      Go to 2. Bank
Otherwise:
  One of these:
    Ferryman: Swim.
Play 3. Gull and come back.
2. Bank
From 1. Start
Safe [at last].
3. Gull
From 1. Start
One of these plays:
  When once and $coins > 0: 4. Gull#1
4. Gull#1
From 3. Gull
Squawk.
""")

    def test_markdown_nests_lists_and_links_to_its_own_anchors(self):
        text = self.script("inn.md", "inn")
        self.assertIn("\n\n- ◆ *If* `gold > 2`: **Hero**: A room `#dear`\n  - *Only once*: The key is cold.\n", text)
        self.assertEqual(set(re.findall(r"\]\(#(.*?)\)", text)), set(re.findall(r'<a id="(.*?)">', text)))
        self.assertEqual(self.plotc("script", "inn").out, text)

    def test_text_stays_text(self):
        self.write("odd.dlg", "== s\n" + "".join(f"{text}\n* {text}\n" for text in AWKWARD) + "Bell \x1b[2J\n")
        page = Page(self.script("odd.html", "odd.dlg"))
        self.assertEqual([line.strip() for line in page.lines if line.strip() in AWKWARD], [t for t in AWKWARD for _ in "12"])
        self.assertEqual({tag for tag, _ in page.tags} & {"script", "b"}, set())
        self.assertEqual(page.lines[-1], "Bell <U+001B>[2J")
        markdown = self.script("odd.md", "odd.dlg").splitlines()
        for text in AWKWARD:
            line = next(line for line in markdown if re.sub(r"\\(\W|_)", r"\1", line) == text)
            self.assertNotRegex(re.sub(r"\\.", "x", line), r"[][<>&*_`|~$@]|^[-+]|^\d+\.|www\.")

    def test_a_draft_with_mistakes_is_still_written(self):
        self.write("a.dlg", "== s\nHello.\n* Go\n    -> unwritten\n[if 1 +] What?\n")
        self.assertTrue(Page(self.script("a.html", "a.dlg", status=1)).text().endswith(
            "    Go to unwritten (which is not written)\n[if 1 +] What?\n"))

    def test_only_the_named_files_are_set_out(self):
        self.write("inn/plotc.toml", "")
        self.assertEqual(Page(self.script("night.html", "inn/night.plot")).text(), "1. night\nFrom inn.room\nDelay:1\n")


class Locales(ScriptTest):
    def test_a_translation_from_right_to_left(self):
        self.write("inn/plotc.toml", '[project]\nlocale = "en"\n[locales]\nhe = "he.po"\n')
        self.plotc("strings", "export", "inn")
        translate(self.dir / "inn/he.po", {"The landlord": "הפונדקאי", "A room": "חדר", "To you": "לחייך",
                                           "Come in, with your {gold_times_2} coins.": "היכנס עם {gold_times_2} מטבעות."})
        page = Page(self.script("he.html", "inn", "--locale", "he-IL"))
        self.assertEqual(page.tags[0], ("html", {"dir": "rtl", "lang": "he"}))
        for line in ("הפונדקאי (wiping a glass): היכנס עם {gold * 2} מטבעות.", '@Toast: "To you" reads לחייך',
                     "Dust. (not translated)"):
            self.assertIn(line, page.lines)
        self.assertIn(("span", {"dir": "ltr", "lang": "en"}), page.tags)
        self.assertIn('<div dir="rtl">', self.script("he.md", "inn", "--locale", "he"))

    def test_a_locale_that_the_story_lacks(self):
        self.assertIn("has no locale `de`", self.plotc("script", "inn", "--locale", "de", status=2).err)


class Files(ScriptTest):
    def test_the_format(self):
        self.assertTrue(self.script("inn.txt", "inn", "--format", "html").startswith("<!DOCTYPE html>"))
        self.assertIn("or give `--format`", self.plotc("script", "inn", "-o", "inn.pdf", status=2).err)
        self.assertIn("does not go with", self.plotc("script", "inn", "-o", "inn.md", "--format", "html", status=2).err)

    def test_it_replaces_only_its_own(self):
        notes = self.write("README.md", "# Our game\n")
        self.assertIn("is not a reading script", self.plotc("script", "inn", "-o", "README.md", status=2).err)
        self.assertEqual(notes.read_text(), "# Our game\n")
        self.assertNotEqual(self.script("out.md", "inn"), self.script("out.md", "inn/night.plot"))


if __name__ == "__main__":
    main()
