"""`plotc strings export`: what it writes, and that merging loses nobody's work."""

import random
import xml.etree.ElementTree as ET

from support import main
from translation_files import FORMATS, XLIFF, Entry, StringsTest, entries_of, rows_of, sheet, translate

STORY = """npc Mara
== start
Mara: The lamp is out. #id:lamp
// She has asked twice before.
Mara (tired): Will you help? #id:help
* Yes. #id:yes
* No. #id:no
"""
RUSSIAN = {"The lamp is out.": "Лампа погасла.", "Will you help?": "Поможешь?", "Yes.": "Да."}


class Export(StringsTest):
    def test_every_kind_of_string_comes_with_its_context(self):
        self.write("a.dlg", 'var title: text = "the Bold"\n' + STORY.replace("Mara\n", 'Mara "Old Mara"\n', 1))
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.dir / f"loc/ru.{extension}"
                sources = [entry.source for entry in self.merged(path).values()]
                self.assertEqual(sources, ["the Bold", "Old Mara", "The lamp is out.", "Will you help?", "Yes.", "No."])
                for context in ("tired", "a.dlg:6", "Mara: The lamp is out.", "She has asked twice before.", "shown name"):
                    self.assertIn(context, path.read_text(encoding="utf-8"))

    def test_tag_is_advised_only_while_ids_are_derived(self):
        self.write("a.dlg", "== start\nHello.\n")
        self.assertIn("plotc tag", self.export("ru.po").err)
        self.plotc("tag")
        self.assertNotIn("plotc tag", self.export("ru.po").err)

    def test_plotc_toml_names_the_files_and_the_whole_project_is_written(self):
        self.write("plotc.toml", '[project]\nsources = ["*/*.dlg"]\n[locales]\nru = "loc/ru.po"\npt-BR = "loc/pt.xlf"\n')
        self.write("one/a.dlg", STORY)
        self.write("two/b.dlg", "== start\nElsewhere. #id:far\n")
        self.plotc("strings", "export", "--locale", "pt_br")
        self.assertEqual([path.name for path in (self.dir / "loc").iterdir()], ["pt.xlf"])
        done = self.plotc("strings", "export", "a.dlg", cwd="one")
        self.assertIn("pt.xlf: 5 strings: 0 translated, 0 to review, 5 to translate; 0 obsolete (unchanged)", done.out)
        self.assertIn("far", entries_of(self.dir / "loc/ru.po"))
        self.write("loc/pt.xlf", (self.dir / "loc/pt.xlf").read_text(encoding="utf-8").replace('"pt-BR"', '"pt"'))
        self.assertIn("(unchanged)", self.export("loc/pt.xlf", "pt-BR").out)
        self.assertIn("lists loc/ru.po for `ru`", self.export("loc/ru.po", "de", status=2).err)

    def test_a_variable_that_only_a_translation_uses_stops_no_export(self):
        self.write("plotc.toml", '[rules]\nunused-declaration = "error"\n[locales]\nru = "ru.po"\n')
        self.write("a.dlg", "extern tall: bool\n== start\nHello. #id:hello\n")
        entry = 'msgctxt "hello"\nmsgid "Hello."\nmsgstr "%s"\n'
        self.write("ru.po", entry % "Привет.")
        self.assertIn("unused-declaration", self.plotc("strings", "export", status=1).out)
        self.write("ru.po", entry % "{tall, select, true {Привет, каланча.} other {Привет.}}")
        self.assertIn("1 translated", self.plotc("strings", "export").out)

    def test_wrong_usage_writes_nothing(self):
        self.write("a.dlg", STORY)
        for arguments, cause in [
            ("export -o ru.po", "language"),
            ("export --locale ru", "lists no file"),
            ("export --locale ru -o ru.xlsx", ".csv"),
            ("export --locale ru -o a.dlg", "cannot be written"),
            ("export --locale pseudo -o ru.po", "cannot be `pseudo`"),
            ("export --locale ru -o ru.po --speaker Mara", "only for"),
            ("exprot", "did you mean `export`"),
        ]:
            self.assertIn(cause, self.plotc("strings", *arguments.split(), status=2).err)
        self.write("a.dlg", STORY + "-> nowhere\n")
        self.assertIn("dangling-link", self.export("ru.po", status=1).out)
        self.assertEqual([path.name for path in self.dir.iterdir()], ["a.dlg"])

    def test_a_file_for_another_language_is_left(self):
        for extension in FORMATS:
            path = self.translated(extension, STORY, RUSSIAN)
            before = path.read_bytes()
            self.assertIn("is for `ru`, not `de`", self.export(path, "de", status=2).err)
            self.assertEqual(path.read_bytes(), before)


class Merge(StringsTest):
    def test_a_changed_source_is_marked_and_the_first_one_kept(self):
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.translated(extension, STORY, RUSSIAN)
                for text in ("The lamp is lit.", "The lamp burns."):
                    self.write("a.dlg", STORY.replace("The lamp is out.", text).replace("No.", "Never."))
                    entries = self.merged(path)
                    self.assertEqual(entries["lamp"], Entry(text, "Лампа погасла.", "review", "The lamp is out."))
                    self.assertEqual((entries["yes"], entries["no"]), (Entry("Yes.", "Да."), Entry("Never.")))

    def test_a_gone_line_is_obsolete_until_it_comes_back(self):
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.translated(extension, STORY, RUSSIAN)
                whole = self.merged(path)
                self.write("a.dlg", STORY.replace("Mara: The lamp is out. #id:lamp\n", "").replace("* No. #id:no\n", ""))
                entries = self.merged(path)
                self.assertEqual(list(entries), ["help", "yes", "lamp"])
                self.assertEqual(entries["lamp"], Entry("The lamp is out.", "Лампа погасла.", "obsolete"))
                self.write("a.dlg", STORY)
                self.assertEqual(list(self.merged(path).items()), list(whole.items()))

    def test_a_former_id_carries_its_translation_even_a_version_late(self):
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.translated(extension, STORY, RUSSIAN)
                story = STORY.replace("#id:yes", "#id:agree #was:yes").replace("The lamp is out. #id:lamp", "Dark. #id:dark")
                self.write("a.dlg", story)
                entries = self.merged(path)
                self.assertEqual((entries["agree"], entries["dark"]), (Entry("Yes.", "Да."), Entry("Dark.")))
                self.write("a.dlg", story.replace("#id:dark", "#id:dark #was:lamp"))
                entries = self.merged(path)
                self.assertEqual(list(entries), ["dark", "help", "agree", "no"])
                self.assertEqual(entries["dark"], Entry("Dark.", "Лампа погасла.", "review", "The lamp is out."))

    def test_a_new_derived_id_is_offered_only_a_clear_match(self):
        story = "== start\nThe lamp is out.\nWill you help?\nYes.\nTake the red key.\n"
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.translated(extension, story, {**RUSSIAN, "Take the red key.": "Возьми красный ключ."})
                self.write("a.dlg", "== dusk\nThe lamp has gone out.\nGulls cry.\nYes.\nTake the old key.\nTake the odd key.\n")
                entries = list(self.merged(path).values())
                self.assertEqual(
                    entries[:5],
                    [
                        Entry("The lamp has gone out.", "Лампа погасла.", "review", "The lamp is out."),
                        Entry("Gulls cry."),
                        Entry("Yes.", "Да.", "review"),
                        Entry("Take the old key."),
                        Entry("Take the odd key."),
                    ],
                )
                self.assertEqual([entry.state for entry in entries[5:]], ["obsolete"] * 4)

    def test_random_edits_lose_no_translation(self):
        dice = random.Random(9)
        for extension in FORMATS:
            lines = [f"Line number {n} of the tale." + (f" #id:n{n}" if n % 2 else "") for n in range(16)]
            path, made = self.translated(extension, "== start\nHello.\n", {}), set()
            for turn in range(6):
                story = [line.replace("tale", f"tale {turn}") if dice.random() < 0.2 else line for line in lines]
                self.write("a.dlg", f"== node{turn // 3}\n" + "\n".join(dice.sample(story, 12)) + "\n")
                entries = self.merged(path).values()
                self.assertEqual({entry.translation for entry in entries} - {""}, made)
                blank = [entry.source for entry in entries if not entry.translation]
                fresh = {source: f"Перевод {turn} {n}" for n, source in enumerate(blank[:4])}
                translate(path, fresh)
                made |= set(fresh.values())
            self.assertGreater(len(made), 4)

    def edit_story(self):
        self.write("a.dlg", STORY.replace("is out", "is lit").replace("* No. #id:no", "* Maybe. #id:maybe"))

    def test_po_comments_flags_and_headers_stay(self):
        path = self.translated("po", STORY, RUSSIAN)
        text = "# Our glossary is in the wiki.\n" + path.read_text(encoding="utf-8")
        text = text.replace('"Language: ru\\n"', '"Language: ru_RU\\n"\n"X-Generator: Poedit 3.2\\n"')
        text = text.replace('msgctxt "lamp"', '# Or a lantern?\n#, max-length:40\nmsgctxt "lamp"')
        self.write("ru.po", text.replace('msgctxt "no"', '# Ask the writer.\nmsgctxt "no"') + "\n# The end.\n")
        self.edit_story()
        self.assertEqual(self.merged(path)["no"].state, "obsolete")
        for kept in ("glossary", "ru_RU", "Poedit 3.2", "# Or a lantern?", "#, fuzzy, max-length:40", "# Ask the", "# The end."):
            self.assertEqual(path.read_text(encoding="utf-8").count(kept), 1, kept)
        self.call("msgfmt", "-c", "-o", "ru.mo", path)

    def test_a_sheet_keeps_its_shape_and_added_cells(self):
        path = self.translated("csv", STORY, RUSSIAN)
        added = ["Comment", "12", "", "- too curt?", "ask the writer"]
        rows = [[note, *reversed(row)] for note, row in zip(added, rows_of(path))]
        rows[2][-5] = "done"
        rows.insert(3, ["The menu"])
        self.write("ru.csv", ("Act one\r\n" + sheet(rows, delimiter="\t")).encode("utf-16"))
        self.edit_story()
        self.export(path)
        title, *lines = path.read_bytes().decode("utf-16").split("\r\n")[:-1]
        cells = [line.split("\t") for line in lines]
        self.assertEqual((title, cells[0]), ("Act one", rows[0]))
        self.assertEqual(
            [(row[-1], row[-5], row[0]) for row in cells[1:]],
            [("lamp", "review", "12"), ("help", "done", ""), ("", "", "The menu"), ("yes", "", "'- too curt?")]
            + [("maybe", "", ""), ("no", "obsolete", "ask the writer")],
        )
        self.assertIn("(unchanged)", self.export(path).out)

    def test_xliff_groups_attributes_and_notes_stay(self):
        self.write(
            "ru.xlf",
            f"""<xliff version="1.2" xmlns="{XLIFF[1:-1]}" xmlns:cat="urn:cat">
            <file original="x" datatype="plaintext" source-language="en" target-language="ru-RU">
            <header><tool tool-id="t" tool-name="CAT"/></header><body><group id="g">
            <!-- checked --><trans-unit id="lamp" approved="yes" cat:score="99"><source>The lamp is out.</source>
              <target state="final"><g id="1">Лампа</g> <g id="2">погасла.</g></target><note from="Ira">Lantern?</note>
            </trans-unit></group>
            <trans-unit id="no"><source>No.</source><note>Ask the writer.</note><target/></trans-unit>
            </body></file></xliff>""",
        )
        path = self.dir / "ru.xlf"
        self.edit_story()
        entries = self.merged(path)
        self.assertEqual(entries["lamp"], Entry("The lamp is lit.", "Лампа погасла.", "review", "The lamp is out."))
        unit = ET.parse(path).find(f".//{XLIFF}group/{XLIFF}trans-unit")
        self.assertEqual(unit.attrib, {"id": "lamp", "{urn:cat}score": "99"})
        for kept in ('tool-name="CAT"', "<!-- checked -->", '<g id="2">', '"Ira">Lantern?', "Ask the writer.", "ru-RU"):
            self.assertIn(kept, path.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
