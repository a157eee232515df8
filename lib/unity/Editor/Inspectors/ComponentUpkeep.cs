using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    /// <summary>Gives components what only the editor can know, whenever one is loaded, copied, changed or selected.</summary>
    public static class ComponentUpkeep
    {
        [InitializeOnLoadMethod]
        public static void Begin()
        {
            EditorApplication.update += KeepUp;
            // Nothing tells a component that its controller has changed.
            Selection.selectionChanged += () =>
            {
                if (Selection.activeGameObject == null) { return; }
                foreach (StateDrivenObject driven in Selection.activeGameObject.GetComponents<StateDrivenObject>()) { Validated.Components.Enqueue(driven); }
            };
        }

        static void KeepUp()
        {
            while (Validated.Components.TryDequeue(out Component component))
            {
                if (component == null || EditorApplication.isPlaying) { continue; }
                if (component is StoryOverrides overrides) { GiveKey(overrides); } else { ListStates((StateDrivenObject)component); }
            }
        }

        static void GiveKey(StoryOverrides overrides)
        {
            // A prefab's key would be that of all its instances.
            bool isPrefab = EditorUtility.IsPersistent(overrides) || EditorSceneManager.IsPreviewSceneObject(overrides);
            string key = isPrefab ? "" : overrides.ClaimKey();
            if (key != overrides.key) { Changes.MakeUnasked(overrides, () => overrides.key = key); }
        }

        static void ListStates(StateDrivenObject driven)
        {
            List<KnownState> states = ControllerStates.Read(driven.animator, driven.layer);
            if (states != null && !states.Select(state => state.path).SequenceEqual(driven.knownStates.Select(state => state.path)))
            {
                Changes.MakeUnasked(driven, () => driven.knownStates = states);
            }
        }
    }
}
