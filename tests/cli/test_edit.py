"""plotc edit as a browser meets it, on loopback; and the same methods in plotc lsp. lib/web/test has the app itself."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import time
from pathlib import Path

from editors import RICH, EditorTest
from support import PLOTC, PlotcTest, main, not_on

INN = "npc Host\n\n== door\nHost: Come in.\n"
ROW = {"card": "inn.door", "line": 1, "source": "Host: Come in."}


def until(attempt):
    """Nothing is timed. The limit only ends a wait that would otherwise never end."""
    for _ in range(2400):
        if found := attempt():
            return found
        time.sleep(0.05)
    raise AssertionError("it never came")


class Served(PlotcTest):
    def setUp(self):
        super().setUp()
        self.inn = self.write("story/inn.dlg", INN)

    def serve(self, *words, **more):
        words = words or ("story", "--no-open")
        server = subprocess.Popen([PLOTC, "edit", "-q", *words], cwd=self.dir, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **more)
        self.addCleanup(server.stdout.close)
        self.addCleanup(server.wait)
        self.addCleanup(server.kill)
        self.address = server.stdout.readline().decode().strip()
        port, self.token = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/([0-9a-f]{32})/", self.address).groups()
        self.port = int(port)
        return server

    def fetch(self, target, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", target, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def message(self, method, **params):
        return json.dumps({"jsonrpc": "2.0", "id": 1, "method": f"plotc/{method}", "params": params})

    def ask(self, method, **params):
        return json.loads(self.fetch(f"/{self.token}/rpc", self.message(method, **params))[1])

    def tree(self):
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in self.dir.rglob("*") if path.is_file()}

    def test_opening_writes_nothing_and_an_edit_keeps_the_encoding(self):
        self.inn.write_bytes(INN.replace("\n", "\r\n").encode("utf-16"))
        before = self.tree()
        self.serve()
        self.assertIn('src="app.js"', self.fetch(f"/{self.token}/")[1])
        self.assertIn("plotc/story", self.fetch(f"/{self.token}/app.js")[1])
        [card] = self.ask("story", known=[])["result"]["story"]["files"][0]["cards"]
        self.assertEqual(self.ask("story", known=[card["stamp"]])["result"]["story"]["files"][0]["cards"], [card["stamp"]])
        self.assertEqual(self.tree(), before)

        self.assertIn("result", self.ask("edit", operation={"do": "retype", "row": ROW, "words": ["请进 {"]}))
        self.assertEqual(self.inn.read_bytes(), "npc Host\r\n\r\n== door\r\nHost: 请进 \\{\r\n".encode("utf-16"))
        self.ask("edit", operation={"do": "addFile", "name": "ночь", "kind": "cutscene"})
        self.ask("edit", operation={"do": "renameNode", "card": "ночь", "name": "day", "breaksSaves": True})
        self.assertEqual(sorted(os.listdir(self.dir / "story")), ["day.plot", "inn.dlg"])
        for _ in range(3):
            self.assertIn("result", self.ask("undo"))
        self.assertEqual({path: held[0] for path, held in self.tree().items()}, {self.inn: before[self.inn][0]})

    def test_a_change_from_outside_is_seen_and_never_overwritten(self):
        self.serve()
        self.ask("story")
        version = self.fetch(f"/{self.token}/version")
        self.inn.write_text(INN.replace("Come in", "Go away"))
        refusal = self.ask("edit", operation={"do": "retype", "row": ROW, "words": ["Mine"]})["error"]
        self.assertEqual(refusal["data"]["cause"], "clash")
        self.assertIn("Go away", self.inn.read_text())
        self.assertNotEqual(self.fetch(f"/{self.token}/version"), version)
        self.write("story/new.dlg", "== n\nNew.\n")
        until(lambda: len(self.ask("story")["result"]["story"]["files"]) == 2)

    def test_the_guards(self):
        secret = self.write("secret.dlg", "== s\nHidden.\n")
        self.serve()
        before = self.tree()
        edit = self.message("edit", operation={"do": "deleteRow", "row": ROW})
        own, other_token = f"/{self.token}/", f"/{int(self.token, 16) ^ 1:032x}/"
        for target, headers in (
            ("/", {}), ("//", {}), (other_token, {}), (own[:-2] + "/", {}), (f"/x{own}", {}),
            (own, {"Host": f"example.test:{self.port}"}), (own, {"Host": "127.0.0.1:1"}),
            (own, {"Origin": "http://example.test"}), (own, {"Origin": "null"}), (own, {"Origin": "http://127.0.0.1:1"}),
        ):
            with self.subTest(target=target, headers=headers):
                self.assertIn(self.fetch(target, **headers)[0], (400, 403))
                self.assertEqual(self.fetch(target + "rpc", edit, **headers)[0], 403)
        for name in ("inn.dlg", "../secret.dlg", "%2e%2e/secret.dlg", "rpc"):
            self.assertEqual(self.fetch(own + name)[0], 404)

        for path in ("../secret.dlg", str(secret), "plotc.toml"):
            region = {"file": path, "line": 0, "text": "== s"}
            for operation in ({"do": "setText", "was": region, "text": "x"},
                              {"do": "addNode", "file": path, "at": {"x": 0, "y": 0}},
                              {"do": "moveNode", "card": "inn.door", "file": path}):
                self.assertIn("is not a script of this story", self.ask("edit", operation=operation)["error"]["message"])
            self.assertIn("error", self.ask("colours", region=region))
        self.assertNotIn("Hidden", json.dumps(self.ask("story", project=str(self.dir), uri=secret.as_uri())))
        for body in ("{", "[]", '{"method": "textDocument/didOpen"}', self.message("edit"),
                     self.message("edit", operation={"do": "x"})):
            self.assertIn("error", json.loads(self.fetch(own + "rpc", body)[1]))
        self.assertEqual(self.fetch(own + "rpc", "", **{"Content-Length": str((16 << 20) + 1)})[0], 413)
        self.assertEqual(self.tree(), before)

        added = self.ask("edit", operation={"do": "addFile", "name": "../../out", "kind": "dialogue"})["result"]
        self.assertEqual(added["file"], "out.dlg")
        self.assertTrue((self.dir / "story/out.dlg").exists())
        self.assertIn("result", json.loads(self.fetch(own + "rpc", edit, Origin=f"http://127.0.0.1:{self.port}")[1]))
        # The kernel's table of sockets has this address as 0100007F, and a listening one's state as 0A.
        sockets = "".join(table.read_text() for table in Path("/proc/net").glob("tcp*"))
        self.assertEqual(re.findall(rf"(\w+):{self.port:04X} \S+ 0A", sockets), ["0100007F"])

    def test_wrong_usage(self):
        self.assertIn("no folder or script nowhere", self.plotc("edit", "nowhere", status=2).err)
        self.assertIn("65535", self.plotc("edit", "--port", "70000", status=2).err)
        with socket.create_server(("127.0.0.1", 0)) as taken:
            self.assertIn("--port", self.plotc("edit", "--no-open", "--port", taken.getsockname()[1], status=2).err)

    @not_on("windows")
    def test_it_opens_the_browser_on_the_port_that_is_given_and_ends_at_ctrl_c(self):
        self.write("bin/xdg-open", f'#!/bin/sh\necho "$1" > "{self.dir}/opened"\n').chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        server = self.serve("story/inn.dlg", "--port", str(port),
                            env=os.environ | {"PATH": f"{self.dir}/bin:{os.environ['PATH']}"},
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.assertEqual(self.port, port)
        until(lambda: (self.dir / "opened").exists() and (self.dir / "opened").read_text() == self.address + "\n")
        self.assertIn(self.inn.as_uri(), self.fetch(f"/{self.token}/")[1])
        self.ask("edit", operation={"do": "deleteRow", "row": ROW})
        server.send_signal(signal.SIGINT)
        self.assertEqual(server.wait(120), -signal.SIGINT)


class InAnEditor(EditorTest):
    def test_a_change_is_made_in_the_buffer_and_a_refused_one_is_not_remembered(self):
        self.write("inn.dlg", INN)
        editor = self.start(RICH)
        editor.open("inn.dlg", "// Unsaved.\n" + INN)

        def answer_edit(method, params, is_applied):
            def answer(request):
                for change in request["params"]["edit"]["documentChanges"] if is_applied else []:
                    editor.replace("inn.dlg", editor.text("inn.dlg"), editor.edited("inn.dlg", change["edits"]))
                return {"applied": is_applied}

            editor.answer = answer
            return editor.reply_to(editor.ask(method, params))

        self.assertEqual(editor.request("plotc/story", {})["story"]["files"][0]["head"], "// Unsaved.\nnpc Host")
        self.assertIn("result", answer_edit("plotc/edit", {"operation": {"do": "setSpeaker", "row": ROW}}, True))
        self.assertEqual(editor.text("inn.dlg"), "// Unsaved.\nnpc Host\n\n== door\nCome in.\n")
        self.assertEqual((self.dir / "inn.dlg").read_text(), INN)
        editor.find(lambda message: message.get("method") == "plotc/changed")
        self.assertEqual(answer_edit("plotc/undo", {}, False)["error"]["data"]["cause"], "not-saved")
        self.assertIn("result", answer_edit("plotc/undo", {}, True))
        self.assertEqual(editor.text("inn.dlg"), "// Unsaved.\n" + INN)


if __name__ == "__main__":
    main()
