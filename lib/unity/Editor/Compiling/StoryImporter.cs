using UnityEditor.AssetImporters;

namespace Plotc.Unity.Editor
{
    /// <summary>Makes a .plotstory file stand for the compiled scripts of its folder.</summary>
    [ScriptedImporter(1, StoryBuild.Extension)]
    public sealed class StoryImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var build = new StoryBuild(Preferences.MakeCompiler(), ctx.assetPath);
            foreach (string input in build.ReadInputs()) { ctx.DependsOnSourceAsset(input); }
            foreach (Finding finding in build.Findings)
            {
                if (finding.IsError) { ctx.LogImportError(finding.Message); } else { ctx.LogImportWarning(finding.Message); }
            }
            StoryAsset story = MakeAsset(ctx, build);
            // Scenes refer to the asset by a hash of this name.
            ctx.AddObjectToAsset("story", story);
            ctx.SetMainObject(story);
        }

        static StoryAsset MakeAsset(AssetImportContext ctx, StoryBuild build)
        {
            try
            {
                return build.HasErrors ? StoryAsset.CreateWithErrors(build.ReadBundle()) : StoryAsset.Create(build.ReadBundle());
            }
            catch (BundleException error)
            {
                ctx.LogImportError(Finding.Trouble($"{ctx.assetPath}: {error.Message}").Message);
                return StoryAsset.CreateWithErrors(null);
            }
        }
    }
}
