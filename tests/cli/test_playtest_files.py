"""Which .playtest files are read, by which verbs, and which story each belongs to."""

import json

from support import PlotcTest, main

YARN_PROJECT = '{"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "baseLanguage": "en"}'


class Finding(PlotcTest):
    def names_run(self, *paths, **more):
        done = self.plotc("test", *paths, "--format", "json", **more)
        self.said = done.err
        return [test["name"] for test in json.loads(done.out)["tests"]]

    def write_test(self, path, name, text="Hi"):
        self.write(path, f"test {name}\n    see {text}\n")

    def write_yarn_project(self, folder, text):
        self.write(f"{folder}/p.yarnproject", YARN_PROJECT)
        self.write(f"{folder}/a.yarn", f"title: Start\n---\n{text}\n===\n")

    def test_a_broken_test_stops_only_check_and_is_in_no_bundle(self):
        self.write("a.dlg", "== start\nHi. #id:hi\n")
        self.plotc("build", "-o", "before.plotb")
        self.write("a.playtest", "test a\n    expect seen(hi)\n    start nowhere\n")
        self.write("b.PLAYTEST", b"\xff test")
        self.assertEqual(self.findings(), [("a.playtest", 3, "dangling-link"), ("b.PLAYTEST", 1, "encoding")])
        self.plotc("build", "a.dlg", "a.playtest", "--strict", "-o", "after.plotb")
        self.assertEqual((self.dir / "after.plotb").read_bytes(), (self.dir / "before.plotb").read_bytes())
        for command in (["play"], ["verify", "--strict"], ["fmt", "a.playtest"]):
            self.plotc(*command)

    def test_the_paths_pick_the_tests_of_a_project(self):
        self.write("plotc.toml", '[project]\nsources = ["story/**"]\nexclude = ["**/old*"]\nplots = ["story/cuts/*"]\n')
        self.write("story/a.dlg", "== start\nHi.\n")
        for path in ("story/one", "story/cuts/two", "story/old", "extra/three"):
            self.write_test(f"{path}.playtest", path.split("/")[-1])
        self.assertEqual(self.names_run(), ["two", "one"])
        self.assertIn("extra/three.playtest is not run", self.said)
        self.assertEqual(self.names_run("story/one.playtest"), ["one"])
        self.assertEqual(self.names_run("extra"), ["three"])
        self.assertEqual(self.names_run("story/a.dlg"), ["two", "one"])
        self.assertEqual(self.names_run("-", "--stdin-name", "new.playtest", stdin="test piped\nend\n"), ["piped"])

    def test_with_no_settings_a_test_finds_the_story_around_it(self):
        self.write("story/a.dlg", "== start\nHi.\n")
        self.write_test("tests/one.playtest", "one")
        self.write_test("tests/two.playtest", "two")
        self.assertEqual(self.names_run("tests/two.playtest"), ["two"])
        self.assertEqual(self.findings("tests"), [])
        self.assertIn("no script was found", self.plotc("test", cwd="tests", status=2).err)

    def test_each_yarn_project_has_the_tests_in_its_folder(self):
        for name in ("inn", "farm"):
            self.write_yarn_project(name, f"At the {name}.")
            self.write_test(f"{name}/tests/a.playtest", name, name)
        self.assertEqual(self.names_run(), ["farm", "inn"])
        self.assertEqual(self.names_run("a.playtest", cwd="inn/tests"), ["inn"])
        self.write_test("stray.playtest", "stray", "farm")
        self.assertIn("its story is not known", self.plotc("test", status=2).err)
        self.assertEqual(self.names_run("stray.playtest", "farm/p.yarnproject"), ["farm", "stray"])

    def test_a_line_past_the_limit_is_refused(self):
        self.write("a.dlg", "== start\nHi.\n")
        self.write("a.playtest", f"test a\n see {'x' * 70000}\n expect {'(' * 200}true{')' * 200}\n")
        self.assertEqual(self.findings(verb="test"), [("a.playtest", 2, "limit"), ("a.playtest", 3, "limit")])


if __name__ == "__main__":
    main()
