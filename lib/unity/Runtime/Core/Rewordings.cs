// A line with no `#id:` has an id made from its words, so a save loses its place when the line is reworded. While a
// writer works on a running game, that is the usual change, and the old bundle is at hand to tell what became of it.
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal static class Rewordings
    {
        /// <summary>The new id for each that has given way to another, in a node whose steps are of the same kinds as before.</summary>
        public static Dictionary<string, string> Between(Bundle earlier, Bundle later)
        {
            var newIds = new Dictionary<string, string>();
            ILookup<string, Node> laterNodes = later.Nodes.ToLookup(node => NameOf(later, node));
            foreach (Node node in earlier.Nodes)
            {
                List<Step> before = StepsOf(earlier, node);
                List<Step> after = laterNodes[NameOf(earlier, node)].Select(twin => StepsOf(later, twin)).FirstOrDefault();
                if (after == null || !before.Select(step => step.Action).SequenceEqual(after.Select(step => step.Action))) { continue; }
                List<string> oldIds = before.ConvertAll(step => earlier.SpellId(step.Id)), ids = after.ConvertAll(step => later.SpellId(step.Id));
                HashSet<string> wasThere = new HashSet<string>(oldIds) { "" }, isThere = new HashSet<string>(ids) { "" };
                for (int i = 0; i < ids.Count; i++)
                {
                    if (!isThere.Contains(oldIds[i]) && !wasThere.Contains(ids[i])) { newIds[oldIds[i]] = ids[i]; }
                }
            }
            return newIds;
        }

        static string NameOf(Bundle bundle, Node node) => bundle.Instances[node.Graph].Name + "." + node.Name;

        static List<Step> StepsOf(Bundle bundle, Node node) => bundle.Steps.GetRange(node.FirstStep, node.StopStep - node.FirstStep);
    }
}
