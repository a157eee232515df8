using System;
using System.Collections.Generic;

namespace Plotc
{
    public sealed partial class Player
    {
        /// <summary>-1 is the source.</summary>
        int locale = -1;

        /// <summary>The locale in use: one of Locales, or the bundle's SourceLocale.</summary>
        public string Locale => locale == -1 ? Bundle.SourceLocale : Bundle.LocaleRows[locale].Name;
        /// <summary>Those that the story is translated into.</summary>
        public IReadOnlyList<string> Locales => Bundle.Locales;

        /// <summary>
        /// Shows the story in a locale from now on, or in what that falls back to: `pt-BR`, then `pt`, then the source.
        /// False if the story has nothing for that language. It changes nothing in the story, and saves do not hold it.
        /// </summary>
        public bool SetLocale(string name)
        {
            int? found = Bundle.FindLocale(name ?? throw new ArgumentNullException(nameof(name)));
            locale = found ?? -1;
            return found != null || name == "";
        }

        /// <summary>An event that Next gave, such as the line or menu on screen, in the locale now in use. It runs nothing.</summary>
        public T Translate<T>(T happened) where T : StoryEvent => (T)happened?.In(Bundle, locale);

        /// <summary>A variable as a placeholder would show it, in the locale in use.</summary>
        public string GetText(string variable) => new Translator(state, game).Shown(state.Variables[StoredVariable(variable)], -1).In(locale).AsString;
    }
}
