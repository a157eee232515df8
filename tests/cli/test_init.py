"""`plotc init`, with `--hook` and `--ci` too. tests/dist/test_npm_hooks.py runs what those write."""

import gzip
import json

from support import PlotcTest, main

HOOK, GITHUB, GITLAB = ".pre-commit-config.yaml", ".github/workflows/plotc.yml", ".gitlab-ci.yml"


class Starter(PlotcTest):
    def test_it_names_its_entries_and_its_tests_pass_until_the_story_changes(self):
        self.plotc("init")
        report = json.loads(self.plotc("test", "--format", "json").out)
        self.assertEqual({test["result"] for test in report["tests"]}, {"passed"})
        self.assertNotIn("inferred-entries", [assumption["id"] for assumption in report["assumptions"]])
        script = self.dir / "story/ferry.dlg"
        script.write_bytes(script.read_bytes().replace(b"coins -= 2", b"coins -= 3"))
        self.assertIn("1 test passed, 2 failed", self.plotc("test", status=1).out)


class Init(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("game/.git/HEAD", "")
        self.write("game/Assets/Моя story/a.dlg", "Hi.\n")

    def init(self, *args, **more):
        return self.plotc("init", *args, cwd="game/Assets/Моя story", **more)

    def contents(self):
        top = self.dir / "game"
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()}

    def test_the_files_go_to_the_top_of_the_repository_and_name_the_project(self):
        before = self.contents()
        self.init("--hook", "--ci", "github", "--package", "https://example.org/p.tgz?a=1&b=2")
        added = {name: text.decode() for name, text in self.contents().items() - before.items()}
        self.assertEqual(set(added), {HOOK, GITHUB})
        self.assertIn("""entry: "plotc check './Assets/Моя story'"\n        language: node""", added[HOOK])
        self.assertIn("'--package=https://example.org/p.tgz?a=1&b=2' -- plotc check './Assets/Моя story'", added[GITHUB])

    def test_nothing_is_overwritten(self):
        self.write(f"game/{HOOK}", "repos: []\n")
        self.write(f"game/{GITLAB}", "build:\n  script: make\n")
        before = self.contents()
        done = self.init("--hook", "--ci", "gitlab")
        self.assertEqual(self.contents(), before)
        self.assertEqual(done.err.count("exists already, and was left as it is"), 2)
        self.write(f"game/{GITLAB}", ("build:\n  script: make\n" + done.out[done.out.index("plotc:\n"):]).replace("\n", "\r\n"))
        self.assertIn("is set up already", self.init("--ci", "gitlab").err)

    def test_a_package_from_outside_is_copied_in_but_not_over_another(self):
        package = self.write("plotc-9.tgz", gzip.compress(b"one"))
        for _ in range(2):
            self.assertNotIn("warning", self.init("--hook", "--ci", "github", "--package", package).err)
        before = self.contents()
        self.assertEqual(before["tools/plotc-9.tgz"], package.read_bytes())
        self.assertIn(b"--package=./tools/plotc-9.tgz", before[HOOK])
        package.write_bytes(gzip.compress(b"two"))
        self.assertIn("is another file", self.init("--ci", "gitlab", "--package", package, status=2).err)
        self.assertEqual(self.contents(), before)

    def test_with_no_package_the_hook_takes_the_installed_plotc_and_ci_says_what_it_needs(self):
        self.assertRegex(self.init("--hook", "--ci", "github", "--package", "").err, r"CI needs \.\./\.\./tools/plotc-[\d.]+tgz")
        self.assertIn(b"language: system", self.contents()[HOOK])

    def test_mistakes_write_nothing(self):
        self.write("game/${{ x }}/a.dlg", "Hi.\n")
        before = self.contents()
        for args, cause in [
            (["--ci", "gitlub"], "cannot be `gitlub`"),
            (["--package", "p.tgz"], "does nothing by itself"),
            (["--hook", "missing"], "there is no folder missing"),
            (["--hook", "--package", "plotc"], "cannot read plotc"),
            (["--hook", "--package", "a.dlg"], "is not an npm package"),
            (["--hook", "--ci", "github", "../../${{ x }}"], "as a command"),
        ]:
            self.assertIn(cause, self.init(*args, status=2).err)
            self.assertEqual(self.contents(), before)


if __name__ == "__main__":
    main()
