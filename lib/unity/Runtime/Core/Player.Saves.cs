using System;
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Player
    {
        /// <summary>The whole playthrough as JSON. Throws InvalidOperationException if Next is under way, or was left by an exception.</summary>
        public string Save() => WriteSave(null, null);

        /// <summary>The same, but if the last event was a line, Next gives that line again after loading.</summary>
        public string SaveOnLine() => WriteSave(run.BeforeLine, null);

        /// <summary>
        /// Replaces the playthrough with a save, which an earlier bundle may have made. Next then gives the event after
        /// the saved one, or the saved menu again. Throws SaveException, and then changes nothing.
        /// </summary>
        public Loaded Load(string json)
        {
            Loaded loaded = LoadQuietly(json);
            AnnounceChanges();
            return loaded;
        }

        /// <summary>As Load, but the caller must call AnnounceChanges.</summary>
        internal Loaded LoadQuietly(string json)
        {
            Loaded loaded = ReadSave(json ?? throw new ArgumentNullException(nameof(json)), state);
            NoteAllAssigned();
            return loaded;
        }

        /// <summary>
        /// Moves the playthrough to a later bundle, through a save, and keeps the game's functions, its listeners and its
        /// locale. Each function that no longer fits is added to `misfits`. The caller must call AnnounceChanges.
        /// </summary>
        internal Loaded Reload(Bundle later, bool isOnLine, List<string> misfits)
        {
            string save = WriteSave(isOnLine ? run.BeforeLine : null, Rewordings.Between(Bundle, later)), shownIn = Locale;
            State before = state, fresh = State.Initial(later);
            List<Actor> cast = Cast;
            fresh.WordFirstValues();
            fresh.Saliency = before.Saliency;
            Loaded loaded = ReadSave(save, fresh);
            state.Luck = before.Luck;
            if (IsRunning) { run.Cast = cast; } // The stage knows its bodies by these.
            Bundle = later;
            SetLocale(shownIn);
            game.Functions = new Func<Value[], Value>[later.Functions.Count];
            provisions.Repeat(misfits);
            WatchAnew(before);
            return loaded;
        }

        string WriteSave(BeforeLine line, Dictionary<string, string> newIds)
        {
            if (!run.IsBetweenEvents) { throw new InvalidOperationException("the story is in the middle of a step; save between two events"); }
            bool isOnLine = line != null && line.IsShowing;
            return new SaveWriter(state, isOnLine ? line : null, newIds).Write(Cast, isOnLine ? line.Dice : state.IsBeforeLast ? run.DiceBeforeMenu : game.Dice);
        }

        Loaded ReadSave(string json, State current)
        {
            var reader = new SaveReader(current);
            Loaded loaded = reader.Read(json);
            state = reader.State;
            interpreter = null;
            run = new Run { Cast = reader.Actors, DiceBeforeMenu = reader.Dice };
            game.Dice = reader.Dice;
            return loaded;
        }

        void NoteLine(int step, List<Turn> turns)
        {
            BeforeLine before = run.BeforeLine;
            before.IsShowing = true;
            before.WasSeen = state.Seen.Contains(step);
            before.Positions.Clear();
            foreach (Turn turn in turns)
            {
                long key = State.Pair(turn.Instance, turn.Form);
                Position position;
                before.Positions[key] = state.Positions.TryGetValue(key, out position) ? position.Copy() : null;
            }
        }
    }
}
