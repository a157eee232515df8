using System;

namespace Plotc
{
    public sealed partial class Player
    {
        public bool IsSkipping => run.Skipping != null;

        /// <summary>
        /// From now until the next menu or the end of the run, Next passes over lines. It still gives every command, which
        /// the game should carry out at once while IsSkipping. At a menu this does nothing.
        /// </summary>
        public void Skip() => SkipAbove(0);

        /// <summary>The same, but it also ends when the innermost `Play` under way returns.</summary>
        public void SkipPlay() => SkipAbove(Math.Max(state.Stack.Count - 1, 0));

        void SkipAbove(int callers)
        {
            if (!IsRunning || IsAtOpenMenu) { return; }
            Frame caller = callers > 0 ? state.Stack[callers - 1] : new Frame();
            run.Skipping = new Skipping { Callers = callers, CallerInstance = caller.Instance, CallerStep = caller.Step };
        }

        /// <summary>Ends the skipping if the event lies beyond it.</summary>
        bool PassesOver(StoryEvent happened)
        {
            Skipping skipping = run.Skipping;
            bool hasReturned = state.Stack.Count <= skipping.Callers;
            if (!hasReturned && skipping.Callers > 0)
            {
                Frame caller = state.Stack[skipping.Callers - 1];
                hasReturned = caller.Instance != skipping.CallerInstance || caller.Step != skipping.CallerStep;
            }
            if (hasReturned || IsAtOpenMenu || --skipping.EventsLeft == 0) { run.Skipping = null; }
            return IsSkipping && !(happened is Command);
        }
    }
}
