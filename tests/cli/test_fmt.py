"""`fmt`, `check --fix` and `stats`."""

import json
import os

from support import ROOT, PlotcTest, main, not_on

UNTIDY = """

player   Hero
npc "???"   "Who"
enum Mood=Calm,Angry =5
var  gold:int 0..99=1+2
param clip :string="a  b"
command Say( expose who:actor,what : text="x" )
actor Gate
instance  other=a
\tclip="c"
// about the start
==start #entry   #x
[ if gold>=1 and not(gold==2) ]Hero:  Two  spaces   #id:one   // why
*   [once]   Go
\t~ gold+=min(1,-gold)*2
\t// still inside


\t->   start
*  Stay
-
@Say:Gate,"a, b"
[once]#1 fan


"""
TIDY = """player Hero
npc "???" "Who"
enum Mood = Calm, Angry = 5
var gold: int 0..99 = 1 + 2
param clip: string = "a  b"
command Say(expose who: actor, what: text = "x")
actor Gate
instance other = a
    clip = "c"

// about the start
== start #entry #x
[if gold >= 1 and not (gold == 2)] Hero:  Two  spaces  #id:one  // why
* [once] Go
    ~ gold += min(1, -gold) * 2
    // still inside

    -> start
* Stay
-
@Say: Gate, "a, b"
[once]#1 fan
"""
SAVED_AS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]


class Fmt(PlotcTest):
    def test_one_style_and_the_same_bundle(self):
        script = self.write("a.dlg", UNTIDY)
        self.plotc("build", "-o", "before.plotb")
        self.plotc("fmt")
        self.assertEqual(script.read_text(), TIDY)
        self.plotc("fmt", "--check")
        self.plotc("build", "-o", "after.plotb")
        self.assertEqual((self.dir / "before.plotb").read_bytes(), (self.dir / "after.plotb").read_bytes())

    def test_a_plot_keeps_the_classic_form(self):
        script = self.write("a.plot", "SetPosition : -1 , 1|2|3 , 2\nAwait\nSay:a，b")
        self.plotc("fmt")
        self.assertEqual(script.read_text(), "SetPosition:-1,1|2|3,2\nAwait\nSay:a，b\n")

    def test_encoding_and_line_ends_stay(self):
        for encoding, end in SAVED_AS:
            with self.subTest(encoding=encoding, end=end):
                script = self.write("a.dlg", (UNTIDY + "守卫 🙂").replace("\n", end).encode(encoding))
                self.plotc("fmt")
                self.assertEqual(script.read_bytes(), (TIDY + "\n守卫 🙂\n").replace("\n", end).encode(encoding))

    def test_check_and_diff_write_nothing_and_the_diff_applies(self):
        script = self.write("a.dlg", UNTIDY.rstrip())
        self.assertEqual(self.plotc("fmt", "--check", status=1).out, "a.dlg\n")
        diff = self.plotc("fmt", "--diff", status=1).out
        self.assertEqual(script.read_text(), UNTIDY.rstrip())
        self.call("git", "apply", stdin=diff)
        self.assertEqual(script.read_text(), TIDY)

    def test_a_file_with_a_syntax_error_is_left_alone(self):
        broken = self.write("a.dlg", "==start\n{oops\n")
        sound = self.write("b.dlg", "==start\nHi.\n")
        self.assertIn("a.dlg:2:1", self.plotc("fmt", status=1).err)
        self.assertEqual(broken.read_text(), "==start\n{oops\n")
        self.assertEqual(sound.read_text(), "== start\nHi.\n")

    def test_only_the_named_files_of_a_project_change(self):
        self.write("plotc.toml", "")
        other = self.write("b.dlg", "==start\nHi.\n")
        self.write("a.dlg", "==start\nHi.\n")
        self.plotc("fmt", "a.dlg")
        self.assertEqual(other.read_text(), "==start\nHi.\n")

    def test_an_asset_is_never_rewritten(self):
        saved = (ROOT / "samples/unity/Assets/Dialogue/Smith.asset").read_bytes()
        asset = self.write("Smith.asset", saved)
        self.plotc("fmt", "Smith.asset")
        self.plotc("check", "--fix", "Smith.asset")
        self.plotc("build", "Smith.asset", "-o", "Smith.asset", status=2)
        self.assertEqual(asset.read_bytes(), saved)

    def test_standard_input_goes_to_standard_output(self):
        self.assertEqual(self.plotc("fmt", "-", stdin=UNTIDY).out, TIDY)

    @not_on("windows")
    def test_permissions_and_links_stay(self):
        for verb, before, after in [(["fmt"], "Delay : 1\n", "Delay:1\n"), (["check", "--fix"], "Delay：1\n", "Delay:1\n")]:
            real = self.write("elsewhere/real.txt", before)
            real.chmod(0o640)
            link = self.dir / "story" / "a.plot"
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to("../elsewhere/real.txt")
            self.plotc(*verb, "story")
            self.assertTrue(link.is_symlink())
            self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), (after, 0o640))
            self.assertEqual(os.listdir(real.parent), ["real.txt"])


class Fix(PlotcTest):
    def test_slips_are_mended_in_one_run(self):
        self.write("api.dlg", "command Say(who: string, what: text)\nfunction has(item: string): bool\nvar n = 1\n")
        script = self.write(
            "a.dlg",
            "== start\r\n@Say：hero，你好，世界\r\n@Say: hero, “Well, well”\r\n@SetPosition: –1, 1.5f|–2|3f\r\n"
            "[if has(“key”) and n ≥ 1] “Curly prose”，stays.\r\n* Go\r\n　　Inside.\r\nBelow.\r\n　　A margin.\r\n".encode(
                "utf-16"
            ),
        )
        self.plotc("check", "--fix", "--strict")
        self.assertEqual(
            script.read_bytes().decode("utf-16"),
            '== start\r\n@Say:hero,你好，世界\r\n@Say: hero, "Well, well"\r\n@SetPosition: -1, 1.5|-2|3\r\n'
            '[if has("key") and n >= 1] “Curly prose”，stays.\r\n* Go\r\n    Inside.\r\nBelow.\r\nA margin.\r\n',
        )

    def test_guesses_are_not_applied(self):
        text = "== start\n→ cellar\n@Dealy: 1\n@Delay: 1,5\n-> cellar。\n-> celar\n== cellar\nDark.\n"
        script = self.write("a.dlg", text)
        self.plotc("check", "--fix", status=1)
        self.assertEqual(script.read_text(), text)

    def test_nothing_is_written_without_fix(self):
        script = self.write("a.plot", "Delay：1\n")
        self.plotc("check")
        self.assertEqual(script.read_text(), "Delay：1\n")


class Stats(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("a.dlg", "npc 守卫\nvar n = 1\n== start\n守卫：站住！你有{n}个。\n* Player: It's <b>well</b>-known - ok?\n* -> b\n")
        self.write("b.dlg", "== start\nОн ушёл—навсегда.\n")

    def test_counts_by_file_and_speaker(self):
        self.assertEqual(
            json.loads(self.plotc("stats", "--format", "json").out),
            {
                "total": {"nodes": 2, "lines": 2, "options": 2, "words": 12},
                "files": [
                    {"file": "a.dlg", "nodes": 1, "lines": 1, "options": 2, "words": 9},
                    {"file": "b.dlg", "nodes": 1, "lines": 1, "options": 0, "words": 3},
                ],
                "speakers": [
                    {"speaker": "守卫", "lines": 1, "options": 0, "words": 6},
                    {"speaker": "Player", "lines": 0, "options": 1, "words": 3},
                    {"speaker": None, "lines": 1, "options": 1, "words": 3},
                ],
            },
        )

    def test_columns_line_up_under_wide_names(self):
        self.assertIn(
            "守卫                1        0         6\nPlayer              0        1         3\n", self.plotc("stats").out
        )


if __name__ == "__main__":
    main()
