// Which Plays are under way at a saved place that has moved to another node. It mirrors lib/runtime/route.cpp.
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal enum Leaves { NoPlay, LastPlay, EveryPlay }

    /// <summary>What following some links does to the stack.</summary>
    internal sealed class Route
    {
        public Leaves Leaves;
        /// <summary>Those that it then enters, outermost first.</summary>
        public List<int> Plays = new List<int>();
        /// <summary>Another is as short, and gives a different stack.</summary>
        public bool IsOneOfSeveral;
    }

    /// <summary>Searches breadth first, one whole layer at a time, so that every route of the shortest length is compared.</summary>
    internal sealed class RouteFinder
    {
        /// <summary>The search met a link that is computed, or leads to an instance.</summary>
        public bool HasSkippedLink;

        readonly Bundle bundle;
        readonly int caller;
        readonly HashSet<int> passed = new HashSet<int>();
        Dictionary<int, Route> next = new Dictionary<int, Route>();

        /// <summary>The caller is the Play under way, or -1. Returning to it counts as one link.</summary>
        public RouteFinder(Bundle bundle, int caller)
        {
            this.bundle = bundle;
            this.caller = caller;
        }

        /// <summary>
        /// The route of the fewest links between two nodes, or null. The first may be -1. If the caller was saved in it
        /// too, nothing has moved out to the caller.
        /// </summary>
        public Route Find(int from, int to, int callerSavedIn)
        {
            var layer = new Dictionary<int, Route>();
            if (from != -1) { layer[from] = new Route(); }
            bool mayReturn = caller != -1 && (from == -1 || callerSavedIn != from);
            if (mayReturn && bundle.NodeOf(caller) != from) { next[bundle.NodeOf(caller)] = new Route { Leaves = Leaves.LastPlay }; }
            for (; layer.Count > 0 || next.Count > 0; layer = next, next = new Dictionary<int, Route>())
            {
                if (layer.TryGetValue(to, out Route found)) { return found; }
                passed.UnionWith(layer.Keys);
                foreach (KeyValuePair<int, Route> pair in layer)
                {
                    for (int step = bundle.Nodes[pair.Key].FirstStep; step < bundle.Nodes[pair.Key].StopStep; step++) { Follow(pair.Key, step, pair.Value); }
                }
            }
            return null;
        }

        /// <summary>Otherwise what follows a link in its code is the arguments for its node.</summary>
        bool IsComputedTitle(int code) => bundle.Code[bundle.Code.FindIndex(code, each => each.Op == Op.Done) - 1].Op == Op.Yarn;

        void Follow(int node, int id, Route before)
        {
            Step step = bundle.Steps[id];
            if (step.Action != Act.Jump && step.Action != Act.Play && step.Action != Act.LinkOption && step.Action != Act.LinkChoice) { return; }
            Instruction link = bundle.Code[step.Operands];
            if (link.Op != Op.Link || IsComputedTitle(step.Operands) || link.B >= bundle.Graphs.Count)
            {
                HasSkippedLink = true;
                return;
            }
            if (link.A < 0 || passed.Contains(link.A) || before.Plays.Count == Interpreter.MostNestedPlays) { return; }
            var route = new Route { Leaves = before.Leaves, Plays = new List<int>(before.Plays), IsOneOfSeveral = before.IsOneOfSeveral };
            if (id == caller && before.Leaves == Leaves.LastPlay && before.Plays.Count == 0) { route.Leaves = Leaves.NoPlay; }
            else if (step.Action == Act.Play) { route.Plays.Add(id); }
            else if (bundle.DialectOf(bundle.Nodes[node].Graph).JumpEndsPlays) { route = new Route { Leaves = caller == -1 ? Leaves.NoPlay : Leaves.EveryPlay }; }
            Route first;
            if (!next.TryGetValue(link.A, out first)) { next[link.A] = route; }
            else { first.IsOneOfSeveral |= route.IsOneOfSeveral || first.Leaves != route.Leaves || !first.Plays.SequenceEqual(route.Plays); }
        }
    }
}
