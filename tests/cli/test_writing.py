"""No verb loses a writer's file. tests/unit/file_writer_test.cpp has the writer's own cases; these are on a real disk."""

import os
import shutil
import subprocess

from support import PLOTC, ROOT, PlotcTest, main, not_on

# It has something for each of fmt, tag and --fix to do.
UNTIDY = "==start\nNpc: Hello. #id:hello\n@SetPosition: -1，0|0|0\nGoodbye.\n"
GERMAN = 'msgctxt "hello"\nmsgid "Hello."\nmsgstr "Hallo."\n'
REWRITES = [["fmt"], ["tag"], ["check", "--fix"]]
# Each verb with the option that names its output, and a name that suits it.
OUTPUTS = [
    (["build", "-o"], "out.plotb"),
    (["build", "-o", "other.plotb", "--depfile"], "out.d"),
    (["check", "--write-baseline"], "out.json"),
    (["verify", "--write-baseline"], "out.json"),
    (["graph", "-o"], "out.dot"),
    (["timeline", "a.dlg", "-o"], "out.svg"),
    (["play", "--save"], "out.json"),
    (["strings", "voice", "-o"], "out.csv"),
]


class WritingTest(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("plotc.toml", '[locales]\nde = "de.po"\n')
        self.write("a.dlg", UNTIDY)
        self.write("de.po", GERMAN)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.dir.rglob("*") if path.is_file()}

    def assert_refused(self, command, *causes):
        before = self.contents()
        done = self.plotc(*command, status=2)
        for cause in causes:
            self.assertIn(cause, done.err)
        self.assertEqual(self.contents(), before)


class Outputs(WritingTest):
    def test_none_replaces_an_input_or_another_kind_of_file_under_its_own_name(self):
        self.write("a.dlg.meta", "fileFormatVersion: 2\n")
        self.write("Game.cs", "class Game {}\n")
        self.write("package.json", '{"name": "game"}\n')
        for command, _ in OUTPUTS:
            for victim in ("de.po", "a.dlg", "plotc.toml", "a.dlg.meta", "Game.cs", "package.json"):
                with self.subTest(command=command, victim=victim):
                    self.assert_refused([*command, victim], victim)

    def test_none_replaces_another_kind_of_file_whose_name_does_not_give_it_away(self):
        victims = {"game": b"\x7fELF\x02\x01\x01\x00\x00\x00", "NOTES": b"caf\xe9\n", "by-hand.json": b'{"volume": 1,}'}
        for name, content in victims.items():
            self.write(name, content)
            for command, _ in OUTPUTS:
                with self.subTest(command=command, victim=name):
                    self.assert_refused([*command, name], name)
        self.plotc("play", "--save", "slot.bin")
        self.assert_refused(["build", "-o", "slot.bin"], "is not a bundle")
        os.symlink(self.write("fr.bin", GERMAN), self.dir / "fr.po")
        self.assert_refused(["build", "-o", "fr.po"], "a file of translations")

    def test_an_earlier_one_under_an_unusual_name_is_replaced_though_it_was_damaged_at_its_start(self):
        for command, damage in [
            (["build", "-o"], lambda whole: bytes(8) + whole[8:]),
            (["build", "--emit", "json", "-o"], lambda whole: b"<<<<<<< HEAD\n" + whole),
            (["check", "--write-baseline"], lambda whole: b"<<<<<<< HEAD\n" + whole),
            (["build", "-o", "out.plotb", "--depfile"], lambda whole: whole.replace(b"\n", b"\r\n")),
        ]:
            with self.subTest(command=command):
                self.plotc(*command, "out.dat")
                whole = (self.dir / "out.dat").read_bytes()
                output = self.write("out.dat", damage(whole))
                self.plotc(*command, "out.dat")
                self.assertEqual(output.read_bytes(), whole)
            os.remove(self.dir / "out.dat")

    def test_none_replaces_one_through_a_link(self):
        self.write("notes.txt", "Act one.\n")
        links = [(os.symlink, victim) for victim in ("a.dlg", "de.po", "notes.txt")] + [(os.link, "a.dlg"), (os.link, "de.po")]
        for command, name in OUTPUTS:
            for link, victim in links:
                with self.subTest(command=command, link=link.__name__, victim=victim):
                    link(self.dir / victim, self.dir / name)
                    self.assert_refused([*command, name], name)
                os.remove(self.dir / name)

    def test_none_replaces_one_by_a_path_that_only_comes_to_it_once_it_is_tidied(self):
        self.write("notes.txt", "Act one.\n")
        for command, _ in OUTPUTS:
            for path in ("notes.txt/", "notes.txt/.", "missing/../notes.txt", "a.dlg/../notes.txt", "folder/"):
                with self.subTest(command=command, path=path):
                    self.assert_refused([*command, path], path)

    @not_on("windows")
    def test_none_follows_a_link_that_leads_nowhere_yet(self):
        self.write("notes.txt", "Act one.\n")
        for command, name in OUTPUTS:
            os.symlink("missing/../notes.txt", self.dir / name)
            self.assert_refused([*command, name], name)
            os.remove(self.dir / name)
        os.symlink("out.plotb", self.dir / "out.d")
        self.assert_refused(["build", "-o", "out.plotb", "--depfile", "out.d"], "are the same file")

    @not_on("windows")
    def test_none_replaces_the_file_that_is_its_standard_input(self):
        script = self.write("piped.plotb", "== start\nHello.\n")
        with script.open("rb") as piped:
            done = subprocess.run([PLOTC, "build", "-", "-o", script], cwd=self.dir, stdin=piped, capture_output=True)
        self.assertEqual((done.returncode, script.read_text()), (2, "== start\nHello.\n"))
        self.assertIn(b"the same file as standard input", done.stderr)

    def test_a_bundle_its_depfile_and_its_baseline_are_written_together_or_not_at_all(self):
        self.write("notes.txt", "Act one.\n")
        self.assert_refused(["build", "-o", "notes.txt", "--write-baseline", "out.json"], "is not a bundle")
        self.assert_refused(["build", "-o", "out.json", "--write-baseline", "out.json"], "would be written twice")
        self.assert_refused(["build", "-o", "no/such/folder.plotb", "--depfile", "out.d"], "cannot write no/such/folder.plotb")

    def test_each_replaces_an_earlier_one_though_that_is_cut_short_or_locked(self):
        for command, name in OUTPUTS:
            with self.subTest(command=command):
                self.plotc(*command, name)
                output = self.dir / name
                whole = output.read_bytes()
                output.write_bytes(whole[: len(whole) * 2 // 3])
                output.chmod(0o444)
                self.plotc(*command, name)
                self.assertEqual(output.read_bytes(), whole)
            os.remove(self.dir / name)

    @not_on("windows")
    def test_devices_and_pipes_are_written_to(self):
        self.plotc("build", "-o", "/dev/null", "--depfile", "/dev/stderr")
        self.plotc("build", "-o", "story.json")
        piped = self.plotc("build", "-q", "--format", "gitlab", "--emit", "json", "-o", "/dev/stderr").err
        self.assertEqual(piped, (self.dir / "story.json").read_text())

    def test_a_save_may_replace_the_one_that_it_was_loaded_from(self):
        self.plotc("play", "--save", "slot.json")
        self.plotc("play", "--load", "slot.json", "--save", "slot.json")


class Rewrites(WritingTest):
    def test_a_read_only_script_stops_the_whole_change_even_for_root(self):
        self.write("b.dlg", UNTIDY.replace("hello", "again")).chmod(0o444)
        for command in REWRITES:
            self.assert_refused(command, "b.dlg is read-only", "version control")

    def test_a_read_only_script_that_needs_no_change_is_no_obstacle(self):
        self.write("b.dlg", "== start\nHello.  #id:again\n").chmod(0o444)
        for command in REWRITES:
            self.plotc(*command)

    def test_a_read_only_translation_stops_the_whole_export(self):
        self.write("plotc.toml", '[locales]\nde = "de.po"\nfr = "fr.po"\n')
        self.write("fr.po", "").chmod(0o444)
        self.assert_refused(["strings", "export"], "fr.po is read-only")

    def test_import_replaces_no_read_only_script_and_no_asset_through_a_link(self):
        asset = shutil.copy(ROOT / "samples/unity/Assets/Dialogue/Smith.asset", self.dir)
        script = self.write("story/Smith.dlg", "// mine\n")
        script.chmod(0o444)
        self.assert_refused(["import", asset, "-o", "story", "--force"], "story/Smith.dlg is read-only")
        script.unlink()
        script.symlink_to(asset)
        self.assert_refused(["import", asset, "-o", "story", "--force"], "is a link to Smith.asset")

    def test_a_hard_link_that_is_split_gets_a_warning(self):
        for command, name in [*((command, "a.dlg") for command in REWRITES), (["strings", "export"], "de.po")]:
            before = (self.dir / name).read_bytes()
            os.link(self.dir / name, self.dir / "twin")
            self.assertIn(f"{name} was a hard link", self.plotc(*command).err)
            self.assertEqual((self.dir / "twin").read_bytes(), before)
            os.remove(self.dir / "twin")

    def test_a_script_that_two_projects_share_is_tagged_once(self):
        shared = self.write("yarn/shared.yarn", "title: Start\n---\nHello.\n===\n")
        for name in ("one", "two"):
            self.write(f"yarn/{name}.yarnproject", '{"sourceFiles": ["*.yarn"]}')
        self.assertEqual(self.plotc("tag", "yarn").out, "yarn/shared.yarn: tagged 1 line\n")
        self.assertEqual(shared.read_text().count("#line:"), 1)


@not_on("windows")
class SavedMeanwhile(WritingTest):
    """A named pipe holds plotc still at a known moment, so no timing is involved."""

    def assert_kept(self, running, name, text):
        errors = running.communicate(timeout=120)[1]
        self.assertEqual(running.returncode, 2, errors)
        self.assertIn(f"{name} was changed while plotc was working", errors)
        self.assertEqual((self.dir / name).read_text(), text)

    def start(self, *args):
        return subprocess.Popen([PLOTC, *args, "-j1"], cwd=self.dir, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def test_a_script(self):
        os.mkfifo(self.dir / "z.dlg")
        # An edit of the same length, at once, leaves the size and perhaps the time of last change as they were.
        mine = UNTIDY.replace("Goodbye", "See you")
        for command in REWRITES:
            self.write("a.dlg", UNTIDY)
            running = self.start(*command, "a.dlg", "z.dlg")
            with open(self.dir / "z.dlg", "wb"):  # Scripts are read in the order of their names.
                self.write("a.dlg", mine)
            self.assert_kept(running, "a.dlg", mine)

    def test_a_translation(self):
        self.write("plotc.toml", '[locales]\nde = "de.po"\nfr = "fr.po"\n')
        self.write("a.dlg", UNTIDY + "A line, of which there are enough to fill a pipe.\n" * 3000)
        os.mkfifo(self.dir / "fr.po")
        running = self.start("strings", "export")
        with open(self.dir / "fr.po", "rb") as pipe:  # By the time that it writes here, it has merged de.po.
            self.write("de.po", GERMAN.replace("Hallo", "Moin!"))
            pipe.read()
        self.assert_kept(running, "de.po", GERMAN.replace("Hallo", "Moin!"))


if __name__ == "__main__":
    main()
