// The operations of Yarn's that ask the dice or the story.
using System;

namespace Plotc
{
    internal sealed partial class Evaluation
    {
        /// <summary>As many as a float has between 0 and 1, evenly spaced.</summary>
        const int Fractions = 1 << 24;
        /// <summary>A node with this tag counts as never visited.</summary>
        const string UntrackedTag = "tracking:never";

        void RunYarn(YarnOp op, Value[] operands)
        {
            switch (op)
            {
                case YarnOp.Random: values.Add((float)((double)Random(0, Fractions - 1) / Fractions)); break;
                case YarnOp.Dice:
                    int sides = YarnLibrary.NearestInt(operands[0]);
                    values.Add((float)(double)Random(1, sides == 0 ? 1 : sides));
                    break;
                case YarnOp.RandomRange: values.Add(DrawBetween(operands[0].AsFloat, operands[1].AsFloat)); break;
                case YarnOp.Link:
                case YarnOp.Visits:
                case YarnOp.HasContent: AskAboutTitle(op, operands[0].AsString); break;
                default: values.Add(YarnLibrary.Compute(bundle, op, operands)); break;
            }
        }

        /// <summary>Whole steps up from the low end, which keeps any fraction that it has.</summary>
        float DrawBetween(float low, float high)
        {
            int first = YarnLibrary.NearestInt((float)Math.Truncate(low)), last = YarnLibrary.NearestInt((float)Math.Truncate(high));
            float steps = (float)((double)Random(first, last) - first);
            return (float)((double)steps + low);
        }

        void AskAboutTitle(YarnOp op, string title)
        {
            Link? link = bundle.FindTitle(title);
            if (op == YarnOp.Link)
            {
                values.Add(link ?? throw new FaultException($"no node is titled `{title}`"));
            }
            else if (op == YarnOp.Visits)
            {
                bool isTracked = link != null && !bundle.Nodes[link.Value.Node].Tags.Contains(UntrackedTag);
                values.Add(isTracked ? state.VisitsOf(link.Value.Instance, link.Value.Node) : 0);
            }
            else
            {
                int test = bundle.FindVariable($"has_any_content({title})");
                if (test != -1) { Get(test, -1); } else { values.Add(link != null); }
            }
        }
    }
}
