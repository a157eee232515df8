using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>The handlers or functions that a game has added, kept so that they can be added again under a later bundle.</summary>
    internal sealed class Registrations
    {
        readonly List<KeyValuePair<string, Action>> made = new List<KeyValuePair<string, Action>>();

        /// <summary>Does `add` now. Unless it throws, it replaces the earlier one of this key.</summary>
        public void Add(string key, Action add)
        {
            add();
            made.RemoveAll(earlier => earlier.Key == key);
            made.Add(new KeyValuePair<string, Action>(key, add));
        }

        /// <summary>One that the story refuses is kept, since the next bundle may take it again.</summary>
        public void Repeat(List<string> refusals)
        {
            foreach (KeyValuePair<string, Action> each in made)
            {
                try
                {
                    each.Value();
                }
                catch (ArgumentException refusal)
                {
                    refusals.Add(refusal.Message);
                }
            }
        }
    }
}
