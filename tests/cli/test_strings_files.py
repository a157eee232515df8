"""Files of translations as other programs give them back: each reads as a clean one does, or its cause is named."""

import csv
import re
import shutil
import unittest

from support import SANITIZED, main
from translation_files import FORMATS, StringsTest, entries_of, rows_of, sheet

LONG = "It was a long way down to the sea, and the path had not been mended since the winter of the great storm."
STORY = f"""npc Mara
== start
Mara: The lamp is out. #id:lamp
Mara: "Help," she said; <b>now</b> & here. #id:help
Mara: {LONG} #id:long
Mara: - Yes. #id:007
"""
RUSSIAN = {
    "The lamp is out.": "Лампа погасла.",
    '"Help," she said; <b>now</b> & here.': '"Помоги", сказала она; <b>сейчас</b> & тут.',
    LONG: "До моря было далеко, а тропу не чинили с той самой зимы, когда случился большой шторм, и идти было трудно.",
    "- Yes.": "- Да.",
}


class ReturnedFiles(StringsTest):
    def start(self, extension):
        path = self.translated(extension, STORY, RUSSIAN)
        self.write("plotc.toml", f'[locales]\nru = "{path.name}"\n')
        return path

    def assert_reads_clean(self, path, variants):
        """The recording sheet shows each translation as plotc read it."""
        for name, content in variants.items():
            with self.subTest(name):
                self.write(path.name, content)
                for _ in ("as it came back", "after a merge"):
                    self.plotc("strings", "voice", "--locale", "ru", "-o", "voice.csv")
                    read = [(row[4].removeprefix("'"), row[7]) for row in rows_of(self.dir / "voice.csv")[1:]]
                    self.assertEqual(read, [(text, "") for text in RUSSIAN.values()])
                    self.assertIn("4 translated, 0 to review, 0 to translate; 0 obsolete", self.export(path).out)

    def test_sheets(self):
        path = self.start("csv")
        rows = rows_of(path)
        titles, *body = rows
        self.assert_reads_clean(
            path,
            {
                "no BOM, no last line end": sheet(rows, lineterminator="\n").rstrip("\n"),
                "old Mac line ends": sheet(rows, lineterminator="\r"),
                "semicolons": sheet(rows, delimiter=";").encode("utf-8-sig"),
                "sep=": "sep=;\r\n" + sheet(rows, delimiter=";", quoting=csv.QUOTE_ALL),
                "UTF-16 with tabs": sheet(rows, delimiter="\t").encode("utf-16"),
                "columns moved and added": sheet([[n or "Words", *reversed(row)] for n, row in enumerate(rows)]),
                "columns deleted": sheet([[row[0], row[3]] for row in rows]),
                "titles retyped": sheet([[f" {title.upper()} " for title in titles[:3]] + ["Target", *titles[4:]], *body]),
                "padded": "\n".join(", ".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in rows),
                "title and empty rows": sheet([["Act 1, draft; id"], [], titles, [""] * 12, *body[:2], [], titles, *body[2:]]),
                "two files joined": b"".join(sheet([titles, *half]).encode("utf-8-sig") for half in (body[:2], body[2:])),
                "titles again, retyped": sheet([titles, *body[:2], [f" {title.upper()}" for title in titles], *body[2:]]),
                "full-width brackets": sheet(rows).replace(" (ru)", "（ru）"),
                "sources wrapped": sheet(rows).replace("sea, and", "sea,\r\nand").replace("lamp is", "lamp\u00a0is"),
                "sorted": sheet([titles, *sorted(body)]),
                "apostrophes taken off": sheet([[cell.removeprefix("'") for cell in row] for row in rows]),
                "a note on two lines": sheet([titles, *[[*row[:-1], "one\r\ntwo"] for row in body]]),
            },
        )

    def returned_sheet(self, translations):
        self.write("a.dlg", "== start\n" + "".join(f"Line {n}. #id:l{n}\n" for n in range(len(translations))))
        return sheet([["id", "translation"], *[[f"l{n}", text] for n, text in enumerate(translations)]])

    def test_valid_unicode_is_never_refused_for_how_it_looks(self):
        self.write("ru.csv", self.returned_sheet(["РџСЂРёРІРµС‚", "caf\u00c3\u00a9", "Cze??", "???", "\ufffd"]))
        self.assertIn("5 translated", self.export("ru.csv").out)

    def test_a_source_that_was_typed_over_is_kept_as_a_note(self):
        for extension in FORMATS:
            with self.subTest(extension):
                path = self.translated(extension, STORY, {})
                self.write(path.name, path.read_text(encoding="utf-8").replace("The lamp is out.", "Лампа погасла.", 1))
                self.assertIn("; 1 replaced source kept in notes", self.export(path).out)
                self.assertEqual(entries_of(path)["lamp"].source, "The lamp is out.")
                self.assertIn("obsolete (unchanged)", self.export(path).out)
                # The note outlives a rewording of its line, and the line itself.
                for story in (STORY.replace("is out", "is lit"), STORY.replace("Mara: The lamp is out. #id:lamp\n", "")):
                    self.write("a.dlg", story)
                    self.export(path)
                    self.assertEqual(path.read_text(encoding="utf-8").count("The source was: Лампа погасла."), 1)

    def test_a_sheet_with_no_column_for_notes_gets_one(self):
        self.write("a.dlg", "== start\nHello. #id:hello\n")
        self.export(self.write("ru.csv", sheet([["id", "source", "translation"], ["hello", "=Привет", ""]])))
        titles, row = rows_of(self.dir / "ru.csv")
        self.assertEqual((titles[-1], row[-1]), ("translator's notes", "The source was: =Привет"))

    def test_cells_that_the_first_release_guarded_read_as_they_were_meant(self):
        guarded = ["May 5", "5 mai", "3:30 pm", "5 января 2020 г.", "2020年5月"]
        guarded += ["true", "Verdadero", "ложь", "#NAME?", "#nv", "007", "9th"]
        own = ["'Tis the season", "'s Ochtends om 5 uur", "'t Is 3", "'Tis", "'Go!' he said 5 times"]
        own += ["'Cause", "'Twas 1999.", "'90s"]
        self.write("ru.csv", self.returned_sheet([*("'" + text for text in guarded), *own]))
        self.write("plotc.toml", '[locales]\nru = "ru.csv"\n')
        for _ in ("as it was written", "after an export"):
            lines = [event["text"] for event in self.events("--locale", "ru") if event["event"] == "line"]
            self.assertEqual(lines, guarded + own)
            self.export("ru.csv")

    def test_a_spreadsheets_error_is_known_by_its_form_in_any_language(self):
        for error in ("#NAME?", "#ИМЯ?", "#¡VALOR!", "#DIV/0!", "#N/A", "#AD?", "#ΟΝΟΜΑ?", "Err:509"):
            self.assert_refused("ru.csv", self.returned_sheet([error]), "took its text for a formula", 2)
        self.write("ru.csv", self.returned_sheet(["#1!", "#$%!", "#Help!", "#YOLO"]))
        self.assertIn("4 translated", self.export("ru.csv").out)

    def test_sheets_that_cannot_be_read(self):
        rows = rows_of(self.start("csv"))
        text = sheet(rows)
        for content, cause, line in [
            (text.encode("cp1251"), "CSV UTF-8", 2),
            (b"PK\x03\x04\x14\x00[Content_Types].xml", "CSV UTF-8", 1),
            (text.replace("- Да.", "#NAME?"), "took its text for a formula", 5),
            (text.replace("translation (ru)", "Russian"), "no column has the title `translation`", 1),
            (text.replace("translator's notes", "translation (de)"), "second `translation` column", 1),
            (sheet(rows[1:]), "no row of titles", 1),
            (sheet([*rows, rows[1]]), "`lamp` is in this file twice", 6),
            (text.replace("lamp,", ",", 1), "has no id", 2),
            (text.replace("Лампа погасла", "Лампа, увы, погасла"), "14 cells", 2),
            (text.replace("Лампа погасла", "Лампа\r\nпогасла"), "broken over two lines", 2),
            (text.replace("Лампа погасла", '"Лампа погасла'), "closing one", 2),
            (text[: text.index("Да.") + 1], "cut short", 5),
            (text.replace("lamp,", "<<<<<<< HEAD\r\nlamp,", 1), "unfinished merge", 2),
        ]:
            self.assert_refused("ru.csv", content, cause, line)

    def test_po_through_gettext(self):
        path = self.start("po")
        self.export(path)
        self.assertEqual(self.call("msgfmt", "-c", "-o", "ru.mo", path).err, "")
        text = path.read_text(encoding="utf-8")
        self.export("new.po")
        self.assert_reads_clean(
            path,
            {
                "wrapped": self.call("msgcat", "--width=30", "--sort-output", path).out,
                "indented": self.call("msgcat", "--indent", "--strict", path).out,
                "escaped": self.call("msgcat", "--escape", path).out,
                "merged": self.call("msgmerge", "-q", path, "new.po").out,
                "BOM and CRLF": text.replace("\n", "\r\n").encode("utf-8-sig"),
                "no blank lines, no header": text[text.index("\n\n"):].replace("\n\n", "\n"),
            },
        )

    def test_plotc_and_msgmerge_agree_on_what_changed(self):
        path = self.start("po")
        self.write("a.dlg", STORY.replace("is out", "is lit").replace("Mara: - Yes. #id:007\n", ""))
        self.export("new.po")
        theirs = self.write("theirs.po", self.call("msgmerge", "-q", "--previous", path, "new.po").out)
        expected = entries_of(theirs)
        self.assertEqual([entry.state for entry in expected.values()], ["review", "", "", "obsolete"])
        self.assertEqual((self.merged(path), self.merged(theirs)), (expected, expected))
        self.assertEqual(self.call("msgfmt", "-c", "-o", "ru.mo", path).err, "")

    def test_a_line_that_is_changed_back_gets_its_first_translation(self):
        path = self.start("po")
        text = path.read_text(encoding="utf-8").replace('msgid "The lamp is out."', 'msgid "Run."')
        text = text.replace("Лампа погасла", "Беги")
        self.write("ru.po", text + '\n#~ msgctxt "lamp"\n#~ msgid "The lamp is out."\n#~ msgstr "Лампа погасла."\n')
        self.assertIn("4 translated, 0 to review, 0 to translate; 1 obsolete", self.export(path).out)
        self.assertIn('#~ msgstr "Беги."', path.read_text(encoding="utf-8"))
        self.assertEqual(self.call("msgfmt", "-c", "-o", "ru.mo", path).err, "")

    def test_po_that_cannot_be_read(self):
        path = self.start("po")
        text = path.read_text(encoding="utf-8")
        line = text[: text.index("Лампа")].count("\n") + 1
        self.call("msgfmt", "-o", "ru.mo", path)
        for content, cause, at in [
            (text.replace("Лампа ", 'Лампа "'), "outside the", line),
            (text.replace("Лампа ", "Лампа\n"), "no closing quote", line),
            (text.replace("Лампа", "\\{Лампа"), "`\\{` means nothing", line),
            (text.replace("Лампа", "\\377"), "not UTF-8", line),
            (text.replace('msgstr "Лампа', 'msgid_plural "x"\nmsgstr[0] "Лампа'), "plural forms", line),
            (text.replace('msgctxt "lamp"', ""), "no `msgctxt`", line - 1),
            (text.replace('msgctxt "help"', 'msgctxt "lamp"'), "twice", None),
            (text[: text.rindex("msgstr")], "no `msgstr`", None),
            (text.encode("cp1251"), "msgconv", line),
            ((self.dir / "ru.mo").read_bytes(), "not UTF-8", 1),
            ('<?xml version="1.0"?><xliff/>', "is XML", 1),
        ]:
            self.assert_refused("ru.po", content, cause, at)

    def test_xliff(self):
        path = self.start("xlf")
        text = path.read_text(encoding="utf-8")
        inline = '<bpt id="1">&lt;b&gt;</bpt><mrk mtype="term">сейчас</mrk><x id="2" equiv-text="&lt;/b&gt;"/>'
        self.assert_reads_clean(
            path,
            {
                "UTF-16 and CRLF": ('<?xml version="1.0" encoding="UTF-16"?>\n' + text).replace("\n", "\r\n").encode("utf-16"),
                "groups": text.replace("<trans-unit", "<group><trans-unit").replace("</trans-unit>", "</trans-unit></group>"),
                "inline elements": text.replace("&lt;b&gt;сейчас&lt;/b&gt;", inline),
                "CDATA and references": text.replace("Лампа", "<![CDATA[Лам]]>&#1087;&#x430;"),
                "wrapped": text.replace("<target>", "<target>\n\t\t").replace(", а", ",\n\t\tа").replace(", and", ",\n  and"),
                "a prefix": re.sub(r"<(/?)(?=\w)", r"<\1x:", text).replace("xmlns=", "xmlns:x="),
                "the state left as it was": text.replace("<target>", '<target state="new">'),
            },
        )

    def test_a_half_translated_unit_awaits_review(self):
        path = self.start("xlf")
        text = path.read_text(encoding="utf-8")
        half = '<mrk mtype="seg" mid="1">Лампа</mrk> <mrk mtype="seg" mid="2"/></target>'
        joined = '<seg-source><mrk mtype="seg" mid="1">The lamp is out.</mrk><mrk mtype="seg" mid="2"/></seg-source>'
        for start, to_review in (("<target>", 1), ('<target state="final">', 0), (joined + "<target>", 0)):
            self.write("ru.xlf", text.replace("<target>Лампа погасла.</target>", start + half))
            self.assertIn(f"{to_review} to review", self.export(path).out)

    def test_a_draft_awaits_review_and_so_does_what_plotc_marks(self):
        path = self.start("xlf")
        text = path.read_text(encoding="utf-8")
        for state in ("needs-translation", "needs-l10n", "needs-review-translation"):
            self.write("ru.xlf", text.replace("<target>Лампа", f'<target state="{state}">Лампа'))
            self.assertIn("1 to review", self.export(path).out)
        self.write("ru.xlf", text.replace("The lamp is out.", "The lamp is lit."))
        self.export(path)
        self.assertIn('<target state="needs-l10n">Лампа', path.read_text(encoding="utf-8"))

    def test_xliff_that_cannot_be_read(self):
        text = self.start("xlf").read_text(encoding="utf-8")
        line = text[: text.index("Лампа")].count("\n") + 1
        for content, cause, at in [
            (text[: text.index("Лампа")], "cut short", line),
            (text.replace("Лампа", "Лампа & свет"), "&amp;", line),
            (text.replace("Лампа", "Лампа&nbsp;"), "&amp;", line),
            (text.replace("Лампа", "<b>Лампа</b>"), "`<b>` is not an element", line),
            (text.replace("Лампа", '<x id="1"/>'), "what text it stands for", line),
            (text.replace("Лампа", '<ph id="1">&lt;mq:rxt val="{n}" /&gt;</ph>'), "what text it stands for", line),
            (text.replace("<target>Лампа", "Лампа<target>"), "outside any `<target>`", line),
            (text.replace('version="1.2"', 'version="2.0"'), "XLIFF 2", 1),
            (text.replace('id="help"', 'id="lamp"'), "twice", None),
            (text.replace(' id="help"', ""), "has no id", None),
            (text.replace("Лампа", "<g>" * 5000 + "</g>" * 5000), "nested", 1),
            ("<resources/>", "not XLIFF", 1),
        ]:
            self.assert_refused("ru.xlf", content, cause, at)


TRICKY = ["=1+1", "+7 gold", "- Yes", "@home", "007", "1e5", "1/2", "3.10", "2024-01-02", "10:30", "50%", "$5", "(1)"]
TRICKY += ["May 5", "1,000", "TRUE", "false", "'Tis so", "'=x", "#N/A", " padded ", 'a "b", c; d', "12345678901234567890"]
TRICKY_IDS = ["007", "7", "1e5", "TRUE", "1-2", "mar-1", "0x10"]


class TextStaysText(StringsTest):
    def start(self, extension):
        values = [text.replace('"', '\\"') for text in TRICKY]
        story = "".join(f'var v{n}: text = "{text}"\n' for n, text in enumerate(values))
        self.write("a.dlg", story + "== start\n" + "".join(f"Line {name}. #id:{name}\n" for name in TRICKY_IDS))
        path = self.dir / f"ru.{extension}"
        self.export(path)
        return path

    def test_each_format_gives_the_text_back(self):
        for extension in FORMATS:
            entries = self.merged(self.start(extension))
            self.assertEqual([entry.source for entry in entries.values()][: len(TRICKY)], TRICKY)
            self.assertEqual(list(entries)[len(TRICKY):], TRICKY_IDS)
        self.assertEqual([cell for row in rows_of(self.dir / "ru.csv") for cell in row if cell.startswith(tuple("=+-@"))], [])

    @unittest.skipIf(SANITIZED or not shutil.which("soffice"), "LibreOffice is slow to start, and is not under test")
    def test_a_round_trip_through_libreoffice_changes_no_text(self):
        path = self.start("csv")
        rows = rows_of(path)
        for row in rows[1:]:
            row[3] = "Пятое мая" if row[2] == "May 5" else row[2]
        # The last column is not guarded, to show that this round trip does change such cells.
        rows[1][-1], rows[2][-1] = "007", "1e5"
        self.write("ru.csv", sheet(rows).encode("utf-8-sig"))
        before = self.merged(path)
        office = ["soffice", f"-env:UserInstallation={(self.dir / 'profile').as_uri()}", "--headless"]
        # Comma, double quote, UTF-8, from row 1, US English; quoted cells are not text, and dates are looked for.
        self.call(*office, "--infilter=CSV:44,34,76,1,,1033,false,true", "--convert-to", "xlsx", "ru.csv")
        self.call(*office, "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "--outdir", "back", "ru.xlsx")
        back = self.dir / "back/ru.csv"
        self.assertEqual(rows_of(back, delimiter=";")[1][-1], "7")
        # The source `May 5` and the id `mar-1` come back as dates, since only their language tells that they are.
        self.assertIn(f"{len(before) - 2} translated, 2 to review, 0 to translate", self.export(back).out)
        after = entries_of(self.write("ru.csv", sheet(rows_of(back, delimiter=";"))))
        self.assertEqual({name: after[name][:2] for name in before}, {name: entry[:2] for name, entry in before.items()})


if __name__ == "__main__":
    main()
