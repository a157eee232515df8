using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Plotc.Unity.Editor
{
    /// <summary>One compile of the scripts in the folder of a .plotstory file. Paths are relative to the project. It knows no engine.</summary>
    public sealed class StoryBuild
    {
        public const string Extension = "plotstory";

        readonly string bundle, depfile;

        public StoryBuild(Compiler compiler, string story)
        {
            byte[] name = Encoding.UTF8.GetBytes(story);
            string stem = "Library/plotc/" + Crc32.Of(name, 0, name.Length, 0).ToString("x8", CultureInfo.InvariantCulture);
            bundle = stem + ".plotb";
            depfile = stem + ".d";
            Directory.CreateDirectory("Library/plotc");
            Compiler.Outcome outcome = compiler.Run("build", FolderOf(story), "-o", bundle, "--depfile", depfile, "--format", "json", "--quiet");
            Findings = Finding.ReadAll(outcome.Output);
            HasErrors = outcome.Status != 0;
            if (HasErrors && !Findings.Any(finding => finding.IsError)) { Findings = Findings.Append(Finding.Trouble($"{story}: {outcome.Log}")).ToList(); }
        }

        public IReadOnlyList<Finding> Findings { get; }
        public bool HasErrors { get; }

        /// <summary>With errors, plotc leaves the last good one in place. Null if there has been none.</summary>
        public byte[] ReadBundle() => File.Exists(bundle) ? File.ReadAllBytes(bundle) : null;

        /// <summary>The assets that the last good bundle was made from, such as a controller in another folder.</summary>
        public IEnumerable<string> ReadInputs() => (File.Exists(depfile) ? File.ReadAllLines(depfile) : Array.Empty<string>())
            .Where(line => line.StartsWith("  Assets/", StringComparison.Ordinal))
            .Select(line => Regex.Replace(line.Substring(2), @" \\$|[\\$]([ #$])", "$1"))
            .Where(File.Exists);

        /// <summary>Unity's GetFullPath knows where a package's files really are.</summary>
        public static string FolderOf(string story) => Path.GetDirectoryName(Path.GetFullPath(story));

        /// <summary>The C# that `plotc bindings` writes for the story.</summary>
        public static string BindingsOf(string story) => Path.ChangeExtension(story, "cs");

        /// <summary>Whether a change to one of these assets may change the story. A script that is new is in no list of inputs yet.</summary>
        public static bool IsTouchedBy(string story, IEnumerable<string> changed)
        {
            string folder = story.Substring(0, story.LastIndexOf('/') + 1);
            return changed.Any(path => path.StartsWith(folder, StringComparison.Ordinal) && !IsMadeFromStories(path));
        }

        public static bool IsStory(string path) => path.EndsWith("." + Extension, StringComparison.OrdinalIgnoreCase);

        /// <summary>Two stories in one folder would otherwise import each other for ever.</summary>
        static bool IsMadeFromStories(string path) => IsStory(path) || path.EndsWith(".cs", StringComparison.Ordinal) || path.EndsWith(".plotb", StringComparison.Ordinal);
    }
}
