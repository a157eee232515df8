"""A git repository of the present sources, as a user would reach it by URL."""

import os
import shutil

from support import ROOT, PlotcTest

SOURCES = "CMakeLists.txt LICENSE dev .pre-commit-hooks.yaml package.json cli cmake grammar lib packaging".split()


class CheckoutTest(PlotcTest):
    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PLOTC_BUILD_DIR"))}
        self.env |= {"GIT_CONFIG_GLOBAL": os.devnull, "PRE_COMMIT_HOME": str(self.dir / "pre-commit")}
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@localhost"}

    def call(self, *command, **more):
        return super().call(*command, env=self.env, timeout=1500, **more)

    def commit(self, folder, status=0):
        self.call("git", "add", "-A", cwd=folder)
        return self.call("git", "commit", "-m", "Change", cwd=folder, status=status)

    def publish(self):
        """Gives the URL and the revision."""
        (self.dir / "plotc").mkdir()
        for name in SOURCES:
            if (ROOT / name).is_dir():
                # No clone has npm's packages, and with so many files git would go on packing them after the test.
                shutil.copytree(ROOT / name, self.dir / "plotc" / name, ignore=shutil.ignore_patterns("node_modules"))
            else:
                shutil.copy(ROOT / name, self.dir / "plotc" / name)
        self.call("git", "init", "-b", "main", cwd="plotc")
        self.commit("plotc")
        return (self.dir / "plotc").as_uri(), self.call("git", "rev-parse", "HEAD", cwd="plotc").out.strip()
