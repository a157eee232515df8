using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Plotc.Unity
{
    /// <summary>Raises events, or sets a value, as an Animator enters and leaves chosen states and machines. `plotc check` reads these fields by their names.</summary>
    [AddComponentMenu("plotc/State-Driven Object")]
    public sealed class StateDrivenObject : MonoBehaviour
    {
        [Serializable]
        public sealed class Row
        {
            [StatePath, Tooltip("A state, or a machine for all the states in it that have no row of their own.")]
            public string path = "";
            [HideInInspector]
            public int hash;
            [Tooltip("As a script would write it.")]
            public string value = "";
            public UnityEvent onEnter = new UnityEvent();
            public UnityEvent onExit = new UnityEvent();
        }

        public Animator animator;
        [Tooltip("Counted from 0.")]
        public int layer;
        public List<Row> states = new List<Row>();
        [Tooltip("The value in a state that no row covers.")]
        public string otherwise = "";
        public UnityEvent<string> onValue = new UnityEvent<string>();
        [Tooltip("A variable of the story that is set to the value, if any.")]
        public string variable = "";
        [Tooltip("If it is empty, the scene's one runner is used.")]
        public DialogueRunner runner;
        /// <summary>The layer's states and machines, parents first. The editor fills it in.</summary>
        [HideInInspector]
        public List<KnownState> knownStates = new List<KnownState>();

        readonly HashSet<string> refusedValues = new HashSet<string>();
        StateFollower follower;
        Row current;

        /// <summary>That of the row that applies, or `otherwise`. Null until the animator is in a state.</summary>
        public string Value { get; private set; }

        /// <summary>Call it after changing `states` or `knownStates` in play.</summary>
        public void Refresh()
        {
            foreach (Row row in states) { row.hash = string.IsNullOrEmpty(row.path) ? 0 : Animator.StringToHash(row.path); }
            follower = null;
        }

        void Update()
        {
            int hash = animator != null && layer >= 0 && layer < animator.layerCount ? animator.GetCurrentAnimatorStateInfo(layer).fullPathHash : 0;
            if (hash == 0) { return; }
            follower = follower ?? new StateFollower(states.ConvertAll(row => row.hash), knownStates);
            int index = follower.RowOf(hash);
            Row left = current;
            current = index >= 0 && index < states.Count ? states[index] : null;
            if (current != left) { left?.onExit.Invoke(); }
            SetValue((current != null ? current.value : otherwise) ?? "");
            if (current != left) { current?.onEnter.Invoke(); }
        }

        void SetValue(string value)
        {
            if (value == Value) { return; }
            Value = value;
            if (!string.IsNullOrEmpty(variable) && !refusedValues.Contains(value) && !TrySetVariable()) { refusedValues.Add(value); }
            onValue.Invoke(value);
        }

        bool TrySetVariable()
        {
            runner = DialogueRunner.Find(runner, null, this);
            if (runner == null) { return false; }
            try
            {
                runner.Player.Set(variable, ScriptValues.Read(runner.Player.TypeOf(variable), Value));
                return true;
            }
            catch (ArgumentException refusal)
            {
                Debug.LogError(ConsoleText.Plain($"the State-Driven Object `{name}` cannot set `{variable}` to `{Value}`: {refusal.Message}"), this);
                return false;
            }
        }

#if UNITY_EDITOR
        void OnValidate()
        {
            Refresh();
            Validated.Components.Enqueue(this);
        }
#endif
    }
}
