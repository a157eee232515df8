using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>Text that is not a save, or is one in a newer format.</summary>
    public sealed class SaveException : Exception
    {
        public SaveException(string message) : base(message) { }
    }

    public enum LossKind { Variable, Instance, Override, Visits, Once, Seen, Place }

    /// <summary>Something in a save that the bundle has no room for.</summary>
    public sealed class Loss
    {
        public LossKind What { get; internal set; }
        /// <summary>As the save has it.</summary>
        public string Name { get; internal set; }
        public string Message { get; internal set; }
    }

    public sealed class Loaded
    {
        public IReadOnlyList<Loss> Losses { get; internal set; }
        /// <summary>If the place was lost, no run is under way. This is then the top of the run's outermost node, if that is left.</summary>
        public Link? Restart { get; internal set; }
    }
}
