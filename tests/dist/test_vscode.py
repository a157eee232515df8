"""The VS Code extension: what the .vsix holds, and its own tests in packaging/vscode/test, one of them in code-server."""

import json
import os
import re
import unittest
import zipfile

from release import ROOT, TOOLCHAINS, VERSION, VSIX, ReleaseTest, installed
from browser import CHROMIUM

TESTS = ROOT / "packaging/vscode/test"
# For each file of snippets: the file that one is put in, and what is around it.
SURROUNDINGS = {
    "declarations": ("new.dlg", "{}\n== start\nHello.\n"),
    "statements": ("new.dlg", "== start\nHello.\n{}\n"),
    "plot": ("new.plot", "{}\n"),
    "playtest": ("new.playtest", "{}\n"),
}


def expand(body):
    """What a writer has who keeps each placeholder's words, and the first of each choice."""
    words = {}

    def fill(found):
        number = found["number"] or found["again"]
        return words.setdefault(number, found["words"] or found["first"])

    text = body if isinstance(body, str) else "\n".join(body)
    text = re.sub(r"\$\{(?P<number>\d)(?::(?P<words>[^}]*)|\|(?P<first>[^,]*),[^}]*)\}|\$(?P<again>\d)", fill, text)
    return text.replace("\\}", "}")


class Extension(ReleaseTest):
    def read(self, name):
        with zipfile.ZipFile(VSIX) as vsix:
            return vsix.read(f"extension/{name.removeprefix('./')}")

    def test_it_holds_what_its_manifest_names(self):
        manifest = json.loads(self.read("package.json"))
        self.assertEqual(manifest["version"], VERSION)
        for grammar in manifest["contributes"]["grammars"]:
            self.assertEqual(json.loads(self.read(grammar["path"]))["scopeName"], grammar["scopeName"])
        self.assertTrue(self.read("wasm/plotc.wasm") == (installed("package") / "plotc.wasm").read_bytes())
        manual = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
        for setting in manifest["contributes"]["configuration"]["properties"]:
            self.assertIn(f"| `{setting}` |", manual)

    def test_it_holds_the_licence_of_each_library(self):
        bundled = set(re.findall(r"(?m)^// .*node_modules/([^/]+)/", self.read("extension.cjs").decode()))
        self.assertIn("vscode-languageclient", bundled)
        for library in [*bundled, "emscripten", "libcsv", "tao-pegtl"]:
            self.assertIn(b"copyright", self.read(f"licences/{library}.txt").lower())

    def test_each_snippet_compiles_and_is_in_the_manual(self):
        manual = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
        for listed in json.loads(self.read("package.json"))["contributes"]["snippets"]:
            file, around = SURROUNDINGS[re.search(r"(\w+)\.json", listed["path"])[1]]
            for name, snippet in json.loads(self.read(listed["path"])).items():
                with self.subTest(name):
                    self.write(f"{name}/gate.dlg", "extern gold: int 0..9\n== start\nYou have {gold}.\n")
                    self.write(f"{name}/{file}", around.format(expand(snippet["body"])))
                    found = {each["rule"] for each in self.diagnostics(name)}
                    self.assertEqual({rule for rule in found if not rule.startswith(("unused-", "unreachable-"))}, set())
                    self.assertIn(f"`{snippet['prefix']}`", manual)

    def test_its_grammars_and_its_search_for_plotc(self):
        self.call("node", "--test", TESTS / "grammar.test.mjs", TESTS / "program.test.mjs", timeout=600)

    def test_in_code_server(self):
        settings = {
            "VSIX": VSIX, "CODE_SERVER": TOOLCHAINS / "code-server", "CHROMIUM": CHROMIUM,
            "NATIVE_PLOTC": installed("linux") / "plotc",
        }
        self.call("node", "--test-reporter=spec", TESTS / "session.test.mjs", env=os.environ | settings, timeout=1800)


if __name__ == "__main__":
    unittest.main()
