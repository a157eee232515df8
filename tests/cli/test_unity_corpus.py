"""Real assets and controllers, against the tables that come with them."""

import csv
import json
import re
import unittest

from support import CORPUS, PlotcTest, main


def table(name):
    with open(CORPUS / "unity" / name, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    if not rows:
        raise ValueError(f"{name} has no rows, so there is nothing to test against")
    return rows


@unittest.skipUnless(CORPUS, "PLOTC_CORPUS is not set")
class UnityCorpusTest(PlotcTest):
    def test_states(self):
        expected = {}
        for row in table("states.tsv"):
            expected.setdefault(row["file"], []).append((row["path"], int(row["hash"]), int(row["parent_hash"])))
        for file, rows in expected.items():
            states = json.loads(self.plotc("states", CORPUS / "unity" / file, "--format", "json").out)["states"]
            self.assertCountEqual([(one["path"], one["hash"], one["parent_hash"]) for one in states], rows, file)

    def test_hashes_that_unity_wrote(self):
        rows = table("hashes.tsv")
        states = {row["unity_hash"]: row["string"] for row in rows if row["kind"] != "clip"}
        paths = [re.sub(r"^(-?\d+)_", lambda match: states[match[1]] + "/", row["string"]) for row in rows]
        tree = sorted({path.partition(".")[2] for path in paths} - {""})
        script = "animator A\n    Base Layer\n" + "".join(f"        {name}\n" for name in tree)
        self.write("a.dlg", script + "command Go(s: state of A)\n== start\n" + "".join(f"@Go: {path}\n" for path in paths))
        self.assertEqual([event["args"][0] for event in self.events()[:-1]], [int(row["unity_hash"]) for row in rows])

    def test_dialogues(self):
        rows = table("dialogue.tsv")
        for row in rows:
            with self.subTest(row["file"]):
                path = CORPUS / "unity" / row["file"]
                rules = [rule for _, _, rule in self.findings(path, "--alternation", "strict")]
                self.assertEqual(rules.count("dangling-link"), int(row["dangling"]))
                self.assertEqual(rules.count("unreachable-node"), int(row["unreachable"]))
                self.assertEqual("speaker-alternation" in rules, int(row["same_speaker_edges"]) > 0)
                self.plotc("import", path, "-o", path.stem)
                script = (self.dir / path.stem / f"{path.stem}.dlg").read_text(encoding="utf-8")
                ids = re.findall(r"#id:(\S+)", script)
                self.assertEqual((len(set(ids)), ids[0]), (int(row["nodes"]), row["root"]))
                self.assertEqual(script.count("#pos:"), int(row["nodes"]))
                # An edge is a link, or else the nesting of a line that starts no node.
                links = len(re.findall(r"-> \S+$", script, re.MULTILINE))
                self.assertEqual(links + len(ids) - script.count("\n== "), int(row["edges"]))
                if row["dangling"] == "0":
                    self.assertEqual(self.events(path, "--seed", 1), self.events(path.stem, "--seed", 1))
        self.plotc("import", CORPUS / "unity" / "dialogue", "-o", "all")
        errors = [found for found in self.diagnostics("all") if found["severity"] == "error"]
        self.assertEqual(len(errors), sum(int(row["dangling"]) for row in rows))


if __name__ == "__main__":
    main()
