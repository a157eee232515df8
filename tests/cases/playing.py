"""Plays a case: its transcripts from the scripts and from both bundles, and the witnesses that `verify` gives."""

import json
import shlex
from typing import Any

from case_file import Case
from project import Project, expect, expect_lines

REPLAYABLE = {"soft-lock", "empty-menu", "runtime-fault"}


def plain_number(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)


def render(event: dict[str, Any]) -> str:
    match event["event"]:
        case "line":
            return (
                f"{event['speaker'] or ''}| "
                + str(event["text"]).replace("\n", "⏎")
                + "".join(f" #{t}" for t in event["tags"])
            )
        case "options":
            return "? " + " / ".join(option["text"] for option in event["options"])
        case "command":
            args = json.loads(json.dumps(event["args"]), parse_float=plain_number)
            return f"@{event['name']} {json.dumps(args, ensure_ascii=False)}"
    return str(event["event"]).upper()


def transcript(project: Project, *args: str) -> list[str]:
    done = project.call("play", *args, "--format", "json")
    events = [render(json.loads(line)) for line in done.stdout.splitlines()]
    expect(f"exit status of play {shlex.join(args)}, which said {done.stderr!r}", done.returncode, int("FAULT" in events))
    return events


def replay_witnesses(project: Project, diagnostics: list[dict[str, Any]]) -> None:
    for found in diagnostics:
        if found["rule"] in REPLAYABLE:
            (project.folder.parent / "witness.json").write_text(json.dumps(found["witness"]))
            events = transcript(project, ".", "--replay", "../witness.json")
            expect("the witness plays", bool(events), True)
            expect("the witness ends in a fault", events[-1] == "FAULT", found["rule"] == "runtime-fault")


def play_transcripts(project: Project, case: Case) -> None:
    bundles = ("../out.plotb", "../out.json")
    for bundle in bundles:
        project.call("build", ".", "-o", bundle, statuses=(0,))
    dumped = project.call("dump", bundles[0], statuses=(0,)).stdout
    expect("dump equals the JSON bundle", dumped == (project.folder / bundles[1]).read_bytes(), True)
    for args, wanted in case.plays:
        for source in (".", *bundles):
            expect_lines(f"play {source} {shlex.join(args)}", transcript(project, source, *args), wanted)
