using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    /// <summary>What Player.Next gives: a Line, Menu, Command, Faulted or Ended.</summary>
    public abstract class StoryEvent
    {
        internal static readonly string[] NoTags = Array.Empty<string>();

        internal StoryEvent() { }

        /// <summary>A copy with its strings in a locale; -1 is the source.</summary>
        internal virtual StoryEvent In(Bundle bundle, int locale) => this;
    }

    internal enum Dialect : byte { Own, Yarn, YarnWithSpeakerInText }

    internal sealed class LineWordings
    {
        public Wording ShownName, Direction, Text;

        public static LineWordings Of(Wording shownName, Wording direction, Wording text) =>
            (shownName ?? direction ?? text) == null ? null : new LineWordings { ShownName = shownName, Direction = direction, Text = text };
    }

    /// <summary>A spoken line, narration or an option.</summary>
    public sealed class Line : StoryEvent
    {
        public string Id => Spelling.Text;
        /// <summary>The name that scripts use. Null for narration.</summary>
        public string Speaker { get; internal set; }
        public string ShownName { get; internal set; } = "";
        public bool ByPlayer { get; internal set; }
        public string Direction { get; internal set; } = "";
        public string Text { get; internal set; }
        public IReadOnlyList<string> Tags { get; internal set; }
        /// <summary>The language that Text is in. Empty for a source whose language is not stated.</summary>
        public string Locale { get; internal set; }
        /// <summary>Yarn's markup, which is taken out of Text, in the order that it opens.</summary>
        public IReadOnlyList<Marker> Marks { get; internal set; } = Marker.None;
        /// <summary>Of an option, among the open and locked ones together.</summary>
        public int Position { get; internal set; }
        /// <summary>Of a locked option: its `[once]` is used up.</summary>
        public bool Spent { get; internal set; }

        internal Dialect Dialect;
        internal IdSpelling Spelling;
        /// <summary>Null in a story with no translations, whose lines are smaller for it.</summary>
        internal LineWordings Wordings;

        internal override StoryEvent In(Bundle bundle, int locale)
        {
            var line = (Line)MemberwiseClone();
            Words words = Wordings?.Text?.In(locale) ?? new Words { Text = Text };
            line.ShownName = Wordings?.ShownName?.In(locale).Text ?? ShownName;
            line.Direction = Wordings?.Direction?.In(locale).Text ?? Direction;
            line.Text = words.Text;
            line.Locale = bundle.LanguageOf(words.Language);
            return Wordings?.Text != null ? MarkupReader.Read(line) : line;
        }
    }

    public sealed class Menu : StoryEvent
    {
        /// <summary>Empty only in Yarn. Then there is nothing to choose, and the story goes on.</summary>
        public IReadOnlyList<Line> Options { get; internal set; }
        /// <summary>Those whose guard fails, for a game that greys them out.</summary>
        public IReadOnlyList<Line> Locked { get; internal set; }

        internal override StoryEvent In(Bundle bundle, int locale) => new Menu
        {
            Options = Options.Select(line => (Line)line.In(bundle, locale)).ToList(),
            Locked = Locked.Select(line => (Line)line.In(bundle, locale)).ToList(),
        };
    }

    public sealed class Command : StoryEvent
    {
        internal Signature Signature;
        internal IdSpelling Spelling;
        /// <summary>The arguments with their Wordings.</summary>
        internal Value[] Worded;

        public string Id => Spelling.Text;
        public string Name { get; internal set; }
        /// <summary>The whole of a Yarn command that nothing declares, whose Arguments are then its words. Otherwise null.</summary>
        public string Text { get; internal set; }
        /// <summary>Each of its parameter's type, with defaults and overrides applied.</summary>
        public IReadOnlyList<Value> Arguments { get; internal set; }
        public IReadOnlyList<string> Tags { get; internal set; }

        internal override StoryEvent In(Bundle bundle, int locale)
        {
            var command = (Command)MemberwiseClone();
            command.Arguments = Worded.Select(value => value.In(locale)).ToArray();
            return command;
        }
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
