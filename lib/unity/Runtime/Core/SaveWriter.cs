// A playthrough as JSON, the same to the byte as the C++ runtime writes. docs/saves.md describes the format.
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Plotc
{
    internal sealed class SaveWriter
    {
        public const string Format = "plotc-save";
        /// <summary>The newest that this version reads. A save says 1 unless it holds a set, an argument or how far something has varied.</summary>
        public const int Version = 2;

        sealed class Kept
        {
            public readonly List<string> Overrides = new List<string>(), Locals = new List<string>(),
                Visits = new List<string>(), Onces = new List<string>(), Picks = new List<string>(), Turns = new List<string>();
            public int Position;
        }

        readonly Bundle bundle;
        readonly State state;
        readonly SortedDictionary<int, Kept> kept = new SortedDictionary<int, Kept>();
        readonly BeforeLine line;
        readonly Dictionary<string, string> newIds;
        bool needsSecond;

        /// <summary>With a `line`, the save stands before the line that was last given. `newIds` replace steps' ids. Each may be null.</summary>
        public SaveWriter(State state, BeforeLine line, Dictionary<string, string> newIds)
        {
            bundle = state.Bundle;
            this.state = state;
            this.line = line;
            this.newIds = newIds;
        }

        public string Write(List<Actor> actors, ulong dice)
        {
            List<string> variables = new List<string>(), externs = new List<string>();
            for (int id = 0; id < bundle.Variables.Count; id++)
            {
                Variable variable = bundle.Variables[id];
                if (variable.Graph == -1 && variable.Storage != Storage.Let)
                {
                    (variable.Storage == Storage.Var ? variables : externs).Add(Member(variable.Name, WriteValue(state.Variables[id])));
                }
            }
            List<string> instances = WriteInstances(), frames = state.Stack.ConvertAll(WriteFrame);
            bool shufflesText = bundle.Forms.Exists(form => form.Order == Order.Shuffle);
            var members = new List<string>
            {
                Member("format", Quote(Format)),
                Member("version", needsSecond || shufflesText ? "2" : "1"),
                Member("dice", Hex(dice)),
                Member("variables", Block("{}", variables, "\t")),
                Member("externs", Block("{}", externs, "\t")),
                Member("seen", Array(state.Seen.Where(step => line == null || line.WasSeen || step != state.Last).OrderBy(step => step).Select(IdOf))),
                Member("instances", Block("[]", instances, "\t")),
                Member("actors", Block("[]", actors.ConvertAll(WriteActor), "\t")),
                Member("stack", Block("[]", frames, "\t")),
            };
            if (shufflesText) { members.Add(Member("luck", Hex(state.Luck.Value))); }
            return Block("{}", members, "") + "\n";
        }

        /// <summary>A game can set a string to half a surrogate pair, and must still be able to load its save.</summary>
        public static string Quote(string text)
        {
            var json = new StringBuilder("\"");
            for (int i = 0; i < text.Length; i++)
            {
                char c = text[i];
                if (c < ' ') { json.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture)); }
                else if (c == '"' || c == '\\') { json.Append('\\').Append(c); }
                else if (char.IsSurrogatePair(text, i)) { json.Append(c).Append(text[++i]); }
                else { json.Append(char.IsSurrogate(c) ? '\uFFFD' : c); }
            }
            return json.Append('"').ToString();
        }

        static string Number(int number) => number.ToString(CultureInfo.InvariantCulture);
        static string Hex(ulong number) => Quote(number.ToString("x16", CultureInfo.InvariantCulture));
        static string Member(string key, string value) => Quote(key) + ": " + value;
        static string Array(IEnumerable<string> items) => "[" + string.Join(", ", items) + "]";
        static string Object(IEnumerable<string> members) => "{" + string.Join(", ", members) + "}";
        static string Vector(Value vector) => Array(vector.ToString().Split('|'));

        static string Block(string brackets, List<string> pieces, string indent) =>
            pieces.Count == 0 ? brackets : $"{brackets[0]}\n{indent}\t{string.Join(",\n" + indent + "\t", pieces)}\n{indent}{brackets[1]}";

        string IdOf(int step) => QuoteId(bundle.SpellId(bundle.Steps[step].Id));

        string QuoteId(string id) => Quote(newIds != null && newIds.TryGetValue(id, out string newId) ? newId : id);

        string WriteValue(Value value)
        {
            switch (value.Kind)
            {
                case Kind.Vec2:
                case Kind.Vec3: return Vector(value);
                case Kind.Link: return Quote(bundle.FullName(value.AsLink));
                case Kind.Text:
                    return Object(new[] { Member("text", Quote(bundle.SpellId(bundle.Texts[value.Index].Id))), Member("words", Quote(bundle.Spell(value))) });
                case Kind.Enum: return Object(new[] { Member("case", Quote(bundle.Spell(value))) });
                case Kind.Set:
                    needsSecond = true;
                    return Object(new[] { Member("cases", Array(bundle.CasesIn(value).Select(Quote))) });
                case Kind.Float: return value.IsFinite ? value.ToString() : Object(new[] { Member("number", Quote(value.ToString())) });
                case Kind.String: return WriteString(value);
                default: return value.ToString();
            }
        }

        /// <summary>A finished string is saved in every locale, so that the player can still switch after loading.</summary>
        string WriteString(Value value)
        {
            List<int> locales = Enumerable.Range(0, bundle.LocaleRows.Count).Where(locale => bundle.LocaleRows[locale].Name != Languages.Pseudo).ToList();
            if (locales.TrueForAll(locale => value.In(locale).AsString == value.AsString)) { return Quote(value.AsString); }
            string translations = Object(locales.Select(locale => Member(bundle.LocaleRows[locale].Name, Quote(value.In(locale).AsString))));
            return Object(new[] { Member("text", Quote("")), Member("words", Quote(value.AsString)), Member("translations", translations) });
        }

        static string WriteActor(Actor actor)
        {
            var members = new List<string> { Member("name", Quote(actor.Name)) };
            if (actor.IsCreated) { members.Add(Member("model", Quote(actor.Model))); }
            if (actor.IsRemoved) { members.Add(Member("removed", "true")); }
            if (actor.Position != null) { members.Add(Member("position", Vector(actor.Position.Value))); }
            if (actor.Rotation != null) { members.Add(Member("rotation", Vector(actor.Rotation.Value))); }
            return Object(members);
        }

        Kept KeptFor(int instance) => kept.TryGetValue(instance, out Kept own) ? own : kept[instance] = new Kept();

        /// <summary>No name tells such a link, so it is saved by its instance's row.</summary>
        bool IsKeyedLink(Value value) => value.Kind == Kind.Link && value.AsLink.IsPlace && value.AsLink.Instance >= bundle.Instances.Count;

        string WriteTurn(Form form, Position position)
        {
            needsSecond = true;
            var members = new List<string> { Member("shown", Array(position.Shown.Select(Number))) };
            if (position.Rounds != 0) { members.Add(Member("rounds", Number(position.Rounds))); }
            return Member(Variety.KeyOf(bundle.SpellId(form.Id), form), Object(members));
        }

        string WriteArgument(Value value)
        {
            needsSecond = true;
            if (!IsKeyedLink(value)) { return WriteValue(value); }
            return Object(new[] { Member("in", Number(kept[value.AsLink.Instance].Position)), Member("node", Quote(bundle.Nodes[value.AsLink.Node].Name)) });
        }

        void Gather()
        {
            // Overrides belong to the scene, which gives them again at each start. Only a run under way needs them kept.
            IEnumerable<int> linked = state.Stack.SelectMany(frame => frame.Arguments).Where(IsKeyedLink).Select(link => link.AsLink.Instance);
            foreach (int instance in state.Stack.Select(frame => frame.Instance).Union(linked))
            {
                List<string> overrides = KeptFor(instance).Overrides;
                foreach (SceneValue given in state.KeyedAt(instance)?.Values ?? new List<SceneValue>())
                {
                    overrides.Add(Member(Overrides.NameOf(bundle, given.Step, given.Target), WriteValue(given.Value)));
                }
            }
            foreach (KeyValuePair<long, Position> moved in state.Positions)
            {
                Position position = line != null && line.Positions.TryGetValue(moved.Key, out Position before) ? before : moved.Value;
                if (position != null) { KeptFor(State.InstanceIn(moved.Key)).Turns.Add(WriteTurn(bundle.Forms[State.IdIn(moved.Key)], position)); }
            }
            foreach (KeyValuePair<long, Value> local in state.Locals)
            {
                KeptFor(State.InstanceIn(local.Key)).Locals.Add(Member(bundle.Variables[State.IdIn(local.Key)].Name, WriteValue(local.Value)));
            }
            foreach (KeyValuePair<long, int> visit in new SortedDictionary<long, int>(state.Visits))
            {
                KeptFor(State.InstanceIn(visit.Key)).Visits.Add(Member(bundle.Nodes[State.IdIn(visit.Key)].Name, Number(visit.Value)));
            }
            foreach (long once in state.Spent.Keys) { KeptFor(State.InstanceIn(once)).Onces.Add(IdOf(State.IdIn(once))); }
            foreach (KeyValuePair<long, int> pick in state.Picks)
            {
                needsSecond |= !bundle.DialectOf(bundle.GraphOfStep(State.IdIn(pick.Key))).PicksBySaliency;
                KeptFor(State.InstanceIn(pick.Key)).Picks.Add(IdOf(State.IdIn(pick.Key)) + ": " + Number(pick.Value));
            }
        }

        List<string> WriteInstances()
        {
            Gather();
            var rows = new List<string>();
            foreach (KeyValuePair<int, Kept> pair in kept)
            {
                int madeFrom = state.BaseOf(pair.Key), graph = state.GraphOf(pair.Key);
                Kept own = pair.Value;
                var members = new List<string> { Member("graph", Quote(bundle.Instances[graph].Name)) };
                if (madeFrom != graph) { members.Add(Member("instance", Quote(bundle.Instances[madeFrom].Name))); }
                if (madeFrom != pair.Key) { members.Add(Member("key", Quote(state.KeyedAt(pair.Key).Key))); }
                if (own.Overrides.Count > 0) { members.Add(Member("overrides", Object(own.Overrides))); }
                if (own.Locals.Count > 0) { members.Add(Member("locals", Object(own.Locals))); }
                if (own.Visits.Count > 0) { members.Add(Member("visits", Object(own.Visits))); }
                if (own.Onces.Count > 0) { members.Add(Member("onces", Array(own.Onces))); }
                if (own.Picks.Count > 0) { members.Add(Member("picks", Object(own.Picks))); }
                if (own.Turns.Count > 0) { members.Add(Member("turns", Object(own.Turns))); }
                own.Position = rows.Count;
                rows.Add(Object(members));
            }
            return rows;
        }

        string WriteFrame(Frame frame)
        {
            var members = new List<string> { Member("in", Number(kept[frame.Instance].Position)), Member("node", Quote(bundle.Nodes[frame.Node].Name)) };
            if (frame.Arguments.Length > 0)
            {
                List<OwnParameter> parameters = bundle.ParametersOf(bundle.Nodes[frame.Node]);
                members.Add(Member("arguments", Object(parameters.Select(each => Member(each.Name, WriteArgument(frame.Arguments[each.Position]))))));
            }
            if (frame != state.Top)
            {
                members.Add(Member("play", IdOf(frame.Step)));
            }
            else if (line != null || (state.IsBeforeLast && bundle.Steps[frame.Step].Action == Act.Line))
            {
                members.AddRange(new[] { Member("after", IdOf(state.Last)), Member("again", "true") });
            }
            else if (state.IsBeforeLast)
            {
                MenuName name = new Finder(bundle).NameMenu(frame.Step);
                members.Add(Member("menu", Array(name.Options.Select(QuoteId))));
                if (name.Twins != 1) { members.AddRange(new[] { Member("twin", Number(name.Twin)), Member("twins", Number(name.Twins)) }); }
            }
            else if (state.Last != -1)
            {
                members.Add(Member("after", IdOf(state.Last)));
            }
            return Object(members);
        }
    }
}
