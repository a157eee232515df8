"""A Yarn story against the C# and the runners of its Unity project. tests/cases/games.txt pins the messages."""

import json

from support import UnityProjectTest, main
from unity_files import HEADER, component, instance, ref

RUNNER = "4bec29c0a230741bdac901dba8da47ee"
KNOWN = 'class Known { [YarnCommand("known")] static void K(int n) { } }\n'

# Each defines its name as a command that takes a whole number, and then may take a word.
SPELLINGS = r"""
namespace Game {
public partial class Stage : Base, IThing where T : class {
    const string Own = "own_" + "constant", Other = "other";
    Lights lights;
    string a = "\"", b = @"c:\", c = $"{(x ? "}" : "{")} // {{", d = $@"{x}""
        [YarnCommand(""in_verbatim"")] static void V() {{ }}";
    char e = '"', f = '\'', g = '{';
    #region It's fine
    [YarnCommand("literal")] public static void A(int n, string word = "") { }
    [YarnCommand] static IEnumerator bare(int n, string word = null) { yield break; }
    [YarnCommand()] static async YarnTask empty_brackets(int n, string word = null) { }
    [Obsolete, Yarn.Unity.YarnCommandAttribute(Names.Far)]
    [Tooltip("x")] private static void B(System.Int32 n, GameObject word = null) => Run();
    [YarnCommand(Own)] static void C([NotNull] int n, Dictionary<int, int> word = null) { }
    [YarnCommand(nameof(Stage.by_nameof))] static void by_nameof(int n, string word = "a, b") { }
    [YarnCommand(Name = "property")] static void D(int n, string word = "") { }
    [YarnCommand("\u5F00\u95E8")] static void E(int n, string word = "") { }
    #endregion
    void Awake() {
    #if A
        if (a) {
    #else
        if (b) {
    #endif
        runner.AddCommandHandler("group", Target);
        runner.AddCommandHandler<int, string>("typed", this.Target);
        runner?.AddCommandHandler("cast", (System.Action<int, string>)Target);
        runner.AddCommandHandler("func", (Func<int, string, Coroutine>)(Target));
        runner.AddCommandHandler("made", new Action<int, string>(Target));
        runner.AddCommandHandler<int, string>("field", lights.Dim);
        runner.AddCommandHandler<int, string>(Names.Single, Lights.Instance.Dim);
        }
    }
    void Target(int n, string word = "") { }
    public void AddCommandHandler(string name, Delegate handler) => runner.AddCommandHandler(name, handler);
}}
"""
NAMES = ["literal", "bare", "empty_brackets", "far", "own_constant", "by_nameof", "property", "开门", "group", "typed", "cast",
         "func", "made", "field", "single"]


class GameTest(UnityProjectTest):
    def story(self, *lines):
        self.write("Assets/a.yarn", "title: Start\n---\n" + "".join(f"{line}\n" for line in lines) + "===\n")

    def refused(self, *calls):
        self.story(*(f"<<{call}>>" for call in calls))
        found = self.findings()
        self.assertLessEqual({rule for _, _, rule in found}, {"game-command"})
        return [calls[line - 3] for _, line, _ in found]


class Definitions(GameTest):
    def test_each_spelling_gives_its_name_count_and_types(self):
        self.write("Assets/Names.cs", 'static class Names { public const string Far = "far";\n'
                                      'public static readonly string Single = "single"; }')
        self.write("Assets/Lights.cs", 'class Lights { public void Dim(int n, string word = "") { } }\n'
                                       "class Lamp { public void Dim(string a, string b) { } }")
        good = [name + words for name in NAMES for words in (" 1", " -2 word")]
        bad = [name + words for name in NAMES for words in ("", " x", " 1 word more")] + ["in_verbatim", "other"]
        for encoding, line_end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("shift_jis", "\r")):
            with self.subTest(encoding):
                self.write("Assets/Stage.cs", ("// 表示\n" + SPELLINGS).replace("\n", line_end).encode(encoding))
                self.assertEqual(self.refused(*good, *bad), bad)

    def test_lambdas_arrays_and_methods_that_are_not_there(self):
        self.write("Assets/A.cs", """class A { void Start() {
            r.AddCommandHandler("none", () => { Go(1, 2); });
            r.AddCommandHandler<float, bool>("untyped", async (a, loud) => await Go());
            r.AddCommandHandler<int>("lone", a => Go());
            r.AddCommandHandler("anonymous", delegate (float a) { });
            r.AddCommandHandler("rest", (string first, int[] others) => Go());
            r.AddCommandHandler<int, int>("engine", Screen.Resize);
            r.AddCommandHandler("stored", handlers[0]);
            r.AddCommandHandler<int>("twice", a => Go());
            r.AddCommandHandler("twice", () => Go());
            r.AddCommandHandler<(int, int)>("pair", a => Go());
        }
        void AddCommandHandler() { r.AddCommandHandler("inner", () => Go()); }
        [YarnCommand]
        #if A
        static void sided(int a)
        #else
        static void sided(int a, int b)
        #endif
        { } }""")
        good = ["none", "untyped +1,000.5 LOUD", "untyped .5 False", "lone 1", "anonymous 1e3", "rest a", "rest a 1 2", "engine",
                "engine 1 2", "stored a b c", "twice", "twice 1", "pair a", "inner", "sided 1", "sided 1 2"]
        bad = ["none 1", "untyped 1f true", "untyped 1 yes", "lone", "anonymous", "rest", "rest a 1 b", "engine 1 2 3",
               "engine x", "twice x"]
        self.assertEqual(self.refused(*good, *bad), bad)

    def test_a_function_is_held_to_the_code_and_not_to_its_first_call(self):
        self.write("Assets/A.cs", "class A { [YarnFunction] static float sum(params float[] all) => 0;\n"
                                  "[YarnFunction] static int gold(string who) => 0; }")
        self.story("{gold()}", '{gold("Mate")} {sum(1)} {sum(1, 2)}')
        self.assertEqual(self.findings(), [("Assets/a.yarn", 3, "game-command")])

    def test_where_the_code_cannot_be_known_no_name_is_missing_and_v_says_why(self):
        self.story("<<unknown>>", "<<known x>>")
        self.write("Assets/B.cs", "class B { }")
        self.assertIn("no command or function is defined in 1 C# file", self.plotc("check", "--strict", "-v").err)
        self.write("Assets/Known.cs", KNOWN)
        for code, why in [
            ('class B {\nvoid F(string name) { r.AddCommandHandler("do_" + name, G); } }', "B.cs:2 computes a command's name"),
            ('class B { const string n = "a"; void F(string n) { r.AddCommandHandler(n, G); } }', "B.cs:1 computes"),
            ('class B { void AddCommandHandler(string n) => r.AddCommandHandler("do_" + n, G); }', "B.cs:1 computes"),
            ("class B { [YarnCommand(Elsewhere.Name)] void F() { } }", "B.cs:1 computes a command's name"),
            ("class B { void F() { r.onUnhandledCommand.AddListener(G); } }", "B.cs:1 takes any command"),
            ("class B { }".encode("utf-16-le"), "B.cs cannot be read as text"),
            ("class B { /* [YarnCommand] ", "B.cs has a brace, comment or string with no end"),
        ]:
            with self.subTest(why):
                self.write("Assets/B.cs", code)
                done = self.plotc("check", "-v", "--format", "json")
                self.assertEqual([found["line"] for found in json.loads(done.out)["diagnostics"]], [4])
                self.assertIn(why, done.err)

    def test_yarn_spinners_own_package_says_nothing_about_the_game(self):
        self.write("Assets/Known.cs", KNOWN)
        self.write("Assets/Yarn/Runtime/YarnSpinner.Unity.asmdef", "{}")
        self.write("Assets/Yarn/Runtime/Actions.cs", "class Actions { void F() { AddCommandHandler(name, method); } }")
        self.write("Assets/Yarn/Tests/T.cs", KNOWN.replace("known", "of_test"))
        self.write("Assets/Yarn/Samples/S.cs", KNOWN.replace("known", "of_sample"))
        self.assertEqual(self.refused("known 1", "of_sample 1", "of_test 1"), ["of_test 1"])

    def test_the_setting_turns_it_off_and_no_bundle_depends_on_it(self):
        self.story("<<known x>> // plotc: allow game-command", "<<unknown>>", "<<jump Next>>", "===", "title: Next", "---", "Hi.")
        self.plotc("build", "--strict", "-o", "before.plotb", "--depfile", "before.d")
        self.write("Assets/Known.cs", KNOWN + 'class B { void F() { r.StartDialogue("Next"); } }')
        self.plotc("build", "--strict", "-o", "after.plotb", "--depfile", "after.d")
        self.assertEqual((self.dir / "before.plotb").read_bytes(), (self.dir / "after.plotb").read_bytes())
        self.assertNotIn(".cs", (self.dir / "after.d").read_text())
        self.assertEqual(self.findings("Assets/a.yarn"), [("Assets/a.yarn", 4, "game-command")])
        self.write("plotc.toml", "[game]\nread = false\n")
        self.assertEqual(self.findings(), [])

    def test_the_draft_takes_names_types_and_defaults_from_the_code(self):
        self.write("Assets/A.cs", """class A {
            [YarnCommand("walk")] void Walk(int steps, float speed = 1.5f, string @in = "mud", bool run = true) { }
            [YarnCommand] static void chant(params string[] words) { }
            [YarnCommand] static void unused() { }
            [YarnFunction] static int purse(string who) => 3;
        }""")
        self.story("<<walk Mate 2>>", "<<chant yo ho>>", '<<set $coins to purse("Mate")>>', "<<wlak Mate 2>>")
        self.assertIn("the game has no `wlak`", self.plotc("import", "--commands", "Assets", "-o", "Assets").err)
        drafted = (self.dir / "Assets/commands.dlg").read_text().splitlines()
        self.assertEqual([line for line in drafted if line[:1].isalpha()], [
            'command chant(words: string = "", words2: string = "")',
            "command unused()",
            'command walk(target: string, steps: int, speed: float = 1.5, in: string = "mud", run: bool = true)',
            "function purse(who: string): int",
        ])
        self.assertEqual(self.findings(verb="check"), [("Assets/a.yarn", 6, "unknown-command")])

    def test_costs_grow_with_the_code_however_it_is_nested(self):
        self.story("<<known 1>>")
        pieces = ["(", "a<", '$"{', "'\\", "const string a ", "r.AddFunction(", "[YarnCommand]", "a b()=>"]
        for number, piece in enumerate(pieces):
            self.write(f"Assets/N{number}.cs", "// Yarn\n" + piece * 20_000)
        self.assertEqual(self.findings(), [])


class Starts(GameTest):
    def setUp(self):
        super().setUp()
        self.story("<<set $met to true>>", "<<jump Inn>>", "===", "title: Inn", "---", "-> Hello <<if $met>>", "    Hi.")

    def runner(self, title, file_id=1, **fields):
        return component(file_id, RUNNER, {"yarnProject": ref(1, "a" * 32), "startNode": title, "autoStart": 1, **fields})

    def entries(self):
        return json.loads(self.plotc("verify", "--format", "json").out)["entries"]

    def test_what_a_runner_starts_is_an_entry_and_its_witness_replays(self):
        self.write("Assets/Main.unity", HEADER + self.runner("Inn", autoStart=0))
        self.assertEqual(self.entries(), ["Start"])
        self.write_asset("System.prefab", HEADER + self.runner("Start"), "b" * 32)
        self.write("Assets/Main.unity", HEADER + instance(5, "b" * 32, [(1, "startNode", "Inn")]))
        report = self.plotc("verify", "--format", "json").out
        self.assertEqual([found["rule"] for found in json.loads(report)["diagnostics"]], ["empty-menu"])
        self.assertEqual(self.events("--replay", "-", stdin=report)[-1]["options"], [])

    def test_only_a_start_that_is_sure_to_happen_is_reported(self):
        packaged = 3579681405068720530
        changes = [(packaged, "yarnProject", ref(1, "a" * 32)), (packaged, "startNode", "Packaged")]
        self.write("Assets/Main.unity", HEADER + self.runner("Gone") + self.runner("Idle", 2, autoStart=0)
                   + self.runner("Unset", 3, yarnProject=ref(0)) + self.runner("Other", 4)
                   + instance(5, "7f29e5f7ffdea4a6793cefb278b61f0c", changes))
        self.write("Assets/Base.prefab", HEADER + self.runner("Placeholder"))
        self.write("Assets/Side/p.yarnproject", '{"projectFileVersion": 3, "sourceFiles": ["../../Outside/*.yarn"]}')
        self.write("Outside/b.yarn", "title: Other\n---\nHi.\n===\n")
        self.write("Assets/Tests/T.cs", 'using NUnit.Framework; class T { void F() { r.StartDialogue("Tested"); } }')
        self.write("Assets/Own.cs", """class Own { DialogueRunner runner; public void StartDialogue(string id) { }
            void F() { StartDialogue("own id"); runner.StartDialogue("Coded"); runner.StartDialogue("Day" + n); } }""")
        self.write("Assets/User.cs", """class User { void F() { Kit.Shared.StartDialogue("kit"); own.runner.StartDialogue("");
            GetComponent<DialogueRunner>().StartDialogue("Got"); Own.Main.runner?.StartDialogue("Far"); } }""")
        self.assertEqual([found["message"].split("`")[1] for found in self.diagnostics()],
                         ["Gone", "Packaged", "Coded", "Got", "Far"])
        self.assertEqual(self.findings("Assets/a.yarn"), [])

    def test_a_runner_that_takes_any_command(self):
        self.write("Assets/Known.cs", KNOWN)
        listener = {"m_PersistentCalls": {"m_Calls": [{"m_MethodName": "Handle"}]}}
        self.write("Assets/Main.unity", HEADER + self.runner("Start", onCommand=listener))
        self.assertEqual(self.refused("anything"), [])


class Sets(GameTest):
    def dead_branches(self, code):
        self.write("Assets/A.cs", code)
        self.story("<<set $a to 1>>", "<<set $b to 1>>", "Hi.", "A. <<if $a == 2>>", "B. <<if $b == 2>>")
        return ["ab"[line - 6] for _, line, _ in self.findings(verb="verify")]

    def test_names_that_are_handed_to_a_method_of_the_games_own(self):
        uses = 'void F() { Put("$a", 2); variableStorage.TryGetValue("$b", out x); }'
        self.assertEqual(self.dead_branches(f"class A {{ {uses} }}"), ["a", "b"])
        put = "void Put(string name, int n) { variableStorage.SetValue(name, n); }"
        self.assertEqual(self.dead_branches(f"class A {{ {uses} {put} }}"), ["b"])

    def test_names_that_are_put_together(self):
        self.write("Assets/Caller.cs", 'class Caller { void F() { a.Put("b"); } }')
        for code, dead in [
            ('void Put(string name) { variableStorage.SetValue($"${name}", 2); }', ["a"]),
            ('void F() { var name = "$a" + n; variableStorage.SetValue(name, 2); }', ["b"]),
            ('void F() { variableStorage.SetValue(string.Format("$a{0}", n), 2); }', ["b"]),
            ('void F() { variableStorage.SetAllVariables(new Numbers { { "$a", 2 } }, texts, flags); }', ["b"]),
        ]:
            self.assertEqual(self.dead_branches(f"class A {{ {code} }}"), dead, code)

    def test_a_generated_storage_sets_only_what_the_game_assigns(self):
        self.write("Assets/User.cs", "class User { void F() { vars.First += 1; Show(vars.Second); } }")
        properties = "".join(f'public float {name} {{ get => Get("${key}"); set => this.SetValue<float>("${key}", value); }}'
                             for name, key in (("First", "a"), ("Second", "b")))
        self.assertEqual(self.dead_branches(f'[GeneratedCode("YarnSpinner", "3")] class Vars {{ {properties} }}'), ["b"])


class Tables(GameTest):
    def test_they_are_found_from_the_root_and_through_an_old_projects_meta(self):
        self.story("Hi. #line:hi")
        self.write_asset("Loc/de.csv", "language,id,text\nde,line:hi,Hallo {0}\n", "c" * 32)
        wanted = [("Assets/Loc/de.csv", 2, "translation-placeholder")]
        self.write("Assets/p.yarnproject", '{"localisation": {"de": {"strings": "${UnityProjectRoot}/Assets/Loc/de.csv"}}}')
        self.assertEqual(self.findings(), wanted)
        self.assertEqual(self.diagnostics()[0]["severity"], "warning")
        self.plotc("build", "--strict", "-o", "story.plotb")
        self.write("Assets/p.yarnproject", "title: Project\n---\n===\n")
        self.write("Assets/p.yarnproject.meta", "ScriptedImporter:\n  defaultLanguage: en\n  languagesToSourceAssets:\n"
                                                f"  - languageID: de\n    stringsFile: {ref(4900000, 'c' * 32, 3)}\n")
        self.assertEqual(self.findings(), wanted)
        self.write("plotc.toml", '[project]\nexclude = ["**/de.csv"]\n')
        self.assertEqual(self.findings(), [])

    def test_the_rows_of_a_script_that_is_excluded_are_no_orphans(self):
        self.story("Hi.")
        self.write("Assets/b.yarn", "title: Other\n---\nBye. #line:bye\n===\n")
        self.write("Assets/de.csv", "language,id,text\nde,line:bye,Tschüss\n")
        self.write("Assets/p.yarnproject", '{"localisation": {"de": {"strings": "de.csv"}}}')
        self.write("plotc.toml", '[project]\nexclude = ["Assets/b.yarn"]\n')
        self.assertEqual(self.findings(), [])


if __name__ == "__main__":
    main()
