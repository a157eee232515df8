"""Yarn Spinner's .testplan files, as commands for the runtimes' drivers and the events that those must give."""

import re
from typing import NamedTuple

SALIENCIES = ["random_best_least_recently_seen", "best_least_recently_seen", "best", "first", "random"]
GAME_FUNCTIONS = {"assert": "assert", "add_three_operands": "sum", "dummy_number": "f:1", "dummy_bool": "b:true",
                  "dummy_string": "s:string", "get_quest_status": "s:InProgress"}
SPOKEN = re.compile(r"`(.*)`((?:\s+#\S+)*)(\s+\[disabled\])?")


class Said(NamedTuple):
    """`kind` is line, option, locked, command, end, or whatever else a driver says."""

    kind: str
    text: str = ""
    tags: frozenset = frozenset()

    def allows(self, found):
        """A plan need not list every tag."""
        return (self.kind, self.text) == (found.kind, found.text) and self.tags <= found.tags


def read_spoken(kind, rest):
    text, tags, disabled = SPOKEN.fullmatch(rest).groups()
    return Said("locked" if disabled else kind, text, frozenset(tag[1:] for tag in tags.split()))


def read_value(text):
    if text in ("true", "false"):
        return f"b:{text}"
    return f"s:{text[1:-1]}" if text.startswith('"') else f"f:{float(text)}"


def read_run(lines):
    """A run begins at Start, unless it names a node, and must end where the plan does."""
    steps, options = [(("start", "Start"), [])], []
    for line in lines:
        verb, _, rest = (part.strip() for part in line.partition(":"))
        if verb == "option":
            options.append(read_spoken(verb, rest))
        elif verb in ("line", "command"):
            steps.append(("next", [read_spoken(verb, rest)]))
        elif verb == "select":
            steps.append(("next", options))
            if int(rest) > 0:
                steps.append((("select", int(rest) - 1), []))
            elif any(option.kind == "option" for option in options):
                raise ValueError("`select: 0` is for a menu with no open option")
            options = []
        elif verb == "set":
            name, _, value = rest.partition("=")
            steps.append((("set", name.strip(), read_value(value.strip())), []))
        elif verb == "saliency":
            steps.append((("saliency", SALIENCIES.index(rest)), []))
        elif verb == "node":
            steps.append((("start", rest), []))
        elif line != "stop" or line is not lines[-1]:
            raise ValueError(f"a plan cannot have `{line}` here")
    if options:
        raise ValueError("options need a `select:`")
    return steps + [("next", [Said("end")])]


def read_plan(text, bundle):
    """Each command, with what it must say."""
    steps = [(command, []) for command in ["details", ("saliency", 0), ("bundle", bundle)]]
    steps += [(("provide", *function), []) for function in GAME_FUNCTIONS.items()]
    for run in re.split(r"(?m)^---\s*$", text):
        lines = [line.strip() for line in run.splitlines()]
        steps += read_run([line for line in lines if line and not line.startswith("#")])
    return steps


def read_answer(answer):
    """As Yarn gives them: the speaker is part of the text, the id is a tag, and options are in the script's order."""
    events, positions = [], []
    for line in answer.splitlines():
        kind, _, rest = line.partition("|")
        kind = "locked" if kind == "spent" else kind
        if kind in ("line", "option", "locked"):
            id, speaker, _, _, _, tags, text = rest.split("|", 6)
            tags = frozenset([*tags.split("#")[1:], "line:" + id.removeprefix("line:")])
            events.append(Said(kind, text if speaker == "-" else f"{speaker}: {text}", tags))
        elif kind == "command":
            events.append(Said(kind, rest.split("|", 2)[2]))
        elif kind == "whole":
            events[-1] = Said("command", rest)
        elif kind == "position":
            positions.append(int(rest))
        elif kind not in ("mark", "words"):
            events.append(Said(kind, rest))
    return [event for _, event in sorted(zip(positions, events))] if positions else events


def first_difference(steps, answers):
    """None if the answers are those of the plan."""
    for (command, expected), answer in zip(steps, answers):
        found = read_answer(answer)
        if len(found) != len(expected) or not all(one.allows(other) for one, other in zip(expected, found)):
            return f"{command}: expected {expected}, but found {found}"
    return None
