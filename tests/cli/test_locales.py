"""Bundles with locales: both formats, both runtimes, `build --locale` and `play --locale`.

The translations are put straight into a JSON bundle, so that they can also be ones that the compiler would refuse.
"""

import json
import random
import re
import struct
import unittest
import zlib

from runtimes import HAS_MONO, RuntimesTest, said, with_checksum
from support import ROOT, main

STORY = """npc Guard "Gate guard"
var coins = 2
var zero = 0
var female = true
var title: text = "Keeper"
var greeting: text = "Hail"
var first: text = "Rank {1 + 1}"
var plain = ""
command Toast(words: text)
function size(words: text): int

== start
Guard (to {title}): You have {coins} coins.
~ greeting = "Hello, {title} {coins}"
~ plain = "<{greeting}" + ">"
~ coins = 5
@Toast: {greeting}
* Roll {random(1, 1000)}
* [if zero > 0] Split {12 / zero}
Said {plain}
[if title == "Keeper" and greeting == "Hello, Keeper 2"] Same {random(1, 1000)}
Untranslated {title}
"""
COINS = "{0,plural,one{# монета}few{# монеты}many{# монет}other{# монеты}}"
RUSSIAN = {"Gate guard": "Страж", "You have {0} coins.": f"У тебя {COINS}.", "Rank {0}": "Ранг {0}",
           "Keeper": ("{0,select,true{Хранительница}other{Хранитель}}", [{"get": "female"}]),
           "Hello, {0} {1}": "Привет, {0} {1}", "Roll {0}": "Бросок {0}", "Split {0}": f"Делить: {COINS}",
           "Said {0}": "Сказано {0}", "Same {0}": ("То же {0} {1}", [{"int": 7}, {"int": 9}, "random"])}
DIVIDE = [{"int": 1}, {"get": "zero"}, "/"]
LOCALES = {"ru": RUSSIAN, "pt": {"Gate guard": "Guarda", "You have {0} coins.": "Tens {0}.", "Keeper": "Guardiã"},
           "pt-BR": {"Gate guard": "Vigia", "Keeper": ("Zeladora {0}", DIVIDE), "Roll {0}": "Rolar {7}"},
           "zh": {}, "zh-Hant": {"Keeper": ("守{0}", [{"get": "title"}])}}


def sealed(bundle):
    body = json.dumps({key: value for key, value in bundle.items() if key != "checksum"})[:-1] + ", "
    return f'{body}"checksum": "{zlib.crc32(body.encode()):08x}"\n}}\n'


def texts_in(value, step=None):
    """Each text's id and pattern."""
    if isinstance(value, dict):
        step = value.get("id", step)
        for key in {"text", "format_text"} & set(value):
            yield value.get("text_id", step), value[key]
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        yield from texts_in(inner, step)


def with_locales(bundle, locales):
    def row(id, translation):
        text, extra = translation if isinstance(translation, tuple) else (translation, None)
        return {"id": id, "text": text, **({"extra": extra} if extra else {})}

    texts = dict(texts_in(bundle))
    return {**bundle, "version": 2, "source_locale": "en", "locales": [
        {"name": name, "translations": [row(id, words[text]) for id, text in texts.items() if text in words]}
        for name, words in locales.items()]}


class Translated(RuntimesTest):
    def setUp(self):
        super().setUp()
        self.plain = json.loads(self.plotc("dump", self.build("a", {"a.dlg": STORY})).out)
        self.write("all.json", sealed(with_locales(self.plain, LOCALES)))
        self.assertEqual(self.cpp([("convert", "all.json", "all.plotb")]), [""])

    def played(self, *commands):
        return self.story(("bundle", "all.plotb"), ("start", "a"), *commands)


class Runtimes(Translated):
    def test_everything_that_a_player_reads_is_translated_and_logic_is_not(self):
        english = self.played("run", ("choose", 0), "run")
        roll, same = english[2].split()[1], english[5].split()[1]
        answers = self.both(("bundle", "all.plotb"), ("locale", "RU_ru"), ("start", "a"), "run", ("choose", 0), "run")
        self.assertEqual(said("".join(answers)), [
            "ru", "У тебя 2 монеты.", "Toast Привет, Хранительница 2", f"Бросок {roll}", "Делить: ? монеты",
            "Сказано <Привет, Хранительница 2>", f"То же {same} 7", "Untranslated Хранительница", "end"])
        self.assertIn("|Guard|Страж||to Хранительница|", answers[3])

    def test_switching_shows_the_same_event_again_and_changes_nothing(self):
        answers = self.both(("bundle", "all.plotb"), ("start", "a"), "run", "save", ("locale", "ru"), "again", "save",
                            ("locale", "en"), "again")
        self.assertEqual(answers[3], answers[6])
        self.assertEqual(said(answers[5])[0], said(answers[2])[2].replace("Roll", "Бросок"))
        self.assertTrue(answers[2].endswith(answers[8]))
        self.assertEqual(self.played("next", ("set", "coins", "i:1"), ("locale", "ru"), "again", "language"),
                         ["You have 2 coins.", "ru", "У тебя 2 монеты.", "ru"])

    def test_each_string_falls_back_by_itself_also_when_it_faults(self):
        answers = self.both(("bundle", "all.plotb"), ("locale", "pt_br"), ("start", "a"), "next", "language", "run")
        self.assertIn("|Vigia||to Guardiã||Tens 2.", answers[3])
        self.assertEqual(answers[4], "pt\n")
        self.assertRegex(answers[5], r"Toast Hello, Guardiã 2\n.*\|Roll \d+\n")
        asked = {"zh-hant-TW": "found|zh-Hant", "zh-CN": "found|zh", "en-GB": "found|en", "de": "lacking|en"}
        answers = self.both(("bundle", "all.plotb"), "locales", *(("locale", name) for name in asked))
        self.assertEqual("".join(answers).split(), [*LOCALES, *asked.values()])

    def test_a_translation_that_shows_itself_ends(self):
        self.assertEqual(self.played(("locale", "zh-Hant"), ("text", "title"))[1], "守守守Keeper")

    def test_a_stored_text_switches_after_a_load_and_not_after_the_game_replaces_it(self):
        lines = self.played("run", "keep", ("bundle", "all.plotb"), "load", ("locale", "ru"), ("text", "greeting"),
                            ("text", "first"), ("set", "greeting", "s:Yo"), ("text", "greeting"))
        self.assertEqual(lines[-3:], ["Привет, Хранительница 2", "Ранг 2", "Yo"])
        lines = self.played("run", "keep", ("bundle", "a.plotb"), "load", ("text", "greeting"))
        self.assertEqual(lines[-1], "Hello, Keeper 2")
        lines = self.story(("bundle", "a.plotb"), "keep", ("bundle", "all.plotb"), "load", ("locale", "ru"), ("text", "first"))
        self.assertEqual(lines, ["ru", "Ранг 2"])

    def test_random_stories_run_alike_in_every_locale(self):
        """The locale is English too, so that each plural takes the form that it takes in the source."""
        seeds = range(12)
        self.cpp([("generate", seed, f"{seed}.plotb") for seed in seeds])
        for seed in seeds:
            bundle = json.loads(self.plotc("dump", f"{seed}.plotb").out)
            words = {text: f"¡{text}¡" for _, text in texts_in(bundle)}
            self.write(f"{seed}.json", sealed(with_locales(bundle, {"en-GB": words})))
        self.cpp([("convert", f"{seed}.json", f"{seed}.plotb") for seed in seeds])
        source, marked = ("".join(self.both(*(each for seed in seeds for each in [
            ("bundle", f"{seed}.plotb"), ("tour", seed, "reloads", locale)]))) for locale in ("en", "en-GB"))
        self.assertGreater(marked.count("¡"), 200)
        self.assertEqual(marked.replace("¡", ""), source)


class Formats(Translated):
    def test_both_formats_hold_the_same(self):
        dumped = self.plotc("dump", "all.plotb").out
        self.assertEqual(dumped, self.plotc("dump", "all.json").out)
        self.assertEqual(dumped, self.plotc("dump", self.write("again.json", dumped)).out)
        for found, written in zip(json.loads(dumped)["locales"], with_locales(self.plain, LOCALES)["locales"], strict=True):
            self.assertCountEqual(found["translations"], written["translations"])

    def test_the_schema_allows_locales(self):
        try:
            import jsonschema
        except ImportError:
            self.skipTest("needs python3-jsonschema")
        schema = json.loads((ROOT / "docs/bundle.schema.json").read_text())
        jsonschema.validate(json.loads(self.plotc("dump", "all.plotb").out), schema)

    def test_only_a_story_that_needs_format_2_gets_it(self):
        def version(text):
            return json.loads(self.plotc("dump", self.write("v.json", text)).out)["version"]

        self.assertEqual([(self.dir / name).read_bytes()[8] for name in ("a.plotb", "all.plotb")], [1, 2])
        self.assertEqual(version(sealed({**self.plain, "source_locale": "fr"})), 1)
        for old in ("Said {0}", "to {0}"):
            for new, expected in [("{0,select,other{x}}", 2), (r"\\{0,select", 1)]:
                self.assertEqual(version(sealed(json.loads(json.dumps(self.plain).replace(old, new)))), expected, new)
        fixtures = ROOT / "tests/fixtures/format-1"
        for name in ("story.plotb", "story.json"):
            self.plotc("build", fixtures / "story", "-o", name)
            self.assertEqual((self.dir / name).read_bytes(), (fixtures / name).read_bytes())

    def test_damaged_json(self):
        row = with_locales(self.plain, LOCALES)["locales"][0]["translations"][0]
        for locales, cause in [([{"name": "pt_br", "translations": []}], "invalid locale"),
                               ([{"name": "ru", "translations": []}] * 2, "invalid locale"),
                               ([{"name": "ru", "translations": [row, row]}], "invalid translation"),
                               ([{"name": "ru", "translations": [{**row, "id": "gone"}]}], "no text is named"),
                               ([{"name": "ru", "translations": [{**row, "extra": ["+"]}]}], "invalid expression"),
                               ([{"name": "ru"}], "translations")]:
            self.write("bad.json", sealed({**self.plain, "locales": locales}))
            self.assertIn(cause, self.plotc("dump", "bad.json", status=2).err)

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_both_runtimes_refuse_the_same_damage_and_play_the_rest_alike(self):
        good = (self.dir / "all.plotb").read_bytes()
        dice = random.Random(4)
        commands = []
        for case in range(400):
            data = bytearray(good)
            entry = 28 + 12 * dice.choice([7, 8, 8, 8, 9, 10, 11, 12])
            offset, size = struct.unpack_from("<II", good, entry + 4)
            at = offset + dice.randrange(size) if case % 10 else entry + dice.randrange(12)
            data[at] = dice.choice([0, 1, 0xFF, *b"{}#,\\", data[at] ^ 1 << dice.randrange(8)])
            commands += [("bundle", self.write(f"bad{case}.plotb", with_checksum(bytes(data)))),
                         ("tour", 1, "saves", "ru" if case % 3 else "pt-BR")]
        cpp = self.same_verdicts(commands)
        self.assertTrue(40 < cpp.count("refused") < 360, cpp.count("refused"))


class Command(Translated):
    def test_play_switches_at_a_menu(self):
        events = self.events("all.plotb", "--locale", "pt-BR", "--choose", "locale=ru,1")
        self.assertEqual((events[0]["text"], events[0]["shown_name"], events[0]["locale"]), ("Tens 2.", "Vigia", "pt"))
        self.assertEqual(events[3]["options"][0]["text"], events[2]["options"][0]["text"].replace("Roll", "Бросок"))
        typed = self.plotc("play", "all.json", stdin="locale ???\nlocale ru\n1\n").out
        self.assertRegex(typed, r"(?s)1\. Roll (\d+)\n.*Type a number.*1\. Бросок \1\n.*Сказано")

    def test_play_says_when_it_has_no_such_language(self):
        done = self.plotc("play", "all.plotb", "--locale", "de")
        self.assertIn("You have 2 coins.", done.out)
        self.assertIn("no locale `de`", done.err)
        self.assertIn("not the name of a locale", self.plotc("play", "all.plotb", "--locale", "r u", status=2).err)

    def test_pseudo(self):
        lines = ["A <b>bold</b> [wave a=1]word[/wave] for <color={n}>{n}</color> &amp; more", "Привет, как твои дела сегодня",
                 "今日はとても良い天気ですね", r"If a < b then \{this\} holds, and 3 > 2"]
        self.write("p/p.dlg", "var n = 7\n== start\n" + "\n".join(lines) + "\n")
        self.plotc("build", "p", "-o", "p.plotb", "--locale", "pseudo")
        self.plotc("build", "p", "-o", "p.json", "--locale", "pseudo")
        self.assertEqual(self.plotc("dump", "p.plotb").out, (self.dir / "p.json").read_text())
        events = self.events("p", "--locale", "pseudo")
        self.assertEqual(events, self.events("p.plotb", "--locale", "pseudo"))
        shown, source = ([event["text"] for event in some[:-1]] for some in (events, self.events("p.plotb")))
        markup = r"<\S+?>|\[.*?\]|&amp;"
        self.assertEqual(re.findall(markup, shown[0]), re.findall(markup, source[0]))
        for new, old in zip(shown, source, strict=True):
            new, old = re.sub(markup, "", new), re.sub(markup, "", old)
            self.assertRegex(new, "^⟦[^a-zA-Z]+⟧$")
            self.assertTrue(1.25 < len(new) / len(old) < 1.5, new)

    def test_pseudo_accents_the_forms_of_yarn_s_markup(self):
        line = '[select value="{$g}" f="She" m="He"/] has [plural value={2} one="a cat" other="% \\"cats\\""/].'
        self.write("y/a.yarn", f'title: Start\n---\n<<declare $g = "f">>\n{line.replace(chr(92), chr(92) * 2)}\n===\n')
        self.assertRegex(self.events("y", "--locale", "pseudo")[0]["text"], r'^⟦Š+ĥ+é+ ĥ+á+š+ 2 "ç+á+ţ+š+"\.⟧$')

    def test_pseudo_keeps_forms_and_the_source_s_rules(self):
        text = json.dumps({**self.plain, "source_locale": "ru"}).replace("{0} coins", "{0,plural,few{#a}other{#b}}")
        self.write("forms.json", sealed(json.loads(text)))
        self.assertRegex(self.events("forms.json", "--locale", "pseudo")[0]["text"], r" 2á+\.⟧$")

    def test_build_keeps_the_locales_asked_for_and_what_they_fall_back_to(self):
        names = ["pt", "pt-BR", "ru"]
        self.write("b/b.dlg", "== start\nHi. #id:hi\n")
        self.write("b/plotc.toml", "[locales]\n" + "".join(f'{name} = "{name}.po"\n' for name in names))
        for name in names:
            self.write(f"b/{name}.po", f'msgctxt "hi"\nmsgid "Hi."\nmsgstr "Hi in {name}."\n')
        for lists, kept in [([], names), (["pt_br"], ["pt", "pt-BR"]), (["pt-PT, ru"], ["pt", "ru"]),
                            (["ru", "pseudo"], ["ru", "pseudo"]), (["source"], [])]:
            for output in ("b.plotb", "b.json"):
                self.plotc("build", "b", "-o", output, *(word for each in lists for word in ("--locale", each)))
            dumped = self.plotc("dump", "b.plotb").out
            self.assertEqual(dumped, (self.dir / "b.json").read_text())
            self.assertEqual([locale["name"] for locale in json.loads(dumped).get("locales", [])], kept)
        self.assertEqual(json.loads(dumped)["version"], 1)
        self.assertEqual(self.events("b", "--locale", "pt-PT")[0]["text"], "Hi in pt.")
        self.assertIn("`pt`, `pt-BR`, `ru`", self.plotc("build", "b", "-o", "b.plotb", "--locale", "de", status=2).err)

    def test_build_refuses_a_locale_that_is_not_there(self):
        for name in ("de", "pseudo,de", "", "../x"):
            self.assertIn("`pseudo`", self.plotc("build", "a", "-o", "no.plotb", "--locale", name, status=2).err)
        self.assertFalse((self.dir / "no.plotb").exists())


if __name__ == "__main__":
    main()
