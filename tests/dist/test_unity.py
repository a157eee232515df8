"""The Unity package as it is released: compiled by Roslyn, run on .NET, and using the plotc that it carries."""

import json
import os
import shutil
import unittest

from release import ROOT, TOOLCHAINS, UNITY, VERSION, WINDOWS, ReleaseTest, installed
from runtimes import compile_package
from unity_game import GAME_SOURCES, HERE, run_game_tests

DOTNET = TOOLCHAINS / "dotnet/lib/dotnet/dotnet"


class UnityPackage(ReleaseTest):
    def setUp(self):
        super().setUp()
        shutil.unpack_archive(UNITY, self.dir)
        self.package = self.dir / "package"

    def roslyn(self, name, sources, *references, symbols=()):
        target = self.dir / "built" / name
        target.parent.mkdir(exist_ok=True)
        framework = {"name": "Microsoft.NETCore.App", "version": "8.0.0"}
        target.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": {"framework": framework}}))
        # .ci/lint-cs has analysed the sources, where .editorconfig applies to them.
        options = ["-skipanalyzers", f"-target:{'library' if name.endswith('.dll') else 'exe'}", f"-out:{target}"]
        options += [f"-define:{each}" for each in symbols] + [f"-reference:{each}" for each in references]
        self.call(ROOT / ".ci/csc", *options, *sources, timeout=600)
        return target

    def test_as_a_game(self):
        self.assertEqual(json.loads((self.package / "package.json").read_text())["version"], VERSION)
        tools = self.package / "Tools~"
        self.assertEqual((tools / "plotc.exe").read_bytes(), (installed(WINDOWS.stem) / "plotc.exe").read_bytes())
        self.assertEqual({path.parent.name for path in tools.glob("licences/*/libcsv.txt")}, {"linux", "windows", "npm"})
        game = self.roslyn("GameTests.exe", GAME_SOURCES, *compile_package(self.package, self.roslyn))
        # The stand-ins cannot tell where a package lies, so its path in a project is a link to it.
        run_game_tests(self, DOTNET, game, package=self.package, plotc_folder="")

        # A Mac can run neither native program, and an unpacker may drop the permission.
        (tools / "plotc").chmod(0o644)
        (self.dir / "node").mkdir()
        (self.dir / "node/node").symlink_to(shutil.which("node"))
        (self.dir / "Packages").mkdir()
        (self.dir / "Packages/org.plotc.runtime").symlink_to(self.package)
        self.call(DOTNET, game, "TestFromAnEmptyProjectToATalkingGuard",
                  env=os.environ | {"PATH": "", "PLOTC_FOLDER": str(self.dir / "node")})

    def test_the_bindings(self):
        for name in ("shop", "inn", "names", "words"):
            self.plotc("bindings", HERE / "bindings" / name, "-o", f"{name.title()}.cs")
        core = self.roslyn("Plotc.dll", (self.package / "Runtime/Core").glob("*.cs"))
        self.call(ROOT / ".ci/csc", "-out:Bound.exe", f"-reference:{core}", *self.dir.glob("*.cs"), HERE / "bindings/Bound.cs")
        self.call(ROOT / ".ci/csc", "-target:library", "-out:Alone.dll", "-doc:Alone.xml", "-nowarn:1591", f"-reference:{core}",
                  *self.dir.glob("*.cs"))


if __name__ == "__main__":
    unittest.main()
