// A strict JSON reader for saves, since the package may depend on nothing and the engine's own has no dictionaries.
// A member of the wrong shape is a SaveException that names it.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;

namespace Plotc
{
    /// <summary>One JSON value. At most one of its fields is set, and none for null.</summary>
    internal sealed class Json
    {
        public bool? Bool;
        public float? Float;
        /// <summary>Set beside Float for a number that is written as a whole one, and fits.</summary>
        public int? Int;
        public string String;
        public List<Json> Items;
        public SortedDictionary<string, Json> Members;

        public static SaveException Refuse(string key) => new SaveException($"the save is damaged: `{key}` is missing or of the wrong kind");

        public bool Has(string key) => Members != null && Members.ContainsKey(key);

        public Json At(string key) => Has(key) ? Members[key] : throw Refuse(key);
        public string AsString(string key) => String ?? throw Refuse(key);
        public int AsCount(string key) => Int >= 0 ? Int.Value : throw Refuse(key);
        public string StringAt(string key) => At(key).AsString(key);
        public int CountAt(string key) => At(key).AsCount(key);

        /// <summary>Empty if it is left out.</summary>
        public List<Json> ArrayAt(string key) => (Has(key) ? Members[key].Items : new List<Json>()) ?? throw Refuse(key);

        public SortedDictionary<string, Json> ObjectAt(string key) =>
            (Has(key) ? Members[key].Members : new SortedDictionary<string, Json>()) ?? throw Refuse(key);

        public bool IsVector(int size) => Items != null && Items.Count == size && Items.TrueForAll(item => item.Float != null);
        public Vec2 AsVec2 => new Vec2(Items[0].Float.Value, Items[1].Float.Value);
        public Vec3 AsVec3 => new Vec3(Items[0].Float.Value, Items[1].Float.Value, Items[2].Float.Value);
    }

    internal sealed class JsonParser
    {
        /// <summary>A save nests five deep; a stack overflow cannot be caught.</summary>
        const int MostDepth = 64;
        static readonly Regex Number = new Regex(@"\G-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?", RegexOptions.CultureInvariant);

        string text;
        int at;

        public static Json Parse(string text)
        {
            var parser = new JsonParser { text = text };
            parser.Take("\uFEFF");
            Json value = parser.ReadValue(0);
            parser.SkipSpace();
            Require(parser.at == text.Length);
            return value;
        }

        static void Require(bool holds)
        {
            if (!holds) { throw new SaveException("this is not a plotc save, or it is damaged: it is not valid JSON"); }
        }

        void SkipSpace()
        {
            while (at < text.Length && (text[at] == ' ' || text[at] == '\t' || text[at] == '\n' || text[at] == '\r')) { at++; }
        }

        bool Take(string word)
        {
            bool found = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            at += found ? word.Length : 0;
            return found;
        }

        bool TakeSign(string sign)
        {
            SkipSpace();
            return Take(sign);
        }

        Json ReadValue(int depth)
        {
            Require(depth < MostDepth);
            if (TakeSign("\"")) { return new Json { String = ReadString() }; }
            if (Take("true")) { return new Json { Bool = true }; }
            if (Take("false")) { return new Json { Bool = false }; }
            if (Take("null")) { return new Json(); }
            if (Take("["))
            {
                var items = new List<Json>();
                while (!TakeSign("]"))
                {
                    Require(items.Count == 0 || Take(","));
                    items.Add(ReadValue(depth + 1));
                }
                return new Json { Items = items };
            }
            if (!Take("{")) { return ReadNumber(); }
            var members = new SortedDictionary<string, Json>(StringComparer.Ordinal);
            while (!TakeSign("}"))
            {
                Require((members.Count == 0 || Take(",")) && TakeSign("\""));
                string key = ReadString();
                Require(TakeSign(":"));
                members[key] = ReadValue(depth + 1);
            }
            return new Json { Members = members };
        }

        Json ReadNumber()
        {
            Match match = Number.Match(text, at);
            Require(match.Success);
            at += match.Length;
            int whole;
            if (int.TryParse(match.Value, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out whole))
            {
                return new Json { Int = whole, Float = (float)(double)whole };
            }
            float number = FloatText.Parse(match.Value);
            Require(Values.IsFinite(number));
            return new Json { Float = number };
        }

        string ReadString()
        {
            var result = new StringBuilder();
            while (true)
            {
                Require(at < text.Length && text[at] >= ' ');
                char c = text[at++];
                bool needsPair = result.Length > 0 && char.IsHighSurrogate(result[result.Length - 1]);
                char meant = c == '\\' ? ReadEscape() : c;
                Require(needsPair == char.IsLowSurrogate(meant));
                if (c == '"') { return result.ToString(); }
                result.Append(meant);
            }
        }

        char ReadEscape()
        {
            Require(at < text.Length);
            int simple = "\"\\/bfnrt".IndexOf(text[at]);
            if (simple >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[simple];
            }
            int unit = 0;
            Require(Take("u") && at + 4 <= text.Length &&
                int.TryParse(text.Substring(at, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out unit));
            at += 4;
            return (char)unit;
        }
    }
}
