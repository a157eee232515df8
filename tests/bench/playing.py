"""Plays the story in inkjs, C++ and C#, with the same choices. Each program times its own playing, without its loading."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from verify_stories import Row

ROOT = Path(__file__).resolve().parents[2]
PLAYERS = ROOT / "tests/bench/players"
CHOICES = 20_000
ROUNDS = 3


def measure(runtime: Path, work: Path, ink_json: Path, inkjs: Path) -> Iterator[Row]:
    """`runtime` is the C++ library, and `work` holds story.plotb."""
    subprocess.run(["c++", "-std=c++20", "-O2", "-I", ROOT / "lib/runtime/include", PLAYERS / "play.cpp",
                    runtime, "-lz", "-o", work / "play"], check=True)
    subprocess.run(["mcs", "-optimize", "-r:System.Numerics", f"-out:{work / 'Play.exe'}", PLAYERS / "Play.cs",
                    *(ROOT / "lib/unity/Runtime/Core").glob("*.cs")], check=True)
    commands: list[list[str | Path]] = [
        ["node", PLAYERS / "ink.cjs", ink_json, str(CHOICES), inkjs],
        [work / "play", work / "story.plotb", str(CHOICES)],
        ["mono", work / "Play.exe", work / "story.plotb", str(CHOICES)],
    ]
    rounds = [[[float(word) for word in subprocess.check_output(each).split()] for each in commands] for _ in range(ROUNDS)]
    if len(counts := {said[0] for said in rounds[0]}) > 1:
        sys.exit(f"the players were given different numbers of lines: {counts}")
    lines = counts.pop()
    ink, cpp, csharp = (statistics.median(said[1] for said in runs) / lines * 1e6 for runs in zip(*rounds))
    allocated = rounds[0][2][2] / lines
    yield (f"Playing {CHOICES:,} choices, for each line: C++", f"{ink / cpp:.0f}x faster", "50x", ink >= 50 * cpp,
           f"{cpp:.2f} µs; inkjs {ink:.1f} µs")
    yield ("The same in C#, under Mono", f"{ink / csharp:.0f}x faster, {allocated:.0f} bytes a line", "25x, 300 bytes",
           ink >= 25 * csharp and allocated < 300, f"{csharp:.2f} µs")
