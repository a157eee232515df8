"""Yarn projects as users meet them: their boundaries, and each verb on them."""

import json
import shutil

from support import ROOT, PlotcTest, main


def node(title, body="Hello."):
    return f"title: {title}\n---\n{body}\n===\n"


def project(**settings):
    return json.dumps({"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], **settings})


class Boundaries(PlotcTest):
    def two_games(self):
        for game in ("one", "two"):
            self.write(f"{game}/{game}.yarnproject", "\ufeff" + project())
            self.write(f"{game}/start.yarn", node("Start", "<<jump Cellar>>"))
        self.write("one/deep/cellar.yarn", node("Cellar"))

    def test_a_folder_of_several_is_checked_as_several(self):
        self.two_games()
        self.assertEqual(self.findings(), [("two/start.yarn", 3, "dangling-link")])
        self.assertEqual(self.findings("one/one.yarnproject"), [])

    def test_other_verbs_ask_which_project(self):
        self.two_games()
        self.assertIn("one/one.yarnproject", self.plotc("build", "-o", "out.plotb", status=2).err)
        self.plotc("build", "one", "-o", "folder.plotb")
        self.plotc("build", "one/one.yarnproject", "-o", "file.plotb")
        self.assertEqual((self.dir / "folder.plotb").read_bytes(), (self.dir / "file.plotb").read_bytes())

    def test_a_story_of_its_own_builds_as_if_a_yarn_project_were_not_there(self):
        self.write("story/inn.dlg", "== start\nHello.\n")
        self.plotc("build", "-o", "before.plotb")
        self.two_games()
        self.assertIn("one/one.yarnproject is a project of its own", self.plotc("build", "-o", "after.plotb").err)
        self.assertEqual((self.dir / "after.plotb").read_bytes(), (self.dir / "before.plotb").read_bytes())
        self.assertIn("several projects", self.plotc("build", "story", "one/one.yarnproject", "-o", "b.plotb", status=2).err)

    def test_an_empty_project_does_not_stop_the_others(self):
        self.write("new/new.yarnproject", project())
        self.assertIn("no script was found in new/new.yarnproject", self.plotc("check", status=2).err)
        self.two_games()
        self.assertEqual(self.findings(), [("two/start.yarn", 3, "dangling-link")])
        self.assertEqual(self.plotc("check", status=1).err.count("new/new.yarnproject is passed over"), 1)
        self.plotc("check", "one", "new/new.yarnproject", status=2)

    def test_a_file_or_subfolder_brings_in_its_whole_project(self):
        self.two_games()
        self.write("one/deep/back.yarn", node("Back", "<<jump Start>>\nNever."))
        self.assertEqual(self.findings("one/start.yarn"), [])
        self.assertEqual(self.findings("one/deep"), [("one/deep/back.yarn", 4, "unreachable-code")])
        typed = self.findings("-", "--stdin-name", "one/start.yarn", stdin=node("Start", "<<detour Cellar>>\n<<jump X>>"))
        self.assertEqual(typed, [("one/start.yarn", 4, "dangling-link")])

    def test_sources_and_exclusions_are_the_project_files(self):
        self.write("game/a.yarnproject", project(sourceFiles=["./**/*.yarn", "..\\shared\\*.yarn"], excludeFiles=["**/*~/*"]))
        self.write("game/start.yarn", node("Start", "<<jump Shared>>"))
        self.write("game/old~/deep/start.yarn", node("Start", "<<jump Gone>>"))
        self.write("shared/shared.yarn", node("Shared"))
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.findings("game/old~/deep/start.yarn"), [("game/old~/deep/start.yarn", 3, "dangling-link")])

    def test_scripts_of_no_project_are_one_more(self):
        self.two_games()
        self.write("loose/a.yarn", node("Start", "<<jump Cellar>>"))
        self.write("story/inn.dlg", "== start\n-> nowhere\n")
        self.assertEqual([file for file, _, _ in self.findings()], ["loose/a.yarn", "story/inn.dlg", "two/start.yarn"])

    def test_a_script_of_two_projects_is_reported_once(self):
        self.write("a.yarnproject", project())
        self.write("b.yarnproject", project())
        self.write("a.yarn", node("Start", "<<jump Gone>>"))
        self.assertEqual(self.findings(), [("a.yarn", 3, "dangling-link")])

    def test_declarations_stay_in_their_project(self):
        self.two_games()
        self.write("one/commands.dlg", "command fade()\n")
        self.write("one/start.yarn", node("Start", "<<fade>>\n<<shake>>"))
        self.write("two/start.yarn", node("Start", "<<shake>>"))
        self.assertEqual(self.findings(), [("one/start.yarn", 4, "unknown-command")])

    def test_plotc_toml_gives_its_settings_to_each(self):
        self.two_games()
        self.write("plotc.toml", '[project]\nexclude = ["two/**"]\n[rules]\nunreachable-code = "error"\n')
        self.write("one/start.yarn", node("Start", "<<stop>>\nNever."))
        self.assertEqual([(found["file"], found["severity"]) for found in self.diagnostics()], [("one/start.yarn", "error")])

    def test_an_old_project_file_declares_and_its_meta_lists(self):
        self.write("Assets/P.yarnproject", node("Program", '<<declare $name = "Ann">>'))
        self.write("Assets/a.yarn", node("Start", "Hello {$name}."))
        self.write("Assets/b.yarn", node("Start", "Bye {$name}.") + node("More"))
        self.assertIn("a.yarn is passed over: it shares the title `Start` with b.yarn", self.plotc("check").err)
        self.write("Assets/P.yarnproject.meta", f"sourceScripts:\n  - {{fileID: 1, guid: {'a' * 32}, type: 3}}\n")
        for name in "ab":
            self.write(f"Assets/{name}.yarn.meta", f"fileFormatVersion: 2\nguid: {name * 32}\n")
        self.assertEqual(self.events("Assets")[0]["text"], "Hello Ann.")

    def test_a_script_of_no_project_is_of_the_edition_of_the_nearest(self):
        parted = node("Stall", "-> Stay\n    <<jump Stall>>\n\n-> Go\n    <<stop>>")
        self.write("old/story/P.yarnproject", node("Program", ""))
        self.write("new/story/P.yarnproject", project())
        self.write("old/story/a.yarn", node("Start"))
        self.write("new/story/a.yarn", node("Start"))
        self.write("old/drafts/stall.yarn", parted)
        self.assertEqual(self.findings(), [])
        self.write("new/drafts/booth.yarn", parted.replace("Stall", "Booth"))
        self.assertEqual({file for file, _, _ in self.findings()}, {"new/drafts/booth.yarn"})

    def test_a_shown_name_loses_its_escapes(self):
        self.write("a.yarn", node("Start", "Unit\\:42: Ready.\nMr\\[x\\]: Ready."))
        self.assertEqual([event["shown_name"] for event in self.events()[:2]], ["Unit:42", "Mr[x]"])

    def test_bad_project_files_name_the_place(self):
        self.write("a.yarn", node("Start"))
        for text, wanted in (
            ('{\n  "sourceFiles": ["*.yarn"]\n  "x": 1}', "a.yarnproject:3:5: this is not JSON"),
            ('{\n "sourceFiles": [1]}', "a.yarnproject:2:3: `sourceFiles` should be text"),
            ('{\n<<<<<<< HEAD\n}', "a.yarnproject:2:1: a merge left"),
            ('{"a":' + "[" * 100000, "nested more than 64 deep"),
            (project(sourceFiles=["other/*.yarn"]), "no script was found in a.yarnproject"),
        ):
            self.write("a.yarnproject", text)
            self.assertIn(wanted, self.plotc("check", status=2).err)

    def test_missing_definitions_are_no_error(self):
        self.write("a.yarnproject", project(definitions="gone.ysls.json"))
        self.write("a.yarn", node("Start", "<<anything>>"))
        self.assertIn("gone.ysls.json", self.plotc("check").err)

    def test_depth_is_limited(self):
        options = "".join(f"{' ' * depth}-> a\n" for depth in range(500))
        for body in ("<<if true>>\n" * 500 + "<<endif>>\n" * 500, "{" + "(" * 500, options):
            self.write("a.yarn", node("Start", body))
            self.assertEqual([rule for _, _, rule in self.findings()], ["limit"])


class Verbs(PlotcTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "samples" / "yarn", self.dir, dirs_exist_ok=True)

    def test_the_sample_is_clean_and_plays(self):
        self.plotc("verify", "--strict")
        lines = [event["text"] for event in self.events("--choose", "1,1,1") if event["event"] == "line"]
        self.assertEqual((lines[1], lines[-1]), ("Three coins, and no singing.", "Mind the eels."))

    def test_markup_and_positions_reach_the_transcript(self):
        events = self.events("--choose", "2")
        menu = next(event for event in events if event["event"] == "options")
        self.assertEqual([[option["position"] for option in menu[key]] for key in ("options", "locked")], [[1, 2, 3], [0]])
        marked = next(event for event in events if "marks" in event)
        self.assertEqual(marked["marks"], [{"name": "i", "start": 18, "length": 6, "properties": {}}])

    def test_messages_name_what_was_written(self):
        for line, marked, advice in [
            ("Hi, [b]you[/b]![wait=1] How?", "[wait=1]", "`[wait=1/]`"),
            ("A [b]long[/b] line, [my-tag] and more.", "[my-tag]", "`[pause/]`"),
            ("Bye[/b].", "[/b]", "`[b]text[/b]`"),
            ("[color=#f00]Red[/color]", "[color=", "`\\#`"),
            ("<<jump {$next}_night>>", "_night", "one pair of braces"),
            ("<<jump Inn_{$next}>>", "{", "one pair of braces"),
            ("<<jump Inn at night>>", "at", "take out the spaces"),
            ("<<set$coins to 1>>", "set", "put a space after `set`"),
        ]:
            self.write("More.yarn", node("More", line))
            (found,) = self.diagnostics()
            self.assertEqual(line[found["column"] - 1:found["end_column"] - 1], marked)
            self.assertIn(advice, found["help"])

    def test_stats_and_graph(self):
        stats = json.loads(self.plotc("stats", "--format", "json").out)
        self.assertEqual((stats["total"]["nodes"], stats["total"]["options"]), (6, 4))
        self.assertEqual({row["speaker"]: row["lines"] for row in stats["speakers"]}, {None: 3, "Ferryman": 6})
        self.write("More.yarn", node("More", "<<detour Gone>>\n<<jump {$next}>>"))
        self.plotc("graph", "-o", "story.dot", status=1)
        picture = (self.dir / "story.dot").read_text()
        for label in ("Ferry", "More", "Go home", "when: once", "detour", "dangling link", "$next", "stop"):
            self.assertIn(label, picture)

    def test_drafted_commands_fit_every_use(self):
        (self.dir / "commands.dlg").unlink()
        uses = '<<shake {$coins} true 007>>\n<<shake 2 {$can_pay} 1>>\n<<fade-in>>\n<<camera "a b">>'
        self.write("More.yarn", node("More", uses))
        self.assertIn("fade-in", self.plotc("import", "--commands", ".", "-o", ".").err)
        self.assertEqual(
            [line for line in (self.dir / "commands.dlg").read_text().splitlines() if line.startswith("command")],
            [
                "command camera(value1: string, value2: float = 0)",
                "command play_sound(value1: string)",
                "command shake(value1: float, value2: bool, value3: string)",
            ],
        )
        self.assertEqual(self.findings(), [])
        self.write("New.yarn", node("New", "<<camra x>>"))
        self.assertEqual(self.findings(), [("New.yarn", 3, "unknown-command")])
        self.assertIn("exists already", self.plotc("import", "--commands", "-o", "commands.dlg", status=2).err)
        self.assertEqual(self.plotc("import", "--commands").out.count("command c"), 1)
        self.plotc("import", "--commands", "-o", "commands.dlg", "--force")
        self.assertEqual(self.findings(), [])

    def test_tag_writes_line_ids_and_changes_no_story(self):
        self.write("More.yarn", node("More", "One.// c\n-> Two <<if true>> #x\nThree. #line:mine").replace("\n", "\r\n"))
        before = self.events("--start", "More", "--choose", "1")
        self.plotc("tag")
        first, second = before[0]["id"], before[1]["options"][0]["id"]
        self.assertEqual(
            (self.dir / "More.yarn").read_bytes().decode().split("\r\n")[2:5],
            [f"One. #line:{first} // c", f"-> Two <<if true>> #x #line:{second}", "Three. #line:mine"],
        )
        self.assertEqual(self.events("--start", "More", "--choose", "1"), before)
        self.plotc("tag", "--check")

    def test_fmt_leaves_yarn_alone_and_fix_mends_it(self):
        script = self.write("More.yarn", node("More", "  <<if true>>\n<<else  if false>>\n<<endif>>"))
        self.plotc("fmt", "More.yarn")
        self.plotc("check", "--fix")
        self.assertEqual(script.read_text(), node("More", "  <<if true>>\n<<elseif false>>\n<<endif>>"))

    def test_a_yarn_story_can_be_translated(self):
        self.write("plotc.toml", '[locales]\nde = "de.po"\n')
        self.plotc("strings", "export", "--locale", "de")
        catalog = (self.dir / "de.po").read_text()
        for source, target in (("Ferryman", "Fährmann"), ("Three coins, and no singing.", "[b]Drei[/b] Münzen.")):
            catalog = catalog.replace(f'msgid "{source}"\nmsgstr ""', f'msgid "{source}"\nmsgstr "{target}"')
        self.write("de.po", catalog)
        line = next(event for event in self.events("--locale", "de") if event.get("speaker") == "Ferryman")
        self.assertEqual((line["shown_name"], line["text"], line["marks"][0]["length"]), ("Fährmann", "Drei Münzen.", 4))

    def test_the_depfile_lists_the_project_file(self):
        self.plotc("build", "-o", "a.plotb", "--depfile", "a.d")
        self.assertIn("Ferry.yarnproject", (self.dir / "a.d").read_text())


if __name__ == "__main__":
    main()
