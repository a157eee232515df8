"""Recording sheets, and the check of recordings."""

from support import main
from translation_files import StringsTest, rows_of, sheet

STORY = """npc Mara
npc Gull #novoice
player Player
var coins = 3
== start
The door creaks. #id:door
// Barely awake.
Mara (yawning): Who is there? #id:who
* Player: - A friend. #id:friend
    Mara: Come in. #id:come
* Leave. #id:leave
Gull: Kraa. #id:kraa
Mara: You have {coins} coins. #id:coins #novoice
Night falls. #id:night #voice
-> aside
== aside #novoice
Player: Hm. #id:hm
"""
VOICED = ["who", "friend", "come", "night"]
CONFIG = '[lint]\nalternation = "off"\n[voice]\npattern = "Voice/{locale}/{id}.wav"\n'


class VoiceTest(StringsTest):
    def setUp(self):
        super().setUp()
        self.write("a.dlg", STORY)
        self.write("plotc.toml", CONFIG)

    def add_russian(self, come="Входи."):
        self.write("plotc.toml", CONFIG + '[locales]\nru = "ru.csv"\n')
        rows = [["who", "Who is there?", "Кто там?"], ["friend", "A pal.", "Друг."], ["come", "Come in.", come]]
        self.write("ru.csv", sheet([["id", "source", "translation"], *rows]))


class Sheet(VoiceTest):
    def rows(self, *arguments):
        self.plotc("strings", "voice", "-o", "out/voice.csv", *arguments)
        titles, *rows = rows_of(self.dir / "out/voice.csv")
        return [dict(zip(titles, row)) for row in rows]

    def test_voiced_lines_come_in_order_with_cue_and_direction(self):
        rows = self.rows()
        self.assertEqual([row["id"] for row in rows], VOICED)
        self.assertEqual(
            list(rows[0].values()),
            ["who", "Mara", "The door creaks.", "yawning", "Who is there?", "Barely awake.", "Voice/en/who.wav", "", "a.dlg:8"],
        )
        self.assertEqual((rows[1]["text"], rows[2]["cue"]), ("'- A friend.", "Player: - A friend."))

    def test_one_speaker_keeps_the_cues_of_the_others(self):
        cues = [(row["id"], row["cue"]) for row in self.rows("--speaker", "Mara")]
        self.assertEqual(cues, [("who", "The door creaks."), ("come", "Player: - A friend.")])
        self.assertIn("did you mean `Mara`", self.plotc("strings", "voice", "-o", "v.csv", "--speaker", "mara", status=2).err)

    def test_a_translation_says_what_is_not_ready(self):
        self.add_russian()
        rows = self.rows("--locale", "ru")
        self.assertEqual(
            [(row["text"], row["warning"]) for row in rows],
            [("Кто там?", ""), ("Друг.", "translation needs review"), ("Входи.", ""), ("", "not translated")],
        )
        self.assertEqual((rows[1]["cue"], rows[1]["file"]), ("Mara: Кто там?", "Voice/ru/friend.wav"))
        self.assertIn("no file for `de`", self.plotc("strings", "voice", "-o", "v.csv", "--locale", "de", status=2).err)

    def test_scripts_come_in_the_order_of_play(self):
        (self.dir / "a.dlg").unlink()
        for name, links in {"prologue": "ending ch2", "ch2": "ch10", "ch10": "ch2 ending", "ending": "", "zebra": ""}.items():
            options = "".join(f"* On.\n    -> {link}\n" for link in links.split())
            self.write(f"{name}.dlg", f"== start\nHere. #id:{name} #voice\n{options}")
        self.assertEqual([row["id"] for row in self.rows()], ["prologue", "ch2", "ch10", "ending", "zebra"])

    def test_an_actor_gets_plain_words_or_a_warning(self):
        for come, text, warning in [
            ("Вход''и '{'сам'}'.", "Вход'и {сам}.", ""),
            ("Входи, {oops", "Входи, {oops", "translation has a mistake"),
            ("Входи, {name}.", "Входи, {name}.", "translation has a mistake"),
            ("{coins, plural, other {Входи}}", "{coins, plural, other {Входи}}", "holds a placeholder"),
        ]:
            self.add_russian(come)
            row = self.rows("--locale", "ru")[2]
            self.assertEqual((row["text"], row["warning"]), (text, warning))

    def test_a_file_with_work_in_it_is_not_overwritten(self):
        self.add_russian()
        self.rows()
        self.rows("--locale", "ru")
        self.write("takes.csv", sheet([[*row, "take"] for row in rows_of(self.dir / "out/voice.csv")]))
        for name in ("takes.csv", "ru.csv"):
            before = (self.dir / name).read_bytes()
            self.assertIn("left as it is", self.plotc("strings", "voice", "-o", name, status=2).err)
            self.assertEqual((self.dir / name).read_bytes(), before)


class Recordings(VoiceTest):
    def record(self, *names, folder="Voice/en"):
        for name in names:
            self.write(f"{folder}/{name}" + ("" if "." in name else ".wav"), b"RIFF")

    def assert_reports(self, *expected, paths=()):
        found = [each for each in self.diagnostics(*paths) if "recording" in each["rule"] or "voiced" in each["rule"]]
        self.assertEqual([(each["file"], each["line"], each["rule"]) for each in found], [each[:3] for each in expected])
        for each, (*_, words) in zip(found, expected):
            self.assertIn(words, each["message"])

    def test_nothing_is_said_when_all_is_recorded(self):
        self.record(*VOICED, "door", "who.wav.meta", "gone.wav.meta", "notes.txt", ".DS_Store", "takes/old.wav")
        self.assert_reports()

    def test_the_depfile_lists_the_folders_of_recordings(self):
        self.write("plotc.toml", '[project]\nsources = ["a.dlg"]\n' + CONFIG)
        self.record(*VOICED)
        self.plotc("build", "-o", "a.plotb", "--depfile", "a.d")
        self.assertIn("\nVoice/en:\n", (self.dir / "a.d").read_text())

    def test_nothing_is_said_without_a_pattern(self):
        self.write("plotc.toml", "")
        self.write("a.dlg", STORY.replace("coins #novoice", "coins"))
        self.assert_reports()

    def test_missing_orphaned_and_varying(self):
        self.write("a.dlg", STORY.replace("coins #novoice", "coins"))
        self.record("who", "friend", "night", "coins", "gone")
        self.assert_reports(
            ("a.dlg", 10, "missing-recording", "Voice/en/come.wav"),
            ("a.dlg", 13, "voiced-placeholder", "placeholder"),
            ("plotc.toml", 4, "orphaned-recording", "Voice/en/gone.wav"),
        )

    def test_a_misnamed_file_is_one_mistake(self):
        self.write("a.dlg", STORY.replace("#id:come", "#id:come #was:enter"))
        self.record("Who.WAV", "friend.mp3", "enter", "night")
        self.assert_reports(
            ("a.dlg", 8, "missing-recording", "Voice/en/Who.WAV differs only in case"),
            ("a.dlg", 9, "missing-recording", "friend.mp3 has another extension"),
            ("a.dlg", 10, "missing-recording", "enter.wav has its former id"),
        )

    def test_many_are_a_count(self):
        self.add_russian()
        self.write("b.dlg", "== start\n" + "".join(f"Mara: Line {n}.\n" for n in range(30)))
        self.record(*VOICED, *(f"old{n}" for n in range(25)))
        self.assert_reports(
            ("plotc.toml", 4, "missing-recording", "30 of 34 recordings for `en`"),
            ("plotc.toml", 4, "missing-recording", "nothing is recorded for `ru`: 34 recordings"),
            ("plotc.toml", 4, "orphaned-recording", "25 recordings for `en`"),
        )

    def test_a_translation_that_varies(self):
        self.add_russian("{coins, plural, one {Входи} few {Входи} many {Входи} other {Входите}}.")
        self.record(*VOICED)
        self.record(*VOICED, folder="Voice/ru")
        self.assert_reports(("a.dlg", 10, "voiced-placeholder", "`ru` translation"))

    def test_a_pattern_with_speakers_and_one_language(self):
        self.add_russian()
        self.write("plotc.toml", '[voice]\npattern = "VO/{speaker}/vo_{id}.ogg"\n[locales]\nru = "ru.csv"\n')
        self.record("Mara/vo_who.ogg", "Mara/vo_come.ogg", "Player/vo_friend.ogg", "Narrator/vo_night.ogg", folder="VO")
        self.record("Mara/theme.ogg", "Gull/vo_who.ogg", folder="VO")
        self.assert_reports(("plotc.toml", 2, "orphaned-recording", "VO/Gull/vo_who.ogg"))

    def test_checking_the_scripts_folder_reports_on_recordings_too(self):
        self.write("plotc.toml", CONFIG + '[project]\nsources = ["story"]\n')
        self.write("story/a.dlg", STORY)
        self.assert_reports(("plotc.toml", 4, "missing-recording", "nothing is recorded"), paths=["story"])


if __name__ == "__main__":
    main()
