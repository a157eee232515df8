"""Reads a file of golden cases, and writes its pins back.

A case starts with `=== name`, and has sections:
  --- FILE          a file of the project. `<<< rule` after a line expects that diagnostic on the line, and no others
                    may appear. These markers are the author's intent, so `--update` never writes them.
  --- old FILE      a file of the story as it was shipped, for `compat`.
  --- check ARGS    extra arguments for `check`; `--- verify`, `--- compat` or `--- test` runs that verb in its place.
  --- play ARGS     the transcript: `Speaker| text #tag`, `? option / option`, `@Command [args]`, FAULT, END.
  --- slip          `- text`, then `+ text`. A case named `RULE: near miss` must show that it is near: with this one
                    change to one of its lines, the rule fires.
  --- pinned        every diagnostic in full, and what `check --fix` does. `--update` writes this section.
  --- pinned as SPELLING    the same, where a spelling of the files is reported in other words.
`<U+00A0>` stands for that character, and `<U+DCFF>` for the stray byte FF.
"""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

PLAIN = "plain"
VERBS = ("check", "verify", "compat", "test")
NEAR_MISS = ": near miss"
CASE_START = r"(?m)^(?==== )"
SECTION_START = r"(?m)^(?=--- )"
PIN_HEAD = re.compile(r"--- pinned(?: as (.+))?$", re.MULTILINE)


class BadCase(Exception):
    """A case that is written wrongly, and so might not test what its author meant."""


class Marker(NamedTuple):
    file: str
    line: int
    rule: str


@dataclass
class Case:
    name: str
    files: dict[str, str] = field(default_factory=dict)
    old_files: dict[str, str] = field(default_factory=dict)
    markers: list[Marker] = field(default_factory=list)
    verb: str = "check"
    arguments: list[str] = field(default_factory=list)
    plays: list[tuple[list[str], list[str]]] = field(default_factory=list)
    slip: tuple[str, str] | None = None
    pins: dict[str, list[str]] = field(default_factory=dict)  # by spelling

    @property
    def rules(self) -> set[str]:
        return {marker.rule for marker in self.markers}

    @property
    def missed_rule(self) -> str | None:
        return self.name.removesuffix(NEAR_MISS) if self.name.endswith(NEAR_MISS) else None

    def files_after_slip(self) -> dict[str, str]:
        if self.slip is None:
            raise BadCase("a near miss needs a `--- slip`")
        before, after = self.slip
        if (count := sum(text.count(before) for text in self.files.values())) != 1:
            raise BadCase(f"the slip's `{before}` must be in the files once, but is there {count} times")
        return {name: text.replace(before, after) for name, text in self.files.items()}


def unescape(text: str) -> str:
    return re.sub(r"<U\+([0-9A-F]{4})>", lambda match: chr(int(match[1], 16)), text)


def add_file(case: Case, name: str, lines: list[str]) -> None:
    case.files[name] = ""
    for number, line in enumerate(lines, 1):
        if marker := re.search(r"\s+<<< (.+)$", line):
            case.markers += [Marker(name, number, rule) for rule in marker[1].split()]
            line = line[: marker.start()]
        case.files[name] += unescape(line) + "\n"


def add_section(case: Case, head: str, lines: list[str]) -> None:
    word, _, rest = head.partition(" ")
    if word in VERBS and not lines:
        case.verb, case.arguments = word, shlex.split(rest)
    elif word == "play" and lines:
        case.plays.append((shlex.split(rest), [unescape(line) for line in lines]))
    elif head == "slip" and [line[:2] for line in lines] == ["- ", "+ "]:
        case.slip = (unescape(lines[0][2:]), unescape(lines[1][2:]))
    elif word == "old" and Path(rest).suffix and rest not in case.old_files:
        case.old_files[rest] = "".join(unescape(line) + "\n" for line in lines)
    elif word not in (*VERBS, "play", "old") and Path(head).suffix and head not in case.files:
        add_file(case, head, lines)
    else:
        raise BadCase(f"{case.name}: the section `--- {head}` is unknown, repeated or badly formed")


def read_case(block: str) -> Case:
    title, *sections = re.split(SECTION_START, block)
    case = Case(title.removeprefix("=== ").strip())
    for section in sections:
        if pin := PIN_HEAD.match(section):
            # Pins are compared as they are written, since a message may itself spell a character as `<U+001B>`.
            case.pins[pin[1] or PLAIN] = section.rstrip("\n").split("\n")[1:]
        else:
            head, *lines = section.rstrip("\n").split("\n")
            add_section(case, unescape(head.removeprefix("--- ")), lines)
    if "\n" in case.name or not case.files:
        raise BadCase(f"{case.name}: a case needs files, each under a `--- FILE`")
    if (case.verb == "compat") != bool(case.old_files):
        raise BadCase(f"{case.name}: `--- compat` and `--- old FILE` go together")
    if case.slip and not case.missed_rule:
        raise BadCase(f"{case.name}: only a case named `RULE{NEAR_MISS}` has a slip")
    return case


def read_cases(path: Path) -> list[Case]:
    cases = [read_case(block) for block in re.split(CASE_START, path.read_text(encoding="utf-8"))[1:]]
    names = [case.name for case in cases]
    if not names:
        raise BadCase("there are no cases")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise BadCase(f"two cases are named `{repeated[0]}`")
    return cases


def with_pins(block: str, pins: dict[str, list[str]]) -> str:
    """The text of a case with `pins` at its end, in place of those that it had. Nothing else changes."""
    kept = "".join(section for section in re.split(SECTION_START, block) if not PIN_HEAD.match(section))
    lines = [kept.rstrip("\n")]
    for spelling, pin in pins.items():
        lines += ["--- pinned" if spelling == PLAIN else f"--- pinned as {spelling}", *pin]
    return "\n".join(lines) + block[len(block.rstrip("\n")) :]


def write_pins(path: Path, cases: list[Case]) -> None:
    """`cases` are those that `read_cases` gave for `path`."""
    preface, *blocks = re.split(CASE_START, path.read_text(encoding="utf-8"))
    text = preface + "".join(with_pins(block, case.pins) for block, case in zip(blocks, cases, strict=True))
    path.write_text(text, encoding="utf-8")
