using System;
using System.Globalization;
using System.Linq;

namespace Plotc
{
    /// <summary>Something that a script cannot do. One thrown by a game's function becomes a Faulted event.</summary>
    public sealed class FaultException : Exception
    {
        public FaultException(string message) : base(message) { }
    }

    public struct Vec2
    {
        public readonly float X, Y;

        public Vec2(float x, float y)
        {
            X = x;
            Y = y;
        }

        public override string ToString() => FloatText.Print(X) + "|" + FloatText.Print(Y);
    }

    public struct Vec3
    {
        public readonly float X, Y, Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => new Vec2(X, Y).ToString() + "|" + FloatText.Print(Z);
    }

    /// <summary>
    /// A value of any type. An actor is its name or its number, an asset its name, and an animator state its hash.
    /// Asking for the wrong kind throws FaultException. Bundle.Spell gives the name of an enum case or a link, and
    /// Bundle.CasesIn the names in a set.
    /// </summary>
    public struct Value
    {
        public readonly Kind Kind;
        /// <summary>A bool, an int, a text, a case or a node.</summary>
        internal readonly int Index;
        /// <summary>The enum of a case or a set, or the instance of a link.</summary>
        internal readonly int Owner;
        /// <summary>A string in the other locales; null if it is the same in all.</summary>
        internal readonly Wording Wording;
        readonly Vec3 floats;
        readonly string text;
        readonly int[] cases;

        Value(Kind kind, int index = 0, int owner = 0, Vec3 floats = default(Vec3), string text = null, Wording wording = null, int[] cases = null)
        {
            Kind = kind;
            Index = index;
            Owner = owner;
            this.floats = floats;
            this.text = text;
            this.cases = cases;
            Wording = wording;
        }

        public static implicit operator Value(bool value) => new Value(Kind.Bool, value ? 1 : 0);
        public static implicit operator Value(int value) => new Value(Kind.Int, value);
        public static implicit operator Value(float value) => new Value(Kind.Float, floats: new Vec3(value, 0, 0));
        public static implicit operator Value(string value) => new Value(Kind.String, text: value ?? "");
        public static implicit operator Value(Vec2 value) => new Value(Kind.Vec2, floats: new Vec3(value.X, value.Y, 0));
        public static implicit operator Value(Vec3 value) => new Value(Kind.Vec3, floats: value);
        public static implicit operator Value(Link value) => new Value(Kind.Link, value.Node, value.Instance);
        internal static Value OfText(int id) => new Value(Kind.Text, id);
        internal static Value OfWording(Wording wording) => new Value(Kind.String, text: wording.Source, wording: wording);
        internal static Value OfCase(int type, int index) => new Value(Kind.Enum, index, type);
        internal static Value OfSet(int type, int[] cases) => new Value(Kind.Set, owner: type, cases: cases);

        public bool AsBool => Expect(Kind.Bool).Index != 0;
        public int AsInt => Expect(Kind.Int).Index;
        /// <summary>An int is rounded to a float.</summary>
        public float AsFloat => Kind == Kind.Int ? (float)(double)Index : Expect(Kind.Float).floats.X;
        public string AsString => Expect(Kind.String).text;
        public Vec2 AsVec2 => new Vec2(Expect(Kind.Vec2).floats.X, floats.Y);
        public Vec3 AsVec3 => Expect(Kind.Vec3).floats;
        public Link AsLink => new Link(Expect(Kind.Link).Owner, Index);
        /// <summary>Their positions in the enum, rising. The array is shared, and never changed.</summary>
        internal int[] Cases => Expect(Kind.Set).cases;

        internal Value Expect(Kind kind)
        {
            if (Kind != kind) { throw new FaultException("a value has the wrong type"); }
            return this;
        }

        /// <summary>The same value, which every translation shows as these words.</summary>
        internal Value ShownAs(string words) => new Value(Kind, Index, Owner, floats, text, new Wording { Source = words, Translated = Array.Empty<Words>() });

        /// <summary>What the game is given: no Wording goes with it. -1 is the source.</summary>
        internal Value In(int locale) => Wording == null ? this : (Value)Wording.In(locale).Text;

        /// <summary>A string that the game or a save puts back as it was keeps its Wording.</summary>
        internal Value Replacing(Value old) => Wording == null && IsSameAs(old) && old.Wording != null ? old : this;

        internal bool IsFinite => Values.IsFinite(floats.X) && Values.IsFinite(floats.Y) && Values.IsFinite(floats.Z);

        internal bool IsSameAs(Value other) =>
            Kind == other.Kind && Index == other.Index && Owner == other.Owner && text == other.text &&
            floats.X == other.floats.X && floats.Y == other.floats.Y && floats.Z == other.floats.Z &&
            (cases == null || cases.SequenceEqual(other.cases));

        public override string ToString()
        {
            switch (Kind)
            {
                case Kind.Bool: return AsBool ? "true" : "false";
                case Kind.Int: return Index.ToString(CultureInfo.InvariantCulture);
                case Kind.Float: return FloatText.Print(floats.X);
                case Kind.String: return text;
                case Kind.Vec2: return AsVec2.ToString();
                case Kind.Vec3: return floats.ToString();
                default: return "(" + Kind + ")";
            }
        }
    }
}
