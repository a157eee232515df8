"""The hooks, under the real pre-commit and git."""

import json
import os
import re
import unittest
from pathlib import Path

from checkout import CheckoutTest
from support import PLOTC, ROOT, SANITIZED, main


class HookTest(CheckoutTest):
    def setUp(self):
        super().setUp()
        self.write("game/town.dlg", "== square\n-> inn\n")
        self.write("game/inn.dlg", "== door\nWarm.\n")
        self.call("git", "init", "-b", "main", cwd="game")

    def install_pre_commit(self, *names, **settings):
        url, revision = self.publish()
        hooks = [{"id": name, **settings} for name in names]
        self.write("game/.pre-commit-config.yaml", json.dumps({"repos": [{"repo": url, "rev": revision, "hooks": hooks}]}))
        self.call("pre-commit", "install", cwd="game")

    def built_copies(self):
        return list((self.dir / "pre-commit").glob("*/build/plotc"))

    def assert_broken_links_are_refused(self):
        self.commit("game")
        inn = self.dir / "game/inn.dlg"
        for change in (
            lambda: self.write("game/town.dlg", "== square\n-> in\n"),
            inn.unlink,
            lambda: inn.rename(inn.with_stem("pub")),
        ):
            change()
            refusal = self.commit("game", status=1)
            self.assertIn("dangling-link", refusal.out + refusal.err)
            self.call("git", "reset", "--hard", cwd="game")
        self.write("game/inn.dlg", "== door\nCold.\n")
        self.commit("game")


@unittest.skipIf(SANITIZED, "it tests the set-up, not the binary")
class Hooks(HookTest):
    def put_plotc_on_path(self):
        self.env["PATH"] = f"{Path(PLOTC).parent}{os.pathsep}{self.env['PATH']}"

    def test_with_plotc_installed(self):
        self.put_plotc_on_path()
        self.install_pre_commit("plotc-fmt", "plotc-check", "plotc-test")
        self.write("game/town.playtest", "test the way in\n    start town\n    end in inn\n")
        self.assert_broken_links_are_refused()
        self.write("game/town.dlg", "== square\n* Go in\n    -> inn\n")
        self.assertIn("test-failed", self.commit("game", status=1).err)
        self.call("git", "reset", "--hard", cwd="game")
        untidy = self.write("game/Two Words.DLG", "==start\nHi.\n")
        self.commit("game", status=1)
        self.assertEqual(untidy.read_text(), "== start\nHi.\n")
        self.commit("game")
        self.assertEqual(self.built_copies(), [])

    def test_the_documented_plain_hook(self):
        self.put_plotc_on_path()
        script = re.search(r"```sh\n(#!/bin/sh\n.*?)```", (ROOT / "docs/pipelines.md").read_text(), re.S)[1]
        self.write("game/.git/hooks/pre-commit", script).chmod(0o755)
        self.assert_broken_links_are_refused()
        self.call("git", "rm", "--cached", "inn.dlg", cwd="game")
        self.call("git", "commit", "-m", "Forget a file that is still on disk", cwd="game", status=1)


if __name__ == "__main__":
    main()
