using System;
using System.Linq;
using System.Text;

namespace Plotc
{
    /// <summary>Values against their types, and their limits.</summary>
    internal static class Values
    {
        /// <summary>Counted in UTF-8, so that both runtimes fault at the same point.</summary>
        public const int MostStringBytes = 1 << 20;

        public static bool IsFinite(float number) => !float.IsNaN(number) && !float.IsInfinity(number);

        /// <summary>In UTF-8; a surrogate is half of four.</summary>
        public static int BytesOf(char c) => c < 0x80 ? 1 : c < 0x800 || char.IsSurrogate(c) ? 2 : 3;

        public static FaultException TooLong() => new FaultException("a string grew past 1 MiB");

        public static string CheckSize(string text)
        {
            if (text.Length > MostStringBytes / 3 && Encoding.UTF8.GetByteCount(text) > MostStringBytes) { throw TooLong(); }
            return text;
        }

        static bool HasType(Bundle bundle, Value value, StoryType type)
        {
            switch (type.Kind)
            {
                case Kind.State: return value.Kind == Kind.Int;
                case Kind.Asset: return value.Kind == Kind.String;
                case Kind.Actor: return value.Kind == Kind.String || value.Kind == Kind.Int;
                case Kind.Text: return value.Kind == Kind.String || (value.Kind == Kind.Text && Bundle.Has(bundle.Texts, value.Index));
                case Kind.Enum:
                    return value.Kind == Kind.Enum && value.Owner == type.Which && Bundle.Has(bundle.Enums[type.Which].Cases, value.Index);
                case Kind.Set:
                    return value.Kind == Kind.Set && value.Owner == type.Which && value.Cases.All(index => Bundle.Has(bundle.Enums[type.Which].Cases, index));
                default: return value.Kind == type.Kind && (value.IsFinite || type.IsYarnNumber);
            }
        }

        /// <summary>The value as one of the type. Throws a FaultException that names the holder.</summary>
        public static Value Fit(Bundle bundle, Value value, StoryType type, string holder)
        {
            if (type.Kind == Kind.Float && value.Kind == Kind.Int) { value = value.AsFloat; }
            if (type.IsYarnAnything && value.Kind <= Kind.Float) { value = YarnText.Of(bundle, value); }
            if (!HasType(bundle, value, type)) { throw new FaultException($"`{holder}` needs a value of type {bundle.Spell(type)}"); }
            if (type.IsNumber)
            {
                double number = type.Kind == Kind.Int ? (double)value.AsInt : (double)value.AsFloat;
                if (number < type.Low || number > type.High)
                {
                    throw new FaultException($"{bundle.Spell(value)} is outside the range of `{holder}` ({bundle.Spell(type)})");
                }
            }
            return value;
        }

        /// <summary>A game's function gets a `text` as a finished string, and as it was written: its result steers the story.</summary>
        public static Value FitArgument(Bundle bundle, Value value, Parameter parameter)
        {
            value = Fit(bundle, value, parameter.Type, parameter.Name);
            return parameter.Type.Kind == Kind.Text ? (Value)bundle.Spell(value) : value.In(-1);
        }

        /// <summary>Lets a game give an enum case or a set by name. Any other value is left as it is.</summary>
        public static Value CaseByName(Bundle bundle, Value value, StoryType type)
        {
            if (value.Kind != Kind.String) { return value; }
            if (type.Kind == Kind.Set) { return Sets.Named(bundle, type.Which, value.AsString); }
            return type.Kind == Kind.Enum ? CaseNamed(bundle, type.Which, value.AsString) : value;
        }

        public static Value CaseNamed(Bundle bundle, int type, string name)
        {
            EnumRow row = bundle.Enums[type];
            int index = row.Cases.FindIndex(each => each.Name == name || row.Name + "." + each.Name == name);
            if (index < 0) { throw new FaultException($"`{row.Name}` has no case named `{name}`"); }
            return Value.OfCase(type, index);
        }

        /// <summary>What an extern is until the game sets it.</summary>
        public static Value ZeroOf(StoryType type)
        {
            double number = type.Low <= 0 && type.High >= 0 ? 0 : double.IsInfinity(type.Low) ? type.High : type.Low;
            switch (type.Kind)
            {
                case Kind.Bool: return false;
                case Kind.Int:
                case Kind.State: return (int)number;
                case Kind.Float: return (float)number;
                case Kind.Enum: return Value.OfCase(type.Which, 0);
                case Kind.Set: return Value.OfSet(type.Which, Array.Empty<int>());
                case Kind.Vec2: return default(Vec2);
                case Kind.Vec3: return default(Vec3);
                case Kind.Link: return new Link(-1, Link.Return);
                default: return "";
            }
        }
    }
}
