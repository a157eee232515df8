// Functions, with C# types that are checked against the story's declaration when they are provided.
using System;

namespace Plotc
{
    public sealed partial class Player
    {
        /// <summary>Provides a declared `function` with any number of parameters. Calling one that was not provided is a fault.</summary>
        public void ProvideUntyped(string function, Func<Value[], Value> body) => game.Functions[FindFunction(function)] = body;

        public void Provide<TResult>(string function, Func<TResult> body) =>
            Bind(function, a => Conversion.From(body()), typeof(TResult));

        public void Provide<T1, TResult>(string function, Func<T1, TResult> body) =>
            Bind(function, a => Conversion.From(body(Conversion.To<T1>(Bundle, a[0]))), typeof(TResult), typeof(T1));

        public void Provide<T1, T2, TResult>(string function, Func<T1, T2, TResult> body) =>
            Bind(function, a => Conversion.From(body(Conversion.To<T1>(Bundle, a[0]), Conversion.To<T2>(Bundle, a[1]))), typeof(TResult), typeof(T1), typeof(T2));

        public void Provide<T1, T2, T3, TResult>(string function, Func<T1, T2, T3, TResult> body) =>
            Bind(function, a => Conversion.From(body(Conversion.To<T1>(Bundle, a[0]), Conversion.To<T2>(Bundle, a[1]), Conversion.To<T3>(Bundle, a[2]))), typeof(TResult), typeof(T1), typeof(T2), typeof(T3));

        public void Provide<T1, T2, T3, T4, TResult>(string function, Func<T1, T2, T3, T4, TResult> body) =>
            Bind(function, a => Conversion.From(body(Conversion.To<T1>(Bundle, a[0]), Conversion.To<T2>(Bundle, a[1]), Conversion.To<T3>(Bundle, a[2]), Conversion.To<T4>(Bundle, a[3]))), typeof(TResult), typeof(T1), typeof(T2), typeof(T3), typeof(T4));

        int FindFunction(string name)
        {
            int id = Bundle.Functions.FindIndex(row => row.Name == name);
            if (id < 0) { throw Bundle.Unknown("function", name); }
            return id;
        }

        void Bind(string function, Func<Value[], Value> body, Type result, params Type[] parameters)
        {
            Signature signature = Bundle.Functions[FindFunction(function)];
            Conversion.Require(Bundle, parameters, signature);
            Conversion.Require(Bundle, result, signature.Result, function, isResult: true);
            ProvideUntyped(function, body);
        }
    }
}
