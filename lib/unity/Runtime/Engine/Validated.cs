#if UNITY_EDITOR
using System.Collections.Concurrent;
using UnityEngine;

namespace Plotc.Unity
{
    /// <summary>
    /// Components that were loaded, copied or changed. Unity calls OnValidate while it is still loading, and perhaps on
    /// another thread, so they wait here until the editor's next update.
    /// </summary>
    internal static class Validated
    {
        public static readonly ConcurrentQueue<Component> Components = new ConcurrentQueue<Component>();
    }
}
#endif
