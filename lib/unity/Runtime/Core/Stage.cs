// Performs the built-in commands over time. It knows no engine: the game gives it bodies to move, and ticks it.
using System;
using System.Collections.Generic;

namespace Plotc
{
    /// <summary>What the stage moves for one actor.</summary>
    public interface IBody
    {
        Vec3 Position { get; set; }
        /// <summary>In degrees about each axis.</summary>
        Vec3 Rotation { get; set; }
        void Remove();
    }

    public interface IScenery
    {
        /// <summary>Brings an actor on. Null if there is no such model.</summary>
        IBody Create(string name, string model);
        /// <summary>An actor that the game has put on stage itself, or null. The main character's name is empty.</summary>
        IBody Find(string name);
    }

    public sealed class Stage
    {
        /// <summary>A turn only ever closes in on its goal, so it is over when this many degrees are left.</summary>
        const double CloseEnough = 0.02;

        sealed class Motion
        {
            public IBody Body;
            public bool IsTurn;
            public Vec3 Goal, Way;
            /// <summary>A move's time, or a turn's speed.</summary>
            public double Pace;
            /// <summary>The part of the way that is still to go.</summary>
            public double Left = 1;
        }

        readonly Player player;
        readonly IScenery scenery;
        readonly Dictionary<Actor, IBody> created = new Dictionary<Actor, IBody>();
        readonly List<Motion> motions = new List<Motion>();
        /// <summary>Null on the conversation's stage.</summary>
        readonly Bark bark;
        double delay;
        bool awaits;

        public Stage(Player player, IScenery scenery)
        {
            this.player = player;
            this.scenery = scenery;
        }

        /// <summary>A bark has its own cast and delays. Its moves go on the conversation's stage, so that an actor never has two.</summary>
        internal Stage(Stage shared, Bark bark) : this(shared.player, shared.scenery)
        {
            motions = shared.motions;
            this.bark = bark;
        }

        List<Actor> Cast => bark != null ? bark.Run.Cast : player.Cast;

        /// <summary>An actor or a model that the scenery lacks. The command is skipped.</summary>
        public event Action<string> Problem;

        /// <summary>Whether a Delay or an Await holds the story up.</summary>
        public bool IsBusy => delay > 0 || (awaits && motions.Count > 0);

        /// <summary>The body of an actor that a command names, by name or by number; or null.</summary>
        public IBody Find(Value who) => BodyOf(Actor.Find(new List<Actor>(Cast), who));

        /// <summary>Begins the command that the player has just given. False if it is not a built-in one.</summary>
        public bool Perform(Command command)
        {
            if (!command.Signature.BuiltIn) { return false; }
            IReadOnlyList<Value> arguments = command.Arguments;
            awaits = command.Name == "Await";
            switch (command.Name)
            {
                case "CreateActor": Create(Cast[Cast.Count - 1]); break;
                case "RemoveActor": Remove(Actor.Find(Cast, arguments[0])); break;
                case "SetPosition":
                case "SetRotation":
                    IBody body = Find(arguments[0]);
                    if (body == null) { Problem?.Invoke($"`{command.Name}` names the actor `{arguments[0]}`, who is not on stage"); }
                    else { Begin(body, command.Name == "SetRotation", arguments[1].AsVec3, arguments[2].AsFloat); }
                    break;
                case "Delay": Wait(arguments[0].AsFloat); break;
                default: return awaits;
            }
            return true;
        }

        /// <summary>What the last tick ran over an earlier delay counts towards this one, so that a scene does not drift.</summary>
        internal void Wait(float seconds) => delay += seconds > 0 ? seconds : 0;

        public void Tick(float seconds)
        {
            delay = delay > 0 ? delay - seconds : 0;
            for (int i = 0; bark == null && i < motions.Count; i++)
            {
                Motion motion = motions[i];
                motion.Left = motion.IsTurn ? motion.Left * (1 - motion.Pace * seconds) : motion.Left - seconds / motion.Pace;
                if (Place(motion)) { i--; }
            }
            awaits &= motions.Count > 0;
        }

        /// <summary>Ends every move, turn and delay at once, with each actor where it was going.</summary>
        public void Finish()
        {
            while (motions.Count > 0)
            {
                motions[0].Left = 0;
                Place(motions[0]);
            }
            delay = 0;
            awaits = false;
        }

        /// <summary>Takes off the actors that it brought on, as when a run ends. Others finish their moves.</summary>
        public void Clear()
        {
            foreach (Actor actor in new List<Actor>(created.Keys)) { Remove(actor); }
            delay = 0;
            awaits = false;
        }

        /// <summary>After Player.Load: puts the saved actors where their last moves end.</summary>
        public void Restore()
        {
            Clear();
            motions.Clear();
            foreach (Actor actor in Cast)
            {
                if (actor.IsRemoved)
                {
                    if (!actor.IsCreated) { Remove(actor); }
                    continue;
                }
                if (actor.Model.Length > 0) { Create(actor); }
                IBody body = BodyOf(actor);
                if (body != null && actor.Position != null) { body.Position = actor.Position.Value; }
                if (body != null && actor.Rotation != null) { body.Rotation = actor.Rotation.Value; }
            }
        }

        IBody BodyOf(Actor actor)
        {
            IBody body = null;
            return actor == null || created.TryGetValue(actor, out body) ? body : scenery?.Find(actor.Name);
        }

        void Create(Actor actor)
        {
            IBody body = scenery?.Create(actor.Name, actor.Model);
            if (body == null) { Problem?.Invoke($"there is no model named `{actor.Model}` for the actor `{actor.Name}`"); }
            else { created[actor] = body; }
        }

        void Remove(Actor actor)
        {
            IBody body = BodyOf(actor);
            if (body == null) { return; }
            created.Remove(actor);
            motions.RemoveAll(motion => motion.Body.Equals(body));
            body.Remove();
        }

        static float ShortWay(float degrees) => (float)Math.IEEERemainder(degrees, 360);

        void Begin(IBody body, bool isTurn, Vec3 goal, float pace)
        {
            Vec3 from = isTurn ? body.Rotation : body.Position;
            var way = new Vec3(goal.X - from.X, goal.Y - from.Y, goal.Z - from.Z);
            if (isTurn) { way = new Vec3(ShortWay(way.X), ShortWay(way.Y), ShortWay(way.Z)); }
            motions.RemoveAll(other => other.IsTurn == isTurn && other.Body.Equals(body));
            var motion = new Motion { Body = body, IsTurn = isTurn, Goal = goal, Way = way, Pace = pace, Left = pace > 0 ? 1 : 0 };
            motions.Add(motion);
            Place(motion);
        }

        /// <summary>True if the motion is over, and so has left the list.</summary>
        bool Place(Motion motion)
        {
            Vec3 goal = motion.Goal, way = motion.Way;
            double widest = Math.Max(Math.Abs(way.X), Math.Max(Math.Abs(way.Y), Math.Abs(way.Z)));
            // Frame times are floats, and thirty thirtieths of a second may fall a hair short of one.
            bool isOver = motion.IsTurn ? !(motion.Left * widest > CloseEnough) : motion.Left < 1e-6;
            double left = motion.Left;
            Vec3 now = isOver ? goal : new Vec3((float)(goal.X - way.X * left), (float)(goal.Y - way.Y * left), (float)(goal.Z - way.Z * left));
            if (isOver) { motions.Remove(motion); }
            if (motion.IsTurn) { motion.Body.Rotation = now; } else { motion.Body.Position = now; }
            return isOver;
        }
    }
}
