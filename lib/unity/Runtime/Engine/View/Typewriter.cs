using System;
using UnityEngine;
using UnityEngine.UI;

namespace Plotc.Unity
{
    /// <summary>Hides the last letters of a Text in its mesh, which needs no new string for each letter.</summary>
    [AddComponentMenu("")]
    public sealed class Typewriter : BaseMeshEffect
    {
        const int CornersOfALetter = 4;

        float shown = 1;

        /// <summary>From 0, for no letter, to 1, for all.</summary>
        public void Reveal(float part)
        {
            shown = part;
            graphic.SetVerticesDirty();
        }

        public override void ModifyMesh(VertexHelper vh)
        {
            var corner = new UIVertex();
            int letters = vh.currentVertCount / CornersOfALetter;
            for (int i = (int)Math.Round(shown * letters) * CornersOfALetter; i < vh.currentVertCount; i++)
            {
                vh.PopulateUIVertex(ref corner, i);
                corner.color.a = 0;
                vh.SetUIVertex(corner, i);
            }
        }
    }
}
