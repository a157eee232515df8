using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Plotc
{
    /// <summary>A bundle that is damaged, or newer than this runtime.</summary>
    public sealed class BundleException : Exception
    {
        public BundleException(string message) : base(message) { }
    }

    /// <summary>A compiled story. It never changes, so any number of players can share one.</summary>
    public sealed class Bundle
    {
        static readonly string[] KindNames = { "bool", "int", "float", "string", "text", "enum", "vec2", "vec3", "actor", "link" };

        internal List<string> Strings, AssetTypes, ActorNames;
        internal List<Text> Texts;
        internal List<Instruction> Code;
        internal List<EnumRow> Enums;
        internal List<AnimatorRow> Animators;
        internal List<Variable> Variables;
        internal List<Speaker> Speakers;
        internal List<Signature> Commands, Functions;
        internal List<Graph> Graphs;
        internal List<Instance> Instances;
        internal List<Node> Nodes;
        internal List<Step> Steps;
        internal List<Annotation> Annotations;
        internal List<Link> EntryLinks;
        internal List<Locale> LocaleRows = new List<Locale>();
        internal List<Form> Forms = new List<Form>();
        internal List<OwnParameter> Parameters = new List<OwnParameter>();

        internal Bundle() { }

        /// <summary>Reads and validates a .plotb file's bytes. Throws BundleException.</summary>
        public static Bundle Load(byte[] bytes)
        {
            Bundle bundle = Loader.Read(bytes ?? throw new ArgumentNullException(nameof(bytes)));
            new Validator(bundle).Run();
            foreach (Locale locale in bundle.LocaleRows) { locale.Fallback = bundle.FindLocale(Languages.Parent(locale.Name)) ?? -1; }
            Drives.WorkOutValues(bundle);
            return bundle;
        }

        /// <summary>Where a game is expected to start.</summary>
        public IReadOnlyList<string> Entries => EntryLinks.ConvertAll(Spell);

        /// <summary>The language that the story was written in. Empty if that is not stated.</summary>
        public string SourceLocale { get; internal set; } = "";

        /// <summary>Those that the story is translated into.</summary>
        public IReadOnlyList<string> Locales => LocaleRows.ConvertAll(locale => locale.Name);

        /// <summary>The actors that are always on stage.</summary>
        public IReadOnlyList<string> Actors => ActorNames;

        /// <summary>Whether the story declares an `animator` of this name.</summary>
        public bool HasAnimator(string name) => Drives.FindAnimator(this, name) != null;

        /// <summary>Every graph, instance, node and Yarn title that can be started without arguments.</summary>
        public IEnumerable<string> ListLinks()
        {
            for (int instance = 0; instance < Instances.Count; instance++)
            {
                Graph graph = Graphs[Instances[instance].Graph];
                for (int node = graph.FirstNode; node < graph.StopNode; node++)
                {
                    if (RequiredParameter(node) == null) { yield return Spell(new Link(instance, node)); }
                }
            }
        }

        /// <summary>What a scene can override in a graph or instance: its params, then its exposed arguments.</summary>
        public IReadOnlyList<Overridable> ListOverridable(string graph) => Overrides.List(this, graph);

        /// <summary>The cases of an enum or set type, or the state paths of an animator type; otherwise empty.</summary>
        public IReadOnlyList<string> ChoicesOf(StoryType type)
        {
            if (type.Kind == Kind.State) { return Animators[type.Which].States.ConvertAll(state => state.Path); }
            return type.Kind == Kind.Enum || type.Kind == Kind.Set ? Enums[type.Which].Cases.ConvertAll(row => row.Name) : new List<string>();
        }

        /// <summary>The names of the cases that a set holds, in the order of their enum.</summary>
        public IReadOnlyList<string> CasesIn(Value set) => Array.ConvertAll(set.Cases, index => Enums[set.Owner].Cases[index].Name);

        public string Spell(StoryType type)
        {
            switch (type.Kind)
            {
                case Kind.Enum: return Enums[type.Which].Name;
                case Kind.Set: return "set of " + Enums[type.Which].Name;
                case Kind.Asset: return AssetTypes[type.Which];
                case Kind.State: return "state of " + Animators[type.Which].Name;
            }
            string name = KindNames[(int)type.Kind];
            bool hasRange = !double.IsInfinity(type.Low) || !double.IsInfinity(type.High);
            return hasRange ? name + " " + SpellBound(type, type.Low) + ".." + SpellBound(type, type.High) : name;
        }

        /// <summary>`graph` for a root, `graph.node` for any other node, and the title alone for one of Yarn's.</summary>
        public string Spell(Link link)
        {
            if (!link.IsPlace) { return link.Node == Link.End ? "END" : "RETURN"; }
            Node node = Nodes[link.Node];
            if (DialectOf(node.Graph).NamesNodesByTitle) { return node.Name; }
            string owner = Instances[Has(Instances, link.Instance) ? link.Instance : node.Graph].Name;
            return Graphs[node.Graph].FirstNode == link.Node ? owner : owner + "." + node.Name;
        }

        /// <summary>What a placeholder would show.</summary>
        public string Spell(Value value)
        {
            switch (value.Kind)
            {
                case Kind.Text: return Pattern.Fill(this, Texts[value.Index].Pattern, Array.Empty<Value>());
                case Kind.Enum: return Enums[value.Owner].Cases[value.Index].Name;
                case Kind.Set: return string.Join(", ", CasesIn(value).SkipWhile(name => name == ""));
                case Kind.Link: return Spell(value.AsLink);
                default: return value.ToString();
            }
        }

        static string SpellBound(StoryType type, double bound)
        {
            if (double.IsInfinity(bound)) { return ""; }
            return type.Kind == Kind.Int ? ((int)bound).ToString(CultureInfo.InvariantCulture) : FloatText.Print((float)bound);
        }

        /// <summary>`graph.node` even for a root, since another node may come first in a later bundle.</summary>
        internal string FullName(Link link)
        {
            if (link.IsPlace && DialectOf(Nodes[link.Node].Graph).NamesNodesByTitle) { return "." + Spell(link); }
            bool isRoot = link.IsPlace && Graphs[Nodes[link.Node].Graph].FirstNode == link.Node;
            return isRoot ? Spell(link) + "." + Nodes[link.Node].Name : Spell(link);
        }

        internal string SpellId(ulong id) => SpellingOf(id).Text;

        internal IdSpelling SpellingOf(ulong id) => new IdSpelling(id, id == LineId.Absent ? "" : LineId.IsNamed(id) ? Strings[LineId.Name(id)] : null);

        internal static bool Has<T>(List<T> table, int index) => index >= 0 && index < table.Count;

        internal int NodeOf(int step)
        {
            int low = 0;
            for (int high = Nodes.Count; low < high;)
            {
                int middle = low + (high - low) / 2;
                if (Nodes[middle].StopStep <= step) { low = middle + 1; } else { high = middle; }
            }
            return low;
        }

        internal List<OwnParameter> ParametersOf(Callable owner) => Parameters.GetRange(owner.FirstParameter, owner.ParameterCount);

        /// <summary>The first that has no default, so that the node cannot be entered without arguments; or null.</summary>
        internal OwnParameter RequiredParameter(int node) => ParametersOf(Nodes[node]).Find(parameter => parameter.Default == -1);

        internal int GraphOfStep(int step) => Nodes[NodeOf(step)].Graph;

        /// <summary>A project's Yarn scripts are one graph, which has no name and comes last.</summary>
        internal GraphDialect DialectOf(int graph) => GraphDialect.For(Instances[graph].Name);
        /// <summary>For what concerns the whole story: Yarn's if any of it is Yarn, whose graph is always the last.</summary>
        internal GraphDialect StoryDialect => Graphs.Count > 0 ? DialectOf(Graphs.Count - 1) : GraphDialect.Own;

        internal Link? FindTitle(string title)
        {
            if (!StoryDialect.NamesNodesByTitle) { return null; }
            Graph graph = Graphs[Graphs.Count - 1];
            int node = Nodes.FindIndex(graph.FirstNode, row => row.Name == title);
            return node < 0 ? (Link?)null : new Link(Graphs.Count - 1, node);
        }

        /// <summary>A variable of the project, or -1. Yarn's `$` may be left out.</summary>
        internal int FindVariable(string name)
        {
            if (!string.IsNullOrEmpty(name) && name[0] == '$') { name = name.Substring(1); }
            return Variables.FindIndex(row => row.Graph == -1 && row.Name == name);
        }

        internal Link? FindLink(string name)
        {
            string[] parts = name.Split(new[] { '.' }, 2);
            int instance = Instances.FindIndex(row => row.Name == parts[0]);
            if (instance < 0 || name == "") { return FindTitle(name); }
            Graph graph = Graphs[Instances[instance].Graph];
            for (int node = graph.FirstNode; node < graph.StopNode; node++)
            {
                if (parts.Length == 1 || Nodes[node].Name == parts[1]) { return new Link(instance, node); }
            }
            return FindTitle(name);
        }

        /// <summary>The first of the name and what it falls back to that the story is written in (-1) or translated into.</summary>
        internal int? FindLocale(string name)
        {
            foreach (string wanted in Languages.Fallbacks(name))
            {
                int found = LocaleRows.FindIndex(locale => locale.Name == wanted);
                if (found >= 0 || Languages.Fallbacks(SourceLocale).Contains(wanted)) { return found; }
            }
            return null;
        }

        /// <summary>The name whose plural rules a locale's patterns follow.</summary>
        internal string LanguageOf(int locale) => locale == -1 || LocaleRows[locale].Name == Languages.Pseudo ? SourceLocale : LocaleRows[locale].Name;

        internal Link RequireLink(string name)
        {
            Link? link = FindLink(name ?? "");
            if (link == null) { throw Unknown("graph or node", name); }
            return link.Value;
        }

        internal static ArgumentException Unknown(string what, string name) =>
            new ArgumentException($"the story has no {what} named `{name}`");

        /// <summary>The code of a declared instance's override, or -1.</summary>
        internal int FindOverride(int instance, int step, int target)
        {
            List<Override> all = Instances[instance].Overrides;
            int low = 0;
            for (int high = all.Count; low < high;)
            {
                int middle = low + (high - low) / 2;
                if (Override.Key(all[middle].Step, all[middle].Target) < Override.Key(step, target)) { low = middle + 1; } else { high = middle; }
            }
            return low < all.Count && all[low].Step == step && all[low].Target == target ? all[low].Value : -1;
        }
    }
}
