using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Plotc.Unity
{
    /// <summary>Ticks a Director each frame, and gives its events to the Inspector. Code uses Director and Player.</summary>
    [AddComponentMenu("plotc/Dialogue Runner")]
    public sealed class DialogueRunner : MonoBehaviour, IUsesStory
    {
        [Serializable]
        public sealed class DrivingAnimator
        {
            [Tooltip("Its name in the story's `animator` declaration.")]
            public string name;
            public Animator animator;
        }

        static readonly List<DialogueRunner> Active = new List<DialogueRunner>();

        public StoryAsset story;
        [Tooltip("Where the built-in commands find their actors. A story with none needs no stage.")]
        public CutsceneStage stage;
        [StoryLink, Tooltip("The graph, node or Yarn title to play when the scene starts, if any.")]
        public string playOnStart = "";
        [Tooltip("The language to start in, such as pt-BR. Empty shows the story as it was written.")]
        public string locale = "";
        [Tooltip("0 gives other luck each time.")]
        public long seed;
        [Tooltip("How Yarn's line groups and node groups pick a member.")]
        public Saliency saliency;
        [Tooltip("How long each line of a bark stays.")]
        public float barkSeconds = 3;
        [Tooltip("Their states are reported to the story's `drive` variables each frame.")]
        public List<DrivingAnimator> animators = new List<DrivingAnimator>();
        public UnityEvent onStart = new UnityEvent();
        public UnityEvent<Line> onLine = new UnityEvent<Line>();
        public UnityEvent<Menu> onMenu = new UnityEvent<Menu>();
        public UnityEvent onEnd = new UnityEvent();
        public UnityEvent<Line> onBark = new UnityEvent<Line>();
        public UnityEvent<string, Value> onVariableChanged = new UnityEvent<string, Value>();

        readonly HashSet<string> misspeltAnimators = new HashSet<string>();
        readonly List<IEnumerator> coroutines = new List<IEnumerator>();
        Director director;
        int timesEnabled;

        /// <summary>Made on first use, so that other scripts can add handlers in their own Awake.</summary>
        public Director Director => director ?? (director = MakeDirector());
        public Player Player => Director.Player;
        StoryAsset IUsesStory.Story => story;
        /// <summary>Null until something has used Director.</summary>
        internal Director DirectorIfMade => director;

        public void Play(string link) => Director.Start(link);
        public void PlayBark(string link) => Director.StartBark(link);
        public void Continue() => Director.Continue();
        public void Choose(int index) => Director.Choose(index);
        public void Skip() => Director.Skip();
        public void SkipPlay() => Director.SkipPlay();
        public void Stop() => Director.Stop();
        /// <summary>The line or menu on screen is given to onLine or onMenu again.</summary>
        public void SetLocale(string name) => Director.SetLocale(locale = name);

        /// <summary>Goes on in a later version of the story, from the same place. The editor does this after each import.</summary>
        public void Reload(StoryAsset later)
        {
            story = later;
            if (director == null || later.Bundle == Player.Bundle) { return; }
            misspeltAnimators.Clear();
            foreach (Loss loss in director.Reload(later.Bundle).Losses) { Debug.LogWarning(ConsoleText.Plain(loss.Message), this); }
        }

        /// <summary>`chosen`, or else the one enabled runner of the story, or of any story if that is null. It says so if there is none.</summary>
        internal static DialogueRunner Find(DialogueRunner chosen, StoryAsset story, Component asker)
        {
            if (chosen != null) { return chosen; }
            List<DialogueRunner> fitting = Active.FindAll(runner => story == null || runner.story == story);
            if (fitting.Count == 1) { return fitting[0]; }
            Debug.LogError(ConsoleText.Plain($"`{asker.name}` finds {fitting.Count} Dialogue Runners that it could use; drag one onto its Runner"), asker);
            return null;
        }

        Director MakeDirector()
        {
            if (story == null) { throw new InvalidOperationException($"the Dialogue Runner of `{name}` has no story; drag a .plotstory or .plotb file onto it"); }
            var player = new Player(story.Bundle, unchecked((ulong)(seed != 0 ? seed : DateTime.UtcNow.Ticks))) { Saliency = saliency };
            if (story.HasErrors) { Debug.LogWarning(ConsoleText.Plain($"the story `{story.name}` has errors, so its last version without any is played"), story); }
            player.SetLocale(locale ?? "");
            player.VariableChanged += (variable, value) => onVariableChanged.Invoke(variable, value);
            var made = new Director(player, stage != null ? stage : null) { FindObject = FindInScene, RunCoroutine = Run, BarkSeconds = barkSeconds };
            made.RunStarted += () => onStart.Invoke();
            made.LineShown += line => onLine.Invoke(line);
            made.MenuShown += menu => onMenu.Invoke(menu);
            made.RunEnded += () => onEnd.Invoke();
            made.BarkShown += (bark, line) => onBark.Invoke(line);
            made.Problem += Complain;
            StoryAsset.Imported += ReloadIfOwn;
            return made;
        }

        void Complain(string message) => Debug.LogError(ConsoleText.Plain(message), this);

        void ReloadIfOwn(StoryAsset imported)
        {
            // A runner that was never active gets no OnDestroy.
            if (this == null) { StoryAsset.Imported -= ReloadIfOwn; }
            else if (imported == story && !imported.HasErrors) { Reload(imported); }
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

        void Run(IEnumerator coroutine)
        {
            coroutines.Add(coroutine);
            StartCoroutine(Follow(coroutine, timesEnabled));
        }

        IEnumerator Follow(IEnumerator coroutine, int since)
        {
            while (coroutine.MoveNext())
            {
                yield return coroutine.Current;
                if (since != timesEnabled) { yield break; } // OnEnable has started another to follow it.
            }
            coroutines.Remove(coroutine);
        }

        void OnEnable()
        {
            Active.Add(this);
            // Unity ends the coroutines of an object that is made inactive, and the story would wait for them for ever.
            timesEnabled++;
            foreach (IEnumerator coroutine in coroutines.ToArray()) { StartCoroutine(Follow(coroutine, timesEnabled)); }
        }

        void OnDisable() => Active.Remove(this);

        void OnDestroy() => StoryAsset.Imported -= ReloadIfOwn;

        void Start()
        {
            if (!string.IsNullOrEmpty(playOnStart)) { Play(playOnStart); }
        }

        void Update()
        {
            if (director == null) { return; }
            foreach (DrivingAnimator driving in animators)
            {
                if (driving.animator != null) { ReportStates(driving); }
            }
            director.Tick(Time.deltaTime);
        }

        void ReportStates(DrivingAnimator driving)
        {
            if (!Player.Bundle.HasAnimator(driving.name))
            {
                if (misspeltAnimators.Add(driving.name)) { Complain($"the story has no animator named `{driving.name}`; mend that name in the Animators of `{name}`"); }
                return;
            }
            for (int layer = 0; layer < driving.animator.layerCount; layer++)
            {
                Player.ReportState(driving.name, driving.animator.GetCurrentAnimatorStateInfo(layer).fullPathHash);
            }
        }
    }
}
