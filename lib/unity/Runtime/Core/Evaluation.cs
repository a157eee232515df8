// Runs postfix code. A `let` or a default is a call on an explicit stack, since chains of them can be any length.
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>Whatever a script cannot decide. This one is for code that is known to need nothing.</summary>
    internal class Host
    {
        public static readonly Host None = new Host();

        public virtual int Random(int low, int high) => low;
        public virtual void BeforeMenu() { }

        public virtual Value Call(int function, Value[] arguments)
        {
            throw new FaultException("a game function is called where a constant is needed");
        }
    }

    internal sealed partial class Evaluation
    {
        static readonly Value[] Nothing = new Value[0];

        struct Caller
        {
            public int Resume, Instance, Wanted;
        }

        readonly Bundle bundle;
        readonly State state;
        readonly Host host;
        readonly List<Value> values = new List<Value>();
        readonly Stack<Caller> callers = new Stack<Caller>();
        /// <summary>Null where no Wordings are wanted.</summary>
        Translator translator;
        int at, instance, variablesComputed;

        Evaluation(State state, Host host)
        {
            bundle = state.Bundle;
            this.state = state;
            this.host = host;
        }

        /// <summary>The values that the code gives when it runs in the instance. Throws FaultException.</summary>
        public static Value[] All(State state, Host host, int code, int instance, Translator translator = null) =>
            code == -1 ? Nothing : new Evaluation(state, host) { at = code, instance = instance, translator = translator }.Run();

        public static Value One(State state, Host host, int code, int instance) => All(state, host, code, instance)[0];

        public static Value Constant(Bundle bundle, int code, Variable holder) =>
            Values.Fit(bundle, One(new State(bundle), Host.None, code, -1), holder.Type, holder.Name);

        Value[] Run()
        {
            while (true)
            {
                Instruction instruction = bundle.Code[at++];
                if (instruction.Op != Op.Done) { Execute(instruction.Op, instruction.A, instruction.B); }
                else if (callers.Count == 0) { return values.ToArray(); }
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
                case Op.Format: Format(-1, bundle.Strings[a], Pop(b)); break;
                case Op.FormatText: Format(a, bundle.Texts[a].Pattern, Pop(b)); break;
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

        void Format(int text, string pattern, Value[] arguments)
        {
            string source = Pattern.Fill(bundle, pattern, arguments);
            values.Add(translator?.Filled(source, text, pattern, arguments, instance) ?? source);
        }

        Value Pop()
        {
            Value top = values[values.Count - 1];
            values.RemoveAt(values.Count - 1);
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

        void BeginVariable(int id, int code, int owner)
        {
            if (code == -1)
            {
                throw new FaultException($"`{bundle.Variables[id].Name}` has no value in `{bundle.Instances[state.BaseOf(owner)].Name}`");
            }
            // Thirty lets that each use the next one twice are a billion evaluations.
            if (++variablesComputed > Interpreter.MostSilentSteps) { throw new FaultException("an expression takes more than a million steps"); }
            callers.Push(new Caller { Resume = at, Instance = instance, Wanted = id });
            at = code;
            instance = owner;
        }

        void FinishVariable()
        {
            Caller caller = callers.Pop();
            Variable variable = bundle.Variables[caller.Wanted];
            values.Add(Values.Fit(bundle, Pop(), variable.Type, variable.Name));
            at = caller.Resume;
            instance = caller.Instance;
        }
    }
}
