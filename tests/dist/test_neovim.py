"""`plotc lsp` in headless Neovim, set up with exactly the lines that docs/editors.md gives."""

import os
import re
import unittest
from pathlib import Path

from release import ROOT, TOOLCHAINS, ReleaseTest, installed

GATE = """\
npc Guard
// What the purse holds.
var gold: int 0..99 = 12

== start
Guard: 😀 You have {gold} coins, and gold is gold.
* Pay
    ~ gold -= 1
    -> yard.inside
* Leave
"""


class Neovim(ReleaseTest):
    def write_with(self, system):
        [lines] = re.findall(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(encoding="utf-8"))
        self.write("config/nvim/init.lua", lines)
        self.write("my story/plotc.toml", "")
        gate = self.write("my story/gate.dlg", GATE.replace("\n", "\r\n"))
        yard = self.write("my story/yard.dlg", "== inside\nYou count {gold}.\n")
        folders = {f"XDG_{name.upper()}_HOME": str(self.dir / name) for name in ("config", "data", "state", "cache")}
        script = Path(__file__).with_name("neovim_test.lua")
        settings = {"PATH": f"{installed(system)}:{os.environ['PATH']}", "SCRIPT": str(script)}
        self.call(
            TOOLCHAINS / "neovim/bin/nvim", "--headless", "-n", gate, "-c", "lua dofile(vim.env.SCRIPT)", "-c", "cquit",
            env=os.environ | folders | settings, timeout=600,
        )
        self.assertRegex(gate.read_bytes().decode(), r"\r\nGuard: 😀 You have {purse} coins, and gold is gold\.  #id:\w+\r\n")
        self.assertIn("You count {purse}.", yard.read_text(encoding="utf-8"))
        self.plotc("check", "--strict", "my story")

    def test_the_native_server(self):
        self.write_with("linux")

    def test_the_webassembly_server(self):
        self.write_with("npm")


if __name__ == "__main__":
    unittest.main()
