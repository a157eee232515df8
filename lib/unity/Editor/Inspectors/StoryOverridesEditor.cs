using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    [CustomEditor(typeof(StoryOverrides))]
    public sealed class StoryOverridesEditor : UnityEditor.Editor
    {
        StoryOverrides Component => (StoryOverrides)target;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            EditorGUILayout.LabelField("Key", string.IsNullOrEmpty(Component.key) ? "Each instance in a scene gets its own." : Component.key);
            StoryAsset story = Component.Story;
            if (story == null || !story.IsCompiled)
            {
                EditorGUILayout.HelpBox("Give it a story that compiles, to see what can be overridden.", MessageType.Info);
                return;
            }
            var form = new OverrideForm(story.Bundle, Component.graph, Component._overrides);
            foreach (OverrideForm.Row row in form.Rows) { Draw(story.Bundle, form, row); }
            if (form.Problem != null) { EditorGUILayout.HelpBox(form.Problem, MessageType.Error); }
        }

        void Change(Action change) => Changes.Make(Component, "Change Override", change);

        void Draw(Bundle bundle, OverrideForm form, OverrideForm.Row row)
        {
            bool isSet = row.Override != null;
            if (EditorGUILayout.ToggleLeft(row.Hint.Length > 0 ? $"{row.Label}  ({row.Hint})" : row.Label, isSet) != isSet)
            {
                if (isSet) { Change(() => Component._overrides.Remove(row.Override)); }
                else { Change(() => Component._overrides.Add(SceneOverride.For(bundle, row.Target))); }
            }
            if (row.IsEditable)
            {
                EditorGUILayout.BeginHorizontal();
                DrawValue(bundle, row.Target.Type, row.Override);
                if (form.ChoicesFor(row).Any() && EditorGUILayout.DropdownButton(GUIContent.none, FocusType.Keyboard, GUILayout.Width(Picker.Width)))
                {
                    Picker.Show(form.ChoicesFor(row), choice => form.IsPicked(row, choice), choice => Change(() => form.Pick(row, choice)));
                }
                EditorGUILayout.EndHorizontal();
            }
            if (row.Problem != null) { EditorGUILayout.HelpBox(row.Problem, MessageType.Error); }
        }

        void DrawValue(Bundle bundle, StoryType type, SceneOverride given)
        {
            // A label of one space lines the field up with the others.
            switch (given.ParamType)
            {
                case OverrideKind.Int: Keep(given.IntValue, EditorGUILayout.IntField(" ", given.IntValue), value => given.IntValue = value); break;
                case OverrideKind.Float: Keep(given.FloatValue, EditorGUILayout.FloatField(" ", given.FloatValue), value => given.FloatValue = value); break;
                case OverrideKind.Bool: Keep(given.BoolValue, EditorGUILayout.Toggle(" ", given.BoolValue), value => given.BoolValue = value); break;
                case OverrideKind.Enum: EditorGUILayout.LabelField(" ", given.CaseIn(bundle, type) ?? ""); break;
                default: Keep(given.StringValue, EditorGUILayout.TextField(" ", given.StringValue), value => given.StringValue = value); break;
            }
        }

        void Keep<T>(T before, T typed, Action<T> set)
        {
            if (!Equals(before, typed)) { Change(() => set(typed)); }
        }
    }
}
