// Floats to decimals and back, in exact arithmetic. .NET's own routines differ between Mono, IL2CPP and CoreCLR in the
// last digit, and some go by way of a double; a story must read the same on all of them and in C++.
using System;
using System.Globalization;
using System.Numerics;

namespace Plotc
{
    internal static class FloatText
    {
        const int HiddenBit = 1 << 23, LeastExponent = -149, MostExponent = 104;
        /// <summary>A point halfway between two floats has at most 113 digits, so later ones can only break a tie.</summary>
        const int DigitsThatCount = 120;

        public static float FromBits(int bits) => BitConverter.ToSingle(BitConverter.GetBytes(bits), 0);

        /// <summary>The shortest plain decimal that reads back as the number, and the closest if there are several.</summary>
        public static string Print(float number)
        {
            if (!Values.IsFinite(number)) { return number.ToString(CultureInfo.InvariantCulture); }
            if (Math.Abs(number) < HiddenBit && number == (int)number) { return ((int)number).ToString(CultureInfo.InvariantCulture); }
            int power;
            string digits = Shortest(Math.Abs(number), out power).ToString(CultureInfo.InvariantCulture);
            if (power < 0)
            {
                digits = digits.PadLeft(1 - power, '0');
                digits = digits.Insert(digits.Length + power, ".").TrimEnd('0').TrimEnd('.');
            }
            return (number < 0 ? "-" : "") + digits + new string('0', Math.Max(power, 0));
        }

        /// <summary>Tries ever finer powers of ten, until a multiple lies closer to the number than to its neighbours.</summary>
        static long Shortest(float number, out int power)
        {
            int bits = BitConverter.ToInt32(BitConverter.GetBytes(number), 0);
            int biased = bits >> 23, fraction = bits & (HiddenBit - 1);
            int mantissa = biased == 0 ? fraction : fraction | HiddenBit;
            int exponent = Math.Max(biased, 1) - 150 - 2; // In quarters of the last place.
            bool takesTies = mantissa % 2 == 0;
            for (power = (int)Math.Floor(Math.Log10(number)) + 1; ; power--)
            {
                BigInteger quarter = BigInteger.Pow(10, Math.Max(-power, 0)) << Math.Max(exponent, 0);
                BigInteger unit = BigInteger.Pow(10, Math.Max(power, 0)) << Math.Max(-exponent, 0);
                BigInteger below;
                long floor = (long)BigInteger.DivRem(quarter * (4 * mantissa), unit, out below);
                BigInteger above = unit - below;
                BigInteger roomBelow = fraction == 0 && biased > 1 ? quarter : quarter * 2, roomAbove = quarter * 2;
                bool floorFits = below < roomBelow || (takesTies && below == roomBelow);
                bool ceilingFits = above < roomAbove || (takesTies && above == roomAbove);
                if (floorFits && ceilingFits) { return below < above || (below == above && floor % 2 == 0) ? floor : floor + 1; }
                if (floorFits || ceilingFits) { return floorFits ? floor : floor + 1; }
            }
        }

        /// <summary>The nearest float to a well-formed JSON number, with ties to even; infinite if it is too large.</summary>
        public static float Parse(string text)
        {
            string[] parts = text.TrimStart('-').Split('e', 'E');
            int point = parts[0].IndexOf('.');
            long power = (parts.Length > 1 ? ParsePower(parts[1]) : 0) - (point < 0 ? 0 : parts[0].Length - point - 1);
            string digits = (point < 0 ? parts[0] : parts[0].Remove(point, 1)).TrimStart('0');
            if (digits.Length > DigitsThatCount)
            {
                power += digits.Length - DigitsThatCount - 1;
                digits = digits.Substring(0, DigitsThatCount) + (digits.TrimEnd('0').Length > DigitsThatCount ? "1" : "0");
            }
            float size = digits.Length == 0 || power + digits.Length < -46 ? 0
                : power + digits.Length > 40 ? float.PositiveInfinity
                : Nearest(BigInteger.Parse(digits, CultureInfo.InvariantCulture), (int)power);
            return text[0] == '-' ? -size : size;
        }

        static long ParsePower(string text)
        {
            long power = 0;
            foreach (char digit in text.TrimStart('+', '-')) { power = Math.Min(power * 10 + (digit - '0'), 1L << 40); }
            return text[0] == '-' ? -power : power;
        }

        static float Nearest(BigInteger digits, int power)
        {
            BigInteger top = digits * BigInteger.Pow(10, Math.Max(power, 0)), bottom = BigInteger.Pow(10, Math.Max(-power, 0));
            int guess = (int)Math.Floor(BigInteger.Log(top, 2) - BigInteger.Log(bottom, 2)) - 25;
            for (int exponent = Math.Max(guess, LeastExponent); exponent <= MostExponent; exponent++)
            {
                BigInteger unit = bottom << Math.Max(exponent, 0), rest;
                long mantissa = (long)BigInteger.DivRem(top << Math.Max(-exponent, 0), unit, out rest);
                if (mantissa < 2 * HiddenBit)
                {
                    mantissa += rest * 2 > unit || (rest * 2 == unit && mantissa % 2 == 1) ? 1 : 0;
                    // The hidden bit adds one to the exponent's field, and a carry out of the mantissa another.
                    return FromBits(((exponent - LeastExponent) << 23) + (int)mantissa);
                }
            }
            return float.PositiveInfinity;
        }
    }
}
