// Yarn's markup, such as `[wave size=2]this[/wave]`. It is read after a line's values are filled in, as Yarn reads it.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Plotc
{
    /// <summary>A marked stretch of a line's Text, in chars.</summary>
    public sealed class Marker
    {
        internal static readonly Marker[] None = Array.Empty<Marker>();
        internal readonly List<KeyValuePair<string, string>> Pairs = new List<KeyValuePair<string, string>>();

        public string Name { get; internal set; }
        public int Start { get; internal set; }
        public int Length { get; internal set; }
        public IReadOnlyList<KeyValuePair<string, string>> Properties => Pairs;

        /// <summary>A property's value, or null. Case is free in the key.</summary>
        public string Find(string key) => Pairs.Find(pair => IsSameKey(pair.Key, key)).Value;

        internal static bool IsSameKey(string left, string right) => left.Length == right.Length && left.Select(Lower).SequenceEqual(right.Select(Lower));

        static char Lower(char c) => c < 0x80 ? char.ToLowerInvariant(c) : c;
    }

    internal sealed class MarkupReader
    {
        /// <summary>More than this in one line is no writer's work, and closing them out of order would take quadratic time.</summary>
        const int MostOpenMarks = 256;
        const string EndOfVerbatim = "[/nomarkup]";

        static readonly Regex Decimal = new Regex(@"\A-?[0-9]+(\.[0-9]+)?\z");

        readonly string whole, locale;
        readonly StringBuilder text = new StringBuilder();
        readonly List<Marker> marks = new List<Marker>(), open = new List<Marker>();
        int at;
        long textBytes;
        /// <summary>In the text so far.</summary>
        int colon = -1;

        MarkupReader(Line line)
        {
            whole = line.Text;
            locale = line.Locale;
        }

        /// <summary>Turns the markup in a line's Text into Marks, and takes the speaker off if that was left until now.</summary>
        public static Line Read(Line line)
        {
            if (line.Dialect == Dialect.Own) { return line; }
            var reader = new MarkupReader(line);
            reader.ReadAll();
            if (line.Dialect == Dialect.YarnWithSpeakerInText)
            {
                line.Speaker = reader.TakeSpeaker();
                line.ShownName = line.Speaker ?? "";
            }
            line.Text = reader.text.ToString();
            line.Marks = reader.marks;
            return line;
        }

        /// <summary>Markup that cannot be read leaves the text as it was.</summary>
        void ReadAll()
        {
            bool isRead = true;
            while (isRead && at < whole.Length)
            {
                if (Take("[")) { isRead = ReadMarker(); } else { ReadCharacter(); }
            }
            if (isRead && open.Count == 0) { return; }
            text.Clear().Append(whole);
            marks.Clear();
            colon = whole.IndexOf(':', 0, whole.IndexOf('['));
        }

        bool IsAt(string start) => string.CompareOrdinal(whole, at, start, 0, start.Length) == 0;

        bool Take(string start)
        {
            if (!IsAt(start)) { return false; }
            at += start.Length;
            return true;
        }

        string TakeWhile(Func<char, bool> fits)
        {
            int start = at;
            while (at < whole.Length && fits(whole[at])) { at++; }
            return whole.Substring(start, at - start);
        }

        string TakeUntil(string stops) => TakeWhile(c => stops.IndexOf(c) < 0);

        static bool IsSpace(char c) => c == ' ' || c == '\t';

        void SkipSpaces() => TakeWhile(IsSpace);

        /// <summary>With the spaces around it.</summary>
        string TakeName()
        {
            SkipSpaces();
            string name = TakeWhile(c => c >= 0x80 || c == '_' || char.IsLetterOrDigit(c));
            SkipSpaces();
            return name;
        }

        void Write(char c)
        {
            text.Append(c);
            textBytes += Values.BytesOf(c);
        }

        void Write(string piece)
        {
            foreach (char c in piece) { Write(c); }
        }

        void ReadCharacter()
        {
            if (whole[at] == ':' && colon == -1) { colon = text.Length; }
            if (IsAt("\\[") || IsAt("\\]") || IsAt("\\:")) { at++; }
            Write(whole[at++]);
        }

        /// <summary>Null if there is none. `\%` is kept for ChooseForm, where a bare `%` stands for the value.</summary>
        string TakeValue()
        {
            SkipSpaces();
            if (!Take("\""))
            {
                string bare = TakeUntil(" \t]/\"[");
                return bare == "" ? null : bare;
            }
            var value = new StringBuilder(TakeUntil("\"\\"));
            while (Take("\\") && at < whole.Length) { value.Append(whole[at] == '%' ? "\\" : "").Append(whole[at++]).Append(TakeUntil("\"\\")); }
            return Take("\"") ? value.ToString() : null;
        }

        bool ReadProperties(Marker mark)
        {
            // `[size=2]` is short for `[size size=2]`.
            for (string key = IsAt("=") ? mark.Name : TakeName(); key != ""; key = TakeName())
            {
                string value = Take("=") ? TakeValue() : null;
                if (value == null) { return false; }
                mark.Pairs.Add(new KeyValuePair<string, string>(key, value));
            }
            return true;
        }

        void Close(int index)
        {
            open[index].Length = text.Length - open[index].Start;
            open.RemoveAt(index);
        }

        bool ReadCloser()
        {
            string name = TakeName();
            if (!Take("]")) { return false; }
            while (name == "" && open.Count > 0) { Close(open.Count - 1); }
            int opened = open.FindLastIndex(mark => mark.Name == name);
            if (opened >= 0) { Close(opened); }
            return opened >= 0 || name == "";
        }

        bool ChooseForm(Marker mark)
        {
            string value = mark.Find("value");
            bool isSelect = mark.Name == "select";
            if (value == null || (!isSelect && !Decimal.IsMatch(value))) { return false; }
            string key = isSelect ? value : Languages.PluralNames[(int)Languages.PluralOf(locale, value, mark.Name == "ordinal")];
            string form = mark.Find(key) ?? mark.Find("other");
            for (int i = 0; form != null && i < form.Length; i++)
            {
                if (form[i] == '%') { Write(value); }
                else { Write(form[string.CompareOrdinal(form, i, "\\%", 0, 2) == 0 ? ++i : i]); }
                if (textBytes > Values.MostStringBytes) { return false; }
            }
            return form != null;
        }

        bool ReadVerbatim(Marker mark)
        {
            int end = whole.IndexOf(EndOfVerbatim, at, StringComparison.Ordinal);
            if (end < 0) { return false; }
            mark.Length = end - at;
            marks.Add(mark);
            Write(whole.Substring(at, mark.Length));
            at = end + EndOfVerbatim.Length;
            return true;
        }

        bool ReadMarker()
        {
            SkipSpaces();
            if (Take("/")) { return ReadCloser(); }
            var mark = new Marker { Name = TakeName(), Start = text.Length };
            if (mark.Name == "" || !ReadProperties(mark)) { return false; }
            bool closesItself = Take("/");
            SkipSpaces();
            if (!Take("]") || open.Count == MostOpenMarks) { return false; }
            bool isForm = mark.Name == "plural" || mark.Name == "ordinal" || mark.Name == "select";
            // A marker that stands for a place between two words would leave two spaces there.
            string trims = mark.Find("trimwhitespace");
            if ((text.Length == 0 || text[text.Length - 1] == ' ') && (trims != null ? trims == "true" : closesItself && !isForm)) { Take(" "); }
            if (isForm) { return closesItself && ChooseForm(mark); }
            if (mark.Name == "nomarkup" && !closesItself) { return ReadVerbatim(mark); }
            if (!closesItself) { open.Add(mark); }
            marks.Add(mark);
            return true;
        }

        void Erase(int start, int length)
        {
            Func<int, int> moved = place => place <= start ? place : Math.Max(place, start + length) - length;
            foreach (Marker mark in marks)
            {
                mark.Length = moved(mark.Start + mark.Length) - moved(mark.Start);
                mark.Start = moved(mark.Start);
            }
            text.Remove(start, length);
        }

        string TakeSpeaker()
        {
            Marker named = marks.Find(mark => mark.Name == "character");
            if (named != null)
            {
                marks.Remove(named);
                Erase(named.Start, named.Length);
                return named.Find("name");
            }
            if (colon <= 0) { return null; }
            string all = text.ToString();
            Erase(0, colon + 1 + all.Skip(colon + 1).TakeWhile(IsSpace).Count());
            return all.Substring(0, colon).TrimEnd(' ');
        }
    }
}
