using System;
using System.Collections;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>
    /// A coroutine that says when it is over. It steps through the coroutines that it yields itself, since an engine
    /// would drop the whole chain when one of them throws, and the story would then wait for ever.
    /// </summary>
    internal sealed class Routine : IEnumerator
    {
        readonly Stack<IEnumerator> running = new Stack<IEnumerator>();
        Action<Exception> end;

        /// <summary>`end` is called once, with what was thrown or with null.</summary>
        public Routine(IEnumerator coroutine, Action<Exception> end)
        {
            running.Push(coroutine);
            this.end = end;
        }

        public object Current { get; private set; }

        public bool MoveNext()
        {
            Exception thrown = null;
            try
            {
                if (Step()) { return true; }
            }
            catch (Exception error)
            {
                thrown = error;
                running.Clear();
            }
            Action<Exception> told = end;
            end = null;
            told?.Invoke(thrown);
            return false;
        }

        public void Reset() => throw new NotSupportedException();

        bool Step()
        {
            while (running.Count > 0)
            {
                if (!running.Peek().MoveNext())
                {
                    running.Pop();
                    continue;
                }
                Current = running.Peek().Current;
                if (!(Current is IEnumerator)) { return true; }
                running.Push((IEnumerator)Current);
            }
            return false;
        }
    }
}
