// What a Player keeps about one run, beside the State.
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>A run beside the conversation, on the same variables, visits and dice. No save holds it.</summary>
    public sealed class Bark
    {
        internal Run Run = new Run();
        // These trade places with the State's own while the bark moves.
        internal List<Frame> Stack = new List<Frame>();
        internal List<Offer> Offered = new List<Offer>();
        internal int Last = -1;
        internal bool HasShownLockedMenu;
        /// <summary>Each load makes a new State, and so ends the barks of the old one.</summary>
        internal State Playthrough;

        internal Bark() { }

        /// <summary>As it was given to StartBark.</summary>
        public string Link { get; internal set; }
        /// <summary>Null if it runs under none.</summary>
        public string Key { get; internal set; }
        public bool IsRunning => Stack.Count > 0;

        /// <summary>Drops it. It counts no visit.</summary>
        public void Stop() => Stack.Clear();
    }

    internal sealed class Run
    {
        public List<Actor> Cast = new List<Actor>();
        /// <summary>Saved at a menu, so that reopening it draws the same numbers.</summary>
        public ulong DiceBeforeMenu;
        public bool IsBetweenEvents = true;
        public readonly BeforeLine BeforeLine = new BeforeLine();
        /// <summary>Null unless lines are being passed over.</summary>
        public Skipping Skipping;
    }

    /// <summary>What a line changed by being given, so that a save can stand before it.</summary>
    internal sealed class BeforeLine
    {
        public bool IsShowing, WasSeen;
        public ulong Dice;
        /// <summary>By State.Pair. Null for a form that had not begun.</summary>
        public readonly Dictionary<long, Position> Positions = new Dictionary<long, Position>();
    }

    internal sealed class Skipping
    {
        /// <summary>A story may repeat its lines for ever.</summary>
        public int EventsLeft = 10000;
        /// <summary>It ends when no more than these frames are left, or the last of them has moved on.</summary>
        public int Callers;
        public int CallerInstance, CallerStep;
    }
}
