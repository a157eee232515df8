using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Plotc.Unity
{
    /// <summary>
    /// The box that a Dialogue View makes for itself. It uses Text and not TextMeshPro, since that needs no font to be
    /// imported, and takes the letters that its font lacks from the system's.
    /// </summary>
    internal static class PlainLook
    {
#if UNITY_2022_2_OR_NEWER
        const string FontName = "LegacyRuntime.ttf";
#else
        const string FontName = "Arial.ttf";
#endif
        static readonly Color Backing = new Color(0.09f, 0.1f, 0.14f, 0.92f), Accent = new Color(1, 0.82f, 0.45f, 1), Ink = new Color(1, 1, 1, 1);

        public static DialogueView.Parts Make(Transform parent)
        {
            Transform canvas = AddCanvas(parent);
            Button box = AddButton(Place("Box", canvas, 0.1f, 0.03f, 0.9f, 0.28f));
            box.transition = Selectable.Transition.None;
            Button skip = AddButton(Place("Skip", canvas, 0.92f, 0.03f, 0.98f, 0.1f));
            AddLabel(Place("Label", skip.transform, 0, 0, 1, 1), 28, Ink, TextAnchor.MiddleCenter).text = ">>";
            UnityEngine.UI.Text bark = AddLabel(Place("Bark", canvas, 0.1f, 0.86f, 0.9f, 0.97f), 26, Ink, TextAnchor.UpperCenter);
            bark.gameObject.AddComponent<Outline>();
            return new DialogueView.Parts
            {
                box = box.gameObject,
                advance = box,
                speaker = AddLabel(Place("Speaker", box.transform, 0.025f, 0.72f, 0.975f, 0.95f), 26, Accent, TextAnchor.MiddleLeft),
                text = AddLabel(Place("Text", box.transform, 0.025f, 0.06f, 0.975f, 0.7f), 28, Ink, TextAnchor.UpperLeft),
                option = AddOption(Place("Options", canvas, 0.2f, 0.3f, 0.8f, 0.85f)),
                skip = skip,
                bark = bark,
            };
        }

        /// <summary>No button can be pressed without one.</summary>
        public static void ProvideEventSystem(Transform parent)
        {
            if (EventSystem.current != null) { return; }
            var owner = new GameObject("Event System", typeof(EventSystem));
            owner.transform.SetParent(parent, false);
#if ENABLE_INPUT_SYSTEM && PLOTC_INPUT_SYSTEM
            owner.AddComponent<UnityEngine.InputSystem.UI.InputSystemUIInputModule>();
#else
            owner.AddComponent<StandaloneInputModule>();
#endif
        }

        static Transform AddCanvas(Transform parent)
        {
            GameObject owner = Place("Dialogue Canvas", parent, 0, 0, 1, 1);
            Canvas canvas = owner.AddComponent<Canvas>();
            canvas.renderMode = RenderMode.ScreenSpaceOverlay;
            canvas.sortingOrder = 100;
            CanvasScaler scaler = owner.AddComponent<CanvasScaler>();
            scaler.uiScaleMode = CanvasScaler.ScaleMode.ScaleWithScreenSize;
            scaler.referenceResolution = new Vector2(1280, 720);
            scaler.matchWidthOrHeight = 0.5f;
            owner.AddComponent<GraphicRaycaster>();
            return owner.transform;
        }

        /// <summary>The edges are parts of the parent's width and height.</summary>
        static GameObject Place(string name, Transform parent, float left, float bottom, float right, float top)
        {
            var made = new GameObject(name, typeof(RectTransform));
            var frame = (RectTransform)made.transform;
            frame.SetParent(parent, false);
            frame.anchorMin = new Vector2(left, bottom);
            frame.anchorMax = new Vector2(right, top);
            frame.offsetMin = frame.offsetMax = new Vector2(0, 0);
            return made;
        }

        static Button AddButton(GameObject owner)
        {
            Image backing = owner.AddComponent<Image>();
            backing.color = Backing;
            Button button = owner.AddComponent<Button>();
            button.targetGraphic = backing;
            return button;
        }

        static UnityEngine.UI.Text AddLabel(GameObject owner, int size, Color colour, TextAnchor alignment)
        {
            var label = owner.AddComponent<UnityEngine.UI.Text>();
            label.font = Resources.GetBuiltinResource<Font>(FontName);
            label.fontSize = label.resizeTextMaxSize = size;
            label.resizeTextMinSize = size / 3;
            label.resizeTextForBestFit = true; // A long line shrinks, and is not cut.
            label.supportRichText = false;
            label.raycastTarget = false;
            label.color = colour;
            label.alignment = alignment;
            return label;
        }

        static void AddColumn(GameObject owner, int margin, TextAnchor alignment)
        {
            var column = owner.AddComponent<VerticalLayoutGroup>();
            column.padding = new RectOffset(2 * margin, 2 * margin, margin, margin);
            column.spacing = 6;
            column.childAlignment = alignment;
            column.childControlWidth = column.childControlHeight = column.childForceExpandWidth = true;
            column.childForceExpandHeight = false;
        }

        /// <summary>Each option is as tall as its words need, and the list grows upwards from the box.</summary>
        static Button AddOption(GameObject list)
        {
            AddColumn(list, 0, TextAnchor.LowerCenter);
            GameObject row = Place("Option", list.transform, 0, 0, 1, 1);
            AddColumn(row, 8, TextAnchor.MiddleLeft);
            Button option = AddButton(row);
            AddLabel(Place("Label", row.transform, 0, 0, 1, 1), 24, Ink, TextAnchor.MiddleLeft).resizeTextForBestFit = false;
            // A tint multiplies, so it would not show on a dark backing.
            option.targetGraphic.color = Ink;
            ColorBlock tints = option.colors;
            tints.normalColor = tints.disabledColor = Backing;
            tints.highlightedColor = tints.selectedColor = tints.pressedColor = new Color(0.24f, 0.3f, 0.46f, 0.96f);
            option.colors = tints;
            return option;
        }
    }
}
