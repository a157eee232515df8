"""What the command-line tests share. CTest runs each test_*.py with PLOTC set to the binary."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from skips import Ledger

ROOT = Path(__file__).resolve().parents[2]
PLOTC = os.environ.get("PLOTC", str(ROOT / "build" / "plotc"))
BUILD_DIR = Path(os.environ.get("PLOTC_BUILD_DIR", ROOT / "build"))
SANITIZED = bool(os.environ.get("PLOTC_SANITIZE"))
# "linux", "windows" or "npm" while a release is being tested; see tests/dist/run.py.
SYSTEM = os.environ.get("PLOTC_SYSTEM", "")
# A test that starts plotc hundreds of times does fewer rounds where each start is slow.
STARTS_SLOWLY = SANITIZED or SYSTEM in ("windows", "npm")
CORPUS = Path(os.environ["PLOTC_CORPUS"]) if os.environ.get("PLOTC_CORPUS") else None
SKIPPED = 77
# A sanitizer exits with 1 unless it is told otherwise, and that would pass for plotc's own status for findings.
SANITIZER_STATUS = 99
for options in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
    os.environ[options] = f"{os.environ.get(options, '')}:exitcode={SANITIZER_STATUS}"


def not_on(system):
    """For a test that needs something of Unix's which that release cannot have. allowed_skips.toml says what."""
    return unittest.skipIf(SYSTEM == system, f"it cannot be staged for {SYSTEM}")


class PlotcTest(unittest.TestCase):
    """Each test works in a scratch folder of its own, `self.dir`."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(self, *command, status=0, stdin="", cwd=None, timeout=120, **more):
        """Runs a program, and fails the test unless it exits with `status` (None: any, but not a crash)."""
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.dir / (cwd or ""),
            input=stdin.encode(),
            capture_output=True,
            timeout=timeout,
            **more,
        )
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        said = done.out[-3000:] + done.err[-3000:]
        if status is None:
            self.assertFalse(done.returncode < 0 or done.returncode == SANITIZER_STATUS, f"status {done.returncode}: {said}")
        else:
            self.assertEqual(done.returncode, status, said)
        return done

    def plotc(self, *args, **more):
        return self.call(PLOTC, *args, **more)

    def diagnostics(self, *args, verb="check", **more):
        done = self.plotc(verb, *args, "--format", "json", status=None, **more)
        self.assertIn(done.returncode, (0, 1), done.err)
        return json.loads(done.out)["diagnostics"]

    def findings(self, *args, **more):
        return [(found["file"], found["line"], found["rule"]) for found in self.diagnostics(*args, **more)]

    def events(self, *args, **more):
        return [json.loads(line) for line in self.plotc("play", *args, "--format", "json", **more).stdout.splitlines()]


class UnityProjectTest(PlotcTest):
    """The scratch folder is the root of a Unity project."""

    def setUp(self):
        super().setUp()
        self.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.23f1\n")
        (self.dir / "Assets").mkdir()

    def write_asset(self, name, content, guid):
        self.write(f"Assets/{name}.meta", f"fileFormatVersion: 2\nguid: {guid}\n")
        return self.write(f"Assets/{name}", content)


def main():
    """Runs the tests of the calling file. A skip that is not listed fails it in CI, and elsewhere marks it as skipped."""
    module = sys.modules["__main__"]
    ledger = Ledger(Path(module.__file__).resolve(), module)
    result = unittest.main(exit=False).result
    unlisted = ledger.unlisted_skips(result)
    problems = ledger.unknown_entries()
    if os.environ.get("CI"):
        problems += unlisted + ledger.unused_entries(result)
    for line in dict.fromkeys(unlisted + problems):
        print(f"allowed_skips.toml: {line}", file=sys.stderr)
    if result.testsRun == 0 and not result.skipped:
        sys.exit("no test ran")
    if problems or not result.wasSuccessful():
        sys.exit(1)
    sys.exit(SKIPPED if unlisted or ledger.is_all_skipped(result) else 0)
