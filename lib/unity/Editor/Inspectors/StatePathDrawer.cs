using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    [CustomPropertyDrawer(typeof(StatePathAttribute))]
    public sealed class StatePathDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            var owner = (StateDrivenObject)property.serializedObject.targetObject;
            Picker.DrawField(position, property, label, () => (ControllerStates.Read(owner.animator, owner.layer) ?? owner.knownStates).Select(state => state.path));
        }
    }
}
