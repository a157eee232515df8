"""Gives the C++ runtime, its C API and the C# runtime the same commands, and holds them to the same answers.

The commands are those of tests/unit/runtime_driver.cpp and tests/unity/Driver.cs. Without Mono, C++ runs alone, and
the comparison is reported as a skipped subTest. No release holds the C API or C#, so while one is being tested they are
left out; the npm package's runtime takes their place, by tests/dist/driver.mjs.
"""

import atexit
import functools
import os
import shutil
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

from support import BUILD_DIR, ROOT, SYSTEM, PlotcTest

PACKAGE = ROOT / "lib" / "unity"
CORE = sorted((PACKAGE / "Runtime" / "Core").glob("*.cs"))
# Those of a recent editor whose project has every package that ours can use.
EDITOR_SYMBOLS = ("UNITY_EDITOR", "UNITY_2022_2_OR_NEWER", "ENABLE_INPUT_SYSTEM", "PLOTC_INPUT_SYSTEM", "PLOTC_TEXT_MESH_PRO")
HAS_MONO = bool(shutil.which("mcs") and shutil.which("mono"))


@functools.lru_cache(maxsize=None)
def scratch():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def compile_csharp(name, sources, *references, symbols=()):
    """Overflow is checked, so that the runtime cannot lean on a project's setting."""
    target = scratch() / name
    command = ["mcs", "-warnaserror", "-warn:4", "-checked", "-optimize", "-r:System.Numerics", f"-out:{target}"]
    command += [f"-define:{symbol}" for symbol in symbols]
    command += ["-target:library"] if name.endswith(".dll") else []
    done = subprocess.run([*command, *(f"-r:{each}" for each in references), *sources], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return target


def compile_package(package=PACKAGE, compile_one=compile_csharp):
    """The package's three assemblies, compiled apart as Unity's editor does it, and the stand-ins for the engine."""
    built = [compile_one("Plotc.dll", (package / "Runtime/Core").glob("*.cs")),
             compile_one("UnityEngine.dll", (ROOT / "tests/unity/StandIns").glob("*.cs"))]
    for name, folder in [("Plotc.Unity.dll", "Runtime/Engine"), ("Plotc.Unity.Editor.dll", "Editor")]:
        built.append(compile_one(name, (package / folder).rglob("*.cs"), *built, symbols=EDITOR_SYMBOLS))
    return built


@functools.lru_cache(maxsize=None)
def csharp_driver():
    return compile_csharp("Driver.exe", [*CORE, ROOT / "tests" / "unity" / "Driver.cs"])


def start(link, key, settings=()):
    """The command that starts `link` under `key`."""
    words = ["start", link, key]
    for name, value in settings.items() if isinstance(settings, dict) else settings:
        words += [name, f"{type(value).__name__[0]}:{str(value).lower() if isinstance(value, bool) else value}"]
    return words


def with_checksum(data):
    """A binary bundle that was changed, with its checksum mended."""
    return data[:16] + struct.pack("<I", zlib.crc32(data[:16] + data[20:])) + data[20:]


def said(answer):
    """The last field of each line: a line's text, a command with its arguments, or a message."""
    return [line.rsplit("|", 1)[-1] for line in answer.splitlines()]


class RuntimesTest(PlotcTest):
    def build(self, name, files):
        for file, text in files.items():
            self.write(f"{name}/{file}", text)
        self.plotc("build", name, "-o", f"{name}.plotb")
        return f"{name}.plotb"

    def answers(self, program, commands):
        lines = [each if isinstance(each, str) else "\t".join(map(str, each)) for each in commands]
        self.write("commands.txt", "\n".join(lines) + "\n")
        # A driver that wrote nothing must not be credited with the other one's answers.
        (self.dir / "answers.txt").unlink(missing_ok=True)
        self.call(*program, timeout=900)
        answers = (self.dir / "answers.txt").read_bytes().decode().split("\x1e\n")[:-1]
        self.assertEqual(len(answers), len(commands))
        return answers

    def cpp(self, commands):
        """Each command goes through the C API too, which must answer it to the letter as Player does."""
        expected = self.answers([BUILD_DIR / "tests" / "plotc_tests", "[.driver]"], commands)
        if SYSTEM == "npm":
            self.assert_javascript_gives(commands, expected)
        elif not SYSTEM:
            found = self.answers([BUILD_DIR / "tests" / "plotc_tests", "[.c-driver]"], commands)
            # Damage may put a zero byte in a name, which a C string cannot hold.
            unasked = "error: C cannot spell this name\n"
            found = [one if other.endswith(unasked) else other for one, other in zip(expected, found)]
            self.assert_same(commands, expected, found)
        return expected

    def assert_javascript_gives(self, commands, expected):
        found = self.answers(["node", ROOT / "tests/dist/driver.mjs", Path(os.environ["PLOTC_INSTALLED"]) / "package"], commands)
        unasked = ("not in the API\n", "error: a name must be a string with no zero in it\n")
        self.assert_same(commands, expected, [one if other.endswith(unasked) else other for one, other in zip(expected, found)])

    def csharp(self, commands, *culture):
        return self.answers(["mono", csharp_driver(), *culture], commands)

    def assert_same(self, commands, expected, found):
        for index, (one, other) in enumerate(zip(expected, found, strict=True)):
            self.assertEqual(one, other, commands[max(index - 1, 0):index + 1])

    def assert_csharp_gives(self, commands, expected, *culture):
        """Without Mono only this comparison is skipped, so that the test goes on to check what C++ said."""
        if SYSTEM:
            return
        if HAS_MONO:
            self.assert_same(commands, expected, self.csharp(commands, *culture))
        else:
            with self.subTest("C#"):
                self.skipTest("needs mcs and mono")

    def same_verdicts(self, commands):
        """Holds the runtimes to the same answers, except in why they refuse a file. Gives those answers."""
        expected, found = (["refused" if answer.startswith("refused") else answer for answer in run(commands)]
                           for run in (self.cpp, self.csharp))
        self.assert_same(commands, expected, found)
        return expected

    def both(self, *commands):
        """The answer to each command. C# runs under a culture with a decimal comma and a dotless i."""
        expected = self.cpp(commands)
        self.assert_csharp_gives(commands, expected, "tr-TR")
        return expected

    def story(self, *commands):
        """What the commands say, as one list."""
        return said("".join(self.both(*commands)))
