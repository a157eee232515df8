"""The rule catalogue against the golden cases and its own examples, and derived ids against docs/language.md."""

import json
import sys

from support import ROOT, PlotcTest, main

CASES = ROOT / "tests" / "cases"
sys.path.insert(0, str(CASES))
from case_file import read_cases  # noqa: E402

WORD = 2**64 - 1


def hash_word(hashed, word):
    z = ((hashed ^ word) + 0x9E3779B97F4A7C15) & WORD
    z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & WORD
    z = ((z ^ z >> 27) * 0x94D049BB133111EB) & WORD
    return z ^ z >> 31


def derived_id(occurrence, *parts):
    hashed = 0
    for part in map(str.encode, parts):
        hashed = hash_word(hashed, len(part))
        for at in range(0, len(part), 8):
            hashed = hash_word(hashed, int.from_bytes(part[at : at + 8], "little"))
    bits = hash_word(hashed, occurrence) % 2**59
    return "".join("abcdefghjkmnpqrstvwxyz0123456789"[bits >> shift & 31] for shift in range(55, -1, -5))


class Catalogue(PlotcTest):
    """tests/cases/run.py runs the cases. This sees to it that no rule is without them."""

    def setUp(self):
        super().setUp()
        self.rules = json.loads(self.plotc("rules", "--format", "json").out)["rules"]
        self.cases = [case for path in sorted(CASES.glob("*.txt")) for case in read_cases(path)]

    def verbs_that_report(self, name):
        return {case.verb for case in self.cases if name in case.rules}

    def test_the_rules_that_fire_in_the_cases_are_those_of_the_catalogue(self):
        self.assertEqual({name for case in self.cases for name in case.rules}, {rule["name"] for rule in self.rules})

    def test_each_rule_has_one_near_miss_under_a_verb_that_reports_it(self):
        misses = [case for case in self.cases if case.missed_rule]
        self.assertCountEqual([case.missed_rule for case in misses], [rule["name"] for rule in self.rules])
        for case in misses:
            with self.subTest(case.name):
                self.assertIn(case.verb, self.verbs_that_report(case.missed_rule))
                self.assertEqual(case.markers, [])
                self.assertNotEqual(case.files_after_slip(), case.files)

    def test_bad_examples_fire_their_rule_and_good_ones_are_clean(self):
        verbs_run = set()
        for rule, kind in [(rule, kind) for rule in self.rules for kind in ("bad", "good") if rule[kind]]:
            with self.subTest(rule=rule["name"], kind=kind):
                verb = "check" if "check" in self.verbs_that_report(rule["name"]) else "verify"
                example = self.write("a.yarn" if rule[kind].startswith("title:") else "example.dlg", rule[kind])
                found = {each["rule"] for each in self.diagnostics(example, verb=verb)}
                self.assertEqual(found, {rule["name"]} if kind == "bad" else set())
                verbs_run.add((verb, kind))
        self.assertEqual(verbs_run, {(verb, kind) for verb in ("check", "verify") for kind in ("bad", "good")})


class DerivedIds(PlotcTest):
    def test_derived_ids_follow_the_documented_hash(self):
        self.write("gate.dlg", "== start\nNpc (low): Halt! #loud\nNpc: Halt! #id:x\n[once] Npc: Halt! // c\n门开了 {1}\n")
        self.assertEqual(
            [event["id"] for event in self.events() if event["event"] == "line"],
            [
                derived_id(0, "gate", "start", "Npc", "Halt!"),
                "x",
                derived_id(2, "gate", "start", "Npc", "Halt!"),
                derived_id(0, "gate", "start", "", "门开了 {1}"),
            ],
        )
        self.assertEqual(derived_id(0, "gate", "start", "Npc", "Halt!"), "e0s12mqnpk00")

    def test_commands_and_blocks_derive_theirs_from_compacted_text(self):
        self.write("gate.dlg", "== start\n@Delay: 1\n[once]\n    The gate opens.\n")
        self.plotc("build", "-o", "out.json")
        bundle = (self.dir / "out.json").read_text()
        self.assertIn(derived_id(0, "gate", "start", "@", "@Delay:1"), bundle)
        self.assertIn(derived_id(0, "gate", "start", "[]", "Thegateopens."), bundle)


if __name__ == "__main__":
    main()
