using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    [CustomPropertyDrawer(typeof(StoryLinkAttribute))]
    public sealed class StoryLinkDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            StoryAsset story = (property.serializedObject.targetObject as IUsesStory)?.Story;
            Picker.DrawField(position, property, label, () => story != null && story.IsCompiled ? story.Bundle.ListLinks() : Enumerable.Empty<string>());
        }
    }
}
