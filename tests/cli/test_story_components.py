"""`plotc check` holds the Unity package's components, in scenes and prefabs, to the story and to the animators."""

from support import UnityProjectTest, main
from unity_files import HEADER, blend_tree, controller, document, instance, ref, state_hash
from unity_game import on_object, override

STORY, OTHER, CHEST, HERO = (letter * 32 for letter in "abcd")
SCRIPT = "param coins: int 1..500\n== open\nHere are {coins}.\n-> sell(1)\n== sell(price: int)\nFor {price}.\n"
ITEM = "_overrides.Array.data[{}].{}"


def chest(*overrides, name="Chest", file_id=1, **more):
    fields = {"story": ref(1, STORY, 3), "graph": "chest", "_overrides": list(overrides), **more}
    return on_object(name, "StoryOverrides", fields, file_id)


def runner(link, story=STORY, file_id=1):
    return on_object("Dialogue", "DialogueRunner", {"story": ref(1, story, 3), "playOnStart": link}, file_id)


class SceneTest(UnityProjectTest):
    def scene(self, *objects, name="Cellar"):
        self.write(f"Assets/{name}.unity", HEADER + "".join(objects))

    def said(self, *args):
        return [f"{each['severity']} {each['rule']}: {each['message']}" for each in self.diagnostics(*args)]


class Overrides(SceneTest):
    def setUp(self):
        super().setUp()
        self.write_asset("Story/Story.plotstory", "", STORY)
        self.write("Assets/Story/chest.dlg", SCRIPT.replace("1..500", "1..500 = 5"))

    def test_renaming_a_param_goes_through_and_then_fails_the_check_with_the_chests_name(self):
        self.scene(chest(override("coins", 1, 50), name="Old chest"))
        self.assertEqual(self.plotc("check").err, "no problems in 1 file and 1 component\n")
        self.plotc("rename", "coins", "gold")
        self.assertEqual(self.plotc("check", "--format", "short", status=1).out.split(": ", 1)[1], (
            "error: the object `Old chest` in `Cellar.unity` cannot override `coins`: `chest` has no param named `coins` "
            "[override-target]\n"))
        found = self.diagnostics()[0]
        self.assertIn("it is now called `gold`", found["help"])
        self.assertEqual((self.dir / found["file"]).read_text().splitlines()[found["line"] - 1].strip(), "FieldName: coins")
        self.plotc("build", "Assets/Story", "-o", "story.plotb")
        self.plotc("check", "Assets/Story")

    def test_a_prefabs_mistake_is_reported_once_and_an_instance_may_mend_it_or_make_its_own(self):
        self.write_asset("Chest.prefab", HEADER + chest(override("coins", 1, 0)), CHEST)
        self.scene(instance(10, CHEST), instance(20, CHEST))
        self.scene(instance(10, CHEST, [(1, ITEM.format(0, "IntValue"), 7)]), name="Attic")
        added = [(1, "_overrides.Array.size", 2), (1, ITEM.format(0, "IntValue"), 7), (2, "m_Name", "Big")]
        self.scene(instance(10, CHEST, added + [(1, ITEM.format(1, "FieldName"), "coins")]), name="Vault")
        self.scene(instance(10, CHEST, added), name="Well")
        self.assertEqual(self.said(), [
            "error out-of-range: the object `Chest` in `Cellar.unity` cannot override `coins`: 0 is outside the range of "
            "`coins` (int 1..500)",
            "error override-duplicate: the object `Big` in `Vault.unity` overrides `coins` twice",
            "error override-target: the object `Big` in `Well.unity` cannot override ``: `chest` has no param named ``"])

    def test_a_required_param_may_be_left_to_a_prefabs_instances(self):
        self.write("Assets/Story/chest.dlg", "instance rich = chest\n    coins = 9\n" + SCRIPT)
        self.write_asset("Chest.prefab", HEADER + chest(), CHEST)
        self.scene(instance(10, CHEST), instance(20, CHEST, [(1, "graph", "rich")]), runner("chest", file_id=30))
        self.assertEqual([each for each in self.said() if each.startswith("error")], [
            f"error override-missing: the object `{name}` in `Cellar.unity` must set `coins`, for which `chest` has no default"
            for name in ("Chest", "Dialogue")])

    def test_links(self):
        self.scene(chest(graph="chets"), chest(graph="chest.sell", file_id=10),
                   chest(override("coins", 1, 1), graph="", file_id=20), chest(graph="", file_id=30),
                   runner("chest.opne", file_id=40), runner("", file_id=50))
        self.assertEqual([(each["severity"], each["rule"], each["help"].split(" In Unity")[0]) for each in self.diagnostics()], [
            ("error", "dangling-link", "did you mean `chest`?"),
            ("error", "argument-count", "give that parameter a default, or start the node from C#"),
            ("error", "dangling-link", "in Unity, select the object, and pick its Graph again"),
            ("error", "dangling-link", "in Unity, select the object, and pick its Play On Start again")])

    def test_a_runner_of_a_bundle_that_was_built_by_hand_gets_only_a_warning(self):
        self.scene(runner("gone", story=OTHER))
        self.assertEqual(self.said(), ["warning dangling-link: the object `Dialogue` in `Cellar.unity` plays `gone`, but the "
                                       "story has no graph or node of that name"])
        self.plotc("check")

    def test_a_copied_scene_shares_its_keys(self):
        self.scene(chest(key="one"), chest(key="two", file_id=10))
        self.scene(chest(key="two", name="Twin"), name="Copy")
        self.assertEqual(self.said(), ["warning override-duplicate: the object `Twin` in `Copy.unity` has the key of `Chest` in "
                                       "`Cellar.unity`, so what is done at one is done at both"])

    def test_each_story_is_a_project_of_its_own_and_a_component_is_held_to_its_own(self):
        self.write_asset("Barks/Barks.plotstory", "", OTHER)
        self.write("Assets/Barks/chest.dlg", "== open\nCreak.\n== gone\nNobody comes here.\n")
        self.write("Assets/Barks/plotc.toml", '[rules]\nunreachable-node = "off"\n')
        through_runner = chest(override("coins", 1, 1), story=ref(0), runner=ref(10), name="Second", file_id=20)
        self.scene(chest(override("coins", 1, 1)), runner("chest", story=OTHER, file_id=10), through_runner)
        self.assertEqual(self.said(), ["error override-target: the object `Second` in `Cellar.unity` cannot override `coins`: "
                                       "`chest` has no param named `coins`"])
        self.scene(chest(story=ref(0)))
        self.assertEqual(self.plotc("check").err, "no problems in 2 files of 2 projects and 0 components; 1 component could not "
                                                  "be checked, and `-v` says why\n")
        self.assertIn("no .plotstory file says which is this one's", self.plotc("check", "-v").err)
        self.assertIn("several stories here: `Assets/Barks` and `Assets/Story`", self.plotc("play", status=2).err)
        self.assertEqual(self.plotc("fmt").err.count("chest.dlg"), 2)

    def test_nothing_is_said_of_a_story_that_was_not_read(self):
        self.write("Assets/Levels/bark.dlg", "== s\nHo.\n")
        self.scene(chest(), chest(story=ref(0), file_id=10), name="Levels/One")
        self.assertIn("2 components could not be checked", self.plotc("check", "Assets/Levels").err)

    def test_a_story_outside_the_unity_project(self):
        for path in (self.dir / "Assets/Story").iterdir():
            path.unlink()
        self.write("story/chest.dlg", SCRIPT.replace("1..500", "1..500 = 5"))
        self.scene(chest(override("coins", 3, 1), story=ref(0)))
        self.assertEqual([rule for _, _, rule in self.findings()], ["override-type"])


class DrivenObjects(SceneTest):
    LAYER = {"Idle": None, "Air": {"Rise": None, "Fall": ref(77)}}
    PATHS = ["Base", "Base.Idle", "Base.Air", "Base.Air.Rise", "Base.Air.Fall"]

    def lamp(self, *paths, layer=LAYER, known=PATHS, **more):
        self.write_asset("Hero.controller", controller({"Base": layer}, more=blend_tree(77, ref(78)) + document(
            74, 78, "AnimationClip", {"m_Name": "Flail"})), HERO)
        rows = [[{"path": path, "hash": state_hash(path) if path else 0} for path in some] for some in (paths, known)]
        fields = {"animator": ref(7), "layer": 0, "states": rows[0], "knownStates": rows[1], **more}
        self.scene(document(95, 7, "Animator", {"m_Controller": ref(9100000, HERO)}),
                   on_object("Lamp", "StateDrivenObject", fields))
        subject = "warning stale-state: the state-driven object `Lamp` in `Cellar.unity` "
        return [each.removeprefix(subject) for each in self.said()]

    def test_live_states_and_machines_are_clean(self):
        self.assertEqual(self.lamp("Base.Air", "Base.Idle", ""), [])
        self.assertEqual(self.plotc("check").err, "no problems in 1 component\n")

    def test_a_state_that_is_gone_is_named_by_its_path(self):
        self.assertEqual(self.lamp("Base.Idel"),
                         ["waits for the state `Base.Idel`, which the layer `Base` of `Hero.controller` does not have"])
        self.assertIn("did you mean `Base.Idle`?", self.diagnostics()[0]["help"])
        self.assertEqual(self.lamp(states=[{"path": "Base.Idle", "hash": state_hash("Base.Air")}]),
                         ["waits for the state `Base.Idle` under the hash of another"])

    def test_a_state_that_is_new_matters_only_under_a_listed_machine(self):
        grown = {"Idle": None, "Sit": None, "Air": {"Rise": None, "Fall": None, "Glide": None}}
        self.assertEqual(self.lamp("Base.Idle", layer=grown), [])
        self.assertEqual(self.lamp("Base.Air", layer=grown),
                         ["does not know of `Base.Air.Glide`, so the row of its machine does not apply there"])

    def test_a_layer_or_an_animator_that_is_gone(self):
        self.assertEqual(self.lamp("Base.Idle", animator=ref(0)), ["has no Animator to follow, so it never changes"])
        self.write("Assets/Wiring.cs", "class Wiring { void Wire(StateDrivenObject lamp) { lamp.animator = Find(); } }")
        self.assertEqual(self.said(), [])
        self.lamp("Base.Idle")
        scene = self.dir / "Assets/Cellar.unity"
        scene.write_text(scene.read_text().replace("layer: 0", "layer: 1"))
        self.assertIn("follows a layer that is gone", self.said()[0])


if __name__ == "__main__":
    main()
