// The run that a save had under way, in a bundle where its statements may have moved.
using System.Collections.Generic;

namespace Plotc
{
    internal sealed partial class SaveReader
    {
        sealed class SavedFrame
        {
            public Owner Owner;
            public string Name;
            /// <summary>Where the node of that name is now.</summary>
            public Link? Place;
            /// <summary>It may be in another node.</summary>
            public int Step;
            /// <summary>The row that holds the arguments for Node.</summary>
            public Json Row;

            public int Node => Place?.Node ?? -1;
        }

        /// <summary>A command that has taken a line's place is not given again.</summary>
        bool AsksAgain(Json row, int step) => row.Has("again") && (row.At("again").Bool ?? throw Json.Refuse("again")) && bundle.Steps[step].Action == Act.Line;

        /// <summary>The step that a frame names, or its node's first if it names none; or -1.</summary>
        int FindStep(Json row, int node, bool isInnermost)
        {
            if (!isInnermost || row.Has("after"))
            {
                List<int> steps = isInnermost
                    ? finder.Steps(row.StringAt("after"), step => step.Action == Act.Line || step.Action == Act.Command || step.Action == Act.Option)
                    : finder.Steps(row.StringAt("play"), step => step.Action == Act.Play);
                if (steps.Count == 0) { return -1; }
                // Of the parts of a line that was split, all have been read, or all are to be shown again.
                int first = steps[0], last = steps[steps.Count - 1];
                return isInnermost && AsksAgain(row, first) && bundle.NodeOf(first) == bundle.NodeOf(last) ? first : last;
            }
            if (row.Has("menu"))
            {
                var name = new MenuName { Options = row.ArrayAt("menu").ConvertAll(option => option.AsString("menu")) };
                if (row.Has("twins"))
                {
                    name.Twin = row.CountAt("twin");
                    name.Twins = row.CountAt("twins");
                }
                return finder.Menu(node, name);
            }
            if (row.Has("play")) { throw Json.Refuse("stack"); }
            return node == -1 ? -1 : bundle.Nodes[node].FirstStep;
        }

        Value ReadArgument(Json value, OwnParameter parameter)
        {
            if (parameter.Type.Kind != Kind.Link)
            {
                Value read = ReadValue(value, parameter.Type, parameter.Name);
                return read.Kind == Kind.String && value.Has("translations") ? ReadWording(read.AsString, value.ObjectAt("translations")) : read;
            }
            Link? link = null;
            if (value.String == "END" || value.String == "RETURN") { link = new Link(-1, value.String == "END" ? Link.End : Link.Return); }
            else if (value.String != null) { link = finder.Link(value.String); }
            else if (value.Has("node") && value.CountAt("in") < owners.Count) { link = FindNode(owners[value.CountAt("in")], value.StringAt("node")); }
            return link ?? throw new FaultException("its link is gone");
        }

        /// <summary>Each by its name, or else from its default. Null if one cannot be had.</summary>
        Value[] ReadArguments(SortedDictionary<string, Json> saved, Link place)
        {
            try
            {
                return Arguments.Bind(State, place, bundle.ParametersOf(bundle.Nodes[place.Node]).ConvertAll(parameter =>
                {
                    string name = saved.ContainsKey(parameter.Name) ? parameter.Name : parameter.FormerNames.Find(saved.ContainsKey);
                    return name != null ? ReadArgument(saved[name], parameter) : Arguments.DefaultOf(State, place, parameter);
                }).ToArray());
            }
            catch (FaultException)
            {
                return null;
            }
        }

        /// <summary>For the last of the frames. A step that is now in the node of an outer one gets that node's arguments.</summary>
        bool PushFrame(List<SavedFrame> frames, int step)
        {
            SavedFrame frame = frames[frames.Count - 1];
            int runner = Runner(frame.Owner, step), node = bundle.NodeOf(step);
            if (runner == -1 || State.MissingParam(runner) != null || State.Stack.Count > Interpreter.MostNestedPlays) { return false; }
            Json row = (frames.FindLast(each => each.Node == node) ?? frame).Row;
            Value[] arguments = ReadArguments(row.ObjectAt("arguments"), new Link(runner, node));
            if (arguments != null) { State.Stack.Add(new Frame { Instance = runner, Node = node, Step = step, Arguments = arguments }); }
            return arguments != null;
        }

        /// <summary>A step that has moved to another node gets the Plays that lead there, and drops those that it has left.</summary>
        bool RestoreFrame(List<SavedFrame> frames, int callerSavedIn)
        {
            SavedFrame frame = frames[frames.Count - 1];
            if (frame.Step == -1) { return false; }
            int caller = State.Stack.Count == 0 ? -1 : State.Top.Step;
            var search = new RouteFinder(bundle, caller);
            Route route = search.Find(frame.Node, bundle.NodeOf(frame.Step), callerSavedIn);
            // The game can start any node, so the outermost frame needs no route.
            if (route == null) { return (caller == -1 || search.HasSkippedLink) && PushFrame(frames, frame.Step); }
            if (route.IsOneOfSeveral) { return false; }
            if (route.Leaves == Leaves.LastPlay) { State.Stack.RemoveAt(State.Stack.Count - 1); }
            if (route.Leaves == Leaves.EveryPlay) { State.Stack.Clear(); }
            return route.Plays.TrueForAll(play => PushFrame(frames, play)) && PushFrame(frames, frame.Step);
        }

        /// <summary>Whether the outer frame's Play has given way to the statements that it played.</summary>
        bool IsWrittenOut(SavedFrame outer, SavedFrame inner) =>
            outer.Step == -1 && inner.Step != -1 && bundle.NodeOf(inner.Step) == outer.Node && (inner.Owner != outer.Owner || inner.Name != outer.Name);

        /// <summary>Gives where to start again, if the place is lost.</summary>
        Link? ReadStack(List<Json> rows)
        {
            var frames = new List<SavedFrame>();
            foreach (Json row in rows)
            {
                if (row.CountAt("in") >= owners.Count || rows.Count > Interpreter.MostNestedPlays + 1) { throw Json.Refuse("stack"); }
                var frame = new SavedFrame { Owner = owners[row.CountAt("in")], Name = row.StringAt("node"), Row = row };
                frame.Place = FindNode(frame.Owner, frame.Name);
                frame.Step = FindStep(row, frame.Node, frames.Count == rows.Count - 1);
                frames.Add(frame);
            }
            for (int i = 0, callerSavedIn = -1; i < frames.Count; i++)
            {
                if (i + 1 < frames.Count && IsWrittenOut(frames[i], frames[i + 1]))
                {
                    frames[i + 1].Place = frames[i].Place;
                    frames[i + 1].Row = frames[i].Row;
                }
                else if (RestoreFrame(frames.GetRange(0, i + 1), callerSavedIn)) { callerSavedIn = frames[i].Node; }
                else { return DropRun(frames[i], frames[0].Place); }
            }
            Json innermost = rows.Count > 0 ? rows[rows.Count - 1] : null;
            if (innermost != null && (innermost.Has("after") || innermost.Has("menu")))
            {
                State.Last = State.Top.Step;
                if (innermost.Has("after") && !AsksAgain(innermost, State.Last)) { State.Top.Step = bundle.Steps[State.Last].Next; }
            }
            return null;
        }

        Link? DropRun(SavedFrame lost, Link? outermost)
        {
            Lose(LossKind.Place, lost.Owner.Name + "." + lost.Name, "the saved place in ", " is gone, so the run cannot go on from there");
            State.Stack.Clear();
            Actors.Clear();
            bool canRestart = outermost != null && State.MissingParam(outermost.Value.Instance) == null && bundle.RequiredParameter(outermost.Value.Node) == null;
            return canRestart ? outermost : null;
        }
    }
}
