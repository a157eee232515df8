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

        readonly HashSet<object> holds = new HashSet<object>();
        StoryEvent waitingAt;

        public Director(Player player, IScenery scenery = null)
        {
            Player = player;
            Stage = new Stage(player, scenery);
            Stage.Problem += message => Problem?.Invoke(message);
        }

        public Player Player { get; }
        public Stage Stage { get; }

        /// <summary>Call Continue once it has been read.</summary>
        public event Action<Line> LineShown;
        /// <summary>Call Choose.</summary>
        public event Action<Menu> MenuShown;
        /// <summary>The run is over: at its end, by a fault, or by Stop.</summary>
        public event Action RunEnded;
        /// <summary>A fault, a command with no handler, or a missing actor or model.</summary>
        public event Action<string> Problem;

        /// <summary>Begins a run, under a key if there is one. It moves from the next Tick on.</summary>
        public void Start(string link, string key = null, IEnumerable<Setting> settings = null) => Start(link, key, settings, Arguments.None);

        /// <summary>The same for a node with parameters.</summary>
        public void Start(string link, string key, IEnumerable<Setting> settings, Value[] arguments)
        {
            if (key == null && settings == null) { Player.StartWith(link, arguments); } else { Player.Start(link, key, settings, arguments); }
            Reset();
        }

        public void StartWith(string link, params Value[] arguments) => Start(link, null, null, arguments);

        public void Start(Link link)
        {
            Player.Start(link);
            Reset();
        }

        public void Stop()
        {
            if (!Player.IsRunning) { return; }
            Player.Stop();
            Finish();
        }

        /// <summary>Goes on after a line. At any other time it does nothing, so a double click skips no menu.</summary>
        public void Continue()
        {
            if (waitingAt is Line) { waitingAt = null; }
        }

        public void Choose(int index)
        {
            Player.Choose(index);
            waitingAt = null;
        }

        /// <summary>Switches language, and gives the line or menu that is waiting again, in it. See Player.SetLocale.</summary>
        public bool SetLocale(string name)
        {
            string before = Player.Locale;
            bool isFound = Player.SetLocale(name);
            if (waitingAt != null && Player.Locale != before) { Dispatch(Player.Translate(waitingAt)); }
            return isFound;
        }

        /// <summary>For a command that takes time: the story waits until the action that this gives is called.</summary>
        public Action Hold()
        {
            var hold = new object();
            holds.Add(hold);
            return () => holds.Remove(hold);
        }

        /// <summary>Loads a save and sets the stage. See Player.Load.</summary>
        public Loaded Load(string json)
        {
            Loaded loaded = Player.Load(json);
            Reset();
            Stage.Restore();
            return loaded;
        }

        public void Tick(float seconds)
        {
            Stage.Tick(seconds);
            for (int count = 0; count < MostEventsInATick && Player.IsRunning && waitingAt == null && holds.Count == 0 && !Stage.IsBusy; count++)
            {
                Dispatch(Player.Next());
            }
        }

        void Dispatch(StoryEvent happened)
        {
            if (happened is Command)
            {
                Perform((Command)happened);
            }
            else if (happened is Line)
            {
                waitingAt = happened;
                LineShown?.Invoke((Line)happened);
            }
            else if (happened is Menu)
            {
                if (((Menu)happened).Options.Count == 0) { return; } // Yarn's, with nothing to choose.
                waitingAt = happened;
                MenuShown?.Invoke((Menu)happened);
            }
            else
            {
                var fault = happened as Faulted;
                if (fault != null) { Problem?.Invoke($"in `{fault.Place}`: {fault.Message}"); }
                Finish();
            }
        }

        void Finish()
        {
            Reset();
            RunEnded?.Invoke();
        }

        void Reset()
        {
            waitingAt = null;
            holds.Clear();
            Stage.Clear();
        }
    }
}
