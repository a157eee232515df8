// From an empty project to a running game, with the real plotc. PLOTC_FOLDER says where that is.
using System;
using System.IO;
using System.Linq;
using Plotc.Unity;
using Plotc.Unity.Editor;
using StandIns;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;

public sealed partial class GameTests
{
    const string Story = "Assets/Story/Story.plotstory", Script = "Assets/Story/guard.dlg";

    static void OpenProject()
    {
        Directory.CreateDirectory("Assets");
        AssetDatabase.Scripts = typeof(StoryImporter).Assembly;
        Window.Draw(() => Preferences.MakePage().guiHandler(""), 0, Environment.GetEnvironmentVariable("PLOTC_FOLDER"));
    }

    void CreateStory(string script = null)
    {
        OpenProject();
        StoryMenus.CreateStory();
        if (script != null) { Save(Script, script); }
        runner.story = AssetDatabase.LoadAssetAtPath<StoryAsset>(Story);
    }

    static void Save(string path, string text)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(path));
        File.WriteAllText(path, text);
        AssetDatabase.Refresh();
    }

    static void Change(string before, string after) => Save(Script, File.ReadAllText(Script).Replace(before, after));

    public void TestFromAnEmptyProjectToATalkingGuard()
    {
        CreateStory();
        AddView(0);
        runner.playOnStart = "guard";
        Equal("Guard / Halt! Who goes there? / >>", Screen(1));
        new StoryBuildCheck().OnPreprocessBuild(null);
        Equal(0, Debug.Errors.Count + Debug.Warnings.Count);
    }

    public void TestTheSamplePlaysWithNoCode()
    {
        OpenProject();
        Directory.Move("TalkingGuard", "Assets/TalkingGuard");
        AssetDatabase.Refresh();
        runner.story = AssetDatabase.LoadAssetAtPath<StoryAsset>("Assets/TalkingGuard/Gate.plotstory");
        runner.stage.actors[0].name = "Sentry";
        runner.playOnStart = "gate";
        AddView(0);
        Frames(1);
        PressSelected();
        Equal("Sentry / Halt! Who goes there? / A friend. / (Offer ten coins. You have 4.) / Look in your boot. / Walk away.", Screen(2));
        foreach (string option in new[] { "Look in your boot.", "Offer ten coins. You have 12." })
        {
            Press(option);
            Frames(1);
            Press(">>");
            Frames(2);
        }
        Equal("False 3|1|0 0", $"{runner.Player.IsRunning} {At(gate)} {Debug.Errors.Count + Debug.Warnings.Count}");
    }

    public void TestMistakesAreLinksAndFailTheBuildAndTheLastGoodStoryStays()
    {
        CreateStory();
        Save("Assets/Story/стража 1.dlg", "== s\nHello.\n-> nowhere\n");
        OneError("<a href=\"Assets/Story/стража 1.dlg\" line=\"3\">Assets/Story/стража 1.dlg:3</a>: ");
        Equal(true, ((string)Debug.Errors[0]).Contains("[dangling-link]\nhelp: "));
        Refused<BuildFailedException>(Story, () => new StoryBuildCheck().OnPreprocessBuild(null));
        runner.story = AssetDatabase.LoadAssetAtPath<StoryAsset>(Story);
        runner.Play("guard");
        Equal("Halt! Who goes there?", Frames(1));
        File.Delete("Assets/Story/стража 1.dlg");
        AssetDatabase.Refresh();
        Equal(false, runner.story.HasErrors);
    }

    public void TestTheBuildSeesAMistakeThatUnityHasNotImported()
    {
        CreateStory();
        File.AppendAllText(Script, "-> nowhere\n");
        Refused<BuildFailedException>(Story, () => new StoryBuildCheck().OnPreprocessBuild(null));
    }

    public void TestAMessageStaysText()
    {
        CreateStory();
        Save("Assets/Story/plotc.toml", "\"<b>\" = 1\n");
        OneError("<a href=\"Assets/Story/plotc.toml\" line=\"1\">");
        Equal(true, ((string)Debug.Errors[0]).Contains("<\u200Bb>"));
    }

    static bool HasErrors => AssetDatabase.LoadAssetAtPath<StoryAsset>(Story).HasErrors;

    public void TestAnAssetThatAStoryNamesCompilesItAgain()
    {
        CreateStory("assets Clip = \"../Sounds #1/*.wav\"\ncommand Sound(clip: Clip)\n== s\n@Sound: creak\n");
        Equal(true, HasErrors);
        Save("Assets/Sounds #1/thud.wav", "");
        Save("Assets/Sounds #1/creak.wav", "");
        Equal(false, HasErrors);
        File.Delete("Assets/Sounds #1/creak.wav");
        AssetDatabase.Refresh();
        Equal(true, HasErrors);
    }

    public void TestAScriptElsewhereInItsProjectCompilesItAgainAndOtherAssetsDoNot()
    {
        CreateStory();
        Save("Assets/$ide/old.dlg", "== s\nHello.\n");
        Save("Assets/plotc.toml", "");
        Save("Assets/Story/Twin.plotstory", "");
        int imports = AssetDatabase.ScriptedImports;
        Change("Halt", "Stop");
        Save("Assets/$ide/picture.png", "");
        Save("Assets/$ide/old.dlg", "== s\nGoodbye.\n");
        Save("Assets/$ide/new.dlg", "== s\n-> nowhere\n");
        Equal("6 True", $"{AssetDatabase.ScriptedImports - imports} {HasErrors}");
    }

    public static void TestAPlotcThatDoesNotWorkIsPassedOver()
    {
        Environment.SetEnvironmentVariable("PATH", string.Join(":", new[] { "locked", "foreign", "nodeless", "working" }.Select(Path.GetFullPath)));
        Compiler.Outcome outcome = new Compiler(".", "", "").Run("one word", "\"two\"");
        Equal("1 one word|\"two\"", $"{outcome.Status} {outcome.Output}");
    }

    public void TestARunningGameTakesTheNewStoryAndKeepsItsPlace()
    {
        CreateStory("var gold = 1\ncommand Ring(times: int)\nfunction luck(): int\n== s\n@CreateActor: hero, Knight\n~ gold += 1\nFirst {gold}.\n" +
            "@Ring: 2\n@SetPosition: hero, 1|2|3\n* Go {luck()}\n    Gone.\n");
        runner.Director.On("Ring", (int times) => log.Add($"ring {times}"));
        runner.Player.Provide("luck", () => 7);
        runner.onVariableChanged.AddListener((name, value) => log.Add(name));
        runner.Play("guard");
        Equal("gold / First 2.", Frames(1));
        Transform hero = Hero;
        Change("First", "Reworded");
        Equal("Reworded 2.", Frames(1));
        Change("var gold = 1\n", "var fame = 0\nvar gold = 1\n");
        Equal("fame", log.Last());
        Change("@Ring", "Added {fame}.\n@Ring");
        Equal("Reworded 2.", Frames(1));
        runner.Continue();
        Equal("Added 0.", Frames(1));
        runner.Continue();
        Equal("ring 2 / * Go 7", Frames(1));
        Change("Go ", "Leave ");
        Equal("* Leave 7", Frames(1));
        Equal("1 1|2|3 0", $"{Alive.Count} {At(hero)} {Debug.Errors.Count}");
        Change("Gone.", "-> nowhere");
        runner.Choose(0);
        Equal("Gone.", Frames(1));
    }

    public void TestALostPlaceStartsItsNodeAgainAndAHandlerThatNoLongerFitsIsNamed()
    {
        CreateStory("command Ring(times: int)\n== s\nOne.\n@Ring: 1\nTwo.\n");
        runner.Director.On("Ring", (int times) => log.Add("ring"));
        runner.Play("guard");
        Frames(1);
        runner.Continue();
        Equal("ring / Two.", Frames(1));
        Save(Script, "command Ring(loud: bool)\n== s\nOne.\n@Ring: true\n");
        Equal("One.", Frames(1));
        OneError("the game no longer fits the story: `Ring.loud` is of type bool");
        Equal(true, ((string)Debug.Warnings.Single()).Contains("is gone"));
    }

    public void TestBindingsAreKeptUpToDateOutsidePlay()
    {
        CreateStory();
        Selection.activeObject = runner.story;
        Equal(true, StoryMenus.IsStorySelected());
        StoryMenus.WriteSelectedBindings();
        Change("npc Guard", "npc Guard\nextern hour: int");
        Equal(false, File.ReadAllText("Assets/Story/Story.cs").Contains("Hour"));
        EditorApplication.isPlaying = false;
        Change("Halt", "Stop");
        Equal(true, File.ReadAllText("Assets/Story/Story.cs").Contains("public int Hour"));
        File.WriteAllText("Assets/Story/Story.cs", "class Mine { }");
        Change("Stop", "Halt");
        Equal("class Mine { } 0", $"{File.ReadAllText("Assets/Story/Story.cs")} {Debug.Errors.Count}");
    }
}
