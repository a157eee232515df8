// On, for handlers that give back a coroutine, a Task or an Awaitable, which the story then waits for.
using System;
using System.Threading.Tasks;

namespace Plotc
{
    public sealed partial class Director
    {
        public void OnUntyped(string command, Func<Command, object> handler) => OnUntyped(command, (Command given) => { WaitForResult(handler(given)); });

        public void On(string command, Func<object> handler) =>
            Bind(command, handler, a => WaitForResult(handler()));

        public void On<T1>(string command, Func<T1, object> handler) =>
            Bind(command, handler, a => WaitForResult(handler((T1)a[0])), typeof(T1));

        public void On<T1, T2>(string command, Func<T1, T2, object> handler) =>
            Bind(command, handler, a => WaitForResult(handler((T1)a[0], (T2)a[1])), typeof(T1), typeof(T2));

        public void On<T1, T2, T3>(string command, Func<T1, T2, T3, object> handler) =>
            Bind(command, handler, a => WaitForResult(handler((T1)a[0], (T2)a[1], (T3)a[2])), typeof(T1), typeof(T2), typeof(T3));

        public void On<T1, T2, T3, T4>(string command, Func<T1, T2, T3, T4, object> handler) =>
            Bind(command, handler, a => WaitForResult(handler((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3])), typeof(T1), typeof(T2), typeof(T3), typeof(T4));

        public void On<T1, T2, T3, T4, T5>(string command, Func<T1, T2, T3, T4, T5, object> handler) =>
            Bind(command, handler, a => WaitForResult(handler((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3], (T5)a[4])), typeof(T1), typeof(T2), typeof(T3), typeof(T4), typeof(T5));

        public void On<T1, T2, T3, T4, T5, T6>(string command, Func<T1, T2, T3, T4, T5, T6, object> handler) =>
            Bind(command, handler, a => WaitForResult(handler((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3], (T5)a[4], (T6)a[5])), typeof(T1), typeof(T2), typeof(T3), typeof(T4), typeof(T5), typeof(T6));

        // With these, an `async` lambda is compiled to give a Task, and so what it throws can be reported.
        public void OnUntyped(string command, Func<Command, Task> handler) => OnUntyped(command, (Func<Command, object>)handler);
        public void On(string command, Func<Task> handler) => On(command, (Func<object>)handler);
        public void On<T1>(string command, Func<T1, Task> handler) => On(command, (Func<T1, object>)handler);
        public void On<T1, T2>(string command, Func<T1, T2, Task> handler) => On(command, (Func<T1, T2, object>)handler);
        public void On<T1, T2, T3>(string command, Func<T1, T2, T3, Task> handler) => On(command, (Func<T1, T2, T3, object>)handler);
        public void On<T1, T2, T3, T4>(string command, Func<T1, T2, T3, T4, Task> handler) => On(command, (Func<T1, T2, T3, T4, object>)handler);
        public void On<T1, T2, T3, T4, T5>(string command, Func<T1, T2, T3, T4, T5, Task> handler) => On(command, (Func<T1, T2, T3, T4, T5, object>)handler);
        public void On<T1, T2, T3, T4, T5, T6>(string command, Func<T1, T2, T3, T4, T5, T6, Task> handler) => On(command, (Func<T1, T2, T3, T4, T5, T6, object>)handler);
    }
}
