// Sets of an enum's cases. Each operation throws FaultException for a value of another kind or enum.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal static class Sets
    {
        public const int MostCases = 1024;

        static readonly char[] Between = { ',', ' ' };

        static Value OfEnum(int type, Value value) => value.Owner == type ? value : throw new FaultException("a value has the wrong type");

        static Value Sorted(int type, IEnumerable<int> cases) => Value.OfSet(type, cases.Distinct().OrderBy(index => index).ToArray());

        /// <summary>A case stands for the set that holds it alone.</summary>
        static int[] CasesOf(Value value) => value.Kind == Kind.Enum ? new[] { value.Index } : value.Cases;

        public static Value Of(int type, IEnumerable<Value> cases) => Sorted(type, cases.Select(each => OfEnum(type, each.Expect(Kind.Enum)).Index));

        /// <summary>From the way that a set prints: its cases, with commas between.</summary>
        public static Value Named(Bundle bundle, int type, string names) =>
            Of(type, names.Split(Between, StringSplitOptions.RemoveEmptyEntries).Select(name => Values.CaseNamed(bundle, type, name)));

        public static Value Add(Value left, Value right) => Sorted(left.Owner, CasesOf(left).Concat(CasesOf(OfEnum(left.Owner, right))));

        public static Value Subtract(Value left, Value right) => Sorted(left.Owner, CasesOf(left).Except(CasesOf(OfEnum(left.Owner, right))));

        public static bool IsIn(Value part, Value whole)
        {
            int[] all = OfEnum(part.Owner, whole).Cases;
            return CasesOf(part).All(index => Array.BinarySearch(all, index) >= 0);
        }
    }
}
