"""What a search from the root of a Unity project takes in, passes over, and says."""

from support import UnityProjectTest, main
from unity_files import HEADER, asset, condition, document, node

BROKEN = "== start\n->   nowhere\n"
BINARY = b"\0\0\0\x16\0\0\x01\x02binary"
PASSED_OVER = [
    "Library/PackageCache/talk", "Temp", "Logs", "obj/Debug", "Assets/Kit/Samples~", "Assets/web/node_modules/talk",
    "Builds/Game_Data/StreamingAssets", "Builds/Game.app/Contents/Resources/Data/StreamingAssets", "Web/StreamingAssets",
    "iOS/Data/Raw", "Android/unityLibrary/src/main/assets", "Packages/dev.yarnspinner.unity/Tests", "Assets/Yarn/Tests",
    "Assets/Spinner/Samples",
]


class Folders(UnityProjectTest):
    def setUp(self):
        super().setUp()
        self.write("Assets/StreamingAssets/inn.dlg", "== bar\nEvening.\n")
        self.write("iOS/Unity-iPhone.xcodeproj/project.pbxproj", "")
        self.write("Assets/Yarn/package.json", '{\n\t"name": "dev.yarnspinner.unity",\n\t"version": "3.2.7"\n}\n')
        self.write("Assets/Spinner/Runtime/YarnSpinner.Unity.asmdef", "{}")
        for folder in PASSED_OVER:
            self.write(f"{folder}/inn.dlg", BROKEN)

    def test_no_verb_reads_or_rewrites_what_is_not_the_teams_own(self):
        self.assertEqual(self.plotc("check").err, "no problems in 1 file\n")
        self.plotc("fmt")
        self.assertEqual({(self.dir / folder / "inn.dlg").read_text() for folder in PASSED_OVER}, {BROKEN})
        self.plotc("build", "-o", "all.json")
        self.plotc("build", "Assets/StreamingAssets", "-o", "own.json")
        self.assertEqual((self.dir / "all.json").read_text(), (self.dir / "own.json").read_text())

    def test_the_teams_folders_of_like_names_are_read(self):
        folders = ["Assets/Library", "Assets/Temp", "Packages/com.us.talk", "Story_Data"]
        self.write("Packages/com.us.talk/package.json", '{"name": "com.us.talk", "dependencies": {"dev.yarnspinner.unity": "3"}}')
        for number, folder in enumerate(folders):
            self.write(f"{folder}/s{number}.dlg", BROKEN)
        self.assertEqual([file.rpartition("/")[0] for file, _, _ in self.findings()], folders)

    def test_a_path_or_sources_can_name_one(self):
        self.assertEqual(self.findings("Library"), [("Library/PackageCache/talk/inn.dlg", 2, "dangling-link")])
        self.write("plotc.toml", '[project]\nexclude = ["Assets/StreamingAssets"]\n')
        self.assertEqual(self.findings("Temp"), [("Temp/inn.dlg", 2, "dangling-link")])
        self.write("plotc.toml", '[project]\nsources = ["**/Samples~/**"]\n')
        self.assertEqual(self.findings(), [("Assets/Kit/Samples~/inn.dlg", 2, "dangling-link")])
        self.write("plotc.toml", '[project]\nsources = ["**/*.dlg"]\n')
        self.assertEqual(self.findings(), [])

    def test_a_yarn_project_at_the_root_passes_over_them_too(self):
        self.write("all.yarnproject", '{"projectFileVersion": 3, "baseLanguage": "en"}')
        for folder in ["Assets", *PASSED_OVER]:
            self.write(f"{folder}/a.yarn", "title: Start\n---\nHi.\n===\n")
        self.assertEqual(self.findings(), [])

    def test_outside_a_unity_project_only_node_modules_is_passed_over(self):
        (self.dir / "ProjectSettings/ProjectVersion.txt").unlink()
        (self.dir / "ProjectSettings").rmdir()
        found = {file.rpartition("/")[0] for file, _, _ in self.findings()}
        self.assertEqual(set(PASSED_OVER) - found, {"Assets/web/node_modules/talk"})


class Assets(UnityProjectTest):
    def test_with_nothing_to_read_it_says_what_is_there(self):
        self.write("Assets/Main.unity", HEADER + document(1, 1, "GameObject", {"m_Name": "Hero"}))
        self.write("Assets/story.ink", "Hello.\n")
        self.write("Assets/Main/LightingData.asset", BINARY)
        said = self.plotc("check", status=2).err
        self.assertIn("has 1 scene, 1 .asset file and 1 ink file", said)
        self.assertNotIn("Lighting", said)

    def test_only_an_unreadable_asset_that_may_be_a_dialogue_is_mentioned(self):
        self.write("Assets/Smith.asset", asset([node("a", "Hello there.", ["b"]), node("b", "Bye now.", player=1)]))
        self.write("Assets/Terrain.asset", BINARY)
        for name, content, main_id in [("NavMesh", "version https://git-lfs.example/v1\n", 23800000), ("Talk", BINARY, 11400000)]:
            self.write(f"Assets/{name}.asset", content)
            self.write(f"Assets/{name}.asset.meta", f"NativeFormatImporter:\n  mainObjectFileID: {main_id}\n")
        self.assertIn("pointer: `Assets/Talk.asset`;", self.plotc("check").err)
        self.write("ProjectSettings/ProjectSettings.asset", BINARY)
        self.assertIn("pointer: `Assets/Talk.asset` and `Assets/Terrain.asset`;", self.plotc("check").err)

    def test_a_game_may_start_at_the_first_parentless_node_whose_condition_holds(self):
        self.write("Assets/Smith.asset", asset([
            node("child", "Good day.", player=1),
            node("met", "You again.", ["child"], condition=condition([("Met", [], 0)])),
            node("new", "A stranger.", ["child"]),
            node("late", "Never said."),
        ]))
        found = self.diagnostics()
        self.assertEqual([each["rule"] for each in found], ["unreachable-node"] * 3)
        self.assertIn('`root = "parentless"` under `[unity]`', found[0]["help"])
        self.write("plotc.toml", '[unity]\nroot = "parentless"\n')
        self.assertEqual([each["message"] for each in self.diagnostics()], ['no path leads to the node "Never said."'])
        self.plotc("import", "Assets/Smith.asset", "-o", "story")
        for path in ("Assets/Smith.asset", "story"):
            self.write("plotc.toml", f'[project]\nsources = ["{path}"]\n[unity]\nroot = "parentless"\n')
            for has_met, first in (("true", "You again."), ("false", "A stranger.")):
                events = self.events("--set", f"Met={has_met}")
                self.assertEqual([events[0]["text"], events[1]["options"][0]["text"]], [first, "Good day."])


if __name__ == "__main__":
    main()
