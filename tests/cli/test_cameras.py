"""State-driven cameras, through prefabs and controllers. tests/cases/games.txt pins the messages."""

from support import UnityProjectTest, main
from unity_files import HEADER, blend_tree, component, controller, document, instance, ref, state_hash, stripped

CAMERA = "325a6a3050a061e4b8aa51386c30e8e1"
HERO, RIG, BODY, OUTER, OTHER = (letter * 32 for letter in "abcde")
IDLE, GONE = state_hash("Base Layer.Idle"), state_hash("Base Layer.Gone")
ROW = "m_Instructions.Array.data[{}].{}"


def animator(file_id, guid=HERO):
    return document(95, file_id, "Animator", {"m_Controller": ref(9100000, guid)})


def camera(*hashes, target=0, file_id=1, **more):
    """With its GameObject, whose id is one more."""
    rows = [{"m_FullHash": each, "m_VirtualCamera": ref(file_id)} for each in hashes]
    fields = {"m_GameObject": ref(file_id + 1), "m_AnimatedTarget": ref(target), "m_Instructions": rows, **more}
    return component(file_id, CAMERA, fields) + document(1, file_id + 1, "GameObject", {"m_Name": "Director"})


class CameraTest(UnityProjectTest):
    def setUp(self):
        super().setUp()
        self.write_asset("Hero.controller", controller({"Base Layer": {"Idle": None, "Air": {"Fall": None}}}), HERO)

    def scene(self, *objects, name="Main"):
        self.write(f"Assets/{name}.unity", HEADER + "".join(objects))

    def prefab(self, name, guid, *objects):
        self.write_asset(f"{name}.prefab", HEADER + "".join(objects), guid)

    def marked(self, *args):
        """Each finding's file, and the line that it points at."""
        return [
            (file.removeprefix("Assets/"), (self.dir / file).read_text().splitlines()[line - 1].strip(" -"))
            for file, line, _ in self.findings(*args)
        ]


class Prefabs(CameraTest):
    def test_a_prefabs_row_is_reported_once_with_the_scenes_that_give_it_an_animator(self):
        self.prefab("Rig", RIG, camera(IDLE, GONE))
        self.prefab("Body", BODY, animator(7))
        self.assertEqual(self.plotc("check").err, "no problems in 1 state-driven camera\n")
        for name, old in (("Cave", False), ("Town", True)):
            changes = [(1, "m_AnimatedTarget", ref(30)), (2, "m_Name", "Boss shot")]
            self.scene(instance(10, RIG, changes, old), instance(20, BODY, old=old), stripped(95, 30, 7, BODY, 20, old),
                       name=name)
        self.assertEqual(self.marked(), [("Rig.prefab", f"m_FullHash: {GONE}")])
        self.assertIn("the camera `Boss shot` in `Cave.unity` and `Town.unity` waits for", self.diagnostics()[0]["message"])
        self.assertIn("only the cameras were checked", self.plotc("verify").out)

    def test_an_instance_changes_adds_and_drops_rows(self):
        self.prefab("Rig", RIG, camera(GONE, IDLE, GONE))
        own = [(1, "m_AnimatedTarget", ref(7)), (1, ROW.format(0, "m_FullHash"), IDLE)]
        fourth = [(1, ROW.format(3, "m_FullHash"), 44), (1, ROW.format(3, "m_VirtualCamera"), ref(7))]
        for changes, wanted in [
            ([*fourth, (1, "m_Instructions.Array.size", 2)], []),
            ([(1, ROW.format(2, "m_VirtualCamera"), ref(0))], []),
            ([*fourth, (1, "Instructions.Array.data[2].FullHash", 0), (1, "m_Instructions.Array.size", 2**31)], ["value: 44"]),
        ]:
            self.scene(animator(7), instance(10, RIG, own + changes))
            self.assertEqual([line for _, line in self.marked()], wanted)

    def test_nested_prefabs_and_models_are_followed_by_their_worked_out_ids(self):
        self.prefab("Rig", RIG, camera(GONE))
        self.prefab("Outer", OUTER, instance(100, RIG), instance(200, OTHER, [(-5, "m_Controller", ref(9100000, HERO))]))
        changes = [(100 ^ 1, "m_AnimatedTarget", ref(30))]
        self.scene(instance(10, OUTER, changes), stripped(95, 30, (200 ^ -5) & (2**63 - 1), OUTER, 10))
        self.assertEqual(self.marked(), [("Rig.prefab", f"m_FullHash: {GONE}")])

    def test_an_instance_with_no_animator_is_reported_in_its_scene_unless_it_removes_the_camera(self):
        transform = {"m_Component": [{"component": ref(4)}]}
        self.prefab("Rig", RIG, component(1, CAMERA, {"m_GameObject": ref(2), "m_AnimatedTarget": ref(0)}),
                    document(1, 2, "GameObject", transform), document(4, 4, "Transform", {"m_Father": ref(0)}))
        self.prefab("Outer", OUTER, instance(100, RIG, m_TransformParent=ref(6)), document(1, 5, "GameObject", {"m_Name": "Arm"}),
                    document(4, 6, "Transform", {"m_GameObject": ref(5)}))
        self.scene(instance(10, OUTER))
        self.assertEqual(self.marked(), [("Main.unity", "!u!1001 &10")])
        for removal in ({"m_RemovedComponents": [ref(100 ^ 1, OUTER)]}, {"m_RemovedGameObjects": [ref(5, OUTER)]}):
            self.scene(instance(10, OUTER, **removal))
            self.assertEqual(self.marked(), [])

    def test_an_animator_that_an_instance_removes_is_missing(self):
        self.prefab("Rig", RIG, camera(IDLE, target=7), animator(7))
        self.scene(instance(10, RIG, m_RemovedComponents=[ref(7, RIG)]))
        self.assertIn("has no Animator", self.diagnostics()[0]["message"])


class Controllers(CameraTest):
    def test_machines_nested_states_and_old_names(self):
        self.write_asset("Copy.controller", controller({"Main": {"Gone": None, "Dive": None}}), OTHER)
        hashes = [state_hash(f"Base Layer.{path}") for path in ("Air", "Air.Fall", "Gone", "Air.Dive", "Swim", "Nameless")]
        self.write("Assets/Clips/Swim.anim", "")
        self.scene(camera(0, *hashes, target=7), animator(7))
        self.assertEqual([found["message"].split("waits for ")[1].split(" the layer")[0] for found in self.diagnostics()],
                         ["the state `Base Layer.Gone`, which", "the state `Base Layer.Air.Dive`, which",
                          "the state `Base Layer.Swim`, which", "a state that"])

    def test_an_override_controller_has_the_states_of_its_base(self):
        override = document(221, 22100000, "AnimatorOverrideController", {"m_Controller": ref(9100000, HERO)})
        self.write_asset("Armed.overrideController", HEADER + override, OTHER)
        self.scene(camera(IDLE, GONE, target=7), animator(7, OTHER))
        self.assertEqual(self.marked(), [("Main.unity", f"m_FullHash: {GONE}")])

    def test_a_clip_that_cannot_be_named_is_spared_by_its_cached_parent(self):
        tree = blend_tree(50, ref(7400000, OTHER), ref(7400000, OUTER))
        self.write_asset("Hero.controller", controller({"Base Layer": {"Idle": ref(50)}}, more=tree), HERO)
        cached = [{"m_Hash": 11, "m_ParentHash": IDLE}, {"m_Hash": 12, "m_ParentHash": GONE}, {"m_Hash": 13, "m_ParentHash": 0}]
        self.scene(camera(11, 12, target=7, m_ParentHash=cached), animator(7))
        self.assertEqual(self.marked(), [("Main.unity", "m_FullHash: 12")])

    def test_a_controller_that_is_not_there_is_no_finding(self):
        self.scene(camera(GONE, target=7), animator(7, OTHER))
        said = self.plotc("check", "--strict", "-v").err
        self.assertIn("its Animator has no controller that can be read", said)
        self.assertIn("1 camera could not be checked", said)

    def test_any_assignment_in_the_code_may_give_a_camera_its_animator(self):
        self.scene(camera(IDLE))
        counts = {"rig.AnimatedTarget ??= a;": 0, "Wake(); m_AnimatedTarget = a;": 0, "a = b.AnimatedTarget ?? c;": 1}
        for code, count in counts.items():
            self.write("Assets/Rig.cs", f"class Rig {{ void F() {{ {code} }} }}")
            self.assertEqual(len(self.findings()), count, code)


class Files(CameraTest):
    def test_each_damaged_file_gets_one_note_and_stops_nothing(self):
        self.scene(camera(GONE, target=7), animator(7))
        self.write("Assets/Binary.unity", b"\0\0\0\x16binary")
        self.write("Assets/Pointer.unity", "version https://git-lfs.example/v1\n")
        self.scene(camera(GONE), "<<<<<<< HEAD\n", name="Merged")
        self.prefab("Loop", OUTER, instance(10, OUTER), camera(GONE))
        self.prefab("Torn", RIG, camera(GONE).replace("m_Instructions:", "m_Instructions: [{"))
        for name in ("One", "Two"):
            self.scene(instance(10, OUTER), instance(20, RIG), name=name)
        self.scene(camera(GONE).replace("m_Name: Director", "m_Name: [{"), name="Nameless")
        self.write("Assets/Cut.unity", HEADER + camera(GONE, target=7)[:-3])
        done = self.plotc("check", "--format", "short")
        self.assertEqual([line.split(":")[0] for line in done.out.splitlines()], ["Assets/Main.unity"])
        for name in ("Binary.unity", "Pointer.unity", "Merged.unity", "Loop.prefab", "Torn.prefab", "Nameless.unity"):
            self.assertEqual(done.err.count(name), 1, done.err)

    def test_prefabs_that_double_at_each_level_are_given_up(self):
        self.prefab("P0", f"{0:032x}", camera(IDLE))
        for level in range(1, 40):
            inner = f"{level - 1:032x}"
            self.prefab(f"P{level}", f"{level:032x}", instance(2**level, inner), instance(2**(level + 20), inner))
        self.assertIn("holds more than 10,000 components", self.plotc("check").err)

    def test_lines_are_counted_through_long_ones_and_any_line_ends(self):
        filler = document(43, 50, "Mesh", {"data": "f" * 600_000}) + "  x: 1\n" * 90_000
        text = HEADER + filler + camera(GONE, target=7) + animator(7)
        line = text[: text.index("m_FullHash")].count("\n") + 1
        for line_end in ("\n", "\r\n", "\r"):
            self.write("Assets/Main.unity", "\ufeff" + text.replace("\n", line_end))
            self.assertEqual(self.findings(), [("Assets/Main.unity", line, "stale-state")])

    def test_paths_and_settings_narrow_what_is_reported(self):
        self.write("Assets/Story/inn.dlg", "== bar\nEvening.\n")
        for name in ("Levels/Cave", "Demo/Show"):
            self.scene(camera(GONE, target=7), animator(7), name=name)
        self.assertEqual(self.marked("Assets/Story"), [])
        self.assertEqual([file for file, _ in self.marked("Assets/Levels")], ["Levels/Cave.unity"])
        self.assertEqual(len(self.findings(self.dir.name, cwd="..")), 2)
        self.write("plotc.toml", '[project]\nsources = ["Assets/Story"]\nexclude = ["Assets/Levels"]\n')
        self.assertEqual([file for file, _ in self.marked()], ["Demo/Show.unity"])
        self.write("plotc.toml", "[game]\nread = false\n")
        self.assertEqual(self.marked(), [])


if __name__ == "__main__":
    main()
