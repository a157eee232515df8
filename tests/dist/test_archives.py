"""What is in the three archives, and that they all write the same bytes."""

import os
import re
import shutil
import sys
import unittest

from release import DIST, LINUX, NPM, ROOT, UNITY, VSIX, WINDOWS, ReleaseTest, installed
from support import CORPUS

SYSTEMS = ("linux", "windows", "npm", "npm-on-windows")


class Archives(ReleaseTest):
    def test_alone_in_an_empty_root_it_builds_the_same_bundles(self):
        shutil.unpack_archive(LINUX, self.dir)
        top = self.dir / LINUX.name.removesuffix(".tar.gz")
        # A user other than root may call chroot only in a namespace of their own.
        chroot = [*(["unshare", "--map-root-user"] if os.geteuid() else []), shutil.which("chroot", path="/usr/sbin:/usr/bin")]
        for sample in ("lighthouse", "two-tongues", "yarn"):
            for bundle in ("story.plotb", "story.json"):
                with self.subTest(sample=sample, bundle=bundle):
                    self.call(*chroot, top, "/bin/plotc", "build", f"share/doc/plotc/samples/{sample}", "-o", bundle)
                    self.plotc("build", ROOT / "samples" / sample, "-o", bundle)
                    self.assertEqual((top / bundle).read_bytes(), (self.dir / bundle).read_bytes())

    def assert_all_give_the_same(self, *args, writes=None):
        if writes:
            (self.dir / writes).unlink(missing_ok=True)
        expected = self.plotc(*args, status=None)
        written = self.dir / writes if writes and expected.returncode == 0 else None
        content = written and written.read_bytes()
        for system in SYSTEMS:
            with self.subTest(system=system, args=args):
                if written:
                    written.unlink(missing_ok=True)
                found = self.call(installed(system) / "plotc", *args, status=expected.returncode)
                self.assertEqual((found.out, found.err), (expected.out, expected.err))
                self.assertTrue(content == (written and written.read_bytes()), f"{writes} differs")
        return expected.returncode

    def test_each_writes_the_same_bundles(self):
        shutil.copytree(ROOT / "samples", self.dir / "samples")
        sys.path.insert(0, str(ROOT / "tests/bench"))
        import shapes

        shapes.write_ordinary(300, self.dir / "large")
        samples = [f"samples/{name}" for name in ("lighthouse", "two-tongues", "yarn", "unity")]
        for source in (*samples, "large/dlg", "large/story.yarn"):
            for bundle in ("story.plotb", "story.json"):
                self.assertEqual(self.assert_all_give_the_same("build", source, "-o", bundle, writes=bundle), 0)
        self.assertEqual(self.assert_all_give_the_same("check", "samples/broken"), 1)
        self.assert_all_give_the_same("verify", "samples/lighthouse", "--format", "json")
        for project in sorted(CORPUS.rglob("*.yarnproject")) if CORPUS else []:
            self.assert_all_give_the_same("build", os.path.relpath(project, self.dir), "-o", "real.plotb", writes="real.plotb")

    def test_the_program_for_windows_needs_only_what_windows_has(self):
        headers = self.call("x86_64-w64-mingw32-objdump", "-p", installed(WINDOWS.stem) / "plotc.exe").out
        of_windows = ["ADVAPI32.dll", "IPHLPAPI.DLL", "KERNEL32.dll", "msvcrt.dll", "SHELL32.dll", "WS2_32.dll"]
        self.assertCountEqual(re.findall(r"DLL Name: (\S+)", headers), of_windows)
        self.call(installed("windows") / "plotc", "check", "--strict", installed(WINDOWS.stem) / "samples/two-tongues")
        self.assertIn("茶馆.dlg", os.listdir(installed(WINDOWS.stem) / "samples/two-tongues"))

    def test_each_holds_the_licence_of_each_library(self):
        shared = ["libcsv", "libfmt", "libpugixml", "libtomcrypt", "libutf8proc", "libyaml", "tao-pegtl", "zlib1g"]
        for top, own in [
            (LINUX.name.removesuffix(".tar.gz") + "/share/doc/plotc", ["libc6"]),
            (WINDOWS.stem, ["mingw-w64-common", "gcc-mingw-w64-base"]),
            ("package", ["emscripten", "musl", "libcxx", "libfast-float"]),
        ]:
            licences = installed(top) / "licences"
            for library in shared + own:
                self.assertIn("copyright", (licences / f"{library}.txt").read_text(encoding="utf-8").lower())
            self.assertIn("LESSER GENERAL PUBLIC LICENSE", (licences / "LGPL-2.1").read_text(encoding="utf-8"))

    def test_the_checksums_hold(self):
        checked = re.findall(r"(?m)^(.*): OK$", self.call("sha256sum", "-c", "SHA256SUMS", cwd=DIST).out)
        self.assertCountEqual(checked, [LINUX.name, WINDOWS.name, NPM.name, VSIX.name, UNITY.name, "install.sh", "install.ps1"])

    def test_the_npm_package_is_under_five_megabytes(self):
        self.assertLess(NPM.stat().st_size, 5_000_000)


if __name__ == "__main__":
    unittest.main()
