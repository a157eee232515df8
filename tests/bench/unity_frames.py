"""What the Unity package allocates in frames in which the story does not move. tests/unity sets the scene."""

import subprocess
from pathlib import Path

from verify_stories import Row

ROOT = Path(__file__).resolve().parents[2]
FRAMES = 10_000


def measure(plotc: Path, work: Path) -> Row:
    folder = work / "frames"
    folder.mkdir(exist_ok=True)
    tests = ROOT / "tests/unity"
    sources = [*(ROOT / "lib/unity").rglob("*.cs"), *tests.glob("*Tests.cs"), *tests.glob("StandIns/*.cs")]
    subprocess.run([plotc, "build", tests / "game.dlg", "-o", folder / "game.plotb"], check=True, capture_output=True)
    compiler = ["mcs", "-optimize", "-r:System.Numerics", "-define:UNITY_EDITOR,UNITY_2022_2_OR_NEWER", "-out:Frames.exe"]
    subprocess.run([*compiler, *map(str, sources)], cwd=folder, check=True)
    allocated = int(subprocess.check_output(["mono", "Frames.exe", "PrintBytesInStillFrames"], cwd=folder))
    return ("C#: a frame with a move, a turn and an animator running", f"{allocated / FRAMES:g} bytes allocated",
            "0", allocated == 0, f"{allocated} bytes in {FRAMES:,} frames")
