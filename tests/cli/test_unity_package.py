"""The Unity package: its layout, and its three assemblies compiled apart and used as a game would."""

import json
import re
import shutil
import unittest

from runtimes import HAS_MONO, PACKAGE, compile_csharp, compile_package
from support import ROOT, PlotcTest, main

HERE = ROOT / "tests" / "unity"


class Package(PlotcTest):
    def test_every_file_has_a_meta_of_its_own(self):
        """Unity ignores a file of a git package that has none."""
        paths = set(PACKAGE.rglob("*"))
        metas = {path for path in paths if path.suffix == ".meta"}
        self.assertEqual({path.with_suffix("") for path in metas}, paths - metas)
        guids = {re.search(r"^guid: ([0-9a-f]{32})$", path.read_text(), re.M).group(1) for path in metas}
        self.assertEqual(len(guids), len(metas))

    def test_the_manifests(self):
        manifest = json.loads((PACKAGE / "package.json").read_text())
        self.assertNotIn("dependencies", manifest)
        self.assertIn(manifest["version"], self.plotc("--version").out)
        assemblies = {each["name"]: each for each in (json.loads(p.read_text()) for p in PACKAGE.rglob("*.asmdef"))}
        self.assertTrue(assemblies["Plotc"]["noEngineReferences"])
        self.assertEqual(assemblies["Plotc.Unity.Editor"]["includePlatforms"], ["Editor"])
        self.assertEqual({name for each in assemblies.values() for name in each["references"]}, {"Plotc", "Plotc.Unity"})

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_as_a_game(self):
        sources = [HERE / "GameTests.cs", HERE / "YarnTests.cs"]
        game = compile_csharp("GameTests.exe", sources, *compile_package())
        shutil.copy(HERE / "game.dlg", self.dir)
        self.plotc("build", "game.dlg", "-o", "game.plotb", "--locale", "pseudo")
        self.write("yarn/game.yarn", (HERE / "game.yarn").read_bytes())
        self.plotc("build", "yarn", "-o", "yarn.plotb")
        names = re.findall(r"public void (Test\w+)", "".join(path.read_text("utf-8") for path in sources))
        self.assertTrue(names)
        for name in names:
            with self.subTest(name):
                self.call("mono", game, name)


if __name__ == "__main__":
    main()
