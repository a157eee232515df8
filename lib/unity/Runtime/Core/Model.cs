// The rows of a bundle, as docs/bundle.md lists them. An index is an int, and -1 is none.
using System.Collections.Generic;

namespace Plotc
{
    public enum Kind : byte { Bool, Int, Float, String, Text, Enum, Vec2, Vec3, Actor, Link, Asset, State, Set }

    /// <summary>The type of a variable or parameter, with its range. Bundle.Spell gives it as a script would.</summary>
    public sealed class StoryType
    {
        public Kind Kind { get; internal set; }
        /// <summary>Negative infinity if the range has no low end.</summary>
        public double Low { get; internal set; } = double.NegativeInfinity;
        public double High { get; internal set; } = double.PositiveInfinity;
        internal int Which;

        internal bool IsNumber => Kind == Kind.Int || Kind == Kind.Float;
        /// <summary>A float that may be infinite, or not a number.</summary>
        internal bool IsYarnNumber => Kind == Kind.Float && Which == 1;
        /// <summary>A string that any value becomes by being printed: the result of a function whose type no script tells.</summary>
        internal bool IsYarnAnything => Kind == Kind.String && Which == 1;
    }

    internal enum Act : byte
    {
        Line, Command, Set, Branch, Menu, Option, LinkOption, Select, Choice, LinkChoice, Jump, Play, Return, End, Call,
    }

    /// <summary>How a group picks its next choice, or varying text its next part. Only a group can be Random.</summary>
    internal enum Order : byte { Random, Sequence, Cycle, Shuffle }

    internal enum Storage : byte { Var, Extern, Local, Param, Let, Driven }

    internal enum ActorEffect : byte { Uses, Creates, Removes }

    internal struct Instruction
    {
        public Op Op;
        public int A, B;
    }

    internal struct Text
    {
        public ulong Id;
        public string Pattern;
        /// <summary>It is shown as it is. Knowing that spares each line a search through its words.</summary>
        public bool IsPlain;
    }

    internal class Named
    {
        public string Name;
        public List<string> FormerNames;
    }

    /// <summary>A node, or a variable. Of those, only a `let` can have parameters.</summary>
    internal class Callable : Named
    {
        public const int MostParameters = 32;

        public int FirstParameter, StopParameter;

        public int ParameterCount => StopParameter - FirstParameter;
    }

    /// <summary>A parameter of a Callable. Those of the game's commands and functions are each a Parameter.</summary>
    internal sealed class OwnParameter : Named
    {
        public StoryType Type;
        public int Position, Default;
    }

    /// <summary>A `{sequence: ...}`, `{cycle: ...}` or `{shuffle: ...}`.</summary>
    internal sealed class Form
    {
        public const int MostParts = 256;

        public ulong Id;
        /// <summary>Among the forms that have this id.</summary>
        public uint Number;
        public Order Order;
        public int Parts;
        public List<string> FormerIds;
    }

    internal sealed class EnumRow
    {
        public string Name;
        public List<EnumCase> Cases;
    }

    internal sealed class EnumCase : Named
    {
        public int Number;
    }

    internal sealed class Variable : Callable
    {
        public Storage Storage;
        public StoryType Type;
        public int Graph, Value;
    }

    internal sealed class Parameter
    {
        public string Name;
        public StoryType Type;
        public ActorEffect Effect;
        public bool Exposed;
    }

    internal sealed class Signature
    {
        public string Name;
        public bool BuiltIn;
        public List<Parameter> Parameters;
        public StoryType Result;
    }

    internal sealed class Speaker
    {
        public string Name;
        public bool IsPlayer;
        public int ShownName;
    }

    internal sealed class AnimatorState
    {
        public string Path;
        public int Hash, ParentHash;
    }

    internal sealed class DriveCase
    {
        public int StateHash, Value;
        /// <summary>What the code in Value gives.</summary>
        public Value Held;
    }

    internal sealed class Drive
    {
        public int Variable, LayerHash;
        public List<DriveCase> Cases;
        /// <summary>The variable's value in a state that no case covers.</summary>
        public Value Otherwise;
    }

    internal sealed class AnimatorRow
    {
        public string Name;
        public List<AnimatorState> States;
        public List<Drive> Drives;
    }

    internal sealed class Graph
    {
        public int FirstNode, StopNode;
    }

    internal sealed class Override
    {
        public int Step, Target, Value;

        /// <summary>Overrides are sorted by this, which puts a step of -1 last.</summary>
        public static ulong Key(int step, int target) => unchecked((ulong)(uint)step << 32 | (uint)target);
    }

    internal sealed class Instance : Named
    {
        public int Graph;
        public List<Override> Overrides;
    }

    internal sealed class Node : Callable
    {
        public int Graph, FirstStep, StopStep;
        public List<string> Tags;
    }

    internal sealed class Annotation
    {
        public int Direction;
        public List<string> Tags, FormerIds;
    }

    internal sealed class Step
    {
        public Act Action;
        public bool Once, Watched;
        public int Next = -1, Other = -1, Subject = -1, Text = -1, Guard = -1, Operands = -1, Annotation = -1;
        public ulong Id = LineId.Absent;

        public bool HasId => Id != LineId.Absent;
        /// <summary>Of a member of a Yarn group.</summary>
        public long Priority => Subject == -1 ? 0 : unchecked((uint)Subject);
        public Order Order => Action == Act.Select ? (Order)Priority : Order.Random;
    }

    /// <summary>An id is a derived number of 59 bits or, with the top bit set, the index of a written string.</summary>
    internal static class LineId
    {
        public const ulong Absent = ulong.MaxValue;
        public const ulong NamedFlag = 1UL << 63;
        public const ulong DerivedMask = (1UL << 59) - 1;

        public static bool IsNamed(ulong id) => id != Absent && (id & NamedFlag) != 0;
        public static int Name(ulong id) => (int)(id & int.MaxValue);
    }

    /// <summary>Most games never read most ids, so a derived one becomes text only when it is asked for.</summary>
    internal struct IdSpelling
    {
        // Letters first, so that an id starts with one; no i, l, o or u, which are misread.
        const string Alphabet = "abcdefghjkmnpqrstvwxyz0123456789";

        readonly ulong bits;
        string text;

        /// <summary>The text is null for a derived id.</summary>
        public IdSpelling(ulong bits, string text)
        {
            this.bits = bits;
            this.text = text;
        }

        public string Text => text ?? (text = Spell(bits));

        static string Spell(ulong id)
        {
            var places = new char[12];
            for (int i = places.Length - 1; i >= 0; i--, id >>= 5) { places[i] = Alphabet[(int)(id & 31)]; }
            return new string(places);
        }
    }

    /// <summary>A node of an instance, or END or RETURN. It means something only to the player that gave it.</summary>
    public struct Link
    {
        internal const int End = -2, Return = -3;
        internal readonly int Instance, Node;

        internal Link(int instance, int node)
        {
            Instance = instance;
            Node = node;
        }

        public bool IsPlace => Node >= 0 || Node < Return;
    }
}
