// Command handlers, with C# types that are checked against the story's declaration when they are added.
using System;
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Director
    {
        readonly Dictionary<Signature, Action<Command>> handlers = new Dictionary<Signature, Action<Command>>();

        /// <summary>Handles a command with any number of parameters. A handler for a built-in one replaces the stage's.</summary>
        public void OnUntyped(string command, Action<Command> handler) => handlers[FindCommand(command)] = handler;

        public void On(string command, Action handler) =>
            Bind(command, c => handler());

        public void On<T1>(string command, Action<T1> handler) =>
            Bind(command, c => handler(Conversion.To<T1>(Player.Bundle, c.Arguments[0])), typeof(T1));

        public void On<T1, T2>(string command, Action<T1, T2> handler) =>
            Bind(command, c => handler(Conversion.To<T1>(Player.Bundle, c.Arguments[0]), Conversion.To<T2>(Player.Bundle, c.Arguments[1])), typeof(T1), typeof(T2));

        public void On<T1, T2, T3>(string command, Action<T1, T2, T3> handler) =>
            Bind(command, c => handler(Conversion.To<T1>(Player.Bundle, c.Arguments[0]), Conversion.To<T2>(Player.Bundle, c.Arguments[1]), Conversion.To<T3>(Player.Bundle, c.Arguments[2])), typeof(T1), typeof(T2), typeof(T3));

        public void On<T1, T2, T3, T4>(string command, Action<T1, T2, T3, T4> handler) =>
            Bind(command, c => handler(Conversion.To<T1>(Player.Bundle, c.Arguments[0]), Conversion.To<T2>(Player.Bundle, c.Arguments[1]), Conversion.To<T3>(Player.Bundle, c.Arguments[2]), Conversion.To<T4>(Player.Bundle, c.Arguments[3])), typeof(T1), typeof(T2), typeof(T3), typeof(T4));

        Signature FindCommand(string name)
        {
            List<Signature> named = Player.Bundle.Commands.FindAll(row => row.Name == name);
            if (named.Count == 0) { throw Bundle.Unknown("command", name); }
            return named.Find(row => !row.BuiltIn) ?? named[0];
        }

        void Bind(string command, Action<Command> handler, params Type[] parameters)
        {
            Conversion.Require(Player.Bundle, parameters, FindCommand(command));
            OnUntyped(command, handler);
        }
    }
}
