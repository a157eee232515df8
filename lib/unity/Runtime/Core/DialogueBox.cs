// What a dialogue box shows, and what a click on it does. It knows no engine: a view draws it when Changed is raised.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Plotc
{
    /// <summary>Which of the options that cannot be taken are shown, greyed.</summary>
    public enum LockedOptions { TaggedLocked, All, None }

    /// <summary>One row of a menu.</summary>
    public sealed class MenuRow
    {
        public Line Line { get; internal set; }
        public bool IsOpen => Index >= 0;
        /// <summary>Among the open options, or -1.</summary>
        internal int Index { get; set; }
    }

    public sealed class DialogueBox
    {
        /// <summary>The second half of a double click must not choose from, or skip, what the first half has brought up.</summary>
        const float DoubleClickSeconds = 0.25f;

        readonly Director director;
        StoryEvent shown;
        float secondsShown, lettersShown, secondsSinceSkip = float.PositiveInfinity;
        int letters;

        public DialogueBox(Director director)
        {
            this.director = director;
        }

        /// <summary>0 shows each line whole.</summary>
        public float LettersPerSecond { get; set; } = 40;
        public LockedOptions Locked { get; set; }

        /// <summary>The line on screen, which stays beside the menu that follows it; or null.</summary>
        public Line Line { get; private set; }
        /// <summary>In script order. Empty unless a menu waits.</summary>
        public IReadOnlyList<MenuRow> Rows { get; private set; } = Array.Empty<MenuRow>();
        /// <summary>How much of the line has been typed, from 0 to 1.</summary>
        public float Typed => LettersPerSecond > 0 && lettersShown < letters ? (float)Math.Floor(lettersShown) / letters : 1;
        public bool CanSkip => director.Player.IsRunning && !director.Player.IsAtOpenMenu && !director.Player.IsSkipping;

        /// <summary>Line or Rows has changed.</summary>
        public event Action Changed;

        /// <summary>Call it in each frame, after the director's Tick.</summary>
        public void Tick(float seconds)
        {
            secondsShown += seconds;
            secondsSinceSkip += seconds;
            lettersShown += seconds * LettersPerSecond;
            // Between a click and the director's next Tick nothing is waiting, and the box would flicker.
            if (director.Waiting != shown && (director.Waiting != null || !director.IsAboutToMove)) { Show(director.Waiting); }
        }

        /// <summary>A click on the box: types the rest of the line or, if it is whole, goes on.</summary>
        public void Advance()
        {
            if (Typed < 1) { lettersShown = letters; }
            else if (director.Waiting == shown) { director.Continue(); }
        }

        /// <summary>A click on the button that skips. See Director.SkipPlay.</summary>
        public void Skip()
        {
            if (secondsSinceSkip <= DoubleClickSeconds) { return; }
            secondsSinceSkip = 0;
            director.SkipPlay();
        }

        /// <summary>A click on one of Rows.</summary>
        public void Choose(int row)
        {
            if (director.Waiting == shown && secondsShown >= DoubleClickSeconds && row < Rows.Count && Rows[row].IsOpen) { director.Choose(Rows[row].Index); }
        }

        bool ShowsLocked(Line option) => !option.Spent && (Locked == LockedOptions.All || (Locked == LockedOptions.TaggedLocked && option.Tags.Contains("locked")));

        void Show(StoryEvent waiting)
        {
            var menu = waiting as Menu;
            shown = waiting;
            Line = menu != null ? director.LastLine : (Line)waiting;
            Rows = menu == null ? Array.Empty<MenuRow>() : menu.Options.Select((option, index) => new MenuRow { Line = option, Index = index })
                .Concat(menu.Locked.Where(ShowsLocked).Select(option => new MenuRow { Line = option, Index = -1 }))
                .OrderBy(row => row.Line.Position).ToArray();
            letters = waiting is Line ? new StringInfo(Line.Text).LengthInTextElements : 0;
            secondsShown = lettersShown = 0;
            Changed?.Invoke();
        }
    }
}
