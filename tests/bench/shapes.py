"""The benchmark story in the shapes that are awkward for a compiler, each made from the ordinary one."""

import re
from collections.abc import Callable
from pathlib import Path

from story import Story

LINK = re.compile(r"-> part\d+\.s(\d+)")
PROSE = re.compile(r"(?m)^( *(?:[A-Z][a-z]+: |\* ))(.+)$")


def write_ordinary(scenes: int, folder: Path, seed: int = 1) -> None:
    story = Story(scenes, seed)
    for scene in range(scenes):
        story.add_scene(scene)
    story.write(folder)


def write_files(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def parts_of(files: dict[str, str]) -> str:
    return "".join(files[f"part{number}.dlg"] for number in range(len(files) - 1))


def in_one_file(files: dict[str, str]) -> dict[str, str]:
    return {"story.dlg": files["game.dlg"] + LINK.sub(r"-> s\1", parts_of(files))}


def in_a_file_each(files: dict[str, str]) -> dict[str, str]:
    scenes = LINK.sub(r"-> s\1.s\1", parts_of(files)).split("== ")[1:]
    return {"game.dlg": files["game.dlg"]} | {f"s{number}.dlg": "== " + scene for number, scene in enumerate(scenes)}


def in_chinese(files: dict[str, str]) -> dict[str, str]:
    """A character for each two letters: about as many bytes as before, and none of the prose is ASCII."""

    def characters(words: str) -> str:
        return "".join(
            chr(0x4E00 + (ord(pair[0]) * 131 + ord(pair[-1])) % 3000) for pair in re.findall(r"[A-Za-z]{1,2}", words)
        )

    def line(match: re.Match[str]) -> str:
        lead = re.sub(r"([A-Z][a-z]+): ", lambda name: characters(name[1]) + "：", match[1])
        return lead + characters(match[2]) + "。"

    def speaker(match: re.Match[str]) -> str:
        return f"{match[1]} {characters(match[2])}"

    return {name: re.sub(r"(?m)^(npc|player) (\w+)$", speaker, PROSE.sub(line, text)) for name, text in files.items()}


def with_misspelt_links(files: dict[str, str]) -> dict[str, str]:
    """The first link of each scene, in one file, so that every search for the nearest name has all the nodes to try."""
    scenes = in_one_file(files)["story.dlg"].split("== ")
    return {"story.dlg": "== ".join(re.sub(r"-> (s\d+|END)", r"-> x\1", scene, count=1) for scene in scenes)}


def chests(count: int) -> dict[str, str]:
    lines = "".join(f"Line {number} of the chest, which holds {{coins}} coins.\n" for number in range(100))
    instances = "".join(f"instance chest{number} = chest\n" for number in range(count))
    return {"chest.dlg": f"param coins = 1\n== open\n{lines}", "chests.dlg": instances}


AWKWARD: dict[str, Callable[[dict[str, str]], dict[str, str]]] = {
    "in one file": in_one_file,
    "in a file for each scene": in_a_file_each,
    "in Chinese": in_chinese,
    "with a misspelt link in each scene": with_misspelt_links,
}
