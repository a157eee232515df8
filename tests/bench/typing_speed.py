#!/usr/bin/env python3
"""Usage: typing_speed.py PLOTC   Times `plotc lsp` as a writer types, and watches its memory."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import shapes
from lsp_client import Client, Message
from verify_stories import Row

KEYSTROKES = 200
EDITS = 10_000
SCENES = {"20,000": 1_030, "195,000": 10_000}


class Writer:
    """Types at the end of a link in one file of a story, so that every other keystroke breaks it."""

    def __init__(self, plotc: Path, folder: Path, name: str = "part1.dlg", text: str = "") -> None:
        self.client = Client([plotc, "lsp"])
        self.client.request("initialize", {"rootUri": folder.as_uri(), "capabilities": {}})
        self.client.notify("initialized", {})
        text = text or (folder / name).read_text(encoding="utf-8")
        lines = text.split("\n")
        self.line = next(number for number, line in enumerate(lines) if "-> " in line or "<<jump " in line)
        self.column = len(lines[self.line].removesuffix(">>"))
        self.document: Message = {"uri": (folder / name).as_uri(), "version": 0}
        self.version = 0
        self.client.notify("textDocument/didOpen", {"textDocument": {**self.document, "languageId": "dlg", "text": text}})
        self.wait_for_diagnostics()

    def place(self, offset: int) -> Message:
        return {"line": self.line, "character": self.column + offset}

    def press_key(self) -> None:
        self.version += 1
        adds = self.version % 2
        change = {"range": {"start": self.place(0), "end": self.place(1 - adds)}, "text": "x" * adds}
        document = {**self.document, "version": self.version}
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def wait_for_diagnostics(self) -> None:
        def is_wanted(message: Message) -> bool:
            return "diagnostics" in message.get("params", {}) and message["params"].get("version") == self.version

        found = self.client.find(is_wanted)
        self.client.seen.clear()
        if any(one["code"] == "dangling-link" for one in found["params"]["diagnostics"]) != bool(self.version % 2):
            sys.exit(f"keystroke {self.version} gave {found}")

    def time_keystroke(self) -> float:
        began = time.perf_counter()
        self.press_key()
        self.wait_for_diagnostics()
        return time.perf_counter() - began

    def time_questions(self, method: str, position: Message) -> Iterator[float]:
        """Asks again and again from a keystroke until its diagnostics, so that each part of the compile is met."""
        self.press_key()
        while not any("method" in message for message in self.client.seen):
            began = time.perf_counter()
            answer = self.client.request(method, {"textDocument": self.document, "position": position})
            yield time.perf_counter() - began
            if not answer or not answer.get("items", True):
                sys.exit(f"{method} gave {answer}")
            time.sleep(0.005)
        self.wait_for_diagnostics()

    def mebibytes(self) -> float:
        status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


def timing_row(label: str, seconds: list[float], limit: int | None) -> Row:
    """The target is held to the 95th percentile, since a writer notices the slow keystrokes."""
    times = [1000 * each for each in seconds]
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    detail = f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms, of {len(times)}"
    return f"lsp: {label}", f"95% in {slow:.1f} ms", f"{limit} ms" if limit else "", slow <= limit if limit else None, detail


def memory_row(writer: Writer, edits: int) -> Row:
    """Each edit is compiled. Memory rises and falls with each compile, so medians are compared."""
    sizes = []
    for _ in range(edits):
        writer.time_keystroke()
        sizes.append(writer.mebibytes())
    tenth = edits // 10
    early, late = statistics.median(sizes[tenth:2 * tenth]), statistics.median(sizes[-tenth:])
    return (f"lsp: memory over {edits:,} edits of 20,000 lines", f"{late / early:.2f}x", "1.1x", late <= 1.1 * early,
            f"{early:.0f} MiB in the second tenth, {late:.0f} in the last, {max(sizes):.0f} at most")


def measure(plotc: Path, work: Path, unity: Path | None = None) -> Iterator[Row]:
    for (lines, scenes), limit in zip(SCENES.items(), (30, 150)):
        folder = work / f"typing-{scenes}"
        shapes.write_ordinary(scenes, folder)
        writer = Writer(plotc, folder / "dlg")
        yield timing_row(f"diagnostics on {lines} lines", [writer.time_keystroke() for _ in range(KEYSTROKES)], limit)
        if lines == "20,000":
            yield memory_row(writer, EDITS)
        else:
            for name, position in (("completion", writer.place(-1)), ("hover", {"line": 1, "character": 3})):
                seconds = [each for _ in range(40) for each in writer.time_questions(f"textDocument/{name}", position)]
                yield timing_row(f"{name} while it compiles {lines} lines", seconds, 20)
        writer.client.close()
    if unity:
        writer = Writer(plotc, unity, "Assets/Talk/typed.yarn", "title: Typed\n---\n<<cue10 2>>\n<<jump Start>>\n===\n")
        yield timing_row("diagnostics in the large Unity project", [writer.time_keystroke() for _ in range(KEYSTROKES)], None)
        writer.client.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(Path(sys.argv[1]).resolve(), Path(scratch).resolve()):
            print(*row, sep=" | ", flush=True)
