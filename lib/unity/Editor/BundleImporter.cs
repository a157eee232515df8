using System.IO;
using UnityEditor.AssetImporters;

namespace Plotc.Unity.Editor
{
    /// <summary>Validates a .plotb file as it enters the project, so that a damaged one never ships.</summary>
    [ScriptedImporter(1, "plotb")]
    public sealed class BundleImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            try
            {
                StoryAsset story = StoryAsset.Create(File.ReadAllBytes(ctx.assetPath));
                ctx.AddObjectToAsset("story", story);
                ctx.SetMainObject(story);
            }
            catch (BundleException error)
            {
                ctx.LogImportError($"{ctx.assetPath}: {error.Message}");
            }
        }
    }
}
