// Finds in a bundle what a save made with an earlier one names. A present name always wins over a `#was:`.
// Whatever is not found is -1.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    /// <summary>A menu has no id, and is known by its options.</summary>
    internal sealed class MenuName
    {
        /// <summary>Each an id or, for a link that has none, `-> graph.node` or `-> {param}`.</summary>
        public List<string> Options = new List<string>();
        /// <summary>Several menus of a node can offer the same links: which of them this is, and how many there are.</summary>
        public int Twin, Twins = 1;
    }

    internal sealed class Finder
    {
        const string TargetSign = "-> ";

        readonly Bundle bundle;
        // Each is built when it is first needed, so that saving costs nothing for a story's size.
        Dictionary<string, int> instances, nodes, movedNodes, variables, texts;
        Dictionary<string, List<int>> steps, formerSteps, forms, formerForms;

        public Finder(Bundle bundle)
        {
            this.bundle = bundle;
        }

        static string Scoped(int graph, string name) => graph + " " + name;

        static int Find<T>(ref Dictionary<string, int> index, List<T> rows, Func<T, int> graphOf, int graph, string name) where T : Named
        {
            if (index == null)
            {
                index = new Dictionary<string, int>();
                for (int id = 0; id < rows.Count; id++)
                {
                    index[Scoped(graphOf(rows[id]), rows[id].Name)] = id;
                    foreach (string former in rows[id].FormerNames)
                    {
                        string key = Scoped(graphOf(rows[id]), former);
                        if (!index.ContainsKey(key)) { index[key] = id; }
                    }
                }
            }
            int found;
            return index.TryGetValue(Scoped(graph, name), out found) ? found : -1;
        }

        public int Instance(string name) => Find(ref instances, bundle.Instances, row => -1, -1, name);
        public int Node(int graph, string name) => Find(ref nodes, bundle.Nodes, row => row.Graph, graph, name);
        /// <summary>The graph is -1 for a variable of the project.</summary>
        public int Variable(int graph, string name) => Find(ref variables, bundle.Variables, row => row.Graph, graph, name);

        int MovedNode(string fullName)
        {
            if (movedNodes == null)
            {
                movedNodes = new Dictionary<string, int>();
                for (int id = bundle.Nodes.Count - 1; id >= 0; id--)
                {
                    foreach (string former in bundle.Nodes[id].FormerNames) { movedNodes[former] = id; }
                }
            }
            int found;
            return movedNodes.TryGetValue(fullName, out found) ? found : -1;
        }

        /// <summary>
        /// The node that an instance, whose graph is given as it is now and by its saved name, knew by this name.
        /// Only a plain graph's node can be followed to another graph, by its `#was:graph.name`.
        /// </summary>
        public Link? Place(int instance, int graph, bool isPlainGraph, string graphName, string name)
        {
            int node = instance == -1 ? -1 : Node(graph, name);
            if (node == -1 && (node = MovedNode(graphName + "." + name)) == -1) { return null; }
            int home = bundle.Nodes[node].Graph;
            return home == graph ? new Link(instance, node) : isPlainGraph ? new Link(home, node) : (Link?)null;
        }

        public Link? Link(string fullName)
        {
            string[] parts = fullName.Split(new[] { '.' }, 2);
            if (parts.Length != 2) { return null; }
            int owner = Instance(parts[0]);
            return Place(owner, owner == -1 ? -1 : bundle.Instances[owner].Graph, true, parts[0], parts[1]);
        }

        public int Case(int type, string name)
        {
            List<EnumCase> cases = bundle.Enums[type].Cases;
            int index = cases.FindIndex(row => row.Name == name);
            return index >= 0 ? index : cases.FindIndex(row => row.FormerNames.Contains(name));
        }

        public int Text(string id)
        {
            if (texts == null)
            {
                texts = new Dictionary<string, int>();
                for (int i = bundle.Texts.Count - 1; i >= 0; i--) { texts[bundle.SpellId(bundle.Texts[i].Id)] = i; }
            }
            int found;
            return texts.TryGetValue(id, out found) ? found : -1;
        }

        static void Add(Dictionary<string, List<int>> index, string id, int row)
        {
            if (!index.TryGetValue(id, out List<int> listed)) { index[id] = listed = new List<int>(1); }
            listed.Add(row);
        }

        /// <summary>From what Variety.KeyOf gives. There are several if a line was split, and each part says `#was:`.</summary>
        public List<int> Forms(string key)
        {
            if (forms == null)
            {
                forms = new Dictionary<string, List<int>>();
                formerForms = new Dictionary<string, List<int>>();
                for (int id = 0; id < bundle.Forms.Count; id++)
                {
                    Form form = bundle.Forms[id];
                    Add(forms, Variety.KeyOf(bundle.SpellId(form.Id), form), id);
                    foreach (string former in form.FormerIds) { Add(formerForms, Variety.KeyOf(former, form), id); }
                }
            }
            List<int> found;
            return forms.TryGetValue(key, out found) || formerForms.TryGetValue(key, out found) ? found : new List<int>();
        }

        void IndexSteps()
        {
            steps = new Dictionary<string, List<int>>();
            formerSteps = new Dictionary<string, List<int>>();
            for (int id = 0; id < bundle.Steps.Count; id++)
            {
                Step step = bundle.Steps[id];
                if (step.HasId) { Add(steps, bundle.SpellId(step.Id), id); }
                if (step.Annotation == -1) { continue; }
                foreach (string former in bundle.Annotations[step.Annotation].FormerIds) { Add(formerSteps, former, id); }
            }
        }

        /// <summary>In script order. A guard may share the id of the statement under it, so the role tells which is meant.</summary>
        public List<int> Steps(string id, Predicate<Step> role)
        {
            if (steps == null) { IndexSteps(); }
            var found = new List<int>();
            List<int> all;
            if (steps.TryGetValue(id, out all)) { found = all.FindAll(step => role(bundle.Steps[step])); }
            if (found.Count == 0 && formerSteps.TryGetValue(id, out all)) { found = all.FindAll(step => role(bundle.Steps[step])); }
            return found;
        }

        static bool IsTarget(string option) => option.StartsWith(TargetSign, StringComparison.Ordinal);

        string TargetName(int option)
        {
            if (bundle.Steps[option].Action != Act.LinkOption) { return ""; }
            Instruction first = bundle.Code[bundle.Steps[option].Operands];
            if (first.Op == Op.Link) { return TargetSign + bundle.FullName(new Link(first.B, first.A)); }
            if (first.Op == Op.Argument) { return TargetSign + "{" + bundle.Parameters[first.A].Name + "}"; }
            return TargetSign + "{" + (first.Op == Op.Get ? bundle.Variables[first.A].Name : "") + "}";
        }

        /// <summary>What TargetName gives in this bundle for an option that had no id.</summary>
        string PresentTarget(int node, string option)
        {
            string target = option.Substring(TargetSign.Length);
            if (target.Length >= 2 && target[0] == '{' && target[target.Length - 1] == '}')
            {
                int param = Variable(bundle.Nodes[node].Graph, target.Substring(1, target.Length - 2));
                return param == -1 ? option : TargetSign + "{" + bundle.Variables[param].Name + "}";
            }
            Link? link = Link(target);
            return link == null ? option : TargetSign + bundle.FullName(link.Value);
        }

        IEnumerable<int> OptionsOf(int menu)
        {
            for (int at = bundle.Steps[menu].Next; at != -1; at = bundle.Steps[at].Other) { yield return at; }
        }

        /// <summary>The menus of the nodes that offer the most of what is wanted, given what each option counts as.</summary>
        List<int> BestMenus<T>(IEnumerable<int> within, HashSet<T> wanted, Func<int, T> keyOf)
        {
            var best = new List<int>();
            int most = 1;
            foreach (int node in within)
            {
                for (int menu = bundle.Nodes[node].FirstStep; menu < bundle.Nodes[node].StopStep; menu++)
                {
                    if (bundle.Steps[menu].Action != Act.Menu) { continue; }
                    int offered = OptionsOf(menu).Select(keyOf).Distinct().Count(wanted.Contains);
                    if (offered > most)
                    {
                        most = offered;
                        best.Clear();
                    }
                    if (offered == most) { best.Add(menu); }
                }
            }
            return best;
        }

        public MenuName NameMenu(int menu)
        {
            var name = new MenuName();
            foreach (int at in OptionsOf(menu)) { name.Options.Add(bundle.Steps[at].HasId ? bundle.SpellId(bundle.Steps[at].Id) : TargetName(at)); }
            var targets = new HashSet<string>(name.Options.Where(IsTarget));
            if (targets.Count > 0)
            {
                List<int> twins = BestMenus(new[] { bundle.NodeOf(menu) }, targets, TargetName);
                name.Twin = twins.IndexOf(menu);
                name.Twins = twins.Count;
            }
            return name;
        }

        /// <summary>The menu that has kept most of the options. The node where it was may be -1.</summary>
        public int Menu(int node, MenuName name)
        {
            var kept = new HashSet<int>();
            var targets = new HashSet<string>();
            foreach (string option in name.Options)
            {
                if (!IsTarget(option)) { kept.UnionWith(Steps(option, step => step.Action == Act.Option || step.Action == Act.LinkOption)); }
                else if (node != -1) { targets.Add(PresentTarget(node, option)); }
            }
            // Ids come first, since no other menu can share them.
            List<int> best = BestMenus(kept.Select(bundle.NodeOf).Distinct(), kept, at => at);
            if (best.Count > 0 || targets.Count == 0) { return best.Count == 1 ? best[0] : -1; }
            best = BestMenus(new[] { node }, targets, TargetName);
            return best.Count == name.Twins && name.Twin < best.Count ? best[name.Twin] : -1;
        }
    }
}
