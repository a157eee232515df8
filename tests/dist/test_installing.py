"""The two install scripts and the GitHub Action, against a release that is served on loopback."""

import os
import shutil
import unittest
from pathlib import Path

from release import ACTIONLINT, DIST, LINUX, NPM, PWSH, ROOT, WINDOWS, ReleaseTest, installed


class InstallingTest(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.release = Path(shutil.copytree(DIST, self.dir / "release"))
        self.address = self.serve(self.release)
        self.home = self.dir / "дом's [家]"
        self.env = os.environ | {"no_proxy": "127.0.0.1"}

    def pretend_to_be_a_mac(self):
        self.write("mac/uname", "#!/bin/sh\necho Darwin arm64\n").chmod(0o755)
        self.env["PATH"] = f"{self.dir / 'mac'}:{self.env['PATH']}"

    def assert_damage_is_refused(self, archive, command, install):
        kept = self.write(command, "the older one")
        archive = self.release / archive.name
        for damage, cause in [
            (lambda: archive.write_bytes(archive.read_bytes()[:-1]), "does not match its checksum"),
            (archive.unlink, f"cannot get {self.address}{archive.name}"),
            (lambda: self.write("release/SHA256SUMS", "<html>Sign in</html>"), "does not list one archive"),
        ]:
            damage()
            self.assertIn(cause, install())
            self.assertEqual([path for path in (self.dir / "prefix").rglob("*") if path.is_file()], [kept])
            self.assertEqual(kept.read_text(), "the older one")


class Sh(InstallingTest):
    def install(self, *args, **more):
        script = (self.release / "install.sh").read_text(encoding="utf-8")
        return self.call("sh", "-s", "--", *args, stdin=script, env=self.env | {"HOME": str(self.home)}, **more)

    def assert_installs(self, sample):
        for source in (self.address, self.release):
            self.assertIn("not on your PATH", self.install(source).out)
            self.assertEqual(os.listdir(self.home / ".local/bin"), ["plotc"])
            self.call(self.home / ".local/bin/plotc", "check", self.home / ".local" / sample)

    def test_from_an_address_and_again_from_a_folder(self):
        self.assert_installs("share/doc/plotc/samples/lighthouse")
        for delivered in ("man/man1/plotc.1", "man/man5/plotc-language.5", "bash-completion/completions/plotc"):
            self.assertGreater((self.home / ".local/share" / delivered).stat().st_size, 0)

    def test_a_mac_gets_the_npm_package(self):
        self.pretend_to_be_a_mac()
        self.assert_installs(f"lib/{NPM.stem}/samples/lighthouse")
        self.assert_damage_is_refused(NPM, "prefix/bin/plotc", lambda: self.install(self.address, "prefix", status=2).err)

    def test_a_mac_without_node_is_told_what_it_needs(self):
        self.pretend_to_be_a_mac()
        self.write("mac/node", "#!/bin/sh\nexit 127\n").chmod(0o755)
        self.assertIn("needs Node.js 20", self.install(self.address, status=2).err)
        self.assertFalse(self.home.exists())

    def test_a_damaged_or_missing_download_leaves_the_installed_one(self):
        self.assert_damage_is_refused(LINUX, "prefix/bin/plotc", lambda: self.install(self.address, "prefix", status=2).err)

    def test_it_says_how_it_is_used(self):
        for args in ([], ["--help"], ["a", "b", "c"]):
            self.assertIn("usage:", self.install(*args, status=2).err)


class PowerShell(InstallingTest):
    def run_script(self, script, **more):
        caught = f"try {{ {script} }} catch {{ $_.Exception.Message; exit 1 }}"
        return self.call(PWSH, "-NoProfile", "-NonInteractive", "-Command", caught, env=self.env, **more).out

    def install(self, source, folder, **more):
        self.env |= {"SOURCE": str(source), "FOLDER": str(folder)}
        return self.run_script(f"& ([scriptblock]::Create((irm {self.address}install.ps1))) $env:SOURCE $env:FOLDER", **more)

    def test_from_an_address_and_again_from_a_folder(self):
        for source in (self.address, self.release):
            self.assertIn("Installed plotc in", self.install(source, self.home))
            self.assertEqual((self.home / "plotc.exe").read_bytes(), (installed(WINDOWS.stem) / "plotc.exe").read_bytes())
            self.assertCountEqual(os.listdir(self.home), os.listdir(installed(WINDOWS.stem)))
            self.assertTrue((self.home / "samples/two-tongues/茶馆.dlg").exists())

    def test_a_damaged_or_missing_download_leaves_the_installed_one(self):
        self.assert_damage_is_refused(WINDOWS, "prefix/plotc.exe", lambda: self.install(self.address, "prefix", status=1))

    def test_completion(self):
        self.write("tale.dlg", "")
        self.env["PATH"] = f"{installed('linux')}:{self.env['PATH']}"
        offers = {
            "plotc ch": "check",
            "plotc check --stri": "--strict",
            "plotc check story --format s": "short sarif",
            "plotc init --ci ": "github gitlab",
            "plotc strings ex": "export",
            "plotc explain dangling": "dangling-link",
            "plotc check ta": "./tale.dlg",
            "plotc build -o ta": "./tale.dlg",
        }
        asks = [f"\"$((TabExpansion2 '{line}' {len(line)}).CompletionMatches.CompletionText)\"" for line in offers]
        said = self.run_script("; ".join(["plotc completion powershell | Out-String | Invoke-Expression", *asks]))
        self.assertEqual(dict(zip(offers, said.splitlines())), offers)


class GitHub(InstallingTest):
    def act(self, status=0, **inputs):
        (self.dir / "runner").mkdir(exist_ok=True)
        settings = {"PATH": "story", "VERB": "check", "STRICT": "false", "RELEASE": "", "REPOSITORY": "us/plotc", "TAG": "v1"}
        runner = {"RUNNER_TEMP": f"{self.dir}/runner", "GITHUB_PATH": f"{self.dir}/path", "GITHUB_SERVER_URL": self.address[:-1]}
        env = self.env | runner | {f"PLOTC_{name}": value for name, value in (settings | inputs).items()}
        return self.call(ROOT / "packaging/github-action", env=env, status=status).out

    def test_the_action_checks_a_story_with_the_release_at_its_own_tag(self):
        shutil.copytree(DIST, self.release / "us/plotc/releases/download/v1")
        self.write("story/a.dlg", "== start\nHi.\n\n== lost\nNever.\n")
        self.assertIn("::warning file=story/a.dlg,line=4", self.act())
        self.act(STRICT="true", status=1)
        self.call(Path((self.dir / "path").read_text().splitlines()[0]) / "plotc", "--version")
        self.pretend_to_be_a_mac()
        self.write("story/a.dlg", "== start\n-> nowhere\n")
        self.assertIn("::error file=story/a.dlg,line=2", self.act(RELEASE="release", TAG="main", status=1))

    def test_the_action_refuses_what_it_cannot_do(self):
        for inputs in ({"TAG": "main"}, {"VERB": "fmt"}, {"STRICT": "yes"}):
            self.assertIn("::error::", self.act(status=2, **inputs))

    def test_actionlint_accepts_our_workflow_and_those_that_init_writes(self):
        self.call(ACTIONLINT, ".github/workflows/build.yml", cwd=ROOT)
        for number, options in enumerate([[], ["--package", self.address + NPM.name], ["--package", NPM]]):
            self.write(f"{number}/.git/HEAD", "")
            self.write(f"{number}/it's $a story/a.dlg", "Hi.\n")
            self.plotc("init", f"{number}/it's $a story", "--ci", "github", *options)
            self.call(ACTIONLINT, "-shellcheck=", ".github/workflows/plotc.yml", cwd=str(number))


if __name__ == "__main__":
    unittest.main()
