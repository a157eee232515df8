"""An editor for the tests of `plotc lsp`. Nothing here waits for time to pass, only for what the server says."""

import os
import re
import sys
from urllib.parse import quote, unquote

from support import PLOTC, ROOT, SYSTEM, PlotcTest

sys.path.insert(0, str(ROOT / "tests" / "bench"))
from lsp_client import Client, encoded, framed  # noqa: E402, F401

# All that VS Code says that it can do, as far as plotc asks.
RICH = {
    "textDocument": {
        "completion": {"completionItem": {"snippetSupport": True, "insertReplaceSupport": True}},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "definition": {"linkSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
        "publishDiagnostics": {"relatedInformation": True, "codeDescriptionSupport": True},
    },
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename", "delete"]},
        "didChangeWatchedFiles": {"dynamicRegistration": True},
    },
}
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor(Client):
    """Files are named from the test's folder."""

    def __init__(self, folder, *arguments):
        super().__init__([PLOTC, "lsp", *arguments], os.environ | {"XDG_CACHE_HOME": str(folder / ".cache")})
        self.folder = folder
        self.texts, self.versions = {}, {}
        self.encoding = "utf-16"

    def uri(self, name):
        """On Windows it is spelt as VS Code does it."""
        drive = "/z%3A" if SYSTEM == "windows" else ""
        return name if name.startswith("untitled:") else f"file://{drive}{quote(str(self.folder / name))}"

    def name(self, uri):
        return re.sub(r"^file://(/[zZ]:)?", "", unquote(uri)).removeprefix(f"{self.folder}/")

    def initialize(self, capabilities=None, folders=(".",), **options):
        listed = [{"uri": self.uri(name), "name": name} for name in folders]
        params = {"capabilities": capabilities or {}, "workspaceFolders": listed, "initializationOptions": options}
        self.can = self.request("initialize", params)["capabilities"]
        self.encoding = self.can["positionEncoding"]
        self.notify("initialized", {})

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def position(self, text, offset):
        lines = re.split(r"\r\n|\r|\n", text[:offset])
        codec, size = CODECS[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // size}

    def offset(self, text, position):
        lines = LINE.findall(text)
        codec, size = CODECS[self.encoding]
        start = lines[position["line"]].encode(codec)[: position["character"] * size].decode(codec)
        return len("".join(lines[: position["line"]]) + start)

    def marked(self, name, where):
        text = self.text(name)
        return text[self.offset(text, where["start"]):self.offset(text, where["end"])]

    def about(self, name, **more):
        return {"textDocument": {"uri": self.uri(name)}, **more}

    def at(self, name, place, **more):
        """`place` is some of the file's text, with a `^` where the cursor is."""
        offset = self.text(name).index(place.replace("^", "")) + place.index("^")
        return self.about(name, position=self.position(self.text(name), offset), **more)

    def open(self, name, text=None, language="dlg"):
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        document = {"uri": self.uri(name), "languageId": language, "version": 1, "text": self.texts[name]}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, name, old, new):
        """The message that replaces the first `old`."""
        text, start = self.texts[name], self.texts[name].index(old)
        where = {"start": self.position(text, start), "end": self.position(text, start + len(old))}
        self.texts[name] = text.replace(old, new, 1)
        self.versions[name] += 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        return encoded(method="textDocument/didChange",
                       params={"textDocument": document, "contentChanges": [{"range": where, "text": new}]})

    def replace(self, name, old, new):
        self.write(self.change(name, old, new))

    def save(self, name):
        (self.folder / name).write_bytes(self.texts[name].encode())
        self.notify("textDocument/didSave", self.about(name))

    def discard(self, name):
        del self.texts[name]
        self.notify("textDocument/didClose", self.about(name))

    def tell_of_files(self, *names):
        self.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri(name), "type": 2} for name in names]})

    def settle(self):
        """This request is answered only after the diagnostics of all that came before it."""
        self.request("plotc/runnables", {})

    def shown(self):
        return sorted((self.name(uri), found["range"]["start"]["line"] + 1, found.get("code"))
                      for uri, diagnostics in self.diagnostics.items() for found in diagnostics)

    def findings(self):
        self.settle()
        return self.shown()

    def wait_for(self, findings):
        while self.shown() != findings:
            self.read()

    def said(self, method):
        return [message["params"] for message in self.seen if message.get("method") == method]

    def edited(self, name, edits):
        text = self.text(name)
        for edit in reversed(sorted(edits, key=lambda edit: self.offset(text, edit["range"]["start"]))):
            start, end = (self.offset(self.text(name), edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def apply(self, edit):
        """Makes a WorkspaceEdit, and saves all that it changes."""
        plain = [{"textDocument": {"uri": uri}, "edits": edits} for uri, edits in edit.get("changes", {}).items()]
        for change in edit.get("documentChanges", plain):
            name = self.name(change.get("uri") or change.get("oldUri") or change["textDocument"]["uri"])
            if change.get("kind") == "create":
                (self.folder / name).touch(exist_ok=False)
            elif change.get("kind") == "rename":
                (self.folder / name).rename(self.folder / self.name(change["newUri"]))
            elif name in self.texts:
                assert change["textDocument"].get("version", self.versions[name]) == self.versions[name]
                self.replace(name, self.texts[name], self.edited(name, change["edits"]))
                self.save(name)
            else:
                (self.folder / name).write_bytes(self.edited(name, change["edits"]).encode())
            self.tell_of_files(name)


class EditorTest(PlotcTest):
    def launch(self, *arguments):
        editor = Editor(self.dir, *arguments)
        self.addCleanup(editor.close)
        return editor

    def start(self, capabilities=None, folders=(".",), arguments=(), **options):
        """The test also fails if the server does not end cleanly after it."""
        editor = self.launch(*arguments)
        editor.initialize(capabilities, folders, **options)
        self.addCleanup(self.leave, editor)
        return editor

    def leave(self, editor):
        self.assertIsNone(editor.request("shutdown", None))
        editor.notify("exit", None)
        self.assertEqual(editor.process.wait(120), 0)
