// Proves what the interpreter takes for granted: indexes are in range, flow only moves down a node, and each piece of
// code leaves the number of values that its user pops. It refuses exactly what the C++ runtime refuses.
using System.Collections.Generic;

namespace Plotc
{
    internal sealed class Validator
    {
        const int NotAStart = -1;
        const int MostLocales = 1024, LongestLocaleName = 255;

        readonly Bundle bundle;
        /// <summary>For the first instruction of each piece of code, how many values it leaves.</summary>
        readonly int[] results;

        public Validator(Bundle bundle)
        {
            this.bundle = bundle;
            results = new int[bundle.Code.Count];
            for (int i = 0; i < results.Length; i++) { results[i] = NotAStart; }
        }

        public void Run()
        {
            CheckLayout();
            CheckCode();
            CheckDeclarations();
            CheckAdditions();
            for (int id = 0; id < bundle.Instances.Count; id++) { CheckInstance(id); }
            foreach (Node node in bundle.Nodes)
            {
                for (int id = node.FirstStep; id < node.StopStep; id++) { CheckStep(node, id); }
            }
            CheckLocales();
            CheckConstants();
        }

        static void Require(bool holds, string part)
        {
            if (!holds) { throw Reader.Damaged("it has an invalid " + part); }
        }

        static bool Has<T>(List<T> table, int index) => Bundle.Has(table, index);

        static bool IsLocaleName(string name) => name.Length <= LongestLocaleName && Languages.IsNormalName(name);

        void CheckLocales()
        {
            Require(bundle.LocaleRows.Count <= MostLocales && (bundle.SourceLocale == "" || IsLocaleName(bundle.SourceLocale)), "locale");
            foreach (Locale locale in bundle.LocaleRows)
            {
                Require(IsLocaleName(locale.Name) && bundle.LocaleRows.FindAll(other => other.Name == locale.Name).Count == 1, "locale");
                int least = 0;
                foreach (Translation translation in locale.Translations)
                {
                    Require(translation.Text >= least && Has(bundle.Texts, translation.Text), "translation");
                    Results(translation.Extra);
                    least = translation.Text + 1;
                }
            }
        }

        void CheckLayout()
        {
            Require(bundle.Graphs.Count <= bundle.Instances.Count, "graph");
            int nextNode = 0, nextStep = 0;
            for (int id = 0; id < bundle.Graphs.Count; id++)
            {
                Graph graph = bundle.Graphs[id];
                Require(graph.FirstNode == nextNode && nextNode <= graph.StopNode && graph.StopNode <= bundle.Nodes.Count, "graph");
                for (; nextNode < graph.StopNode; nextNode++)
                {
                    Node node = bundle.Nodes[nextNode];
                    Require(node.Graph == id && node.FirstStep == nextStep && nextStep < node.StopStep, "node");
                    nextStep = node.StopStep;
                }
            }
            Require(nextNode == bundle.Nodes.Count && nextStep == bundle.Steps.Count, "node");
            foreach (Link link in bundle.EntryLinks) { Require(link.IsPlace && link.Instance != -1 && IsLink(link), "entry"); }
            foreach (Text text in bundle.Texts) { Require(IsId(text.Id), "text"); }
        }

        bool IsId(ulong id) => !LineId.IsNamed(id) || Has(bundle.Strings, LineId.Name(id));

        bool MayOwn(int instance, int graph) =>
            instance == -1 || (Has(bundle.Instances, instance) && bundle.Instances[instance].Graph == graph);

        bool IsLink(Link link) =>
            link.IsPlace ? Has(bundle.Nodes, link.Node) && MayOwn(link.Instance, bundle.Nodes[link.Node].Graph) : link.Node != -1;

        /// <summary>Checks the operands of an instruction that pushes one value, and gives how many it pops.</summary>
        int InputsOf(Instruction instruction)
        {
            int a = instruction.A, b = instruction.B;
            switch (instruction.Op)
            {
                case Op.Bool:
                case Op.Int: return 0;
                case Op.Float: Require(Values.IsFinite(FloatText.FromBits(a)), "float"); return 0;
                case Op.String:
                case Op.Format: Require(Has(bundle.Strings, a), "string"); return b;
                case Op.Text:
                case Op.FormatText: Require(Has(bundle.Texts, a), "text"); return b;
                case Op.Case: Require(Has(bundle.Enums, a) && Has(bundle.Enums[a].Cases, b), "enum case"); return 0;
                case Op.Link: Require(IsLink(new Link(b, a)), "link"); return 0;
                case Op.Get: Require(Has(bundle.Variables, a) && MayOwn(b, bundle.Variables[a].Graph), "variable"); return 0;
                case Op.Visits: return 1;
                case Op.Seen: Require(Has(bundle.Steps, a) && bundle.Steps[a].Watched && bundle.Steps[a].HasId, "`seen`"); return 0;
                case Op.Call: Require(Has(bundle.Functions, a), "call"); return bundle.Functions[a].Parameters.Count;
                case Op.Random: return 2;
                case Op.Yarn:
                    Require(Operators.IsKnown((YarnOp)a) && ((YarnOp)a == YarnOp.Pick ? b >= 2 : b == Operators.Of((YarnOp)a).Arity), "instruction");
                    return b;
                case Op.Turn: Require(Has(bundle.Forms, a), "form"); return 0;
                case Op.Set: CheckType(new StoryType { Kind = Kind.Set, Which = a }); return b;
                case Op.Argument: Require(Has(bundle.Parameters, a), "parameter"); return 0;
                case Op.Apply:
                    Require(IsVariable(a, Storage.Let, -1) && b == unchecked(bundle.Variables[a].StopParameter - bundle.Variables[a].FirstParameter), "call");
                    return b;
                default: Require(Operators.IsKnown(instruction.Op), "instruction"); return Operators.Of(instruction.Op).Arity;
            }
        }

        void CheckCode()
        {
            var skips = new Stack<KeyValuePair<long, int>>(); // Where each skip lands, and the depth there.
            int start = 0, depth = 0;
            for (int id = 0; id < bundle.Code.Count; id++)
            {
                while (skips.Count > 0 && skips.Peek().Key == id) { Require(skips.Pop().Value == depth, "`and` or `or`"); }
                Instruction instruction = bundle.Code[id];
                if (instruction.Op == Op.Done)
                {
                    Require(skips.Count == 0, "`and` or `or`");
                    results[start] = depth;
                    depth = 0;
                    start = id + 1;
                }
                else if (instruction.Op == Op.And || instruction.Op == Op.Or)
                {
                    Require(depth > 0, "expression");
                    skips.Push(new KeyValuePair<long, int>(id + 1L + unchecked((uint)instruction.A), depth--));
                }
                else if (instruction.Op == Op.Shown)
                {
                    Require(unchecked((uint)instruction.B) / Form.MostParts < depth, "expression");
                    skips.Push(new KeyValuePair<long, int>(id + 1L + unchecked((uint)instruction.A), depth + 1));
                }
                else
                {
                    int inputs = InputsOf(instruction);
                    Require(inputs >= 0 && inputs <= depth, "expression");
                    depth += 1 - inputs;
                }
            }
            Require(start == bundle.Code.Count, "expression");
        }

        int Results(int code)
        {
            if (code == -1) { return 0; }
            Require(Has(bundle.Code, code) && results[code] != NotAStart, "expression");
            return results[code];
        }

        bool IsOptionalValue(int code) => code == -1 || Results(code) == 1;

        static bool IsBound(StoryType type, double bound)
        {
            double largest = type.Kind == Kind.Int ? int.MaxValue : (double)float.MaxValue;
            return type.IsNumber && bound >= -largest - 1 && bound <= largest;
        }

        void CheckType(StoryType type)
        {
            Require(type.Kind <= Kind.Set && type.Low <= type.High, "type");
            Require(double.IsNegativeInfinity(type.Low) || IsBound(type, type.Low), "range");
            Require(double.IsPositiveInfinity(type.High) || IsBound(type, type.High), "range");
            Require(type.Kind != Kind.Enum || Has(bundle.Enums, type.Which), "type");
            Require(type.Kind != Kind.Set || (Has(bundle.Enums, type.Which) && bundle.Enums[type.Which].Cases.Count <= Sets.MostCases), "type");
            Require(type.Kind != Kind.Asset || Has(bundle.AssetTypes, type.Which), "type");
            Require(type.Kind != Kind.State || Has(bundle.Animators, type.Which), "type");
        }

        void CheckSignature(Signature signature)
        {
            CheckType(signature.Result);
            Require(signature.Result.Kind < Kind.Actor || signature.Result.Kind == Kind.Set, "function");
            foreach (Parameter parameter in signature.Parameters)
            {
                CheckType(parameter.Type);
                Require(parameter.Effect <= ActorEffect.Removes, "parameter");
            }
        }

        void CheckVariable(Variable variable)
        {
            CheckType(variable.Type);
            Storage storage = variable.Storage;
            bool isOwned = storage == Storage.Local || storage == Storage.Param;
            Require(storage <= Storage.Driven && (isOwned ? Has(bundle.Graphs, variable.Graph) : variable.Graph == -1), "variable");
            bool mayLackValue = storage == Storage.Extern || storage == Storage.Param;
            Require(mayLackValue ? IsOptionalValue(variable.Value) : Results(variable.Value) == 1, "variable");
        }

        void CheckDeclarations()
        {
            foreach (EnumRow row in bundle.Enums) { Require(row.Cases.Count > 0, "enum"); }
            bundle.Variables.ForEach(CheckVariable);
            foreach (Speaker speaker in bundle.Speakers) { Require(IsOptionalValue(speaker.ShownName), "speaker"); }
            bundle.Commands.ForEach(CheckSignature);
            foreach (Signature command in bundle.Commands)
            {
                Require(command.Name != "" || (command.Parameters.Count == 1 && command.Parameters[0].Type.Kind == Kind.String), "command");
            }
            bundle.Functions.ForEach(CheckSignature);
            foreach (Annotation annotation in bundle.Annotations) { Require(IsOptionalValue(annotation.Direction), "direction"); }
        }

        void CheckParameters(Callable owner)
        {
            int first = owner.FirstParameter, stop = owner.StopParameter;
            Require(0 <= first && first <= stop && stop <= bundle.Parameters.Count && stop - first <= Callable.MostParameters, "parameter");
            for (int id = first; id < stop; id++) { Require(bundle.Parameters[id].Position == id - first, "parameter"); }
        }

        void CheckAdditions()
        {
            foreach (Form form in bundle.Forms)
            {
                Require(IsId(form.Id) && form.Order != Order.Random && form.Order <= Order.Shuffle && form.Parts >= 1 && form.Parts <= Form.MostParts, "form");
            }
            foreach (OwnParameter parameter in bundle.Parameters)
            {
                CheckType(parameter.Type);
                Require(IsOptionalValue(parameter.Default), "parameter");
            }
            bundle.Nodes.ForEach(CheckParameters);
            foreach (Variable variable in bundle.Variables)
            {
                CheckParameters(variable);
                Require(variable.ParameterCount == 0 || variable.Storage == Storage.Let, "parameter");
            }
            foreach (Link entry in bundle.EntryLinks) { Require(bundle.RequiredParameter(entry.Node) == null, "entry"); }
        }

        /// <summary>A group with an Order remembers its picks by their ids.</summary>
        bool CanKeepOrder(Step group)
        {
            for (int id = group.Next; group.Priority != 0 && id != -1; id = bundle.Steps[id].Other)
            {
                int next = bundle.Steps[id].Other;
                if (!bundle.Steps[id].HasId || (next != -1 && (next <= id || !Has(bundle.Steps, next)))) { return false; }
            }
            return group.Priority <= (int)Order.Shuffle;
        }

        bool IsVariable(int id, Storage storage, int graph) =>
            Has(bundle.Variables, id) && bundle.Variables[id].Storage == storage && bundle.Variables[id].Graph == graph;

        void CheckInstance(int id)
        {
            Instance instance = bundle.Instances[id];
            bool isGraph = id < bundle.Graphs.Count;
            Require(isGraph ? instance.Graph == id && instance.Overrides.Count == 0 : Has(bundle.Graphs, instance.Graph), "instance");
            ulong previous = 0;
            foreach (Override changed in instance.Overrides)
            {
                Require(previous <= Override.Key(changed.Step, changed.Target), "instance");
                previous = Override.Key(changed.Step, changed.Target);
                Require(Results(changed.Value) == 1, "override");
                if (changed.Step == -1)
                {
                    Require(IsVariable(changed.Target, Storage.Param, instance.Graph), "override");
                    continue;
                }
                Require(Has(bundle.Steps, changed.Step), "override");
                Step step = bundle.Steps[changed.Step];
                Require(step.Action == Act.Command && step.HasId && changed.Target >= 0 && changed.Target < Results(step.Operands), "override");
            }
        }

        bool IsOption(int id) => bundle.Steps[id].Action == Act.Option || bundle.Steps[id].Action == Act.LinkOption;
        bool IsChoice(int id) => bundle.Steps[id].Action == Act.Choice || bundle.Steps[id].Action == Act.LinkChoice;
        bool HasWords(Step step) => step.Text != -1 && (step.Subject == -1 || Has(bundle.Speakers, step.Subject));

        bool FitsAction(Node node, Step step)
        {
            bool hasNext = step.Next != -1, hasOther = step.Other != -1;
            int operands = Results(step.Operands);
            switch (step.Action)
            {
                case Act.Line: return hasNext && HasWords(step);
                case Act.Command:
                    return hasNext && Has(bundle.Commands, step.Subject) && operands == bundle.Commands[step.Subject].Parameters.Count;
                case Act.Set:
                    return hasNext && operands == 1 &&
                        (IsVariable(step.Subject, Storage.Var, -1) || IsVariable(step.Subject, Storage.Local, node.Graph));
                case Act.Branch: return hasNext && hasOther;
                case Act.Menu: return hasNext && hasOther && IsOption(step.Next);
                case Act.Option: return hasNext && HasWords(step) && (!hasOther || IsOption(step.Other));
                case Act.LinkOption: return operands >= 1 && (!hasOther || IsOption(step.Other));
                case Act.Select: return hasNext && hasOther && IsChoice(step.Next) && CanKeepOrder(step);
                case Act.Choice: return hasNext && (!hasOther || IsChoice(step.Other)) && (step.HasId || !bundle.DialectOf(node.Graph).PicksBySaliency);
                case Act.LinkChoice: return operands >= 1 && (!hasOther || IsChoice(step.Other));
                case Act.Jump: return operands >= 1;
                case Act.Call: return hasNext && operands == 1;
                case Act.Play: return hasNext && operands >= 1;
                case Act.Return:
                case Act.End: return true;
                default: return false;
            }
        }

        static bool LeadsDown(Node node, int from, int to) => to == -1 || (from < to && to < node.StopStep);

        void CheckStep(Node node, int id)
        {
            Step step = bundle.Steps[id];
            Require(LeadsDown(node, id, step.Next) && LeadsDown(node, id, step.Other), "step");
            Require(step.Text == -1 || Has(bundle.Texts, step.Text), "step");
            Require(step.Annotation == -1 || Has(bundle.Annotations, step.Annotation), "step");
            Require(IsId(step.Id) && IsOptionalValue(step.Guard) && FitsAction(node, step), "step");
        }

        /// <summary>These values are computed outside any run, where there would be no event to report a fault with.</summary>
        void CheckConstants()
        {
            try
            {
                State.Initial(bundle);
                foreach (AnimatorRow animator in bundle.Animators)
                {
                    foreach (Drive drive in animator.Drives)
                    {
                        Require(IsVariable(drive.Variable, Storage.Driven, -1), "drive");
                        foreach (DriveCase row in drive.Cases)
                        {
                            Require(Results(row.Value) == 1, "drive");
                            Evaluation.Constant(bundle, row.Value, bundle.Variables[drive.Variable]);
                        }
                    }
                }
            }
            catch (FaultException)
            {
                Require(false, "first value");
            }
        }
    }
}
