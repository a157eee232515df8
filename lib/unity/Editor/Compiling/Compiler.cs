using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading.Tasks;

namespace Plotc.Unity.Editor
{
    /// <summary>Finds plotc, and runs it. It knows no engine.</summary>
    public sealed class Compiler
    {
        public sealed class Outcome
        {
            /// <summary>plotc's exit status, or -1 if it did not run to its end.</summary>
            public int Status { get; internal set; } = -1;
            public string Output { get; internal set; } = "";
            public string Log { get; internal set; } = "";
        }

        /// <summary>The editor is frozen while it waits.</summary>
        const int MostSeconds = 120;

        readonly string project, carried;
        readonly List<string> folders;

        /// <summary>`carried` is the package's folder of programs, and `preferred` one that the user has named, or empty.</summary>
        public Compiler(string project, string carried, string preferred)
        {
            this.project = project;
            this.carried = carried;
            string native = RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "" : carried;
            // An editor that was started from the Dock, or before plotc was installed, lacks the terminal's PATH.
            folders = new[] { preferred, native }.Concat((Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)).Concat(new[]
            {
                Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData) + "/Programs/plotc",
                Environment.GetFolderPath(Environment.SpecialFolder.UserProfile) + "/.local/bin",
                "/opt/homebrew/bin",
                "/usr/local/bin",
            }).Select(folder => folder.Trim('"')).Where(folder => folder.Length > 0).Distinct().ToList();
        }

        /// <summary>Runs the first plotc that works, in the project's folder.</summary>
        public Outcome Run(params string[] words)
        {
            string script = carried + "/npm/plotc.cjs";
            IEnumerable<string[]> commands = Programs("plotc").Select(program => new[] { program });
            if (File.Exists(script)) { commands = commands.Concat(Programs("node").Select(node => new[] { node, script })); }
            var failures = new List<string>();
            foreach (string[] command in commands)
            {
                Outcome outcome = TryToRun(command[0], command.Skip(1).Concat(words));
                // plotc gives no higher status. One that is for another machine, or cannot find Node.js, does.
                if (outcome.Status >= 0 && outcome.Status <= 2) { return outcome; }
                failures.Add($"\n{command[0]} did not work: {(outcome.Log.Length > 0 ? outcome.Log : "it gave the status " + outcome.Status)}");
            }
            return new Outcome
            {
                Log = "no working plotc was found. Install it" + (File.Exists(script) ? ", or Node.js 20 or later" : "") +
                    ". If it is installed, name its folder in Unity's Preferences, under plotc." + string.Concat(failures),
            };
        }

        IEnumerable<string> Programs(string name) => folders.Select(folder => folder + "/" + name + (Path.DirectorySeparatorChar == '\\' ? ".exe" : "")).Where(File.Exists);

        /// <summary>Windows takes either slash, so no backslash is left to escape the closing quote.</summary>
        static string Quote(string word) => '"' + word.Replace('\\', '/').Replace("\"", "\\\"") + '"';

        Outcome TryToRun(string program, IEnumerable<string> words)
        {
            var start = new ProcessStartInfo(program, string.Join(" ", words.Select(Quote)))
            {
                WorkingDirectory = project,
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
                StandardErrorEncoding = Encoding.UTF8,
            };
            start.EnvironmentVariables["PATH"] = string.Join(Path.PathSeparator.ToString(), folders); // The npm package's command looks for Node.js there.
            start.EnvironmentVariables["NO_COLOR"] = "1";
            try
            {
                using (Process process = Process.Start(start)) { return Await(process); }
            }
            catch (Win32Exception error)
            {
                return new Outcome { Log = error.Message };
            }
        }

        static Outcome Await(Process process)
        {
            // Both are read at once, since plotc would stop at a full pipe.
            Task<string> output = Task.Run(() => process.StandardOutput.ReadToEnd()), log = Task.Run(() => process.StandardError.ReadToEnd());
            if (process.WaitForExit(MostSeconds * 1000)) { return new Outcome { Status = process.ExitCode, Output = output.Result, Log = log.Result.Trim() }; }
            process.Kill();
            return new Outcome { Log = $"it had not finished in {MostSeconds} seconds" };
        }
    }
}
