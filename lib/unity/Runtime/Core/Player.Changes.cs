// Tells the game which variables have changed. It waits until a step is over, so that the game may save or set others.
using System;
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Player
    {
        Action<string, Value> listeners;
        /// <summary>The variables as the listeners know them. Null while nobody listens.</summary>
        Value?[] known;
        /// <summary>The complements of the ids that may have changed, sorted, so that the first variable comes last.</summary>
        readonly List<int> assigned = new List<int>();

        /// <summary>
        /// Raised at the end of Next, Set, ReportState and Load, for each `var`, `extern` and `drive` that differs from
        /// before, in the order of their declarations.
        /// </summary>
        public event Action<string, Value> VariableChanged
        {
            add
            {
                known = known ?? state.Variables.ConvertAll(each => (Value?)each).ToArray();
                assigned.Capacity = Math.Max(assigned.Capacity, known.Length);
                listeners += value;
            }
            remove { listeners -= value; }
        }

        internal void AnnounceChanges()
        {
            while (run.IsBetweenEvents && assigned.Count > 0)
            {
                int id = ~assigned[assigned.Count - 1];
                assigned.RemoveAt(assigned.Count - 1);
                if (IsKnown(id)) { continue; }
                known[id] = state.Variables[id];
                listeners?.Invoke(Bundle.Variables[id].Name, state.Variables[id].In(-1));
            }
        }

        /// <summary>One of Yarn's numbers may be NaN, which equals nothing.</summary>
        static bool IsNaN(Value value) => value.Kind == Kind.Float && float.IsNaN(value.AsFloat);

        bool IsKnown(int id) => known[id] != null && (known[id].Value.IsSameAs(state.Variables[id]) || (IsNaN(known[id].Value) && IsNaN(state.Variables[id])));

        void NoteAssigned(int id)
        {
            int place = known == null || IsKnown(id) ? 0 : assigned.BinarySearch(~id);
            if (place < 0) { assigned.Insert(~place, ~id); }
        }

        void NoteAllAssigned()
        {
            for (int id = state.Variables.Count - 1; id >= 0; id--) { NoteAssigned(id); }
        }

        static bool IsStored(Variable variable) => variable.Graph == -1 && variable.Storage != Storage.Let;

        /// <summary>Under another bundle, ids and cases have other numbers, so values are compared as they print.</summary>
        void WatchAnew(State before)
        {
            if (known == null) { return; }
            var printed = new Dictionary<string, string>();
            for (int id = 0; id < known.Length; id++)
            {
                Variable variable = before.Bundle.Variables[id];
                if (IsStored(variable) && known[id] != null) { printed[variable.Name] = before.Bundle.Spell(known[id].Value); }
            }
            known = new Value?[state.Variables.Count];
            for (int id = 0; id < known.Length; id++)
            {
                string old;
                bool isSame = !IsStored(Bundle.Variables[id]) || (printed.TryGetValue(Bundle.Variables[id].Name, out old) && old == Bundle.Spell(state.Variables[id]));
                known[id] = isSame ? state.Variables[id] : (Value?)null;
            }
            assigned.Clear();
            NoteAllAssigned();
        }
    }
}
