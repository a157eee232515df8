"""`plotc rename`, `move` and `refs`. tests/unit/rename_test.cpp holds the first two to random stories."""

import hashlib
import json
import shutil
import stat

from support import ROOT, PlotcTest, main


class ChangeTest(PlotcTest):
    def story(self, **files):
        for name, text in files.items():
            self.write(".".join(name.rsplit("_", 1)), text)

    def read(self, name):
        return (self.dir / name).read_bytes().decode()

    def snapshot(self):
        return {path: path.read_bytes() for path in self.dir.rglob("*") if path.is_file()}

    def ship(self, name="1.plotb"):
        self.plotc("build", "-o", name)

    def refused(self, *args, saying):
        before = self.snapshot()
        self.assertIn(saying, self.plotc(*args, status=2).err)
        self.assertEqual(self.snapshot(), before)

    def untagged(self, name):
        return [line.split("  #id:")[0] for line in self.read(name).splitlines()]


class Rename(ChangeTest):
    def test_a_node_in_scripts_tests_and_settings_but_not_in_prose(self):
        self.story(
            inn_dlg="== hall\nThe cellar is dark.\n-> cellar // to the cellar\n\n== cellar #entry:once\n[once] Rats.\n",
            yard_dlg="== well\n[if visits(inn.cellar) > 0] -> vault\n-> inn\n== vault\nWet.\n",
            a_playtest="test cellar\nstart cellar\nend in inn.cellar\ntest b\nstart vault\nsee Wet\n",
            plotc_toml='[project]\nentries = ["yard", \'inn.cellar\']\n[game]\nstarts_once = ["inn.cellar"]\n',
        )
        self.ship()
        self.assertIn("starts `inn.cellar`, change that to `inn.vault`", self.plotc("rename", "cellar", "inn.vault").out)
        self.assertEqual(
            self.read("inn.dlg"),
            "== hall\nThe cellar is dark.\n-> vault // to the cellar\n\n== vault #entry:once #was:cellar\n[once] Rats.\n",
        )
        self.assertEqual(
            self.read("a.playtest"), "test cellar\nstart inn.vault\nend in inn.vault\ntest b\nstart yard.vault\nsee Wet\n"
        )
        self.assertEqual(self.read("plotc.toml").count("inn.vault"), 2)
        self.plotc("test")
        self.plotc("compat", "1.plotb")

    def test_twice_and_back_keeps_the_saves_of_each_release(self):
        self.story(a_dlg="npc Al\nenum E = X, Y\nvar e: E = X\n== one(n: int = 1)\n[once] Al: {e} {n}\n")
        for number, change in enumerate(["one two", "Al Bo", "two one", "X Z", "Z W", "W X", "n m", "m n"]):
            self.ship(f"{number}.plotb")
            self.plotc("rename", *change.split())
        self.assertEqual(self.untagged("a.dlg")[1], "enum E = X, Y  #was:Z=X #was:W=X")
        self.assertEqual(self.untagged("a.dlg")[3], "== one(n: int = 1) #was:two #was:m=n")
        for number in (0, 1, 2, 4, 7):
            self.plotc("compat", f"{number}.plotb")

    def test_a_graph_gets_a_dialogue_line_and_keeps_its_file(self):
        self.story(gate_dlg="local n = 0\n== gate\n~ gate.n += 1\nHi.\n", b_dlg="instance side = gate\n== b\n{gate.n}\n-> gate\n")
        self.ship()
        self.refused("rename", "gate", "door", saying="pick from `gate --kind graph` and `gate.gate`")
        self.plotc("rename", "gate", "门", "--kind", "graph")
        self.assertEqual(self.read("gate.dlg"), "dialogue 门  #was:gate\nlocal n = 0\n== gate\n~ 门.n += 1\nHi.\n")
        self.assertEqual(self.untagged("b.dlg"), ["instance side = 门", "== b", "{门.n}", "-> 门"])
        self.plotc("compat", "1.plotb")

    def test_a_plot_is_renamed_with_its_file_only_on_request(self):
        self.story(intro_plot="Await\n", a_dlg="== a\n@Play: intro\n")
        self.write("intro.plot.meta", "guid: 1\n")
        self.refused("rename", "intro", "opening", saying="--break-saves")
        self.assertIn("will not all fit", self.plotc("rename", "intro", "opening", "--break-saves").out)
        self.assertEqual(sorted(path.name for path in self.dir.iterdir()), ["a.dlg", "opening.plot", "opening.plot.meta"])
        self.plotc("check", "--strict")

    def test_a_speaker_keeps_its_recordings_and_its_tests(self):
        self.story(
            a_dlg="npc Guard\n== a\nGuard (low): Halt, says the Guard.\nThe Guard waits.\n",
            a_playtest="test t\nsee Guard (low): Halt, says the Guard\n",
            plotc_toml='[voice]\npattern = "voice/{speaker}/{id}.wav"\n',
        )
        line = self.events()[0]["id"]
        self.write(f"voice/Guard/{line}.wav", "sound")
        self.plotc("rename", "Guard", "Who?!")
        self.plotc("rename", "a.a", "b")
        self.assertEqual(
            self.read("a.dlg"), f'npc "Who?!"\n== b #was:a\nWho?! (low): Halt, says the Guard.  #id:{line}\nThe Guard waits.\n'
        )
        self.assertEqual(self.read(f"voice/Who_!/{line}.wav"), "sound")
        self.plotc("check", "--strict")
        self.plotc("test")

    def test_commands_actors_and_cases_in_arguments_and_forms(self):
        self.story(
            a_dlg="enum Mood = Calm, Sad\nextern mood: Mood\ncommand Feel(who: actor, expose mood: Mood)\n"
            "== a\n@CreateActor: cat, cat\n@Feel: cat, Calm\n{mood, select, Calm {Calm} other {no}}\n",
            a_playtest="test t\nsee @Feel: cat, Mood.Calm\n",
            plotc_toml='[game]\nends_dialogue = ["Feel"]\n',
        )
        self.ship()
        self.assertIn("must now carry out the command `Emote`", self.plotc("rename", "Feel", "Emote").out)
        self.plotc("rename", "cat", "tom")
        self.plotc("rename", "Mood.Calm", "Easy")
        self.assertEqual(
            self.untagged("a.dlg")[4:], ["@CreateActor: tom, cat", "@Emote: tom, Easy", "{mood, select, Easy {Calm} other {no}}"]
        )
        self.assertEqual(self.read("a.playtest"), "test t\nsee @Emote: tom, Mood.Easy\n")
        self.assertEqual(self.read("plotc.toml"), '[game]\nends_dialogue = ["Emote"]\n')
        self.plotc("compat", "1.plotb")

    def test_a_derived_id_that_is_spelt_somewhere_is_written_down(self):
        self.story(a_dlg="== a\nHello.\nBye.\n")
        line = self.events()[0]["id"]
        self.story(b_dlg=f"== b\n[if seen({line})] Again.\n")
        self.plotc("rename", "a.a", "c")
        self.assertEqual(self.read("a.dlg"), f"== c #was:a\nHello.  #id:{line}\nBye.\n")

    def test_translations_in_every_format_stay_current(self):
        self.story(
            a_dlg='npc Al "Al"\nvar lt = 1\nenum G = F, M\nextern g: G\n== a\nAl: <b>{lt * 2}</b> and {lt}, "sir".\n',
            plotc_toml='[locales]\nde = "de.po"\nfr = "fr.xlf"\nit = "it.csv"\n',
        )
        self.plotc("strings", "export")
        words = "{g, select, F {F} other {lt}} {lt} {lt_times_2}"
        po, xliff = self.read("de.po").split('msgstr ""\n\n'), self.read("fr.xlf").split("<target/>")
        self.write("de.po", f'{po[0]}msgstr "Ali"\n\n' + po[1].replace('msgstr ""', f'msgstr ""\n"{words[:-5]}"\n"{words[-5:]}"'))
        self.write("fr.xlf", f"{xliff[0]}<target>Ali</target>{xliff[1]}<target>&lt;3 {words}</target>{xliff[2]}")
        self.write("it.csv", self.read("it.csv").replace(",Al,Al,", ",Al,Al,Ali").replace('"".",', f'"".","{words}"', 1))
        self.plotc("check", "--strict")
        for change in ("lt gold", "F Female", "g gender", "Al Bo"):
            self.plotc("rename", *change.split())
        self.plotc("check", "--strict")
        for name in ("de.po", "fr.xlf", "it.csv"):
            self.assertIn("{gender, select, Female {F} other {lt}} {gold} {gold_times_2}", self.read(name))

    def test_what_would_change_the_story_is_refused(self):
        self.story(
            a_dlg="npc Al\nvar gold = 1\nvar debt = 2 #was:owed\n== a(cost: int = 1)\n"
            "Al: {gold} {cost}\nnote: hm\n-> b\n== c\nC.\n",
            b_dlg="== start\nB.\n",
        )
        self.refused("rename", "gold", "debt", saying="taken by the variable `debt` at a.dlg:3")
        self.refused("rename", "gold", "owed", saying="old saves know the variable `debt`")
        self.refused("rename", "gold", "cost", saying="a.dlg:5 would then mean something else")
        self.refused("rename", "cost", "gold", saying="a.dlg:5 would then mean something else")
        self.refused("rename", "c", "b", saying="a.dlg:7 would then mean something else")
        self.refused("rename", "Al", "note", saying="a.dlg:6 would then be spoken")
        self.refused("rename", "gold", "two words", saying="one word")
        self.refused("rename", "Delay", "Wait", saying="built in")
        self.refused("rename", "glod", "x", saying="did you mean `gold`?")

    def test_so_is_what_would_change_a_claim(self):
        self.story(a_playtest="test t\nalways e != Y\n")
        self.story(a_dlg="enum E = X, Y\nvar e = E.X\nvar f = E.Y\n== a\n{e} {f}\n")
        self.refused("rename", "f", "Y", saying="a.playtest:2 would then mean something else")

    def test_a_story_with_errors_is_renamed_unless_they_may_hide_a_use(self):
        self.story(a_dlg="var gold = 1\nvar debt = 1\n== a\n{gold}\n-> nowhere\n~ debt = = 2\n")
        self.refused("rename", "debt", "owed", saying="a.dlg:6 may use the name")
        self.plotc("rename", "gold", "coins")
        self.assertEqual(self.untagged("a.dlg")[:4], ["var coins = 1  #was:gold", "var debt = 1", "== a", "{coins}"])

    def test_a_test_that_expects_a_shown_case_is_mended_or_pointed_out(self):
        tests = "test t\nsee So Calm\nsee Calm down\nsee Still Calm\ntest u\nsee So Cal\n"
        self.story(a_dlg="enum M = Calm\nvar m: M = Calm\n== a\nSo {m}.\nCalm down.\nStill {m}.\n", a_playtest=tests)
        said = self.plotc("rename", "Calm", "Easy").out
        self.assertEqual(self.read("a.playtest"), tests.replace("Calm\n", "Easy\n"))
        self.assertIn("a.dlg:4: Text such as this shows a case by its name", said)
        self.assertIn("a.playtest:6: This test will fail", said)

    def test_files_keep_their_encoding_and_are_written_together_or_not_at_all(self):
        self.write("a.dlg", "\ufeffvar 金 = 1 // 😀\r\n".encode("utf-16-le"))
        locked = self.write("b.dlg", "\ufeff== b\r\n~ 金 += 1")
        locked.chmod(stat.S_IREAD)
        self.refused("rename", "金", "gold", saying="b.dlg is read-only")
        before = self.snapshot()
        self.assertIn("+~ gold += 1", self.plotc("rename", "金", "gold", "--diff").out)
        self.assertEqual(self.snapshot(), before)
        locked.chmod(stat.S_IREAD | stat.S_IWRITE)
        self.plotc("rename", "金", "gold")
        self.assertEqual((self.dir / "a.dlg").read_bytes().decode("utf-16-le"), "\ufeffvar gold = 1  #was:金 // 😀\r\n")
        self.assertEqual(self.read("b.dlg"), "\ufeff== b\r\n~ gold += 1")

    def test_an_asset_is_never_written(self):
        shutil.copytree(ROOT / "samples/unity", self.dir, dirs_exist_ok=True)
        self.refused("rename", "Smith", "Forge", "--kind", "graph", saying="never writes a Unity asset")

    def test_yarn_says_what_saves_lose(self):
        self.story(
            a_yarn='title: Start\n---\n<<set $to to "Inn">>\n<<if visited("Inn")>>\n<<fade 1>>\n<<endif>>\n<<jump Inn>>\n===\n'
            "title: Inn\n---\nThe Inn, {$to}. #line:inn\n===\n"
        )
        said = self.plotc("rename", "Inn", "Pub").out
        self.assertIn("since Yarn has no `#was:`", said)
        self.assertIn("a.yarn:3: This text is left as it is", said)
        self.plotc("rename", "$to", "$next")
        self.plotc("rename", "fade", "dim")
        self.assertEqual(
            self.read("a.yarn"),
            'title: Start\n---\n<<set $next to "Inn">>\n<<if visited("Pub")>>\n<<dim 1>>\n<<endif>>\n<<jump Pub>>\n===\n'
            "title: Pub\n---\nThe Inn, {$next}. #line:inn\n===\n",
        )

    def test_yarn_spinners_tables_and_the_games_code(self):
        def lock(text):
            return hashlib.sha256(text.encode()).hexdigest()[:8]

        def table(name):
            return f'id,text,lock\nline:a,"{name}: Hallo, du.",{lock(name + ": Hi.")}\nline:b,Ali: Ade.,{lock("Al: Bye.")}\n'

        self.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.23f1\n")
        self.write("Assets/a.yarn", "title: Start\n---\nAl: Hi. #line:a\nAl: Bye. #line:b\n{luck(1)}\n===\n")
        self.write("Assets/Dice.cs", 'class Dice {\n[YarnFunction("luck")]\nstatic int Luck(int n) => n;\n}\n')
        self.write("Assets/de.csv", table("Al"))
        settings = {"projectFileVersion": 3, "sourceFiles": ["*.yarn"], "localisation": {"de": {"strings": "de.csv"}}}
        self.write("Assets/a.yarnproject", json.dumps({**settings, "baseLanguage": "en"}))
        self.assertIn("Assets/de.csv: The speaker has a translated name in 1 row", self.plotc("rename", "Al", "Bo").out)
        self.assertEqual(self.read("Assets/de.csv"), table("Bo"))
        said = self.plotc("rename", "luck", "fate").out
        self.assertIn("Assets/Dice.cs:2: The game's code must now provide the function `fate`", said)
        self.assertIn('"luck"', self.read("Assets/Dice.cs"))


class Move(ChangeTest):
    def test_a_node_takes_its_comment_and_links_are_mended_both_ways(self):
        self.story(
            inn_dlg="== hall\nHi.\n* -> cellar\n\n// Dark.\n== cellar #was:pit\n"
            "Rats.\n* Up\n    -> hall\n* Out\n    -> yard\n\n== x\nX.\n",
            rooms_dlg="== yard\r\nNot that yard.\r\n-> inn.cellar",
            yard_dlg="== well\nWet.\n",
            a_playtest="test t\nstart inn.cellar\nsee Rats\n",
        )
        self.ship()
        self.plotc("move", "cellar", "rooms.dlg")
        self.assertEqual(self.read("inn.dlg"), "== hall\nHi.\n* -> rooms.cellar\n\n== x\nX.\n")
        self.assertEqual(
            self.read("rooms.dlg").replace("\r\n", "|"),
            "== yard #entry|Not that yard.|-> cellar||// Dark.|== cellar #was:inn.pit #was:inn.cellar|Rats.|"
            "* Up|    -> inn.hall|* Out|    -> yard.well|",
        )
        self.plotc("test")
        self.plotc("compat", "1.plotb")

    def test_a_root_goes_to_a_new_file_and_back(self):
        self.story(inn_dlg="== hall\nHi.\n-> bar\n\n== bar\nAle.\n", plotc_toml='[project]\nentries = ["inn"]\n')
        self.ship()
        self.assertIn("--- /dev/null\n+++ b/new/hall.dlg\n", self.plotc("move", "hall", "new/hall.dlg", "--diff").out)
        self.assertIn("starts `inn`, change that to `hall.hall`", self.plotc("move", "hall", "new/hall.dlg").out)
        self.assertEqual(self.read("new/hall.dlg"), "== hall #was:inn.hall\nHi.\n-> inn.bar\n")
        self.plotc("move", "hall", "inn.dlg")
        self.assertEqual(self.read("inn.dlg"), "== bar\nAle.\n\n== hall #was:hall.hall\nHi.\n-> bar\n")
        self.assertEqual(self.read("plotc.toml"), '[project]\nentries = ["inn.hall"]\n')
        self.plotc("compat", "1.plotb")

    def test_what_cannot_move_is_refused(self):
        self.story(
            a_dlg="local n = 0\n== one\n{n}\n== two\nTwo.\n",
            b_dlg="== two\nB.\n",
            plotc_toml='[project]\nexclude = ["old/**"]\n',
        )
        self.refused("move", "one", "b.dlg", saying="a.dlg:3 uses `n`, which belongs to `a`")
        self.refused("move", "a.two", "b.dlg", saying="taken by the node `b.two`")
        self.refused("move", "a.two", "c.dlg", saying="old saves cannot follow")
        self.refused("move", "b.two", "old/c.dlg", saying="would not be a part of the project")
        self.refused("move", "b.two", "more/a.dlg", saying="that name is taken")
        self.refused("move", "b.two", "c.yarn", saying="only a .dlg file")

    def test_a_yarn_node_needs_no_tags(self):
        start, inn = "title: Start\n---\n<<jump Inn>>\n===\n", "tags: warm\ntitle: Inn\n---\nAl: Hi.\n===\n"
        self.story(a_yarn=start + inn)
        self.ship()
        self.plotc("move", "Inn", "b.yarn")
        self.assertEqual((self.read("a.yarn"), self.read("b.yarn")), (start, inn))
        self.plotc("compat", "1.plotb")


class Sample(ChangeTest):
    def test_it_stays_tidy_translated_and_compatible(self):
        shutil.copytree(ROOT / "samples/lighthouse", self.dir, dirs_exist_ok=True)
        self.ship()
        for change in ("pennies pence", "pence coppers", "coppers pennies", "Keeper Orrery", "shop store --kind graph"):
            self.plotc("rename", *change.split())
        self.plotc("move", "jetty", "rooms/shop.dlg")
        self.plotc("fmt", "--check")
        self.plotc("check", "--strict")
        self.plotc("compat", "1.plotb")


class Refs(ChangeTest):
    def test_reads_and_writes_are_apart(self):
        self.story(
            a_dlg="var gold = 1\n== a\nNo gold, {gold}.\n~ gold += 1\n",
            a_playtest="test t\nexpect gold > 0\n",
            plotc_toml='[game]\nsets = ["gold"]\n',
        )
        self.assertEqual(
            self.plotc("refs", "gold").out,
            "the variable `gold`\n  declared:\n    a.dlg:1:5: var gold = 1\n"
            '  written:\n    plotc.toml:2:10: sets = ["gold"]\n    a.dlg:4:3: ~ gold += 1\n'
            "  read:\n    a.dlg:3:11: No gold, {gold}.\n    a.playtest:2:8: expect gold > 0\n",
        )
        graph, node = json.loads(self.plotc("refs", "a", "--format", "json").out)["symbols"]
        self.assertEqual((graph["kind"], node["name"], node["reads"]), ("graph", "a.a", []))
        self.assertEqual(node["declarations"], [{"file": "a.dlg", "line": 2, "column": 4, "end_column": 5, "text": "== a"}])


if __name__ == "__main__":
    main()
