"""`plotc tag` changes no id and nothing else, and settles after one run."""

import re
import shutil

from support import ROOT, PlotcTest, main

TAG = r" #id:[a-z0-9]{12}"
SCRIPT = """npc Guard
var n = 0
command Say(words: text, more: string = "")
== start
Guard: Halt!+
Guard: Halt! #loud+   // twice
Guard: Halt! #id:mine
[once]+
    ~ n += 1
[once if n > 0] ~ n = 2+
[if n > 1]
    @Say: #ff0000+
    @Say: "a,"+
    @Say: 你好，朋友+
[else] @Await+
We're #1 \\+
* [once] *+
* -> other
* [once] -> other+
* [else]
    Nothing.+
? One+
? [once] -> other+
[once] -> other+
== other
See https://example.org {n}+
@Play: scene+
"""


class Tag(PlotcTest):
    def bundle(self, folder):
        self.plotc("build", folder, "-o", "out.plotb")
        return (self.dir / "out.plotb").read_bytes()

    def test_every_kind_of_statement_in_every_encoding(self):
        for encoding, line_end in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")]:
            with self.subTest(encoding):
                marked = SCRIPT.replace("+\n", "§\n").replace("+   //", "§   //").replace("\n", line_end)
                script = self.write("s/a.dlg", marked.replace("§", "").encode(encoding))
                scene = self.write("s/scene.plot", "Delay:1")
                before, untagged = self.bundle("s"), script.read_bytes()
                self.assertIn("s/a.dlg:5: 17 lines", self.plotc("tag", "--check", "s", status=1).out)
                self.assertEqual(script.read_bytes(), untagged)
                self.plotc("tag", "s")
                self.assertEqual(re.sub(TAG, "§", script.read_bytes().decode(encoding)).encode(encoding),
                                 marked.encode(encoding))
                self.assertEqual(script.read_bytes()[:3], untagged[:3])
                self.assertRegex(scene.read_text(), f"^Delay:1{TAG}$")
                self.assertEqual(self.bundle("s"), before)
                self.assertEqual(self.plotc("tag", "s").out + self.plotc("tag", "--check", "s").out, "")

    def test_lines_that_a_tag_would_change_are_left_with_advice(self):
        kept = "command Say(a: string)\n== start\n@Say: 好，\n@Await:\n*\n[if true] ?\n? ~\n" + "x" * 65530 + "\n"
        script = self.write("a.dlg", kept + "Plain\n")
        done = self.plotc("tag")
        self.assertEqual(re.findall(r"a.dlg:(\d): left without", done.err), list("345678"))
        self.assertRegex(script.read_text()[len(kept):], f"^Plain{TAG}\n$")
        self.plotc("tag", "--check")

    def test_only_named_scripts_are_touched(self):
        self.write("plotc.toml", '[project]\nplots = ["one/*.txt"]\n')
        named, others = self.write("one/a.dlg", "== s\n-> b\n== t\nHi\n"), {"two/b.dlg": "== s\nHi\n", "one/c.txt": "Await"}
        for name, text in others.items():
            self.write(name, text)
        self.plotc("tag", "one")
        self.assertRegex(named.read_text(), TAG)
        self.assertEqual({name: (self.dir / name).read_text() for name in others}, others)
        self.assertIn("standard input", self.plotc("tag", "-", status=2).err)

    def test_a_story_with_errors_is_not_touched(self):
        script = self.write("a.dlg", "== start\nHi\n-> nowhere\n")
        self.assertIn("dangling-link", self.plotc("tag", status=1).out)
        self.assertNotIn("#id", script.read_text())

    def test_a_tagged_sample_survives_rewording(self):
        shutil.copytree(ROOT / "samples" / "lighthouse", self.dir / "s")
        before = self.bundle("s")
        self.plotc("tag", "s")
        self.assertEqual(self.bundle("s"), before)
        for script in (self.dir / "s").rglob("*.dlg"):
            script.write_bytes(re.sub(rb"\.( #id:)", rb", I think.\1", script.read_bytes()))
        self.plotc("compat", "out.plotb", "s")
        self.assertNotEqual(self.bundle("s"), before)


if __name__ == "__main__":
    main()
