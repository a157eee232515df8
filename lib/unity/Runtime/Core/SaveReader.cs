// JSON to a playthrough, under a bundle that may be later than the save's. A save of the wrong shape is refused whole;
// a well-formed part that the bundle has no room for is left out and reported.
using System.Collections.Generic;
using System.Globalization;

namespace Plotc
{
    internal sealed partial class SaveReader
    {
        sealed class Owner
        {
            public int Id;
            public string Name, Graph;
            public bool IsPlainGraph;
        }

        public readonly State State;
        public readonly List<Actor> Actors = new List<Actor>();
        public ulong Dice;

        readonly Bundle bundle;
        readonly Finder finder;
        readonly List<Loss> losses = new List<Loss>();
        readonly List<Owner> owners = new List<Owner>();
        readonly Dictionary<string, int> keys = new Dictionary<string, int>();

        /// <summary>Externs and drives that the save lacks stay as they are now.</summary>
        public SaveReader(State current)
        {
            bundle = current.Bundle;
            finder = new Finder(bundle);
            State = State.Initial(bundle);
            State.WordFirstValues();
            State.Saliency = current.Saliency;
            for (int id = 0; id < bundle.Variables.Count; id++)
            {
                if (bundle.Variables[id].Storage != Storage.Var) { State.Variables[id] = current.Variables[id]; }
            }
        }

        public Loaded Read(string text)
        {
            Json save = JsonParser.Parse(text);
            ReadHeader(save);
            foreach (var pair in save.ObjectAt("externs")) { ReadVariable(-1, pair.Key, pair.Key, pair.Value); }
            losses.Clear(); // The game owns those values, and still has them.
            foreach (var pair in save.ObjectAt("variables")) { ReadVariable(-1, pair.Key, pair.Key, pair.Value); }
            foreach (Json id in save.ArrayAt("seen")) { ReadSeen(id.AsString("seen")); }
            save.ArrayAt("instances").ForEach(ReadInstance);
            Actors.AddRange(save.ArrayAt("actors").ConvertAll(ReadActor));
            return new Loaded { Restart = ReadStack(save.ArrayAt("stack")), Losses = losses };
        }

        void ReadHeader(Json save)
        {
            if (!save.Has("format") || save.At("format").String != SaveWriter.Format) { throw new SaveException("this is not a plotc save"); }
            int version = save.CountAt("version");
            if (version > SaveWriter.Version)
            {
                throw new SaveException($"the save is in format {version}, newer than this version reads ({SaveWriter.Version}); update plotc and its runtime");
            }
            if (version == 0) { throw Json.Refuse("version"); }
            Dice = ReadDice(save, "dice");
            State.Luck = save.Has("luck") ? ReadDice(save, "luck") : Dice;
            if (save.At("variables").Members == null) { throw Json.Refuse("variables"); }
            if (save.At("instances").Items == null) { throw Json.Refuse("instances"); }
            if (save.At("stack").Items == null) { throw Json.Refuse("stack"); }
        }

        static ulong ReadDice(Json save, string key)
        {
            string digits = save.StringAt(key);
            ulong dice;
            return digits.Length == 16 && ulong.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out dice) ? dice : throw Json.Refuse(key);
        }

        void Lose(LossKind what, string name, string before, string after)
        {
            losses.Add(new Loss { What = what, Name = name, Message = $"{before}`{name}`{after}" });
        }

        static Vec3? ReadPose(Json row, string key)
        {
            if (!row.Has(key)) { return null; }
            if (!row.At(key).IsVector(3)) { throw Json.Refuse(key); }
            return row.At(key).AsVec3;
        }

        static Actor ReadActor(Json row)
        {
            var actor = new Actor { Name = row.StringAt("name"), IsCreated = row.Has("model"), Model = row.Has("model") ? row.StringAt("model") : "" };
            if (row.Has("removed") && row.At("removed").Bool == null) { throw Json.Refuse("removed"); }
            actor.IsRemoved = row.Has("removed") && row.At("removed").Bool.Value;
            actor.Position = ReadPose(row, "position");
            actor.Rotation = ReadPose(row, "rotation");
            return actor;
        }

        /// <summary>The story's own text, so that it is in the present language; failing that, the words that were saved.</summary>
        Value ReadText(Json value, StoryType type)
        {
            string words = value.StringAt("words");
            int text = finder.Text(value.StringAt("text"));
            if (text == -1 || type.Kind != Kind.Text) { return words; }
            try
            {
                bundle.Spell(Value.OfText(text));
                return Value.OfText(text);
            }
            catch (FaultException)
            {
                return words; // It has placeholders now.
            }
        }

        Value ReadCase(string name, StoryType type)
        {
            int index = finder.Case(type.Which, name);
            return index != -1 ? Value.OfCase(type.Which, index) : throw new FaultException($"`{bundle.Enums[type.Which].Name}` has no case named `{name}`");
        }

        /// <summary>A case that is gone takes no others with it.</summary>
        Value ReadSet(Json value, StoryType type, string holder)
        {
            var cases = new List<Value>();
            foreach (Json name in value.ArrayAt("cases"))
            {
                try
                {
                    cases.Add(ReadCase(name.AsString("cases"), type));
                }
                catch (FaultException fault)
                {
                    Lose(LossKind.Variable, holder, "a case of the saved set ", " is dropped: " + fault.Message);
                }
            }
            return Sets.Of(type.Which, cases);
        }

        Value ReadValue(Json value, StoryType type, string holder)
        {
            if (value.Bool != null) { return value.Bool.Value; }
            if (value.Int != null) { return value.Int.Value; }
            if (value.Float != null) { return value.Float.Value; }
            if (value.String != null)
            {
                Link? link = type.Kind == Kind.Link ? finder.Link(value.String) : null;
                return link != null ? (Value)link.Value : (Value)value.String;
            }
            if (value.IsVector(2)) { return value.AsVec2; }
            if (value.IsVector(3)) { return value.AsVec3; }
            if (value.Has("number"))
            {
                string name = value.StringAt("number");
                return name == "NaN" ? float.NaN : name.IndexOf('-') == 0 ? float.NegativeInfinity : float.PositiveInfinity;
            }
            if (value.Has("text")) { return ReadText(value, type); }
            if (value.Has("case") && type.Kind == Kind.Enum) { return ReadCase(value.StringAt("case"), type); }
            if (value.Has("cases") && type.Kind == Kind.Set) { return ReadSet(value, type, holder); }
            throw new FaultException("it is not of type " + bundle.Spell(type));
        }

        /// <summary>The save may be from a bundle with other locales.</summary>
        Value ReadWording(string source, SortedDictionary<string, Json> translations)
        {
            var translated = new Words[bundle.LocaleRows.Count];
            for (int i = 0; i < translated.Length; i++)
            {
                int locale = i;
                while (locale != -1 && !translations.ContainsKey(bundle.LocaleRows[locale].Name)) { locale = bundle.LocaleRows[locale].Fallback; }
                if (locale != -1) { translated[i] = new Words { Text = translations[bundle.LocaleRows[locale].Name].AsString("translations"), Language = locale }; }
            }
            return Value.OfWording(new Wording { Source = source, Translated = translated });
        }

        void ReadVariable(int owner, string name, string shown, Json value)
        {
            try
            {
                int id = finder.Variable(State.GraphOf(owner), name);
                Variable variable = id == -1 ? null : bundle.Variables[id];
                if (variable == null || variable.Storage == Storage.Let || variable.Storage == Storage.Param)
                {
                    throw new FaultException("the story no longer stores it");
                }
                Value held = Values.Fit(bundle, ReadValue(value, variable.Type, shown), variable.Type, variable.Name);
                if (value.Has("translations") && held.Kind == Kind.String) { held = ReadWording(held.AsString, value.ObjectAt("translations")); }
                if (owner == -1) { State.Variables[id] = held.Replacing(State.Variables[id]); } else { State.Locals[State.Pair(owner, id)] = held; }
            }
            catch (FaultException fault)
            {
                Lose(LossKind.Variable, shown, "the saved value of ", " is dropped: " + fault.Message);
            }
        }

        void ReadSeen(string id)
        {
            State.Seen.UnionWith(finder.Steps(id, step => step.Watched));
            if (finder.Steps(id, step => true).Count == 0) { Lose(LossKind.Seen, id, "the line ", " was seen, and is gone"); }
        }

        SceneValue FindTarget(int graph, string name)
        {
            string[] parts = name.Split(new[] { '.' }, 2);
            if (parts.Length == 1)
            {
                int id = finder.Variable(graph, name);
                if (id == -1 || bundle.Variables[id].Storage != Storage.Param) { throw new FaultException("there is no such param"); }
                return new SceneValue { Step = -1, Target = id };
            }
            foreach (int step in finder.Steps(parts[0], each => each.Action == Act.Command))
            {
                int index = bundle.Commands[bundle.Steps[step].Subject].Parameters.FindIndex(row => row.Name == parts[1] && row.Exposed);
                if (index >= 0 && bundle.GraphOfStep(step) == graph) { return new SceneValue { Step = step, Target = index }; }
            }
            throw new FaultException("there is no such exposed argument");
        }

        int ReadKeyed(Json row, int madeFrom)
        {
            var keyed = new KeyedInstance { Key = row.StringAt("key"), Base = madeFrom };
            int graph = State.GraphOf(madeFrom);
            foreach (var pair in row.ObjectAt("overrides"))
            {
                try
                {
                    SceneValue given = FindTarget(graph, pair.Key);
                    given.Value = Overrides.Fit(bundle, graph, given, ReadValue(pair.Value, Overrides.TypeOf(bundle, given.Step, given.Target), keyed.Key + "." + pair.Key));
                    keyed.Values.Add(given);
                }
                catch (FaultException fault)
                {
                    Lose(LossKind.Override, keyed.Key + "." + pair.Key, "the override ", " is dropped: " + fault.Message);
                }
            }
            string scoped = graph + " " + keyed.Key;
            if (!keys.TryGetValue(scoped, out int id))
            {
                keys[scoped] = id = bundle.Instances.Count + State.Keyed.Count;
                State.Keyed.Add(keyed);
            }
            return id;
        }

        Owner FindOwner(Json row)
        {
            string graph = row.StringAt("graph"), madeFrom = row.Has("instance") ? row.StringAt("instance") : graph;
            int id = finder.Instance(madeFrom);
            if (!row.Has("key")) { return new Owner { Id = id, Name = madeFrom, Graph = graph, IsPlainGraph = !row.Has("instance") }; }
            // What a key has done belongs to its graph, whichever instance it took its values from.
            if (id == -1 && (id = finder.Instance(graph)) != -1) { Lose(LossKind.Instance, madeFrom, "", " is gone, so its overrides no longer apply"); }
            return new Owner { Id = id == -1 ? -1 : ReadKeyed(row, id), Name = row.StringAt("key"), Graph = graph };
        }

        /// <summary>The instance that runs the step now, or -1. A plain graph's statements can move to another graph; an instance's cannot.</summary>
        int Runner(Owner owner, int step)
        {
            int graph = bundle.GraphOfStep(step);
            return State.GraphOf(owner.Id) == graph ? owner.Id : owner.IsPlainGraph ? graph : -1;
        }

        Link? FindNode(Owner owner, string name) => finder.Place(owner.Id, State.GraphOf(owner.Id), owner.IsPlainGraph, owner.Graph, name);

        static Position ReadPosition(Json row)
        {
            var position = new Position();
            position.Shown.AddRange((row.At("shown").Items ?? throw Json.Refuse("shown")).ConvertAll(part => part.AsCount("shown")));
            if (position.Shown.Count > Form.MostParts) { throw Json.Refuse("shown"); }
            position.Rounds = row.Has("rounds") ? row.CountAt("rounds") : 0;
            return position;
        }

        /// <summary>These only keep words from repeating, so nothing is lost with a member or a form that is gone.</summary>
        void ReadVariety(Owner owner, Json row)
        {
            foreach (var pair in row.ObjectAt("picks"))
            {
                int count = pair.Value.AsCount("picks");
                foreach (int step in finder.Steps(pair.Key, each => each.Action == Act.Choice || each.Action == Act.LinkChoice))
                {
                    if (Runner(owner, step) != -1) { State.Picks[State.Pair(Runner(owner, step), step)] = count; }
                }
            }
            foreach (var pair in row.ObjectAt("turns"))
            {
                ReadPosition(pair.Value); // One of the wrong shape is refused even if its form is gone.
                foreach (int form in finder.Forms(pair.Key))
                {
                    // A form follows its statement to another graph. One in a declaration has no statement.
                    List<int> steps = finder.Steps(bundle.SpellId(bundle.Forms[form].Id), step => true);
                    int runner = steps.Count == 0 ? owner.Id : Runner(owner, steps[0]);
                    if (runner != -1) { State.Positions[State.Pair(runner, form)] = ReadPosition(pair.Value); }
                }
            }
        }

        void ReadInstance(Json row)
        {
            Owner owner = FindOwner(row);
            owners.Add(owner);
            int earlierLosses = losses.Count;
            if (owner.Id != -1)
            {
                foreach (var pair in row.ObjectAt("locals")) { ReadVariable(owner.Id, pair.Key, owner.Name + "." + pair.Key, pair.Value); }
            }
            ReadVariety(owner, row);
            foreach (var pair in row.ObjectAt("visits"))
            {
                int count = pair.Value.AsCount("visits");
                Link? found = FindNode(owner, pair.Key);
                if (found != null) { State.AddVisits(found.Value.Instance, found.Value.Node, count); }
                else { Lose(LossKind.Visits, owner.Name + "." + pair.Key, "the visits of ", " are dropped: the node is gone"); }
            }
            foreach (Json once in row.ArrayAt("onces"))
            {
                List<int> steps = finder.Steps(once.AsString("onces"), step => step.Once).FindAll(step => Runner(owner, step) != -1);
                foreach (int step in steps) { State.Spent[State.Pair(Runner(owner, step), step)] = true; }
                if (steps.Count == 0) { Lose(LossKind.Once, once.String, "the `[once]` ", $" was spent in `{owner.Name}`, and is gone"); }
            }
            // A graph that is gone loses nothing if other graphs have taken over all that it had.
            if (owner.Id == -1 && (!owner.IsPlainGraph || row.Has("locals") || losses.Count > earlierLosses))
            {
                losses.RemoveRange(earlierLosses, losses.Count - earlierLosses);
                Lose(LossKind.Instance, owner.Name, "what was saved for ", " is dropped: its graph or instance is gone");
            }
        }
    }
}
