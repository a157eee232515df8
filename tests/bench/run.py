"""Runs plotc and inkjs side by side, as whole processes, and prints the ratios. `./dev bench` starts it."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import editor_speed
import playing
import rewording
import shapes
import story_tests
import typing_speed
import unity_frames
import unity_project
import verify_stories

INKJS = "inkjs@2.4"
INSTANCES = 10_000


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    @staticmethod
    def median(costs: Sequence["Cost"]) -> "Cost":
        return Cost(statistics.median(cost.seconds for cost in costs), statistics.median(cost.mebibytes for cost in costs))

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.1f} ms, {self.mebibytes:,.0f} MiB"


@dataclass
class Job:
    command: list[str | Path]
    output: Path | None = None
    status: int = 0

    def run(self, *prefix: str) -> float:
        """The time taken. The output is deleted first, since plotc would not write an unchanged one."""
        if self.output:
            self.output.unlink(missing_ok=True)
        start = time.perf_counter()
        done = subprocess.run([*prefix, *self.command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode != self.status:
            sys.exit(f"{self.command} gave status {done.returncode}: {done.stderr.decode()}")
        return time.perf_counter() - start


class Bench:
    def __init__(self, plotc: Path, work: Path, scenes: int, runs: int) -> None:
        self.plotc, self.work, self.scenes, self.runs = plotc, work, scenes, runs

    def measure(self, *jobs: Job, runs: int | None = None) -> list[Cost]:
        """The median times. The jobs take turns, so that a change in the machine's speed falls on them alike."""
        # GNU time, because a child of this process would be charged this process's own peak of memory.
        peak = self.work / "peak.txt"
        first = [
            Cost(job.run("time", "--quiet", "--format=%M", f"--output={peak}"), int(peak.read_text()) / 1024) for job in jobs
        ]
        rounds = [[job.run() for job in jobs] for _ in range(self.runs if runs is None else runs)]
        return [Cost(statistics.median(times), cost.mebibytes) for cost, times in zip(first, zip(*rounds))] or first

    def made_once(self, name: str, make: Callable[[Path], None]) -> Path:
        folder = self.work / name
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            make(folder)
            (folder / "complete").touch()
        return folder

    def story(self, scenes: int) -> Path:
        return self.made_once(f"{scenes}", lambda folder: shapes.write_ordinary(scenes, folder))

    def build(self, source: Path, name: str, *options: str, status: int = 0) -> Job:
        output = self.work / name
        return Job([self.plotc, "build", source, "--strict", "-o", output, *options], output, status)

    def beside_build(self, job: Job, runs: int | None = None) -> tuple[Cost, float, float]:
        """The job's cost, and its time and memory as multiples of the ordinary build's."""
        build, cost = self.measure(self.build(self.story(self.scenes) / "dlg", "story.plotb"), job, runs=runs)
        return cost, cost.seconds / build.seconds, cost.mebibytes / build.mebibytes

    def ink(self, story: Path) -> Job:
        def install(folder: Path) -> None:
            subprocess.run(["npm", "install", "--silent", "--prefix", folder, INKJS], check=True)

        compiler = self.made_once("inkjs", install) / "node_modules/inkjs/bin/inkjs-compiler.js"
        return Job(["node", compiler, story / "story.ink", "-o", story / "ink.json"], story / "ink.json")

    def row(self, measure: str, result: str, target: str = "", met: bool | None = None, detail: str = "") -> None:
        verdict = "" if met is None else " (met)" if met else " (MISSED)"
        print(f"| {measure} | {result} | {target}{verdict} | {detail} |", flush=True)

    def web_assembly(self, package: Path, ink: Cost) -> None:
        folder = self.work / "npm"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.unpack_archive(package, folder, "gztar")
        (folder / "empty.cjs").touch()
        plotc: list[str | Path] = ["node", folder / "package/plotc.cjs"]
        ours, bare = self.measure(Job([*plotc, "--version"]), Job(["node", folder / "empty.cjs"]))
        ratio = ours.seconds / bare.seconds
        self.row("The npm package's start", f"{ratio:.1f}x bare Node's", "2x", ratio <= 2, f"{ours}; Node {bare}")
        build = self.build(self.story(self.scenes) / "dlg", "npm.plotb")
        (ours,) = self.measure(Job([*plotc, *build.command[1:]], build.output))
        if (self.work / "npm.plotb").read_bytes() != (self.work / "story.plotb").read_bytes():
            sys.exit("the npm package built another bundle")
        ratio = ink.seconds / ours.seconds
        self.row("The npm package's `build`", f"{ratio:.0f}x faster", "25x", ratio >= 25, f"{ours}")

    def against_ink(self, ink_runs: int, runtime: Path, package: Path | None) -> None:
        story, small = self.story(self.scenes), self.story(5)
        builds = self.build(story / "dlg", "story.plotb"), self.build(story / "dlg", "story.json")
        turns = [[*self.measure(self.ink(story), runs=0), *self.measure(*builds)] for _ in range(ink_runs)]
        ink, binary, text = (Cost.median(costs) for costs in zip(*turns))
        ratio = ink.seconds / binary.seconds
        self.row("`build` to binary", f"{ratio:.0f}x faster", "200x", ratio >= 200, f"{binary}; inkjs {ink}")
        self.row(
            "`build` to JSON",
            f"{ink.seconds / text.seconds:.0f}x faster",
            "100x",
            ink.seconds >= 100 * text.seconds,
            f"{text}",
        )
        ratio = ink.mebibytes / binary.mebibytes
        self.row(
            "Peak memory",
            f"1/{ratio:.1f} of inkjs's",
            "1/16",
            ratio >= 16,
            f"1/{ink.mebibytes / text.mebibytes:.1f} for JSON",
        )
        ours, theirs = self.measure(Job([self.plotc, "check", small / "dlg"]), self.ink(small))
        ratio = theirs.seconds / ours.seconds
        self.row("`check` of 5 scenes", f"{ratio:.0f}x faster", "70x", ratio >= 70, f"{ours}; inkjs {theirs}")
        size = (self.work / "story.plotb").stat().st_size
        ratio = size / (story / "ink.json").stat().st_size
        self.row("Binary bundle", f"{ratio:.2f} of ink's JSON", "0.7", ratio <= 0.7, f"{size:,} bytes")
        for row in playing.measure(runtime, self.work, story / "ink.json", self.work / "inkjs/node_modules/inkjs"):
            self.row(*row)
        if package:
            self.web_assembly(package, ink)

    def against_itself(self) -> None:
        play = Job([self.plotc, "play", self.work / "story.plotb", "--start", "part0", "--format", "json"])
        load, ratio, _ = self.beside_build(play)
        self.row("Load, validate and play to the first menu", f"{ratio:.2f} of the build", "0.2", ratio <= 0.2, f"{load}")
        large, slower, fuller = self.beside_build(self.build(self.story(self.scenes * 10) / "dlg", "large.plotb"), runs=5)
        self.row(
            "Ten times the story",
            f"{slower:.1f}x the time, {fuller:.1f}x the memory",
            "12x",
            max(slower, fuller) <= 12,
            f"{large}",
        )
        yarn, ratio, _ = self.beside_build(self.build(self.story(self.scenes) / "story.yarn", "yarn.plotb"))
        self.row("The story in Yarn", f"{ratio:.1f}x the time", "2x", ratio <= 2, f"{yarn}")
        sizes = []
        for count in (0, INSTANCES):
            shapes.write_files(self.work / "chests", shapes.chests(count))
            self.build(self.work / "chests", "chests.plotb").run()
            sizes.append((self.work / "chests.plotb").stat().st_size)
        each = (sizes[1] - sizes[0]) / INSTANCES
        self.row(f"{INSTANCES:,} instances of 100 lines", f"{each:.0f} bytes each, name included", "64", each < 64)

    def awkward_shapes(self) -> None:
        source = self.story(self.scenes) / "dlg"
        alone, ratio, _ = self.beside_build(self.build(source, "shape.plotb", "-j", "1"))
        self.row("The story on one thread", f"{ratio:.1f}x the time", detail=f"{alone}")
        files = {path.name: path.read_text(encoding="utf-8") for path in source.iterdir()}
        for name, reshape in shapes.AWKWARD.items():
            folder = self.made_once(f"{self.scenes} {name}", lambda folder: shapes.write_files(folder, reshape(files)))
            job = self.build(folder, "shape.plotb", "--format", "short", status=int("misspelt" in name))
            cost, ratio, _ = self.beside_build(job)
            self.row(f"The story {name}", f"{ratio:.1f}x the time", detail=f"{cost}")

    def merge_after_rewording(self) -> None:
        source = self.story(self.scenes) / "dlg"
        folder = self.made_once(f"{self.scenes} reworded", lambda folder: rewording.write(self.plotc, source, folder))
        costs = []
        for _ in range(3):
            shutil.copy(folder / "translated.txt", folder / "ru.po")
            costs += self.measure(Job([self.plotc, "strings", "export", folder]), runs=0)
        cost = Cost.median(costs)
        self.row("Merging translations after every spoken line is reworded", f"{cost}", "2 s, 300 MiB",
                 cost.seconds < 2 and cost.mebibytes < 300, f"a PO file of {(folder / 'ru.po').stat().st_size / 1e6:.0f} MB")

    def large_unity_project(self) -> None:
        project = self.made_once("unity", unity_project.write)
        read_all = Job(["find", project / "Assets", "-name", "*.unity", "-exec", "cat", "{}", "+"])
        check, reading = self.measure(Job([self.plotc, "check", project, "--strict"], status=1), read_all, runs=5)
        self.row(
            f"`check` of a Unity project: {unity_project.describe(project)}",
            f"{check.seconds / reading.seconds:.1f}x `find` and `cat` of its scenes",
            "2 s, 300 MiB",
            check.seconds < 2 and check.mebibytes < 300,
            f"{check}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plotc", type=Path, required=True)
    parser.add_argument("--runtime", type=Path, required=True, help="the static library that a game links")
    parser.add_argument("--work", type=Path, required=True, help="where the stories and inkjs are kept between runs")
    parser.add_argument("--scenes", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=15, help="how often each short command is timed")
    parser.add_argument("--ink-runs", type=int, default=3, help="how often inkjs compiles the large story, in turns with plotc")
    parser.add_argument("--package", type=Path, help="also measure this npm package, which `./dev dist` writes")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.plotc.resolve(), options.work.resolve(), options.scenes, options.runs)
    print(
        f"{options.scenes:,} scenes, {os.cpu_count()} cores\n\n| Measure | Result | Target | Measured |\n|---|---|---|---|"
    )
    bench.against_ink(options.ink_runs, options.runtime, options.package)
    bench.against_itself()
    bench.awkward_shapes()
    bench.merge_after_rewording()
    bench.large_unity_project()
    bench.row(*unity_frames.measure(bench.plotc, bench.work))
    for row in verify_stories.measure(bench.plotc, bench.work, bench.story(bench.scenes) / "dlg"):
        bench.row(*row)
    for row in story_tests.measure(bench.plotc, bench.work):
        bench.row(*row)
    for row in typing_speed.measure(bench.plotc, bench.work, bench.made_once("unity", unity_project.write)):
        bench.row(*row)
    for row in editor_speed.measure(bench.plotc, bench.work):
        bench.row(*row)


if __name__ == "__main__":
    main()
