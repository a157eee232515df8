// Between story values and a handler's C# types. It generates no code, so it suits ahead-of-time compilers.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Plotc
{
    internal static class Conversion
    {
        public static void Require(Bundle bundle, Type[] types, Signature signature)
        {
            if (types.Length != signature.Parameters.Count)
            {
                throw new ArgumentException($"`{signature.Name}` has {signature.Parameters.Count} parameter(s), but its handler takes {types.Length}");
            }
            for (int i = 0; i < types.Length; i++)
            {
                Require(bundle, types[i], signature.Parameters[i].Type, signature.Name + "." + signature.Parameters[i].Name);
            }
        }

        public static void Require(Bundle bundle, Type own, StoryType type, string holder, bool isResult = false)
        {
            if (own != typeof(Value) && !Suits(own, type.Kind, isResult) && !(bundle.StoryDialect.ConvertsLoosely && SuitsYarn(own, type, isResult)))
            {
                throw new ArgumentException($"`{holder}` is of type {bundle.Spell(type)}, and cannot be a {own.Name}");
            }
            if (type.Kind == Kind.Set) { own = MemberType(own) ?? own; }
            if (!own.IsEnum || isResult) { return; }
            foreach (string name in bundle.ChoicesOf(type))
            {
                if (!Enum.IsDefined(own, name)) { throw new ArgumentException($"`{holder}` can be `{name}`, which {own.Name} lacks"); }
            }
        }

        static bool Suits(Type own, Kind kind, bool isResult)
        {
            switch (kind)
            {
                case Kind.Bool: return own == typeof(bool);
                case Kind.Int: return own == typeof(int) || (own == typeof(float) && !isResult);
                case Kind.State: return own == typeof(int);
                case Kind.Float: return own == typeof(float) || (own == typeof(int) && isResult);
                case Kind.Enum: return own.IsEnum || own == typeof(string);
                case Kind.Set:
                    Type member = MemberType(own);
                    // A handler is given an array, since making any other collection would need code that a build may strip.
                    return own == typeof(string) ||
                        (member != null && (member.IsEnum || member == typeof(string)) && (isResult || own.IsAssignableFrom(member.MakeArrayType())));
                case Kind.Vec2: return own == typeof(Vec2);
                case Kind.Vec3: return own == typeof(Vec3);
                case Kind.Link: return own == typeof(Link) || own == typeof(string);
                default: return own == typeof(string);
            }
        }

        /// <summary>What an array or a generic collection holds; otherwise null.</summary>
        static Type MemberType(Type own) =>
            own.IsArray ? own.GetElementType()
            : typeof(IEnumerable).IsAssignableFrom(own) && own.GetGenericArguments().Length == 1 ? own.GetGenericArguments()[0] : null;

        /// <summary>Yarn has one type of number, and names enums' cases and objects by strings.</summary>
        static bool SuitsYarn(Type own, StoryType type, bool isResult) =>
            type.IsYarnAnything || (type.IsYarnNumber && IsNumber(own)) || (type.Kind == Kind.String && (own.IsEnum || (own.IsClass && !isResult)));

        public static bool IsNumber(Type own) => !own.IsEnum && Type.GetTypeCode(own) >= TypeCode.SByte && Type.GetTypeCode(own) <= TypeCode.Decimal;

        public static T To<T>(Bundle bundle, Value value) => (T)Box(bundle, value, typeof(T), null);

        /// <summary>Throws FaultException, for a value of Yarn's that its C# type cannot hold.</summary>
        public static object[] To(Bundle bundle, IReadOnlyList<Value> values, Type[] types, Func<string, Type, object> findObject = null) =>
            types.Select((own, i) => Box(bundle, values[i], own, findObject)).ToArray();

        static object Box(Bundle bundle, Value value, Type own, Func<string, Type, object> findObject)
        {
            if (value.Kind == Kind.String && own != typeof(Value)) { return CommandWords.Read(value.AsString, own, findObject); }
            if (value.Kind == Kind.Float && own != typeof(float) && IsNumber(own)) { return Narrow(value, own); }
            if (value.Kind == Kind.Set && MemberType(own) != null) { return ArrayOf(bundle.CasesIn(value), MemberType(own)); }
            if (own == typeof(bool)) { return value.AsBool; }
            if (own == typeof(int)) { return value.AsInt; }
            if (own == typeof(float)) { return value.AsFloat; }
            if (own == typeof(string)) { return bundle.Spell(value); }
            if (own == typeof(Vec2)) { return value.AsVec2; }
            if (own == typeof(Vec3)) { return value.AsVec3; }
            if (own == typeof(Link)) { return value.AsLink; }
            return own.IsEnum ? Enum.Parse(own, bundle.Spell(value)) : value;
        }

        static Array ArrayOf(IReadOnlyList<string> names, Type member)
        {
            Array cases = Array.CreateInstance(member, names.Count);
            for (int i = 0; i < names.Count; i++) { cases.SetValue(member.IsEnum ? Enum.Parse(member, names[i]) : names[i], i); }
            return cases;
        }

        static object Narrow(Value number, Type own)
        {
            try
            {
                return Convert.ChangeType(number.AsFloat, own, CultureInfo.InvariantCulture);
            }
            catch (OverflowException)
            {
                throw new FaultException($"{number} does not fit in the type {own.Name}");
            }
        }

        public static Value From(object own)
        {
            if (own is Value) { return (Value)own; }
            if (own is bool) { return (bool)own; }
            if (own is int) { return (int)own; }
            if (own is float) { return (float)own; }
            if (own is Vec2) { return (Vec2)own; }
            if (own is Vec3) { return (Vec3)own; }
            if (own is IEnumerable && !(own is string)) { return string.Join(", ", ((IEnumerable)own).Cast<object>()); }
            if (own != null && IsNumber(own.GetType())) { return Convert.ToSingle(own, CultureInfo.InvariantCulture); }
            return Convert.ToString(own, CultureInfo.InvariantCulture); // A string, or an enum by its name.
        }
    }
}
