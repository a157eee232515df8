using System.Collections.Generic;

namespace Plotc
{
    /// <summary>Someone whom the run has brought on or moved, as a save keeps them.</summary>
    public sealed class Actor
    {
        /// <summary>Empty for the main character, whom scripts call -1.</summary>
        public string Name { get; internal set; }
        /// <summary>Scripts number these from 0, in order. The game has the others on stage already.</summary>
        public bool IsCreated { get; internal set; }
        public bool IsRemoved { get; internal set; }
        /// <summary>Empty unless CreateActor brought it on.</summary>
        public string Model { get; internal set; } = "";
        /// <summary>Where its last move ends.</summary>
        public Vec3? Position { get; internal set; }
        public Vec3? Rotation { get; internal set; }

        /// <summary>Null for a number that nobody has.</summary>
        internal static Actor Find(List<Actor> actors, Value who)
        {
            if (who.Kind == Kind.Int && who.AsInt != -1)
            {
                long before = who.AsInt;
                return actors.Find(actor => actor.IsCreated && before-- == 0);
            }
            string name = who.Kind == Kind.Int ? "" : who.AsString;
            if (!actors.Exists(actor => actor.Name == name)) { actors.Add(new Actor { Name = name }); }
            return actors.FindLast(actor => actor.Name == name);
        }

        /// <summary>Notes whom a command brings on, takes off, moves or turns.</summary>
        internal static void Follow(Command command, List<Actor> actors)
        {
            Value second = command.Signature.BuiltIn && command.Arguments.Count > 1 ? command.Arguments[1] : default(Value);
            for (int i = 0; i < command.Arguments.Count && i < command.Signature.Parameters.Count; i++)
            {
                Parameter parameter = command.Signature.Parameters[i];
                if (parameter.Type.Kind != Kind.Actor) { continue; }
                if (parameter.Effect == ActorEffect.Creates)
                {
                    string model = second.Kind == Kind.String ? second.AsString : "";
                    actors.Add(new Actor { Name = command.Arguments[i].ToString(), IsCreated = true, Model = model });
                }
                else if (parameter.Effect == ActorEffect.Removes || second.Kind == Kind.Vec3)
                {
                    Actor actor = Find(actors, command.Arguments[i]);
                    if (actor == null) { continue; }
                    if (second.Kind != Kind.Vec3) { actor.IsRemoved = true; }
                    else if (command.Name == "SetPosition") { actor.Position = second.AsVec3; }
                    else { actor.Rotation = second.AsVec3; }
                }
            }
        }
    }
}
