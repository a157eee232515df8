"""The C# runtime's table of operators against the one in plotc/operators.hpp."""

import re

from runtimes import RuntimesTest
from support import ROOT, main


class Operators(RuntimesTest):
    def test_both_runtimes_give_each_operator_the_same_number_class_and_operands(self):
        # C++ cannot name an enum's members, so the names come from its table's text, which is checked to be in order.
        header = (ROOT / "lib/runtime/include/plotc/operators.hpp").read_text(encoding="utf-8")
        names = re.findall(r"(?m)^    \{(?:Yarn)?Op::(\w+),", header)
        rows = self.cpp(["operators"])[0].splitlines()
        self.assertIn("Pick", names)
        expected = "".join(row.replace("|", f"|{name}|", 1) + "\n" for row, name in zip(rows, names, strict=True))
        self.assert_csharp_gives(["operators"], [expected])


if __name__ == "__main__":
    main()
