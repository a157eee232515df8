// Which part varying text shows, and which choice a group with an Order picks. docs/runtime.md gives the rules.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Plotc
{
    /// <summary>How far a Form has got.</summary>
    internal sealed class Position
    {
        /// <summary>The parts, from 1, that a shuffle has shown in this round; of any other form, just the last that was shown.</summary>
        public readonly List<int> Shown = new List<int>();
        /// <summary>That a shuffle has finished.</summary>
        public int Rounds;

        public Position Copy()
        {
            var copy = new Position { Rounds = Rounds };
            copy.Shown.AddRange(Shown);
            return copy;
        }
    }

    /// <summary>A part that a Form has put into some words. It counts as shown once the player has had those words.</summary>
    internal sealed class Turn
    {
        public int Instance, Form, Part;
        /// <summary>Which of its code's values it went into.</summary>
        public int Value;
    }

    internal static class Variety
    {
        const int NotPicked = 0, PickedThisRound = 1, PickedLast = 2;

        static readonly Position Unmoved = new Position();

        /// <summary>What a save keeps a form's position under.</summary>
        public static string KeyOf(string id, Form form) => form.Number == 0 ? id : id + "/" + form.Number.ToString(CultureInfo.InvariantCulture);

        /// <summary>The same for as long as the form stands still, and unrelated to what any other form, instance or key gets.</summary>
        static ulong ShuffleSeed(State state, int instance, Form form, Position position)
        {
            Bundle bundle = state.Bundle;
            byte[] name = Encoding.UTF8.GetBytes(
                KeyOf(bundle.SpellId(form.Id), form) + "\n" + bundle.Instances[state.BaseOf(instance)].Name + "\n" + state.KeyedAt(instance)?.Key);
            ulong moves = (ulong)position.Rounds * Form.MostParts + (ulong)position.Shown.Count;
            return unchecked(SplitMix64.Mix(state.Luck.Value ^ Crc32.Of(name, 0, name.Length, 0)) + moves * SplitMix64.Increment);
        }

        /// <summary>From 1. It moves nothing.</summary>
        public static int CurrentPart(State state, int instance, int id)
        {
            if (instance == -1) { throw new FaultException("text varies where a constant is needed"); }
            Form form = state.Bundle.Forms[id];
            Position position;
            if (!state.Positions.TryGetValue(State.Pair(instance, id), out position)) { position = Unmoved; }
            int last = position.Shown.LastOrDefault();
            if (form.Order != Order.Shuffle || form.Parts == 1) { return last < form.Parts ? last + 1 : form.Order == Order.Sequence ? form.Parts : 1; }
            List<int> left = Enumerable.Range(1, form.Parts).Except(position.Shown).ToList();
            if (left.Count == 0) { left.AddRange(Enumerable.Range(1, form.Parts).Where(part => part != last)); }
            if (state.Luck == null) { return left[0]; }
            ulong seed = ShuffleSeed(state, instance, form, position);
            return left[SplitMix64.Between(ref seed, 0, left.Count - 1)];
        }

        /// <summary>Drops the turns that went into those of the values that the pattern does not show. The first of them is numbered `first`.</summary>
        public static void KeepShownTurns(Bundle bundle, string pattern, Value[] values, int first, List<Turn> turns)
        {
            if (turns.Count == 0) { return; }
            bool[] used = Pattern.FindUsed(bundle, pattern, values);
            turns.RemoveAll(turn => turn.Value >= first && turn.Value - first < used.Length && !used[turn.Value - first]);
        }

        public static void TakeTurns(State state, List<Turn> turns)
        {
            if (turns.Count == 0) { return; }
            var taken = new HashSet<long>(); // A line can show one `let` twice, and that is one turn.
            foreach (Turn turn in turns)
            {
                long key = State.Pair(turn.Instance, turn.Form);
                if (!taken.Add(key)) { continue; }
                Position position;
                if (!state.Positions.TryGetValue(key, out position)) { state.Positions[key] = position = new Position(); }
                bool isShuffle = state.Bundle.Forms[turn.Form].Order == Order.Shuffle, endsRound = position.Shown.Contains(turn.Part);
                if (isShuffle && endsRound) { position.Rounds = position.Rounds < int.MaxValue ? position.Rounds + 1 : 0; }
                if (!isShuffle || endsRound) { position.Shown.Clear(); }
                position.Shown.Add(turn.Part);
            }
        }

        static int PickOf(State state, int instance, int choice) => Math.Min(state.PicksOf(instance, choice), PickedLast);

        /// <summary>Those of the group's members that are in this state, in order.</summary>
        static IEnumerable<int> Members(State state, int instance, Step group, int pick)
        {
            for (int id = group.Next; id != -1; id = state.Bundle.Steps[id].Other)
            {
                if (PickOf(state, instance, id) == pick) { yield return id; }
            }
        }

        static void ChangePicks(State state, int instance, Step group, int from, int to)
        {
            foreach (int id in Members(state, instance, group, from))
            {
                if (to == NotPicked) { state.Picks.Remove(State.Pair(instance, id)); } else { state.Picks[State.Pair(instance, id)] = to; }
            }
        }

        /// <summary>Leaves those of the open choices that may come next. One of them is then drawn.</summary>
        public static void KeepNextInOrder(State state, int instance, Step group, List<Offer> open)
        {
            if (group.Order == Order.Shuffle)
            {
                Predicate<Offer> isPicked = offer => PickOf(state, instance, offer.Step) != NotPicked;
                if (open.TrueForAll(isPicked))
                {
                    ChangePicks(state, instance, group, PickedThisRound, NotPicked);
                    if (!open.TrueForAll(isPicked)) { open.RemoveAll(isPicked); }
                    ChangePicks(state, instance, group, PickedLast, NotPicked); // The last pick belongs to the round that is over.
                }
                open.RemoveAll(isPicked);
            }
            else if (group.Order != Order.Random)
            {
                int last = Members(state, instance, group, PickedLast).DefaultIfEmpty(-1).Last();
                Offer next = open.Find(offer => offer.Step > last) ?? open[group.Order == Order.Cycle ? 0 : open.Count - 1];
                open.RemoveAll(offer => offer != next);
            }
        }

        public static void NotePick(State state, int instance, Step group, int choice)
        {
            if (group.Order == Order.Random) { return; }
            ChangePicks(state, instance, group, PickedLast, group.Order == Order.Shuffle ? PickedThisRound : NotPicked);
            state.Picks[State.Pair(instance, choice)] = PickedLast;
        }
    }
}
