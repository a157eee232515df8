using System;
using System.Linq;
using UnityEditor;

namespace Plotc.Unity.Editor
{
    /// <summary>Compiles a story again when anything in its folder changes, and hands the result to a running game.</summary>
    public sealed class StoryWatcher : AssetPostprocessor
    {
        /// <summary>The paths of all the .plotstory files.</summary>
        internal static string[] FindStories() => AssetDatabase.FindAssets("t:" + nameof(StoryAsset)).Select(AssetDatabase.GUIDToAssetPath).Where(StoryBuild.IsStory).ToArray();

        static void OnPostprocessAllAssets(string[] importedAssets, string[] deletedAssets, string[] movedAssets, string[] movedFromAssetPaths)
        {
            foreach (string path in importedAssets.Where(path => StoryBuild.IsStory(path) || path.EndsWith(".plotb", StringComparison.Ordinal)))
            {
                StoryAsset story = AssetDatabase.LoadAssetAtPath<StoryAsset>(path);
                if (story == null) { continue; }
                story.AnnounceImport();
                // New C# would make Unity compile, which ends a running game.
                if (StoryBuild.IsStory(path) && !story.HasErrors && !EditorApplication.isPlaying && StoryMenus.HasBindings(path)) { StoryMenus.WriteBindings(path); }
            }
            string[] changed = importedAssets.Concat(deletedAssets).Concat(movedAssets).Concat(movedFromAssetPaths).ToArray();
            foreach (string story in FindStories().Except(importedAssets))
            {
                if (movedAssets.Contains(story) || StoryBuild.IsTouchedBy(story, changed)) { AssetDatabase.ImportAsset(story, ImportAssetOptions.ForceUpdate); }
            }
        }
    }
}
