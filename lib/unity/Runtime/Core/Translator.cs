// Makes Wordings. A story always runs in its source language, and each string is put into every other language beside
// it. So what runs is the same whichever language is shown, and showing another runs nothing.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Plotc
{
    internal struct Translation
    {
        public int Text, Extra;
        public string Pattern;
    }

    internal sealed class Locale
    {
        public string Name;
        /// <summary>Sorted by text.</summary>
        public List<Translation> Translations;
        /// <summary>Where to look for a text that it lacks; -1 is the source.</summary>
        public int Fallback;
    }

    internal sealed class Words
    {
        public string Text;
        /// <summary>The locale whose pattern it was made from.</summary>
        public int Language = -1;
    }

    /// <summary>A finished string, in each of the bundle's locales.</summary>
    internal sealed class Wording
    {
        public string Source;
        public Words[] Translated;

        public Words In(int locale) => (locale >= 0 && locale < Translated.Length ? Translated[locale] : null) ?? new Words { Text = Source };
    }

    /// <summary>Locked options and translations are rendered with this, so that showing them never moves the dice.</summary>
    internal sealed class WithoutDice : Host
    {
        public Host Inner;

        public override Value Call(int function, Value[] arguments) => Inner.Call(function, arguments);
    }

    /// <summary>A translation that faults is passed over.</summary>
    internal sealed class Translator
    {
        /// <summary>A translation may show a variable that holds the very text that it translates.</summary>
        const int DeepestExtras = 3;

        static readonly Comparer<Translation> ByText = Comparer<Translation>.Create((a, b) => a.Text.CompareTo(b.Text));

        readonly Bundle bundle;
        readonly State state;
        readonly Host host;
        readonly Value[] nodeArguments;
        /// <summary>While translations' extra operands are computed: for which locale, and for how many.</summary>
        int only = -1, depth;

        /// <summary>Code reads `nodeArguments`, or else those of the running node.</summary>
        public Translator(State state, Host host, Value[] nodeArguments = null)
        {
            bundle = state.Bundle;
            this.state = state;
            this.host = host;
            this.nodeArguments = nodeArguments;
        }

        /// <summary>As Evaluation.All, but the strings have their Wordings.</summary>
        public Value[] Evaluate(int code, int instance, List<Turn> shown = null) => Evaluation.All(state, host, code, instance, this, nodeArguments, shown);

        public Value EvaluateOne(int code, int instance, List<Turn> shown = null) => Evaluation.One(state, host, code, instance, nodeArguments, this, shown);

        /// <summary>Gives `source`, which is the pattern filled with the arguments, its Wording. A string's pattern has the text -1.</summary>
        public Value Filled(string source, int text, string pattern, Value[] arguments, int instance)
        {
            if (bundle.LocaleRows.Count == 0 || (text == -1 && arguments.All(value => value.Wording == null && value.Kind != Kind.Text))) { return source; }
            return FilledInEachLocale(source, text, pattern, arguments, instance);
        }

        /// <summary>This stands apart since its lambda is allocated as the method is entered, and most calls of Filled need none.</summary>
        Value FilledInEachLocale(string source, int text, string pattern, Value[] arguments, int instance) => InEachLocale(source, locale =>
            Translated(locale, text, arguments, instance) ?? new Words { Text = FillFor(locale, -1, pattern, arguments, instance) });

        /// <summary>A value as the string that a placeholder would show.</summary>
        public Value Shown(Value value, int instance)
        {
            if (value.Kind != Kind.Text) { return value.Kind == Kind.String ? value : (Value)bundle.Spell(value); }
            return Filled(bundle.Spell(value), value.Index, bundle.Texts[value.Index].Pattern, Array.Empty<Value>(), instance);
        }

        /// <summary>A text whose values cannot be had, with `?` for each.</summary>
        public Value Unfilled(int text)
        {
            string pattern = bundle.Texts[text].Pattern;
            return InEachLocale(Pattern.Fill(bundle, pattern, Pattern.UnknownValues(pattern)), locale =>
                FirstTranslation(locale, text, (found, language) => Pattern.Fill(bundle, found.Pattern, Pattern.UnknownValues(pattern + found.Pattern))));
        }

        Value InEachLocale(string source, Func<int, Words> make)
        {
            var translated = new Words[bundle.LocaleRows.Count];
            for (int locale = 0; locale < translated.Length; locale++)
            {
                try
                {
                    if (only == -1 || only == locale) { translated[locale] = make(locale); }
                }
                catch (FaultException)
                {
                    translated[locale] = null;
                }
            }
            return Value.OfWording(new Wording { Source = source, Translated = translated });
        }

        Words FirstTranslation(int locale, int text, Func<Translation, int, string> fill)
        {
            for (; locale != -1 && text != -1; locale = bundle.LocaleRows[locale].Fallback)
            {
                List<Translation> all = bundle.LocaleRows[locale].Translations;
                int found = all.BinarySearch(new Translation { Text = text }, ByText);
                try
                {
                    if (found >= 0) { return new Words { Text = fill(all[found], locale), Language = locale }; }
                }
                catch (FaultException)
                {
                    continue;
                }
            }
            return null;
        }

        Words Translated(int locale, int text, Value[] arguments, int instance) => FirstTranslation(locale, text, (found, language) =>
        {
            if (found.Extra == -1) { return FillFor(locale, language, found.Pattern, arguments, instance); }
            if (depth == DeepestExtras) { throw new FaultException("translations show each other"); }
            var inner = new Translator(state, new WithoutDice { Inner = host }, nodeArguments) { only = locale, depth = depth + 1 };
            return inner.FillFor(locale, language, found.Pattern, arguments.Concat(inner.Evaluate(found.Extra, instance)).ToArray(), instance);
        });

        /// <summary>The pattern is in `language`, but what fills it is in `locale` as far as can be.</summary>
        string FillFor(int locale, int language, string pattern, Value[] arguments, int instance) =>
            Pattern.Fill(bundle, pattern, arguments, bundle.LanguageOf(language), value =>
                (value.Kind == Kind.Text ? Translated(locale, value.Index, Array.Empty<Value>(), instance) : value.Wording?.In(locale))?.Text ?? bundle.Spell(value));
    }
}
