"""Dialogue assets whose fields are packed lists, references to objects, or [SerializeReference] values."""

from support import main
from test_unity_assets import PLAYED, TALK, AssetTest
from unity_files import HEADER, asset, condition, node, ref, script_object


class ShapesTest(AssetTest):
    def test_lists_of_numbers_are_unpacked(self):
        content = asset([node("a", "Hi", onEnterActions="020000000a010000", onExitAction="10000000")])
        self.assert_plays(content, [("Action", "2"), ("Action", "266"), "Npc: Hi", ("Action", "10000000")])
        links = ["0200000003000000", "04000000", "04000000", ""]
        nodes = [
            {"id": i + 1, "isPlayer": one["isPlayerSpeaking"], "text": one["text"], "children": links[i]}
            for i, one in enumerate(TALK)
        ]
        self.assert_plays(HEADER + script_object(11400000, "b", "Talk", {"nodes": nodes}), PLAYED)

    def test_actions_and_tests_that_are_objects(self):
        events = [ref(7), ref(0), ref(11400000, "e" * 32)]
        content = asset([node("a", "Hi", m_onExitEvents=events)]) + script_object(7, "c", "Shout", {"text": "Oi"})
        self.assert_plays(content, ["Npc: Hi", ("Shout", "Oi"), ("Action", "e" * 32)])
        self.assertNotIn("never played", self.script())
        guard = condition([(ref(11400000, "c" * 32), [], 1), ("Has", [ref(11400000, "d" * 32)], 0)])
        self.write("Talk.asset", asset([TALK[0], {**TALK[1], "condition": guard}, *TALK[2:]]))
        self.plotc("import", "Talk.asset", "-o", "out", "--force")
        self.assertIn(f'[if not Condition("{"c" * 32}") or Has("{"d" * 32}")]', self.script())

    def test_values_kept_by_serialize_reference(self):
        def row(rid, kind, data):
            return {"rid": rid, "type": {"class": kind, "ns": "Game"}, "data": data}

        rows = [
            row(1, "Line", {"isPlayer": 0, "text": "Hi", "children": [{"rid": 2}], "onEnter": [{"rid": 3}, {"rid": -2}]}),
            row(2, "Line", {"isPlayer": 1, "text": "Bye", "children": [], "onEnter": []}),
            row(3, "GiveGold", {"amount": 5}),
            row(-2, "", ""),
        ]
        fields = {"nodes": [{"rid": 1}, {"rid": 2}], "references": {"version": 2, "RefIds": rows}}
        self.assert_plays(HEADER + script_object(11400000, "b", "Talk", fields), [("GiveGold", "5"), "Npc: Hi", ["Player: Bye"]])
        self.assertNotIn("Not carried over", self.script())

    def test_settings_are_not_taken_for_actions_or_tests(self):
        more = {"hasEnterAction": 1, "onEnterActionDelay": 2, "onEnterAction": "Bow", "condition": 0}
        content = asset([node("a", "Hi", ["b"]), node("b", "Ho", **more)])
        self.assert_plays(content, ["Npc: Hi", ("Bow",), "Npc: Ho"])


if __name__ == "__main__":
    main()
