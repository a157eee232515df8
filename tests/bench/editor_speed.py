#!/usr/bin/env python3
"""Usage: editor_speed.py PLOTC   Times the visual editor in Chromium, and the writing of its page."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import shapes
from verify_stories import Row

DRIVER = Path(__file__).resolve().parents[2] / "lib/web/test/speed.mjs"
PROBE = "\n== probe #entry #pos:-900,0\n[once] -> lonely\nNobody comes.\n\n== lonely #pos:-450,0\nHere.\n"


def story_of(scenes: int, work: Path) -> Path:
    shapes.write_ordinary(scenes, work / f"editor-{scenes}")
    return work / f"editor-{scenes}" / "dlg"


def slowest_twentieth(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def measure(plotc: Path, work: Path) -> Iterator[Row]:
    largest = story_of(10_000, work)
    began = time.perf_counter()
    subprocess.run([plotc, "graph", "-q", largest, "-o", work / "story.html"], check=True)
    seconds = time.perf_counter() - began
    size = f"{(work / 'story.html').stat().st_size >> 20} MiB"
    yield "graph: the page of the story", f"{seconds:.2f} s", "2 s", seconds < 2, size

    parts = {path.name: path.read_text(encoding="utf-8") for path in story_of(2_000, work).iterdir()}
    shapes.write_files(work / "editor-one-graph", shapes.in_one_file(parts))
    long_story = story_of(1_030, work)
    with (long_story / "part1.dlg").open("a", encoding="utf-8") as part:
        part.write(PROBE)
    command: list[str | Path] = ["node", DRIVER, work / "editor-one-graph", long_story]
    times = json.loads(subprocess.run(command, env=os.environ | {"PLOTC": str(plotc)}, check=True, stdout=subprocess.PIPE).stdout)
    yield "edit: opening a graph of 2,000 nodes", f"{times['opening'] / 1000:.2f} s", "2 s", times["opening"] < 2000, ""
    for view, label in (("near", "a drag in it"), ("far", "the same, with all of it in view")):
        rate = 1000 / statistics.mean(times[view])
        yield f"edit: {label}", f"{rate:.0f} frames a second", "30", rate >= 30, f"95% in {slowest_twentieth(times[view]):.0f} ms"
    slow = slowest_twentieth(times["edits"])
    yield ("edit: from an edit to its problem, on 20,000 lines", f"95% in {slow:.0f} ms", "100 ms", slow <= 100,
           f"median {statistics.median(times['edits']):.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(Path(sys.argv[1]).resolve(), Path(scratch).resolve()):
            print(*row, sep=" | ", flush=True)
