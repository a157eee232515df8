// Makes the lines and commands that steps give.
using System.Collections.Generic;

namespace Plotc
{
    internal sealed partial class Interpreter
    {
        string[] TagsOf(Step step) => step.Annotation == -1 ? StoryEvent.NoTags : bundle.Annotations[step.Annotation].Tags.ToArray();

        Line Label(Step step)
        {
            var line = new Line { Spelling = bundle.SpellingOf(step.Id), Tags = TagsOf(step), Locale = bundle.SourceLocale };
            if (Current.HasMarkup) { line.Dialect = step.Subject == -1 ? Dialect.YarnWithSpeakerInText : Dialect.Yarn; }
            if (step.Subject != -1)
            {
                line.Speaker = line.ShownName = bundle.Speakers[step.Subject].Name;
                line.ByPlayer = bundle.Speakers[step.Subject].IsPlayer;
            }
            return line;
        }

        static string Unpack(Value words, out Wording wording)
        {
            wording = words.Wording;
            return words.AsString;
        }

        Line Say(Frame here, Step step)
        {
            List<Turn> turns = NewTurns();
            host.BeforeLine();
            Line line = Render(step, here.Instance, null, host, turns);
            host.BeforeMarking(here.Step, turns);
            Variety.TakeTurns(state, turns);
            return line;
        }

        /// <summary>`nodeArguments` are for a line that is borrowed from another node. What it shows of varying text is added to `turns`.</summary>
        Line Render(Step step, int instance, Value[] nodeArguments, Host source, List<Turn> turns)
        {
            Line line = Label(step);
            int shownName = step.Subject == -1 ? -1 : bundle.Speakers[step.Subject].ShownName;
            int direction = step.Annotation == -1 ? -1 : bundle.Annotations[step.Annotation].Direction;
            Translator words = TranslatorFor(source, nodeArguments);
            Wording ofName = null, ofDirection = null, ofText;
            if (shownName != -1) { line.ShownName = Unpack(words.Shown(words.EvaluateOne(shownName, instance, turns), instance), out ofName); }
            if (line.Dialect == Dialect.Yarn && line.Speaker.IndexOf('{') >= 0) { line.Speaker = line.ShownName; } // As in `{$name}: Hello`.
            if (direction != -1) { line.Direction = Unpack(words.Shown(words.EvaluateOne(direction, instance, turns), instance), out ofDirection); }
            Text text = bundle.Texts[step.Text];
            string pattern = text.Pattern;
            List<Turn> own = NewTurns();
            Value[] arguments = words.Evaluate(step.Operands, instance, own);
            string filled = Current.HasMarkup ? YarnEvents.Fill(bundle, pattern, arguments) : text.IsPlain ? pattern : Pattern.Fill(bundle, pattern, arguments);
            if (own.Count > 0)
            {
                Variety.KeepShownTurns(bundle, pattern, arguments, 0, own);
                turns.AddRange(own);
            }
            line.Text = Unpack(words.Filled(filled, step.Text, pattern, arguments, instance), out ofText);
            line.Wordings = LineWordings.Of(ofName, ofDirection, ofText);
            return MarkupReader.Read(line);
        }

        /// <summary>The guard may be there to keep the text from faulting, as in `* [if n > 0] Split it {12 / n} ways`.</summary>
        Line RenderLocked(Step step, int instance, Value[] nodeArguments)
        {
            try
            {
                return Render(step, instance, nodeArguments, new WithoutDice { Inner = host }, NewTurns());
            }
            catch (FaultException)
            {
                Line line = Label(step);
                Value unfilled = translator.Unfilled(step.Text);
                line.Text = unfilled.AsString;
                line.Wordings = LineWordings.Of(null, null, unfilled.Wording);
                return MarkupReader.Read(line);
            }
        }

        Command MakeCommand(Frame here, Step step)
        {
            Signature signature = bundle.Commands[step.Subject];
            List<Turn> turns = NewTurns();
            Value[] arguments = translator.Evaluate(step.Operands, here.Instance, turns);
            for (int i = 0; i < arguments.Length; i++)
            {
                SceneValue given = state.FindSceneValue(here.Instance, here.Step, i);
                int changed = bundle.FindOverride(state.BaseOf(here.Instance), here.Step, i);
                if (given != null) { arguments[i] = state.SettleLink(here.Instance, given.Value); }
                else if (changed != -1) { arguments[i] = translator.Evaluate(changed, here.Instance)[0]; }
                Parameter parameter = signature.Parameters[i];
                Value fitted = Values.Fit(bundle, arguments[i], parameter.Type, parameter.Name);
                bool isWords = parameter.Type.Kind == Kind.Text || parameter.Type.Kind == Kind.String;
                arguments[i] = isWords ? translator.Shown(fitted, here.Instance) : fitted.In(-1);
            }
            var command = new Command { Signature = signature, Name = signature.Name, Spelling = bundle.SpellingOf(step.Id), Arguments = arguments, Worded = arguments, Tags = TagsOf(step) };
            if (signature.Name == "") { YarnEvents.Split(command); }
            Variety.TakeTurns(state, turns);
            return command;
        }
    }
}
