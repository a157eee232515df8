using System;
using UnityEditor;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    internal static class Changes
    {
        /// <summary>A change that the user has asked for, and can undo.</summary>
        public static void Make(Component component, string name, Action change)
        {
            Undo.RecordObject(component, name);
            MakeUnasked(component, change);
        }

        /// <summary>Unity would not save a change to a prefab's instance unless it is told of it.</summary>
        public static void MakeUnasked(Component component, Action change)
        {
            change();
            EditorUtility.SetDirty(component);
            if (PrefabUtility.IsPartOfPrefabInstance(component)) { PrefabUtility.RecordPrefabInstancePropertyModifications(component); }
        }
    }
}
