using System.IO;
using UnityEditor.AssetImporters;

namespace Plotc.Unity.Editor
{
    /// <summary>Validates a .plotb file as it enters the project, so that a damaged one never ships.</summary>
    [ScriptedImporter(1, "plotb")]
    public sealed class BundleImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            try
            {
                StoryAsset story = StoryAsset.Create(File.ReadAllBytes(context.assetPath));
                context.AddObjectToAsset("story", story);
                context.SetMainObject(story);
            }
            catch (BundleException error)
            {
                context.LogImportError($"{context.assetPath}: {error.Message}");
            }
        }
    }
}
