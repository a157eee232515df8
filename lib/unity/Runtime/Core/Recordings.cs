using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Plotc
{
    /// <summary>Names a line's recording as `plotc strings voice` does.</summary>
    public static class Recordings
    {
        /// <summary>
        /// Where to look, best first, by a pattern with `{id}` and perhaps `{locale}` and `{speaker}`: this wording of the
        /// line and then its bare id, in the language that it is shown in and then in the story's own.
        /// </summary>
        public static IEnumerable<string> PathsOf(Bundle bundle, Line line, string pattern) =>
            new[] { line, (Line)line.In(bundle, -1) }.SelectMany(each => new[] { Fill(pattern, each, Suffix(each.Text)), Fill(pattern, each, "") }).Distinct();

        static string Suffix(string text)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            return "-" + Crc32.Of(bytes, 0, bytes.Length, 0).ToString("x8", CultureInfo.InvariantCulture);
        }

        static string Fill(string pattern, Line line, string suffix)
        {
            // A speaker may be called `???`, and a file on Windows may not.
            string speaker = string.Join("_", (line.Speaker ?? "Narrator").Split("/\\:*?\"<>|".ToCharArray()));
            return pattern.Replace("{locale}", line.Locale.Length > 0 ? line.Locale : "en").Replace("{id}", line.Id + suffix).Replace("{speaker}", speaker);
        }
    }
}
