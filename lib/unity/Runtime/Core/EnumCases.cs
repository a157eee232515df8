using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    /// <summary>For `plotc bindings`: ties a story's enum to a C# one by the names of its cases, with no reflection.</summary>
    public sealed class EnumCases<T> where T : struct
    {
        readonly string[] names;
        readonly T[] values;

        public EnumCases(string[] names, T[] values)
        {
            this.names = names;
            this.values = values;
        }

        public T Read(Player player, Value value) => Named(player.Bundle.Spell(value));
        public T[] ReadSet(Player player, Value set) => player.Bundle.CasesIn(set).Select(Named).ToArray();

        /// <summary>A number that is no case is given as it prints, and the player refuses it.</summary>
        public string Write(T value)
        {
            int index = Array.IndexOf(values, value);
            return index >= 0 ? names[index] : value.ToString();
        }

        public string WriteSet(IEnumerable<T> set) => string.Join(", ", set.Select(Write));

        T Named(string name)
        {
            int index = Array.IndexOf(names, name);
            return index >= 0 ? values[index] : throw new FaultException($"the bindings lack the case `{name}`; run `plotc bindings` again");
        }
    }
}
