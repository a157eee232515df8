"""What was written against an earlier release keeps working. The README of its fixtures says what they are."""

import json
import os
import shlex
import shutil
import tomllib
import unittest

from runtimes import HAS_MONO, compile_csharp, compile_package
from support import BUILD_DIR, ROOT, PlotcTest, main

FIXTURES = ROOT / "tests" / "fixtures"
RELEASE = FIXTURES / "release-fcf58c5"
COMMAND_LINES = tomllib.loads((RELEASE / "command-lines.toml").read_text(encoding="utf-8"))
ENTRY_KEYS = {"line", "status", "stdin", "prints", "shows", "writes", "keeps"}


def table(name):
    return [line.split() for line in (RELEASE / name).read_text().splitlines()]


def as_far_as(recorded, value):
    """`value` without the keys that `recorded` lacks. A program that reads JSON does not mind new ones."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        return {key: as_far_as(recorded[key], inner) for key, inner in value.items() if key in recorded}
    if isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        return [as_far_as(*pair) for pair in zip(recorded, value)]
    return value


class ReleaseTest(PlotcTest):
    def fresh_copy(self, name):
        work = shutil.copytree(RELEASE / "work", self.dir / name)
        for older in ("format-1", "format-2"):
            shutil.copytree(FIXTURES / older, work / older)
        return work

    def assert_prints(self, name, text):
        path = RELEASE / "printed" / name
        recorded = path.read_text(encoding="utf-8")
        if path.suffix == ".txt":
            self.assertEqual(text, recorded)
        else:
            split = str.splitlines if path.suffix == ".jsonl" else lambda whole: [whole]
            wanted, found = ([json.loads(part) for part in split(each)] for each in (recorded, text))
            self.assertEqual(as_far_as(wanted, found), wanted)


class CommandLines(ReleaseTest):
    def run_entry(self, entry, work, before=(), after=()):
        self.assertEqual(set(entry) - ENTRY_KEYS, set())
        kept = {name: (work / name).read_bytes() for name in entry.get("keeps", [])}
        stdin = (work / entry["stdin"]).read_text(encoding="utf-8") if "stdin" in entry else ""
        done = self.plotc(*before, *shlex.split(entry["line"]), *after, cwd=work, stdin=stdin, status=entry.get("status", 0))
        if "prints" in entry:
            self.assert_prints(entry["prints"], done.out)
        if "shows" in entry:
            self.assertRegex(done.out, entry["shows"])
        for name, pattern in entry.get("writes", {}).items():
            self.assertRegex((work / name).read_text(encoding="utf-8", errors="replace"), pattern)
        self.assertEqual({name: (work / name).read_bytes() for name in kept}, kept)

    def test_each_gives_what_it_gave(self):
        for verb, entries in COMMAND_LINES.items():
            work = self.fresh_copy(verb)
            for entry in entries:
                with self.subTest(entry["line"]):
                    self.run_entry(entry, work)

    def test_every_verb_takes_the_common_options_before_it_and_after(self):
        for verb, entries in COMMAND_LINES.items():
            with self.subTest(verb):
                self.run_entry(entries[0], self.fresh_copy(f"{verb}-1"), before=["-v"], after=["--jobs", "2"])
                self.run_entry(entries[0], self.fresh_copy(f"{verb}-2"), before=["-j", "1"], after=["--quiet"])
                self.assertIn(f"plotc {verb}", self.plotc(verb, "--help").out)
        self.run_entry(COMMAND_LINES["check"][0], self.fresh_copy("loud"), after=["--verbose"])
        self.assertEqual(self.plotc("check", "-q", "story", cwd=self.fresh_copy("quiet")).err, "")
        self.assertEqual(self.plotc("-h").out, self.plotc("--help").out)
        self.assertRegex(self.plotc("--version").out, r"^plotc \d+\.\d+\.\d+")

    def test_they_use_every_verb_option_and_choice_of_the_release(self):
        """A choice is shared by the verbs that list the same ones, so one of those is enough to try it with."""
        verbs = {verb: options for verb, *options in table("options.txt")}
        self.assertEqual(set(COMMAND_LINES), set(verbs))
        lines = {verb: "".join(f"{entry['line']} \n" for entry in COMMAND_LINES[verb]) for verb in verbs}
        for verb, option in [(verb, option) for verb in verbs for option in verbs[verb]]:
            name, _, choices = option.partition("=")
            self.assertIn(f" {name} ", lines[verb], verb)
            for choice in choices.split("|") if choices else []:
                self.assertIn(f" {name} {choice} ", "".join(lines[each] for each in verbs if option in verbs[each]))

    def test_every_rule_keeps_its_name_and_severity(self):
        rules = {rule["name"]: rule["severity"] for rule in json.loads(self.plotc("rules", "--format", "json").out)["rules"]}
        released = dict(table("rules.txt"))
        self.assertEqual(as_far_as(released, rules), released)


class Programs(ReleaseTest):
    def setUp(self):
        super().setUp()
        self.work = self.fresh_copy("work")

    def compile_cpp(self, source, *options):
        """With the compiler, its flags and the sanitizers that the runtime was built with, or it would not link."""
        cache = dict(line.split("=", 1) for line in (BUILD_DIR / "CMakeCache.txt").read_text().splitlines() if "=" in line)
        compiler = next(value for key, value in cache.items() if key.startswith("CMAKE_CXX_COMPILER:"))
        options += tuple(cache["CMAKE_CXX_FLAGS:STRING"].split())
        if sanitizers := os.environ.get("PLOTC_SANITIZE"):
            options += (f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all", "-no-pie")
        self.call(compiler, "-std=c++20", "-O0", *options, "-I", ROOT / "lib/runtime/include", RELEASE / "programs" / source,
                  BUILD_DIR / "lib/libplotc_runtime.a", "-lz", "-o", "program", timeout=900)
        return self.dir / "program"

    def test_the_sample_game_plays_its_old_bundle_and_a_new_one(self):
        game = self.compile_cpp("game/main.cpp", '-DSTORY_PATH="machine.plotb"')
        self.plotc("build", RELEASE / "programs/game", "--strict", "-o", "machine.plotb")
        for folder in (self.work / "shipped", self.dir):
            self.assert_prints("game.txt", self.call(game, stdin="1\n1\n1\n", cwd=folder).out)

    def test_a_cpp_program(self):
        self.assert_prints("api-cpp.txt", self.call(self.compile_cpp("api.cpp"), cwd=self.work).out)

    @unittest.skipUnless(HAS_MONO, "needs mcs and mono")
    def test_a_csharp_program(self):
        program = compile_csharp("Api.exe", [RELEASE / "programs/Api.cs"], *compile_package())
        self.assert_prints("api-csharp.txt", self.call("mono", program, cwd=self.work).out)


if __name__ == "__main__":
    main()
