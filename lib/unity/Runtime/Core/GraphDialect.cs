namespace Plotc
{
    /// <summary>How a graph plays, where plotc's own language and Yarn differ. plotc/dialect.hpp explains each.</summary>
    internal sealed class GraphDialect
    {
        public bool JumpEndsPlays, PicksBySaliency, ShowsLockedMenus, HasMarkup, NamesNodesByTitle, ListsOnlyWhatIsUsed;
        /// <summary>`wait` pauses the story, unless the game has a command of that name.</summary>
        public bool HasWaitCommand;
        /// <summary>A handler may take a number as any numeric type, and text as an enum or an object.</summary>
        public bool ConvertsLoosely;

        public static readonly GraphDialect Own = new GraphDialect();

        static readonly GraphDialect yarn = new GraphDialect
        {
            JumpEndsPlays = true, PicksBySaliency = true, ShowsLockedMenus = true, HasMarkup = true,
            NamesNodesByTitle = true, ListsOnlyWhatIsUsed = true, HasWaitCommand = true, ConvertsLoosely = true,
        };

        /// <summary>The one graph that holds all of a project's Yarn has no name.</summary>
        public static GraphDialect For(string graphName) => graphName.Length == 0 ? yarn : Own;
    }
}
