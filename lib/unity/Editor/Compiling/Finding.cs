using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc.Unity.Editor
{
    /// <summary>One of plotc's diagnostics, as a message for Unity's console.</summary>
    public sealed class Finding
    {
        public bool IsError { get; private set; }
        /// <summary>Each place in it is a link, which the console opens at its line.</summary>
        public string Message { get; private set; }

        /// <summary>What went wrong outside the scripts.</summary>
        public static Finding Trouble(string message) => new Finding { IsError = true, Message = ConsoleText.Plain(message) };

        /// <summary>From `--format json`. Any other text holds none.</summary>
        public static List<Finding> ReadAll(string report)
        {
            try
            {
                return JsonParser.Parse(report).ArrayAt("diagnostics").ConvertAll(Read);
            }
            catch (SaveException)
            {
                return new List<Finding>();
            }
        }

        static Finding Read(Json row)
        {
            string help = row.Has("help") ? row.At("help").String : null;
            IEnumerable<string> lines = new[] { $"{Place(row)}: {Words(row)} [{row.StringAt("rule")}]" }
                .Concat(string.IsNullOrEmpty(help) ? Array.Empty<string>() : new[] { "help: " + ConsoleText.Plain(help) })
                .Concat(row.ArrayAt("notes").Select(note => $"{Place(note)}: {Words(note)}"));
            return new Finding { IsError = row.StringAt("severity") == "error", Message = string.Join("\n", lines) };
        }

        static string Words(Json row) => ConsoleText.Plain(row.StringAt("message"));

        static string Place(Json row)
        {
            string file = row.StringAt("file"), line = ((Value)row.CountAt("line")).ToString();
            // A link has no way to hold these.
            return file.IndexOfAny(new[] { '"', '<', '>' }) >= 0 ? ConsoleText.Plain(file + ":" + line) : $"<a href=\"{file}\" line=\"{line}\">{file}:{line}</a>";
        }
    }
}
