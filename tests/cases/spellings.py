"""The ways in which editors save the same script. A case must give the same results in each."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from case_file import PLAIN

SCRIPT_SUFFIXES = (".dlg", ".plot", ".playtest", ".txt", ".yarn")
LEVEL = "    "


@dataclass(frozen=True)
class Spelling:
    name: str
    encoding: str = "utf-8"
    line_end: str = "\n"
    has_tabs: bool = False
    has_last_line_end: bool = True

    @property
    def stray_bytes(self) -> str:
        """UTF-16 has no stray bytes, so it gets the nearest thing: half of a surrogate pair."""
        return "surrogatepass" if self.encoding == "utf-16" else "surrogateescape"

    def of(self, file: str) -> "Spelling":
        """Only scripts are respelt. The other formats have tests of their own."""
        return self if PurePath(file).suffix in SCRIPT_SUFFIXES else Spelling(PLAIN)

    def encode(self, text: str) -> bytes:
        if self.has_tabs:
            text = re.sub(f"(?m)^({LEVEL})+", lambda match: "\t" * match[0].count(LEVEL), text)
        if not self.has_last_line_end:
            text = text.rstrip("\n")
        return text.replace("\n", self.line_end).encode(self.encoding, self.stray_bytes)

    def lines(self, data: bytes) -> list[str]:
        return data.decode(self.encoding, self.stray_bytes).split(self.line_end)

    def with_spaces(self, start_of_line: str) -> str:
        """Undoes `has_tabs`, so that columns and fixes can be compared with those of the plain spelling."""
        return re.sub(r"^\t+", lambda match: LEVEL * len(match[0]), start_of_line) if self.has_tabs else start_of_line


SPELLINGS = [
    Spelling(PLAIN),
    Spelling("BOM and CRLF", "utf-8-sig", "\r\n"),
    Spelling("UTF-16", "utf-16", "\r\n"),
    Spelling("tabs, no last newline", has_tabs=True, has_last_line_end=False),
]
