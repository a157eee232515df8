"""What is particular to Windows, under Wine: for plotc.exe, and for the npm package in Windows's own Node."""

import contextlib
import json
import os
import pty
import re
import stat
import subprocess
import tty
import unittest

from release import WINE, ReleaseTest, installed, wine_settings

BROKEN = "== start\n-> nowhere\n"
UNTIDY = "==start\nHi.\n"
MENU = "== start\n* Чай\n    茶。\n* Coffee\n    Black.\n"


class Program(ReleaseTest):
    system, drive = "windows", "P"

    def plotc(self, *args, **more):
        return self.call(installed(self.system) / "plotc", *args, **more)

    def with_input(self, data, *args):
        command = [installed(self.system) / "plotc", *args]
        return subprocess.run(command, cwd=self.dir, input=data, capture_output=True, timeout=120, check=True).stdout

    def mount(self, name, folder):
        link = installed("wine/dosdevices") / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(self.dir / folder)
        self.addCleanup(link.unlink)

    @contextlib.contextmanager
    def held(self, *args):
        command, env = [*WINE, installed("programs/hold.exe"), *args], os.environ | wine_settings(installed(""))
        with subprocess.Popen(command, cwd=self.dir, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            self.assertEqual(holder.stdout.readline().strip(), b"held")
            yield

    def on_console(self, *args, typed=b"", **settings):
        ours, theirs = pty.openpty()
        tty.setraw(theirs)  # Otherwise an answer that is typed early is changed before Wine sees it.
        command = ["setsid", "--ctty", "--wait", installed(self.system) / "plotc", *args]
        env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"} | settings
        shown = b""
        with subprocess.Popen(["timeout", "60", *command], cwd=self.dir, stdin=theirs, stdout=theirs, stderr=theirs, env=env):
            os.close(theirs)
            with contextlib.suppress(OSError):
                while more := os.read(ours, 4096):
                    shown += more
                    if typed and b">" in shown:
                        typed = typed[os.write(ours, typed):]
        os.close(ours)
        return shown.decode()

    def test_any_letters_and_either_slash(self):
        self.write("История/茶馆 1/😀.dlg", BROKEN)
        for path in (r"История\茶馆 1", ".\\История\\茶馆 1\\", 'История\\茶馆 1"', r"История/茶馆 1\😀.dlg"):
            self.assertIn(("История/茶馆 1/😀.dlg", 2, "dangling-link"), self.findings(path))
        self.assertIn(("😀.dlg", 2, "dangling-link"), self.findings(cwd="История/茶馆 1"))

    def assert_is_a_project(self, typed, shown):
        """Of the folder `there`, which `typed` names."""
        self.write("there/plotc.toml", '[project]\nsources = ["story/**"]\n')
        script = self.write("there/story/a.dlg", BROKEN)
        for path in (typed, typed + "\\story", typed + "\\story\\a.dlg"):
            self.assertEqual(self.findings(path, cwd="here"), [(shown + "story/a.dlg", 2, "dangling-link")])
        script.write_text(UNTIDY)
        self.plotc("fmt", typed, cwd="here")
        self.assertEqual(script.read_text(), "== start\nHi.\n")
        self.assertEqual(self.plotc("build", typed, "-o", typed + "\\a.plotb", "--depfile", "a.d", "-q", cwd="here").err, "")
        self.assertEqual((self.dir / "there/a.plotb").read_bytes()[:4], b"PLOT")
        self.assertIn(f"  {shown}story/a.dlg", (self.dir / "here/a.d").read_text())
        self.assertNotIn("always-rebuild", (self.dir / "here/a.d").read_text())

    def test_the_root_of_another_drive(self):
        self.write("here/.keep", "")
        self.mount(f"{self.drive.lower()}:", "there")
        for typed in (f"{self.drive}:\\", f"{self.drive.lower()}:/", f"\\\\?\\{self.drive}:\\"):
            self.assert_is_a_project(typed, f"{self.drive}:/")
        self.write("there/story/a.dlg", BROKEN)
        sarif = self.plotc("check", f"{self.drive}:\\", "--format", "sarif", cwd="here", status=1).out
        self.assertEqual(re.findall(r'"uri": ?"(.*?)"', sarif), [f"file:///{self.drive}:/story/a.dlg"])
        self.assertEqual(self.findings(cwd="there"), [("story/a.dlg", 2, "dangling-link")])

    def test_a_share(self):
        self.write("here/.keep", "")
        self.mount(f"unc/studio/{self.system}", "there")
        for typed in (f"\\\\studio\\{self.system}", f"\\\\?\\UNC\\studio\\{self.system}"):
            self.assert_is_a_project(typed, f"//studio/{self.system}/")

    def test_a_path_longer_than_260_characters(self):
        folder = "/".join(["a long name for a chapter of the story"] * 9)
        script = self.write(f"{folder}/a.dlg", BROKEN)
        self.assertEqual(self.findings(), [(f"{folder}/a.dlg", 2, "dangling-link")])
        script.write_text(UNTIDY)
        self.plotc("fmt", folder.replace("/", "\\"))
        self.assertEqual(script.read_text(), "== start\nHi.\n")
        self.plotc("init", f"{folder}/and/deeper")
        self.plotc("check", f"{folder}/and/deeper")

    def test_a_name_in_another_case_is_the_same_file(self):
        self.write("plotc.toml", '[project]\nsources = ["STORY/**"]\n')
        script = self.write("Story/Глава.dlg", BROKEN)
        for path in (".", "story", "sTORY\\глава.DLG", str(self.dir).upper()):
            self.assertEqual(self.findings(path), [("Story/Глава.dlg", 2, "dangling-link")])
        script.write_text(UNTIDY)
        self.plotc("fmt", "story/глава.dlg", "STORY/ГЛАВА.dlg")
        self.assertEqual((os.listdir(script.parent), script.read_text()), (["Глава.dlg"], "== start\nHi.\n"))
        self.plotc("build", "-o", "story/глава.dlg", status=2)
        self.assertEqual(script.read_text(), "== start\nHi.\n")

    def test_two_new_files_that_differ_only_in_case_do_not_overwrite_each_other(self):
        self.write("a.dlg", "== start\nHi.\n")
        self.assertRegex(self.plotc("build", "-o", "out", "--depfile", "OUT", status=2).err, "same file|name of its own")
        left = {path.name: path.read_bytes()[:4] for path in self.dir.iterdir() if path.name != "a.dlg"}
        self.assertIn(left, [{"out": b"PLOT"}, {"OUT": b"out:"}])

    def test_wildcards_which_the_shell_leaves_alone(self):
        for name in ("a.dlg", "b.dlg", "deep/c.dlg"):
            self.write(name, UNTIDY)
        self.plotc("fmt", "*.dlg")
        self.assertEqual([path.name for path in sorted(self.dir.rglob("*.dlg")) if path.read_text() == UNTIDY], ["c.dlg"])
        self.assertIn("cannot read *.plot", self.plotc("check", "*.plot", status=2).err)

    def test_pipes_change_no_byte(self):
        # In UTF-16 these two letters hold the bytes of a line feed and of Ctrl-Z.
        for text in ("== start\nЊК.\n", "== start\r\nЊК.\r\n"):
            for encoding in ("utf-8", "utf-8-sig", "utf-16"):
                self.assertEqual(self.with_input(text.encode(encoding), "fmt", "-"), text.encode(encoding))

    def test_answers_as_powershell_sends_them(self):
        self.write("a.dlg", MENU)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            self.assertTrue(self.with_input("9\r\n2\r\n".encode(encoding), "play").decode().count("Type a number") == 1, encoding)
            self.assertIn(b"Black.", self.with_input("2\r\n".encode(encoding), "play"))

    def test_the_console_shows_every_letter_and_takes_an_answer(self):
        self.write("a.dlg", MENU)
        shown = self.on_console("play", typed=b"1\r", NO_COLOR="1")
        self.assertIn("Чай", shown)
        self.assertIn("茶", shown)
        self.assertIn("Нет", self.on_console("check", "Нет", NO_COLOR="1"))

    def test_colour_goes_only_to_a_console(self):
        self.write("a.dlg", BROKEN)
        red = r"[\[;](31|91)m"
        self.assertRegex(self.on_console("check"), red)
        self.assertNotRegex(self.on_console("check", NO_COLOR="1"), red)
        self.assertNotRegex(self.plotc("check", status=1).out, red)

    def test_a_file_that_another_program_holds(self):
        scripts = [self.write(name, UNTIDY) for name in ("a.dlg", "b.dlg")]
        with self.held("b.dlg"):
            said = self.plotc("fmt", status=2).err
        self.assertEqual(said, "error: cannot write b.dlg: another program has it open\n"
                               "  help: close it in that program, and run this again\n")
        self.assertEqual([(path, path.read_text()) for path in sorted(self.dir.iterdir())], [(path, UNTIDY) for path in scripts])
        with self.held("b.dlg", "sharing nothing"):
            self.assertIn("cannot read b.dlg: another program has it open", self.plotc("check", status=2).err)
        self.plotc("fmt")

    def test_a_read_only_bundle_is_replaced_and_stays_read_only(self):
        script = self.write("a.dlg", "== start\nHi.\n")
        self.plotc("build", "-o", "a.json")
        (self.dir / "a.json").chmod(0o444)
        script.write_text("== start\nHo.\n")
        self.plotc("build", "-o", "a.json")
        self.assertIn("Ho.", json.dumps(json.loads((self.dir / "a.json").read_text())))
        self.assertFalse((self.dir / "a.json").stat().st_mode & stat.S_IWUSR)

    def in_cmd(self, arguments, status, **settings):
        """Through Windows's own shell, so that a redirection gives a handle of Windows's."""
        program = (installed(self.system) / "plotc").read_text().split(WINE[-1])[1].removesuffix('"$@"\n').replace("/", "\\")
        self.write("run.bat", f"@{program}{arguments}\r\n")
        return self.call(*WINE, "cmd", "/c", "run.bat", status=status, env=os.environ | wine_settings(installed("")) | settings)

    def test_an_output_may_be_nul_but_not_what_is_piped_in(self):
        script = self.write("piped.plotb", "== start\nHello.\n")
        self.assertIn("same file as standard input", self.in_cmd("build - -o piped.plotb < piped.plotb", 2).err)
        self.in_cmd("build - -o NUL < piped.plotb", 0)
        self.assertEqual((sorted(os.listdir(self.dir)), script.read_text()), (["piped.plotb", "run.bat"], "== start\nHello.\n"))

    def test_without_graphviz(self):
        self.write("a.dlg", MENU)
        self.assertIn("Graphviz", self.in_cmd("graph -o a.svg", 2, WINEPATH="").err)
        self.assertFalse((self.dir / "a.svg").exists())


class NpmPackage(Program):
    system, drive = "npm-on-windows", "Q"


if __name__ == "__main__":
    unittest.main()
