// What a story written in Yarn computes. It is spelt out, and not left to Convert, because Mono, IL2CPP and CoreCLR differ.
using System;
using System.Text.RegularExpressions;

namespace Plotc
{
    internal static class YarnLibrary
    {
        const int MostPlaces = 15;

        static readonly Regex Decimal = new Regex(@"\A[+-]?([0-9][0-9,]*(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?\z");

        /// <summary>For the operations that ask neither the dice nor the story. Throws FaultException.</summary>
        public static Value Compute(Bundle bundle, YarnOp op, Value[] operands)
        {
            Value first = operands[0], last = operands[operands.Length - 1];
            switch (op)
            {
                case YarnOp.ToText: return YarnText.Of(bundle, first);
                case YarnOp.ToNumber: return ToNumber(first);
                case YarnOp.ToBool: return ToBool(first);
                case YarnOp.ToWhole: return NearestInt(first);
                case YarnOp.Remainder: return Remainder(NearestInt(first), NearestInt(last));
                case YarnOp.Both: return first.AsBool && last.AsBool;
                case YarnOp.Either: return first.AsBool || last.AsBool;
                case YarnOp.LessEqual: return first.AsFloat <= last.AsFloat;
                case YarnOp.GreaterEqual: return first.AsFloat >= last.AsFloat;
                case YarnOp.RoundPlaces: return RoundToPlaces(first.AsFloat, NearestInt(last));
                case YarnOp.Format: return YarnText.Format(bundle, first.AsString, last);
                case YarnOp.Pick:
                    if (first.Expect(Kind.Enum).Index >= operands.Length - 1) { throw new FaultException("a value has the wrong type"); }
                    return operands[first.Index + 1].In(-1);
            }
            double result = Calculate(op, first.AsFloat, last.AsFloat);
            return (float)(Operators.Of(op).Is == OpClass.Rounding ? WithoutMinusZero(result) : result);
        }

        /// <summary>Halves go to the even one.</summary>
        public static int NearestInt(Value number)
        {
            if (number.Kind == Kind.Int) { return number.AsInt; }
            double exact = number.AsFloat;
            if (!(exact >= int.MinValue && exact <= int.MaxValue)) { throw Arithmetic.Overflow(); }
            return (int)Math.Round(exact);
        }

        /// <summary>Null if the text is no number, or one that a float cannot hold.</summary>
        public static float? ReadNumber(string text)
        {
            text = text.Trim(' ', '\t');
            switch (text)
            {
                case "NaN": return float.NaN;
                case "Infinity": return float.PositiveInfinity;
                case "-Infinity": return float.NegativeInfinity;
            }
            Match parts = Decimal.Match(text);
            if (!parts.Success) { return null; }
            float number = FloatText.Parse(text.TrimStart('+').Replace(",", ""));
            bool vanishes = number == 0 && parts.Groups[1].Value.Trim('0', '.', ',') != "";
            return vanishes || float.IsInfinity(number) ? (float?)null : number;
        }

        public static bool? ReadBool(string text)
        {
            text = text.Trim(' ', '\t');
            return Marker.IsSameKey(text, "true") ? true : Marker.IsSameKey(text, "false") ? false : (bool?)null;
        }

        static float ToNumber(Value value)
        {
            if (value.Kind == Kind.Bool) { return value.AsBool ? 1 : 0; }
            if (value.Kind != Kind.String) { return value.AsFloat; }
            return ReadNumber(value.AsString) ?? throw new FaultException("`number` is given text that is not a number");
        }

        static bool ToBool(Value value)
        {
            if (value.Kind != Kind.String) { return ToNumber(value) != 0; }
            return ReadBool(value.AsString) ?? throw new FaultException("`bool` is given text that is neither `true` nor `false`");
        }

        /// <summary>Yarn rounds to ints, which have none.</summary>
        static double WithoutMinusZero(double number) => number == 0 ? 0 : number;

        static float RoundToPlaces(float number, int places)
        {
            if (places < 0 || places > MostPlaces) { throw new FaultException("`round_places` takes from 0 to 15 places"); }
            double scale = 1;
            for (; places > 0; places--) { scale *= 10; }
            return Math.Abs(number) < 1e16f ? (float)(WithoutMinusZero(Math.Round((double)number * scale)) / scale) : number;
        }

        static float Remainder(long dividend, long divisor)
        {
            if (divisor == 0) { throw new FaultException("division by zero"); }
            return (float)(double)(dividend % divisor);
        }

        static double Calculate(YarnOp op, double left, double right)
        {
            bool isWhole = left == Math.Truncate(left);
            switch (op)
            {
                case YarnOp.Negate: return -left;
                case YarnOp.Round: return Math.Round(left);
                case YarnOp.Floor: return Math.Floor(left);
                case YarnOp.Ceil: return Math.Ceiling(left);
                case YarnOp.Increase: return isWhole ? left + 1 : Math.Ceiling(left);
                case YarnOp.Decrease: return isWhole ? left - 1 : Math.Floor(left);
                case YarnOp.Fraction: return left - Math.Truncate(left);
                case YarnOp.Truncate: return Math.Truncate(left);
                case YarnOp.Add: return left + right;
                case YarnOp.Subtract: return left - right;
                case YarnOp.Multiply: return left * right;
                case YarnOp.Divide: return left / right;
                case YarnOp.Min: return right < left || double.IsNaN(right) ? right : left;
                case YarnOp.Max: return left < right || double.IsNaN(right) ? right : left;
                default: throw new FaultException("an operation is used where a constant is needed");
            }
        }
    }
}
