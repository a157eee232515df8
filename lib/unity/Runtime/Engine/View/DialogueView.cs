using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Plotc.Unity
{
    /// <summary>Draws a DialogueBox with Unity UI. With no parts given, it makes its own.</summary>
    [AddComponentMenu("plotc/Dialogue View")]
    public sealed class DialogueView : MonoBehaviour
    {
        /// <summary>Each label is a Text or a TextMeshPro. Any part but `text` and `option` may be left out.</summary>
        [Serializable]
        public sealed class Parts
        {
            [Tooltip("Shown while there is a line.")]
            public GameObject box;
            public Graphic speaker;
            public Graphic text;
            [Tooltip("Types the rest of the line, or goes on.")]
            public Button advance;
            [Tooltip("Copied beside itself for each option. It has a label inside.")]
            public Button option;
            [Tooltip("Goes on to the next menu, or to the end of the cutscene or the run.")]
            public Button skip;
            public Graphic bark;
        }

        [Tooltip("If it is empty, the runner on this object is used, or else the scene's one runner.")]
        public DialogueRunner runner;
        [Tooltip("0 shows each line whole.")]
        public float lettersPerSecond = 40;
        [Tooltip("Which options that cannot be taken are shown, greyed. A writer tags one with #locked.")]
        public LockedOptions lockedOptions;
        [Tooltip("Where a line's clip lies in a Resources folder, without its extension. It may hold {locale} and {speaker} too.")]
        public string voicePattern = "Voice/{id}";
        [Tooltip("If it is empty, one is added.")]
        public AudioSource voice;
        [Tooltip("Leave these empty for a plain box that needs no setting up.")]
        public Parts parts = new Parts();

        readonly List<Button> options = new List<Button>();
        DialogueBox box;
        Line bark;
        float typed;

        /// <summary>Gives the clip at a path that `voicePattern` makes, or null.</summary>
        public Func<string, AudioClip> LoadClip { get; set; } = path => Resources.Load<AudioClip>(path);

        void Start()
        {
            runner = DialogueRunner.Find(runner != null ? runner : GetComponent<DialogueRunner>(), null, this);
            if (parts.text == null && parts.option == null) { parts = PlainLook.Make(transform); }
            bool lacksPart = parts.text == null || parts.option == null;
            if (lacksPart) { Debug.LogError(ConsoleText.Plain($"the Dialogue View of `{name}` needs both a Text and an Option in its Parts, or neither"), this); }
            enabled = runner != null && !lacksPart;
            if (!enabled) { return; }
            if (voice == null) { voice = gameObject.AddComponent<AudioSource>(); }
            if (parts.advance != null) { parts.advance.onClick.AddListener(() => box?.Advance()); }
            if (parts.skip != null) { parts.skip.onClick.AddListener(() => box?.Skip()); }
            Show(parts.option, false);
            Show(parts.skip, false);
            Show(parts.bark, false);
            ShowLine(null);
        }

        void LateUpdate()
        {
            Director director = runner != null ? runner.DirectorIfMade : null;
            if (director == null) { return; }
            if (box == null)
            {
                PlainLook.ProvideEventSystem(transform);
                box = new DialogueBox(director);
                box.Changed += Draw;
            }
            box.LettersPerSecond = lettersPerSecond;
            box.Locked = lockedOptions;
            box.Tick(Time.unscaledDeltaTime); // Many games stop time while people talk.
            if (box.Line != null && box.Typed != typed) { Labels.Reveal(parts.text, typed = box.Typed); }
            Show(parts.skip, box.CanSkip);
            if (director.BarkLine != bark) { ShowBark(director.BarkLine); }
        }

        static void Show(Component part, bool isShown)
        {
            if (part != null && part.gameObject.activeSelf != isShown) { part.gameObject.SetActive(isShown); }
        }

        void Draw()
        {
            ShowLine(box.Line);
            while (options.Count < box.Rows.Count) { AddOption(); }
            Button first = null;
            for (int i = 0; i < options.Count; i++)
            {
                Show(options[i], i < box.Rows.Count);
                if (i >= box.Rows.Count) { continue; }
                options[i].interactable = box.Rows[i].IsOpen;
                Labels.Write(Labels.Inside(options[i]), box.Rows[i].Line.Text, isGreyed: !box.Rows[i].IsOpen);
                if (first == null && box.Rows[i].IsOpen) { first = options[i]; }
            }
            // A keyboard and a gamepad press whichever button is selected.
            Button selected = first != null ? first : box.Line != null ? parts.advance : null;
            if (selected != null && EventSystem.current != null) { selected.Select(); }
            voice.Stop();
            voice.clip = box.Line != null && box.Rows.Count == 0 ? ClipOf(box.Line) : null;
            if (voice.clip != null) { voice.Play(); }
        }

        void ShowLine(Line line)
        {
            if (parts.box != null) { parts.box.SetActive(line != null); }
            Labels.Write(parts.speaker, line?.ShownName ?? "");
            Labels.Write(parts.text, line?.Text ?? "");
            typed = -1;
        }

        void AddOption()
        {
            int row = options.Count;
            options.Add(Instantiate(parts.option, parts.option.transform.parent));
            options[row].onClick.AddListener(() => box.Choose(row));
        }

        void ShowBark(Line line)
        {
            bark = line;
            Show(parts.bark, line != null);
            if (line == null) { return; }
            Labels.Write(parts.bark, line.ShownName.Length > 0 ? line.ShownName + ": " + line.Text : line.Text);
            AudioClip clip = ClipOf(line);
            if (clip != null) { voice.PlayOneShot(clip); }
        }

        AudioClip ClipOf(Line line) =>
            string.IsNullOrEmpty(voicePattern) ? null : Recordings.PathsOf(runner.Player.Bundle, line, voicePattern).Select(LoadClip).FirstOrDefault(clip => clip != null);
    }
}
