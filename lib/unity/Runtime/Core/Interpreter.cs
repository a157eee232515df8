// Runs steps. docs/runtime.md fixes the order of everything here, since each evaluation may move the dice.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal sealed class Interpreter
    {
        /// <summary>Deeper than this is a story that plays itself by mistake.</summary>
        public const int MostNestedPlays = 256;
        /// <summary>Longer than this is a loop that would freeze the game.</summary>
        public const int MostSilentSteps = 1000000;

        static readonly Link Nowhere = new Link(-1, -1);

        readonly Bundle bundle;
        readonly State state;
        readonly Host host;

        public Interpreter(State state, Host host)
        {
            bundle = state.Bundle;
            this.state = state;
            this.host = host;
        }

        public void Start(Link link)
        {
            Stop();
            state.Last = -1;
            state.HasShownLockedMenu = false;
            Enter(link);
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
            Take(state.Top.Instance, chosen.Step);
            int shown = chosen.Step;
            if (chosen.Target.IsPlace)
            {
                EnterPastGuard(chosen.Target);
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
                case Act.Line: return Pass(here, Render(step, here.Instance, host));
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
                case Act.Jump: return Jump(LinkOf(here, step));
                case Act.Play: return Play(here, LinkOf(here, step));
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

        void Enter(Link link)
        {
            state.Stack.Add(new Frame { Instance = link.Instance, Node = link.Node, Step = bundle.Nodes[link.Node].FirstStep });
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

        /// <summary>Goes to a node, past the guard that it starts with, which was tested already.</summary>
        void EnterPastGuard(Link link)
        {
            Leave();
            Enter(link);
            int guard = OpeningGuard(link.Node);
            if (guard != -1)
            {
                Take(link.Instance, guard);
                state.Top.Step = bundle.Steps[guard].Next;
            }
        }

        Link LinkOf(Frame here, Step step) => Evaluation.One(state, host, step.Operands, here.Instance).AsLink;

        bool Holds(int instance, int id)
        {
            if (id == -1) { return true; }
            Step step = bundle.Steps[id];
            if (step.Once && state.Spent.ContainsKey(State.Pair(instance, id))) { return false; }
            return step.Guard == -1 || Evaluation.One(state, host, step.Guard, instance).AsBool;
        }

        string[] TagsOf(Step step) => step.Annotation == -1 ? StoryEvent.NoTags : bundle.Annotations[step.Annotation].Tags.ToArray();

        Line Label(Step step)
        {
            var line = new Line { Id = bundle.SpellId(step.Id), Tags = TagsOf(step), Locale = bundle.SourceLocale };
            if (Current.HasMarkup) { line.Dialect = step.Subject == -1 ? Dialect.YarnWithSpeakerInText : Dialect.Yarn; }
            if (step.Subject != -1)
            {
                line.Speaker = line.ShownName = bundle.Speakers[step.Subject].Name;
                line.ByPlayer = bundle.Speakers[step.Subject].IsPlayer;
            }
            return line;
        }

        static string Unpack(Value words, out Wording wording)
        {
            wording = words.Wording;
            return words.AsString;
        }

        Line Render(Step step, int instance, Host source)
        {
            Line line = Label(step);
            int shownName = step.Subject == -1 ? -1 : bundle.Speakers[step.Subject].ShownName;
            int direction = step.Annotation == -1 ? -1 : bundle.Annotations[step.Annotation].Direction;
            var translator = new Translator(state, source);
            if (shownName != -1) { line.ShownName = Unpack(translator.Shown(translator.Evaluate(shownName, instance)[0], instance), out line.ShownNameWording); }
            if (line.Dialect == Dialect.Yarn && line.Speaker.IndexOf('{') >= 0) { line.Speaker = line.ShownName; } // As in `{$name}: Hello`.
            if (direction != -1) { line.Direction = Unpack(translator.Shown(translator.Evaluate(direction, instance)[0], instance), out line.DirectionWording); }
            string pattern = bundle.Texts[step.Text].Pattern;
            Value[] arguments = translator.Evaluate(step.Operands, instance);
            string filled = Current.HasMarkup ? YarnEvents.Fill(bundle, pattern, arguments) : Pattern.Fill(bundle, pattern, arguments);
            line.Text = Unpack(translator.Filled(filled, step.Text, pattern, arguments, instance), out line.TextWording);
            return MarkupReader.Read(line);
        }

        /// <summary>The guard may be there to keep the text from faulting, as in `* [if n > 0] Split it {12 / n} ways`.</summary>
        Line RenderLocked(Step step, int instance)
        {
            try
            {
                return Render(step, instance, new WithoutDice { Inner = host });
            }
            catch (FaultException)
            {
                Line line = Label(step);
                line.Text = Unpack(new Translator(state, host).Unfilled(step.Text), out line.TextWording);
                return MarkupReader.Read(line);
            }
        }

        Command MakeCommand(Frame here, Step step)
        {
            Signature signature = bundle.Commands[step.Subject];
            var translator = new Translator(state, host);
            Value[] arguments = translator.Evaluate(step.Operands, here.Instance);
            for (int i = 0; i < arguments.Length; i++)
            {
                SceneValue given = state.FindSceneValue(here.Instance, here.Step, i);
                int changed = bundle.FindOverride(state.BaseOf(here.Instance), here.Step, i);
                if (given != null) { arguments[i] = state.SettleLink(here.Instance, given.Value); }
                else if (changed != -1) { arguments[i] = translator.Evaluate(changed, here.Instance)[0]; }
                Parameter parameter = signature.Parameters[i];
                Value fitted = Values.Fit(bundle, arguments[i], parameter.Type, parameter.Name);
                bool isWords = parameter.Type.Kind == Kind.Text || parameter.Type.Kind == Kind.String;
                arguments[i] = isWords ? translator.Shown(fitted, here.Instance) : fitted.In(-1);
            }
            var command = new Command { Signature = signature, Name = signature.Name, Id = bundle.SpellId(step.Id), Arguments = arguments, Worded = arguments, Tags = TagsOf(step) };
            if (signature.Name == "") { YarnEvents.Split(command); }
            return command;
        }

        void Assign(Frame here, Step step)
        {
            Variable variable = bundle.Variables[step.Subject];
            Value value = Values.Fit(bundle, new Translator(state, host).Evaluate(step.Operands, here.Instance)[0], variable.Type, variable.Name);
            if (variable.Storage == Storage.Local) { state.Locals[State.Pair(here.Instance, step.Subject)] = value; }
            else { state.Variables[step.Subject] = value; }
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
            List<Line> options = new List<Line>(), locked = new List<Line>();
            host.BeforeMenu();
            state.Offered.Clear();
            for (int id = menu.Next; id != -1; id = bundle.Steps[id].Other)
            {
                Step option = bundle.Steps[id];
                var offer = new Offer { Step = id, Target = Nowhere };
                bool isOpen = Holds(here.Instance, id);
                int shown = id, instance = here.Instance;
                if (option.Action == Act.LinkOption)
                {
                    offer.Target = LinkOf(here, option);
                    shown = offer.Target.IsPlace ? OpeningLine(offer.Target.Node) : -1;
                    if (shown == -1) { throw new FaultException($"an option is made of `{bundle.Spell(offer.Target)}`, which starts with no line"); }
                    instance = offer.Target.Instance;
                    isOpen = isOpen && Holds(instance, OpeningGuard(offer.Target.Node));
                }
                Line line = isOpen ? Render(bundle.Steps[shown], instance, host) : RenderLocked(bundle.Steps[shown], instance);
                if (shown != id) { line.Tags = line.Tags.Concat(TagsOf(option)).ToArray(); }
                line.Position = options.Count + locked.Count;
                (isOpen ? options : locked).Add(line);
                if (isOpen) { state.Offered.Add(offer); }
            }
            if (options.Count == 0 && !Current.ShowsLockedMenus)
            {
                here.Step = menu.Other;
                return null;
            }
            state.HasShownLockedMenu = options.Count == 0;
            state.Last = here.Step;
            return new Menu { Options = options, Locked = locked };
        }

        StoryEvent Select(Frame here, Step group)
        {
            var open = new List<Offer>();
            for (int id = group.Next; id != -1; id = bundle.Steps[id].Other)
            {
                if (!Holds(here.Instance, id)) { continue; }
                Link target = bundle.Steps[id].Action == Act.LinkChoice ? LinkOf(here, bundle.Steps[id]) : Nowhere;
                if (!target.IsPlace || Holds(target.Instance, OpeningGuard(target.Node))) { open.Add(new Offer { Step = id, Target = target }); }
            }
            if (open.Count == 0)
            {
                here.Step = group.Other;
                return null;
            }
            if (Current.PicksBySaliency) { YarnEvents.KeepMostSalient(state, here.Instance, open); }
            Offer picked = open[open.Count == 1 ? 0 : host.Random(0, open.Count - 1)];
            if (Current.PicksBySaliency && YarnEvents.CountsPicks(state.Saliency)) { state.AddPick(here.Instance, picked.Step); }
            Take(here.Instance, picked.Step);
            if (bundle.Steps[picked.Step].Action == Act.Choice) { here.Step = bundle.Steps[picked.Step].Next; }
            else if (picked.Target.IsPlace) { EnterPastGuard(picked.Target); }
            else { return Jump(picked.Target); }
            return null;
        }

        StoryEvent Jump(Link link)
        {
            bool endsPlays = link.Node == Link.End || (link.IsPlace && Current.JumpEndsPlays);
            do { Leave(); } while (endsPlays && state.Stack.Count > 0);
            if (link.IsPlace)
            {
                Enter(link);
                return null;
            }
            if (state.Stack.Count == 0) { return new Ended(); }
            state.Top.Step = bundle.Steps[state.Top.Step].Next;
            return null;
        }

        StoryEvent Play(Frame here, Link link)
        {
            MarkSeen(here.Step);
            if (link.Node == Link.End) { return Jump(link); }
            if (link.Node == Link.Return) { here.Step = bundle.Steps[here.Step].Next; }
            else if (state.Stack.Count > MostNestedPlays) { throw new FaultException("more than 256 `Play`s are nested"); }
            else { Enter(link); }
            return null;
        }
    }
}
