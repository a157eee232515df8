"""Holds the three releases in dist/ to the golden cases and the command's tests, and runs this folder's own tests.

`./dev test-dist [PATTERN]` starts it. Only the jobs whose names match PATTERN are run.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from release import ROOT, install, installed, running_wine

SYSTEMS = ("windows", "npm", "linux")
# Every other file in tests/cli runs against the releases for Windows and npm, and so will any that is added.
NOT_OF_THE_COMMAND = {"case_runner", "hooks", "layers", "packages", "plurals", "skips", "unity_package"}
OF_THE_RUNTIMES = {"parity", "yarn_runtimes"}
# Unless it is tuned, the release for Linux is made of the objects that `./dev test` has tested.
# These use the system and each library.
OF_STATIC_LINKING = {
    "command", "edit", "graph", "interruption", "real_files", "release", "strings_files", "unity_states", "writing",
}


def list_jobs():
    """Each is a name, the arguments for Python, and what to add to the environment."""
    is_tuned = "PLOTC_PROFILE:STRING=use" in (ROOT / "build-linux/CMakeCache.txt").read_text(encoding="utf-8")
    for path in sorted(Path(__file__).parent.glob("test_*.py")):
        yield f"dist.{path.stem}", [path], {}
    for system in SYSTEMS:
        plotc = installed(system) / "plotc"
        settings = {"PLOTC": str(plotc), "PLOTC_SYSTEM": system}
        for path in sorted((ROOT / "tests/cases").glob("*.txt")):
            yield f"{system}.cases.{path.stem}", [ROOT / "tests/cases/run.py", plotc, path], settings
        for path in sorted((ROOT / "tests/cli").glob("test_*.py")):
            name = path.stem.removeprefix("test_")
            is_wanted = {"linux": is_tuned or name in OF_STATIC_LINKING, "windows": name not in OF_THE_RUNTIMES}.get(system, True)
            if is_wanted and name not in NOT_OF_THE_COMMAND:
                yield f"{system}.cli.{path.stem}", [path], settings


def run_job(job):
    name, arguments, settings = job
    start = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-B", *arguments], env=os.environ | settings, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT, text=True, errors="replace",
    )
    verdict = {0: "passed", 77: "skipped"}.get(done.returncode, "FAILED")
    details = done.stdout if verdict == "FAILED" else ""
    print(f"{name}: {verdict} in {time.monotonic() - start:.0f} s\n{details}", end="", flush=True)
    return verdict != "FAILED"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        folder.chmod(0o755)  # One test runs plotc as another user.
        install(folder)
        jobs = [job for job in list_jobs() if re.search(sys.argv[1] if len(sys.argv) > 1 else "", job[0])]
        with running_wine(folder), ThreadPoolExecutor(os.cpu_count()) as pool:
            failed = [job[0] for job, passed in zip(jobs, pool.map(run_job, jobs)) if not passed]
    print(f"{len(jobs) - len(failed)} of {len(jobs)} passed", *failed, sep="\n  FAILED ")
    return int(bool(failed) or not jobs)


if __name__ == "__main__":
    sys.exit(main())
