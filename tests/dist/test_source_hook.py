"""The hook that builds plotc from its sources. It is here, and not in tests/cli, because it can take minutes."""

import shutil
import subprocess
import unittest

from release import ReleaseTest
from support import BUILD_DIR
from test_hooks import HookTest


class SourceHook(HookTest, ReleaseTest):
    def share_compiler_cache(self):
        """Where the main build went through ccache, a second build of the same sources takes seconds."""
        settings = (BUILD_DIR / "CMakeCache.txt").read_text()
        self.env["PLOTC_CMAKE_OPTIONS"] = f"-DPLOTC_WERROR={'ON' if 'PLOTC_WERROR:BOOL=ON' in settings else 'OFF'}"
        if "=ccache" not in settings:
            self.env["CXXFLAGS"] = "-O0"
            self.env["PLOTC_CMAKE_OPTIONS"] += " -DCMAKE_BUILD_TYPE=None"

    def test_built_once_on_first_use(self):
        self.assertIsNone(shutil.which("plotc"), "with plotc installed, the hook would build nothing")
        self.share_compiler_cache()
        self.install_pre_commit("plotc-fmt", "plotc-check")
        self.assert_broken_links_are_refused()
        (built,) = self.built_copies()
        # A hook's own build has no editor, as one without npm has none.
        for words in (["edit", "--no-open"], ["graph", "-o", "story.html"]):
            run = subprocess.run([built, *words, self.write("plain/a.dlg", "== a\nHi.\n")], cwd=self.dir, capture_output=True)
            self.assertEqual((run.returncode, b"npm" in run.stderr), (2, True))
        (built.parent / "CMakeCache.txt").unlink()
        self.write("game/inn.dlg", "== door\nMild.\n")
        self.commit("game")
        self.assertFalse((built.parent / "CMakeCache.txt").exists())


if __name__ == "__main__":
    unittest.main()
