"""One suite for both runtimes: transcripts, saves at every event, floats and damaged input."""

import json
import random
import struct
import unittest
from decimal import Decimal, localcontext

from runtimes import HAS_MONO, RuntimesTest, said, with_checksum
from support import ROOT, SANITIZED, main

STORIES = 40 if SANITIZED else 1000
FIXTURES = ROOT / "tests" / "fixtures" / "format-1"
THIRD = ROOT / "tests" / "fixtures" / "format-3"


def float_of(bits):
    return struct.unpack("<f", struct.pack("<I", bits))[0]


def without_saves(answer):
    return [line for line in answer.split("\n") if not line.startswith("save|")]


class Transcripts(RuntimesTest):
    def check(self, tours, reload_every):
        """Each tour is a bundle, a seed and perhaps a locale. Equal saves mean that each runtime reads the other's."""
        def commands(mode, some):
            return [each for bundle, seed, *locale in some
                    for each in (("bundle", bundle), ("tour", seed, mode, *locale))]

        straight = commands("saves", tours)
        expected = self.both(*straight)
        for answer in expected[1::2]:
            self.assertIn("save|", answer)
            self.assertNotIn("error: ", answer)
        self.assert_csharp_gives(straight, expected)
        reloading = commands("reloads", tours[::reload_every])
        self.assert_same(reloading[1::2], expected[1::2][::reload_every], self.both(*reloading)[1::2])
        # A save that stands on its line shows that line again, word for word, and all that follows is the same too.
        on_lines = commands("lines", tours[::reload_every])
        self.assert_same(on_lines[1::2], map(without_saves, expected[1::2][::reload_every]),
                         map(without_saves, self.both(*on_lines)[1::2]))
        return "".join(expected)

    def test_random_stories(self):
        """tests/unit/property_test.cpp checks that the first 40 use every operator, action and order."""
        locales = [["ru"] if seed % 3 == 2 else [] for seed in range(STORIES)]
        self.cpp([("generate", seed, f"{seed}.plotb", *locale) for seed, locale in enumerate(locales)])
        played = self.check([(f"{seed}.plotb", seed, *locale) for seed, locale in enumerate(locales)], reload_every=5)
        for kind in ("line", "option", "locked", "command"):
            self.assertGreater(played.count(f"\n{kind}|"), STORIES // 2, kind)
        for part in ("\nspent|", "\nfault|", "|«"):
            self.assertGreater(played.count(part), STORIES // 20, part)

    def test_samples(self):
        projects = [path.parent for path in sorted((ROOT / "samples").glob("*/plotc.toml"))]
        projects.remove(ROOT / "samples" / "broken")
        self.assertTrue(projects)
        for project in projects:
            self.plotc("build", project, "-o", f"{project.name}.plotb")
        self.check([(f"{project.name}.plotb", seed) for project in projects for seed in range(8)], reload_every=1)

    def test_menus_that_draw_and_menus_that_look_alike(self):
        bundle = self.build("dice", {"a.dlg": (
            "var n = 0\n== start\n~ n += random(1, 9)\n* [if random(0, 1) == 1] Luck {random(1, 99)}\n* Plain {n}\n"
            "-\n[if n % 2 == 0]\n    * -> one\n    * -> two\n[else]\n    * -> one\n    * -> two\n    * [once] -> start2\n"
            "== one\nOne {random(1, 99)}\n-> start\n== two\n[once] Two\n@Play: one\n== start2\nAgain\n-> start\n")})
        self.check([(bundle, seed) for seed in range(20)], reload_every=1)

    def test_faults(self):
        faulty = ["{1 / zero}", "{1.5 % zero}", "{big + 1}", "{-(-big - 1)}", "{(-big - 1) / (zero - 1)}",
                  "{huge * huge}", "{round(huge)}", "{random(1, zero)}", "{clamp(1, 2, zero)}", "{vec2(1, 2) / zero}"]
        nodes = [f"x {each}" for each in faulty] + [
            "~ small = big", "@Delay: {zero - 1}", "~ s = s + s\n[if zero == 0] -> n12", "[if zero == 0] @Play: n13",
            "[if zero == 0] -> n14"]
        bundle = self.build("faults", {"a.dlg": (
            "var zero = 0\nvar big = 2147483647\nvar huge = 300000000000000000000000000000000000000.0\n"
            'var small: int -5..5 = 0\nvar s = "é語"\n'
            + "".join(f"== n{i} #entry\n{node}\n" for i, node in enumerate(nodes)))})
        answers = self.both(("bundle", bundle), *(c for i in range(len(nodes)) for c in (("start", f"a.n{i}"), "run")))
        for answer in answers[2::2]:
            self.assertRegex(answer, r"^fault\|")


class Floats(RuntimesTest):
    def test_reading_printing_and_arithmetic(self):
        count = 500
        sums = " ".join(f"{{f{i} {sign} f{i + 1}}}" for i, sign in enumerate("+-*/%" * 20))
        wholes = " ".join(f"{{{name}(f{i})}}" for i, name in enumerate(["round", "floor", "ceil"] * 20))
        bundle = self.build("floats", {"a.dlg": "".join(f"var f{i} = 0.5\n" for i in range(count)) + (
            f"== start\nx {sums} {wholes} {{f0 * f1 + f2}} {{16777217 == f0 * 0 + 16777216}}\n")})
        dice = random.Random(1)
        exact = [power << 23 for power in range(255)] + [1, 0x7F7FFFFF, 0x15AE43FD]
        exact += [bits + step for bits in exact[1:255] for step in (-1, 1)]
        exact += [dice.randrange(0x7F800000) for _ in range(count * 30 - len(exact))]
        numbers = [(f"{float_of(bits):.9g}", bits) for bits in exact]
        with localcontext() as context:
            context.prec = 400
            for bits in (dice.randrange(0x7F7FFFFF) for _ in range(count * 2)):
                tie = (Decimal(float_of(bits)) + Decimal(float_of(bits + 1))) / 2
                hair = tie / 10 ** 150
                numbers += [(str(tie), bits + bits % 2), (str(tie + hair), bits + 1), (str(tie - hair), bits)]
        modest = [(dice.choice([dice.uniform(-999, 999), dice.randrange(-99, 99) + 0.5]), 0) for _ in range(count * 9)]
        commands = [("bundle", bundle)]
        for at in range(0, len(numbers + modest), count):
            values = ",".join(f'"f{i}": {text}' for i, (text, _) in enumerate((numbers + modest)[at:at + count]))
            self.write(f"{at}.json", '{"format": "plotc-save", "version": 1, "dice": "0000000000000000", '
                       f'"instances": [], "stack": [], "variables": {{{values}}}}}')
            commands += [("load", f"{at}.json"), "save", ("start", "a"), "next"]
        answers = self.both(*commands)
        printed = [text for save in answers[2::4]
                   for text in json.loads(save, parse_float=str, parse_int=str)["variables"].values()]
        self.assertEqual(len(printed), len(numbers + modest))
        for text, (_, bits) in zip(printed, numbers):
            if bits != 0x15AE43FD:  # The one float that Python, going by way of a double, misreads.
                self.assertEqual(struct.pack("<f", float(text)), struct.pack("<I", bits), text)
        self.assertTrue(answers[-1].startswith("line|"), answers[-1])


@unittest.skipUnless(HAS_MONO, "needs mcs and mono")
class Damage(RuntimesTest):
    def test_headers(self):
        good = (FIXTURES / "story.plotb").read_bytes()
        cases = {
            b"": "not a plotc bundle", b"version https://git-lfs.github.com/spec/v1\n": "Git LFS",
            good.replace(b"\r\n", b"\n", 1): "copied as text", good[:-1]: "cut short", good[:20]: "cut short",
            good + b"\0": "checksum", good[:-1] + b"\xff": "checksum",
            with_checksum(good[:8] + b"\4" + good[9:]): "format 4",
            with_checksum(good[:12] + b"\1" + good[13:]): "needs a feature",
            with_checksum(good.replace(b"STEP", b"STOP", 1)): "STEP is missing"}
        answers = self.both(*(("bundle", self.write(f"{i}.plotb", data)) for i, data in enumerate(cases)))
        for answer, cause in zip(answers, cases.values()):
            self.assertRegex(answer, f"^refused: .*{cause}")

    def test_both_refuse_the_same_bundles_and_play_the_rest_alike(self):
        self.cpp([("generate", seed, f"{seed}.plotb") for seed in range(3)])
        paths = [FIXTURES / "story.plotb", THIRD / "story.plotb", *sorted(self.dir.glob("*.plotb"))]
        sources = [path.read_bytes() for path in paths]
        dice = random.Random(2)
        commands = []
        for case in range(STORIES * 3):
            data = bytearray(sources[case % len(sources)])
            sections = data[24]
            for _ in range(dice.choice([1, 1, 2])):
                offset, size = struct.unpack_from("<II", sources[case % len(sources)], 32 + 12 * dice.randrange(sections))
                at = offset + dice.randrange(size) if case % 50 else dice.randrange(24, 112)
                data[at] = dice.choice([0, 1, 0x7F, 0xFF, data[at] ^ 1 << dice.randrange(8), (data[at] + 1) % 256])
            commands += [("bundle", self.write(f"bad{case}.plotb", with_checksum(bytes(data)))), ("tour", 1, "plain")]
        expected = self.same_verdicts(commands)
        self.assertTrue(STORIES // 2 < expected.count("refused") < STORIES * 5 // 2, expected.count("refused"))

    def test_both_treat_a_damaged_save_alike(self):
        self.damage_the_save_in(FIXTURES)

    def test_both_treat_a_damaged_save_of_format_2_alike(self):
        self.damage_the_save_in(THIRD)

    def damage_the_save_in(self, folder):
        good = (folder / "save.json").read_text("utf-8")
        dice = random.Random(3)
        junk = [None, True, -1, 7, 2.5, 2 ** 40, "", "x", "chest.open", [], [1, 2], [[]], {}, {"case": 1}, {"text": "x"}]
        texts = [good[:size] for size in range(0, len(good), 37)] + ["[" * 100000, "\ufeff" + good, good + "x"]
        texts += [good.replace("Ann", each) for each in (r"\ud83d\ude00", r"\ud83d", r"\q", "\t", r"\u00e9\/")]
        for _ in range(STORIES):
            holder = save = json.loads(good)
            while True:
                key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
                if not (holder[key] and isinstance(holder[key], (dict, list)) and dice.random() < 0.85):
                    break
                holder = holder[key]
            holder[key] = dice.choice(junk)
            if dice.random() < 0.2:
                del holder[key]
            texts.append(json.dumps(save))
        commands = [("bundle", folder / "story.plotb")]
        for i, text in enumerate(texts):
            commands += ["save", ("load", self.write(f"{i}.json", text)), "save", "run"]
        answers = self.both(*commands)
        refusals = [i for i in range(2, len(answers), 4) if answers[i].startswith("refused")]
        self.assertGreater(len(refusals), STORIES // 4)
        for i in refusals:
            self.assertEqual(answers[i - 1], answers[i + 1], "a refused save changes nothing")


class FormatOne(RuntimesTest):
    """Files that the first release wrote. They are never made again: every later release must open them."""

    REST = ["Take 50 coins", "Leave them", "PlaySound fanfare 0.5", "Ann is Angry, with 62 coins at 1.5|-2.",
            "Seen: true, visits: 1, title: Keeper", "SetRotation 0 0|90|0 5", "end"]

    def test_the_binary_bundle_opens_the_save_in_both_runtimes(self):
        answers = self.both(("bundle", FIXTURES / "story.plotb"), ("load", FIXTURES / "save.json"), "save", "run",
                            ("choose", 0), "run")
        self.assertEqual(answers[1], "")
        self.assertEqual(json.loads(answers[2]), json.loads((FIXTURES / "save.json").read_text()))
        lines = "".join(answers[3:]).splitlines()
        self.assertEqual(len(lines), len(self.REST))
        for line, expected in zip(lines, self.REST):
            self.assertTrue(line.endswith(expected), line)

    def test_both_bundles_and_the_sources_open_the_save_in_the_terminal(self):
        played = [self.events(FIXTURES / name, "--load", FIXTURES / "save.json", "--choose", "1")
                  for name in ("story.plotb", "story.json", "story")]
        self.assertEqual(played[0][2]["text"], self.REST[3])
        self.assertEqual(played, [played[0]] * 3)
        self.assertEqual(said(self.both(("bundle", FIXTURES / "story.plotb"), ("list", "chest"))[1]), ["20", "creak"])


if __name__ == "__main__":
    main()
