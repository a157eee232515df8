// The Dialogue View, used as a player would: by reading what is visible, and pressing buttons.
using System.Linq;
using Plotc;
using Plotc.Unity;
using TMPro;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

public sealed partial class GameTests
{
    DialogueView view;

    void AddView(float lettersPerSecond)
    {
        view = runner.gameObject.AddComponent<DialogueView>();
        view.lettersPerSecond = lettersPerSecond;
    }

    /// <summary>Runs frames, and gives what can then be read, with what is greyed in brackets.</summary>
    string Screen(int frames)
    {
        Frames(frames);
        return string.Join(" / ", runner.gameObject.Below(false).OfType<Graphic>().Where(label => label.Visible.Length > 0)
            .Select(label => label.color.a < 1 ? $"({label.Visible})" : label.Visible));
    }

    void Press(string label) => runner.gameObject.Below(false).OfType<Graphic>().First(each => each.Visible == label).transform.parent.GetComponent<Button>().Press();

    static void PressSelected() => EventSystem.current.currentSelectedGameObject.transform.GetComponent<Button>().Press();

    public void TestTheViewTypesLinesAndOffersOptions()
    {
        AddView(8);
        runner.playOnStart = "game.ask";
        Equal("We / >>", Screen(2));
        PressSelected();
        Equal("Well? / >>", Screen(1));
        PressSelected();
        PressSelected();
        Equal("Well? / Yes / (At night) / No", Screen(2));
        Press("At night");
        Press("Yes");
        Press("Yes");
        Equal("Surely", Screen(1));
        PressSelected();
        Equal("Surely", Screen(1));
        PressSelected();
        Equal("Good. / >>", Screen(4));
        PressSelected();
        Equal("", Screen(1));
        Equal(0, Debug.Errors.Count);
    }

    public void TestTheViewShowsTheLockedOptionsThatItIsToldTo()
    {
        AddView(0);
        foreach (LockedOptions locked in new[] { LockedOptions.All, LockedOptions.None })
        {
            view.lockedOptions = locked;
            runner.Play("game.ask");
            Frames(1);
            Press(">>");
            Equal(locked == LockedOptions.All ? "Yes / (At night) / (In secret) / No" : "Yes / No", Screen(2));
        }
        Press("No");
        Equal("end", Frames(1));
    }

    public void TestADoubleClickSkipsOnlyTheCutscene()
    {
        AddView(0);
        runner.Play("game.show");
        Equal(">>", Screen(1));
        Press(">>");
        Equal("Afterwards. / >>", Screen(1));
        Press(">>");
        Equal("Afterwards. / >>", Screen(1));
    }

    public void TestTheViewFollowsTheLanguageAndShowsBarks()
    {
        AddView(0);
        runner.Play("game.ask");
        runner.PlayBark("game.mutter");
        Equal("Well? / >> / Hm.", Screen(1));
        PressSelected();
        Frames(1);
        runner.SetLocale("pseudo");
        Equal(5, Screen(1).Count(letter => letter == '⟦'));
    }

    public void TestTheViewPlaysALinesClip()
    {
        AddView(0);
        view.voicePattern = "Voice/{locale}/{speaker}/{id}";
        runner.locale = "pseudo";
        runner.onLine.AddListener(line => Resources.ByPath["Voice/en/Narrator/" + line.Id] = new AudioClip { name = "well" });
        runner.Play("game.ask");
        Frames(1);
        Equal("well", view.voice.Sounding.Single());
        PressSelected();
        Frames(1);
        Equal(0, view.voice.Sounding.Count);
    }

    public void TestARecordingIsNamedByItsWordingAndThenItsId()
    {
        runner.Play("game.ask");
        Frames(1);
        Line line = runner.Director.LastLine;
        Equal($"{line.Id}-{Animator.StringToHash("Well?"):x8} {line.Id}", string.Join(" ", Recordings.PathsOf(runner.Player.Bundle, line, "{id}")));
    }

    public void TestTheViewUsesTheGamesOwnParts()
    {
        AddView(8);
        view.parts.text = runner.gameObject.AddComponent<TMP_Text>();
        view.parts.option = new GameObject("Option").AddComponent<Button>();
        view.parts.option.transform.SetParent(runner.transform, false);
        view.parts.option.gameObject.AddComponent<TMP_Text>();
        runner.Play("game.ask");
        Equal("Well", Screen(3));
        runner.Continue();
        Equal("Well? / Yes / (At night) / No", Screen(1));
    }

    public void TestTheViewSaysWhatItLacks()
    {
        AddView(0);
        view.parts.text = runner.gameObject.AddComponent<TMP_Text>();
        runner.Play("game.ask");
        Frames(3);
        OneError("the Dialogue View of `Dialogue` needs both");
    }
}
