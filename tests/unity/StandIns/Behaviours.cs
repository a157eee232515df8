// Scripts, and the frame loop that calls them.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Threading;
using StandIns;
using UnityEngine;

namespace UnityEngine
{
    public class Behaviour : Component
    {
        bool isEnabled = true;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                Loop.Settle();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        /// <summary>It runs up to its first `yield` at once.</summary>
        public Coroutine StartCoroutine(IEnumerator routine)
        {
            var started = new Coroutine { Owner = this, Steps = routine };
            if (!gameObject.activeInHierarchy) { Debug.LogError("Coroutine couldn't be started because the game object is inactive", this); }
            else if (started.Step()) { Loop.Coroutines.Add(started); }
            return started;
        }
    }

    public sealed class Coroutine
    {
        internal MonoBehaviour Owner { get; set; }
        internal IEnumerator Steps { get; set; }
        internal float ResumesAt { get; private set; }

        internal bool Step()
        {
            bool goesOn = Steps.MoveNext();
            ResumesAt = Loop.Now + Math.Max(goesOn && Steps.Current is WaitForSeconds wait ? wait.Seconds : 0, Time.deltaTime);
            return goesOn;
        }
    }

    public sealed class WaitForSeconds
    {
        public WaitForSeconds(float seconds) { Seconds = seconds; }
        internal float Seconds { get; }
    }

    /// <summary>As an enumerator it goes on until it is complete, and then throws what its method threw.</summary>
    public class Awaitable : IEnumerator
    {
        public bool IsCompleted { get; set; }
        public Exception Thrown { get; set; }
        object IEnumerator.Current => null;
        bool IEnumerator.MoveNext() => !IsCompleted || (Thrown != null ? throw Thrown : false);
        void IEnumerator.Reset() { }
    }

    public static class Time
    {
        public static float deltaTime => 0.25f;
        public static float unscaledDeltaTime => 0.25f;
    }
}

namespace StandIns
{
    public static class Loop
    {
        sealed class Script
        {
            public MonoBehaviour Behaviour;
            public bool IsAwake, IsOn, IsStarted;
            public Action Update, LateUpdate;
        }

        /// <summary>Unity resumes what an `await` has left on the main thread, once in each frame.</summary>
        sealed class MainThread : SynchronizationContext
        {
            public readonly System.Collections.Concurrent.ConcurrentQueue<Action> Waiting = new System.Collections.Concurrent.ConcurrentQueue<Action>();
            public override void Post(SendOrPostCallback d, object state) => Waiting.Enqueue(() => d(state));
        }

        static readonly List<Script> Scripts = new List<Script>();
        static readonly MainThread Context = new MainThread();

        internal static List<Coroutine> Coroutines { get; } = new List<Coroutine>();
        internal static float Now { get; private set; }

        public static void Begin() => SynchronizationContext.SetSynchronizationContext(Context);

        /// <summary>Unity finds its messages by name, whether they are public or not.</summary>
        public static void Send(object target, string message) => Find(target, message)?.Invoke();

        public static void Frame()
        {
            Now += Time.deltaTime;
            for (int i = 0; i < Scripts.Count; i++)
            {
                if (!Scripts[i].IsOn || Scripts[i].IsStarted) { continue; }
                Scripts[i].IsStarted = true;
                Send(Scripts[i].Behaviour, "Start");
            }
            for (int i = 0; i < Scripts.Count; i++)
            {
                if (Scripts[i].IsOn) { Scripts[i].Update?.Invoke(); }
            }
            for (int i = 0; i < Coroutines.Count; i++)
            {
                if (Coroutines[i].ResumesAt <= Now && !Coroutines[i].Step()) { Coroutines.RemoveAt(i--); }
            }
            while (Context.Waiting.TryDequeue(out Action resume)) { resume(); }
            for (int i = 0; i < Scripts.Count; i++)
            {
                if (Scripts[i].IsOn && Scripts[i].IsStarted) { Scripts[i].LateUpdate?.Invoke(); }
            }
        }

        internal static void Add(MonoBehaviour behaviour)
        {
            Scripts.Add(new Script { Behaviour = behaviour, Update = Find(behaviour, "Update"), LateUpdate = Find(behaviour, "LateUpdate") });
            Settle();
        }

        /// <summary>An inactive object loses its coroutines, and a disabled script keeps them. Outside play no script is called.</summary>
        internal static void Settle()
        {
            Coroutines.RemoveAll(each => !each.Owner.gameObject.activeInHierarchy);
            for (int i = 0; i < Scripts.Count && UnityEditor.EditorApplication.isPlaying; i++)
            {
                Script script = Scripts[i];
                bool isActive = script.Behaviour.gameObject.activeInHierarchy, wakes = isActive && !script.IsAwake;
                script.IsAwake |= wakes;
                if (wakes) { Send(script.Behaviour, "Awake"); }
                if (script.IsOn != (isActive && script.Behaviour.enabled)) { Send(script.Behaviour, (script.IsOn = !script.IsOn) ? "OnEnable" : "OnDisable"); }
            }
        }

        static Action Find(object target, string message)
        {
            MethodInfo method = target.GetType().GetMethod(message, BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance);
            return method != null ? (Action)Delegate.CreateDelegate(typeof(Action), target, method) : null;
        }
    }
}
