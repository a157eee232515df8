using System;
using System.Collections.Generic;
using System.Text;

namespace Plotc
{
    /// <summary>Reads the encodings of docs/bundle.md, and never past the end of its section.</summary>
    internal sealed class Reader
    {
        const long MostNameBytes = 512 << 20;
        static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, true);

        readonly byte[] bytes;
        readonly int stop;
        readonly List<string> pool;
        int at;
        long nameBytes;

        public Reader(byte[] bytes, int start, int stop, List<string> pool = null)
        {
            this.bytes = bytes;
            this.stop = stop;
            this.pool = pool;
            at = start;
        }

        public static BundleException Damaged(string cause) => new BundleException("the bundle is damaged: " + cause);

        int Skip(uint count)
        {
            if (count > stop - at) { throw Damaged("a section ends too soon"); }
            at += (int)count;
            return at - (int)count;
        }

        public ulong Fixed(uint size)
        {
            int start = Skip(size);
            ulong value = 0;
            for (int i = 0; i < size; i++) { value |= (ulong)bytes[start + i] << (8 * i); }
            return value;
        }

        public byte Byte() => bytes[Skip(1)];
        public bool Bool() => Byte() != 0;
        public double Double() => BitConverter.Int64BitsToDouble(unchecked((long)Fixed(8)));

        public uint Number()
        {
            uint value = 0;
            for (int shift = 0; shift < 32; shift += 7)
            {
                uint part = Byte();
                value |= (part & 0x7F) << shift;
                if (part < 0x80) { return value; }
            }
            throw Damaged("a number is too long");
        }

        public int Index() => unchecked((int)Number());
        public int Ref() => unchecked(Index() - 1);

        public int Signed()
        {
            uint value = Number();
            return (int)(value >> 1) ^ -(int)(value & 1);
        }

        /// <summary>Each record takes a byte or more, so a false count cannot ask for much memory.</summary>
        public int Count()
        {
            uint value = Number();
            if (value > stop - at) { throw Damaged("a table is longer than its section"); }
            return (int)value;
        }

        public ulong Id()
        {
            bool isDerived = at < stop && (bytes[at] & 1) != 0;
            return isDerived ? (Fixed(8) >> 1) & LineId.DerivedMask : LineId.NamedFlag | (Number() >> 1);
        }

        public string Name()
        {
            uint index = Number();
            if (index >= pool.Count) { throw Damaged("a name is not in the string pool"); }
            // Names are shared here, but C++ copies them and sets this limit; both refuse the same files.
            nameBytes += StrictUtf8.GetByteCount(pool[(int)index]);
            if (nameBytes > MostNameBytes) { throw Damaged("its names are far longer than the file"); }
            return pool[(int)index];
        }

        public List<string> Names() => Rows(Name);

        public List<T> Rows<T>(Func<T> read)
        {
            var rows = new List<T>();
            for (int left = Count(); left > 0; left--) { rows.Add(read()); }
            return rows;
        }

        /// <summary>A count, that many lengths, and then the bytes of all the strings together.</summary>
        public List<string> Blob()
        {
            List<uint> lengths = Rows(Number);
            try
            {
                List<string> texts = lengths.ConvertAll(length => StrictUtf8.GetString(bytes, Skip(length), (int)length));
                if (at != stop) { throw Damaged("a section holds more than its strings"); }
                return texts;
            }
            catch (DecoderFallbackException)
            {
                throw Damaged("a string is not UTF-8");
            }
        }
    }
}
