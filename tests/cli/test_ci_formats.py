"""SARIF, GitHub and GitLab reports, and baselines."""

import json

from support import PlotcTest, main

BROKEN = "== start\n🙂 {oops\nOne. #id:a\nTwo. #id:a\nGaurd: 100%\n-> nowhere\n"


class Formats(PlotcTest):
    def report(self, kind):
        return self.plotc("check", "--format", kind, status=1).out

    def test_sarif_has_what_github_asks_for(self):
        self.write("act 1/城.dlg", BROKEN)
        run = json.loads(self.report("sarif"))["runs"][0]
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        rules = run["tool"]["driver"]["rules"]
        for rule in rules:
            self.assertTrue(all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help")), rule)
        self.assertEqual(
            [rules[result["ruleIndex"]]["id"] for result in run["results"]], [r["ruleId"] for r in run["results"]]
        )
        first = run["results"][0]
        self.assertIn("this `{{` is never closed", first["message"]["text"])
        self.assertEqual(
            first["locations"][0]["physicalLocation"],
            {
                "artifactLocation": {"uri": "act%201/%E5%9F%8E.dlg"},
                "region": {"startLine": 2, "startColumn": 3, "endLine": 2, "endColumn": 4},
            },
        )
        self.assertEqual(run["results"][1]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 3)

    def test_github_escapes_properties_and_messages(self):
        self.write("a,b:c%.plot", "Delay:100%\n")
        (line,) = self.report("github").splitlines()
        self.assertTrue(
            line.startswith("::error file=a%2Cb%3Ac%25.plot,line=1,col=7,endLine=1,endColumn=11,title=type-mismatch::")
        )
        self.assertIn("`100%25`%0Ahelp: ", line)

    def test_gitlab_fingerprints_are_distinct_and_survive_moved_lines(self):
        twice = "== start\n* A\n    -> nowhere\n* B\n    -> nowhere\n"
        self.write("a.dlg", twice)
        before = json.loads(self.report("gitlab"))
        self.write("a.dlg", "// new\n\n" + twice)
        after = json.loads(self.report("gitlab"))
        self.assertEqual(len({issue["fingerprint"] for issue in before}), 2)
        self.assertEqual([issue["fingerprint"] for issue in before], [issue["fingerprint"] for issue in after])
        self.assertEqual(
            (after[0]["check_name"], after[0]["severity"], after[0]["location"]),
            ("dangling-link", "major", {"path": "a.dlg", "lines": {"begin": 5}}),
        )

    def test_a_clean_project_gives_empty_reports(self):
        self.write("a.dlg", "== start\nHi.\n")
        self.assertEqual(json.loads(self.plotc("check", "--format", "sarif").out)["runs"][0]["results"], [])
        self.assertEqual(json.loads(self.plotc("check", "--format", "gitlab").out), [])
        self.assertEqual(self.plotc("check", "--format", "github").out, "")


class Baseline(PlotcTest):
    OLD = "== start\nGaurd: Halt.\n- > END\n== attic\nDust.\n"

    def setUp(self):
        super().setUp()
        self.write("story/a.dlg", self.OLD)
        self.plotc("check", "--strict", status=1)
        self.plotc("check", "--strict", "--write-baseline", "old.json")

    def test_it_survives_moved_reindented_and_tagged_lines(self):
        self.write("story/a.dlg", "\n== start\nNew.\n* Go\n    - > END #id:x\nGaurd: Other words.\n\n== attic\nDust.\n")
        self.plotc("check", "--strict", "--baseline", "old.json")
        self.plotc("check", "--strict", "--baseline", "../old.json", cwd="story")
        self.plotc("build", "--strict", "--baseline", "old.json", "-o", "a.plotb")

    def test_it_survives_a_renamed_file(self):
        (self.dir / "story/a.dlg").rename(self.dir / "story/b.dlg")
        self.plotc("check", "--strict", "--baseline", "old.json")

    def test_new_warnings_fail_even_if_an_old_one_is_the_same(self):
        self.write("story/a.dlg", self.OLD + "- > END\n")
        self.write("story/b.dlg", "== start\nGaurd: Halt.\n")
        self.assertEqual(
            self.findings("--baseline", "old.json"),
            [("story/a.dlg", 6, "suspicious-text"), ("story/b.dlg", 2, "unknown-speaker")],
        )
        self.plotc("check", "--strict", "--baseline", "old.json", status=1)

    def test_errors_are_never_accepted(self):
        self.write("story/a.dlg", "== start\n-> nowhere\n")
        self.plotc("check", "--write-baseline", "old.json", status=1)
        self.plotc("check", "--baseline", "old.json", status=1)

    def test_a_bad_baseline_is_named(self):
        self.assertIn("missing.json", self.plotc("check", "--baseline", "missing.json", status=2).err)
        for text in ("", "[1]", '{"version": 1, "warnings": [{}]}'):
            self.write("old.json", text)
            self.assertIn("old.json is not a baseline", self.plotc("check", "--baseline", "old.json", status=2).err)
        self.plotc("check", "--write-baseline", "story/a.dlg", status=2)
        self.assertEqual((self.dir / "story/a.dlg").read_text(), self.OLD)


if __name__ == "__main__":
    main()
