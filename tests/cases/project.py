"""The files of a case on disk, in one spelling, and plotc run on them."""

import difflib
import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

from spellings import Spelling

# A sanitizer exits with 1 unless it is told otherwise, and that would pass for plotc's own status for findings.
ENVIRONMENT = os.environ | {name: os.environ.get(name, "") + ":exitcode=99" for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")}


class Mismatch(Exception):
    """plotc did not do what a case says."""


def expect(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise Mismatch(f"{what}\n    wanted {wanted}\n    got    {got}")


def expect_lines(what: str, got: list[str], wanted: list[str]) -> None:
    if got != wanted:
        raise Mismatch("\n    ".join([what, *difflib.unified_diff(wanted, got, "wanted", "got", lineterm="")]))


class Project:
    def __init__(self, plotc: Path, folder: Path, files: dict[str, str], spelling: Spelling) -> None:
        self.plotc, self.folder, self.spelling = plotc, folder, spelling
        self.written = {name: spelling.of(name).encode(text) for name, text in files.items()}
        for name, data in self.written.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)

    def call(self, *args: str, statuses: tuple[int, ...] = (0, 1)) -> subprocess.CompletedProcess[bytes]:
        done = subprocess.run(
            [self.plotc, *args], cwd=self.folder, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, timeout=300
        )
        if done.returncode not in statuses:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise Mismatch(f"`plotc {shlex.join(args)}` exited with status {done.returncode}\n{said}")
        return done

    def report(self, *args: str, report_format: str = "json") -> tuple[dict[str, Any], int]:
        """The report, and the exit status."""
        done = self.call(*args, "--format", report_format, statuses=(0, 1, 2))
        return json.loads(done.stdout), done.returncode

    def lines_written(self, file: str) -> list[str]:
        return self.spelling.of(file).lines(self.written[file])

    def lines_now(self, file: str) -> list[str]:
        """Fails if plotc has changed the encoding, or added or dropped the mark at the start of the file."""
        spelling, data = self.spelling.of(file), (self.folder / file).read_bytes()
        lines = spelling.lines(data)
        expect(f"the encoding of {file}", data, spelling.line_end.join(lines).encode(spelling.encoding, spelling.stray_bytes))
        return lines
