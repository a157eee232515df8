// Command handlers, with C# types that are checked against the story's declaration when they are added. A Yarn command
// that has none is checked when it comes.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    public sealed partial class Director
    {
        readonly Dictionary<Signature, Action<Command>> handlers = new Dictionary<Signature, Action<Command>>();
        /// <summary>For Yarn's commands that come as words, which even a declared one may.</summary>
        readonly Dictionary<string, Action<Command>> wordHandlers = new Dictionary<string, Action<Command>>();

        /// <summary>Gives the object of a type that a Yarn command's word names, or null. It is asked for types that are not plain values.</summary>
        public Func<string, Type, object> FindObject { get; set; }

        /// <summary>Handles a command with any number of parameters. A handler for a built-in one replaces the stage's.</summary>
        public void OnUntyped(string command, Action<Command> handler)
        {
            Signature signature = FindCommand(command);
            if (signature != null) { handlers[signature] = handler; }
            wordHandlers[command] = handler;
        }

        public void On(string command, Action handler) =>
            Bind(command, handler, a => handler());

        public void On<T1>(string command, Action<T1> handler) =>
            Bind(command, handler, a => handler((T1)a[0]), typeof(T1));

        public void On<T1, T2>(string command, Action<T1, T2> handler) =>
            Bind(command, handler, a => handler((T1)a[0], (T2)a[1]), typeof(T1), typeof(T2));

        public void On<T1, T2, T3>(string command, Action<T1, T2, T3> handler) =>
            Bind(command, handler, a => handler((T1)a[0], (T2)a[1], (T3)a[2]), typeof(T1), typeof(T2), typeof(T3));

        public void On<T1, T2, T3, T4>(string command, Action<T1, T2, T3, T4> handler) =>
            Bind(command, handler, a => handler((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3]), typeof(T1), typeof(T2), typeof(T3), typeof(T4));

        public void On<T1, T2, T3, T4, T5>(string command, Action<T1, T2, T3, T4, T5> handler) =>
            Bind(command, handler, a => handler((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3], (T5)a[4]), typeof(T1), typeof(T2), typeof(T3), typeof(T4), typeof(T5));

        public void On<T1, T2, T3, T4, T5, T6>(string command, Action<T1, T2, T3, T4, T5, T6> handler) =>
            Bind(command, handler, a => handler((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3], (T5)a[4], (T6)a[5]), typeof(T1), typeof(T2), typeof(T3), typeof(T4), typeof(T5), typeof(T6));

        /// <summary>Null for one that a Yarn story does not declare.</summary>
        Signature FindCommand(string name)
        {
            List<Signature> named = Player.Bundle.Commands.FindAll(row => row.Name == name);
            if (string.IsNullOrEmpty(name) || (named.Count == 0 && !Player.Bundle.StoryDialect.ListsOnlyWhatIsUsed)) { throw Bundle.Unknown("command", name); }
            return named.Find(row => !row.BuiltIn) ?? named.FirstOrDefault();
        }

        void Bind(string name, Delegate handler, Action<object[]> call, params Type[] types)
        {
            Signature signature = FindCommand(name);
            if (signature != null) { Conversion.Require(Player.Bundle, types, signature); }
            OnUntyped(name, command => Invoke(command, handler, call, types));
        }

        void Invoke(Command command, Delegate handler, Action<object[]> call, params Type[] types)
        {
            object[] arguments;
            try
            {
                arguments = command.Text != null
                    ? CommandWords.Read(command, handler, types, FindObject)
                    : Conversion.To(Player.Bundle, command.Arguments, types, FindObject);
            }
            catch (FaultException fault)
            {
                Problem?.Invoke($"the command `{command.Text ?? command.Name}` is skipped: {fault.Message}");
                return;
            }
            call(arguments);
        }

        void Perform(Command command)
        {
            Action<Command> handler;
            if (command.Text != null ? wordHandlers.TryGetValue(command.Name, out handler) : handlers.TryGetValue(command.Signature, out handler))
            {
                handler(command);
            }
            else if (command.Name == "wait" && Player.Bundle.StoryDialect.HasWaitCommand && (command.Text != null || command.Arguments.Count == 1))
            {
                Invoke(command, (Action<float>)Stage.Wait, a => Stage.Wait((float)a[0]), typeof(float));
            }
            else if (!Stage.Perform(command)) { Problem?.Invoke($"the game has no handler for the command `{command.Name}`"); }
        }
    }
}
