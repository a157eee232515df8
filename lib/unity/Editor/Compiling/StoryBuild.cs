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

        const string Outputs = "Library/plotc";

        readonly string story;

        public StoryBuild(Compiler compiler, string story)
        {
            this.story = story;
            Directory.CreateDirectory(Outputs);
            Compiler.Outcome outcome = compiler.Run(
                "build", FolderOf(story), "-o", OutputOf(story, ".plotb"), "--depfile", OutputOf(story, ".d"), "--format", "json", "--quiet");
            Findings = Finding.ReadAll(outcome.Output);
            HasErrors = outcome.Status != 0;
            if (HasErrors && !Findings.Any(finding => finding.IsError)) { Findings = Findings.Append(Finding.Trouble($"{story}: {outcome.Log}")).ToList(); }
        }

        public IReadOnlyList<Finding> Findings { get; }
        public bool HasErrors { get; }

        /// <summary>With errors, plotc leaves the last good one in place. Null if there has been none.</summary>
        public byte[] ReadBundle() => File.Exists(OutputOf(story, ".plotb")) ? File.ReadAllBytes(OutputOf(story, ".plotb")) : null;

        /// <summary>The assets that the last good bundle was made from, such as a controller in another folder.</summary>
        public IEnumerable<string> ReadInputs() => ReadDepfile(story).Where(File.Exists);

        /// <summary>Unity's GetFullPath knows where a package's files really are.</summary>
        public static string FolderOf(string story) => Path.GetDirectoryName(Path.GetFullPath(story));

        /// <summary>The C# that `plotc bindings` writes for the story.</summary>
        public static string BindingsOf(string story) => Path.ChangeExtension(story, "cs");

        /// <summary>
        /// Whether the story may have changed in a way that its inputs do not show: by anything in its own folder, by a new
        /// script or a lost file in a folder that it searches, or, if it has errors, by whatever might mend them.
        /// </summary>
        public static bool IsTouchedBy(string story, bool hasErrors, IEnumerable<string> arrived, IEnumerable<string> gone)
        {
            if (arrived.Concat(gone).Any(path => !IsMadeFromStories(path) && (hasErrors || path.StartsWith(ParentOf(story) + "/", StringComparison.Ordinal)))) { return true; }
            return arrived.Where(IsScript).Concat(gone).Select(ParentOf).Intersect(ReadDepfile(story)).Any();
        }

        public static bool IsScript(string path) => new[] { ".dlg", ".plot", ".yarn" }.Contains(Path.GetExtension(path), StringComparer.OrdinalIgnoreCase);

        public static bool IsStory(string path) => path.EndsWith("." + Extension, StringComparison.OrdinalIgnoreCase);

        static string ParentOf(string path) => path.Substring(0, Math.Max(path.LastIndexOf('/'), 0));

        static string OutputOf(string story, string ending)
        {
            byte[] name = Encoding.UTF8.GetBytes(story);
            return Outputs + "/" + Crc32.Of(name, 0, name.Length, 0).ToString("x8", CultureInfo.InvariantCulture) + ending;
        }

        /// <summary>The files and folders in Assets that it lists, without Make's escapes.</summary>
        static IEnumerable<string> ReadDepfile(string story) => (File.Exists(OutputOf(story, ".d")) ? File.ReadLines(OutputOf(story, ".d")) : Array.Empty<string>())
            .Where(line => line.StartsWith("  Assets", StringComparison.Ordinal))
            .Select(line => Regex.Replace(line.Substring(2), @" \\$|[\\$]([ #$])", "$1"));

        /// <summary>Two stories in one folder would otherwise import each other for ever.</summary>
        static bool IsMadeFromStories(string path) => IsStory(path) || path.EndsWith(".cs", StringComparison.Ordinal) || path.EndsWith(".plotb", StringComparison.Ordinal);
    }
}
