"""Judges the skips of a run against allowed_skips.toml, so that CI cannot pass by leaving tests out."""

import os
import tomllib
import unittest
from typing import NamedTuple


def has_other_icu():
    """False with no ICU at all, since CI must have one."""
    try:
        import icu
    except ImportError:
        return False
    return not icu.ICU_VERSION.startswith("72.")


CONDITIONS = {
    "sanitized": lambda: bool(os.environ.get("PLOTC_SANITIZE")),
    "windows": lambda: os.environ.get("PLOTC_SYSTEM") == "windows",
    "no corpus": lambda: not os.environ.get("PLOTC_CORPUS"),
    "an ICU other than 72": has_other_icu,
}


class Allowance(NamedTuple):
    test: str
    condition: str

    @property
    def method(self):
        """The test, without the label of its subTest."""
        return self.test.split(" ")[0]


def read_allowances(path):
    allowances = []
    for entry in tomllib.loads(path.read_text(encoding="utf-8")).get("skip", []):
        if set(entry) != {"when", "reason", "tests"} or not all(entry.values()) or entry["when"] not in CONDITIONS:
            raise ValueError(f"{path.name}: a skip needs `tests`, a `reason`, and a `when` from {list(CONDITIONS)}: {entry}")
        allowances += [Allowance(test, entry["when"]) for test in entry["tests"]]
    return allowances


def methods_in(suite):
    return [each for test in suite for each in (methods_in(test) if isinstance(test, unittest.TestSuite) else [test])]


class Ledger:
    """The skips of the test file `script`, which is the program that is running."""

    def __init__(self, script, module):
        self.script = script
        self.allowances = read_allowances(script.with_name("allowed_skips.toml"))
        self.methods = {self.name_of(test) for test in methods_in(unittest.defaultTestLoader.loadTestsFromModule(module))}
        self.allowed_now = {each.test for each in self.allowances if self.is_ours(each) and CONDITIONS[each.condition]()}

    def name_of(self, test):
        return test.id().replace("__main__", self.script.stem, 1)

    def is_ours(self, allowance):
        return allowance.test.startswith(self.script.stem + ".")

    def exists(self, allowance):
        """Another file's tests are for that file to look for, so here it is enough that the file is there."""
        if self.is_ours(allowance):
            return allowance.method in self.methods
        return self.script.with_name(allowance.test.split(".")[0] + ".py").exists()

    def unknown_entries(self):
        return [f"{each.test} is listed, but there is no such test" for each in self.allowances if not self.exists(each)]

    def unlisted_skips(self, result):
        """An expected failure counts too, as it is another way to switch a test off."""
        left_out = result.skipped + [(test, "it is expected to fail") for test, _ in result.expectedFailures]
        reasons = {self.name_of(test): reason for test, reason in left_out}
        return [f"{name} was skipped: {reason}" for name, reason in reasons.items() if name not in self.allowed_now]

    def unused_entries(self, result):
        """Only a run can tell that the label of a subTest is wrong, or that a test no longer needs its entry."""
        if result.testsRun < len(self.methods):
            return []
        skipped = {self.name_of(test) for test, _ in result.skipped}
        return [f"{name} is listed, but was not skipped" for name in sorted(self.allowed_now - skipped)]

    def is_all_skipped(self, result):
        return len({self.name_of(test) for test, _ in result.skipped} & self.methods) == result.testsRun
