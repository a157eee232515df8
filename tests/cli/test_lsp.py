"""The protocol of `plotc lsp`: its lifecycle, bad messages and positions."""

import json

from editors import RICH, EditorTest, encoded, framed
from support import PLOTC, main

BROKEN = "== start\nHello.\n-> nowhere\n"


class Lifecycle(EditorTest):
    def test_each_stage_refuses_what_belongs_to_another(self):
        editor = self.launch("--stdio")

        def code(method):
            return editor.reply_to(editor.ask(method, {}))["error"]["code"]

        editor.open("early.dlg", BROKEN)
        self.assertEqual(code("workspace/symbol"), -32002)
        editor.initialize()
        self.assertEqual(editor.findings(), [])
        self.assertEqual([code("initialize"), code("textDocument/moniker"), code("$/other")], [-32600, -32601, -32601])
        self.assertIsNone(editor.request("shutdown", None))
        self.assertEqual(code("workspace/symbol"), -32600)
        editor.notify("exit", None)
        self.assertEqual(editor.process.wait(120), 0)

    def test_to_leave_without_a_shutdown_gives_status_1(self):
        editor = self.launch()
        editor.initialize()
        editor.notify("exit", None)
        self.assertEqual(editor.process.wait(120), 1)
        self.plotc("lsp", status=1)

    def test_a_whole_session_in_a_file_is_answered_in_full(self):
        editor = self.launch()
        document = {"uri": editor.uri("a.dlg"), "languageId": "dlg", "version": 1, "text": BROKEN}
        self.write("session", encoded(id="é", method="initialize", params={"capabilities": {}})
                   + encoded(method="textDocument/didOpen", params={"textDocument": document})
                   + encoded(id=2, method="plotc/runnables", params={}) + encoded(id=3, method="shutdown")
                   + encoded(method="exit"))
        out = self.call("sh", "-c", '"$0" lsp < session', PLOTC).out
        messages = [json.loads(part.split("Content-Length: ")[0]) for part in out.split("\r\n\r\n")[1:]]
        self.assertEqual([one.get("id", one.get("method")) for one in messages], ["é", "textDocument/publishDiagnostics", 2, 3])


class BadMessages(EditorTest):
    def test_each_gets_its_error_and_the_server_goes_on(self):
        editor = self.start()
        editor.open("a.dlg", BROKEN)
        editor.settle()
        hover = {"id": "h", "method": "textDocument/hover"}
        large = 65 << 20
        for number, (data, answer) in enumerate([
            (framed(b"{"), (None, -32700)),
            (framed(b""), (None, -32700)),
            (framed(b"\xff\xfe{\x00"), (None, -32700)),
            (framed(b"[]"), (None, -32600)),
            (framed(b"[" * 20_000 + b"]" * 20_000), (None, -32600)),
            (framed(b'{"id": "v", "method": "shutdown"}'), ("v", -32600)),
            (encoded(id="m", method=7), ("m", -32600)),
            (encoded(id={}, method="shutdown"), (None, -32600)),
            (encoded(**hover), ("h", -32602)),
            (encoded(**hover, params=[1]), ("h", -32602)),
            (encoded(**hover, params=editor.about("a.dlg", position={"line": -1, "character": 0})), ("h", -32602)),
            (encoded(**hover, params=editor.about("a.dlg", position={"line": "1", "character": 0})), ("h", -32602)),
            (encoded(id="c", method="workspace/executeCommand", params={"command": "other"}), ("c", -32602)),
            (b"Content-Type: text/plain\r\n\r\n{}", (None, -32700)),
            (b"Content-Length: -2\r\n\r\n{}", (None, -32700)),
            (b"Content-Length: two\r\n\r\n{}", (None, -32700)),
            (b"x" * 10_000, (None, -32700)),
            (b"Content-Length: 9000\r\n\r\n{", (None, -32700)),
            (b"Content-Length: 99999999999999999999999\r\n\r\n", (None, -32600)),
            (b"Content-Length: %d\r\n\r\n" % large + b" " * large, (None, -32600)),
        ]):
            with self.subTest(number=number):
                editor.seen.clear()
                editor.write(data)
                self.assertEqual(editor.findings(), [("a.dlg", 3, "dangling-link")])
                self.assertEqual([(one["id"], one["error"]["code"]) for one in editor.seen if "error" in one], [answer])

    def test_a_bad_notification_changes_nothing_and_gets_no_answer(self):
        editor = self.start()
        editor.open("a.dlg", BROKEN)
        editor.notify("textDocument/didChange", editor.about("a.dlg", contentChanges=[{"text": ""}, {"text": 5}]))
        editor.notify("textDocument/didChange", editor.about("closed.dlg", contentChanges=[{"text": ""}]))
        editor.notify("textDocument/didOpen", None)
        editor.notify("$/cancelRequest", {"id": 99})
        editor.notify("something/new", {})
        editor.write(encoded(id=77, result=None))
        self.assertEqual(editor.findings(), [("a.dlg", 3, "dangling-link")])
        self.assertFalse([message for message in editor.seen if "error" in message])
        self.assertEqual(len(editor.said("window/logMessage")), 3)

    def test_half_a_surrogate_pair_keeps_its_column(self):
        editor = self.start()
        document = {"uri": editor.uri("a.dlg"), "version": 1, "text": "== start\n\ud83d\\ud83d 😀 {oops}\n"}
        message = {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": document}}
        editor.write(framed(json.dumps(message).encode()))
        editor.settle()
        starts = [found["range"]["start"] for found in editor.diagnostics[editor.uri("a.dlg")] if "oops" in found["message"]]
        self.assertEqual(starts, [{"line": 1, "character": 12}])

    def test_a_request_that_waits_is_turned_away_by_a_cancel_or_an_edit(self):
        editor = self.start()
        editor.open("a.dlg", BROKEN)
        editor.settle()
        outline = {"method": "textDocument/documentSymbol", "params": editor.about("a.dlg")}
        editor.write(editor.change("a.dlg", "Hello", "Hi") + encoded(id="x", **outline) + encoded(id="y", **outline)
                     + encoded(method="$/cancelRequest", params={"id": "x"}) + editor.change("a.dlg", "start", "gate")
                     + encoded(id="z", **outline))
        self.assertEqual([editor.reply_to(name)["error"]["code"] for name in "xy"], [-32800, -32801])
        self.assertIn("gate", [symbol["name"] for symbol in editor.reply_to("z")["result"]])
        editor.settle()
        self.assertEqual(sorted(one["id"] for one in editor.seen if isinstance(one.get("id"), str)), ["x", "y", "z"])


class Positions(EditorTest):
    def test_they_are_right_in_each_encoding_and_with_each_line_end(self):
        for encoding in ("utf-16", "utf-8", "utf-32"):
            self.write("closed.dlg", "\ufeff== début // 😀\r\n😀 é {one}\r中 {two}\n")
            editor = self.start({"general": {"positionEncodings": ["latin-1", encoding, "utf-16"]}})
            self.assertEqual(editor.encoding, encoding)
            editor.open("a b/é%.dlg", "\ufeffvar n = three\r\n== a\r😀😀 {n}\r\n")
            editor.replace("a b/é%.dlg", "{n}\r\n", "{n} 中 {four}\r\n𝄞 {n}")
            editor.replace("a b/é%.dlg", "𝄞 {n", "𝄞 {n + five")
            editor.settle()
            marked = [editor.marked(editor.name(uri), found["range"])
                      for uri, diagnostics in editor.diagnostics.items() for found in diagnostics if found["severity"] == 1]
            self.assertEqual(sorted(marked), ["five", "four", "one", "three", "two"])


class Diagnostics(EditorTest):
    def test_one_has_its_help_its_notes_and_a_link_to_its_rule(self):
        self.write("a.dlg", "== start\n-> stort\n== start\nHello.\n")
        rich, plain = self.start(RICH), self.start()
        rich.settle()
        plain.settle()
        link, twice = rich.diagnostics[rich.uri("a.dlg")]
        self.assertIn("\nhelp: did you mean `start`?", link["message"])
        self.assertEqual((link["source"], link["code"], link["severity"]), ("plotc", "dangling-link", 1))
        page = (self.dir / rich.name(link["codeDescription"]["href"])).read_text(encoding="utf-8")
        self.assertTrue(page.startswith("# dangling-link (error)\n"), page)
        self.assertEqual(rich.request("plotc/explain", {"rule": "dangling-link"}), {"markdown": page})
        (note,) = twice["relatedInformation"]
        self.assertEqual((note["location"]["uri"], note["location"]["range"]["start"]["line"]), (rich.uri("a.dlg"), 0))
        twice = plain.diagnostics[plain.uri("a.dlg")][1]
        self.assertEqual(set(twice), {"range", "severity", "source", "code", "message"})
        self.assertTrue(twice["message"].endswith(f"\nnote: {note['message']} (a.dlg:1)"))


if __name__ == "__main__":
    main()
