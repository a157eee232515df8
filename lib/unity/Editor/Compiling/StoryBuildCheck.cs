using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Plotc.Unity.Editor
{
    /// <summary>Compiles each story afresh before a player is built, so that neither its errors nor an old bundle can ship.</summary>
    public sealed class StoryBuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            foreach (string path in StoryWatcher.FindStories())
            {
                AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate | ImportAssetOptions.ForceSynchronousImport);
                StoryAsset story = AssetDatabase.LoadAssetAtPath<StoryAsset>(path);
                if (story == null || story.HasErrors) { throw new BuildFailedException(ConsoleText.Plain($"the story {path} has errors, which are listed above")); }
            }
        }
    }
}
