// Plain values, attributes and events, and the modules for animation and sound.
using System;
using System.Collections.Generic;
using System.Text;

namespace UnityEngine
{
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; } }
    public struct Color { public float r, g, b, a; public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; } }
    public struct Color32 { public byte a; }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { this.x = x; this.y = y; this.width = width; this.height = height; }
        public float x { get; }
        public float y { get; }
        public float width { get; }
        public float height { get; }
    }

    /// <summary>Its angles read back from 0 to 360, with a pitch that is never past straight up or down.</summary>
    public struct Quaternion
    {
        public Vector3 eulerAngles { get; private set; }

        public static Quaternion Euler(Vector3 euler)
        {
            bool isOver = Wrap(euler.x) > 90 && Wrap(euler.x) < 270;
            float half = isOver ? 180 : 0;
            return new Quaternion { eulerAngles = new Vector3(Wrap(isOver ? 180 - euler.x : euler.x), Wrap(euler.y + half), Wrap(euler.z + half)) };
        }

        public static bool operator ==(Quaternion lhs, Quaternion rhs) =>
            lhs.eulerAngles.x == rhs.eulerAngles.x && lhs.eulerAngles.y == rhs.eulerAngles.y && lhs.eulerAngles.z == rhs.eulerAngles.z;
        public static bool operator !=(Quaternion lhs, Quaternion rhs) => !(lhs == rhs);
        public override bool Equals(object obj) => obj is Quaternion other && this == other;
        public override int GetHashCode() => eulerAngles.GetHashCode();

        static float Wrap(float degrees) => degrees - 360 * (float)Math.Floor(degrees / 360);
    }

    public static class Debug
    {
        public static List<object> Errors { get; } = new List<object>();
        public static List<object> Warnings { get; } = new List<object>();
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogError(object message) => Errors.Add(message);
        public static void LogError(object message, Object context) => Errors.Add(message);
        public static void LogWarning(object message, Object context) => Warnings.Add(message);
    }

    public static class Resources
    {
        public static Dictionary<string, Object> ByPath { get; } = new Dictionary<string, Object>();
        public static T Load<T>(string path) where T : Object => ByPath.TryGetValue(path, out Object found) ? found as T : null;

        public static T GetBuiltinResource<T>(string path) where T : Object =>
            path == "LegacyRuntime.ttf" ? Activator.CreateInstance<T>() : throw new ArgumentException("Arial.ttf is no longer a valid built in font");
    }

    [AttributeUsage(AttributeTargets.Field)] public sealed class SerializeField : Attribute { }
    [AttributeUsage(AttributeTargets.Field)] public sealed class HideInInspector : Attribute { }
    [AttributeUsage(AttributeTargets.Field)] public abstract class PropertyAttribute : Attribute { }
    [AttributeUsage(AttributeTargets.Field)] public class TooltipAttribute : PropertyAttribute { public TooltipAttribute(string tooltip) { } }
    [AttributeUsage(AttributeTargets.Class)] public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    public struct AnimatorStateInfo { public int fullPathHash { get; set; } }
    public class RuntimeAnimatorController : Object { }
    public class AnimatorOverrideController : RuntimeAnimatorController { public RuntimeAnimatorController runtimeAnimatorController { get; set; } }

    public class Animator : Behaviour
    {
        /// <summary>The hash of each layer's state.</summary>
        public int[] States { get; set; } = { 0 };
        public RuntimeAnimatorController runtimeAnimatorController { get; set; }
        public int layerCount => States.Length;

        public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => new AnimatorStateInfo { fullPathHash = States[layerIndex] };

        /// <summary>CRC-32, as a signed number.</summary>
        public static int StringToHash(string name)
        {
            int crc = -1;
            foreach (byte each in Encoding.UTF8.GetBytes(name))
            {
                crc ^= each;
                for (int bit = 0; bit < 8; bit++) { crc = ((crc >> 1) & int.MaxValue) ^ ((crc & 1) != 0 ? unchecked((int)0xEDB88320) : 0); }
            }
            return ~crc;
        }
    }

    public sealed class AudioClip : Object { }

    public sealed class AudioSource : Behaviour
    {
        /// <summary>The names of the clips that have been started since Stop.</summary>
        public List<string> Sounding { get; } = new List<string>();
        public AudioClip clip { get; set; }
        public void Play() => Sounding.Add(clip.name);
        public void PlayOneShot(AudioClip clip) => Sounding.Add(clip.name);
        public void Stop() => Sounding.Clear();
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent
    {
        UnityAction listeners;
        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T0>
    {
        UnityAction<T0> listeners;
        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }

    public class UnityEvent<T0, T1>
    {
        UnityAction<T0, T1> listeners;
        public void AddListener(UnityAction<T0, T1> call) => listeners += call;
        public void Invoke(T0 arg0, T1 arg1) => listeners?.Invoke(arg0, arg1);
    }
}
