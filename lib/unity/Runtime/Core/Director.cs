// Runs a Player frame by frame: it hands lines and menus to the game, commands to their handlers or to the stage, and
// waits for each. The story moves only inside Tick, so a handler may call anything here without running it twice.
using System;
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Director
    {
        /// <summary>A loop of commands that never waits goes on in the next frame, and does not freeze the game.</summary>
        const int MostEventsInATick = 10000;

        /// <summary>The conversation, or one bark, and what it is waiting for.</summary>
        sealed class Track
        {
            public readonly HashSet<object> Holds = new HashSet<object>();
            /// <summary>Null for the conversation.</summary>
            public Bark Bark;
            public Stage Stage;
            public StoryEvent WaitingAt;
            public float SecondsShown;
            /// <summary>Goes up whenever its run is dropped, so that an event of the old run is not acted on.</summary>
            public int Resets;
            /// <summary>The run is over, and the game has yet to be told.</summary>
            public bool IsEnding;

            public bool IsFree => WaitingAt == null && Holds.Count == 0 && !Stage.IsBusy;
        }

        readonly Track conversation;
        /// <summary>The one whose event is being handled, which is the one that Hold holds.</summary>
        Track current;

        /// <summary>Without a scenery, the built-in commands that name an actor are each a Problem.</summary>
        public Director(Player player, IScenery scenery = null)
        {
            Player = player;
            current = conversation = new Track { Stage = new Stage(player, scenery) };
            Stage.Problem += Report;
        }

        public Player Player { get; }
        /// <summary>In the handler of a bark's command, that bark's.</summary>
        public Stage Stage => current.Stage;

        /// <summary>The Line or Menu that waits for the player; otherwise null.</summary>
        public StoryEvent Waiting => conversation.WaitingAt;
        /// <summary>The line that was shown last, until an option is chosen, lines are skipped or the run ends.</summary>
        public Line LastLine { get; private set; }
        /// <summary>Whether the story waits for nothing, and so goes on in the next Tick.</summary>
        public bool IsAboutToMove => Player.IsRunning && conversation.IsFree;
        /// <summary>A handler that takes time should finish at once while this is true.</summary>
        public bool IsSkipping => Player.IsSkipping && current == conversation;

        public event Action RunStarted;
        /// <summary>Call Continue once it has been read.</summary>
        public event Action<Line> LineShown;
        /// <summary>Call Choose.</summary>
        public event Action<Menu> MenuShown;
        /// <summary>The run is over: at its end, by a fault, by Stop, or because another starts.</summary>
        public event Action RunEnded;
        /// <summary>A fault, a command with no handler, a missing actor or model, or a function, coroutine or task that threw.</summary>
        public event Action<string> Problem;

        /// <summary>Ends any run under way and begins one, under a key if there is one. It moves from the next Tick on.</summary>
        public void Start(string link, string key = null, IEnumerable<Setting> settings = null) => Start(link, key, settings, Arguments.None);

        /// <summary>The same for a node with parameters.</summary>
        public void Start(string link, string key, IEnumerable<Setting> settings, Value[] arguments) => Begin(Player.PrepareStart(link, key, settings, arguments));

        public void StartWith(string link, params Value[] arguments) => Start(link, null, null, arguments);

        public void Start(Link link) => Begin(Player.PrepareStart(link, Arguments.None));

        void Begin(Action start)
        {
            Stop();
            start();
            Reset(conversation);
            RunStarted?.Invoke();
        }

        public void Stop()
        {
            if (!Player.IsRunning && !conversation.IsEnding) { return; }
            Player.Stop();
            Finish(conversation);
        }

        /// <summary>Goes on after a line. At any other time it does nothing, so a double click skips no menu.</summary>
        public void Continue()
        {
            if (Waiting is Line) { conversation.WaitingAt = null; }
        }

        /// <summary>Takes an open option, from 0. When no menu waits it does nothing, so a double click is harmless.</summary>
        public void Choose(int index)
        {
            if (!Player.IsAtOpenMenu) { return; }
            Player.Choose(index);
            conversation.WaitingAt = LastLine = null;
        }

        /// <summary>Goes on to the next menu or the end of the run: no line is shown, and the stage takes no time.</summary>
        public void Skip()
        {
            Player.Skip();
            Hurry();
        }

        /// <summary>The same, but only to the end of the innermost `Play` under way, if that comes sooner.</summary>
        public void SkipPlay()
        {
            Player.SkipPlay();
            Hurry();
        }

        void Hurry()
        {
            if (!Player.IsSkipping) { return; }
            conversation.WaitingAt = LastLine = null;
            conversation.Stage.Finish();
        }

        /// <summary>Switches language, and gives each line or menu that is waiting again, in it. See Player.SetLocale.</summary>
        public bool SetLocale(string name)
        {
            string before = Player.Locale;
            bool isFound = Player.SetLocale(name);
            if (Player.Locale == before) { return isFound; }
            LastLine = Player.Translate(LastLine);
            foreach (Track track in new List<Track>(barks) { conversation })
            {
                if (track.WaitingAt != null) { Dispatch(track, Player.Translate(track.WaitingAt)); }
            }
            return isFound;
        }

        public void Tick(float seconds)
        {
            conversation.Stage.Tick(seconds);
            PollHandlers();
            MoveOn(conversation);
            TickBarks(seconds);
        }

        bool IsRunning(Track track) => track.Bark != null ? track.Bark.IsRunning : Player.IsRunning;

        void MoveOn(Track track)
        {
            for (int count = 0; count < MostEventsInATick && IsRunning(track) && track.IsFree; count++)
            {
                int resets = track.Resets;
                StoryEvent happened = track.Bark != null ? Player.NextQuietly(track.Bark, catchesAll: true) : Player.NextQuietly(catchesAll: true);
                if (happened is Faulted fault) { Report($"in `{fault.Place}`: {fault.Message}"); }
                // The listeners of variables hear first. They may save, answer this event, or start another run.
                bool waits = happened is Line || (happened as Menu)?.Options.Count > 0;
                track.WaitingAt = waits ? happened : null;
                track.IsEnding = !IsRunning(track);
                try
                {
                    Player.AnnounceChanges();
                }
                finally
                {
                    if (track.Resets == resets && waits == (track.WaitingAt != null)) { Dispatch(track, happened); }
                }
            }
        }

        void Dispatch(Track track, StoryEvent happened)
        {
            if (happened is Command)
            {
                Perform(track, (Command)happened);
                if (track == conversation) { Hurry(); }
            }
            else if (happened is Line)
            {
                track.WaitingAt = happened;
                track.SecondsShown = 0;
                if (track.Bark != null) { BarkShown?.Invoke(track.Bark, (Line)happened); }
                else
                {
                    LastLine = (Line)happened;
                    LineShown?.Invoke(LastLine);
                }
            }
            else if (happened is Menu)
            {
                if (((Menu)happened).Options.Count == 0) { return; } // Yarn's, with nothing to choose.
                track.WaitingAt = happened;
                MenuShown?.Invoke((Menu)happened);
            }
            else
            {
                Finish(track);
            }
        }

        void Report(string problem) => Problem?.Invoke(problem);

        void Finish(Track track)
        {
            Reset(track);
            if (track == conversation) { RunEnded?.Invoke(); }
            else if (barks.Remove(track)) { BarkEnded?.Invoke(track.Bark); }
        }

        void Reset(Track track)
        {
            if (track == conversation) { LastLine = null; }
            track.Resets++;
            track.IsEnding = false;
            track.WaitingAt = null;
            track.Holds.Clear();
            track.Stage.Clear();
        }
    }
}
