"""The rule catalogue against the rules, and derived ids against docs/language.md."""

import json
import re

from support import ROOT, PlotcTest, main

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


class Rules(PlotcTest):
    def rules_of_check(self):
        rules = json.loads(self.plotc("rules", "--format", "json").out)["rules"]
        last = [rule["name"] for rule in rules].index("unused-allow")
        return [rule for rule in rules[: last + 1] if rule["name"] != "overlapping-move"]

    def test_each_rule_has_a_firing_case_and_a_near_miss(self):
        cases = (ROOT / "tests/cases/rules.txt").read_text(encoding="utf-8")
        for name in (rule["name"] for rule in self.rules_of_check()):
            self.assertTrue(re.search(rf"<<<~? {name}\n", cases), name)
            self.assertTrue(f"=== {name}: near miss\n" in cases, name)

    def test_bad_examples_fire_their_rule_and_good_ones_are_clean(self):
        for rule in self.rules_of_check():
            for kind, wanted in (("bad", {rule["name"]}), ("good", set())):
                if rule[kind]:
                    with self.subTest(rule=rule["name"], kind=kind):
                        example = self.write("a.yarn" if rule[kind].startswith("title:") else "example.dlg", rule[kind])
                        self.assertEqual({found["rule"] for found in self.diagnostics(example)}, wanted)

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
