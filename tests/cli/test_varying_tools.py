"""Varying text, ordered groups, sets and parameters in `strings`, `tag`, `fmt` and `compat`."""

import re
import zlib

from support import PlotcTest, main
from translation_files import FORMATS, StringsTest, entries_of, rows_of, sheet

SHOP = """enum Clue = Knife, Letter
var found: set of Clue = set()
extern hour: int
let price(base: int, tip: int = 1) = base + tip
let hail(who: text = "friend"): text = "Hi, {who}"
== start
{if not (hour > 20 or Knife in found): {price(5)} | no}. {sequence: A | B | C} #id:varies
{found} {count(found)} {found + Letter} {hail()} #id:names
@Play: sell("rope") #id:play
-> sell("oil", "cheap") #id:jump
== sell(item: text, kind: text = "fine")
A {kind} {item}. #id:sell
"""
FRENCH = {"friend": "ami", "rope": "corde", "oil": "huile", "cheap": "pas chère", "fine": "belle"}


class Translations(StringsTest):
    def texts(self, *arguments):
        return [event["text"] for event in self.events("--locale", "ru", *arguments) if "text" in event]

    def test_every_format_says_what_the_parts_mean(self):
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.translated(extension, SHOP, {})
                entries = entries_of(path)
                condition = "not_hour_above_20_or_Knife_in_found"
                self.assertEqual(
                    entries["varies"].source,
                    "{" + condition + ", select, true {{price_5}} other {no}}. {sequence, select, 1 {A} 2 {B} other {C}}",
                )
                self.assertEqual(entries["names"].source, "{found} {count_found} {found_plus_Letter} {hail}")
                notes = re.findall(r'Varies: ([^\n<"]*)', path.read_text(encoding="utf-8").replace("&gt;", ">"))
                self.assertEqual(
                    notes,
                    [
                        f"`{condition}` shows `true` if `not (hour > 20 or Knife in found)` holds, and `other` if not.",
                        "`sequence` has 3 parts, `1`, `2` and `other`. One is shown each time, in that order, and then the "
                        "last one stays.",
                        f"Keep `price_5` inside the form `true` of `{condition}`.",
                    ],
                )

    def test_texts_in_arguments_and_defaults_are_translated_and_follow_renames(self):
        self.write("plotc.toml", '[locales]\nru = "ru.po"\n')
        self.translated("po", SHOP, FRENCH)
        expected = ["6. A", " 0 Letter Hi, ami", "A belle corde.", "A pas chère huile."]
        self.assertEqual(self.texts(), expected)
        renamed = SHOP.replace("kind", "sort").replace("sell(", "offer(").replace("hail", "greet").replace("= 1)", "= 0 + 1)")
        renamed = renamed.replace('"fine")', '"fine") #was:sell #was:kind=sort').replace('{who}"', '{who}" #was:hail')
        self.write("a.dlg", renamed)
        self.assertEqual(self.texts(), expected)

    def test_the_pseudo_locale_keeps_the_parts(self):
        self.write("a.dlg", "var n = 0\n== start\n{cycle: a | b} {if n > 0: {2 / n}}\n~ n += 1\n[if n < 2] -> start\n")
        events = self.events("--locale", "pseudo")
        self.assertEqual([event["text"] for event in events if "text" in event], ["⟦á ⟧", "⟦ƀ 2⟧"])


def recording(line, words):
    return f"{line}-{zlib.crc32(words.encode()):08x}.wav"


class Voice(StringsTest):
    def rows(self, *arguments):
        self.plotc("strings", "voice", "-o", "voice.csv", *arguments)
        titles, *rows = rows_of(self.dir / "voice.csv")
        return [dict(zip(titles, row)) for row in rows]

    def test_the_sheet_has_just_the_wordings_that_a_game_is_given(self):
        story = """npc Guard
var n = 0
var met = false
== start
~ met = random(0, 1) == 1
Guard: {cycle: a | b} {cycle: c | d} {sequence: e | f} {if met: g | h}{if met: i} #id:step
Guard: {if met: {cycle: j | k} | l} {shuffle: m | o} #id:nest
~ n += 1
[if n < 40] -> start
"""
        self.write("a.dlg", story)
        listed = [(row["id"], row["text"], row["file"], row["warning"]) for row in self.rows()]
        played = {(event["id"], event["text"]) for event in self.events("--seed", "1") if "text" in event}
        # One playthrough has only one first time.
        played |= {("step", "a c e gi"), ("step", "a c e h")}
        self.assertCountEqual(listed, [(line, words, recording(line, words), "") for line, words in played])

    def test_a_translation_has_its_own_wordings_and_the_check_wants_those_files(self):
        self.write("plotc.toml", '[locales]\nfr = "fr.csv"\n[voice]\npattern = "{locale}/{id}.wav"\n')
        self.write("names.dlg", "npc Guard\nextern met: bool\nextern lady: bool\n")
        self.write("a.dlg", "== start\nGuard: {if met: Hi | Halt}! #id:hi\nGuard: Go. #id:go\n")
        french = "{met, select, true {{lady, select, true {Madame} other {Monsieur}}} other {Halte}} !"
        self.write("fr.csv", sheet([["id", "translation"], ["hi", french], ["go", "Va."]]))
        rows = self.rows("--locale", "fr")
        self.assertEqual(
            [(row["text"], row["source"], row["comment"]) for row in rows[:3]],
            [
                ("Madame !", "Hi!", "Wording 1 of 3."),
                ("Monsieur !", "Hi!", "Wording 2 of 3."),
                ("Halte !", "Halt!", "Wording 3 of 3."),
            ],
        )
        self.assertEqual(rows[3]["cue"], "Guard: Madame ! / Monsieur ! / Halte !")
        for row in rows[1:] + self.rows():
            self.write(row["file"], "")
        self.assertEqual(
            [found["message"] for found in self.diagnostics()],
            [f'this line has no recording of "Madame !" at fr/{recording("hi", "Madame !")}'],
        )

    def test_order_and_cues_follow_links_that_have_arguments_or_are_one(self):
        self.write("a.dlg", "npc Guard\n== end\nGuard: Three.\n")
        self.write("b.dlg", "== walk(then: link)\nGuard: Two.\n-> {then}\n")
        self.write("c.dlg", "== start #entry\nGuard: One.\n-> b.walk(a.end)\n")
        cues = [(row["cue"], row["text"]) for row in self.rows()]
        self.assertEqual(cues, [("", "One."), ("Guard: One.", "Two."), ("Guard: Two.", "Three.")])


TAGGED = """var title: text = ""
var mood = ""
== start
~ title = "{sequence: stranger | friend}"+
~ title = "{sequence: stranger | friend}"+
[if mood == ""] ~ title = "{if mood == "x": sir | mate}"+
~ mood = "{shuffle: calm | cross}"+  // why
~ title = "plain"
~ cycle
? {title}+
? ~ mood = "x"+
? [if mood == "x"]+
    -> other("one")+
? -> start+
? [else] -> other("{cycle: a | b}")+
-> last("no text")
== other(words: text)
{words}+
== last(words: string)
? -> other("two")+
? -> END
"""


class Tag(PlotcTest):
    def bundle(self):
        self.plotc("build", "-o", "out.plotb")
        return (self.dir / "out.plotb").read_bytes()

    def test_whatever_keeps_a_position_or_a_text_gets_an_id_and_the_bundle_stays(self):
        script = self.write("a.dlg", TAGGED.replace("+", ""))
        before = self.bundle()
        self.plotc("tag")
        self.assertEqual(re.sub(r" #id:[a-z0-9]{12}", "+", script.read_text()), TAGGED)
        self.assertEqual(self.bundle(), before)
        self.plotc("tag", "--check")

    def test_the_id_that_compat_offers_keeps_a_saved_sequence_going(self):
        story = 'var title = ""\n== start\n~ title = "{sequence: stranger | freind}"\n{title} #id:title\n'
        self.write("a.dlg", story)
        self.plotc("build", "-o", "old.plotb")
        self.plotc("play", "--save", "slot.json")
        story = story.replace("freind", "friend")
        self.write("a.dlg", story)
        self.assertEqual(self.events("--load", "slot.json")[0]["text"], "stranger")
        tag = re.search(r"`(#id:\w+)`", self.plotc("compat", "old.plotb", status=1).out)[1]
        self.write("a.dlg", story.replace('}"', '}" ' + tag))
        self.plotc("compat", "old.plotb")
        self.assertEqual(self.events("--load", "slot.json")[0]["text"], "friend")


UNTIDY = """enum Clue=Knife,Letter
var found:set  of   Clue=set( )
let price( base:int,tip : int 0 .. 9=1 )=base-tip
==start( )
~ found+=Knife
[if Letter  not   in found and(count( found )>0)] {cycle:  a|b  }
~   shuffle   // barks
? ->sell( "a  b",price( 5 ) )
?   @Play:sell ( "{if true:c|d}" ,-  2)
==sell( item:text,cost:int=1 )   #was:thing=item
{item} {cost}
"""
TIDY = """enum Clue = Knife, Letter
var found: set of Clue = set()
let price(base: int, tip: int 0..9 = 1) = base - tip

== start()
~ found += Knife
[if Letter not in found and (count(found) > 0)] {cycle:  a|b  }
~ shuffle  // barks
? -> sell("a  b", price(5))
? @Play: sell("{if true:c|d}", -2)

== sell(item: text, cost: int = 1) #was:thing=item
{item} {cost}
"""


class Fmt(PlotcTest):
    def test_the_new_syntax_has_one_style(self):
        script = self.write("a.dlg", UNTIDY)
        self.write("plotc.toml", "")
        scene = self.write("scene.plot", 'Play: a.sell( "x",1+2 )\n')
        self.plotc("fmt", "scene.plot")
        self.assertEqual(scene.read_text(), 'Play:a.sell("x", 1 + 2)\n')
        self.plotc("fmt")
        self.assertEqual(script.read_text(), TIDY)
        self.plotc("fmt", "--check")

    def test_the_arguments_of_a_play_that_another_file_declares_stay_bare_text(self):
        self.write("plotc.toml", "")
        self.write("game.dlg", "command Play(clip: string, more: string)\n")
        script = self.write("a.dlg", "== start\n@Play:sell( 1+2,3 )\n\n== sell(a: int, b: int)\n{a} {b}\n")
        self.plotc("fmt", "a.dlg")
        self.assertIn("@Play: sell( 1+2, 3 )\n", script.read_text())

    def test_a_call_that_cannot_be_told_stays_as_typed(self):
        self.assertEqual(self.plotc("fmt", "-", stdin="== start\n@Play:bell( 1+2 )\n").out, "== start\n@Play: bell( 1+2 )\n")


if __name__ == "__main__":
    main()
