"""Each folder includes only those above it in lib/CMakeLists.txt, and only lib/system touches the system."""

import re

from support import ROOT, PlotcTest, main

SYSTEM_HEADERS = re.compile(r"fstream|filesystem|thread|unistd\.h|fcntl\.h|spawn\.h|windows\.h|sys/.*")
# This one draws the progress line.
MAY_INCLUDE = {("cli/ticker.cpp", "thread")}
# Holding this interface is what it takes to write a file without FileWriter.
WRITING_HEADERS = {"system/writable_file_system.hpp", "system/disk.hpp", "system/memory.hpp", "system/native_files.hpp"}


def layers_of(root):
    """The grammar needs to know what a letter is, so it comes after base."""
    layers = re.findall(r"(?m)^plotc_add_layer\((\w+)", (root / "lib/CMakeLists.txt").read_text(encoding="utf-8"))
    layers.insert(layers.index("base") + 1, "grammar")
    return [*layers, "cli"]


def fault_of(layers, name, layer, header):
    folder = header.split("/")[0]
    used = "runtime" if folder == "plotc" else folder
    if SYSTEM_HEADERS.fullmatch(header) and layer != "system" and (name, header) not in MAY_INCLUDE:
        return "touches the system"
    if header in WRITING_HEADERS and layer != "system" and name != "cli/files.cpp":
        return "could write without FileWriter"
    if ".." in header or folder == "lib":
        return "hides its layer"
    if "/include/" in name and folder in layers and "/" in header:
        return "is not installed"
    if "/" in header and used in layers and layers.index(used) > layers.index(layer):
        return "is of a later layer"
    return None


def faults_in(root):
    layers = layers_of(root)
    faults = []
    for path in sorted(path for top in ("grammar", "lib", "cli") for path in (root / top).rglob("*.[ch]pp")):
        name = path.relative_to(root).as_posix()
        layer = name.removeprefix("lib/").split("/")[0]
        if layer not in layers:
            faults.append(f"{name}: is in no layer")
            continue
        for header in re.findall(r'(?m)^\s*#\s*include\s*["<](.+)[">]', path.read_text(encoding="utf-8")):
            if fault := fault_of(layers, name, layer, header):
                faults.append(f"{name}: {header} {fault}")
    return faults


class Layers(PlotcTest):
    def test_the_project_keeps_to_its_layers(self):
        self.assertEqual(faults_in(ROOT), [])

    def test_the_page_on_architecture_lists_them_in_their_order(self):
        layers, _ = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| Other folders |")
        self.assertEqual(re.findall(r"(?m)^\| (?:lib/(\w+)|(grammar|cli)) \|", layers), [
            ("", layer) if layer in ("grammar", "cli") else (layer, "") for layer in layers_of(ROOT)
        ])

    def test_each_kind_of_breach_is_seen(self):
        layers = ("runtime", "base", "system", "syntax")
        self.write("lib/CMakeLists.txt", "".join(f"plotc_add_layer({each})\n" for each in layers))
        for name, header in {
            "cli/verb.cpp": '"system/disk.hpp"',
            "grammar/rule.hpp": '"syntax/ast.hpp"',
            "lib/base/a.cpp": "<fstream>",
            "lib/base/b.cpp": '"../syntax/ast.hpp"',
            "lib/new/a.cpp": "<string>",
            "lib/runtime/include/plotc/a.hpp": '"runtime/format.hpp"',
            "lib/syntax/sound.cpp": '"plotc/bundle.hpp"',
            "lib/system/sound.cpp": "<sys/stat.h>",
        }.items():
            self.write(name, f"#include {header}\n")
        self.assertEqual(faults_in(self.dir), [
            "cli/verb.cpp: system/disk.hpp could write without FileWriter",
            "grammar/rule.hpp: syntax/ast.hpp is of a later layer",
            "lib/base/a.cpp: fstream touches the system",
            "lib/base/b.cpp: ../syntax/ast.hpp hides its layer",
            "lib/new/a.cpp: is in no layer",
            "lib/runtime/include/plotc/a.hpp: runtime/format.hpp is not installed",
        ])


if __name__ == "__main__":
    main()
