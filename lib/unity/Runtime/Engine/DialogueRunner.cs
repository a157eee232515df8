using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Plotc.Unity
{
    /// <summary>Ticks a Director each frame, and gives its events to the Inspector. Code uses Director and Player.</summary>
    [AddComponentMenu("plotc/Dialogue Runner")]
    public sealed class DialogueRunner : MonoBehaviour
    {
        [Serializable]
        public sealed class DrivingAnimator
        {
            [Tooltip("Its name in the story's `animator` declaration.")]
            public string name;
            public Animator animator;
        }

        public StoryAsset story;
        [Tooltip("Where the built-in commands find their actors. A story with none needs no stage.")]
        public CutsceneStage stage;
        [Tooltip("The graph, node or Yarn title to play when the scene starts, if any.")]
        public string playOnStart = "";
        [Tooltip("The language to start in, such as pt-BR. Empty shows the story as it was written.")]
        public string locale = "";
        [Tooltip("0 gives other luck each time.")]
        public long seed;
        [Tooltip("How Yarn's line groups and node groups pick a member.")]
        public Saliency saliency;
        [Tooltip("Their states are reported to the story's `drive` variables each frame.")]
        public List<DrivingAnimator> animators = new List<DrivingAnimator>();
        public UnityEvent<Line> onLine = new UnityEvent<Line>();
        public UnityEvent<Menu> onMenu = new UnityEvent<Menu>();
        public UnityEvent onEnd = new UnityEvent();

        Director director;

        /// <summary>Made on first use, so that other scripts can add handlers in their own Awake.</summary>
        public Director Director => director ?? (director = MakeDirector());
        public Player Player => Director.Player;

        public void Play(string link) => Director.Start(link);
        public void Continue() => Director.Continue();
        public void Choose(int index) => Director.Choose(index);
        /// <summary>The line or menu on screen is given to onLine or onMenu again.</summary>
        public void SetLocale(string name) => Director.SetLocale(locale = name);

        Director MakeDirector()
        {
            if (story == null) { throw new InvalidOperationException($"the Dialogue Runner of `{name}` has no story; drag a .plotb file onto it"); }
            var player = new Player(story.Bundle, unchecked((ulong)(seed != 0 ? seed : DateTime.UtcNow.Ticks))) { Saliency = saliency };
            player.SetLocale(locale ?? "");
            var made = new Director(player, stage != null ? stage : null) { FindObject = FindInScene };
            made.LineShown += line => onLine.Invoke(line);
            made.MenuShown += menu => onMenu.Invoke(menu);
            made.RunEnded += () => onEnd.Invoke();
            made.Problem += message => Debug.LogError(message, this);
            return made;
        }

        /// <summary>For a handler of a Yarn command that takes a GameObject or a component.</summary>
        static object FindInScene(string name, Type type)
        {
            GameObject found = GameObject.Find(name);
            if (found == null) { return null; }
            if (type == typeof(GameObject)) { return found; }
            Component part = typeof(Component).IsAssignableFrom(type) ? found.GetComponentInChildren(type) : null;
            return part != null ? part : null; // Unity's missing objects are only equal to null.
        }

        void Start()
        {
            if (!string.IsNullOrEmpty(playOnStart)) { Play(playOnStart); }
        }

        void Update()
        {
            if (director == null) { return; }
            foreach (DrivingAnimator driving in animators)
            {
                for (int layer = 0; driving.animator != null && layer < driving.animator.layerCount; layer++)
                {
                    Player.ReportState(driving.name, driving.animator.GetCurrentAnimatorStateInfo(layer).fullPathHash);
                }
            }
            director.Tick(Time.deltaTime);
        }
    }
}
