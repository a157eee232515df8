#!/usr/bin/env python3
"""Usage: story_tests.py PLOTC   Times `plotc test`: many long playthroughs, and the four claims on the RPG stories."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rpg
from verify_stories import Row

TESTS = 1000
CHOICES = 100
# With what each must give. Some are false, so that the search for a playthrough is timed as well as the proofs.
CLAIMS = {
    "can reach quest{last}": "passed",
    "never reach town.shop": "failed",
    "can always reach town.shop": "passed",
    "always gold < 100": "failed",
    "always q{last} != Done or done > 0": "passed",
}


def write_long_tests(folder: Path) -> None:
    """Each test wanders through the RPG of 20 quests, declining those that need no other."""
    dice = random.Random(1)
    rpg.write_story(20, folder, False, dice)
    lines = []
    for number in range(TESTS):
        lines += [f"test walk {number}", "    start town"]
        for _ in range(CHOICES // 2):
            quest = [f"    choose Quest {dice.randrange(5)}", "    see Elder: Will you help?", "    choose No"]
            lines += dice.choice([quest, ["    choose Shop", "    see Smith: Buying?", "    choose Leave"]])
        lines += ["    expect gold == 20"]
    (folder / "walks.playtest").write_text("\n".join(lines) + "\n")


def run_tests(plotc: Path, folder: Path) -> tuple[float, list[str]]:
    began = time.perf_counter()
    done = subprocess.run([plotc, "test", folder, "--format", "json"], capture_output=True)
    seconds = time.perf_counter() - began
    report: dict[str, Any] = json.loads(done.stdout)
    return seconds, [test["result"] for test in report["tests"]]


def measure(plotc: Path, work: Path) -> Iterator[Row]:
    write_long_tests(work / "walks")
    runs = [run_tests(plotc, work / "walks") for _ in range(5)]
    seconds, passed = statistics.median(seconds for seconds, _ in runs), runs[0][1].count("passed")
    label = f"test: {TESTS:,} tests of {CHOICES} choices"
    yield label, f"{seconds:.2f} s", "1 s", passed == TESTS and seconds < 1, f"{passed:,} passed"
    for quests in (5, 20, 100):
        for kind in ("plain", "clamped"):
            folder = work / f"claims-{kind}{quests}"
            rpg.write_story(quests, folder, kind == "clamped", random.Random(1))
            claims = [claim.format(last=quests - 1) for claim in CLAIMS]
            (folder / "claims.playtest").write_text("".join(f"test {claim}\n    {claim}\n" for claim in claims))
            seconds, results = run_tests(plotc, folder)
            met = results == list(CLAIMS.values()) and seconds <= 10
            label = f"test: the four claims on {quests} quests and a shop, {kind}"
            yield label, f"{seconds:.2f} s", "10 s", met, ", ".join(results)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(Path(sys.argv[1]).resolve(), Path(scratch)):
            print(*row, sep=" | ", flush=True)
