// Overrides that come from the scene, checked by the rules that the compiler has for an `instance`.
using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>A param, or an exposed argument of one command.</summary>
    public sealed class Overridable
    {
        /// <summary>`coins`, or `id.parameter`.</summary>
        public string Name { get; internal set; }
        /// <summary>Empty for a param.</summary>
        public string Command { get; internal set; }
        /// <summary>The node that the command is in. Empty for a param.</summary>
        public string Node { get; internal set; }
        public StoryType Type { get; internal set; }
        public bool IsRequired { get; internal set; }
        /// <summary>What it is unless overridden, if that is a constant.</summary>
        public Value? Value { get; internal set; }
    }

    /// <summary>One override. An enum case, a set, a link or an animator state may be given as its name.</summary>
    public struct Setting
    {
        public readonly string Name;
        public readonly Value Value;

        public Setting(string name, Value value)
        {
            Name = name;
            Value = value;
        }

        /// <summary>For an argument of the command that has this id.</summary>
        public Setting(string id, string parameter, Value value) : this(id + "." + parameter, value) { }
    }

    internal static class Overrides
    {
        static List<Parameter> ParametersAt(Bundle bundle, int step) => bundle.Commands[bundle.Steps[step].Subject].Parameters;

        public static string NameOf(Bundle bundle, int step, int target) =>
            step == -1 ? bundle.Variables[target].Name : bundle.SpellId(bundle.Steps[step].Id) + "." + ParametersAt(bundle, step)[target].Name;

        public static StoryType TypeOf(Bundle bundle, int step, int target) =>
            step == -1 ? bundle.Variables[target].Type : ParametersAt(bundle, step)[target].Type;

        static IEnumerable<int> CommandsOf(Bundle bundle, int graph)
        {
            for (int node = bundle.Graphs[graph].FirstNode; node < bundle.Graphs[graph].StopNode; node++)
            {
                for (int step = bundle.Nodes[node].FirstStep; step < bundle.Nodes[node].StopStep; step++)
                {
                    if (bundle.Steps[step].Action == Act.Command) { yield return step; }
                }
            }
        }

        static SceneValue FindTarget(Bundle bundle, int graph, string name)
        {
            string[] parts = name.Split(new[] { '.' }, 2);
            if (parts.Length == 1)
            {
                int id = bundle.Variables.FindIndex(row => row.Graph == graph && row.Storage == Storage.Param && row.Name == name);
                if (id < 0) { throw new FaultException($"`{bundle.Instances[graph].Name}` has no param named `{name}`"); }
                return new SceneValue { Step = -1, Target = id };
            }
            foreach (int step in CommandsOf(bundle, graph))
            {
                if (bundle.SpellId(bundle.Steps[step].Id) != parts[0]) { continue; }
                Signature command = bundle.Commands[bundle.Steps[step].Subject];
                int index = command.Parameters.FindIndex(parameter => parameter.Name == parts[1]);
                if (index < 0) { throw new FaultException($"`{command.Name}` has no parameter named `{parts[1]}`"); }
                if (!command.Parameters[index].Exposed) { throw new FaultException($"`{command.Name}` does not expose `{parts[1]}`"); }
                return new SceneValue { Step = step, Target = index };
            }
            throw new FaultException($"`{bundle.Instances[graph].Name}` has no command with the id `{parts[0]}`");
        }

        /// <summary>As in a script: a node of the graph wins over a graph, and a link into the graph stays in the instance.</summary>
        static Link LinkNamed(Bundle bundle, int graph, string name)
        {
            if (name == "END" || name == "RETURN") { return new Link(-1, name == "END" ? Link.End : Link.Return); }
            Link? found = bundle.FindLink(bundle.Instances[graph].Name + "." + name) ?? bundle.FindLink(name);
            if (found == null) { throw new FaultException($"the story has no graph or node named `{name}`"); }
            OwnParameter needed = bundle.RequiredParameter(found.Value.Node);
            if (needed != null) { throw new FaultException($"`{name}` cannot be the value of a link, because it needs an argument for `{needed.Name}`"); }
            if (found.Value.Instance == graph) { return new Link(-1, found.Value.Node); }
            Variable unset = new State(bundle).MissingParam(found.Value.Instance);
            if (unset != null) { throw new FaultException($"`{name}` cannot be started, because its param `{unset.Name}` has no value"); }
            return found.Value;
        }

        static int StateNamed(AnimatorRow animator, Value value)
        {
            string path = value.Kind == Kind.String ? value.AsString : null;
            var tails = new List<int>();
            foreach (AnimatorState state in animator.States)
            {
                if (path != null ? state.Path == path : value.IsSameAs(state.Hash)) { return state.Hash; }
                if (path != null && state.Path.EndsWith("." + path, StringComparison.Ordinal)) { tails.Add(state.Hash); }
            }
            if (tails.Count != 1) { throw new FaultException($"`{animator.Name}` has " + (tails.Count == 0 ? "no such state" : "several such states")); }
            return tails[0];
        }

        /// <summary>The value as its target holds it in an instance of the graph. Throws FaultException.</summary>
        public static Value Fit(Bundle bundle, int graph, SceneValue target, Value value) =>
            FitGiven(bundle, graph, TypeOf(bundle, target.Step, target.Target), NameOf(bundle, target.Step, target.Target), value);

        /// <summary>What the game gives for the holder in the graph, as a value of the type, with names looked up. Throws FaultException.</summary>
        public static Value FitGiven(Bundle bundle, int graph, StoryType type, string holder, Value value)
        {
            if (type.Kind == Kind.Link && value.Kind == Kind.Link)
            {
                if (value.AsLink.IsPlace && !Bundle.Has(bundle.Nodes, value.AsLink.Node)) { throw new FaultException("the link is not a place in this story"); }
                value = bundle.FullName(value.AsLink);
            }
            bool isName = value.Kind == Kind.String;
            if (type.Kind == Kind.Link && isName) { value = LinkNamed(bundle, graph, value.AsString); }
            else if (type.Kind == Kind.State) { value = StateNamed(bundle.Animators[type.Which], value); }
            else if ((type.Kind == Kind.Actor || type.Kind == Kind.Asset) && isName && value.AsString.Length == 0) { throw new FaultException("the name is empty"); }
            else if (type.Kind == Kind.Actor && value.Kind == Kind.Int && value.AsInt < -1) { throw new FaultException("an actor's number is -1 or more"); }
            return Values.Fit(bundle, Values.CaseByName(bundle, value, type), type, holder);
        }

        /// <summary>Throws an ArgumentException that names the override at fault.</summary>
        public static KeyedInstance MakeKeyed(Bundle bundle, int madeFrom, string key, IEnumerable<Setting> settings)
        {
            if (string.IsNullOrEmpty(key)) { throw new ArgumentException("a key cannot be empty"); }
            int graph = bundle.Instances[madeFrom].Graph, id = bundle.Instances.Count;
            var keyed = new KeyedInstance { Key = key, Base = madeFrom };
            var trial = new State(bundle);
            trial.Keyed.Add(keyed);
            foreach (Setting setting in settings ?? Array.Empty<Setting>())
            {
                try
                {
                    SceneValue given = FindTarget(bundle, graph, setting.Name ?? "");
                    if (trial.FindSceneValue(id, given.Step, given.Target) != null) { throw new FaultException("it is set twice"); }
                    given.Value = Fit(bundle, graph, given, setting.Value);
                    keyed.Values.Add(given);
                }
                catch (FaultException fault)
                {
                    throw new ArgumentException($"`{key}` cannot override `{setting.Name}`: {fault.Message}");
                }
            }
            Variable missing = trial.MissingParam(id);
            if (missing != null)
            {
                throw new ArgumentException($"`{key}` must set `{missing.Name}`, for which `{bundle.Instances[madeFrom].Name}` has no default");
            }
            try
            {
                // A local's first value may come from params, and so be out of range under one key only.
                foreach (Variable local in bundle.Variables.FindAll(row => row.Graph == graph && row.Storage == Storage.Local))
                {
                    Values.Fit(bundle, Evaluation.One(trial, Host.None, local.Value, id), local.Type, local.Name);
                }
            }
            catch (FaultException fault)
            {
                throw new ArgumentException($"with the overrides of `{key}`, {fault.Message}");
            }
            return keyed;
        }

        public static List<Overridable> List(Bundle bundle, string name)
        {
            int instance = bundle.RequireLink(name).Instance, graph = bundle.Instances[instance].Graph;
            var list = new List<Overridable>();
            for (int id = 0; id < bundle.Variables.Count; id++)
            {
                Variable variable = bundle.Variables[id];
                if (variable.Graph == graph && variable.Storage == Storage.Param) { list.Add(Describe(bundle, instance, -1, id)); }
            }
            foreach (int step in CommandsOf(bundle, graph))
            {
                for (int i = 0; i < ParametersAt(bundle, step).Count; i++)
                {
                    if (ParametersAt(bundle, step)[i].Exposed) { list.Add(Describe(bundle, instance, step, i)); }
                }
            }
            return list;
        }

        static Overridable Describe(Bundle bundle, int instance, int step, int target)
        {
            int changed = bundle.FindOverride(instance, step, target);
            int code = changed != -1 ? changed : step == -1 ? bundle.Variables[target].Value : bundle.Steps[step].Operands;
            return new Overridable
            {
                Name = NameOf(bundle, step, target),
                Command = step == -1 ? "" : bundle.Commands[bundle.Steps[step].Subject].Name,
                Node = step == -1 ? "" : bundle.Nodes[bundle.NodeOf(step)].Name,
                Type = TypeOf(bundle, step, target),
                IsRequired = code == -1,
                Value = code == -1 ? null : ConstantAt(bundle, code, changed != -1 || step == -1 ? 0 : target, instance),
            };
        }

        static Value? ConstantAt(Bundle bundle, int code, int index, int instance)
        {
            for (int at = code; bundle.Code[at].Op != Op.Done; at++)
            {
                Op op = bundle.Code[at].Op;
                if (op == Op.Visits || op == Op.Seen || op == Op.Random || op == Op.Turn) { return null; }
            }
            try
            {
                return Evaluation.All(new State(bundle), Host.None, code, instance)[index];
            }
            catch (FaultException)
            {
                return null;
            }
        }
    }
}
