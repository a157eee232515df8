// The words of a Yarn command as a handler's arguments, converted as Yarn Spinner converts them.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Plotc
{
    internal static class CommandWords
    {
        /// <summary>A parameter with a default may be left out, and an array at the end takes all the rest. Throws FaultException.</summary>
        public static object[] Read(Command command, Delegate handler, Type[] types, Func<string, Type, object> findObject)
        {
            // A delegate that is closed over its method's first parameter has one fewer than the method.
            ParameterInfo[] all = handler.Method.GetParameters();
            ParameterInfo[] declared = all.Length < types.Length ? new ParameterInfo[types.Length] : all.Skip(all.Length - types.Length).ToArray();
            bool takesRest = types.Length > 0 && types[types.Length - 1].IsArray;
            int most = types.Length - (takesRest ? 1 : 0), fewest = declared.Take(most).Count(each => each == null || !each.HasDefaultValue);
            string[] words = command.Arguments.Select(word => word.AsString).ToArray();
            if (words.Length < fewest || (words.Length > most && !takesRest))
            {
                string wanted = takesRest ? $"at least {fewest}" : fewest == most ? $"{most}" : $"{fewest} to {most}";
                throw new FaultException($"its handler takes {wanted} value(s), but it has {words.Length}");
            }
            var arguments = new object[types.Length];
            for (int i = 0; i < most; i++)
            {
                bool namesFlag = i < words.Length && types[i] == typeof(bool) && Marker.IsSameKey(words[i], declared[i]?.Name ?? "true");
                arguments[i] = namesFlag ? true : i < words.Length ? Read(words[i], types[i], findObject) : declared[i].DefaultValue;
            }
            if (takesRest)
            {
                Type element = types[most].GetElementType();
                var rest = Array.CreateInstance(element, Math.Max(words.Length - most, 0));
                for (int i = 0; i < rest.Length; i++) { rest.SetValue(Read(words[most + i], element, findObject), i); }
                arguments[most] = rest;
            }
            return arguments;
        }

        /// <summary>The arguments in the types of the signature, which is null if nothing declares the command. Throws FaultException.</summary>
        public static IReadOnlyList<Value> AsDeclared(Bundle bundle, Command command, Signature signature)
        {
            if (command.Text == null || signature == null) { return command.Arguments; }
            if (command.Arguments.Count != signature.Parameters.Count)
            {
                throw new FaultException($"it is declared with {signature.Parameters.Count} value(s), but it has {command.Arguments.Count}");
            }
            return signature.Parameters.Select((each, i) => Overrides.FitGiven(
                bundle, bundle.Graphs.Count - 1, each.Type, each.Name, ScriptValues.Read(each.Type, command.Arguments[i].AsString))).ToArray();
        }

        /// <summary>Throws FaultException.</summary>
        public static object Read(string word, Type own, Func<string, Type, object> findObject)
        {
            if (own == typeof(string)) { return word; }
            if (own == typeof(Value)) { return (Value)word; }
            if (own == typeof(bool)) { return YarnLibrary.ReadBool(word) ?? throw Refuse(word, "`true` or `false`"); }
            if (own == typeof(float)) { return YarnLibrary.ReadNumber(word) ?? throw Refuse(word, "a number"); }
            if (own.IsEnum)
            {
                string[] names = Enum.GetNames(own);
                string name = names.Contains(word) ? word : names.FirstOrDefault(each => Marker.IsSameKey(each, word));
                return Enum.Parse(own, name ?? throw Refuse(word, "a case of " + own.Name));
            }
            if (!Conversion.IsNumber(own)) { return findObject?.Invoke(word, own) ?? throw Refuse(word, $"the name of any {own.Name}"); }
            try
            {
                return Convert.ChangeType(word, own, CultureInfo.InvariantCulture);
            }
            catch (Exception error) when (error is FormatException || error is OverflowException)
            {
                throw Refuse(word, "a number of type " + own.Name);
            }
        }

        static FaultException Refuse(string word, string wanted) => new FaultException($"`{word}` is not {wanted}");
    }
}
