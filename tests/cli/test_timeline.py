"""plotc timeline, and overlapping-move on large stories."""

import json
import math
import xml.etree.ElementTree as ET

from support import PlotcTest, main

INTRO = "CreateActor:hero,Knight\nSetPosition:hero,0|0|4,2\nSetRotation:hero,0|90|0,5\nDelay:1\nAwait\nPlay:gate\n"
GATE = "SetPosition:0,3|0|4,1.5\nDelay:0.5\n"


class Timeline(PlotcTest):
    def setUp(self):
        super().setUp()
        self.write("intro.plot", INTRO)
        self.write("gate.plot", GATE)

    def timeline(self, *args):
        return json.loads(self.plotc("timeline", *args, "--format", "json").out)

    def test_clock_runs_through_a_played_plot(self):
        found = self.timeline("intro.plot")
        self.assertEqual((found["length"], found["script_length"], found["exact"]), (3.5, 2.5, True))
        self.assertEqual(found["actors"], [{"name": "hero", "on_stage": True, "position": [3, 0, 4], "rotation": [0, 90, 0]}])
        turn = round(math.log(90 / 0.02) / 5, 3)
        self.assertEqual(
            [(cue["kind"], cue["start"], cue["end"]) for cue in found["cues"]],
            [("create", 0, 0), ("move", 0, 2), ("turn", 0, turn), ("delay", 0, 1), ("await", 1, 2),
             ("move", 2, 3.5), ("delay", 2, 2.5)],
        )
        self.assertEqual((found["cues"][5]["file"], found["cues"][5]["line"]), ("gate.plot", 1))

    def test_text_has_tracks_length_and_ends(self):
        text = self.plotc("timeline", "intro.plot").out
        self.assertTrue(text.startswith("intro: 3.5 s"))
        self.assertRegex(text, r"\nhero +\+=+>=+>\n +~+>\n")
        self.assertIn("hero ends at 3|0|4, turned to 0|90|0", text)

    def test_turn_takes_the_short_way(self):
        self.write("a.plot", "CreateActor:a,A\nSetRotation:a,0|350|0,2\n")
        self.assertAlmostEqual(self.timeline("a.plot")["length"], math.log(10 / 0.02) / 2, places=2)

    def test_removal_stops_a_move_part_way(self):
        self.write("a.plot", "CreateActor:a,A\nSetPosition:a,8|0|0,4\nDelay:1\nRemoveActor:a\nAwait\n")
        found = self.timeline("a.plot")
        self.assertEqual((found["length"], found["actors"][0]["position"], found["cues"][1]["cut_short"]), (1, [2, 0, 0], True))

    def test_unknown_lengths_menus_and_settings(self):
        self.write("a.dlg", "var wait = 1\ncommand Fade()\n== s\n@Fade\nHello.\n* Stay\n    @Delay: {wait}\n* Go\n")
        self.assertEqual(self.timeline("a.dlg")["stops_at"], "menu")
        found = self.timeline("a.dlg", "--choose", "1", "--set", "wait=7")
        self.assertEqual((found["length"], found["exact"], found["stops_at"]), (7, False, "end"))
        self.assertEqual([cue["kind"] for cue in found["cues"] if "unknown" in cue], ["command", "line", "menu"])
        self.assertRegex(self.plotc("timeline", "a.dlg").out, r"Only the game knows.*\n  a.dlg:4  @Fade")

    def test_svg_keeps_text_as_text(self):
        self.write("a.dlg", 'command Say(what: string)\n== s\n@Say: "</text>&雨🌧\x1b"\n@SetPosition: -1, 1|0|0, 2\n')
        self.assertNotIn("\x1b", self.plotc("timeline", "a.dlg").out)
        self.plotc("timeline", "a.dlg", "-o", "out/a.svg")
        text = "".join(ET.parse(self.dir / "out/a.svg").getroot().itertext())
        for wanted in ("</text>&雨🌧<U+001B>", "main character", "move to 1|0|0", "at least 2 s"):
            self.assertIn(wanted, text)

    def picture(self, path):
        return ET.fromstring(self.plotc("timeline", path, "--format", "svg").out.encode())

    def test_svg_explains_every_kind_of_bar(self):
        self.write("a.plot", INTRO + "SetPosition:hero,9|0|0,4\nSetRotation:-1,0|90|0,5\n")
        picture = self.picture("a.plot")
        drawn = {name for bar in picture.iterfind("{*}g/{*}rect") for name in bar.get("class").split()}
        self.assertEqual(drawn, {"move", "turn", "wait", "cut", "guess"})
        parts = list(picture)
        legend = {one.get("class"): after.text for one, after in zip(parts, parts[1:]) if one.get("width") == "22"}
        self.assertEqual(legend, {"move": "a move", "turn": "a turn", "wait": "the script waits", "move cut": "cut short",
                                  "turn guess": "its length is estimated"})

    def test_svg_makes_room_for_long_names(self):
        name = "the_harbour_masters_youngest_daughter"
        self.write("a.plot", f"CreateActor:{name},Girl\nSetPosition:{name},1|0|0,1\n")
        picture = self.picture("a.plot")
        labels = [text for text in picture.iterfind("{*}text") if text.text == name]
        self.assertEqual(len(labels), 2)
        self.assertGreater(float(picture.find("{*}g/{*}rect").get("x")), float(labels[0].get("x")) + 8 * len(name))

    def test_svg_keeps_the_marks_of_one_moment_at_that_moment(self):
        self.write("a.dlg", "== s\n@Delay: 1\nOne.\nTwo.\nThree.\n@Delay: 1\nFour.\n")
        picture = self.picture("a.dlg")
        ticks = {text.text: text.get("x") for text in picture.iterfind("{*}text")}
        moments = [group for group in picture.iterfind("{*}g") if group.find("{*}rect") is None]
        self.assertEqual([[text.text for text in group.iterfind("{*}text")] for group in moments], [["?", "3"], ["?"]])
        self.assertEqual([group.find("{*}text").get("x") for group in moments], [ticks["1 s"], ticks["2 s"]])
        self.assertRegex(moments[0].find("{*}title").text, r"One.*\n.*Two.*\n.*Three")

    def test_empty_endless_and_faulting_runs(self):
        self.write("empty.plot", "")
        self.assertEqual(self.timeline("empty.plot")["length"], 0)
        self.write("loop.dlg", "== s\n@Delay: 1\n-> s\n")
        self.assertIn("never to end", self.plotc("timeline", "loop.dlg").out)
        self.write("fault.dlg", "var n = 0\n== s\n@Delay: {1 / n}\n")
        self.assertIn("fault.dlg:3", self.plotc("timeline", "fault.dlg", status=1).err)

    def test_wrong_usage_and_errors(self):
        self.assertIn("something.svg", self.plotc("timeline", "intro.plot", "-o", "gate.plot", status=2).err)
        self.assertIn("`gate` and `intro`", self.plotc("timeline", ".", status=2).err)
        self.assertIn("did you mean `gate`", self.plotc("timeline", ".", "--start", "gaet", status=2).err)
        self.write("bad.plot", "Delay:soon\n")
        self.assertIn("type-mismatch", self.plotc("timeline", "bad.plot", "-o", "bad.svg", status=1).err)
        self.assertFalse((self.dir / "bad.svg").exists())

    def test_overlap_is_found_across_thousands_of_steps(self):
        self.write("long.plot", "SetPosition:-1,1|0|0,100\n" + "Delay:0.01\n" * 5000 + "SetPosition:-1,2|0|0,1\n")
        self.assertEqual(self.findings("long.plot"), [("long.plot", 5002, "overlapping-move")])

    def test_plays_that_double_at_each_level_are_not_all_walked(self):
        nodes = "".join(f"== n{i}\n@Play: n{i + 1}\n@Play: n{i + 1}\n" for i in range(60))
        self.write("deep.dlg", nodes + "== n60\n@SetPosition: -1, 1|0|0, 1\n@Await\n")
        self.assertEqual(self.findings("deep.dlg"), [])


if __name__ == "__main__":
    main()
