#!/usr/bin/env python3
"""Usage: verify_stories.py PLOTC   Times `plotc verify` on stories that plain enumeration could never finish."""

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import rpg
import shapes

Row = tuple[str, str, str, bool | None, str]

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


def measure_one(plotc: Path, label: str, folder: Path, target: int | None = None) -> Row:
    began = time.perf_counter()
    done = subprocess.run([plotc, "verify", folder, "--format", "json"], capture_output=True)
    seconds = time.perf_counter() - began
    report: dict[str, Any] = json.loads(done.stdout)
    rules = [found["rule"] for found in report["diagnostics"]]
    found = ", ".join(f"{rules.count(rule)} {rule}" for rule in sorted(set(rules))) or "no findings"
    result = f"{'complete' if report['complete'] else 'incomplete'} in {seconds:.2f} s"
    met = None if target is None else report["complete"] and seconds <= target
    return f"verify: {label}", result, f"{target} s" if target else "", met, found


def measure_dragon(plotc: Path, folder: Path, clamps: bool, needs_sword: bool) -> Row:
    """The sword costs more than a player has who refuses every reward, so with it the story can be made unwinnable."""
    rpg.write_story(100, folder, clamps, random.Random(1))
    town = (folder / "town.dlg").read_text().replace("You win.\n    -> END", "-> won") + "\n== won\nYou win.\n"
    (folder / "town.dlg").write_text(town if needs_sword else town.replace(" and sword]", "]"))
    (folder / "dragon.playtest").write_text("test the dragon\n    can always reach town.won\n")
    began = time.perf_counter()
    done = subprocess.run([plotc, "test", folder, "--format", "json"], capture_output=True)
    seconds = time.perf_counter() - began
    result = json.loads(done.stdout)["tests"][0]["result"]
    label = f"test: 100 quests can {'not ' if needs_sword else ''}always be won, {'clamped' if clamps else 'plain'}"
    return label, f"{seconds:.2f} s", "10 s", result == ("failed" if needs_sword else "passed") and seconds <= 10, result


def measure(plotc: Path, work: Path, large_story: Path) -> Iterator[Row]:
    write_town(work / "town")
    yield measure_one(plotc, "200 conversations, 1,000 once-only topics, 50 flags", work / "town")
    write_town(work / "maze")
    write_maze(work / "maze")
    yield measure_one(plotc, f"the same, with a soft-lock {DEPTH} choices deep", work / "maze")
    yield measure_one(plotc, "a small RPG, tests/bench/bell", Path(__file__).with_name("bell"), 1)
    for quests in (5, 20, 100, 1000):
        for kind in ("plain", "clamped"):
            folder = work / f"{kind}{quests}"
            rpg.write_story(quests, folder, kind == "clamped", random.Random(1))
            yield measure_one(plotc, f"{quests:,} quests and a shop, {kind}", folder, 10 if quests <= 100 else None)
    for clamps in (False, True):
        for needs_sword in (False, True):
            yield measure_dragon(plotc, work / f"dragon-{clamps}-{needs_sword}", clamps, needs_sword)
    yield measure_one(plotc, "the story", large_story, 60)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        shapes.write_ordinary(10_000, Path(scratch, "story"))
        for row in measure(Path(sys.argv[1]).resolve(), Path(scratch), Path(scratch, "story/dlg")):
            print(*row, sep=" | ", flush=True)
