"""Dialogue assets: recognising their fields, checking them where they are, and importing them."""

import random

from support import SANITIZED, STARTS_SLOWLY, PlotcTest, main
from unity_files import HEADER, Raw, asset, condition, node, ref, script_object

TALK = [
    node("g1", "Who goes there?", ["g2", "g3"], rect={"x": 10, "y": -2.5, "width": 200, "height": 100}),
    node("g2", "A friend.", ["g4"], 1),
    node("g3", "Nobody at all.", ["g4"], 1),
    node("g4", "Then pass on."),
]
PLAYED = ["Npc: Who goes there?", ["Player: A friend.", "Player: Nobody at all."], "Npc: Then pass on."]
HOSTILE = [
    *("", " ", " pad ", "a\nb\r\n\n", "\tx\t", "{gold} }{", "a\\nb \\", "\\u{41}", "\\uD83D", "x #tag", "x #id:y", "#1"),
    *("a // b", "//c", "https://x.y///z", "Bob: hi", "名前：値", "(aside) x: y", "* star", "? what", "~ x = 1", "@Play: a"),
    *("-> END", "go -> start", "== node", "-", "[if x] y", "[once]", "[else]", '"quoted"', "it's", "null", "~", "😀 é"),
    *("\u00a0x\u00a0", "\u3000x", "\u200bx\u200d", "\u202eabc", "\x1b[31m\x07\x7f", "a\u2028b\x85c", "e\u0301", "\ufeff"),
    *("<<<<<<< HEAD", "=======", ">>>>>>> b", "<<jump x>>", "<color=#f00>x</color>", "// plotc: allow x", "a\0b"),
]


def with_speakers(values):
    return [{**one, "isPlayerSpeaking": values[one["isPlayerSpeaking"]]} for one in TALK]


class AssetTest(PlotcTest):
    def heard(self, *args):
        def say(line):
            return f"{line['speaker']}: {line['text']}"

        shown = {
            "line": say,
            "options": lambda event: [say(option) for option in event["options"]],
            "command": lambda event: (event["name"], *event["args"]),
        }
        return [shown[event["event"]](event) for event in self.events(*args) if event["event"] != "end"]

    def assert_plays(self, content, expected, *args):
        """Both where it is, and once imported."""
        self.write("Talk.asset", content)
        self.plotc("import", "Talk.asset", "-o", "out", "--force")
        self.assertEqual(self.heard("Talk.asset", "--choose", "1", *args), expected)
        self.assertEqual(self.heard("out/Talk.dlg", "--choose", "1", *args), expected)

    def script(self, name="out/Talk.dlg"):
        return (self.dir / name).read_text(encoding="utf-8")

    def marked(self, *args):
        """Each finding's rule, with the line that it points to."""
        return [(rule, self.script(file).split("\n")[line - 1].strip()) for file, line, rule in self.findings(*args)]


class FieldsTest(AssetTest):
    def test_each_spelling(self):
        for key in ("dialogueNodes", "m_nodes", "<Nodes>k__BackingField", "<Steps>k__BackingField"):
            self.assert_plays(asset(TALK, key), PLAYED)
        for field, spellings in {
            "isPlayerSpeaking": ["m_isPlayerSpeaking", "isPlayer", "<IsPlayerSpeaking>k__BackingField", "isPlayerLine"],
            "text": ["m_text", "_text"],
            "children": ["m_children", "childNodes", "nxt"],
            "rect": ["m_rect", "nodeRect", "rectPosition", "dialogueRect", "position", "pos", "frame"],
        }.items():
            for spelling in spellings:
                with self.subTest(spelling):
                    self.assert_plays(asset(TALK, rename={field: spelling}), PLAYED)
                    self.assertIn("== start #pos:10,-2.5\n", self.script())

    def test_speakers_as_numbers_and_names(self):
        for field in ("speaker", "speakerType", "isNpcSpeaking"):
            self.assert_plays(asset(with_speakers([1, 0]), rename={"isPlayerSpeaking": field}), PLAYED)
        for field, values, name in [
            ("speaker", [2, 0], "Npc2"),
            ("speaker", ["Old Tom", "Player"], "Old Tom"),
            ("speakerName", ["???", "Player"], "???"),
        ]:
            expected = [PLAYED[0].replace("Npc", name), PLAYED[1], PLAYED[2].replace("Npc", name)]
            self.assert_plays(asset(with_speakers(values), rename={"isPlayerSpeaking": field}), expected)
        for field in ("speakerName", "speaker"):
            named = [{field: "Ann" if one is TALK[0] else "", **one} for one in TALK]
            self.assert_plays(asset(named), ["Ann: Who goes there?", *PLAYED[1:]])

    def test_fields_are_found_by_shape(self):
        nodes = [{**one, "sonido": "beep", "etiquetas": ["a"], "parents": ["g1", "g2"]} for one in TALK]
        self.assert_plays(asset(nodes, "nodos", rename={"text": "frase", "children": "hijos", "m_Name": "clave"}), PLAYED)
        by_reference = [{**one, "children": [ref(99 + int(name[1])) for name in one["children"]]} for one in TALK]
        self.assert_plays(asset(by_reference), PLAYED)
        inline = [{"uniqueID" if key == "m_Name" else key: value for key, value in one.items()} for one in TALK]
        self.assert_plays(HEADER + script_object(11400000, "b", "Talk", {"nodes": inline}), PLAYED)

    def test_an_unknown_speaker_is_not_guessed(self):
        for spelling in (None, "heroe", "freezePlayer"):
            self.write("Talk.asset", asset(TALK, rename={"isPlayerSpeaking": spelling}))
            self.assertEqual(self.marked("Talk.asset"), [("unknown-speaker", "nodes:")])
            self.assertIn("cannot tell which field", self.plotc("import", "Talk.asset", "-o", "out", "--force").err)
            self.assertNotIn("* ", self.script())
        self.write("plotc.toml", '[unity]\nspeaker = "freezePlayer"\n')
        self.assertIn("which value", self.diagnostics("Talk.asset")[0]["message"])
        self.write("plotc.toml", '[unity]\nspeaker = ""\n')
        self.assertEqual(self.findings("Talk.asset"), [])

    def test_plotc_toml_names_fields(self):
        content = asset([{**one, "es": "Una frase corta"} for one in with_speakers([3, 7])], rename={"text": "en"})
        self.write("Talk.asset", content.replace("isPlayerSpeaking", "who"))
        self.assertIn("`en` and `es`", self.diagnostics("Talk.asset")[0]["message"])
        self.write("plotc.toml", '[project]\nsources = ["*.asset"]\n[unity]\ntext = "en"\nspeaker = "who"\nplayer = 7\n')
        self.assertEqual(self.heard(), ["Npc3: Who goes there?", PLAYED[1]])
        self.write("plotc.toml", '[project]\nsources = ["*.asset"]\n[unity]\nplayer = ["Ann"]\n')
        self.write("Talk.asset", asset(with_speakers(["Bob", "Ann"]), rename={"isPlayerSpeaking": "speaker"}))
        self.assertEqual(self.heard()[1], ["Ann: A friend.", "Ann: Nobody at all."])
        self.write("plotc.toml", '[unity]\nchilden = "x"\n')
        self.assertIn("did you mean `children`", self.plotc("check", status=2).err)

    def test_actions(self):
        event = {"m_PersistentCalls": {"m_Calls": [{"m_MethodName": "Ring", "m_Mode": 3, "m_Arguments": {"m_IntArgument": 4}}]}}
        for enter, leave, value, command in [
            ("onEnterAction", "onExitAction", "GiveQuest", ("GiveQuest",)),
            ("beginAction", "exitAction", 'open, "door"', ("Action", 'open, "door"')),
            ("onEnterAction", "onExitAction", "Play", ("Action", "Play")),
            ("m_onEnterEvents", "m_onExitEvents", ["Wave", ""], ("Wave",)),
            ("m_onEnterEvents", "m_onExitEvents", [{"action": "Pay", "parameters": [5, "x"]}], ("Pay", "5", "x")),
            ("m_onEnterEvents", "m_onExitEvents", event, ("Ring", "4")),
        ]:
            content = asset([node("a", "Hi", **{enter: value, leave: value})])
            self.assert_plays(content, [command, "Npc: Hi", command])

    def test_scalars_as_unity_folds_them(self):
        for written, text in [
            ("one\n    two", "one two"),
            ("'it''s\n\n    so\n\n'", "it's\nso\n"),
            ('"\\xE9\\_\\uD83D\\uDE00 \\\\uD83D\n    \\ x\\\'"', "é\u00a0😀 \\uD83D  x'"),
            ("\\uD83D é\u2028", "\\uD83D é\u2028"),
            ("null", "null"),
        ]:
            for ending in ("\n", "\r\n"):
                self.assert_plays(asset([node("a", Raw(written))]).replace("\n", ending), [f"Npc: {text}"])


class CheckTest(AssetTest):
    def test_findings_point_into_the_asset(self):
        nodes = [
            node("a", Raw("Привет 😀"), ["gone", "b", "stray", "gone"]),
            node("b", "", [], 1),
            node("gonf", "Lost", ["lost2"]),
            node("lost2", "Lost too", ["gonf"], 1),
            node("stray", "Not listed"),
        ]
        self.write("Talk.asset", asset(nodes, listed=[0, 1, 1, 2, 3]))
        self.assertEqual(
            [found for found in self.marked("Talk.asset") if found[0] != "no-exit"],
            [("dangling-link", "- gone"), ("dangling-link", "- stray"), ("dangling-link", "- gone")]
            + [("empty-text", "text:"), ("unreachable-node", "m_Name: gonf"), ("unreachable-node", "m_Name: lost2")],
        )
        self.plotc("build", "Talk.asset", "-o", "a.plotb", status=1)
        self.assertIn("3 dangling links", self.plotc("import", "Talk.asset", "-o", "out").err)
        self.assertEqual([rule for _, _, rule in self.findings("out")].count("dangling-link"), 3)
        self.assertIn("Not listed", self.script())

    def test_a_deleted_node_that_is_still_listed_is_a_dangling_link(self):
        def without(gone):
            ids = [-9, -4, 20000000, 30000000]
            objects = {key: script_object(key, "a", "", one) for key, one in zip(ids, TALK) if key != gone}
            objects[11400000] = script_object(11400000, "b", "Talk", {"nodes": [ref(key) for key in ids]})
            self.write("Talk.asset", HEADER + "".join(objects[key] for key in sorted(objects)))
            return self.marked("Talk.asset")

        self.assertEqual(without(-4), [("dangling-link", "- g2")])
        self.assertEqual(without(-9), [("syntax", "- {fileID: -9}")])
        self.assertEqual(without(30000000), [("syntax", "- {fileID: 30000000}")])

    def test_a_node_with_no_id_and_no_words_is_described(self):
        self.write("Talk.asset", asset([node("a", "Hi"), node("", "")]))
        messages = [found["message"] for found in self.diagnostics("Talk.asset")]
        self.assertEqual(messages, ["no path leads to a node with no id", "a node with no id has no words"])

    def test_a_dialogue_with_no_nodes(self):
        self.write("Talk.asset", HEADER + script_object(11400000, "b", "Talk", {"nodes": [ref(0)]}))
        self.assertEqual(self.marked("Talk.asset"), [("empty-node", "nodes:")])

    def test_alternation_and_loops(self):
        self.write("Talk.asset", asset([node("a", "One", ["b"]), node("b", "Two", ["c"]), node("c", "Three", ["a"], 1)]))
        found = self.marked("Talk.asset", "--alternation", "strict")
        self.assertEqual(found, [("no-exit", "m_Name: a"), ("speaker-alternation", "text: Two")])
        self.assertEqual(self.diagnostics("Talk.asset", "--alternation", "strict")[1]["notes"][0]["line"], 9)

    def test_a_project_of_copies_scripts_and_other_assets(self):
        more = {"onExitAction": "Bow", "speakerName": "Ann", "condition": condition([("Has", ["x"], 0)])}
        nodes = [{**one, **more} for one in TALK]
        for folder in ("a", "b"):
            self.write(f"Assets/{folder}/Talk.asset", asset(nodes))
        self.write("Assets/Settings.asset", HEADER + script_object(11400000, "c", "Settings", {"volume": 3}))
        self.write("Assets/Skills.asset", asset([{"m_Name": "s", "description": "Hit hard", "children": ["s"]}]))
        self.write("Assets/Light.asset", b"\0\0\0\x9c" * 30)
        self.write("Assets/main.dlg", "npc Ann\ncommand Bow()\n== start\nHi #id:g1\n@Play: Talk\n-> b_Talk\n")
        self.write("plotc.toml", '[project]\nsources = ["Assets/**"]\n')
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.findings("Assets/Settings.asset"), [])
        self.assertIn("Light.asset", self.plotc("build", "-o", "a.plotb").err)
        self.assertEqual(self.heard("a.plotb", "--set", "Has=false").count("Ann: Who goes there?"), 2)
        self.write("plotc.toml", "")
        self.assertEqual([rule for _, _, rule in self.findings()].count("dangling-link"), 2)
        self.assertIn("not a dialogue asset", self.plotc("check", "Assets/Settings.asset", status=2).err)

    def test_damage_is_named_once(self):
        whole = asset(TALK)
        line = "  text: A friend.\n"
        for cause, content in [
            ("binary", b"\0\0\0\x9c\0\0\x10\0\0\0\0\x11" + bytes(range(256))),
            ("Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
            ("truncated", whole[: whole.rindex("--- ")]),
            ("truncated", whole[: whole.index("--- !u!114 &11400000")]),
            ("truncated", whole[: whole.rindex("pass on")]),
            ("truncated", whole[: whole.rindex("  text")]),
            ("merge conflict", whole.replace(line, f"<<<<<<< HEAD\n{line}=======\n  text: x\n>>>>>>> b\n")),
            ("`text` twice", whole.replace(line, line * 2)),
            ("no header", whole.replace("--- !u!114 &101\n", "")),
            ("two nodes have the id", asset(TALK + [node("g4", "Copy")], listed=[0, 1, 2, 4, 3])),
        ]:
            with self.subTest(cause):
                self.write("Talk.asset", content)
                self.write("plotc.toml", "" if cause in ("binary", "Git LFS") else '[project]\nsources = ["**"]\n')
                (found,) = [one for one in self.diagnostics("Talk.asset") if one["severity"] == "error"]
                self.assertIn(cause, found["message"])
                if cause != "two nodes have the id":
                    self.assertIn(cause, self.plotc("import", "Talk.asset", "-o", "out", status=2).err)
                    self.assertFalse((self.dir / "out").exists())

    def test_a_cut_between_lines_is_named(self):
        rect = {"x": 1, "y": 2, "width": 3}
        whole = HEADER + script_object(-5, "a", "", node("a", "Hi", ["b"], rect=rect))
        whole += script_object(11400000, "b", "Talk", {"nodes": [ref(-5), ref(20000000)]})
        whole += script_object(20000000, "c", "", node("b", "Ho", [], 1, rect=rect))
        for end in (whole.index("  text"), whole.index("  nodes"), whole.rindex("    x:"), whole.rindex("    width")):
            self.write("Talk.asset", whole[:end])
            (found,) = self.diagnostics("Talk.asset")
            self.assertIn("truncated", found["message"])

    def test_no_cut_crashes(self):
        whole = asset(TALK)
        last = whole.rindex("[]")
        for end in [*range(0, last, 97 if STARTS_SLOWLY else 13), whole.rindex("\n", 0, last) + 1]:
            self.write("Talk.asset", whole[:end])
            self.assertIn(self.plotc("check", "Talk.asset", status=None).returncode, (1, 2), whole[:end])


class ImportTest(AssetTest):
    def test_the_script_is_nested_and_names_what_is_lost(self):
        nodes = [{**one, "portrait": ref(5, "c" * 32)} for one in TALK]
        guard = condition([("Has", ["key"], 1), ("Rich", [], 0)], [("Rich", [], 0)])
        nodes[1].update(children=["g5"], rect={"x": 1, "y": 2}, condition=guard)
        self.write("Talk.asset", asset(nodes + [node("g5", "Prove it.", ["g4"], onExitAction="Bow")]))
        self.assertIn("not carried over: `portrait`", self.plotc("import", "Talk.asset", "-o", "out").err)
        self.assertEqual(
            self.script().splitlines(),
            [
                "// Imported from Talk.asset.",
                "// Not carried over: portrait.",
                "function Has(value: string): bool",
                "function Rich(): bool",
                "command Bow()",
                "",
                "== start #pos:10,-2.5",
                "Npc: Who goes there?  #id:g1",
                '* [if (not Has("key") or Rich()) and Rich()] Player: A friend.  #id:g2 #pos:1,2',
                "    Npc: Prove it.  #id:g5",
                "    @Bow",
                "    -> then_pass_on",
                "* Player: Nobody at all.  #id:g3",
                "    -> then_pass_on",
                "",
                "== then_pass_on",
                "Npc: Then pass on.  #id:g4",
            ],
        )

    def test_nothing_is_overwritten_unasked(self):
        self.write("A.asset", asset(TALK))
        self.write("Talk.asset", asset(TALK))
        self.write("out/Talk.dlg", "mine")
        self.assertIn("--force", self.plotc("import", "A.asset", "Talk.asset", "-o", "out", status=2).err)
        self.assertEqual([path.name for path in (self.dir / "out").iterdir()], ["Talk.dlg"])
        self.assertEqual(self.script(), "mine")

    def test_imports_fit_together_at_once_or_in_turn(self):
        names = ["a/Talk.asset", "b/Talk.asset", "b/Other one.asset"]
        for count, name in enumerate(names):
            more = {"onExitAction": "Bow", "condition": condition([("Has", ["x"] * count, 0)])}
            self.write(name, asset([{**one, **more} for one in TALK]))
        for _ in range(2):
            self.plotc("import", "a", "b", "-o", "out", "--force")
            self.assertEqual(self.findings("out"), [])
            self.assertEqual(len(list((self.dir / "out").iterdir())), 4)
        for name in (names[0], names[2]):
            self.plotc("import", name, "-o", "turns")
        self.assertEqual(self.findings("turns"), [])

    def test_text_is_exact(self):
        count = len(HOSTILE)
        chain = [node(f"n{i}", text, [f"n{i + 1}"] * (i + 1 < count)) for i, text in enumerate(HOSTILE)]
        self.assert_plays(asset(chain), [f"Npc: {text}" for text in HOSTILE])
        self.assertEqual({rule for _, _, rule in self.findings("out")}, {"empty-text"})
        self.assert_plays(asset(chain, rename={"isPlayerSpeaking": None}), [f"None: {text}" for text in HOSTILE])
        options = [node(f"n{i}", text, [], 1, onExitAction=[{"name": "Say", "p": text}]) for i, text in enumerate(HOSTILE)]
        menu = asset([node("r", "Pick", [one["m_Name"] for one in options])] + options)
        self.assert_plays(menu, ["Npc: Pick", [f"Player: {text}" for text in HOSTILE], ("Say", "")])
        self.assertEqual({rule for _, _, rule in self.findings("out")}, {"empty-text"})
        shared = [{**one, "children": one["children"] * 2, "speakerName": one["text"]} for one in chain]
        self.write("Talk.asset", asset([{**one, "onExitAction": [{"name": "Say", "p": one["text"]}]} for one in shared]))
        events = self.events("Talk.asset")
        self.assertEqual([event["text"] for event in events if "text" in event], HOSTILE)
        self.assertEqual([event["args"][0] for event in events if "args" in event], HOSTILE)

    def test_a_long_dialogue_needs_no_deep_nesting(self):
        count = 400 if SANITIZED else 4000
        self.write("Talk.asset", asset([node(f"n{i}", "Go on", [f"n{i + 1}"] * (i + 1 < count), i % 2) for i in range(count)]))
        self.assertEqual(len(self.heard("Talk.asset", "--choose", ",".join("1" * (count // 2)))), count)

    def test_random_assets_play_as_their_trees_do(self):
        dice = random.Random(4)
        for round_number in range(15 if STARTS_SLOWLY else 60):
            nodes = random_nodes(dice)
            self.write("Talk.asset", asset(list(nodes.values())))
            self.plotc("import", "Talk.asset", "-o", "out", "--force")
            answers = {name: dice.random() < 0.6 for name in ("A", "B") if f"function {name}(" in self.script()}
            args = [word for name, value in answers.items() for word in ("--set", f"{name}={str(value).lower()}")]
            args += ["--seed", round_number, "--choose"]
            choices = []
            events = self.events("out", *args[:-1])
            while events[-1]["event"] == "options" and len(choices) < 6:
                choices.append(dice.randrange(len(events[-1]["options"])))
                events = self.events("out", *args, ",".join(str(choice + 1) for choice in choices))
            self.assert_walk(nodes, answers, choices, events)
            self.assertEqual((events, choices), ([], []), "the walk accounts for every event and choice")

    def assert_walk(self, nodes, answers, choices, events):
        """Steps through the asset as a game does, taking each random pick from the transcript."""

        def holds(one):
            groups = one["condition"]["and"]
            return all(any(answers[t["predicate"]] != bool(t["negate"]) for t in group["or"]) for group in groups)

        def expect(kind, key, value):
            self.assertEqual((events[0]["event"], events.pop(0).get(key)), (kind, value), self.script())

        current, is_chosen = nodes["n0"], False
        while True:
            if current["onEnterAction"]:
                expect("command", "name", current["onEnterAction"])
            if not is_chosen:
                expect("line", "id", current["m_Name"])
            if current["onExitAction"]:
                expect("command", "name", current["onExitAction"])
            children = [nodes[name] for name in current["children"] if holds(nodes[name])]
            menu = [child for child in children if child["isPlayerSpeaking"]]
            is_chosen = bool(menu)
            if menu:
                self.assertEqual([option["id"] for option in events.pop(0)["options"]], [one["m_Name"] for one in menu])
                if not choices:
                    return
                current = menu[choices.pop(0)]
            elif children:
                current = nodes[next(event["id"] for event in events if event["event"] == "line")]
                self.assertIn(current, children)
            else:
                expect("end", "id", None)
                return


def random_nodes(dice):
    """Links go back only from the player, so that every loop waits at a menu."""
    count = dice.randint(2, 14)
    nodes = {}
    for i in range(count):
        player = int(i > 0 and dice.random() < 0.5)
        targets = [dice.randint(i + 1, min(i + 4, count - 1)) for _ in range(dice.randint(1, 3)) if i + 1 < count]
        targets += [dice.randrange(count)] if player and dice.random() < 0.3 else []
        groups = [
            [(dice.choice("AB"), [], dice.randint(0, 1)) for _ in range(dice.randint(1, 2))]
            for _ in range(dice.choice([0, 0, 0, 1, 2]))
        ]
        actions = {key: dice.choice(["", "", f"{key}{i}"]) for key in ("onEnterAction", "onExitAction")}
        children = [f"n{target}" for target in dict.fromkeys(targets)]
        nodes[f"n{i}"] = node(f"n{i}", "Some words", children, player, condition=condition(*groups), **actions)
    return nodes


if __name__ == "__main__":
    main()
