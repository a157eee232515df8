// Numbers as .NET prints them. All of it works on a float's shortest digits, so that both runtimes agree.
using System;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Plotc
{
    internal static class YarnText
    {
        const int MostWholeDigits = 9, MostLeadingZeros = 3, LongestPicture = 64;

        sealed class Digits
        {
            /// <summary>With no leading zero.</summary>
            public string Whole;
            public string Fraction;

            public Digits(float number)
            {
                string[] parts = FloatText.Print(Math.Abs(number)).Split('.');
                Whole = parts[0].TrimStart('0');
                Fraction = parts.Length > 1 ? parts[1] : "";
            }

            public void MakePercent()
            {
                Fraction = Fraction.PadRight(2, '0');
                Whole = (Whole + Fraction.Substring(0, 2)).TrimStart('0');
                Fraction = Fraction.Substring(2);
            }

            /// <summary>Halves go away from zero.</summary>
            public void RoundTo(int places)
            {
                bool carries = Fraction.Length > places && Fraction[places] >= '5';
                char[] all = (Whole + Fraction.PadRight(places, '0').Substring(0, places)).ToCharArray();
                for (int at = all.Length - 1; carries && at >= 0; at--)
                {
                    carries = all[at] == '9';
                    all[at] = carries ? '0' : (char)(all[at] + 1);
                }
                Whole = (carries ? "1" : "") + new string(all, 0, all.Length - places);
                Fraction = new string(all, all.Length - places, places);
            }
        }

        sealed class Picture
        {
            public int FewestWhole = 1, FewestPlaces, MostPlaces;
            public bool IsGrouped;
            public string PercentSign;
        }

        /// <summary>`True`, `1E+09`, `NaN`.</summary>
        public static string Of(Bundle bundle, Value value)
        {
            if (value.Kind == Kind.Bool) { return value.AsBool ? "True" : "False"; }
            return value.Kind == Kind.Float ? Spell(value.AsFloat) : bundle.Spell(value);
        }

        /// <summary>String.Format for one value, in the invariant culture. Throws a FaultException for a format that it does not know.</summary>
        public static string Format(Bundle bundle, string format, Value value)
        {
            var result = new StringBuilder();
            long bytes = 0;
            for (int at = 0; at < format.Length;)
            {
                char c = format[at++];
                string piece = c.ToString();
                if ((c == '{' || c == '}') && at < format.Length && format[at] == c) { at++; }
                else if (c == '{' || c == '}')
                {
                    int end = format.IndexOf('}', at - 1);
                    if (end < at) { throw Refuse(); }
                    piece = FormatItem(bundle, format.Substring(at, end - at), value);
                    at = end + 1;
                }
                result.Append(piece);
                if ((bytes += piece.Sum(Values.BytesOf)) > Values.MostStringBytes) { throw Values.TooLong(); }
            }
            return result.ToString();
        }

        static string Spell(float number)
        {
            if (!Values.IsFinite(number) || number == 0) { return FloatText.Print(number); }
            var digits = new Digits(number);
            bool isSmall = digits.Whole == "";
            int zeros = isSmall ? digits.Fraction.Length - digits.Fraction.TrimStart('0').Length : 0;
            if (digits.Whole.Length <= MostWholeDigits && zeros <= MostLeadingZeros) { return FloatText.Print(number); }
            string all = (digits.Whole + digits.Fraction).Trim('0');
            int exponent = isSmall ? zeros + 1 : digits.Whole.Length - 1;
            return (number < 0 ? "-" : "") + all.Insert(1, all.Length > 1 ? "." : "") + (isSmall ? "E-" : "E+") + exponent.ToString("00", CultureInfo.InvariantCulture);
        }

        static FaultException Refuse() => new FaultException("`format` is given a format that plotc does not know");

        static bool HasOnly(string text, string allowed) => text.All(c => allowed.IndexOf(c) >= 0);

        static int ReadSmallCount(string text, int absent)
        {
            if (text.Length > 2 || !HasOnly(text, "0123456789")) { throw Refuse(); }
            return text == "" ? absent : int.Parse(text, CultureInfo.InvariantCulture);
        }

        static Picture ReadPicture(string style)
        {
            int letter = style[0] | 0x20;
            if (letter == 'f' || letter == 'n' || letter == 'p')
            {
                int places = ReadSmallCount(style.Substring(1), 2);
                return new Picture { FewestPlaces = places, MostPlaces = places, IsGrouped = letter != 'f', PercentSign = letter == 'p' ? " %" : "" };
            }
            string percentSign = style[style.Length - 1] == '%' ? "%" : "";
            style = style.Substring(0, style.Length - percentSign.Length);
            string[] parts = style.Split(new[] { '.' }, 2);
            string whole = parts[0], fraction = parts.Length > 1 ? parts[1] : "";
            if (style == "" || style.Length > LongestPicture || !HasOnly(whole, "0#,") || whole.Trim(',') != whole || !HasOnly(fraction, "0#")) { throw Refuse(); }
            return new Picture
            {
                FewestWhole = whole.Replace(",", "").TrimStart('#').Length,
                FewestPlaces = fraction.LastIndexOf('0') + 1,
                MostPlaces = fraction.Length,
                IsGrouped = whole.IndexOf(',') >= 0,
                PercentSign = percentSign,
            };
        }

        static string FormatNumber(float number, string style)
        {
            Picture picture = ReadPicture(style);
            if (!Values.IsFinite(number)) { return FloatText.Print(number); }
            var digits = new Digits(number);
            if (picture.PercentSign != "") { digits.MakePercent(); }
            digits.RoundTo(picture.MostPlaces);
            string whole = digits.Whole.PadLeft(picture.FewestWhole, '0'), fraction = digits.Fraction.TrimEnd('0').PadRight(picture.FewestPlaces, '0');
            bool isZero = HasOnly(whole + fraction, "0");
            for (int left = whole.Length - 3; picture.IsGrouped && left > 0; left -= 3) { whole = whole.Insert(left, ","); }
            return (number < 0 && !isZero ? "-" : "") + whole + (fraction == "" ? "" : ".") + fraction + picture.PercentSign;
        }

        /// <summary>The item is what stands between the braces: `0`, then `,width` and `:style` if wanted.</summary>
        static string FormatItem(Bundle bundle, string item, Value value)
        {
            string[] parts = item.Split(new[] { ':' }, 2);
            string head = parts[0], style = parts.Length > 1 ? parts[1] : "";
            if (head != "0" && !head.StartsWith("0,", StringComparison.Ordinal)) { throw Refuse(); }
            bool padsRight = head.StartsWith("0,-", StringComparison.Ordinal);
            int width = ReadSmallCount(head.Substring(Math.Min(padsRight ? 3 : 2, head.Length)), 0);
            string text = style == "" || (value.Kind != Kind.Int && value.Kind != Kind.Float) ? Of(bundle, value) : FormatNumber(value.AsFloat, style);
            string padding = new string(' ', Math.Max(width - text.Count(c => !char.IsLowSurrogate(c)), 0));
            return padsRight ? text + padding : padding + text;
        }
    }
}
