using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Plotc
{
    /// <summary>Values that are typed into a field, as a script would write them. lib/game/written_values.cpp reads the same.</summary>
    public static class ScriptValues
    {
        static readonly Regex Number = new Regex(@"\A-?[0-9]+(\.[0-9]+)?\z", RegexOptions.CultureInvariant);

        /// <summary>A name stays a string, for the player to look up. So does whatever is not of the type, which the player refuses.</summary>
        public static Value Read(StoryType type, string text)
        {
            if (type.Kind == Kind.String || type.Kind == Kind.Text) { return text; }
            text = Trim(text ?? "");
            switch (type.Kind)
            {
                case Kind.Bool: return text == "true" || text == "false" ? (Value)(text == "true") : text;
                case Kind.Float: return Number.IsMatch(text) ? (Value)FloatText.Parse(text) : text;
                case Kind.Int:
                case Kind.Actor: return Number.IsMatch(text) && int.TryParse(text, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out int whole) ? (Value)whole : Name(text);
                case Kind.Vec2: return ReadVector(text, 2);
                case Kind.Vec3: return ReadVector(text, 3);
                case Kind.Set: return Between("set(", text, ")") ?? text;
                default: return Name(text);
            }
        }

        static string Trim(string text) => text.Trim(' ', '\t');

        static string Name(string text) => Between("\"", text, "\"") ?? text;

        /// <summary>Null unless the text has both ends.</summary>
        static string Between(string opening, string text, string closing) =>
            text.Length >= opening.Length + closing.Length && text.StartsWith(opening, StringComparison.Ordinal) && text.EndsWith(closing, StringComparison.Ordinal)
                ? text.Substring(opening.Length, text.Length - opening.Length - closing.Length)
                : null;

        static Value ReadVector(string text, int size)
        {
            string listed = Between(size == 2 ? "vec2(" : "vec3(", text, ")");
            string[] parts = (listed ?? text).Split(listed != null ? ',' : '|').Select(Trim).ToArray();
            if (parts.Length != size || !parts.All(Number.IsMatch)) { return text; }
            float[] places = Array.ConvertAll(parts, FloatText.Parse);
            return size == 2 ? (Value)new Vec2(places[0], places[1]) : new Vec3(places[0], places[1], places[2]);
        }
    }
}
