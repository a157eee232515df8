// Unity UI, TextMeshPro and the two input modules. Nothing is laid out or drawn.
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine
{
    public enum TextAnchor { UpperLeft, UpperCenter, MiddleLeft, MiddleCenter, LowerCenter }
    public enum RenderMode { ScreenSpaceOverlay }
    public struct UIVertex { public Color32 color; }
    public sealed class Font : Object { }
    public class RectOffset { public RectOffset(int left, int right, int top, int bottom) { } }

    public sealed class Canvas : Behaviour
    {
        public RenderMode renderMode { get; set; }
        public int sortingOrder { get; set; }
    }
}

namespace UnityEngine.EventSystems
{
    public class EventSystem : MonoBehaviour
    {
        public static EventSystem current { get; set; }
        public GameObject currentSelectedGameObject { get; set; }

        void OnEnable() => current = current != null ? current : this;
    }

    public class StandaloneInputModule : MonoBehaviour { }
}

namespace UnityEngine.InputSystem.UI
{
    public class InputSystemUIInputModule : MonoBehaviour { }
}

namespace UnityEngine.UI
{
    public abstract class Graphic : MonoBehaviour
    {
        public Color color { get; set; } = new Color(1, 1, 1, 1);
        public bool raycastTarget { get; set; }
        /// <summary>What can be read of it.</summary>
        public virtual string Visible => "";
        public virtual void SetVerticesDirty() { }
    }

    public class Image : Graphic { }

    public class Text : Graphic
    {
        public string text { get; set; } = "";
        public Font font { get; set; }
        public int fontSize { get; set; }
        public int resizeTextMinSize { get; set; }
        public int resizeTextMaxSize { get; set; }
        public bool resizeTextForBestFit { get; set; }
        public bool supportRichText { get; set; } = true;
        public TextAnchor alignment { get; set; }

        /// <summary>Each letter is four corners of the mesh, which the effects on its object may change.</summary>
        public override string Visible
        {
            get
            {
                var mesh = new VertexHelper();
                mesh.Corners.AddRange(Enumerable.Repeat(new UIVertex { color = new Color32 { a = 255 } }, text.Length * 4));
                foreach (BaseMeshEffect effect in gameObject.GetComponents<BaseMeshEffect>()) { effect.ModifyMesh(mesh); }
                return string.Concat(text.Where((letter, i) => mesh.Corners[i * 4].color.a > 0));
            }
        }
    }

    public class VertexHelper
    {
        internal List<UIVertex> Corners { get; } = new List<UIVertex>();
        public int currentVertCount => Corners.Count;
        public void PopulateUIVertex(ref UIVertex vertex, int i) => vertex = Corners[i];
        public void SetUIVertex(UIVertex vertex, int i) => Corners[i] = vertex;
    }

    public abstract class BaseMeshEffect : MonoBehaviour
    {
        protected Graphic graphic => GetComponent<Graphic>();
        public abstract void ModifyMesh(VertexHelper vh);
    }

    public class Outline : BaseMeshEffect { public override void ModifyMesh(VertexHelper vh) { } }

    public struct ColorBlock
    {
        public Color normalColor { get; set; }
        public Color highlightedColor { get; set; }
        public Color pressedColor { get; set; }
        public Color selectedColor { get; set; }
        public Color disabledColor { get; set; }
    }

    public class Selectable : MonoBehaviour
    {
        public enum Transition { None, ColorTint }

        public Transition transition { get; set; }
        public Graphic targetGraphic { get; set; }
        public ColorBlock colors { get; set; }
        public bool interactable { get; set; } = true;
        public virtual void Select() => EventSystem.current.currentSelectedGameObject = gameObject;
    }

    public class Button : Selectable
    {
        public UnityEvent onClick { get; } = new UnityEvent();

        /// <summary>As a player would, so it needs an event system, and a button that is shown and not greyed.</summary>
        public void Press()
        {
            if (EventSystem.current != null && interactable && gameObject.activeInHierarchy) { onClick.Invoke(); }
        }
    }

    public class GraphicRaycaster : MonoBehaviour { }

    public class CanvasScaler : MonoBehaviour
    {
        public enum ScaleMode { ScaleWithScreenSize }

        public ScaleMode uiScaleMode { get; set; }
        public Vector2 referenceResolution { get; set; }
        public float matchWidthOrHeight { get; set; }
    }

    public class VerticalLayoutGroup : MonoBehaviour
    {
        public RectOffset padding { get; set; }
        public float spacing { get; set; }
        public TextAnchor childAlignment { get; set; }
        public bool childControlWidth { get; set; }
        public bool childControlHeight { get; set; }
        public bool childForceExpandWidth { get; set; }
        public bool childForceExpandHeight { get; set; }
    }
}

namespace TMPro
{
    public class TMP_Text : UnityEngine.UI.Graphic
    {
        public string text { get; set; } = "";
        public int maxVisibleCharacters { get; set; } = 99999;
        public override string Visible => string.Concat(text.Take(maxVisibleCharacters));
    }
}
