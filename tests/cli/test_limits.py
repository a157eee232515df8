"""Both sides of each limit, and large input below them, under a cap on memory. Quadratic work would time out."""

import resource
import unittest

from support import SANITIZED, SYSTEM, PlotcTest, main, not_on

MANY = 2_000 if SANITIZED else 100_000


def cap_memory():
    # The sanitizers, Wine and Node each reserve far more addresses than they use.
    if not SANITIZED and SYSTEM not in ("windows", "npm"):
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Limits(PlotcTest):
    def plotc(self, *args, **more):
        return super().plotc(*args, preexec_fn=cap_memory, **more)

    def rules(self, text):
        self.write("a.dlg", text)
        return [rule for _, _, rule in self.findings()]

    def test_file_size(self):
        with open(self.dir / "a.dlg", "wb") as sparse:
            sparse.truncate((256 << 20) + 1)
        self.write("b.dlg", "== start\n-> a.somewhere\n")
        self.assertEqual(self.findings(), [("a.dlg", 1, "limit")])

    @unittest.skipIf(SANITIZED, "too slow")
    @not_on("windows")
    def test_endless_input(self):
        self.assertEqual([rule for _, _, rule in self.findings("/dev/zero", "--as", "dlg")], ["limit"])

    def test_line_length(self):
        self.assertEqual(self.rules("== start\n" + "a" * 65536 + "\r\n"), [])
        self.assertEqual(self.rules("== start\n" + "a" * 65537 + "\n"), ["limit"])
        self.assertLess(len(self.plotc("check", status=1).out), 500)

    def test_block_depth(self):
        def nested(levels):
            return "== start\n" + "".join("\t" * level + "* Go\n" for level in range(levels + 1))

        self.assertEqual(self.rules(nested(128)), [])
        self.assertEqual(self.rules(nested(129)), ["limit"])
        self.assertEqual(self.rules(nested(3000)), ["limit"])

    def test_expression_depth(self):
        for opener, closer in [("(", ")"), ("-", ""), ("abs(", ")")]:
            for levels, wanted in [(128, []), (129, ["limit"]), (10_000, ["limit"])]:
                self.assertEqual(self.rules(f"var n = 0\n== start\n~ n = {opener * levels}1{closer * levels}\n"), wanted)
                self.assertEqual(self.rules(f"== start\n{{{opener * levels}1{closer * levels}}}\n"), wanted)
        self.assertEqual(self.rules("== start\n" + '{"' * 20_000 + "\n"), ["limit"])

    def test_long_sums(self):
        for term in ("1", "n"):
            self.write(
                "a.dlg",
                "var n = 1\n== start\n{" + "+".join([term] * 30_000) + "}\n[if " + "+".join([term] * 30_000) + ">0] Yes.\n",
            )
            self.plotc("fmt")
            self.plotc("build", "-o", "a.json")
            self.assertEqual([event.get("text") for event in self.events("a.json")], ["30000", "Yes.", None])

    def test_long_chains(self):
        chains = {
            "nodes": "".join(f"== n{i}\nNpc: Line.\nThen.\n-> n{i + 1}\n" for i in range(MANY)) + f"== n{MANY}\nEnd.\n",
            "lets": "var v = 1\n"
            + "".join(f"let a{i} = a{i + 1} + 1\n" for i in range(MANY))
            + f"let a{MANY} = v\n== s\n{{a0}}\n",
            "instances": "param p = 1\ninstance i0 = a\n"
            + "".join(f"instance i{i + 1} = i{i}\n" for i in range(MANY))
            + "== s\n{p}\n",
            "options": "== s\n" + "* Player: Same\n" * MANY + "Npc: Yes.\n",
            "actors": "".join(
                f"== n{i}\n@CreateActor: a{i}, m\n@RemoveActor: a{i}\n-> n{i + 1}\n" for i in range(MANY // 10)
            )
            + f"== n{MANY // 10}\nEnd.\n",
        }
        last_words = {"nodes": "End.", "lets": str(MANY + 1), "instances": "1", "options": "Yes.", "actors": "End."}
        for name, text in chains.items():
            with self.subTest(name):
                self.write("a.dlg", text)
                self.plotc("build", "--strict", "-o", "a.plotb")
                choice = ["--choose", MANY] if name == "options" else []
                events = self.events("a.plotb", "--start", "a", *choice)
                self.assertEqual((events[-2]["text"], events[-1]["event"]), (last_words[name], "end"))

    @unittest.skipIf(SANITIZED, "too slow")
    def test_products_that_would_take_too_long(self):
        def each(count, text):
            return "".join(text.format(i=i, next=i + 1) for i in range(count))

        def heirs(n):
            return (each(n, "param p{i} = 0\n") + "instance base = a\n" + each(n, "    p{i} = 1\n")
                    + each(n, "instance i{i} = base\n") + "== s\n" + each(n, "{{p{i}}}\n"))

        def unset(n):
            return each(n, "param p{i}: int\ninstance i{i} = a\n") + "== s\n" + each(n, "{{p{i}}}\n")

        def copies(n):
            return ("param who: actor\n" + each(n, "actor a{i}\ninstance i{i} = a\n    who = a{i}\n")
                    + "== s\n@SetPosition: {who}, 0|0|0\n" + "Words.\n" * n)

        def actors(n):
            return each(n, "== n{i}\n@CreateActor: a{i}, m\n@RemoveActor: a{i}\n-> n{next}\n") + f"== n{n}\nEnd.\n"

        def speakers(n):
            return (each(n, "npc S{i}\n") + "var v = 0\n== s\n" + each(n, "* Go {i}\n    S{i}: Hello.\n")
                    + "~ v = 1\n" * n + "{v}\n")

        for shape, below, above, severity in [(heirs, 1_000, 3_200, "error"), (copies, 500, 3_200, "error"),
                                              (actors, 10_000, 50_000, "warning"), (speakers, 3_000, 11_000, "warning")]:
            with self.subTest(shape.__name__):
                self.assertEqual(self.rules(shape(below)), [])
                self.write("a.dlg", shape(above))
                report = self.plotc("check", "--format", "short", status=int(severity == "error")).out
                self.assertRegex(report, rf"\Aa.dlg:\d+:\d+: {severity}.*\blimit\b.*\n\Z")

        self.write("a.dlg", speakers(11_000))
        self.write("plotc.toml", '[rules]\nspeaker-alternation = "off"\n')
        self.assertEqual(self.findings(), [])
        self.assertEqual(set(self.rules(unset(3_200))), {"override-missing", "limit"})

    @unittest.skipIf(SANITIZED, "too slow")
    def test_instances_and_links_do_not_look_at_every_param(self):
        names = range(50_000)
        self.write("a.dlg", "".join(f"param p{i} = 0\ninstance i{i} = a\n    p{i} = 1\n" for i in names)
                   + "== s\n" + "".join(f"{{p{i}}}\n" for i in names))
        self.write("b.dlg", "== s\n" + "@Play: a\n" * len(names))
        self.assertEqual(self.findings(), [])

    def test_a_flood_of_errors_shows_a_hundred_and_a_count(self):
        for line in ("{oops", "@Play: nowhere", "@Dealy: 1"):
            self.write("a.dlg", "== start\n" + f"{line}\n" * MANY)
            report = self.plotc("check", status=1).out
            self.assertEqual(report.count("error["), 100)
            self.assertIn(f"{MANY} errors", report.splitlines()[-1])
        self.assertEqual(self.plotc("check", "--format", "short", status=1).out.count("\n"), MANY)


if __name__ == "__main__":
    main()
