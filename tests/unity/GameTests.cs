// Uses the package as a game does: through its public types, with the stand-in engine. The argument names the test.
using System;
using System.Collections.Generic;
using Plotc;
using Plotc.Unity;
using Plotc.Unity.Editor;
using StandIns;
using UnityEditor.AssetImporters;
using UnityEngine;

public sealed partial class GameTests
{
    enum Mood { Angry, Calm }
    enum Narrow { Calm }

    readonly List<string> log = new List<string>();
    readonly Transform gate = new Transform(), main = new Transform();
    readonly DialogueRunner runner = new GameObject("Dialogue").AddComponent<DialogueRunner>();

    static void Main(string[] arguments) => typeof(GameTests).GetMethod(arguments[0]).Invoke(new GameTests(), null);

    GameTests()
    {
        Loop.Begin();
        runner.seed = 1;
        runner.stage = runner.gameObject.AddComponent<CutsceneStage>();
        runner.story = (StoryAsset)Import("game.plotb").mainObject;
        runner.stage.mainCharacter = main;
        runner.stage.actors.Add(new CutsceneStage.Part { name = "Gate", target = gate });
        runner.stage.models.Add(new CutsceneStage.Part { name = "Knight", target = new Transform() });
        runner.onLine.AddListener(line => log.Add(line.Text));
        runner.onMenu.AddListener(menu => log.Add("* " + menu.Options[0].Text));
        runner.onEnd.AddListener(() => log.Add("end"));
    }

    static List<UnityEngine.Object> Alive => UnityEngine.Object.Alive;
    static Transform Hero => (Transform)Alive[0];

    static AssetImportContext Import(string path)
    {
        var context = new AssetImportContext { assetPath = path };
        new BundleImporter().OnImportAsset(context);
        return context;
    }

    static void Equal(object expected, object found)
    {
        if (!Equals(expected, found)) { throw new InvalidOperationException($"expected {expected}, but found {found}"); }
    }

    static void Refused<T>(string cause, Action action) where T : Exception
    {
        try { action(); }
        catch (T error) when (error.Message.Contains(cause)) { return; }
        throw new InvalidOperationException("not refused: " + cause);
    }

    static string At(Transform target) => target.position.ToVec3().ToString();

    /// <summary>Runs frames of a quarter of a second, and gives what they showed.</summary>
    string Frames(int count)
    {
        log.Clear();
        while (count-- > 0) { Loop.Frame(); }
        return string.Join(" / ", log);
    }

    public void TestSetsAndArguments()
    {
        Refused<ArgumentException>("which Narrow lacks", () => runner.Director.On("Recall", (Narrow[] moods) => { }));
        Refused<ArgumentException>("set of Mood", () => runner.Director.On("Recall", (int[] moods) => { }));
        Refused<ArgumentException>("needs a value for `moods`", () => runner.Play("game.muse"));
        runner.Director.On("Recall", (Mood[] moods) => log.Add(string.Join("+", moods)));
        runner.Player.Provide("missed", (IReadOnlyList<string> moods) => new HashSet<Mood> { moods[0] == "Angry" ? Mood.Calm : Mood.Angry });
        runner.onMenu.AddListener(menu => log.Add($"{menu.Locked[0].Tags[0]} {menu.Locked[0].Spent}"));
        runner.Director.StartWith("game.muse", "Angry");
        Equal("Calm+Angry / * 2 times Calm / locked False", Frames(1));
        Equal(Mood.Calm, runner.Player.Get<Mood[]>("felt")[0]);
        runner.Director.Start("game.muse", "key", null, new Value[] { runner.Player.Get("felt"), 3 });
        Equal("Calm+Angry / * 3 times Angry / locked False", Frames(1));
        Equal("Angry", runner.Player.Bundle.CasesIn(runner.Player.Get("felt"))[0]);
    }

    public void TestCutscene()
    {
        runner.playOnStart = "game";
        runner.animators.Add(new DialogueRunner.DrivingAnimator { name = "Door", animator = new Animator { States = new[] { Animator.StringToHash("Base.Open") } } });
        Equal("", Frames(2));
        Equal("hero 1|0|0 355", $"{Hero.name} {At(Hero)} {Hero.eulerAngles.y}");
        Equal("Halfway, and the door is open: true.", Frames(1));
        runner.Continue();
        Equal("", Frames(6)); // Ten degrees, halved each frame, are within 0.02 after nine.
        Equal("There.", Frames(1));
        Equal("4|0|0 350", $"{At(Hero)} {Hero.eulerAngles.y}");
        runner.Continue();
        Equal("Gone.", Frames(1));
        Equal("0 1|2|3", $"{Alive.Count} {At(main)}");
        runner.Continue();
        Equal("end", Frames(8));
        Equal("0|8|0 0", $"{At(gate)} {Debug.Errors.Count}");
    }

    public void TestDelaysDoNotDrift()
    {
        runner.Play("game.beats");
        Equal("", Frames(3));
        Equal("Now.", Frames(1));
    }

    public void TestLoadingSetsTheStage()
    {
        runner.Play("game");
        Frames(3);
        string save = runner.Player.Save();
        runner.Director.Stop();
        Equal(0, Alive.Count);
        Equal(0, runner.Director.Load(save).Losses.Count);
        Equal("1 4|0|0", $"{Alive.Count} {At(Hero)}");
        Equal("There.", Frames(1));
    }

    public void TestTypedHandlers()
    {
        Action resume = null;
        runner.Director.On("Give", (string item, int count, Mood mood, Vec3 at) => log.Add($"{item} {count} {mood} {at}"));
        runner.Director.On("Fade", (Value who) =>
        {
            Equal(gate, ((CutsceneStage.Body)runner.Director.Stage.Find(who)).Transform);
            resume = runner.Director.Hold();
        });
        runner.Player.Provide("price", (string item, Mood mood) => mood == Mood.Angry ? item.Length + 0.5f : 1);
        runner.Player.Provide("weather", () => Mood.Calm);
        runner.Player.Set("hour", 9);
        runner.Player.Set("mood", Mood.Angry);
        Equal(Mood.Angry, runner.Player.Get<Mood>("mood"));
        runner.Play("game.shop");
        Equal("rope 9 Angry 1|2|3", Frames(5));
        resume();
        Equal("* Pay 4.5 when Calm", Frames(1));
        runner.Continue();
        Equal("", Frames(1));
        runner.Choose(0);
        Equal("Thanks.", Frames(1));
    }

    public void TestMistakesInTheGameAreNamed()
    {
        Refused<ArgumentException>("no command named `Giev`", () => runner.Director.On("Giev", () => { }));
        Refused<ArgumentException>("`Give` has 4 parameter", () => runner.Director.On("Give", (string item) => { }));
        Refused<ArgumentException>("`Fade.who` is of type actor", () => runner.Director.On("Fade", (bool who) => { }));
        Refused<ArgumentException>("`Angry`, which Narrow lacks", () => runner.Player.Get<Narrow>("mood"));
        Refused<ArgumentException>("`weather` is of type Mood", () => runner.Player.Provide("weather", () => 1));
        Refused<ArgumentException>("24 is outside", () => runner.Player.Set("hour", 24));
        Refused<ArgumentException>("follows an animator", () => runner.Player.Set("ajar", true));
        Refused<ArgumentOutOfRangeException>("option 0", () => runner.Player.Choose(0));
        Equal("game.dlg: this is not a plotc bundle", Import("game.dlg").Error);
        Debug.Errors.Clear();
        runner.Play("game.shop");
        Equal("end", Frames(1));
        Equal("in `game.shop`: the game does not provide the function `price`", Debug.Errors[2]);
        runner.stage.models.Clear();
        runner.Play("game");
        Frames(1);
        Equal("there is no model named `Knight` for the actor `hero`", Debug.Errors[3]);
    }

    public void TestSavingInsideAFunctionIsRefused()
    {
        runner.Player.Provide("price", (string item, string mood) => (float)runner.Player.Save().Length);
        runner.Player.Start("game.shop");
        runner.Player.Next();
        runner.Player.Next();
        Refused<InvalidOperationException>("between two events", () => runner.Player.Next());
    }

    public void TestSwitchingLanguageShowsTheLineAgain()
    {
        runner.locale = "PSEUDO";
        runner.Play("game.beats");
        Equal("⟦Ñóŵŵ.⟧", Frames(4));
        runner.SetLocale("");
        runner.SetLocale("de");
        Equal("Now.", string.Join("|", log.GetRange(log.Count - 1, 1)));
        Equal(1, log.FindAll(text => text == "Now.").Count);
        Equal("pseudo", string.Join("|", runner.Player.Locales));
        Equal(true, runner.Player.IsRunning);
    }

    public void TestALoopOfCommandsLetsTheFrameEnd()
    {
        int count = 0;
        runner.Director.OnUntyped("Give", command => count++);
        runner.Play("game.spin");
        Frames(2);
        Equal(20000, count);
    }
}
