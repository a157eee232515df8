// `drive` variables. A game reports each layer's state in every frame, so nothing here allocates once the bundle is loaded.
using System.Collections.Generic;

namespace Plotc
{
    internal static class Drives
    {
        public static void WorkOutValues(Bundle bundle)
        {
            State first = null;
            foreach (AnimatorRow animator in bundle.Animators)
            {
                foreach (Drive drive in animator.Drives)
                {
                    first = first ?? State.Initial(bundle);
                    Variable variable = bundle.Variables[drive.Variable];
                    drive.Otherwise = first.Worded(first.Variables[drive.Variable], variable.Value);
                    foreach (DriveCase row in drive.Cases) { row.Held = first.Worded(Evaluation.Constant(bundle, row.Value, variable), row.Value); }
                }
            }
        }

        /// <summary>Null if there is none.</summary>
        public static AnimatorRow FindAnimator(Bundle bundle, string name)
        {
            foreach (AnimatorRow animator in bundle.Animators)
            {
                if (animator.Name == name) { return animator; }
            }
            return null;
        }

        /// <summary>Fills the list with the hashes from the state up to its layer. It is left empty if there is no such state.</summary>
        public static void TraceLineage(AnimatorRow animator, int hash, List<int> lineage)
        {
            lineage.Clear();
            // Parents come first in the table, so one backward pass climbs all the way.
            for (int i = animator.States.Count - 1; i >= 0; i--)
            {
                if (animator.States[i].Hash == hash)
                {
                    lineage.Add(hash);
                    hash = animator.States[i].ParentHash;
                }
            }
        }

        /// <summary>That of the nearest listed ancestor.</summary>
        public static Value ValueIn(Drive drive, List<int> lineage)
        {
            foreach (int ancestor in lineage)
            {
                foreach (DriveCase row in drive.Cases)
                {
                    if (row.StateHash == ancestor) { return row.Held; }
                }
            }
            return drive.Otherwise;
        }
    }
}
