using System;
using System.Collections.Generic;
using UnityEngine;

namespace Plotc.Unity
{
    /// <summary>One object's own copy of a graph: its values, and its own locals, onces and visits. `plotc check` reads these fields by their names.</summary>
    [AddComponentMenu("plotc/Story Overrides")]
    public sealed class StoryOverrides : MonoBehaviour, IUsesStory
    {
        public StoryAsset story;
        [Tooltip("If it is empty, the scene's one runner of this story is used.")]
        public DialogueRunner runner;
        [StoryLink, Tooltip("The graph, instance or node to play.")]
        public string graph = "";
        /// <summary>
        /// Saves know this object by it. The editor gives one to each object in a scene. An object that is made in play
        /// gets a new one on first use, unless the game has given it one that it can give again after loading.
        /// </summary>
        [HideInInspector]
        public string key = "";
        [HideInInspector]
        public List<SceneOverride> _overrides = new List<SceneOverride>();

        static readonly Dictionary<string, StoryOverrides> Holders = new Dictionary<string, StoryOverrides>();
        [NonSerialized] string claimed;

        public StoryAsset Story => story != null || runner == null ? story : runner.story;

        public void Play() => Begin((director, settings) => director.Start(graph, key, settings));

        public void PlayBark() => Begin((director, settings) => director.StartBark(graph, key, settings));

        /// <summary>
        /// Its key, unless it has none or another object had that first, as the original of a duplicate has. Then it is the
        /// one that it had before its prefab's values were applied or reverted, or else a new one.
        /// </summary>
        internal string ClaimKey()
        {
            claimed = IsFree(key) ? key : IsFree(claimed) ? claimed : Guid.NewGuid().ToString();
            Holders[claimed] = this;
            return claimed;
        }

        bool IsFree(string wanted) =>
            !string.IsNullOrEmpty(wanted) && !(Holders.TryGetValue(wanted, out StoryOverrides holder) && holder != null && holder != this && holder.claimed == wanted);

        void Begin(Action<Director, List<Setting>> start)
        {
            DialogueRunner used = DialogueRunner.Find(runner, story, this);
            if (used == null) { return; }
            key = ClaimKey();
            try
            {
                start(used.Director, SceneOverride.ToSettings(used.Player.Bundle, graph, _overrides));
            }
            catch (ArgumentException refusal)
            {
                Debug.LogError(ConsoleText.Plain($"the Story Overrides of `{name}` cannot play: {refusal.Message}"), this);
            }
        }

        /// <summary>An object of the scene claims its key before any copy of it can.</summary>
        void Awake() => key = ClaimKey();

        void OnDestroy()
        {
            if (Holders.TryGetValue(claimed ?? "", out StoryOverrides holder) && ReferenceEquals(holder, this)) { Holders.Remove(claimed); }
        }

#if UNITY_EDITOR
        void OnValidate() => Validated.Components.Enqueue(this);
#endif
    }
}
