// The tables of lib/runtime/include/plotc/operators.hpp, as far as a game needs them. A test holds the two together.
namespace Plotc
{
    internal enum Op : byte
    {
        Done, Bool, Int, Float, String, Text, Case, Link, Get, Visits, Seen, Call, Random, Format, FormatText, And, Or,
        Not, Negate, Abs, Floor, Ceil, Round, Add, Subtract, Multiply, Divide, Remainder, Equal, NotEqual, Less,
        LessEqual, Greater, GreaterEqual, Min, Max, Vec2, Clamp, Vec3, Yarn,
        Turn, Shown, Set, In, NotIn, Count, Argument, Apply,
    }

    /// <summary>The A of Op.Yarn.</summary>
    internal enum YarnOp
    {
        Random,
        Dice, Link, Visits, HasContent, Negate, Round, Floor, Ceil, Increase, Decrease, Fraction, Truncate, ToText, ToNumber, ToBool, ToWhole,
        RandomRange, Add, Subtract, Multiply, Divide, Remainder, LessEqual, GreaterEqual, Both, Either, Min, Max, RoundPlaces, Format,
        Pick,
    }

    internal enum OpClass : byte
    {
        End, Constant, Story, Game, Dice, Format, Junction, Yarn, Skip, Apply,
        Logic, Arithmetic, Rounding, Comparison, Vector, Conversion, Set,
    }

    internal struct Operator
    {
        public readonly OpClass Is;
        /// <summary>How many of an instruction's A and B a bundle holds.</summary>
        public readonly byte Stored;
        public readonly byte Arity;

        public Operator(OpClass sort, byte stored, byte arity) { Is = sort; Stored = stored; Arity = arity; }
    }

    internal static class Operators
    {
        static readonly Operator[] own =
        {
            new Operator(OpClass.End, 0, 0), // Done
            new Operator(OpClass.Constant, 1, 0), // Bool
            new Operator(OpClass.Constant, 1, 0), // Int
            new Operator(OpClass.Constant, 1, 0), // Float
            new Operator(OpClass.Constant, 1, 0), // String
            new Operator(OpClass.Constant, 1, 0), // Text
            new Operator(OpClass.Constant, 2, 0), // Case
            new Operator(OpClass.Constant, 2, 0), // Link
            new Operator(OpClass.Story, 2, 0), // Get
            new Operator(OpClass.Story, 0, 1), // Visits
            new Operator(OpClass.Story, 1, 0), // Seen
            new Operator(OpClass.Game, 1, 0), // Call
            new Operator(OpClass.Dice, 0, 2), // Random
            new Operator(OpClass.Format, 2, 0), // Format
            new Operator(OpClass.Format, 2, 0), // FormatText
            new Operator(OpClass.Junction, 1, 2), // And
            new Operator(OpClass.Junction, 1, 2), // Or
            new Operator(OpClass.Logic, 0, 1), // Not
            new Operator(OpClass.Arithmetic, 0, 1), // Negate
            new Operator(OpClass.Arithmetic, 0, 1), // Abs
            new Operator(OpClass.Rounding, 0, 1), // Floor
            new Operator(OpClass.Rounding, 0, 1), // Ceil
            new Operator(OpClass.Rounding, 0, 1), // Round
            new Operator(OpClass.Arithmetic, 0, 2), // Add
            new Operator(OpClass.Arithmetic, 0, 2), // Subtract
            new Operator(OpClass.Arithmetic, 0, 2), // Multiply
            new Operator(OpClass.Arithmetic, 0, 2), // Divide
            new Operator(OpClass.Arithmetic, 0, 2), // Remainder
            new Operator(OpClass.Comparison, 0, 2), // Equal
            new Operator(OpClass.Comparison, 0, 2), // NotEqual
            new Operator(OpClass.Comparison, 0, 2), // Less
            new Operator(OpClass.Comparison, 0, 2), // LessEqual
            new Operator(OpClass.Comparison, 0, 2), // Greater
            new Operator(OpClass.Comparison, 0, 2), // GreaterEqual
            new Operator(OpClass.Arithmetic, 0, 2), // Min
            new Operator(OpClass.Arithmetic, 0, 2), // Max
            new Operator(OpClass.Vector, 0, 2), // Vec2
            new Operator(OpClass.Arithmetic, 0, 3), // Clamp
            new Operator(OpClass.Vector, 0, 3), // Vec3
            new Operator(OpClass.Yarn, 2, 0), // Yarn
            new Operator(OpClass.Story, 1, 0), // Turn
            new Operator(OpClass.Skip, 2, 0), // Shown
            new Operator(OpClass.Set, 2, 0), // Set
            new Operator(OpClass.Comparison, 0, 2), // In
            new Operator(OpClass.Comparison, 0, 2), // NotIn
            new Operator(OpClass.Rounding, 0, 1), // Count
            new Operator(OpClass.Story, 1, 0), // Argument
            new Operator(OpClass.Apply, 2, 0), // Apply
        };

        static readonly Operator[] ofYarn =
        {
            new Operator(OpClass.Dice, 0, 0), // Random
            new Operator(OpClass.Dice, 0, 1), // Dice
            new Operator(OpClass.Story, 0, 1), // Link
            new Operator(OpClass.Story, 0, 1), // Visits
            new Operator(OpClass.Story, 0, 1), // HasContent
            new Operator(OpClass.Arithmetic, 0, 1), // Negate
            new Operator(OpClass.Rounding, 0, 1), // Round
            new Operator(OpClass.Rounding, 0, 1), // Floor
            new Operator(OpClass.Rounding, 0, 1), // Ceil
            new Operator(OpClass.Rounding, 0, 1), // Increase
            new Operator(OpClass.Rounding, 0, 1), // Decrease
            new Operator(OpClass.Rounding, 0, 1), // Fraction
            new Operator(OpClass.Rounding, 0, 1), // Truncate
            new Operator(OpClass.Conversion, 0, 1), // ToText
            new Operator(OpClass.Conversion, 0, 1), // ToNumber
            new Operator(OpClass.Conversion, 0, 1), // ToBool
            new Operator(OpClass.Conversion, 0, 1), // ToWhole
            new Operator(OpClass.Dice, 0, 2), // RandomRange
            new Operator(OpClass.Arithmetic, 0, 2), // Add
            new Operator(OpClass.Arithmetic, 0, 2), // Subtract
            new Operator(OpClass.Arithmetic, 0, 2), // Multiply
            new Operator(OpClass.Arithmetic, 0, 2), // Divide
            new Operator(OpClass.Arithmetic, 0, 2), // Remainder
            new Operator(OpClass.Comparison, 0, 2), // LessEqual
            new Operator(OpClass.Comparison, 0, 2), // GreaterEqual
            new Operator(OpClass.Logic, 0, 2), // Both
            new Operator(OpClass.Logic, 0, 2), // Either
            new Operator(OpClass.Arithmetic, 0, 2), // Min
            new Operator(OpClass.Arithmetic, 0, 2), // Max
            new Operator(OpClass.Arithmetic, 0, 2), // RoundPlaces
            new Operator(OpClass.Conversion, 0, 2), // Format
            new Operator(OpClass.Conversion, 0, 2), // Pick
        };

        /// <summary>A damaged bundle may hold any number. Only one that passes this may be looked up.</summary>
        public static bool IsKnown(Op op) => (int)op < own.Length;
        public static bool IsKnown(YarnOp op) => op >= 0 && (int)op < ofYarn.Length;

        public static Operator Of(Op op) => own[(int)op];
        public static Operator Of(YarnOp op) => ofYarn[(int)op];
    }
}
