"""The Unity package: its layout, and its three assemblies compiled apart and used as a game would."""

import functools
import json
import re
import shutil
import unittest

from runtimes import HAS_MONO, PACKAGE, compile_csharp, compile_package
from support import ROOT, PlotcTest, UnityProjectTest, main
from unity_files import HEADER, state_hash
from unity_game import GAME_SOURCES, HERE, build_stories, on_object, override, run_game_tests

SAMPLE = PACKAGE / "Samples~" / "TalkingGuard"
# Each override of chest.dlg, and the rule that it breaks.
OVERRIDES = {
    "": [("coins", 1, 400), ("rarity", 4, 5), ("rarity", 0, "Unique"), ("holds", 0, ""), ("holds", 0, "set(Rare, Unique)"),
         ("holds", 0, "Rare, Common"), ("at", 0, " 1 | -2.50|03"), ("at", 0, "vec3(1, 2, 3)"), ("flat", 0, "1|2"),
         ("weight", 2, 0.25), ("weight", 2, "1e-05"), ("weight", 1, 1), ("trapped", 3, 1), ("then", 0, "empty"),
         ("then", 0, '"chest.empty"'), ("then", 0, "RETURN"), ("who", 0, "-1"), ("who", 0, "Gate"), ("who", 1, 0),
         ("pose", 0, "Moving.Opening"), ("pose", 1, state_hash("Base.Shut")), ("note", 0, ""), ("lid.clip", 0, "1|2")],
    "override-target": [("gold", 1, 1), ("left", 1, 1), ("", 0, ""), ("cap.clip", 0, "x"), ("lid.pitch", 2, 1)],
    "override-not-exposed": [("lid.volume", 2, 1)],
    "override-type": [("coins", 0, "5"), ("coins", 2, 5), ("coins", 4, 5), ("coins", 6, 5), ("rarity", 4, 1), ("rarity", 1, 5),
                      ("holds", 0, "Epic"), ("at", 0, "1|2"), ("at", 0, "1|2|3|4"), ("at", 0, "1,5|2|3"), ("at", 0, "1.|2|3"),
                      ("at", 0, "9" * 50 + "|0|0"), ("flat", 0, "vec3(1, 2, 3)"), ("trapped", 0, "true"), ("who", 0, ""),
                      ("who", 0, "-2"), ("pose", 0, "Ajar"), ("note", 1, 1), ("then", 1, 1), ("lid.clip", 3, 1)],
    "out-of-range": [("coins", 1, 0), ("coins", 1, 501), ("coins", 1, 401), ("weight", 2, 1.5)],
    "dangling-link": [("then", 0, "full")],
}


@functools.lru_cache(maxsize=None)
def game_tests():
    return compile_csharp("GameTests.exe", GAME_SOURCES, *compile_package())


class Package(PlotcTest):
    def test_every_file_has_a_meta_of_its_own(self):
        """Unity ignores a file of a git package that has none, and a folder whose name ends in a tilde."""
        paths = set(PACKAGE.rglob("*")) - {SAMPLE, SAMPLE.parent}
        metas = {path for path in paths if path.suffix == ".meta"}
        self.assertEqual({path.with_suffix("") for path in metas}, paths - metas)
        guids = {re.search(r"^guid: ([0-9a-f]{32})$", path.read_text(), re.M).group(1) for path in metas}
        self.assertEqual(len(guids), len(metas))

    def test_the_manifests(self):
        manifest = json.loads((PACKAGE / "package.json").read_text())
        self.assertIn(manifest["version"], self.plotc("--version").out)
        self.assertEqual([PACKAGE / sample["path"] for sample in manifest["samples"]], [SAMPLE])
        assemblies = {each["name"]: each for each in (json.loads(p.read_text()) for p in PACKAGE.rglob("*.asmdef"))}
        self.assertTrue(assemblies["Plotc"]["noEngineReferences"])
        self.assertEqual(assemblies["Plotc.Unity.Editor"]["includePlatforms"], ["Editor"])
        self.assertEqual(assemblies["Plotc.Unity.Editor"]["references"], ["Plotc", "Plotc.Unity"])

    def test_it_depends_on_just_the_modules_that_it_uses(self):
        code = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.cs"))
        modules = {"Animator": "modules.animation", "AudioSource": "modules.audio", "GUIContent": "modules.imgui",
                   "Canvas": "modules.ui", "UnityEngine.UI": "ugui", "JsonUtility": "modules.jsonserialize",
                   "Collider": "modules.physics", "UIElements": "modules.uielements"}
        self.assertEqual(set(json.loads((PACKAGE / "package.json").read_text())["dependencies"]),
                         {f"com.unity.{module}" for word, module in modules.items() if word in code})

    def test_the_samples_scene_has_only_fields_that_its_scripts_have(self):
        scripts = {re.search(r"guid: (\w+)", meta.read_text()).group(1): meta.with_suffix("").read_text("utf-8")
                   for meta in PACKAGE.rglob("*.cs.meta")}
        components = re.findall(r"m_Script: .*guid: (\w+).*\n((?: .*\n)+)", (SAMPLE / "Gate.unity").read_text())
        self.assertEqual(len(components), 3)
        for guid, fields in components:
            for field in re.findall(r"^[ -]+(\w+):", fields, re.M):
                self.assertRegex(scripts[guid], rf"public \S+ {field}\b")

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_the_manuals_examples(self):
        pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("unity-runtime.md", "csharp.md"))
        self.write("shop.dlg", re.search(r"(?s)```dlg\n(.*?)```", pages)[1])
        self.plotc("bindings", "-o", "Story.cs")
        for number, code in enumerate(re.findall(r"(?s)```csharp\n(.*?)```", pages)):
            self.write(f"{number}.cs", code)
        program = compile_csharp("Manual.exe", self.dir.glob("*.cs"), *compile_package())
        self.plotc("build", self.write("hello/a.dlg", "npc Ann\n== s\n* Hi\n    Ann: Hello.\n"), "-o", "hello.plotb")
        self.assertEqual(self.call("mono", program, "hello.plotb").out, "Ann: Hello.\n")

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_as_a_game(self):
        run_game_tests(self, "mono", game_tests())


class InAProject(UnityProjectTest):
    def test_the_sample_is_clean(self):
        shutil.copytree(SAMPLE, self.dir / "Assets/Samples/Talking Guard")
        self.assertEqual(self.plotc("check", "--strict").err, "no problems in 2 files and 1 component\n")
        self.plotc("verify", "--strict")
        self.plotc("fmt", "--check")

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_check_refuses_just_the_overrides_that_the_game_would(self):
        cases = [(rule, override(*case)) for rule, some in OVERRIDES.items() for case in some]
        build_stories(self)
        columns = ("Guid", "FieldName", "ParamType", "StringValue", "IntValue", "FloatValue")
        self.write("overrides.tsv", "".join("\t".join(str(row[each]) for each in columns) + "\n" for _, row in cases))
        verdicts = self.call("mono", game_tests(), "PrintVerdicts").out.split()
        shutil.copy(HERE / "chest.dlg", self.dir / "Assets")
        for index, (_, row) in enumerate(cases):
            rows = [row] if row["FieldName"] == "coins" else [override("coins", 1, 1), row]
            fields = {"graph": "chest", "_overrides": rows}
            self.write(f"Assets/{index}.unity", HEADER + on_object("Chest", "StoryOverrides", fields))
        found = {file: rule for file, _, rule in self.findings("Assets")}
        self.assertEqual([(row, found.get(f"Assets/{index}.unity", ""), verdicts[index]) for index, (_, row) in enumerate(cases)],
                         [(row, rule, "refused" if rule else "played") for rule, row in cases])


if __name__ == "__main__":
    main()
