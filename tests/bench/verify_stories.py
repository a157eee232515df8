#!/usr/bin/env python3
"""Usage: verify_stories.py PLOTC   Times `plotc verify` on two stories that plain enumeration could never finish."""

import json
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

FLAGS = 50
TOPICS = 5
DEPTH = 40


def write_town(folder: Path, conversations: int = 200, seed: int = 1) -> None:
    """Conversations of once-only topics. Each flag needs the one before it or two earlier ones. Two topics are dead."""
    dice = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    world = [f"var q{i} = false" for i in range(FLAGS)] + ["var trust: int 0..999 = 0", "var gold = 0", "extern hour: int 0..23"]
    (folder / "world.dlg").write_text("\n".join(world) + "\n")
    needs = [[] if i == 0 else [i - 1] if i < 3 or dice.random() < 0.4 else dice.sample(range(i), 2) for i in range(FLAGS)]
    topics = [(" and ".join(f"q{j}" for j in needs[i]), f"~ q{i} = true") for i in range(FLAGS)]
    root = FLAGS - 1
    while root > 2:
        root = max(needs[root])
    topics += [(f"q{FLAGS - 1} and not q{root}", "Never."), ("trust > 900", "Never.")]
    while len(topics) < conversations * TOPICS:
        low, high = sorted(dice.sample(range(FLAGS), 2))
        flags = [f"q{low}", f"q{low} and q{high}", f"q{low} and not q{high}", f"q{high} and hour > 20"]
        guard = dice.choice(["", *flags, f"trust >= {low // 8}", "gold >= 10"])
        effects = ["~ gold -= 10"] if guard == "gold >= 10" else ["Noted.", "Noted.", "~ trust += 1", "~ gold += 5"]
        topics.append((guard, dice.choice(effects)))
    dice.shuffle(topics)
    for index in range(conversations):
        lines = ["== start", f"[if q{dice.randrange(FLAGS)}] Welcome back.", "-> topics", "== topics"]
        for number, (guard, effect) in enumerate(topics[index * TOPICS:][:TOPICS]):
            lines += [f"* [once{' if ' + guard if guard else ''}] Topic {number}", f"    {effect}", "    -> topics"]
        (folder / f"talk{index}.dlg").write_text("\n".join(lines + ["* Leave"]) + "\n")


def write_maze(folder: Path) -> None:
    """A cell that lies behind one right door in each of forty rooms, and that holds whoever comes with a late flag."""
    lines = []
    for room in range(DEPTH):
        doors = ["* Wrong door\n    -> END", "* Back to the start\n    -> room0"]
        doors.insert(room % 3, f"* Right door\n    -> room{room + 1}")
        lines += [f"== room{room}", *doors]
    lines += [f"== room{DEPTH}", f"* [if not q{FLAGS - 1}] Walk out", "* Wait", f"    -> room{DEPTH}"]
    (folder / "maze.dlg").write_text("\n".join(lines) + "\n")


def verify(plotc: Path, folder: Path) -> tuple[dict[str, Any], float]:
    """The report, and the seconds of CPU that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([plotc, "verify", folder, "--format", "json", "--timeout", "600"], capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return json.loads(done.stdout), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(plotc: Path, work: Path) -> list[tuple[str, str]]:
    write_town(work / "town")
    write_town(work / "maze")
    write_maze(work / "maze")
    rows = []
    labels = {
        "town": "200 conversations, 1,000 once-only topics, 50 flags",
        "maze": f"the same, with a soft-lock {DEPTH} choices deep",
    }
    for name, label in labels.items():
        report, seconds = verify(plotc, work / name)
        rules = [found["rule"] for found in report["diagnostics"]]
        found = ", ".join(f"{rules.count(rule)} {rule}" for rule in sorted(set(rules)))
        outcome = "complete" if report["complete"] else "incomplete"
        rows.append((f"verify: {label}", f"{seconds:.2f} s of CPU, {outcome}; {found}"))
    return rows


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(Path(sys.argv[1]).resolve(), Path(scratch)):
            print(*row, sep=": ")
