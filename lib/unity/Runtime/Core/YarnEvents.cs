// What Yarn does to a line, a command and a group on their way to the game.
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Plotc
{
    /// <summary>
    /// How a Yarn line group or node group picks among the members whose conditions hold. These are Yarn Spinner's own
    /// strategies: "best" is the most complex condition, and "least recently viewed" the one picked the fewest times.
    /// </summary>
    public enum Saliency { RandomBestLeastRecentlyViewed, BestLeastRecentlyViewed, Best, First, Random }

    internal static class YarnEvents
    {
        public static bool CountsPicks(Saliency saliency) => saliency <= Saliency.BestLeastRecentlyViewed;

        /// <summary>Fills a pattern as Yarn shows values, and has the arguments keep that for the translations.</summary>
        public static string Fill(Bundle bundle, string pattern, Value[] arguments)
        {
            for (int i = 0; i < arguments.Length; i++)
            {
                if (arguments[i].Kind == Kind.Bool || arguments[i].Kind == Kind.Float) { arguments[i] = arguments[i].ShownAs(YarnText.Of(bundle, arguments[i])); }
            }
            return Pattern.Fill(bundle, pattern, arguments, show: value => YarnText.Of(bundle, value));
        }

        /// <summary>Makes the one argument of a command with no name into its name and its words.</summary>
        public static void Split(Command command)
        {
            command.Text = command.Arguments[0].AsString;
            List<string> words = WordsOf(command.Text);
            command.Name = words.FirstOrDefault() ?? "";
            command.Arguments = command.Worded = words.Skip(1).Select(word => (Value)word).ToArray();
        }

        /// <summary>Spaces part the words, except in double quotes, where `\"` and `\\` are escapes.</summary>
        static List<string> WordsOf(string text)
        {
            var words = new List<string>();
            for (int at = 0; at < text.Length; at++)
            {
                if (text[at] == ' ' || text[at] == '\t') { continue; }
                var word = new StringBuilder();
                for (; at < text.Length && text[at] != ' ' && text[at] != '\t' && text[at] != '"'; at++) { word.Append(text[at]); }
                if (at < text.Length && text[at] == '"')
                {
                    for (at++; at < text.Length && text[at] != '"'; at++)
                    {
                        bool isEscape = text[at] == '\\' && at + 1 < text.Length && (text[at + 1] == '"' || text[at + 1] == '\\');
                        word.Append(text[isEscape ? ++at : at]);
                    }
                }
                words.Add(word.ToString());
            }
            return words;
        }

        /// <summary>Leaves those that the state's saliency likes best. One of them is then drawn.</summary>
        public static void KeepMostSalient(State state, int instance, List<Offer> open)
        {
            if (state.Saliency == Saliency.Random) { return; }
            if (CountsPicks(state.Saliency))
            {
                int fewest = open.Min(offer => state.PicksOf(instance, offer.Step));
                open.RemoveAll(offer => state.PicksOf(instance, offer.Step) != fewest);
            }
            if (state.Saliency != Saliency.First)
            {
                long highest = open.Max(offer => state.Bundle.Steps[offer.Step].Priority);
                open.RemoveAll(offer => state.Bundle.Steps[offer.Step].Priority != highest);
            }
            if (state.Saliency != Saliency.RandomBestLeastRecentlyViewed) { open.RemoveRange(1, open.Count - 1); }
        }
    }
}
