"""Animator controllers: `plotc states`, and scripts that name one."""

import json
import zlib

from support import ROOT, PlotcTest, main
from unity_files import HEADER, blend_tree, controller, document, ref

LAYERS = {"Base Layer": {"Idle": None, "Combat": {"Slash": None, "Конец": {"Idle": None}}}, "L3_a": {"Wave": None}}
PATHS = ["Base Layer", "Base Layer.Idle", "Base Layer.Combat", "Base Layer.Combat.Slash", "Base Layer.Combat.Конец"]
PATHS += ["Base Layer.Combat.Конец.Idle", "L3_a", "L3_a.Wave"]
SCRIPT = 'animator Hero = "Hero.controller"\ncommand Animate(state: state of Hero)\n== start\n@Animate: Slash\n'


def crc(text):
    return (zlib.crc32(text.encode()) ^ 2**31) - 2**31


class StatesTest(PlotcTest):
    def states(self, path="Hero.controller"):
        return json.loads(self.plotc("states", path, "--format", "json").out)["states"]

    def test_both_layouts_without_orphans(self):
        orphan = document(1102, 7, "AnimatorState", {"m_Name": "Deleted"})
        expected = [{"path": path, "hash": crc(path), "parent_hash": crc(path.rpartition(".")[0])} for path in PATHS]
        for old in (False, True):
            self.write("Hero.controller", controller(LAYERS, old, orphan))
            self.assertEqual(self.states(), expected)
        self.assertIn(" 1432961145  Base Layer.Idle\n", self.plotc("states", "Hero.controller").out)

    def test_a_synced_layer_is_named_and_left_out(self):
        head, _, tail = controller(LAYERS).rpartition("m_SyncedLayerIndex: -1")
        self.write("Hero.controller", head + "m_SyncedLayerIndex: 0" + tail)
        self.assertEqual([state["path"] for state in self.states()], PATHS[:-2])
        self.assertIn("`L3.a` is synced", self.plotc("states", "Hero.controller").err)

    def test_clips_are_named_wherever_they_are_kept(self):
        def meta(name, guid, rest=""):
            self.write(f"Assets/Art/{name}.meta", f"fileFormatVersion: 2\nguid: {guid * 32}\n{rest}")

        meta("walk_v2.anim", "1")
        self.write("Assets/Art/walk_v2.anim", HEADER + document(74, 7400000, "AnimationClip", {"m_Name": "Walk"}))
        meta("Old.FBX", "2", "ModelImporter:\n  fileIDToRecycleName:\n    100000: Hips\n    7400002: Jog\n")
        meta("New.fbx", "3", "ModelImporter:\n  internalIDToNameTable:\n  - first:\n      74: -55\n    second: Dash\n")
        meta("One.fbx", "4", "ModelImporter:\n  animations:\n    clipAnimations:\n    - name: Limp\n")
        meta("Hero@Crawl.fbx", "5", "ModelImporter:\n  animations:\n    clipAnimations: []\n")
        meta("Tree.asset", "6")
        self.write("Assets/Art/Tree.asset", HEADER + blend_tree(20600000, ref(9, "5" * 32, 3)))
        walk = ref(7400000, "1" * 32)
        more = blend_tree(1, walk, ref(2), walk, ref(0), ref(7400000, "f" * 32), ref(3), ref(20600000, "6" * 32))
        more += blend_tree(2, ref(7400002, "2" * 32, 3), ref(-55, "3" * 32, 3), ref(8, "4" * 32, 3), ref(1))
        more += document(74, 3, "AnimationClip", {"m_Name": "Inside"})
        for old in (False, True):
            self.write("Assets/A/Hero.controller", controller({"Base Layer": {"Locomotion": ref(1), "W": walk}}, old, more))
            clips = [state for state in self.states("Assets/A/Hero.controller") if "/" in state["path"]]
            self.assertEqual(
                clips,
                [
                    {"path": f"Base Layer.Locomotion/{name}", "hash": crc(f"-1269438207_{name}"), "parent_hash": -1269438207}
                    for name in ("Walk", "Jog", "Dash", "Limp", "Inside", "Crawl")
                ],
            )
        self.assertIn("1 clip in blend trees", self.plotc("states", "Assets/A/Hero.controller").err)
        self.write("Assets/A/a.dlg", SCRIPT.replace("Slash", "Locomotion/Walk"))
        self.assertEqual(self.events("Assets/A/a.dlg")[0]["args"], [-1376239245])

    def test_a_renamed_state_is_caught(self):
        self.write("a.dlg", SCRIPT)
        self.write("Hero.controller", controller(LAYERS))
        self.assertEqual(self.events("a.dlg")[0]["args"], [crc("Base Layer.Combat.Slash")])
        self.write("Hero.controller", controller(LAYERS).replace("Slash", "Cut"))
        self.assertEqual(self.findings(), [("a.dlg", 4, "unknown-state")])

    def test_damage_is_named_once(self):
        whole = controller(LAYERS)
        self.write("a.dlg", SCRIPT)
        for cause, content in [
            ("binary", b"\0\0\0\x9c\0\0\x10\0\0\0\0\x11" + bytes(range(256))),
            ("Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
            ("truncated", whole[: whole.rindex("--- ")]),
            ("truncated", whole[: whole.rindex("Wave") + 2]),
            ("truncated", whole[: whole.rindex("fileID")]),
            ("truncated", HEADER),
            ("truncated", whole[: whole.rindex("  m_ChildStates")]),
            ("empty", ""),
            ("merge conflict", whole.replace("  m_Name: Idle\n", "<<<<<<< HEAD\n  m_Name: Idle\n=======\n>>>>>>> b\n", 1)),
            ("two objects", whole + whole[whole.rindex("--- "):]),
            ("inside itself", whole.replace("m_StateMachine: {fileID: 1004}", "m_StateMachine: {fileID: 1000}")),
            ("override controller", HEADER + document(221, 1, "AnimatorOverrideController", {"m_Name": "x"})),
            ("too deeply", whole + "  deep: " + "[" * 5000 + "\n  last: 1\n"),
        ]:
            with self.subTest(cause):
                self.write("Hero.controller", content)
                self.assertRegex(self.plotc("states", "Hero.controller", status=2).err, rf"Hero.controller:\d+.*{cause}")
                (found,) = self.diagnostics()
                self.assertEqual((found["rule"], found["line"]), ("missing-asset", 1))
                self.assertIn(cause, found["message"])

    def test_the_sample_checks_clean(self):
        self.assertEqual(self.findings(ROOT / "samples" / "unity"), [])


if __name__ == "__main__":
    main()
