// Functions, with C# types that are checked against the story's declaration when they are provided.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    public sealed partial class Player
    {
        readonly Registrations provisions = new Registrations();

        /// <summary>Provides a `function` with any number of parameters. Calling one that was not provided is a fault.</summary>
        public void ProvideUntyped(string function, Func<Value[], Value> body) =>
            provisions.Add(function, () => FindFunctions(function).ForEach(id => game.Functions[id] = body));

        public void Provide<TResult>(string function, Func<TResult> body) =>
            Bind(function, a => body(), typeof(TResult));

        public void Provide<T1, TResult>(string function, Func<T1, TResult> body) =>
            Bind(function, a => body((T1)a[0]), typeof(TResult), typeof(T1));

        public void Provide<T1, T2, TResult>(string function, Func<T1, T2, TResult> body) =>
            Bind(function, a => body((T1)a[0], (T2)a[1]), typeof(TResult), typeof(T1), typeof(T2));

        public void Provide<T1, T2, T3, TResult>(string function, Func<T1, T2, T3, TResult> body) =>
            Bind(function, a => body((T1)a[0], (T2)a[1], (T3)a[2]), typeof(TResult), typeof(T1), typeof(T2), typeof(T3));

        public void Provide<T1, T2, T3, T4, TResult>(string function, Func<T1, T2, T3, T4, TResult> body) =>
            Bind(function, a => body((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3]), typeof(TResult), typeof(T1), typeof(T2), typeof(T3), typeof(T4));

        /// <summary>One with no result, for Yarn's `call`.</summary>
        public void Provide(string function, Action body) =>
            Bind(function, a => { body(); return ""; }, typeof(void));

        public void Provide<T1>(string function, Action<T1> body) =>
            Bind(function, a => { body((T1)a[0]); return ""; }, typeof(void), typeof(T1));

        public void Provide<T1, T2>(string function, Action<T1, T2> body) =>
            Bind(function, a => { body((T1)a[0], (T2)a[1]); return ""; }, typeof(void), typeof(T1), typeof(T2));

        public void Provide<T1, T2, T3>(string function, Action<T1, T2, T3> body) =>
            Bind(function, a => { body((T1)a[0], (T2)a[1], (T3)a[2]); return ""; }, typeof(void), typeof(T1), typeof(T2), typeof(T3));

        public void Provide<T1, T2, T3, T4>(string function, Action<T1, T2, T3, T4> body) =>
            Bind(function, a => { body((T1)a[0], (T2)a[1], (T3)a[2], (T4)a[3]); return ""; }, typeof(void), typeof(T1), typeof(T2), typeof(T3), typeof(T4));

        /// <summary>
        /// A function that takes any number of values is there once for each count, as `name/3`. A Yarn story has only
        /// those that it calls, so there a game may provide others.
        /// </summary>
        List<int> FindFunctions(string name)
        {
            List<int> ids = Enumerable.Range(0, Bundle.Functions.Count)
                .Where(id => Bundle.Functions[id].Name == name || Bundle.Functions[id].Name.StartsWith(name + "/", StringComparison.Ordinal)).ToList();
            if (ids.Count == 0 && !Bundle.StoryDialect.ListsOnlyWhatIsUsed) { throw Bundle.Unknown("function", name); }
            return ids;
        }

        void Bind(string function, Func<object[], object> body, Type result, params Type[] parameters) =>
            provisions.Add(function + " " + parameters.Length, () => BindNow(function, body, result, parameters));

        void BindNow(string function, Func<object[], object> body, Type result, Type[] parameters)
        {
            List<int> named = FindFunctions(function), fitting = named.FindAll(id => Bundle.Functions[id].Parameters.Count == parameters.Length);
            foreach (int id in fitting.Count > 0 ? fitting : named)
            {
                Conversion.Require(Bundle, parameters, Bundle.Functions[id]);
                Conversion.Require(Bundle, result, Bundle.Functions[id].Result, function, isResult: true);
            }
            foreach (int id in fitting) { game.Functions[id] = arguments => Conversion.From(body(Conversion.To(Bundle, arguments, parameters))); }
        }
    }
}
