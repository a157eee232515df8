// The package as a game that comes from Yarn Spinner uses it. The story is game.yarn.
using System;
using System.Globalization;
using System.Linq;
using System.Threading;
using Plotc;
using Plotc.Unity;
using UnityEngine;

public sealed partial class GameTests
{
    void Fade(float seconds = 1, bool quickly = false) => log.Add($"fade {(Value)seconds} {quickly}");

    void UseYarn()
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("tr-TR");
        runner.story = (StoryAsset)Import("yarn.plotb").mainObject;
        new GameObject("Lamp").transform.position = new Vector3(1, 2, 3);
        runner.Director.On<float, bool>("fade", Fade);
        runner.Director.On("sum", (int[] numbers) => log.Add($"sum {numbers.Sum()}"));
        runner.Director.On("look", (Transform target) => log.Add(At(target)));
    }

    public void TestYarnWordsBecomeArguments()
    {
        UseYarn();
        runner.Director.OnUntyped("walk", command => log.Add(command.Arguments[1].AsString + ", of " + command.Text));
        runner.Director.On("unused", () => log.Add("unused"));
        runner.Play("Words");
        Equal("the old mill, of walk Ann \"the old mill\" 2 1.5 calm / fade 1 False / fade 0.25 True / sum 6 / 1|2|3 / end", Frames(1));
        runner.Director.On("walk", (string who, string where, long steps, double speed, Mood mood) => log.Add($"{who} {steps} {speed * 2} {mood}"));
        runner.Director.On("look", (GameObject target) => log.Add(target.name));
        runner.Play("Words");
        Equal("Ann 2 3 Calm / fade 1 False / fade 0.25 True / sum 6 / Lamp / end", Frames(1));
        Equal(0, Debug.Errors.Count);
    }

    public void TestYarnWordsThatDoNotFit()
    {
        UseYarn();
        runner.Play("Mistakes");
        Equal("Done.", Frames(1));
        Equal("the command `sum 1 two` is skipped: `two` is not a number of type Int32\n" +
            "the command `fade 1 true 3` is skipped: its handler takes 0 to 2 value(s), but it has 3\n" +
            "the command `look Nobody` is skipped: `Nobody` is not the name of any Transform\n" +
            "the game has no handler for the command `dance`", string.Join("\n", Debug.Errors));
    }

    public void TestYarnWaitsAndPassesLockedMenus()
    {
        UseYarn();
        Line shown = null;
        runner.onLine.AddListener(line => shown = line);
        runner.Play("Waiting");
        Equal("", Frames(4));
        Equal("😀 Late.", Frames(1));
        Marker mark = shown.Marks.Single();
        Equal("Ann wave 3 4 2", $"{shown.Speaker} {mark.Name} {mark.Start} {mark.Length} {mark.Find("Size")}");
        runner.Director.On("wait", (double seconds) => log.Add($"own {seconds * 2}"));
        runner.Play("Waiting");
        Equal("own 1 / own 1 / 😀 Late.", Frames(1));
    }

    public void TestYarnFunctions()
    {
        UseYarn();
        runner.Player.Provide("note", (string what, int count) => log.Add($"{what} {count}"));
        runner.Player.Provide("rank", () => Mood.Calm);
        runner.Player.Provide("is_late", () => true);
        runner.Player.Provide("half", (double number) => number / 2);
        runner.Player.Provide("weight", () => 0.5m);
        runner.Player.Provide("never_called", () => 1);
        Refused<ArgumentException>("cannot be a Void", () => runner.Player.Provide("half", (float number) => { }));
        runner.Play("Functions");
        Equal("hello 2 / Calm True 2.5 0.5", Frames(1));
        runner.Player.Set("$count", 7);
        Equal(7, runner.Player.Get<int>("$count"));
        runner.Player.Set("count", float.NaN);
        runner.Play("Functions");
        Equal("end", Frames(1));
        Equal("in `Functions`: NaN does not fit in the type Int32", Debug.Errors.Single());
    }

    public void TestYarnSaliency()
    {
        runner.saliency = Saliency.First;
        UseYarn();
        runner.Play("Group");
        Equal("Plain", Frames(1));
        string save = runner.Player.Save();
        runner.Player.Saliency = Saliency.Best;
        runner.Director.Load(save);
        runner.Play("Group");
        Equal("Best", Frames(1));
    }
}
