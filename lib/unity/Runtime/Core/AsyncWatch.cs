using System;
using System.Threading;

namespace Plotc
{
    /// <summary>
    /// An `async void` method gives its caller nothing to wait for, but it tells the context that it starts in when it
    /// begins and ends. This context counts those, and leaves all the work to the one that it stands in for.
    /// </summary>
    internal sealed class AsyncWatch : SynchronizationContext
    {
        readonly SynchronizationContext outer = Current ?? new SynchronizationContext();
        int running;

        public bool IsBusy => Volatile.Read(ref running) > 0;

        public static AsyncWatch Over(Action start)
        {
            SynchronizationContext before = Current;
            var watch = new AsyncWatch();
            SetSynchronizationContext(watch);
            try
            {
                start();
            }
            finally
            {
                SetSynchronizationContext(before);
            }
            return watch;
        }

        public override void OperationStarted()
        {
            Interlocked.Increment(ref running);
            outer.OperationStarted();
        }

        public override void OperationCompleted()
        {
            Interlocked.Decrement(ref running);
            outer.OperationCompleted();
        }

        public override void Post(SendOrPostCallback d, object state) => outer.Post(d, state);
        public override void Send(SendOrPostCallback d, object state) => outer.Send(d, state);
        public override SynchronizationContext CreateCopy() => this;
    }
}
