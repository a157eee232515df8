"""Depfiles under the real Make and Ninja."""

import os
import time

from support import PLOTC, PlotcTest, main

MAKEFILE = f"""out/story.plotb:
\t'{PLOTC}' build -o $@ --depfile out/story.d
\ttouch $@
-include out/story.d
"""
NINJA = f"""builddir = out
rule plotc
  command = '{PLOTC}' build -o $out --depfile out/story.d
  depfile = out/story.d
  deps = gcc
  restat = 1
build out/story.plotb: plotc
"""


class Depfile(PlotcTest):
    def rebuilds(self, tool):
        done = self.call(tool)
        time.sleep(0.02)  # so that what the test changes next is newer, on a clock that ticks coarsely
        return "story.plotb: 1 graph" in done.out + done.err or "graphs" in done.out + done.err

    def exercise(self, tool, name, rules):
        self.write(name, rules)
        self.write("plotc.toml", "")
        self.write(
            "act one/a #1 $.dlg", 'assets Clip = "../audio/*.wav"\ncommand Sound(clip: Clip)\n== start\n@Sound: bell\n'
        )
        self.write("audio/bell.wav", "")
        (self.dir / "out").mkdir()
        changes = [
            lambda: None,
            lambda: self.write("act one/b.dlg", "== start\nHi.\n"),
            lambda: self.write("act one/b.dlg", "== start\nHello.\n"),
            lambda: self.write("act one/new/c.plot", "Await\n"),
            lambda: os.remove(self.dir / "act one/b.dlg"),
            lambda: self.write("plotc.toml", '[lint]\nalternation = "off"\n'),
            lambda: self.write("audio/horn.wav", ""),
        ]
        for number, change in enumerate(changes):
            change()
            self.assertEqual([self.rebuilds(tool), self.rebuilds(tool)], [True, False], number)
        os.remove(self.dir / "audio/bell.wav")
        failed = self.call(tool, status=None)
        self.assertNotEqual(failed.returncode, 0)
        self.assertIn("missing-asset", failed.out)

    def test_make(self):
        self.exercise("make", "Makefile", MAKEFILE)

    def test_ninja(self):
        self.exercise("ninja", "build.ninja", NINJA)

    def test_a_name_that_make_misreads_is_never_left_stale(self):
        self.write("Makefile", MAKEFILE)
        self.write("a=b.dlg", "== start\nOld.\n")
        (self.dir / "out").mkdir()
        self.assertIn("`a=b.dlg`", self.call("make").err)
        self.write("a=b.dlg", "== start\nNew.\n")
        self.call("make")
        self.assertEqual(self.events("out/story.plotb")[0]["text"], "New.")

    def test_make_goes_on_once_a_name_with_a_percent_sign_is_deleted(self):
        self.write("Makefile", MAKEFILE)
        self.write("a.dlg", "== start\nKept.\n")
        self.write("100%/b.dlg", "== start\nGone.\n")
        (self.dir / "out").mkdir()
        self.assertIn("`100%/b.dlg`", self.call("make").err)
        os.remove(self.dir / "100%/b.dlg")
        self.call("make")
        self.assertNotIn("Gone.", self.plotc("dump", "out/story.plotb").out)

    def test_a_bundle_beside_its_sources_is_up_to_date(self):
        self.write("Makefile", f"story.plotb:\n\t'{PLOTC}' build -o $@ --depfile story.d\n-include story.d\n")
        self.write("a.dlg", "== start\nHi.\n")
        self.assertEqual([self.rebuilds("make"), self.rebuilds("make")], [True, False])


if __name__ == "__main__":
    main()
