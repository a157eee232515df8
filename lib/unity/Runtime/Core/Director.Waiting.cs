// Commands that take time. Tasks are asked once in each Tick, so it does not matter which thread ends them.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Plotc
{
    public sealed partial class Director
    {
        /// <summary>Each is called in every Tick until it gives true.</summary>
        readonly List<Func<bool>> polls = new List<Func<bool>>();

        /// <summary>Starts a handler's coroutine in the engine. If it is null, each `yield` waits for one Tick.</summary>
        public Action<IEnumerator> RunCoroutine { get; set; }

        /// <summary>For a command that takes time: the story waits until the action that this gives is called.</summary>
        public Action Hold()
        {
            var hold = new object();
            HashSet<object> holds = current.Holds;
            holds.Add(hold);
            return () => holds.Remove(hold);
        }

        /// <summary>Runs a coroutine, and holds the story until it is over. Unity's Awaitable is one.</summary>
        public void WaitFor(IEnumerator coroutine)
        {
            var routine = new Routine(coroutine, HoldForHandler());
            if (RunCoroutine != null) { RunCoroutine(routine); }
            else { Poll(() => !routine.MoveNext()); }
        }

        /// <summary>Holds the story until the task is over.</summary>
        public void WaitFor(Task task)
        {
            Action<Exception> end = HoldForHandler();
            Poll(() =>
            {
                if (!task.IsCompleted) { return false; }
                end(task.Exception?.InnerException);
                return true;
            });
        }

        /// <summary>Calls `start`, and holds the story until each `async void` method that it has started is over.</summary>
        public void WaitForAsync(Action start)
        {
            AsyncWatch watch = AsyncWatch.Over(start);
            Action release = Hold();
            Poll(() =>
            {
                if (watch.IsBusy) { return false; }
                release();
                return true;
            });
        }

        /// <summary>What else a handler may give back, such as a coroutine that it has started itself, is not waited for.</summary>
        void WaitForResult(object result)
        {
            if (result is IEnumerator) { WaitFor((IEnumerator)result); }
            else if (result is Task) { WaitFor((Task)result); }
        }

        /// <summary>The action takes what the handler threw, or null. Either way the story goes on.</summary>
        Action<Exception> HoldForHandler()
        {
            Action release = Hold();
            string handler = performing != null ? $"the handler of `{performing.Name}`" : "what the story was waiting for";
            return error =>
            {
                release();
                if (error != null && !(error is OperationCanceledException)) { Report($"{handler} threw {error}"); }
            };
        }

        void Poll(Func<bool> isOver)
        {
            if (!isOver()) { polls.Add(isOver); }
        }

        void PollHandlers()
        {
            // One that a handler adds meanwhile has just been asked.
            for (int i = 0, count = polls.Count; i < count; i++)
            {
                if (!polls[i]()) { continue; }
                polls.RemoveAt(i--);
                count--;
            }
        }
    }
}
