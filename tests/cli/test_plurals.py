"""Plural categories and forms in both runtimes, held to ICU itself and to a record of its answers."""

import unittest

from plural_answers import NUMBERS, answer_of_icu, answers_of_icu, icu, locales_in_the_tables, recorded_answers
from runtimes import RuntimesTest
from support import main

# Between them these have every category, and CLDR has long left their rules alone.
SETTLED_LANGUAGES = ["ar", "cs", "cy", "de", "en", "ja", "lt", "pl", "ru", "uk"]


def icu_format(locale, pattern, *values):
    return icu.MessageFormat(pattern, icu.Locale(locale)).format([icu.Formattable(value) for value in values])


class CategoriesTest(RuntimesTest):
    def assert_answers(self, expected):
        answers = self.both(*(("plurals", name, *NUMBERS) for name in expected))
        for (name, wanted), answer in zip(expected.items(), answers, strict=True):
            self.assertEqual(answer, wanted, name)


class AgainstTheRecord(CategoriesTest):
    def test_the_categories_of_every_locale(self):
        recorded, listed = recorded_answers(), locales_in_the_tables()
        self.assertGreater(len(recorded), 800)
        self.assertIn("ru", listed)
        self.assertEqual(listed - set(recorded), set())
        self.assert_answers(recorded)


@unittest.skipUnless(icu, "needs python3-icu")
class AgainstIcu(CategoriesTest):
    def test_the_record_is_what_icu_72_says(self):
        if not icu.ICU_VERSION.startswith("72."):
            self.skipTest(f"needs ICU 72, not {icu.ICU_VERSION}")
        self.assertEqual(recorded_answers(), answers_of_icu())

    def test_the_categories_of_settled_languages(self):
        self.assert_answers({name: answer_of_icu(name) for name in SETTLED_LANGUAGES})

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
