using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    /// <summary>A list of names to pick from, with a submenu for each part before a dot.</summary>
    internal static class Picker
    {
        public const float Width = 22;

        public static void Show(IEnumerable<string> choices, Func<string, bool> isPicked, Action<string> pick)
        {
            List<string> names = choices.Distinct().ToList();
            var parents = new HashSet<string>(names.Where(name => name.Contains(".")).Select(name => name.Substring(0, name.LastIndexOf('.'))));
            var menu = new GenericMenu();
            foreach (string name in names)
            {
                // An item cannot be a submenu too, so one that has others under it stands first in its own submenu.
                string path = parents.Contains(name) ? name + ".(" + name.Substring(name.LastIndexOf('.') + 1) + ")" : name;
                menu.AddItem(new GUIContent(path.Replace('/', '\u2215').Replace('.', '/')), isPicked(name), () => pick(name));
            }
            menu.ShowAsContext();
        }

        /// <summary>A field for a string, with a list beside it. The choices are asked for only when the list is opened.</summary>
        public static void DrawField(Rect position, SerializedProperty property, GUIContent label, Func<IEnumerable<string>> choices)
        {
            label = EditorGUI.BeginProperty(position, label, property);
            string typed = EditorGUI.TextField(new Rect(position.x, position.y, position.width - Width, position.height), label, property.stringValue);
            if (typed != property.stringValue) { property.stringValue = typed; }
            if (EditorGUI.DropdownButton(new Rect(position.x + position.width - Width, position.y, Width, position.height), GUIContent.none, FocusType.Keyboard))
            {
                // The menu answers later, when this property may have moved on to another field.
                SerializedObject owner = property.serializedObject;
                string path = property.propertyPath;
                Show(choices(), name => name == typed, name =>
                {
                    owner.Update();
                    owner.FindProperty(path).stringValue = name;
                    owner.ApplyModifiedProperties();
                });
            }
            EditorGUI.EndProperty();
        }
    }
}
