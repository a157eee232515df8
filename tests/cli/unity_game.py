"""The C# tests of tests/unity, and the scenes in which both they and `plotc check` meet the package's components."""

import os
import re
import shutil

from runtimes import PACKAGE
from support import PLOTC, ROOT
from unity_files import component, document, ref

HERE = ROOT / "tests" / "unity"
GAME_SOURCES = sorted(HERE.glob("*Tests.cs"))
FIELDS = ("StringValue", "IntValue", "FloatValue", "BoolValue", "IntValue")
OTHER_PLOTCS = {
    "locked": ("#!/bin/sh\n", 0o644), "foreign": (b"\x7fELF for another machine", 0o755),
    "nodeless": ("#!/usr/bin/env no-node\n", 0o755), "working": ("#!/bin/sh\nprintf '%s|%s' \"$1\" \"$2\"\nexit 1\n", 0o755),
}


def script_guid(name):
    meta = next((PACKAGE / "Runtime").rglob(f"{name}.cs.meta"))
    return re.search(r"^guid: (\w+)", meta.read_text(), re.M).group(1)


def on_object(name, script, fields, file_id=1):
    """One of the package's components, and its GameObject, whose id is one more."""
    return (component(file_id, script_guid(script), {"m_GameObject": ref(file_id + 1), **fields})
            + document(1, file_id + 1, "GameObject", {"m_Name": name}))


def override(name, kind, value):
    guid, _, field = name.rpartition(".")
    empty = {"StringValue": "", "IntValue": 0, "FloatValue": 0, "BoolValue": 0}
    return {"Guid": guid, "FieldName": field, "ParamType": kind, **empty, FIELDS[kind % len(FIELDS)]: value}


def build_stories(test):
    shutil.copy(HERE / "game.dlg", test.dir)
    test.plotc("build", "game.dlg", "-o", "game.plotb", "--locale", "pseudo")
    test.plotc("build", HERE / "chest.dlg", "-o", "chest.plotb")
    test.write("yarn/game.yarn", (HERE / "game.yarn").read_bytes())
    test.plotc("build", "yarn", "-o", "yarn.plotb")


def run_game_tests(test, *program, package=PACKAGE, plotc_folder=os.path.dirname(PLOTC)):
    """Each gets a process and a project of its own, whose name needs quoting."""
    build_stories(test)
    names = re.findall(r"public (?:static )?void (Test\w+)", "".join(path.read_text("utf-8") for path in GAME_SOURCES))
    test.assertTrue(names)
    for name in names:
        project = test.dir / f"игра's $HOME \"{name}\""
        shutil.copytree(package / "Samples~", project)
        (project / "Packages").mkdir()
        (project / "Packages/org.plotc.runtime").symlink_to(package)
        for file in [*test.dir.glob("*.plotb"), test.dir / "game.dlg"]:
            shutil.copy(file, project)
        for folder, (text, mode) in OTHER_PLOTCS.items():
            test.write(project / folder / "plotc", text).chmod(mode)
        with test.subTest(name):
            test.call(*program, name, cwd=project, env=os.environ | {"PLOTC_FOLDER": plotc_folder, "LC_ALL": "C.UTF-8"})
