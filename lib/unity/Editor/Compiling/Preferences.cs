using System.IO;
using UnityEditor;

namespace Plotc.Unity.Editor
{
    /// <summary>Where this user's plotc is, if it is in none of the usual places.</summary>
    public static class Preferences
    {
        const string FolderKey = "plotc.folder";

        /// <summary>Unity works in the project's folder, and its GetFullPath knows where a package's files really are.</summary>
        internal static Compiler MakeCompiler() =>
            new Compiler(Directory.GetCurrentDirectory(), Path.GetFullPath("Packages/org.plotc.runtime/Tools~"), EditorPrefs.GetString(FolderKey, ""));

        [SettingsProvider]
        public static SettingsProvider MakePage() => new SettingsProvider("Preferences/plotc", SettingsScope.User) { guiHandler = search => Draw() };

        static void Draw()
        {
            string before = EditorPrefs.GetString(FolderKey, ""), folder = EditorGUILayout.DelayedTextField("Folder of plotc or node", before);
            if (folder == before) { return; }
            EditorPrefs.SetString(FolderKey, folder);
            foreach (string story in StoryWatcher.FindStories()) { AssetDatabase.ImportAsset(story, ImportAssetOptions.ForceUpdate); }
        }
    }
}
