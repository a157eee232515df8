"""Usage: plural_answers.py > ../fixtures/plurals-cldr-42.json   Asks the installed ICU for plural categories.

The runtimes' tables follow CLDR 42, which only ICU 72 has. Its answers are kept, so that any machine can test them.
"""

import json
import re

from support import ROOT

try:
    import icu
except ImportError:
    icu = None

RECORDED = ROOT / "tests" / "fixtures" / "plurals-cldr-42.json"
CATEGORIES = ["zero", "one", "two", "few", "many", "other"]
NUMBERS = [str(n) for n in [*range(125), *range(200, 1001, 100), 801, 899, 1001, 1011, 20000, 21000, 40000, 100000,
                            1000000, 1100000, 2000000, 1000001, 2147483647, 30000000000, -1, -2, -21]]
NUMBERS += [f"{whole}.{part}" for whole in (0, 1, 2, 11, 21) for part in "1 2 3 4 5 01 02 11 12 21 101 111".split()]


def locales_in_the_tables():
    tables = "".join(re.findall(r'(?s)R"\((.*?)\)"', (ROOT / "lib/runtime/plural_rules.hpp").read_text()))
    return {name for row in tables.split("\n") for name in row.split(":")[0].split()}


def as_number(text):
    return float(text) if "." in text or len(text) > 9 else int(text)


def answer_of_icu(name):
    """In the drivers' form: a line for cardinals and one for ordinals, each with the categories that the locale has, a
    bar, and the category of each of NUMBERS. A category is its position in CATEGORIES."""
    locale = icu.Locale(name.replace("-", "_"))
    forms = "".join(f"{category}{{{i}}}" for i, category in enumerate(CATEGORIES))
    # Not PluralRules.select, which takes the double 1.11 for 1.110.
    formats = [icu.MessageFormat(f"{{0,{kind},{forms}}}", locale) for kind in ("plural", "selectordinal")]
    cardinals, ordinals = ("".join(each.format([icu.Formattable(as_number(n))]) for n in NUMBERS) for each in formats)
    kinds = sorted(str(CATEGORIES.index(keyword)) for keyword in icu.PluralRules.forLocale(locale).getKeywords())
    return f"{''.join(kinds)}|{cardinals}\n{''.join(sorted(set(ordinals)))}|{ordinals}\n"


def answers_of_icu():
    return {name: answer_of_icu(name) for name in sorted(locales_in_the_tables() | set(icu.Locale.getAvailableLocales()))}


def recorded_answers():
    groups = json.loads(RECORDED.read_text())["groups"]
    return {name: f"{each['cardinal']}\n{each['ordinal']}\n" for each in groups for name in each["locales"].split()}


if __name__ == "__main__":
    alike = {}
    for name, answer in answers_of_icu().items():
        alike.setdefault(tuple(answer.splitlines()), []).append(name)
    rows = [{"locales": " ".join(names), "cardinal": lines[0], "ordinal": lines[1]} for lines, names in alike.items()]
    source = f"The answers of ICU {icu.ICU_VERSION}, from the Unicode Consortium's CLDR data. See tests/cli/plural_answers.py."
    print(json.dumps({"source": source, "groups": rows}, indent=1))
