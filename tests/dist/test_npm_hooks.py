"""The hooks and the CI jobs that take the npm package, under the real pre-commit, git and npm."""

import json
import re
import shutil
import unittest

from release import DIST, NPM, ReleaseTest
from test_hooks import HookTest


class NpmHooks(HookTest, ReleaseTest):
    def setUp(self):
        super().setUp()
        self.env |= {"npm_config_cache": str(self.dir / "npm"), "no_proxy": "127.0.0.1", "npm_config_noproxy": "127.0.0.1"}
        self.assertIsNone(shutil.which("plotc"), "an installed plotc would hide a hook that does not find its own")

    def test_the_hooks_of_this_repository(self):
        self.install_pre_commit("plotc-fmt-npm", "plotc-check-npm", additional_dependencies=[str(NPM)])
        self.assert_broken_links_are_refused()
        untidy = self.write("game/Два слова.dlg", "==start\nHi.\n")
        self.commit("game", status=1)
        self.assertEqual(untidy.read_text(), "== start\nHi.\n")

    def assert_init_sets_up(self, package, service, file):
        self.plotc("init", "game", "--hook", "--ci", service, "--package", package)
        self.call("pre-commit", "install", cwd="game")
        self.assert_broken_links_are_refused()
        # CI has nothing but a clone.
        self.call("git", "clone", "game", "clone")
        steps = [json.loads(step) for step in re.findall(r'(?m)^ *- (?:run: )?(".*")$', (self.dir / "clone" / file).read_text())]
        self.call("sh", "-ec", "\n".join(steps), cwd="clone")
        self.write("clone/town.dlg", "== square\n-> nowhere\n")
        return self.call("sh", "-ec", "\n".join(steps), cwd="clone", status=1).out

    def test_init_with_the_package_as_a_file(self):
        self.assertIn("::error file=town.dlg,line=2", self.assert_init_sets_up(NPM, "github", ".github/workflows/plotc.yml"))

    def test_init_with_the_package_at_an_address(self):
        self.assertIn("dangling-link", self.assert_init_sets_up(self.serve(DIST) + NPM.name, "gitlab", ".gitlab-ci.yml"))
        self.assertEqual(json.loads((self.dir / "clone/plotc.json").read_text())[0]["check_name"], "dangling-link")


if __name__ == "__main__":
    unittest.main()
