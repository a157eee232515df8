// The values of a node's parameters. All of this throws FaultException.
using System;

namespace Plotc
{
    internal static class Arguments
    {
        public static readonly Value[] None = Array.Empty<Value>();

        public static Value DefaultOf(State state, Link link, OwnParameter parameter)
        {
            if (parameter.Default == -1) { throw new FaultException($"`{state.Bundle.Spell(link)}` needs a value for `{parameter.Name}`"); }
            return Evaluation.One(state, Host.None, parameter.Default, link.Instance);
        }

        /// <summary>What is given, as the parameters of the link's node hold it, and then the node's remaining defaults.</summary>
        public static Value[] Bind(State state, Link link, Value[] given)
        {
            Bundle bundle = state.Bundle;
            int count = link.IsPlace ? bundle.Nodes[link.Node].ParameterCount : 0;
            if (given.Length > count) { throw new FaultException($"`{bundle.Spell(link)}` is given more arguments than it has parameters"); }
            if (count == 0) { return None; }
            return bundle.ParametersOf(bundle.Nodes[link.Node]).ConvertAll(parameter => Values.Fit(
                bundle, parameter.Position < given.Length ? given[parameter.Position] : DefaultOf(state, link, parameter), parameter.Type, parameter.Name)).ToArray();
        }

        /// <summary>A game's arguments, with names looked up. The defaults are left for later, since a link among them depends on the key.</summary>
        public static Value[] FromGame(State state, Link link, Value[] given)
        {
            Node node = state.Bundle.Nodes[link.Node];
            Value[] read = Array.ConvertAll(given, value => value.In(-1));
            foreach (OwnParameter parameter in state.Bundle.ParametersOf(node).FindAll(each => each.Position < given.Length))
            {
                read[parameter.Position] = Overrides.FitGiven(state.Bundle, node.Graph, parameter.Type, parameter.Name, read[parameter.Position]);
            }
            Bind(state, link, read);
            return read;
        }
    }
}
