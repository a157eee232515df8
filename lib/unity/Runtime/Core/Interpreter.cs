// Runs steps. docs/runtime.md fixes the order of everything here, since each evaluation may move the dice.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal sealed partial class Interpreter
    {
        /// <summary>Deeper than this is a story that plays itself by mistake.</summary>
        public const int MostNestedPlays = 256;
        /// <summary>Longer than this is a loop that would freeze the game.</summary>
        public const int MostSilentSteps = 1000000;

        readonly Bundle bundle;
        readonly State state;
        readonly Host host;
        readonly Translator translator;
        /// <summary>A story with no varying text takes no turns, so one empty list serves all its steps. Otherwise this is null.</summary>
        readonly List<Turn> noTurns;

        public Interpreter(State state, Host host)
        {
            bundle = state.Bundle;
            this.state = state;
            this.host = host;
            translator = new Translator(state, host);
            noTurns = bundle.Forms.Count == 0 ? new List<Turn>() : null;
        }

        List<Turn> NewTurns() => noTurns ?? new List<Turn>();

        Offer NewOffer(int step) => new Offer { Step = step, Turns = NewTurns() };

        Translator TranslatorFor(Host source, Value[] nodeArguments) => source == host && nodeArguments == null ? translator : new Translator(state, source, nodeArguments);

        /// <summary>Throws FaultException if the arguments do not fit.</summary>
        public void Start(Link link, Value[] arguments)
        {
            arguments = Arguments.Bind(state, link, arguments);
            Stop();
            state.Last = -1;
            state.HasShownLockedMenu = false;
            Enter(link, arguments);
        }

        public void Stop()
        {
            state.Stack.Clear();
            state.Offered.Clear();
        }

        public StoryEvent Advance()
        {
            if (state.Stack.Count == 0) { return new Ended(); }
            Frame here = state.Top;
            try
            {
                for (int count = 0; count < MostSilentSteps; count++)
                {
                    here = state.Top;
                    StoryEvent happened = Run(here, bundle.Steps[here.Step]);
                    if (happened != null) { return happened; }
                }
                throw new FaultException("a million steps ran with no line, option or command: the story is in a loop");
            }
            catch (FaultException fault)
            {
                Stop();
                return new Faulted { Message = fault.Message, Place = bundle.Spell(new Link(here.Instance, here.Node)) };
            }
        }

        public void Choose(int index)
        {
            if (!Bundle.Has(state.Offered, index)) { throw new ArgumentOutOfRangeException(nameof(index), $"no waiting menu has option {index}"); }
            Offer chosen = state.Offered[index];
            state.Offered.Clear();
            Variety.TakeTurns(state, chosen.Turns);
            Take(state.Top.Instance, chosen.Step);
            int shown = chosen.Step;
            if (chosen.Target.IsPlace)
            {
                EnterPastGuard(chosen);
                shown = state.Top.Step;
                MarkSeen(shown);
            }
            state.Last = shown;
            state.Top.Step = bundle.Steps[shown].Next;
        }

        GraphDialect Current => bundle.DialectOf(bundle.Nodes[state.Top.Node].Graph);

        StoryEvent Run(Frame here, Step step)
        {
            switch (step.Action)
            {
                case Act.Line: return Pass(here, Say(here, step));
                case Act.Command: return Pass(here, MakeCommand(here, step));
                case Act.Set: Assign(here, step); return null;
                case Act.Call:
                    Evaluation.One(state, host, step.Operands, here.Instance);
                    here.Step = step.Next;
                    return null;
                case Act.Branch:
                    bool taken = Holds(here.Instance, here.Step);
                    if (taken) { Take(here.Instance, here.Step); }
                    here.Step = taken ? step.Next : step.Other;
                    return null;
                case Act.Menu: return OpenMenu(here, step);
                case Act.Select: return Select(here, step);
                case Act.Jump:
                case Act.Play: return FollowLink(here, step);
                case Act.Return: return Jump(new Link(-1, Link.Return));
                case Act.End: return Jump(new Link(-1, Link.End));
                default: throw new FaultException("flow ran into an option outside its menu");
            }
        }

        StoryEvent Pass(Frame here, StoryEvent happened)
        {
            MarkSeen(here.Step);
            state.Last = here.Step;
            here.Step = bundle.Steps[here.Step].Next;
            return happened;
        }

        void MarkSeen(int step)
        {
            if (bundle.Steps[step].Watched) { state.Seen.Add(step); }
        }

        void Take(int instance, int step)
        {
            MarkSeen(step);
            if (bundle.Steps[step].Once) { state.Spent[State.Pair(instance, step)] = true; }
        }

        void Enter(Link link, Value[] arguments)
        {
            state.Stack.Add(new Frame { Instance = link.Instance, Node = link.Node, Step = bundle.Nodes[link.Node].FirstStep, Arguments = arguments });
        }

        void Leave()
        {
            state.AddVisits(state.Top.Instance, state.Top.Node, 1);
            state.Stack.RemoveAt(state.Stack.Count - 1);
        }

        int OpeningGuard(int node)
        {
            int first = bundle.Nodes[node].FirstStep;
            return bundle.Steps[first].Action == Act.Branch ? first : -1;
        }

        int OpeningLine(int node)
        {
            int guard = OpeningGuard(node);
            int first = guard == -1 ? bundle.Nodes[node].FirstStep : bundle.Steps[guard].Next;
            return bundle.Steps[first].Action == Act.Line ? first : -1;
        }

        /// <summary>Goes to the offer's target, past the guard that it starts with, which was tested already.</summary>
        void EnterPastGuard(Offer offer)
        {
            Link link = offer.Target;
            Leave();
            Enter(link, offer.Arguments);
            int guard = OpeningGuard(link.Node);
            if (guard != -1)
            {
                Take(link.Instance, guard);
                state.Top.Step = bundle.Steps[guard].Next;
            }
        }

        /// <summary>Gives the offer the link of its step, and the arguments for that link's node.</summary>
        void EvaluateLink(Offer offer, int instance, Host source)
        {
            Value[] results = TranslatorFor(source, null).Evaluate(bundle.Steps[offer.Step].Operands, instance, offer.Turns);
            offer.Target = results[0].AsLink;
            offer.Arguments = Arguments.Bind(state, offer.Target, results.Length == 1 ? Arguments.None : results.Skip(1).ToArray());
        }

        /// <summary>The guard may be there to keep the arguments from faulting, as in `* [if n > 0] -> share(12 / n)`.</summary>
        void EvaluateLockedLink(Offer offer, int instance)
        {
            Instruction first = bundle.Code[bundle.Steps[offer.Step].Operands];
            try
            {
                EvaluateLink(offer, instance, new WithoutDice { Inner = host });
            }
            catch (FaultException)
            {
                if (first.Op == Op.Link) { offer.Target = state.SettleLink(instance, new Link(first.B, first.A)).AsLink; }
                else if (!offer.Target.IsPlace) { throw; }
            }
        }

        Ended FollowLink(Frame here, Step step)
        {
            var way = NewOffer(here.Step);
            EvaluateLink(way, here.Instance, host);
            Variety.TakeTurns(state, way.Turns);
            return step.Action == Act.Jump ? Jump(way.Target, way.Arguments) : Play(here, way.Target, way.Arguments);
        }

        bool IsSpent(int instance, int id) => id != -1 && bundle.Steps[id].Once && state.Spent.ContainsKey(State.Pair(instance, id));

        /// <summary>The arguments are for a guard that is borrowed from another node.</summary>
        bool Holds(int instance, int id, Value[] arguments = null)
        {
            if (id == -1) { return true; }
            int guard = bundle.Steps[id].Guard;
            return !IsSpent(instance, id) && (guard == -1 || Evaluation.One(state, host, guard, instance, arguments).AsBool);
        }

        void Assign(Frame here, Step step)
        {
            Variable variable = bundle.Variables[step.Subject];
            List<Turn> turns = NewTurns();
            Value value = Values.Fit(bundle, translator.EvaluateOne(step.Operands, here.Instance, turns), variable.Type, variable.Name);
            if (variable.Storage == Storage.Local) { state.Locals[State.Pair(here.Instance, step.Subject)] = value; }
            else
            {
                state.Variables[step.Subject] = value;
                host.AfterAssigning(step.Subject);
            }
            Variety.TakeTurns(state, turns);
            here.Step = step.Next;
        }

        Menu OpenMenu(Frame here, Step menu)
        {
            if (state.HasShownLockedMenu)
            {
                state.HasShownLockedMenu = false;
                here.Step = menu.Other;
                return null;
            }
            List<Line> options = new List<Line>(), locked = null;
            host.BeforeMenu();
            state.Offered.Clear();
            for (int id = menu.Next; id != -1; id = bundle.Steps[id].Other)
            {
                Step option = bundle.Steps[id];
                var offer = NewOffer(id);
                bool isOpen = Holds(here.Instance, id);
                int shown = id, instance = here.Instance, borrowedGuard = -1;
                Value[] borrowedArguments = null;
                if (option.Action == Act.LinkOption)
                {
                    if (isOpen) { EvaluateLink(offer, instance, host); } else { EvaluateLockedLink(offer, instance); }
                    shown = offer.Target.IsPlace ? OpeningLine(offer.Target.Node) : -1;
                    if (shown == -1) { throw new FaultException($"an option is made of `{bundle.Spell(offer.Target)}`, which starts with no line"); }
                    instance = offer.Target.Instance;
                    borrowedGuard = OpeningGuard(offer.Target.Node);
                    borrowedArguments = offer.Arguments;
                    isOpen = isOpen && Holds(instance, borrowedGuard, borrowedArguments);
                }
                Line line = isOpen
                    ? Render(bundle.Steps[shown], instance, borrowedArguments, host, offer.Turns)
                    : RenderLocked(bundle.Steps[shown], instance, borrowedArguments);
                if (option.Action == Act.LinkOption) { line.Tags = line.Tags.Concat(TagsOf(option)).ToArray(); }
                line.Spent = !isOpen && (IsSpent(here.Instance, id) || IsSpent(instance, borrowedGuard));
                line.Position = options.Count + (locked?.Count ?? 0);
                (isOpen ? options : locked = locked ?? new List<Line>()).Add(line);
                if (isOpen) { state.Offered.Add(offer); }
            }
            if (options.Count == 0 && !Current.ShowsLockedMenus)
            {
                here.Step = menu.Other;
                return null;
            }
            state.HasShownLockedMenu = options.Count == 0;
            state.Last = here.Step;
            return new Menu { Options = options, Locked = (IReadOnlyList<Line>)locked ?? Array.Empty<Line>() };
        }

        Ended Select(Frame here, Step group)
        {
            var open = new List<Offer>();
            for (int id = group.Next; id != -1; id = bundle.Steps[id].Other)
            {
                if (!Holds(here.Instance, id)) { continue; }
                var offer = NewOffer(id);
                if (bundle.Steps[id].Action == Act.LinkChoice) { EvaluateLink(offer, here.Instance, host); }
                if (!offer.Target.IsPlace || Holds(offer.Target.Instance, OpeningGuard(offer.Target.Node), offer.Arguments)) { open.Add(offer); }
            }
            if (open.Count == 0)
            {
                here.Step = group.Other;
                return null;
            }
            if (Current.PicksBySaliency) { YarnEvents.KeepMostSalient(state, here.Instance, open); }
            Variety.KeepNextInOrder(state, here.Instance, group, open);
            Offer picked = open[open.Count == 1 ? 0 : host.Random(0, open.Count - 1)];
            Variety.NotePick(state, here.Instance, group, picked.Step);
            Variety.TakeTurns(state, picked.Turns);
            if (Current.PicksBySaliency && YarnEvents.CountsPicks(state.Saliency)) { state.AddPick(here.Instance, picked.Step); }
            Take(here.Instance, picked.Step);
            if (bundle.Steps[picked.Step].Action == Act.Choice) { here.Step = bundle.Steps[picked.Step].Next; }
            else if (picked.Target.IsPlace) { EnterPastGuard(picked); }
            else { return Jump(picked.Target); }
            return null;
        }

        Ended Jump(Link link, Value[] arguments = null)
        {
            bool endsPlays = link.Node == Link.End || (link.IsPlace && Current.JumpEndsPlays);
            do { Leave(); } while (endsPlays && state.Stack.Count > 0);
            if (link.IsPlace)
            {
                Enter(link, arguments);
                return null;
            }
            if (state.Stack.Count == 0) { return new Ended(); }
            state.Top.Step = bundle.Steps[state.Top.Step].Next;
            return null;
        }

        Ended Play(Frame here, Link link, Value[] arguments)
        {
            MarkSeen(here.Step);
            if (link.Node == Link.End) { return Jump(link); }
            if (link.Node == Link.Return) { here.Step = bundle.Steps[here.Step].Next; }
            else if (state.Stack.Count > MostNestedPlays) { throw new FaultException("more than 256 `Play`s are nested"); }
            else { Enter(link, arguments); }
            return null;
        }
    }
}
