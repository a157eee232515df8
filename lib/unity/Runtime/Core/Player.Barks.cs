// A bark borrows the Player for one call at a time: it trades places with the run under way, and then trades back.
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Player
    {
        /// <summary>Begins a bark, which leaves the run under way as it is. The rest is as for Start.</summary>
        public Bark StartBark(string link, string key = null, IEnumerable<Setting> settings = null, params Value[] arguments)
        {
            var bark = new Bark { Link = link, Key = key, Playthrough = state };
            TradePlaces(bark);
            try
            {
                PrepareStart(link, key, settings, arguments)();
            }
            finally
            {
                TradePlaces(bark);
            }
            return bark;
        }

        /// <summary>The bark's next event. A menu is a fault, and after a Load the bark has ended.</summary>
        public StoryEvent Next(Bark bark)
        {
            StoryEvent happened = NextQuietly(bark, catchesAll: false);
            AnnounceChanges();
            return happened;
        }

        internal StoryEvent NextQuietly(Bark bark, bool catchesAll)
        {
            if (bark.Playthrough != state) { bark.Stop(); }
            StoryEvent happened = null;
            TradePlaces(bark);
            try
            {
                happened = Advance(catchesAll);
                if (!(happened is Menu)) { return happened; }
                return new Faulted { Message = "a bark cannot show a menu", Place = Bundle.Spell(new Link(state.Top.Instance, state.Top.Node)) };
            }
            finally
            {
                if (happened == null || happened is Menu) { Stop(); }
                TradePlaces(bark);
            }
        }

        static void Swap<T>(ref T one, ref T other)
        {
            T kept = one;
            one = other;
            other = kept;
        }

        void TradePlaces(Bark bark)
        {
            Swap(ref state.Stack, ref bark.Stack);
            Swap(ref state.Offered, ref bark.Offered);
            Swap(ref state.Last, ref bark.Last);
            Swap(ref state.HasShownLockedMenu, ref bark.HasShownLockedMenu);
            Swap(ref run, ref bark.Run);
        }
    }
}
