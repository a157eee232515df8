// Fills a pattern's placeholders, and chooses its forms. docs/bundle.md describes the syntax.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Plotc
{
    internal sealed class Pattern
    {
        const int MostDepth = 32;

        enum Choice { Plain, Cardinal, Ordinal, Select }

        sealed class Form
        {
            public string Key, Body;
        }

        /// <summary>`{0}`, or a choice of forms. It reads itself from just after its opening brace.</summary>
        sealed class Placeholder
        {
            public readonly int Argument, Offset;
            public readonly Choice Choice;
            public readonly List<Form> Forms = new List<Form>();

            readonly string text;

            public Placeholder(string text, int start)
            {
                this.text = text;
                At = start;
                Argument = TakeCount();
                if (Argument < 0 || At == text.Length || (text[At] != '}' && text[At] != ',')) { throw NoValue(); }
                if (Take("}")) { return; }
                Take(",");
                Choice = Take("plural") ? Choice.Cardinal : Take("selectordinal") ? Choice.Ordinal : Take("select") ? Choice.Select : Choice.Plain;
                Require(Choice != Choice.Plain && Take(","));
                if (Choice != Choice.Select && Take("offset:"))
                {
                    Take("");
                    Offset = TakeCount();
                    Require(Offset >= 0);
                }
                while (!Take("}")) { Forms.Add(TakeForm()); }
                Require(Forms.Exists(form => form.Key == "other"));
            }

            public int At { get; private set; }

            /// <summary>Moves past any spaces, and then past the word if it is there.</summary>
            bool Take(string word)
            {
                while (At < text.Length && text[At] == ' ') { At++; }
                bool isThere = string.CompareOrdinal(text, At, word, 0, word.Length) == 0;
                if (isThere) { At += word.Length; }
                return isThere;
            }

            int TakeCount()
            {
                int start = At, count;
                while (At < text.Length && text[At] >= '0' && text[At] <= '9') { At++; }
                return int.TryParse(text.Substring(start, At - start), NumberStyles.None, CultureInfo.InvariantCulture, out count) ? count : -1;
            }

            Form TakeForm()
            {
                int start = At;
                while (At < text.Length && text[At] != '{' && text[At] != '}' && text[At] != ' ') { At += text[At] == '\\' ? 2 : 1; }
                Require(At > start && At < text.Length);
                string key = text.Substring(start, At - start);
                Require(Take("{"));
                int open = 1;
                for (start = At; At < text.Length && open > 0; At += text[At] == '\\' ? 2 : 1)
                {
                    open += text[At] == '{' ? 1 : text[At] == '}' ? -1 : 0;
                }
                Require(open == 0);
                return new Form { Key = key, Body = text.Substring(start, At - 1 - start) };
            }
        }

        readonly StringBuilder result = new StringBuilder();
        Bundle bundle;
        Value[] values;
        string locale;
        Func<Value, string> show;
        bool[] used;

        /// <summary>
        /// Fills a pattern that is in the locale, by default the source's. Forms are chosen by the values themselves,
        /// whatever `show` gives for them. Throws FaultException.
        /// </summary>
        public static string Fill(Bundle bundle, string pattern, Value[] values, string locale = null, Func<Value, string> show = null)
        {
            if (IsPlain(pattern)) { return pattern; }
            var filler = new Pattern { bundle = bundle, values = values, locale = locale ?? bundle.SourceLocale, show = show ?? bundle.Spell };
            filler.Write(pattern, null, 0);
            return filler.result.ToString();
        }

        public static bool IsPlain(string pattern) => pattern.IndexOf('{') < 0 && pattern.IndexOf('\\') < 0;

        /// <summary>For each value, whether it is shown or chooses a form. Throws FaultException.</summary>
        public static bool[] FindUsed(Bundle bundle, string pattern, Value[] values)
        {
            var filler = new Pattern { bundle = bundle, values = values, locale = bundle.SourceLocale, show = bundle.Spell, used = new bool[values.Length] };
            filler.Write(pattern, null, 0);
            return filler.used;
        }

        /// <summary>As many `?` as the pattern can have placeholders.</summary>
        public static Value[] UnknownValues(string pattern) => pattern.Where(c => c == '{').Select(c => (Value)"?").ToArray();

        static FaultException NoValue() => new FaultException("a text has a placeholder with no value");

        static void Require(bool holds)
        {
            if (!holds) { throw new FaultException("a text has a `plural` or `select` that is badly formed"); }
        }

        static bool Spells(string key, string text)
        {
            var plain = new StringBuilder();
            for (int at = 0; at < key.Length; at++) { plain.Append(key[key[at] == '\\' && at + 1 < key.Length ? ++at : at]); }
            return plain.ToString() == text;
        }

        /// <summary>`=1.50` names the number that is shown as `1.5`.</summary>
        static bool NamesNumber(string key, string number)
        {
            if (key.IndexOf('.') >= 0) { key = key.TrimEnd('0'); }
            return key == "=" + number || key == "=" + number + ".";
        }

        /// <summary>Works on the digits that are shown where it can, since 2.3 less 1 is 1.2999999 in floats.</summary>
        static string LessOffset(Value number, string shown, int offset)
        {
            int point = shown.IndexOf('.'), places = point < 0 ? 0 : shown.Length - point - 1;
            if (places > 9 || shown.Length > 18 || !number.IsFinite) { return FloatText.Print((float)(number.AsFloat - (float)offset)); }
            return (decimal.Parse(shown, CultureInfo.InvariantCulture) - offset).ToString(CultureInfo.InvariantCulture);
        }

        /// <summary>The number is what `#` stands for, or null.</summary>
        void Write(string pattern, string number, int depth)
        {
            for (int at = 0; at < pattern.Length;)
            {
                char c = pattern[at++];
                if (c == '{')
                {
                    var hole = new Placeholder(pattern, at);
                    at = hole.At;
                    Write(hole, number, depth);
                }
                else if (c == '#' && number != null) { Append(number); }
                else { result.Append(c == '\\' && at < pattern.Length ? pattern[at++] : c); }
            }
        }

        void Append(string text)
        {
            if (result.Append(text).Length > Values.MostStringBytes / 3) { Values.CheckSize(result.ToString()); }
        }

        void Write(Placeholder hole, string number, int depth)
        {
            if (hole.Argument >= values.Length) { throw NoValue(); }
            Value value = values[hole.Argument];
            if (used != null) { used[hole.Argument] = true; }
            if (hole.Choice == Choice.Plain)
            {
                Append(show(value));
                return;
            }
            Require(depth < MostDepth);
            string shown = bundle.Spell(value);
            Form chosen = null;
            if (hole.Choice == Choice.Select) { chosen = hole.Forms.Find(form => Spells(form.Key, shown)); }
            else if (value.Kind == Kind.Int || value.Kind == Kind.Float)
            {
                chosen = hole.Forms.Find(form => NamesNumber(form.Key, shown));
                if (hole.Offset != 0) { shown = LessOffset(value, shown, hole.Offset); }
                string category = Languages.PluralNames[(int)Languages.PluralOf(locale, shown, hole.Choice == Choice.Ordinal)];
                chosen = chosen ?? hole.Forms.Find(form => Spells(form.Key, category));
            }
            chosen = chosen ?? hole.Forms.Find(form => Spells(form.Key, "other"));
            Write(chosen.Body, hole.Choice == Choice.Select ? number : shown, depth + 1);
        }
    }
}
