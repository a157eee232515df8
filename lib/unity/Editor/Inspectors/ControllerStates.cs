using System;
using System.Collections.Generic;
using UnityEditor.Animations;
using UnityEngine;

namespace Plotc.Unity.Editor
{
    internal static class ControllerStates
    {
        /// <summary>The states and machines of a layer, parents first. Null if the animator has no such layer.</summary>
        public static List<KnownState> Read(Animator animator, int layer)
        {
            RuntimeAnimatorController used = animator != null ? animator.runtimeAnimatorController : null;
            var controller = (used is AnimatorOverrideController overriding ? overriding.runtimeAnimatorController : used) as AnimatorController;
            AnimatorControllerLayer[] layers = controller != null ? controller.layers : Array.Empty<AnimatorControllerLayer>();
            if (layer < 0 || layer >= layers.Length) { return null; }
            AnimatorStateMachine root = layers[layers[layer].syncedLayerIndex >= 0 ? layers[layer].syncedLayerIndex : layer].stateMachine;
            var states = new List<KnownState>();
            if (root != null) { AddMachine(states, root, root.name, 0); }
            return states;
        }

        static void AddMachine(List<KnownState> states, AnimatorStateMachine machine, string path, int parent)
        {
            int hash = Add(states, path, parent);
            foreach (ChildAnimatorState child in machine.states) { Add(states, path + "." + child.state.name, hash); }
            foreach (ChildAnimatorStateMachine child in machine.stateMachines) { AddMachine(states, child.stateMachine, path + "." + child.stateMachine.name, hash); }
        }

        static int Add(List<KnownState> states, string path, int parent)
        {
            int hash = Animator.StringToHash(path);
            states.Add(new KnownState { path = path, hash = hash, parent = parent });
            return hash;
        }
    }
}
