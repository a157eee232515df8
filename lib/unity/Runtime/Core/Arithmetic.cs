// The pure operations. .NET may keep floats wider than 32 bits, so each one is done in doubles and then rounded. For
// these operations that gives the very float that 32-bit hardware would.
using System;

namespace Plotc
{
    internal static class Arithmetic
    {
        public static Value Compute(Bundle bundle, Op op, Value first, Value middle, Value last)
        {
            switch (op)
            {
                case Op.Not: return !first.AsBool;
                case Op.Negate: return Calculate(Op.Multiply, first, -1);
                case Op.Abs: return Less(bundle, first, 0) ? Calculate(Op.Multiply, first, -1) : first;
                case Op.Floor:
                case Op.Ceil:
                case Op.Round: return first.Kind == Kind.Int ? first : ToInt(ToWhole(op, first.AsFloat));
                case Op.Equal: return Equal(bundle, first, last);
                case Op.NotEqual: return !Equal(bundle, first, last);
                case Op.Less: return Less(bundle, first, last);
                case Op.LessEqual: return !Less(bundle, last, first);
                case Op.Greater: return Less(bundle, last, first);
                case Op.GreaterEqual: return !Less(bundle, first, last);
                case Op.In:
                case Op.NotIn: return Sets.IsIn(first, last) == (op == Op.In);
                case Op.Count: return first.Cases.Length;
                case Op.Vec2: return new Vec2(first.AsFloat, last.AsFloat);
                case Op.Vec3: return new Vec3(first.AsFloat, middle.AsFloat, last.AsFloat);
                case Op.Clamp:
                    if (Less(bundle, last, middle)) { throw new FaultException("the low end of `clamp` is above its high end"); }
                    return Calculate(Op.Min, Calculate(Op.Max, first, middle), last);
                default: return Calculate(op, first, last);
            }
        }

        public static FaultException Overflow() => new FaultException("the result does not fit in an int (-2147483648..2147483647)");

        static Value ToInt(double whole)
        {
            if (!(whole >= int.MinValue && whole <= int.MaxValue)) { throw Overflow(); }
            return (int)whole;
        }

        static double ToWhole(Op op, double number)
        {
            if (op == Op.Round) { return (number < 0 ? -1 : 1) * Math.Floor(Math.Abs(number) + 0.5); }
            return op == Op.Floor ? Math.Floor(number) : Math.Ceiling(number);
        }

        static double Exactly(Op op, double left, double right)
        {
            switch (op)
            {
                case Op.Add: return left + right;
                case Op.Subtract: return left - right;
                case Op.Multiply: return left * right;
                case Op.Min: return right < left ? right : left;
                case Op.Max: return left < right ? right : left;
            }
            if (right == 0) { throw new FaultException("division by zero"); }
            return op == Op.Divide ? left / right : left % right;
        }

        static float InFloats(Op op, float left, float right)
        {
            float result = (float)Exactly(op, left, right);
            if (!Values.IsFinite(result)) { throw new FaultException("the result is too large for a float"); }
            return result;
        }

        /// <summary>A number stands for itself in every place of a vector.</summary>
        static Vec3 Spread(Value value, Kind kind)
        {
            if (value.Kind != kind) { return new Vec3(value.AsFloat, value.AsFloat, value.AsFloat); }
            return kind == Kind.Vec3 ? value.AsVec3 : new Vec3(value.AsVec2.X, value.AsVec2.Y, 0);
        }

        static Value Calculate(Op op, Value left, Value right)
        {
            // A double holds every result that fits in an int, and no quotient of two ints rounds up to a whole number.
            if (left.Kind == Kind.Int && right.Kind == Kind.Int) { return ToInt(Math.Truncate(Exactly(op, left.AsInt, right.AsInt))); }
            if (op == Op.Add && left.Kind == Kind.String) { return Values.CheckSize(left.AsString + right.AsString); }
            bool hasSet = left.Kind == Kind.Set || right.Kind == Kind.Set;
            if (hasSet && op == Op.Add) { return Sets.Add(left, right); }
            if (hasSet && op == Op.Subtract) { return Sets.Subtract(left, right); }
            bool isFlat = left.Kind == Kind.Vec2 || right.Kind == Kind.Vec2;
            if (!isFlat && left.Kind != Kind.Vec3 && right.Kind != Kind.Vec3) { return InFloats(op, left.AsFloat, right.AsFloat); }
            Vec3 a = Spread(left, isFlat ? Kind.Vec2 : Kind.Vec3), b = Spread(right, isFlat ? Kind.Vec2 : Kind.Vec3);
            float x = InFloats(op, a.X, b.X), y = InFloats(op, a.Y, b.Y);
            return isFlat ? (Value)new Vec2(x, y) : (Value)new Vec3(x, y, InFloats(op, a.Z, b.Z));
        }

        static bool Less(Bundle bundle, Value left, Value right)
        {
            if (left.Kind == Kind.Int && right.Kind == Kind.Int) { return left.AsInt < right.AsInt; }
            if (left.Kind == Kind.Enum) { return NumberOf(bundle, left) < NumberOf(bundle, right.Expect(Kind.Enum)); }
            return left.AsFloat < right.AsFloat;
        }

        static int NumberOf(Bundle bundle, Value value) => bundle.Enums[value.Owner].Cases[value.Index].Number;

        static bool Equal(Bundle bundle, Value left, Value right)
        {
            if (left.Kind == Kind.Float || right.Kind == Kind.Float) { return left.AsFloat == right.AsFloat; }
            if (left.Kind == Kind.Text || right.Kind == Kind.Text) { return bundle.Spell(left) == bundle.Spell(right); }
            return left.IsSameAs(right);
        }
    }
}
