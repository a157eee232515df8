namespace Plotc
{
    /// <summary>The dice. docs/runtime.md defines them, so that every runtime draws the same numbers.</summary>
    internal static class SplitMix64
    {
        public const ulong Increment = 0x9E3779B97F4A7C15;

        public static ulong Mix(ulong z)
        {
            z = unchecked((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9);
            z = unchecked((z ^ (z >> 27)) * 0x94D049BB133111EB);
            return z ^ (z >> 31);
        }

        /// <summary>One draw, reduced to low..high.</summary>
        public static int Between(ref ulong state, int low, int high) =>
            unchecked((int)(low + (long)(Mix(state += Increment) % (ulong)((long)high - low + 1))));
    }
}
