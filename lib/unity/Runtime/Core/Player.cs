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
            public Bundle Bundle;
            public Func<Value[], Value>[] Functions;
            public ulong Dice;
            /// <summary>Saved at a menu, so that reopening it draws the same numbers.</summary>
            public ulong DiceBeforeMenu;

            public override void BeforeMenu() => DiceBeforeMenu = Dice;

            public override int Random(int low, int high) => SplitMix64.Between(ref Dice, low, high);

            public override Value Call(int function, Value[] arguments)
            {
                Signature signature = Bundle.Functions[function];
                if (Functions[function] == null) { throw new FaultException($"the game does not provide the function `{signature.Name}`"); }
                return Values.CaseByName(Bundle, Functions[function](arguments), signature.Result);
            }
        }

        readonly Game game;
        State state;
        bool isBetweenEvents = true;
        internal List<Actor> Cast = new List<Actor>();

        public Player(Bundle bundle, ulong seed = 0)
        {
            Bundle = bundle ?? throw new ArgumentNullException(nameof(bundle));
            state = State.Initial(bundle);
            state.WordFirstValues();
            state.Luck = seed;
            game = new Game { Bundle = bundle, Functions = new Func<Value[], Value>[bundle.Functions.Count], Dice = seed };
        }

        public Bundle Bundle { get; }
        public bool IsRunning => state.Stack.Count > 0;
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

        public void StartWith(Link link, params Value[] arguments)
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
            BeginRun(link, ReadArguments(link, arguments));
        }

        /// <summary>
        /// Begins a run under a key of the game's own, which has its own locals, onces and visits in that graph. The
        /// settings replace those of any earlier start under the key.
        /// </summary>
        public void Start(string link, string key, IEnumerable<Setting> settings = null) => Start(link, key, settings, Arguments.None);

        /// <summary>The same for a node with parameters.</summary>
        public void Start(string link, string key, IEnumerable<Setting> settings, Value[] arguments)
        {
            Link place = Bundle.RequireLink(link);
            Value[] given = ReadArguments(place, arguments);
            KeyedInstance keyed = Overrides.MakeKeyed(Bundle, place.Instance, key, settings);
            int index = state.Keyed.FindIndex(other => other.Key == key && state.GraphOf(other.Base) == state.GraphOf(keyed.Base));
            if (index < 0)
            {
                index = state.Keyed.Count;
                state.Keyed.Add(null);
            }
            state.Keyed[index] = keyed;
            BeginRun(new Link(Bundle.Instances.Count + index, place.Node), given);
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
            new Interpreter(state, game).Start(link, Array.ConvertAll(arguments, value => state.SettleLink(link.Instance, value)));
        }

        /// <summary>Drops the run under way, as when the player walks off. It counts no visit.</summary>
        public void Stop()
        {
            new Interpreter(state, game).Stop();
            Cast = new List<Actor>();
            isBetweenEvents = true;
        }

        /// <summary>The next event. Call it again once a line has been read, a command is done or an option is chosen.</summary>
        public StoryEvent Next()
        {
            isBetweenEvents = false;
            StoryEvent happened = new Interpreter(state, game).Advance();
            isBetweenEvents = true;
            if (happened is Command) { Actor.Follow((Command)happened, Cast); }
            else if (!IsRunning) { Stop(); }
            return Bundle.LocaleRows.Count == 0 ? happened : Translate(happened);
        }

        /// <summary>Takes an option of the last menu, counted from 0. Throws ArgumentOutOfRangeException.</summary>
        public void Choose(int index) => new Interpreter(state, game).Choose(index);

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
        }

        /// <summary>Sets a variable to the case that has the same name as the game's own.</summary>
        public void Set(string variable, Enum value) => Set(variable, (Value)value.ToString());

        /// <summary>Tells `drive` variables an animator's state, by its fullPathHash. False if there is no such state.</summary>
        public bool ReportState(string animator, int hash)
        {
            AnimatorRow row = Bundle.Animators.Find(each => each.Name == animator);
            if (row == null) { throw Bundle.Unknown("animator", animator); }
            return state.ReportState(row, hash);
        }

        /// <summary>The whole playthrough as JSON. Throws InvalidOperationException if Next is under way, or was left by an exception.</summary>
        public string Save()
        {
            if (!isBetweenEvents) { throw new InvalidOperationException("the story is in the middle of a step; save between two events"); }
            return new SaveWriter(state).Write(Cast, state.IsAtMenu ? game.DiceBeforeMenu : game.Dice);
        }

        /// <summary>
        /// Replaces the playthrough with a save, which an earlier bundle may have made. Next then gives the event after
        /// the saved one, or the saved menu again. Throws SaveException, and then changes nothing.
        /// </summary>
        public Loaded Load(string json)
        {
            var reader = new SaveReader(state);
            Loaded loaded = reader.Read(json ?? throw new ArgumentNullException(nameof(json)));
            state = reader.State;
            Cast = reader.Actors;
            game.Dice = game.DiceBeforeMenu = reader.Dice;
            isBetweenEvents = true;
            return loaded;
        }

        int StoredVariable(string name)
        {
            int id = Bundle.FindVariable(name);
            if (id < 0) { throw Bundle.Unknown("variable", name); }
            if (Bundle.Variables[id].Storage == Storage.Let) { throw new ArgumentException($"`{name}` is a `let`, which is computed and not stored"); }
            return id;
        }
    }
}
