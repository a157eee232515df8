using System.Collections.Generic;

namespace Plotc
{
    /// <summary>What Player.Next gives: a Line, Menu, Command, Faulted or Ended.</summary>
    public abstract class StoryEvent
    {
        internal static readonly string[] NoTags = new string[0];

        internal StoryEvent() { }
    }

    /// <summary>A spoken line, narration or an option.</summary>
    public sealed class Line : StoryEvent
    {
        public string Id { get; internal set; }
        /// <summary>The name that scripts use. Null for narration.</summary>
        public string Speaker { get; internal set; }
        public string ShownName { get; internal set; } = "";
        public bool ByPlayer { get; internal set; }
        public string Direction { get; internal set; } = "";
        public string Text { get; internal set; }
        public IReadOnlyList<string> Tags { get; internal set; }
    }

    public sealed class Menu : StoryEvent
    {
        /// <summary>Never empty.</summary>
        public IReadOnlyList<Line> Options { get; internal set; }
        /// <summary>Those whose guard fails, for a game that greys them out.</summary>
        public IReadOnlyList<Line> Locked { get; internal set; }
    }

    public sealed class Command : StoryEvent
    {
        internal Signature Signature;

        public string Id { get; internal set; }
        public string Name => Signature.Name;
        /// <summary>Each of its parameter's type, with defaults and overrides applied.</summary>
        public IReadOnlyList<Value> Arguments { get; internal set; }
        public IReadOnlyList<string> Tags { get; internal set; }
    }

    /// <summary>The run is over because of something that a script cannot do, such as dividing by zero.</summary>
    public sealed class Faulted : StoryEvent
    {
        public string Message { get; internal set; }
        /// <summary>The node that it happened in.</summary>
        public string Place { get; internal set; }
    }

    public sealed class Ended : StoryEvent
    {
    }
}
