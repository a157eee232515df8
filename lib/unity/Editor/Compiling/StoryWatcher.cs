using System;
using System.Linq;
using UnityEditor;

namespace Plotc.Unity.Editor
{
    /// <summary>Compiles a story again when it may have changed, and hands the result to a running game.</summary>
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
            foreach (string path in FindStories().Except(importedAssets))
            {
                StoryAsset story = AssetDatabase.LoadAssetAtPath<StoryAsset>(path);
                bool isTouched = StoryBuild.IsTouchedBy(path, story == null || story.HasErrors, importedAssets.Concat(movedAssets), deletedAssets.Concat(movedFromAssetPaths));
                if (isTouched || movedAssets.Contains(path)) { AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate); }
            }
        }
    }
}
