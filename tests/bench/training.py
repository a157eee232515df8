"""Gives a plotc that counts what it runs the work that the release is tuned for: training.py PLOTC

The story has another seed and size than the benchmark's, so that the benchmark does not measure what was rehearsed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import shapes

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


def train(plotc: Path, work: Path) -> None:
    def run(*words: str | Path, status: int = 0) -> None:
        done = subprocess.run([plotc, *words], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode != status:
            sys.exit(f"{words} gave status {done.returncode}: {done.stderr.decode()}")

    shapes.write_ordinary(3_000, work, seed=7)
    for source, bundle in [("dlg", "story.json"), ("story.yarn", "story.plotb"), *[("dlg", "story.plotb")] * 3]:
        run("build", work / source, "-o", work / bundle)
    run("play", work / "story.plotb", "--start", "part0", "--format", "json")
    files = {path.name: path.read_text(encoding="utf-8") for path in (work / "dlg").iterdir()}
    for name, reshape in shapes.AWKWARD.items():
        shapes.write_files(work / name, reshape(files))
        run("check", work / name, status=int("misspelt" in name))
    # A generated story uses only part of the language.
    for sample in ("lighthouse", "quest"):
        run("build", SAMPLES / sample, "-o", work / "sample.plotb")
        run("verify", SAMPLES / sample)
    run("test", SAMPLES / "quest")
    run("check", SAMPLES / "broken", status=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        train(Path(sys.argv[1]).resolve(), Path(scratch))
