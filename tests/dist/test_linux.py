"""The archive that `./dev dist` wrote, and its install script. `.ci/run` runs this after both builds."""

import functools
import http.server
import os
import shutil
import sys
import threading
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from support import ROOT, PlotcTest  # noqa: E402

DIST = ROOT / "dist"


class DistTest(PlotcTest):
    def setUp(self):
        super().setUp()
        self.name = f"plotc-{self.plotc('--version').out.split()[-1]}-linux-x64"


class Archive(DistTest):
    def setUp(self):
        super().setUp()
        shutil.unpack_archive(DIST / f"{self.name}.tar.gz", self.dir)
        self.top = self.dir / self.name

    def test_alone_in_an_empty_root_it_builds_the_same_bundles(self):
        # A user other than root may call chroot only in a namespace of their own.
        chroot = [*(["unshare", "--map-root-user"] if os.geteuid() else []), shutil.which("chroot", path="/usr/sbin:/usr/bin")]
        for sample in ("lighthouse", "two-tongues", "yarn"):
            for bundle in ("story.plotb", "story.json"):
                with self.subTest(sample=sample, bundle=bundle):
                    self.call(*chroot, self.top, "/bin/plotc", "build", f"share/doc/plotc/samples/{sample}", "-o", bundle)
                    self.plotc("build", ROOT / "samples" / sample, "-o", bundle)
                    self.assertEqual((self.top / bundle).read_bytes(), (self.dir / bundle).read_bytes())

    def test_it_passes_the_golden_cases(self):
        cases = ROOT / "tests/cases"
        self.call(sys.executable, "-B", cases / "run.py", self.top / "bin/plotc", *sorted(cases.glob("*.txt")), timeout=900)

    def test_it_holds_the_licence_of_each_library(self):
        licences = self.top / "share/doc/plotc/licences"
        for library in ("libc6", "libcsv", "libfmt", "libpugixml", "libutf8proc", "libyaml", "tao-pegtl", "zlib1g"):
            self.assertIn("copyright", (licences / f"{library}.txt").read_text(encoding="utf-8").lower())
        self.assertIn("LESSER GENERAL PUBLIC LICENSE", (licences / "LGPL-2.1").read_text(encoding="utf-8"))

    def test_the_checksums_hold(self):
        self.assertEqual(self.call("sha256sum", "-c", "SHA256SUMS", cwd=DIST).out, f"{self.name}.tar.gz: OK\ninstall.sh: OK\n")


class Installing(DistTest):
    def setUp(self):
        super().setUp()
        self.release = Path(shutil.copytree(DIST, self.dir / "release"))
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=self.release)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"
        self.home = self.dir / "дом 家"

    def install(self, *args, **more):
        script = (self.release / "install.sh").read_text(encoding="utf-8")
        env = os.environ | {"HOME": str(self.home), "no_proxy": "127.0.0.1"}
        return self.call("sh", "-s", "--", *args, stdin=script, env=env, **more)

    def test_from_an_address_and_again_from_a_folder(self):
        for source in (self.address, self.release):
            self.assertIn("not on your PATH", self.install(source).out)
            self.assertEqual(os.listdir(self.home / ".local/bin"), ["plotc"])
            self.call(self.home / ".local/bin/plotc", "check", self.home / ".local/share/doc/plotc/samples/lighthouse")
        for delivered in ("man/man1/plotc.1", "man/man5/plotc-language.5", "bash-completion/completions/plotc"):
            self.assertGreater((self.home / ".local/share" / delivered).stat().st_size, 0)

    def test_a_damaged_or_missing_download_leaves_the_installed_one(self):
        installed = self.write("prefix/bin/plotc", "the older one")
        archive = self.release / f"{self.name}.tar.gz"
        for damage, cause in [
            (lambda: archive.write_bytes(archive.read_bytes()[:-1]), "does not match its checksum"),
            (archive.unlink, f"cannot get {self.address}{archive.name}"),
            (lambda: self.write("release/SHA256SUMS", "<html>Sign in</html>"), "does not list one archive"),
        ]:
            damage()
            self.assertIn(cause, self.install(self.address, "prefix", status=2).err)
            self.assertEqual([path for path in (self.dir / "prefix").rglob("*") if path.is_file()], [installed])
            self.assertEqual(installed.read_text(), "the older one")

    def test_it_says_how_it_is_used(self):
        for args in ([], ["--help"], ["a", "b", "c"]):
            self.assertIn("usage:", self.install(*args, status=2).err)


if __name__ == "__main__":
    unittest.main()
