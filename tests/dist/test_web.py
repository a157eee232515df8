"""The npm package's runtime as a game meets it. tests/cli/runtimes.py holds it to the other runtimes' answers."""

import shutil
import unittest
from pathlib import Path

from browser import Browser
from release import NPM, ROOT, ReleaseTest

STORY = """\
enum Mood = calm, cross
var mood: Mood = calm
var speed: float = 0.1
var place: vec3 = 1|2|3
var name: string = ""
function luck(base: int): int

== start
Luck is {luck(2)}.
@CreateActor: boat, Ferry
@SetPosition: boat, 0|0|12.5, 4
* Go
"""


class Web(ReleaseTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "samples/web-game", self.dir, dirs_exist_ok=True)
        self.call("npm", "install", "--offline", "--prefix", ".", NPM)

    def build(self, source):
        self.call("npm", "exec", "--offline", "--", "plotc", "build", source, "-o", "story.plotb")

    def test_in_node(self):
        self.build(self.write("api/api.dlg", STORY))
        self.call("node", shutil.copy(Path(__file__).with_name("runtime_test.mjs"), self.dir))

    def test_the_sample_game_in_chromium(self):
        self.build("ferry.dlg")
        browser = Browser(700, 560)
        self.addCleanup(browser.close)
        address = self.serve(self.dir)

        def options():
            return browser.eval("""new Promise(function look(done) {
                const shown = [...document.querySelectorAll("#options button")].map(each => each.textContent);
                shown.length > 0 ? done(shown) : setTimeout(look, 20, done);
            })""")

        browser.open(address)
        self.assertEqual(options(), ["Is it safe?", "Here you are.", "Walk away"])
        browser.click("#options button", "Is it safe?")
        self.assertIn("The ferrywoman: It has been so far.", browser.text("#story"))
        browser.open(address)
        self.assertEqual(options(), ["Here you are.", "Walk away"], "the save keeps the place and the once")
        browser.click("#options button", "Here you are.")
        self.assertTrue(browser.text("#story").endswith("PlaySound coinsYou step ashore. Coins left: 1.The end."))
        browser.click("#again")
        self.assertEqual(len(options()), 3)
        self.assertEqual(browser.heard("Runtime.exceptionThrown"), [])
        self.assertEqual([each for each in browser.heard("Network.requestWillBeSent")
                          if not each["request"]["url"].startswith((address, "data:"))], [])


if __name__ == "__main__":
    unittest.main()
