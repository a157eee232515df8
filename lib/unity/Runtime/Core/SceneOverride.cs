// Overrides as a component keeps them. lib/game/story_components.cpp reads the same fields from scenes, by their names.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    /// <summary>Which field of a SceneOverride holds its value. Scenes hold these numbers.</summary>
    public enum OverrideKind { String, Int, Float, Bool, Enum }

    [Serializable]
    public sealed class SceneOverride
    {
        /// <summary>The id of a command, or empty for a param.</summary>
        public string Guid = "";
        /// <summary>The param, or the command's parameter.</summary>
        public string FieldName = "";
        public OverrideKind ParamType;
        /// <summary>A string, or a value of a type that has no field of its own, as a script would write it.</summary>
        public string StringValue = "";
        /// <summary>An int, or the number of an enum's case.</summary>
        public int IntValue;
        public float FloatValue;
        public bool BoolValue;

        /// <summary>As Overridable and Setting have it.</summary>
        public string Name => string.IsNullOrEmpty(Guid) ? FieldName : Guid + "." + FieldName;

        /// <summary>For Start. Whatever does not fit the story is left for that to refuse, with its reason.</summary>
        public static List<Setting> ToSettings(Bundle bundle, string graph, IEnumerable<SceneOverride> overrides)
        {
            ILookup<string, StoryType> types = bundle.ListOverridable(graph).ToLookup(each => each.Name, each => each.Type);
            return overrides.Select(each => new Setting(each.Name, each.ValueAs(bundle, types[each.Name].FirstOrDefault()))).ToList();
        }

        /// <summary>One that sets the target to the value that it has now, or else to a plain one of its type.</summary>
        public static SceneOverride For(Bundle bundle, Overridable target)
        {
            int dot = target.Name.LastIndexOf('.');
            var made = new SceneOverride { Guid = target.Name.Substring(0, Math.Max(dot, 0)), FieldName = target.Name.Substring(dot + 1), ParamType = KindFor(target.Type) };
            Value value = target.Value ?? Values.ZeroOf(target.Type);
            switch (made.ParamType)
            {
                case OverrideKind.Int: made.IntValue = value.AsInt; break;
                case OverrideKind.Float: made.FloatValue = value.AsFloat; break;
                case OverrideKind.Bool: made.BoolValue = value.AsBool; break;
                case OverrideKind.Enum: made.SetCase(bundle, target.Type, bundle.Spell(value)); break;
                default: made.StringValue = Write(bundle, target.Type, value); break;
            }
            return made;
        }

        /// <summary>The field that holds values of this type.</summary>
        public static OverrideKind KindFor(StoryType type)
        {
            switch (type.Kind)
            {
                case Kind.Int: return OverrideKind.Int;
                case Kind.Float: return OverrideKind.Float;
                case Kind.Bool: return OverrideKind.Bool;
                case Kind.Enum: return OverrideKind.Enum;
                default: return OverrideKind.String;
            }
        }

        /// <summary>As Bundle.Spell, but an animator's state is its path and not its hash.</summary>
        public static string Write(Bundle bundle, StoryType type, Value value) =>
            type.Kind == Kind.State ? bundle.Animators[type.Which].States.Find(state => value.IsSameAs(state.Hash))?.Path ?? "" : bundle.Spell(value);

        /// <summary>The name of the case that IntValue is the number of; null if the enum has none.</summary>
        public string CaseIn(Bundle bundle, StoryType type) => bundle.Enums[type.Which].Cases.Find(row => row.Number == IntValue)?.Name;

        public void SetCase(Bundle bundle, StoryType type, string name) => IntValue = bundle.Enums[type.Which].Cases[Values.CaseNamed(bundle, type.Which, name).Index].Number;

        /// <summary>The type is null if the story has no such target.</summary>
        internal Value ValueAs(Bundle bundle, StoryType type)
        {
            switch (ParamType)
            {
                case OverrideKind.Int: return IntValue;
                case OverrideKind.Float: return FloatValue;
                case OverrideKind.Bool: return BoolValue;
                case OverrideKind.String: return type == null || type.Kind <= Kind.Float ? StringValue : ScriptValues.Read(type, StringValue);
                default:
                    if (ParamType == OverrideKind.Enum && type?.Kind == Kind.Enum) { return CaseIn(bundle, type) ?? ((Value)IntValue).ToString(); }
                    return Value.OfCase(-1, 0); // No type takes this.
            }
        }
    }
}
