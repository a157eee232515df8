using System;
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Director
    {
        readonly List<Track> barks = new List<Track>();
        /// <summary>A copy for one Tick, since listeners may start and stop barks. It is kept so that a frame allocates nothing.</summary>
        readonly List<Track> ticking = new List<Track>();

        /// <summary>How long each line of a bark stays. With infinity, it stays until Continue(bark).</summary>
        public float BarkSeconds { get; set; } = 3;

        /// <summary>The line of the newest bark that is showing one; otherwise null.</summary>
        public Line BarkLine => (Line)barks.FindLast(track => track.WaitingAt != null)?.WaitingAt;

        public event Action<Bark, Line> BarkShown;
        /// <summary>At its end, by a fault, by its Stop, or because a save was loaded.</summary>
        public event Action<Bark> BarkEnded;

        /// <summary>Begins a run beside the conversation, on the same variables. It moves from the next Tick on.</summary>
        public Bark StartBark(string link, string key = null, IEnumerable<Setting> settings = null, params Value[] arguments)
        {
            Bark bark = Player.StartBark(link, key, settings, arguments);
            var stage = new Stage(conversation.Stage, bark);
            stage.Problem += Report;
            barks.Add(new Track { Bark = bark, Stage = stage });
            return bark;
        }

        /// <summary>Goes on after a bark's line before its time is up.</summary>
        public void Continue(Bark bark)
        {
            Track track = barks.Find(each => each.Bark == bark);
            if (track != null) { track.WaitingAt = null; }
        }

        void TickBarks(float seconds)
        {
            ticking.Clear();
            foreach (Track track in barks) { ticking.Add(track); }
            for (int i = 0; i < ticking.Count; i++)
            {
                Track track = ticking[i];
                track.Stage.Tick(seconds);
                track.SecondsShown += seconds;
                if (track.SecondsShown >= BarkSeconds) { track.WaitingAt = null; }
                MoveOn(track);
                if (!track.Bark.IsRunning) { Finish(track); }
            }
        }

        void StopBarks()
        {
            foreach (Track track in barks.ToArray())
            {
                track.Bark.Stop();
                Finish(track);
            }
        }
    }
}
