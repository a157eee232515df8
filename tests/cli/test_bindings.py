"""`plotc bindings`: the C# that it writes is compiled against the core, and a game is played through it."""

import unittest

from runtimes import CORE, HAS_MONO, compile_csharp
from support import ROOT, PlotcTest, main

HERE = ROOT / "tests" / "unity" / "bindings"
needs_mono = unittest.skipUnless(HAS_MONO, "needs mcs and mono")


class Bindings(PlotcTest):
    def compile(self, name, *sources):
        return compile_csharp(name, [*CORE, *sources])

    @needs_mono
    def test_a_game_plays_through_them(self):
        for name in ("shop", "inn"):
            self.plotc("bindings", HERE / name, "-o", f"{name.title()}.cs")
            self.plotc("build", HERE / name, "-o", f"{name}.plotb")
        game = self.compile("Bound.exe", self.dir / "Shop.cs", self.dir / "Inn.cs", HERE / "Bound.cs")
        self.assertEqual(self.call("mono", game).out.splitlines(), [
            "gold 7", "mood Angry", "give rope 2 Angry 1|2|3 Calm+Angry -1", "waited", "Pay 4.5 when Calm, feeling Angry.",
            "gold 8", "Calm+Angry True", "walk Ann,the mill", "Room 3 True.", "2"])

    @needs_mono
    def test_a_command_that_the_game_lacks_is_a_compile_error(self):
        self.write("a.dlg", "command Ring(times: int)\n== s\n@Ring: 1\n")
        self.plotc("bindings", "-o", "Story.cs")
        with self.assertRaisesRegex(AssertionError, r"CS0535.*Ring\(int\)"):
            self.compile("Lacking.dll", self.dir / "Story.cs", self.write("Mine.cs", "class Mine : Story.IGame { }"))

    @needs_mono
    def test_any_name_becomes_an_identifier(self):
        self.plotc("bindings", HERE / "names", "-o", "9 class.cs")
        text = (self.dir / "9 class.cs").read_text("utf-8")
        for part in ("namespace _9Class", " HasItem\n", " HasItem_2\n", " Золото\n", " 金貨\n", "@class = 0", "int @event"):
            self.assertIn(part, text)
        self.assertNotRegex(text, "Reflection|typeof|GetType\\(")
        self.plotc("bindings", HERE / "words", "-o", "Plotc.cs")
        self.compile("Names.dll", self.dir / "9 class.cs", self.dir / "Plotc.cs")

    def test_only_its_own_file_is_replaced_and_only_when_it_would_change(self):
        self.write("a.dlg", "== s\nHello.\n")
        self.write("Mine.cs", "class Mine { }")
        self.assertIn("Mine.cs exists and is not a file of bindings", self.plotc("bindings", "-o", "Mine.cs", status=2).err)
        self.assertIn("wrote Code/Story.cs", self.plotc("bindings", "-o", "Code/Story.cs").err)
        self.write("a.dlg", "== s\nGoodbye.\n")
        self.assertIn("unchanged Code/Story.cs", self.plotc("bindings", "-o", "Code/Story.cs").err)
        written = (self.dir / "Code/Story.cs").read_text()
        self.assertEqual(self.plotc("bindings").out, written)
        self.write("a.dlg", "== s\n-> nowhere\n")
        self.assertIn("dangling-link", self.plotc("bindings", "-o", "Code/Story.cs", status=1).err)
        self.assertEqual((self.dir / "Code/Story.cs").read_text(), written)

    def test_the_namespace(self):
        self.write("a.dlg", "== s\nHello.\n")
        self.assertIn("\nnamespace My.Игра\n", self.plotc("bindings", "--namespace", "My.Игра").out)
        for wrong in ("", "My.", "class", "a b", "9", "A{}"):
            self.assertIn("cannot have a namespace", self.plotc("bindings", "--namespace", wrong, status=2).err)


if __name__ == "__main__":
    main()
