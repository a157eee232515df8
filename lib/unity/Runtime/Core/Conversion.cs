// Between story values and a handler's C# types. It generates no code, so it suits ahead-of-time compilers.
using System;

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
            if (own != typeof(Value) && !Suits(own, type.Kind, isResult))
            {
                throw new ArgumentException($"`{holder}` is of type {bundle.Spell(type)}, and cannot be a {own.Name}");
            }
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
                case Kind.Vec2: return own == typeof(Vec2);
                case Kind.Vec3: return own == typeof(Vec3);
                case Kind.Link: return own == typeof(Link) || own == typeof(string);
                default: return own == typeof(string);
            }
        }

        public static T To<T>(Bundle bundle, Value value) => (T)Box(bundle, value, typeof(T));

        static object Box(Bundle bundle, Value value, Type own)
        {
            if (own == typeof(bool)) { return value.AsBool; }
            if (own == typeof(int)) { return value.AsInt; }
            if (own == typeof(float)) { return value.AsFloat; }
            if (own == typeof(string)) { return bundle.Spell(value); }
            if (own == typeof(Vec2)) { return value.AsVec2; }
            if (own == typeof(Vec3)) { return value.AsVec3; }
            if (own == typeof(Link)) { return value.AsLink; }
            return own.IsEnum ? Enum.Parse(own, bundle.Spell(value)) : value;
        }

        public static Value From(object own)
        {
            if (own is Value) { return (Value)own; }
            if (own is bool) { return (bool)own; }
            if (own is int) { return (int)own; }
            if (own is float) { return (float)own; }
            if (own is Vec2) { return (Vec2)own; }
            if (own is Vec3) { return (Vec3)own; }
            return own?.ToString(); // A string, or an enum by its name.
        }
    }
}
