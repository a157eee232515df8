using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc.Unity.Editor
{
    /// <summary>What the inspector of a StoryOverrides lists. It knows no engine.</summary>
    public sealed class OverrideForm
    {
        public sealed class Row
        {
            public string Label { get; internal set; }
            /// <summary>The type with its range, and the default.</summary>
            public string Hint { get; internal set; } = "";
            /// <summary>Null for an override that the story has no place for.</summary>
            public Overridable Target { get; internal set; }
            /// <summary>Null unless it is overridden.</summary>
            public SceneOverride Override { get; internal set; }
            /// <summary>Null if it has none.</summary>
            public string Problem { get; internal set; }
            /// <summary>Whether the value is in the field of its type, and so can be edited.</summary>
            public bool IsEditable => Target != null && Override != null && Override.ParamType == SceneOverride.KindFor(Target.Type);
        }

        readonly Bundle bundle;
        readonly int graph;

        public OverrideForm(Bundle bundle, string link, List<SceneOverride> overrides)
        {
            this.bundle = bundle;
            Link? place = bundle.FindLink(link ?? "");
            if (place == null)
            {
                Problem = string.IsNullOrEmpty(link) ? "Pick a graph." : $"The story has no graph or node named `{link}`.";
                return;
            }
            graph = bundle.Instances[place.Value.Instance].Graph;
            List<Row> rows = bundle.ListOverridable(link).Select(target => Describe(target, overrides.Find(each => each.Name == target.Name))).ToList();
            rows.AddRange(overrides.Except(rows.Select(row => row.Override)).ToList().Select(stale => new Row
            {
                Label = stale.Name,
                Override = stale,
                Problem = rows.Exists(row => row.Target?.Name == stale.Name) ? "It is set twice. Untick this one." : "The story no longer has it. Untick it.",
            }).ToList());
            Rows = rows;
            if (rows.TrueForAll(row => row.Problem == null)) { Problem = TryStarting(link, overrides); }
        }

        /// <summary>What can be overridden, and then each override that fits none of it.</summary>
        public IReadOnlyList<Row> Rows { get; } = Array.Empty<Row>();
        /// <summary>One that belongs to no row; or null.</summary>
        public string Problem { get; }

        /// <summary>The names that a picker offers for the row. Empty if its value is typed.</summary>
        public IEnumerable<string> ChoicesFor(Row row)
        {
            switch (row.Target.Type.Kind)
            {
                case Kind.Link: return new[] { "END", "RETURN" }.Concat(bundle.ListLinks());
                case Kind.Actor: return bundle.Actors;
                default: return bundle.ChoicesOf(row.Target.Type);
            }
        }

        /// <summary>A case that is picked for a set is added to it, or taken out.</summary>
        public void Pick(Row row, string choice)
        {
            StoryType type = row.Target.Type;
            if (type.Kind == Kind.Enum) { row.Override.SetCase(bundle, type, choice); }
            else if (type.Kind != Kind.Set) { row.Override.StringValue = choice; }
            else { row.Override.StringValue = string.Join(", ", bundle.ChoicesOf(type).Where(name => IsPicked(row, name) != (name == choice))); }
        }

        public bool IsPicked(Row row, string choice)
        {
            string value = row.Override.ValueAs(bundle, row.Target.Type).ToString();
            return row.Target.Type.Kind == Kind.Set ? value.Split(',', ' ').Contains(choice) : value == choice;
        }

        Row Describe(Overridable target, SceneOverride given)
        {
            string value = target.Value != null ? SceneOverride.Write(bundle, target.Type, target.Value.Value) : "worked out in play";
            string usually = target.IsRequired ? "required" : "default " + (value.Length > 0 ? value : "empty");
            return new Row
            {
                Label = target.Command.Length == 0 ? target.Name : $"{target.Node}: {target.Command}, {target.Name.Substring(target.Name.LastIndexOf('.') + 1)}",
                Hint = bundle.Spell(target.Type) + ", " + usually,
                Target = target,
                Override = given,
                Problem = given != null ? ProblemOf(target, given) : target.IsRequired ? "It has no default. Tick it, and give it a value." : null,
            };
        }

        string ProblemOf(Overridable target, SceneOverride given)
        {
            try
            {
                Overrides.FitGiven(bundle, graph, target.Type, given.FieldName, given.ValueAs(bundle, target.Type));
                return null;
            }
            catch (FaultException fault)
            {
                return fault.Message + (given.ParamType == SceneOverride.KindFor(target.Type) ? "" : ". Untick it, and tick it again.");
            }
        }

        string TryStarting(string link, List<SceneOverride> overrides)
        {
            try
            {
                new Player(bundle).Start(link, "this object", SceneOverride.ToSettings(bundle, link, overrides));
                return null;
            }
            catch (ArgumentException refusal)
            {
                return refusal.Message;
            }
        }
    }
}
