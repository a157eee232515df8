// Runs postfix code. A `let` or a default is a call on an explicit stack, since chains of them can be any length.
using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>Whatever a script cannot decide. This one is for code that is known to need nothing.</summary>
    internal class Host
    {
        public static readonly Host None = new Host();

        public virtual int Random(int low, int high) => low;
        public virtual void BeforeMenu() { }
        public virtual void BeforeLine() { }
        /// <summary>The line at the step is evaluated, and is about to be marked as seen and to take the turns.</summary>
        public virtual void BeforeMarking(int step, List<Turn> turns) { }
        /// <summary>A variable of the project has been assigned, perhaps the value that it had.</summary>
        public virtual void AfterAssigning(int variable) { }

        public virtual Value Call(int function, Value[] arguments)
        {
            throw new FaultException("a game function is called where a constant is needed");
        }
    }

    internal sealed partial class Evaluation
    {
        static readonly Value[] Nothing = Array.Empty<Value>();

        struct Caller
        {
            public int Resume, Instance, Wanted;
            /// <summary>Where its arguments lie among the values, and how many they are.</summary>
            public int FirstArgument, Arguments;
        }

        readonly Bundle bundle;
        readonly State state;
        readonly List<Value> values = new List<Value>();
        readonly Stack<Caller> callers = new Stack<Caller>();
        Host host;
        /// <summary>Null where no Wordings are wanted.</summary>
        Translator translator;
        /// <summary>Null for those of the running node.</summary>
        Value[] nodeArguments;
        /// <summary>Null until there is one.</summary>
        List<Turn> turns;
        int at, instance, variablesComputed;

        Evaluation(State state)
        {
            bundle = state.Bundle;
            this.state = state;
        }

        /// <summary>
        /// The values that the code gives when it runs in the instance. It reads `arguments`, or else those of the running
        /// node. The parts that it shows of varying text are added to `shown`. Throws FaultException.
        /// </summary>
        public static Value[] All(State state, Host host, int code, int instance, Translator translator = null, Value[] arguments = null, List<Turn> shown = null)
        {
            if (code == -1) { return Nothing; }
            return Run(state, host, code, instance, translator, arguments, shown).values.ToArray();
        }

        /// <summary>The first of those values.</summary>
        public static Value One(State state, Host host, int code, int instance, Value[] arguments = null, Translator translator = null, List<Turn> shown = null) =>
            Run(state, host, code, instance, translator, arguments, shown).values[0];

        /// <summary>The state keeps the evaluation for the next code, so its values must be read at once.</summary>
        static Evaluation Run(State state, Host host, int code, int instance, Translator translator, Value[] arguments, List<Turn> shown)
        {
            Evaluation evaluation = state.IdleEvaluation ?? new Evaluation(state);
            state.IdleEvaluation = null; // A translation or a game's function may run other code meanwhile.
            evaluation.values.Clear();
            evaluation.host = host;
            evaluation.translator = translator;
            evaluation.nodeArguments = arguments;
            evaluation.turns = null;
            evaluation.at = code;
            evaluation.instance = instance;
            evaluation.variablesComputed = 0;
            evaluation.Run();
            if (evaluation.turns != null) { shown?.AddRange(evaluation.turns); }
            return state.IdleEvaluation = evaluation;
        }

        public static Value Constant(Bundle bundle, int code, Variable holder) =>
            Values.Fit(bundle, One(new State(bundle), Host.None, code, -1), holder.Type, holder.Name);

        void Run()
        {
            while (true)
            {
                Instruction instruction = bundle.Code[at++];
                if (instruction.Op != Op.Done) { Execute(instruction.Op, instruction.A, instruction.B); }
                else if (callers.Count == 0) { return; }
                else { FinishVariable(); }
            }
        }

        void Execute(Op op, int a, int b)
        {
            switch (op)
            {
                case Op.Bool: values.Add(a != 0); break;
                case Op.Int: values.Add(a); break;
                case Op.Float: values.Add(FloatText.FromBits(a)); break;
                case Op.String: values.Add(bundle.Strings[a]); break;
                case Op.Text: values.Add(Value.OfText(a)); break;
                case Op.Case: values.Add(Value.OfCase(a, b)); break;
                case Op.Link: values.Add(state.SettleLink(instance, new Link(b, a))); break;
                case Op.Get: Get(a, b); break;
                case Op.Visits:
                    Link link = Pop().AsLink;
                    values.Add(state.VisitsOf(link.Instance, link.Node));
                    break;
                case Op.Seen: values.Add(state.Seen.Contains(a)); break;
                case Op.Call: Call(a); break;
                case Op.Random:
                    int high = Pop().AsInt, low = Pop().AsInt;
                    values.Add(Random(low, high));
                    break;
                case Op.Yarn: RunYarn((YarnOp)a, Pop(b)); break;
                case Op.Format: Format(-1, bundle.Strings[a], b); break;
                case Op.FormatText: Format(a, bundle.Texts[a].Pattern, b); break;
                case Op.Turn: ShowPart(a); break;
                case Op.Shown:
                    if (IsShown(unchecked((uint)b))) { break; }
                    values.Add("");
                    at += a;
                    break;
                case Op.Set: values.Add(Sets.Of(a, Pop(b))); break;
                case Op.Argument: values.Add(ArgumentFor(bundle.Parameters[a])); break;
                case Op.Apply: Apply(a); break;
                case Op.And:
                case Op.Or:
                    if (values[values.Count - 1].AsBool == (op == Op.Or)) { at += a; } else { Pop(); }
                    break;
                default:
                    int arity = Operators.Of(op).Arity;
                    Value last = Pop(), middle = arity == 3 ? Pop() : last, first = arity > 1 ? Pop() : last;
                    Value result = Arithmetic.Compute(bundle, op, first, middle, last);
                    bool joinsWords = op == Op.Add && result.Kind == Kind.String && translator != null;
                    values.Add(joinsWords ? translator.Filled(result.AsString, -1, "{0}{1}", new[] { first, last }, instance) : result);
                    break;
            }
        }

        int Random(int low, int high)
        {
            if (low > high) { throw new FaultException("the low end of `random` is above its high end"); }
            return host.Random(low, high);
        }

        void ShowPart(int form)
        {
            int part = Variety.CurrentPart(state, instance, form);
            (turns = turns ?? new List<Turn>()).Add(new Turn { Instance = instance, Form = form, Part = part, Value = values.Count });
            values.Add(part);
        }

        /// <summary>`which` says how far down the value that chooses a part lies, and which part is meant. Of an `if`, the first is for true.</summary>
        bool IsShown(uint which)
        {
            Value chooser = values[values.Count - 1 - (int)(which / Form.MostParts)];
            int part = (int)(which % Form.MostParts);
            return chooser.IsSameAs(part + 1) || (part < 2 && chooser.IsSameAs(part == 0));
        }

        Value ArgumentFor(OwnParameter parameter)
        {
            Value[] given = nodeArguments ?? (state.Stack.Count > 0 ? state.Top.Arguments : Nothing);
            int count = callers.Count > 0 ? callers.Peek().Arguments : given.Length;
            if (parameter.Position < 0 || parameter.Position >= count) { throw new FaultException($"`{parameter.Name}` has been given no value"); }
            return callers.Count > 0 ? values[callers.Peek().FirstArgument + parameter.Position] : given[parameter.Position];
        }

        void Apply(int id)
        {
            Variable let = bundle.Variables[id];
            foreach (OwnParameter parameter in bundle.ParametersOf(let))
            {
                int place = values.Count - let.ParameterCount + parameter.Position;
                values[place] = Values.Fit(bundle, values[place], parameter.Type, parameter.Name);
            }
            BeginVariable(id, let.Value, instance, let.ParameterCount);
        }

        void Format(int text, string pattern, int count)
        {
            if (turns != null) { Variety.KeepShownTurns(bundle, pattern, values.GetRange(values.Count - count, count).ToArray(), values.Count - count, turns); }
            Value[] arguments = Pop(count);
            string source = Pattern.Fill(bundle, pattern, arguments);
            values.Add(translator?.Filled(source, text, pattern, arguments, instance) ?? source);
        }

        Value Pop()
        {
            Value top = values[values.Count - 1];
            values.RemoveAt(values.Count - 1);
            // What went into a value that is popped goes into the one that takes its place.
            for (int i = (turns?.Count ?? 0) - 1; i >= 0 && turns[i].Value > values.Count; i--) { turns[i].Value = values.Count; }
            return top;
        }

        Value[] Pop(int count)
        {
            var popped = new Value[count];
            while (count > 0) { popped[--count] = Pop(); }
            return popped;
        }

        void Call(int id)
        {
            Signature function = bundle.Functions[id];
            Value[] arguments = Pop(function.Parameters.Count);
            for (int i = 0; i < arguments.Length; i++) { arguments[i] = Values.FitArgument(bundle, arguments[i], function.Parameters[i]); }
            values.Add(Values.Fit(bundle, host.Call(id, arguments), function.Result, function.Name));
        }

        void Get(int id, int named)
        {
            Variable variable = bundle.Variables[id];
            if (variable.Storage == Storage.Let)
            {
                BeginVariable(id, variable.Value, instance);
                return;
            }
            if (variable.Graph == -1)
            {
                if (id >= state.Variables.Count) { throw new FaultException($"`{variable.Name}` is read where a constant is needed"); }
                values.Add(state.Variables[id]);
                return;
            }
            int owner = state.Owner(instance, variable.Graph, named);
            SceneValue given = state.FindSceneValue(owner, -1, id);
            Value stored;
            if (state.Locals.TryGetValue(State.Pair(owner, id), out stored)) { values.Add(stored); }
            else if (given != null) { values.Add(state.SettleLink(owner, given.Value)); }
            else
            {
                int changed = bundle.FindOverride(state.BaseOf(owner), -1, id);
                BeginVariable(id, changed != -1 ? changed : variable.Value, owner);
            }
        }

        void BeginVariable(int id, int code, int owner, int arguments = 0)
        {
            if (code == -1)
            {
                throw new FaultException($"`{bundle.Variables[id].Name}` has no value in `{bundle.Instances[state.BaseOf(owner)].Name}`");
            }
            // Thirty lets that each use the next one twice are a billion evaluations.
            if (++variablesComputed > Interpreter.MostSilentSteps) { throw new FaultException("an expression takes more than a million steps"); }
            callers.Push(new Caller { Resume = at, Instance = instance, Wanted = id, FirstArgument = values.Count - arguments, Arguments = arguments });
            at = code;
            instance = owner;
        }

        void FinishVariable()
        {
            Caller caller = callers.Pop();
            Variable variable = bundle.Variables[caller.Wanted];
            Value result = Values.Fit(bundle, Pop(), variable.Type, variable.Name);
            while (values.Count > caller.FirstArgument) { Pop(); }
            values.Add(result);
            at = caller.Resume;
            instance = caller.Instance;
        }
    }
}
