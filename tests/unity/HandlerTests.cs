// Handlers that take time, and the mistakes that a game makes.
using System;
using System.Collections;
using System.Linq;
using System.Threading.Tasks;
using Plotc;
using Plotc.Unity;
using UnityEngine;

public sealed partial class GameTests
{
    readonly TaskCompletionSource<int> faded = new TaskCompletionSource<int>();

    static IEnumerator Pause()
    {
        yield return new WaitForSeconds(0.5f);
    }

    IEnumerator FadeSlowly(string who)
    {
        log.Add("fading " + who);
        yield return Pause();
        yield return Pause();
    }

    static IEnumerator FadeBadly(string who)
    {
        yield return null;
        yield return new[] { 0 }.Select(zero => 1 / zero).GetEnumerator();
    }

    /// <summary>With `=>` for its body, mcs would compile this so that it never says that it is over.</summary>
    async void FadeAndForget(string who)
    {
        await faded.Task;
    }

    async Task<int> FadeAsync(string who) => await faded.Task;

    void WaitsUntil(Action finish)
    {
        runner.Play("game.fade");
        Equal("", Frames(5));
        finish();
        Equal("Faded.", Frames(2));
    }

    static void OneError(string cause)
    {
        Equal(1, Debug.Errors.Count);
        Equal(cause, ((string)Debug.Errors[0]).Substring(0, cause.Length));
    }

    public void TestACoroutineRunsAndIsWaitedFor()
    {
        runner.Director.On<string>("Fade", FadeSlowly);
        runner.Play("game.fade");
        Equal("fading Gate", Frames(5));
        Equal("Faded.", Frames(1));
    }

    public void TestACoroutineOutlastsAnInactiveRunner()
    {
        runner.Director.On("Fade", (string who) => FadeSlowly(who));
        runner.Play("game.fade");
        Frames(1);
        runner.gameObject.SetActive(false);
        Equal("", Frames(9));
        runner.gameObject.SetActive(true);
        runner.enabled = false;
        runner.enabled = true;
        Equal("Faded.", Frames(9));
    }

    public void TestACoroutineWithNoEngineWaitsATickForEachYield()
    {
        runner.Director.RunCoroutine = null;
        runner.Director.On<string>("Fade", FadeSlowly);
        runner.Play("game.fade");
        Equal("fading Gate", Frames(2));
        Equal("Faded.", Frames(1));
    }

    public void TestACoroutineThatTheHandlerStartsIsNotWaitedFor()
    {
        runner.Director.On("Fade", (string who) => runner.StartCoroutine(FadeSlowly(who)));
        runner.Play("game.fade");
        Equal("fading Gate / Faded.", Frames(1));
    }

    public void TestACoroutineThatThrowsIsReportedAndTheStoryGoesOn()
    {
        runner.Director.On<string>("Fade", FadeBadly);
        runner.Play("game.fade");
        Equal("Faded.", Frames(9));
        OneError("the handler of `Fade` threw System.DivideByZeroException");
    }

    public void TestAnAsyncLambdaIsWaitedFor()
    {
        runner.Director.On("Fade", async (string who) => { await faded.Task; });
        WaitsUntil(() => faded.SetException(new InvalidOperationException("no screen")));
        OneError("the handler of `Fade` threw System.InvalidOperationException: no screen");
    }

    public void TestATaskIsWaitedFor()
    {
        runner.Director.On<string>("Fade", FadeAsync);
        WaitsUntil(faded.SetCanceled);
        Equal(0, Debug.Errors.Count);
    }

    public void TestAnAsyncVoidMethodIsWaitedFor()
    {
        runner.Director.On<string>("Fade", FadeAndForget);
        WaitsUntil(() => faded.SetResult(0));
    }

    public void TestAnAsyncMethodThatAPlainHandlerStartsIsNotWaitedFor()
    {
        runner.Director.On("Fade", (string who) => FadeAndForget(who));
        runner.Play("game.fade");
        Equal("Faded.", Frames(1));
    }

    public void TestAnAwaitableIsWaitedFor()
    {
        var awaitable = new Awaitable();
        runner.Director.OnUntyped("Fade", command => awaitable);
        WaitsUntil(() => awaitable.IsCompleted = true);
    }

    public void TestAHandlerOfADroppedRunHoldsUpNoOther()
    {
        runner.Director.On<string>("Fade", FadeAsync);
        runner.Play("game.fade");
        Frames(1);
        runner.Play("game.ask");
        Equal("Well?", Frames(1));
    }

    public void TestAHandlerThatOnlyThrowsStillCompiles()
    {
        runner.Director.On("Fade", (string who) => { throw new NotSupportedException("later"); });
        runner.Play("game.fade");
        Refused<NotSupportedException>("later", () => Frames(1));
        Equal("Faded.", Frames(1));
    }

    public void TestAFunctionThatThrowsEndsTheRunOnce()
    {
        int calls = 0;
        runner.Director.OnUntyped("Give", command => { });
        runner.Director.OnUntyped("Fade", command => { });
        runner.Player.Provide("price", (string item, Mood mood) => calls++ / (calls - calls));
        runner.Play("game.shop");
        Equal("end", Frames(9));
        Equal(1, calls);
        OneError("in `game.shop`: the game's function `price` threw System.DivideByZeroException");
        Equal(true, runner.Player.Save().Contains("\"stack\": []"));
    }

    public void TestAMisspeltAnimatorIsReportedOnce()
    {
        runner.animators.Add(new DialogueRunner.DrivingAnimator { name = "Dor", animator = new Animator() });
        runner.Play("game.ask");
        Equal("Well?", Frames(9));
        OneError("the story has no animator named `Dor`");
    }

    public void TestADoubleClickOnAnOptionTakesItOnce()
    {
        runner.Play("game.ask");
        Frames(1);
        runner.Choose(0);
        Equal("", Frames(1));
        runner.Continue();
        Frames(1);
        Refused<ArgumentOutOfRangeException>("option 2", () => runner.Choose(2));
        runner.Choose(0);
        runner.Choose(0);
        Equal("* Surely", Frames(1));
    }

    public void TestStartingARunEndsTheOneUnderWay()
    {
        runner.onStart.AddListener(() => log.Add("start"));
        runner.onEnd.AddListener(() => Equal(false, runner.Player.IsRunning));
        runner.Play("game.ask");
        Refused<ArgumentException>("no graph", () => runner.Play("gone"));
        string save = runner.Director.Save();
        runner.Play("game.beats");
        runner.Director.Load(save);
        runner.Stop();
        string between = runner.Director.Save();
        runner.Director.Load(save);
        runner.Director.Load(between);
        Equal("start end start end start end", string.Join(" ", log));
    }

    public void TestATurnPastTheVerticalDoesNotTumble()
    {
        runner.Play("game.tumble");
        Frames(2);
        Equal(true, gate.rotation == Quaternion.Euler(new Vector3(130, 0, 0)));
        runner.Stop();
        runner.Director.Stage.Finish();
        gate.eulerAngles = new Vector3(0, 30, 0);
        Equal("0|30|0", runner.Director.Stage.Find("Gate").Rotation.ToString());
    }
}
