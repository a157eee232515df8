using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    public static class StoryMenus
    {
        const string BindingsMenu = "Assets/plotc/Write C# Bindings";
        /// <summary>It stands in the first lines of what `plotc bindings` writes.</summary>
        const string BindingsMark = "Written by `plotc bindings`";
        const string StoryText = "Unity compiles the scripts in this file's folder, and this file stands for the result.\n";
        const string StarterText = @"npc Guard

== gate
Guard: Halt! Who goes there?
* A friend.
    Guard: They all say that.
* Nobody.
    Guard: Then nobody may pass.
";

        static string SelectedPath => AssetDatabase.GetAssetPath(Selection.activeObject) ?? "";

        /// <summary>A folder that has no script yet gets a first one.</summary>
        [MenuItem("Assets/Create/plotc/Story")]
        public static void CreateStory()
        {
            string selected = SelectedPath;
            string folder = Directory.Exists(selected) ? selected : selected.Length > 0 ? selected.Substring(0, selected.LastIndexOf('/')) : "Assets";
            // A story takes in all that is below it, which in Assets itself would be every other story too.
            if (folder == "Assets") { Directory.CreateDirectory(folder = AssetDatabase.GenerateUniqueAssetPath("Assets/Story")); }
            bool hasScript = Directory.EnumerateFiles(folder, "*", SearchOption.AllDirectories).Any(StoryBuild.IsScript);
            if (!hasScript) { File.WriteAllText(folder + "/guard.dlg", StarterText); }
            // The bindings' namespace comes from this name, so two stories should not share it.
            string story = $"{folder}/{Path.GetFileName(folder)}.{StoryBuild.Extension}";
            if (!Directory.EnumerateFiles(folder, "*." + StoryBuild.Extension).Any()) { File.WriteAllText(story, StoryText); }
            AssetDatabase.Refresh();
        }

        [MenuItem(BindingsMenu, true)]
        public static bool IsStorySelected() => StoryBuild.IsStory(SelectedPath);

        [MenuItem(BindingsMenu)]
        public static void WriteSelectedBindings() => WriteBindings(SelectedPath);

        internal static bool HasBindings(string story) =>
            File.Exists(StoryBuild.BindingsOf(story)) && File.ReadLines(StoryBuild.BindingsOf(story)).Take(3).Any(line => line.Contains(BindingsMark));

        /// <summary>plotc leaves the file untouched unless it would change, so Unity seldom has to compile.</summary>
        internal static void WriteBindings(string story)
        {
            string path = StoryBuild.BindingsOf(story), before = File.Exists(path) ? File.ReadAllText(path) : null;
            Compiler.Outcome outcome = Preferences.MakeCompiler().Run("bindings", StoryBuild.FolderOf(story), "-o", Path.GetFullPath(path));
            if (outcome.Status != 0) { Debug.LogError(Finding.Trouble($"{path} was not written: {outcome.Log}").Message); }
            else if (File.ReadAllText(path) != before) { AssetDatabase.ImportAsset(path); }
        }
    }
}
