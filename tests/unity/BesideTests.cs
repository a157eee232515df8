// Barks, skipping, changes of variables, and saves that come back to their line.
using System;
using Plotc;
using Plotc.Unity;
using StandIns;
using UnityEngine;

public sealed partial class GameTests
{
    public void TestABarkRunsBesideAConversationWithItsOwnWaits()
    {
        Action resume = null;
        runner.barkSeconds = 0.5f;
        runner.Director.On("Fade", (string who) => { resume = runner.Director.Hold(); });
        runner.Director.BarkEnded += bark => log.Add("ended " + bark.Link);
        runner.onBark.AddListener(line => log.Add("bark " + line.Text));
        runner.onVariableChanged.AddListener((name, value) => log.Add($"{name} = {runner.Player.Bundle.Spell(value)}"));
        runner.Play("game.ask");
        runner.PlayBark("game.mutter");
        Equal("Well? / mood = Angry / bark Hm.", Frames(2));
        Equal("", Frames(9));
        runner.Continue();
        Equal("* Yes", Frames(1));
        resume();
        Equal("bark Hmm. / ended game.mutter", Frames(3));
        runner.Choose(1);
        Equal("end", Frames(1));
    }

    public void TestABarkEndsWhenItIsStoppedOrASaveIsLoaded()
    {
        runner.Director.BarkEnded += bark => log.Add(bark.Key);
        Bark first = runner.Director.StartBark("game.mutter", "first");
        runner.Director.StartBark("game.mutter", "second");
        Frames(1);
        first.Stop();
        Equal("first", Frames(1));
        runner.Director.Load(runner.Director.Save());
        Equal("first second", string.Join(" ", log));
        Equal(null, runner.Director.BarkLine);
    }

    public void TestAListenerOfVariablesMaySaveOrStartAnotherRun()
    {
        string save = null;
        runner.onVariableChanged.AddListener((name, value) =>
        {
            save = runner.Director.Save();
            runner.Play("game.ask");
        });
        runner.Play("game.mutter");
        Equal("end / Well?", Frames(1));
        runner.Director.Load(save);
        Equal("Hm.", Frames(1));
    }

    public void TestSkippingACutsceneLeavesItsEndState()
    {
        runner.Play("game.show");
        Frames(1);
        runner.SkipPlay();
        Equal("Afterwards.", Frames(1));
        Equal("0 1|2|3 0|8|0", $"{Alive.Count} {At(main)} {At(gate)}");
        gate.position = default(Vector3);
        runner.Play("game.show");
        Frames(3);
        runner.Skip();
        Equal("end", Frames(1));
        Equal("0 0|8|0 0", $"{Alive.Count} {At(gate)} {Debug.Errors.Count}");
    }

    public void TestSkippingTellsHandlersAndWaitsForThem()
    {
        Action resume = null;
        runner.Director.On("Fade", (string who) =>
        {
            log.Add($"skipping {runner.Director.IsSkipping}");
            resume = runner.Director.Hold();
        });
        runner.Play("game.fade");
        runner.Skip();
        Equal("skipping True", Frames(3));
        resume();
        Equal("end", Frames(1));
    }

    public void TestASaveComesBackToTheLineOnScreen()
    {
        runner.Play("game.ask");
        Frames(1);
        string showing = runner.Director.Save();
        runner.Continue();
        string read = runner.Director.Save();
        runner.Director.Load(showing);
        Equal("Well?", Frames(1));
        runner.Director.Load(read);
        Equal("* Yes", Frames(1));
    }

    public void TestAFrameInWhichTheStoryDoesNotMoveAllocatesNothing() => Equal(0L, BytesInStillFrames(1000));

    /// <summary>The benchmark reads this.</summary>
    public void PrintBytesInStillFrames() => Console.WriteLine(BytesInStillFrames(10000));

    /// <summary>With a move, a turn, a bark that waits for a coroutine, a line being typed, and an animator that changes state.</summary>
    long BytesInStillFrames(int frames)
    {
        int shut = Animator.StringToHash("Base.Shut"), open = Animator.StringToHash("Base.Open"), changes = 0;
        var door = new Animator { States = new[] { shut, 7 } };
        StateDrivenObject lamp = AddLamp(door, "Base.Open");
        var never = new Awaitable();
        lamp.onValue.AddListener(value => changes++);
        runner.barkSeconds = 0;
        runner.gameObject.AddComponent<DialogueView>().lettersPerSecond = 0.02f;
        runner.animators.Add(new DialogueRunner.DrivingAnimator { name = "Door", animator = door });
        runner.onVariableChanged.AddListener((name, value) => changes++);
        runner.Director.On("Fade", (string who) => never);
        runner.Play("game.drift");
        runner.PlayBark("game.mutter");
        Func<int, long> swingDoor = count =>
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < count; frame++)
            {
                door.States[0] = frame % 2 == 0 ? open : shut;
                Loop.Frame();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        };
        swingDoor(10); // .NET allocates when code runs for the first time, so all of it runs before the count starts.
        changes = 0;
        long bytes = swingDoor(frames);
        Equal(2 * frames, changes);
        Equal(true, gate.position.y > frames / 50 && gate.position.y < 900 && main.eulerAngles.y > 0);
        return bytes;
    }
}
