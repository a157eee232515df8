"""A mistake in the settings is a finding in every format, with status 2. tests/cases has the messages."""

import json

from support import PlotcTest, main

HALF_TYPED = {
    "plotc.toml": '[project]\nsources = ["story\n',
    "Game.yarnproject": '{\n"sourceFiles": ["*.yarn"\n',
    "Game.ysls.json": '{\n"commands": [{"yarnName": }]}\n',
}


class BadSettings(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("a.yarn", "title: Start\n---\nHello.\n===\n")
        self.plotc("build", "-o", "old.plotb")

    def test_each_verb_that_reports_gives_the_finding_in_each_format(self):
        self.write("plotc.toml", "[project]\nsourcs = []\n")
        for verb in (["check"], ["build", "-o", "new.plotb"], ["verify"], ["compat", "old.plotb"]):
            def report(kind):
                done = self.plotc(*verb, "--format", kind, status=2)
                self.assertEqual(done.err, "error: plotc.toml:2:1: unknown key `sourcs`\n  help: did you mean `sources`?\n")
                return done.out

            with self.subTest(verb[0]):
                self.assertIn("sourcs = []\n", report("pretty"))
                self.assertEqual(report("short"), "plotc.toml:2:1: error: unknown key `sourcs` [bad-setting]\n")
                self.assertRegex(report("github"), r"^::error file=plotc.toml,line=2,.*unknown key")
                self.assertEqual(json.loads(report("gitlab"))[0]["location"], {"path": "plotc.toml", "lines": {"begin": 2}})
                (found,) = json.loads(report("json"))["diagnostics"]
                self.assertEqual((found["line"], found["column"], found["end_column"]), (2, 1, 7))
                (run,) = json.loads(report("sarif"))["runs"]
                self.assertEqual(run["tool"]["driver"]["rules"][run["results"][0]["ruleIndex"]]["id"], "bad-setting")
        self.assertFalse((self.dir / "new.plotb").exists())

    def test_each_kind_of_settings_file(self):
        for name, text in HALF_TYPED.items():
            with self.subTest(name):
                path = self.write(name, text)
                report = json.loads(self.plotc("verify", "--format", "json", status=2).out)
                self.assertEqual([(each["rule"], each["file"]) for each in report["diagnostics"]], [("bad-setting", name)])
                self.assertFalse(report["complete"])
                done = self.plotc("play", "--format", "json", status=2)
                self.assertEqual(done.out, "")
                self.assertRegex(done.err, rf"^error: {name}:[23]:\d+: ")
            path.unlink()

    def test_no_baseline_is_written_from_a_run_that_checked_nothing(self):
        self.write("plotc.toml", HALF_TYPED["plotc.toml"])
        self.plotc("check", "--write-baseline", "accepted.json", status=2)
        self.assertFalse((self.dir / "accepted.json").exists())


if __name__ == "__main__":
    main()
