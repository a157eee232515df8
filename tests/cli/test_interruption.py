"""A plotc that is killed while it writes leaves the old file whole."""

import fcntl
import os
import resource
import signal

from support import PlotcTest, main

SCRIPT = "==start\n" + "A line of the story, long enough to need several writes.\n" * 1000
WRITTEN = 4096


class Killed(PlotcTest):
    def kill_in_mid_write(self, target, *args):
        """No timing is involved. The kernel sends SIGKILL as part of the first write to any file in the target's folder
        (see F_NOTIFY in fcntl(2)), and a limit on the size of files keeps that write from being the whole output."""
        before, neighbours = target.read_bytes(), set(target.parent.iterdir())
        folder = os.open(target.parent, os.O_RDONLY)
        self.addCleanup(os.close, folder)

        def arm():
            resource.setrlimit(resource.RLIMIT_FSIZE, (WRITTEN, WRITTEN))
            fcntl.fcntl(folder, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_MODIFY)

        self.plotc(*args, status=-signal.SIGKILL, preexec_fn=arm, pass_fds=[folder])
        self.assertEqual(target.read_bytes(), before)
        (draft,) = set(target.parent.iterdir()) - neighbours
        self.assertRegex(draft.name, r"^\.plotc-.*\.tmp$")

        # The draft is in nobody's way, and it is a part of the output, so the kill did land while that was written.
        self.plotc(*args)
        whole, part = target.read_bytes(), draft.read_bytes()
        self.assertNotEqual(whole, before)
        self.assertTrue(0 < len(part) < len(whole), (len(part), len(whole)))
        self.assertEqual(part, whole[: len(part)])
        self.assertEqual(self.findings(), [])

    def test_a_bundle(self):
        self.write("a.dlg", "== start\nThe old story.\n")
        self.plotc("build", "-o", "story.plotb")
        self.write("a.dlg", SCRIPT)
        self.kill_in_mid_write(self.dir / "story.plotb", "build", "-o", "story.plotb")

    def test_a_script_that_is_formatted(self):
        self.kill_in_mid_write(self.write("a.dlg", SCRIPT), "fmt")

    def test_a_script_that_is_tagged(self):
        self.kill_in_mid_write(self.write("a.dlg", SCRIPT), "tag")

    def test_a_file_of_translations(self):
        self.write("a.dlg", SCRIPT + "Hello. #id:hello\n")
        translations = self.write("de.po", 'msgctxt "hello"\nmsgid "Hello."\nmsgstr "Hallo."\n')
        self.kill_in_mid_write(translations, "strings", "export", "--locale", "de", "-o", "de.po")


if __name__ == "__main__":
    main()
