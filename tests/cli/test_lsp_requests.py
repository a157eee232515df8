"""Each request of `plotc lsp`, as the protocol carries it. tests/unit holds lib/ide and lib/edit to their details."""

import random
import shutil

from editors import RICH, EditorTest, encoded
from support import ROOT, UnityProjectTest, main

GAME = """// Minds the gate.
npc Guard
// In *coins*.
var gold: int 0..99 = 12
command Öffnen(tür: string, seconds: float = 1)
"""
GATE = """== start
Guard: 😀 You have {gold} coins.
* [if gold >= 10] Pay
    ~ gold -= 10
    @Öffnen: "😀", 2
    -> inside
* Leave

== inside
You are in.
"""
TEST = "test paying\n    choose Pay\n    expect gold == 2\n"


class StoryTest(EditorTest):
    def open_story(self, capabilities=RICH, **options):
        self.write("game.dlg", GAME)
        self.write("gate.dlg", GATE.replace("\n", "\r\n"))
        self.write("gate.playtest", TEST)
        editor = self.start(capabilities, verifyOnSave=False, **options)
        editor.open("gate.dlg")
        return editor


class Typing(StoryTest):
    def test_the_line_as_it_is_now_is_answered_before_it_is_compiled(self):
        editor = self.open_story()
        editor.settle()
        editor.seen.clear()
        change = editor.change("gate.dlg", "You have", "Yes 😀 {go} you have")
        editor.write(change + encoded(id="c", method="textDocument/completion", params=editor.at("gate.dlg", "{go^}"))
                     + encoded(id="h", method="textDocument/hover", params=editor.at("gate.dlg", "{g^old}")))
        offered, hover = editor.reply_to("c")["result"], editor.reply_to("h")["result"]
        self.assertEqual(editor.said("textDocument/publishDiagnostics"), [])
        edit = offered["items"][0]["textEdit"]
        self.assertEqual((edit["newText"], editor.marked("gate.dlg", edit["insert"])), ("gold", "go"))
        self.assertTrue(offered["isIncomplete"])
        self.assertEqual((hover["contents"]["kind"], editor.marked("gate.dlg", hover["range"])), ("markdown", "gold"))
        self.assertIn("In \\*coins\\*", hover["contents"]["value"])
        self.assertIsNone(editor.request("textDocument/hover", editor.at("gate.dlg", "Ye^s")))

    def test_an_editor_gets_only_the_forms_that_it_knows(self):
        answers = []
        for capabilities in (RICH, {}):
            editor = self.open_story(capabilities)
            hover = editor.request("textDocument/hover", editor.at("gate.dlg", "Gu^ard"))
            self.assertIn("Minds the gate", hover["contents"]["value"])
            help_ = editor.request("textDocument/signatureHelp", editor.at("gate.dlg", '", ^2'))
            (signature,) = help_["signatures"]
            label = signature["parameters"][help_["activeParameter"]]["label"]
            self.assertEqual(signature["label"][slice(*label)] if capabilities else label, "seconds: float = 1")
            editor.replace("gate.dlg", "You are in.", "@Öf")
            item = editor.request("textDocument/completion", editor.at("gate.dlg", "\n@Öf^"))["items"][0]
            answers.append((hover["contents"]["kind"], item["insertTextFormat"], "${1:" in item["textEdit"]["newText"],
                            "range" in item["textEdit"]))
        self.assertEqual(answers, [("markdown", 2, True, False), ("plaintext", 1, False, True)])


class Reading(StoryTest):
    def test_a_name_leads_to_its_declaration_and_its_uses(self):
        editor = self.open_story()
        gold = editor.at("gate.dlg", "{go^ld}")
        (link,) = editor.request("textDocument/definition", gold)
        self.assertEqual(link["targetUri"], editor.uri("game.dlg"))
        self.assertEqual(editor.marked("game.dlg", link["targetSelectionRange"]), "gold")
        for declaration, first in ((True, ["game.dlg"]), (False, [])):
            uses = editor.request("textDocument/references", gold | {"context": {"includeDeclaration": declaration}})
            self.assertEqual([editor.name(use["uri"]) for use in uses], first + ["gate.dlg"] * 3 + ["gate.playtest"])
            self.assertEqual({editor.marked(editor.name(use["uri"]), use["range"]) for use in uses}, {"gold"})
        marks = editor.request("textDocument/documentHighlight", gold)
        self.assertEqual([(mark["range"]["start"]["line"], mark["kind"]) for mark in marks], [(1, 2), (2, 2), (3, 3)])
        self.assertIsNone(editor.request("textDocument/definition", gold | editor.about("missing.dlg")))

    def test_a_file_is_outlined_folded_coloured_and_hinted(self):
        editor = self.open_story()
        gate = editor.about("gate.dlg")
        outline = editor.request("textDocument/documentSymbol", gate)
        self.assertEqual([(node["name"], len(node["children"])) for node in outline], [("start", 2), ("inside", 0)])
        (found,) = editor.request("workspace/symbol", {"query": "insd"})
        self.assertEqual(editor.marked("gate.dlg", found["location"]["range"]), "inside")
        self.assertIn({"startLine": 2, "endLine": 5}, editor.request("textDocument/foldingRange", gate))
        data = editor.request("textDocument/semanticTokens/full", gate)["data"]
        line, column, tokens = 0, 0, []
        for down, right, length, kind, _ in zip(*[iter(data)] * 5):
            line, column = line + down, right if down else column + right
            where = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            tokens.append((editor.marked("gate.dlg", where), editor.can["semanticTokensProvider"]["legend"]["tokenTypes"][kind]))
        self.assertEqual(tokens.count(("gold", "variable")), 3)
        self.assertIn(("2", "number"), tokens)
        lines = gate | {"range": {"start": {"line": 4, "character": 0}, "end": {"line": 5, "character": 0}}}
        self.assertEqual(editor.request("textDocument/semanticTokens/range", lines)["data"][0], 4)
        hint = editor.request("textDocument/inlayHint", lines)[-1]
        self.assertEqual((hint["label"], hint["position"]), ("seconds:", editor.at("gate.dlg", '", ^2')["position"]))

    def test_what_is_listed_as_runnable_runs(self):
        editor = self.open_story()
        (test,) = editor.request("plotc/runnables", {})
        self.assertEqual((test["kind"], test["name"], test["uri"]), ("test", "paying", editor.uri("gate.playtest")))
        self.plotc("test", *test["paths"], "--filter", test["name"])
        node = editor.request("plotc/runnables", editor.about("gate.dlg"))[-1]
        self.assertIn("You are in.", self.plotc("play", *node["paths"], "--start", node["link"]).out)


class Changing(StoryTest):
    def actions(self, editor, name, place, only):
        position = editor.at(name, place)["position"]
        params = editor.about(name, range={"start": position, "end": position}, context={"diagnostics": [], "only": [only]})
        return editor.request("textDocument/codeAction", params)

    def test_fixes_and_formatting_are_of_the_latest_text(self):
        editor = self.open_story()
        editor.replace("gate.dlg", "-> inside", "->    insid")
        fix = self.actions(editor, "gate.dlg", "^->    insid", "quickfix")[0]
        self.assertEqual([found["code"] for found in fix["diagnostics"]], ["dangling-link"])
        editor.apply(fix["edit"])
        edits = editor.request("textDocument/formatting", editor.about("gate.dlg", options={"tabSize": 2, "insertSpaces": True}))
        self.assertEqual(editor.edited("gate.dlg", edits), GATE.replace("\n", "\r\n"))
        editor.open("plotc.toml", "[rules]\nunusd-allow = \"off\"\n")
        (fix,) = self.actions(editor, "plotc.toml", "unu^sd", "quickfix")
        self.assertIn("unused-allow =", editor.edited("plotc.toml", fix["edit"]["documentChanges"][0]["edits"]))

    def test_a_rename_reaches_files_that_are_closed_or_were_just_changed_outside(self):
        for capabilities in (RICH, {}):
            editor = self.open_story(capabilities)
            gold = editor.at("gate.dlg", "{go^ld}")
            self.assertEqual(editor.marked("gate.dlg", editor.request("textDocument/prepareRename", gold)["range"]), "gold")
            refusal = editor.reply_to(editor.ask("textDocument/rename", gold | {"newName": "two words"}))["error"]
            self.assertEqual(refusal["code"], -32803)
            self.write("gate.playtest", "\ufeff// 😀\n" + TEST)
            editor.apply(editor.request("textDocument/rename", gold | {"newName": "münzen"}))
            self.assertIn("expect münzen == 2", editor.text("gate.playtest"))
            self.assertIn("#was:gold", editor.text("game.dlg"))
            self.assertEqual(editor.findings(), [])
        self.plotc("test")

    def test_the_writer_is_told_what_the_game_must_change(self):
        editor = self.open_story()
        editor.request("textDocument/rename", editor.at("gate.dlg", "@Öf^fnen", newName="Open"))
        (message,) = editor.said("window/showMessage")
        self.assertIn("Öffnen", message["message"])

    def test_a_node_is_moved_to_a_new_file(self):
        editor = self.open_story()
        self.assertEqual(self.actions(editor, "gate.dlg", "You ^are", "refactor"), [])
        moves = self.actions(editor, "gate.dlg", "== in^side", "refactor")
        self.assertEqual([move["title"] for move in moves],
                         ["Move `inside` to game.dlg", "Move `inside` to a new file, inside.dlg"])
        self.assertIsNone(editor.request("workspace/executeCommand", moves[-1]["command"]))
        editor.apply(editor.said("workspace/applyEdit")[0]["edit"])
        self.assertIn("You are in.", editor.text("inside.dlg"))
        self.assertNotIn("You are in.", editor.text("gate.dlg"))
        self.assertEqual(editor.findings(), [])


class Haste(EditorTest):
    METHODS = ("completion hover signatureHelp definition references documentHighlight documentSymbol foldingRange inlayHint "
               "semanticTokens/full semanticTokens/range formatting codeAction prepareRename rename").split()

    def test_each_request_gets_one_answer_however_edits_saves_and_cancels_fall(self):
        for sample, arguments in (("lighthouse", ()), ("yarn", ("--jobs", "1"))):
            dice = random.Random(1)
            shutil.copytree(ROOT / "samples" / sample, self.dir / sample)
            names = sorted(f"{sample}/{path.relative_to(self.dir / sample)}" for path in (self.dir / sample).rglob("*")
                           if path.suffix in (".dlg", ".plot", ".yarn", ".playtest"))
            editor = self.start(RICH, folders=(sample,), arguments=arguments)
            for name in names:
                editor.open(name)
            for _ in range(80):
                name = dice.choice(names)
                text = editor.text(name)
                offset = dice.randrange(len(text))
                if dice.random() < 0.3:
                    editor.replace(name, text[offset:offset + 9], text[offset:offset + 8] + dice.choice(["", "😀", "\r", "{"]))
                if dice.random() < 0.1:
                    editor.save(name)
                position = editor.position(editor.text(name), offset)
                params = editor.about(name, position=position, range={"start": position, "end": position}, newName="other")
                number = editor.ask("textDocument/" + dice.choice(self.METHODS), params)
                if dice.random() < 0.1:
                    editor.notify("$/cancelRequest", {"id": number})
                if dice.random() < 0.3:
                    editor.reply_to(number)
            editor.notify("workspace/didChangeConfiguration", {"settings": {"plotc": {"verifyOnSave": False}}})
            editor.replace(names[0], "", "")
            for name in names:
                editor.save(name)
            checked = sorted(self.findings(sample))
            self.assertEqual([found for found in editor.findings() if found in checked], checked)
            replies = [message for message in editor.seen if "method" not in message]
            self.assertEqual(sorted(reply["id"] for reply in replies), list(range(1, editor.last_id + 1)))
            self.assertLessEqual({reply["error"]["code"] for reply in replies if "error" in reply}, {-32800, -32801, -32803})


class Yarn(EditorTest, UnityProjectTest):
    def test_it_leads_into_the_game_and_leaves_to_another_extension_what_it_is_told_to(self):
        self.write("Assets/Game.cs", 'class Game {\n    [YarnCommand("wave")] static void Wave() { }\n}\n')
        self.write("Assets/a.yarn", "title: Start\n---\n<<wave>>\n<<bow>>\n<<jump Gone>>\n===\n")
        editor = self.start(yarn={"off": ["hover", "semanticTokens", "compileErrors"]})
        editor.open("Assets/a.yarn")
        wave = editor.at("Assets/a.yarn", "wa^ve")
        (place,) = editor.request("textDocument/definition", wave)
        self.assertEqual((place["uri"], place["range"]["start"]["line"]), (editor.uri("Assets/Game.cs"), 1))
        self.assertIsNone(editor.request("textDocument/hover", wave))
        self.assertIsNone(editor.request("textDocument/semanticTokens/full", wave))
        self.assertEqual(editor.findings(), [("Assets/a.yarn", 4, "game-command")])
        editor.notify("workspace/didChangeConfiguration", {"settings": {"plotc": {"yarn": {"off": []}}}})
        self.assertIn("wave", editor.request("textDocument/hover", wave)["contents"]["value"])
        self.assertEqual(editor.findings(), sorted(self.findings()))


if __name__ == "__main__":
    main()
