using System;
using System.Collections.Generic;
using UnityEngine;

namespace Plotc.Unity
{
    /// <summary>Gives the built-in commands their prefabs and the scene's objects. Positions are in world space.</summary>
    [AddComponentMenu("plotc/Cutscene Stage")]
    public sealed class CutsceneStage : MonoBehaviour, IScenery
    {
        [Serializable]
        public sealed class Part
        {
            [Tooltip("As scripts write it.")]
            public string name;
            public Transform target;
        }

        /// <summary>What Stage.Find gives. A scene may destroy the object in mid-move, which then does nothing.</summary>
        public sealed class Body : IBody
        {
            Vec3 anglesSet;
            Quaternion? rotationSet;

            public Body(Transform transform)
            {
                Transform = transform;
            }

            public Transform Transform { get; }

            public Vec3 Position
            {
                get { return Transform != null ? Transform.position.ToVec3() : default(Vec3); }
                set { if (Transform != null) { Transform.position = value.ToVector3(); } }
            }

            /// <summary>
            /// Past 90 degrees of pitch, eulerAngles reads back three other angles, and a turn from those would tumble. So
            /// this gives the angles that it last set, unless something else has turned the object since.
            /// </summary>
            public Vec3 Rotation
            {
                get
                {
                    if (Transform == null) { return default(Vec3); }
                    return rotationSet != null && rotationSet.Value == Transform.rotation ? anglesSet : Transform.eulerAngles.ToVec3();
                }
                set
                {
                    if (Transform == null) { return; }
                    Transform.eulerAngles = value.ToVector3();
                    anglesSet = value;
                    rotationSet = Transform.rotation;
                }
            }

            public void Remove()
            {
                if (Transform != null) { Destroy(Transform.gameObject); }
            }

            public override bool Equals(object obj) => obj is Body other && ReferenceEquals(other.Transform, Transform);
            public override int GetHashCode() => Transform.GetHashCode();
        }

        [Tooltip("Whom scripts call -1.")]
        public Transform mainCharacter;
        [Tooltip("The objects of the story's `actor` declarations.")]
        public List<Part> actors = new List<Part>();
        [Tooltip("The prefabs that CreateActor can name.")]
        public List<Part> models = new List<Part>();

        /// <summary>An actor keeps its Body, which remembers its angles.</summary>
        readonly Dictionary<string, Body> bodies = new Dictionary<string, Body>();

        IBody IScenery.Create(string actor, string model)
        {
            Transform prefab = models.Find(part => part.name == model)?.target;
            if (prefab == null) { return null; }
            Transform made = Instantiate(prefab);
            made.name = actor;
            return new Body(made);
        }

        IBody IScenery.Find(string actor)
        {
            Transform found = actor.Length == 0 ? mainCharacter : actors.Find(part => part.name == actor)?.target;
            if (found == null) { return null; }
            return bodies.TryGetValue(actor, out Body known) && known.Transform == found ? known : bodies[actor] = new Body(found);
        }
    }
}
