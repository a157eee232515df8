"""What writers' programs save, and what goes wrong around a run."""

import os
import resource
import shutil
import subprocess
import unicodedata

from support import PLOTC, SYSTEM, PlotcTest, main, not_on

CLEAN = "npc Zoé\n== start\nZoé: Salut.\n* Go\n    -> café\n"
NOT_UTF8 = ("this file is not UTF-8 text", "save it again as UTF-8: in Notepad, File > Save As > Encoding: UTF-8")


class Saved(PlotcTest):
    def bundle(self, folder):
        self.plotc("build", folder, "--strict", "-o", "out.plotb")
        return (self.dir / "out.plotb").read_bytes()

    def test_the_same_bundle_however_it_was_saved(self):
        self.write("clean/a.dlg", CLEAN)
        self.write("clean/café.dlg", "== start\nOuvert.\n")
        wanted = self.bundle("clean")
        spellings = {
            "Notepad": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
            "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
            "old Mac": CLEAN.replace("\n", "\r").encode(),
            "Google Docs": ("\ufeff" + CLEAN.replace("    ", "\u00a0 \u00a0 ").replace("\n", " \r\n\r\n")).encode(),
            "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
            "pasted": CLEAN.replace("-> ", "\u200b-> \u200e").replace("* ", "*\u00a0").encode(),
        }
        for name, content in spellings.items():
            with self.subTest(name):
                self.write(f"{name} files/a.DLG", content)
                self.write(f"{name} files/sub folder/" + unicodedata.normalize("NFD", "café.Dlg"), "== start\nOuvert.")
                self.assertEqual(self.bundle(f"{name} files"), wanted)

    def test_each_slip_gets_one_message_that_names_it(self):
        self.write("api.dlg", "command Say(what: string) // plotc: allow unused-declaration\n")
        for line, cause in [
            ("@Say: “Well”", "curly"),
            ("@Say: “Well, well”", "curly"),
            ('@Say: "Well”', "curly"),
            ("→ END", "autocorrect"),
            ("—> END", "autocorrect"),
            ("@SetPosition: -1, –1|0|0", "dash"),
            ("@SetPosition: -1, 1,5|0|2,5", "comma"),
            ("@Delay: 1,5", "comma"),
            ("[if 1,5 > 1] Yes.", "comma"),
            ("@Delay: 1.5f", "`f`"),
            ("[if 1.5f > 1] Yes.", "`f`"),
        ]:
            with self.subTest(line):
                self.write("a.dlg", f"== start\n{line}\n")
                (found,) = [found for found in self.diagnostics() if found["file"] == "a.dlg"]
                self.assertIn(cause, found["message"] + found["help"])

    def test_a_legacy_encoding_is_one_error_that_guesses_nothing(self):
        for codec, name, words in [
            ("gbk", "守卫", "站住！你是什么人？"),
            ("shift_jis", "衛兵", "止まれ！だれですか？"),
            ("cp1251", "Стражник", "Стой! Кто идёт?"),
            ("cp1252", "Zoé", "Où est le café ?"),
            ("cp1250", "Strażnik", "Stój! Kto idzie?"),
            ("cp1253", "Φρουρός", "Αλτ! Ποιος είναι;"),
            ("cp949", "경비병", "멈춰라! 누구냐?"),
        ]:
            with self.subTest(codec):
                self.write("a.dlg", f"npc {name}\n== {name}\n{name}: {words}\n".encode(codec))
                self.write("b.dlg", f"== start\n{name}: Hi.\n-> a.{name}\n")
                (found,) = self.diagnostics()
                self.assertEqual((found["rule"], found["file"], found["line"]), ("encoding", "a.dlg", 1))
                self.assertEqual((found["message"], found["help"]), NOT_UTF8)

    def test_what_is_not_text_gets_the_same_error(self):
        self.write("b.dlg", "== start\nZoé: Hi.\n-> a\n")
        for content in (b"PK\x03\x04\x14\x00...", CLEAN.encode("utf-16-le"), CLEAN.encode("utf-32")):
            self.write("a.dlg", content)
            self.assertEqual([(found["message"], found["help"]) for found in self.diagnostics()], [NOT_UTF8])

    def test_text_that_is_no_script_never_passes_for_one(self):
        for content in (b"{\\rtf1 hi}", b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"):
            for name in ("a.dlg", "a.plot", "a.yarn"):
                self.plotc("check", self.write(name, content), status=1)

    def test_control_characters_never_come_out_raw(self):
        nasty = "\x1b[2J\x07\x9b\u202e\x7f"
        self.write("good/a.dlg", f'npc "{nasty}"\n==start\n{nasty}: {nasty} #a{nasty}\n* {nasty}\\u{{d}}\n')
        # Windows allows none of the first 32 in a name.
        name = "\x9b\u202e" if SYSTEM == "windows" else "\x1b[2J\n::error::"
        self.write(f"bad/{name}.dlg", f"== start\n@Delay: {nasty}\n-> a{nasty}\n")
        runs = [(1, "check", "bad", "--format", kind) for kind in ("pretty", "short", "json", "sarif", "github", "gitlab")]
        runs += [(0, "play", "good", "--choose", "1"), (0, "play", "good", "--format", "json"), (0, "stats", "good")]
        runs += [(1, "check", "-v", "bad"), (1, "fmt", "--diff", "good"), (1, "fmt", "bad")]
        runs += [(2, "check", nasty), (2, "play", "good", "--start", nasty)]
        for status, *run in runs:
            done = self.plotc(*run, status=status)
            self.assertTrue(done.out + done.err, run)
            self.assertNotRegex(done.out + done.err, "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|\n::error::", run)


class Surroundings(PlotcTest):
    BIG = "==start\n" + "A line of the story, long enough to fill a pipe.\n" * 4000

    @not_on("windows")
    def test_names_that_differ_only_in_case_get_a_warning(self):
        self.write("story/Inn.dlg", "dialogue one\n== start\nHi.\n")
        self.write("story/inn.dlg", "dialogue other\n== start\nHi.\n")
        self.assertIn("story/Inn.dlg and story/inn.dlg would be one file on Windows or a Mac", self.plotc("check", "story").err)

    @not_on("windows")
    def test_link_loops_are_searched_once(self):
        self.write("story/a.dlg", "== start\nHi.\n")
        (self.dir / "story/again").symlink_to(".")
        (self.dir / "story/up").symlink_to("..")
        (self.dir / "story/b.dlg").symlink_to("a.dlg")
        self.assertEqual(self.plotc("check", "story", "--strict").err, "no problems in 1 file\n")

    @not_on("windows")
    def test_a_file_that_cannot_be_read_stops_the_build(self):
        self.write("a.dlg", "== start\nHi.\n")
        old = self.write("out.plotb", "old")
        for target in ("b.dlg", "gone"):
            (self.dir / "b.dlg").unlink(missing_ok=True)
            (self.dir / "b.dlg").symlink_to(target)
            self.assertIn("cannot read b.dlg", self.plotc("build", "-o", "out.plotb", status=2).err)
        self.assertEqual(old.read_text(), "old")

    @not_on("windows")
    def test_a_file_without_permission_is_named(self):
        self.write("a.dlg", "== start\nHi.\n").chmod(0)
        self.dir.chmod(0o755)
        other_user = {"user": 65534} if os.geteuid() == 0 else {}  # root may read anything
        done = self.call(shutil.copy(PLOTC, self.dir), "check", status=2, **other_user)
        self.assertIn("cannot read a.dlg: Permission denied", done.err)

    @not_on("windows")
    def test_a_disk_that_fills_loses_nothing(self):
        script, old = self.write("a.dlg", self.BIG), self.write("out.plotb", "old")
        for run in (["build", "-o", "out.plotb"], ["fmt"]):
            done = self.plotc(*run, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
            self.assertIn("cannot write", done.err)
        self.assertEqual((script.read_text(), old.read_text()), (self.BIG, "old"))
        self.assertEqual(sorted(os.listdir(self.dir)), ["a.dlg", "out.plotb"])

    def test_a_report_that_cannot_be_written_is_status_2(self):
        self.write("a.dlg", "== start\nHi.\n")
        self.assertIn("No space", self.call("sh", "-c", '"$0" check --format json >/dev/full', PLOTC, status=2).err)

    def test_a_closed_pipe_changes_neither_work_nor_status(self):
        self.write("a.dlg", "== start\n" + "- > END\n" * 4000)
        for run, status in [(["build", "-q", "-o", "out.plotb"], 0), (["check", "--strict"], 1), (["play", "-q"], 0)]:
            reader, writer = os.pipe()
            os.close(reader)
            done = subprocess.run([PLOTC, *run], cwd=self.dir, stdout=writer, stderr=subprocess.PIPE)
            os.close(writer)
            self.assertEqual((done.returncode, done.stderr), (status, b""))
        self.plotc("dump", "out.plotb")


if __name__ == "__main__":
    main()
