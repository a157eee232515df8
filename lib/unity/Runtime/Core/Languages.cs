using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Plotc
{
    public enum Plural { Zero, One, Two, Few, Many, Other }

    /// <summary>Names of languages, and the plural categories that CLDR gives their numbers.</summary>
    public static class Languages
    {
        /// <summary>The locale that `plotc build --locale pseudo` makes out of the source.</summary>
        public const string Pseudo = "pseudo";

        internal static readonly string[] PluralNames = { "zero", "one", "two", "few", "many", "other" };

        static readonly Dictionary<string, string[]> Cardinal = Index(PluralRules.Cardinal), Ordinal = Index(PluralRules.Ordinal);

        /// <summary>
        /// The category of a number as it is shown, such as `-2` or `1.50`. An empty locale is English. Everything is
        /// Other in a language that is not known, and so is text that is no number.
        /// </summary>
        public static Plural PluralOf(string locale, string decimalText, bool isOrdinal)
        {
            string[] parts = decimalText.Substring(decimalText.StartsWith("-", StringComparison.Ordinal) ? 1 : 0).Split(new[] { '.' }, 2);
            string whole = parts[0], fraction = parts.Length > 1 ? parts[1] : "";
            if (whole == "" || !(whole + fraction).All(c => c >= '0' && c <= '9')) { return Plural.Other; }
            string[] rules = RulesOf(locale, isOrdinal);
            for (int i = 0; i < rules.Length; i += 2)
            {
                if (rules[i + 1].Split('|').Any(tests => tests.Split('&').All(test => Passes(test, whole, fraction)))) { return Named(rules[i]); }
            }
            return Plural.Other;
        }

        /// <summary>The categories that a locale has, in order. The last is always Other.</summary>
        public static IReadOnlyList<Plural> PluralsOf(string locale, bool isOrdinal) =>
            RulesOf(locale, isOrdinal).Where((word, i) => i % 2 == 0).Select(Named).Concat(new[] { Plural.Other }).ToList();

        /// <summary>`pt_br` gives `pt-BR`, and `ZH-hant` gives `zh-Hant`.</summary>
        public static string Normal(string name)
        {
            string[] parts = name.Split('-', '_');
            bool isExtension = false; // After a part of one letter, as in `en-x-pirate`.
            for (int part = 0; part < parts.Length; part++)
            {
                int length = parts[part].Length;
                isExtension |= length == 1;
                int capitals = part == 0 || isExtension ? 0 : length == 2 ? 2 : length == 4 ? 1 : 0;
                parts[part] = new string(parts[part].Select((c, i) => WithCase(c, i < capitals)).ToArray());
            }
            return string.Join("-", parts);
        }

        internal static bool IsNormalName(string name) => Regex.IsMatch(name, @"\A[a-z][a-z0-9]*(-[A-Za-z0-9]+)*\z") && name == Normal(name);

        /// <summary>The name in its normal form, and then what it falls back to: `zh-Hant-TW`, `zh-Hant`, `zh`.</summary>
        internal static IEnumerable<string> Fallbacks(string name)
        {
            for (name = Normal(name); name != ""; name = Parent(name)) { yield return name; }
        }

        internal static string Parent(string name) => name.Substring(0, Math.Max(name.LastIndexOf('-'), 0));

        static char WithCase(char c, bool isUpper) => c >= 0x80 ? c : isUpper ? char.ToUpperInvariant(c) : char.ToLowerInvariant(c);

        static Plural Named(string name) => (Plural)Array.IndexOf(PluralNames, name);

        static Dictionary<string, string[]> Index(string table)
        {
            var index = new Dictionary<string, string[]>();
            foreach (string row in table.Split(new[] { '\r', '\n' }, StringSplitOptions.RemoveEmptyEntries))
            {
                string[] halves = row.Split(':');
                string[] rules = halves[1].Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
                foreach (string language in halves[0].Split(' ')) { index[language] = rules; }
            }
            return index;
        }

        /// <summary>Categories and their conditions, in turn.</summary>
        static string[] RulesOf(string locale, bool isOrdinal)
        {
            Dictionary<string, string[]> index = isOrdinal ? Ordinal : Cardinal;
            string known = Fallbacks(string.IsNullOrEmpty(locale) ? "en" : locale).FirstOrDefault(index.ContainsKey);
            return known != null ? index[known] : Array.Empty<string>();
        }

        /// <summary>No rule looks past the last nine digits, so a longer number only has to stay large.</summary>
        static long Operand(string digits)
        {
            const long large = 1000000000;
            long value = 0;
            foreach (char digit in digits)
            {
                value = value * 10 + (digit - '0');
                if (value >= large) { value = large + value % large; }
            }
            return value;
        }

        /// <summary>One test, such as `i%100!12-14`.</summary>
        static bool Passes(string test, string whole, string fraction)
        {
            string significant = fraction.TrimEnd('0');
            int sign = test.IndexOfAny(new[] { '=', '!' });
            char operand = test[0];
            long value = operand == 'v' ? fraction.Length : Operand(operand == 'f' ? fraction : operand == 't' ? significant : whole);
            if (sign > 1) { value %= Operand(test.Substring(2, sign - 2)); }
            bool isListed = test.Substring(sign + 1).Split(',').Select(range => range.Split('-'))
                .Any(ends => Operand(ends[0]) <= value && value <= Operand(ends[ends.Length - 1]));
            return (isListed && (operand != 'n' || significant == "")) == (test[sign] == '=');
        }
    }
}
