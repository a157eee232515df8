"""`plotc lsp` finds what `plotc check` and `plotc verify` do, as buffers and files change."""

import shutil

from editors import RICH, EditorTest
from support import ROOT, UnityProjectTest, main
from unity_files import controller

GATE = "== start\nHello.\n-> inn.bar\n"
INN = "== bar\nAle.\n"
DANGLING = [("gate.dlg", 3, "dangling-link")]
CELL = """var key = true
== cell #entry:once
* [if key] Drop the key
    ~ key = false
    -> cell
* [if key] Unlock the door
* Wait
    -> cell
"""
# It has too many states to search, and no pattern in them.
ENDLESS = """var a = 0
var b = 0
== spin #entry
* On
    ~ a = (a * 31 + b + 7) % 1000003
    -> spin
* Off
    ~ b = (b * 17 + a + 3) % 1000033
    -> spin
* [if a == 999 and b == 5] Out
* Leave
"""


class Projects(EditorTest):
    def test_several_projects_in_one_folder_have_the_findings_of_check(self):
        names = ("broken", "two-tongues", "yarn")
        for name in names:
            shutil.copytree(ROOT / "samples" / name, self.dir / name)
            (self.dir / name / "plotc.toml").touch()
        self.write("yarn/extra.playtest", "test lost\n    start Nowhere\n")
        self.write("loose/gate.dlg", GATE)
        editor = self.start({"general": {"positionEncodings": ["utf-32"]}})
        editor.settle()
        shown = [(editor.name(uri), one["range"]["start"]["line"] + 1, one["range"]["start"]["character"] + 1, one["code"],
                  ["error", "warning"][one["severity"] - 1], one["message"].split("\n")[0])
                 for uri, diagnostics in editor.diagnostics.items() for one in diagnostics]
        checked = [tuple(one[key] for key in ("file", "line", "column", "rule", "severity", "message"))
                   for one in self.diagnostics(*names, "loose")]
        self.assertGreater(len(checked), 5)
        self.assertEqual(sorted(shown), sorted(checked))

    def test_unsaved_buffers_count_for_the_whole_project_until_they_are_discarded(self):
        self.write("gate.dlg", GATE)
        self.write("inn.dlg", INN)
        for arguments in ((), ("--jobs", "1")):
            editor = self.start(arguments=arguments)
            editor.open("inn.dlg")
            self.assertEqual(editor.findings(), [])
            editor.replace("inn.dlg", "bar", "cellar")
            self.assertEqual(editor.findings(), DANGLING)
            self.assertEqual(editor.said("textDocument/publishDiagnostics")[-1]["version"], 2)
            editor.discard("inn.dlg")
            self.assertEqual(editor.findings(), [])
            editor.open("new/shop.dlg", "== till\n-> inn.bar\n-> gone\n")
            self.assertIn(("new/shop.dlg", 3, "dangling-link"), editor.findings())
            editor.discard("new/shop.dlg")
            self.assertEqual(editor.findings(), [])

    def test_settings_and_translations_are_checked_as_they_are_typed(self):
        self.write("gate.dlg", "npc Idle\nvar n = 1\n== start\nYou have {n}.  #id:have\n")
        self.write("plotc.toml", '[project]\nlocale = "en"\n[locales]\nfr = "fr.csv"\n[rules]\n')
        self.plotc("strings", "export")
        editor = self.start()
        sound = editor.findings()
        for name, old, new, rule in (("plotc.toml", "[rules]\n", '[rules]\nunused-declaration = "of"\n', "bad-setting"),
                                     ("fr.csv", "have,", '"have,', "translation-file")):
            editor.open(name)
            editor.replace(name, old, new)
            self.assertIn((name, rule), [(file, found) for file, _, found in editor.findings()])
            editor.replace(name, new, old)
            self.assertEqual(editor.findings(), sound)
        self.assertEqual(sound, sorted(self.findings()))
        editor.replace("plotc.toml", "[rules]\n", '[rules]\nunused-declaration = "off"\n')
        self.assertEqual(set(sound) - set(editor.findings()), {("gate.dlg", 1, "unused-declaration")})

    def test_folders_come_and_go_and_a_file_needs_none(self):
        self.write("one/gate.dlg", GATE)
        self.write("two/inn.dlg", INN + "-> gone\n")
        self.write("far/plotc.toml", "")
        self.write("far/deep/gate.dlg", GATE)
        self.write("far/inn.dlg", INN + "-> gone\n")
        one, two = ("one/gate.dlg", 3, "dangling-link"), ("two/inn.dlg", 3, "dangling-link")
        editor = self.start(folders=("one", "two"))
        self.assertEqual(editor.findings(), [one, two])
        removed = [{"uri": editor.uri(name)} for name in ("one", "two")]
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": removed}})
        self.assertEqual(editor.findings(), [])
        editor.open("one/gate.dlg")
        editor.open("far/deep/gate.dlg")
        editor.open("untitled:Untitled-1", "title: Start\n---\n<<jump Gone>>\n===\n", "plotc-yarn")
        editor.open("untitled:Untitled-2", "-> notes", "markdown")
        self.assertEqual(editor.findings(),
                         [("far/inn.dlg", 3, "dangling-link"), one, ("untitled:Untitled-1", 3, "dangling-link")])
        for name in list(editor.texts):
            editor.discard(name)
        self.assertEqual(editor.findings(), [])

    def test_a_buffer_counts_under_each_name_of_its_folder(self):
        self.write("real/gate.dlg", GATE)
        self.write("real/inn.dlg", INN)
        (self.dir / "link").symlink_to("real")
        editor = self.start(folders=("link",))
        editor.open("link/inn.dlg", "== cellar\nAle.\n")
        self.assertEqual(editor.findings(), [("link/gate.dlg", 3, "dangling-link")])

    def test_what_keeps_plotc_from_reading_a_project_is_never_an_all_clear(self):
        self.write("old.dlg", "== start\nCafé.\n".encode("cp1252"))
        editor = self.start()
        editor.open("old.dlg", "== start\nCafé.\n")
        self.assertEqual(editor.findings(), self.findings())
        self.assertTrue(editor.shown())
        editor.save("old.dlg")
        self.assertEqual(editor.findings(), [])
        (self.dir / "plotc.toml").mkdir()
        editor.tell_of_files("plotc.toml")
        self.assertEqual(editor.findings(), [("old.dlg", 1, None)])
        self.assertIn("plotc.toml", editor.diagnostics[editor.uri("old.dlg")][0]["message"])


class ChangesOutside(EditorTest):
    def change_files(self, after_each):
        self.write("inn.dlg", INN.replace("bar", "pub"))
        after_each("inn.dlg", DANGLING)
        self.write("inn.dlg", INN)
        after_each("inn.dlg", [])
        (self.dir / "inn.dlg").unlink()
        after_each("inn.dlg", DANGLING)
        self.write("new/deep/inn.dlg", INN)
        after_each("new/deep/inn.dlg", [])

    def test_an_editor_that_watches_is_asked_to_and_is_believed(self):
        self.write("gate.dlg", GATE)
        self.write("inn.dlg", INN)
        editor = self.start(RICH)
        self.assertEqual(editor.findings(), [])
        (asked,) = editor.said("client/registerCapability")
        self.assertEqual(asked["registrations"][0]["method"], "workspace/didChangeWatchedFiles")

        def tell(name, findings):
            editor.tell_of_files(name)
            self.assertEqual(editor.findings(), findings)

        self.change_files(tell)

    def test_they_are_noticed_with_an_editor_that_cannot_watch(self):
        self.write("gate.dlg", GATE)
        self.write("inn.dlg", INN)
        editor = self.start()
        self.assertEqual(editor.findings(), [])
        self.change_files(lambda name, findings: editor.wait_for(findings))

    def test_above_a_project_only_its_settings_count(self):
        self.write("story/a.yarn", "title: Start\n---\n<<jump Far>>\n===\n")
        editor = self.start(RICH, folders=("story",), status=True, ruleLink="rule:{rule}")
        self.assertEqual(editor.findings(), [("story/a.yarn", 3, "dangling-link")])
        self.write("far.yarn", "title: Far\n---\nHello.\n===\n")
        editor.tell_of_files("far.yarn")
        editor.settle()
        self.assertEqual(len(editor.said("plotc/status")), 1)
        self.write("all.yarnproject", '{"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "baseLanguage": "en"}')
        editor.wait_for([])


class Unity(EditorTest, UnityProjectTest):
    def test_the_game_is_held_to_the_buffers_and_is_read_again_when_it_changes(self):
        code = 'class Game { DialogueRunner runner; [YarnCommand("%s")] static void W() { runner.StartDialogue("Start"); } }\n'
        self.write("Assets/Game.cs", code % "wave")
        self.write("Assets/a.yarn", "title: Start\n---\n<<wave>>\n===\n")
        self.write("Assets/Hero.controller", controller({"Base": {"Idle": None}}))
        self.write("Assets/hero.dlg", 'animator Hero = "Hero.controller"\n')
        self.write("Library/old.yarn", "not Yarn")
        editor = self.start(RICH, verifyOnSave=False)
        editor.open("Assets/a.yarn")
        seen = [editor.findings()]

        def expect_change():
            self.assertNotEqual(editor.findings(), seen[-1])
            seen.append(editor.shown())
            self.write("Assets/a.yarn", editor.text("Assets/a.yarn"))
            self.assertEqual(seen[-1], sorted(self.findings()))

        editor.replace("Assets/a.yarn", "Start", "Begin")
        expect_change()
        self.assertIn(("Assets/Game.cs", 1, "game-command"), seen[-1])
        for name, content in (("Assets/Game.cs", code % "bow"), ("Assets/Hero.controller", "gone")):
            self.write(name, content)
            editor.tell_of_files(name)
            expect_change()

    def test_the_game_is_checked_beside_a_story_that_has_its_own_settings(self):
        self.write("Assets/Game.cs", 'class Game { DialogueRunner runner; void W() { runner.StartDialogue("Gone"); } }\n')
        self.write("Assets/Story/plotc.toml", "")
        self.write("Assets/Story/a.yarn", "title: Start\n---\nHello.\n===\n")
        self.assertEqual(self.start().findings(), [("Assets/Game.cs", 1, "game-command")])


class Verify(EditorTest):
    def wait_for_status(self, editor, state):
        editor.read_until(lambda message: message.get("method") == "plotc/status" and message["params"]["state"] == state)

    def test_a_save_brings_its_findings_with_their_playthrough_and_an_edit_takes_them_away(self):
        self.write("cell.dlg", CELL)
        proved = self.findings(verb="verify")
        self.assertEqual([rule for _, _, rule in proved], ["soft-lock"])
        for arguments in ((), ("--jobs", "1")):
            editor = self.start(arguments=arguments)
            editor.open("cell.dlg")
            self.assertEqual(editor.findings(), [])
            editor.save("cell.dlg")
            editor.wait_for(proved)
            self.assertRegex(editor.diagnostics[editor.uri("cell.dlg")][0]["message"], r"to see it:\n.*\n.*choose `Drop the key`")
            editor.open("notes.md", "Other files change nothing.")
            self.assertEqual(editor.findings(), proved)
            editor.replace("cell.dlg", "Wait", "Sleep")
            self.assertEqual(editor.findings(), [])

    def test_a_long_search_holds_up_nothing_and_an_edit_ends_it(self):
        self.write("long/cell.dlg", ENDLESS)
        self.write("short/cell.dlg", CELL)
        for arguments in ((), ("--jobs", "1")):
            editor = self.start(folders=("long", "short"), arguments=arguments, status=True, verifyTimeout=3600)
            editor.open("long/cell.dlg")
            editor.open("short/cell.dlg")
            editor.save("long/cell.dlg")
            self.wait_for_status(editor, "verifying")
            editor.open("short/new.dlg", GATE)
            self.assertIn(("short/new.dlg", 3, "dangling-link"), editor.findings())
            editor.discard("short/new.dlg")
            editor.replace("long/cell.dlg", "Out", "Away")
            editor.save("short/cell.dlg")
            self.wait_for_status(editor, "verified")
            self.assertEqual([found for found in editor.shown() if found[2] in ("soft-lock", "inconclusive")],
                             [("short/cell.dlg", 2, "soft-lock")])


if __name__ == "__main__":
    main()
