using UnityEngine;
using UnityEngine.UI;
#if PLOTC_TEXT_MESH_PRO
using TMPro;
#endif

namespace Plotc.Unity
{
    /// <summary>A Text and a TextMeshPro, used alike. A label that is null is passed over.</summary>
    internal static class Labels
    {
        const float GreyedOpacity = 0.4f;

        public static Graphic Inside(Component owner)
        {
#if PLOTC_TEXT_MESH_PRO
            TMP_Text meshed = owner.GetComponentInChildren<TMP_Text>(true);
            if (meshed != null) { return meshed; }
#endif
            return owner.GetComponentInChildren<UnityEngine.UI.Text>(true);
        }

        public static void Write(Graphic label, string text)
        {
            if (label == null) { return; }
#if PLOTC_TEXT_MESH_PRO
            if (label is TMP_Text meshed) { meshed.text = text; }
#endif
            if (label is UnityEngine.UI.Text plain) { plain.text = text; }
        }

        /// <summary>A button that cannot be pressed tints only its background, so its words are greyed here.</summary>
        public static void Write(Graphic label, string text, bool isGreyed)
        {
            if (label == null) { return; }
            Write(label, text);
            Color colour = label.color;
            colour.a = isGreyed ? GreyedOpacity : 1;
            label.color = colour;
        }

        /// <summary>The whole text stays laid out, so that no word jumps to the next line while it is typed.</summary>
        public static void Reveal(Graphic label, float part)
        {
#if PLOTC_TEXT_MESH_PRO
            if (label is TMP_Text meshed)
            {
                meshed.maxVisibleCharacters = part < 1 ? (int)System.Math.Round(part * meshed.text.Length) : int.MaxValue;
                return;
            }
#endif
            if (!label.TryGetComponent(out Typewriter typewriter)) { typewriter = label.gameObject.AddComponent<Typewriter>(); }
            typewriter.Reveal(part);
        }
    }
}
