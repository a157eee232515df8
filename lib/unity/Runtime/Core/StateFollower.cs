using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>A state or a state machine of an animator's layer. A running game is only told hashes, so it keeps these.</summary>
    [Serializable]
    public sealed class KnownState
    {
        public string path;
        public int hash;
        /// <summary>The hash of the machine that it is in; 0 for the layer's own.</summary>
        public int parent;
    }

    /// <summary>Tells which of some listed states and machines an animator is in: the nearest listed ancestor, as for `drive`.</summary>
    public sealed class StateFollower
    {
        readonly Dictionary<int, int> rows = new Dictionary<int, int>();

        /// <summary>`known` has each machine before the states in it.</summary>
        public StateFollower(IReadOnlyList<int> listed, IEnumerable<KnownState> known)
        {
            for (int row = listed.Count - 1; row >= 0; row--)
            {
                if (listed[row] != 0) { rows[listed[row]] = row; }
            }
            foreach (KnownState state in known)
            {
                if (!rows.ContainsKey(state.hash)) { rows[state.hash] = RowOf(state.parent); }
            }
        }

        /// <summary>A position in the list, or -1 if neither the state nor a machine around it is there.</summary>
        public int RowOf(int hash) => rows.TryGetValue(hash, out int row) ? row : -1;
    }
}
