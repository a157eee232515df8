// The files of this folder stand in for the engine's types that the package uses. They behave as Unity's scripting
// reference says, and prove that the thin layer compiles and is wired up. They prove nothing about Unity itself.
// What only the tests use starts with a capital where Unity would have a small letter, or is in the namespace StandIns.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIns;

namespace UnityEngine
{
    public class Object
    {
        /// <summary>What Instantiate has made, and Destroy has not destroyed.</summary>
        public static List<Object> Alive { get; } = new List<Object>();

        public virtual string name { get; set; } = "";
        /// <summary>An asset that is imported again keeps this, and so equals what it was.</summary>
        public object Identity { get; set; } = new object();
        public bool IsDestroyed { get; internal set; }

        /// <summary>A destroyed object equals null.</summary>
        public static bool operator ==(Object x, Object y) => IdentityOf(x) == IdentityOf(y);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object obj) => this == obj as Object;
        public override int GetHashCode() => Identity.GetHashCode();
        static object IdentityOf(Object one) => (object)one == null || one.IsDestroyed ? null : one.Identity;

        public static T Instantiate<T>(T original) where T : Object => Instantiate(original, null);

        public static T Instantiate<T>(T original, Transform parent) where T : Object
        {
            var copies = new Dictionary<object, object>();
            GameObject root = CopyTree(((Component)(Object)original).gameObject, parent, copies);
            foreach (KeyValuePair<object, object> pair in copies.Where(pair => pair.Key is MonoBehaviour)) { CopyFields(pair.Key, pair.Value, copies); }
            root.SetActive(((Component)(Object)original).gameObject.activeSelf);
            root.GetComponents<MonoBehaviour>().ToList().ForEach(each => Loop.Send(each, "OnValidate"));
            Alive.Add((T)copies[original]);
            return (T)copies[original];
        }

        public static void Destroy(Object obj)
        {
            var owner = (GameObject)obj;
            owner.SetActive(false);
            foreach (Component part in owner.GetComponents<Component>())
            {
                Loop.Send(part, "OnDestroy");
                Alive.Remove(part);
                part.IsDestroyed = true;
            }
            owner.IsDestroyed = true;
        }

        static GameObject CopyTree(GameObject original, Transform parent, Dictionary<object, object> copies)
        {
            var copy = new GameObject(original.name + "(Clone)");
            copy.SetActive(false);
            copy.transform.SetParent(parent, false);
            foreach (Component part in original.GetComponents<Component>()) { copies[part] = part is Transform ? copy.transform : copy.AddComponent(part.GetType()); }
            foreach (Transform child in original.transform.Children) { CopyTree(child.gameObject, copy.transform, copies).SetActive(child.gameObject.activeSelf); }
            return copy;
        }

        /// <summary>Only what Unity serialises is copied, and listeners that code has added are not.</summary>
        static object CopyFields(object from, object to, Dictionary<object, object> copies)
        {
            foreach (FieldInfo field in from.GetType().GetFields(BindingFlags.Public | BindingFlags.Instance)) { field.SetValue(to, CopyValue(field.GetValue(from), copies)); }
            return to;
        }

        static object CopyValue(object value, Dictionary<object, object> copies)
        {
            if (value == null || value is string || value is ValueType) { return value; }
            if (value is Object) { return copies.TryGetValue(value, out object twin) ? twin : value; }
            object copy = Activator.CreateInstance(value.GetType());
            foreach (object item in value as IList ?? Array.Empty<object>()) { ((IList)copy).Add(CopyValue(item, copies)); }
            return CopyFields(value, copy, copies);
        }
    }

    public sealed class GameObject : Object
    {
        static readonly List<GameObject> Scene = new List<GameObject>();
        readonly List<Component> parts = new List<Component>();

        public GameObject(string name) : this(name, Array.Empty<Type>()) { }

        public GameObject(string name, params Type[] components) : this(components.Contains(typeof(RectTransform)) ? new RectTransform() : new Transform())
        {
            this.name = name;
            foreach (Type type in components.Where(type => type != typeof(RectTransform))) { AddComponent(type); }
        }

        internal GameObject(Transform own)
        {
            Attach(transform = own);
            Scene.Add(this);
        }

        public Transform transform { get; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public static GameObject Find(string name) => Scene.Find(each => each.name == name && each.activeInHierarchy);

        public void SetActive(bool value)
        {
            activeSelf = value;
            Loop.Settle();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var part = (Component)Activator.CreateInstance(componentType);
            Attach(part);
            if (part is MonoBehaviour behaviour) { Loop.Add(behaviour); }
            return part;
        }

        public T[] GetComponents<T>() => parts.OfType<T>().ToArray();
        public Component GetComponentInChildren(Type type) => Below(false).FirstOrDefault(type.IsInstanceOfType);

        /// <summary>The components of this object, and then of those under it.</summary>
        public IEnumerable<Component> Below(bool takesInactive) =>
            takesInactive || activeInHierarchy ? parts.Concat(transform.Children.SelectMany(child => child.gameObject.Below(takesInactive))) : Enumerable.Empty<Component>();

        internal T First<T>()
        {
            foreach (Component part in parts)
            {
                if (part is T) { return (T)(object)part; }
            }
            return default(T);
        }

        internal void Attach(Component part)
        {
            parts.Add(part);
            part.Owner = this;
        }
    }

    public class Component : Object
    {
        internal GameObject Owner { get; set; }

        /// <summary>One that a test has made with `new` gets an object of its own when it needs one.</summary>
        public GameObject gameObject
        {
            get
            {
                if ((object)Owner == null && this is Transform own) { return new GameObject(own); }
                if ((object)Owner == null) { new GameObject("").Attach(this); }
                return Owner;
            }
        }

        public override string name { get => gameObject.name; set => gameObject.name = value; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.First<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInChildren<T>(bool includeInactive) => gameObject.Below(includeInactive).OfType<T>().FirstOrDefault();
    }

    public class Transform : Component
    {
        public Transform parent { get; private set; }
        public List<Transform> Children { get; } = new List<Transform>();
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 eulerAngles { get => rotation.eulerAngles; set => rotation = Quaternion.Euler(value); }

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            this.parent = parent;
            parent?.Children.Add(this);
        }
    }

    public sealed class RectTransform : Transform
    {
        public Vector2 anchorMin { get; set; }
        public Vector2 anchorMax { get; set; }
        public Vector2 offsetMin { get; set; }
        public Vector2 offsetMax { get; set; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject
        {
            T made = Activator.CreateInstance<T>();
            Loop.Send(made, "OnEnable");
            return made;
        }
    }
}
