using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>
    /// One playthrough of a bundle, with its state, its dice and the game's functions. A call that names something the
    /// story lacks, or gives it a value that it cannot hold, throws ArgumentException and changes nothing.
    /// </summary>
    public sealed partial class Player
    {
        sealed class Game : Host
        {
            public Player Player;
            public Func<Value[], Value>[] Functions;
            public ulong Dice;
            /// <summary>Whether whatever a function throws ends the run as a fault, and does not reach the caller.</summary>
            public bool CatchesAll;

            public override void BeforeMenu() => Player.run.DiceBeforeMenu = Dice;
            public override void BeforeLine() => Player.run.BeforeLine.Dice = Dice;
            public override void BeforeMarking(int step, List<Turn> turns) => Player.NoteLine(step, turns);
            public override void AfterAssigning(int variable) => Player.NoteAssigned(variable);

            public override int Random(int low, int high) => SplitMix64.Between(ref Dice, low, high);

            public override Value Call(int function, Value[] arguments)
            {
                Signature signature = Player.Bundle.Functions[function];
                if (Functions[function] == null) { throw new FaultException($"the game does not provide the function `{signature.Name}`"); }
                try
                {
                    return Values.CaseByName(Player.Bundle, Functions[function](arguments), signature.Result);
                }
                catch (Exception error) when (CatchesAll && !(error is FaultException))
                {
                    throw new FaultException($"the game's function `{signature.Name}` threw {error}");
                }
            }
        }

        readonly Game game;
        readonly List<int> lineage = new List<int>(16);
        State state;
        Interpreter interpreter;
        Run run = new Run();

        public Player(Bundle bundle, ulong seed = 0)
        {
            Bundle = bundle ?? throw new ArgumentNullException(nameof(bundle));
            state = State.Initial(bundle);
            state.WordFirstValues();
            state.Luck = seed;
            game = new Game { Player = this, Functions = new Func<Value[], Value>[bundle.Functions.Count], Dice = seed };
        }

        public Bundle Bundle { get; private set; }
        public bool IsRunning => state.Stack.Count > 0;
        internal bool IsAtOpenMenu => state.Offered.Count > 0;
        Interpreter Interpreter => interpreter ?? (interpreter = new Interpreter(state, game));
        internal List<Actor> Cast => run.Cast;
        /// <summary>Whom this run has brought on or moved, for setting the stage after Load.</summary>
        public IReadOnlyList<Actor> Actors => Cast;

        /// <summary>For Yarn's groups. It is the game's setting, which a save neither holds nor changes.</summary>
        public Saliency Saliency
        {
            get { return state.Saliency; }
            set { state.Saliency = value; }
        }

        /// <summary>Begins a run at `graph`, `graph.node` or a Yarn title. Variables, onces and visits carry over from earlier runs.</summary>
        public void Start(string link) => Start(Bundle.RequireLink(link));

        public void Start(Link link) => StartWith(link);

        /// <summary>The same for a node with parameters. An enum case, a set, a link or a state may be given by name.</summary>
        public void StartWith(string link, params Value[] arguments) => StartWith(Bundle.RequireLink(link), arguments);

        public void StartWith(Link link, params Value[] arguments) => PrepareStart(link, arguments)();

        /// <summary>
        /// Begins a run under a key of the game's own, which has its own locals, onces and visits in that graph. The
        /// settings replace those of any earlier start under the key.
        /// </summary>
        public void Start(string link, string key, IEnumerable<Setting> settings = null) => Start(link, key, settings, Arguments.None);

        /// <summary>The same for a node with parameters.</summary>
        public void Start(string link, string key, IEnumerable<Setting> settings, Value[] arguments) => PrepareKeyedStart(link, key, settings, arguments)();

        /// <summary>Throws what starting would throw. Nothing changes until the action that this gives is called.</summary>
        internal Action PrepareStart(string link, string key, IEnumerable<Setting> settings, Value[] arguments) =>
            key == null && settings == null ? PrepareStart(Bundle.RequireLink(link), arguments) : PrepareKeyedStart(link, key, settings, arguments);

        internal Action PrepareStart(Link link, Value[] arguments)
        {
            if (!Bundle.Has(Bundle.Nodes, link.Node) || link.Instance < 0 || link.Instance >= Bundle.Instances.Count + state.Keyed.Count ||
                state.GraphOf(link.Instance) != Bundle.Nodes[link.Node].Graph)
            {
                throw new ArgumentException("the link is not a place in this story");
            }
            Variable unset = state.MissingParam(link.Instance);
            if (unset != null)
            {
                throw new ArgumentException($"`{Bundle.Spell(link)}` cannot be started, because its param `{unset.Name}` has no value; start one of its instances");
            }
            Value[] given = ReadArguments(link, arguments);
            return () => BeginRun(link, given);
        }

        Action PrepareKeyedStart(string link, string key, IEnumerable<Setting> settings, Value[] arguments)
        {
            Link place = Bundle.RequireLink(link);
            Value[] given = ReadArguments(place, arguments);
            KeyedInstance keyed = Overrides.MakeKeyed(Bundle, place.Instance, key, settings);
            return () => BeginRun(new Link(PutKeyed(keyed), place.Node), given);
        }

        int PutKeyed(KeyedInstance keyed)
        {
            int index = state.Keyed.FindIndex(other => other.Key == keyed.Key && state.GraphOf(other.Base) == state.GraphOf(keyed.Base));
            if (index < 0)
            {
                index = state.Keyed.Count;
                state.Keyed.Add(null);
            }
            state.Keyed[index] = keyed;
            return Bundle.Instances.Count + index;
        }

        Value[] ReadArguments(Link link, Value[] given)
        {
            try
            {
                return Arguments.FromGame(state, link, given ?? Arguments.None);
            }
            catch (FaultException fault)
            {
                throw new ArgumentException(fault.Message);
            }
        }

        void BeginRun(Link link, Value[] arguments)
        {
            Stop();
            Interpreter.Start(link, Array.ConvertAll(arguments, value => state.SettleLink(link.Instance, value)));
        }

        /// <summary>Drops the run under way, as when the player walks off. It counts no visit.</summary>
        public void Stop()
        {
            Interpreter.Stop();
            run = new Run();
        }

        /// <summary>The next event. Call it again once a line has been read, a command is done or an option is chosen.</summary>
        public StoryEvent Next()
        {
            StoryEvent happened = NextQuietly(catchesAll: false);
            AnnounceChanges();
            return happened;
        }

        /// <summary>As Next, but the caller must call AnnounceChanges.</summary>
        internal StoryEvent NextQuietly(bool catchesAll)
        {
            StoryEvent happened = Advance(catchesAll);
            while (IsSkipping && PassesOver(happened)) { happened = Advance(catchesAll); }
            return happened;
        }

        StoryEvent Advance(bool catchesAll)
        {
            game.CatchesAll = catchesAll;
            run.IsBetweenEvents = run.BeforeLine.IsShowing = false;
            StoryEvent happened = Interpreter.Advance();
            run.IsBetweenEvents = true;
            if (happened is Command) { Actor.Follow((Command)happened, Cast); }
            else if (!IsRunning) { Stop(); }
            return Bundle.LocaleRows.Count == 0 ? happened : Translate(happened);
        }

        /// <summary>Takes an option of the last menu, counted from 0. Throws ArgumentOutOfRangeException.</summary>
        public void Choose(int index) => Interpreter.Choose(index);

        /// <summary>Reads a `var`, `extern` or `drive`.</summary>
        public Value Get(string variable) => state.Variables[StoredVariable(variable)].In(-1);

        public T Get<T>(string variable)
        {
            int id = StoredVariable(variable);
            Conversion.Require(Bundle, typeof(T), Bundle.Variables[id].Type, variable);
            return Conversion.To<T>(Bundle, state.Variables[id].In(-1));
        }

        /// <summary>Sets a `var` or an `extern`. An enum case may be given as its name, and a set as "Knife, Letter".</summary>
        public void Set(string variable, Value value)
        {
            int id = StoredVariable(variable);
            Variable row = Bundle.Variables[id];
            if (row.Storage == Storage.Driven) { throw new ArgumentException($"`{variable}` follows an animator; report its state instead"); }
            try
            {
                state.Variables[id] = Values.Fit(Bundle, Values.CaseByName(Bundle, value, row.Type), row.Type, variable).Replacing(state.Variables[id]);
            }
            catch (FaultException fault)
            {
                throw new ArgumentException(fault.Message);
            }
            NoteAssigned(id);
            AnnounceChanges();
        }

        /// <summary>Sets a variable to the case that has the same name as the game's own.</summary>
        public void Set(string variable, Enum value) => Set(variable, (Value)value.ToString());

        /// <summary>Tells `drive` variables an animator's state, by its fullPathHash. False if there is no such state.</summary>
        public bool ReportState(string animator, int hash)
        {
            AnimatorRow row = Drives.FindAnimator(Bundle, animator) ?? throw Bundle.Unknown("animator", animator);
            Drives.TraceLineage(row, hash, lineage);
            if (lineage.Count == 0) { return false; }
            foreach (Drive drive in row.Drives)
            {
                if (drive.LayerHash != lineage[lineage.Count - 1]) { continue; }
                state.Variables[drive.Variable] = Drives.ValueIn(drive, lineage);
                NoteAssigned(drive.Variable);
            }
            AnnounceChanges();
            return true;
        }

        /// <summary>The type of a `var`, `extern` or `drive`.</summary>
        public StoryType TypeOf(string variable) => Bundle.Variables[StoredVariable(variable)].Type;

        int StoredVariable(string name)
        {
            int id = Bundle.FindVariable(name);
            if (id < 0) { throw Bundle.Unknown("variable", name); }
            if (Bundle.Variables[id].Storage == Storage.Let) { throw new ArgumentException($"`{name}` is a `let`, which is computed and not stored"); }
            return id;
        }
    }
}
