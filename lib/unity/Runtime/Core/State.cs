using System.Collections.Generic;

namespace Plotc
{
    internal sealed class Frame
    {
        public int Instance, Node;
        /// <summary>The step to run next; in an outer frame, the Play that is under way.</summary>
        public int Step;
        /// <summary>What the node was given, with its defaults.</summary>
        public Value[] Arguments;
    }

    /// <summary>An open option. Its target is set if it is made of another node's line.</summary>
    internal sealed class Offer
    {
        public int Step;
        public Link Target = new Link(-1, -1);
        public Value[] Arguments = Plotc.Arguments.None;
        /// <summary>They are taken only if it is chosen.</summary>
        public List<Turn> Turns;
    }

    /// <summary>What the game gave for a param or, if Step is set, for one argument of that command.</summary>
    internal sealed class SceneValue
    {
        public int Step, Target;
        public Value Value;
    }

    /// <summary>An instance that the game made by starting a graph under a key. Their ids follow the bundle's.</summary>
    internal sealed class KeyedInstance
    {
        public string Key;
        public int Base;
        public readonly List<SceneValue> Values = new List<SceneValue>();
    }

    /// <summary>All that has happened. Only what differs from the start is kept for each instance.</summary>
    internal sealed class State
    {
        public readonly Bundle Bundle;
        public readonly List<Value> Variables = new List<Value>();
        // These are keyed by Pair, and sorted, so that equal states give equal saves.
        public readonly SortedDictionary<long, Value> Locals = new SortedDictionary<long, Value>();
        public readonly SortedDictionary<long, bool> Spent = new SortedDictionary<long, bool>();
        /// <summary>How often each member of a Yarn group has been picked. Variety keeps the picks of a group with an Order here too.</summary>
        public readonly SortedDictionary<long, int> Picks = new SortedDictionary<long, int>();
        public readonly SortedDictionary<long, Position> Positions = new SortedDictionary<long, Position>();
        /// <summary>Also keyed by Pair. Every link adds to it, so it is sorted only when it is saved.</summary>
        public readonly Dictionary<long, int> Visits = new Dictionary<long, int>();
        public readonly HashSet<int> Seen = new HashSet<int>();
        public List<Frame> Stack = new List<Frame>();
        public List<Offer> Offered = new List<Offer>();
        public readonly List<KeyedInstance> Keyed = new List<KeyedInstance>();
        /// <summary>What a save names as its place: the line or command last given, the waiting menu, or the option just chosen.</summary>
        public int Last = -1;
        public Saliency Saliency;
        /// <summary>The menu at the top of the stack had no open option, and is to be passed.</summary>
        public bool HasShownLockedMenu;
        /// <summary>Fixes the order of shuffled text, so that drawing a menu again changes nothing. Only a playthrough has it.</summary>
        public ulong? Luck;

        /// <summary>Null while code is running.</summary>
        public Evaluation IdleEvaluation;

        /// <summary>A state with no variables, for computing constants in.</summary>
        public State(Bundle bundle)
        {
            Bundle = bundle;
        }

        public static State Initial(Bundle bundle)
        {
            var state = new State(bundle);
            foreach (Variable variable in bundle.Variables)
            {
                bool hasFirstValue = variable.Storage == Storage.Var || variable.Storage == Storage.Driven;
                state.Variables.Add(hasFirstValue ? Evaluation.Constant(bundle, variable.Value, variable) : Values.ZeroOf(variable.Type));
            }
            return state;
        }

        /// <summary>Gives the strings that variables start with their Wordings.</summary>
        public void WordFirstValues()
        {
            for (int id = 0; id < Variables.Count; id++)
            {
                Variable variable = Bundle.Variables[id];
                if (variable.Storage == Storage.Var || variable.Storage == Storage.Driven) { Variables[id] = Worded(Variables[id], variable.Value); }
            }
        }

        /// <summary>The value of constant code, with its Wording if it is a string.</summary>
        public Value Worded(Value constant, int code) => constant.Kind == Kind.String ? new Translator(this, Host.None).Evaluate(code, -1)[0] : constant;

        public static long Pair(int instance, int id) => unchecked((long)instance << 32 | (uint)id);
        public static int InstanceIn(long pair) => (int)(pair >> 32);
        public static int IdIn(long pair) => unchecked((int)pair);

        public Frame Top => Stack[Stack.Count - 1];
        /// <summary>Whether the step that was last given is also the next: a waiting menu, or a line that a save asked for again.</summary>
        public bool IsBeforeLast => Stack.Count > 0 && Last == Top.Step;

        public KeyedInstance KeyedAt(int instance) => instance < Bundle.Instances.Count ? null : Keyed[instance - Bundle.Instances.Count];
        public int BaseOf(int instance) => KeyedAt(instance)?.Base ?? instance;
        public int GraphOf(int instance) => instance == -1 ? -1 : Bundle.Instances[BaseOf(instance)].Graph;

        public SceneValue FindSceneValue(int instance, int step, int target)
        {
            KeyedInstance keyed = KeyedAt(instance);
            for (int i = 0; keyed != null && i < keyed.Values.Count; i++)
            {
                if (keyed.Values[i].Step == step && keyed.Values[i].Target == target) { return keyed.Values[i]; }
            }
            return null;
        }

        /// <summary>An instance that is left open is the running one if that is of the right graph, and else the graph itself.</summary>
        public int Owner(int running, int graph, int named) => named != -1 ? named : GraphOf(running) == graph ? running : graph;

        public Value SettleLink(int running, Value value)
        {
            if (value.Kind != Kind.Link || !value.AsLink.IsPlace) { return value; }
            Link link = value.AsLink;
            return new Link(Owner(running, Bundle.Nodes[link.Node].Graph, link.Instance), link.Node);
        }

        /// <summary>A param that has no value in the instance, which therefore cannot be started; or null.</summary>
        public Variable MissingParam(int instance)
        {
            int graph = GraphOf(instance);
            for (int id = 0; id < Bundle.Variables.Count; id++)
            {
                Variable variable = Bundle.Variables[id];
                if (variable.Graph == graph && variable.Value == -1 &&
                    Bundle.FindOverride(BaseOf(instance), -1, id) == -1 && FindSceneValue(instance, -1, id) == null)
                {
                    return variable;
                }
            }
            return null;
        }

        public int VisitsOf(int instance, int node)
        {
            int count;
            return Visits.TryGetValue(Pair(instance, node), out count) ? count : 0;
        }

        public int PicksOf(int instance, int step)
        {
            int count;
            return Picks.TryGetValue(Pair(instance, step), out count) ? count : 0;
        }

        public void AddPick(int instance, int step) => Picks[Pair(instance, step)] = System.Math.Min(PicksOf(instance, step), int.MaxValue - 1) + 1;

        public void AddVisits(int instance, int node, int count)
        {
            Visits[Pair(instance, node)] = (int)System.Math.Min((long)VisitsOf(instance, node) + count, int.MaxValue);
        }
    }
}
