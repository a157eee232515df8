"""Puts all that plotc says of a case into lines that read well in a diff.

    a.dlg:3:10-11: error[syntax] at «{»
        the message
        help: what to do
        note: a.dlg:1:5-9: another place
        fixable
    check --fix changes a.dlg:3
        - the line before
        + the line after

An end column is exclusive. The text at the columns is there so that a reader need not count them. A witness is not
pinned, since any playthrough that shows the finding will do: playing.py replays it.
"""

import unicodedata
from typing import Any

from project import Project, expect

LONGEST_QUOTE = 60


def visible(line: str) -> str:
    """Spells out the characters that cannot be seen, or that an editor would trim."""
    shown = "".join(f"<U+{ord(c):04X}>" if c != " " and unicodedata.category(c)[0] in "CZ" else c for c in line)
    return shown[:-1] + "<U+0020>" if shown.endswith(" ") else shown


def place(project: Project, file: str, line: int, column: int, end_column: int) -> tuple[str, str]:
    """The place as it is in the plain spelling, and the text that it marks."""
    text, spelling = project.lines_written(file)[line - 1], project.spelling.of(file)
    shifts = [len(spelling.with_spaces(text[: each - 1])) - len(text[: each - 1]) for each in (column, end_column)]
    start, end = column + shifts[0], end_column + shifts[1]
    marked = spelling.with_spaces(text)[start - 1 : end - 1]
    return f"{file}:{line}:{start}-{end}", marked if len(marked) <= LONGEST_QUOTE else marked[:LONGEST_QUOTE] + "…"


def ends_of_notes(project: Project, command: list[str]) -> list[list[int]]:
    """The end column of each note of each diagnostic, which only SARIF gives."""
    results = project.report(*command, report_format="sarif")[0]["runs"][0]["results"]
    return [[note["physicalLocation"]["region"]["endColumn"] for note in result["relatedLocations"]] for result in results]


def describe(project: Project, found: dict[str, Any], note_ends: list[int]) -> list[str]:
    expect("the line on which a diagnostic ends", found["end_line"], found["line"])
    where, marked = place(project, found["file"], found["line"], found["column"], found["end_column"])
    details = [found["message"]]
    if found["help"]:
        details.append(f"help: {found['help']}")
    for note, end in zip(found["notes"], note_ends, strict=True):
        details.append(f"note: {place(project, note['file'], note['line'], note['column'], end)[0]}: {note['message']}")
    if found["fixable"]:
        details.append("fixable")
    return [f"{where}: {found['severity']}[{found['rule']}] at «{marked}»", *("    " + detail for detail in details)]


def describe_fixes(project: Project) -> list[str]:
    """No report holds the edits of a fix, so this makes them, and gives the lines that changed."""
    project.call("check", "--fix")
    lines = []
    for file in sorted(project.written):
        spelling, before, after = project.spelling.of(file), project.lines_written(file), project.lines_now(file)
        expect(f"the number of lines in {file} after --fix", len(after), len(before))
        for number, (old, new) in enumerate(zip(before, after), 1):
            if old != new:
                lines += [f"check --fix changes {file}:{number}"]
                lines += [f"    - {spelling.with_spaces(old)}", f"    + {spelling.with_spaces(new)}"]
    return lines or ["check --fix changes nothing"]


def pin_of(project: Project, command: list[str], diagnostics: list[dict[str, Any]]) -> list[str]:
    """`diagnostics` are what `command` reported. This may fix the project's files, so it is the last use of them."""
    has_notes = any(found["notes"] for found in diagnostics)
    note_ends = ends_of_notes(project, command) if has_notes else [[] for _ in diagnostics]
    lines = [line for found, ends in zip(diagnostics, note_ends, strict=True) for line in describe(project, found, ends)]
    if any(found["fixable"] for found in diagnostics):
        lines += describe_fixes(project)
    return [visible(line) for line in lines]
