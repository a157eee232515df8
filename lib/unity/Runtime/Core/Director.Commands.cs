// Command handlers, with C# types that are checked against the story's declaration when they are added. A Yarn command
// that has none is checked when it comes.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Plotc
{
    public sealed partial class Director
    {
        readonly Dictionary<Signature, Action<Command>> handlers = new Dictionary<Signature, Action<Command>>();
        /// <summary>For Yarn's commands that come as words, which even a declared one may.</summary>
        readonly Dictionary<string, Action<Command>> wordHandlers = new Dictionary<string, Action<Command>>();
        readonly Registrations registrations = new Registrations();
        /// <summary>Null unless a handler is running.</summary>
        Command performing;

        /// <summary>Gives the object of a type that a Yarn command's word names, or null. It is asked for types that are not plain values.</summary>
        public Func<string, Type, object> FindObject { get; set; }

        /// <summary>Handles a command with any number of parameters. A handler for a built-in one replaces the stage's.</summary>
        public void OnUntyped(string command, Action<Command> handler) => Register(command, handler, handler, null);

        /// <summary>
        /// For `plotc bindings`. The handler gets the arguments in their declared types, even those of a Yarn command that
        /// comes as words. The story waits for any `async void` method that the handler starts.
        /// </summary>
        public void OnDeclared(string command, Action<IReadOnlyList<Value>> handler) => Register(command, null, given =>
        {
            IReadOnlyList<Value> arguments = Convert(given, () => CommandWords.AsDeclared(Player.Bundle, given, FindCommand(command)));
            if (arguments != null) { WaitForAsync(() => handler(arguments)); }
        }, null);

        /// <summary>The same for a Yarn command that nothing declares.</summary>
        public void OnWords(string command, Action<string[]> handler) =>
            Register(command, null, given => WaitForAsync(() => handler(given.Arguments.Select(word => Player.Bundle.Spell(word)).ToArray())), null);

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

        void Bind(string name, Delegate handler, Action<object[]> call, params Type[] types) =>
            Register(name, handler, command => Invoke(command, handler, call, types), types);

        /// <summary>`written` is the game's own delegate, and `types` are those of its parameters. Each may be null.</summary>
        void Register(string name, Delegate written, Action<Command> handler, Type[] types)
        {
            bool isAsyncVoid = written != null && written.Method.ReturnType == typeof(void) && written.Method.IsDefined(typeof(AsyncStateMachineAttribute), false);
            Action<Command> waited = isAsyncVoid ? command => WaitForAsync(() => handler(command)) : handler;
            registrations.Add(name, () =>
            {
                Signature signature = FindCommand(name);
                if (signature != null && types != null) { Conversion.Require(Player.Bundle, types, signature); }
                if (signature != null) { handlers[signature] = waited; }
                wordHandlers[name] = waited;
            });
        }

        /// <summary>Null if the arguments do not fit, which is then reported.</summary>
        T Convert<T>(Command command, Func<T> read) where T : class
        {
            try
            {
                return read();
            }
            catch (FaultException fault)
            {
                Report($"the command `{command.Text ?? command.Name}` is skipped: {fault.Message}");
                return null;
            }
        }

        void Invoke(Command command, Delegate handler, Action<object[]> call, params Type[] types)
        {
            object[] arguments = Convert(command, () => command.Text != null
                ? CommandWords.Read(command, handler, types, FindObject)
                : Conversion.To(Player.Bundle, command.Arguments, types, FindObject));
            if (arguments != null) { call(arguments); }
        }

        void Perform(Track track, Command command)
        {
            current = track;
            performing = command;
            try
            {
                Perform(command);
            }
            finally
            {
                current = conversation;
                performing = null;
            }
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
            else if (!Stage.Perform(command)) { Report($"the game has no handler for the command `{command.Name}`"); }
        }
    }
}
