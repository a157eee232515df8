"""What translators are given, and what the verbs make of their files. tests/cases/translations.txt has the rules."""

import csv
import json
import random
import unittest

from support import ROOT, PlotcTest, main

try:
    import icu
except ImportError:
    icu = None


class Translations(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("plotc.toml", '[locales]\nde = "de.csv"\n')

    def export(self):
        self.plotc("strings", "export", "--locale", "de", "-o", "de.csv")
        with open(self.dir / "de.csv", encoding="utf-8-sig", newline="") as sheet:
            return list(csv.DictReader(sheet))

    def translate(self, change):
        rows = [(row["id"], row["source"], change(row["source"])) for row in self.export()]
        with open(self.dir / "de.csv", "w", encoding="utf-8", newline="") as sheet:
            csv.writer(sheet).writerows([("id", "source", "translation"), *rows])

    def texts(self, *args):
        return [event.get("text", event.get("args")) for event in self.events(*args)[:-1]]

    def test_placeholders_have_names_that_icu_takes(self):
        self.write("chest.dlg", "local left = 1\n== open\n~ left = 2\n")
        self.write(
            "a.dlg",
            "var n = 2\nvar n_times_2 = 0\nfunction has(item: string): bool\n== start\n"
            '{n} { n } {n*2} {n * 2} {n_times_2}\n{chest.left} {has("red key") or n > 1} {7} {-n}\n'
            "{random(1, 6)} {random(1, 6)} {visits(start)}\n",
        )
        self.assertEqual(
            [row["source"] for row in self.export()],
            [
                "{n} {n} {n_times_2_2} {n_times_2_2} {n_times_2}",
                "{chest_left} {has_red_key_or_n_above_1} {value_7} {minus_n}",
                "{random_1_6} {random_1_6_2} {visits_start}",
            ],
        )

    def test_a_source_copied_as_its_translation_reads_the_same(self):
        lines = [
            "Don't say '{n}' or ''{n}'', it's {n}'s",
            "Braces \\{n\\} '\\{' \\{\\}' and a stray } or \\\\ back\\nslash",
            "{n,plural,offset:1 =0{l'}one{d'# '\\#' <color=#f00>x</color>}other{{n}'}}",
            "{ok, select, true {#1 '#' {n, plural, one {#} other {# 'em}}} other {'}}",
            "{n, plural, one {} other {{ok, select, true {# \\#} other {}}}}",
        ]
        self.write("a.dlg", "var n = 2\nvar ok = true\n== start\n" + "\n".join(lines) + "\n")
        self.assertEqual(self.export()[0]["source"], "Don't say ''{n}' or ''''{n}'''', it's {n}'s")
        self.translate(lambda source: source + " DE")
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.texts("--locale", "de"), [text + " DE" for text in self.texts()])

    @unittest.skipUnless(icu, "needs python3-icu")
    def test_icu_reads_sources_and_accepted_translations_as_plotc_does(self):
        dice = random.Random(9)

        def words(pieces):
            return "".join(dice.choices(pieces, k=dice.randint(0, 6)))

        def message(pieces):
            forms = f"{{n, plural, =0 {{{words(pieces)}}} one {{{words(pieces)}}} other {{{words(pieces)}}}}}"
            return f"x{words(pieces)}{forms if dice.random() < 0.5 else ''}{words(pieces)}{{n}}x"

        def by_icu(text):
            return icu.MessageFormat(text, icu.Locale("de")).format(["n"], [icu.Formattable(2)])

        lines = [message(["'", "'", "a", "a #1", "#", "\\#", "\\{", "\\}", "{n}", "|"]) for _ in range(400)]
        self.write("a.dlg", "var n = 2\n== start\n" + "\n".join(lines) + "\n")
        self.assertEqual([by_icu(row["source"]) for row in self.export()], self.texts())

        written = [message(["'", "''", "a", " ", "#", "'#'", "'{'", "'}'", "{n}", "{", "}", "\\"]) for _ in lines]
        remaining = iter(written)
        self.translate(lambda source: next(remaining))
        refused = {found["line"] - 2 for found in self.diagnostics() if found["severity"] == "error"}
        self.assertTrue(50 < len(refused) < 350, len(refused))
        remaining = iter("{n}" if row in refused else text for row, text in enumerate(written))
        self.translate(lambda source: next(remaining))
        wanted = ["2" if row in refused else by_icu(text) for row, text in enumerate(written)]
        self.assertEqual(self.texts("--locale", "de"), wanted)

    def test_every_kind_of_string_is_listed_once_in_story_order(self):
        self.write(
            "a.dlg",
            'npc Guard "Gate guard" // a title\nvar title: text = "Sir"\nparam sign: text = "Inn"\n'
            'command Toast(words: text = "Saved")\ninstance b = a\n    sign = "Forge"\n'
            "== start\n// Gruff.\nGuard (low): Halt! #id:halt // plotc: allow empty-text\n@Toast\n@Toast\n"
            '* Run\n    @Toast: Gone\n* Stay // meekly\n    -> on\n== on\n~ title = "Lord {sign}"\nGuard: Good.\n',
        )
        rows = self.export()
        self.assertEqual(
            [(row["kind"], row["source"], row["writer's comment"]) for row in rows],
            [
                ("shown name", "Gate guard", "a title"),
                ("text value", "Sir", ""),
                ("text value", "Inn", ""),
                ("text value", "Saved", ""),
                ("text value", "Forge", ""),
                ("line", "Halt!", "Gruff."),
                ("option", "Run", ""),
                ("text value", "Gone", ""),
                ("option", "Stay", "meekly"),
                ("text value", "Lord {sign}", ""),
                ("line", "Good.", ""),
            ],
        )
        before = {row["source"]: row["line before"] for row in rows}
        self.assertEqual([before[line] for line in ("Halt!", "Stay", "Good.")], ["", "Guard: Halt!", "Stay"])

    def test_was_carries_over_the_texts_of_renamed_nodes_variables_and_commands(self):
        script = 'var {0}: text = "Sir"{1}\ncommand Toast(words: text)\n== {2}\nHello.\n@Toast: Saved\n@Toast: {{{0}}}\n'
        self.write("a.dlg", script.format("title", "", "start"))
        self.translate(str.upper)
        self.write("a.dlg", script.format("rank", " #was:title", "begin #was:start"))
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.texts("--locale", "de"), ["HELLO.", ["SAVED"], ["SIR"]])

    def test_a_finding_points_into_the_translation_and_says_what_was_meant(self):
        self.write("a.dlg", "var coins = 2\n== start\nYou have {coins}. #id:a\n")
        self.write("de.csv", 'id,translation\na,"Du ""hast"" {Münzen}."\n')
        (found,) = self.diagnostics()
        self.assertEqual((found["file"], found["line"], found["column"], found["end_column"]), ("de.csv", 2, 17, 23))
        self.assertIn("did you mean `coins`?", found["help"])
        self.assertEqual(self.findings("de.csv"), self.findings("a.dlg"))

    def test_a_translators_mistake_stops_only_what_needs_the_translation(self):
        self.write("plotc.toml", '[locales]\nde = "de.csv"\nfr = "fr.csv"\nit = "absent.po"\n')
        self.write("a.dlg", "== start\nHello. #id:a\nBye.\n")
        self.write("de.csv", "id,translation\na,Hallo {\n")
        self.write("fr.csv", "id,translation\na,Salut.\n")
        for command in ("play", "verify", "graph -o g.svg", "fmt", "tag", "build --locale fr -o b", "play --locale fr"):
            self.plotc(*command.split())
        for command in ("check", "build -o b", "build --locale de-AT -o b", "play --locale de"):
            self.plotc(*command.split(), status=1)

    def test_a_yarn_script_is_translated_too(self):
        self.write(
            "a.yarn",
            "title: Start\n---\n<<enum Mood>>\n<<case Calm>>\n<<case Angry>>\n<<endenum>>\n<<declare $mood = Mood.Angry>>\n"
            "<<declare $gold = 2>>\n<<declare $formal = true>>\n"
            "Guard: [b]{$gold}[/b] of {$gold * 2 + 1}, {round($gold / 3)}. #line:a // Gruff.\nMood {$mood}.\n"
            "Go. #line:go\nGo. #shadow:go\n===\n",
        )
        german = {
            "Guard": "Wache",
            "[b]{gold}[/b] of {gold_times_2_plus_1}, {round_gold_over_3}.": "{round_gold_over_3}: [b]{gold, plural, "
            "one {eine} other {# Münzen}}[/b] von {gold_times_2_plus_1}.",
            "Mood {mood}.": "{mood, select, Angry {Wütend} other {Ruhig}}.",
            "Go.": "{formal, select, true {Gehen Sie} other {Geh}}.",
        }
        self.assertEqual([row["source"] for row in self.export()], list(german))
        self.translate(german.get)
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.texts("--locale", "de"), ["1: 2 Münzen von 5.", "Wütend.", "Gehen Sie.", "Gehen Sie."])

    def test_a_source_that_a_tool_wrapped_is_not_stale(self):
        self.write("a.dlg", "== start\nGood day to you. #id:a\n")
        self.write("de.csv", 'id,source,translation\na,"Good day\nto\u00a0you.",Guten Tag.\n')
        self.assertEqual(self.findings(), [])

    def test_stats_shows_progress(self):
        self.write("plotc.toml", '[locales]\nde = "de.csv"\nde-AT = "at.csv"\n')
        self.write(
            "a.dlg",
            "var n = 1\n== start\nOne. #id:a\nTwo two. #id:b\nThree. #id:c\n"
            "Got {n, plural, one {a coin} other {# gold coins}}. #id:d\n",
        )
        self.write("de.csv", "id,source,translation\na,One.,Eins.\nb,Two.,Zwei.\n")
        self.write("at.csv", "id,source,translation\nc,Three.,Drei {\n")
        counts = ("locale", "translated", "inherited", "stale", "faulty", "missing", "words_left", "percent")
        locales = json.loads(self.plotc("stats", "--format", "json", status=1).out)["locales"]
        self.assertEqual(
            [[locale[count] for count in counts] for locale in locales],
            [["de", 1, 0, 1, 0, 2, 7, 25], ["de-AT", 0, 1, 0, 1, 2, 7, 25]],
        )
        self.assertRegex(self.plotc("stats", status=1).out, r"\nde +25% +1 +0 +1 +0 +2 +7\n")

    def test_scripts_that_state_no_language_answer_to_english(self):
        self.write("a.dlg", "== start\nHello.\n")
        self.export()
        self.assertNotIn("no locale", self.plotc("play", "--locale", "en-GB").err)
        self.plotc("build", "-o", "b.plotb", "--locale", "en,de")
        self.assertIn("no locale `fr`", self.plotc("play", "--locale", "fr").err)

    def test_the_depfile_lists_translations(self):
        self.write("a.dlg", "== start\nHello.\n")
        self.export()
        self.plotc("build", "-o", "b.plotb", "--depfile", "b.d")
        self.assertIn(" de.csv", (self.dir / "b.d").read_text())

    def test_settings_that_cannot_be_meant(self):
        self.write("a.dlg", "== start\nHello.\n")
        for toml, cause in (
            ('[locales]\n"my russian" = "ru.po"', "not the name of a locale"),
            ('[locales]\npt-BR = "a.po"\npt_br = "b.po"', "listed twice"),
            ('[locales]\npseudo = "a.po"', "makes up"),
            ("[locales]\nru = 3", "must be some text"),
            ('[voice]\npattern = "Voice/{locale}.wav"', "no `{id}`"),
        ):
            self.write("plotc.toml", toml)
            self.assertIn(cause, self.plotc("check", status=2).err)

    def test_deep_forms_are_refused_in_scripts_and_in_translations(self):
        def nested(depth):
            return "{ok, select, other {" * depth + "x" + "}}" * depth

        cases = ((32, 32, []), (33, 1, ["limit"]), (999, 1, ["limit"]), (1, 9999, ["malformed-translation"]))
        for in_script, in_file, wanted in cases:
            self.write("a.dlg", f"var ok = true\n== start\n{nested(in_script)} #id:a\n")
            self.write("de.csv", f'id,translation\na,"{nested(in_file)}"\n')
            self.assertEqual([rule for _, _, rule in self.findings()], wanted)

    def test_the_sample_is_wholly_translated(self):
        stats = json.loads(self.plotc("stats", ROOT / "samples/lighthouse", "--format", "json").out)
        self.assertEqual([(each["locale"], each["percent"]) for each in stats["locales"]], [("fr", 100), ("ru", 100)])


if __name__ == "__main__":
    main()
