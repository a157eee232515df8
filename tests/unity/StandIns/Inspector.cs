// The editor's windows. Each control is noted as a line of text, and a test says what the user does with one of them.
using System;
using System.Collections.Generic;
using StandIns;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIns
{
    public static class Window
    {
        static readonly List<string> Lines = new List<string>();
        static int used;
        static object typed;

        /// <summary>The items of the last menu that was opened, with a `*` after those that are ticked.</summary>
        public static Dictionary<string, Action> Menu { get; internal set; }
        /// <summary>What Undo, SetDirty and the prefab system have been told.</summary>
        public static List<string> Recorded { get; } = new List<string>();
        public static List<Object> Prefabs { get; } = new List<Object>();

        /// <summary>Gives the lines. The control at position `use` gives back `value`.</summary>
        public static string Draw(Action draw, int use = -1, object value = null)
        {
            Lines.Clear();
            used = use;
            typed = value;
            draw();
            return string.Join("\n", Lines);
        }

        internal static T Control<T>(string line, T value)
        {
            Lines.Add(line.Trim());
            return Lines.Count - 1 == used ? (T)typed : value;
        }
    }
}

namespace UnityEngine
{
    public enum FocusType { Keyboard }
    public sealed class GUILayoutOption { }
    public static class GUILayout { public static GUILayoutOption Width(float width) => new GUILayoutOption(); }

    public class GUIContent
    {
        public static readonly GUIContent none = new GUIContent("");
        public GUIContent(string text) { this.text = text; }
        public string text { get; }
    }
}

namespace UnityEditor
{
    public enum MessageType { Info, Error }
    public enum SettingsScope { User }

    [AttributeUsage(AttributeTargets.Class)] public sealed class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class CustomPropertyDrawer : Attribute { public CustomPropertyDrawer(Type type) { } }
    [AttributeUsage(AttributeTargets.Method)] public sealed class InitializeOnLoadMethodAttribute : Attribute { }
    [AttributeUsage(AttributeTargets.Method)] public sealed class SettingsProviderAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
        public MenuItem(string itemName, bool isValidateFunction) { }
    }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }
        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public abstract class PropertyDrawer { public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { } }

    /// <summary>A change reaches the object only when it is applied. Only its own string fields can be found.</summary>
    public class SerializedObject
    {
        public SerializedObject(Object obj) { targetObject = obj; }
        public Object targetObject { get; }
        internal Dictionary<string, string> Pending { get; } = new Dictionary<string, string>();

        public SerializedProperty FindProperty(string propertyPath) => new SerializedProperty { serializedObject = this, propertyPath = propertyPath };
        public void Update() => Pending.Clear();

        public bool ApplyModifiedProperties()
        {
            foreach (KeyValuePair<string, string> pair in Pending) { targetObject.GetType().GetField(pair.Key).SetValue(targetObject, pair.Value); }
            return Pending.Count > 0;
        }
    }

    public class SerializedProperty
    {
        public SerializedObject serializedObject { get; internal set; }
        public string propertyPath { get; internal set; }

        public string stringValue
        {
            get => serializedObject.Pending.TryGetValue(propertyPath, out string pending) ? pending
                : (string)serializedObject.targetObject.GetType().GetField(propertyPath).GetValue(serializedObject.targetObject);
            set => serializedObject.Pending[propertyPath] = value;
        }
    }

    public static class EditorGUI
    {
        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) => label;
        public static void EndProperty() { }
        public static string TextField(Rect position, GUIContent label, string text) => EditorGUILayout.TextField(label.text, text);
        public static bool DropdownButton(Rect position, GUIContent content, FocusType focusType) => Window.Control("v", false);
    }

    public static class EditorGUILayout
    {
        public static Rect BeginHorizontal(params GUILayoutOption[] options) => default(Rect);
        public static void EndHorizontal() { }
        public static void LabelField(string label, string label2, params GUILayoutOption[] options) => Window.Control($"{label} {label2}", 0);
        public static void HelpBox(string message, MessageType type) => Window.Control($"{type}: {message}", 0);
        public static bool ToggleLeft(string label, bool value, params GUILayoutOption[] options) => Window.Control((value ? "[x] " : "[ ] ") + label, value);
        public static bool Toggle(string label, bool value, params GUILayoutOption[] options) => Field(label, value);
        public static int IntField(string label, int value, params GUILayoutOption[] options) => Field(label, value);
        public static float FloatField(string label, float value, params GUILayoutOption[] options) => Field(label, value);
        public static string TextField(string label, string text, params GUILayoutOption[] options) => Field(label, text);
        public static string DelayedTextField(string label, string text, params GUILayoutOption[] options) => Field(label, text);
        public static bool DropdownButton(GUIContent content, FocusType focusType, params GUILayoutOption[] options) => Window.Control("v", false);

        static T Field<T>(string label, T value) => Window.Control(FormattableString.Invariant($"{label} = {value}"), value);
    }

    public sealed class GenericMenu
    {
        public delegate void MenuFunction();

        readonly Dictionary<string, Action> items = new Dictionary<string, Action>();

        public void AddItem(GUIContent content, bool on, MenuFunction func) => items.Add(content.text + (on ? "*" : ""), () => func());
        public void ShowAsContext() => Window.Menu = items;
    }

    public class SettingsProvider
    {
        public SettingsProvider(string path, SettingsScope scopes, IEnumerable<string> keywords = null) { }
        public Action<string> guiHandler { get; set; }
    }

    public static class EditorPrefs
    {
        static readonly Dictionary<string, string> Kept = new Dictionary<string, string>();
        public static string GetString(string key, string defaultValue) => Kept.TryGetValue(key, out string value) ? value : defaultValue;
        public static void SetString(string key, string value) => Kept[key] = value;
    }

    public static class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction update { get; set; }
        public static bool isPlaying { get; set; } = true;
    }

    public static class Selection
    {
        public static Object activeObject { get; set; }
        public static GameObject activeGameObject => activeObject as GameObject;
        public static Action selectionChanged { get; set; }
    }

    public static class Undo { public static void RecordObject(Object objectToUndo, string name) => Window.Recorded.Add("undo"); }

    public static class EditorUtility
    {
        public static void SetDirty(Object target) => Window.Recorded.Add("dirty");
        public static bool IsPersistent(Object target) => Window.Prefabs.Contains(target);
    }

    public static class PrefabUtility
    {
        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) => Object.Alive.Contains(componentOrGameObject);
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) => Window.Recorded.Add("instance");
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager { public static bool IsPreviewSceneObject(Object obj) => false; }
}
