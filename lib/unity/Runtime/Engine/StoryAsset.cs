using UnityEngine;

namespace Plotc.Unity
{
    /// <summary>What a .plotb file becomes in a project.</summary>
    public sealed class StoryAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] bytes;
        [System.NonSerialized] Bundle bundle;

        public Bundle Bundle => bundle ?? (bundle = Bundle.Load(bytes));

        /// <summary>Also for a bundle that is downloaded while the game runs. Throws BundleException.</summary>
        public static StoryAsset Create(byte[] bytes)
        {
            Bundle loaded = Bundle.Load(bytes);
            var asset = CreateInstance<StoryAsset>();
            asset.bytes = bytes;
            asset.bundle = loaded;
            return asset;
        }

        // A reimport may put new bytes into the same object.
        void OnEnable() => bundle = null;
    }
}
