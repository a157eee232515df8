using UnityEngine;

namespace Plotc.Unity
{
    public static class Vectors
    {
        public static Vector2 ToVector2(this Vec2 v) => new Vector2(v.X, v.Y);
        public static Vector3 ToVector3(this Vec3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Vec2 ToVec2(this Vector2 v) => new Vec2(v.x, v.y);
        public static Vec3 ToVec3(this Vector3 v) => new Vec3(v.x, v.y, v.z);
    }
}
