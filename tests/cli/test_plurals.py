"""Plural categories and forms in both runtimes, held to ICU itself."""

import re
import unittest

from runtimes import RuntimesTest
from support import ROOT, main

try:
    import icu
except ImportError:
    icu = None

CATEGORIES = ["zero", "one", "two", "few", "many", "other"]
FEW_NUMBERS = ["0", "1", "2", "3", "5", "11", "22", "1000000", "0.5", "1.5"]
NUMBERS = [str(n) for n in [*range(125), *range(200, 1001, 100), 801, 899, 1001, 1011, 20000, 21000, 40000, 100000,
                            1000000, 1100000, 2000000, 1000001, 2147483647, 30000000000, -1, -2, -21]]
NUMBERS += [f"{whole}.{part}" for whole in (0, 1, 2, 11, 21) for part in "1 2 3 4 5 01 02 11 12 21 101 111".split()]
# CLDR 42, which the tables follow. A later one adds languages and changes a few rules.
HAS_ICU = icu is not None and icu.ICU_VERSION.startswith("72.")


def as_number(text):
    return float(text) if "." in text or len(text) > 9 else int(text)


def icu_format(locale, pattern, *values):
    return icu.MessageFormat(pattern, icu.Locale(locale)).format([icu.Formattable(value) for value in values])


@unittest.skipUnless(HAS_ICU, "needs python3-icu, of ICU 72")
class AgainstIcu(RuntimesTest):
    def test_the_categories_of_every_locale(self):
        tables = "".join(re.findall(r'(?s)R"\((.*?)\)"', (ROOT / "lib/runtime/plural_rules.hpp").read_text()))
        listed = {name for row in tables.split("\n") for name in row.split(":")[0].split()}
        locales = sorted(listed | set(icu.Locale.getAvailableLocales()))
        self.assertGreater(len(locales), 800)
        commands = [("plurals", name, *(FEW_NUMBERS if "_" in name else NUMBERS)) for name in locales]
        forms = "".join(f"{name}{{{i}}}" for i, name in enumerate(CATEGORIES))
        for (_, name, *numbers), answer in zip(commands, self.both(*commands)):
            # Not PluralRules.select, which takes the double 1.11 for 1.110.
            locale = icu.Locale(name.replace("-", "_"))
            formats = [icu.MessageFormat(f"{{0,{kind},{forms}}}", locale) for kind in ("plural", "selectordinal")]
            expected = ["".join(each.format([icu.Formattable(as_number(n))]) for n in numbers) for each in formats]
            (kinds, cardinal), (ordinal_kinds, found) = (line.split("|") for line in answer.splitlines())
            self.assertEqual([cardinal, found], expected, name)
            keywords = icu.PluralRules.forLocale(locale).getKeywords()
            self.assertEqual([CATEGORIES[int(i)] for i in kinds], sorted(keywords, key=CATEGORIES.index), name)
            if len(numbers) == len(NUMBERS):
                self.assertEqual(set(ordinal_kinds), set(expected[1]), name)

    def test_forms(self):
        patterns = ["{0,plural,one{# a}few{# b}many{# c}other{# d}}", "{0,plural,one{a}=1{b}=22{c}other{d}}",
                    "{0,plural,offset:1 =0{none}=1{just {1}}one{{1} and # more}other{{1} and # others}}",
                    "{0,selectordinal,one{#st}two{#nd}few{#rd}other{#th}}",
                    "#{1,select,Ann{{0,plural,one{her #}other{hers #}}}other{x}}{1,select,Bob{y}other{z}}"]
        cases = [(locale, pattern, n) for locale in ("en", "ru", "fr", "cy") for pattern in patterns for n in range(30)]
        bundle = self.build("any", {"a.dlg": "== start\nHi.\n"})
        answers = self.both(("bundle", bundle), *(("fill", *case[:2], f"i:{case[2]}", "s:Ann") for case in cases))
        self.assertEqual(answers[1:], [icu_format(*case, "Ann") + "\n" for case in cases])


class Forms(RuntimesTest):
    def test_trailing_zeros_old_codes_and_unknown_languages(self):
        cases = {("en", "1.0"): "5", ("cs", "1.0"): "4", ("is", "1.10"): "1", ("PT_pt", "0"): "5", ("pt-BR", "0"): "1",
                 ("iw", "2"): "2", ("", "1"): "1", ("tlh", "1"): "5", ("en", "one"): "5", ("ru", "1" * 30 + "02"): "3"}
        answers = self.both(*(("plurals", *case) for case in cases))
        self.assertEqual([answer.splitlines()[0].split("|")[1] for answer in answers], list(cases.values()))

    def test_what_icu_has_no_word_on(self):
        bad = "fault|a text has a `plural` or `select` that is badly formed"
        cases = {
            ("{0,plural,=1.50{a}other{b}}", "f:1.5"): "a",
            ("{0,plural,offset:1 other{#}}", "f:2.3"): "1.3",
            ("{0,plural,offset:1 other{#}}", "f:0.75"): "-0.25",
            ("{0,plural,offset:1 other{#}}", "f:1e-20"): "-1",
            ("{0,plural,offset:2 other{#}}", "i:-2147483648"): "-2147483650",
            (r"{0,plural,other{\#\{#\}{0,select,other{#}}}}#", "i:7"): "#{7}7#",
            ("{0,plural,one{a}other{# b}}", "s:?"): "? b",
            ("{0,select,true{a}other{b}}", "b:true"): "a",
            (r"{0,select,a\ b{é}other{x}}", "s:a b"): "é",
            ("{0,select,other{" * 32 + "x" + "}}" * 32, "i:1"): "x",
            ("{0,select,other{" * 33 + "x" + "}}" * 33, "i:1"): bad,
            ("{1,select,other{a}}", "i:1"): "fault|a text has a placeholder with no value",
            **{(pattern, "i:1"): bad for pattern in [
                "{0,plural,one{a}}", "{0,plural,other{a}", "{0,plural,other{a", "{0,date,other{a}}", "{0,", "{0,plural,{a}}",
                "{0,plural,offset:x other{a}}", "{0,select,other\\", "{0,select,other{\\"]}}
        bundle = self.build("any", {"a.dlg": "== start\nHi.\n"})
        answers = self.both(("bundle", bundle), *(("fill", "en", *case) for case in cases))
        self.assertEqual(dict(zip(cases, (answer[:-1] for answer in answers[1:]))), cases)


if __name__ == "__main__":
    main()
