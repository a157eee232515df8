"""Reads and fills in files of translations as a translator's tools would, with none of plotc's code."""

import ast
import csv
import io
import json
import re
import xml.etree.ElementTree as ET
from collections import namedtuple

from support import PlotcTest

XLIFF = "{urn:oasis:names:tc:xliff:document:1.2}"
ET.register_namespace("", XLIFF[1:-1])
FORMATS = ("po", "xlf", "csv")

Entry = namedtuple("Entry", "source translation state former", defaults=("", "", ""))


def rows_of(path, **dialect):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""), **dialect))


def sheet(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def po_field(block, keyword, prefix="(?:#~ )?"):
    found = re.search(rf'(?m)^{prefix}{keyword} (".*"(?:\n{prefix}".*")*)', block)
    return "".join(map(ast.literal_eval, re.findall(r'".*"', found[1]))) if found else ""


def entries_of(path):
    """By id, in the file's order. The state is "", "review" or "obsolete"."""
    entries = {}
    if path.suffix == ".po":
        for block in path.read_text(encoding="utf-8").split("\n\n")[1:]:
            state = "obsolete" if "#~ msgid" in block else "review" if "#, fuzzy" in block else ""
            former = po_field(block, "msgid", r"#~?\| ")
            entries[po_field(block, "msgctxt")] = Entry(po_field(block, "msgid"), po_field(block, "msgstr"), state, former)
    elif path.suffix == ".xlf":
        for unit in ET.parse(path).iter(XLIFF + "trans-unit"):
            source, target = unit.find(XLIFF + "source"), unit.find(XLIFF + "target")
            state = "obsolete" if unit.get("translate") == "no" else "review" if target.get("state") == "needs-l10n" else ""
            former = unit.findtext(f"{XLIFF}alt-trans/{XLIFF}source", "")
            entries[unit.get("id")] = Entry("".join(source.itertext()), "".join(target.itertext()), state, former)
    else:
        titles, *rows = rows_of(path)
        for row in rows:
            cell = {title.split(" (")[0]: text.removeprefix("'") for title, text in zip(titles, row)}
            entries[cell["id"]] = Entry(cell["source"], cell["translation"], cell["status"].split(",")[0], cell["former source"])
    return entries


def translate(path, translations):
    """Fills in the translation of each source that `translations` has."""
    if path.suffix == ".po":
        blocks = path.read_text(encoding="utf-8").split("\n\n")
        for number, block in enumerate(blocks):
            if text := translations.get(po_field(block, "msgid")):
                blocks[number] = block.replace('msgstr ""', "msgstr " + json.dumps(text, ensure_ascii=False))
        path.write_text("\n\n".join(blocks), encoding="utf-8")
    elif path.suffix == ".xlf":
        tree = ET.parse(path)
        for unit in tree.iter(XLIFF + "trans-unit"):
            if text := translations.get(unit.findtext(XLIFF + "source")):
                unit.find(XLIFF + "target").text = text
        tree.write(path, encoding="utf-8")
    else:
        rows = rows_of(path)
        for row in rows[1:]:
            row[3] = translations.get(row[2].removeprefix("'"), row[3])
        path.write_bytes(sheet(rows).encode("utf-8-sig"))


class StringsTest(PlotcTest):
    def export(self, path, locale="ru", **more):
        return self.plotc("strings", "export", "--locale", locale, "-o", path, **more)

    def merged(self, path):
        """Exports, sees that doing so again changes nothing, and gives the entries."""
        self.export(path)
        first = path.read_bytes()
        self.assertIn("(unchanged)", self.export(path).out)
        self.assertEqual(path.read_bytes(), first)
        return entries_of(path)

    def translated(self, extension, story, translations):
        self.write("a.dlg", story)
        path = self.dir / f"ru.{extension}"
        path.unlink(missing_ok=True)
        self.export(path)
        translate(path, translations)
        return path

    def assert_refused(self, name, content, cause, line=None):
        with self.subTest(cause=cause):
            path = self.write(name, content)
            before = path.read_bytes()
            done = self.export(name, status=2)
            self.assertIn(cause, done.out + done.err)
            if line:
                self.assertIn(f"{name}:{line}:", done.out)
            self.assertEqual(path.read_bytes(), before)
