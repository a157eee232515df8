using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Director
    {
        /// <summary>A save that comes back to what is on screen: a line that was showing is shown again.</summary>
        public string Save() => Waiting is Line ? Player.SaveOnLine() : Player.Save();

        /// <summary>
        /// Loads a save, sets the stage and ends the barks. See Player.Load. RunStarted or RunEnded is raised only if it
        /// changes whether a run is under way.
        /// </summary>
        public Loaded Load(string json)
        {
            bool wasRunning = Player.IsRunning || conversation.IsEnding;
            Loaded loaded = Player.LoadQuietly(json);
            Reset(conversation);
            conversation.Stage.Restore();
            AnnounceLoad(wasRunning);
            return loaded;
        }

        /// <summary>
        /// Goes on in a later bundle of the same story, through a save. Handlers, functions, listeners and the stage stay,
        /// and the line or menu on screen is shown again in the next Tick. If the place is gone, its node starts again.
        /// </summary>
        public Loaded Reload(Bundle later)
        {
            bool wasRunning = Player.IsRunning || conversation.IsEnding;
            var misfits = new List<string>();
            Loaded loaded = Player.Reload(later, Waiting is Line, misfits);
            handlers.Clear();
            wordHandlers.Clear();
            registrations.Repeat(misfits);
            conversation.WaitingAt = LastLine = null;
            conversation.Resets++;
            if (!Player.IsRunning) { Reset(conversation); }
            if (loaded.Restart != null) { Player.Start(loaded.Restart.Value); }
            misfits.ForEach(misfit => Report("the game no longer fits the story: " + misfit));
            AnnounceLoad(wasRunning);
            return loaded;
        }

        void AnnounceLoad(bool wasRunning)
        {
            bool isRunning = Player.IsRunning;
            StopBarks();
            Player.AnnounceChanges();
            if (isRunning != wasRunning) { (isRunning ? RunStarted : RunEnded)?.Invoke(); }
        }
    }
}
