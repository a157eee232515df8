"""Yarn stories in both runtimes: arithmetic, printing, markup, commands, groups, saves, locales and damage."""

import json
import math
import random
import struct
import unittest

from runtimes import HAS_MONO, RuntimesTest, said, with_checksum
from support import CORPUS, ROOT, SANITIZED, main

FIXTURES = ROOT / "tests" / "fixtures" / "format-2"
CASES = 150 if SANITIZED else 1500
EDGES = [0, -0.0, 0.5, -0.5, 1, -1, 1.5, 2.5, -2.5, -0.3, 2.675, 7, 15, 16, 8388607.5, 2 ** 24, 2 ** 31, -2 ** 31,
         2 ** 31 - 128, 1e16, 3.4e38, 1e-45, math.inf, -math.inf, math.nan]
UNARY = [f"{name}($a)" for name in "round floor ceil inc dec decimal int string number bool dice".split()] + ["-$a"]
BINARY = [f"$a {sign} $b" for sign in "+ - * / % < <= > >= == !=".split()] + [
    f"{name}($a, $b)" for name in ("min", "max", "round_places", "random_range")]
DECLARATIONS = '<<declare $a = 0>>\n<<declare $b = 0>>\n<<declare $s = "">>\n'


def exact(number):
    return f"x:{struct.unpack('<I', struct.pack('<f', number))[0]}"


def script(bodies):
    """Nodes titled N0, N1 and so on."""
    return "".join(f"title: N{i}\n---\n{'' if i else DECLARATIONS}{body}\n===\n" for i, body in enumerate(bodies))


def jumble(dice, pieces, most):
    return "".join(dice.choices(pieces, k=dice.randrange(most + 1)))


class Expressions(RuntimesTest):
    def play(self, bodies, cases, **more_files):
        """A case is a body's index and values for variables. Gives each one's first event."""
        commands = ["details", ("bundle", self.build("story", {"a.yarn": script(bodies), **more_files}))]
        for index, values in cases:
            commands += [("set", name, f"s:{value}" if isinstance(value, str) else exact(value))
                         for name, value in values.items()] + [("start", f"N{index}"), "next"]
        answers = self.both(*commands)
        self.assertEqual({answer for command, answer in zip(commands, answers) if command != "next"}, {""})
        return [answer for command, answer in zip(commands, answers) if command == "next"]

    def test_what_dotnet_gives(self):
        known = {"round(2.5)": "2", "round(-3.5)": "-4", "7.5 % 5": "3", "-7 % 2.5": "-1", "1 / 0": "Infinity",
                 "0 / 0": "NaN", "1 / 3": "0.33333334", "100000 * 10000": "1E+09", "1 / 100000": "1E-05",
                 "round_places(2.675, 2)": "2.67", "inc(1.5)": "2", "dec(2)": "1", "decimal(-1.25)": "-0.25",
                 'number(" 1,234.5 ")': "1234.5", 'number("-Infinity")': "-Infinity", 'bool("TRUE")': "True",
                 "true xor true": "False", 'format("{0,9:N1}!", 1234.56)': "1,234.6!"}
        answers = self.play([f"<<set $s = string({each})>>\nx {{$s}}" for each in known],
                            [(i, {}) for i in range(len(known))])
        self.assertEqual([said(answer)[0][1:].strip() for answer in answers], list(known.values()))

    def test_every_operation_on_edge_values(self):
        # The reciprocal tells the two zeros apart.
        bodies = [f"x {{{each}}} {{1 / number({each})}}" for each in UNARY + BINARY]
        cases = [(i, {"$a": a}) for i in range(len(UNARY)) for a in EDGES]
        cases += [(i, {"$a": a, "$b": b}) for i in range(len(UNARY), len(bodies)) for a in EDGES for b in EDGES]
        bodies += ["x {random()} {$a > 0 and $b > 0} {$a > 0 or $b > 0}", "<<take {$a}>>"]
        cases += [(len(bodies) - back, {"$a": a, "$b": b}) for back in (1, 2) for a in EDGES for b in (0, 1)]
        answers = self.play(bodies, cases[::7 if SANITIZED else 1], **{"game.dlg": "command take(count: int)\n"})
        self.assertEqual({answer.split("|")[0] for answer in answers}, {"line", "command", "fault"})

    def test_printing_and_format(self):
        dice = random.Random(1)
        styles = ["F", "f0", "N3", "n", "P1", "0.00", "#.##", "#,##0.0#", "00,0", "0%", "#", ".0", "F99", "X", "0,", "é"]

        def number():
            return dice.choice([dice.choice(EDGES), dice.uniform(-1, 1) * 10 ** dice.randrange(-9, 14),
                                dice.randrange(-9999, 9999) / 8, 10.0 ** dice.randrange(-12, 12), 999.995])

        def format():
            if dice.random() < 0.7:
                return f"é{{{{{{0{dice.choice(['', ',12', ',-7'])}:{dice.choice(styles)}}}😀"
            return jumble(dice, ["{", "}", "{0", "{0}", "{0:", ",", "-", ":", "0", "#", ".", "%", "9", "N", "語"], 6)

        answers = self.play(["<<x {$a} {format($s, $a)}>>", "<<x {format($s, $s)} {format($s, true)}>>"],
                            [(i % 8 // 7, {"$a": number(), "$s": format()}) for i in range(CASES)])
        self.assertTrue(CASES // 10 < sum(answer.startswith("fault") for answer in answers) < CASES // 2)

    def test_conversions_of_text(self):
        dice = random.Random(2)
        pieces = [*"0123456789" * 2, *"+-.,eE \v", "e-40", "e38", "NaN", "Infinity", "inf", "True", "false", "٣", "0x"]
        answers = self.play(["x {number($s)} {1 / number($s)}", "x {bool($s)}", "<<jump {$s}>>",
                             "x {visited_count($s)} {has_any_content($s)}"],
                            [(i % 4 // 3, {"$s": jumble(dice, pieces, 4)}) for i in range(CASES)]
                            + [(i, {"$s": title}) for i in (2, 3) for title in ("N3", "n3", "", ".N3")])
        self.assertTrue(CASES // 10 < sum(answer.startswith("line") for answer in answers) < CASES * 9 // 10)

    def test_markup(self):
        dice = random.Random(3)
        whole = ["word ", "é語😀", " ", "Ann: ", ":", "[a]x[/a]", "[b k=1 Q=\"a \\\"b\\%\"]", "[/b]", "[/]", "[pause/] ",
                 "[語=2 /]", "[p trimwhitespace=false/] ", "[nomarkup][a]:[/nomarkup]", "\\[", "\\]", "\\:",
                 '[character name="Bo"]Bo: [/character]', '[select value=f F="her %" other="\\%"/]', "[a][c]y[/a]z[/c]",
                 '[plural value=1.0 one="a" other="% b"/]', '[ordinal value=22 two="%nd"/]', "[plural value=x/]"]
        broken = whole + [*'[]/="\\% \v', "[a", "[nomarkup]", "[character]", "[plural value=1 "]
        texts = [jumble(dice, broken if i % 3 == 0 else whole, 6) for i in range(CASES)]
        texts += ["[a]" * count + "[/]" for count in (256, 257)]
        answers = self.play(["{$s}", "Cy: {$s}", "-> {$s}", "{$s}: x"],
                            [(dice.randrange(4), {"$s": text}) for text in texts])
        self.assertGreater("".join(answers).count("\nmark|"), CASES // 4)

    def test_commands(self):
        dice = random.Random(4)
        texts = ['go "a \\"b\\"" é\vc"d e"f'] + [jumble(dice, [*'ab  \v""\\é😀', "wait"], 9) for _ in range(CASES)]
        answers = self.play(["<<{$s}>>"], [(0, {"$s": text}) for text in texts])
        self.assertEqual(answers[0].splitlines()[-1], 'words|go|a "b"|é|cd e|f')

    def test_a_function_of_any_count_is_provided_once(self):
        listed = {"Functions": [{"YarnName": "total", "ReturnType": "number",
                                 "Parameters": [{"Name": "all", "Type": "number", "IsParamsArray": True}]}]}
        bundle = self.build("story", {"a.yarn": script(["x {total(1)} {total(1, 2, 3)}"]),
                                      "a.ysls.json": json.dumps(listed)})
        self.assertEqual(self.story(("bundle", bundle), ("provide", "total", "sum"), ("provide", "unused", "sum"),
                                    ("start", "N0"), "next"), ["x 1 6"])


class Playthroughs(RuntimesTest):
    def tour(self, tours):
        """Each tour is a bundle, a seed and a locale. Reloading at every event must change nothing."""
        def commands(mode):
            return ["details"] + [each for bundle, seed, locale in tours for each in (
                ("bundle", bundle), ("saliency", seed % 5), ("tour", seed, mode, locale))]

        straight = self.both(*commands("saves"))
        self.assert_same(commands("reloads"), straight, self.both(*commands("reloads")))
        self.assertNotRegex("".join(straight), r"(?m)^(error: |refused: |lost\|)")
        return "".join(straight)

    def round_trip(self, project):
        """Gives the binary bundle, having held the JSON one to it."""
        name = f"story{len(list(self.dir.glob('*.plotb')))}"
        for ending in ("plotb", "json"):
            self.plotc("build", project, "-o", f"{name}.{ending}")
        text = (self.dir / f"{name}.json").read_text("utf-8")
        for ending in ("plotb", "json"):
            self.assertEqual(self.plotc("dump", f"{name}.{ending}").out, text)
        return f"{name}.plotb"

    def test_every_saliency_and_locale_with_saves_at_every_event(self):
        bundle = self.round_trip(FIXTURES / "story")
        played = self.tour([(bundle, seed, ["en", "ru"][seed % 2]) for seed in range(20)])
        for part in ("\nlocked|", "\noption|", "\nmark|", "\nwords|", "Infinity", "монет"):
            self.assertIn(part, played)

    def test_saliencies_differ_as_they_should(self):
        bundle = self.build("story", {"a.yarn": script(["=> a\n=> b <<if $a == 0>>\n=> c <<if $a == 0>>"])})
        picks = ["".join(self.story(("bundle", bundle), ("saliency", saliency), *[("start", "N0"), "next"] * 30))
                 for saliency in range(5)]
        self.assertEqual({picks[0][at:at + 3] for at in range(0, 30, 3)}, {"bca", "cba"})
        self.assertEqual(picks[1:4], ["bca" * 10, "b" * 30, "a" * 30])
        self.assertEqual(set(picks[4]), set("abc"))

    def test_a_save_at_a_menu_with_no_open_option(self):
        bundle = self.build("story", {"a.yarn": script(["<<detour N1>>\nBack", "-> Shut <<if $a > 0>>\nPast"])})
        told = self.story(("bundle", bundle), ("start", "N0"), "next", "keep", "next", "load", "next", "run",
                          "load", ("set", "$a", "f:1"), "next", ("choose", 0), "next")
        self.assertEqual(told, ["Shut", "Past", "Shut", "Past", "Back", "end", "Shut", "Past"])

    def test_numbers_that_are_not_finite_are_saved(self):
        bundle = self.build("story", {"a.yarn": script(["x {$a} {$b}"])})
        answers = self.both(("bundle", bundle), ("set", "a", exact(-math.inf)), ("set", "b", exact(math.nan)), "save",
                            "keep", ("bundle", bundle), "load", ("start", "N0"), "next")
        self.assertEqual(json.loads(answers[3])["variables"]["b"], {"number": "NaN"})
        self.assertEqual(said(answers[-1]), ["x -Infinity NaN"])

    @unittest.skipUnless(CORPUS, "needs PLOTC_CORPUS")
    def test_the_corpus(self):
        projects = sorted((CORPUS / "yarn" / "games").rglob("*.yarnproject"))
        bundles = [self.round_trip(project) for project in projects]
        self.cpp([("convert", bundle.replace("plotb", "json"), f"{bundle}.again") for bundle in bundles])
        played = self.tour([(bundle, seed, "en") for bundle in bundles for seed in (0, 4, 6)])
        self.assertGreater(played.count("\nline|"), 500)
        tours = [self.cpp([each for bundle in bundles for each in (("bundle", bundle + ending), ("tour", 1, "saves"))])
                 for ending in ("", ".again")]
        self.assertEqual(*tours)

    def test_the_schema(self):
        try:
            import jsonschema
        except ImportError:
            self.skipTest("needs python3-jsonschema")
        self.write("all/a.yarn", script([f"x {{{each}}} {{game()}}" for each in UNARY + BINARY]))
        schema = json.loads((ROOT / "docs/bundle.schema.json").read_text())
        for project in ("all", FIXTURES / "story"):
            jsonschema.validate(json.loads(self.plotc("dump", self.round_trip(project)).out), schema)

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_both_refuse_the_same_damage_and_play_the_rest_alike(self):
        good = (FIXTURES / "story.plotb").read_bytes()
        dice = random.Random(5)
        commands = ["details"]
        for case in range(CASES):
            data = bytearray(good)
            offset, size = struct.unpack_from("<II", good, 32 + 12 * dice.randrange(7))
            at = offset + dice.randrange(size)
            data[at] = dice.choice([0, 1, 0x7F, data[at] ^ 1 << dice.randrange(8), (data[at] + 2) % 256])
            commands += [("bundle", self.write(f"bad{case}.plotb", with_checksum(bytes(data)))), ("tour", 1, "plain")]
        expected = self.same_verdicts(commands)
        self.assertTrue(CASES // 10 < expected.count("refused") < CASES * 9 // 10, expected.count("refused"))


class FormatTwo(RuntimesTest):
    """Files that the first release with Yarn wrote. They are never made again: every later release must open them."""

    REST = ["Pay now", "Haggle", "wait 3", "Buy the stall", "I have 3 coins, rich: False.", "ru",
            "У меня 3 монеты, богата: False.", "wave both hands Infinity 2", "У вас 1 марка."]

    def test_the_binary_bundle_opens_the_save_in_both_runtimes(self):
        answers = self.both(("bundle", FIXTURES / "story.plotb"), ("load", FIXTURES / "save.json"), "save", "run",
                            ("choose", 0), "run", "next", ("locale", "ru"), "again", "next", ("start", "purse"), "next")
        self.assertEqual(answers[1], "")
        self.assertEqual(json.loads(answers[2]), json.loads((FIXTURES / "save.json").read_text("utf-8")))
        self.assertEqual(said("".join(answers[3:])), self.REST)

    def test_both_bundles_and_the_sources_open_the_save_in_the_terminal(self):
        played = [self.events(FIXTURES / name, "--load", FIXTURES / "save.json", "--choose", "1", "--locale", "ru")
                  for name in ("story.plotb", "story.json", "story")]
        self.assertIn("У меня 3 монеты, богата: False.", [event.get("text") for event in played[0]])
        self.assertEqual(played, [played[0]] * 3)


if __name__ == "__main__":
    main()
