// The few engine types that the package uses, written from Unity's scripting reference. They prove that the thin layer
// compiles and is wired up, and nothing about Unity itself.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object
    {
        public static readonly List<Object> Alive = new List<Object>();
        public string name = "";

        public static T Instantiate<T>(T original) where T : Object
        {
            var copy = (T)Activator.CreateInstance(original.GetType());
            Alive.Add(copy);
            return copy;
        }

        public static void Destroy(Object target) => Alive.Remove(((GameObject)target).transform);
    }

    public class GameObject : Object
    {
        public static readonly List<GameObject> Scene = new List<GameObject>();
        public Transform transform;

        public static GameObject Find(string name) => Scene.Find(each => each.name == name);
        public Component GetComponentInChildren(Type type) => type.IsInstanceOfType(transform) ? transform : null;
    }

    public class Component : Object
    {
        public GameObject gameObject => new GameObject { transform = this as Transform };
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 eulerAngles { get; set; }
    }

    public class Animator : Component
    {
        public AnimatorStateInfo State;
        public int layerCount => 1;
        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => State;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class MonoBehaviour : Component { }
    public struct AnimatorStateInfo { public int fullPathHash; }
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; } }
    public static class Time { public static float deltaTime => 0.25f; }

    public static class Debug
    {
        public static readonly List<object> Errors = new List<object>();
        public static void LogError(object message, Object context) => Errors.Add(message);
    }

    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action listeners;
        public void AddListener(Action call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        Action<T> listeners;
        public void AddListener(Action<T> call) => listeners += call;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }

    public abstract class ScriptedImporter : UnityEngine.Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        public string assetPath, Error;
        public UnityEngine.Object mainObject;
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;
        public void LogImportError(string msg) => Error = msg;
    }
}
