using System;
using UnityEngine;

namespace Plotc.Unity
{
    /// <summary>What a .plotstory or a .plotb file becomes in a project.</summary>
    public sealed class StoryAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] bytes;
        [SerializeField, HideInInspector] bool hasErrors;
        [NonSerialized] Bundle bundle;

        /// <summary>In the editor, with the asset as it is after an import.</summary>
        internal static event Action<StoryAsset> Imported;

        /// <summary>False if its scripts have never been free of errors.</summary>
        public bool IsCompiled => bytes != null && bytes.Length > 0;
        /// <summary>Its scripts have errors, so Bundle is from the last time that they had none.</summary>
        public bool HasErrors => hasErrors;

        public Bundle Bundle => bundle ?? (bundle = IsCompiled ? Bundle.Load(bytes)
            : throw new InvalidOperationException($"the story `{name}` is not compiled; select it, and mend the errors that it shows"));

        /// <summary>Also for a bundle that is downloaded while the game runs. Throws BundleException.</summary>
        public static StoryAsset Create(byte[] bytes)
        {
            Bundle loaded = Bundle.Load(bytes);
            var asset = CreateInstance<StoryAsset>();
            asset.bytes = bytes;
            asset.bundle = loaded;
            return asset;
        }

        /// <summary>There is an asset even so, or each runner would lose its reference. `lastGood` may be null.</summary>
        internal static StoryAsset CreateWithErrors(byte[] lastGood)
        {
            var asset = CreateInstance<StoryAsset>();
            asset.bytes = lastGood;
            asset.hasErrors = true;
            return asset;
        }

        internal void AnnounceImport() => Imported?.Invoke(this);

        // A reimport may put new bytes into the same object.
        void OnEnable() => bundle = null;
    }
}
