"""The verbs as users meet them, and the samples."""

import os
import pty
import random
import re
import subprocess

from support import PLOTC, ROOT, STARTS_SLOWLY, PlotcTest, main, not_on

GOOD = "== start\nHello.\n* Tea\n    Hot.\n* Ale\n    Cold.\n"
WARNS = GOOD + "== spare\nUnused.\n"
FAILS = "== start\n-> nowhere\n"


class Command(PlotcTest):
    def test_statuses(self):
        self.assertIn("no script", self.plotc("check", status=2).err)
        for text, plain, strict in ((GOOD, 0, 0), (WARNS, 0, 1), (FAILS, 1, 1)):
            self.write("a.dlg", text)
            self.plotc("check", status=plain)
            self.plotc("check", "--strict", status=strict)
        self.write("a.dlg", GOOD)
        for words in ("chek", "check gone", "check --format x", "build", "build -o a.dlg", "play --start x", "play --choose 3"):
            self.assertIn("error", self.plotc(*words.split(), status=2).err)

    def test_bad_configuration_names_its_place(self):
        self.write("a.dlg", GOOD)
        for text, hint in (
            ("[project]\nsorces = []", "`sources`"),
            ("[project]\nlanguage = 2", "language = 1"),
            ("[lint]\nalternation = “off”", "curly"),
            ('[rules]\nsyntax = "off"', "always an error"),
        ):
            self.write("plotc.toml", text)
            self.assertRegex(self.plotc("check", status=2).err, rf"(?s)plotc.toml:2:.*{hint}")

    def test_standard_input(self):
        self.assertEqual(self.findings("-", "--stdin-name", "b.dlg", stdin=FAILS), [("b.dlg", 2, "dangling-link")])

    def test_warnings_are_only_under_the_paths(self):
        for name, text in (("plotc.toml", ""), ("in/a.dlg", WARNS), ("b.dlg", WARNS), ("c.dlg", FAILS)):
            self.write(name, text)
        self.assertEqual(self.findings("in"), [("c.dlg", 2, "dangling-link"), ("in/a.dlg", 7, "unreachable-node")])

    def test_a_failed_or_idle_build_leaves_the_bundle_untouched(self):
        bundle = self.dir / "out.plotb"
        self.write("a.dlg", GOOD)
        self.plotc("build", "-o", bundle)
        os.utime(bundle, (1000, 1000))
        before = bundle.read_bytes()
        for text, status in ((GOOD + "// note\n", 0), (FAILS, 1), (WARNS, 1)):
            self.write("a.dlg", text)
            self.plotc("build", "--strict", "-o", bundle, status=status)
            self.assertEqual((bundle.read_bytes(), bundle.stat().st_mtime), (before, 1000))

    def test_damaged_bundles_are_refused(self):
        self.write("a.dlg", GOOD)
        for name in ("out.plotb", "out.json"):
            self.plotc("build", "-o", name)
            whole = (self.dir / name).read_bytes()
            for damaged in (b"", whole[: len(whole) // 2], whole.replace(b"Hello", b"Jello")):
                self.write(name, damaged)
                for verb in ("play", "dump"):
                    self.assertEqual(self.plotc(verb, name, status=2).out, "")

    def test_init_works_and_overwrites_nothing(self):
        self.plotc("init", "new")
        self.plotc("check", "--strict", "new")
        self.assertEqual(self.events("new", "--choose", "2")[-1], {"event": "end"})
        mine = self.write("new/story/ferry.dlg", GOOD)
        self.plotc("init", "new", status=2)
        self.assertEqual(mine.read_text(), GOOD)

    def test_explain(self):
        self.assertIn("-> celar", self.plotc("explain", "dangling-link").out)
        self.assertIn("`dangling-link`", self.plotc("explain", "dangling-lnk", status=2).err)

    def test_a_space_after_the_at_sign_is_not_called_a_missing_sign(self):
        self.write("a.dlg", "== start\n@ Delay: 1\n")
        (found,) = self.diagnostics()
        self.assertNotIn("no `@`", found["message"])
        self.assertIn("no space", found["help"])

    def test_a_pipe_gets_colour_only_if_that_is_forced(self):
        self.write("a.dlg", FAILS)
        for forced, refused, has_colour in (("1", "", True), ("0", "", False), ("1", "1", False)):
            said = self.plotc("check", status=1, env=os.environ | {"CLICOLOR_FORCE": forced, "NO_COLOR": refused}).out
            self.assertEqual("\x1b[" in said, has_colour)

    def test_carets_line_up(self):
        for before, wide in (("a\tb", 0), ("你好", 2), ("🦉", 1), ("e\u0301", -1)):
            self.write("a.dlg", f"== start\n{before} {{oops}}\n")
            line, carets = self.plotc("check", status=1).out.splitlines()[3:5]
            self.assertEqual(carets.expandtabs().index("^^^^"), line.expandtabs().index("oops") + wide)

    @not_on("windows")
    def test_play_in_a_terminal_asks_again_after_a_wrong_answer(self):
        self.write("a.dlg", GOOD)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        os.write(ours, b"7\n2\n")
        subprocess.run([PLOTC, "play"], cwd=self.dir, stdin=theirs, stdout=theirs, stderr=theirs, timeout=60, check=True)
        os.write(theirs, b"<over>")
        shown = b""
        while b"<over>" not in shown:
            shown += os.read(ours, 4096)
        self.assertRegex(shown.decode(), r"(?s)Hello.*Ale.*Type a number from 1 to 2.*Cold")


class Samples(PlotcTest):
    def test_good_samples_are_clean(self):
        for name in ("lighthouse", "two-tongues"):
            self.plotc("check", "--strict", ROOT / "samples" / name)
        self.assertEqual(self.events(ROOT / "samples/two-tongues", "--choose", "1,1")[-1], {"event": "end"})

    def test_the_lighthouse_ends_for_a_player_who_guesses(self):
        self.plotc("build", ROOT / "samples/lighthouse", "-o", "story.plotb")
        for seed in range(3 if STARTS_SLOWLY else 20):
            dice = random.Random(seed)
            answers = "".join(f"{dice.randint(1, 6)}\n" for _ in range(5000))
            self.assertIn("@Finish", self.plotc("play", "story.plotb", "--seed", seed, stdin=answers).out)

    def test_the_broken_sample_has_the_mistakes_that_its_comments_name(self):
        folder = ROOT / "samples/broken"
        named = [
            (path.name, number, rule[1])
            for path in sorted(folder.iterdir())
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
            if (rule := re.search(r" // ([a-z-]+)$", line))
        ]
        self.assertEqual(self.findings(cwd=folder), named)


if __name__ == "__main__":
    main()
