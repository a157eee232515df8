// What the editor's pickers need of the components.
using System;
using UnityEngine;

namespace Plotc.Unity
{
    /// <summary>A component whose StoryLink fields lead into this story.</summary>
    public interface IUsesStory
    {
        StoryAsset Story { get; }
    }

    /// <summary>Gives a string field a list of the story's graphs, nodes and titles. Its component must be an IUsesStory.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class StoryLinkAttribute : PropertyAttribute { }

    /// <summary>Gives a string field of a StateDrivenObject a list of its layer's states and machines.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    internal sealed class StatePathAttribute : PropertyAttribute { }
}
